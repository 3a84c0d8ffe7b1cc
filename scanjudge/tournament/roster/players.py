"""Players' names from a roster as people keep one. Whatever is left out is told in a note."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from scanjudge.common.words import listed
from scanjudge.errors import UsageError
from scanjudge.tournament.names import checked_names, name_key, tidy
from scanjudge.tournament.roster.columns import Parts, Table, is_number, joined, picked, under_header, without_header
from scanjudge.tournament.roster.files import MOST_BYTES, MOST_ROWS, Row, Worksheet, decoded, workbook_sheets
from scanjudge.tournament.roster.headings import heading_key, says_name
from scanjudge.tournament.roster.questions import Pick, RosterQuestion, some
from scanjudge.tournament.roster.ratings import ratings_in
from scanjudge.tournament.roster.rows import Line, players
from scanjudge.tournament.roster.table import Header, find_header, split
from scanjudge.tournament.roster.words import TITLE

_ESCAPE = re.compile("_x00[01][0-9A-Fa-f]_")  # how Excel writes a line break or a tab within a cell
_BULLET = re.compile(r"(\d+[.)]\s*|\d+\s+|[-*•–]\s+)(?=\D)")


@dataclass(frozen=True)
class Roster:
    """The players, in order. `notes` tell of every guess that was made, and must reach the user."""

    names: tuple[str, ...]
    notes: tuple[str, ...] = ()
    ratings: Mapping[str, int] = field(default_factory=dict)


def read_roster(
    source: bytes | str,
    *,
    column: str | Sequence[str] | None = None,
    encoding: str | None = None,
    skip_rows: Collection[int] = (),
    keep_rows: Collection[int] = (),
    sheet: str | None = None,
) -> Roster:
    """Read a file's bytes (CSV, XLSX or a plain list) or pasted text. Raises RosterQuestion where it would guess.

    A `column` is a header, or a number from 1. Several are joined. `sheet` is the title of one in a workbook.
    """
    if len(source) > MOST_BYTES:
        raise UsageError(f"The roster is over {MOST_BYTES // 10**6} MB: copy the names into a file of their own.")
    columns = list(filter(None, [column] if isinstance(column, str) else column or ()))
    wanted, guess, separator = next((word for word in columns if not is_number(word)), None), None, None
    notes: list[str] = []
    if isinstance(source, bytes) and source.startswith(b"PK\x03\x04"):
        rows = _in_sight(_chosen(workbook_sheets(source), sheet, wanted, notes), keep_rows, notes)
    elif sheet:
        raise UsageError("Only a workbook has sheets to choose from: leave the sheet out, or give the XLSX file.")
    else:
        text, guess = decoded(source, encoding) if isinstance(source, bytes) else (source, None)
        if max(text.count("\n"), text.count("\r")) > MOST_ROWS:
            raise UsageError(f"The roster has over {MOST_ROWS} rows: copy the names into a file of their own.")
        rows, separator = split(text, wanted)
    whole = [(row, [_ESCAPE.sub(" ", cell) for cell in cells]) for row, cells in rows]
    header = find_header(whole, wanted)
    rows = [(row, _trimmed(cells)) for row, cells in whole if _trimmed(cells)]
    if header:
        lines = _under(header, rows, columns, separator, notes)
    elif columns:
        lines = _lines(rows, picked(Table([], rows), columns), notes)
    else:
        lines = _headless(rows, separator, notes)
    lines = _unnumbered(players(_as_typed(lines), bool(header), skip_rows, keep_rows, notes))
    names = checked_names([line.name for line in lines], [line.row for line in lines])
    if guess and (shown := [name for name in names if not name.isascii()]):
        notes.append(f"The roster was read as {guess}, giving {some(shown)}. If that is wrong, save it as CSV UTF-8.")
    ratings = ratings_in(header, whole, dict(zip(names, lines, strict=True)), notes) if header else {}
    return Roster(names, tuple(notes), ratings)


def _chosen(sheets: dict[str, Worksheet], title: str | None, wanted: str | None, notes: list[str]) -> Worksheet:
    """Of several that could be a roster, one is taken unasked only if it is the first, opens first and has a header."""
    if title:
        if found := next((sheet for other, sheet in sheets.items() if name_key(other) == name_key(title)), None):
            return found
        raise UsageError(f"The workbook has no sheet {title[:40]!r} with anything on it: choose {some([*sheets])}.")
    filled = {title: [" ".join(cells) for _, cells in sheet.rows if any(cells)] for title, sheet in sheets.items()}
    title, *others = [title for title, lines in filled.items() if len(lines) > 1] or [*sheets][:1] or [""]
    if others and not (sheets[title].active and find_header(sheets[title].rows, wanted)):
        picks = [Pick(f"the sheet {t!r}, with {some(filled[t])}", sheet=(t,)) for t in (title, *others)]
        raise RosterQuestion("More than one sheet of the workbook could hold the players.", picks)
    if len(sheets) > 1:
        notes.append(f"Only the workbook's sheet {title!r} was read, not {some([t for t in sheets if t != title])}.")
    return sheets.get(title, Worksheet([], frozenset(), True))


def _in_sight(sheet: Worksheet, keep: Collection[int], notes: list[str]) -> list[Row]:
    hidden = sheet.hidden.difference(keep)
    if unseen := [f"row {row}" for row, cells in sheet.rows if row in hidden and any(cells)]:
        notes.append(f"Left out, as hidden in the workbook: {listed(unseen, 10)}. To have them, clear its filter.")
    return [row for row in sheet.rows if row[0] not in hidden]


def _under(header: Header, rows: list[Row], columns: list[str], separator: str | None, notes: list[str]) -> list[Line]:
    heads = _trimmed(header.cells)
    if above := [" ".join(cells) for row, cells in rows if row < header.row]:
        notes.append(f"Left out, above the header in row {header.row}: {some(above)}.")
    keys = list(map(heading_key, heads))
    rows = [(row, cells) for row, cells in rows if row > header.row and list(map(heading_key, cells)) != keys]
    if separator == "," and len(header.cells) == 1:
        return _whole_lines(rows, separator, notes)
    if again := [row for row, cells in rows if len(cells) > 1 and says_name(cells)]:
        raise UsageError(f"Row {again[0]} of the roster is a second header: keep one table in the file.")
    table = Table(heads, rows)
    lists: list[Parts] = picked(table, columns) if columns else under_header(table) if rows else [(0,)]
    for row, cells in rows:
        if separator and len(cells) > len(header.cells):
            after = cells[min(lists[0][-1] + 1, len(cells) - 1)]
            if (after.startswith(" ") and not heads[-1].startswith(" ")) or lists[0][0] > 0:
                raise UsageError(
                    f"Row {row} of the roster has more cells than the header: "
                    f"put quotes round a cell with {separator!r} in it."
                )
    if len(lists[0]) > 1 and not columns:
        notes.append(f"Each name was joined from the columns {' and '.join(repr(tidy(heads[k])) for k in lists[0])}.")
    if len(lists) > 1:
        notes.append(f"The roster has {len(lists)} lists side by side, and all were taken.")
    return _lines(rows, lists, notes)


def _lines(rows: list[Row], lists: list[Parts], notes: list[str]) -> list[Line]:
    width = max((len(cells) for _, cells in rows), default=0)
    beside = [k for k in range(width) if k not in lists[0]] if len(lists) == 1 else []
    lines = [
        Line(
            row,
            name,
            sum(not joined(cells, (k,)) for k in {parts[0], parts[-1]}),
            tuple(joined(cells, (k,)) for k in beside),
            parts[0] - lists[0][0],
        )
        for parts in lists
        for row, cells in rows
        if (name := joined(cells, parts))
    ]
    if nameless := sorted({row for row, _ in rows} - {line.row for line in lines}):
        notes.append(f"Left out, with no name: row {listed([str(row) for row in nameless], 10)}.")
    return lines


def _headless(rows: list[Row], separator: str | None, notes: list[str]) -> list[Line]:
    """A plain list, or a table in which only one column can be the names."""
    if len(rows) == 1 and len(rows[0][1]) > 1:
        return [Line(k, cell) for k, cell in enumerate(rows[0][1], 1) if tidy(cell)]
    rows = _below_title(rows, notes)
    wide = [cells for _, cells in rows if len(cells) > 1]
    spoken = all(len(cells) == 2 and re.fullmatch(r" [^\d@]+", cells[1]) and not cells[0].isdigit() for cells in wide)
    if not wide or (separator == "," and spoken):
        return _whole_lines(rows, ",", notes)
    parts = without_header(Table([], rows))
    notes.append(f"The roster has no header, so the names were taken from column {parts[0] + 1}.")
    return _lines(rows, [parts], notes)


def _below_title(rows: list[Row], notes: list[str]) -> list[Row]:
    """Lines that read like a title go, unless most lines do. A first line that only stands apart stays, with a note."""
    titles = [bool(TITLE.search(tidy(cells[0]))) and len(cells) == 1 for _, cells in rows]
    count = titles.index(False) if False in titles and not all(titles[-2:]) else 0
    gaps = [k for k in range(1, len(rows)) if rows[k][0] > rows[k - 1][0] + 1]
    if count and gaps and count < gaps[0] <= 3:
        count = gaps[0] if len(gaps) == 1 and len(rows) > 2 * gaps[0] else count
    capitalised = [all(not word.islower() for word in cells[0].split()[-1:]) for _, cells in rows]
    if not count and gaps == [1] and len(rows) > 2 and not capitalised[0] and all(capitalised[1:]):
        count = 1
    if count:
        notes.append(f"Left out, as a title: {some([' '.join(cells) for _, cells in rows[:count]])}.")
    elif gaps == [1]:
        notes.append(f"{some(rows[0][1][:1])} was taken for a player. If it is a title, put the word name below it.")
    return rows[count:]


def _whole_lines(rows: list[Row], separator: str, notes: list[str]) -> list[Line]:
    if commas := [separator.join(cells) for _, cells in rows if len(cells) > 1]:
        notes.append(f"Each line was taken for one name, comma and all: {some(commas)}.")
    return [Line(row, separator.join(cells)) for row, cells in rows]


def _as_typed(lines: list[Line]) -> list[Line]:
    """Without the marks that spreadsheets add to keep text as text."""
    if broken := [line.row for line in lines if "\ufffd" in line.name]:
        raise UsageError(
            f"The name in row {broken[0]} of the roster has a lost letter: retype it, and save as CSV UTF-8."
        )
    return [line._replace(name=tidy(re.sub(r'^="(.*)"$|^\'(?=[=+@-])', r"\1", line.name))) for line in lines]


def _unnumbered(lines: list[Line]) -> list[Line]:
    bare = [line._replace(name=_BULLET.sub("", line.name, count=1)) for line in lines]
    return bare if all(_BULLET.match(line.name) for line in lines) and len({line.name for line in bare}) > 1 else lines


def _trimmed(cells: list[str]) -> list[str]:
    filled = [k for k, cell in enumerate(cells) if tidy(cell)]
    return cells[: filled[-1] + 1] if filled else []
