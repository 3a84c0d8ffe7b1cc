"""Who sits where: the list for the wall."""

import itertools
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from scanjudge.common.shapes import Line, Shape, Text
from scanjudge.errors import UsageError
from scanjudge.tournament.model import Settings, State
from scanjudge.tournament.results.bracket import matches

if TYPE_CHECKING:
    from scanjudge.printing.page import PdfPage

FORMATS = ("pdf", "csv")
MARGIN, TOP, ROW, TYPE = 12.0, 43.0, 11.4, 9.0  # mm: capitals of 6.4 mm can be read from two metres


class Seating(NamedTuple):
    """A table in a round: `x` starts the first of its `games`. With no table, `x` sits the round out."""

    round: int
    table: int | None
    x: str
    o: str
    games: str


def seatings(state: State, round: int | None) -> list[Seating]:
    """The tables, and then everyone who has none, with the reason."""
    gone = {line.player for line in state.standings if line.withdrawn}
    rows, out = [], {(state.current, player): "no opponent" for player in state.idle}
    for match in matches(state.in_round(round)):
        first = match[0]
        if games := [game for game in match if not game.called_off and (game.scan or not gone & {game.x, game.o})]:
            *earlier, last = (str(game.number) for game in games)
            numbers = f"{', '.join(earlier)} and {last}" if earlier else last
            rows.append(Seating(first.round, first.table, games[0].x, games[0].o, numbers))
        elif not state.bracket or first.points:
            out |= {(first.round, first.x): "no opponent", (first.round, first.o): "no opponent"}
    out |= {(bye.round, bye.player): "bye" if state.settings.round_by_round else "sits out" for bye in state.byes}
    out |= {(away.round, away.player): "absent" for away in state.absent}
    seated = {(row.round, player) for row in rows for player in (row.x, row.o)}
    rows += [
        Seating(when, None, player, "", why)
        for (when, player), why in out.items()
        if round in (None, when) and when <= state.rounds and player not in gone and (when, player) not in seated
    ]
    return sorted(rows, key=lambda row: (row.round, not row.table))


def columns(settings: Settings) -> tuple[str, ...]:
    return ("Round", "Table", *(("X", "O", "Game") if settings.single else ("X, then O", "O, then X", "Games")))


def pairing_list(state: State, rows: list[Seating], format: str, font: bytes | None) -> bytes:
    settings = state.settings
    if format not in FORMATS:
        raise UsageError(f"A pairing list cannot be {format[:20]!r}: choose {' or '.join(FORMATS)}.")
    if format == "csv":
        from scanjudge.report.spreadsheet import csv_bytes

        return csv_bytes([columns(settings), *([row.round, row.table or "", row.x, row.o, row.games] for row in rows)])
    from scanjudge.printing.lettering import lettering
    from scanjudge.printing.pdf import write_pdf
    from scanjudge.tournament.publish.bracket_pages import bracket_pages

    with lettering(font) as letters:
        if lacking := letters.lacking([settings.name, *(name for row in rows for name in (row.x, row.o))]):
            raise UsageError(lacking)
        pages = [*_pages(settings, rows, letters.on_paper), *bracket_pages(state, letters.on_paper)]
        return write_pdf(pages, f"{settings.name}: pairings", letters.path)


def _pages(settings: Settings, rows: list[Seating], on_paper: Callable[[str], str]) -> Iterator[PdfPage]:
    from scanjudge.printing.page import PdfPage
    from scanjudge.sheets.sheet import PAPER_MM

    height, width = PAPER_MM["letter" if settings.paper == "letter" else "a4"]
    right, fit = width - MARGIN, int((height - TOP - MARGIN) / ROW) + 1
    room = (right - MARGIN - 23 - 30) / 2
    stops = [(MARGIN, 17.0), (MARGIN + 23, room - 4), (MARGIN + 23 + room, room - 4), (right - 30, 30.0)]

    def line(y: float, cells: tuple[str, ...], bold: bool = False) -> list[Shape]:
        texts = [
            Text((x, y), on_paper(cell), 6 if bold or x == stops[-1][0] else TYPE, bold=bold, align="left", room=space)
            for cell, (x, space) in zip(cells, stops, strict=True)
        ]
        return [
            *texts,
            Line(((MARGIN, y + ROW / 2), (right, y + ROW / 2)), 0.4 if bold else 0.15, grey=0 if bold else 0.6),
        ]

    for round, group in itertools.groupby(rows, lambda row: row.round):
        tables = [row for row in group if row.games != "absent"]  # who are not there to read it
        for start in range(0, len(tables), fit):
            shapes: list[Shape] = [
                Text((MARGIN, 17), f"Round {round}", 14, bold=True, align="left"),
                Text((right, 17), on_paper(settings.name), TYPE, align="right", grey=0.2, room=right - MARGIN - 80),
                *line(TOP - ROW, columns(settings)[1:], True),
            ]
            for k, row in enumerate(tables[start : start + fit]):
                shapes += line(TOP + k * ROW, (str(row.table or ""), row.x, row.o, row.games))
            yield PdfPage((width, height), tuple(shapes))
