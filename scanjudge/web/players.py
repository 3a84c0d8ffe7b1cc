"""What the players' link may do in a tournament: see the pairings and the standings, and hand in sheets."""

import io
import json
import logging
import queue
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import segno
from flask import Blueprint, Response, abort, render_template, request

from scanjudge.errors import ScanjudgeError, UsageError
from scanjudge.games import game_named
from scanjudge.tournament import Receipt, State, Tournament
from scanjudge.tournament.publish.pairing_list import seatings
from scanjudge.tournament.publish.tables import PLAIN_NAMES, bracket_rounds, deciding, explanation
from scanjudge.web import params
from scanjudge.web.access import Gate
from scanjudge.web.evidence import Evidence, answers_in
from scanjudge.web.folder import Folder
from scanjudge.web.outputs import FAILED
from scanjudge.web.receipts import for_player
from scanjudge.web.workers import Workers

MOST_TICKETS = 200


def player_routes(folder: Folder, gate: Gate, workers: Workers) -> Blueprint:
    routes = Blueprint("players", __name__)

    @routes.get("/standings")
    def page() -> str:
        return render_template("standings.html", lan=gate.invites)

    @routes.get("/api/standings")
    def standings() -> Response:
        round, address = params.number("round"), invitation_address(gate)

        def build_body(state: State | None) -> dict[str, Any]:
            return {"event": state and summary(state) | {"pairings": _pairings(state, round)}, "invitation": address}

        return folder.get_cached_json(("standings", round, address), build_body)

    @routes.get("/api/invitation.svg")
    def invitation() -> Response:
        if not gate.invites:
            abort(404)
        file = io.BytesIO()
        segno.make_qr(gate.link("player")).save(file, kind="svg", light="white", omitsize=True)
        return Response(file.getvalue(), mimetype="image/svg+xml")

    @routes.post("/api/sheets")
    def hand_in() -> Response:
        """Answers with a JSON object a line: progress, and at last the pages or an error."""
        event, name, body = folder.event(), params.label("upload"), request.stream
        suggestions = params.suggestions()
        steps: queue.SimpleQueue[dict[str, int] | None] = queue.SimpleQueue()

        step: dict[str, int] = {}

        def progress(done: int, total: int) -> None:
            nonlocal step
            workers.check_open()
            if step != (step := {"done": done, "total": total}):
                steps.put(step)

        def work() -> list[dict[str, Any]]:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
                path = Path(scratch, "upload")
                with path.open("wb") as file:
                    shutil.copyfileobj(body, file)
                pages = event.score_upload(path, name, progress)
            passed_on = [
                _pass_on(
                    event, page, suggestions.get(f"{page.page}.{page.board}" if page.boards > 1 else str(page.page), {})
                )
                for page in pages
            ]
            state = folder.require_state()
            return [_receipt(page, state) | {"passed_on": done} for page, done in zip(pages, passed_on, strict=True)]

        future = workers.submit(work)
        future.add_done_callback(lambda _: steps.put(None))

        def lines() -> Iterator[dict[str, Any]]:
            yield from iter(steps.get, None)
            try:
                yield {"pages": future.result()}
            except ScanjudgeError as error:
                yield {"error": str(error)}
            except OSError as error:
                yield {"error": f"The server could not store {name} ({error.strerror}): make room on its disk."}
            except Exception:  # the answer has begun, so Flask can no longer report it
                logging.getLogger(__name__).exception("Scoring an upload failed")
                yield {"error": FAILED}

        return Response((json.dumps(line) + "\n" for line in lines()), mimetype="application/x-ndjson")

    @routes.post("/api/hand-in")
    def hand_in_board() -> dict[str, Any]:
        event, name, body = folder.event(), params.label("photo"), params.json_body()
        evidence, answers = Evidence.in_request(body), answers_in(body)

        def work() -> dict[str, Any]:
            page = event.score_reading(evidence.read(), evidence.jpeg(), name, evidence.ticket)
            passed_on, state = _pass_on(event, page, answers), folder.require_state()
            return _receipt(state.pages_by_scan[page.scan], state) | {"passed_on": passed_on}

        return workers.run(work)

    @routes.post("/api/receipts")
    def receipts() -> dict[str, Any]:
        tickets = params.field(params.json_body(), "tickets", list, [])
        if len(tickets) > MOST_TICKETS or not all(isinstance(ticket, str) for ticket in tickets):
            raise UsageError(f"Ask about up to {MOST_TICKETS} tickets, each as /api/judge gave it.")
        scans = folder.event().scans_of(tickets) if Tournament.exists(folder.path) else {}
        if not (state := folder.state()):
            return {"receipts": {}}
        pages = state.pages_by_scan
        return {"receipts": {ticket: _receipt(pages[scan], state) for ticket, scan in scans.items() if scan in pages}}

    return routes


def invitation_address(gate: Gate) -> str | None:
    """Where the players' QR code is. It changes with their link, so that no screen keeps an old one."""
    return f"/api/invitation.svg?v={zlib.crc32(gate.link('player').encode())}" if gate.invites else None


def _receipt(page: Receipt, state: State) -> dict[str, Any]:
    outcome, words = for_player(page, state)
    return asdict(page) | {"outcome": outcome, "words": words}


def _pass_on(event: Tournament, page: Receipt, answers: dict[str, str]) -> bool:
    if not (answers and page.scan):
        return False
    try:
        event.suggest(page.scan, answers)
    except UsageError:  # the page is in all the same, and its receipt must reach the player
        return False
    return True


def _pairings(state: State, round: int | None) -> dict[str, Any]:
    """A round that has been taken back gives way to the current one."""
    round = round if round and round <= state.rounds else state.current
    return {"round": round, "tables": [row._asdict() for row in seatings(state, round)]}


def summary(state: State) -> dict[str, Any]:
    """What everyone may know of the event."""
    board, games = state.settings.board, [game for game in state.games_so_far if game.status != "cancelled"]
    swiss, gone = state.settings.system == "swiss", {line.player for line in state.standings if line.withdrawn}
    return {
        "name": state.settings.name,
        "board": game_named(board.game).caption(board),
        "system": state.settings.system,
        "rounds": state.rounds,
        "planned_rounds": state.planned_rounds,
        "games_in_all": len(games),
        "games_done": sum(game.status == "done" for game in games),
        "games_in_review": sum(game.status == "review" for game in games),
        "resting": [bye.player for bye in state.byes if bye.round == state.rounds and swiss and bye.player not in gone],
        "single": state.settings.single,
        "current": state.current,
        "disputes": state.disputes,
        "bracket": bracket_rounds(state),
        "tie_breaks": deciding(state),
        "tie_break_names": PLAIN_NAMES,
        "explanation": explanation(state),
        "standings": list(map(asdict, state.standings)),
    }
