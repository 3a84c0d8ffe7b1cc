"""What can be printed. One list of these feeds both the PDF and the reader's picture of the blank sheet.

Points are (x, y) with y downwards, and `grey` runs from 0 (black) to 1 (white). A line's width is always in
millimetres; every other length is in the units of whatever holds the shape: a board's own, or a page's millimetres.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

type Point = tuple[float, float]
type Polygon = tuple[Point, ...]
type Area = tuple[float, float, float, float]  # left, top, right, bottom


@dataclass(frozen=True)
class Line:
    """A stroke with round ends and joins."""

    points: Polygon
    width: float = 0.4
    closed: bool = False
    grey: float = 0.0


@dataclass(frozen=True)
class Patch:
    """A filled polygon."""

    points: Polygon
    grey: float = 0.0


@dataclass(frozen=True)
class Disc:
    """A filled circle or, if `width` (mm) is given, a ring."""

    center: Point
    radius: float
    grey: float = 0.0
    width: float = 0.0


@dataclass(frozen=True)
class Text:
    """One line of type, `size` to the em. `at` is half-way up its capitals. It shrinks to fit `room`, if given."""

    at: Point
    text: str
    size: float
    bold: bool = False
    align: Literal["left", "center", "right"] = "center"
    grey: float = 0.0
    room: float = 0.0


type Shape = Line | Patch | Disc | Text


def mover(scale: float, shift: Point) -> Callable[[Point], Point]:
    """The map that scales a point about the origin and then shifts it."""
    return lambda point: (point[0] * scale + shift[0], point[1] * scale + shift[1])


def moved(shape: Shape, scale: float, shift: Point) -> Shape:
    """The shape scaled about the origin and then shifted. Line widths stay as they are."""
    move = mover(scale, shift)
    if isinstance(shape, Disc):
        return replace(shape, center=move(shape.center), radius=shape.radius * scale)
    if isinstance(shape, Text):
        return replace(shape, at=move(shape.at), size=shape.size * scale, room=shape.room * scale)
    return replace(shape, points=tuple(map(move, shape.points)))


def rectangle(x: float, y: float, width: float, height: float) -> Polygon:
    """The corners, clockwise from the top left."""
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height)
