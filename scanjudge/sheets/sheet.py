"""A sheet's identity: all that its printed code carries."""

from dataclasses import dataclass

from scanjudge.errors import UsageError
from scanjudge.games import board_of, game_named
from scanjudge.games.board import BoardSpec

PAPER_MM = {"a4": (210.0, 297.0), "letter": (215.9, 279.4), "a3": (297.0, 420.0)}
PAPERS = tuple(PAPER_MM)
PER_PAGE = (1, 2, 4, 6)
BOXES = ("x-resigns", "o-resigns", "swapped")
MOST_EVENT = 2**32 - 1
MOST_NUMBER = 2**16 - 1


@dataclass(frozen=True)
class Sheet:
    """A board on a paper. A tournament's sheet adds its `event` and the game's `number` in it; both are 0 otherwise.

    One of several on a page is a small sheet, with the same geometry on every paper.
    """

    board: BoardSpec
    paper: str = "a4"
    counters: bool = False
    event: int = 0
    number: int = 0
    per_page: int = 1

    @property
    def version(self) -> int:
        """That of the format in which it is printed."""
        return 1 if self.per_page == 1 else 2

    def __post_init__(self) -> None:
        if self.paper not in PAPERS:
            raise UsageError(f"There is no paper called {self.paper!r}: choose one of {', '.join(PAPERS)}.")
        if self.per_page not in PER_PAGE:
            raise UsageError(f"A page cannot hold {self.per_page} boards: choose 1, 2, 4 or 6.")
        if self.counters and board_of(self.board).links:
            title = game_named(self.board.game).title
            raise UsageError(
                f"{title} is played by drawing links, which counters cannot show: print it without counters."
            )
        if not (0 <= self.event <= MOST_EVENT and 0 <= self.number <= MOST_NUMBER):
            raise UsageError(f"A tournament has room for {MOST_NUMBER} games: split the event.")
