"""A tournament's folder and all that can be done with it."""

import contextlib
import os
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from scanjudge.errors import UsageError
from scanjudge.tournament.decisions import games as rulings
from scanjudge.tournament.decisions import history, players
from scanjudge.tournament.model import Action, Closing, Decision, Printout, Receipt, Rest, Settings, State
from scanjudge.tournament.names import checked_names, tidy
from scanjudge.tournament.pairing import schedule
from scanjudge.tournament.pairing.plan import Plan, plan_for
from scanjudge.tournament.publish.pairing_list import Seating, pairing_list, seatings
from scanjudge.tournament.results.state import Reckoning, state_of
from scanjudge.tournament.storage.store import Database, Store

if TYPE_CHECKING:
    from scanjudge.judging.reading import Reading
    from scanjudge.pipeline.route import Shown

type Progress = Callable[[int, int], None]
"""Called with the pages done and the pages in all, which grow as a video is watched."""


class Tournament:
    """An event in a folder. It holds nothing open, so any number of threads and processes may use one at once.

    Every method raises ScanjudgeError, with one line for the user, for whatever cannot be done.
    """

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        """Open the event in `folder`."""
        self.folder = Path(folder)
        self._store = Store(self.folder)
        with self._store.reading() as db:
            self.settings: Settings = db.settings()

    @staticmethod
    def exists(folder: str | os.PathLike[str]) -> bool:
        return Store(Path(folder)).exists()

    @staticmethod
    def plan(settings: Settings, entrants: int) -> Plan:
        """What an event would come to. Nothing is made."""
        return plan_for(schedule.checked(settings, entrants), entrants)

    @classmethod
    def create(
        cls,
        folder: str | os.PathLike[str],
        roster: Sequence[str],
        settings: Settings,
        font: bytes | None = None,
        roster_name: str = "",
        ratings: Mapping[str, int] | None = None,
    ) -> Tournament:
        """Make an event, never over another, and pair its known rounds.

        `font` is as for `set_font`. `roster_name` is the name of the file that `guard` is to protect. The players
        are seeded by their `ratings`, and then in the order given.
        """
        names, settings = checked_names(roster), schedule.checked(settings, len(roster))
        if font is not None:
            from scanjudge.printing.lettering import check_font

            check_font(font)
        with Store(Path(folder)).creating(settings) as db:
            rated = {tidy(name): rating for name, rating in (ratings or {}).items()}
            for name in sorted(names, key=lambda name: -rated.get(name, -1)):
                db.add_player(name, rated.get(name))
            schedule.refresh(db)
            db.keep_file("roster-name", os.fsencode(roster_name.casefold()))
            if font is not None:
                db.keep_file("font", font)
        return cls(folder)

    def state(self) -> State:
        """Games, pages, the review queue, standings and history, as of one moment."""
        return self._now().state

    def _now(self) -> Reckoning:
        with self._store.reading() as db:
            return Reckoning(db.records())

    def set_font(self, font: bytes) -> None:
        """Keep a TrueType font in the event, for names in scripts other than Latin, Greek and Cyrillic."""
        with self._store.writing() as db:
            _keep_font(db, font)

    def phones_may_solve(self) -> bool:
        """Whether players may have a position solved on the event's server. It would give their games away."""
        with self._store.reading() as db:
            return db.solving()

    def let_phones_solve(self, on: bool) -> None:
        with self._store.writing() as db:
            db.set_solving(on)

    def sheets(
        self,
        round: int | None = None,
        games: Sequence[int] = (),
        save: Callable[[Printout], None] | None = None,
        *,
        ahead: bool = False,
        font: bytes | None = None,
    ) -> Printout:
        """The sheets of a round, or of the numbered `games`; or `ahead`, those of the rounds to come, without names.

        With none of those, a round robin gives every round and the others their current one, or its deciders. The next
        round is paired when that is the one asked for. A `font` is kept, as by `set_font`. If anything fails, `save`
        included, the event stays as it was.
        """
        from scanjudge.printing.lettering import lettering
        from scanjudge.tournament.publish.sheets import check_letters, chosen_games, games_ahead, printout

        if ahead and games:
            raise UsageError("Give games to print, or print ahead, not both.")
        with lettering(self._font(font)) as letters, self._handing_out(font) as db:
            chosen, notes = games_ahead(db, round) if ahead else chosen_games(db, round, games)
            check_letters(self.settings, chosen, letters)
            db.mark_printed([game.number for game in chosen if game.x], "named")
            db.mark_printed([game.number for game in chosen if not game.x], "blank")
            made = printout(self.settings, db.event_id(), chosen, letters, notes)
            if save:
                save(made)
            return made

    def name_notes(self) -> tuple[str, ...]:
        """What the organiser should know about names that cannot be printed, or not rightly."""
        from scanjudge.printing.lettering import lettering

        names = [self.settings.name, *(line.player for line in self.state().standings)]
        with lettering(self._font()) as letters:
            lacking = letters.lacking(names)
            return (lacking,) if lacking else letters.notes(names)

    def seatings(self, round: int | None = None, font: bytes | None = None) -> list[Seating]:
        """Who sits where, in one round or all. Players may act on it, so it fixes the pairings as printing does."""
        with self._listing_pairings(font) as db:
            return seatings(state_of(db.records()), round)

    def pairing_list(
        self,
        round: int | None = None,
        format: str = "pdf",
        save: Callable[[bytes], None] | None = None,
        font: bytes | None = None,
    ) -> bytes:
        """`seatings` as a "pdf", with a knockout's bracket, or as a "csv". `save` and `font` are as for `sheets`."""
        with self._listing_pairings(font) as db:
            state = state_of(db.records())
            made = pairing_list(state, seatings(state, round), format, db.file("font"))
            if save:
                save(made)
            return made

    def _listing_pairings(self, font: bytes | None) -> contextlib.AbstractContextManager[Database]:
        """In a read-only folder the pairings cannot change, so they need no fixing. A `font` to keep needs a write."""
        return self._handing_out(font) if font is not None or self._store.is_writable() else self._store.reading()

    @contextlib.contextmanager
    def _handing_out(self, font: bytes | None) -> Iterator[Database]:
        with self._store.writing() as db:
            if font is not None:
                _keep_font(db, font)
            db.mark_printed()
            yield db

    def pair(self, force: bool = False) -> int:
        """Pair the next round and return its number. Every game so far needs a result, unless `force`."""
        with self._store.writing() as db:
            return schedule.pair_next(db, force)

    def join(self, name: str) -> Decision:
        """Add a late player, or bring back one who withdrew or was marked absent."""
        with self._store.writing() as db:
            return history.made(db, lambda now: players.join(db, now, name))

    def match(self, x: str, o: str) -> Decision:
        """Add a pairing of any two players to the current round."""
        with self._store.writing() as db:
            return history.made(db, lambda now: players.match(db, now, x, o))

    def score(
        self,
        inputs: Iterable[str | os.PathLike[str]],
        *,
        jobs: int | None = None,
        progress: Progress | None = None,
        note: Callable[[str], None] | None = None,
    ) -> list[Receipt]:
        """Read photos, PDFs, videos and folders on `jobs` cores, accounting for each page. `note` hears of skips."""
        from scanjudge.tournament.intake import take_in

        return take_in(self._store, inputs, jobs, progress, note)

    def score_upload(self, file: Path | bytes, name: str, progress: Progress | None = None) -> list[Receipt]:
        """`score` for one file, in the calling thread. Its pages go by `name`, which is never used as a path."""
        from scanjudge.tournament.intake import take_in

        if isinstance(file, Path):
            return take_in(self._store, [file], 1, progress, None, name)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            path = Path(scratch, "upload")
            path.write_bytes(file)
            return self.score_upload(path, name, progress)

    def score_shown(self, page: Shown, name: str) -> list[Receipt]:
        """`score` for a page that a live camera has read."""
        from scanjudge.tournament.intake import take_shown

        return take_shown(self._store, page, name)

    def score_reading(self, reading: Reading, picture: bytes, name: str, ticket: str) -> Receipt:
        """`score` for one board that has been read, with its upright picture as a JPEG. `ticket` is their digest."""
        from scanjudge.tournament.intake import take_reading

        return take_reading(self._store, reading, picture, name, ticket)

    def scans_of(self, tickets: Iterable[str]) -> dict[str, int]:
        """The scan of each ticket that has come in."""
        with self._store.reading() as db:
            return {ticket: scan for ticket in tickets if (scan := db.scan_of(ticket))}

    def picture(self, scan: int, spot: str | None = None, width: int | None = None) -> bytes:
        """A JPEG of a page with its verdict drawn on or, with `spot`, a close-up of that cell, link or box."""
        from scanjudge.files.images import stamped_overlay
        from scanjudge.tournament.publish.evidence import picture

        with self._store.reading() as db:
            now = Reckoning(db.records())
            proof = db.file(now.proofs().get(scan, ""))
        view = now.filing.views[rulings.scan_with_board(now.records, scan).id]
        game = next((game for game in now.state.games if game.scan == scan), None)
        return stamped_overlay(picture(self._store, view, game, spot, width, proof))

    def findings(self, games: Collection[int] | None = None, jobs: int | None = 1) -> dict[int, str]:
        """Who has each unfinished game of Hex, of these or of all, as `close` would find it."""
        from scanjudge.tournament.decisions import closing

        now = self._now()
        chosen = {game.number: game for game in now.state.unsettled if games is None or game.number in games}
        solved = closing.solve(now, chosen.values(), jobs)
        return {number: closing.finding(chosen[number], solution) for number, (_, solution) in solved.items()}

    def close(
        self,
        round: int | None = None,
        rest: Rest | None = None,
        jobs: int | None = 1,
        confirm: Callable[[str], None] | None = None,
    ) -> Closing:
        """End a round, by default the one in play: adjudicate what is proved won, and end the `rest` if asked to.

        If the round has no sheet, `confirm` is first called with a sentence that says so, and raises to cancel.
        """
        from scanjudge.tournament.decisions import closing

        now = self._now()
        round = closing.round_to_close(now.state, round)
        if confirm and closing.needs_confirmation(now, round):
            confirm(f"No sheet has come in for the open games of round {round}")
        solved = closing.solve(now, now.state.in_round(round), jobs)
        with self._store.writing() as db:
            return closing.close(db, round, rest, solved)

    def decide(self, action: Action) -> Decision:
        """Record a ruling. It holds through every later scan, until it is undone."""
        with self._store.writing() as db:
            return history.decide(db, action)

    def suggest(self, scan: int, answers: Mapping[str, str]) -> None:
        """Show the organiser what a player says that some cells of a page hold."""
        with self._store.writing() as db:
            rulings.suggest(db, scan, answers)

    def discard(self) -> None:
        """Delete an event that has no sheet and no result, so that another can be made in its folder."""
        with self._store.writing() as db:
            if not state_of(db.records()).is_new:
                raise UsageError("The tournament has sheets or results, which would be lost: use another folder.")
            db.erase()

    def undo(self, decision: int | None = None) -> Decision:
        """Take back a decision, by default the latest that stands, and return it."""
        with self._store.writing() as db:
            return history.undo(db, decision)

    def guard(self, output: Path) -> None:
        """Refuse to let an output replace the event's database, or a file with its roster's name."""
        with self._store.reading() as db:
            roster = db.file("roster-name")
        with contextlib.suppress(OSError):
            if output.samefile(self._store.path):
                raise UsageError(f"{output} is the tournament itself: choose another name for the output.")
            if os.fsencode(output.name.casefold()) == roster:
                raise UsageError(f"{output} has the roster's name, and would be lost: choose another for the output.")

    def export(self, format: str, top: int | None = None) -> bytes:
        """The standings as one of EXPORTS. "html" is the whole report, with every game's overlay.

        The "pdf" may end at the place `top`.
        """
        from scanjudge.tournament.publish.exports import export

        with self._store.reading() as db:
            records = db.records()
        return export(self._store, records, format, self._font(), top)

    def _font(self, given: bytes | None = None) -> bytes | None:
        with self._store.reading() as db:
            return db.file("font") if given is None else given


def _keep_font(db: Database, font: bytes) -> None:
    from scanjudge.printing.lettering import check_font

    check_font(font)
    db.keep_file("font", font)
