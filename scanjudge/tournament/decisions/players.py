"""Players who come, miss a round or go, and games that are added for them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from scanjudge.common.words import listed
from scanjudge.errors import UsageError
from scanjudge.tournament.decisions.games import Wording
from scanjudge.tournament.model import Action, State
from scanjudge.tournament.names import MOST_PLAYERS, called, checked_name, find_player, name_key, numbers_in
from scanjudge.tournament.pairing import schedule
from scanjudge.tournament.pairing.seats import Room
from scanjudge.tournament.results.bracket import matches
from scanjudge.tournament.results.changes import numbered
from scanjudge.tournament.results.seating import best_table
from scanjudge.tournament.results.state import Reckoning, state_of
from scanjudge.tournament.storage.records import Entry, Records
from scanjudge.tournament.storage.store import Database


def join(db: Database, now: Reckoning, name: str) -> Entry:
    records, name = now.records, checked_name(name)
    player = next((id for id, other in records.names.items() if name_key(other) == name_key(name)), None)
    absences = [(records.ids[away.player], away.round) for away in now.state.absent if away.round >= now.state.current]
    missed = [round for who, round in absences if who == player]
    if player is None and (meant := {*called(name, records.names)} & {*records.withdrawn, *dict(absences)}):
        whole = records.names[min(meant)]
        raise UsageError(f"{name!r} may be {whole}, who is away: give that whole name, or a fuller one for a newcomer.")
    _check_free(records, name, player if player in records.withdrawn or missed else None)
    entered = any(player in (f.x, f.o) for f in records.fixtures.values()) or (1, player) in records.byes
    if records.settings.system == "knockout" and not entered and not schedule.untouched(records):
        raise UsageError("The bracket is fixed once it is printed: rename a player who has not come, or start again.")
    if player is None and len(records.names) >= MOST_PLAYERS:
        raise UsageError(f"An event has room for {MOST_PLAYERS} players: split it.")
    if player is None:
        return db.log("join", f"{name} joined.", {"player": db.add_player(name)})
    return _record_return(db, now, player, [round for round in missed if round not in now.state.closed_rounds])


def _check_free(records: Records, name: str, holder: int | None) -> None:
    """Nobody but the `holder` may have it."""
    if any(name_key(name) == name_key(other) for id, other in records.names.items() if id != holder):
        raise UsageError(f"There is already a player called {name!r}: add an initial or a class.")


def _record_return(db: Database, now: Reckoning, player: int, missed: list[int]) -> Entry:
    """Reopen the player's games, except in a round that is over, or where an opponent who was freed is taken."""
    records, games = now.records, now.state.games
    first = records.rounds if records.settings.round_by_round else 1
    own = [f for f in records.fixtures.values() if player in (f.x, f.o)]
    closed = [f.number for f in own if f.round in now.state.closed_rounds]
    for left in (left for left, back in now.withdrawals.spells[player] if not back):
        db.update_entry_data(replace(left, data={**left.data, "games": sorted({*left.data["games"], *closed})}))
        # A knockout pairs a withdrawn player too, so some of those games are newer than the withdrawal.
        db.backdate_pairings((number for number in closed if records.fixtures[number].since >= left.id), left.id)
    taken = {(g.round, records.ids[name]) for g in games if g.added and not g.called_off for name in (g.x, g.o)}
    taken |= {(away.round, records.ids[away.player]) for away in now.state.absent}
    data: dict[str, Any] = {
        "player": player,
        "rounds": missed,
        "reopened": [f.number for f in own if f.round >= first and f.round not in now.state.closed_rounds],
        "resumed": [f.number for f in own if f.round in missed and (f.round, f.x + f.o - player) not in taken],
    }
    back = Entry(records.last_entry + 1, "", "join", "", data)
    name, amended = records.names[player], db.records()
    after = state_of(replace(amended, entries=(*amended.entries, back))).games
    lost = [game.number for game in after if game.unplayed and game.points and name in game.holders]
    sentences = [f"{name} is back."]
    sentences += [f"Round {now.state.current} stays closed."] * (now.state.current in now.state.closed_rounds)
    sentences += [f"Still forfeited: {numbered(lost)}."] * bool(lost)
    return db.log("join", " ".join(sentences), data)


def seat_arrival(db: Database, arrival: Entry) -> None:
    """In a Swiss round with no result yet, they play whoever would otherwise have a bye."""
    if db.settings().system != "swiss":
        return
    now = Reckoning(db.records())
    name, games = now.records.names[arrival.data["player"]], now.state.in_round(now.state.current)
    offer = next((pair for pair in now.state.offers if name in pair), None)
    if offer and not any(game.points and game.begun for game in games):
        match(db, now, *offer)


def match(db: Database, now: Reckoning, first: str, second: str) -> Entry:
    """Asked for twice before it has begun, it is still one pairing."""
    records, state, round = now.records, now.state, now.state.current
    x, o = (find_player(typed, records.names) for typed in (first, second))
    names = records.names[x], records.names[o]
    if x == o:
        raise UsageError(f"{names[0]} is named twice: give two players.")
    for player in {x, o} & records.withdrawn:
        raise UsageError(f"{records.names[player]} has withdrawn: bring them back first.")
    room, again = Room(db, records), (m for m in matches(state.in_round(round)) if {m[0].x, m[0].o} == {*names})
    matched = {number for entry in records.in_force("match") for number in entry.data["games"]}
    unbegun = (m for m in again if all(g.added and g.status == "missing" and not g.scan for g in m))
    same = [g.number for m in unbegun for g in m if g.number in matched]
    if same and records.fixtures[same[0]].x == x:
        return next(entry for entry in records.entries if entry.id == records.fixtures[same[0]].since)
    seats = best_table(records, same or (() if state.bracket else state.vacant), round, *names)
    if same and not seats:
        raise UsageError(f"Those two are paired already, with {names[1]} as X: use swap if they exchange marks.")
    seats = seats or room.new(round, max(room.tables[round], len(state.bracket[round]) if state.bracket else 0) + 1)
    particulars = {"round": round, "players": [x, o], "games": [seat.number for seat in seats]}
    entry = db.log("match", f"{names[0]} plays {names[1]} in round {round}.", particulars)
    room.put(seats, x, o, entry.id, added=True)
    return entry


def _withdraw(now: Reckoning, action: Action) -> Wording:
    records = now.records
    player = find_player(action.player, records.names)
    if player in records.withdrawn:
        raise UsageError(f"{records.names[player]} has withdrawn already: to have them back, use join.")
    lost = records.settings.round_by_round and not schedule.untouched(records)  # even if they come back
    games = [f.number for f in records.fixtures.values() if lost and player in (f.x, f.o)]
    name = records.names[player]
    played = any(game.points and not game.unplayed for game in now.state.games if name in (game.x, game.o))
    return f"{name} withdrew.", {"player": player, "games": games, "played": played}


def _absent(now: Reckoning, action: Action) -> Wording:
    records, state = now.records, now.state
    if records.settings.system == "knockout":
        raise UsageError("Whoever misses a round of a knockout is out: withdraw them, or play their match later.")
    players = list(dict.fromkeys(find_player(typed, records.names) for typed in action.players or [action.player]))
    open_to = {records.names[player]: _to_miss(records, state, player) for player in players}
    possible = sorted({k for rounds in open_to.values() for k in rounds}, key=lambda k: (k < state.current, k))
    wanted = numbers_in([action.value], "rounds") if action.value else possible[:1]
    for name, rounds in open_to.items():
        if not {*rounds} & {*wanted}:
            cure = f"choose from {listed([str(k) for k in rounds], 8)}" if rounds else "all their games have a result"
            when = f" in {numbered(wanted, 'round')}" * bool(wanted)
            raise UsageError(f"{name} has nothing to miss{when}: {cure}.")
    rounds = sorted({*wanted} & {*possible})
    begun = (m for m in matches(state.games) if m[0].round in rounds and any(game.begun for game in m))
    forfeited = [game.number for m in begun if {m[0].x, m[0].o} & open_to.keys() for game in m]
    *others, last = open_to
    who = f"{', '.join(others)} and {last} miss" if others else f"{last} misses"
    return f"{who} {numbered(rounds, 'round')}.", {"players": players, "rounds": rounds, "forfeited": forfeited}


def _to_miss(records: Records, state: State, player: int) -> list[int]:
    name = records.names[player]
    if player in records.withdrawn:
        raise UsageError(f"{name} has withdrawn: bring them back first.")
    rounds = {game.round for game in state.missing if name in (game.x, game.o)}
    rounds |= {state.current} if name in state.idle else set()
    if records.settings.round_by_round:
        rounds.update(range(state.rounds + 1, max(state.planned_rounds, state.rounds + 1) + 1))
    return sorted(round for round in rounds if player not in records.absent(round))


def _rename(now: Reckoning, action: Action) -> Wording:
    names = now.records.names
    player, name = find_player(action.player, names), checked_name(action.value)
    _check_free(now.records, name, player)
    return f"{names[player]} is now called {name}.", {"player": player, "name": name}


RULINGS: dict[str, Callable[[Reckoning, Action], Wording]] = {
    "withdraw": _withdraw,
    "absent": _absent,
    "rename": _rename,
}
