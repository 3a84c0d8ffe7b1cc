"""Words that flow into a corner which a small sheet's board leaves free."""

import itertools
import math
from collections.abc import Iterator
from functools import lru_cache

from scanjudge.common.shapes import Disc, Point, Shape, Text
from scanjudge.printing.fonts import Fonts
from scanjudge.sheets.layout import Layout

CLEAR = 5  # mm between the words and the board, with its borders and labels
SIZES = (3.4, 3.0, 2.7)  # of the type, from the best
LEADING = 1.25


@lru_cache(maxsize=32)
def in_a_corner(layout: Layout, words: str, top_right: bool) -> tuple[Shape, ...]:
    """In the largest type that fits between the rows of markers, or failing that on one line along the foot."""
    (left, _), right = layout.markers[4][0], layout.markers[5][1][0]
    top, bottom = layout.markers[4][2][1] + 3, layout.markers[5][0][1] - 3
    ink = _ink_by_row(layout, top - 2, bottom + 2)
    corners = [(False, True), *[(True, False)] * top_right, (False, False), (True, True)]  # on the right, at the foot
    for size, (on_right, at_foot) in itertools.product(SIZES, corners):
        step = LEADING * size
        for count in range(1, int((bottom - top) / step / 2) + 1):
            rows = [(bottom - count * step if at_foot else top) + (k + 0.5) * step for k in range(count)]
            near = ([x for y in _within(row, size / 2 + CLEAR) for x in ink.get(y, ())] for row in rows)
            widths = [right - max(xs, default=0) if on_right else min(xs, default=right) - left for xs in near]
            if lines := _wrapped(words, [min(width, right - left) - CLEAR for width in widths], size):
                x = right if on_right else left
                return tuple(
                    Text((x, y), line, size, align="right" if on_right else "left")
                    for y, line in zip(rows, lines, strict=False)
                )
    return (Text((left, layout.size[1] - 2.2), words, SIZES[-1], align="left", room=right - left),)


def _within(y: float, reach: float) -> range:
    return range(math.floor(y - reach), math.ceil(y + reach) + 1)


def _ink_by_row(layout: Layout, top: float, bottom: float) -> dict[int, tuple[float, float]]:
    """Where the board begins and ends in each millimetre of its height."""
    ink: dict[int, tuple[float, float]] = {}
    for x, y in (point for shape in layout.shapes for point in _outline(shape) if top < point[1] < bottom):
        least, most = ink.get(round(y), (x, x))
        ink[round(y)] = min(least, x), max(most, x)
    return ink


def _outline(shape: Shape) -> Iterator[Point]:
    if isinstance(shape, Text | Disc):
        (x, y), reach = (shape.at, shape.size * 0.6) if isinstance(shape, Text) else (shape.center, shape.radius)
        yield from itertools.product((x - reach, x + reach), (y - reach, y, y + reach))
        return
    for a, b in itertools.pairwise((*shape.points, *shape.points[: getattr(shape, "closed", True)])):
        steps = math.ceil(math.dist(a, b) / CLEAR) or 1
        yield from ((a[0] + (b[0] - a[0]) * k / steps, a[1] + (b[1] - a[1]) * k / steps) for k in range(steps + 1))


def _wrapped(words: str, widths: list[float], size: float) -> list[str]:
    """A line for each width, or none if they cannot hold it all."""
    fonts, left, lines = Fonts(), words.split(" "), []
    for width in widths:
        fit = next((k for k in range(len(left)) if fonts.width(" ".join(left[: k + 1]), size) > width), len(left))
        if left and not fit:
            return []
        lines.append(" ".join(left[:fit]))
        left = left[fit:]
    return [] if left else lines
