"""Sheets that lie on one another. The one beneath lends no code and no box to the top one, and is itself no board."""

from collections.abc import Sequence

import cv2
import numpy as np

from scanjudge.errors import UnreadableError
from scanjudge.files.picture import Array
from scanjudge.sheets.layout import Layout
from scanjudge.vision.find.locate import Located
from scanjudge.vision.find.markers import Marker
from scanjudge.vision.register.fit import Registration
from scanjudge.vision.register.warp import Warp

OWN = 10.0
"""mm from where the board's print puts it, beyond which a marker or box may be another sheet's.

Curled paper is up to 6 out at its codes. One that shows from beneath is out by its own width and a margin: 18 or more.
"""
BENEATH = 0.75  # the share of a board that other sheets must hide
NOT_ITS_CODE = "A code in view is another sheet's. Take the sheet alone, with all its black squares in view."


def check_own_code(layout: Layout, fit: Registration, located: Located) -> set[str]:
    """Raises UnreadableError unless the code, and no other, is on the board's paper. Returns the boxes that are not."""
    hull = cv2.convexHull(np.array(layout.board.outline, np.float32))
    on_board = fit.found[[cv2.pointPolygonTest(hull, point, True) > -4 for point in fit.found.tolist()]]
    paper = Warp.through(on_board, fit.warp(on_board), layout.size) if len(on_board) >= 4 else None
    if paper is None:
        raise UnreadableError("no-code", NOT_ITS_CODE)

    def is_own(on_page: Array, in_picture: Array) -> bool:
        axes = paper.axes(on_page[None])[0]
        return bool(np.linalg.norm((paper(on_page[None])[0] - in_picture) @ np.linalg.pinv(axes)) < OWN)

    def any_own(markers: Sequence[Marker]) -> bool:
        return any(is_own(np.mean(layout.markers[marker.id], axis=0), marker.center) for marker in markers)

    if any_own(located.rivals) or not all(map(any_own, located.sources)):
        raise UnreadableError("no-code", NOT_ITS_CODE)
    return {box.id for box in layout.boxes if not is_own(np.array(box.center), fit.warp(np.array([box.center]))[0])}


def rough_place(layout: Layout, markers: Sequence[Marker]) -> tuple[Array, Array]:
    """The axes and origin of the page, by its markers alone: its points @ axes + origin are in the picture."""
    on_page = np.concatenate([layout.markers[marker.id] for marker in markers])
    affine = np.linalg.lstsq(np.c_[on_page, np.ones(len(on_page))], np.concatenate([m.corners for m in markers]))[0]
    return affine[:2], affine[2]


def lies_beneath(layout: Layout, markers: Sequence[Marker], pages: Sequence[Array]) -> bool:
    """Whether the board that these markers belong to is mostly hidden by other sheets, given as their corners."""
    if not (known := [marker for marker in markers if marker.id < len(layout.markers)]):
        return False
    axes, origin = rough_place(layout, known)
    spots = np.array([cell.center for cell in layout.board.cells] or [link.ends[0] for link in layout.board.links])
    hidden = [
        any(cv2.pointPolygonTest(page.astype(np.float32), spot, False) >= 0 for page in pages)
        for spot in (spots @ axes + origin).tolist()
    ]
    return bool(np.mean(hidden) > BENEATH)
