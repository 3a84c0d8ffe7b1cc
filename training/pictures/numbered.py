"""A simulated game whose moves are numbered: for tests and benchmarks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from scanjudge.games.board import Cell
from training.ink import strokes
from training.ink.digits import Numerals, Real
from training.ink.pens import Pen
from training.page.canvas import Canvas
from training.play.numbers import Numbering

COLOURS = (0.55, 0.15, 0.1), (0.12, 0.12, 0.12), (0.15, 0.15, 0.7), (0.42, 0.42, 0.42)


@dataclass(frozen=True)
class Custom:
    """How two players number their moves. The second may have `ringed` theirs, and `turned` them by some degrees."""

    marks: bool = False
    ringed: bool = False
    turned: float = 0
    one_pen: bool = False
    wild: float = 0.4


def write_game(
    canvas: Canvas,
    cells: Sequence[Cell],
    custom: Custom,
    rng: Generator,
    numbers: Sequence[int] = (),
    marks: str = "",
    real: Real | None = None,
) -> None:
    """The players take the `cells` in turn. They count from 1, X first, unless `numbers` and `marks` say otherwise."""
    width = float(np.median([cell.diameter for cell in cells]))
    height = min(6 / width, 0.28) if custom.marks else min(10 / width, 0.4)
    pens = [Pen(rng.uniform(0.3, 0.55), COLOURS[k]) for k in rng.permutation(len(COLOURS))]
    towards = rng.choice((np.pi / 2, np.pi / 4))
    hands = [
        Numbering(pens[k * (not custom.one_pen)], height, k * np.radians(custom.turned), towards=towards)
        for k in (0, 1)
    ]
    numerals = [Numerals(int(rng.integers(10**9)), custom.wild, real) for _ in hands]
    for move, cell in enumerate(cells):
        player = move % 2
        shape = strokes.cross if (marks[move] if marks else "XO"[player]) == "X" else strokes.ring
        number = numerals[player].number(numbers[move] if numbers else move + 1, rng)
        mark = shape(rng, custom.wild) if custom.marks else None
        hands[player].put(canvas, cell, number, rng, mark, custom.ringed and player == 1)
