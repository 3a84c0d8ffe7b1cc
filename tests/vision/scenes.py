"""Simulated accidents for the finders: piles of sheets, slid bands, covered boards and other grids."""

import itertools

import cv2
import numpy as np

from scanjudge.sheets.formats import layout_of
from training.pictures.simulate import SCALE
from training.pictures.tables import TABLE

SKIN = (0.35, 0.47, 0.7)


def with_codes_covered(sheet, page, which=(0, 1), reach=1.0):
    """By a thumb on each. From a `reach` of about 1.3 it spoils the markers beside the code too."""
    page = page.copy()
    for k in which:
        middle = np.mean(layout_of(sheet).codes[k], axis=0) * SCALE
        cv2.ellipse(page, (middle.tolist(), (40 * reach * SCALE, 19 * SCALE), 0), SKIN, -1)
    return page


def pile(*layers, margin=45):
    """From the bottom up, each a page, how far it is moved (mm) and how far it is turned (degrees)."""
    height, width = layers[0][0].shape[:2]
    rim = round(margin * SCALE)
    table = np.full((height + 2 * rim, width + 2 * rim, 3), TABLE, np.float32)
    for page, shift, angle in layers:
        move = cv2.getRotationMatrix2D((width / 2, height / 2), angle, 1)
        move[:, 2] += rim + np.multiply(shift, SCALE)
        edged = cv2.rectangle(page.copy(), (0, 0), (width - 1, height - 1), (0.8, 0.8, 0.8), 2)
        cv2.warpAffine(edged, move, table.shape[1::-1], table, borderMode=cv2.BORDER_TRANSPARENT)
    return table


def with_a_slid_band(sheet, scan, first, last, cells):
    """Rows `first` to `last` of the board, which need not be whole numbers, slide right by so many cells."""
    layout = layout_of(sheet)
    scale, pitch = scan.shape[1] / layout.size[0], layout.board.pitch
    top, bottom = (
        round(scale * (layout.board.cell["1,1"].center[1] + 0.866 * pitch * row)) for row in (first - 1.5, last - 0.5)
    )
    torn = scan.copy()
    torn[top:bottom] = np.roll(scan[top:bottom], round(cells * pitch * scale), axis=1)
    return torn


def other_grid(kind, size, width=3, aspect=1.0):
    """A page with a Hex board of "bricks" or "triangles", or with plain "squares", and some marks on it."""
    page, step = np.ones((1260, 1782, 3), np.float32), 1400 / (1.5 * size) / aspect
    lean, down = (0 if kind == "squares" else 0.5), (0.866 if kind == "triangles" else 1)

    def at(r, c):
        return round(190 + step * aspect * (c + lean * r)), round(160 + step * down * r)

    for r, c in itertools.product(range(size), repeat=2):
        if kind == "triangles":
            ends = [end for end in ((r, c + 1), (r + 1, c), (r + 1, c - 1)) if 0 <= min(end) <= max(end) < size]
            for end in ends:
                cv2.line(page, at(r, c), at(*end), (0.1, 0.1, 0.1), width)
        else:
            cv2.rectangle(page, at(r, c), at(r + 1, c + 1 - lean), (0.1, 0.1, 0.1), width)
        middle = at(r, c) if kind == "triangles" else at(r + 0.5, c + 0.5 - lean / 2)
        if (mark := (3 * r + c * c) % 5) == 0:
            cv2.circle(page, middle, round(0.22 * step), (0.5, 0.15, 0.1), 4)
        elif mark == 1:
            cv2.drawMarker(page, middle, (0.5, 0.15, 0.1), cv2.MARKER_TILTED_CROSS, round(0.45 * step), 4)
    return page
