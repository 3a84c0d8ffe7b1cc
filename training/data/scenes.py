"""One training scene: a part of a real sheet, played on, spoiled, photographed and cut into labelled views."""

from functools import cache

import numpy as np
from numpy.random import Generator

from scanjudge.games.board import Cell, Link
from scanjudge.sheets import formats
from scanjudge.sheets.sheet import Sheet
from scanjudge.vision.read.summary import LINK_CLASSES
from scanjudge.vision.read.views import link_views
from training.data.capture import any_way, captured, inside
from training.data.labels import Scene, labelled, numbered
from training.ink.pens import Pen
from training.ink.signs import Signs
from training.page import conditions, paper
from training.page.canvas import Canvas, log_uniform, printed
from training.play import additions
from training.play.boxes import play_boxes
from training.play.colouring import play_colours
from training.play.counters import play_counters
from training.play.links import play_links
from training.play.marks import play_marks, play_signs
from training.play.players import deal, two_writers, write_sign

layout_of = cache(formats.layout_of)


def cell_scene(sheet: Sheet, signs: Signs, rng: Generator) -> Scene | None:
    layout, boxes, through = layout_of(sheet), rng.random() < 0.35, rng.random() < 0.21
    canvas, cells, links = window(sheet, boxes, through, rng)
    cells = [cell for cell in cells if inside(canvas, cell)]
    if not cells:
        return None
    pitch, kind = 1.5 * layout.boxes[0].diameter if boxes else layout.board.pitch, rng.random()
    way = any_way(layout, rng)
    if boxes:
        truths = play_boxes(canvas, cells, rng)
    elif links:
        truths = play_marks(canvas, cells, signs, rng, pitch)
        play_links(canvas, links, [cell for cell in cells if truths[cell.id].label == "empty"], rng, pitch)
    elif sheet.counters:
        truths = play_counters(canvas, cells, rng, pitch)
    else:
        if kind < 0.07:
            truths = play_colours(canvas, cells, rng, pitch)
        elif kind < 0.33:
            truths = play_signs(canvas, cells, signs, rng, pitch)
        else:
            truths = play_marks(canvas, cells, signs, rng, pitch, pencil=way.filtered and rng.random() < 0.6)
        if rng.random() < (0.4 if kind > 0.33 else 0.12):
            additions.show_chains(canvas, cells, truths, rng, pitch)
        if rng.random() < 0.13:
            pens = [truth.pen for truth in truths.values() if truth.pen and truth.label == "written"] or [Pen(0.5)]
            additions.write_across(canvas, cells, truths, rng, pens[rng.integers(len(pens))], pitch)
    planes, bare, wiped = captured(canvas, layout, cells, truths, rng, pitch, way)
    for cell in cells if through else ():
        truths[cell.id].tags.add("through")
    return labelled(planes, bare, wiped, layout, cells, truths, signs)


def link_scene(sheet: Sheet, signs: Signs, rng: Generator) -> Scene | None:
    layout, pitch = layout_of(sheet), layout_of(sheet).board.pitch
    canvas, cells, links = window(sheet, False, rng.random() < 0.08, rng)
    pegs, writers = deal(cells, rng), two_writers(signs, rng, pitch)
    for cell in cells:
        if writer := writers.get(pegs[cell.id]):
            write_sign(canvas, cell, writer.hand(rng), pegs[cell.id], rng)
    truths = play_links(canvas, links, [cell for cell in cells if pegs[cell.id] == "empty"], rng, pitch)
    links = [link for link in links if inside(canvas, link)]
    if not links:
        return None
    if rng.random() < 0.3:
        conditions.ripple(canvas, rng)
    planes, *_ = captured(canvas, layout, links, truths, rng, pitch, any_way(layout, rng))
    labels = numbered([truths[link.id].label for link in links], (*LINK_CLASSES, "hidden")).clip(max=2)
    kept = (labels > 0) | ((labels == 0) & (rng.random(len(links)) < (0.25 if cells else 1)))  # most are never drawn
    return {"views": link_views(planes, layout, links)[kept], "labels": labels[kept]}


def window(
    sheet: Sheet, boxes: bool, through: bool, rng: Generator, fine: float = 1
) -> tuple[Canvas, list[Cell], list[Link]]:
    """A part of the printed sheet and the places on it, at `fine` times the usual scale."""
    layout = layout_of(sheet)
    board, pitch = layout.board, layout.board.pitch
    scale = float(round(fine * np.clip(round(54 / pitch), 3, 6)))
    if boxes:
        scale, points = 5.0, np.array([box.center for box in layout.boxes])
        low, high = points.min(axis=0) - 14, points.max(axis=0) + 14
    else:
        spots = np.array([cell.center for cell in board.cells] or [end for link in board.links for end in link.ends])
        reach = pitch * (2.6 if not board.cells else 4.4)
        middle = (spots[rng.integers(len(spots))] * 3 + spots.mean(axis=0)) / 4
        low = np.maximum(middle - reach, spots.min(axis=0) - 0.8 * pitch - 3)
        high = np.minimum(middle + reach, spots.max(axis=0) + 0.8 * pitch + 3)
    low, high = np.maximum(low, 0).astype(int), np.minimum(high, layout.size).astype(int)
    (left, top), (right, bottom) = (low * scale).astype(int), (high * scale).astype(int)
    page = printed(sheet, scale)
    canvas = Canvas.of(
        paper.worn_print(page[top:bottom, left:right], scale, rng, 0.4 if boxes else 0.12), low * 1.0, scale
    )

    def near(point: tuple[float, float]) -> bool:
        return bool(low[0] < point[0] < high[0] and low[1] < point[1] < high[1])

    cells = [c for c in (layout.boxes if boxes else board.cells) if near(c.center) and c.id not in board.fixed]
    if rng.random() < 0.06:
        paper.stripe(canvas, rng, log_uniform(rng, 0.3, 1.6), log_uniform(rng, 6, 40), int(rng.integers(2)))
    if rng.random() < 0.1:
        kind = str(rng.choice(("squared", "squared", "squared", "ruled", "ruled", "dotted")))
        paper.rule(canvas, rng, kind, rng.uniform(6, 10) if kind == "ruled" else rng.choice((4, 5, 5, 5, 6.35, 7, 10)))
    if through:
        axis = int(rng.integers(2))  # the other side is this sheet again, turned over about one axis or the other
        shift = rng.normal(0, 0.7, 2) if rng.random() < 0.6 else rng.normal(0, 25, 2)
        back = np.roll(np.flip(page, 1 - axis), np.rint(shift[::-1] * scale).astype(int), (0, 1))[
            top:bottom, left:right
        ]
        centers = np.array([cell.center for cell in board.cells]).reshape(-1, 2)
        centers[:, axis] = layout.size[axis] - centers[:, axis]
        paper.show_through(
            canvas, back, [at for at in centers + shift if near(at)], pitch, rng, rng.uniform(0.05, 0.28)
        )
    return canvas, cells, [] if boxes else [link for link in board.links if all(map(near, link.ends))]
