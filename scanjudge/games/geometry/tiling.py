"""A board from its cells' outlines, so that its neighbours and sides are the ones that a player sees.

Outlines are convex, run clockwise and meet corner to corner, with the very same numbers for a shared corner.
"""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import median
from typing import NamedTuple

from scanjudge.common.shapes import Point, Polygon, Text
from scanjudge.games.board import Board, BoardSpec, Cell, Side
from scanjudge.games.geometry.polygons import around, between, inner_circle, length, plain

type Outlines = Mapping[str, Polygon]
HEX_OWNERS = {"top": "X", "right": "O", "bottom": "X", "left": "O"}


class Edge(NamedTuple):
    """A piece of the board's border: whose it is, and the side that it lies on, if any."""

    cell: str
    start: Point
    end: Point
    side: str = ""


def border(outlines: Outlines) -> list[Edge]:
    """The edges that have a cell on one hand only, in one clockwise loop."""
    owner = {edge: id for id, outline in outlines.items() for edge in around(outline)}
    leaving = {a: Edge(id, a, b) for (a, b), id in owner.items() if (b, a) not in owner}
    loop = [next(iter(leaving.values()))]
    while len(loop) < len(leaving):
        loop.append(leaving[loop[-1].end])
    return loop


def rim(edges: Sequence[Edge], first: str) -> list[str]:
    """The cells along the border, clockwise from `first`."""
    ids = list(dict.fromkeys(edge.cell for edge in edges))
    return ids[ids.index(first) :] + ids[: ids.index(first)]


def cut(edges: Sequence[Edge], starts: Mapping[str, str]) -> list[Edge]:
    """The border shared out among sides. `starts` maps a cell to the side that begins half-way along its border."""
    first = next(k for k, edge in enumerate(edges) if edge.cell in starts and edges[k - 1].cell != edge.cell)
    named, side = [], ""
    for id, group in itertools.groupby([*edges[first:], *edges[:first]], lambda edge: edge.cell):
        run = list(group)
        left = sum(length(edge.start, edge.end) for edge in run) / 2
        for edge in run:
            span = length(edge.start, edge.end)
            if id in starts and side != starts[id] and left < span - 1e-6:
                if left > 1e-6:
                    middle = between(edge.start, edge.end, left / span)
                    named.append(Edge(id, edge.start, middle, side))
                    edge = edge._replace(start=middle)
                side = starts[id]
            named.append(edge._replace(side=side))
            left -= span
    return [edge._replace(side=edge.side or side) for edge in named]


def square_border(outlines: Outlines) -> list[Edge]:
    """The border of a board with straight sides, each edge named for the way that it faces."""

    def facing(edge: Edge) -> str:
        dx, dy = edge.end[0] - edge.start[0], edge.end[1] - edge.start[1]
        return ("top" if dx > 0 else "bottom") if abs(dx) > abs(dy) else ("right" if dy > 0 else "left")

    return [edge._replace(side=facing(edge)) for edge in border(outlines)]


def tiled(spec: BoardSpec, outlines: Outlines, edges: Sequence[Edge], owners: Mapping[str, str] | None = None) -> Board:
    """The board with these cells and this border. `owners` maps a side to "X" or "O"; the rest are everybody's."""
    owner = {edge: id for id, outline in outlines.items() for edge in around(outline)}
    lies_on: dict[str, dict[str, None]] = {id: {} for id in outlines}
    for edge in edges:
        if edge.side:
            lies_on[edge.cell][edge.side] = None
    cells = []
    for id, outline in outlines.items():
        polygon = plain(outline)
        neighbors = dict.fromkeys(owner[b, a] for a, b in around(outline) if (b, a) in owner)
        cells.append(Cell(id, inner_circle(polygon)[0], polygon, tuple(neighbors), tuple(sorted(lies_on[id]))))
    first = next((k for k, edge in enumerate(edges) if edge.side != edges[k - 1].side), 0)
    sides = []
    for name, group in itertools.groupby([*edges[first:], *edges[:first]], lambda edge: edge.side):
        run, label = list(group), (owners or {}).get(name, "")
        if name:
            sides.append(Side(name, (run[0].start, *(edge.end for edge in run)), label, solid=label != "O"))
    return Board(spec, tuple(cells), sides=tuple(sorted(sides, key=lambda side: (side.solid, side.name))))


def numbered(board: Board) -> Board:
    """With each cell's id in small grey type at its top, for a board that has no rows and columns to label."""
    xs = [x for cell in board.cells for x, _ in cell.polygon]
    size = min((max(xs) - min(xs)) / 72, 0.17 * median(cell.diameter for cell in board.cells))
    ids = [Text((c.center[0], c.center[1] - c.diameter / 2 + 0.95 * size), c.id, size, grey=0.4) for c in board.cells]
    return replace(board, art=(*board.art, *ids))
