"""Sort the markers in a picture into sheets."""

import itertools
import math
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from scanjudge.common.shapes import Point
from scanjudge.files.picture import Array
from scanjudge.sheets.formats import Later, layout_of
from scanjudge.sheets.sheet import Sheet
from scanjudge.sheets.v1.code import PAIR_SPAN, PAIRS
from scanjudge.vision.find.identify import code_squares, sheet_in
from scanjudge.vision.find.markers import Marker

STRAY = 0.17  # how far a marker may be from where its neighbour puts it, as a share of the way between them
MOST_UNREAD = 8  # damaged codes that are tried in pairs
MOST_MARKERS = 200  # the largest ones are kept

type Seed = tuple[Marker, ...]
"""The two markers that flank a code, or one of them."""


@dataclass(frozen=True)
class Located:
    """A sheet and its markers. `others` are the rest of the picture's, and `rivals` those beside another sheet's code.

    `sources` are the seeds of its code. Unless two copies were read apart, the code may be that of a sheet beneath.
    """

    sheet: Sheet
    markers: tuple[Marker, ...]
    others: tuple[Marker, ...]
    sources: tuple[Seed, ...]
    rivals: tuple[Marker, ...] = ()
    read_twice: bool = False

    @property
    def cell_pixels(self) -> float:
        return layout_of(self.sheet).board.pitch * statistics.median(marker.px_per_mm for marker in self.markers)

    @property
    def missing(self) -> int:
        """How many of its markers were not found."""
        return len(layout_of(self.sheet).markers) - len(self.markers)

    def points(self) -> tuple[Array, Array]:
        """The markers' corners on the page, in mm, and in the picture."""
        printed = layout_of(self.sheet).markers
        on_page = np.concatenate([printed[marker.id] for marker in self.markers])
        return on_page, np.concatenate([marker.corners for marker in self.markers])


def locate(grey: Array, markers: Sequence[Marker], every: bool = False) -> list[Located] | Later:
    """The largest sheet whose code can be read. The others follow it, if it is a small one or `every` is wanted."""
    markers = sorted(markers, key=lambda marker: -marker.px_per_mm)[:MOST_MARKERS]
    squares = {seed: code_squares(grey, seed) for seed in _seeds(markers)}
    named = {seed: sheet for seed in squares if (sheet := sheet_in(squares[seed]))}
    found: list[Located] = []
    for seed, sheet in named.items():
        if isinstance(sheet, Sheet) and not any(seed[0] in located.markers for located in found):
            found.append(_gather(sheet, (seed,), markers, named))
    unread = [
        seed
        for seed in squares
        if len(seed) == 2 and seed not in named and not any(seed[0] in located.markers for located in found)
    ]
    for pair in itertools.combinations([] if found and not every else unread[:MOST_UNREAD], 2):
        # Two damaged copies may make a whole one: on average, or because stray ink only ever darkens.
        one, other = (squares[seed] for seed in pair)
        if isinstance(whole := sheet_in((one + other) / 2) or sheet_in(np.minimum(one, other)), Sheet):
            located = _gather(whole, pair, markers, named)
            found += [located] if pair[1][0] in located.markers else []
    found = sorted(_shared_out(found), key=lambda located: -_area_spanned(located.markers)) if found[1:] else found
    if Later.SHEET in named.values() and (not found or (dwarfed(found[0]) and not every)):
        return Later.SHEET
    small = [each for each in found if each.sheet.per_page > 1 and found[0].sheet.per_page > 1]
    return found if every else small or found[:1]


def _shared_out(found: list[Located]) -> Iterator[Located]:
    """Sheets in a pile may claim the same marker. It goes to the one whose markers lie flattest."""
    taken: set[Marker] = set()
    for located in sorted(found, key=_unevenness):
        own = tuple(marker for marker in located.markers if marker not in taken)
        sources = tuple(seed for seed in located.sources if taken.isdisjoint(seed))
        if sources:
            others = located.others + tuple(marker for marker in located.markers if marker in taken)
            yield replace(
                located, markers=own, others=others, sources=sources, read_twice=located.read_twice and len(sources) > 1
            )
            taken.update(own)


def _unevenness(located: Located) -> float:
    """How far its markers' corners are from lying on one flat page, in mm."""
    on_page, in_picture = located.points()
    if (to_page := cv2.findHomography(in_picture, on_page)[0]) is None:
        return math.inf
    return float(np.abs(cv2.perspectiveTransform(in_picture[None], to_page)[0] - on_page).mean())


def dwarfed(located: Located) -> bool:
    """Whether a sheet whose code could not be read fills more of the picture."""
    own = np.median([marker.px_per_mm for marker in located.markers])
    near = [marker for marker in located.others if marker.px_per_mm > 0.8 * own]
    return len({m.id for m in near}) == len(near) >= 3 and _area_spanned(near) > 1.2 * _area_spanned(located.markers)


def _area_spanned(markers: Sequence[Marker]) -> float:
    """The area of the picture that the markers span, in square pixels."""
    corners = np.concatenate([marker.corners for marker in markers]).astype(np.float32)
    return float(cv2.contourArea(cv2.convexHull(corners)))


def _seeds(markers: Sequence[Marker]) -> Iterator[Seed]:
    """Each pair of markers that flanks a code, and then each that has lost its partner."""
    paired: list[Marker] = []
    for a, b in itertools.permutations(markers, 2):
        if (a.id, b.id) in PAIRS and _misfit(a, b, (0, 0), (PAIR_SPAN, 0)) < STRAY:
            paired += [a, b]
            yield a, b
    yield from ((m,) for m in markers if m not in paired and any(m.id in pair for pair in PAIRS))


def _gather(
    sheet: Sheet, seeds: tuple[Seed, ...], markers: Sequence[Marker], named: dict[Seed, Sheet | Later]
) -> Located:
    """Grow the first seed, nearest first, by the markers that lie where the sheet's layout wants them."""
    printed = [corner for corner, *_ in layout_of(sheet).markers]
    rivals = tuple(marker for seed, other in named.items() if other != sheet for marker in seed)
    own, left = list(seeds[0]), set(range(len(printed))) - {marker.id for marker in seeds[0]}
    while left:
        id = min(left, key=lambda id: min(math.dist(printed[id], printed[m.id]) for m in own))
        left.remove(id)
        near = sorted(own, key=lambda m: math.dist(printed[id], printed[m.id]))[:3]
        fits = {
            c: min(_misfit(m, c, printed[m.id], printed[id]) for m in near)
            for c in markers
            if c.id == id and c not in rivals
        }
        if fits and min(fits.values()) < STRAY:
            own.append(min(fits, key=fits.__getitem__))
    copies = tuple(seed for seed in named if set(seed) <= set(own))
    twice = len({seed[0].id // 2 for seed in copies}) == len(PAIRS)
    return Located(sheet, tuple(own), tuple(m for m in markers if m not in own), copies or seeds, rivals, twice)


def _misfit(one: Marker, other: Marker, start: Point, end: Point) -> float:
    """How ill two markers fit the printed places `start` and `end`, by their own scales, as a share of the way."""
    (a, b), (c, d) = axes = ((one.axes + other.axes) / 2).tolist()
    if one.area * other.area <= 0 or math.dist(one.axes.flat, other.axes.flat) > math.hypot(*axes[0], *axes[1]):
        return math.inf
    (x, y), area = (other.center - one.center).tolist(), a * d - b * c
    seen = start[0] + (x * d - y * c) / area, start[1] + (y * a - x * b) / area
    return math.dist(seen, end) / math.dist(start, end)
