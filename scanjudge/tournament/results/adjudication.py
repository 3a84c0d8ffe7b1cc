"""Which unfinished positions may be adjudicated. New and stored adjudications pass the same check."""

from functools import lru_cache

from scanjudge.games import board_of, game_named
from scanjudge.games.board import PLAYERS
from scanjudge.tournament.results.referee import in_turn
from scanjudge.tournament.results.views import View
from scanjudge.tournament.storage.records import Scanned

NOT_HEX = "Only Hex is adjudicated."
OUT_OF_TURN = "The players did not mark in turn, so the position proves nothing."
SWAP_PENDING = "The second player may still swap sides, so the position proves nothing."


def find_adjudication_blocker(view: View, may_swap: bool) -> str | None:
    """Return why a solver's proof would not decide the game in `view`, or None if it would.

    `may_swap` is true if the pie rule applies and the players have not swapped.
    """
    if view.scanned.spec.game != "hex":
        return NOT_HEX
    if not in_turn(view) or not _is_reachable(view.scanned, tuple(view.answers.items())):
        return OUT_OF_TURN
    if may_swap and _count_certain_marks(view) < 2:
        return SWAP_PENDING
    return None


@lru_cache(maxsize=4096)
def _is_reachable(scanned: Scanned, answers: tuple[tuple[str, str], ...]) -> bool:
    """Whether alternate play reaches the likeliest reading. X starts, unless move numbers prove that O did."""
    result = View(scanned, dict(answers)).result()
    return bool(result.moves) or game_named("hex").lead(board_of(scanned.spec), dict(result.cells)) in (0, 1)


def _count_certain_marks(view: View) -> int:
    """Count the played cells that hold a mark under every reading."""
    fixed = board_of(view.scanned.spec).fixed
    return sum(marks <= {*PLAYERS} for id, marks in view.possible.items() if id not in fixed)
