"""Poly-Y: own three of a pentagon's five corners."""

from scanjudge.common.words import counted
from scanjudge.games.board import PLAYERS, Board, BoardSpec, Player
from scanjudge.games.families.connect import surely
from scanjudge.games.families.race import SuddenDeath, forked, ids_of
from scanjudge.games.geometry.pentagon import SIDES, corner_cells, pentagon
from scanjudge.games.geometry.tiling import numbered
from scanjudge.games.graph import cheapest_fork, groups
from scanjudge.games.rules import Observed, Outcome, Proof, Route

CORNERS = ("top", "right", "bottom-right", "bottom-left", "left")


class PolyY(SuddenDeath):
    name = "poly-y"
    title = "Poly-Y"
    rule = "Take turns, X first. A group owns a corner if it touches both its sides and a third. Three corners win."
    rules = (
        "X goes first. Take turns to write your mark in any empty cell.",
        "You own a corner when one group of your marks touches the two sides that meet there, and any third side. "
        "One group can own several corners.",
        "Two cells are joined only if they share an edge. A corner cell lies on both its sides.",
        "The first to own three of the five corners wins. The game cannot be drawn.",
    )
    sizes = range(2, 10)
    default_size = 6

    def build(self, spec: BoardSpec) -> Board:
        return numbered(pentagon(spec))

    def wins(self, board: Board, cells: set[str], player: Player) -> bool:
        return len(_owned(board, cells)) >= 3

    def winning_shape(self, board: Board, cells: set[str], player: Player) -> Proof:
        owned = _owned(board, cells)
        routes: list[Route] = []
        for s, group in owned.items():
            near = SIDES[s - 1], SIDES[s]
            goals = [near[:1], near[1:], tuple(side for side in SIDES if side not in near)]
            ends = [[id for side in sides for id in board.on_side[side]] for sides in goals]
            routes += forked(board, player, cheapest_fork(board.neighbors, ends, dict.fromkeys(group, 0)) or [], goals)
        tags = {corner_cells(board.spec.size)[s]: f"{player}'s" for s in owned}
        reason = f"{len(owned)} of the 5 corners ({', '.join(CORNERS[s] for s in owned)})"
        return Proof(reason, ids_of(routes, player), tuple(dict.fromkeys(routes)), tags)

    def standing(self, board: Board, observed: Observed) -> Proof:
        x, o = (self.winning_shape(board, surely(observed, player), player) for player in PLAYERS)
        reason = f"X is sure of {counted(len(x.tags), 'corner')} and O of {len(o.tags)}; it takes 3 to win"
        return Proof(reason, (), x.routes + o.routes, {**x.tags, **o.tags}, {"X": len(x.tags), "O": len(o.tags)})

    def explain(self, board: Board, observed: Observed, outcome: Outcome) -> Proof:
        both = self.standing(board, observed)
        if not outcome.winner:
            return both
        won = super().explain(board, observed, outcome)
        return Proof(won.reason, won.chain, won.routes, both.tags, both.score)


def _owned(board: Board, cells: set[str]) -> dict[int, set[str]]:
    """The corners that the cells own, each with the group that owns it."""
    owned: dict[int, set[str]] = {}
    for group in groups(board.neighbors, cells):
        touches = [not group.isdisjoint(board.on_side[side]) for side in SIDES]
        owned |= {s: group for s in range(5) if touches[s - 1] and touches[s] and sum(touches) >= 3}
    return dict(sorted(owned.items()))


GAME = PolyY()
