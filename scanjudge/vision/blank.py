"""The blank sheet as the reader expects to see it."""

from functools import lru_cache

import cv2
import numpy as np

from scanjudge.common.shapes import Disc, Line, Patch, Polygon
from scanjudge.files.picture import Array
from scanjudge.sheets.layout import Layout

DRAWN_AT = 6.0  # pixels to the mm
_SHIFT = 4  # OpenCV's fractional bits


def blank_page(layout: Layout, px_per_mm: float) -> Array:
    """The page in grey, without its words and code."""
    size = round(layout.size[0] * px_per_mm), round(layout.size[1] * px_per_mm)
    page = _drawn(layout)
    while page.shape[1] >= 2 * size[0]:
        page = cv2.resize(page, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(page, size, interpolation=cv2.INTER_AREA)


def fixed_points(points: Polygon | Array, px_per_mm: float) -> Array:
    """Points of the page as OpenCV's drawing functions take them with `shift=4`."""
    return np.asarray(np.rint((np.asarray(points) * px_per_mm - 0.5) * 2**_SHIFT), np.int32)


@lru_cache(maxsize=4)
def _drawn(layout: Layout) -> Array:
    page = np.full((round(layout.size[1] * DRAWN_AT), round(layout.size[0] * DRAWN_AT)), 255, np.uint8)
    for shape in layout.shapes:
        grey = round(255 * shape.grey)
        if isinstance(shape, Patch):
            cv2.fillPoly(page, [fixed_points(shape.points, DRAWN_AT)], grey, shift=_SHIFT)
        elif isinstance(shape, Line):
            points = fixed_points(shape.points, DRAWN_AT)
            cv2.polylines(page, [points], shape.closed, grey, _thickness(shape.width), shift=_SHIFT)
        elif isinstance(shape, Disc):
            center, radius = fixed_points((shape.center,), DRAWN_AT)[0], round(shape.radius * DRAWN_AT * 2**_SHIFT)
            cv2.circle(
                page, center.tolist(), radius, grey, _thickness(shape.width) if shape.width else -1, shift=_SHIFT
            )
    return page


def _thickness(width: float) -> int:
    return max(1, round(width * DRAWN_AT - 0.5))
