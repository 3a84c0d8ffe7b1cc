"""A position as a picture in print, with its proof picked out."""

import math
from collections.abc import Collection
from dataclasses import replace

from scanjudge.common.shapes import Area, Disc, Line, Patch, Point, Shape, Text, moved
from scanjudge.games.board import Board, Cell, Position
from scanjudge.games.rules import Proof
from scanjudge.sheets.v1.diagram import diagram, fitted, printed_mark

TINT = 0.84
ROOM = 18.0  # round a board of full size, for its bands, coordinates and badges


def figure(
    board: Board,
    position: Position,
    area: Area,
    proof: Proof | None = None,
    *,
    counters: bool = False,
    shrink: float = 0.7,
) -> list[Shape]:
    """The board within `area`, with lines and type at `shrink` times their size on a playing sheet."""
    left, top, right, bottom = (edge / shrink for edge in area)
    aside = ROOM / 4 if board.slanted else ROOM  # a rhombus has its badges in the corners that it leaves free
    placed = fitted(board, (left + aside, top + ROOM, right - aside, bottom - ROOM))
    picked = {*proof.chain, *(id for route in proof.routes[:1] for id in route.ids)} if proof else set()
    under, over = _highlights(placed, proof, picked) if proof else ([], [])
    shapes = diagram(replace(placed, art=(*placed.art, *under, *_links(placed, position, picked))))
    shapes += [shape for cell in placed.cells for shape in _mark(placed, cell, position[cell.id], counters)]
    return [_shrunk(shape, shrink) for shape in (*shapes, *over)]


def _highlights(board: Board, proof: Proof, picked: Collection[str]) -> tuple[list[Shape], list[Shape]]:
    """What goes under the marks, and what goes over them."""
    under: list[Shape] = []
    for route in proof.routes[:1]:
        if route.via:
            points = tuple(board.cell[name].center if name in board.cell else board.places[name] for name in route.via)
            under.append(Line(points, 2.2, grey=0.55))
    cells = [] if board.links else [cell for cell in board.cells if cell.id in picked]
    if board.outlined:
        under += [Patch(cell.polygon, TINT) for cell in cells]
        under += [Line(cell.polygon, 1.2, closed=True) for cell in cells]
    else:
        under += [Disc(cell.center, 0.41 * cell.diameter, TINT) for cell in cells]
        under += [Disc(cell.center, 0.41 * cell.diameter, width=0.9) for cell in cells]
    over: list[Shape] = []
    for id, tag in proof.tags.items() if proof.score else ():
        (x, y), across = board.cell[id].center, board.cell[id].diameter
        at = x + 0.36 * across, y - 0.36 * across
        over += [Disc(at, 3.4, grey=1.0), Disc(at, 3.4, width=0.4), Text(at, tag, 4.4, bold=True, room=5.6)]
    return under, over


def _links(board: Board, position: Position, picked: Collection[str]) -> list[Shape]:
    """Drawn links stop short of their pegs, and those of the proof are bold."""
    gap = 0.3 * board.cells[0].diameter if board.cells else 1.2

    def short(a: Point, b: Point) -> Point:
        part = gap / math.dist(a, b)
        return a[0] + part * (b[0] - a[0]), a[1] + part * (b[1] - a[1])

    drawn = [(link.id, *link.ends) for link in board.links if position[link.id] == "drawn"]
    return [Line((short(a, b), short(b, a)), 1.9 if id in picked else 0.5) for id, a, b in drawn]


def _mark(board: Board, cell: Cell, mark: str, counters: bool) -> list[Shape]:
    if counters and mark != "empty":
        radius, grey = 0.33 * cell.diameter, {"X": 0.0, "O": 1.0}.get(mark, 0.55)
        return [Disc(cell.center, radius, grey), Disc(cell.center, radius, width=0.5)]
    return printed_mark(cell, mark)


def _shrunk(shape: Shape, scale: float) -> Shape:
    shape = moved(shape, scale, (0.0, 0.0))
    return replace(shape, width=shape.width * scale) if isinstance(shape, Line | Disc) else shape
