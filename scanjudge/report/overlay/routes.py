"""Where the line of a proof or a claim runs on a board."""

import itertools
import math
from collections.abc import Sequence

from scanjudge.common.shapes import Point
from scanjudge.games.board import Board, Cell, nearest_on
from scanjudge.games.geometry.polygons import around, between
from scanjudge.games.rules import Route

TOUCHING = 1e-3  # of a cell's diameter: outlines that are nearer than this meet


def strokes(board: Board, route: Route) -> list[list[Point]]:
    """The route as lines: from its first side, through the middle of each shared edge, to its last side."""
    if links := [list(board.link[id].ends) for id in route.ids if id in board.link]:
        ends = [end for link in links for end in link]
        ways = [[(_on_side(board, side, end), end) for end in ends] for side in (route.start, route.end) if side]
        return [*links, *(list(min(way, key=lambda pair: math.dist(*pair))) for way in ways)]
    points = through(board, route.via or route.ids)
    if not points:
        return []
    before = [_on_side(board, route.start, points[0])] if route.start else []
    after = [_on_side(board, route.end, points[-1])] if route.end else []
    return [[*before, *points, *after]]


def through(board: Board, names: Sequence[str]) -> list[Point]:
    """A line through cells and named places."""
    points = []
    for previous, name in itertools.pairwise(["", *names]):
        if (
            name in board.cell
            and previous in board.cell
            and (door := shared_edge(board.cell[previous], board.cell[name]))
        ):
            points.append(door)
        points.append(board.cell[name].center if name in board.cell else board.places[name])
    return points


def shared_edge(a: Cell, b: Cell) -> Point | None:
    """The middle of the stretch of outline that two cells share, which may be only a part of an edge of each."""
    hair = TOUCHING * a.diameter
    common = [
        corner
        for one, other in ((a, b), (b, a))
        for corner in one.polygon
        if any(math.dist(corner, nearest_on(*edge, corner)) < hair for edge in around(other.polygon))
    ]
    ends = max(itertools.combinations(common, 2), key=lambda pair: math.dist(*pair), default=None)
    return between(*ends) if ends and math.dist(*ends) > 2 * hair and a != b else None


def _on_side(board: Board, name: str, point: Point) -> Point:
    """The nearest point of the side's band."""
    path = board.side[name].path if name in board.side else ()
    nearest = (nearest_on(a, b, point) for a, b in itertools.pairwise(path))
    return min(nearest, key=lambda other: round(math.dist(point, other), 3), default=board.places.get(name, point))
