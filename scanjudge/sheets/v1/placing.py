"""Where the board, the markers, the codes and the boxes stand on the page.

Lengths are in millimetres from the page's top left corner. A3 is the A4 design enlarged by `Layout.zoom`.
"""

from functools import lru_cache

from scanjudge.common.shapes import Area, Line, Patch, Point, Shape, rectangle
from scanjudge.games import board_of
from scanjudge.games.board import Board, BoardSpec, Cell
from scanjudge.sheets.layout import Layout
from scanjudge.sheets.sheet import BOXES, PAPER_MM
from scanjudge.sheets.v1.code import CODE_AT, COLUMNS, MARKER, MODULE, PAIR_SPAN, PAIRS, ROWS, marker_bits
from scanjudge.sheets.v1.diagram import OUTLINE, diagram, fitted

MARGIN = 14.0  # no marker or box is lost with 12 mm of an edge
BOX = 7.0
PANEL = 60.0  # the width of the text beside a rhombus


def modules(black: list[list[int]], at: Point) -> list[Shape]:
    """A grid of modules, as one patch for each run of black in a row."""
    shapes: list[Shape] = []
    for row, bits in enumerate(black):
        start = 0
        for column, bit in enumerate([*bits, 0]):
            if not bit:
                if column > start:
                    x, y = at[0] + start * MODULE, at[1] + row * MODULE
                    shapes.append(Patch(rectangle(x, y, (column - start) * MODULE, MODULE)))
                start = column + 1
    return shapes


@lru_cache(maxsize=32)
def layout(spec: BoardSpec, paper: str, counters: bool) -> Layout:
    board = board_of(spec)
    short, long = PAPER_MM["a4" if paper == "a3" else paper]
    zoom = PAPER_MM[paper][1] / long
    size = (long, short) if board.slanted else (short, long)
    return assembled(size, zoom, counters, *(_landscape if board.slanted else _portrait)(board, *size))


def assembled(
    size: Point, zoom: float, counters: bool, placed: Board, markers: list[Point], boxes: list[Point]
) -> Layout:
    """Given the board in its place, and the top left corners of the markers and boxes."""
    cells = [
        Cell(id, (x + BOX / 2, y + BOX / 2), rectangle(x, y, BOX, BOX)) for id, (x, y) in zip(BOXES, boxes, strict=True)
    ]
    shapes = diagram(placed, counters)
    stars = frozenset(shapes).difference(diagram(placed)) if counters else frozenset()
    for id, at in enumerate(markers):
        white = [[0] * 7, *([0, *row, 0] for row in marker_bits(id)), [0] * 7]
        shapes += modules([[1 - bit for bit in row] for row in white], at)
    shapes += [Line(box.polygon, OUTLINE, closed=True) for box in cells]
    outlines = tuple(rectangle(x, y, MARKER, MARKER) for x, y in markers)
    codes = tuple(rectangle(markers[id][0] + CODE_AT, markers[id][1], COLUMNS * MODULE, MARKER) for id, _ in PAIRS)
    return Layout(size, zoom, placed, counters, tuple(shapes), outlines, codes, tuple(cells), stars)


def code_shapes(layout: Layout, bits: list[int]) -> list[Shape]:
    """Both copies of a code."""
    rows = [bits[row * COLUMNS : (row + 1) * COLUMNS] for row in range(ROWS)]
    return [shape for corner, *_ in layout.codes for shape in modules(rows, corner)]


def quiet(markers: list[Point]) -> list[Area]:
    """The white that markers and codes need round them."""
    widths = [PAIR_SPAN + MARKER, MARKER] * 2 + [MARKER] * (len(markers) - 4)
    return [
        (x - MODULE, y - MODULE, x + w + MODULE, y + MARKER + MODULE) for (x, y), w in zip(markers, widths, strict=True)
    ]


def _landscape(board: Board, width: float, height: float) -> tuple[Board, list[Point], list[Point]]:
    """A rhombus across the page, with the words in the two corners that it leaves free."""
    right, bottom = width - MARGIN - MARKER, height - MARGIN - MARKER
    markers = [
        *((right - PAIR_SPAN, MARGIN), (right, MARGIN), (MARGIN, bottom), (MARGIN + PAIR_SPAN, bottom)),
        *((MARGIN, MARGIN), (right, bottom)),
    ]
    panels = [(width - MARGIN - PANEL, MARGIN, width, 64.0), (0.0, bottom - 31, MARGIN + PANEL, bottom)]
    edge = MARGIN + MARKER + 4.5
    placed = fitted(board, (MARGIN + 4, edge, width - MARGIN - 4, height - edge), [*quiet(markers), *panels])
    # Two more beside the slanted sides, a little way from their badges towards the sharp corners.
    y = height / 2 + 3
    reach = max(px for side in placed.sides for px, py in side.path if py < y + MARKER + 12) + 12
    x = min(right, reach)
    markers += [(width - x - MARKER, height - y - MARKER), (x, y)]
    return placed, markers, [(MARGIN + 0.5, bottom - 30.5 + 9.5 * k) for k in range(3)]


def _portrait(board: Board, width: float, height: float) -> tuple[Board, list[Point], list[Point]]:
    """A row of markers close above the board and another close below it, with the words outside them."""
    right, top, bottom = width - MARGIN - MARKER, 37.0, height - 51.0
    markers = [
        *((right - PAIR_SPAN, top), (right, top), (MARGIN, bottom), (MARGIN + PAIR_SPAN, bottom)),
        *((MARGIN, top), (right, bottom), (MARGIN + PAIR_SPAN, top), (right - PAIR_SPAN, bottom)),
    ]
    edges = [(-1.0, 0.0, 5.0, height), (width - 5, 0.0, width + 1, height)]  # where printers cannot print
    placed = fitted(board, (17.0, top + MARKER + 5, width - 17, bottom - 5), [*quiet(markers), *edges])
    return placed, markers, [(MARGIN + 0.5 + 44 * k, height - MARGIN - BOX) for k in range(3)]
