"""One writer: a pen, a size and a manner."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from scanjudge.files.picture import Array
from scanjudge.games.board import Cell
from training.ink import strokes
from training.ink.pens import Pen, write
from training.ink.strokes import Strokes
from training.page.canvas import Canvas, log_uniform

FARTHEST = 0.31  # of a cell's width: how far from its centre a mark is still plainly in it


@dataclass(frozen=True)
class Hand:
    """`size` and `aim` (the scatter of the marks' centres) are shares of a cell's width."""

    pen: Pen
    wild: float = 0.2
    size: float = 0.6
    aim: float = 0.03

    @classmethod
    def any(cls, rng: Generator, cell: float) -> Hand:
        kind, size = rng.random(), rng.uniform(0.45, 0.9)
        if kind < 0.25 + 0.1 * (cell > 22):  # everyday handwriting, whatever the cell
            size = min(0.9, rng.uniform(4.5, 11) / cell)
        elif kind < 0.5:
            size = log_uniform(rng, 0.28, 1.05)
        return cls(Pen.any(rng, min(cell, 1.6 * size * cell)), rng.uniform(0.1, 1.05), size, rng.uniform(0.02, 0.13))

    def put(self, canvas: Canvas, cell: Cell, mark: str | Strokes, rng: Generator, shift: Array | float = 0) -> Array:
        """Write a named mark, or any strokes, `shift` cell widths off centre. Returns points along them."""
        width = cell.diameter
        size = width * float(np.clip(self.size * rng.normal(1, 0.04 + 0.14 * self.wild), min(0.24, 4 / width), 1.12))
        pen = replace(self.pen, width=min(self.pen.width, 0.2 * size), soft=min(self.pen.soft, 0.06 * size))
        off = rng.normal(0, self.aim, 2) + shift
        center = np.array(cell.center) + off * min(1, FARTHEST / (np.hypot(*off) + 1e-9)) * width
        corners = np.array(cell.polygon) - cell.center
        if np.abs(corners).max() > 0.75 * width:  # a long cell leaves more choice
            center += 0.3 * (rng.dirichlet(np.full(len(corners), 0.5)) @ corners)
        if mark == "neutral":
            size = min(size * rng.uniform(0.65, 1), 0.75 * width)
        shape = self._shape(mark, pen.width / size, rng) if isinstance(mark, str) else mark
        placed = [stroke * size + center for stroke in shape]
        write(canvas, placed, pen, rng)
        return np.concatenate(placed)

    def _shape(self, mark: str, pen: float, rng: Generator) -> Strokes:
        if mark == "neutral":
            return strokes.filled_dot(rng, pen)
        if mark == "scribble":
            return strokes.scribble(rng)
        shape = {"X": strokes.cross, "O": strokes.ring, "tick": strokes.tick}[mark](rng, self.wild)
        return (
            strokes.gone_over(shape, rng, int(rng.integers(1, 4)))
            if rng.random() < 0.13 * self.wild and pen < 0.12
            else shape
        )

    def join(
        self, canvas: Canvas, points: Sequence[Array], rng: Generator, short: tuple[float, float] = (0, 0)
    ) -> None:
        """One stroke through the points, whose ends fall `short` by these shares of a step, or overshoot."""
        step = math.dist(points[0], points[1])
        path = np.array(points) + rng.normal(0, 0.3 * self.aim * step, (len(points), 2)).clip(-0.07 * step, 0.07 * step)
        path[0], path[-1] = path[0] + short[0] * (path[1] - path[0]), path[-1] + short[1] * (path[-2] - path[-1])
        bow = 0.01 + 0.034 * self.wild
        stroke = np.vstack([strokes.line(a, b, rng, bow) for a, b in itertools.pairwise(path)])
        again = [stroke + rng.normal(0, 0.02 * step, 2)] if rng.random() < 0.07 else []
        write(canvas, [stroke, *again], self.pen, rng)
