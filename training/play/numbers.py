"""A move's number in its cell: alone, beside a mark, or in a ring."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from scanjudge.files.picture import Array
from scanjudge.games.board import Cell
from training.ink import strokes
from training.ink.pens import Pen, write
from training.ink.strokes import Strokes, turned
from training.page.canvas import Canvas


@dataclass(frozen=True)
class Numbering:
    """How one player does it. `height` and `size` are the number's and the mark's, as shares of a cell's width.

    They write at `slope` radians, with the number in the direction `towards` from the mark, and `gap` heights off it.
    """

    pen: Pen
    height: float
    slope: float = 0.0
    size: float = 0.38
    towards: float = np.pi / 2
    gap: float = 0.35
    aim: float = 0.02

    def put(
        self, canvas: Canvas, cell: Cell, number: Strokes, rng: Generator, mark: Strokes | None, ringed: bool = False
    ) -> tuple[Array, Array]:
        """Returns the number's middle on the page, and its width and height in mm."""
        width, points = cell.diameter, np.concatenate(number)
        wide, middle = np.ptp(points, axis=0), (points.min(axis=0) + points.max(axis=0)) / 2
        height = width * min(self.height, (0.62 if ringed else 0.72 if mark else 1.05) / wide.max())
        half, at, others = wide * height / 2, np.zeros(2), []
        if ringed:
            radii = np.maximum(half * 1.2 + height * (0.15 + self.gap / 2), half.max() * rng.uniform(0.7, 1.3))
            others = [stroke * 2 * radii for stroke in strokes.ring(rng, 0.3)]
        elif mark:
            way = np.array([np.cos(self.towards), np.sin(self.towards)])
            size = min(self.size * width, max(0.22 * width, 1.05 * width - 2 * half @ np.abs(way)))
            size = max(size, 1.3 * height * abs(way[0]))  # or else an o would be one of the digits
            apart = min((half + size / 2) / (np.abs(way) + 1e-6)) * (1 - 0.25 * np.abs(way).min()) + self.gap * height
            at = way * min(apart * size / (size + height), 0.38 * width)
            others = [stroke * size + at - way * apart for stroke in mark]
        center = cell.center + (rng.normal(0, self.aim, 2) * width).clip(-0.22 * width, 0.22 * width)
        lines = [turned((stroke - middle) * height + at, self.slope) + center for stroke in number]
        write(canvas, lines, replace(self.pen, width=min(self.pen.width, 0.21 * height), soft=0), rng)
        if others:
            write(canvas, [turned(stroke, self.slope) + center for stroke in others], self.pen, rng)
        return turned(at, self.slope) + center, 2 * half
