"""The finders. Each turns a picture into a list of detections, or raises UnreadableError with advice."""

import cv2
import numpy as np

from scanjudge.errors import UnreadableError
from scanjudge.files.picture import Array, Picture
from scanjudge.sheets.v1.code import PAIRS
from scanjudge.vision.detection import Detection, Lost
from scanjudge.vision.find.other_grids import refuse_other_grids
from scanjudge.vision.find.search import search
from scanjudge.vision.find.sheets import not_found, sheets_in


def find_boards(picture: Picture, every: bool = False) -> list[Detection | Lost]:
    """The largest board and, if it is a small sheet or `every` one is wanted, the rest. A new finder is called here.

    Where a pair of markers shows with no code between them, it may be an overlay, so nothing else is looked for.
    """
    seen = search(picture, every)
    if seen.usable:
        return sheets_in(seen)
    ids = {marker.id for marker in seen.markers}
    named = any(located.sheet.board.game != "hex" for located in seen.sheets)
    if not (seen.later or named or any(ids.issuperset(pair) for pair in PAIRS) or seen.plain):
        from scanjudge.vision.find.honeycomb.finder import find_honeycomb

        try:
            found = find_honeycomb(picture, seen.image)
        except UnreadableError:
            refuse_other_grids(seen.grey)
            raise
        refuse_other_grids(_board_alone(found) if found else seen.grey)
        if found:
            return [found]
    raise not_found(seen)


def _board_alone(found: Detection) -> Array:
    """In grey, without whatever pattern it lies on."""
    scale = 50 / found.layout.board.pitch
    page, outline = cv2.cvtColor(found.upright(scale), cv2.COLOR_BGR2GRAY), np.array(found.layout.board.outline)
    return np.asarray(page * cv2.fillPoly(np.zeros_like(page), [(outline * scale).astype(np.int32)], 1))
