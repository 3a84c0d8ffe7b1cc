"""The page on which a Hex board with no markers is straightened, whatever it was printed or drawn on."""

from functools import lru_cache

from scanjudge.common.shapes import Line
from scanjudge.games import board_of, board_spec
from scanjudge.sheets.layout import Layout

LINES = 0.11  # of a cell's width: the strip in which an unknown board's lines are expected


@lru_cache(maxsize=32)
def unmarked_layout(size: int) -> Layout:
    """The true size is not known, so the cells get the one that they would likely have on A4."""
    pitch, board = 24.0 if size <= 7 else 15.0, board_of(board_spec("hex", size))
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*board.outline, strict=True))
    margin = 1.1 * pitch + 6
    placed = board.moved(pitch, (margin - left * pitch, margin - top * pitch))
    page = round((right - left) * pitch + 2 * margin), round((bottom - top) * pitch + 2 * margin)
    lines = tuple(Line(cell.polygon, LINES * pitch, closed=True, grey=0.5) for cell in placed.cells)
    return Layout(page, 1.0, placed, False, lines, ours=False)
