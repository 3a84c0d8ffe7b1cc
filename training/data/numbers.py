"""One training scene for move numbers. Every cell has a writer of its own, since each is read alone."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from scanjudge.games.board import Cell
from scanjudge.sheets.sheet import Sheet
from scanjudge.vision.read.numbers.digits import AXES, BESIDE, WHOLE, cut, spans
from scanjudge.vision.read.planes import Plane, tone_of, working_scale
from training.data.capture import inside
from training.data.labels import Scene
from training.data.scenes import layout_of, window
from training.ink import strokes
from training.ink.digits import Numerals, Real
from training.ink.hands import Hand
from training.ink.pens import Pen
from training.ink.signs import UPRIGHT, Signs
from training.ink.strokes import Strokes
from training.page import conditions
from training.page.canvas import Canvas, log_uniform
from training.play.numbers import Numbering

FILLS = np.array([46, 16.5])  # the most columns and rows of its view that a number takes up
KEPT, FINER = (44, 92), 1.4  # a number is kept in a wider and finer view, from which training cuts many
DIGITLIKE = frozenset("ISZbg/(!123456789")
NO_NUMBER, NOTHING = 0, -1  # in place of a number: ink that is none, and no ink to read


def number_scene(sheet: Sheet, signs: Signs, real: Real, rng: Generator) -> Scene | None:
    canvas, cells, _ = window(sheet, False, rng.random() < 0.05, rng, 1.5)
    cells, board = [cell for cell in cells if inside(canvas, cell)], layout_of(sheet).board
    if not cells:
        return None
    rows = np.array([_written(canvas, cell, signs, real, rng) for cell in cells])
    if rng.random() < 0.1:
        conditions.crease(canvas, rng)
    if rng.random() < 0.5:
        conditions.light(canvas, rng, 0.4)
    if rng.random() < 0.12:
        image = (canvas.pixels * rng.uniform(225, 262)).clip(0, 255).astype(np.uint8)
    else:
        image, _ = conditions.through_lens(canvas.pixels, canvas.scale, min(board.pitch, 9), rng)
    tone, fineness = tone_of(cv2.cvtColor(image, cv2.COLOR_BGR2BGRA)), min(np.divide(image.shape[:2], canvas.shape))

    def plane(scale: float) -> Plane:
        size = [round(side / canvas.scale * scale) for side in canvas.shape[::-1]]
        return Plane(cv2.resize(tone, size), tuple(canvas.origin), scale)

    coarse, scale = plane(working_scale(board)), working_scale(board) * 2
    numbers, beside, slopes, at, sizes = *rows[:, :3].T, rows[:, 3:5], rows[:, 5:]
    centers, across = np.array([cell.center for cell in cells]), spans(cells)
    centers += rng.normal(0, 0.015 * board.pitch, centers.shape)
    steps, askew = (sizes / FILLS).max(axis=1), rng.random(len(cells)) < 0.02
    legible = sizes[:, 1] * min(scale, fineness * canvas.scale) > 5.5
    return {
        "cells": cut(coarse, centers, across / WHOLE[1], np.zeros(len(cells)), WHOLE),
        "spots": np.c_[(at - centers) / across[:, None], np.log(steps * WHOLE[1] / across), slopes].astype(np.float32),
        "beside": beside.astype(int),
        "has": numbers > 0,
        "lines": cut(plane(scale), at, steps / FINER, slopes + askew * np.pi / 2, KEPT),
        "labels": np.where(legible, np.where(askew, np.minimum(numbers, NO_NUMBER), numbers), NOTHING).astype(int),
    }


def _written(canvas: Canvas, cell: Cell, signs: Signs, real: Real, rng: Generator) -> list[float]:
    """Its number, what is beside that, the slope of the writing, and the number's middle and size."""
    width, kind, wild = cell.diameter, rng.random(), rng.uniform(0.15, 1)
    pen = Pen.any(rng, min(width, 10))
    pen = replace(pen, strength=max(pen.strength, 0.3), width=max(pen.width, rng.uniform(0.2, 0.9)))
    if kind < 0.03:
        return [NOTHING, 0, 0, *cell.center, 1, 1]
    if kind < 0.12:
        name = str(rng.choice(("X", "O", "other", "other")))
        hand = replace(Hand.any(rng, width), pen=pen)
        ink = hand.put(canvas, cell, _mark(name, signs, wild, rng), rng)
        return [NO_NUMBER, BESIDE.index(name), 0, *(ink.min(axis=0) + ink.max(axis=0)) / 2, *np.ptp(ink, axis=0)]
    beside = str(rng.choice(("nothing", "ring", "X", "O", "other"), p=(0.37, 0.11, 0.23, 0.25, 0.04)))
    low, high = ((1, 10), (10, 100), (100, 200), (100, 400))[rng.choice(4, p=(0.22, 0.62, 0.1, 0.06))]
    number, numerals = (
        rng.integers(low, high),
        Numerals(rng.integers(10**9), wild, real if rng.random() < 0.5 else None),
    )
    tallest = min(14 / width, {"nothing": 0.65, "ring": 0.45}.get(beside, 0.36))
    numbering = Numbering(
        pen,
        log_uniform(rng, min(max(2.8 / width, 0.42 * tallest), 0.9 * tallest), tallest),
        rng.normal(0, 0.09) + rng.choice((0, np.pi, rng.integers(2 * AXES) * np.pi / AXES), p=(0.55, 0.3, 0.15)),
        rng.uniform(0.28, 0.58),
        rng.choice((np.pi / 2, np.pi / 4, -np.pi / 4, rng.uniform(0, 6.3))) + rng.normal(0, 0.15),
        rng.uniform(-0.05, 0.7),
        rng.uniform(0.01, 0.06 if beside in BESIDE[1:] else 0.11),
    )
    shape = numerals.number(number, rng)
    if struck := rng.random() < 0.025:
        shape += [stroke * np.ptp(np.concatenate(shape), axis=0) for stroke in strokes.scribble(rng)]
    mark = _mark(beside, signs, wild, rng) if beside in BESIDE[1:] else None
    at, size = numbering.put(canvas, cell, shape, rng, mark, beside == "ring")
    return [number * (not struck), BESIDE.index(beside.replace("ring", "other")), numbering.slope, *at, *size]


def _mark(name: str, signs: Signs, wild: float, rng: Generator) -> Strokes:
    if name == "other":
        while (sign := signs.other(rng, wild, UPRIGHT)).name in DIGITLIKE:
            pass
        return sign.go(rng)
    own = signs.mark(name, rng, wild, UPRIGHT)
    return own.go(rng) if own else (strokes.cross if name == "X" else strokes.ring)(rng, wild)
