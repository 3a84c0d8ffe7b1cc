"""Every game of an event that has a sheet or a result, as SGF."""

from dataclasses import replace

from scanjudge.errors import UsageError
from scanjudge.judging.result import Result
from scanjudge.report.sgf import result_code, sgf_bytes, zipped
from scanjudge.tournament.model import ScheduledGame
from scanjudge.tournament.results.state import Reckoning
from scanjudge.tournament.results.views import View


def game_records(now: Reckoning, apart: bool) -> bytes:
    """In one file or, if `apart`, in a zip of one each. A game with no sheet has no stones."""
    state, views = now.state, now.filing.views
    if state.settings.board.game != "hex":
        raise UsageError("SGF is written for Hex only: save this event's games as .html or .xlsx.")
    games = [game for game in state.games if game.status in ("done", "review") or game.scan]
    if not games:
        raise UsageError("No game has a sheet or a result yet: score some first.")

    def record(game: ScheduledGame) -> bytes:
        shown = views[game.scan] if game.scan and views[game.scan].scanned.spec.game == "hex" else None
        return sgf_bytes(
            as_played(shown, game) if shown else Result("open", "", spec=state.settings.board),
            dict(zip(("PB", "PW"), game.holders, strict=True))
            | {"EV": state.settings.name, "RO": str(game.round), "GN": f"Game {game.number}", "RE": _result(game)}
            | {"GC": game.summary if game.status == "review" or game.by == "adjudication" else ""},
        )

    if apart:
        return zipped((game.number, " v ".join(game.holders), record(game)) for game in games)
    return b"".join(map(record, games))


def as_played(view: View, game: ScheduledGame) -> Result:
    """A sheet's result, with the event's word on the swap in place of the tick."""
    result = view.result()
    return replace(result, ticked=(*(box for box in result.ticked if box != "swapped"), *["swapped"] * game.swapped))


def _result(game: ScheduledGame) -> str:
    if not game.points or not any(game.points):
        return "Void" if game.points else "?"
    return result_code(None if game.winner is None else "X" if game.winner == game.holders[0] else "O", game.by)
