"""Finding the table in a roster's text, and its header."""

import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass

from scanjudge.tournament.names import name_key
from scanjudge.tournament.roster.files import Row
from scanjudge.tournament.roster.headings import heading, heading_key, says_name

SEPARATORS = ("\t", ";", ",", "|")
HEADER_WITHIN = 60  # rows that are not blank


@dataclass(frozen=True)
class Header:
    row: int
    cells: list[str]


def find_header(rows: list[Row], wanted: str | None) -> Header | None:
    """The row that names the column: one with a header that is known as it stands, or else one that speaks of names."""
    if wanted:
        return _header(rows, lambda cell: name_key(cell) == name_key(wanted), True)
    return _header(rows, lambda cell: heading(cell).rank is not None, False) or _header(
        rows, lambda cell: heading(cell).holds in ("name", "given", "family") and len(cell) < 80, False
    )


def _header(rows: list[Row], fits: Callable[[str], bool], anywhere: bool) -> Header | None:
    """A title may say "Players" too, so the last and widest before any data is taken."""
    filled = [row for row in rows if any(cell.strip() for cell in row[1])][:HEADER_WITHIN]
    best, widest, below = None, 0, 0
    for place, (number, cells) in enumerate(filled):
        width = sum(bool(cell.strip()) for cell in cells)
        first = place < 2 and (best is None or width > widest or width == 1)
        if (
            any(map(fits, cells))
            and width >= widest
            and (first or anywhere or says_name(cells) or _starts(rows, number))
        ):
            if best is None or list(map(heading_key, cells)) != list(map(heading_key, best.cells)):
                best, widest, below = Header(number, cells), width, 0
        elif best and (widest > 1 or says_name(best.cells)) and (below := below + 1) == 2:
            break
    return best


def _starts(rows: list[Row], number: int) -> bool:
    """Whether a row follows a gap or narrower rows, unlike a player called Child or a row that says "member"."""
    widths = [sum(bool(cell.strip()) for cell in cells) for row, cells in rows if row <= number]
    return widths[-2] == 0 or max(widths[:-1]) < widths[-1]


def split(text: str, wanted: str | None) -> tuple[list[Row], str]:
    """The rows and their separator: the one that gives the widest header or, with none, that cuts most lines."""
    text = re.sub("\r\n|[\r\x85\u2028\u2029]", "\n", text).replace("\ufeff", "").rstrip("\x1a\0")
    text = re.sub(r"^```\w*$", "", text, flags=re.MULTILINE)
    hint = re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE)
    text = text[hint.end() - 1 :] if hint else text
    tables = {separator: _rows(text, separator) for separator in (SEPARATORS if not hint else hint[1])}
    if not any(separator in text for separator in tables) and re.search(r"\S  +\S", text):
        aligned = _rows(re.sub(r"(?<=\S)  +", "\t", text), "\t")
        if (header := find_header(aligned, wanted)) and len(list(filter(None, header.cells))) > 1:
            return aligned, "\t"

    def merit(separator: str) -> tuple[int, int]:
        header = find_header(tables[separator], wanted)
        return len(header.cells) if header else 0, sum(len(cells) > 1 for _, cells in tables[separator])

    best = max(tables, key=merit)
    return tables[best], best


def _rows(text: str, separator: str) -> list[Row]:
    quote = "'" if re.search(r"^(.*\W)?'name'", text, re.IGNORECASE | re.MULTILINE) else '"'
    text = re.sub(f"(?<={re.escape(separator)}) +(?={quote})", "", text)

    def parse(text: str) -> list[list[str]]:
        return list(csv.reader(io.StringIO(text), delimiter=separator, quotechar=quote, strict=True))

    def alone(line: str) -> list[str]:
        try:
            return parse(line + "\n")[0]
        except csv.Error, ValueError:
            return line.split(separator)

    try:
        return list(enumerate(parse(text), 1))
    except csv.Error, ValueError:  # a stray quotation mark must not swallow the rows below it
        return list(enumerate(map(alone, text.split("\n")), 1))
