"""Which of a table's columns hold the players' names. Where two could, the organiser is asked."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from scanjudge.errors import UsageError
from scanjudge.tournament.names import name_key, tidy
from scanjudge.tournament.roster.files import Row
from scanjudge.tournament.roster.headings import Heading, heading, heading_key, is_ordinal
from scanjudge.tournament.roster.questions import Pick, RosterQuestion, some
from scanjudge.tournament.roster.words import PARTICLES

type Parts = tuple[int, ...]
"""The columns that are joined into a name, in the order in which they are said."""
NO_COLUMN = "The roster has no column called name."
_NO_NAME = re.compile(r"[A-Z]{1,3}|[a-z]|(\S+ ){5}.*|(?i:yes|no|true|false|ja|nein|oui|non|male|female|none)")


@dataclass(frozen=True)
class Table:
    """`heads` is empty if it has no header."""

    heads: list[str]
    rows: list[Row]

    def values(self, column: int) -> list[str]:
        return [text for _, cells in self.rows if column < len(cells) and (text := tidy(cells[column]))]

    def names(self, parts: Parts) -> list[str]:
        return [name for _, cells in self.rows if (name := joined(cells, parts))]

    @cached_property
    def wordy(self) -> list[int]:
        """The columns in which most cells could be a name, or part of one."""
        width = max((len(cells) for _, cells in self.rows), default=0)
        columns = ((k, self.values(k)) for k in range(width))
        return [k for k, texts in columns if 2 * sum(bool(re.fullmatch(r"[^\d@]+", t)) for t in texts) > len(texts)]

    def like_names(self, column: int) -> bool:
        """Whether a column is filled with words that differ from row to row, as names do and remarks do not."""
        texts = self.values(column)
        proper = {text for text in texts if not _NO_NAME.fullmatch(text)}
        return column in self.wordy and len(proper) > max(0.6 * len(texts), 0.25 * len(self.rows))

    def one_word(self, column: int) -> bool:
        """Whether it could hold half of each name. Scripts without capitals often write a whole one as one word."""
        texts = self.values(column)
        return 2 * sum(" " not in text and text.lower() != text.upper() for text in texts) > len(texts)

    def all_particles(self, column: int) -> bool:
        """Whether it holds what stands before some surnames, such as "van der"."""
        words = [word for text in self.values(column) for word in name_key(text).split()]
        return column in self.wordy and set(words) <= set(PARTICLES) and not any(map(str.isupper, self.values(column)))

    def repeats(self, part: int, whole: int) -> bool:
        """Whether one column only says again what another does."""
        pairs = [(joined(cells, (part,)), joined(cells, (whole,))) for _, cells in self.rows]
        return 2 * sum(bool(a) and _words(a) <= _words(b) for a, b in pairs) > len(pairs)


def joined(cells: list[str], parts: Parts) -> str:
    return tidy(" ".join(cells[k] for k in parts if k < len(cells)))


def picked(table: Table, wanted: Sequence[str]) -> list[Parts]:
    """What `--column` says. A header that stands twice, or numbers with commas, give lists that lie side by side."""
    columns = []
    for word in wanted:
        if is_number(word):
            columns.append([int(number) - 1 for number in word.split(",")])
        elif found := [k for k, head in enumerate(table.heads) if name_key(head) == name_key(word)]:
            columns.append(found)
        else:
            raise UsageError(f"The roster has no column {word[:40]!r}: give its header as it is there, or its number.")
    return list(zip(*columns, strict=False))


def is_number(word: str) -> bool:
    return bool(re.fullmatch("[1-9][0-9]{0,2}(,[1-9][0-9]{0,2})*", word))


def under_header(table: Table) -> list[Parts]:
    """The parts of a name in each of the lists that lie side by side, which is nearly always one."""
    keys = [heading_key(head) for head in table.heads]
    for width in range(2, len(keys)):
        alike = keys[width:] == keys[:-width] and len(set(keys)) > 1
        if alike and not any(keys[len(keys) - width : width]):  # whole blocks, but for a gap after the last
            parts = _parts(table, range(width))
            return [tuple(k + start for k in parts) for start in range(0, len(keys), width)]
    return [_parts(table, range(len(keys)))]


def _parts(table: Table, among: range) -> Parts:
    heads = {k: heading(table.heads[k]) for k in among}
    usable = [k for k in among if k in table.wordy] if any(k in table.wordy for k in among) else list(among)

    def holding(what: str) -> list[int]:
        return sorted((k for k in usable if heads[k].holds == what), key=lambda k: _precedence(heads[k]))

    wholes, givens, families = holding("name"), holding("given"), holding("family")
    pair = len(families) == 2 and all(is_ordinal(table.heads[k]) for k in families)
    given, family = tuple(givens[:1]), tuple(sorted(families) if pair else families[:1])
    rivals = [
        k for group in (givens, [] if pair else families) if group and heads[group[0]].rank is None for k in group[1:]
    ]
    parts = given + family
    if wholes:
        whole, lone = wholes[0], bool(given) != bool(family)
        half = lone and not table.repeats(parts[0], whole) and (heads[whole].half or table.one_word(whole))
        if half:
            parts = (*given, whole) if given else (whole, *family)
        elif len(parts) < 2 or heads[whole].rank is not None:
            rivals += [k for k in parts if not table.repeats(k, whole)]
            parts = (whole,)
        sure = heads[whole].rank is not None or whole not in parts
        rivals += [k for k in wholes if heads[k].rank is not None or heads[k].of_player or not sure]
    if len(parts) == 1 and heads[parts[0]].rank is None:
        rivals += holding("unknown")
    elif len(parts) == 1:
        half = table.one_word(parts[0]) and (heads[parts[0]].half or not wholes)
        rivals += [k for k in holding("unknown") if heads[k].of_player or (half and abs(k - parts[0]) == 1)]
    rivals = [k for k in rivals if not table.all_particles(k)]
    rivals = [k for k in rivals if k not in parts and table.like_names(k) and not _same_people(table, k, parts)]
    if rivals or not parts:
        question = "More than one column of the roster could hold the names." if parts else NO_COLUMN
        raise _ask(table, question, parts, sorted({*parts, *rivals}) if parts else table.wordy)
    infixes = [k for k in among if k not in parts and len(parts) > 1 and table.all_particles(k)]
    return (*parts[:1], *infixes[:1], *parts[1:])


def without_header(table: Table) -> Parts:
    """The only column that can be the names, if the first row is as the others are."""
    first, wordy = table.rows[0][1], table.wordy
    others = [k for k in range(len(first)) if k not in wordy and table.values(k)]
    data = any(re.search(r"[\d@]", first[k]) for k in others)
    if len(wordy) == 1 and (data or not others):
        return (wordy[0],)
    readings = [table] if data else [Table(first, table.rows[1:]), *([] if others else [table])]
    picks = [
        replace(pick, skip_row=(table.rows[0][0],)) if reading.heads and all(map(is_number, pick.column)) else pick
        for reading in readings
        for pick in _picks(reading, (), wordy)
    ]
    raise RosterQuestion(NO_COLUMN, picks) if picks else _nothing()


def _ask(table: Table, question: str, likeliest: Parts, columns: list[int]) -> UsageError:
    picks = _picks(table, likeliest, columns)
    return RosterQuestion(question, picks) if picks else _nothing()


def _nothing() -> UsageError:
    return UsageError("The roster has no column called name, and none that looks like one: give one name in each row.")


def _picks(table: Table, likeliest: Parts, columns: list[int]) -> list[Pick]:
    columns = [k for k in columns if k in likeliest or table.like_names(k)] or columns
    halves = [k for k in columns if table.one_word(k)]
    pairs = [(a, b) for a, b in itertools.pairwise(columns) if a in halves or b in halves]
    ways = [likeliest, *([tuple(halves)] if len(halves) == 3 else []), *pairs, *((k,) for k in columns)]
    keys = [name_key(head) for head in table.heads]

    def word(k: int) -> str:
        plain = k < len(keys) and keys[k] and keys.count(keys[k]) == 1 and not is_number(keys[k])
        return tidy(table.heads[k]) if plain and len(keys[k]) <= 40 else str(k + 1)

    picks = [Pick(some(table.names(way)), tuple(map(word, way))) for way in dict.fromkeys(ways) if way]
    if len(whole := [k for k in columns if k not in halves]) > 1:
        count = sum(len(table.values(k)) for k in whole)
        picks.append(Pick(f"all {count} names in those columns", (",".join(str(k + 1) for k in whole),)))
    return picks


def _precedence(head: Heading) -> tuple[bool, int, bool]:
    return head.rank is None, head.rank or 0, not head.of_player


def _same_people(table: Table, column: int, parts: Parts) -> bool:
    within = len(parts) > 1 and all(table.repeats(k, column) for k in parts)
    return within or any(table.repeats(column, k) for k in parts)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", name_key(text)))
