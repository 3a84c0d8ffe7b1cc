"""Hecks: join either pair of opposite sides, on a fresh irregular map."""

import math
from collections.abc import Sequence

from scanjudge.common.shapes import rectangle
from scanjudge.games.board import PLAYERS, Board, BoardSpec, Player
from scanjudge.games.claims import check_chain, nearest_pair
from scanjudge.games.families.connect import SideToSide, chain_within, fewest_lacking, joins, lacking
from scanjudge.games.families.race import SuddenDeath
from scanjudge.games.geometry.irregular import CELL_AREA, maps
from scanjudge.games.geometry.tiling import numbered, square_border, tiled
from scanjudge.games.rules import Claim, Observed, Proof, Route

PAIRS = tuple(SideToSide.goals.values())


class Hecks(SuddenDeath):
    name = "hecks"
    title = "Hecks"
    rule = "Take turns to mark any empty cell, X first. The first to join top and bottom, or left and right, wins."
    rules = (
        "X goes first. Take turns to write your mark in any empty cell.",
        "The sides belong to both players. The first to join top and bottom, or left and right, wins.",
        "Two cells are joined only if they share an edge. A corner cell lies on both its sides.",
        "Stop at the first win. If both players have one, numbered moves show who was first.",
    )
    sizes = range(16, 121)
    default_size = 64
    seeded = "always"

    def build(self, spec: BoardSpec) -> Board:
        side = math.sqrt(spec.size * CELL_AREA)
        cells = next(maps(spec.seed or 0, spec.size, rectangle(0.0, 0.0, side, side)))
        return numbered(tiled(spec, cells, square_border(cells)))

    def caption(self, spec: BoardSpec) -> str:
        return f"{self.title} {spec.size}, map {spec.seed}"

    def wins(self, board: Board, cells: set[str], player: Player) -> bool:
        return any(joins(board, cells, sides) for sides in PAIRS)

    def winning_shape(self, board: Board, cells: set[str], player: Player) -> Proof:
        routes = [Route(player, chain, *sides) for sides in PAIRS if (chain := chain_within(board, cells, sides))]
        route = min(routes, key=lambda route: len(route.ids))
        return Proof(f"a chain joins {route.start} and {route.end}", route.ids, (route,))

    def standing(self, board: Board, observed: Observed) -> Proof:
        lacks = {p: fewest_lacking(board, observed, [(p, sides) for sides in PAIRS]) for p in PLAYERS}
        return Proof(lacking(lacks), lacks=lacks)

    def check_claim(self, board: Board, observed: Observed, ids: Sequence[str]) -> Claim:
        return check_chain(board, observed, ids, dict.fromkeys(PLAYERS, nearest_pair(board, ids, PAIRS)))


GAME = Hecks()
