"""The bell: a round ends in one decision, which gives each game that is proved won to its winner."""

from collections.abc import Iterable, Mapping
from typing import Any

from scanjudge.common.words import counted
from scanjudge.errors import UsageError
from scanjudge.judging.result import Result
from scanjudge.judging.unfinished import solved
from scanjudge.pipeline.pool import parallel_map
from scanjudge.solving.solution import Solution
from scanjudge.tournament.decisions.history import followed_up
from scanjudge.tournament.model import RESTS, Closing, Rest, ScheduledGame, State
from scanjudge.tournament.results.adjudication import NOT_HEX, find_adjudication_blocker
from scanjudge.tournament.results.changes import numbered
from scanjudge.tournament.results.rulings import proof_name
from scanjudge.tournament.results.state import Reckoning
from scanjudge.tournament.storage.records import Entry
from scanjudge.tournament.storage.store import Database

type Solved = Mapping[int, tuple[Result, Solution]]
"""By game: its board as it was solved, and what was found."""


def round_to_close(state: State, round: int | None) -> int:
    """By default never a round robin's round that has not begun, so that closing twice does no harm."""
    if round is None:
        return state.current if state.settings.round_by_round else state.begun
    state.in_round(round)
    return round


def needs_confirmation(now: Reckoning, round: int) -> bool:
    """Whether closing `round` would end games before any of their sheets has come in.

    Games that were paired after an earlier close of the round, such as deciders, count as a round of their own.
    """
    games = now.state.in_round(round)
    unsettled = [game for game in games if game.status in ("missing", "review")]
    paired_since = [game for game in unsettled if round in now.state.closed_rounds and game.number not in now.closed]
    return bool(unsettled) and not any(game.scan and game.begun for game in paired_since or games)


def solve(now: Reckoning, games: Iterable[ScheduledGame], jobs: int | None) -> Solved:
    """Those of the games that are unfinished Hex. It may take seconds, so no transaction should be open."""
    unfinished = {game.number: game for game in games if game.unfinished and game.begun}
    blockers = {number: _find_blocker(now, game) for number, game in unfinished.items()}
    boards = {n: now.filing.views[game.scan or 0].result() for n, game in unfinished.items() if blockers[n] != NOT_HEX}
    eligible = [number for number in boards if not blockers[number]]
    results = parallel_map(solved, map(boards.__getitem__, eligible), jobs)
    solutions = {number: result.solution for number, result in zip(eligible, results, strict=True)}
    return {
        number: (board, solutions.get(number) or Solution(blockers[number] or "")) for number, board in boards.items()
    }


def _find_blocker(now: Reckoning, game: ScheduledGame) -> str | None:
    return find_adjudication_blocker(now.filing.views[game.scan or 0], now.records.settings.pie and not game.swapped)


def finding(game: ScheduledGame, solution: Solution) -> str:
    if solution.winner:
        return f"{game.holders[solution.winner == 'O']} ({solution.winner}) wins whoever moves next."
    return solution.finding


def close(db: Database, round: int, rest: Rest | None, solutions: Solved) -> Closing:
    """`rest` ends the games with no sheet or an unfinished one. A sheet in doubt may show a result, so it waits."""
    if rest not in (None, *RESTS):
        raise UsageError(f"The rest cannot be ended by {str(rest)[:20]!r}: choose {' or '.join(RESTS)}.")
    now = Reckoning(db.records())
    waiting = [game for game in now.state.unsettled if game.round == round]
    found = {
        game.number: solutions[game.number][1]
        for game in waiting
        if game.scan and game.unfinished and game.number in solutions
        if now.filing.views[game.scan].result() == solutions[game.number][0]  # nothing has changed it meanwhile
    }
    won = [game for game in waiting if game.number in found and found[game.number].winner]
    ended = [game.number for game in waiting if rest and game not in won and _can_be_ended(game)]

    def record() -> Entry:
        told = [f"{counted(len(won), 'game')} adjudicated"] * bool(won)
        told += [f"{counted(len(ended), 'game')} {'drawn' if rest == 'draw' else 'cancelled'}"] * bool(ended)
        particulars = {"round": round, "games": [game.number for game in waiting], "rest": rest, "ended": ended}
        particulars["won"] = [_adjudged(now, game, found[game.number]) for game in won]
        views = (view for number in ended for view in now.filing.games.get(number, ()))
        particulars["examined"] = [[view.id, dict(view.answers)] for view in views]
        entry = db.log("close", f"Round {round} is closed{', with ' * bool(told)}{' and '.join(told)}.", particulars)
        for game in won:
            db.keep_file(proof_name(entry, game.number), (found[game.number].certificate or "").encode())
        return entry

    numbers = {game.number for game in waiting}
    is_news = won or ended or numbers - now.closed or round not in now.state.closed_rounds
    decision, after = followed_up(db, now.state, record()) if is_news else (None, now.state)
    left = [game for game in after.unsettled if game.number in numbers]
    return Closing(round, decision, tuple(_left(left, found)), any(map(_can_be_ended, left)))


def _can_be_ended(game: ScheduledGame) -> bool:
    return game.status == "missing" or game.unfinished


def _adjudged(now: Reckoning, game: ScheduledGame, solution: Solution) -> dict[str, Any]:
    answers = dict(now.filing.views[game.scan or 0].answers)
    return {"game": game.number, "scan": game.scan, "mark": solution.winner, "answers": answers}


def _left(games: list[ScheduledGame], found: Mapping[int, Solution]) -> Iterable[str]:
    for game in games:
        why = "No sheet." if game.status == "missing" else f"Waits for review. {game.summary}"
        if game.unfinished:
            why = f"Unfinished. {found[game.number].finding if game.number in found else ''}".strip()
        yield f"{numbered([game.number]).capitalize()} ({' – '.join(game.holders)}): {why}"
