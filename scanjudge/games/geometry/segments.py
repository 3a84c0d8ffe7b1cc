"""The board of Join and Poly Join: a six-sided map whose border is cut into segments, X's and O's by turns."""

import math
from collections.abc import Sequence
from dataclasses import replace

from scanjudge.games.board import PLAYERS, Board, BoardSpec
from scanjudge.games.geometry.hexgrid import ROW, coordinates, hexagons, six_sided
from scanjudge.games.geometry.irregular import maps
from scanjudge.games.geometry.polygons import length
from scanjudge.games.geometry.tiling import border, cut, numbered, rim, tiled

SIZES = (3, 5, 7, 9)  # at an even size the rim cannot be shared out evenly
MOST_BADGES = 24  # more would crowd each other


def segmented(spec: BoardSpec, names: Sequence[str]) -> Board:
    """The segments run clockwise from the top left corner, X's first. A seed makes the cells irregular."""
    n = spec.size
    places = six_sided(2 * n - 1, n + 1, 3 * n - 1)
    if spec.seed is None:
        cells, first = hexagons(places), f"1,{n}"
    else:
        side = math.sqrt(len(places) / 3)
        corners = (-0.5, -ROW), (0.5, -ROW), (1.0, 0.0), (0.5, ROW), (-0.5, ROW), (-1.0, 0.0)
        frame = tuple((side * x, side * y) for x, y in corners)
        cells = next(m for m in maps(spec.seed, len(places), frame) if len({e.cell for e in border(m)}) >= len(names))
        first = min(border(cells), key=lambda edge: length(edge.start, frame[0])).cell
    edges = border(cells)
    ring = rim(edges, first)
    starts = {ring[j * len(ring) // len(names)]: name for j, name in enumerate(names)}
    board = tiled(spec, cells, cut(edges, starts), {name: PLAYERS[j % 2] for j, name in enumerate(names)})
    if len(names) > MOST_BADGES:
        board = replace(board, sides=tuple(s if s.name in names[:2] else replace(s, label="") for s in board.sides))
    return replace(board, labels=coordinates(places)) if spec.seed is None else numbered(board)


def map_note(spec: BoardSpec) -> str:
    """What a seed adds to a board's name."""
    return "" if spec.seed is None else f", map {spec.seed}"
