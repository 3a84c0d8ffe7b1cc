"""Pex: Hex on a tiling of pentagons, in which half the cells have five neighbours and half have seven."""

import math
from dataclasses import replace

from scanjudge.common.shapes import Point, Polygon
from scanjudge.games.board import Board, BoardSpec, Label
from scanjudge.games.families.connect import SideToSide
from scanjudge.games.geometry.polygons import around, turn
from scanjudge.games.geometry.tiling import HEX_OWNERS, border, tiled

ROOT_3 = math.sqrt(3)
PAIRS = {
    (0, 0): (((0, 0), (9, 3), (11, 5), (3, 5), (-1, 1)), ((0, 0), (9, 3), (13, 3), (9, -1), (1, -1))),
    (0, 1): (((22, 6), (13, 3), (9, 3), (13, 7), (21, 7)), ((22, 6), (13, 3), (11, 1), (19, 1), (23, 5))),
    (1, 0): (((12, 6), (3, 9), (-1, 9), (3, 5), (11, 5)), ((12, 6), (3, 9), (1, 11), (9, 11), (13, 7))),
    (1, 1): (((10, 12), (19, 9), (21, 7), (13, 7), (9, 11)), ((10, 12), (19, 9), (23, 9), (19, 13), (11, 13))),
}
"""Cells a and b of the first two rows and columns, with y in units of √3. They repeat every 20 across and 12 down."""


class Pex(SideToSide):
    name = "pex"
    title = "Pex"
    rule = "Take turns to mark any empty cell, X first. X joins top and bottom, O joins left and right, edge to edge."
    rules = (
        "X goes first. Take turns to write your mark in any empty cell.",
        "X wins by joining the top and bottom sides, and O by joining left and right. The game cannot be drawn.",
        "Two cells are joined if they share any stretch of edge, however short. "
        "Away from the sides, half the cells have five neighbours and half have seven.",
        "Each row has two cells in each column, such as 2,3,a and 2,3,b. "
        "Cell a is the lower one in an odd row, and the upper one in an even row.",
    )
    sizes = range(2, 10)
    default_size = 7

    def build(self, spec: BoardSpec) -> Board:
        rows, columns = spec.size, _columns(spec.size)
        cells: dict[str, Polygon] = {}
        beyond: dict[tuple[Point, Point], str] = {}
        for r in range(rows + 2):
            for c in range(columns + 2):
                side = "top" if r < 1 else "bottom" if r > rows else "left" if c < 1 else "right" if c > columns else ""
                for part in range(2):
                    if side:
                        beyond |= dict.fromkeys(around(_pentagon(r, c, part)), side)
                    else:
                        cells[f"{r},{c},{'ab'[part]}"] = _pentagon(r, c, part)
        edges = [edge._replace(side=beyond[edge.end, edge.start]) for edge in border(cells)]
        labels = [Label(str(c), (10 * c - 5, (-1) ** c * ROOT_3), (0.0, -1.0)) for c in range(1, columns + 1)]
        labels += [Label(str(r), (-1, (6 * r - 4) * ROOT_3), (-1.0, 0.0)) for r in range(1, rows + 1)]
        return replace(tiled(spec, cells, edges, HEX_OWNERS), labels=tuple(labels))

    def caption(self, spec: BoardSpec) -> str:
        return f"{self.title} {spec.size} × {_columns(spec.size)}"


def _columns(rows: int) -> int:
    """About nine to every seven rows, which gives the two players nearly even chances."""
    return (9 * rows + 3) // 7


def _pentagon(r: int, c: int, part: int) -> Polygon:
    """Clockwise, with a corner at every whole point of its edges, since a neighbour may share only part of one."""
    corners = PAIRS[(r - 1) % 2, (c - 1) % 2][part]
    points = []
    for (ax, ay), (bx, by) in around(corners if turn(*corners[:3]) > 0 else corners[::-1]):
        steps = math.gcd(bx - ax, by - ay)
        points += [(ax + (bx - ax) // steps * k, ay + (by - ay) // steps * k) for k in range(steps)]
    return tuple((x + 20 * ((c - 1) // 2), (y + 12 * ((r - 1) // 2)) * ROOT_3) for x, y in points)


GAME = Pex()
