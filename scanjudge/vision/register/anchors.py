"""Small patches of the blank sheet that registration looks for, and the filter that shows print in a picture."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np

from scanjudge.common.shapes import Point
from scanjudge.files.picture import Array, shrunk
from scanjudge.sheets.layout import Layout
from scanjudge.vision.blank import blank_page

INKED = 5.5  # in what `print_in` gives, which runs to 16
WIDEST_PRINT = 4.5  # mm: anything dark and wider than this is taken for a shadow
FEW = 12  # anchors that are enough for a flat page


@dataclass(frozen=True, eq=False)
class Anchors:
    """`points` (N x 2, mm) are the centres of the square `patches` of `printed`, at `scale` pixels to the mm.

    `masks` hold the part of each patch that is close to its print. Matching only that part is slower, but is not put
    off by ink or counters, so it is the first resort on a `cluttered` board and the second on any other.
    """

    printed: Array
    board: Array  # `printed` with nothing but the board and its rim
    lines: Array  # true along the middle of every line that is always printed, but for the markers
    points: Array
    few: Array  # the indices of some that are spread over all of them
    patches: list[Array]
    masks: list[Array]
    scale: float
    cluttered: bool
    reach: float  # mm: the widest search that cannot land on the next cell
    spacing: float
    dotted: Array | None  # on a board of dots, the part that holds nothing else


def print_in(flat: Array, scale: float) -> Array:
    """The thin dark parts of a grey page of twice `scale`, free of its light, at `scale`."""
    width = int(2 * scale * WIDEST_PRINT) | 1
    paper = cv2.morphologyEx(flat, cv2.MORPH_CLOSE, np.ones((width, width), np.uint8))
    least = np.uint8(0.3 * flat[::8, ::8].mean() + 1)  # or the noise in a black counter would count as print
    dark = cv2.divide(cv2.subtract(paper, flat), np.maximum(paper, least), scale=255)
    return cv2.GaussianBlur(np.sqrt(shrunk(dark, 0.5), dtype=np.float32), (3, 3), 0.7)  # the root quiets bold ink


def inked(seen: Array, anchors: Anchors) -> Array:
    """True where a flattened page has ink or print, by the measure of its own lines."""
    paper, line = (
        np.partition(tones, len(tones) // 2)[len(tones) // 2]
        for tones in (seen[::5, ::5].ravel(), seen[anchors.lines][::5])
    )
    return np.asarray(seen > paper + 0.4 * (line - paper))


def missing_print(shown: Array, anchors: Anchors) -> Array:
    """True on the stretches of line that are not `shown` in their place."""
    missing = (anchors.lines & ~shown).astype(np.uint8)
    return np.asarray(missing * cv2.boxFilter(missing, -1, (5, 5), normalize=False) > 2)


@lru_cache(maxsize=16)
def anchors_of(layout: Layout) -> Anchors:
    board = layout.board
    pitch, dotted = board.pitch, bool(board.links)
    cluttered = dotted or layout.counters
    scale = 1.0 if pitch > 13 and not cluttered else 1.5
    half = round((min(20.0, max(12.0, 1.3 * pitch)) if dotted else 10.0) * scale)
    spacing = min(16.0, max(13.0, 1.2 * pitch))
    lasting = tuple(shape for shape in layout.shapes if shape not in layout.under_counters) if layout.counters else ()
    uncovered = replace(layout, shapes=lasting) if lasting else layout
    printed = print_in(blank_page(uncovered, 2 * scale), scale)
    wanted = np.zeros(printed.shape, np.uint8)
    boxes = [box for box in layout.boxes if box.id != "swapped"]  # which many sheets leave out
    for points in (board.outline, [point for box in boxes for point in box.polygon]):
        if points:
            cv2.fillConvexPoly(wanted, _hull(points, scale), 1)
    mask = cv2.dilate(wanted, np.ones((5, 5), np.uint8))
    corners = cv2.goodFeaturesToTrack(printed, 0, 0.02, spacing * scale, mask=mask, blockSize=5)
    corners = np.clip(corners.reshape(-1, 2).astype(int), half, np.array(printed.shape[::-1]) - half - 1)
    close = cv2.dilate((printed > 3).astype(np.float32), np.ones((3, 3), np.uint8))
    patches, masks = (
        [page[y - half : y + half + 1, x - half : x + half + 1].copy() for x, y in corners] for page in (printed, close)
    )
    points = (corners + 0.5) / scale
    apart = float(np.median(np.sort(np.linalg.norm(points[:, None] - points, axis=2), axis=1)[:, 1]))
    field = (
        cv2.fillConvexPoly(np.zeros_like(wanted), _hull([end for link in board.links for end in link.ends], scale), 1)
        if dotted
        else None
    )
    field = None if field is None else cv2.dilate(field, np.ones((int(0.5 * pitch * scale) | 1,) * 2, np.uint8))
    on_board = cv2.fillConvexPoly(np.zeros_like(wanted), _hull(board.outline, scale), 1)
    alone = printed * cv2.dilate(on_board, np.ones((5, 5), np.uint8))
    reach, spacing = min(9.0, 0.42 * pitch), max(apart, 0.6 * pitch)
    return Anchors(
        printed,
        alone,
        _lines(printed, layout, scale),
        points,
        _spread(points),
        patches,
        masks,
        scale,
        cluttered,
        reach,
        spacing,
        field,
    )


def _lines(printed: Array, layout: Layout, scale: float) -> Array:
    left_out = np.zeros(printed.shape, np.uint8)
    for outline in (*layout.markers, *(box.polygon for box in layout.boxes if box.id == "swapped")):
        cv2.fillConvexPoly(left_out, _hull(outline, scale), 1)
    middles = (printed > 4) & (printed > 0.9 * cv2.dilate(printed, np.ones((3, 3), np.uint8)))
    return np.asarray(middles & (cv2.dilate(left_out, np.ones((5, 5), np.uint8)) == 0))


def _spread(points: Array) -> Array:
    """The indices of a few, each as far as can be from those before it."""
    apart, chosen = np.linalg.norm(points[:, None] - points, axis=2), [int(points.sum(axis=1).argmin())]
    while len(chosen) < min(FEW, len(points)):
        chosen.append(int(apart[chosen].min(axis=0).argmax()))
    return np.array(chosen)


def without_ink(seen: Array, anchors: Anchors) -> Array:
    """On a board of dots, the print less whatever is larger than a dot: bold ink would drown them."""
    if anchors.dotted is None:
        return seen
    sizes = [
        cv2.connectedComponentsWithStats(((page > INKED) & (anchors.dotted > 0)).astype(np.uint8))[1:3]
        for page in (anchors.printed, seen)
    ]
    (_, dots), (numbers, blots) = sizes
    large = blots[:, cv2.CC_STAT_AREA] > 2.5 * np.median(dots[1:, cv2.CC_STAT_AREA]) + 4
    large[0] = False
    ink = cv2.dilate(large[numbers].astype(np.uint8), np.ones((3, 3), np.uint8))
    return np.where(ink, np.float32(np.median(seen[::4, ::4])), seen)


def _hull(points: Sequence[Point], scale: float) -> Array:
    return np.asarray(cv2.convexHull(np.rint(np.array(points) * scale).astype(np.int32)))
