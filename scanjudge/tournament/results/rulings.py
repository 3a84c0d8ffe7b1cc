"""The result that the organiser's decisions give each game, and the words for a result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from scanjudge.games.board import Player
from scanjudge.tournament.model import ScheduledGame, SettledBy
from scanjudge.tournament.results.adjudication import find_adjudication_blocker
from scanjudge.tournament.results.referee import Finding
from scanjudge.tournament.results.views import View, order
from scanjudge.tournament.storage.records import Entry, Records, several

RESULTS = ("resign", "forfeit", "award", "draw")


@dataclass(frozen=True)
class Ruling:
    """It was made by `entry`, and has been weighed against the scans up to `seen`. With no `points` it cancels."""

    entry: Entry
    seen: int
    points: tuple[float, float] | None = None

    def holds(self, findings: Sequence[Finding], best: Finding | None, pie: bool) -> bool:
        """Whether it still applies, given the `findings` of the game's sheets and the `best` of them."""
        return True

    def has_seen(self, view: View) -> bool:
        """Whether it was made, or confirmed, with knowledge of `view`."""
        return view.id <= self.seen

    def confirm(self, stand: Entry) -> Ruling:
        """Return it as weighed against every scan that had come in at the entry `stand`."""
        return replace(self, seen=stand.latest)


@dataclass(frozen=True)
class Adjudication(Ruling):
    """`scan`, with these `answers`, shows a position that `mark` wins whoever moves."""

    scan: int = 0
    mark: Player = "X"
    answers: Mapping[str, str] = field(default_factory=dict)

    def holds(self, findings: Sequence[Finding], best: Finding | None, pie: bool) -> bool:
        """Only while its sheet counts, with the same marks, and nothing shows the game open in another position."""
        proved = next((found.view for found in findings if found.view.id == self.scan), None)
        if best is None or proved is None or find_adjudication_blocker(proved, pie and not best.swapped):
            return False
        then = View(proved.scanned, self.answers)
        if (proved.but_numbers, proved.possible) != (then.but_numbers, then.possible):
            return False
        return not best.problem or (best.problem == "unfinished" and order(best.view, proved) in ("same", "earlier"))


@dataclass(frozen=True)
class RestRuling(Ruling):
    """The draw or cancellation that `close` gave a game in which it found no winner.

    `examined` has the answers, by scan, of the sheets that it looked at. If it is None, they are all up to `seen`.
    """

    examined: Mapping[int, Mapping[str, str]] | None = None

    def has_seen(self, view: View) -> bool:
        if self.examined is None:
            return super().has_seen(view)
        return view.id in self.examined and View(view.scanned, self.examined[view.id]).possible == view.possible

    def confirm(self, stand: Entry) -> Ruling:
        return replace(self, seen=stand.latest, examined=None)

    def holds(self, findings: Sequence[Finding], best: Finding | None, pie: bool) -> bool:
        """Only while no unseen sheet may show or prove a win. A finished sheet contests it, as it does any ruling."""
        if best is None or not all(found.problem for found in findings):
            return True
        seen = [found.view for found in findings if self.has_seen(found.view)]

        def may_decide(found: Finding) -> bool:
            view = found.view
            if found.problem != "unfinished":
                return True
            if view.bare or view in seen or find_adjudication_blocker(view, pie and not found.swapped):
                return False
            return not any(order(view, other) in ("same", "earlier") for other in seen)

        return not any(may_decide(found) for found in findings if found is best or found.view not in seen)


def rulings_of(records: Records) -> dict[int, Ruling]:
    """By game. The last word on each holds."""
    rulings: dict[int, Ruling] = {}
    for entry in records.in_force(*RESULTS, "close", "stand", "choose"):
        data, number = entry.data, entry.data.get("game", 0)
        if entry.kind in RESULTS:
            points = [data["points"]] if number else data["points"]
            for game, (x, o) in zip(several(entry, "game"), points, strict=True):
                rulings[game] = Ruling(entry, entry.latest, (x, o))
        elif entry.kind == "close":
            examined = dict(data["examined"]) if "examined" in data else None
            rest = RestRuling(entry, entry.latest, (0.5, 0.5) if data["rest"] == "draw" else None, examined)
            rulings |= dict.fromkeys(data["ended"], rest)
            for won in data["won"]:
                rulings[won["game"]] = Adjudication(entry, entry.latest, None, won["scan"], won["mark"], won["answers"])
        elif entry.kind == "choose":
            rulings.pop(number, None)
        elif number in rulings:
            rulings[number] = rulings[number].confirm(entry)
    return rulings


def proof_name(close: Entry, game: int) -> str:
    """That of the event's file with the certificate of an adjudication."""
    return f"proof-{close.id}-{game}"


def played(game: ScheduledGame, found: Finding) -> ScheduledGame:
    if found.winner is None:
        return game._replace(status="done", points=(0.5, 0.5), summary=found.text, by=found.by)
    return _won(game, found.winner, found.swapped, f". {found.text}", found.by)


def ruled(game: ScheduledGame, ruling: Ruling) -> ScheduledGame:
    kind = ruling.entry.kind
    if isinstance(ruling, Adjudication):
        why = f". Adjudicated: {ruling.mark} wins whoever moves next."
        return _won(game, ruling.mark, game.swapped, why, "adjudication")._replace(scan=ruling.scan)
    if ruling.points is None:
        return game._replace(status="cancelled", summary="Cancelled when the round was closed.")
    x, o = ruling.points
    winner, loser = (game.x, game.o) if x > o else (game.o, game.x)
    words = {
        "resign": f"{winner} beat {loser}, who resigned",
        "forfeit": f"{winner} beat {loser} by forfeit" if x != o else "Both players forfeited",
        "award": f"{winner} beat {loser}",
        "draw": "A draw",
        "close": "A draw when the round was closed",
    }
    by: SettledBy = "resignation" if kind == "resign" else "forfeit" if kind == "forfeit" else "ruling"
    return game._replace(status="done", points=(x, o), summary=f"{words[kind]}, as the organiser recorded.", by=by)


def _won(game: ScheduledGame, mark: Player, swapped: bool, why: str, by: SettledBy) -> ScheduledGame:
    first = (mark == "X") != swapped
    winner, loser = (game.x, game.o) if first else (game.o, game.x)
    summary = f"{winner} ({mark}) beat {loser}{', after a swap' * swapped}{why}"
    return game._replace(status="done", points=(1.0, 0.0) if first else (0.0, 1.0), summary=summary, by=by)
