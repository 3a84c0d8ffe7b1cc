"""The round in play: who has no opponent in it, and which sheets are there for them."""

import itertools
from collections.abc import Iterable
from dataclasses import replace

from scanjudge.tournament.model import State
from scanjudge.tournament.storage.records import Records, Seat


def with_idle(records: Records, state: State) -> State:
    """With the `idle` players of the current round, and the `offers` for them."""
    current = state.current
    games = [game for game in state.games if game.round == current]
    is_complete = all(game.status != "missing" for game in games) and any(game.begun for game in games)
    if records.settings.system == "knockout" or not games or current in state.closed_rounds or is_complete:
        return state
    busy = {name for game in games if game.status != "cancelled" for name in (game.x, game.o)}
    busy |= {records.names[player] for player in records.absent(current) | records.withdrawn}
    resting = {bye.player for bye in state.byes if bye.round == current}
    idle = sorted((line.player for line in state.standings if line.player not in busy), key=resting.__contains__)
    return replace(state, idle=tuple(idle), offers=tuple(_offers(records, state, idle[:])))


def _offers(records: Records, state: State, idle: list[str]) -> Iterable[tuple[str, str]]:
    """Each meets the first whom they have not met, with the marks that a sheet at hand gives them."""
    met = {frozenset((game.x, game.o)) for game in state.games if not game.called_off} if len(idle) > 1 else set()
    while len(idle) > 1:
        a = idle.pop(0)
        idle.remove(b := min(idle, key=lambda other: frozenset((a, other)) in met))
        ways = ((a, b), (b, a))
        yield min(ways, key=lambda way: _unfit(records, best_table(records, state.vacant, state.current, *way), *way))


def vacant_tables(records: Records, vacant: Iterable[int], round: int) -> list[list[Seat]]:
    """The seats for one pairing, at each table that has them."""
    each = records.settings.games_per_pairing
    seats = sorted((s for s in map(records.seats.__getitem__, vacant) if s.round == round), key=_place)
    tables = (list(group)[:each] for _, group in itertools.groupby(seats, lambda seat: seat.table))
    return [table for table in tables if len(table) == each]


def best_table(records: Records, vacant: Iterable[int], round: int, x: str, o: str) -> list[Seat]:
    """None whose sheet gives either player the other mark: they would play as it says."""
    best = min(vacant_tables(records, vacant, round), key=lambda table: _unfit(records, table, x, o), default=[])
    return best if _unfit(records, best, x, o) < _unfit(records, [], x, o) else []


def _unfit(records: Records, table: list[Seat], x: str, o: str) -> int:
    """Least for their own printed table, then for any other that is printed, and most for none."""
    if not table:
        return 5
    was = records.fixtures.get(table[0].number)
    names = (records.names[was.x], records.names[was.o]) if was else ("", "")
    if table[0].paper == "named" and (names[0] == o or names[1] == x):
        return 5
    own = len({x, o} & {*names})
    return 4 if not table[0].paper else 2 - own if own or table[0].paper == "blank" else 3


def _place(seat: Seat) -> tuple[int, int]:
    return seat.table, seat.number
