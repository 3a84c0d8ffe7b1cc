"""Whether a board with no markers in view is on one of our sheets. Its bands, badges and title tell."""

import io
import itertools
from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np
import pymupdf_fonts
from PIL import Image, ImageDraw, ImageFont

from scanjudge.common.shapes import Disc, Point
from scanjudge.errors import UnreadableError
from scanjudge.files.picture import Array
from scanjudge.games import board_spec
from scanjudge.games.board import Board
from scanjudge.sheets.formats import layout_of
from scanjudge.sheets.layout import Layout
from scanjudge.sheets.sheet import PER_PAGE, Sheet
from scanjudge.sheets.unmarked import unmarked_layout
from scanjudge.sheets.v1.diagram import BADGE
from scanjudge.vision.register.warp import Warp

SCALE = 4.0  # pixels to the mm at which print is compared
ALIKE = 0.7  # the correlation from which it is the same print
OTHER_GAME = "This is a sheet of {}, which needs its code. Take the whole sheet, with its black squares in view."


def our_sheet(grey: Array, grid: Array) -> tuple[Sheet, Array] | None:
    """The sheet, and the centres in the order of its cells. Raises UnreadableError if it is another game's."""
    plain, spec = unmarked_layout(len(grid)), board_spec("hex", len(grid))
    if not (warp := warp_of(plain, grid)):
        return None
    rows, columns = (
        min(_band(grey, warp, plain.board, side) for side in pair) for pair in (("top", "bottom"), ("left", "right"))
    )
    if max(rows, columns) < min(rows, columns) + 0.1:
        return None
    grid = grid if rows > columns else grid.T
    sheets = [
        Sheet(spec),
        Sheet(spec, "letter"),
        *(Sheet(spec, per_page=count) for count in PER_PAGE[1:] if len(grid) < 14),
    ]
    trials = []
    for sheet, centres in itertools.product(sheets, (grid, grid[::-1, ::-1])):
        if warp := warp_of(layout_of(sheet), centres):
            trials.append((*_badges(grey, warp, layout_of(sheet)), sheet, centres, warp))
        if len(trials) % 2 == 0 and max(trial[0] for trial in trials) > 0.85:
            break
    score, label, sheet, *_ = max(trials, key=lambda trial: trial[0])
    if score < ALIKE:
        return None
    if label != "O":
        raise UnreadableError("no-code", OTHER_GAME.format("Chameleon"))
    *_, centres, warp = max(
        (t for t in trials if t[2] == sheet), key=lambda t: _row_numbers(grey, t[4], layout_of(sheet).board)
    )
    if _is_titled_nex(grey, warp, sheet):
        raise UnreadableError("no-code", OTHER_GAME.format("Nex"))
    return sheet, centres


def warp_of(layout: Layout, grid: Array) -> Warp | None:
    return Warp.through(*point_pairs(layout, grid), layout.size, 0.025 * layout.board.pitch)


def point_pairs(layout: Layout, grid: Array) -> tuple[Array, Array]:
    """The centres that were found, on the page and in the picture."""
    found = ~np.isnan(grid.ravel())
    return np.array([cell.center for cell in layout.board.cells])[found], np.c_[grid.real.ravel(), grid.imag.ravel()][
        found
    ]


def with_stars(grey: Array, warp: Warp, sheet: Sheet) -> Sheet:
    """The same sheet for counters, if many of its cells have a star's six arms."""
    board = layout_of(sheet).board
    angles = np.arange(12) * np.pi / 6
    ring = 0.1 * board.pitch * np.c_[np.sin(angles), np.cos(angles)]
    tones = _tones(grey, warp, np.array([cell.center for cell in board.cells])[:, None] + ring)
    return replace(sheet, counters=bool((tones[:, ::2].max(axis=1) < 0.9 * tones[:, 1::2].min(axis=1)).mean() > 0.1))


def _tones(grey: Array, warp: Warp, points: Array) -> Array:
    at = warp(points.reshape(-1, 2)).reshape(points.shape).astype(np.float32)
    return np.asarray(cv2.remap(grey, at, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE) + 1.0)


def _band(grey: Array, warp: Warp, board: Board, side: str) -> float:
    """How much ink lies just outside a side, from 0 to 1."""
    path = np.array(board.side[side].path)
    along, middles = np.diff(path, axis=0), (path[1:] + path[:-1]) / 2
    outward = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1, keepdims=True)
    tones = _tones(grey, warp, middles[:, None] + outward[:, None] * board.pitch * np.linspace(-0.1, 0.3, 21)[:, None])
    return float(np.median((1 - tones / tones.max(axis=1, keepdims=True)).mean(axis=1)))


def _badges(grey: Array, warp: Warp, layout: Layout) -> tuple[float, str]:
    """How well the better of the hollow badges matches, and its label."""
    places = [
        shape.center for shape in layout.shapes if isinstance(shape, Disc) and shape.width and shape.radius == BADGE
    ]
    matches = [(0.0, "")]
    for (x, y), label in itertools.product(places, ("O", "2nd")):
        window, badge = warp.flatten(grey, SCALE, (x - 8, y - 8, x + 8, y + 8)), _badge(label)
        _, whole, _, (left, top) = cv2.minMaxLoc(cv2.matchTemplate(window, badge, cv2.TM_CCOEFF_NORMED))
        rim = round(2.2 * SCALE)
        inside = window[top + rim - 1 : top + len(badge) - rim + 1, left + rim - 1 : left + len(badge) - rim + 1]
        matches.append((min(whole, _likeness(inside, badge[rim:-rim, rim:-rim])), label))
    return max(matches)


def _row_numbers(grey: Array, warp: Warp, board: Board) -> float:
    """How much ink there is where they are printed. It tells which way up the board is."""
    spots = np.array([label.at for label in board.labels if not label.away[1]]) - (0.16 * min(board.pitch, 20) + 2.6, 0)
    tones = _tones(grey, warp, spots[:, None] + np.indices((7, 7)).reshape(2, -1).T * 0.4 - 1.2)
    return float(np.median(1 - tones.min(axis=1) / tones.max(axis=1)))


def _is_titled_nex(grey: Array, warp: Warp, sheet: Sheet) -> bool:
    x, y = layout_of(sheet).markers[4][1]
    window, size = warp.flatten(grey, SCALE, (x - 5, max(0, y - 10), x + 30, y + 14)), 8 if sheet.per_page == 1 else 4.2
    sizes = size * np.arange(0.85, 1.16, 0.05)  # its paper is not known for sure
    hex, nex = (max(_likeness(window, _word(title, em, (1.9 * em, em))) for em in sizes) for title in ("Hex", "Nex"))
    return nex > max(hex, 0.6)


def _likeness(window: Array, print_: Array) -> float:
    return float(cv2.matchTemplate(window, print_, cv2.TM_CCOEFF_NORMED).max())


@lru_cache(maxsize=2)
def _badge(label: str) -> Array:
    side = 2 * BADGE + 1.8
    badge = _word(label, 7.2 if len(label) == 1 else 3.8, (side, side)).copy()
    middle = round((len(badge) - 1) * 8)
    cv2.circle(badge, (middle, middle), round(16 * SCALE * BADGE), 0, 2, cv2.LINE_AA, 4)
    return cv2.GaussianBlur(badge, (0, 0), 0.8)


@lru_cache(maxsize=32)
def _word(text: str, size: float, box: Point) -> Array:
    """In the sheets' bold type, `size` mm to the em, in the middle of a box."""
    image = Image.new("L", (round(box[0] * SCALE), round(box[1] * SCALE)), 255)
    font = ImageFont.truetype(io.BytesIO(pymupdf_fonts.myfont("notosbo")), size * SCALE)
    ImageDraw.Draw(image).text((image.width / 2, image.height / 2 + 0.357 * size * SCALE), text, 0, font, anchor="ms")
    return cv2.GaussianBlur(np.asarray(image), (0, 0), 0.7)
