"""Pencils, ballpoints and felt pens, and what a rubber leaves of them."""

import colorsys
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from scanjudge.files.picture import Array
from training.ink.strokes import Strokes
from training.page.canvas import Canvas, blurred, log_uniform, noise


@dataclass(frozen=True)
class Pen:
    """`width` and `soft` are in mm, and `colour` is BGR. `grain` and `skip` break the line up, finely and coarsely.

    With `dashes`, it touches the paper once in so many of its widths.
    """

    width: float
    colour: tuple[float, ...] = (0.2, 0.1, 0.1)
    strength: float = 0.85
    grain: float = 0.1
    skip: float = 0.1
    soft: float = 0.0
    dashes: float = 0.0

    @classmethod
    def any(cls, rng: Generator, cell: float) -> Pen:
        """A pen that someone might use in cells of `cell` mm."""
        kind = rng.random()
        colour = colorsys.hsv_to_rgb(rng.random(), rng.uniform(0.6, 1), rng.uniform(0.3, 1))
        if rng.random() < 0.55:
            colour = tuple(rng.uniform(0, 0.25) + np.array([rng.uniform(0, 0.5), 0, 0]))
        if kind < 0.3:
            return cls.pencil(rng, log_uniform(rng, 0.16, 0.8))
        if kind < 0.6:
            pen = cls(
                log_uniform(rng, 0.2, 0.7), colour, rng.uniform(0.55, 1), rng.uniform(0, 0.25), rng.uniform(0, 0.35)
            )
        else:
            width = log_uniform(rng, 0.02, 0.13) * cell
            pen = cls(width, colour, rng.uniform(0.35, 1), rng.uniform(0, 0.35), rng.uniform(0, 0.3))
        # Nobody plays with a pen that hardly shows: the finer it is, the darker it must be.
        strength = min(1.0, max(pen.strength, 0.15 / pen.width))
        return replace(pen, strength=strength, soft=pen.width * rng.uniform(0.1, 0.5) * (rng.random() < 0.35))

    @classmethod
    def pencil(cls, rng: Generator, strength: float) -> Pen:
        width = max(log_uniform(rng, 0.35, 1.1), 0.075 / strength)
        soft = width * rng.uniform(0.1, 0.4) * (rng.random() < 0.35)
        return cls(width, (0.05, 0.05, 0.05), strength, rng.uniform(0.1, 0.5), rng.uniform(0, 0.3), soft)

    @property
    def hue(self) -> Array:
        """The colour, as BGR, that it would have at full strength. Pencil is black."""
        taken = 1 - np.array(self.colour)
        return 1 - 0.9 * taken / taken.max()

    @property
    def darkness(self) -> float:
        """What a camera sees of it, in which a fine line is a pale one."""
        return self.strength * (1 - min(self.colour)) * min(self.width, 0.8) / 0.8

    def rubbed_out(self, rng: Generator, left: float) -> Pen:
        """With about `left` of its darkness: a smear or, from a clean rubber, a crisp trace."""
        faint = replace(self, strength=self.strength * left * rng.uniform(0.75, 1.2))
        if rng.random() < 0.55:
            return faint
        return replace(faint, skip=rng.uniform(0.1, 0.5), soft=max(self.width, 0.45) * rng.uniform(0.3, 1.2))


def write(canvas: Canvas, strokes: Strokes, pen: Pen, rng: Generator) -> None:
    """Draw polylines, given in mm."""
    part = canvas.part(np.concatenate(strokes), pen.width + 3 * pen.soft + 0.5)
    if part is None:
        return
    ink: Array = np.zeros(part.shape, np.float32)
    for stroke in strokes:
        pressed = np.float32(rng.uniform(1 - pen.skip, 1))
        line = _line(part, stroke, pen.width * rng.uniform(0.85, 1.15), pen.dashes, rng) * pressed
        ink = ink + line - 0.8 * ink * line
    ink = blurred(ink, pen.soft * part.scale)
    reach = max(2.0, min(part.shape) / 4)
    texture = (1 + pen.grain * noise(rng, part.shape, 1.3)) * (1 + 0.7 * pen.skip * noise(rng, part.shape, reach)).clip(
        0.3
    )
    part.darken((ink * texture * np.float32(pen.strength)).clip(0, 1), pen.colour)


def _line(part: Canvas, stroke: Array, width: float, dashes: float, rng: Generator) -> Array:
    """One stroke's cover of the paper, from 0 to 1. Some thin out at an end, as the pen lifts."""
    rows, columns = part.shape
    fine = np.zeros((2 * rows, 2 * columns), np.uint8)
    points = np.rint((part.at(stroke) * 2 + 0.5) * 16).astype(np.int32)
    thickness, body = 2 * width * part.scale, len(points)
    if body > 8 and rng.random() < 0.4:
        body -= int(rng.integers(1, 4))
        cv2.polylines(fine, [points[body - 1 :]], False, 150, max(1, round(0.6 * thickness - 0.5)), shift=4)
    cv2.polylines(
        fine, _dashed(points[:body], 16 * dashes * thickness, rng), False, 255, max(1, round(thickness - 0.5)), shift=4
    )
    return cv2.resize(fine, (columns, rows), interpolation=cv2.INTER_AREA).astype(np.float32) / 255


def _dashed(points: Array, step: float, rng: Generator) -> Strokes:
    """Dots or dashes along a line, about `step` apart. With no step, the line itself."""
    if not step:
        return [points]
    along = np.r_[0, np.cumsum(np.hypot(*np.diff(points, axis=0).T))]
    starts = np.arange(0, along[-1] + 1, step)
    ends = starts[:, None] + step * np.add(rng.normal(0, 0.08, (len(starts), 1)), (0, rng.uniform(0, 0.7) ** 2))
    return list(np.stack([np.interp(ends, along, each) for each in points.T], axis=2).astype(np.int32))
