"""Voronoi cells within a convex frame, by clipping. The arithmetic keeps to the rule in `polygons`."""

from collections.abc import Sequence

from scanjudge.common.shapes import Point, Polygon
from scanjudge.games.geometry.polygons import around

type Corner = tuple[int, ...]
"""The three things that meet at a corner, sorted: sites by their index, and the frame's edge k as -1 - k."""


def regions(sites: Sequence[Point], frame: Polygon) -> list[Polygon]:
    """Each site's cell, worked out by itself."""
    return [tuple((x, y) for x, y, _ in _region(k, sites, frame)) for k in range(len(sites))]


def mesh(sites: Sequence[Point], frame: Polygon) -> tuple[list[list[Corner]], dict[Corner, Point]]:
    """Each site's cell as corners that it shares with its neighbours, and where those corners are."""
    cells: list[list[Corner]] = []
    places: dict[Corner, Point] = {}
    for k in range(len(sites)):
        region = _region(k, sites, frame)
        cells.append([tuple(sorted((k, region[n - 1][2], beyond))) for n, (_, _, beyond) in enumerate(region)])
        for corner, (x, y, _) in zip(cells[-1], region, strict=True):
            places.setdefault(corner, (x, y))
    return cells, places


def outlines(sites: Sequence[Point], frame: Polygon) -> list[Polygon]:
    """Each site's cell, ready for `tiling`. No four sites may lie on one empty circle."""
    cells, places = mesh(sites, frame)
    return [tuple(places[corner] for corner in cell) for cell in cells]


def _region(k: int, sites: Sequence[Point], frame: Polygon) -> list[tuple[float, float, int]]:
    """The corners, each with what lies beyond the edge that leaves it."""
    sx, sy = sites[k]
    region = [(x - sx, y - sy, -1 - n) for n, (x, y) in enumerate(frame)]
    farthest = float("inf")
    for apart, other in sorted([((x - sx) * (x - sx) + (y - sy) * (y - sy), n) for n, (x, y) in enumerate(sites)])[1:]:
        if apart > 4 * farthest:
            break
        dx, dy = sites[other][0] - sx, sites[other][1] - sy
        depths = [x * dx + y * dy - apart / 2 for x, y, _ in region]
        if max(depths) <= 0:
            continue
        kept = []
        for (a, here), (b, there) in around(list(zip(region, depths, strict=True))):
            if here <= 0:
                kept.append(a)
            if (here <= 0) != (there <= 0):
                share = here / (here - there)
                kept.append((a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1]), other if here <= 0 else a[2]))
        region = kept
        farthest = max([x * x + y * y for x, y, _ in region])
    return [(x + sx, y + sy, beyond) for x, y, beyond in region]
