"""The order of play on a numbered sheet, its slips, and what to ask where it is unsure."""

import itertools
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import cast

from scanjudge.common.words import listed, named
from scanjudge.games import board_of, game_named
from scanjudge.games.board import PLAYERS, Player, opponent
from scanjudge.games.rules import Game, Notice, Observed
from scanjudge.judging.numbers import Numbers, holders, written_once
from scanjudge.judging.order import Run, Told, as_written, may_hold, runs_in, unnumbered
from scanjudge.judging.reading import Reading
from scanjudge.judging.result import Move

MOST_SLIPS = 4  # that a warning names


@dataclass(frozen=True)
class Record:
    """`unclear` has the cells to ask about for the order, each with the numbers that it may hold.

    `turns` has the turns on which each move may have been made, if the numbers can be trusted that far.
    """

    moves: tuple[Move, ...] | None = None
    unclear: Numbers = field(default_factory=dict)
    warnings: tuple[Notice, ...] = ()
    turns: Numbers = field(default_factory=dict)
    open_runs: tuple[Run, ...] = ()

    def run_among(self, ids: Collection[str]) -> Run | None:
        """The first run that one answer would settle, of those with one of the cells."""
        return next((run for run in self.open_runs if not set(run.cells).isdisjoint(ids)), None)


def record_of(reading: Reading, told: Told, observed: Observed) -> Record:
    """Of a narrowed reading. A few numbers among many plain marks are no record."""
    if not reading.numbers:
        return Record()
    game, numbers, plain = game_named(reading.spec.game), may_hold(reading), unnumbered(reading)
    runs = runs_in(as_written(reading), told)
    unanswered = (replace(run, cells=tuple(id for id in run.cells if id not in told.marks)) for run in runs)
    open_runs = tuple(run for run in unanswered if not run.odd and len(run.cells) > 1)
    if not game.marks_stay or sum(map(all, numbers.values())) <= len(plain):
        return Record(open_runs=open_runs)
    cells, bare = board_of(reading.spec).cell, told.bare
    following = {id for run in open_runs for id in run.cells[1:] if len(numbers[id]) == 1}
    unclear = {
        id: numbers.get(id, ())
        for id in cells
        if (id in observed.doubts or id in plain or len(numbers.get(id, ())) > 1) and id not in following | {*bare}
    }
    unread = sum(not each for each in unclear.values()) + len(bare)
    slips = _slips(game, numbers, unread, "") or _slips(game, *_likeliest(numbers, unread), "seem to ")
    if bare and not unclear and not slips:
        numbers = _with_the_one_left(game, numbers, bare, observed)
    moves = None if unclear or not numbers.keys() >= {*bare} else _moves(game, numbers, observed, bool(slips))
    if bare and not moves and (len(bare) > 1 or not unclear):
        lack = f"With no number at {named(bare, MOST_SLIPS)}, the order of play is not known."
        return Record(warnings=(*slips, Notice("number-missing", lack)), open_runs=open_runs)
    if not (moves or unclear or slips):
        slips.append(Notice("out-of-turn", "The marks do not alternate in the order of their numbers: check both."))
    turns: Numbers = {move.cell: (move.number,) for move in moves or ()}
    if unclear and not plain and not bare and written_once(numbers) == set(range(1, len(numbers) + 1)):
        turns = numbers
    return Record(moves, unclear, tuple(slips), turns, open_runs)


def run_question(run: Run, numbers: Numbers) -> str:
    first, lead = run.numbers[0], run.cells[0]
    why = "The marks do not show who started" if first == 1 else f"From {first} on, the odd numbers need not be X's"
    if numbers[lead] > numbers[run.cells[-1]]:
        why = "A move was not counted, so the odd numbers need not be X's"
    return f"{why}. Whose is the {numbers[lead][0]} at {lead}? That settles {first} to {run.numbers[-1]}."


def _with_the_one_left(game: Game, numbers: Numbers, bare: Sequence[str], observed: Observed) -> Numbers:
    """A lone mark with no number takes the first that is free. If the marks then alternate, it fits nowhere else."""
    id, taken = bare[0], holders(numbers)
    if len(bare) > 1 or id in observed.doubts or not game.alternates or any(game.is_turn([id, k]) for k in numbers):
        return numbers
    if any(observed.likeliest[first] != "X" for first in taken.get(1, ())):  # then it may have come before the 1
        return numbers
    return {**numbers, id: (next(number for number in itertools.count(1) if number not in taken),)}


def _moves(game: Game, numbers: Numbers, observed: Observed, slipped: bool) -> tuple[Move, ...] | None:
    """From sure numbers and marks. Despite slips the order is plain if the marks alternate in it."""
    marks = {id: cast(Player, observed.likeliest[id]) for id in numbers}
    turns: list[Sequence[str]] = []
    for ids in holders(numbers).values():
        if len(ids) == 1 or game.is_turn(ids):
            turns.append(ids)
        elif len(ids) == len(PLAYERS):
            mover = opponent(marks[turns[-1][0]]) if turns else "X"
            turns += [[id] for id in sorted(ids, key=lambda id: marks[id] != mover)]
        else:
            return None
    movers = [{marks[id] for id in turn} for turn in turns]
    alternate = all(one.isdisjoint(other) for one, other in itertools.pairwise(movers))
    begun = movers[0] == {"X"} or numbers[turns[0][0]] == (1,)
    if not (alternate and begun and max(map(len, movers)) == 1 if game.alternates else not slipped):
        return None
    return tuple(Move(number, id, marks[id]) for number, turn in enumerate(turns, 1) for id in turn)


def _likeliest(numbers: Numbers, unread: int) -> tuple[Numbers, int]:
    return {id: each[:1] for id, each in numbers.items() if each[0]}, unread + sum(not n[0] for n in numbers.values())


def _slips(game: Game, numbers: Numbers, unread: int, seem: str) -> list[Notice]:
    return [*_skipped(numbers, unread, seem), *_doubled(game, numbers, seem)]


def _skipped(numbers: Numbers, unread: int, seem: str) -> Iterator[Notice]:
    """Nothing is said while the missing numbers may all be in the cells whose numbers are `unread`."""
    cells = holders(numbers)
    last = max((each[0] for each in numbers.values() if len(each) == 1), default=0)
    gaps = [
        f"{low + 1}{f' to {high - 1}' * (high - low > 2)} (before the {high} at {' or '.join(cells[high])})"
        for low, high in itertools.pairwise([0, *cells])
        if low + 1 < high <= last
    ]
    if last - sum(number <= last for number in cells) > unread:
        yield Notice("number-skipped", f"The numbers {seem}skip {listed(gaps, MOST_SLIPS)}.")


def _doubled(game: Game, numbers: Numbers, seem: str) -> Iterator[Notice]:
    sure = holders({id: each for id, each in numbers.items() if len(each) == 1})
    twice = [f"{number} at {named(ids)}" for number, ids in sure.items() if len(ids) > 1 and not game.is_turn(ids)]
    if twice:
        yield Notice("number-doubled", f"The numbers {seem}repeat {listed(twice, MOST_SLIPS)}.")
