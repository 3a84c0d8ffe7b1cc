"""A live camera. It cannot wait for a sheet to go, so it tells of each as soon as waiting would not help."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from scanjudge.common.words import named
from scanjudge.files.picture import Frame
from scanjudge.pipeline.route import Seen, Shown
from scanjudge.pipeline.stay import Board, Stay
from scanjudge.pipeline.watch import MOVING, SHORTEST, Watcher

PATIENCE = 0.6  # seconds for which a doubt or a failure may still mend itself
NUDGE = 1.5  # seconds: a sheet that is back so soon has not been away
SMALL_CELL = 25  # pixels, below which a doubt may come of the distance
CLOSER, CORNER = "Move closer.", "A corner is out of the picture."
ADVICE = {
    "too-far": CLOSER,
    "cut-off": CORNER,
    "no-code": "A corner is out, covered or blurred: show all the black squares.",
    "no-grid": "Much of the board is covered or blurred.",
}


class Taken(NamedTuple):
    """`again` says that it is the sheet that was taken last, with nothing new."""

    page: Shown
    again: bool


class Camera:
    """A sheet is taken once, and once more whenever its verdict changes while it lies there."""

    def __init__(self, every: bool) -> None:
        self._watcher = Watcher(every)
        self.outlines = self._watcher.outlines
        self._told: Stay | None = None
        self._told_of: object = None
        self._gist: tuple[object, float] = None, 0.0  # of the stay in view, and since when

    def see(self, frame: Frame) -> list[Taken]:
        stays, stay = self._watcher.see(frame), self._watcher.stay
        if stay and (stay.boards or stay.error):
            if (gist := _gist(stay)) != self._gist[0]:
                self._gist = gist, frame.time if self._told and self._told.start == stay.start else stay.start
            stays += [stay] if stay.end - self._gist[1] >= _patience(stay) else []
        return [taken for each in stays if (taken := self._take(each))]

    def stop(self) -> list[Taken]:
        return [taken for each in self._watcher.finish() if (taken := self._take(each))]

    def advice(self) -> str:
        """What would help with the sheet in view, if anything."""
        stay = self._watcher.stay
        if self._watcher.moving:
            return "Hold still."
        if stay is None or stay.error:
            return ADVICE.get(stay.error.code, "") if stay and stay.error else ""
        return next(filter(None, map(_advice, stay.boards)), "")

    def _take(self, stay: Stay) -> Taken | None:
        told, gist = self._told, _gist(stay)
        if stay.error == MOVING:
            return None
        known, self._told, self._told_of = gist == self._told_of, stay, gist
        again = bool(told and not known and stay.repeats(told))
        if known or (told and again and stay.start - told.end < NUDGE):
            return None
        boards = tuple(board.seen for board in stay.boards)
        return Taken(Shown("camera", Path(), error=stay.error, boards=boards), again)


def _gist(stay: Stay) -> object:
    return stay.start, [board.verdict for board in stay.boards]


def _patience(stay: Stay) -> float:
    readings = [board.reading for board in stay.boards]
    if stay.error or not all(each and each.sheet and not each.unclear_boxes for each in readings):
        return PATIENCE
    if not stay.doubts:
        return 0
    return PATIENCE if any(board.result and board.result.status == "doubtful" for board in stay.boards) else SHORTEST


def _advice(board: Board) -> str:
    if not isinstance(board.seen, Seen):
        return ADVICE.get(board.seen.error.code, "")
    (found, reading), decisive = board.seen, board.result.decisive if board.result else ()
    if reading.sheet and not decisive and not reading.unclear_boxes:
        return ""
    if reading.sides in (None, "ours") and ((found.outline < 0) | (found.outline > found.image.shape[1::-1])).any():
        return CORNER
    if covered := [id for id in decisive if reading.looks.get(id) in ("covered", "unseen")]:
        return f"Something covers {named(covered, 3)}."
    if reading.sides == "ours":
        return ADVICE["no-code"]
    cell = found.layout.board.pitch * abs(np.linalg.det(found.axes)) ** 0.5
    return CLOSER if decisive and cell < SMALL_CELL else ""
