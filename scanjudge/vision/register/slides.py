"""Whether a band of the picture has slid. After a slide by whole cells only its two ends are out of place.

Print that is missing proves nothing, as something may lie on it. A band has slid if its print is found elsewhere.
"""

import cv2
import numpy as np

from scanjudge.files.picture import Array
from scanjudge.vision.register.anchors import Anchors, inked, missing_print

BAND = 1.4  # the depth of the bands that are tried, in an anchor's reach: a little over half a cell
GONE = 0.45  # of the lines that a slide would take away, the share that must be missing
BLOCK, WORDS = (11.0, 11.0), (3.0, 15.0)  # mm down and across: any line would be found in a code or in text


def slid_print(seen: Array, anchors: Anchors, axes: Array) -> float:
    """Of the lines that the likeliest slide would put on bare paper, the share that shows there.

    The slide is along a row or column of the page, or of the picture. `axes` are the page's, as in `Warp.axes`.
    """
    shown = inked(seen, anchors)
    missing = missing_print(shown, anchors)
    if not (gaps := missing & (anchors.board > 0)).any():
        return 0.0
    printed, near = (
        cv2.dilate(ink.astype(np.uint8), np.ones((3, 3), np.uint8)) for ink in (anchors.printed > 3, shown)
    )
    bare = np.equal(printed + _solid(near, BLOCK, anchors) + _solid(near * (1 - printed), WORDS, anchors), 0)
    planes = np.array([gaps, anchors.lines, missing, printed, bare, bare & near], np.uint8)
    return max(
        _best_slide(frame, round(BAND * anchors.reach * anchors.scale))
        for upright in (planes, _as_pictured(planes, axes))
        for frame in (upright, upright.swapaxes(1, 2))
    )


def _solid(ink: Array, size: tuple[float, float], anchors: Anchors) -> Array:
    """The ink that fills a box of that size."""
    return cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones([round(side * anchors.scale) | 1 for side in size], np.uint8))


def _as_pictured(planes: Array, axes: Array) -> Array:
    """Turned so that their rows are the picture's."""
    turn, own = axes.T / abs(np.linalg.det(axes)) ** 0.5, planes.shape[:0:-1]
    size = np.abs(turn) @ own
    move = np.c_[turn, (size - turn @ own) / 2]
    return np.array([cv2.warpAffine(each, move, size.astype(int).tolist(), flags=cv2.INTER_NEAREST) for each in planes])


def _best_slide(planes: Array, depth: int) -> float:
    """The largest share of lines that has arrived, over every band of rows and every slide that explains its gaps."""
    row = np.arange(planes.shape[1])
    tops = row[:: max(1, depth // 3), None]
    bands = (row >= tops) & (row < tops + depth)
    bands = bands[bands @ planes[0].sum(axis=1) > GONE * depth]
    if not len(bands):
        return 0.0
    used, width = bands.any(axis=0), cv2.getOptimalDFTSize(2 * planes.shape[2])
    lines, missing, printed, bare, ink = np.fft.rfft(planes[1:, used].astype(np.float32), width)

    def overlap(slid: Array, still: Array) -> Array:
        """Bands x slides, in pixels. The slides to the left are last."""
        return np.fft.irfft(bands[:, used].astype(np.complex64) @ (slid.conj() * still), width)

    kept, unexplained = overlap(printed, lines), overlap(printed, missing)
    taken, gone = kept[:, :1] - kept, unexplained[:, :1] - unexplained
    likely = (taken > depth) & (gone > GONE * taken)
    likely[:, :depth] = likely[:, -depth:] = False
    due = np.maximum(overlap(lines, bare), taken / 2)  # some may have slid off the page, but not nearly all
    return float((overlap(lines, ink)[likely] / due[likely]).max(initial=0))
