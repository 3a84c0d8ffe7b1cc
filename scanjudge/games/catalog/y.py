"""Y: join all three sides of a triangle."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from scanjudge.games.board import PLAYERS, Board, BoardSpec, Player
from scanjudge.games.claims import check_chain
from scanjudge.games.families.connect import costs, lacking
from scanjudge.games.families.race import SuddenDeath, forked, ids_of
from scanjudge.games.geometry.hexgrid import coordinates, hexagons, rhombus, six_sided
from scanjudge.games.geometry.tiling import border, cut, tiled
from scanjudge.games.graph import cheapest_fork, reach
from scanjudge.games.rules import Claim, Observed, Proof

SIDES = ("top", "left", "right")


class Y(SuddenDeath):
    name = "y"
    title = "Y"
    rule = "Take turns to mark any empty cell, X first. Win with one group of your marks that touches all three sides."
    rules = (
        "X goes first. Take turns to write your mark in any empty cell.",
        "The sides belong to both players. You win when one group of your marks touches all three.",
        "Two cells are joined only if they share an edge. A corner cell lies on both its sides.",
        "A game of Y cannot be drawn: on a full board exactly one player has such a group.",
    )
    sizes = range(3, 20)
    default_size = 13

    def build(self, spec: BoardSpec) -> Board:
        n = spec.size
        places = six_sided(n, 2, n + 1)
        cells = hexagons(places)
        board = tiled(spec, cells, cut(border(cells), {"1,1": "top", f"1,{n}": "right", f"{n},1": "left"}))
        return replace(board, labels=(*rhombus(spec).labels[:n], *coordinates(places)[:n]))

    def wins(self, board: Board, cells: set[str], player: Player) -> bool:
        for side in SIDES:
            cells = reach(board.neighbors, board.on_side[side], cells)
        return bool(cells)

    def winning_shape(self, board: Board, cells: set[str], player: Player) -> Proof:
        routes = forked(board, player, _fork(board, dict.fromkeys(cells, 0)), [(side,) for side in SIDES])
        chain = tuple(dict.fromkeys((*reversed(routes[0].ids), *ids_of(routes, player))))
        return Proof("one group touches all three sides", chain, tuple(routes))

    def standing(self, board: Board, observed: Observed) -> Proof:
        lacks: dict[Player, tuple[str, ...] | None] = {}
        for player in PLAYERS:
            cost = costs(board, observed, player)
            lacks[player] = tuple(dict.fromkeys(id for way in _fork(board, cost) for id in way if cost[id])) or None
        return Proof(lacking(lacks), lacks=lacks)

    def check_claim(self, board: Board, observed: Observed, ids: Sequence[str]) -> Claim:
        return check_chain(board, observed, ids, dict.fromkeys(PLAYERS, SIDES))


def _fork(board: Board, cost: Mapping[str, int]) -> list[tuple[str, ...]]:
    return cheapest_fork(board.neighbors, [board.on_side[side] for side in SIDES], cost) or []


GAME = Y()
