"""The standings in each format. All come from one `State`, so all agree on the order."""

import io
import json
from dataclasses import asdict
from typing import Any

from scanjudge.errors import UsageError
from scanjudge.tournament.model import EXPORTS, ScheduledGame, State
from scanjudge.tournament.publish.tables import Cell, games_table, progress_of, standings_table
from scanjudge.tournament.results.state import Reckoning
from scanjudge.tournament.storage.records import Records
from scanjudge.tournament.storage.store import Store

SCHEMA = 1


def export(store: Store, records: Records, format: str, font: bytes | None, top: int | None) -> bytes:
    if format not in EXPORTS:
        raise UsageError(f"Standings cannot be saved as {format[:20]!r}: choose one of {', '.join(EXPORTS)}.")
    if top is not None and format != "pdf":
        raise UsageError("Only the screen and the PDF for the wall can show just the top: save it as .pdf.")
    now = Reckoning(records)
    state = now.state
    if format == "json":
        return json.dumps(standings_json(state)).encode() + b"\n"
    if format == "csv":
        from scanjudge.report.spreadsheet import csv_bytes

        return csv_bytes(standings_table(state))
    if format == "xlsx":
        return _workbook({"Standings": standings_table(state), "Games": games_table(state)})
    if format == "pdf":
        from scanjudge.tournament.publish.notice import notice

        return notice(state, font, top)
    if format in ("sgf", "zip"):
        from scanjudge.tournament.publish.game_records import game_records

        return game_records(now, apart=format == "zip")
    from scanjudge.tournament.publish.html_report import html_report

    return html_report(store, now)


def standings_json(state: State) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "event": state.settings.name,
        "note": progress_of(state),
        "standings": [asdict(line) for line in state.standings],
        "missing": [_identity(game) for game in state.missing],
        "review": [
            {"scan": page.scan, "source": page.source, "page": page.page, "game": page.game, "message": page.message}
            | {"board": page.board}
            for page in state.pages
            if page.account == "review"
        ]
        + [
            {"scan": None, "source": None, "page": None, "game": asked.game, "message": asked.text, "board": None}
            for asked in state.review
            if asked.scan is None
        ],
        "games": [
            _identity(game)
            | {"status": game.status, "winner": game.winner, "points": game.points, "swapped": game.swapped}
            | {"summary": game.summary, "warnings": game.warnings, "by": game.by or None}
            for game in state.games
        ],
    }


def _identity(game: ScheduledGame) -> dict[str, Any]:
    return {"game": game.number, "round": game.round, "table": game.table, "players": {"X": game.x, "O": game.o}}


def _workbook(sheets: dict[str, list[list[Cell]]]) -> bytes:
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True, "bottom": 1})
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for r, row in enumerate(rows):
                for c, cell in enumerate(row):
                    if cell != "":
                        write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                        write(r, c, cell, None if r else bold)
            sheet.freeze_panes(1, 0)
            sheet.autofit()
    return file.getvalue()
