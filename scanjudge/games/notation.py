"""Typed cells, read leniently.

"1,3", "(1, 3)" and "c1" are one cell. Spaces, commas, semicolons, dashes or arrows may stand between cells, and a
list may be pasted from JSON or Python with its brackets and quotation marks.
"""

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import partial

from scanjudge.errors import UsageError
from scanjudge.games.board import PLAYERS, Board, Mark
from scanjudge.games.rules import Game

MOST_CHARACTERS = 100_000  # four times every peg and link of the largest board
MOST_PARTS = 3  # of an id, as in 2,3,a
UNNUMBERED = "unnumbered"
_TIDYING = (
    (r"[\u200b-\u200f\ufeff]", ""),  # invisible, and pasted along with the rest
    (r"[-‐-―−→>]+", "-"),
    (r"[][(){}'\"‘’“”; ]{2,}|[][(){}'\"‘’“”]", ";"),
    (r"[ ;]?-[ ;]?", "-"),
    (r"(?<![^ ;-])([0-9]+) ?, (?=[0-9]+,?(?![^ ;.-]))", r"\1,"),  # "1, 3", but not "1,3, 2,3"
    (r"(?<=[0-9]), ([a-z])(?![^ ;,-])", r",\1"),  # "2,3, a"
    (r"(?<![0-9])0+(?=[0-9])", ""),
    (r"(?<=[0-9]),(?=[0-9]+,[0-9]+-)", " "),  # links with only commas between them
)
_LETTER_NUMBER = re.compile(r"(?<![^-])([a-z])([0-9]{1,2})(?![^-])")
_LETTERED = re.compile(r"(?<![a-z])[a-z][0-9]", re.IGNORECASE)
_ROW_COLUMN = re.compile(r"\(([0-9]+,[0-9]+)\)|([0-9]+,[0-9]+)")
_NUMBERED = re.compile(rf"([xo]?) ?([1-9][0-9]{{0,2}}|{UNNUMBERED})|([1-9][0-9]{{0,2}}|{UNNUMBERED}) ?([xo])")
_MARKS: dict[str, Mark] = {
    **dict.fromkeys(("x",), "X"),
    **dict.fromkeys(("o", "0"), "O"),
    **dict.fromkeys(("empty", "e", ".", "-", "none", "blank"), "empty"),
    **dict.fromkeys(("neutral", "n"), "neutral"),
    **dict.fromkeys(("drawn", "link"), "drawn"),
}


def parse_cells(game: Game, board: Board, cells: str | Iterable[str], mark: Mark | None = None) -> tuple[str, ...]:
    """The ids of the typed cells or links, in order. `mark` is what they are said to hold, if that is known."""

    def identify(word: str) -> str | None:
        numeric = _LETTER_NUMBER.sub(lambda found: f"{found[2]},{ord(found[1]) - ord('a') + 1}", word)
        return game.identify(board, word, mark) or game.identify(board, numeric, mark)

    ids: list[str] = []
    for word in _words(cells):
        found = _chain(word, identify, of_cells=mark is None) if "-" in word else _commas(word, identify)
        if not found:
            known, say = list(board.cell or board.link), as_typed(board, [word])
            raise UsageError(
                f"{word[:40]!r} is not on {game.caption(board.spec)}: "
                f"give ids from {say(known[0])} to {say(known[-1])}, with spaces between them."
            )
        ids += found
    return tuple(ids)


def in_letters(row: str, column: str) -> str:
    """As clubs write a cell: 1,3 is c1."""
    return f"{chr(ord('a') + int(column) - 1)}{row}"


def as_typed(board: Board, typed: Iterable[str | Iterable[str]]) -> Callable[[str], str]:
    """What writes the cells in a text as in c1, if any in the typed lists is written so, and else leaves it alone."""

    def lettered(found: re.Match[str]) -> str:
        row, column = (id := found[1] or found[2]).split(",")
        return in_letters(row, column) if id in board.cell and 1 <= int(column) <= 26 else found[0]

    words = (cells if isinstance(cells, str) else " ".join(map(str, cells)) for cells in typed)
    return partial(_ROW_COLUMN.sub, lettered) if any(map(_LETTERED.search, words)) else str


def _words(cells: str | Iterable[str]) -> list[str]:
    """The words of a list, in small letters, with dashes for arrows and no brackets or quotation marks."""
    text = cells if isinstance(cells, str) else ";".join(map(str, cells))
    if len(text) > MOST_CHARACTERS:
        raise UsageError(f"The list of cells is over {MOST_CHARACTERS:,} characters long: name each cell once.")
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    for pattern, replacement in _TIDYING:
        text = re.sub(pattern, replacement, text)
    return [word for word in (word.strip(",.") for word in re.split("[ ;]", text)) if word]


def _chain(word: str, identify: Callable[[str], str | None], of_cells: bool) -> list[str] | None:
    """Cells with dashes between them: the links that join them or, failing that and if `of_cells`, the cells.

    Only a claim is sure to mean a chain. In a position "c1-c5" may mean a run of five, so it is refused.
    """
    parts = word.split("-")
    for names in ([f"{a}-{b}" for a, b in itertools.pairwise(parts)], parts)[: 1 + of_cells]:
        if len(ids := [id for id in map(identify, names) if id]) == len(names):
            return ids
    return None


def _commas(word: str, identify: Callable[[str], str | None]) -> list[str] | None:
    """One id, or several with nothing but commas between them."""
    parts, ids, start = word.split(","), [], 0
    while start < len(parts):
        for end in range(min(len(parts), start + MOST_PARTS), start, -1):
            if id := identify(",".join(parts[start:end])):
                break
        else:
            return None
        ids.append(id)
        start = end
    return ids


def parse_content(word: str) -> tuple[Mark | None, int | None]:
    """A mark, a move's number, or both, as in X17. The number of a mark that is said to be UNNUMBERED is 0."""
    if found := _NUMBERED.fullmatch(word.strip().lower()):
        number = found[2] or found[3]
        return _MARKS.get(found[1] or found[4]), 0 if number == UNNUMBERED else int(number)
    if mark := _MARKS.get(word.strip().lower()):
        return mark, None
    raise UsageError(
        f"{word[:40]!r} is not a mark: say X, O or empty (or neutral in Nex, or drawn for a link), "
        f"or a move's number from 1 to 999, as in 17 or X17, or {UNNUMBERED}."
    )


def spelt(mark: str | None, number: int | None) -> str:
    """The one spelling of what `parse_content` gives."""
    return f"{mark or ''} {UNNUMBERED}".strip() if number == 0 else f"{mark or ''}{number or ''}"


def joint_answer(cell: str, one: str, other: str) -> str:
    """What two answers about one cell say together. Raises UsageError if they disagree."""
    said = parse_content(one), parse_content(other)
    marks, numbers = {mark for mark, _ in said if mark}, {number for _, number in said if number is not None}
    if len(marks) > 1 or len(numbers) > 1 or (numbers and not marks <= {*PLAYERS}):
        raise UsageError(f"{cell} is set to both {one} and {other}: keep one of them.")
    return spelt(min(marks, default=None), min(numbers, default=None))


def parse_answer(game: Game, board: Board, cell: str, word: str) -> tuple[str, str]:
    """One cell or link and what a person says that it holds, in the one spelling of each: X, empty, 17 or X17."""
    mark, number = parse_content(word)
    ids = parse_cells(game, board, cell, mark)
    if len(ids) != 1:
        raise UsageError(f"{cell[:40]!r} is not one cell: answer one at a time, as in 2,3=X.")
    if ids[0] in board.fixed and (number is not None or board.fixed[ids[0]] != mark):
        raise UsageError(f"{ids[0]} is not in play on this board: leave it as it is printed.")
    if number is not None and ids[0] in board.link:
        raise UsageError("A link has no number: say drawn or empty.")
    if number is not None:
        return ids[0], spelt(mark, number)
    if ids[0] in board.link and mark != "neutral":
        return ids[0], "empty" if mark == "empty" else "drawn"
    if ids[0] in board.link:
        raise UsageError("A link cannot be neutral: say drawn or empty.")
    if mark is None or mark not in game.marks:
        raise UsageError(f"A cell in {game.title} cannot be {mark}: say {', '.join(game.marks[1:])} or empty.")
    return ids[0], mark
