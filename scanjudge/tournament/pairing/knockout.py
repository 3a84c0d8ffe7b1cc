"""The next games of a knockout. The better seed has X first, and in a decider."""

from collections.abc import Iterable

from scanjudge.errors import ScanjudgeError
from scanjudge.tournament.pairing.seats import Room
from scanjudge.tournament.results.bracket import NOBODY, Wanted, seeded
from scanjudge.tournament.results.seating import vacant_tables
from scanjudge.tournament.results.state import Reckoning
from scanjudge.tournament.storage.records import Records
from scanjudge.tournament.storage.store import Database


def pair_first_round(db: Database, records: Records) -> None:
    column = seeded([records.names[player] for player in records.active])
    pairs = list(zip(column[::2], column[1::2], strict=True))
    Room(db, records).fill(1, ((records.ids[a], records.ids[b]) for a, b in pairs if b != NOBODY))
    for a in (a for a, b in pairs if b == NOBODY):
        db.add_bye(1, records.ids[a])


def pair_next_round(db: Database, now: Reckoning) -> int:
    """A round in which everyone goes through unopposed is passed over."""
    assert now.knockout
    if now.state.rounds >= now.state.planned_rounds:
        raise ScanjudgeError("The final has been paired, or is not needed: a knockout has no further round.")
    if None in now.state.bracket[now.state.rounds]:
        raise ScanjudgeError("A knockout's next round needs a winner of every match: score them, or record forfeits.")
    round = min(wanted.round for wanted in now.knockout.wanted)
    _pair(db, now, (wanted for wanted in now.knockout.wanted if wanted.round == round))
    return round


def follow(db: Database) -> None:
    """Add what the results call for in the rounds so far: a decider, or a match whose players a correction changed.

    One who has withdrawn forfeits such a game at once, which may call for another.
    """
    while db.settings().system == "knockout":
        now = Reckoning(db.records())
        assert now.knockout
        if not (due := [wanted for wanted in now.knockout.wanted if wanted.round <= now.state.rounds]):
            return
        _pair(db, now, due)


def _pair(db: Database, now: Reckoning, matches: Iterable[Wanted]) -> None:
    records, room = now.records, Room(db, now.records)
    for round, table, players, decider in matches:
        ready = (seats for seats in vacant_tables(records, now.state.vacant, round) if seats[0].table == table)
        seats = room.new(round, table, 1) if decider else next(ready, []) or room.new(round, table)
        better, other = sorted(records.ids[name] for name in players)
        room.put(seats, better, other, records.last_entry)
