"""A grid that has slipped by a whole cell still looks right from close up. These checks look at the whole of it."""

import cv2
import numpy as np

from scanjudge.files.picture import Array
from scanjudge.vision.register.anchors import Anchors


def patches(points: Array, moves: Array, anchors: Anchors) -> Array:
    """A number for each anchor, shared by those that a chain of neighbours with much the same move joins."""
    apart = np.hypot(points[:, :1] - points[:, 0], points[:, 1:] - points[:, 1])
    moved = np.hypot(moves[:, :1] - moves[:, 0], moves[:, 1:] - moves[:, 1])
    joined = (apart < 1.65 * anchors.spacing) & (moved < anchors.reach)
    numbers = np.arange(len(points))
    while True:
        lowest = np.where(joined, numbers, len(points)).min(axis=1, initial=len(points))
        if (lowest == numbers).all():
            return numbers
        numbers = lowest[lowest]


def outline_fits(seen: Array, anchors: Anchors) -> bool:
    """Whether the whole board, rim and all, matches the print best where it is, and not a cell or two away."""
    (left, top), (right, bottom) = (
        np.rint(extreme(anchors.points, axis=0) * anchors.scale).astype(int) for extreme in (np.min, np.max)
    )
    rim, shift = round(5 * anchors.scale), round(5.5 * anchors.reach * anchors.scale)
    board = np.pad(anchors.printed, rim)[top : bottom + 2 * rim, left : right + 2 * rim]
    around = np.pad(seen, rim + shift)[top : bottom + 2 * (rim + shift), left : right + 2 * (rim + shift)]
    _, _, _, best = cv2.minMaxLoc(cv2.matchTemplate(around, board, cv2.TM_CCOEFF_NORMED))
    return bool(np.hypot(best[0] - shift, best[1] - shift) < anchors.reach * anchors.scale)
