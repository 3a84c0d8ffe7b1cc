"""Look for markers cheaply first, and harder and closer only as needed."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np

from scanjudge.common.shapes import rectangle
from scanjudge.files.picture import Array, Image, Picture, shrunk
from scanjudge.sheets.formats import Later, layout_of
from scanjudge.vision.find.locate import Located, dwarfed, locate
from scanjudge.vision.find.markers import COUNT, Marker, find_markers, on_the_front, without_stripes
from scanjudge.vision.find.traces import is_blank, is_plain

FIRST_SIZE, LARGEST_SIZE = 1600, 4000  # long sides at which a page is decoded, in pixels
SEARCHES = {
    FIRST_SIZE: (
        *((1000, False, 0), (2000, False, 0), (1000, True, 0), (2000, True, 0)),
        *((1000, True, 1 / 300), (1000, True, 1 / 190)),
    ),
    LARGEST_SIZE: ((2000, True, 0), (4000, True, 0)),
}
"""For each: the size of the copy that is searched, whether thoroughly, and the width of stripes to fill in first."""
GLANCE = 500  # the size of copy that is enough for one full page that shows all its markers
AMPLE_CELL = 30  # pixels across a cell, below which a larger decoding is tried
AMPLE_MARKER = 2.0  # pixels to the mm in the copy, below which a whole sheet's markers may have been missed


@dataclass(frozen=True)
class Search:
    """The largest of the `sheets` is first. `several` says that every board is wanted, and not only that one."""

    image: Image
    grey: Array
    markers: list[Marker] = field(default_factory=list)
    sheets: list[Located] = field(default_factory=list)
    several: bool = False
    later: bool = False  # there is a sheet of a later format

    @cached_property
    def plain(self) -> bool:
        return is_plain(self.grey)

    @property
    def spare(self) -> list[Marker]:
        return [marker for marker in self.markers if not any(marker in sheet.markers for sheet in self.sheets)]

    @property
    def usable(self) -> bool:
        whole = [sheet for sheet in self.sheets if len(sheet.markers) >= 3]
        return bool(whole) and (self.several or not dwarfed(whole[0]))

    def is_enough(self, long_side: int, thorough: bool) -> bool:
        if not self.sheets or max(sheet.missing for sheet in self.sheets) > thorough + 2 * (
            thorough and long_side > 1000
        ):
            return False
        least = min(marker.px_per_mm for marker in self.markers) * long_side / max(self.grey.shape)
        return not self.several or (not self.spare and (long_side > 1000 or least > AMPLE_MARKER))


def search(picture: Picture, every: bool) -> Search:
    best, more = None, False
    for size in SEARCHES:
        image = picture.decode(size)
        seen = Search(image, cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), several=every or bool(best and best.several))
        all_found = best and best.several and best.is_enough(2000, True) and not more
        seen = (
            _enlarged(best, seen) if best and all_found else (not best and _at_a_glance(seen)) or _at_size(seen, size)
        )
        if best is None or seen.usable or (not best.usable and len(seen.markers) > len(best.markers)):
            best = replace(seen, later=seen.later or bool(best and best.later))
        ample = seen.usable and min(sheet.cell_pixels for sheet in seen.sheets) >= AMPLE_CELL
        more = seen.several and seen.usable and size == FIRST_SIZE and _shows_more_print(seen)
        if ample and not more and not (seen.several and seen.spare):
            break
        if not seen.markers or (max(image.shape) >= min(picture.long_side, LARGEST_SIZE) and not more):
            break
    assert best
    return best


def _at_a_glance(seen: Search) -> Search | None:
    if seen.several:
        return None
    markers = on_the_front(seen.grey, find_markers(seen.grey, GLANCE, thorough=False))
    if sorted(marker.id for marker in markers) != list(range(COUNT)):
        return None
    found = locate(seen.grey, markers)
    if found is Later.SHEET or not found or found[0].others or not found[0].read_twice:
        return None
    return replace(seen, markers=markers, sheets=found)


def _at_size(seen: Search, size: int) -> Search:
    grey, every, closer = seen.grey, seen.several, False
    for long_side, thorough, stripes in SEARCHES[size]:
        if (
            (thorough and not seen.markers and seen.plain)
            or (stripes and is_blank(grey))
            or (stripes and seen.several and len(seen.sheets) > 1)
        ):
            break
        if long_side > 1000 and not thorough and not (closer or seen.several):
            continue
        mended = without_stripes(grey, stripes) if stripes else grey
        new = [
            marker
            for marker in find_markers(mended, long_side, thorough)
            if not any(np.hypot(*(marker.center - old.center)) < 4 * marker.px_per_mm for old in seen.markers)
        ]
        markers = on_the_front(grey, seen.markers + new)
        if (long_side, thorough) == (1000, False) and _crowded(markers, grey, every):
            seen, closer = replace(seen, markers=markers), True
        elif new or stripes or not seen.sheets:
            found = locate(grey, markers, every) or (locate(mended, markers, every) if stripes else [])
            sheets = [] if found is Later.SHEET else found
            several = every or bool(sheets and sheets[0].sheet.per_page > 1)
            seen = Search(seen.image, grey, markers, sheets, several, seen.later or found is Later.SHEET)
        if seen.is_enough(long_side, thorough) and not (seen.several and size == LARGEST_SIZE):
            break
    return seen


def _crowded(markers: list[Marker], grey: Array, every: bool) -> bool:
    """Whether every board is wanted, and they are so small that a closer search must follow anyway."""
    return every and any(marker.px_per_mm * 1000 / max(grey.shape) < AMPLE_MARKER for marker in markers)


def _shows_more_print(seen: Search) -> bool:
    """Whether there is printed paper beyond the sheets, which may be a board whose markers are too small to be seen."""
    small = shrunk(seen.grey, 1000 / max(seen.grey.shape))
    step, known = seen.grey.shape[1] // small.shape[1], np.zeros_like(small)
    for sheet in seen.sheets:
        if (to_picture := cv2.findHomography(*sheet.points())[0]) is not None:
            page = np.array([rectangle(0, 0, *layout_of(sheet.sheet).size)])
            cv2.fillConvexPoly(
                known, (cv2.perspectiveTransform(page, to_picture)[0] / step).clip(-1e5, 1e5).astype(np.int32), 1
            )
    paper = cv2.mean(small, known)[0]
    around = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8))
    printed = (cv2.subtract(around, small) > int(0.4 * paper)) & (around > int(0.75 * paper))
    return int(np.count_nonzero(printed & (cv2.dilate(known, np.ones((9, 9), np.uint8)) == 0))) > 60


def _enlarged(small: Search, large: Search) -> Search:
    factor = large.grey.shape[1] / small.grey.shape[1]
    markers = {marker: Marker(marker.id, (marker.corners + 0.5) * factor - 0.5) for marker in small.markers}

    def moved(part: tuple[Marker, ...]) -> tuple[Marker, ...]:
        return tuple(markers[marker] for marker in part)

    sheets = [
        replace(
            each,
            markers=moved(each.markers),
            others=moved(each.others),
            sources=tuple(map(moved, each.sources)),
            rivals=moved(each.rivals),
        )
        for each in small.sheets
    ]
    return replace(large, markers=list(markers.values()), sheets=sheets)
