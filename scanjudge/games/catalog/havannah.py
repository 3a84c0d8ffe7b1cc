"""Havannah: make a ring, a bridge or a fork."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scanjudge.games.board import Board, BoardSpec, Player
from scanjudge.games.claims import check_group, unless_doubtful
from scanjudge.games.families.race import SuddenDeath, forked, ids_of
from scanjudge.games.families.rings import enclosed, shortest_ring
from scanjudge.games.geometry.hexgrid import coordinates, hexagons, six_sided
from scanjudge.games.geometry.tiling import border, cut, tiled
from scanjudge.games.graph import cheapest_fork, cheapest_path, groups
from scanjudge.games.rules import Claim, Observed, Proof, Route

SIDES = ("top", "upper-right", "lower-right", "bottom", "lower-left", "upper-left")


class Havannah(SuddenDeath):
    name = "havannah"
    title = "Havannah"
    rule = (
        "Take turns, X first. Win with a ring round any cell, a bridge between two corners, or a fork to three sides."
    )
    rules = (
        "X goes first. Take turns to write your mark in any empty cell. The first to make one of three shapes wins.",
        "A ring is a closed loop of your marks round at least one cell, which may be empty or hold either mark.",
        "A bridge is a chain between any two of the six corner cells.",
        "A fork is one group that touches any three sides. A corner cell lies on no side.",
        "A full board with none of these is a draw.",
        "Stop at the first win. If both players have one, numbered moves show who was first.",
    )
    sizes = range(3, 11)
    default_size = 8

    def build(self, spec: BoardSpec) -> Board:
        n = spec.size
        places = six_sided(2 * n - 1, n + 1, 3 * n - 1)
        cells, starts = hexagons(places), dict(zip(_corners(n), SIDES, strict=True))
        edges = [edge._replace(side="") if edge.cell in starts else edge for edge in cut(border(cells), starts)]
        return replace(tiled(spec, cells, edges), labels=coordinates(places))

    def wins(self, board: Board, cells: set[str], player: Player) -> bool:
        return bool(enclosed(board, cells)) or any(
            len(_corners_in(board, group)) >= 2 or len(_sides_of(board, group)) >= 3
            for group in groups(board.neighbors, cells)
        )

    def winning_shape(self, board: Board, cells: set[str], player: Player) -> Proof:
        return min(_shapes(board, cells, player), key=lambda proof: len(proof.chain))

    def standing(self, board: Board, observed: Observed) -> Proof:
        return Proof("neither player has a ring, a bridge or a fork")

    def check_claim(self, board: Board, observed: Observed, ids: Sequence[str]) -> Claim:
        cells = set(ids)

        def judge(player: Player) -> Claim:
            if self.wins(board, cells, player):
                return unless_doubtful(
                    observed.doubts, ids, f"For {player}, {self.winning_shape(board, cells, player).reason}."
                )
            reason = (
                f"{player}'s chain closes no ring, holds {len(_corners_in(board, cells))} of a bridge's 2 corners, "
                f"and touches {len(_sides_of(board, cells))} of a fork's 3 sides."
            )
            return Claim(False, reason, tuple(ids), (ids[-1],))

        return check_group(board, observed, ids, judge)


def _corners(n: int) -> list[str]:
    """Clockwise, each at the start of its place in SIDES."""
    last = 2 * n - 1
    return [f"1,{n}", f"1,{last}", f"{n},{last}", f"{last},{n}", f"{last},1", f"{n},1"]


def _corners_in(board: Board, cells: set[str]) -> list[str]:
    return [corner for corner in _corners(board.spec.size) if corner in cells]


def _sides_of(board: Board, cells: set[str]) -> list[str]:
    return [side for side in SIDES if not cells.isdisjoint(board.on_side[side])]


def _shapes(board: Board, cells: set[str], player: Player) -> Iterator[Proof]:
    if ring := shortest_ring(board, cells):
        route = Route(player, (*ring, ring[0]))
        yield Proof(f"a ring of {len(ring)} cells is closed", ring, (route,), {ring[0]: "ring"})
    for group in groups(board.neighbors, cells):
        cost = dict.fromkeys(group, 0)
        for a, b in itertools.combinations(_corners_in(board, group), 2):
            path = cheapest_path(board.neighbors, [a], [b], cost) or ()
            tags = {path[len(path) // 2]: "bridge"}
            yield Proof(f"a bridge joins the corners {a} and {b}", path, (Route(player, path),), tags)
        for sides in itertools.combinations(_sides_of(board, group), 3):
            branches = cheapest_fork(board.neighbors, [board.on_side[side] for side in sides], cost) or []
            routes = forked(board, player, branches, [(side,) for side in sides])
            reason = "a fork joins the {}, {} and {} sides".format(*sides)
            yield Proof(reason, ids_of(routes, player), tuple(routes), {branches[0][0]: "fork"})


GAME = Havannah()
