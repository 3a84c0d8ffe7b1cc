"""The players' ratings, if the roster has a column of them."""

import re
import unicodedata

from scanjudge.tournament.names import name_key, tidy
from scanjudge.tournament.roster.files import Row
from scanjudge.tournament.roster.headings import heading, heading_key
from scanjudge.tournament.roster.questions import some
from scanjudge.tournament.roster.rows import Line
from scanjudge.tournament.roster.table import Header
from scanjudge.tournament.roster.words import RATING

_NONE = re.compile(r"\W*|0|n/?a|none|unr(ated)?", re.IGNORECASE)
USUAL, YEARS = range(400, 3001), range(1930, 2031)


def ratings_in(header: Header, rows: list[Row], lines: dict[str, Line], notes: list[str]) -> dict[str, int]:
    """Each player's is in the same list as their name. Whatever may be a rating and is not taken gets a note."""
    cells_of, width = dict(rows), len(header.cells)
    own = min({line.shift for line in lines.values() if line.shift > 0}, default=width)

    def column_of(k: int) -> dict[str, str]:
        texts = {name: _cell(cells_of[line.row], k + line.shift, width) for name, line in lines.items()}
        return {name: text for name, text in texts.items() if not _NONE.fullmatch(text)}

    columns = [k for k, cell in enumerate(header.cells[:own]) if _speaks_of_ratings(cell)]
    if not columns:
        unknown = (k for k in range(own) if heading(header.cells[k]).holds == "unknown")
        if likely := [header.cells[k] for k in unknown if _like_ratings([*map(_number, column_of(k).values())])]:
            notes.append(f"Nobody is rated. If the column {some(likely)} holds ratings, change its header to rating.")
        return {}
    column = min(columns, key=lambda k: _precedence(header.cells[k], [*map(_number, column_of(k).values())]))
    if len(columns) > 1 or heading_key(header.cells[column]) not in RATING:
        notes.append(f"The ratings were taken from column {column + 1}, {some([header.cells[column]])}.")
    texts = column_of(column)
    ratings = {name: number for name, text in texts.items() if (number := _number(text))}
    if odd := [f"{name}: {text}" for name, text in texts.items() if name not in ratings]:
        notes.append(f"Taken as unrated, as a rating is a number from 1 to 9999: {some(odd)}.")
    return ratings


def _speaks_of_ratings(cell: str) -> bool:
    return heading_key(cell).endswith("rating") or not set(re.findall(r"[^\W\d_]+", name_key(cell))).isdisjoint(RATING)


def _precedence(head: str, numbers: list[int | None]) -> tuple[bool, bool, bool]:
    """So that "Rating change" and "Rating date" yield to the ratings."""
    return heading_key(head) != "rating", not _like_ratings(numbers), not heading_key(head).endswith(RATING)


def _like_ratings(numbers: list[int | None]) -> bool:
    """Years and serial numbers lie closer together."""
    usual = [number for number in numbers if number in USUAL and number]
    spread = len(usual) > 1 and max(usual) - min(usual) > 2 * len(usual) and not all(n in YEARS for n in usual)
    return spread and len(usual) > 0.8 * len(numbers)


def _cell(cells: list[str], k: int, width: int) -> str:
    """In a row with a cell too many, the comma of 1,200 may have cut the rating in two."""
    cut = len(cells) > width and re.fullmatch("[1-9],[0-9]{3}", whole := ",".join(map(tidy, cells[k : k + 2])))
    return whole if cut else tidy("".join(cells[k : k + 1]))


def _number(text: str) -> int | None:
    """No rating is one and a half, so 1,500 and 1.500 are both fifteen hundred. Decimals are dropped."""
    text = unicodedata.normalize("NFKC", text)
    if re.fullmatch(r"[1-9](\.[0-9]+)?[eE]\+?0?[0-3]", text):  # a spreadsheet's scientific format
        return int(float(text))
    found = re.fullmatch(r"([0-9][., '’]?[0-9]{3}|[0-9]{3}|[0-9]{1,2}(?![.,][0-9]{3}$))([.,][0-9]+)?", text.strip('="'))
    return int(re.sub(r"\D", "", found[1])) if found else None
