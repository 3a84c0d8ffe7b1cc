"""Making a decision and taking one back. After either the pairings are brought into line, and the effects are told."""

from collections.abc import Callable
from dataclasses import replace

from scanjudge.errors import UsageError
from scanjudge.tournament.decisions import games, players
from scanjudge.tournament.model import Action, Decision, State
from scanjudge.tournament.names import name_key
from scanjudge.tournament.pairing import knockout, schedule
from scanjudge.tournament.results.changes import AFRESH, effects
from scanjudge.tournament.results.state import Reckoning, decision_of, state_of
from scanjudge.tournament.storage.records import Entry, several
from scanjudge.tournament.storage.store import Database

OF_PLAYERS = ("withdraw", "absent", "join")
_RULINGS = games.RULINGS | players.RULINGS


def decide(db: Database, action: Action) -> Decision:
    if action.kind not in _RULINGS:
        raise UsageError(f"There is no ruling called {action.kind!r}: choose one of {', '.join(_RULINGS)}.")

    def record(now: Reckoning) -> Entry:
        text, particulars = _RULINGS[action.kind](now, action)
        return db.log(action.kind, text, particulars | ({"answer": True} if _answers(now.state, action) else {}))

    return made(db, record)


def _answers(state: State, action: Action) -> bool:
    questions = *state.review, *(state.optional if action.kind == "answer" else ())
    return any(asked.game == action.game is not None or action.scan in asked.scans for asked in questions)


def made(db: Database, record: Callable[[Reckoning], Entry]) -> Decision:
    """`record` makes a decision or undoes one, and returns its entry."""
    before = Reckoning(db.records())
    return followed_up(db, before.state, record(before))[0]


def followed_up(db: Database, before: State, entry: Entry) -> tuple[Decision, State]:
    """The decision with its effects, and the event after them."""
    afresh = entry.kind in OF_PLAYERS and schedule.refresh(db, entry if entry.is_return and not entry.undone else None)
    if entry.kind == "join" and not afresh and not entry.undone:
        players.seat_arrival(db, entry)
    knockout.follow(db)
    after = state_of(db.records())
    if entry.kind == "rename":
        told = ["Their games and printed sheets stay as they are."]
    else:
        told = [AFRESH] if afresh else effects(before, after)
    if not told and entry.kind in OF_PLAYERS:
        told = ["No game that is paired changes."]
    return replace(decision_of(entry), effects=tuple(told)), after


def undo(db: Database, id: int | None) -> Decision:
    return made(db, lambda now: _undo(db, now, id))


def _undo(db: Database, now: Reckoning, id: int | None) -> Entry:
    records = now.records
    wanted = [decision for decision in now.state.history if decision.id == id or (id is None and decision.undoable)]
    if not wanted:
        raise UsageError("There is nothing to undo." if id is None else f"There is no decision {id}: see the history.")
    entry = next(entry for entry in records.entries if entry.id == wanted[-1].id)
    if entry.undone:
        raise UsageError(f"Decision {id} is undone already: to have it back, make it again.")
    if not wanted[-1].undoable:
        if entry.kind in ("pair", "match"):
            what = f"Round {entry.data['round']}" if entry.kind == "pair" else "That pairing"
            raise UsageError(f"{what} has begun: first undo its rulings and set its sheets aside.")
        if entry.is_return and (pairing := now.find_dependent_pairing(entry)):
            raise UsageError(f"Decision {pairing.id} has made use of that return: undo it first, or use withdraw.")
        raise UsageError(f"Line {id} of the history is no ruling, and cannot be undone: {entry.text}")
    if entry.kind == "absent":
        _check_nobody_is_matched(now, entry)
    db.mark_undone(entry.id)
    void = []
    if entry.kind == "pair":
        round = entry.data["round"]
        void = [seat.number for seat in records.seats.values() if seat.round >= round and seat.paper != "blank"]
        for added in (other for other in records.in_force("match") if other.data["round"] >= round):
            db.mark_undone(added.id)
        db.clear_pairings(round)
    named = any(records.seats[number].paper for number in void)
    words = f"Decision {entry.id} is undone{', and its sheets with names are void' * named}."
    db.log("undo", words, {"entry": entry.id, "games": void})
    names = list(db.records().names.values())
    if len(set(map(name_key, names))) < len(names):
        raise UsageError("Undoing that would give two players one name: rename the other first.")
    return replace(entry, undone=True)


def _check_nobody_is_matched(now: Reckoning, absence: Entry) -> None:
    """The games that it cancelled cannot come back while their players or their seats are taken."""
    cancelled = [f for f in now.records.standing if now.withdrawals.settling(f) == absence]
    for added in reversed(now.records.in_force("match")):
        for f in cancelled if added.id > absence.id else ():
            taken = f.number in added.data["games"] or {f.x, f.o} & {*several(added, "player")}
            if taken and f.round == added.data["round"]:
                raise UsageError(f"Decision {added.id} has made use of that absence: undo it first, or use join.")
