"""Who plays whom, and when. Once anything is printed, a table's players change only by a decision about them."""

import itertools
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from scanjudge.errors import ScanjudgeError, UsageError
from scanjudge.printing.tiling import check_fit
from scanjudge.tournament.model import SYSTEM_NAMES, SYSTEMS, Settings
from scanjudge.tournament.names import checked_name
from scanjudge.tournament.pairing import knockout
from scanjudge.tournament.pairing.seats import Room, check_room
from scanjudge.tournament.results.rulings import RESULTS
from scanjudge.tournament.results.state import Reckoning, state_of
from scanjudge.tournament.storage.records import Entry, Records
from scanjudge.tournament.storage.store import Database

type Pairing = tuple[int, int, int]
"""The round, and the players who have X and O in its first game."""
MOST_ROUNDS = 200  # that a Swiss may plan


def checked(settings: Settings, players: int) -> Settings:
    if settings.system not in SYSTEMS:
        raise UsageError(f"There is no system called {settings.system!r}: choose one of {', '.join(SYSTEMS)}.")
    check_fit(settings.sheet())
    if settings.rounds is not None:
        if settings.system != "swiss":
            raise UsageError(
                f"The players decide the rounds of a {SYSTEM_NAMES[settings.system]}: choose a Swiss to set them."
            )
        if not 1 <= settings.rounds <= MOST_ROUNDS:
            raise UsageError(f"A Swiss cannot have {settings.rounds} rounds: choose 1 to {MOST_ROUNDS}.")
    if settings.system == "round-robin":
        check_room(players * (players - 1) // 2 * settings.games_per_pairing)
    return replace(settings, name=checked_name(settings.name, "The event's name"))


def untouched(records: Records) -> bool:
    """Whether nothing yet depends on the pairings."""
    ruled = any(entry.kind in (*RESULTS, "pair", "match", "close", "swap", "assign") for entry in records.entries)
    return not (records.printed or ruled or any(page.game for page in records.scans.values()))


def refresh(db: Database, back: Entry | None = None) -> bool:
    """Bring the pairings into line with the players, and say whether they were made afresh. Else games are added.

    Those that the return `back` adds are removed if it is undone.
    """
    records = db.records()
    if untouched(records) and len(set(records.active) - records.absent(1)) > 1:
        db.clear_pairings()
        records = db.records()
        if records.settings.system == "knockout":
            knockout.pair_first_round(db, records)
        elif records.settings.system == "swiss":
            _pair_swiss(db, Reckoning(records))
        else:
            _add(db, records, _berger(records.active))
        return True
    if records.settings.system == "round-robin":
        _add(db, records, _still_to_meet(records), back)
    return False


def pair_next(db: Database, force: bool) -> int:
    knockout.follow(db)
    now = Reckoning(db.records())
    state = now.state
    if not state.settings.round_by_round:
        raise UsageError(f"All {state.rounds} rounds of a round robin are paired from the start: print them.")
    if (waiting := state.unsettled) and not force:
        numbers = ", ".join(str(game.number) for game in waiting[:8]) + (" and more" if len(waiting) > 8 else "")
        cure = "score or review them, or close the round" if state.missing else "review them"
        raise ScanjudgeError(
            f"Round {state.rounds + 1} cannot be paired while games have no result ({numbers}): {cure}."
        )
    round = knockout.pair_next_round(db, now) if now.knockout else _pair_swiss(db, now)
    db.log("pair", f"Round {round} is paired.", {"round": round})
    return round


def _pair_swiss(db: Database, now: Reckoning) -> int:
    from scanjudge.tournament.pairing.swiss import next_round

    round, (pairs, bye) = now.records.rounds + 1, next_round(now.records, now.state)
    Room(db, now.records).fill(round, pairs)
    if bye is not None:
        db.add_bye(round, bye)
    return round


def _berger(players: list[int]) -> list[Pairing]:
    from caissify_pairings.engines.round_robin import berger_schedule

    rounds = berger_schedule(len(players) + len(players) % 2)
    return [
        (round, players[x - 1], players[o - 1])
        for round, pairs in enumerate(rounds, 1)
        for x, o in pairs
        if max(x, o) <= len(players)
    ]


def _still_to_meet(records: Records) -> list[Pairing]:
    """Each pair with no game yet, in the first open round from the current one in which both are free."""
    met = {frozenset((f.x, f.o)) for f in records.standing}
    waiting = [pair for pair in itertools.combinations(records.active, 2) if frozenset(pair) not in met]
    if not waiting:
        return []
    state, fixtures = state_of(records), records.fixtures.values()
    busy = {(f.round, player) for f in fixtures for player in (f.x, f.o)}
    busy |= {(away.round, records.ids[away.player]) for away in state.absent}
    surplus = Counter(f.x for f in fixtures)
    surplus.subtract(f.o for f in fixtures)
    pairings = []
    for round in itertools.filterfalse(state.closed_rounds.__contains__, itertools.count(state.current)):
        if not waiting:
            break
        for pair in list(waiting):
            if not any((round, player) in busy for player in pair):
                x, o = sorted(pair, key=surplus.__getitem__)
                surplus.update({x: 1, o: -1})
                busy |= {(round, x), (round, o)}
                pairings.append((round, x, o))
                waiting.remove(pair)
    return pairings


def _add(db: Database, records: Records, pairings: Iterable[Pairing], back: Entry | None = None) -> None:
    """A round robin's games. Except for those of a return, any absence may be about them, whenever it was recorded."""
    room = Room(db, records)
    for round, x, o in pairings:
        room.put(room.new(round), x, o, back.id if back else 0, added=bool(back))
