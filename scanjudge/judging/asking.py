"""The next thing to ask a person about a numbered sheet, wherever they are asked one cell at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scanjudge.judging.reading import NO_NUMBER
from scanjudge.judging.result import Result

MOST_OFFERED = 4  # numbers, beside which any other may be typed


@dataclass(frozen=True)
class Query:
    """`numbers` are the answers to offer, in rising order so as not to lead, and `marks` says to offer those too.

    It is one of the `left` cells that keep the order unsure. It is `bare` if its mark may have no number.
    """

    cell: str
    text: str
    numbers: tuple[int, ...]
    marks: bool
    left: int
    bare: bool = False


def query_of(result: Result) -> Query | None:
    """About the first decisive cell, if there is one. Cells with a number come first: they show which are missing."""
    unclear = result.unclear_moves
    if not unclear or result.asks not in (None, "cells"):
        return None
    cell = result.decisive[0] if result.decisive else min(unclear, key=lambda id: not unclear[id])
    if cell not in unclear:
        return None
    if len(unclear[cell]) == 1:
        return Query(cell, f"Whose is the {unclear[cell][0]} in {cell}?", (), True, len(unclear))
    query = between(cell, unclear[cell] or (NO_NUMBER, *_missing(result)), bool(result.decisive), len(unclear))
    alike = [id for id in unclear if id != cell and {*unclear[id]} == {*unclear[cell]}]
    paired = len(alike) == 1 and len(unclear[cell]) == 2 and all(unclear[cell])
    return replace(query, text=f"{query.text} Compare it with {alike[0]}.") if paired else query


def between(cell: str, numbers: Sequence[int], marks: bool, left: int = 1) -> Query:
    """`numbers` has the likeliest first."""
    offered = tuple(sorted([*dict.fromkeys(filter(None, numbers))][:MOST_OFFERED]))
    text = f"What is in {cell}?" if marks else f"Which number is in {cell}?"
    return Query(cell, text, offered, marks, left, NO_NUMBER in numbers and not marks)


def _missing(result: Result) -> list[int]:
    """The numbers that no cell was read to hold, unless they are too many to choose from."""
    last = max([len({*result.numbers, *result.unclear_moves}), *result.numbers.values()])
    missing = sorted({*range(1, last + 1)} - {*result.numbers.values()})
    return missing if len(missing) <= MOST_OFFERED else []
