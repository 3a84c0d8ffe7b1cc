"""The Flask application: every request passes the gate, and every failure becomes one sentence."""

import mimetypes
from contextlib import ExitStack
from pathlib import Path

from flask import Flask, Response, g, jsonify, render_template, request
from werkzeug.exceptions import Forbidden, HTTPException, RequestEntityTooLarge

from scanjudge.errors import ScanjudgeError, UsageError
from scanjudge.files.kinds import HEAD, VIDEOS, kind_of
from scanjudge.web import params
from scanjudge.web.access import HEADERS, Gate
from scanjudge.web.boards import print_routes
from scanjudge.web.channel import REFUSAL, STRANGER
from scanjudge.web.folder import Folder
from scanjudge.web.organiser import organiser_routes
from scanjudge.web.outputs import FAILED
from scanjudge.web.players import player_routes
from scanjudge.web.solving import exchange_routes
from scanjudge.web.strangers import Strangers
from scanjudge.web.table import table_routes
from scanjudge.web.trial import is_harmless
from scanjudge.web.workers import Workers

FOR_GUESTS = (None, "table", "exchange", "print")  # blueprints; the static files have none
TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
SENTENCES = {404: "There is nothing at this address: start from the first page.", 500: FAILED}


def create_app(gate: Gate, workers: Workers, strangers: Strangers, folder: Path | None) -> Flask:
    for suffix, kind in TYPES.items():
        mimetypes.add_type(kind, suffix)  # Windows takes these from its registry, which is often wrong
    app = Flask(__name__)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True

    @app.context_processor
    def for_pages() -> dict[str, object]:
        has_folder = folder is not None and g.get("role") != "guest"
        return {"has_folder": has_folder, "most_upload": gate.limits(g.get("role")).upload, "secure": gate.secure}

    @app.before_request
    def admit() -> None:
        g.role = gate.admit(request)
        if g.role == "guest" and request.blueprint not in FOR_GUESTS:
            raise Forbidden("The event needs its key: open the link that scanjudge serve printed, or scan its QR code.")
        if refusal := request.environ.get(REFUSAL):
            raise refusal
        g.limits, g.client = gate.limits(g.role), f"{g.role} {gate.client(request)}"
        if stranger := request.environ.get(STRANGER):
            g.turn = ExitStack()
            g.turn.enter_context(strangers.turn(stranger, request.path))
            workers.run(_check_strangers_file)

    @app.teardown_request
    def end_turn(_: BaseException | None) -> None:
        if "turn" in g:
            g.turn.close()

    @app.after_request
    def finish(response: Response) -> Response:
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        if "role" in g:
            gate.remember(request, response)
        return response

    @app.errorhandler(ScanjudgeError)
    def mendable(error: ScanjudgeError) -> Response:
        return _refusal(str(error), 400 if isinstance(error, UsageError) else 409)

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> Response:
        status = error.code or 500
        own = error.description != type(error).description
        response = _refusal(str(error.description if own else SENTENCES.get(status, error.description)), status)
        response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
        return response

    shared = None if folder is None else Folder(folder)

    def may_solve() -> bool:
        """Not a stranger either while players may not, as a player could leave out the key."""
        at_the_computer = g.role == "guest" and not gate.invites
        return shared is None or at_the_computer or g.role == "organiser" or shared.phones_may_solve()

    app.register_blueprint(table_routes(workers, may_solve))
    app.register_blueprint(exchange_routes(workers, may_solve))
    app.register_blueprint(print_routes(workers))
    if shared:
        app.register_blueprint(player_routes(shared, gate, workers))
        app.register_blueprint(organiser_routes(shared, gate, workers))
    return app


def _check_strangers_file() -> None:
    """On whichever route it comes."""
    body = request.environ["wsgi.input"]
    kind = kind_of(body.read(HEAD))
    body.seek(0)
    if kind in VIDEOS:
        raise RequestEntityTooLarge("A video needs the players' link: send a photo, or use the live camera.")
    if kind and not is_harmless(body.read(), params.number("page") or 1):
        raise RequestEntityTooLarge(
            "This file is too much work for an open server: send a JPEG of 25 megapixels or less."
        )
    body.seek(0)


def _refusal(sentence: str, status: int) -> Response:
    if request.path.startswith("/api/"):
        response = jsonify(error=sentence)
    else:
        response = Response(render_template("error.html" if "role" in g else "shut.html", sentence=sentence))
    response.status_code = status
    return response
