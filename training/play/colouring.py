"""Simulated play in which cells are coloured in."""

import colorsys
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from scanjudge.files.picture import Array
from scanjudge.games.board import Cell
from training.ink import strokes
from training.ink.hands import Hand
from training.ink.pens import Pen, write
from training.page.canvas import Canvas, log_uniform
from training.play.players import deal
from training.play.truth import Truth, Truths, piece

HUES = {"blue": (0.54, 0.68), "red": (-0.04, 0.03), "green": (0.22, 0.44), "any": (0.0, 1.0)}


@dataclass(frozen=True)
class Crayon:
    """`gap` is the distance between strokes, in pen widths. `reach` is the share of the way to the cell's border."""

    pen: Pen
    gap: float = 0.9
    reach: float = 0.9
    ragged: float = 0.05
    round: bool = False

    @classmethod
    def any(cls, rng: Generator, name: str, pitch: float) -> Crayon:
        """`name` is one of HUES, "black" or "pencil"."""
        if name in HUES:
            colour = colorsys.hsv_to_rgb(rng.uniform(*HUES[name]) % 1, rng.uniform(0.55, 1), rng.uniform(0.55, 1))[::-1]
        else:
            colour = tuple(np.full(3, rng.uniform(0.03, 0.2)))
        waxy = name == "pencil" or rng.random() < 0.6
        width = max(log_uniform(rng, 0.5, 2.5) if waxy else log_uniform(rng, 0.5, 4), pitch / 45)
        strength = rng.uniform(0.18, 0.65) if name == "pencil" else rng.uniform(0.35, 1)
        pen = Pen(
            min(width, 0.2 * pitch), colour, strength, rng.uniform(0.1, 0.5) if waxy else 0.06, rng.uniform(0, 0.35)
        )
        return cls(
            pen, log_uniform(rng, 0.5, 2.4), rng.uniform(0.6, 1.08), rng.uniform(0.02, 0.11), rng.random() < 0.35
        )

    def fill(self, canvas: Canvas, cell: Cell, rng: Generator) -> Array:
        """To and fro across the cell, or across a blob in it. Returns points on the colour."""
        angle, reach = rng.uniform(0, 6.3), self.reach * rng.normal(1, 0.04)
        outline = strokes.ring(rng, 0.1)[0] * cell.diameter if self.round else np.array(cell.polygon) - cell.center
        a = strokes.turned(outline * reach, -angle)
        b, step = np.roll(a, -1, axis=0), self.gap * self.pen.width
        xs = np.linspace(a[:, 0].min(), a[:, 0].max(), max(7, int(np.ptp(a[:, 0]) / step * 1.3)))[1:-1, None]
        along = (xs - a[:, 0]) / (b[:, 0] - a[:, 0] + 1e-9)
        ys = np.where((along >= 0) & (along <= 1), a[:, 1] + along * (b[:, 1] - a[:, 1]), np.nan)
        path = np.c_[xs, np.where(np.arange(len(xs)) % 2, np.nanmax(ys, axis=1), np.nanmin(ys, axis=1))]
        path += rng.normal(0, 1, path.shape) * (0.35 * step, 0.5 * self.ragged * cell.diameter)
        lines = [path, np.vstack([a, a[:1]])] if rng.random() < 0.2 else [path]
        pen = replace(self.pen, strength=min(1, self.pen.strength * rng.normal(1, 0.1)))
        write(canvas, [strokes.turned(line, angle) + cell.center for line in lines], pen, rng)
        return strokes.turned((path[1:] + path[:-1]) / 2, angle) + cell.center


def play_colours(canvas: Canvas, cells: Sequence[Cell], rng: Generator, pitch: float) -> Truths:
    names = {"X": str(rng.choice(("blue", "blue", "black", "pencil"))), "O": "red", "neutral": "green"}
    crayons = {mark: Crayon.any(rng, name if rng.random() < 0.7 else "any", pitch) for mark, name in names.items()}
    odd, truths = rng.choice((0, 0.1)), {}
    for cell, mark in zip(cells, deal(cells, rng, 0.25 * (rng.random() < 0.15)).values(), strict=True):
        truths[cell.id] = Truth()
        if mark == "empty":
            continue
        for _ in range(1 + (rng.random() < 0.2)):
            crayons[mark].fill(canvas, cell, rng)
        truths[cell.id] = piece("filled", crayons[mark].pen.hue)
        if rng.random() < odd:
            if rng.random() < 0.5 and np.abs(crayons["X"].pen.hue - crayons["O"].pen.hue).max() > 0.5:
                replace(crayons["XO"[mark == "X"]], reach=rng.uniform(0.6, 0.9)).fill(canvas, cell, rng)
            else:
                pen = Pen(max(0.5, pitch * rng.uniform(0.02, 0.07)), (0.05, 0.05, 0.05), 0.95)
                Hand(pen, size=0.7).put(canvas, cell, str(rng.choice(("X", "scribble"))), rng)
            truths[cell.id] = Truth("spoiled" if crayons[mark].pen.hue.max() > 0.45 else None)
    return truths
