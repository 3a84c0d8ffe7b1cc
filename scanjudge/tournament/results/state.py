"""Readings and rulings give the state of an event. None of it is stored, so the order of scanning never matters."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

from scanjudge.tournament.model import Account, Bye, Decision, Question, Receipt, ScheduledGame, Settings, State
from scanjudge.tournament.results import questions
from scanjudge.tournament.results.bracket import Knockout
from scanjudge.tournament.results.filing import filed, looks_like
from scanjudge.tournament.results.referee import (
    Finding,
    best_finding,
    counted_wrongly,
    disputed_number,
    finding,
    with_correction,
)
from scanjudge.tournament.results.rounds import compute_progress
from scanjudge.tournament.results.rulings import Adjudication, RestRuling, Ruling, played, proof_name, ruled, rulings_of
from scanjudge.tournament.results.seating import with_idle
from scanjudge.tournament.results.standings import ranked, with_ratings
from scanjudge.tournament.results.views import View, order
from scanjudge.tournament.results.withdrawals import Withdrawals
from scanjudge.tournament.storage.records import Entry, Fixture, Records, Scanned, several, suspend_gc

ACCOUNTS: dict[str, Account] = {"done": "counted", "missing": "playing", "review": "review", "cancelled": "set-aside"}
FOR_THE_RECORD = ("join", "suggest", "undo")  # the kinds of entry that cannot be undone, except for a return


def state_of(records: Records) -> State:
    return Reckoning(records).state


def decision_of(entry: Entry) -> Decision:
    undoable = (entry.kind not in FOR_THE_RECORD or entry.is_return) and not entry.undone
    return Decision(
        entry.id, entry.time, entry.text, undoable, entry.undone, entry.kind, entry.data.get("answer", False)
    )


def planned_rounds(settings: Settings, players: int) -> int:
    if settings.system == "round-robin":
        return players - 1 + players % 2
    return settings.rounds or max(1, math.ceil(math.log2(max(players, 1))))


class Reckoning:
    """Works out the `state`, and keeps what it is made from."""

    @suspend_gc()
    def __init__(self, records: Records) -> None:
        self.records, self.filing, self.rulings = records, filed(records), rulings_of(records)
        self.swaps = {n: entry for entry in records.in_force("swap") for n in several(entry, "game")}
        self.withdrawals = Withdrawals(records, self.filing, set(self.rulings))
        self.suggestions = {entry.data["scan"]: entry.data for entry in records.in_force("suggest")}
        self.closed = {number for entry in records.in_force("close") for number in entry.data["games"]}
        self.pages: dict[int, Receipt] = {}
        self.review: list[Question] = []
        games = {number: self._game(fixture) for number, fixture in records.fixtures.items()}
        self.knockout = Knockout(records, [*games.values()]) if records.settings.system == "knockout" else None
        if self.knockout:
            self._follow(games, self.knockout)
        self._account_for_the_rest(games)
        self.state = with_idle(records, self._state(games))

    def _state(self, by_number: dict[int, ScheduledGame]) -> State:
        """A decider that proved needless before it was printed is left out."""
        records, knockout = self.records, self.knockout
        games = tuple(
            g for g in by_number.values() if g.paper or g.begun or not (g.decider and g.status == "cancelled")
        )
        names, swiss, bracket = records.names, records.settings.system == "swiss", knockout.columns if knockout else ()
        byes = self._byes(games)
        withdrawn = {names[player] for player in records.withdrawn}
        paired = {names[player] for f in records.standing for player in (f.x, f.o)}
        listed = [name for name in names.values() if name in paired or name not in withdrawn]
        table = ranked(records.settings, listed, games, byes if swiss else (), withdrawn, bracket)
        ratings = {names[id]: rating for id, rating in records.ratings.items()}
        planned = len(bracket) - 1 if bracket and bracket[-1][0] is None else 0
        missed = sorted(records.absent_by_round)
        return State(
            records.settings,
            records.rounds,
            max(records.rounds, planned_rounds(records.settings, len(records.active)) if swiss else planned),
            games,
            byes,
            tuple(self.pages[id] for id in records.scans),
            tuple(self.review),
            with_ratings(table, games, ratings) if ratings else table,
            tuple(self._decision(entry, by_number) for entry in records.entries),
            bracket,
            knockout.scores if knockout else (),
            *compute_progress(records, games),
            closed_rounds=frozenset(records.closings),
            absent=tuple(Bye(round, names[player]) for round in missed for player in sorted(records.absent(round))),
            vacant=self._vacant(by_number),
            optional=tuple(filter(None, map(self._optional, games))),
        )

    def _optional(self, game: ScheduledGame) -> Question | None:
        """An answer that settled a doubtful mark would make a ruling by `close` lapse, so none is asked for."""
        if game.status != "done" or not game.scan or not game.numbered:
            return None
        view, views = self.filing.views[game.scan], self.filing.games[game.number]
        ruling = self.rulings.get(game.number)
        by_close = ruling and ruling.entry.kind == "close" and game.by in ("adjudication", "ruling")
        if view.verdict.decisive or (by_close and any(len(marks) > 1 for marks in view.possible.values())):
            return None
        said = self._said(views)
        query = view.verdict.query or disputed_number(view, views, said.get("marks", {}))
        return replace(questions.about_order(game, view, query), suggestion=said.get("words", "")) if query else None

    def _said(self, views: list[View]) -> Mapping[str, Any]:
        """The players' word on the latest of a game's pages that has one."""
        for view in reversed(views):
            if view.id in self.suggestions:
                return self.suggestions[view.id]
        return {}

    def _byes(self, games: tuple[ScheduledGame, ...]) -> tuple[Bye, ...]:
        """In a Swiss, an absent opponent leaves a bye too. Whoever is given a game after all has none."""
        records = self.records
        if self.knockout:
            return tuple(Bye(*bye) for bye in self.knockout.byes if bye[0] <= records.rounds)
        is_swiss, ids = records.settings.system == "swiss", records.ids
        free = {round: set(() if is_swiss else records.active) for round in range(1, records.rounds + 1)}
        for round, player in (*records.byes, *self.withdrawals.stranded()) if is_swiss else ():
            free.setdefault(round, set()).add(player)
        for game in games:
            if game.status != "cancelled" or game.begun:
                free[game.round].difference_update((ids[game.x], ids[game.o]))
        resting = ((round, player) for round, players in free.items() for player in players - records.absent(round))
        return tuple(Bye(round, records.names[player]) for round, player in sorted(resting))

    def _vacant(self, games: dict[int, ScheduledGame]) -> frozenset[int]:
        """A sheet with names is given to others only where an absence shows that its own pair has not used it."""
        seats, fixtures = self.records.seats, self.records.fixtures
        free = (seats.keys() - games.keys()).union(self.knockout.freed if self.knockout else ())
        vacant = {number for number in free if seats[number].paper != "named"}
        for number in (game.number for game in games.values() if game.unplayed and not self.knockout):
            if (left := self.withdrawals.settling(fixtures[number])) and self.withdrawals.excuses(left, number):
                vacant.add(number)
        home, views = self.filing.home, self.filing.views
        return frozenset(vacant - {game for id, game in home.items() if game in vacant and not views[id].bare})

    def _follow(self, games: dict[int, ScheduledGame], knockout: Knockout) -> None:
        """What the bracket makes of a game outranks what its own sheets do."""
        for number, game in knockout.games.items():
            if game.summary != games[number].summary:
                self.review = [question for question in self.review if question.game != number]
                for view in self.filing.games.get(number, ()):
                    self._account(view, "review" if game.status == "review" else "set-aside", game.summary)
        games |= knockout.games
        self.review += [
            questions.about_bracket(games[n], self.filing.views.get(games[n].scan or 0)) for n in knockout.asked
        ]

    def _account_for_the_rest(self, games: dict[int, ScheduledGame]) -> None:
        self._strays({number for number, game in games.items() if game.status == "done"})
        for id in self.filing.aside:
            self._account(self.filing.views[id], "set-aside", "Set aside by the organiser.")
        for id in self.filing.unused:
            self._account(self.filing.views[id], "unused", "Nobody has played on this board.")
        for page in self.records.scans.values():
            if page.kind != "sheet" and page.kind != "stray":
                self.pages[page.id] = _receipt(page, page.kind, page.message)

    def _decision(self, entry: Entry, games: dict[int, ScheduledGame]) -> Decision:
        """A pairing can be taken back only while its games have no sheet and no ruling, and of rounds only the last."""
        if entry.is_return and self.find_dependent_pairing(entry):
            return replace(decision_of(entry), undoable=False)
        if entry.kind not in ("pair", "match") or entry.undone:
            return decision_of(entry)
        whole, round = entry.kind == "pair", entry.data["round"]
        fixtures = self.records.fixtures
        if whole and (round < self.records.rounds or round in self.records.closings):
            return replace(decision_of(entry), undoable=False)
        if whole:
            own = [f.number for f in fixtures.values() if f.round >= round]
        else:
            own = [n for n in entry.data["games"] if n in fixtures and fixtures[n].since == entry.id and games[n].added]
        begun = any(games[n].begun or games[n].scan or games[n].swapped or n in self.closed for n in own)
        return replace(decision_of(entry), undoable=not begun)

    def find_dependent_pairing(self, back: Entry) -> Entry | None:
        """Return the latest `pair` or `match` that relies on the return `back`, which cannot be undone before it."""
        later = (entry for entry in reversed(self.records.in_force("pair", "match")) if entry.id > back.id)
        return next((e for e in later if e.kind == "pair" or back.data["player"] in several(e, "player")), None)

    def proofs(self) -> dict[int, str]:
        """By scan, the file that has the certificate of each game that stands adjudicated."""
        rulings = ((game.number, self.rulings[game.number]) for game in self.state.games if game.by == "adjudication")
        return {r.scan: proof_name(r.entry, number) for number, r in rulings if isinstance(r, Adjudication)}

    def swap(self, number: int) -> bool | None:
        """The organiser's word on whether a game's players swapped sides."""
        entry = self.swaps.get(number)
        return entry.data["swapped"] if entry and entry.id > self.records.fixtures[number].since else None

    def _game(self, fixture: Fixture) -> ScheduledGame:
        number, names, swap = fixture.number, self.records.names, self.swap(fixture.number)
        views, ruling = self.filing.games.get(number, []), self.rulings.get(number)
        findings = [finding(view, self.records.settings.pie, swap) for view in views]
        best, rivals = best_finding(findings, swap) if views else (None, [])
        said = self._said(views)
        if best and said and (not ruling or ruling.entry.kind == "close"):
            best = with_correction(best, said.get("marks", {}), self.records.settings.pie, swap)
        left = self.withdrawals.settling(fixture)
        if ruling and not ruling.holds(findings, best, self.records.settings.pie):
            if isinstance(ruling, RestRuling):  # a sheet contests it, which a later withdrawal must not hide
                left = None
            ruling = None
        game = ScheduledGame(
            *(number, fixture.round, fixture.table, names[fixture.x], names[fixture.o]),
            swapped=bool(swap),
            added=bool(fixture.added),
            begun=bool(ruling) or not all(view.bare for view in views),
            paper=self.records.seats[number].paper,
        )
        unplayed = self.withdrawals.unplayed(game, left) if left else game
        if best is None:
            return ruled(game, ruling) if ruling else unplayed
        late = left and all(v.id > left.latest or (v.bare and self.withdrawals.excuses(left, number)) for v in views)
        if late and not ruling and not any(view.over or view.verdict.status == "doubtful" for view in views):
            for view in views:
                self._account(view, "set-aside", f"The sheet shows no result. {unplayed.summary}")
            return unplayed._replace(begun=False)
        shown = best.view
        game = game._replace(swapped=best.swapped, scan=shown.id, warnings=_warnings(shown), numbered=shown.numbered)
        if left and self.withdrawals.cancels(left):
            cure = f"to have them forfeited, undo decision {left.id} and withdraw again"
            words = f"The other games of {names[left.data['player']]} are cancelled: {cure}."
            game = game._replace(warnings=(*game.warnings, words))
        if ruling:
            return self._by_ruling(game, ruling, findings, best)
        if late and not best.problem and (by_sheet := played(game, best)).points != unplayed.points:
            best = best._replace(problem="undecided", text=f"{unplayed.summary} But a sheet says: {by_sheet.summary}")
        if best.problem == "unfinished" and not rivals:
            game = game._replace(unfinished=True)
        passed = self.records.settings.round_by_round and game.round < self.records.rounds
        if game.unfinished and game.begun and not (left or passed or number in self.closed):
            game = game._replace(summary=f"Still being played. {best.view.verdict.sentence}")
            self._account_for(game, views, [best])
            return game
        return self._by_sheets(game, views, counted_wrongly(best), rivals, said.get("words", ""))

    def _by_ruling(self, game: ScheduledGame, ruling: Ruling, findings: list[Finding], best: Finding) -> ScheduledGame:
        """A finished sheet that says otherwise is a question, unless the organiser had it before them."""
        game, views = ruled(game, ruling), [found.view for found in findings]
        against = {
            found: f"The sheet says otherwise: {by_sheet.summary}"
            for found in findings
            if not found.problem and (by_sheet := played(game, found)).points != game.points
        }
        seen = {found.outcome for found in findings if ruling.has_seen(found.view)}
        for found, words in against.items():
            if found.outcome not in seen:
                self.review.append(questions.about_ruling(game, found.view, f"{game.summary} {words}"))
                text = self.review[-1].text
                game = game._replace(status="review", points=None, summary=text, by="", scan=found.view.id)
                self._account_for(game, views, [found])
                break
        else:
            game = game._replace(warnings=(*game.warnings, *dict.fromkeys(against.values())))
            self._account_for(game, views, [best])
        for found, words in against.items():
            page = self.pages[found.view.id]
            warnings = page.warnings or (words,) * (game.status != "review")
            self.pages[found.view.id] = replace(page, warnings=warnings, overruled=True)
        return game

    def _by_sheets(
        self, game: ScheduledGame, views: list[View], best: Finding, rivals: list[Finding], said: str
    ) -> ScheduledGame:
        if rivals or best.problem:
            asked = questions.about_rivals(game, rivals) if rivals else questions.about_game(game, best)
            self.review.append(replace(asked, suggestion=said))
            game = game._replace(status="review", summary=asked.text)
        else:
            game = played(game._replace(warnings=(*game.warnings, said)) if said else game, best)
        self._account_for(game, views, rivals or [best])
        return game

    def _account_for(self, game: ScheduledGame, views: list[View], shown: list[Finding]) -> None:
        for view in views:
            if any(view is found.view for found in shown):
                self._account(view, ACCOUNTS[game.status], game.summary, game.warnings)
            else:
                self._account(view, "repeat", _repeat(view, shown))

    def _strays(self, done: set[int]) -> None:
        placed = [
            view
            for number, views in self.filing.games.items()
            for view in views
            if number in done and view.scanned.kind == "stray"
        ]
        for view in self.filing.strays:
            if twin := next((other for other in placed if looks_like(view, other)), None):
                message = f"The same position as scan {twin.id}. If it is another game, assign it."
                self._account(view, "repeat", message, game=self.filing.home[twin.id])
            else:
                likely = view.scanned.game if view.scanned.game in self.records.fixtures else None
                asked = questions.about_stray(view, likely)
                self.review.append(replace(asked, suggestion=self.suggestions.get(view.id, {}).get("words", "")))
                self._account(view, "review", self.review[-1].text)

    def _account(
        self, view: View, account: Account, message: str, warnings: tuple[str, ...] = (), game: int | None = None
    ) -> None:
        said = self.suggestions.get(view.id, {}).get("marks", {})
        ending = (View(view.scanned, said) if said or view.answers else view).verdict.outcome
        shows = (ending.winner or "draw") if ending else None
        game = game or self.filing.home[view.id]
        self.pages[view.id] = _receipt(view.scanned, account, message, game, warnings, shows)


def _receipt(
    page: Scanned,
    account: Account,
    message: str,
    game: int | None = None,
    warnings: tuple[str, ...] = (),
    shows: Literal["X", "O", "draw"] | None = None,
) -> Receipt:
    return Receipt(
        page.id,
        page.source,
        page.page,
        account,
        message,
        game,
        warnings,
        board=page.board,
        boards=page.boards,
        shows=shows,
    )


def _warnings(view: View) -> tuple[str, ...]:
    return (*view.verdict.warnings, *([view.scanned.message] if view.scanned.game and view.scanned.message else []))


def _repeat(view: View, shown: list[Finding]) -> str:
    for found in shown:
        if (when := order(view, found.view)) != "different":
            kind = {"same": "Another", "earlier": "An earlier", "later": "A later"}[when]
            return f"{kind} picture of the sheet in scan {found.view.id}."
    return f"Another picture of the game in scan {shown[0].view.id}."
