"""The overlay's signs. Each has a shape of its own, so that none is told by colour alone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from scanjudge.common.shapes import Point, Polygon, rectangle
from scanjudge.games.board import Board, Cell, Player
from scanjudge.games.geometry.polygons import between
from scanjudge.report.overlay.brush import BLACK, WHITE, Brush, Colour

INK: dict[str, Colour] = {"X": (150, 70, 0), "O": (0, 74, 186), "neutral": (90, 90, 90)}
TINT: dict[str, Colour] = {"X": (255, 232, 208), "O": (214, 238, 255), "neutral": (222, 222, 222)}
HIGHLIGHT: dict[str, Colour] = {"X": (255, 218, 170), "O": (160, 218, 255)}
BOLD_TINT: dict[str, Colour] = {"X": (235, 125, 30), "O": (20, 120, 250)}
CLAIMS: tuple[Colour, Colour] = (210, 90, 190), (80, 170, 60)
YELLOW: Colour = 40, 225, 255
PALE_YELLOW: Colour = 150, 250, 255
RED: Colour = 40, 20, 190
PURPLE: Colour = 130, 30, 110


@dataclass(frozen=True)
class Spot:
    """A cell, link or box as the overlay points at it. `size` is about that of a mark there."""

    center: Point
    outline: Polygon
    size: float

    @classmethod
    def of(cls, board: Board, id: str, boxes: Sequence[Cell] = ()) -> Spot:
        if link := board.link.get(id):
            (ax, ay), (bx, by) = link.ends
            dx, dy = 0.13 * (by - ay), 0.13 * (ax - bx)
            outline = (ax + dx, ay + dy), (bx + dx, by + dy), (bx - dx, by - dy), (ax - dx, ay - dy)
            return cls(link.center, outline, math.dist(*link.ends) / 2)
        cell = board.cell.get(id) or next(box for box in boxes if box.id == id)
        return cls(cell.center, cell.polygon, cell.diameter)

    def towards(self, dx: float, dy: float) -> Point:
        return self.center[0] + dx * self.size, self.center[1] + dy * self.size

    def inset(self, share: float) -> Polygon:
        return tuple(between(self.center, corner, share) for corner in self.outline)

    @property
    def type_size(self) -> float:
        return min(7.0, max(3.6, 0.34 * self.size))


def glyph(brush: Brush, at: Point, reach: float, mark: str, colour: Colour) -> None:
    """A small X, O, dot or, for an empty cell, dash."""
    width = 0.36 * reach
    if mark == "X":
        brush.cross(at, 0.8 * reach, colour, width)
    elif mark in ("O", "neutral"):
        brush.disc(at, 0.9 * reach, colour, width if mark == "O" else 0.0)
    else:
        brush.line([(at[0] - 0.7 * reach, at[1]), (at[0] + 0.7 * reach, at[1])], colour, width)


def reading(brush: Brush, spot: Spot, mark: str) -> None:
    """What a cell was read as, small and off to one side of the ink."""
    at, reach = spot.towards(-0.32, 0.04), max(0.8, 0.068 * spot.size)
    glyph(brush, at, reach, mark, BOLD_TINT.get(mark, INK[mark]))


def move_number(brush: Brush, spot: Spot, read: int | None, mark: str | None, sure: bool) -> None:
    """At the top of the cell: solid for X, hollow for O and, if the mark is in doubt, grey and clear of its "?"."""
    colours = (WHITE, INK[mark or "neutral"])[:: -1 if mark == "O" else 1] if sure else (BLACK, YELLOW)
    at = spot.towards(0 if mark else -0.27, -0.42)
    brush.pill(at, f"{read or ''}{'?' * (not sure)}", 0.68 * spot.type_size, *colours)


def answered(brush: Brush, spot: Spot, mark: str) -> None:
    """What a person said, in a square."""
    (x, y), reach = spot.towards(-0.26, 0.2), 0.6 * spot.type_size
    brush.line(spot.inset(0.93), PURPLE, 0.05 * spot.size, closed=True)
    brush.fill(rectangle(x - reach, y - reach, 2 * reach, 2 * reach), PURPLE)
    glyph(brush, (x, y), 0.62 * reach, mark, WHITE)


def doubtful(brush: Brush, spot: Spot) -> None:
    brush.dashes(spot.inset(0.88), BLACK, max(0.4, 0.035 * spot.size), closed=True)
    brush.pill(spot.towards(0.3, -0.3), "?", 0.85 * spot.type_size, BLACK, WHITE)


def frame(brush: Brush, spot: Spot, width: float) -> None:
    """A black and yellow outline, which shows on any ground."""
    brush.line(spot.outline, BLACK, width, closed=True)
    brush.line(spot.outline, YELLOW, 0.5 * width, closed=True)


def decisive(brush: Brush, spot: Spot) -> None:
    frame(brush, spot, max(1.4, 0.13 * spot.size))
    brush.pill(spot.towards(0.42, -0.42), "?", 1.2 * spot.type_size, YELLOW, BLACK)


def lacking(brush: Brush, spot: Spot, player: Player) -> None:
    """A plus for X and a diamond for O, side by side where both lack one cell."""
    (x, y), reach = spot.towards(-0.17 if player == "X" else 0.17, 0), max(1.5, 0.12 * spot.size)
    tips = [(x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)]
    for colour, width in ((WHITE, 0.7 * reach), (INK[player], 0.32 * reach)):
        for line in (tips[::2], tips[1::2]) if player == "X" else (tips,):
            brush.line(line, colour, width, closed=True)


def flaw(brush: Brush, spot: Spot, badge: bool = True) -> None:
    width = max(1.0, 0.09 * spot.size)
    brush.line(spot.outline, WHITE, 1.7 * width, closed=True)
    brush.line(spot.outline, RED, width, closed=True)
    if badge:
        brush.pill(spot.towards(0.42, -0.42), "!", 1.2 * spot.type_size, WHITE, RED)


def claimed(brush: Brush, lines: Sequence[Sequence[Point]], width: float, number: int = 0) -> None:
    """A line with round beads and, for the other player's claim, a dashed one with square beads, a little apart."""
    colour, shift = CLAIMS[number % 2], (1 if number % 2 else -1) * 0.4 * width * (1 + number // 2)
    for line in lines:
        points = [(x + shift, y + shift) for x, y in line]
        (brush.dashes if number % 2 else brush.line)(points, colour, 0.35 * width)
        for x, y in (points[0], points[-1]):
            if number % 2:
                brush.fill(rectangle(x - width / 2, y - width / 2, width, width), colour)
            else:
                brush.disc((x, y), 0.55 * width, colour)
