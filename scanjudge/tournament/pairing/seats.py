"""Seats, and putting players in them. A seat is a game's number, round and table: all that a sheet needs."""

from collections import Counter
from collections.abc import Iterable, Sequence

from scanjudge.errors import UsageError
from scanjudge.sheets.sheet import MOST_NUMBER
from scanjudge.tournament.model import State
from scanjudge.tournament.results.seating import vacant_tables
from scanjudge.tournament.storage.records import Fixture, Records, Seat
from scanjudge.tournament.storage.store import Database


class Room:
    """The tables of an event, while pairings are added to it."""

    def __init__(self, db: Database, records: Records) -> None:
        self._db, self._records, self._last = db, records, records.last_game
        self.tables = Counter({s.round: s.table for s in sorted(records.seats.values(), key=lambda s: s.table)})

    def new(self, round: int, table: int | None = None, games: int | None = None) -> list[Seat]:
        """Seats for one pairing, by default at a table of its own."""
        table, count = table or self.tables[round] + 1, games or self._records.settings.games_per_pairing
        seats = [Seat(self._last + k + 1, round, table) for k in range(count)]
        self.tables[round], self._last = max(table, self.tables[round]), self._last + count
        check_room(self._last)
        self._db.add_seats(seats)
        return seats

    def put(self, seats: Sequence[Seat], x: int, o: int, since: int, added: bool = False) -> None:
        """`x` has X in the first game, and O in a second."""
        both = zip(seats, ((x, o), (o, x)), strict=False)
        self._db.add_pairings(Fixture(s.number, s.round, s.table, *players, since, added) for s, players in both)

    def fill(self, round: int, pairs: Iterable[tuple[int, int]]) -> None:
        """A round from its first table on, in the seats that were printed ahead while they last."""
        records = self._records
        ready = iter(vacant_tables(records, records.seats.keys() - records.fixtures.keys(), round))
        for x, o in pairs:
            self.put(next(ready, []) or self.new(round), x, o, records.last_entry)


def seat_ahead(db: Database, state: State, rounds: Iterable[int]) -> None:
    """Give the rounds all the tables that they may need. An odd player has one too, for a late arrival."""
    records = db.records()
    room = Room(db, records)
    for round in rounds:
        tables = (len(records.active) + 1) // 2 if state.settings.system == "swiss" else 0
        if state.bracket and round > state.rounds:
            tables = len(state.bracket[round])
        while room.tables[round] < tables:
            room.new(round)


def check_room(games: int) -> None:
    if games > MOST_NUMBER:
        raise UsageError(
            f"That makes {games} games, and an event has room for {MOST_NUMBER}: play a Swiss, or split it."
        )
