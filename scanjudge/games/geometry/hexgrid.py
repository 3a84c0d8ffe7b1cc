"""Boards of point-up hexagons, one unit wide, with cell r,c centred at (c + r/2, r·√3/2)."""

import math
from collections.abc import Callable, Iterable, Sequence

from scanjudge.common.shapes import Point, Polygon
from scanjudge.games.board import Board, BoardSpec, Cell, Label, Side

ROW = math.sqrt(3) / 2
STEPS = ((-1, 1), (0, 1), (1, 0), (1, -1), (0, -1), (-1, 0))
"""To the six neighbours, clockwise from the upper right. Step k crosses the edge from corner k to corner k + 1."""


def center(r: int, c: int) -> Point:
    return c + r / 2, r * ROW


def hexagon(r: int, c: int) -> Polygon:
    """The corners, clockwise from the top. Neighbours get the very same numbers for the corners that they share."""
    corners = (0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)
    return tuple(((2 * c + r + dx) / 2, (3 * r + dy) * ROW / 3) for dx, dy in corners)


def hex_cells(places: Iterable[tuple[int, int]], sides: Callable[[int, int], Iterable[str]]) -> tuple[Cell, ...]:
    """The cells at the given rows and columns."""
    ids = {(r, c): f"{r},{c}" for r, c in places}
    return tuple(
        Cell(
            id,
            center(r, c),
            hexagon(r, c),
            tuple(ids[r + dr, c + dc] for dr, dc in STEPS if (r + dr, c + dc) in ids),
            tuple(sides(r, c)),
        )
        for (r, c), id in ids.items()
    )


def rhombus(spec: BoardSpec) -> Board:
    """The Hex board: X's sides are the top and bottom, O's the left and right."""
    n = spec.size
    span = range(1, n + 1)

    def sides(r: int, c: int) -> list[str]:
        return [name for name, on in (("top", r == 1), ("right", c == n), ("bottom", r == n), ("left", c == 1)) if on]

    def halfway(a: Point, b: Point) -> Point:
        return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2

    upper_right, lower_left = halfway(*hexagon(1, n)[0:2]), halfway(*hexagon(n, 1)[3:5])
    top = (*(hexagon(1, c)[k] for c in span for k in (5, 0)), upper_right)
    right = (upper_right, *(hexagon(r, n)[k] for r in span for k in (1, 2)))
    bottom = (*(hexagon(n, c)[k] for c in reversed(span) for k in (2, 3)), lower_left)
    left = (lower_left, *(hexagon(r, 1)[k] for r in reversed(span) for k in (4, 5)))
    return Board(
        spec,
        hex_cells(((r, c) for r in span for c in span), sides),
        sides=(
            Side("right", right, "O", solid=False),
            Side("left", left, "O", solid=False),
            Side("top", top, "X"),
            Side("bottom", bottom, "X"),
        ),
        labels=(
            *(Label(str(c), halfway(hexagon(1, c)[5], hexagon(1, c)[0]), (-0.5, -ROW)) for c in span),
            *(Label(str(r), halfway(*hexagon(r, 1)[4:6]), (-1.0, 0.0)) for r in span),
        ),
        slanted=True,
    )


def six_sided(rows: int, least: int, most: int) -> list[tuple[int, int]]:
    """The places of a rhombus with `rows` rows whose row and column add up to between `least` and `most`."""
    span = range(1, rows + 1)
    return [(r, c) for r in span for c in span if least <= r + c <= most]


def hexagons(places: Iterable[tuple[int, int]]) -> dict[str, Polygon]:
    return {f"{r},{c}": hexagon(r, c) for r, c in places}


def coordinates(places: Sequence[tuple[int, int]], out: float = 0.5) -> tuple[Label, ...]:
    """Rows' numbers at their left ends and columns' at their lower ends, `out` from the last centre."""

    def label(number: int, place: tuple[int, int], away: Point) -> Label:
        (x, y), reach = center(*place), out + 0.07 * (number > 9)
        return Label(str(number), (x + reach * away[0], y + reach * away[1]), away)

    rows = {r: (r, c) for r, c in sorted(places, reverse=True)}
    columns = {c: (r, c) for r, c in sorted(places)}
    return (
        *(label(r, place, (-1.0, 0.0)) for r, place in rows.items()),
        *(label(c, place, (0.5, ROW)) for c, place in columns.items()),
    )
