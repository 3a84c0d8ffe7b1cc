"""Damage to a JPEG slides whole rows of pixels sideways, markers and all, and what is left still looks like a grid.

The tear is a dead straight seam along a row, or along a column if the picture has been turned since. The lines that
run into it from its two sides do not meet, or would meet better after a slide.
"""

import cv2
import numpy as np

from scanjudge.files.picture import Array

SEAMS = 4  # the sharpest in each direction are tried
RIM = 0.25  # cells: a seam so near the edge moves no mark, and the sheet's own straight edges lie there
FEWEST_LINES = 5  # that must run into a seam from each side
LINE = 25  # levels of grey by which a line is darker than its paper
PARTED, MET = 0.42, 0.75  # how well its two sides match, against any two rows nearby
REJOINED = 0.5  # their correlation after the best slide


def is_torn(grey: Array, board: Array, cell: float) -> bool:
    """`board` is N x 2 points round the board, and `cell` the width of a cell, both in pixels."""
    (left, top), (right, bottom) = (np.maximum(end, 0).astype(int) for end in (board.min(axis=0), board.max(axis=0)))
    part = grey[top:bottom, left:right]
    if min(part.shape) < 32:
        return False
    rows = cv2.absdiff(part[2:], part[:-2]).sum(axis=1)
    columns = cv2.absdiff(part[:, 2:], part[:, :-2]).sum(axis=0)
    seams = [(grey, top + y + 1) for y in _sharpest(rows, RIM * cell)]
    seams += [(grey.T, left + x + 1) for x in _sharpest(columns, RIM * cell)]
    far = int(cell / 4) + 1
    return any(
        _is_tear(image[at - 4 : at + 5].astype(np.float32, order="C"), far)
        for image, at in seams
        if 4 <= at < len(image) - 4
    )


def _sharpest(changes: Array, rim: float) -> list[int]:
    padded = np.pad(changes, 3, "edge")
    jump = changes / (1.0 + np.maximum(padded[6:], padded[:-6]))
    return [int(k) for k in np.argsort(-jump)[:SEAMS] if jump[k] > 1.15 and rim < k < len(jump) - rim]


def _is_tear(rows: Array, far: int) -> bool:
    """For nine rows of pixels with the seam in the middle. A slide of less than `far` pixels does no harm."""
    if rows[4].mean() < 0.97 * min(rows[3].mean(), rows[5].mean()):  # a printed line, on which others may well end
        return False
    lines = np.clip(cv2.blur(rows, (far | 1, 1)) - cv2.blur(rows, (3, 1)), -15, 40)
    along = cv2.erode((rows < 0.75 * np.median(rows)).astype(np.uint8), np.ones((1, far), np.uint8)).max(axis=0)
    lines *= cv2.dilate(along[None], np.ones((1, 2 * far + 1), np.uint8)) == 0  # the edges of such a line part rows too
    length = lines.shape[1]
    for start, end in ((0, length), (0, length // 2), (length // 2, length)):  # a tear may step down part of the way
        if (np.diff((lines[[3, 5], start:end] > LINE).astype(int)) == 1).sum(axis=1).min() >= FEWEST_LINES:
            here, there = _matches(lines[3], lines[5], start, end, far)
            usual = min(_matches(lines[k], lines[k + 2], start, end, far)[0] for k in (0, 6))
            if here < PARTED * usual or (here < MET * usual and there > max(REJOINED, here + 0.1)):
                return True
    return False


def _matches(one: Array, other: Array, start: int, end: int, far: int) -> tuple[float, float]:
    """How well a stretch of one row matches another row: as they are, and after the best slide."""
    round_again = np.roll(np.tile(other, 2), -start)[None, : len(one) + end - start - 1]
    matches = cv2.matchTemplate(round_again, one[None, start:end], cv2.TM_CCORR_NORMED)[0]
    return max(matches[:far].max(), matches[-far:].max()), matches[far:-far].max(initial=0)
