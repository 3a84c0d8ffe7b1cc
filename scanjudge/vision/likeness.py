"""Two pictures of a board, place by place. Plain sheets have no number, but no two bear the very same strokes."""

from collections.abc import Collection, Mapping

import cv2
import numpy as np

from scanjudge.files.picture import Array
from scanjudge.vision.detection import Detection

PITCH, REACH, PLAY = 32, 11, 1  # pixels: across a cell, from its middle to a close-up's edge, and of error in its place
SAME_STROKES = 0.8  # the median correlation of the marks, from which they are the same ones
FEWEST = 3
DIMMED = 0.12  # the change of brightness that a finger or a glint makes, and a stroke does not
FAINTEST = 0.03  # the darkening from which there may be a new mark
type CloseUps = Mapping[str, Array]


def close_ups(found: Detection) -> CloseUps:
    """The inside of each cell and box, and the middle of each link, in grey where the paper is 1."""
    board, scale = found.layout.board, PITCH / found.layout.board.pitch
    places = {cell.id: cell.center for cell in (*board.cells, *found.layout.boxes)}
    places |= {link.id: link.center for link in board.links}
    page = cv2.GaussianBlur(found.warp.flatten(cv2.cvtColor(found.image, cv2.COLOR_BGR2GRAY), scale), (0, 0), 0.8)
    paper, size = float(np.median(page[::8, ::8])) + 1, (2 * REACH + 1,) * 2
    return {
        id: cv2.getRectSubPix(page, size, (x * scale, y * scale), patchType=cv2.CV_32F) / paper
        for id, (x, y) in places.items()
    }


def same_strokes(one: CloseUps, other: CloseUps, marked: Collection[str]) -> bool:
    """Whether the cells that are `marked` in both may be the same ink. With too few, they may."""
    inner = np.s_[PLAY:-PLAY, PLAY:-PLAY]
    scores = [cv2.matchTemplate(one[id], other[id][inner], cv2.TM_CCOEFF_NORMED).max() for id in marked]
    return len(scores) < FEWEST or bool(np.median(scores) >= SAME_STROKES)


def is_veiled(before: Array, now: Array) -> bool:
    return bool(abs(np.median(now) - np.median(before)) > DIMMED)


def is_no_darker(before: Array, now: Array) -> bool:
    """Whether no ink can have come, in strokes or all over. A glint only ever lightens."""
    darkest = np.minimum(cv2.erode(before, np.ones((3, 3), np.uint8)), np.median(before))
    return bool((darkest - now).max() < FAINTEST)
