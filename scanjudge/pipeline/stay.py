"""A sheet's stay in front of the camera, and what its looks add up to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from scanjudge.files.picture import Array
from scanjudge.games.rules import Notice
from scanjudge.judging.combining import change, combined, unsure
from scanjudge.judging.reading import Reading
from scanjudge.judging.result import Result
from scanjudge.judging.verdict import rule_on
from scanjudge.pipeline.route import Seen
from scanjudge.vision.detection import Lost
from scanjudge.vision.likeness import FEWEST, CloseUps, close_ups, is_no_darker, is_veiled, same_strokes

IN_PLACE = 0.05  # of a board's diagonal: how far its corners may be from where the movement has taken them


@dataclass(frozen=True)
class Board:
    """One board in a look, with all that is known of it by then. `strokes` has each place as it was last seen well."""

    seen: Seen | Lost
    strokes: CloseUps = field(default_factory=dict)

    @classmethod
    def of(cls, seen: Seen | Lost) -> Board:
        return cls(seen, close_ups(seen.detection) if isinstance(seen, Seen) else {})

    @property
    def reading(self) -> Reading | None:
        return self.seen.reading if isinstance(self.seen, Seen) else None

    @cached_property
    def result(self) -> Result | None:
        return rule_on(self.reading) if self.reading else None

    @property
    def verdict(self) -> object:
        return self.result and (
            self.result.sheet,
            self.result.status,
            self.result.winner,
            self.result.outcome,
            self.result.ticked,
        )

    @property
    def outline(self) -> Array:
        return self.seen.detection.outline if isinstance(self.seen, Seen) else self.seen.outline

    def then(self, later: Board) -> Board | None:
        """With a later look at the same place. None if that shows another sheet."""
        old, new = self.reading, later.reading
        if old is None or (new and new.sheet and not old.sheet):
            return later
        if new is None or (old.sheet and not new.sheet):  # its code is hidden
            return self
        shared = _marked(old) & _marked(new)
        if change(old, new) == "other" or not same_strokes(self.strokes, later.strokes, shared):
            return None
        if len(shared) < FEWEST <= len(_marked(old)):  # too little shows to vouch for the sheet
            return later if _gained(self, later) else self
        assert isinstance(later.seen, Seen)
        hidden = {
            id
            for id in unsure(new)
            if id in later.seen.detection.unseen
            or new.looks.get(id) == "covered"
            or is_no_darker(self.strokes[id], later.strokes[id])
            or (id not in later.seen.detection.layout.board.cell and is_veiled(self.strokes[id], later.strokes[id]))
        }
        strokes = {**later.strokes, **{id: self.strokes[id] for id in unsure(new)}}
        return Board(Seen(later.seen.detection, combined(old, new, hidden)), strokes)

    def matches(self, other: Board) -> bool:
        """Whether both were read, and no sure mark or stroke tells them apart."""
        old, new = other.reading, self.reading
        if old is None or new is None or change(old, new) != "none":
            return False
        return same_strokes(other.strokes, self.strokes, _marked(old) & _marked(new))

    def repeats(self, other: Board) -> bool:
        """Whether it is the other's very sheet, with the same verdict."""
        old, new = other.reading, self.reading
        if old is None or new is None:
            return old is new
        known = len(_marked(old) & _marked(new)) >= FEWEST or bool(old.sheet and old.sheet.event)
        return known and self.matches(other) and self.verdict == other.verdict


@dataclass(frozen=True)
class Stay:
    """From the second `start` to `end`. `boards` are as in its best look, at `time`, but read from all of its looks.

    With no boards, `error` says why, or is None if no sheet is in view.
    """

    start: float
    end: float
    time: float
    boards: tuple[Board, ...] = ()
    error: Notice | None = None
    flaws: tuple[int, ...] = ()  # of the best look; less is better
    latest: tuple[Array, ...] = ()  # the outlines of the boards in the latest look

    @property
    def doubts(self) -> int:
        """How many places are unsure. What could not be read at all counts as one."""
        return bool(self.error) + sum(len(unsure(board.reading)) if board.reading else 1 for board in self.boards)

    def then(self, look: Stay, moved: Callable[[Array], Array]) -> Stay | None:
        """With a later look, to which the paper was followed: `moved` says where to. None if it shows a new page."""
        if not self.boards:
            return replace(look, start=self.start if self.error else look.start) if look.boards or look.error else self
        if not look.boards:
            return self
        outlines = [moved(outline) for outline in self.latest]
        places = [_place(board, outlines, self.boards) for board in look.boards]
        pairs = {k: board for k, board in zip(places, look.boards, strict=True) if k is not None}
        merged = {k: both for k, board in pairs.items() if (both := self.boards[k].then(board))}
        gone = any(board.reading and k not in pairs for k, board in enumerate(self.boards))
        come = any(board.reading and k is None for k, board in zip(places, look.boards, strict=True))
        if len(merged) < len(pairs) or (gone and come):
            return None
        gained = any(_gained(self.boards[k], board) for k, board in pairs.items())
        spoilt = gone or any(merged[k] is self.boards[k] for k in pairs)
        if not spoilt and (come or gained or look.flaws < self.flaws):
            boards = tuple(board if k is None else merged[k] for k, board in zip(places, look.boards, strict=True))
            return replace(look, start=self.start, boards=boards)
        boards = tuple(_in_picture(merged.get(k, board), board) for k, board in enumerate(self.boards))
        if come or any(isinstance(old.seen, Lost) and merged.get(k, old).reading for k, old in enumerate(self.boards)):
            return None  # no one picture shows all that was read
        latest = tuple(pairs[k].outline if k in pairs and pairs[k].reading else o for k, o in enumerate(outlines))
        return replace(self, boards=boards, latest=latest)

    def repeats(self, other: Stay) -> bool:
        pairs = zip(self.boards, other.boards, strict=False)
        return len(self.boards) == len(other.boards) > 0 and all(mine.repeats(theirs) for mine, theirs in pairs)


def look_at(time: float, found: Sequence[Seen | Lost]) -> Stay:
    """The stay that one frame makes."""
    boards = tuple(map(Board.of, found))
    readings = [board.reading for board in boards if board.reading]
    lost = len(boards) - len(readings)  # in some looks only, it is the edge of a sheet on its way
    flaws = -len(readings), lost, sum(not each.sheet for each in readings), sum(len(unsure(each)) for each in readings)
    return Stay(time, time, time, boards, None, flaws, tuple(board.outline for board in boards))


def _marked(reading: Reading) -> set[str]:
    return {id for id, mark in reading.marks.items() if mark != "empty" and id not in reading.doubts}


def _gained(old: Board, new: Board) -> bool:
    return bool(old.reading and new.reading and change(old.reading, new.reading) == "gained")


def _place(board: Board, outlines: Sequence[Array], boards: Sequence[Board]) -> int | None:
    """Which of the outlines is this board's. Unless both were fitted to their markers, only their middles compare."""
    for k, (outline, other) in enumerate(zip(outlines, boards, strict=True)):
        size = max(np.linalg.norm(each[2] - each[0]) for each in (outline, board.outline))
        if all(each.reading and each.reading.sheet for each in (board, other)):
            if np.linalg.norm(board.outline - outline, axis=1).mean() < IN_PLACE * size:
                return k
        elif np.linalg.norm((board.outline - outline).mean(axis=0)) < size / 4:
            return k
    return None


def _in_picture(board: Board, of: Board) -> Board:
    """What is known of a board, with the picture of an earlier look."""
    if isinstance(board.seen, Seen) and isinstance(of.seen, Seen) and board.seen.reading.sheet == of.seen.reading.sheet:
        return replace(board, seen=Seen(of.seen.detection, board.seen.reading))
    return of
