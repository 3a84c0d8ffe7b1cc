"""The square frame of the games that are played between dots."""

from dataclasses import replace

from scanjudge.common.shapes import Line, Patch, rectangle
from scanjudge.games.board import Board, Label, Side


def framed(board: Board, low: float, high: float, inset: float, numbers: range) -> Board:
    """A square board of dots with its bands and coordinates. The bands stop `inset` short of the corners."""
    first, last = low + inset, high - inset
    sides = (
        Side("right", ((high, first), (high, last)), "O", solid=False),
        Side("left", ((low, last), (low, first)), "O", solid=False),
        Side("top", ((first, low), (last, low)), "X"),
        Side("bottom", ((last, high), (first, high)), "X"),
    )
    labels = (
        *(Label(str(k), (k, low), (0.0, -1.0)) for k in numbers),
        *(Label(str(k), (low, k), (-1.0, 0.0)) for k in numbers),
    )
    inside = Patch(rectangle(low, low, high - low, high - low), 1.0)  # takes the inner half off each band
    frame = Line(inside.points, 0.45, closed=True)
    return replace(board, sides=sides, labels=labels, art=(inside, frame, *board.art))
