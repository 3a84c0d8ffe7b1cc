"""The marker finder: our sheets in a picture, fitted, or what to do for a better picture."""

from dataclasses import replace

from scanjudge.errors import UnreadableError
from scanjudge.games.rules import Notice
from scanjudge.vision.detection import Detection, Lost
from scanjudge.vision.find.fitting import detection_of, owns
from scanjudge.vision.find.search import Search
from scanjudge.vision.find.several import every_board, unread
from scanjudge.vision.find.traces import shows_hexagons

LATER_SHEET = "A later scanjudge printed this sheet: upgrade to read it."
OTHER_SHEET = Notice("other-sheet", "Another sheet is in view. Only the one that fills most of the picture was judged.")


def sheets_in(seen: Search) -> list[Detection | Lost]:
    """For a search that is usable. Raises UnreadableError if there is one sheet, and it cannot be read."""
    if seen.several and (len(seen.sheets) > 1 or seen.spare):
        boards = every_board(seen)
        if len(boards) == 1 and isinstance(lost := boards[0], Lost):
            raise UnreadableError(lost.error.code, lost.error.message)
        return boards
    found, _ = detection_of(seen.image, seen.grey, seen.sheets[0])
    return [found if all(owns(found, marker) for marker in seen.spare) else replace(found, warnings=(OTHER_SHEET,))]


def not_found(seen: Search) -> UnreadableError:
    if seen.later:
        return UnreadableError("newer-sheet", LATER_SHEET)
    by_chance = len(seen.markers) < 2 and all(m.px_per_mm < 2 for m in seen.markers)  # a speck may pass for a marker
    if by_chance and (seen.plain or not shows_hexagons(seen.grey)):
        return UnreadableError("no-board", "No board is in this picture. Take the whole sheet, close up and in focus.")
    advice = unread(seen.markers)
    return UnreadableError(advice.code, advice.message)
