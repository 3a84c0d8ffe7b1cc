"""Read the sheet code that stands between a pair of markers."""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from scanjudge.files.picture import Array
from scanjudge.sheets.formats import Later, decode
from scanjudge.sheets.sheet import Sheet
from scanjudge.sheets.v1.code import CODE_AT, COLUMNS, MARKER, MODULE, PAIR_SPAN, PAIRS, ROWS
from scanjudge.vision.find.markers import CORNERS, Marker

FINE = 6  # pixels to a module in the straightened strip
BORDER = 2  # modules above and below it
STRIP = round((PAIR_SPAN + MARKER) / MODULE) * FINE, (ROWS + 2 * BORDER) * FINE
WEAKEST = 7  # squares that are tried both ways; with a 32-bit checksum a false match stays below one in a million pages


def code_squares(grey: Array, markers: Sequence[Marker]) -> Array:
    """ROWS x COLUMNS, from -1 (white) to 1 (black), given both markers of a pair or just one."""
    lefts = [left for left, _ in PAIRS]
    page = np.concatenate([CORNERS + np.array([0 if m.id in lefts else PAIR_SPAN, 0]) for m in markers])
    strip_points = (page / MODULE + (0, BORDER)) * FINE - 0.5
    seen = np.concatenate([marker.corners for marker in markers])
    if len(markers) == 2:
        to_picture = cv2.findHomography(strip_points, seen)[0]
    else:
        to_picture = np.vstack([np.linalg.lstsq(np.c_[strip_points, np.ones(4)], seen)[0].T, (0, 0, 1)])
    if to_picture is None:
        return np.zeros((ROWS, COLUMNS))
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    strip = cv2.blur(cv2.warpPerspective(grey, to_picture, STRIP, flags=flags).astype(np.float32), (3, 3))
    window = np.ones((5 * FINE, 5 * FINE), np.uint8)
    white, black = (cv2.blur(extreme(strip, window), (FINE, FINE)) for extreme in (cv2.dilate, cv2.erode))
    tone = (white + black - 2 * strip) / (white - black + 4)
    trials = _bent_grids(tuple(marker.id in lefts for marker in markers))
    return np.asarray(tone.take(trials[np.abs(tone).take(trials).sum(axis=1).argmax()]).reshape(ROWS, COLUMNS))


@cache
def _bent_grids(on_left: tuple[bool, ...]) -> Array:
    """For each bend, the squares' indices in the strip. The one that gives the most contrast is the paper's.

    Paper bows between two markers, and drifts away from a single one.
    """
    columns, rows = np.meshgrid(CODE_AT / MODULE + np.arange(COLUMNS) + 0.5, BORDER + np.arange(ROWS) + 0.5)
    t = (columns * MODULE - MARKER / 2) / PAIR_SPAN
    bend = 4 * t * (1 - t) if len(on_left) == 2 else 2 * (t if on_left[0] else 1 - t)
    steps = np.linspace(-0.9, 0.9, 13)
    x = ((columns + steps[:, None, None, None] * bend) * FINE).astype(int).clip(0, STRIP[0] - 1)
    y = ((rows + steps[None, :, None, None] * bend) * FINE).astype(int).clip(0, STRIP[1] - 1)
    return np.asarray((y * STRIP[0] + x).reshape(-1, ROWS * COLUMNS))


def sheet_in(squares: Array) -> Sheet | Later | None:
    """The sheet whose code fits, allowing for blur, ink spread and a few unclear squares."""
    padded = np.pad(squares, 1, constant_values=-1)
    around = padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]
    for unblur in (0.1, 0.0, 0.2):
        soft = (squares - unblur * around).ravel()
        words = [int.from_bytes(np.packbits(soft > 0).tobytes()) >> -soft.size % 8]
        if sheet := decode(words[0]):
            return sheet
        for weak in np.argsort(np.abs(soft))[:WEAKEST]:
            flipped = [word ^ 1 << soft.size - 1 - int(weak) for word in words]
            if sheet := next(filter(None, map(decode, flipped)), None):
                return sheet
            words += flipped
    return None
