"""Version 1's code, with the number of boards to a page in place of the paper."""

from dataclasses import replace

from scanjudge.sheets.sheet import Sheet
from scanjudge.sheets.v1 import code as v1

VERSION = 2
COUNTS = (2, 4, 6)


def encode(sheet: Sheet) -> list[int]:
    return v1.squares(sheet, VERSION, COUNTS.index(sheet.per_page))


def sheet_with(fields: dict[str, int]) -> Sheet | None:
    sheet = v1.sheet_with(fields | {"paper": 0})
    return replace(sheet, per_page=COUNTS[fields["paper"]]) if sheet and fields["paper"] < len(COUNTS) else None
