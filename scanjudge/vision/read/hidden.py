"""An empty cell shows its whole outline, and the same paper as those around it.

Glare, or an eraser of the paper's own colour, can just fill a cell and leave no edge in its view.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from scanjudge.files.picture import Array
from scanjudge.games.board import Cell
from scanjudge.sheets.layout import Layout
from scanjudge.vision.blank import blank_page
from scanjudge.vision.detection import Detection
from scanjudge.vision.read.planes import PAPER, Plane, working_scale

STEP = 0.8  # mm between the spots of an outline
ACROSS = np.linspace(-1, 1, 5, dtype=np.float32)  # mm to either side, within which its line is looked for
MISSING = 0.35  # of the darkness of the rest of the outline, or of the page's outlines
LEAST_GAP = 3  # spots
APART = 0.3  # cells: how far the gaps must spread for a thing to lie on the cell, and not just to touch it
SPOTS = np.array([(x, y) for x in range(-2, 3) for y in range(-2, 3)]) * 0.11  # of a cell's width, from its middle
FEWEST = 3  # neighbours to compare with
UNUSUAL = np.array([6, 4, 4])  # for light, blue and red: in the usual differences between this page's neighbours
LEAST = 0.03  # as a share. Less is no sign, however even the page: light has blotches of its own


class _Spots(NamedTuple):
    """Along the printed outlines: cells x spots x ACROSS x 2 `points` (mm), of which those that are `real` count."""

    points: Array
    real: Array


def broken(tone: Plane, layout: Layout, cells: Sequence[Cell], near: Array) -> Array:
    """Which cells have gaps in their outline, or have all of it washed out, as their ink would be.

    A printer's stripes leave gaps far away too, and those do not count.
    """
    points, real = _spots(layout, tuple(cells))
    dark = (PAPER - _across(tone, points).min(axis=2)) * real
    usual = np.sort(dark, axis=1)[np.arange(len(cells)), -1 - real.sum(axis=1) // 2]
    gaps = real & (dark < MISSING * usual[:, None])
    lengths, result = gaps.sum(axis=1), np.zeros(len(cells), bool)
    for k in np.flatnonzero(lengths >= LEAST_GAP).tolist():
        far = np.sort(np.delete(lengths * (near[k] == 0), k))
        spread = np.hypot(*np.ptp(points[k, gaps[k], len(ACROSS) // 2], axis=0))
        result[k] = spread > APART * cells[k].diameter and lengths[k] > 2 * far[-2:].min(initial=lengths[k])
    return np.asarray(result | (usual < MISSING * np.median(usual)))


def lacks_last_box(tone: Plane, layout: Layout) -> bool:
    """Whether it was never printed: nothing there is much darker than its own paper, or that of the box before it."""
    across = _across(tone, _spots(layout, layout.boxes).points)
    lines, paper = np.median([across.min(axis=2), across.max(axis=2)], axis=2)
    return bool(paper[-2:].max() - lines[-1] < 0.25 * (paper - lines)[:-1].min())


def pieces(tone: Plane, cells: Sequence[Cell]) -> Array:
    """How many separate bits of ink lie in each cell, clear of its outline. That tells only on pure white paper."""
    middles = cv2.connectedComponentsWithStats((tone.pixels < 0.9 * PAPER).astype(np.uint8))[3][1:] / tone.scale
    x, y = (middles + tone.origin).T  # a dither has tens of thousands, so the cells are taken one by one
    return np.array([(np.hypot(x - cell.center[0], y - cell.center[1]) < 0.42 * cell.diameter).sum() for cell in cells])


def unlike_paper(found: Detection, cells: Sequence[Cell], near: Array, empty: Array, papery: Array) -> Array:
    """Which `empty` cells stand out from all their `papery` neighbours, in which paper shows."""
    around = (near > 0) & papery
    rows, result = np.flatnonzero(papery & (around.sum(axis=1) >= FEWEST)), np.zeros(len(cells), bool)
    if not empty[rows].any():
        return result
    tones = _tones(found, np.array([cell.center for cell in cells]), np.array([cell.diameter for cell in cells]))
    count = around[rows].sum(axis=1)
    others = np.argsort(~around[rows], axis=1, kind="stable")[:, : count.max()]
    apart = np.where(np.arange(count.max())[:, None] < count[:, None, None], tones[rows, None] - tones[others], np.inf)
    apart, each = np.sort(apart, axis=1), np.arange(rows.size)
    lower: Array = apart[each, (count - 1) // 2]  # mypy needs a minute without the types
    upper: Array = apart[each, count // 2]
    gap = np.abs(lower + upper) / 2
    usual = np.sort(gap, axis=0)[rows.size * 3 // 4] + 0.002
    extreme = apart[:, 0] * apart[each, count - 1] > 0
    result[rows] = (extreme & (gap > np.maximum(UNUSUAL * usual, LEAST))).any(axis=1)
    return np.asarray(result & empty)


def _across(tone: Plane, points: Array) -> Array:
    return tone.at(points.reshape(len(points), -1, 2)).reshape(points.shape[:3]).astype(np.float32)


def _tones(found: Detection, centers: Array, widths: Array) -> Array:
    """The logarithms of each cell's light, and of its blue and red against that, where it has least ink."""
    at = found.warp((centers[:, None] + widths[:, None, None] * SPOTS).reshape(-1, 2))
    x, y = np.rint(at).astype(int).clip(0, np.array(found.image.shape[1::-1]) - 1).T
    pixels = found.image[y, x, :3].reshape(len(centers), -1, 3).astype(np.float32)
    palest = np.argsort(pixels.sum(axis=2), axis=1)[:, len(SPOTS) // 2 : -2, None]
    colours = np.log(np.take_along_axis(pixels, palest, axis=1).mean(axis=1) + 16)
    light = colours.mean(axis=1)
    return np.stack([light, colours[:, 0] - light, colours[:, 2] - light], axis=1)


@lru_cache(maxsize=16)
def _spots(layout: Layout, cells: tuple[Cell, ...]) -> _Spots:
    rows = []
    for cell in cells:
        corners = np.array(cell.polygon, np.float32)
        sides = np.roll(corners, -1, axis=0) - corners
        ends = np.cumsum(np.hypot(*sides.T))
        along = np.arange(STEP / 2, ends[-1], STEP)
        side = np.searchsorted(ends, along)
        way = sides[side] / np.hypot(*sides[side].T)[:, None]
        middles = corners[side] + sides[side] - way * (ends[side] - along)[:, None]
        rows.append(middles[:, None] + ACROSS[:, None] * (way[:, None, ::-1] * (1, -1)))
    points, real = np.zeros((len(cells), max(map(len, rows)), len(ACROSS), 2), np.float32), []
    scale = working_scale(layout.board)
    for row, spots in zip(points, rows, strict=True):
        row[: len(spots)] = spots
        real.append(np.arange(len(row)) < len(spots))
    printed = Plane(blank_page(layout, scale), (0, 0), scale).at(points[:, :, len(ACROSS) // 2])
    return _Spots(points, np.array(real) & (printed < 150))
