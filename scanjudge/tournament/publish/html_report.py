"""One page that needs nothing else: the standings, the cross table, every game's overlay and the history."""

import base64
import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import jinja2

from scanjudge.common.shapes import Line
from scanjudge.errors import ScanjudgeError
from scanjudge.files.images import to_jpeg
from scanjudge.games import board_of
from scanjudge.games.board import Board
from scanjudge.report.sgf import hexworld_link, hexworld_words
from scanjudge.tournament.publish.evidence import picture
from scanjudge.tournament.publish.game_records import as_played
from scanjudge.tournament.publish.tables import (
    bracket_rounds,
    cross_table,
    explanation,
    format_of,
    plain,
    progress_of,
    shown_table,
    today,
)
from scanjudge.tournament.results.state import Reckoning
from scanjudge.tournament.storage.store import Store

MANY_GAMES = 100  # past this the pictures are smaller, to keep the file easy to open
ACROSS = {"players": 30, "rounds": 12}  # columns of a cross table that fit on paper; any more go in another below


def html_report(store: Store, now: Reckoning) -> bytes:
    state, views = now.state, now.filing.views
    scans = {game.scan: game for game in state.games if game.scan}
    with store.reading() as db:
        proofs = {scan: db.file(name) or b"" for scan, name in now.proofs().items()}
    width, quality = (1000, 65) if len(scans) <= MANY_GAMES else (720, 55)

    def embedded(scan: int) -> str:
        try:
            image = picture(store, views[scan], scans[scan], None, width, proofs.get(scan))
            return base64.b64encode(to_jpeg(image, quality)).decode()
        except ScanjudgeError:
            return ""

    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        pictures = dict(zip(scans, pool.map(embedded, scans), strict=True))
    heads, rows = cross_table(state)
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("scanjudge.tournament.publish", "."),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["plain"] = plain
    results = {scan: as_played(views[scan], game) for scan, game in scans.items()}
    board = board_of(state.settings.board)
    board = board.moved(1 / board.pitch, (0, 0))
    script = files("scanjudge.tournament.publish").joinpath("replay.js").read_text(encoding="utf-8")
    page = templates.get_template("report.html").render(
        state=state,
        format=f"{today()} · {format_of(state)}",
        bracket=bracket_rounds(state),
        progress=progress_of(state),
        table=shown_table(state),
        explanation=explanation(state),
        heads=heads,
        rows=rows,
        across=ACROSS["rounds" if state.settings.round_by_round else "players"],
        links={scan: (link, hexworld_words(each)) for scan, each in results.items() if (link := hexworld_link(each))},
        moves={
            s: each.moves for s, each in results.items() if each.moves and each.spec == board.spec and not board.links
        },
        board=board,
        frame=_frame(board),
        wires=[shape for shape in board.art if isinstance(shape, Line)],
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        pictures=pictures,
        proofs={scan: base64.b64encode(proof).decode() for scan, proof in proofs.items()},
    )
    return page.encode()


def _frame(board: Board) -> list[float]:
    """The left, top, width and height that hold a board whose cells are 1 across."""
    xs, ys = zip(*board.outline, *(point for side in board.sides for point in side.path), strict=True)
    return [round(value, 2) for value in (min(xs) - 0.5, min(ys) - 0.5, max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)]
