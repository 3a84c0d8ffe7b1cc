"""Small pictures of a board from any side, with the heat that the network for centres should give."""

import cv2
import numpy as np
from numpy.random import Generator

from scanjudge.files.picture import Array
from scanjudge.vision.find.honeycomb.centres import PITCHES, STRIDE, relief
from training.ink.strokes import turned
from training.page import conditions
from training.page.canvas import Canvas, blurred, ellipse, log_uniform, noise
from training.page.things import lay_anything
from training.page.typesetting import typeset
from training.unmarked.styles import BLACK, WHITE, Style, draw_stone, paint

SIDE = 128
SPREAD = 0.13  # of a cell's width: that of the heat about its centre


def crop(canvas: Canvas, centers: Array, pitch: float, lens: bool, rng: Generator) -> tuple[Array, Array]:
    """The picture's relief, and its heat as bytes. Cells that are far too small or too large have none."""
    kind = rng.random()
    known = kind < 0.92
    width = log_uniform(rng, *(np.array(PITCHES) * (0.9, 1.1) if known else (4.5, 7) if kind < 0.96 else (65, 120)))
    size = np.array(canvas.shape[::-1]) / canvas.scale
    middle = centers[rng.integers(len(centers))] + rng.normal(0, pitch, 2) if len(centers) else size / 2
    tilt, lean = np.radians(rng.uniform(0, 57)) * (lens and rng.random() < 0.7), rng.uniform(0, 6.3)
    spin = rng.uniform(0, 6.3) if lens and rng.random() < 0.6 else rng.normal(0, 0.03) * lens

    def seen(points: Array) -> Array:
        x, y = turned((points - middle) * width / pitch, lean).T
        depth = 1 + y * np.sin(tilt) / (width * 22)
        return turned(np.c_[x, y * np.cos(tilt)] / depth[:, None] / np.cos(tilt) ** 0.4, spin - lean) + SIDE / 2

    square = middle + pitch * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    factor = min(1, 2 * width / pitch / canvas.scale)
    small = cv2.resize(canvas.pixels, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    ends = (canvas.at(square) + 0.5) * factor - 0.5, 2 * seen(square) + 0.5
    table = cv2.merge([noise(rng, (2 * SIDE, 2 * SIDE), log_uniform(rng, 2, 60)) * np.float32(rng.uniform(0, 0.1))] * 3)
    table += (rng.random() * (1 - 0.5 * rng.random(3)) if lens else small[0, 0]).astype(np.float32)
    cv2.warpPerspective(
        small, cv2.getPerspectiveTransform(*np.float32(ends)), table.shape[:2], table, borderMode=cv2.BORDER_TRANSPARENT
    )
    view = Canvas(cv2.resize(table, (SIDE, SIDE), interpolation=cv2.INTER_AREA), np.zeros(2), width / pitch)
    if lens:
        _spoil(view, pitch, rng)
    image = blurred(view.pixels, rng.uniform(0, 0.9) * lens) * (255 * (rng.uniform(0.3, 1.05) if lens else 1))
    image = image + lens * rng.uniform(0, 3) * noise(rng, (SIDE, SIDE))[..., None]

    heat = np.zeros((SIDE // STRIDE,) * 2, np.float32)
    if known and len(centers):
        at = seen(centers)
        at = at[(np.abs(at - SIDE / 2) < SIDE).all(axis=1)]
        axis = np.arange(len(heat)) * STRIDE + 0.5
        across, down = (np.exp(-np.square((axis - part[:, None]) / (SPREAD * width)) / 2) for part in at.T)
        heat = down.T @ across
    return relief(image.clip(0, 255).astype(np.uint8)), (heat.clip(0, 1) * 255).astype(np.uint8)


def _spoil(view: Canvas, pitch: float, rng: Generator) -> None:
    if rng.random() < 0.15:
        lay_anything(view, rng.random(2) * SIDE / view.scale, 0.7 * pitch, rng)
    if rng.random() < 0.15:
        conditions.crease(view, rng)
    conditions.light(view, rng, 0.4)


def no_honeycomb(rng: Generator, pitch: float) -> Canvas:
    """A page with another pattern: squares, triangles, rows of bubbles, blocks or print."""
    style, count = Style.any(rng, rng.random() < 0.6), int(rng.integers(5, 11))
    side = (count + 3) * pitch
    canvas = Canvas(np.full((int(2 * side), int(2 * side), 3), style.ground, np.float32), np.zeros(2), 2.0)
    kind, width = rng.choice(("squares", "triangles", "bubbles", "blocks", "print")), style.width * pitch
    shape = np.array([(1, 0), (0.5, 0.866) if kind == "triangles" else (0, rng.choice((1, 1, 0.75, 1.3)))]) * pitch
    points = (np.indices((count, count)).T - count / 2) @ shape + side / 2
    if kind in ("squares", "triangles"):
        slants = [np.fliplr(points).diagonal(k).T for k in range(2 - count, count - 1)] * int(kind == "triangles")
        paint(canvas, [*points, *points.transpose(1, 0, 2), *slants], style.line, width, False)
    filled, radius, between = rng.random(), pitch * rng.uniform(0.2, 0.48), shape.sum(axis=0) / 2 * rng.integers(2)
    for at in points.reshape(-1, 2):
        if kind == "bubbles":
            draw_stone(canvas, at, radius, BLACK if rng.random() < filled / 3 else WHITE, style.line, width)
        elif kind == "blocks" and rng.random() < 0.5:
            paint(canvas, [ellipse(at, (0.707 * pitch,) * 2, np.pi / 4)[::9]], BLACK)
        elif kind == "squares" and rng.random() < filled and filled > 0.5:
            draw_stone(canvas, at + between, radius, style.players[rng.integers(2)], BLACK, 0.02 * pitch)
        elif kind != "triangles" and rng.random() < filled + (kind == "print"):
            words = "".join(rng.choice(list("XOoaeg08HEX"), rng.integers(1, 3)))
            typeset(canvas, words, at + between, 2 * radius, style.font, style.line)
    return canvas
