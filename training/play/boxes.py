"""What people do to a box, and what they write near one. A box that is plainly chosen is "written"."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from scanjudge.games.board import Cell
from training.ink import glyphs, strokes
from training.ink.hands import Hand
from training.ink.pens import Pen, write
from training.page.canvas import Canvas
from training.page.typesetting import fonts, typeset
from training.play.additions import litter
from training.play.truth import Truth, Truths

BESIDE = 10.0  # mm from a box's centre, within which a tick may be meant for it


def play_boxes(canvas: Canvas, boxes: Sequence[Cell], rng: Generator) -> Truths:
    truths, used = {box.id: Truth() for box in boxes}, rng.choice((0, 0.35, 0.6), p=(0.15, 0.5, 0.35))
    for box in boxes:
        hand, kind = replace(Hand.any(rng, 10), size=rng.uniform(0.6, 1.12)), rng.random()
        hand = replace(hand, pen=replace(hand.pen, strength=max(hand.pen.strength, 0.22)))
        shape = (strokes.tick if rng.random() < 0.65 else strokes.cross)(rng, hand.wild)
        if rng.random() > used:
            if kind < 0.08:
                replace(hand, pen=hand.pen.rubbed_out(rng, rng.uniform(0.04, 0.15))).put(canvas, box, shape, rng)
        elif kind < 0.42:
            large = [stroke * rng.choice((1, 1, 1.4)) for stroke in shape]
            truths[box.id] = Truth("written", ink=hand.put(canvas, box, large, rng))
        elif kind < 0.62:
            ring = strokes.ring(rng, 0.4 * hand.wild)[0] * rng.uniform(8.5, 16) + rng.normal(box.center, 0.8)
            write(canvas, [ring], hand.pen, rng)
            truths[box.id] = Truth("written", ink=ring)
        elif kind < 0.68:  # round its words, with or without the box
            left, right = box.center[0] + rng.choice((rng.uniform(-8, -4.5), rng.uniform(3, 6))), box.center[0] + 34
            ring = strokes.ring(rng, 0.1)[0] * (right - left, rng.uniform(8, 13)) + ((left + right) / 2, box.center[1])
            write(canvas, [ring], hand.pen, rng)
            truths[box.id] = Truth("spoiled")
        elif kind < 0.87:
            at = box.center + strokes.turned(
                np.array([rng.uniform(5, 9), 0]), rng.choice((0, np.pi, rng.uniform(0, 6.3)))
            )
            lines = [stroke * size + at + rng.normal(0, 0.7, 2) for size in [rng.uniform(4, 8)] for stroke in shape]
            write(canvas, lines, replace(hand.pen, width=min(hand.pen.width, 0.9)), rng)
            nearest = min(math.dist(at, other.center) for other in boxes)
            for other in boxes:
                if math.dist(at, other.center) < min(BESIDE, nearest + 2) and truths[other.id].label == "empty":
                    truths[other.id] = Truth("spoiled", ink=np.concatenate(lines))
        else:
            truths[box.id] = Truth("spoiled", ink=hand.put(canvas, box, "scribble", rng))
    _names(canvas, boxes, rng)
    litter(canvas, Pen.any(rng, 10), 8, len(boxes), rng)
    return truths


def _names(canvas: Canvas, boxes: Sequence[Cell], rng: Generator) -> None:
    """A name on the line above the boxes, and other print close by."""
    top = min(box.center[1] for box in boxes)
    if rng.random() < 0.5:
        height, name = rng.uniform(3.5, 7), "".join(rng.choice([*glyphs.CAPITALS, *glyphs.SMALL], rng.integers(3, 9)))
        at = np.array(
            [boxes[rng.integers(len(boxes))].center[0] + rng.uniform(0, 22), top - rng.uniform(6.5, 9) - height / 2]
        )
        lines = [stroke * height + at for stroke in glyphs.text(name, rng, 0.6, int(rng.integers(10**6)))]
        write(canvas, lines, Pen.any(rng, height), rng)
    if rng.random() < 0.25:
        y = top - rng.uniform(7, 10) if rng.random() < 0.5 else max(box.center[1] for box in boxes) + rng.uniform(7, 10)
        at = np.array([boxes[rng.integers(len(boxes))].center[0] + rng.uniform(-4, 4), y])
        typeset(
            canvas,
            "X starts, O wins"[rng.integers(8) :],
            at,
            rng.uniform(2.5, 4),
            int(rng.integers(len(fonts()))),
            np.full(3, 0.1),
        )
