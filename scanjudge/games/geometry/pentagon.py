"""The five-sided board of Poly-Y and *Star: rings of 5, 10, 15, ... cells round the cell 0,0."""

import math
from dataclasses import replace

from scanjudge.common.shapes import Patch, Point
from scanjudge.games.board import Board, BoardSpec
from scanjudge.games.geometry.polygons import between
from scanjudge.games.geometry.tiling import border, cut, tiled
from scanjudge.games.geometry.voronoi import outlines

SIDES = ("upper-right", "lower-right", "bottom", "lower-left", "upper-left")
"""Clockwise from the top corner. Side s runs from corner s to corner s + 1."""
MARGIN = 0.62  # from the outer ring's points to the frame, along a spoke: it makes the rim's cells as roomy as the rest


def corner_cells(size: int) -> list[str]:
    return [f"{size},{s * size}" for s in range(5)]


def pentagon(spec: BoardSpec) -> Board:
    n = spec.size
    sites = {"0,0": (0.0, 0.0)}
    for k in range(1, n + 1):
        sites |= {f"{k},{i}": between(_spoke(i // k, k), _spoke(i // k + 1, k), i % k / k) for i in range(5 * k)}
    cells = dict(
        zip(sites, outlines(list(sites.values()), tuple(_spoke(s, n + MARGIN) for s in range(5))), strict=True)
    )
    board = tiled(spec, cells, cut(border(cells), dict(zip(corner_cells(n), SIDES, strict=True))))
    stars = [star(_spoke(s, 1.075 * (n + MARGIN)), 0.038 * (n + MARGIN)) for s in range(5)]
    return replace(board, art=tuple(stars))


def star(center: Point, radius: float, grey: float = 0.0) -> Patch:
    """Five points, the first upwards."""
    tips = [_spoke(k / 2, radius * (0.42 if k % 2 else 1)) for k in range(10)]
    return Patch(tuple((center[0] + x, center[1] + y) for x, y in tips), grey)


def _spoke(s: float, radius: float) -> Point:
    return radius * math.sin(s * math.tau / 5), -radius * math.cos(s * math.tau / 5)
