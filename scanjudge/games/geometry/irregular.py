"""Irregular maps from a seed. Printed sheets carry only the seed, so no number or step here may ever change.

The arithmetic keeps to the rule in `polygons`. Lengths are in cell widths: a frame has the area of as many hexagons,
one unit wide, as it is to hold cells.
"""

import itertools
import math
from collections.abc import Iterator
from functools import cache

from scanjudge.common.shapes import Point, Polygon
from scanjudge.games.geometry.polygons import around, bends, between, centroid, inner_circle, length, turn
from scanjudge.games.geometry.voronoi import Corner, mesh, regions

CELL_AREA = math.sqrt(3) / 2
CANDIDATES = 5  # for each point, so that they do not bunch
ROUNDS = 10  # of moving each point to the middle of its cell
SHORTEST_EDGE = 0.25
LEAST_DIAMETER = 0.74
LEAST_BEND = 0.02
SWELL = 0.03  # how much a narrow cell grows at each step


def maps(seed: int, count: int, frame: Polygon) -> Iterator[dict[str, Polygon]]:
    """The seed's endless run of maps with roomy cells, numbered from 1 in reading order, and no short edge."""
    points = _points(seed, frame)
    while True:
        sites = [next(points)]
        while len(sites) < count:
            sites.append(_loneliest(itertools.islice(points, CANDIDATES), sites))
        for _ in range(ROUNDS):
            sites = [centroid(region) for region in regions(sites, frame)]
        top = min(y for _, y in frame)
        sites.sort(key=lambda site: (math.floor((site[1] - top) / CELL_AREA), site[0]))
        cells, places = mesh(sites, frame)
        if _make_room(cells, places, frame):
            yield {str(number): tuple(places[corner] for corner in cell) for number, cell in enumerate(cells, 1)}


def _stream(seed: int) -> Iterator[float]:
    """Numbers from 0 to 1, by SplitMix64."""
    while True:
        seed = (seed + 0x9E3779B97F4A7C15) % 2**64
        mixed = (seed ^ seed >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % 2**64
        yield ((mixed ^ mixed >> 31) >> 11) / 2**53


def _points(seed: int, frame: Polygon) -> Iterator[Point]:
    """Random points in the frame."""
    xs, ys = zip(*frame, strict=True)
    stream = _stream(seed)
    while True:
        point = min(xs) + next(stream) * (max(xs) - min(xs)), min(ys) + next(stream) * (max(ys) - min(ys))
        if all(turn(a, b, point) > 0 for a, b in around(frame)):
            yield point


def _loneliest(candidates: Iterator[Point], sites: list[Point]) -> Point:
    return max(candidates, key=lambda p: min([(x - p[0]) * (x - p[0]) + (y - p[1]) * (y - p[1]) for x, y in sites]))


def _make_room(cells: list[list[Corner]], places: dict[Corner, Point], frame: Polygon) -> bool:
    """Nudge the corners until no edge is short, no cell dented and no cell narrow. False if that does not end."""
    edges = sorted({(min(edge), max(edge)) for cell in cells for edge in around(cell)})
    circle = cache(inner_circle)

    def push(corner: Corner, origin: Point, share: float) -> None:
        x, y = places[corner]
        places[corner] = _pushed(corner, (x, y), share * (x - origin[0]), share * (y - origin[1]), frame)

    for _ in range(40):
        before = dict(places)
        for a, b in edges:
            if (span := length(places[a], places[b])) < SHORTEST_EDGE:
                if not span:
                    return False
                middle = between(places[a], places[b])
                push(a, middle, 1.1 * SHORTEST_EDGE / span - 1)
                push(b, middle, 1.1 * SHORTEST_EDGE / span - 1)
        sound = places == before
        for cell in cells:
            outline = tuple(places[corner] for corner in cell)
            flat = [corner for corner, bend in zip(cell, bends(outline), strict=True) if bend < LEAST_BEND]
            if flat or 2 * circle(outline)[1] < LEAST_DIAMETER:
                sound = False
                for corner in flat or cell:
                    push(corner, centroid(outline), 3 * SWELL if flat else SWELL)
        if sound:
            return True
    return False


def _pushed(corner: Corner, place: Point, dx: float, dy: float, frame: Polygon) -> Point:
    """A corner on the frame only slides along it, and the frame's own corners stay."""
    if corner[1] < 0:
        return place
    if corner[0] < 0:
        (ax, ay), (bx, by) = list(around(frame))[-1 - corner[0]]
        ux, uy = bx - ax, by - ay
        along = (dx * ux + dy * uy) / (ux * ux + uy * uy)
        dx, dy = along * ux, along * uy
    return place[0] + dx, place[1] + dy
