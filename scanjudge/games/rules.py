"""What every game provides, and the data that its rules return. Rules know nothing of pixels."""

import copy
import itertools
import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Self

from scanjudge.errors import UsageError
from scanjudge.games.board import Board, BoardSpec, Mark, Player, Position

MOST_CASES = 729  # readings of the doubtful cells that are tried one by one; past this the answer is "doubtful"
_FOR_X: dict[Mark, int] = {"O": -1, "empty": 0, "neutral": 0, "drawn": 0, "X": 1}


@dataclass(frozen=True)
class Notice:
    """A warning or an error: a stable code for scripts and a sentence for people."""

    code: str
    message: str


@dataclass(frozen=True)
class Outcome:
    """How a known position stands. "doubtful" is for one that cannot tell who won; `audit` then says why."""

    status: Literal["won", "open", "drawn", "doubtful"]
    winner: Player | None = None


@dataclass(frozen=True)
class Route:
    """One line of a proof: through neighbouring cells in order, or along the links among `ids`.

    `start` and `end` name the sides that it runs out to, if any. A ring repeats its first id at the end.
    If there is a `via`, the line runs through those names instead: the cells, with `Board.places` between them.
    """

    player: Player
    ids: tuple[str, ...]
    start: str | None = None
    end: str | None = None
    via: tuple[str, ...] = ()


@dataclass(frozen=True)
class Proof:
    """Why a position stands as it does.

    `reason` completes the verdict, with no full stop: "X wins: <reason>." or "No winner yet: <reason>."
    `tags` are short notes that the overlay pins on cells, such as a group's value.
    `lacks` holds the fewest cells or links that each player still needs, or None for one who cannot connect.
    """

    reason: str
    chain: tuple[str, ...] = ()
    routes: tuple[Route, ...] = ()
    tags: Mapping[str, str] = field(default_factory=dict)
    score: Mapping[Player, int] | None = None
    lacks: Mapping[Player, tuple[str, ...] | None] | None = None


@dataclass(frozen=True)
class Claim:
    """A player's chain, checked. `valid` is None if a doubtful cell decides it. `flaw` holds the ids to look at."""

    valid: bool | None
    reason: str
    ids: tuple[str, ...] = ()
    flaw: tuple[str, ...] = ()


@dataclass(frozen=True)
class Observed:
    """The likeliest position and, for each doubtful cell or link, all the marks that it may hold."""

    likeliest: Position
    doubts: Mapping[str, tuple[Mark, ...]] = field(default_factory=dict)

    def possible(self, id: str) -> tuple[Mark, ...]:
        return self.doubts.get(id, (self.likeliest[id],))

    @property
    def cases(self) -> int:
        return math.prod(map(len, self.doubts.values()))

    def fillings(self) -> Iterator[Position]:
        """Every position that the observed allows."""
        for marks in itertools.product(*self.doubts.values()):
            yield {**self.likeliest, **dict(zip(self.doubts, marks, strict=True))}


@dataclass(frozen=True)
class Option:
    """A choice of board that only one game has, as `--NAME`. It is 0 when not given.

    With `bits` = 1 it is a flag; with `choices`, a word that is stored as its index; otherwise a number.
    A game's options share 9 bits of the sheet code, in their order, so a new one goes last.
    """

    name: str
    help: str
    bits: int = 1
    choices: tuple[str, ...] = ()


class Game(ABC):
    """A board and a rule."""

    name: str
    title: str
    rule: str
    """The rule in a line, for the sheet: 130 characters at most."""
    rules: tuple[str, ...]
    """The table rules, a paragraph each, for the kit."""
    sizes: Sequence[int]
    default_size: int
    options: tuple[Option, ...] = ()
    seeded: Literal["never", "optional", "always"] = "never"
    marks: tuple[Mark, ...] = ("empty", "X", "O")
    ends_by_passing = False
    alternates = True
    """Whether X and O are written by turns, so that a move's number tells its mark."""
    marks_stay = True
    """Whether a mark is never changed, so that a numbered sheet shows the whole game."""
    stops_at_win = False
    """Whether the first win in the order of the cells ends the game, so that any later mark is late."""
    first: Player = "X"
    """Who moves first, which only `audit` heeds."""
    monotone = False
    """True if a change in X's favour never moves the outcome towards O, on the scale: O wins, open, X wins."""

    @abstractmethod
    def build(self, spec: BoardSpec) -> Board:
        """The board. Raises UsageError if the options do not fit the size or each other."""

    @abstractmethod
    def outcome(self, board: Board, position: Position) -> Outcome:
        """How the position stands. It is called for many readings of one picture, so it does no more than that."""

    @abstractmethod
    def explain(self, board: Board, observed: Observed, outcome: Outcome) -> Proof:
        """The proof of an outcome that holds under every reading. Its chain holds sure cells only."""

    def caption(self, spec: BoardSpec) -> str:
        """The board's name, as its sheet is headed."""
        return f"{self.title} {spec.size}"

    def rule_for(self, spec: BoardSpec) -> str:
        """`rule`, as it reads for this board."""
        return self.rule

    def rules_for(self, spec: BoardSpec) -> tuple[str, ...]:
        """`rules`, as they read for this board."""
        return self.rules

    def player_name(self, player: Player) -> str:
        """What a verdict calls the player, at the start of a sentence."""
        return player

    def favouring(self, board: Board, observed: Observed, player: Player) -> Position:
        """The reading that is best for `player`, in a monotone game."""
        best = max if player == "X" else min
        return {
            **observed.likeliest,
            **{id: best(marks, key=_FOR_X.__getitem__) for id, marks in observed.doubts.items()},
        }

    def settle(self, board: Board, observed: Observed) -> Outcome | None:
        """The outcome, if it is shown to be the same under every reading."""
        readings: Iterator[Position]
        if self.monotone and observed.doubts:
            readings = iter((self.favouring(board, observed, "X"), self.favouring(board, observed, "O")))
        elif observed.cases <= MOST_CASES:
            readings = observed.fillings()
        else:
            return None
        first = self.outcome(board, next(readings))
        return first if all(self.outcome(board, position) == first for position in readings) else None

    def lead(self, board: Board, position: Position) -> int:
        """How many more turns X has taken than O: 0 or 1 in alternate play, and 0 where the marks cannot tell."""
        counts = Counter(mark for id, mark in position.items() if id not in board.fixed)
        return counts["X"] - counts["O"]

    def is_turn(self, ids: Sequence[str]) -> bool:
        """Whether a player's marks in these cells are one whole turn."""
        return len(ids) == 1

    def hangs_on_order(self, board: Board, observed: Observed) -> bool:
        """Whether the order of play may overturn what `settle` says, which takes it that play stopped at the win."""
        return False

    def started_by(self, player: Player) -> Self:
        game = copy.copy(self)
        game.first = player
        return game

    def last_mover(self, lead: int) -> Player | None:
        """Who moved last if X has taken `lead` more turns than O; None if that cannot come from alternate play."""
        movers: dict[int, Player] = {0: "O", 1: "X"} if self.first == "X" else {-1: "O", 0: "X"}
        return movers.get(lead)

    def audit(self, board: Board, position: Position) -> list[Notice]:
        """What is odd about the position. By default: counts that cannot come from alternate play."""
        counts = Counter(mark for id, mark in position.items() if id not in board.fixed)
        x, o = counts["X"], counts["O"]
        if self.last_mover(x - o):
            return []
        return [Notice("mark-count", f"{x} X and {o} O cannot come from alternate play: check the board as read.")]

    def final_score(self, board: Board, position: Position) -> dict[Player, int]:
        """The points if both players pass now. Only a game that `ends_by_passing` has them."""
        raise NotImplementedError

    def check_claim(self, board: Board, observed: Observed, ids: Sequence[str]) -> Claim:
        """Check the chain that a player points to."""
        raise UsageError(
            f"A win in {self.title} is not one chain, so there is no claim to check: judge it without one."
        )

    def identify(self, board: Board, word: str, mark: Mark | None = None) -> str | None:
        """The id that a typed word such as "1,3" stands for, if any. `mark` is what it is said to hold, if known."""
        return word if word in board.cell or word in board.link else None

    def link_owner(self, board: Board, position: Position, id: str) -> Player | None:
        """Whose a drawn link is; None if it is nobody's."""
        return board.link[id].players[0]
