"""A roster file as text or as a workbook's rows, however it was saved."""

import io
import itertools
import re
import warnings
import zipfile
from contextlib import closing
from typing import NamedTuple
from xml.etree import ElementTree

import chardet

from scanjudge.errors import UsageError

type Row = tuple[int, list[str]]
"""Its number in the file, from 1, and its cells."""

MOST_BYTES, MOST_UNPACKED = 10_000_000, 100_000_000
MOST_ROWS, MOST_COLUMNS = 20_000, 200
NOT_A_ROSTER = "The roster is not CSV, XLSX or plain text: save it as one of those."
SAVED_AS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *(f"cp{page}" for page in (850, 866, 874, 932, 949, *range(1250, 1259))),
    *("mac-roman", "iso8859-2", "koi8-r", "euc-jis-2004", "gb18030", "big5hkscs"),
)
"""What office programs save text in. A file as short as a roster also fits many encodings that nobody uses."""
_OTHER_FILES = (b"%PDF", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"\x1f\x8b", b"\xff\xd8\xff", b"\x89PNG")


class Worksheet(NamedTuple):
    """`hidden` has the numbers of the rows that are out of sight, as a filter puts them. The `active` one opens."""

    rows: list[Row]
    hidden: frozenset[int]
    active: bool


def decoded(data: bytes, encoding: str | None) -> tuple[str, str | None]:
    """The text and, if it was detected as something other than Unicode, that encoding."""
    chosen = encoding or chardet.detect(data, include_encodings=SAVED_AS)["encoding"]
    if chosen is None or data.startswith(_OTHER_FILES):
        raise UsageError(NOT_A_ROSTER)
    try:
        return data.decode(chosen), None if encoding or chosen.lower().startswith(("utf", "ascii")) else chosen
    except LookupError, ValueError:
        raise UsageError(f"The roster cannot be read as {chosen[:40]}: save it as CSV UTF-8 or XLSX.") from None


def workbook_sheets(data: bytes) -> dict[str, Worksheet]:
    """Each visible sheet that has any rows, by title. A formula with no text for a value is taken as typed."""
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MOST_UNPACKED:
            raise UsageError("The workbook is too large for a roster: copy the names into a new one.")
        values, typed = _cells(data, True), _cells(data, False)
    except UsageError:
        raise
    except Exception as error:  # the parsers raise whatever a damaged or foreign file leads them to
        raise UsageError(NOT_A_ROSTER) from error
    sheets = {}
    for title, (rows, hidden, active) in values.items():
        both = enumerate(zip(rows, typed[title][0], strict=False), 1)
        texts = [(number, list(itertools.starmap(_text, zip(*row, strict=False)))) for number, row in both]
        if any(any(cells) for _, cells in texts):
            sheets[title] = Worksheet(texts, hidden, active)
    return sheets


def _cells(data: bytes, values: bool) -> dict[str, tuple[list[tuple[object, ...]], frozenset[int], bool]]:
    import openpyxl

    sheets = {}
    quietly = warnings.catch_warnings(action="ignore")  # about styles and extensions, which do not matter here
    with quietly, closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values)) as book:
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()
                rows = [row[:MOST_COLUMNS] for row in itertools.islice(sheet.iter_rows(values_only=True), MOST_ROWS)]
                hidden = _hidden(data, sheet._worksheet_path) if values else frozenset()
                sheets[sheet.title] = rows, hidden, sheet is book.active
    return sheets


def _hidden(data: bytes, part: str) -> frozenset[int]:
    """openpyxl tells this only of a workbook that it has loaded whole, which may take minutes."""
    with zipfile.ZipFile(io.BytesIO(data)) as book, book.open(part) as xml:
        rows = (element for _, element in ElementTree.iterparse(xml) if element.tag.endswith("}row"))
        numbered = enumerate(itertools.islice(rows, MOST_ROWS), 1)
        return frozenset(int(row.get("r", k)) for k, row in numbered if row.get("hidden") in ("1", "true"))


def _text(value: object, typed: object) -> str:
    if isinstance(value, str):
        return value
    formula = isinstance(typed, str) and not re.search(r"[A-Z]\$?\d", typed)  # such as =1+1, which refers to no cell
    return str(typed) if formula else "" if value is None else str(value)
