"""What is on the paper before anyone plays: the print as a cheap printer leaves it, ruling, and the other side."""

import colorsys
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from scanjudge.files.picture import Array
from training.ink import strokes
from training.page.canvas import Canvas, blurred, log_uniform, noise


def worn_print(grey: Array, scale: float, rng: Generator, pale: float = 0.15) -> Array:
    """Bolder, finer, banded or, with that chance, `pale`."""
    ink = 1 - grey.astype(np.float32) / 255
    if rng.random() < 0.5:
        ink = (blurred(ink, rng.uniform(0.05, 0.2) * scale) * rng.uniform(0.9, 1.8)).clip(0, 1)
    if rng.random() < 0.1:
        ink *= (1 - 0.3 * np.abs(noise(rng, (len(ink), 1), 4))).clip(0.3)
    ink *= rng.uniform(0.75, 1) if rng.random() > pale else rng.uniform(0.25, 0.75)
    return 255 * (1 - ink)


def stripe(canvas: Canvas, rng: Generator, width: float, gap: float, axis: int = 1) -> None:
    """White stripes of about `width` mm, about `gap` mm apart, where a tired printer lays no toner."""
    at = np.arange(canvas.shape[axis]) / canvas.scale
    starts = np.cumsum(gap * rng.uniform(0.5, 1.5, int(at[-1] / gap * 2) + 2)) - gap
    widths = width * rng.uniform(0.6, 1.4, len(starts))
    blank = ((widths / 2 - np.abs(at[:, None] - starts)) * canvas.scale + 0.5).clip(0, 1).max(axis=1).astype(np.float32)
    canvas.pixels += (1 - canvas.pixels) * (blank[None, :, None] if axis else blank[:, None, None])


def rule(canvas: Canvas, rng: Generator, kind: str, step: float) -> None:
    """ "squared", "ruled" or "dotted" paper, which went through the printer a little askew."""
    y, x = (np.arange(side, dtype=np.float32) / canvas.scale for side in canvas.shape)
    skew, width = np.float32(rng.normal(0, 0.01)), log_uniform(rng, 0.12, 0.4) * (2 if kind == "dotted" else 1)

    def lines(along: Array) -> Array:
        off = np.abs((along + np.float32(rng.uniform(0, step))) % np.float32(step) - np.float32(step / 2))
        return ((width / 2 - off) * canvas.scale + 0.6).clip(0, min(1, 1.3 * width * canvas.scale))

    one, other = [lines(y[:, None] + skew * x), lines(x - skew * y[:, None])][:: rng.choice((1, -1))]
    pattern = one if kind == "ruled" else one * other if kind == "dotted" else np.maximum(one, other)
    hue = rng.uniform(0.5, 0.7) if rng.random() < 0.75 else rng.random()
    canvas.darken(
        pattern * np.float32(rng.uniform(0.12, 0.55)),
        colorsys.hsv_to_rgb(hue, rng.random(), rng.uniform(0.2, 0.8))[::-1],
    )


def show_through(
    canvas: Canvas, back: Array, centers: Sequence[Array], pitch: float, rng: Generator, strength: float
) -> None:
    """`back` is the other side's print, in grey, as seen from this side. It was played in bold pen at `centers`."""
    ink = 255 - back
    if rng.random() < 0.6:
        ink = cv2.dilate(ink, np.ones((int(rng.uniform(0.3, 0.9) * canvas.scale) + 1,) * 2, np.uint8))
    filled, size, width = rng.uniform(0.3, 1), rng.uniform(0.45, 0.85), log_uniform(rng, 0.6, 2.2)
    layer = np.zeros_like(ink)
    for center in centers:
        if rng.random() < filled:
            shape = (strokes.cross if rng.random() < 0.5 else strokes.ring)(rng, 0.5)
            at = center + rng.normal(0, 0.05 * pitch, 2)
            lines = [np.rint(canvas.at(s * size * pitch + at)).astype(np.int32) for s in shape]
            thickness = max(1, round(width * rng.uniform(0.7, 1.3) * canvas.scale))
            cv2.polylines(layer, lines, False, rng.uniform(110, 255), thickness)
    soft = rng.uniform(0.15, 0.55) * canvas.scale
    grain = np.float32(strength / 255) * (1 + rng.uniform(0, 0.2) * noise(rng, canvas.shape, 2))
    canvas.darken(blurred(ink.astype(np.float32), soft) * grain)
    canvas.darken(blurred(layer.astype(np.float32), soft) * grain, rng.random(3) * rng.uniform(0, 0.7))
