"""A simulated picture of a whole played sheet, in an easy hand: for fixtures, tests and benchmarks."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from scanjudge.common.shapes import rectangle
from scanjudge.files.picture import Array, Image
from scanjudge.sheets.formats import layout_of
from scanjudge.sheets.sheet import Sheet
from training.ink.hands import Hand
from training.ink.pens import Pen
from training.ink.strokes import turned
from training.page.canvas import Canvas, noise, printed
from training.page.things import Counters, lay_coin, lay_counter

SCALE = 6.0
HANDS = {"X": Hand(Pen(0.6, (0.5, 0.15, 0.1))), "O": Hand(Pen(0.6, (0.15, 0.15, 0.15)))}
COUNTERS = Counters(
    {"X": np.array([0.7, 0.3, 0.1]), "O": np.array([0.15, 0.15, 0.8]), "neutral": np.array([0.2, 0.6, 0.15])},
    gloss=0.5, dome=0.25, shadow=np.array([0.15, 0.2]), shade=0.3, lean=np.zeros(2),
)  # fmt: skip


def played(
    sheet: Sheet,
    marks: Mapping[str, str],
    rng: Generator,
    ticked: Collection[str] = (),
    covered: Collection[str] = (),
    pie: bool = True,
) -> Canvas:
    """The flat page with its marks, links or counters. Coins lie on the `covered` cells."""
    layout, canvas = layout_of(sheet), Canvas.of(printed(sheet, SCALE, pie), np.zeros(2), SCALE)
    board = layout.board
    for id, mark in marks.items():
        if mark == "empty" or id in board.fixed:
            continue
        if id in board.link:
            HANDS[board.link[id].players[0]].join(canvas, list(np.array(board.link[id].ends)), rng, (0.05, 0.05))
        elif sheet.counters:
            center = board.cell[id].center + rng.normal(0, 0.03 * board.cell[id].diameter, 2)
            lay_counter(canvas, center, 0.4 * board.cell[id].diameter, mark, COUNTERS, rng)
        else:
            HANDS.get(mark, HANDS["O"]).put(canvas, board.cell[id], mark, rng)
    for box in layout.boxes:
        if box.id in ticked:
            replace(HANDS["X"], size=0.8).put(canvas, box, "tick", rng)
    for cell in (*board.cells, *layout.boxes):
        if cell.id in covered:
            lay_coin(canvas, np.array(cell.center), 0.55 * cell.diameter, rng)
    return canvas


def view(page: Array, rng: Generator, long_side: int, tilt: float = 12, curl: float = 3, fill: float = 0.85) -> Image:
    """A phone's picture of a page (BGR, 0 to 1) on a table, `tilt` degrees off square and curled by `curl` mm."""
    height, width = page.shape[:2]
    size = (long_side, long_side * 3 // 4)[:: 1 if width > height else -1]
    corners = np.array(rectangle(0, 0, width, height))
    lean, spin = rng.uniform(0, 2 * np.pi), rng.uniform(-0.06, 0.06)
    x, y = turned((corners - (width / 2, height / 2)) / max(width, height), lean).T
    depth = 1.4 + y * np.sin(np.radians(tilt))
    seen = turned(np.c_[x, y * np.cos(np.radians(tilt))] / depth[:, None], spin - lean)
    seen = (seen - (seen.max(axis=0) + seen.min(axis=0)) / 2) * fill * (size / np.ptp(seen, axis=0)).min() + np.array(
        size
    ) / 2
    coarse = (np.indices((48, 48))[::-1].transpose(1, 2, 0) + 0.5) * size / 48 - 0.5
    source = cv2.perspectiveTransform(
        coarse, cv2.getPerspectiveTransform(seen.astype(np.float32), corners.astype(np.float32))
    )
    across = turned(source / max(width, height), rng.uniform(0, 6.3))[..., :1]
    source += curl * SCALE * np.sin(4 * across + rng.uniform(0, 6.3)) * turned(np.array([0.5, 0]), lean)
    sharp = cv2.GaussianBlur(page, (0, 0), max(0.5, 0.45 * max(width, height) / (fill * long_side)))
    maps = cv2.resize(source.astype(np.float32), size)
    image = cv2.remap(sharp, maps, None, cv2.INTER_LINEAR, borderValue=(0.25, 0.36, 0.48))
    image *= cv2.resize(rng.uniform(195, 235, (2, 3, 1)).astype(np.float32) * np.float32([0.93, 0.98, 1]), size)
    image += 2.5 * noise(rng, size[::-1])[..., None] + 12
    return image.clip(0, 255).astype(np.uint8)


def photograph(
    sheet: Sheet,
    marks: Mapping[str, str],
    *,
    seed: int = 0,
    ticked: Collection[str] = (),
    covered: Collection[str] = (),
    scanner: bool = False,
    long_side: int = 1600,
    pie: bool = True,
) -> Image:
    """The played sheet as a phone, or a scanner, would record it."""
    rng = np.random.default_rng(seed)
    page = played(sheet, marks, rng, ticked, covered, pie).pixels
    if not scanner:
        return view(page, rng, long_side)
    factor = long_side / max(page.shape)
    return cv2.resize(
        (page * 240 + 10).clip(0, 255).astype(np.uint8), None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA
    )
