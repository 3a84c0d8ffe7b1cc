"""An event's playing sheets: one for each game, with its identity in the code."""

import itertools
from collections.abc import Iterator, Sequence

from scanjudge.errors import UsageError
from scanjudge.printing.lettering import Lettering
from scanjudge.printing.page import Heading
from scanjudge.printing.pdf import write_pdf
from scanjudge.printing.several import page_layout, page_of
from scanjudge.sheets.sheet import Sheet
from scanjudge.tournament.model import Printout, ScheduledGame, Settings
from scanjudge.tournament.pairing import knockout, schedule
from scanjudge.tournament.pairing.seats import seat_ahead
from scanjudge.tournament.results.state import state_of
from scanjudge.tournament.storage.store import Database

MOST_PAGES = 5000  # in one PDF


def chosen_games(db: Database, round: int | None, numbers: Sequence[int]) -> tuple[list[ScheduledGame], list[str]]:
    """The games to print, and any notes. It pairs a round if need be."""
    knockout.follow(db)
    state = state_of(db.records())
    notes: list[str] = []
    if numbers:
        if round is not None:
            raise UsageError("Give a round or games to print, not both.")
        games = {game.number: game for game in (*_nameless(db), *state.games)}
        if unknown := [number for number in numbers if number not in games]:
            raise UsageError(f"There is no game {unknown[0]}: the games are 1 to {max(games)}.")
        return [games[number] for number in dict.fromkeys(numbers)], notes
    if state.settings.round_by_round:
        if round is None and (deciders := [game for game in state.missing if game.decider]):
            return deciders, ["These are the deciders of the matches that are level."]
        if round is None:
            round = state.rounds + (state.can_pair and state.rounds < state.planned_rounds)
        if round == state.rounds + 1:
            round = schedule.pair_next(db, False)
            notes.append(f"Round {round} is now paired.")
            state = state_of(db.records())
    gone = {line.player for line in state.standings if line.withdrawn}
    chosen = [
        g
        for g in state.in_round(round)
        if not g.unplayed and g.status != "cancelled" and (g.scan or not gone & {g.x, g.o})
    ]
    if not chosen:
        raise UsageError("There is nothing to print: every one of those games is called off.")
    return _not_too_many(chosen), notes


def games_ahead(db: Database, round: int | None) -> tuple[list[ScheduledGame], list[str]]:
    """Without names, every sheet that the event still needs: all but those that have begun or have names on them."""
    knockout.follow(db)
    state = state_of(db.records())
    last = max(state.planned_rounds, state.rounds + (round is not None and state.settings.system == "swiss"))
    if round is not None and not 1 <= round <= last:
        raise UsageError(f"There is no round {round}: give 1 to {last}.")
    needed = {game.number for game in state.missing if game.paper != "named" and not game.scan}
    rounds = {game.round for game in state.games if game.number in needed} | {*range(state.rounds + 1, last + 1)}
    rounds &= rounds if round is None else {round}
    seat_ahead(db, state, sorted(rounds))
    paired = {game.number for game in state.games}
    spare = (game for game in _nameless(db) if game.round in rounds and game.paper != "named")
    if not (chosen := [game for game in spare if game.number in needed or game.number not in paired]):
        raise UsageError("No sheet is left to print ahead: leave out --ahead to print those with names again.")
    level = state.bracket and not state.settings.single
    return _not_too_many(chosen), ["A level match will need a decider, which is not among these."] * bool(level)


def _nameless(db: Database) -> list[ScheduledGame]:
    seats = db.records().seats.values()
    return [ScheduledGame(seat.number, seat.round, seat.table, "", "", paper=seat.paper) for seat in seats]


def _not_too_many(games: list[ScheduledGame]) -> list[ScheduledGame]:
    if len(games) > MOST_PAGES:
        raise UsageError(f"That is {len(games)} sheets, and a PDF holds {MOST_PAGES}: print one round at a time.")
    return games


def check_letters(settings: Settings, games: Sequence[ScheduledGame], letters: Lettering) -> None:
    if lacking := letters.lacking(_words(settings, games)):
        raise UsageError(lacking)


def printout(
    settings: Settings, event: int, games: Sequence[ScheduledGame], letters: Lettering, notes: list[str]
) -> Printout:
    title, blank = letters.on_paper(settings.name), settings.sheet()
    chunks = list(_by_page(games, settings.per_page))

    def sheet(game: ScheduledGame) -> tuple[Sheet, Heading]:
        names = letters.on_paper(game.x), letters.on_paper(game.o)
        return settings.sheet(event, game.number), Heading(title, game.place, *names, settings.pie)

    def facts(game: ScheduledGame) -> dict[str, object]:
        players = {"X": game.x, "O": game.o} if game.x else None
        return {"players": players, "round": game.round, "table": game.table, "game": game.number}

    pdf = write_pdf((page_of(list(map(sheet, chunk))) for chunk in chunks), settings.name, letters.path)
    layout = {"pages": [page_layout(blank, list(map(facts, chunk)), settings.pie) for chunk in chunks]}
    return Printout(pdf, tuple(itertools.chain(*chunks)), layout, (*notes, *letters.notes(_words(settings, games))))


def _by_page(games: Sequence[ScheduledGame], per_page: int) -> Iterator[list[ScheduledGame]]:
    """A round starts a page, and games that have no partner here go last, so that no match is split."""
    for _, group in itertools.groupby(games, lambda game: game.round):
        tables = [list(match) for _, match in itertools.groupby(group, lambda game: game.table)]
        ordered = list(itertools.chain(*sorted(tables, key=lambda match: per_page > 1 and len(match) % 2)))
        yield from (ordered[start : start + per_page] for start in range(0, len(ordered), per_page))


def _words(settings: Settings, games: Sequence[ScheduledGame]) -> list[str]:
    return [settings.name, *(name for game in games for name in (game.x, game.o))]
