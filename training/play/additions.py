"""What people add to a played sheet: a traced or ringed chain, words across the board, stray dots."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from scanjudge.games.board import Cell
from training.ink import glyphs, strokes
from training.ink.hands import Hand
from training.ink.pens import Pen, write
from training.page.canvas import Canvas, log_uniform
from training.play.truth import Truth, Truths


def litter(canvas: Canvas, pen: Pen, pitch: float, count: int, rng: Generator) -> None:
    """Stray dots and dashes."""
    size = np.array(canvas.shape[::-1]) / canvas.scale
    pen = replace(pen, width=min(pen.width * rng.uniform(1, 2), 0.09 * min(pitch, 18)))
    for _ in range(int(count * rng.choice((0, 0.1, 0.5, 1.2)))):
        at = canvas.origin + rng.random(2) * size
        step = strokes.turned(np.array([min(pitch, 16) * log_uniform(rng, 0.005, 0.2), 0]), rng.uniform(0, 6.3))
        write(canvas, [np.array([at, at + step])], pen, rng)


def show_chains(canvas: Canvas, cells: Sequence[Cell], truths: Truths, rng: Generator, pitch: float) -> None:
    """Trace, highlight or ring some chains, as a winner does."""
    hand, how = Hand.any(rng, pitch), rng.choice(("trace", "highlight", "ring", "loop"), p=(0.42, 0.1, 0.38, 0.1))
    pen = replace(hand.pen, width=min(hand.pen.width, (0.1 if how == "trace" else 0.06) * pitch))
    if how == "highlight":
        pen = Pen(pitch * rng.uniform(0.15, 0.6), tuple(rng.permutation((0.3, 0.9, 1.0))), rng.uniform(0.3, 0.8), 0.03)
    size, shaky = rng.uniform(0.72, 1.08), max(0, rng.uniform(-0.015, 0.03))
    for chain in _chains(cells, truths, rng, 0.1, 1 + len(cells) // (12 if how == "loop" else 3)):
        path = np.array([cell.center for cell in chain]) + rng.normal(0, hand.aim * pitch, (len(chain), 2))
        if how == "ring":
            for cell in chain:
                _ring(canvas, cell, truths, pen, size, shaky, rng)
        elif how == "loop":
            write(canvas, [_loop(chain, pitch * size * 0.6, rng)], pen, rng)
        else:
            if rng.random() < 0.5:
                path = np.vstack([path[0] + rng.normal(0, 0.3 * pitch, 2), path])
            write(canvas, [strokes.rounded(path, int(rng.integers(3)))], pen, rng)
        for cell in chain:
            truths[cell.id].tags.add("ringed" if how == "ring" else "traced")


def write_across(canvas: Canvas, cells: Sequence[Cell], truths: Truths, rng: Generator, pen: Pen, pitch: float) -> None:
    """Words over the board, whose first letter may be an X or an O that falls squarely in an empty cell."""
    words = "".join(rng.choice([*glyphs.CAPITALS, *glyphs.SMALL, *"XXXOOOoo    "], rng.integers(2, 9))) + "N"
    height, angle = max(5, pitch * log_uniform(rng, 0.25, 1.6)), rng.normal(0, 0.4) + np.pi * (rng.random() < 0.2)
    free = [cell for cell in cells if truths[cell.id].label == "empty"] or cells
    start = np.array(free[rng.integers(len(free))].center) + rng.normal(0, 0.06 * pitch, 2)
    if rng.random() < 0.6:
        words = f"{'XO'[rng.integers(2)]} {rng.choice(('WON', 'WINS', 'WON!', 'Won', words))}"
        height, angle = max(5, pitch * rng.uniform(0.28, 0.65)), rng.normal(0, 0.15) + np.pi * (rng.random() < 0.2)
    else:
        start += rng.normal(0, pitch, 2)
    gap, form, pen = rng.uniform(0.6, 1), int(rng.integers(10**6)), pen if rng.random() < 0.6 else Pen.any(rng, height)
    pen = replace(pen, width=min(pen.width, 0.12 * height), strength=max(pen.strength, 0.3))
    inked: dict[str, dict[str, float]] = {cell.id: {} for cell in cells}
    for k, letter in enumerate(words):
        if letter != " ":
            lines = [
                strokes.turned(np.add(s, (k * gap, 0)) * height, angle) + start
                for s in glyphs.glyph(letter, rng, 0.5, form)
            ]
            write(canvas, lines, pen, rng)
            points = np.concatenate([np.linspace(line[:-1], line[1:], 5)[1:].reshape(-1, 2) for line in lines])
            lengths = np.concatenate([np.tile(np.hypot(*np.diff(line, axis=0).T) / 4, 4) for line in lines])
            for cell in cells:
                length = lengths[np.hypot(*(points - cell.center).T) < 0.45 * cell.diameter].sum()
                inked[cell.id][letter] = inked[cell.id].get(letter, 0) + length / min(cell.diameter, 20)
    for id, letters in inked.items():
        length, empty = sum(letters.values()), truths[id].label == "empty"
        if length > (0.7 if empty else 1.3):
            like_a_mark = empty and max(letters.get(mark, 0) for mark in "XOo") > 0.8 * length
            truths[id] = Truth(None if like_a_mark else "spoiled", stranger=True, tags={"words"})
        elif length > (0.35 if empty else 0.6):
            truths[id].label = None


def _chains(cells: Sequence[Cell], truths: Truths, rng: Generator, gaps: float, count: int) -> Iterator[list[Cell]]:
    by_id, taken = {cell.id: cell for cell in cells}, set[str]()
    marked = {id for id in by_id if truths[id].label in ("written", "filled")}
    for _ in range(count):
        chain = [cells[rng.integers(len(cells))]]
        while len(chain) < 9 and chain[0].id in marked - taken:
            near = {id for cell in chain[:-1] for id in (cell.id, *cell.neighbors)} | taken
            onward = [id for id in chain[-1].neighbors if id in by_id and id not in near]
            onward = [id for id in onward if id in marked or (truths[id].label == "empty" and rng.random() < gaps)]
            if not onward:
                break
            chain.append(by_id[onward[rng.integers(len(onward))]])
        if len(chain) > 1:
            taken |= {cell.id for cell in chain}
            yield chain


def _ring(canvas: Canvas, cell: Cell, truths: Truths, pen: Pen, size: float, shaky: float, rng: Generator) -> None:
    ink = truths[cell.id].ink if truths[cell.id].label != "empty" else None
    center, across = np.array(cell.center), size * cell.diameter
    if ink is not None and 1.9 * np.ptp(ink, axis=0).max() < across and size < 0.87:  # round a small mark, not its cell
        center, across = ink.mean(axis=0), 1.9 * np.ptp(ink, axis=0).max()
    center = center + rng.normal(0, 0.03 * across, 2)
    [ring] = strokes.ring(rng, rng.uniform(0, 0.4))
    ring = (ring + rng.normal(0, shaky, ring.shape)) * across + center
    write(canvas, [ring], pen, rng)
    if truths[cell.id].label == "empty":  # the gap in a chain that is claimed too soon
        truths[cell.id] = Truth("written", "O", stranger=True, tags={"O"}).drawn(ring, pen, cell.diameter)


def _loop(chain: Sequence[Cell], reach: float, rng: Generator) -> np.ndarray:
    """One line round a whole chain."""
    mask = np.zeros((500, 500), np.uint8)
    cv2.polylines(mask, [np.array([cell.center for cell in chain], np.int32) + 50], False, 1, round(2 * reach))
    outline = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0][0][:: max(2, round(reach)), 0] - 50.0
    return strokes.rounded(np.vstack([outline, outline[:2]]) + rng.normal(0, 0.1 * reach, (len(outline) + 2, 2)))
