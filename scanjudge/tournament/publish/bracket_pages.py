"""A knockout's bracket, for the wall."""

from collections.abc import Callable, Iterator

from scanjudge.common.shapes import Line, Shape, Text
from scanjudge.printing.page import PdfPage
from scanjudge.sheets.sheet import PAPER_MM
from scanjudge.tournament.model import State
from scanjudge.tournament.publish.tables import nobody, plain, stage_name
from scanjudge.tournament.results.bracket import NOBODY

MARGIN, TOP = 14.0, 40.0  # mm
ROUNDS = 5  # on one page, which so holds 32 players


def bracket_pages(state: State, on_paper: Callable[[str], str]) -> Iterator[PdfPage]:
    """A large one has a page for each part, and then pages for the winners of those."""
    width, height = PAPER_MM["letter" if state.settings.paper == "letter" else "a4"]
    for first in range(0, len(state.bracket) - 1, ROUNDS):
        columns = state.bracket[first : first + ROUNDS + 1]
        across = (width - 2 * MARGIN) / len(columns)
        for part in range(len(columns[-1])):
            title = on_paper(state.settings.name)
            shapes: list[Shape] = [Text((MARGIN, 19), title, 9, bold=True, align="left", room=width - 2 * MARGIN)]
            if state.disputes:
                words = f"Not final. {state.disputes[0]}"
                shapes.append(Text((MARGIN, 26.5), words, 4, bold=True, align="left", room=width - 2 * MARGIN))
            for k, column in enumerate(columns):
                count, x = len(column) // len(columns[-1]), MARGIN + k * across
                step, head = (height - TOP - MARGIN) / count, stage_name(state, first + k)
                size = min(7.0, 0.6 * step, 0.15 * across)  # so that most names fit, and are of one size
                shapes.append(Text((x + 1, TOP - 8), head, 4, bold=True, align="left", grey=0.3, room=across - 2))
                for row, name in enumerate(column[part * count : (part + 1) * count]):
                    y, words = TOP + (row + 0.5) * step, nobody(first + k) if name == NOBODY else on_paper(name or "")
                    score = str(plain(state.scores[first + k][part * count + row]))
                    shapes.append(Text((x + across - 1, y - 0.65 * size), score, size, bold=True, align="right"))
                    shapes.append(
                        Text(
                            (x + 1, y - 0.65 * size),
                            words,
                            size,
                            align="left",
                            grey=0.5 * (name == NOBODY),
                            room=across - 2 - 1.6 * size * bool(score),
                        )
                    )
                    joint = [(x + across, y + (0.5 - row % 2) * step)] * (count > 1)
                    shapes.append(Line(((x, y), (x + across, y), *joint), 0.3))
            yield PdfPage((width, height), tuple(shapes))
