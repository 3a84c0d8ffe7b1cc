"""Frames go in, from a video or a live camera, and each sheet's stay comes out once.

Every frame is glimpsed, which is cheap, and a few are looked at, as a photo is. Looks add up only while the paper has
been followed from one to the next.
"""

import math
from dataclasses import replace

import numpy as np

from scanjudge.errors import UnreadableError
from scanjudge.files.picture import Array, Frame
from scanjudge.games.rules import Notice
from scanjudge.pipeline.route import Seen, read_boards, reporting_faults
from scanjudge.pipeline.stay import Stay, look_at
from scanjudge.vision.find.markers import find_markers
from scanjudge.vision.motion import SIZE, Glimpse, Trail

SETTLED = 0.1  # seconds at rest before a look
SHORTEST = 0.3  # seconds: a shorter stay counts only if it was read without a doubt
SOON, AGAIN, SELDOM = 0.25, 0.4, 2.0  # seconds between looks: after a change, at first, and in the end
PASSING = 0.7  # seconds after which a sheet that is in full view is looked at, though it moves
IN_VIEW, UNCHANGED = 0.3, 0.95  # shares of the print that is followed
MOVING = Notice("moving", "It never came to rest. Hold the sheet and the camera still for a second.")
BLURRED = Notice("no-code", "No board can be made out on it. Show all of it, in focus.")


class Watcher:
    """`stay` is that of the sheet in view, as far as it has come. `moving` says that a sheet is, but not at rest."""

    def __init__(self, every: bool) -> None:
        self.every = every
        self.stay: Stay | None = None
        self.moving = False
        self._last: tuple[float, Glimpse] | None = None
        self._trail: Trail | None = None
        self._unread: tuple[Frame, Glimpse, Array] | None = None  # the latest at rest, and the trail's homography then
        self._resting = self._passing = math.inf  # since when
        self._rested = self._looked = -math.inf  # when last
        self._wait, self._stirred, self._doubts, self._scale = 0.0, False, 0, 1.0

    def see(self, frame: Frame) -> list[Stay]:
        """The stays that this frame ends."""
        time, glimpse = frame.time, Glimpse(frame.picture)
        before, self._last = self._last, (time, glimpse)
        share = self._trail.follow(glimpse) if self._trail else 0
        ended = self.finish() if self.stay and share < IN_VIEW else []
        if before and glimpse.is_at_rest(before[1], time - before[0]):
            self._resting, self._rested, self.moving = min(self._resting, before[0]), time, False
        else:
            self._resting = math.inf
            self.moving = time - self._rested > SHORTEST and len(find_markers(glimpse.grey, SIZE, thorough=False)) >= 4
        self._stirred |= share < UNCHANGED or self._resting > time
        if time - self._resting >= SETTLED:
            self._passing = math.inf
            if self.stay is None or time - self._looked >= (SOON if self._stirred else self._wait):
                ended += self._look(frame, glimpse, max(self._resting, self._looked))
            elif self._trail:
                self._unread = frame, glimpse, self._trail.homography
            self.stay = self.stay and replace(self.stay, end=time)
        elif self._resting > time:
            self._passing = min(self._passing, time) if self.moving else math.inf
            if time - self._passing >= PASSING:
                ended += self._look(frame, glimpse, self._passing, passing=True)
                self._passing = time
        return ended

    def finish(self) -> list[Stay]:
        """The sheet has gone. It may have gained a mark since it was last looked at."""
        ended = []
        if self._unread and self._trail and self._unread[0].time - self._looked >= AGAIN:
            frame, glimpse, self._trail.homography = self._unread
            ended = self._look(frame, glimpse, frame.time)
        ended += _worth_telling(self.stay)
        self.stay = self._trail = self._unread = None
        return ended

    def outlines(self) -> list[Array]:
        """Where the boards are now, as shares of the picture's width and height."""
        if not (self.stay and self._trail and self._last):
            return []
        return [self._trail.moved(each * self._scale) / self._last[1].grey.shape[::-1] for each in self.stay.latest]

    def _look(self, frame: Frame, glimpse: Glimpse, since: float, passing: bool = False) -> list[Stay]:
        look, paper = _looked_at(frame, self.every), None
        if passing and (look.doubts or not look.boards):
            look = Stay(since, frame.time, frame.time, error=MOVING)
        if not look.boards:
            paper = glimpse.printed_paper()
            if look.error and look.error.code in ("no-board", "not-hex"):
                look = replace(look, error=None if paper is None else BLURRED)
        look, scale, trail = replace(look, start=since), _scale(look, glimpse) or self._scale, self._trail
        both = self.stay.then(look, lambda at: trail.moved(at * self._scale) / scale) if self.stay and trail else None
        ended = [] if both else _worth_telling(self.stay)
        self.stay = stay = both or look
        calm, self._doubts = both and not self._stirred and look.doubts == self._doubts, look.doubts
        self._wait = min(2 * self._wait, SELDOM) if calm else AGAIN * (1 if look.doubts else 2)
        self._looked, self._stirred, self._unread, self._scale = frame.time, False, None, scale
        within = [outline * scale for outline in stay.latest] or ([] if paper is None else [paper])
        self._trail = Trail(glimpse, within or [_MIDDLE * glimpse.grey.shape[::-1]])
        return ended


_MIDDLE = np.array([(1, 1), (3, 1), (3, 3), (1, 3)]) / 4


def _looked_at(frame: Frame, every: bool) -> Stay:
    try:
        with reporting_faults():
            return look_at(frame.time, read_boards(frame.picture, every))
    except UnreadableError as error:
        return Stay(frame.time, frame.time, frame.time, error=Notice(error.code, error.message))


def _scale(look: Stay, glimpse: Glimpse) -> float | None:
    """From the picture that the boards were found in to the glimpse."""
    for board in look.boards:
        image = board.seen.detection.image if isinstance(board.seen, Seen) else board.seen.image
        return float(glimpse.grey.shape[1] / image.shape[1])
    return None


def _worth_telling(stay: Stay | None) -> list[Stay]:
    if stay is None or not (stay.boards or stay.error):
        return []
    return [stay] if stay.end - stay.start >= SHORTEST or not stay.doubts else []
