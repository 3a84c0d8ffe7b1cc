"""Rows that are no player's: totals, headings and remarks. They are known by breaking the pattern of the others.

One is left out only on two signs that agree. On one alone, the organiser is asked.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from scanjudge.tournament.names import name_key, tidy
from scanjudge.tournament.roster.questions import Pick, RosterQuestion, some
from scanjudge.tournament.roster.words import ERROR, NO_PLAYER, SPEAK_OF_NAMES, SUMMARY

MOST_MARKS = 200  # for one piece of work; a larger number is a rating, a year or an id


class Line(NamedTuple):
    """A row with a name: how many of the name's `parts` it lacks, and its `other` cells by column.

    Of lists that lie side by side, its own is `shift` columns to the right of the first.
    """

    row: int
    name: str
    lacks: int = 0
    other: tuple[str, ...] = ()
    shift: int = 0


def players(
    lines: list[Line], headed: bool, skip: Collection[int], keep: Collection[int], notes: list[str]
) -> list[Line]:
    """`skip` and `keep` are the rows that the organiser has spoken of."""
    rest = [line for line in lines if line.row in keep or not (NO_PLAYER.match(line.name) or ERROR.search(line.name))]
    rest = [line for line in rest if line.row not in skip]
    signs = Counter(row for row in _signs(rest, headed) if row not in keep)
    signs.update(line.row for line in rest if line.row in signs and SUMMARY.search(line.name))
    ends = (line for line in (*rest[:1], *rest[-1:]) if line.row not in keep)
    signs |= Counter({line.row: 1 for line in ends if all(map(SUMMARY.fullmatch, line.name.split()))})
    signs |= Counter({line.row: 1 for line in rest[:1] if not headed and line.row not in keep and _heads_a_list(rest)})
    if odd := [line for line in rest if signs[line.row] == 1]:
        rows, names = tuple(line.row for line in odd), some([line.name for line in odd])
        where = f"row{'s' * (len(rows) > 1)} {', '.join(map(str, rows))}"
        picks = [Pick(f"a list without {names}", skip_row=rows), Pick(f"a list with {names}", keep_row=rows)]
        raise RosterQuestion(f"The roster's {where} may be no player's.", picks)
    kept = [line for line in rest if not signs[line.row]]
    players_kept = set(kept)
    if dropped := [line.name for line in lines if line not in players_kept]:
        notes.append(f"Left out, as no player's name: {some(dropped)}.")
    return kept


def _heads_a_list(lines: list[Line]) -> bool:
    """Whether the first line speaks of names in some language, or is written unlike all the rest."""
    first, *shapes = (
        (name.isupper(), name.split()[-1].islower(), name.lower() == name.upper())
        for name in (line.name or "-" for line in lines)
    )
    unlike = len(shapes) > 2 and len(set(shapes)) == 1 and first not in shapes
    return unlike or not set(re.split(r"[\s,/-]+", name_key(lines[0].name))).isdisjoint(SPEAK_OF_NAMES)


def _signs(lines: list[Line], headed: bool) -> Iterator[int]:
    """A row's number, once for each way in which it is odd."""
    if len(lines) < 3:
        return
    whole = [line for line in lines if not line.lacks and _plain(line.name)]
    full = [line for line in whole if any(line.other)]
    usual = [k for k in range(len(lines[0].other)) if full and all(line.other[k] for line in full)]
    one_word = {line.row for line in full or whole if _one_word(line.name)}
    strange = sum(not _plain(line.name) for line in lines)
    for place, line in enumerate(lines):
        short = _one_word(line.name) and one_word <= {line.row} and len(whole) > 1
        unlike = not _plain(line.name) and strange <= 1 + len(lines) // 5
        gaps = len(whole) > 1 and any(not line.other[k] for k in usual)
        bare = len(full) > len(lines) / 2 and not any(line.other)
        if (line.lacks and gaps) or (bare and (short or unlike)) or line.name.endswith(":"):
            yield line.row
        if place in (0, len(lines) - 1):
            others, top = lines[:place] + lines[place + 1 :], place == 0 and not headed
            maximum = place == 0 and _is_maximum(line, others, short or unlike or bool(SUMMARY.search(line.name)))
            yield from [line.row] * max(maximum, _at_an_end(line, others, top, short, unlike))


def _at_an_end(line: Line, others: list[Line], top: bool, short: bool, unlike: bool) -> int:
    """The signs that the first or last row is a header, which only one at the very `top` can be, or a summary."""
    columns = [(text, [other.other[k] for other in others]) for k, text in enumerate(line.other)]
    worded, summary = any(_heads(*column) for column in columns), bool(SUMMARY.search(line.name))
    if top and (worded or (short and len(others) > 2 and not columns)):
        return 1 + worded
    if worded and unlike:
        return 1 + (_number(line.name) is not None)
    if unlike and _counts(line, others):
        return 1 + (":" in line.name)
    suspect = short or unlike or summary or line.lacks > 0
    return int(any(_sums(*column, suspect) for column in columns))


def _is_maximum(line: Line, others: list[Line], odd: bool) -> bool:
    """Whether a gradebook's first row gives the most that can be scored. It is `odd`, or lacks what the rest have.

    Before any work is set it has no scores, and only its gaps tell.
    """
    columns = [(text, [other.other[k] for other in others]) for k, text in enumerate(line.other)]
    scores = [column for column in columns if _number(column[0]) is not None]
    gaps = sum(not text and all(rest) for text, rest in columns)
    if not scores:
        return gaps > 1
    return (odd or gaps > 0) and all(_tops(*column) for column in scores)


def _plain(name: str) -> bool:
    return not re.search(r"[\d:=]", name)


def _one_word(name: str) -> bool:
    return " " not in name and name.lower() != name.upper()


def _number(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(r"-?[0-9]{1,9}([.,][0-9]+)?", text) else None


def _counts(line: Line, others: list[Line]) -> bool:
    """Whether the name says how many others there are, and is not a second Ben's."""
    stem = tidy(re.sub(r"\d", "", line.name))
    return re.findall(r"\d+", line.name) == [str(len(others))] and all(other.name != stem for other in others)


def _sums(text: str, others: list[str], suspect: bool) -> bool:
    """Whether a cell is the total, mean or count of the rest of its column, which small scores can be by chance."""
    value, numbers = _number(text), [number for other in others if (number := _number(other)) is not None]
    if value is None or numbers == list(range(1, len(numbers) + 1)) == list(range(1, round(value))) != []:
        return False
    total = len(numbers) > 1 and math.isclose(value, sum(numbers)) and value > max(numbers)
    if not suspect:
        return total and (value > 2 * max(numbers) or value > 20)
    mean = len(set(numbers)) > 1 and abs(value - sum(numbers) / len(numbers)) < 0.06
    return total or mean or (not numbers and value == len(others))


def _tops(text: str, others: list[str]) -> bool:
    """Whether a cell could be the most that can be scored in its column: a whole number that nobody passes."""
    value, numbers = _number(text) or 0, [number for other in others if (number := _number(other)) is not None]
    return 0 < value <= MOST_MARKS and value == round(value) and value >= max(numbers, default=0)


def _heads(text: str, others: list[str]) -> bool:
    """Whether a cell has a word where the rest of its column has numbers or addresses."""
    return bool(re.fullmatch(r"[^\d@]{2,}", text)) and all(re.search(r"[\d@]", other) for other in others)
