"""Where everything stands on a small sheet, in the millimetres of a design that is printed smaller."""

from dataclasses import replace
from functools import lru_cache

from scanjudge.games import board_of
from scanjudge.games.board import BoardSpec
from scanjudge.sheets.layout import Layout
from scanjudge.sheets.v1.code import MARKER, PAIR_SPAN
from scanjudge.sheets.v1.diagram import fitted
from scanjudge.sheets.v1.placing import BOX, assembled, quiet

MARGIN, WIDE = 6.0, 200.0
SIZES = {2: (246.0, 176.0), 4: (206.0, 144.0), 6: (160.0, 153.0)}  # all but the last stand upright for other boards


@lru_cache(maxsize=32)
def layout(spec: BoardSpec, per_page: int, counters: bool) -> Layout:
    """A row of markers above the board and one below. The boxes are in the lower row if they fit, or else under it."""
    board = board_of(spec)
    width, height = SIZES[per_page][:: 1 if board.slanted or per_page == 6 else -1]
    wide, spare = width > WIDE, 0.0
    right, bottom = width - MARGIN - MARKER, height - MARGIN - MARKER - (0 if wide else BOX + 4)
    markers = [
        *((right - PAIR_SPAN, MARGIN), (right, MARGIN), (MARGIN, bottom), (MARGIN + PAIR_SPAN, bottom)),
        *((MARGIN, MARGIN), (right, bottom)),
    ]
    if board.slanted and board.outlined:  # the columns' names, with small badges among them, are printed with the words
        board, spare = replace(board, sides=tuple(replace(s, label="") if s.solid else s for s in board.sides)), 4.0
    top, end = MARGIN + MARKER + 2 + spare, bottom - 2 - spare
    edges = [(-1.0, 0.0, 3.0, height), (width - 3, 0.0, width + 1, height), (0.0, end, width, height)]
    placed = fitted(
        board, (MARGIN, top, width - MARGIN, end), [*quiet(markers), *edges, (0.0, 0.0, width, top - spare)]
    )
    x, y = (MARGIN + PAIR_SPAN + MARKER + 6, bottom + 4) if wide else (MARGIN + 0.5, height - MARGIN - BOX)
    return assembled((width, height), 1.0, counters, placed, markers, [(x + 34 * k, y) for k in range(3)])
