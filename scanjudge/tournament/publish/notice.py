"""The results as a PDF for the notice board: the podium, the table and any bracket."""

import itertools
import textwrap
from collections.abc import Callable, Iterator, Sequence

from scanjudge.common.shapes import Line, Patch, Shape, Text, rectangle
from scanjudge.errors import UsageError
from scanjudge.printing.lettering import lettering
from scanjudge.printing.page import PdfPage
from scanjudge.printing.pdf import write_pdf
from scanjudge.sheets.sheet import PAPER_MM
from scanjudge.tournament.model import State
from scanjudge.tournament.publish.bracket_pages import bracket_pages
from scanjudge.tournament.publish.tables import Cell, explanation, format_of, progress_of, shown_table, today

MARGIN, FOOT, PODIUM = 16.0, 22.0, 86.0  # mm; the last is where the podium stands
LEAST_ROW, MOST_ROW = 5.2, 9.0
STEPS = {2: (0, 13.0), 1: (1, 19.0), 3: (2, 9.0)}  # each place's column and height
MOST_ON_A_STEP = 4
HEAD_LETTERS = 11  # on one line of a column's head
type OnPaper = Callable[[str], str]


def notice(state: State, font: bytes | None, top: int | None) -> bytes:
    """With `top`, the table ends at that place, and no bracket shows who lost early."""
    with lettering(font) as letters:
        if lacking := letters.lacking([state.settings.name, *(line.player for line in state.standings)]):
            raise UsageError(lacking)
        pages = [*_pages(state, letters.on_paper, top), *(() if top else bracket_pages(state, letters.on_paper))]
        return write_pdf(pages, f"{state.settings.name}: results", letters.path)


def _pages(state: State, on_paper: OnPaper, places: int | None) -> Iterator[PdfPage]:
    width, height = PAPER_MM["letter" if state.settings.paper == "letter" else "a4"]
    room, (head, *rows) = width - 2 * MARGIN, shown_table(state, places)
    podium, stops = _podium(state, on_paper, room, places), _stops(head, room)
    while rows:
        top = (PODIUM if podium else 38.0) + 10
        step = min(MOST_ROW, max(LEAST_ROW, (height - FOOT - top) / (len(rows) + 1)))
        fit = int((height - FOOT - top) / step + 1e-6) - 1
        shapes: list[Shape] = [
            Text((width / 2, 19), on_paper(state.settings.name), 11, bold=True, room=room),
            Text((width / 2, 28), f"{today()} · {format_of(state)}", 4, grey=0.2, room=room),
            Text((width / 2, 34), progress_of(state), 4, bold=bool(state.disputes), grey=0.2, room=room),
            *podium,
        ]
        for k, row in enumerate([head, *rows[:fit]]):
            y = top + (k + 0.5) * step
            for column, (cell, (x, space)) in enumerate(zip(row, stops, strict=True)):
                size, bold = 0.68 * step if k else 3, k == 0 or head[column] == "Points"
                parts = [on_paper(str(cell))] if k else textwrap.wrap(str(cell), HEAD_LETTERS)
                shapes += [
                    Text((x, y - 3.4 * up), part, size, bold, "left" if column == 1 else "center", room=space)
                    for up, part in enumerate(reversed(parts))
                ]
            shapes.append(
                Line(((MARGIN, y + step / 2), (width - MARGIN, y + step / 2)), 0.12 if k else 0.4, grey=0.6 * bool(k))
            )
        lines = textwrap.wrap(f"A win is 1 point and a draw 0.5. {explanation(state)}", 115)
        shapes += [
            Text((MARGIN, height - FOOT + 5 + 4.2 * k), line, 3.1, align="left", room=room)
            for k, line in enumerate(lines)
        ]
        yield PdfPage((width, height), tuple(shapes))
        rows, podium = rows[fit:], []


def _stops(head: Sequence[Cell], room: float) -> list[tuple[float, float]]:
    """Each column's place and room. Those after the name share theirs by the length of their heads."""
    letters = [max(6, *map(len, textwrap.wrap(str(cell), HEAD_LETTERS))) for cell in head[2:]]
    each = min(2.8, (room - 54) / sum(letters))
    start = MARGIN + room - each * sum(letters)
    ends = zip(letters, itertools.accumulate(letters), strict=True)
    numbers = [(start + each * (end - count / 2), each * count - 1) for count, end in ends]
    return [(MARGIN + 4, 9.0), (MARGIN + 11, start - MARGIN - 12), *numbers]


def _podium(state: State, on_paper: OnPaper, room: float, places: int | None) -> list[Shape]:
    """Players who share a place share its step, if they have played and have points. A knockout must have been won."""
    shapes: list[Shape] = []
    played = {name for game in state.games if game.points and game.by != "forfeit" for name in (game.x, game.o)}
    earned = [line for line in state.standings if line.points and line.player in played]
    for rank, (column, height) in STEPS.items() if not state.bracket or state.bracket[-1][0] else ():
        names = [on_paper(line.player) for line in earned if line.rank == rank <= (places or rank)]
        if not names:
            continue
        if len(names) > MOST_ON_A_STEP:
            names[MOST_ON_A_STEP - 1 :] = [f"and {len(names) - MOST_ON_A_STEP + 1} more"]
        left, size = MARGIN + column * room / 3, min(8.5, 21 / max(1, len(names)))
        shapes.append(Patch(rectangle(left + 1, PODIUM - height, room / 3 - 2, height), 0.25 if rank == 1 else 0.5))
        shapes.append(Text((left + room / 6, PODIUM - height / 2), str(rank), 8, bold=True, grey=1))
        for k, name in enumerate(reversed(names)):
            at = left + room / 6, PODIUM - height - (k + 0.7) * 1.25 * size
            shapes.append(Text(at, name, size, bold=True, room=room / 3 - 3))
    return shapes
