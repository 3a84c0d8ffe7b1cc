"""Two people at a sheet: their pens, their hands and what each writes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from scanjudge.files.picture import Array
from scanjudge.games.board import Cell
from training.ink.hands import Hand
from training.ink.pens import Pen
from training.ink.signs import MARKS, SIDEWAYS, UPRIGHT, UPSIDE_DOWN, Sign, Signs
from training.page.canvas import Canvas, log_uniform
from training.play.truth import Truth


def deal(cells: Sequence[Cell], rng: Generator, neutral: float = 0.0) -> dict[str, str]:
    """Marks at random, so that no network learns to read by the count."""
    filled, lean = rng.uniform(0.4, 1) if rng.random() < 0.85 else max(0, rng.uniform(-0.1, 0.4)), rng.beta(9, 9)
    if rng.random() < 0.03:
        lean = rng.integers(2)
    odds = np.array([1 - filled, filled * (1 - neutral) * lean, filled * (1 - neutral) * (1 - lean), filled * neutral])
    marks = rng.choice(("empty", "X", "O", "neutral"), len(cells), p=odds).tolist()
    return dict(zip((cell.id for cell in cells), marks, strict=True))


@dataclass(frozen=True)
class Writer:
    """They take up one of their `hands` with the chance in `shares`, and press harder or softer by `unsteady`.

    The marks of an `erratic` one also differ by that much in their size, and in the width of their line.
    """

    hands: list[Hand]
    shares: Array
    unsteady: float
    facing: int
    sign: Sign | None
    erratic: float = 0

    def hand(self, rng: Generator) -> Hand:
        hand = self.hands[rng.choice(len(self.hands), p=self.shares)]
        pressure, width = np.exp(rng.normal(0, self.unsteady, 2))
        if self.erratic:
            size, line = np.exp(rng.normal(0, self.erratic, 2).clip(-0.7, 0.7))
            hand, width = replace(hand, size=hand.size * size**0.8), max(width * line * size**0.5, 0.2 / hand.pen.width)
        pen = replace(hand.pen, strength=min(1, hand.pen.strength * pressure), width=hand.pen.width * width)
        return replace(hand, pen=pen)


def two_writers(signs: Signs, rng: Generator, pitch: float, pencil: bool = False) -> dict[str, Writer]:
    hands = [Hand.any(rng, pitch) for _ in range(6)]
    hands[2:] = [
        replace(hand, pen=replace(hand.pen, strength=max(hand.pen.strength, rng.uniform(0.25, 0.6))))
        for hand in hands[2:]
    ]
    kind = rng.random() * (0.3 if pencil else 1)
    if kind < 0.1:  # a light pencil against a pen
        gentle = int(rng.integers(2))
        hands[gentle] = replace(hands[gentle], pen=Pen.pencil(rng, log_uniform(rng, 0.11, 0.35)))
    elif kind < 0.45:  # one pen, passed to and fro
        pen = Pen.pencil(rng, log_uniform(rng, 0.2, 0.8)) if kind < 0.3 else hands[0].pen
        pens = (
            replace(pen, width=pen.width * rng.uniform(0.75, 1.3), strength=pen.strength * rng.uniform(0.7, 1.15))
            for _ in hands
        )
        hands = [replace(hand, pen=pen) for hand, pen in zip(hands, pens, strict=True)]
    writers, unsteady = {}, rng.uniform(0.03, 0.22)
    for k, player in enumerate("XO"):
        own = hands[k::2][: rng.choice((1, 2, 3), p=(0.55, 0.27, 0.18))]
        if rng.random() < 0.6:  # only the pen changes
            own = [replace(own[0], pen=replace(h.pen, width=min(h.pen.width, 0.13 * own[0].size * pitch))) for h in own]
        facing = int(rng.choice((UPRIGHT, UPSIDE_DOWN, SIDEWAYS), p=(0.6, 0.3, 0.1)))
        sign = signs.mark(player, rng, own[0].wild, facing)
        writers[player] = Writer(own, rng.dirichlet([3, 1.5, 1][: len(own)]), unsteady, facing, sign)
    return writers


def in_a_manner(writer: Writer, rng: Generator) -> Writer:
    """Most keep to one size. Some do not, some sprawl over the borders of their cells, and a few draw in dots."""
    kind = rng.random()
    if kind < 0.1:
        size, aim = rng.uniform(0.85, 1.1), rng.uniform(0.05, 0.13)
        writer = replace(writer, hands=[replace(hand, size=size, aim=aim) for hand in writer.hands])
    elif kind > 0.965:
        pens = [replace(hand.pen, width=rng.uniform(0.5, 1), dashes=rng.uniform(2, 3.5)) for hand in writer.hands]
        writer = replace(writer, hands=[replace(hand, pen=pen) for hand, pen in zip(writer.hands, pens, strict=True)])
    return replace(writer, erratic=rng.uniform(0.1, 0.4)) if 0.05 < kind < 0.45 else writer


def write_sign(
    canvas: Canvas, cell: Cell, hand: Hand, sign: Sign | str, rng: Generator, shift: Array | float = 0
) -> Truth:
    """A named mark is drawn afresh."""
    name, facing = (sign, 0) if isinstance(sign, str) else (sign.name, sign.facing)
    if isinstance(sign, Sign):  # handwriting has more detail than a cross, and nobody blots it out with their own pen
        hand = hand if name in MARKS else replace(hand, size=min(hand.size, 0.75))
        hand = replace(hand, pen=replace(hand.pen, width=min(hand.pen.width, 0.13 * hand.size * cell.diameter)))
    ink = hand.put(canvas, cell, sign if isinstance(sign, str) else sign.go(rng), rng, shift)
    tags = {MARKS[name]} if name in MARKS else {"number"} if name.isdigit() else set()
    return Truth("written", name, facing, tags=tags).drawn(ink, hand.pen, cell.diameter)
