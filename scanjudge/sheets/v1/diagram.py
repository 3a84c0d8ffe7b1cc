"""A board as shapes, and its fitting to a part of the page. Lengths are in millimetres."""

import math
from collections.abc import Sequence

from scanjudge.common.shapes import Area, Disc, Line, Patch, Point, Polygon, Shape, Text
from scanjudge.games.board import Board, Cell, Label, Side, nearest_on

OUTLINE = 0.45
BADGE = 4.6  # the radius of the disc that names a side


def diagram(board: Board, counters: bool = False) -> list[Shape]:
    """All that is printed of a board whose units are millimetres."""
    pitch = board.pitch
    band = _band(pitch)
    shapes: list[Shape] = []
    for side in board.sides:
        shapes.append(Line(side.path, 2 * band))
        if not side.solid:
            shapes.append(Line(side.path, 2 * band - 1.1, grey=1.0))
    shapes += [Patch(cell.polygon, 1.0) for cell in board.cells]
    if board.outlined:
        shapes += [Line(cell.polygon, OUTLINE, closed=True) for cell in board.cells]
    shapes += board.art
    for cell in board.cells:
        if cell.id in board.fixed:
            shapes += printed_mark(cell, board.fixed[cell.id])
        elif counters:
            shapes += _star(cell)
    size = _label_size(pitch)
    shapes += [Text(_label_at(label, pitch), label.text, size, grey=0.2) for label in board.labels]
    for side in board.sides:
        if side.label:
            at = _badge_at(board, side, pitch)
            shapes.append(Disc(at, BADGE, width=0.0 if side.solid else 0.6))
            shapes.append(Text(at, side.label, 7.2, bold=True, grey=float(side.solid), room=1.5 * BADGE))
    return shapes


def printed_mark(cell: Cell, mark: str) -> list[Shape]:
    """A mark in the printer's own hand."""
    (x, y), reach, width = cell.center, 0.22 * cell.diameter, min(1.2, 0.07 * cell.diameter)
    if mark == "X":
        return [Line(((x - reach, y - way * reach), (x + reach, y + way * reach)), width) for way in (1, -1)]
    if mark == "O":
        return [Disc(cell.center, 1.2 * reach, width=width)]
    return [Disc(cell.center, reach)] if mark == "neutral" else []


def fitted(board: Board, area: Area, clear_of: Sequence[Area] = ()) -> Board:
    """The board in millimetres: centred in `area`, and as large as fits with its bands and labels off `clear_of`."""
    xs, ys = zip(*_outline(board), strict=True)
    scale = min((area[2] - area[0]) / (max(xs) - min(xs)), (area[3] - area[1]) / (max(ys) - min(ys)))
    while True:
        shift = (
            (area[0] + area[2] - scale * (min(xs) + max(xs))) / 2,
            (area[1] + area[3] - scale * (min(ys) + max(ys))) / 2,
        )
        placed = board.moved(scale, shift)
        if not any(_touches(spot, other) for spot in _footprint(placed) for other in clear_of):
            return placed
        scale *= 0.99


def _star(cell: Cell) -> list[Shape]:
    """The mark in an empty cell for counters: a white counter on white paper shows by hiding it."""
    (x, y), reach = cell.center, 0.14 * cell.diameter
    arms = [(reach * math.sin(k * math.pi / 3), reach * math.cos(k * math.pi / 3)) for k in range(3)]
    return [Line(((x - dx, y - dy), (x + dx, y + dy)), max(0.5, 0.04 * cell.diameter)) for dx, dy in arms]


def _outline(board: Board) -> list[Point]:
    points = [point for cell in board.cells for point in cell.polygon]
    points += [point for side in board.sides for point in side.path]
    points += [] if board.cells else [end for link in board.links for end in link.ends]
    for shape in board.art:
        if isinstance(shape, Disc):
            points += [(shape.center[0] + way * shape.radius, shape.center[1] + way * shape.radius) for way in (1, -1)]
        else:
            points += [shape.at] if isinstance(shape, Text) else shape.points
    return points


def _footprint(board: Board) -> list[Disc]:
    pitch = board.pitch
    return [
        *(Disc(point, _band(pitch)) for side in board.sides for point in side.path),
        *(Disc(_label_at(label, pitch), _label_size(pitch) / 2) for label in board.labels),
        *(Disc(_badge_at(board, side, pitch), BADGE) for side in board.sides if side.label),
    ]


def _touches(spot: Disc, area: Area) -> bool:
    x, y = spot.center
    return math.hypot(max(area[0] - x, 0, x - area[2]), max(area[1] - y, 0, y - area[3])) < spot.radius


def _band(pitch: float) -> float:
    return min(3.2, max(1.9, 0.16 * pitch))


def _label_size(pitch: float) -> float:
    return min(4.6, max(2.6, 0.22 * pitch))


def _label_at(label: Label, pitch: float) -> Point:
    gap = _band(pitch) + 0.3 + 0.65 * _label_size(pitch)
    return label.at[0] + gap * label.away[0], label.at[1] + gap * label.away[1]


def _straight_part(path: Polygon, pitch: float) -> Polygon:
    """The whole path or, if it goes round a corner of the board, its longer leg."""
    offsets = [math.dist(point, nearest_on(path[0], path[-1], point)) for point in path]
    if max(offsets) < max(pitch, 0.1 * math.dist(path[0], path[-1])):
        return path
    bend = offsets.index(max(offsets))
    return max(path[: bend + 1], path[bend:], key=lambda leg: round(math.dist(leg[0], leg[-1]), 3))


def _badge_at(board: Board, side: Side, pitch: float) -> Point:
    """Beside the middle of the side, just clear of its band and of the coordinates near there."""
    path = _straight_part(side.path, pitch)
    (ax, ay), (bx, by) = path[0], path[-1]
    length = math.hypot(bx - ax, by - ay)
    middle, (ox, oy) = ((ax + bx) / 2, (ay + by) / 2), ((by - ay) / length, (ax - bx) / length)

    def out(point: Point) -> float:
        return (point[0] - middle[0]) * ox + (point[1] - middle[1]) * oy

    labels = [at for at in (_label_at(label, pitch) for label in board.labels) if math.dist(at, middle) < 16]
    clear = max([max(map(out, path)) + _band(pitch), *(out(at) + 0.55 * _label_size(pitch) for at in labels)])
    return middle[0] + (clear + 0.9 + BADGE) * ox, middle[1] + (clear + 0.9 + BADGE) * oy
