"""From a sheet's markers to its detection, or to advice on a better picture."""

from dataclasses import replace

import cv2
import numpy as np

from scanjudge.errors import UnreadableError
from scanjudge.files.picture import Array, Image
from scanjudge.sheets.formats import layout_of
from scanjudge.sheets.layout import Layout
from scanjudge.vision.detection import Detection
from scanjudge.vision.find.locate import Located
from scanjudge.vision.find.markers import Marker
from scanjudge.vision.find.piles import check_own_code
from scanjudge.vision.register.fit import Registration, register
from scanjudge.vision.register.tears import is_torn

LEAST_CELL = 12  # pixels across a cell
LEAST_FIT = 0.65  # the share of the print that must be found in its place
GOOD_FIT = 0.85
TORN = "The picture is torn, and part of the board is out of place. Take it again."


def detection_of(image: Image, grey: Array, located: Located) -> tuple[Detection, float]:
    """And the share of its print that was found. Raises UnreadableError."""
    layout = layout_of(located.sheet)
    check_size(located.cell_pixels)
    fit = _fit(grey, layout, located)
    hidden = unseen(layout, fit, grey.shape) | (set() if located.read_twice else check_own_code(layout, fit, located))
    return Detection(layout, image, fit.warp, hidden, sheet=located.sheet), fit.share


def check_size(cell: float) -> None:
    if cell < LEAST_CELL:
        raise UnreadableError(
            "too-far", f"Too far: the cells are {cell:.0f} pixels wide. Move closer, or send the picture at full size."
        )


def owns(found: Detection, marker: Marker) -> bool:
    """Whether a marker lies where this sheet has it."""
    printed = found.layout.markers[marker.id : marker.id + 1]
    return any(
        np.hypot(*(found.warp(np.array(own[:1]))[0] - marker.corners[0])) <= 10 * marker.px_per_mm for own in printed
    )


def _fit(grey: Array, layout: Layout, located: Located) -> Registration:
    fit = register(grey, layout, *located.points())
    if (fit is None or fit.share < GOOD_FIT) and located.others and len(located.markers) > 4:
        for stranger in located.markers:  # one of them may be another sheet's
            fewer = replace(located, markers=tuple(marker for marker in located.markers if marker is not stranger))
            trial = register(grey, layout, *fewer.points())
            if trial and trial.share > 0.03 + (fit.share if fit else 0):
                fit = trial
    if fit and (fit.has_slid or (fit.may_be_torn and _shows_a_tear(grey, layout, located, fit))):
        raise UnreadableError("no-grid", TORN)
    if fit is None or fit.share < LEAST_FIT:
        raise UnreadableError(
            "no-grid",
            "Much of the board is hidden, blurred or bent. Lay the sheet flat and clear, and take it from above.",
        )
    return fit


def _shows_a_tear(grey: Array, layout: Layout, located: Located, fit: Registration) -> bool:
    """A marker that slid with a band bends the fit and so hides the slide, which the other markers then show."""
    if is_torn(grey, fit.warp(np.array(layout.board.outline)), located.cell_pixels):
        return True
    on_page, in_picture = located.points()
    flat = cv2.findHomography(in_picture, on_page, cv2.RANSAC, layout.board.pitch / 4)[1].ravel() > 0
    trial = register(grey, layout, on_page[flat], in_picture[flat]) if len(flat) / 2 < flat.sum() < len(flat) else None
    return bool(trial and trial.has_slid)


def unseen(layout: Layout, fit: Registration, shape: tuple[int, ...]) -> frozenset[str]:
    """The cells, links and boxes that are out of the frame, too small to read, or far from any print that was found."""
    board, pitch = layout.board, layout.board.pitch
    places = [(cell.id, cell.center, cell.diameter) for cell in (*board.cells, *layout.boxes)]
    places += [(link.id, link.center, pitch) for link in board.links]
    ids, centers, widths = (np.array(column) for column in zip(*places, strict=True))
    at, pixels = fit.warp(centers), widths * fit.warp.px_per_mm(centers)
    to_edge = np.minimum(at, np.array(shape[::-1]) - at).min(axis=1)
    held = fit.holds(centers)
    held[ids == "swapped"] |= held[ids == "o-resigns"].any()  # it has no anchor of its own
    return frozenset(ids[(to_edge < 0.35 * pixels) | (pixels < 0.75 * LEAST_CELL) | ~held].tolist())
