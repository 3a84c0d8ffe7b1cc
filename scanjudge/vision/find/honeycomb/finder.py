"""From a picture with no markers to its Hex board."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np

from scanjudge.errors import UnreadableError
from scanjudge.files.picture import Array, Image, Picture, shrunk
from scanjudge.games.rules import Notice
from scanjudge.sheets.formats import layout_of
from scanjudge.sheets.layout import Layout
from scanjudge.sheets.sheet import Sheet
from scanjudge.sheets.unmarked import unmarked_layout
from scanjudge.vision.detection import Detection
from scanjudge.vision.find.fitting import LEAST_FIT, TORN, check_size, unseen
from scanjudge.vision.find.honeycomb.centres import centres_in
from scanjudge.vision.find.honeycomb.ends import is_seen_to_end
from scanjudge.vision.find.honeycomb.lattice import Lattice, lattices, pitch_of
from scanjudge.vision.find.honeycomb.ours import our_sheet, point_pairs, warp_of, with_stars
from scanjudge.vision.find.honeycomb.rhombus import NOT_WHOLE, rhombus_in
from scanjudge.vision.find.search import AMPLE_CELL, LARGEST_SIZE
from scanjudge.vision.register.fit import register

SIZES = (300, 600, 150, 1150)  # long sides at which cells are looked for, the likeliest first
BEST_PITCHES = (22.0, 28.0, 17.0)  # pixels across a cell for the second look; the next is tried if it is not whole
FEWEST = 8  # cells that make a honeycomb
PALEST = 0.27  # the least darkness of a board's darkest lines and marks: what is paler shows through from the back
MAY_GO_ON = (
    "The board may go on where it is hidden or cut off. Get all of it in view and clear, with a margin round it."
)
OTHER_BOARD = Notice("other-sheet", "Another board is in view. Only the largest was judged.")


def find_honeycomb(picture: Picture, image: Image) -> Detection | None:
    """None if there is none. Raises UnreadableError for one that is no whole Hex board."""
    for size in SIZES:
        found = _look(image, min(2.0, size / max(image.shape)))
        if found and len(found[0]) >= FEWEST and _darkness(image, found[0]) > PALEST:
            if (grid := _whole(image, found[0])) is None:
                continue
            area = len(found[0]) * pitch_of(found[0]) ** 2
            rivals = any(
                len(other) * pitch_of(other) ** 2 > 0.3 * area and _is_apart(other, grid) for other in found[1:]
            )
            return replace(_detection(picture, image, grid), warnings=(OTHER_BOARD,) * rivals)
    return None


def _look(image: Array, factor: float, corner: complex = 0) -> list[Lattice]:
    """In a copy at another scale, but in the image's pixels, with its top left at `corner`."""
    size = np.rint(np.array(image.shape[1::-1]) * factor).astype(int)
    if size.min() < 24:
        return []
    nearly = shrunk(image, min(1.0, 1.4 * factor))
    small = cv2.resize(nearly, size.tolist(), interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC)
    centres, step = centres_in(small), image.shape[1] // nearly.shape[1]
    centres[:, :2] = (centres[:, :2] + 0.5) * step * np.array(nearly.shape[1::-1]) / size - 0.5
    return [{place: at + corner for place, at in lattice.items()} for lattice in lattices(centres)]


def _whole(image: Array, first: Lattice) -> Array | None:
    """Look again at the scale that suits its cells, and well beyond them. None if no honeycomb shows there."""
    most = 0
    for wanted in BEST_PITCHES:
        own = _around(image, first, wanted)
        while len(own) > 1.1 * len(first):
            first, own = own, _around(image, own, wanted)
        most = max(most, len(own))
        with suppress(UnreadableError):
            if len(own) >= 0.9 * len(first):
                return rhombus_in(own, image)
    if most < FEWEST:
        return None
    raise UnreadableError("not-hex", NOT_WHOLE)


def _around(image: Array, known: Lattice, wanted: float) -> Lattice:
    pitch, points = pitch_of(known), np.array(list(known.values()))
    left, top = (max(0, int(axis.min() - 4.5 * pitch)) for axis in (points.real, points.imag))
    part = image[top : int(points.imag.max() + 4.5 * pitch), left : int(points.real.max() + 4.5 * pitch)]
    found = _look(part, min(wanted / pitch, 1500 / max(part.shape)), complex(left, top))
    return next((lattice for lattice in found if not _is_apart(lattice, points)), {})


def _is_apart(lattice: Lattice, points: Array) -> bool:
    return bool(np.nanmin(np.abs(points.ravel() - np.array(list(lattice.values()))[:, None])) > 1.5 * pitch_of(lattice))


def _darkness(image: Array, lattice: Lattice) -> float:
    pitch, points = pitch_of(lattice), np.array(list(lattice.values()))
    across = np.linspace(-0.7, 0.7, 41) * pitch
    spots = points[:, None] + np.concatenate([across * np.exp(1j * angle) for angle in (0, 1, 2)])
    x, y = spots.real.astype(np.float32), spots.imag.astype(np.float32)
    tones = cv2.remap(image, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    dark = 1 - tones.min(axis=1) / (1.0 + np.quantile(tones, 0.98, axis=1))
    return float(np.quantile(dark.max(axis=1), 0.95))


def _detection(picture: Picture, image: Image, grid: Array) -> Detection:
    pitch = float(np.nanmedian(np.abs(np.diff(grid))))
    if pitch < AMPLE_CELL and picture.long_side > max(image.shape):
        larger = picture.decode(LARGEST_SIZE)
        factor = larger.shape[1] / image.shape[1]
        image, grid, pitch = larger, (grid + 0.5 + 0.5j) * factor - 0.5 - 0.5j, pitch * factor
    check_size(pitch)
    grey, layout = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), unmarked_layout(len(grid))
    if (ours := our_sheet(grey, grid)) and (found := _as_ours(image, grey, *ours)):
        return found
    if not is_seen_to_end(image, grid):
        raise UnreadableError("not-hex", MAY_GO_ON)
    to_edge = np.minimum(
        np.minimum(grid.real, grey.shape[1] - grid.real), np.minimum(grid.imag, grey.shape[0] - grid.imag)
    )
    hidden = frozenset(
        id for id, room in zip(layout.board.cell, to_edge.ravel(), strict=True) if not room > 0.25 * pitch
    )
    if np.nanmin(to_edge) < 1.5 * pitch:  # a diagram that is cropped close would get a black surround
        rim, edge = int(2 * pitch), np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])
        image = np.asarray(
            cv2.copyMakeBorder(image, rim, rim, rim, rim, cv2.BORDER_CONSTANT, value=np.median(edge, axis=0).tolist())
        )
        grid = grid + rim * (1 + 1j)
    if not (warp := warp_of(layout, grid)):
        raise UnreadableError("not-hex", NOT_WHOLE)
    return Detection(layout, image, warp, hidden, sides="unknown")


def _as_ours(image: Image, grey: Array, sheet: Sheet, grid: Array) -> Detection | None:
    """Its print is known, so it is fitted and read as if its markers had been seen."""
    layout = _without_boxes(sheet)
    fit = register(grey, layout, *point_pairs(layout, grid))
    if fit and fit.has_slid:
        raise UnreadableError("no-grid", TORN)
    if fit is None or fit.share < LEAST_FIT:
        return None
    sheet = with_stars(grey, fit.warp, sheet)
    return Detection(_without_boxes(sheet), image, fit.warp, unseen(layout, fit, grey.shape), sheet=sheet, sides="ours")


@lru_cache(maxsize=16)
def _without_boxes(sheet: Sheet) -> Layout:
    return replace(layout_of(sheet), boxes=())
