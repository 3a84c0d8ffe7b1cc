"""Rulings on games and their sheets."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from scanjudge.errors import UsageError
from scanjudge.judging.answers import parsed
from scanjudge.tournament.model import Action, ScheduledGame
from scanjudge.tournament.names import find_player, name_key
from scanjudge.tournament.results.bracket import Match, matches
from scanjudge.tournament.results.changes import numbered
from scanjudge.tournament.results.filing import tells_no_more
from scanjudge.tournament.results.rulings import RESULTS
from scanjudge.tournament.results.state import Reckoning
from scanjudge.tournament.storage.records import Records, Scanned
from scanjudge.tournament.storage.store import Database

type Wording = tuple[str, dict[str, Any]]
"""A ruling's sentence and its particulars."""
MOST_SPELT_OUT = 8  # games in one sentence


def suggest(db: Database, scan: int, answers: Mapping[str, str]) -> None:
    """Keep what a player says is on a sheet, for the organiser to see. By itself it gives nobody a point."""
    records = db.records()
    marks = parsed(scan_with_board(records, scan).spec, answers)
    words = f"A player says: {'; '.join(f'{spot} is {mark}' for spot, mark in marks.items())}."
    data = {"scan": scan, "words": words, "marks": marks}
    if data not in [entry.data for entry in records.in_force("suggest") if entry.data["scan"] == scan][-1:]:
        db.log("suggest", f"Scan {scan}. {words}", data)


def scan_with_board(records: Records, id: int | None) -> Scanned:
    page = records.scans.get(id or 0)
    if page is None:
        raise UsageError(f"There is no scan {id}: the review list gives each scan's number.")
    if not page.reading:
        raise UsageError(f"Scan {id} is no sheet of this event: {page.message}")
    return page


def _games(now: Reckoning, action: Action) -> list[ScheduledGame]:
    games = now.state.games_by_number
    numbers = list(dict.fromkeys(action.games)) or [action.game or 0]
    for number in (number for number in numbers if number not in games):
        if seat := now.records.seats.get(number):
            raise UsageError(f"Game {number}, in round {seat.round}, has no players yet: pair or match them first.")
        last = max(game.number for game in now.state.games)
        raise UsageError(f"There is no game {number}: give the number on its sheet, 1 to {last}.")
    return [games[number] for number in numbers]


def _game(now: Reckoning, action: Action) -> ScheduledGame:
    return _games(now, replace(action, games=()))[0]


def _answer(now: Reckoning, action: Action) -> Wording:
    id = action.scan or _game(now, action).scan
    if id is None:
        raise UsageError(f"Game {action.game} has no sheet yet: score its sheet first.")
    [(spot, mark)] = parsed(scan_with_board(now.records, id).spec, {action.spot: action.value}).items()
    game = now.filing.home[id]
    where = f"Game {game}, scan {id}" if game else f"Scan {id}"
    return f"{where}: {spot} is {mark}.", {"scan": id, "spot": spot, "mark": mark}


def _result(now: Reckoning, action: Action) -> Wording:
    games = _games(now, action)
    words, points = zip(*(_one_result(game, action) for game in games), strict=True)
    return _sentence(games, list(words)), {"games": [game.number for game in games], "points": points}


def _one_result(game: ScheduledGame, action: Action) -> tuple[str, tuple[float, float]]:
    if action.kind == "draw":
        return f"{game.x} and {game.o} drew", (0.5, 0.5)
    if action.kind == "forfeit" and not action.player:
        return f"{game.x} and {game.o} both forfeit", (0.0, 0.0)
    first = _is_first(game, action.player)
    verb = {"resign": "resigned", "forfeit": "forfeits", "award": "won"}[action.kind]
    return f"{game.x if first else game.o} {verb}", (1.0, 0.0) if first == (action.kind == "award") else (0.0, 1.0)


def _sentence(games: list[ScheduledGame], words: list[str]) -> str:
    told = [f"Game {game.number}: {what}." for game, what in zip(games, words, strict=True)]
    rest = [game.number for game in games[MOST_SPELT_OUT:]]
    return " ".join(told[:MOST_SPELT_OUT]) + f" Likewise in {numbered(rest)}." * bool(rest)


def _is_first(game: ScheduledGame, typed: str) -> bool:
    """Whether a name, or a mark as it was held, means the player who is printed as X."""
    mark = name_key(typed)
    if mark in ("x", "o") and mark not in (name_key(game.x), name_key(game.o)):
        return (mark == "x") != game.swapped
    return find_player(typed, {0: game.x, 1: game.o}, f"in game {game.number}") == 0


def _swap(now: Reckoning, action: Action) -> Wording:
    if action.value not in ("", "yes", "no"):
        raise UsageError(f"A swap cannot be {action.value[:40]!r}: say yes or no.")
    games, swapped = _games(now, action), action.value != "no"
    words = [f"sides were {'not ' * (not swapped)}swapped, so {game.o if swapped else game.x} held X" for game in games]
    return _sentence(games, words), {"games": [game.number for game in games], "swapped": swapped}


def _assign(now: Reckoning, action: Action) -> Wording:
    page, game = scan_with_board(now.records, action.scan), _game(now, action)
    said = now.swap(game.number)
    x, o = game._replace(swapped="swapped" in now.filing.views[page.id].ticked if said is None else said).holders
    text = f"Scan {page.id} is game {game.number}, with {x} as X and {o} as O."
    return text, {"scan": page.id, "game": game.number}


def _choose(now: Reckoning, action: Action) -> Wording:
    """It also sets aside a ruling that the sheet has put in question."""
    page, filing = scan_with_board(now.records, action.scan), now.filing
    game, chosen = filing.home[page.id], filing.views[page.id]
    if game is None:
        raise UsageError(f"Scan {page.id} belongs to no game yet: assign it first.")
    others = [view.id for view in filing.games.get(game, []) if not tells_no_more(view, chosen)]
    overruled = any(asked.kind == "ruling" and asked.game == game for asked in now.state.review)
    particulars = {"scan": page.id, "aside": others} | ({"game": game} if overruled else {})
    return f"Game {game}: scan {page.id} is the true sheet{', and the ruling is dropped' * overruled}.", particulars


def _set_aside(now: Reckoning, action: Action) -> Wording:
    """Its other photos go with it, unless it is itself only a repeat."""
    page, filing = scan_with_board(now.records, action.scan), now.filing
    if page.id in filing.aside:
        raise UsageError(f"Scan {page.id} is set aside already: undo that to have it back.")
    repeats = {other.scan for other in now.state.pages if other.account == "repeat"}
    group = [] if page.id in repeats else filing.games.get(filing.home[page.id] or 0, [])
    twins = [view.id for view in group if view.id != page.id and tells_no_more(view, filing.views[page.id])]
    return f"Scan {page.id} is set aside{', with its repeats' if twins else ''}.", {"aside": [page.id, *twins]}


def _stand(now: Reckoning, action: Action) -> Wording:
    """A match that stands lets its players through from the round before, and makes any other in its place void."""
    game = _game(now, action)
    if any(asked.kind == "ruling" and asked.game == game.number for asked in now.state.review):
        return f"Game {game.number}: the ruling stands, whatever its sheets show.", {"game": game.number}
    match = _in_question(now, game)
    through = [name for name in (game.x, game.o) if name not in now.state.bracket[game.round - 1]]
    void = [g.number for g in now.state.in_round(game.round) if g.table == game.table and g not in match]
    text = f"The match of {game.x} and {game.o} in round {game.round} stands, with {' and '.join(through)} let through."
    return text, {"round": game.round, "through": [now.records.ids[name] for name in through], "void": void}


def _replay(now: Reckoning, action: Action) -> Wording:
    game = _game(now, action)
    text = f"The match of {game.x} and {game.o} in round {game.round} does not count."
    return text, {"void": [each.number for each in _in_question(now, game)]}


def _in_question(now: Reckoning, game: ScheduledGame) -> Match:
    match = next(match for match in matches(now.state.games) if game in match)
    if not now.knockout or not any(each.number in now.knockout.asked for each in match):
        raise UsageError(f"Review does not ask whether game {game.number} stands: see what it does ask.")
    return match


RULINGS: dict[str, Callable[[Reckoning, Action], Wording]] = {
    "answer": _answer,
    **dict.fromkeys(RESULTS, _result),
    "swap": _swap,
    "assign": _assign,
    "choose": _choose,
    "set-aside": _set_aside,
    "stand": _stand,
    "replay": _replay,
}
