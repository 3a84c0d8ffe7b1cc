"""A board as plain data: a graph with geometry, in units of the game's own choosing, y downwards."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from scanjudge.common.shapes import Point, Polygon, Shape, moved, mover

type Player = Literal["X", "O"]
type Mark = Literal["X", "O", "empty", "neutral", "drawn"]
"""What a cell holds. A link is "drawn" or "empty": whose it is follows from the game's rules."""
type Position = Mapping[str, Mark]
"""A mark for every cell and every link of a board, by id."""

PLAYERS: tuple[Player, Player] = ("X", "O")


def opponent(player: Player) -> Player:
    return "O" if player == "X" else "X"


@dataclass(frozen=True)
class BoardSpec:
    """All that is needed to build a board again. `options` holds the game's own that are not 0, sorted by name."""

    game: str
    size: int
    seed: int | None = None
    options: tuple[tuple[str, int], ...] = ()

    def option(self, name: str) -> int:
        return dict(self.options).get(name, 0)


@dataclass(frozen=True)
class Cell:
    """A place for one mark. `center` is where a player aims, well inside `polygon`, the area to write in."""

    id: str
    center: Point
    polygon: Polygon
    neighbors: tuple[str, ...] = ()
    sides: tuple[str, ...] = ()

    @cached_property
    def diameter(self) -> float:
        """Of the largest circle about the centre that fits in the polygon."""
        edges = zip(self.polygon, self.polygon[1:] + self.polygon[:1], strict=True)
        return 2 * min(math.dist(self.center, nearest_on(a, b, self.center)) for a, b in edges)


@dataclass(frozen=True)
class Link:
    """A straight line that one of `players` may draw."""

    id: str
    ends: tuple[Point, Point]
    players: tuple[Player, ...]

    @property
    def center(self) -> Point:
        (x0, y0), (x1, y1) = self.ends
        return (x0 + x1) / 2, (y0 + y1) / 2


@dataclass(frozen=True)
class Side:
    """A stretch of the border, which the sheet prints as a band along `path` with `label` beside its middle.

    `path` runs clockwise round the board. The band is solid or hollow: X's are solid and O's hollow, and sides
    that belong to nobody alternate so that their ends show.
    """

    name: str
    path: Polygon
    label: str = ""
    solid: bool = True


@dataclass(frozen=True)
class Label:
    """A coordinate, printed just clear of the band at the border point `at`, in the unit direction `away`."""

    text: str
    at: Point
    away: Point


@dataclass(frozen=True, eq=False)
class Board:
    """Cells and links, and what else is printed.

    The sheet draws the sides' bands, then the cells in white, then their outlines if `outlined`, then `art`.
    `fixed` cells come printed with their marks, and are never read. `slanted` boards are rhombuses that lean like
    Hex's, and print in landscape. `places` are named points, other than cells, that a proof's line may pass through.
    """

    spec: BoardSpec
    cells: tuple[Cell, ...]
    links: tuple[Link, ...] = ()
    sides: tuple[Side, ...] = ()
    labels: tuple[Label, ...] = ()
    art: tuple[Shape, ...] = ()
    fixed: Position = field(default_factory=dict)
    outlined: bool = True
    slanted: bool = False
    places: Mapping[str, Point] = field(default_factory=dict)

    @cached_property
    def cell(self) -> dict[str, Cell]:
        return {cell.id: cell for cell in self.cells}

    @cached_property
    def link(self) -> dict[str, Link]:
        return {link.id: link for link in self.links}

    @cached_property
    def side(self) -> dict[str, Side]:
        return {side.name: side for side in self.sides}

    @cached_property
    def neighbors(self) -> dict[str, tuple[str, ...]]:
        return {cell.id: cell.neighbors for cell in self.cells}

    @cached_property
    def on_side(self) -> dict[str, tuple[str, ...]]:
        """The ids of each side's cells."""
        names = dict.fromkeys(name for cell in self.cells for name in cell.sides)
        return {name: tuple(cell.id for cell in self.cells if name in cell.sides) for name in names}

    @cached_property
    def pitch(self) -> float:
        """The width of the board's middling cell or, if it has none, the length of its shortest link."""
        if self.cells:
            return sorted(cell.diameter for cell in self.cells)[len(self.cells) // 2]
        return min(math.dist(*link.ends) for link in self.links)

    @cached_property
    def outline(self) -> tuple[Point, ...]:
        """The corners of the cells or, if there are none, the ends of the links."""
        corners = tuple(point for cell in self.cells for point in cell.polygon)
        return corners or tuple(end for link in self.links for end in link.ends)

    def blank(self) -> dict[str, Mark]:
        """The position before the first move."""
        empty: dict[str, Mark] = dict.fromkeys([*self.cell, *self.link], "empty")
        return empty | dict(self.fixed)

    def moved(self, scale: float, shift: Point) -> Board:
        """The same board, scaled about the origin and then shifted."""
        return replace(self.mapped(mover(scale, shift)), art=tuple(moved(shape, scale, shift) for shape in self.art))

    def mapped(self, move: Callable[[Point], Point]) -> Board:
        """The same board with every point moved, and no art."""
        return replace(
            self,
            cells=tuple(replace(c, center=move(c.center), polygon=tuple(map(move, c.polygon))) for c in self.cells),
            links=tuple(replace(link, ends=(move(link.ends[0]), move(link.ends[1]))) for link in self.links),
            sides=tuple(replace(side, path=tuple(map(move, side.path))) for side in self.sides),
            labels=tuple(replace(label, at=move(label.at)) for label in self.labels),
            art=(),
            places={name: move(point) for name, point in self.places.items()},
        )


def nearest_on(a: Point, b: Point, point: Point) -> Point:
    """The point of the segment ab that is nearest to `point`."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1.0)
    along = min(1.0, max(0.0, along))
    return a[0] + along * dx, a[1] + along * dy
