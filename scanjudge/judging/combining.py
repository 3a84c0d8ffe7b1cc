"""Two readings of one sheet, a moment apart, as one. Each place is as its best look showed it, and never surer."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal

from scanjudge.judging.order import as_written, narrowed
from scanjudge.judging.reading import TROUBLES, Reading
from scanjudge.sheets.sheet import BOXES

type Change = Literal["none", "gained", "other"]


def change(old: Reading, new: Reading) -> Change:
    """Whether the later reading surely shows more marks, or what no play could have made of the earlier one."""
    if (old.spec, old.sheet) != (new.spec, new.sheet):
        return "other"
    guessed = any(reading.kinds and not reading.kinds.assumed for reading in (old, new))  # which colour is called X
    found: Change = "none"
    for id in (*old.marks, *BOXES):
        before, now = _possible(old, id), _possible(new, id)
        if before.isdisjoint(now) and not (guessed and "empty" not in before | now):
            if "empty" not in before and "neutral" not in before | now:  # in Nex, neutral marks change hands
                return "other"
            found = "gained"
    return found


def unsure(reading: Reading) -> tuple[str, ...]:
    return *reading.doubts, *reading.unclear_boxes


def combined(old: Reading, new: Reading, hidden: Collection[str]) -> Reading:
    """`new`, with what `old` knew of its doubts. The `hidden` ones are covered, or show no new ink.

    A place that was empty stays so only while it is hidden and no mark is gained: any other doubt may be a move.
    Colours and strange signs are named for a whole board at once, so of such readings the better one is taken whole.
    """
    gained = change(old, new) == "gained"
    if _is_whole(old) or _is_whole(new):
        fresh = gained or any(_possible(old, id) == {"empty"} for id in unsure(new) if id not in hidden)
        return new if (fresh and not _is_troubled(new)) or gained or len(unsure(new)) <= len(unsure(old)) else old
    old, new = as_written(old), as_written(new)

    def stands(id: str) -> bool:
        before = _possible(old, id)
        if "empty" in before:
            return id in hidden and not gained and (len(before) == 1 or old.looks.get(id) not in ("covered", "unseen"))
        return before <= _possible(new, id) and new.looks.get(id) not in ("scribbled", "both")

    kept = {id for id in unsure(new) if stands(id)}
    source = {id: old if id in kept else new for id in (*new.marks, *BOXES)}
    numbers = {id: _numbers(old, new, id, id in kept) for id in {**old.numbers, **new.numbers}}
    both = replace(
        new,
        marks={id: source[id].marks[id] for id in new.marks},
        doubts={id: source[id].doubts[id] for id in new.doubts if id in source[id].doubts},
        looks={id: source[id].looks[id] for id in new.doubts if id in source[id].looks},
        ticked=tuple(box for box in BOXES if box in source[box].ticked),
        unclear_boxes=tuple(box for box in BOXES if box in source[box].unclear_boxes),
        numbers={id: each for id, each in numbers.items() if each},
    )
    return narrowed(both)


def _numbers(old: Reading, new: Reading, id: str, kept: bool) -> tuple[int, ...]:
    """Those of the look that is surer of the cell's number or, if the two disagree, those of both."""
    before, now = old.numbers.get(id, ()), new.numbers.get(id, ())
    if "empty" in _possible(old, id):
        return before if kept else now
    if not kept and "empty" in _possible(new, id):  # it may have been struck out since
        return now
    if not (before and now) or {*before} <= {*now}:
        return before or now
    return now if {*now} <= {*before} else tuple(dict.fromkeys((*now, *before)))


def _is_whole(reading: Reading) -> bool:
    return bool(reading.kinds) or _is_troubled(reading)


def _is_troubled(reading: Reading) -> bool:
    return any(warning.code in TROUBLES for warning in reading.warnings)


def _possible(reading: Reading, id: str) -> set[str]:
    if id in reading.marks:
        return set(reading.doubts.get(id, (reading.marks[id],)))
    return {"ticked", "empty"} if id in reading.unclear_boxes else {"ticked" if id in reading.ticked else "empty"}
