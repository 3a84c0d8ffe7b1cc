"""What to type next, to answer a result's doubts."""

import itertools
from typing import NamedTuple

from scanjudge.common.words import listed, named
from scanjudge.games import game_named
from scanjudge.games.board import PLAYERS
from scanjudge.games.notation import UNNUMBERED
from scanjudge.judging.answers import PAIRS
from scanjudge.judging.reading import NO_NUMBER
from scanjudge.judging.result import Result
from scanjudge.report.characters import mark_of

MOST_SETS = 8  # answers that a suggested command holds


class Advice(NamedTuple):
    """A sentence, and for each command that it offers the words to add."""

    sentence: str
    commands: list[list[str]]


def advice(result: Result) -> Advice | None:
    """The doubts of the verdict or the solution come first, and then those about the order of play."""
    if result.asks == "sides":
        sentence = "Run the line that says which sides are X's. Here, rows are top and bottom, columns left and right:"
        return Advice(sentence, [["--x-sides", pair] for pair in PAIRS])
    if result.asks == "page":
        sentence = "To go on with this picture, say what the cells marked ? hold, as in:"
        return Advice(sentence, [_sets({result.decisive[0]: "X"})])
    if result.asks == "owner":
        [id] = result.decisive
        return Advice(f"Run the line that says who marked {id}:", [_sets({id: player}) for player in PLAYERS])
    if result.cells_to_check:
        return _about_cells(result)
    return _about_order(result) if result.unclear_moves else None


def _sets(answers: dict[str, str]) -> list[str]:
    return [word for id, answer in itertools.islice(answers.items(), MOST_SETS) for word in ("--set", f"{id}={answer}")]


def _about_cells(result: Result) -> Advice:
    """A command for each answer to a single doubt, or one with the reader's guesses for several."""
    assert result.spec
    empty, *marks = game_named(result.spec.game).marks
    ids, subject = result.cells_to_check, "Who has the game" if result.solution else "The verdict"
    choices = {id: (*marks, empty) if id in result.cells else ("drawn", empty) for id in ids[:MOST_SETS]}
    if len(choices) == 1:
        ask = "run the line that says what you see"
        commands = [_sets({id: mark}) for id in choices for mark in choices[id]]
    else:
        words: list[str] = [*dict.fromkeys(mark for choice in choices.values() for mark in choice if mark != empty)]
        words += ["a move's number"] * any(id in result.unclear_moves for id in choices)
        ask = f"put what you see ({', '.join(words)} or empty) in place of each guess here"
        commands = [_sets({id: mark_of(result, id) for id in choices})]
    return Advice(f"{subject} hangs on {named(ids)}. Look at the sheet, and {ask}:", commands)


def _about_order(result: Result) -> Advice:
    """A mark with no number read is guessed to have the lowest that is free."""
    marked = [id for id in result.unclear_moves if result.cells[id] != "empty"]
    free = (number for number in itertools.count(1) if number not in result.numbers.values())
    guesses = dict.fromkeys(result.unclear_moves, "empty")
    for id in marked:
        number = result.numbers.get(id) or next(free)
        guesses[id] = f"{result.cells[id]}{number}" if len(result.unclear_moves[id]) == 1 else str(number)
    cells = listed([f"{id} ({_choices(numbers)})" for id, numbers in result.unclear_moves.items()], MOST_SETS)
    bare = f", {UNNUMBERED}" * any(not each or NO_NUMBER in each for each in result.unclear_moves.values())
    ask = f"Put what you see (as in 17, X17{bare} or empty) in place of each guess here:"
    return Advice(f"For the order of play, look at {cells}. {ask}", [_sets(guesses)])


def _choices(numbers: tuple[int, ...]) -> str:
    if len(numbers) == 1:
        return f"whose is the {numbers[0]}?"
    return " or ".join(str(number or "no number") for number in numbers) or "no number read"
