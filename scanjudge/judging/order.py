"""Marks from move numbers. A run of consecutive numbers alternates, so one known cell settles all of it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from scanjudge.games import board_of, game_named
from scanjudge.games.board import PLAYERS, Mark, Player, opponent
from scanjudge.games.rules import Game
from scanjudge.judging.numbers import Numbers, holders, restricted, written_once
from scanjudge.judging.reading import NO_NUMBER, Look, Reading


@dataclass(frozen=True)
class Run:
    """Numbers that alternate. `cells` are those whose mark follows once it is known who has the `odd` ones.

    It is `broken` if a person has said that it does not alternate after all.
    """

    numbers: tuple[int, ...]
    cells: tuple[str, ...]
    odd: Player | None
    broken: bool

    def mark(self, number: int) -> Player | None:
        return self.odd and (self.odd if number % 2 else opponent(self.odd))


@dataclass(frozen=True)
class Told:
    """A person's answers about cells. A mark may be said to have NO_NUMBER."""

    marks: Mapping[str, Mark] = field(default_factory=dict)
    numbers: Mapping[str, int] = field(default_factory=dict)

    @property
    def bare(self) -> list[str]:
        return [id for id, number in self.numbers.items() if number == NO_NUMBER]


def narrowed(reading: Reading, told: Told | None = None) -> Reading:
    """The reading with the marks that its numbers settle, and without the numbers that its marks rule out.

    `looks` records each mark that was changed, so a narrowed reading can be narrowed afresh with a person's answers.
    """
    told = told or Told()
    if not reading.numbers and not told.numbers:
        return reading
    reading = _answered(as_written(reading), told)
    while True:
        runs = runs_in(reading, told)
        said = {number: run.mark(number) for run in runs if not run.broken for number in run.numbers}
        numbers = restricted(may_hold(reading), _fitting(reading, said))
        if numbers == may_hold(reading):
            return _with_marks(reading, told, runs, said)
        reading = replace(reading, numbers=numbers)


def as_written(reading: Reading) -> Reading:
    """The marks as they were before `narrowed`."""
    bare, against = ({id for id, look in reading.looks.items() if look == each} for each in ("number", "against"))
    if not bare and not against:
        return reading
    doubts = {**reading.doubts, **dict.fromkeys(bare, game_named(reading.spec.game).marks[1:])}
    return replace(
        reading,
        doubts={id: doubts[id] for id in reading.marks if id in doubts and id not in against},
        looks={id: look for id, look in reading.looks.items() if id not in bare and id not in against},
    )


def may_hold(reading: Reading) -> Numbers:
    """The numbers of moves. A cell that may be empty may hold none, and a neutral dot is no player's move."""
    return {
        id: (*numbers, NO_NUMBER) if "empty" in reading.doubts.get(id, ()) and NO_NUMBER not in numbers else numbers
        for id, numbers in reading.numbers.items()
        if any(numbers) and (id in reading.doubts or reading.marks[id] in PLAYERS)
    }


def unnumbered(reading: Reading) -> list[str]:
    """The cells that surely hold a move, and show no number."""
    numbers, fixed = may_hold(reading), board_of(reading.spec).fixed
    return [
        id
        for id, mark in reading.marks.items()
        if {*reading.doubts.get(id, (mark,))} <= {*PLAYERS} and id not in numbers and id not in fixed
    ]


def runs_in(reading: Reading, told: Told) -> list[Run]:
    """Of a reading as written. With more unnumbered moves than gaps, the numbers do not count both players' turns."""
    game, numbers = game_named(reading.spec.game), may_hold(reading)
    cells = holders(numbers)
    uncounted = len(unnumbered(reading)) - (max(cells, default=0) - len(cells))
    if not game.alternates or reading.kinds or uncounted > 1:
        return []
    runs = [_run(reading, told, numbers, stretch) for stretch in _stretches(game, numbers)]
    return _vouched_for(reading, numbers, runs) if uncounted == 1 else runs


def _vouched_for(reading: Reading, numbers: Numbers, runs: list[Run]) -> list[Run]:
    """One move was not counted. It changed nothing if the last number is still the right player's: ask that."""
    if len(runs) != 1 or not (run := runs[0]).cells or run.numbers != tuple(range(1, len(numbers) + 1)):
        return []
    if numbers[last := run.cells[-1]] != (len(numbers),) or len(numbers) <= len(PLAYERS):
        return []
    if last in reading.doubts:
        return [replace(run, cells=run.cells[::-1], odd=None)]
    return runs if reading.marks[last] == replace(run, odd="X").mark(len(numbers)) == run.mark(len(numbers)) else []


def _stretches(game: Game, numbers: Numbers) -> list[list[int]]:
    """A stretch ends with a number that may be missing, or only part of a turn. One that may be doubled is in none."""
    once, stretches, whole = written_once(numbers), list[list[int]](), None
    for number, ids in holders(numbers).items():
        if number in once:
            is_turn = all(game.is_turn([id]) for id in ids)
        else:
            is_turn = all(numbers[id] == (number,) for id in ids) and game.is_turn(ids)
        if is_turn or number in once or len(ids) == 1:
            stretches += [[]] if whole != number - 1 else []
            stretches[-1].append(number)
            whole = number if is_turn else None
    return stretches


def _run(reading: Reading, told: Told, numbers: Numbers, stretch: list[int]) -> Run:
    """Each sure mark is a vote on who has the odd numbers, and so is the presumed first player.

    So one contrary mark, written or answered, only puts the presumption in doubt, and never exchanges the others.
    """
    within = set(stretch)
    cells = [id for id, each in numbers.items() if within.issuperset(each) and len({n % 2 for n in each}) == 1]
    votes, answers = Counter([reading.first_player] if stretch[0] == 1 else []), set()
    for id in (id for id in cells if id not in reading.doubts):
        odd: Player = "X" if (reading.marks[id] == "X") == bool(numbers[id][0] % 2) else "O"
        votes[odd] += 1
        answers |= {odd} if id in told.marks else set()
    most = None if votes["X"] == votes["O"] else max(PLAYERS, key=votes.__getitem__)
    return Run(tuple(stretch), tuple(sorted(cells, key=numbers.__getitem__)), most, bool(most and answers - {most}))


def _answered(reading: Reading, told: Told) -> Reading:
    """A number alone says that the cell is not empty."""
    bare = game_named(reading.spec.game).marks[1:]
    marks, doubts = dict(reading.marks), dict(reading.doubts)
    for id in told.numbers:
        if "empty" in doubts.get(id, (marks[id],)):
            marks[id], doubts[id] = bare[0] if marks[id] == "empty" else marks[id], bare
    known = {} if reading.kinds else told.marks  # there an answer names a whole colour, as `owners` works out
    given = {id: (number,) for id, number in told.numbers.items()}
    numbers = restricted(may_hold(reading), given) | given
    return replace(
        reading,
        marks=marks | dict(known),
        doubts={id: doubts[id] for id in marks if id in doubts and id not in known},
        numbers={id: numbers[id] for id in marks if id in numbers and told.marks.get(id, "X") in PLAYERS},
    )


def _fitting(reading: Reading, said: Mapping[int, Player | None]) -> Numbers:
    """For each sure mark that rules out some of its cell's numbers, but not all, the rest."""
    fitting = {
        id: tuple(number for number in numbers if said.get(number) in (None, reading.marks[id]))
        for id, numbers in may_hold(reading).items()
        if id not in reading.doubts
    }
    return {id: numbers for id, numbers in fitting.items() if any(numbers) and numbers != reading.numbers[id]}


def _with_marks(reading: Reading, told: Told, runs: list[Run], said: Mapping[int, Player | None]) -> Reading:
    marks, doubts, looks = dict(reading.marks), dict(reading.doubts), dict[str, Look](reading.looks)
    in_order = sorted((id for id in reading.numbers if reading.numbers[id][0]), key=reading.numbers.__getitem__)
    for place, id in enumerate(in_order if runs else ()):
        if {*PLAYERS} <= {*doubts.get(id, ())} and marks[id] != "empty":
            marks[id] = said.get(reading.numbers[id][0]) or PLAYERS[place % 2]
            if {said.get(number) for number in reading.numbers[id]} == {marks[id]}:
                del doubts[id]
                looks[id] = "number"
    for run in runs:
        for id in run.cells:
            if id not in reading.doubts and id not in told.marks and marks[id] != run.mark(reading.numbers[id][0]):
                doubts[id], looks[id] = PLAYERS, "against"
    return replace(reading, marks=marks, doubts={id: doubts[id] for id in marks if id in doubts}, looks=looks)
