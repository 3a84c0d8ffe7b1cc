"""A position as a book or a screen shows it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from scanjudge.games.board import Cell
from training.page.canvas import Canvas, ellipse, log_uniform
from training.page.things import Counters, lay_counter
from training.page.typesetting import typeset
from training.play.players import deal
from training.play.truth import Truth, Truths, piece
from training.unmarked.styles import BLACK, WHITE, Style, draw_stone, paint, tint


def _dealt(cells: Sequence[Cell], rng: Generator) -> list[tuple[Cell, str]]:
    kept = 1 if rng.random() < 0.6 else rng.uniform(0.1, 0.6)  # diagrams are often sparse
    marks = deal(cells, rng)
    return [(cell, marks[cell.id] if rng.random() < kept else "empty") for cell in cells]


def fill_cells(canvas: Canvas, cells: Sequence[Cell], style: Style, rng: Generator) -> Truths:
    colours, truths = dict(zip("XO", style.players, strict=True)), {}
    for mark, colour in colours.items():
        if np.abs(colour - style.ground).max() < 0.35 or colour.min() > 0.9:
            colours[mark] = tint(rng, (-0.04, 0.04) if mark == "O" else (0.55, 0.66), (0.7, 1), (0.8, 1))
    inset = style.inset * (1 if rng.random() < 0.75 else rng.uniform(0.7, 0.95))
    for cell, mark in _dealt(cells, rng):
        truths[cell.id] = Truth() if mark == "empty" else piece("filled", colours[mark])
        if mark != "empty":
            paint(canvas, [cell.center + inset * (np.array(cell.polygon) - cell.center)], colours[mark])
    return truths


def set_stones(canvas: Canvas, cells: Sequence[Cell], style: Style, rng: Generator) -> Truths:
    colours, pitch, truths = dict(zip("XO", style.players, strict=True)), cells[0].diameter, {}
    radius, rim = pitch * rng.uniform(0.27, 0.5) * style.inset, pitch * log_uniform(rng, 0.012, 0.06)
    shaded, rimmed = rng.random() < 0.35, rng.random() < 0.65
    looks = replace(Counters.any(rng), colours=colours, lean=np.zeros(2), opacity=1.0, holes=0)
    for cell, mark in _dealt(cells, rng):
        truths[cell.id] = Truth() if mark == "empty" else piece("counter", colours[mark], 2 * radius / pitch)
        if mark != "empty":
            at, faint = np.array(cell.center), np.abs(colours[mark] - style.ground).max() < 0.25
            draw_stone(canvas, at, radius, colours[mark], BLACK, rim * (rimmed or faint))
            if shaded:
                lay_counter(canvas, at, radius - rim / 2, mark, looks, rng)
    return truths


def set_letters(canvas: Canvas, cells: Sequence[Cell], style: Style, rng: Generator) -> Truths:
    size, truths, letters = cells[0].diameter * rng.uniform(0.55, 1), {}, "XO" if rng.random() < 0.7 else "×O"
    for cell, mark in _dealt(cells, rng):
        truths[cell.id] = Truth() if mark == "empty" else Truth("written", mark, tags={mark})
        if mark != "empty":
            colour = style.players[mark == "O"]
            colour = colour if np.abs(colour - style.ground).max() > 0.5 else np.rint(1 - style.ground.mean()) * WHITE
            typeset(canvas, letters[mark == "O"], np.array(cell.center), size, style.font, colour)
    return truths


def annotate(canvas: Canvas, cells: Sequence[Cell], truths: Truths, style: Style, rng: Generator) -> None:
    """Move numbers, a sign on the last move, and letters or dots in empty cells. None changes what a cell holds."""
    pitch, numbered, noted = cells[0].diameter, rng.choice((0, 0.3, 1), p=(0.5, 0.2, 0.3)), rng.choice((0, 0, 0.12))
    size, most = pitch * rng.uniform(0.28, 0.55), int(log_uniform(rng, 8, 130))
    for cell in cells:
        truth, at = truths[cell.id], np.array(cell.center)
        under = style.ground if truth.colour is None else truth.colour
        ink = BLACK if under.mean() > 0.6 else WHITE
        if truth.label != "empty" and rng.random() < numbered:
            typeset(canvas, str(rng.integers(1, most)), at, size, style.font, ink, 0.6 * pitch)
        elif truth.label == "empty" and rng.random() < noted:
            typeset(canvas, str(rng.choice(list("abcdefABCDE*•123"))), at, size, style.font, ink)
        elif truth.label != "empty" and rng.random() < 0.04:
            sign = ellipse(at, (pitch * rng.uniform(0.05, 0.17),) * 2)[:: rng.choice((1, 9, 12))]
            paint(canvas, [sign], ink if rng.random() < 0.6 else rng.random(3), 0.04 * pitch * rng.integers(2))
