"""The geometry and code of a sheet, by the version of the format that it was printed in. A new one is added here."""

from enum import Enum

from scanjudge.common.shapes import Shape
from scanjudge.games.board import BoardSpec
from scanjudge.sheets.layout import Layout
from scanjudge.sheets.sheet import Sheet
from scanjudge.sheets.unmarked import unmarked_layout
from scanjudge.sheets.v1 import code, placing
from scanjudge.sheets.v2 import code as small_code
from scanjudge.sheets.v2 import placing as small

_CODES = {1: code, 2: small_code}


class Later(Enum):
    """A sound code whose contents this release does not know."""

    SHEET = "sheet"


def layout_of(sheet: Sheet) -> Layout:
    if sheet.version == 1:
        return placing.layout(sheet.board, sheet.paper, sheet.counters)
    return small.layout(sheet.board, sheet.per_page, sheet.counters)


def code_of(sheet: Sheet) -> list[Shape]:
    """The print that tells this sheet from others of its layout."""
    return placing.code_shapes(layout_of(sheet), _CODES[sheet.version].encode(sheet))


def decode(word: int) -> Sheet | Later | None:
    """What a code's squares name, as one number with the first as its highest bit; None if they are damaged."""
    if (fields := code.fields_in(word)) is None:
        return None
    known = _CODES.get(fields["version"])
    return (known.sheet_with(fields) if known else None) or Later.SHEET


def layout_for(spec: BoardSpec, sheet: Sheet | None) -> Layout:
    """That of a board on one of our sheets, or on none."""
    return layout_of(sheet) if sheet else unmarked_layout(spec.size)
