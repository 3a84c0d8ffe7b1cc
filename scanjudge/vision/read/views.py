"""Cut a page into what the networks look at. Training cuts its simulated pages with the same code.

A view is 16 channels of bytes. The first twelve are its strokes, its tone and the blank sheet there, each folded so
that a square of 2 x 2 pixels becomes four channels, which is what `cv2.dnn` is quickest with. Then come blue, green
and red, and one number about the whole view. The blank sheet tells print from ink, and shows print that is hidden.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from scanjudge.files.picture import Array
from scanjudge.games.board import Cell, Link
from scanjudge.sheets.layout import Layout
from scanjudge.sheets.sheet import BOXES
from scanjudge.vision.blank import blank_page, fixed_points
from scanjudge.vision.read.planes import PAPER, Plane, Planes, working_scale

CELL = (32, 32)  # rows and columns of a cell's view, before it is folded
LINK = (24, 48)
LINK_SPAN = 1.3  # the length of a link's view, in links
CLOSEST = 12.0  # mm across the closest view
ROUND_A_BOX = 22.0  # mm across its wide view, which takes in a ring round it or a tick beside it
STROKES, TONE, PRINT, COLOUR, NUMBER = slice(0, 4), slice(4, 8), slice(8, 12), slice(12, 15), 15
_ROOT = np.rint(np.sqrt(np.arange(256) * 255)).astype(np.uint8)  # so that faint pencil gets a fair share of the range


class CellViews(NamedTuple):
    """Each cell `wide`, with some of its surround, and `close`, as large as its ink allows.

    `measures` (N x 4) say how dark the ink is and how much there is of it, how rough the paper is, and the zoom.
    """

    wide: Array
    close: Array
    measures: Array

    @property
    def darkness(self) -> Array:
        """Of each cell's darkest ink against its paper, from 0 to 1."""
        ink, _, paper = np.square((np.exp(self.measures[:, :3].T) * 64 - 8) / 255)
        return np.asarray(ink - paper)

    @property
    def hues(self) -> Array:
        """The colour, as BGR, that each cell's ink would have at full strength. Pencil is black."""
        close = self.close.reshape(-1, 16, CELL[0] * CELL[1] // 4)
        ink = np.square(close[:, STROKES], dtype=np.float32).mean(axis=1) * (close[:, PRINT].min(axis=1) > 235)
        weights = np.square(np.maximum(ink - np.median(ink, axis=1, keepdims=True), 0))
        colours = close[:, COLOUR] / (np.median(close[:, COLOUR], axis=2, keepdims=True) + 1e-3)
        taken = ((1 - colours) * weights[:, None]).sum(axis=2).clip(1e-6)
        return np.asarray(1 - taken / taken.max(axis=1, keepdims=True))

    @property
    def leans(self) -> Array:
        """The way, as x and y, from the middle of each cell to its ink."""
        ink = (self.wide[:, STROKES] / 255) ** 4 * (self.wide[:, PRINT] > 240)
        return np.asarray(ink.reshape(-1, CELL[0] * CELL[1]) @ _offsets(CELL, True).T)

    def rows(self, which: Array) -> CellViews:
        return CellViews(*(part[which] for part in self))

    def streaks(self, floor: Array) -> Array:
        """N x 2: whether a line of half the `floor` runs straight down the whole wide view, and whether one across."""
        ink = np.square(self.wide[:, STROKES] / np.float32(255))
        return np.stack([ink.min(axis=axis).max(axis=(1, 2)) for axis in (2, 3)], axis=1) > floor[:, None] / 2

    def cleaned(self, floor: Array) -> CellViews:
        """With its streaks and the ink below each one's `floor` faded to paper. What is twice as dark is left alone."""
        streaked = self.streaks(floor)

        def kept(ink: Array) -> Array:
            for axis, rows in enumerate(streaked.T, 2):
                ink[rows] = (ink[rows] - np.median(ink[rows], axis=axis, keepdims=True)).clip(0)
            return np.asarray(ink * np.clip(ink / floor[:, None, None, None] - 0.6, 0.1, 1))

        wide, close, measures = (part.astype(np.float32) for part in self)
        for view in (wide, close):
            view[:, STROKES] = 255 * np.sqrt(kept(np.square(view[:, STROKES] / 255)))
            for part in (TONE, COLOUR):
                view[:, part] = PAPER * (1 - kept(1 - view[:, part] / PAPER))
        return CellViews(wide, close, measures)


class _Frames(NamedTuple):
    centers: Array
    spans: Array
    printed: Array
    inside: Array  # 1 in the cell itself and clear of its print


def cell_views(planes: Planes, layout: Layout, cells: Sequence[Cell], follow: bool = True) -> CellViews:
    """The close views `follow` the ink, or else stay on the middles."""
    number, frames = _frames(layout)
    centers, spans, printed, inside = (part[[number[cell.id] for cell in cells]] for part in frames)
    wide = _views(planes, centers, _steps(spans), CELL, printed)
    wide[:, NUMBER] = np.clip(60 * np.log(spans / 8), 0, 255)[:, None, None]

    strokes = np.square(wide[:, STROKES].reshape(len(cells), -1), dtype=np.float32) * inside
    ranked = np.sort(strokes, axis=1)
    count, rows = inside.sum(axis=1), np.arange(len(cells))
    ground, low, peak = ranked[rows, -1 - count // 2], ranked[rows, -1 - count * 3 // 4], ranked[:, -4:].mean(axis=1)
    least = np.maximum(0.13 * (peak - ground), 4.5 * (ground - low) + 300)[:, None]  # what stands out from the noise
    ink = np.clip((strokes - ground[:, None]) / least - 1, 0, 1)  # fine or bold alike
    ink = ink + np.float32(1e-4) * inside + 1e-9
    x, y = _offsets(CELL, True) / CELL[1]
    weight, mx, my, square = (ink @ np.stack([np.ones_like(x), x, y, x * x + y * y], axis=1)).T
    middle = np.stack([mx, my], axis=1) / weight[:, None]
    zoom = 3.4 * np.sqrt(np.maximum(square / weight - np.square(middle).sum(axis=1), 0))
    zoom = np.minimum(np.maximum(zoom, CLOSEST / spans), 1)

    at, steps = centers + follow * middle * spans[:, None], _steps(zoom * spans)
    close = _views(planes, at, steps, CELL, sample([_blank(layout)], at, steps, CELL, True)[0])
    close[:, NUMBER] = (255 * zoom)[:, None, None]
    clear = np.sort((close[:, STROKES] * (close[:, PRINT] > 240)).reshape(len(cells), -1).astype(np.float32), axis=1)
    measures = [clear[:, -20:].mean(axis=1), np.sqrt(strokes.sum(axis=1) / (1 + inside.sum(axis=1))), np.sqrt(ground)]
    return CellViews(wide, close, np.c_[*(np.log((each + 8) / 64) for each in measures), zoom].astype(np.float32))


def link_views(planes: Planes, layout: Layout, links: Sequence[Link]) -> Array:
    """Each turned so that its link runs from left to right. Their number is how dark the page's links are."""
    number, (centers, steps, printed) = _link_frames(layout)
    chosen = [number[link.id] for link in links]
    views = _views(planes, centers[chosen], steps[chosen], LINK, printed[chosen])
    middle = np.s_[..., 3:9, 7:17]
    along = (views[:, STROKES][middle] * (views[:, PRINT][middle] > 240)).max(axis=(1, 2)).min(axis=1)
    views[:, NUMBER] = np.sort(along)[-max(2, len(along) // 25) :].mean()
    return views


def _views(planes: Planes, centers: Array, steps: Array, shape: tuple[int, int], printed: Array) -> Array:
    half = shape[0] // 2, shape[1] // 2
    views = np.empty((len(centers), 16, *half), np.uint8)
    strokes, views[:, TONE] = sample([planes.strokes, planes.tone], centers, steps, shape, True)
    views[:, STROKES] = cv2.LUT(strokes.reshape(len(centers), -1), _ROOT).reshape(strokes.shape)
    views[:, PRINT] = printed
    views[:, COLOUR] = sample([planes.colour], centers, 2 * steps, half, False)[0][..., :3].transpose(0, 3, 1, 2)
    return views


def _steps(spans: Array) -> Array:
    return np.stack([spans / CELL[1], np.zeros_like(spans)], axis=1)


@lru_cache(maxsize=128)
def _blank(layout: Layout) -> Plane:
    scale = working_scale(layout.board)
    return Plane(blank_page(layout, scale), (0, 0), scale)


@lru_cache(maxsize=128)
def _frames(layout: Layout) -> tuple[dict[str, int], _Frames]:
    """All of the wide views that the layout alone decides. Their print lies on a ground that is lighter in the cell."""
    cells = (*layout.board.cells, *layout.boxes)
    centers, spans = np.array([cell.center for cell in cells]), np.array([_span(cell) for cell in cells])
    [printed] = sample([_blank(layout)], centers, _steps(spans), CELL, False)
    ground = np.full((len(cells), *CELL), 170, np.uint8)
    for shape, cell, span in zip(ground, cells, spans, strict=True):
        cv2.fillPoly(
            shape, [fixed_points(np.array(cell.polygon) - cell.center + span / 2, CELL[1] / span)], 255, shift=4
        )
    printed = (printed.astype(np.uint16) * ground // 255).astype(np.uint8)
    clear = cv2.erode((printed >= 245).astype(np.uint8).reshape(-1, CELL[1]), np.ones((3, 3), np.uint8))
    inside = _folded(clear.reshape(printed.shape)).reshape(len(cells), -1) > 0
    frames = _Frames(centers, spans, _folded(printed), inside)
    return {cell.id: k for k, cell in enumerate(cells)}, frames


@lru_cache(maxsize=16)
def _link_frames(layout: Layout) -> tuple[dict[str, int], tuple[Array, Array, Array]]:
    ends = np.array([link.ends for link in layout.board.links])
    centers, steps = ends.mean(axis=1), (ends[:, 1] - ends[:, 0]) * LINK_SPAN / LINK[1]
    [printed] = sample([_blank(layout)], centers, steps, LINK, True)
    return {link.id: k for k, link in enumerate(layout.board.links)}, (centers, steps, printed)


def _folded(views: Array) -> Array:
    """N x 4 channels of half the size, from N x rows x columns."""
    return np.stack([views[:, down::2, right::2] for down in (0, 1) for right in (0, 1)], axis=1)


def _span(cell: Cell) -> float:
    """The mm that a cell's wide view covers."""
    if cell.id in BOXES:
        return ROUND_A_BOX
    widest = max(abs(a - b) for corner in cell.polygon for a, b in zip(corner, cell.center, strict=True))
    return min(max(1.9 * widest, 1.4 * cell.diameter), 1.75 * cell.diameter)


@lru_cache(maxsize=8)
def _offsets(shape: tuple[int, int], fold: bool) -> Array:
    """2 x pixels: how many steps to the right of a view's centre, and below it, each of its pixels lies."""
    down, right = np.indices(shape, np.float32) - (np.array(shape, np.float32)[:, None, None] - 1) / 2
    both = np.stack([right, down])
    return (_folded(both) if fold else both).reshape(2, -1)


def sample(planes: Sequence[Plane], centers: Array, steps: Array, shape: tuple[int, int], fold: bool) -> list[Array]:
    """Views of each of some planes that lie alike, about `centers`. `steps` (N x 2, mm) lead from column to column."""
    first, offsets = planes[0], _offsets(shape, fold)
    halvings = np.clip(np.log2(np.hypot(*steps.T) * first.scale / 0.85), 0, 3).astype(int)
    scales = (first.scale / 2**halvings)[:, None]
    (x, y), (dx, dy) = ((centers - first.origin) * scales - 0.5).T, (steps * scales).T
    basis = np.vstack([offsets, np.ones_like(offsets[0])])
    xs, ys = (np.stack(row, axis=1).astype(np.float32) @ basis for row in ((dx, -dy, x), (dy, dx, y)))
    views = [np.empty((*xs.shape, *plane.pixels.shape[2:]), np.uint8) for plane in planes]
    for times in set(halvings.tolist()):
        chosen = halvings == times
        maps = xs[chosen], ys[chosen]
        for view, plane in zip(views, planes, strict=True):
            view[chosen] = cv2.remap(plane.halved(times), *maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    size = (4, shape[0] // 2, shape[1] // 2) if fold else shape
    return [view.reshape(len(centers), *size, *view.shape[2:]) for view in views]
