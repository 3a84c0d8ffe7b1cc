"""The overlay: the page upright, with what was read and the proof drawn on it, and the verdict in a band below."""

from collections.abc import Sequence
from typing import NamedTuple, cast

import cv2
import numpy as np

from scanjudge.common.shapes import Polygon
from scanjudge.files.picture import Image
from scanjudge.games.geometry.polygons import between
from scanjudge.judging.result import Result
from scanjudge.report.overlay import signs
from scanjudge.report.overlay.brush import BLACK, WHITE, Brush
from scanjudge.report.overlay.caption import caption, captions
from scanjudge.report.overlay.notes import annotate
from scanjudge.report.overlay.signs import Spot
from scanjudge.report.overlay.tints import draw_tints
from scanjudge.sheets.layout import Layout

PX_PER_MM = 5.0
CLOSE_UP = 560  # pixels along each side
MOST_CLOSE_UPS = 4
PAPER = 245  # how bright a dim picture's paper is made
MOST_GAIN = 4.0


class Placed(NamedTuple):
    """One board of a picture, in that picture's mm. It has no `layout` if it could not be read."""

    result: Result
    outline: Polygon
    layout: Layout | None = None


def draw_overlay(upright: Image, layout: Layout, result: Result, heading: str = "") -> Image:
    """A new image: `upright`, the rectified page at any scale, stays at its top left, pixel for pixel in place.

    `heading` is said in place of the verdict.
    """
    width = upright.shape[1]
    ids = result.cells_to_check[:MOST_CLOSE_UPS]
    enlarged = {id: close_up(upright, layout, id) for id in ids if result.asks != "page"}
    brush = _marked(upright, width / layout.size[0], [(layout, result)])
    return np.vstack([brush.image, caption(result, width, heading, enlarged)])


def draw_several(picture: Image, scale: float, boards: Sequence[Placed]) -> Image:
    """The whole picture, of `scale` pixels to the mm, with each board numbered and a line for each below."""
    brush = _marked(picture, scale, [(board.layout, board.result) for board in boards if board.layout])
    height, width = (side / scale for side in picture.shape[:2])
    size = max(width, height) / 30
    for result, outline, layout in boards:
        unsure = result.status in ("doubtful", "unreadable")
        if layout is None:
            signs.frame(brush, Spot(outline[0], outline, size), 0.15 * size)
        corner = between(outline[3], outline[1], 0.08)
        x, y = (min(max(at, size), most - size) for at, most in zip(corner, (width, height), strict=True))
        brush.pill((x, y), str(result.board), size, *((BLACK, signs.YELLOW) if unsure else (WHITE, BLACK)))
    return np.vstack([brush.image, captions([board.result for board in boards], picture.shape[1])])


def _marked(page: Image, scale: float, boards: Sequence[tuple[Layout, Result]]) -> Brush:
    brush = Brush(np.full(page.shape, 255, np.uint8), scale)
    for layout, result in boards:
        draw_tints(brush, layout.board, result)
    cv2.multiply(page, brush.image, brush.image, _gain(page) / 255)
    for layout, result in boards:
        annotate(brush, layout, result)
    return brush


def close_up(upright: Image, layout: Layout, id: str) -> Image:
    """A square crop round a cell, link or box, with a frame just outside it. Nothing is drawn over its ink."""
    spot = Spot.of(layout.board, id, layout.boxes)
    reach = 1.7 * max(abs(a - b) for corner in spot.outline for a, b in zip(corner, spot.center, strict=True)) + 3
    left, top = spot.center[0] - reach, spot.center[1] - reach
    scale, zoom = upright.shape[1] / layout.size[0], CLOSE_UP / (2 * reach)
    move = np.array([[zoom / scale, 0, -left * zoom], [0, zoom / scale, -top * zoom]])
    crop = cv2.warpAffine(upright, move, (CLOSE_UP, CLOSE_UP), flags=cv2.INTER_CUBIC, borderValue=WHITE)
    brush = Brush(cast(Image, cv2.convertScaleAbs(crop, alpha=_gain(upright))), zoom)
    outline = tuple((x - left, y - top) for x, y in spot.inset(1.1))
    signs.frame(brush, Spot((reach, reach), outline, spot.size), 0.04 * reach)
    return brush.image


def _gain(upright: Image) -> float:
    paper = np.sort(upright[::16, ::16, 1], axis=None)
    return min(MOST_GAIN, max(1.0, PAPER / (1 + int(paper[len(paper) * 9 // 10]))))
