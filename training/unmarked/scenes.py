"""One board with no markers, played on: labelled views of its cells, and crops of it for finding them."""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from scanjudge.files.picture import Array
from scanjudge.games.board import Cell
from scanjudge.games.geometry.hexgrid import center
from scanjudge.sheets.layout import Layout
from scanjudge.sheets.unmarked import unmarked_layout
from training.data.capture import Way, any_way, captured
from training.data.labels import Scene, labelled
from training.ink.signs import Signs
from training.ink.strokes import turned
from training.page.canvas import Canvas, log_uniform
from training.play import additions
from training.play.colouring import play_colours
from training.play.counters import play_counters
from training.play.marks import play_marks, play_signs
from training.play.truth import Truths
from training.unmarked import pieces
from training.unmarked.crops import crop, no_honeycomb
from training.unmarked.styles import Grid, Style, draw_board, draw_coordinates, draw_lines

SIZES = (3, 4, 5, 5, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 11)
CROPS = 6


class Drawn(NamedTuple):
    """`centers` has those of the border too, if it looks like cells. `turn` takes the layout's mm to the canvas's."""

    canvas: Canvas
    truths: Truths
    centers: Array
    turn: Array
    lens: bool


def unmarked_scene(signs: Signs, rng: Generator) -> Scene:
    layout = unmarked_layout(int(rng.choice(SIZES)))
    cells, pitch = layout.board.cells, layout.board.pitch
    canvas, truths, centers, turn, lens = any_board(layout, signs, rng)
    crops = [crop(canvas, centers, pitch, lens or rng.random() < 0.3, rng) for _ in range(CROPS)]
    if rng.random() < 0.4:
        crops.append(crop(no_honeycomb(rng, 15), np.zeros((0, 2)), 15, rng.random() < 0.6, rng))

    if not lens and rng.random() < 0.7:  # a screen's few pixels
        factor = min(1, log_uniform(rng, 11, 70) / pitch / canvas.scale)
        small = cv2.resize(canvas.pixels, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
        canvas.pixels = cv2.resize(small, canvas.shape[::-1])
    back = cv2.invertAffineTransform(turn)
    size = [round(side * canvas.scale) for side in layout.size]
    to_pixels = np.c_[back[:, :2], (back[:, 2] * canvas.scale + 0.5 * back[:, :2].sum(axis=1) - 0.5)]
    flat = replace(canvas, pixels=cv2.warpAffine(canvas.pixels, to_pixels, size, borderMode=cv2.BORDER_REPLICATE))
    for truth in truths.values():
        truth.ink = None if truth.ink is None else truth.ink @ back[:, :2].T + back[:, 2]
        truth.facing = None
    inked = any(truth.label == "written" for truth in truths.values())
    way = any_way(replace(layout, counters=not inked), rng) if lens else Way(True, False, False)
    reliefs, heats = map(np.stack, zip(*crops, strict=True))
    planes, bare, wiped = captured(flat, layout, cells, truths, rng, pitch, way)
    return labelled(planes, bare, wiped, layout, cells, truths, signs) | {"reliefs": reliefs, "heats": heats}


def any_board(layout: Layout, signs: Signs, rng: Generator) -> Drawn:
    """Leaning either way, on its points or its flats, or set as a diamond."""
    board, pitch = layout.board, layout.board.pitch
    angle = rng.choice((0, 0, 0, 0, 1, -1, -1, 2, 3, -2)) * np.pi / 6 + rng.normal(0, 0.1) * (rng.random() < 0.2)
    axes = turned(np.diag([rng.choice((1, -1)), 1.0]), angle)
    rim = np.array(board.outline) @ axes
    shift = 2 * pitch - rim.min(axis=0)
    scale = 2.75 if pitch > 20 else 3.5
    columns, rows = ((np.ptp(rim, axis=0) + 4 * pitch) * scale).astype(int)
    canvas = Canvas(np.empty((rows, columns, 3), np.float32), np.zeros(2), scale)
    origin = np.array(board.cells[0].center) - pitch * np.array(center(1, 1))
    grid = Grid(board.spec.size, pitch, lambda points: (points * pitch + origin) @ axes + shift)
    cells = [
        Cell(cell.id, tuple(grid.at(*place)), tuple(map(tuple, grid.outline(place))), cell.neighbors)
        for cell, place in zip(board.cells, grid.places, strict=True)
    ]
    kinds = ("ink", "signs", "crayon", "counters", "stones", "filled", "letters")
    kind = rng.choice(kinds, p=(0.42, 0.05, 0.06, 0.08, 0.2, 0.17, 0.02))
    style = Style.any(rng, kind in kinds[:3])
    ring = draw_board(canvas, grid, style, rng)
    draw_coordinates(canvas, grid, style, rng)
    truths = pieces.fill_cells(canvas, cells, style, rng) if kind == "filled" else {}
    draw_lines(canvas, grid, style, grid.places, rng)
    if kind in ("ink", "signs"):
        truths = (play_marks if kind == "ink" else play_signs)(canvas, cells, signs, rng, pitch)
        if rng.random() < 0.15:
            additions.show_chains(canvas, cells, truths, rng, pitch)
    elif kind in ("crayon", "counters"):
        truths = (play_colours if kind == "crayon" else play_counters)(canvas, cells, rng, pitch)
    elif kind != "filled":
        truths = (pieces.set_stones if kind == "stones" else pieces.set_letters)(canvas, cells, style, rng)
    if kind in ("stones", "filled"):
        pieces.annotate(canvas, cells, truths, style, rng)
    centers = np.array([grid.at(*place) for place in (*grid.places, *ring)])
    return Drawn(canvas, truths, centers, np.c_[axes.T, shift], kind in kinds[:4] or rng.random() < 0.25)
