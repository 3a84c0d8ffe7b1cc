"""Every board in a picture of several. None is mixed with another, and one that cannot be read is still reported.

A sheet under the top of a pile shows too little to be a board.
"""

import itertools
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from scanjudge.common.shapes import rectangle
from scanjudge.errors import UnreadableError
from scanjudge.files.picture import Array
from scanjudge.games.rules import Notice
from scanjudge.sheets.formats import layout_of
from scanjudge.sheets.layout import Layout
from scanjudge.vision.arrangement import best_turn, in_reading_order, place_of
from scanjudge.vision.detection import Detection, Lost
from scanjudge.vision.find.fitting import detection_of, owns
from scanjudge.vision.find.locate import Located
from scanjudge.vision.find.markers import Marker
from scanjudge.vision.find.piles import lies_beneath, rough_place
from scanjudge.vision.find.search import Search

CUT_OFF = Notice("cut-off", "The board is cut off by the edge of the picture. Take it again, with all of it in view.")
COVERED = Notice("no-grid", "Much of the sheet is covered. Lay it flat and clear, and take it again.")
WIDEST = 330.0  # mm between two markers of one sheet
CLEARLY_BETTER = 0.05  # of the print: of two boards that overlap, one that shows this much more lies on top


def every_board(seen: Search) -> list[Detection | Lost]:
    """In the order in which they are numbered."""
    shares: dict[Detection, float] = {}
    lost: list[tuple[Lost, Sequence[Marker], Layout]] = []
    for located in seen.sheets:
        try:
            if len(located.markers) < 3:
                raise UnreadableError(COVERED.code, COVERED.message)
            found, shares[found] = detection_of(seen.image, seen.grey, replace(located, others=_near(located)))
        except UnreadableError as error:
            unfitted = _unfitted(seen, located, Notice(error.code, error.message))
            lost.append((unfitted, located.markers, layout_of(located.sheet)))
    usual, pile = np.median([marker.px_per_mm for marker in seen.markers]), layout_of(seen.sheets[0].sheet)
    for group in _by_sheet([marker for marker in seen.spare if not any(owns(found, marker) for found in shares)]):
        if len(group) > 1 or group[0].px_per_mm > 0.6 * usual:  # a speck may pass for one small marker
            lost.append((_unnamed(seen, group), group, pile))
    boards: list[Detection | Lost] = [_apart(found, shares) for found in shares]
    above = [found.outline for found in shares]
    for board, markers, layout in sorted(lost, key=lambda each: -len(each[1])):
        if not lies_beneath(layout, markers, above):
            boards.append(board)
            above.append(board.outline)
    boards = in_reading_order(boards)
    turn = best_turn(boards)
    return [
        replace(board, error=_placed(board.error, place_of(board, turn)))
        if isinstance(board, Lost) and boards[1:]
        else board
        for board in boards
    ]


def unread(markers: Sequence[Marker]) -> Notice:
    """Why these markers gave no code."""
    if len(markers) > 1 and (scale := np.median([marker.px_per_mm for marker in markers])) < 1.5:
        advice = "Move closer, or send the picture at full size."
        return Notice("too-far", f"Too far: the sheet is {297 * scale:.0f} pixels long. {advice}")
    return Notice(
        "no-code",
        "The sheet's code is hidden, cut off or blurred. Take the sheet alone, with all its black squares in view.",
    )


def _placed(error: Notice, place: str) -> Notice:
    return replace(error, message=f"Not read, at the {place} of the picture. {error.message}")


def _near(located: Located) -> tuple[Marker, ...]:
    """The other markers that lie among its own, and so may have been taken in place of one."""
    hull = cv2.convexHull(located.points()[1].astype(np.float32))
    return tuple(m for m in located.others if cv2.pointPolygonTest(hull, m.center.tolist(), True) > -40 * m.px_per_mm)


def _unfitted(seen: Search, located: Located, error: Notice) -> Lost:
    layout = layout_of(located.sheet)
    axes, origin = rough_place(layout, located.markers)
    page, board = (np.array(points) @ axes + origin for points in (rectangle(0, 0, *layout.size), layout.board.outline))
    return Lost(seen.image, page, axes, CUT_OFF if _to_edge(board, seen) < 0 and error.code == "no-grid" else error)


def _unnamed(seen: Search, markers: list[Marker]) -> Lost:
    axes = np.mean([marker.axes for marker in markers], axis=0)
    own = np.concatenate([marker.corners for marker in markers]) @ np.linalg.inv(axes)
    outline = np.array(rectangle(*own.min(axis=0) - 6, *np.ptp(own, axis=0) + 12)) @ axes
    error = unread(markers)
    at_edge = _to_edge(outline, seen) < 60 * markers[0].px_per_mm and len(markers) < 6
    return Lost(seen.image, outline, axes, CUT_OFF if at_edge and error.code == "no-code" else error)


def _to_edge(points: Array, seen: Search) -> float:
    return float(np.minimum(points, seen.grey.shape[::-1] - points).min())


def _by_sheet(markers: list[Marker]) -> list[list[Marker]]:
    """Nearest first, those that face one way and have different ids."""
    groups = {marker: [marker] for marker in markers}
    for a, b in sorted(
        itertools.combinations(markers, 2), key=lambda pair: np.hypot(*(pair[0].center - pair[1].center))
    ):
        alike = (
            np.linalg.norm(a.axes - b.axes) < 0.45 * a.px_per_mm
            and np.hypot(*(a.center - b.center)) < WIDEST * a.px_per_mm
        )
        if alike and {m.id for m in groups[a]}.isdisjoint(m.id for m in groups[b]):
            groups |= dict.fromkeys(joined := groups[a] + groups[b], joined)
    return list({id(group): group for group in groups.values()}.values())


def _apart(found: Detection, shares: dict[Detection, float]) -> Detection:
    """Whatever lies where another sheet's board does is unseen, unless this sheet is clearly on top."""
    board = found.layout.board
    places = {cell.id: cell.center for cell in (*board.cells, *found.layout.boxes)}
    places |= {link.id: link.center for link in board.links}
    at, hidden = found.warp(np.array(list(places.values()))).tolist(), set[str]()
    for other, share in shares.items():
        if other is not found and share > shares[found] - CLEARLY_BETTER:
            hull = cv2.convexHull(other.warp(np.array(other.layout.board.outline)).astype(np.float32))
            hidden |= {
                id for id, point in zip(places, at, strict=True) if cv2.pointPolygonTest(hull, point, False) >= 0
            }
    return replace(found, unseen=found.unseen | hidden)
