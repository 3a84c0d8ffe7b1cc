"""What the reader saw on one board, before any rule is applied."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from scanjudge.games.board import BoardSpec, Mark, Player, Position
from scanjudge.games.rules import Notice
from scanjudge.sheets.sheet import Sheet

type Look = Literal["both", "scribbled", "covered", "faint", "strange", "unseen", "number", "against"]
type Sides = Literal["ours", "rows", "columns", "unknown"]
NO_NUMBER = 0
NOT_X_AND_O = Notice("not-x-and-o", "The marks aren't X and O: say whose each one is, and play with X and O next time.")
LOST_PENCIL = Notice("lost-pencil", "The scan has lost faint pencil: turn off its filter, or take a photo.")
ONE_COLOUR = Notice(
    "one-colour",
    "The two players' colours look the same: take a colour photo in daylight, or write X and O in the cells.",
)
ONE_SIDED = Notice(
    "one-sided", "One player's marks are missing, or too faint to read: go over them, and take the photo again."
)
TROUBLES = frozenset(notice.code for notice in (NOT_X_AND_O, LOST_PENCIL, ONE_COLOUR, ONE_SIDED))
"""The warnings that say why a whole page is in doubt."""


@dataclass(frozen=True)
class Kinds:
    """Two colours or symbols, each one player's. `cells` has the ids of each, and `names` the colours, or "".

    The first is read as X. That is `assumed` if the sheet prints those colours, or if the symbols resemble X and O.
    Otherwise it is only a guess.
    """

    cells: tuple[tuple[str, ...], tuple[str, ...]]
    names: tuple[str, str]
    assumed: bool


@dataclass(frozen=True)
class Reading:
    """The likeliest mark of every cell and link and, for each doubtful one, all the marks that it may hold.

    `sheet` is what the board is printed on, if that is one of ours. `no_swap_box` says that the paper is bare where
    "Sides swapped" may be printed. `looks` says what seems to be in some of the doubtful cells. `sides` is set for a
    board that was found with no markers: the pair that it shows to be X's, if any, or that it is "ours" after all.
    `numbers` has the move numbers that may be written in a cell, the likeliest first. NO_NUMBER is among them if it may
    hold none. A mark that was taken from its "number", or is doubted as "against" it, has that in `looks`.

    `first_player` is presumed to have the number 1, and is None where that is in doubt. `swapped_pieces` is set for a
    typed game whose first mark was mirrored and became O's. Neither is stored.
    """

    spec: BoardSpec
    marks: Position
    doubts: Mapping[str, tuple[Mark, ...]] = field(default_factory=dict)
    ticked: tuple[str, ...] = ()
    unclear_boxes: tuple[str, ...] = ()
    warnings: tuple[Notice, ...] = ()
    sheet: Sheet | None = None
    kinds: Kinds | None = None
    no_swap_box: bool = False
    looks: Mapping[str, Look] = field(default_factory=dict)
    sides: Sides | None = None
    numbers: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    first_player: Player | None = "X"
    swapped_pieces: bool = False
