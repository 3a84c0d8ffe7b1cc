"""Simulated play in ink: X and O as people write them, or the signs and numbers that some use instead."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from scanjudge.games.board import Cell
from training.ink import glyphs, strokes
from training.ink.hands import Hand
from training.ink.pens import Pen, write
from training.ink.signs import FACINGS, Sign, Signs
from training.page.canvas import Canvas, log_uniform
from training.play import mistakes
from training.play.additions import litter
from training.play.players import Writer, deal, in_a_manner, two_writers, write_sign
from training.play.truth import Truth, Truths, piece

type Write = Callable[[Canvas, Cell, Hand, Sign | str, Generator], Truth]


def play_marks(
    canvas: Canvas, cells: Sequence[Cell], signs: Signs, rng: Generator, pitch: float, pencil: bool = False
) -> Truths:
    """X and O, some of them faint, rubbed out, spoiled or numbered, and with a few strangers among them."""
    writers = {mark: in_a_manner(writer, rng) for mark, writer in two_writers(signs, rng, pitch, pencil).items()}
    odd = rng.choice((0.0, 0.03, 0.14), p=(0.45, 0.3, 0.25))
    marks, faint = deal(cells, rng, 0.3 * (rng.random() < 0.1)), 0.06 * (rng.random() < 0.3)
    put = _numbering(rng, pitch) if rng.random() < 0.17 else write_sign
    truths = mistakes.beneath(canvas, cells, writers, rng, pitch)
    for cell in cells:
        mark = marks[cell.id]
        writer = writers.get(mark) or writers["XO"[rng.integers(2)]]
        hand = writer.hand(rng)
        if rng.random() < odd:
            truths[cell.id] = mistakes.spoil(canvas, cell, hand, writer.hand(rng), rng)
        elif mark == "neutral":
            truths[cell.id] = replace(piece("filled", hand.pen.hue), ink=hand.put(canvas, cell, mark, rng))
        elif mark != "empty":
            if rng.random() < faint:
                hand = replace(hand, pen=replace(hand.pen, strength=hand.pen.strength * log_uniform(rng, 0.28, 0.7)))
            truths[cell.id] = mistakes.over(truths[cell.id], put(canvas, cell, hand, writer.sign or mark, rng))
        elif truths[cell.id].label == "empty" and rng.random() < 0.15 / len(cells):  # in a pen that nobody else uses
            mark = "XO"[rng.integers(2)]
            truths[cell.id] = write_sign(canvas, cell, Hand.any(rng, pitch), mark, rng)
    _add_strangers(canvas, cells, truths, writers, signs, rng)
    litter(canvas, writers["X"].hand(rng).pen, pitch, len(cells), rng)
    return truths


def play_signs(canvas: Canvas, cells: Sequence[Cell], signs: Signs, rng: Generator, pitch: float) -> Truths:
    """Initials or doodles, where one player may keep to X or O; or move numbers; or a jumble of signs."""
    writers, kind, form = two_writers(signs, rng, pitch), rng.random(), int(rng.integers(10**6))
    own = {player: signs.other(rng, w.hands[0].wild, w.facing) for player, w in writers.items()}
    for player, lookalikes in zip("OX", glyphs.LOOKALIKES, strict=True):
        if rng.random() < 0.2:
            own[player] = signs.sign(str(rng.choice(list(lookalikes))), rng, own[player].wild, own[player].facing)
    plain, most = str(rng.choice(("X", "O"))) if kind < 0.1 else "", 2 + int(len(cells) * log_uniform(rng, 0.5, 3))
    truths = {cell.id: Truth() for cell in cells}
    for cell, mark in zip(cells, deal(cells, rng).values(), strict=True):
        if writer := writers.get(mark):
            hand = writer.hand(rng)
            if kind < 0.5:
                sign = (writer.sign or mark) if mark == plain else own[mark]
            elif kind < 0.68:
                sign = signs.sign(str(rng.integers(1, most)), rng, hand.wild, writer.facing, form + (mark == "O"))
            else:
                sign = signs.other(rng, hand.wild, writer.facing)
            truths[cell.id] = replace(write_sign(canvas, cell, hand, sign, rng), stranger=kind >= 0.5)
    _add_strangers(canvas, cells, truths, writers, signs, rng)
    litter(canvas, writers["X"].hand(rng).pen, pitch, len(cells) // 3, rng)
    return truths


def _add_strangers(
    canvas: Canvas, cells: Sequence[Cell], truths: Truths, writers: dict[str, Writer], signs: Signs, rng: Generator
) -> None:
    """Lone signs, or a few of one kind, and marks that lie astride two cells."""
    free = [cells[k] for k in rng.permutation(len(cells)) if truths[cells[k].id].label == "empty"]
    sign, repeated = None, rng.random() < 0.25
    for cell in free[: min(rng.choice((0, 1, 2, 3, 4), p=(0.45, 0.17, 0.17, 0.13, 0.08)), len(cells) // 6)]:
        if not (sign and repeated):
            writer = writers["XO"[rng.integers(2)]]
            hand = writer.hand(rng) if rng.random() < 0.75 else Hand.any(rng, cell.diameter)
            sign = signs.other(rng, hand.wild, writer.facing)
        if all(sign.name != truth.sign or truth.stranger for truth in truths.values()):
            truths[cell.id] = replace(write_sign(canvas, cell, hand, sign, rng), stranger=True)
    for cell in free[::-1][: rng.choice((0, 1, 2), p=(0.72, 0.2, 0.08))]:
        player = "XO"[rng.integers(2)]
        mistakes.astride(canvas, cell, cells, truths, writers[player].hand(rng), writers[player].sign or player, rng)


def _numbering(rng: Generator, pitch: float) -> Write:
    """Writes a mark with its move's number beside it, in a way that one page keeps to."""
    height = min(rng.uniform(2.5, 6.5), pitch * rng.uniform(0.18, 0.32))
    corner, form = rng.uniform(0, 6.3), int(rng.integers(10**6))
    wander, room, most = rng.choice((0.15, 0.5, 3)), rng.uniform(0, 0.22), int(log_uniform(rng, 12, 150))
    own_pen, gap = Pen.any(rng, 10) if rng.random() < 0.5 else None, rng.uniform(-0.1, 0.9)

    def numbered(canvas: Canvas, cell: Cell, hand: Hand, sign: Sign | str, rng: Generator) -> Truth:
        way = strokes.turned(np.array([1.0, 0]), corner + rng.normal(0, wander))
        size = float(np.clip(hand.size, 1.35 * height / cell.diameter, 0.62 - 0.8 * room))
        truth = write_sign(canvas, cell, replace(hand, size=size, aim=hand.aim / 2), sign, rng, -room * way)
        at = truth.ink.mean(axis=0) + way * (size * cell.diameter / 2 + gap * height)
        at = cell.center + (at - cell.center) * min(1, 0.42 * cell.diameter / np.hypot(*(at - cell.center)))
        digits, pen = glyphs.text(str(rng.integers(1, most)), rng, hand.wild, form), own_pen or hand.pen
        lines = [stroke @ FACINGS[truth.facing] * height + at for stroke in digits]
        write(canvas, lines, replace(pen, width=min(pen.width, 0.2 * height), soft=0), rng)
        truth.tags.add("numbered")
        return truth

    return numbered
