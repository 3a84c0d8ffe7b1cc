"""How small sheets lie on a page, and how many fit."""

from dataclasses import dataclass, replace

from scanjudge.common.shapes import Line, Point
from scanjudge.errors import UsageError
from scanjudge.games import game_named
from scanjudge.sheets.formats import layout_of
from scanjudge.sheets.sheet import PAPER_MM, PER_PAGE, Sheet

RIM = 4.0  # mm at the page's edges, on which few printers can print
LEAST_CELL, LEAST_FOR_COUNTERS = 8.5, 13.0  # mm


@dataclass(frozen=True)
class Tiling:
    """The page's `size` and each sheet's top left corner, in the layout's mm, which print enlarged by `zoom`."""

    size: Point
    zoom: float
    origins: tuple[Point, ...]

    def guides(self) -> list[Line]:
        """Dashes to cut along."""
        across, down = ({origin[axis] for origin in self.origins} - {self.origins[0][axis]} for axis in (0, 1))
        dashes = [((x, y), (x, y + 3)) for x in across for y in range(2, int(self.size[1]) - 3, 6)]
        return [
            Line(ends, 0.25, grey=0.45)
            for ends in (*dashes, *(((x, y), (x + 3, y)) for y in down for x in range(2, int(self.size[0]) - 3, 6)))
        ]


def tiling(sheet: Sheet) -> Tiling:
    """In rows of two where it can be, so that the games of a match lie side by side."""
    layout = layout_of(sheet)
    if sheet.per_page == 1:
        return Tiling(layout.size, layout.zoom, ((0, 0),))
    width, height = layout.size
    columns = 1 if sheet.per_page == 2 and width > height else 2
    rows = sheet.per_page // columns
    paper = PAPER_MM[sheet.paper][:: -1 if columns * width > rows * height else 1]
    zoom = min((paper[0] - 2 * RIM) / (columns * width), (paper[1] - 2 * RIM) / (rows * height))
    left, top = (paper[0] / zoom - columns * width) / 2, (paper[1] / zoom - rows * height) / 2
    origins = tuple((left + k % columns * width, top + k // columns * height) for k in range(sheet.per_page))
    return Tiling((paper[0] / zoom, paper[1] / zoom), zoom, origins)


def most_per_page(sheet: Sheet) -> int:
    return max(count for count in PER_PAGE if _fits(replace(sheet, per_page=count)))


def check_fit(sheet: Sheet) -> None:
    if not _fits(sheet):
        board, use = (
            game_named(sheet.board.game).caption(sheet.board),
            "for counters" if sheet.counters else "to write in",
        )
        raise UsageError(
            f"{board} at {sheet.per_page} to a page has cells of {_cell(sheet):.1f} mm, too small {use}: "
            f"the most that fits is {most_per_page(sheet)}."
        )


def _fits(sheet: Sheet) -> bool:
    return sheet.per_page == 1 or _cell(sheet) >= (LEAST_FOR_COUNTERS if sheet.counters else LEAST_CELL)


def _cell(sheet: Sheet) -> float:
    return layout_of(sheet).board.pitch * tiling(sheet).zoom
