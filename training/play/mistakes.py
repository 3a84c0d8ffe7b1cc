"""Marks that were rubbed out, written over, struck out or put between two cells."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from scanjudge.files.picture import Array
from scanjudge.games.board import Cell
from training.ink import strokes
from training.ink.hands import Hand
from training.ink.pens import Pen, write
from training.ink.signs import MARKS, Sign
from training.page.canvas import Canvas, ellipse
from training.play.players import Writer, write_sign
from training.play.truth import Truth, Truths

RUBBED = 0.42  # of a pen's darkness: the most that a rubber leaves, unless it is used carelessly
BENEATH = 0.55  # and the most that an earlier game may have, for a mark over it to be plain


def beneath(canvas: Canvas, cells: Sequence[Cell], writers: dict[str, Writer], rng: Generator, pitch: float) -> Truths:
    """What is there before the game's own marks: some that were rubbed out, or a whole earlier game."""
    share = rng.choice((0.0, 0.04, 0.12, 0.3, 0.7), p=(0.4, 0.2, 0.19, 0.12, 0.09))
    left, smudged = rng.uniform(0.08, RUBBED), rng.uniform(-0.3, 1)
    if share < 0.1 and rng.random() < 0.25:
        left = rng.uniform(RUBBED, 0.7)
    earlier, palest = Hand.any(rng, pitch), min(hand.pen.darkness for w in writers.values() for hand in w.hands)
    earlier = replace(earlier, pen=Pen.pencil(rng, rng.uniform(0.15, 0.6)) if rng.random() < 0.7 else earlier.pen)
    unrubbed = share > 0.5 and rng.random() < 0.55
    truths = {cell.id: Truth() for cell in cells}
    for cell in cells:
        if rng.random() < share:
            mark = "XO"[rng.integers(2)]
            if unrubbed:
                truth = write_sign(canvas, cell, earlier, mark, rng)
            else:
                truth = _rub_out(canvas, cell, writers[mark], mark, left * (1 if smudged > 0 else 0.75), smudged, rng)
            plain = unrubbed and earlier.pen.darkness > 0.7 * RUBBED * palest
            truths[cell.id] = replace(truth, stranger=True) if plain else replace(truth, label="empty", tags={"rubbed"})
    return truths


def over(under: Truth, mark: Truth) -> Truth:
    """A mark that was written where `under` was. It is plain if that was rubbed out, or is much the paler."""
    if under.label == "empty":
        return replace(mark, tags=mark.tags | under.tags)
    if under.pen and mark.pen and under.pen.darkness < BENEATH * mark.pen.darkness:
        return replace(mark, tags=mark.tags | {"over"})
    label = None if MARKS[under.sign] == MARKS[mark.sign] else "spoiled"
    return Truth(label, tags=under.tags | mark.tags | {"over"}, ink=mark.ink)


def astride(
    canvas: Canvas, cell: Cell, cells: Sequence[Cell], truths: Truths, hand: Hand, sign: Sign | str, rng: Generator
) -> None:
    """A mark on the line between this cell and a neighbour. Nobody can say which of them holds it."""
    near = [
        other
        for other in cells
        if other.id in cell.neighbors and math.dist(other.center, cell.center) < 1.25 * cell.diameter
    ]
    near = [other for other in near if truths[other.id].label == "empty" or rng.random() < 0.3]
    if not near:
        return
    step = np.subtract(near[rng.integers(len(near))].center, cell.center)
    at = cell.center + step * rng.uniform(0.42, 0.58) + step[::-1] * (1, -1) * rng.normal(0, 0.1)
    moved = Cell(cell.id, tuple(at), tuple(map(tuple, np.array(cell.polygon) + at - cell.center)))
    ink = write_sign(canvas, moved, replace(hand, aim=0.01, size=min(hand.size, 0.75)), sign, rng).ink
    for other in cells:
        if math.dist(other.center, at) < 0.62 * np.hypot(*step):
            truths[other.id] = Truth("spoiled", tags={"astride"}, ink=ink)


def spoil(canvas: Canvas, cell: Cell, hand: Hand, other: Hand, rng: Generator) -> Truth:
    """Both marks, a scribble, or a mark that is struck out and perhaps mended beside."""
    kind, mark, truth = rng.random(), str(rng.choice(("X", "O"))), Truth("spoiled")
    hand = replace(hand, size=max(hand.size, min(0.42, 7 / cell.diameter)), wild=min(hand.wild, 0.7))
    hand = replace(hand, pen=replace(hand.pen, strength=max(hand.pen.strength, 0.25)))
    pen = Pen.any(rng, 10) if rng.random() < 0.5 else other.pen
    second = replace(hand, pen=pen) if rng.random() < 0.5 and pen.strength > 0.4 else hand
    if kind < 0.25:
        truth.tags |= {"X", "O", "over"}
        truth.ink = replace(hand, aim=0.04).put(canvas, cell, "X", rng)
        replace(second, aim=0.05).put(canvas, cell, "O", rng)
    elif kind < 0.5:
        if rng.random() < 0.8:
            hand.put(canvas, cell, mark, rng)
        truth.ink = second.put(canvas, cell, "scribble", rng)
    else:
        way = strokes.turned(np.array([1.0, 0]), rng.uniform(0, 6.3)) * (rng.random() < 0.45)
        hand = replace(hand, size=min(hand.size, 0.5), aim=0.03) if way.any() else hand
        truth.ink = _strike(canvas, hand.put(canvas, cell, mark, rng, -0.18 * way), second.pen, rng)
        truth.tags |= {mark, "struck"}
        if way.any():
            replace(hand, size=hand.size * rng.uniform(0.6, 1)).put(canvas, cell, "XO"[mark == "X"], rng, 0.25 * way)
            truth.tags |= {"X", "O"}
    return truth


def _rub_out(
    canvas: Canvas, cell: Cell, writer: Writer, mark: str, left: float, smudged: float, rng: Generator
) -> Truth:
    hand = writer.hand(rng)
    pencil = len(set(hand.pen.colour)) == 1 and hand.pen.strength < 0.85
    ghost = replace(hand, pen=hand.pen.rubbed_out(rng, left if pencil else 0.55 * left))
    truth = write_sign(canvas, cell, ghost, writer.sign or mark, rng)
    middle, size = truth.ink.mean(axis=0), max(float(np.ptp(truth.ink, axis=0).max()), 0.4 * cell.diameter)
    if smudged > 0 and (part := canvas.part(middle[None], 1.2 * size)):
        outline = ellipse(middle, tuple(size * rng.uniform(0.35, 0.75, 2)), rng.uniform(0, 3))
        part.darken(
            part.mask(outline, size * rng.uniform(0.05, 0.16)) * (0.015 + 0.06 * smudged) * rng.uniform(0.5, 1.3)
        )
    return truth


def _strike(canvas: Canvas, ink: Array, pen: Pen, rng: Generator) -> Array:
    """One to three lines through a mark."""
    middle, size = ink.mean(axis=0), float(np.ptp(ink, axis=0).max())
    angle, count = rng.normal(0, 0.15) if rng.random() < 0.6 else rng.uniform(0, 3.2), rng.choice((1, 2, 2, 3))
    gap, lines = rng.uniform(0.1, 0.28), []
    for k in range(count):
        y = gap * (k - (count - 1) / 2)
        ends = np.array([(-rng.uniform(0.5, 0.8), y), (rng.uniform(0.5, 0.8), y)])
        a, b = strokes.turned(ends, angle + rng.normal(0, 0.06)) * size + middle
        lines.append(strokes.line(a, b, rng, 0.02))
    write(canvas, lines, replace(pen, width=min(pen.width, 0.12 * size)), rng)
    return np.concatenate(lines)
