"""What a person says about a sheet: what its cells and boxes hold, and two things that no sheet shows."""

from collections.abc import Mapping

from scanjudge.errors import UsageError
from scanjudge.games import board_of, game_named
from scanjudge.games.board import PLAYERS, BoardSpec
from scanjudge.games.notation import joint_answer, parse_answer, parse_content, spelt
from scanjudge.judging.order import Told
from scanjudge.sheets.sheet import BOXES

PASSED, X_SIDES = "both-pass", "x-sides"
NO_PLACES = (*BOXES, PASSED, X_SIDES)
"""What can be answered other than a cell or a link. Each is "ticked" or "empty", but for X_SIDES."""
PAIRS = ("rows", "columns")
_TICKS = {**dict.fromkeys(("ticked", "yes", "x"), "ticked"), **dict.fromkeys(("empty", "no"), "empty")}


def with_facts(answers: Mapping[str, str], x_sides: str | None = None, passed: bool = False) -> dict[str, str]:
    return {**answers, **({X_SIDES: x_sides} if x_sides else {}), **({PASSED: "ticked"} if passed else {})}


def parsed(spec: BoardSpec, answers: Mapping[str, str]) -> dict[str, str]:
    """In the board's own words. One cell has several spellings, so two answers may be about the same one."""
    told: dict[str, str] = {}
    for id, value in (_one(spec, *answer) for answer in answers.items()):
        add_answer(told, id, value)
    return told


def add_answer(answers: dict[str, str], spot: str, value: str) -> None:
    """A cell's mark and its number may be given apart. Raises UsageError if two answers disagree."""
    if spot.lower() not in NO_PLACES:
        answers[spot] = joint_answer(spot, answers.get(spot, value), value)
    elif answers.setdefault(spot, value).lower() != value.lower():
        raise UsageError(f"{spot} is set to both {answers[spot]} and {value}: keep one of them.")


def revised(answers: Mapping[str, str], later: Mapping[str, str]) -> dict[str, str]:
    """Of parsed answers. A later mark leaves the cell's number as it was answered, and a later number its mark."""
    both = {**answers, **later}
    for id in (answers.keys() & later.keys()).difference(NO_PLACES):
        (old_mark, old_number), (mark, number) = parse_content(answers[id]), parse_content(later[id])
        if (mark := mark or old_mark) in PLAYERS:
            both[id] = spelt(mark, old_number if number is None else number)
    return both


def about_cells(answers: Mapping[str, str]) -> Told:
    """The marks and numbers in parsed answers."""
    said = {id: parse_content(value) for id, value in answers.items() if id not in NO_PLACES}
    marks = {id: mark for id, (mark, _) in said.items() if mark}
    return Told(marks, {id: number for id, (_, number) in said.items() if number is not None})


def _one(spec: BoardSpec, spot: str, value: str) -> tuple[str, str]:
    game, name, word = game_named(spec.game), spot.strip().lower(), value.strip().lower()
    if name not in NO_PLACES:
        return parse_answer(game, board_of(spec), spot, value)
    if name == X_SIDES:
        if word not in PAIRS:
            raise UsageError(f"X's sides cannot be {value[:40]!r}: say rows or columns.")
        return name, word
    if name == PASSED and not game.ends_by_passing:
        raise UsageError(f"{game.title} does not end by passing: only Star and *Star do.")
    if word not in _TICKS:
        raise UsageError(f"A box cannot be {value[:40]!r}: say ticked or empty.")
    return name, _TICKS[word]
