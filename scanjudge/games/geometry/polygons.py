"""Measures of one convex polygon, whose corners run clockwise on the page.

Seeded boards rest on these, so they use only + - * / and sqrt, which give the same bits on every platform. That
rules out `sum`, `math.dist` and powers.
"""

import itertools
import math
from collections.abc import Iterator, Sequence

from scanjudge.common.shapes import Point, Polygon

HAIR = 1e-9


def around[T](corners: Sequence[T]) -> Iterator[tuple[T, T]]:
    """Each item with the next, and the last with the first."""
    return zip(corners, [*corners[1:], corners[0]], strict=True)


def length(a: Point, b: Point) -> float:
    return math.sqrt((b[0] - a[0]) * (b[0] - a[0]) + (b[1] - a[1]) * (b[1] - a[1]))


def between(a: Point, b: Point, share: float = 0.5) -> Point:
    return a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])


def turn(a: Point, b: Point, c: Point) -> float:
    """Twice the area of the triangle: positive if it runs clockwise."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def bends(polygon: Polygon) -> list[float]:
    """The `turn` at each corner."""
    return [turn(polygon[k - 1], a, b) for k, (a, b) in enumerate(around(polygon))]


def plain(polygon: Polygon) -> Polygon:
    """Without the corners at which it runs straight on."""
    return tuple(corner for corner, bend in zip(polygon, bends(polygon), strict=True) if abs(bend) > HAIR)


def centroid(polygon: Polygon) -> Point:
    x = y = weight = 0.0
    for (ax, ay), (bx, by) in around(polygon):
        cross = ax * by - bx * ay
        x, y, weight = x + (ax + bx) * cross, y + (ay + by) * cross, weight + 3 * cross
    return x / weight, y / weight


def inner_circle(polygon: Polygon) -> tuple[Point, float]:
    """The centre and radius of the largest circle inside. One that is free to slide stands in the middle of its run."""
    lines = []  # a point's depth behind an edge is nx * x + ny * y + d
    for a, b in around(polygon):
        nx, ny = (a[1] - b[1]) / length(a, b), (b[0] - a[0]) / length(a, b)
        lines.append((nx, ny, -nx * a[0] - ny * a[1]))
    circles = []
    for (ax, ay, ad), (bx, by, bd), (cx, cy, cd) in itertools.combinations(lines, 3):
        det = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
        if abs(det) > HAIR:
            x = ((ad - bd) * (cy - ay) - (ad - cd) * (by - ay)) / det
            y = ((bx - ax) * (ad - cd) - (cx - ax) * (ad - bd)) / det
            circles.append(((x, y), min([nx * x + ny * y + d for nx, ny, d in lines])))
    radius = max(reach for _, reach in circles)
    best = [center for center, reach in circles if reach > radius - HAIR]
    return between(best[0], max(best, key=lambda center: length(best[0], center))), radius
