"""Simulated play with counters."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from scanjudge.games.board import Cell
from training.ink.hands import Hand
from training.ink.pens import Pen
from training.page.canvas import Canvas, ellipse
from training.page.things import Counters, lay_coin, lay_counter
from training.play.additions import litter
from training.play.truth import Truth, Truths, piece


def play_counters(canvas: Canvas, cells: Sequence[Cell], rng: Generator, pitch: float) -> Truths:
    style, truths = Counters.any(rng), {}
    radius, aim = pitch * rng.uniform(0.24, 0.5), rng.uniform(0.02, 0.11)
    filled, neutral, astray = rng.uniform(0.2, 1), 0.3 * (rng.random() < 0.3), rng.choice((0, 0.03, 0.12))
    by_id = {cell.id: cell for cell in cells}
    for cell in cells:
        if cell.id in truths:
            continue
        mark = (
            "empty" if rng.random() > filled else "neutral" if rng.random() < neutral else str(rng.choice(("X", "O")))
        )
        center, offset = np.array(cell.center), rng.normal(0, aim, 2)
        center += offset * min(1, 0.24 / np.hypot(*offset)) * cell.diameter
        truths[cell.id] = (
            Truth() if mark == "empty" else piece("counter", style.colours[mark], 2 * radius / cell.diameter)
        )
        free = [id for id in cell.neighbors if id in by_id and truths.get(id, Truth()).label == "empty"]
        if mark != "empty" and free and rng.random() < astray:
            other = by_id[free[rng.integers(len(free))]]
            center = (
                np.array(cell.center)
                + (np.array(other.center) - cell.center) * rng.uniform(0.4, 0.6)
                - style.lean * radius / 2
            )
            truths[cell.id], truths[other.id] = Truth("spoiled"), Truth("spoiled")
        if mark != "empty":
            lay_counter(canvas, center, min(radius * rng.uniform(0.95, 1.05), 0.55 * cell.diameter), mark, style, rng)
    if rng.random() < 0.15:  # ink on a sheet for counters is for a person to judge
        hand = Hand.any(rng, pitch)
        for cell in cells:
            if truths[cell.id].label == "empty" and rng.random() < 0.3:
                hand.put(canvas, cell, str(rng.choice(("X", "O"))), rng)
                truths[cell.id] = Truth("spoiled")
    free = [cells[k] for k in rng.permutation(len(cells)) if truths[cells[k].id].label == "empty"]
    for cell in free[: rng.choice((0, 1, 2, 3), p=(0.35, 0.3, 0.2, 0.15))]:
        truths[cell.id] = _stranger(canvas, cell, min(radius, 0.5 * cell.diameter), style, rng)
    litter(canvas, Pen.any(rng, pitch), pitch, len(cells) // 3, rng)
    return truths


def _stranger(canvas: Canvas, cell: Cell, radius: float, style: Counters, rng: Generator) -> Truth:
    """A spot of glare, a coin, or a counter of neither colour, each about as large as the real ones."""
    kind, center = rng.random(), rng.normal(cell.center, 0.05 * cell.diameter)
    if kind < 0.35:
        spot = canvas.mask(ellipse(center, tuple(radius * rng.uniform(0.8, 1.4, 2))), radius * rng.uniform(0.03, 0.3))
        canvas.cover(spot * rng.uniform(0.85, 1), np.full(3, rng.uniform(1, 1.35)))
        return Truth("hidden")
    if kind < 0.55:
        lay_coin(canvas, center, radius * rng.uniform(0.75, 1.1), rng)
        return Truth(None, stranger=True)
    colour = np.full(3, rng.uniform(0.35, 0.72)) if kind < 0.85 else rng.random(3)
    if min(np.linalg.norm(colour - style.colours[player]) for player in "XO") < 0.35:
        return Truth()
    lay_counter(canvas, center, radius, "X", replace(style, colours={"X": colour}), rng)
    return piece("counter", colour, 2 * radius / cell.diameter, stranger=True)
