"""One page as it stands once a person's answers are applied, and how two pages of a game compare."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal

from scanjudge.games.notation import spelt
from scanjudge.judging.answers import NO_PLACES, X_SIDES, about_cells, revised
from scanjudge.judging.numbers import Numbers
from scanjudge.judging.order import Told, narrowed
from scanjudge.judging.reading import Reading
from scanjudge.judging.result import Result
from scanjudge.judging.stored import Summary, reading_from_json, summary_from_json, summary_of
from scanjudge.judging.verdict import rule_on
from scanjudge.sheets.sheet import BOXES
from scanjudge.tournament.storage.records import Scanned

type Order = Literal["same", "earlier", "later", "different"]
EMPTY = frozenset({"empty"})


@dataclass(frozen=True, eq=False)
class View:
    """A page with `answers`, which give cells and links their marks or numbers, and boxes "ticked" or "empty"."""

    scanned: Scanned
    answers: Mapping[str, str] = field(default_factory=dict)

    @property
    def id(self) -> int:
        return self.scanned.id

    @cached_property
    def told(self) -> Told:
        return about_cells(self.answers)

    @property
    def but_numbers(self) -> dict[str, str]:
        """The answers without them."""
        return {**{id: word for id, word in self.answers.items() if id in NO_PLACES}, **self.told.marks}

    @property
    def numbered(self) -> bool:
        return bool(self.scanned.flags.numbers or (self.answers and self.told.numbers))

    @cached_property
    def _counted(self) -> Reading | None:
        """The reading with all that its numbers settle, if it has any."""
        return narrowed(self.reading, self.told) if self.numbered else None

    @property
    def numbers(self) -> Numbers:
        """Those that each cell may hold."""
        return self._counted.numbers if self._counted else {}

    @cached_property
    def possible(self) -> dict[str, frozenset[str]]:
        """What each cell, link and box may hold. Those that were read as surely empty are left out."""
        seen, counted = self.scanned.seen, self._counted
        likeliest, doubts = (counted.marks, counted.doubts) if counted else (seen["marks"], seen["doubts"])
        return {
            **{id: frozenset({mark}) for id, mark in likeliest.items() if mark != "empty"},
            **{id: frozenset(marks) for id, marks in doubts.items()},
            **dict.fromkeys(self.scanned.flags.ticked, frozenset({"ticked"})),
            **dict.fromkeys(self.scanned.flags.unclear_boxes, frozenset({"ticked", "empty"})),
            **{id: frozenset({mark}) for id, mark in self.but_numbers.items() if id != X_SIDES},
        }

    @cached_property
    def verdict(self) -> Summary:
        stored = None if self.answers else _parse_verdict(self.scanned.verdict)
        return stored or _judged(self.scanned, tuple(self.answers.items()))

    @property
    def reading(self) -> Reading:
        return reading_from_json(self.scanned.seen)

    @property
    def over(self) -> bool:
        """Whether it shows a game that has ended, on the board or by a tick."""
        return self.verdict.status in ("won", "drawn") or any(box != "swapped" for box in self.ticked)

    @property
    def bare(self) -> bool:
        """Whether nobody has played on it."""
        scanned = self.scanned
        return self.verdict.status == "open" and not (scanned.seen["marks"] or scanned.flags.ticked or self.answers)

    @property
    def small(self) -> bool:
        """Whether it is from a page of several boards."""
        return "per_page" in (self.scanned.seen["sheet"] or ())

    def answered(self, more: Mapping[str, str]) -> View:
        return View(self.scanned, revised(self.answers, more))

    def result(self) -> Result:
        """The board's whole verdict, with its proof."""
        return rule_on(self.reading, answers=self.answers)

    @property
    def ticked(self) -> tuple[str, ...]:
        flags = self.scanned.flags
        if not (flags.ticked or self.answers):
            return ()
        read = set(flags.ticked) - set(flags.unclear_boxes)
        return tuple(box for box in BOXES if self.answers.get(box, "ticked" if box in read else "") == "ticked")

    @property
    def unclear(self) -> tuple[str, ...]:
        return tuple(box for box in self.scanned.flags.unclear_boxes if box not in self.answers)


@lru_cache(maxsize=4096)
def _parse_verdict(text: str) -> Summary | None:
    """Most of an event's sheets share a few verdicts."""
    return summary_from_json(json.loads(text))


@lru_cache(maxsize=4096)
def _judged(scanned: Scanned, answers: tuple[tuple[str, str], ...]) -> Summary:
    return summary_of(View(scanned, dict(answers)).result())


def order(a: View, b: View, ignoring: Collection[str] = ()) -> Order:
    """Whether `a` can be a picture of the same sheet as `b`: at the same time, earlier in the game, or later.

    A page that is known to follow one with more marks shows that a mark was erased, so the two are "different".
    """
    if a.scanned.reading == b.scanned.reading and a.answers == b.answers:
        return "same"
    if a.scanned.spec != b.scanned.spec:
        return "different"
    behind = ahead = False
    for id in a.possible.keys() | b.possible.keys():
        mine, theirs = a.possible.get(id, EMPTY), b.possible.get(id, EMPTY)
        if id in ignoring or not mine.isdisjoint(theirs):
            continue
        if "empty" in mine:
            behind = True
        elif "empty" in theirs:
            ahead = True
        elif "neutral" not in mine | theirs:  # in Nex, neutral marks change hands in play
            return "different"
        if behind and ahead:
            return "different"
    if (behind and a.scanned.is_captured_after(b.scanned)) or (ahead and b.scanned.is_captured_after(a.scanned)):
        return "different"
    return "earlier" if behind else "later" if ahead else "same"


def viewed(pages: Sequence[Scanned], answers: Mapping[int, Mapping[str, str]]) -> list[View]:
    """The pages of one game, each with its own answers and those that carry over from another photo of its sheet."""
    answered = [View(page, answers[page.id]) for page in pages if page.id in answers]
    if not answered:
        return [View(page) for page in pages]
    views = []
    for page in pages:
        carried: dict[str, str] = {}
        for source in answered:
            if source.id != page.id:
                carried = revised(carried, _carried(source, View(page)))
        views.append(View(page, revised(carried, answers.get(page.id, {}))))
    return views


def _carried(source: View, target: View) -> dict[str, str]:
    """An answer holds for a photo that has the same doubt or the same misreading. "Empty" holds only until a move."""
    read = View(source.scanned)
    when = order(read, target, {*source.answers, *BOXES})
    lasting = when == "earlier" and not any("neutral" in marks for marks in target.possible.values())

    def open_to(id: str) -> bool:
        marks = target.possible.get(id, EMPTY)
        return len(marks) > 1 or marks == read.possible.get(id, EMPTY)

    marks = {id: mark for id, mark in source.but_numbers.items() if open_to(id)}
    numbers = {
        id: spelt(None, number)
        for id, number in source.told.numbers.items()
        if open_to(id) or target.possible.get(id, EMPTY) != EMPTY
        if len(seen := target.numbers.get(id, ())) != 1 or seen == read.numbers.get(id)
    }
    return {id: word for id, word in revised(marks, numbers).items() if when == "same" or (lasting and word != "empty")}
