"""Chameleon: Hex in which either player may write either mark. In a result, X is the first player."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from scanjudge.common.words import counted
from scanjudge.games.board import PLAYERS, Board, BoardSpec, Player, Position
from scanjudge.games.claims import check_chain, nearest_pair
from scanjudge.games.families.connect import (
    SideToSide,
    chain_within,
    fewest_lacking,
    holding,
    joins,
    late_notice,
    surely,
)
from scanjudge.games.families.race import BOTH_WON
from scanjudge.games.geometry.hexgrid import rhombus
from scanjudge.games.rules import Claim, Game, Notice, Observed, Outcome, Proof, Route

GOALS = SideToSide.goals
NAMES: dict[Player, str] = {"X": "the first player", "O": "the second player"}


class Chameleon(Game):
    name = "chameleon"
    title = "Chameleon"
    rule = "Write X or O, as you like. A chain of one mark wins for the owner of its sides. Player X is 1st, O is 2nd."
    rules = (
        "The first player owns the top and bottom sides, and the second player the left and right.",
        "On your turn write an X or an O, whichever suits you, in any empty cell.",
        "A chain of only X, or of only O, wins for the owner of the two sides that it joins, whoever completed it.",
        "If one move joins both pairs of sides, the player who made it wins.",
        "On the name lines and beside the boxes, X stands for the first player and O for the second.",
    )
    sizes = range(3, 20)
    default_size = 11
    alternates = False
    stops_at_win = True

    def build(self, spec: BoardSpec) -> Board:
        board = rhombus(spec)
        return replace(board, sides=tuple(replace(s, label="1st" if s.solid else "2nd") for s in board.sides))

    def caption(self, spec: BoardSpec) -> str:
        return f"{self.title} {spec.size} × {spec.size}"

    def player_name(self, player: Player) -> str:
        return NAMES[player].capitalize()

    def outcome(self, board: Board, position: Position) -> Outcome:
        held = [holding(position, mark) for mark in PLAYERS]
        first, second = (_joined(board, held, player) for player in PLAYERS)
        if first and second and not _made_at_once(board, held):
            return Outcome("doubtful")
        return _outcome(first, second, sum(map(len, held)))

    def settle(self, board: Board, observed: Observed) -> Outcome | None:
        """First by bounds on what is joined and on the number of marks, which need no list of cases."""
        least = [surely(observed, mark) for mark in PLAYERS]
        most = _at_most(board, observed)
        joined = [{_joined(board, least, player), _joined(board, most, player)} for player in PLAYERS]
        marks = len(board.cells) - len(holding(observed.likeliest, "empty"))
        counts = {marks, marks + any("empty" in doubt for doubt in observed.doubts.values())}
        outcomes = {_outcome(*case) for case in itertools.product(joined[0], joined[1], counts)}
        both = True in joined[0] and True in joined[1]
        return outcomes.pop() if len(outcomes) == 1 and not both else super().settle(board, observed)

    def explain(self, board: Board, observed: Observed, outcome: Outcome) -> Proof:
        if outcome.status == "doubtful":
            held = [holding(observed.likeliest, mark) for mark in PLAYERS]
            chains = tuple(Route(p, _shortest(board, held, p), *GOALS[p]) for p in PLAYERS)
            return Proof("both pairs of sides are joined, and no single move made both chains", routes=chains)
        if not (winner := outcome.winner):
            lacks = {p: fewest_lacking(board, observed, [(mark, GOALS[p]) for mark in PLAYERS]) for p in PLAYERS}
            words = [
                f"{NAMES[player]} " + ("cannot connect" if ids is None else f"lacks {counted(len(ids), 'cell')}")
                for player, ids in lacks.items()
            ]
            return Proof(", ".join(words), lacks=lacks)
        sure = [surely(observed, mark) for mark in PLAYERS]
        routes = {p: Route(p, chain, *GOALS[p]) for p in PLAYERS if (chain := _shortest(board, sure, p))}
        sides = " and ".join(GOALS[winner])
        if winner not in routes:  # a cell that is X or O completes one chain or another
            seen = _shortest(board, [holding(observed.likeliest, mark) for mark in PLAYERS], winner)
            reason = f"however the doubtful cells are read, some chain joins {sides}"
            tags = {id: "?" for id in seen if id in observed.doubts}
            return Proof(reason, routes=(Route(winner, seen, *GOALS[winner]),), tags=tags)
        chain = routes[winner].ids
        reason = f"a chain of {observed.likeliest[chain[0]]} joins {sides}"
        if len(routes) == 2:
            marks = len(board.cells) - len(holding(observed.likeliest, "empty"))
            reason = f"both pairs of sides are joined, and with {marks} marks made {NAMES[winner]} moved last"
        return Proof(reason, chain, tuple(routes.values()))

    def hangs_on_order(self, board: Board, observed: Observed) -> bool:
        return all(_joined(board, _at_most(board, observed), player) for player in PLAYERS)

    def lead(self, board: Board, position: Position) -> int:
        return 0

    def audit(self, board: Board, position: Position) -> list[Notice]:
        """Any counts are legal, but the last mark must have made the first chain."""
        held = [holding(position, mark) for mark in PLAYERS]
        if self.outcome(board, position).status == "doubtful":
            return [BOTH_WON]
        chain = _shortest(board, held, "X") or _shortest(board, held, "O")
        if not chain or any(self.outcome(board, {**position, id: "empty"}).status == "open" for id in chain):
            return []
        return [late_notice("somebody")]

    def check_claim(self, board: Board, observed: Observed, ids: Sequence[str]) -> Claim:
        sides = nearest_pair(board, ids, GOALS.values())
        claim = check_chain(board, observed, ids, dict.fromkeys(PLAYERS, sides))
        if not claim.valid:
            return claim
        if all(_joined(board, [surely(observed, mark) for mark in PLAYERS], player) for player in PLAYERS):
            return replace(claim, reason="But both pairs of sides are joined, so it hangs on the last move.")
        owner = NAMES["X" if sides == GOALS["X"] else "O"]
        return replace(claim, reason=f"The chain joins {' and '.join(sides)}, the sides of {owner}.")


def _at_most(board: Board, observed: Observed) -> list[set[str]]:
    return [{id for id in board.cell if mark in observed.possible(id)} for mark in PLAYERS]


def _joined(board: Board, held: Sequence[set[str]], player: Player) -> bool:
    return any(joins(board, cells, GOALS[player]) for cells in held)


def _made_at_once(board: Board, held: Sequence[set[str]]) -> bool:
    """Whether there is a mark without which neither pair of sides is joined."""
    without = ([cells - {id} for cells in held] for id in _shortest(board, held, "X"))
    return any(not any(_joined(board, rest, player) for player in PLAYERS) for rest in without)


def _shortest(board: Board, held: Sequence[set[str]], player: Player) -> tuple[str, ...]:
    return min(filter(None, (chain_within(board, cells, GOALS[player]) for cells in held)), key=len, default=())


def _outcome(first: bool, second: bool, marks: int) -> Outcome:
    if first and second:
        return Outcome("won", "X" if marks % 2 else "O")
    return Outcome("won", "X" if first else "O") if first or second else Outcome("open")


GAME = Chameleon()
