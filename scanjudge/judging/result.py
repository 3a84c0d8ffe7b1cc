"""The answer for one page or typed position."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from scanjudge.common.frozen import FrozenDict
from scanjudge.games.board import BoardSpec, Mark, Player
from scanjudge.games.rules import Claim, Notice, Proof
from scanjudge.judging.reading import NOT_X_AND_O, Sides
from scanjudge.sheets.sheet import Sheet
from scanjudge.solving.solution import LinkedClaim, Plan, Solution

SCHEMA = 1
type Status = Literal["won", "open", "drawn", "doubtful", "unreadable"]
type Asks = Literal["cells", "owner", "page", "sides"]
"""What a doubt is about: the decisive cells, whose mark the one decisive cell has, the whole page, or X's sides."""


@dataclass(frozen=True)
class Ending:
    """`winner` is None for a draw."""

    winner: Player | None
    by: Literal["board", "resignation"]


@dataclass(frozen=True)
class Move:
    """`number` counts the turns from 1, whatever slips the written numbers have."""

    number: int
    cell: str
    mark: Player


@dataclass(frozen=True)
class Result:
    """A verdict with its grounds. "won", "open" and "drawn" hold under every reading of the doubtful cells.

    `verdict` says it in a sentence. `answered` holds the cells and links that a person set, and `drawn` every
    drawn link, even one that is nobody's. `turns_off` is by how many turns the marks miss alternate play, at the least.
    It is `board` of the `boards` on its page. `sides` is as in a Reading, after any answer. `doubts` has the marks
    that each doubtful cell may hold. `time` is the second at which a video shows it best.

    `moves` is the order of play, if all of it is sure. `numbers` has each cell's likeliest number, and `unclear_moves`
    the cells to ask about for the order, each with the numbers that it may hold: 0 stands for none. `question` is
    what to ask if it `asks` for an owner. While it is unknown which player's marks are which, an answer at
    `owner_cell` settles that. `swapped_pieces` is as in a Reading.
    """

    status: Status
    verdict: str
    source: str | None = None
    page: int | None = None
    spec: BoardSpec | None = None
    sheet: Sheet | None = None
    winner: Player | None = None
    proof: Proof | None = None
    cells: Mapping[str, Mark] = field(default_factory=FrozenDict)
    links: Mapping[Player, tuple[str, ...]] | None = None
    doubtful: tuple[str, ...] = ()
    decisive: tuple[str, ...] = ()
    asks: Asks | None = None
    answered: tuple[str, ...] = ()
    ticked: tuple[str, ...] = ()
    unclear_boxes: tuple[str, ...] = ()
    claims: tuple[Claim, ...] = ()
    warnings: tuple[Notice, ...] = ()
    error: Notice | None = None
    drawn: tuple[str, ...] = ()
    turns_off: int = 0
    board: int | None = None
    boards: int = 1
    outcome: Ending | None = None
    what_if: Mapping[str, Mapping[str, Mapping[str, str | None]]] | None = None
    reasoning: str | None = None
    sides: Sides | None = None
    doubts: Mapping[str, tuple[Mark, ...]] = field(default_factory=FrozenDict)
    solution: Solution | None = None
    time: float | None = None
    moves: tuple[Move, ...] | None = None
    numbers: Mapping[str, int] = field(default_factory=FrozenDict)
    unclear_moves: Mapping[str, tuple[int, ...]] = field(default_factory=FrozenDict)
    question: str | None = None
    owner_cell: str | None = None
    swapped_pieces: bool = False

    @classmethod
    def unreadable(cls, source: str | None, page: int, code: str, message: str) -> Result:
        return cls("unreadable", message, source, page, error=Notice(code, message), board=1)

    @property
    def game(self) -> str | None:
        return self.spec.game if self.spec else None

    @property
    def size(self) -> int | None:
        return self.spec.size if self.spec else None

    @property
    def claim(self) -> Claim | None:
        return self.claims[-1] if self.claims else None

    @property
    def x_sides(self) -> str | None:
        """On somebody else's board, "rows" or "columns" if that is known."""
        return self.sides if self.sides in ("rows", "columns") else None

    @property
    def swap(self) -> Literal["sides", "pieces"] | None:
        """What the second player exchanged under the pie rule, if anything."""
        return "pieces" if self.swapped_pieces else "sides" if "swapped" in self.ticked else None

    @property
    def hints(self) -> Mapping[Player, tuple[str, ...] | None]:
        """`lacks`, unless the game is over or solved."""
        return {} if self.outcome or self.plans else self.lacks or {}

    @property
    def finding(self) -> str | None:
        """What solving found, in words."""
        return self.solution.finding if self.solution else None

    @property
    def cells_to_check(self) -> tuple[str, ...]:
        """The doubtful cells that the verdict depends on or, if it is solved, the solution."""
        return self.solution.decisive if self.solution else self.decisive

    @property
    def plans(self) -> tuple[Plan, ...]:
        """What to draw of solving: the links of the claims, if they have any, or else the proof."""
        claimed = tuple(claim.plan for claim in self.claims if isinstance(claim, LinkedClaim) and claim.plan)
        return claimed or ((self.solution.plan,) if self.solution and self.solution.plan else ())

    @property
    def chain(self) -> tuple[str, ...]:
        return self.proof.chain if self.proof and self.status == "won" else ()

    @property
    def score(self) -> Mapping[Player, int] | None:
        return FrozenDict(self.proof.score) if self.proof and self.proof.score else None

    @property
    def lacks(self) -> Mapping[Player, tuple[str, ...] | None] | None:
        return FrozenDict(self.proof.lacks) if self.proof and self.proof.lacks else None

    @property
    def further_warnings(self) -> tuple[Notice, ...]:
        """Those that `verdict` does not say already."""
        told = NOT_X_AND_O.message if self.asks == "owner" else self.verdict
        return tuple(warning for warning in self.warnings if warning.message not in told)

    def to_json(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        return {
            "schema": SCHEMA,
            "source": self.source,
            "page": self.page,
            "game": self.game,
            "size": self.size,
            "status": self.status,
            "winner": self.winner,
            "verdict": self.verdict,
            "chain": list(self.chain),
            "score": self.score and dict(self.score),
            "lacks": self.lacks and {p: None if ids is None else list(ids) for p, ids in self.lacks.items()},
            "cells": dict(self.cells),
            "links": self.links and {player: list(ids) for player, ids in self.links.items()},
            "doubtful": list(self.doubtful),
            "decisive": list(self.decisive),
            "answered": list(self.answered),
            "ticked": list(self.ticked),
            "claim": self.claim and _claim_to_json(self.claim),
            "warnings": [asdict(warning) for warning in self.warnings],
            "error": self.error and asdict(self.error),
            "board": self.board,
            "outcome": self.outcome and asdict(self.outcome),
            "claims": [_claim_to_json(claim) for claim in self.claims],
            "what_if": self.what_if
            and {id: {mark: dict(case) for mark, case in cases.items()} for id, cases in self.what_if.items()},
            "reasoning": self.reasoning,
            "x_sides": self.x_sides,
            "solution": self.solution and self.solution.to_json(),
            "time": self.time,
            "moves": self.moves and [asdict(move) for move in self.moves],
            "swap": self.swap,
            "numbers": dict(self.numbers),
            "unclear_moves": {id: list(numbers) for id, numbers in self.unclear_moves.items()},
        }


def _claim_to_json(claim: Claim) -> dict[str, Any]:
    return {"valid": claim.valid, "reason": claim.reason, **(claim.to_json() if isinstance(claim, LinkedClaim) else {})}
