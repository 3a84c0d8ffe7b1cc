"""What only the organiser may do. The whole blueprint is behind one check of the role."""

import json
import time
from dataclasses import asdict
from typing import Any, cast, get_args

from flask import Blueprint, Response, abort, render_template, request
from werkzeug.exceptions import PreconditionRequired

from scanjudge.errors import UsageError
from scanjudge.games import board_of
from scanjudge.pipeline.live import Taken
from scanjudge.tournament import EXPORTS, SYSTEMS, Action, RosterQuestion, Settings, State, Tournament, read_roster
from scanjudge.tournament.model import ActionKind, Rest, System
from scanjudge.tournament.names import checked_names, numbers_in
from scanjudge.web import params
from scanjudge.web.access import Gate, organiser_only
from scanjudge.web.boards import chosen_sheet
from scanjudge.web.cameras import Cameras
from scanjudge.web.folder import Folder
from scanjudge.web.geometry import LINK_MARKS, cell_marks
from scanjudge.web.outputs import download
from scanjudge.web.players import invitation_address, summary
from scanjudge.web.receipts import announcement
from scanjudge.web.workers import Workers


def organiser_routes(folder: Folder, gate: Gate, workers: Workers) -> Blueprint:
    routes = Blueprint("organiser", __name__)
    routes.before_request(organiser_only)

    @routes.get("/organise")
    def page() -> str:
        return render_template("organise.html", lan=gate.invites, suggested_name=folder.path.resolve().name)

    @routes.get("/api/event")
    def state() -> Response:
        address = invitation_address(gate)

        def build_body(now: State | None) -> dict[str, Any]:
            return {"event": now and _whole(now) | {"solving": folder.phones_may_solve()}, "invitation": address}

        return folder.get_cached_json(("event", address), build_body)

    @routes.post("/api/roster")
    def roster() -> dict[str, Any] | tuple[dict[str, Any], int]:
        body, columns, encoding = request.stream, request.args.getlist("column"), request.args.get("encoding") or None
        skip, keep, sheet = params.numbers("skip_row"), params.numbers("keep_row"), request.args.get("sheet")
        try:
            return asdict(
                workers.run(
                    lambda: read_roster(
                        body.read(), column=columns, encoding=encoding, skip_rows=skip, keep_rows=keep, sheet=sheet
                    )
                )
            )
        except RosterQuestion as asked:
            return {"error": asked.question, "picks": list(map(asdict, asked.picks))}, 400

    def settings(body: dict[str, Any]) -> Settings:
        sheet, system = chosen_sheet(), cast(System, params.field(body, "system", str, SYSTEMS[0])[:40])
        name = params.field(body, "name", str, "").strip() or folder.path.resolve().name
        single, pie = (params.field(body, flag, bool, False) for flag in ("single", "pie"))
        rounds = None if body.get("rounds") is None else params.field(body, "rounds", int)
        return Settings(name, sheet.board, sheet.paper, sheet.counters, system, single, pie, sheet.per_page, rounds)

    @routes.post("/api/plan")
    def plan() -> dict[str, Any]:
        body = params.json_body()
        chosen, players = settings(body), params.field(body, "players", list)
        planned = workers.run(lambda: Tournament.plan(chosen, len(checked_names(list(map(str, players))))))
        shorter = planned.shorter and {
            key: getattr(planned.shorter.settings, key) for key in ("system", "rounds", "per_page")
        }
        return {"words": planned.words, "advice": planned.advice, "shorter": shorter}

    @routes.post("/api/event")
    def create() -> Response:
        body = params.json_body()
        players, ratings = params.field(body, "players", list), params.field(body, "ratings", dict, {})
        if not all(isinstance(name, str) for name in players) or not all(
            type(r) is int and 0 < r < 10**4 for r in ratings.values()
        ):
            raise UsageError("A tournament needs a list of names, and any ratings as whole numbers by name.")
        chosen = settings(body)
        workers.run(lambda: Tournament.create(folder.path, players, chosen, ratings=ratings))
        return state()

    @routes.post("/api/discard")
    def discard() -> dict[str, Any]:
        folder.event().discard()
        return {}

    @routes.post("/api/links")
    def links() -> dict[str, Any]:
        gate.replace_players_link()
        return {}

    @routes.get("/api/pages")
    def pages() -> dict[str, Any]:
        return {"pages": list(map(vars, folder.require_state().pages))}

    cameras = Cameras(workers, every=True)
    routes.before_app_request(cameras.forget_idle)

    @routes.post("/api/camera/score")
    def camera() -> dict[str, Any]:
        def tell(taken: Taken) -> list[dict[str, Any]]:
            pages = folder.event().score_shown(taken.page, time.strftime("camera at %H:%M:%S"))
            state = folder.require_state()
            counts = "{games_done} of {games_in_all}.".format_map(summary(state))
            return [announcement(page, state, counts) for page in pages]

        return cameras.answer(tell)

    @routes.get("/api/names")
    def names() -> dict[str, Any]:
        return {"notes": workers.run(folder.event().name_notes)}

    @routes.post("/api/font")
    def font() -> dict[str, Any]:
        event, body = folder.event(), request.stream
        workers.run(lambda: event.set_font(body.read()))
        return {}

    @routes.post("/api/sheets.pdf")
    def sheets() -> Response:
        """A POST, because printing marks the games as handed out and may pair a round."""
        event, round, ahead = folder.event(), params.number("round"), params.flag("ahead")
        games = numbers_in([words for words in request.args.getlist("game") if words.strip()])
        printout = workers.run(lambda: event.sheets(round, games, ahead=ahead))
        part = f"-game-{games[0]}" if games else f"-round-{round}" if round else "-ahead" * ahead
        response = download(printout.pdf, f"sheets{part}.pdf")
        response.headers["Scanjudge-Notes"] = json.dumps(printout.notes)
        return response

    @routes.get("/api/pairings.pdf")
    def pairings() -> Response:
        event, round = folder.event(), params.number("round")
        return download(
            workers.run(lambda: event.pairing_list(round)), f"pairings{f'-round-{round}' * bool(round)}.pdf"
        )

    @routes.post("/api/pair")
    def pair() -> dict[str, Any]:
        event, force = folder.event(), params.field(params.json_body(), "force", bool, False)
        return {"round": workers.run(lambda: event.pair(force))}

    @routes.post("/api/join")
    def join() -> dict[str, Any]:
        return asdict(folder.event().join(params.field(params.json_body(), "player", str)))

    @routes.post("/api/match")
    def match() -> dict[str, Any]:
        body = params.json_body()
        return asdict(folder.event().match(params.field(body, "x", str), params.field(body, "o", str)))

    @routes.post("/api/close")
    def close() -> dict[str, Any]:
        event, body = folder.event(), params.json_body()
        round, rest = params.serial(body, "round"), cast(Rest, params.field(body, "rest", str, "")) or None
        confirm = None if params.field(body, "confirm", bool, False) else _require_confirmation
        return asdict(workers.run(lambda: event.close(round, rest, confirm=confirm)))

    @routes.get(f"/api/games/<int(max={params.MOST_SERIAL}):game>/finding")
    def finding(game: int) -> dict[str, Any]:
        event = folder.event()
        return {"finding": workers.run(lambda: event.findings([game])).get(game)}

    @routes.post("/api/solving")
    def solving() -> dict[str, Any]:
        folder.event().let_phones_solve(params.field(params.json_body(), "on", bool))
        return {}

    @routes.post("/api/decide")
    def decide() -> dict[str, Any]:
        body = params.json_body()
        kind = params.field(body, "kind", str)
        if kind not in (kinds := get_args(ActionKind.__value__)):
            raise UsageError(f"There is no ruling called {kind[:40]!r}: choose {', '.join(kinds)}.")
        game, scan = (params.serial(body, name) for name in ("game", "scan"))
        player, spot, value = (params.field(body, name, str, "") for name in ("player", "spot", "value"))
        games, players = (tuple(map(str, params.field(body, name, list, []))) for name in ("games", "players"))
        action = Action(cast(ActionKind, kind), game, scan, player, spot, value, tuple(numbers_in(games)), players)
        return asdict(folder.event().decide(action))

    @routes.post("/api/undo")
    def undo() -> dict[str, Any]:
        return asdict(folder.event().undo(params.serial(params.json_body(), "decision")))

    @routes.get(f"/api/scans/<int(max={params.MOST_SERIAL}):scan>.jpg")
    def picture(scan: int) -> Response:
        event, spot = folder.event(), request.args.get("spot") or None
        return Response(workers.run(lambda: event.picture(scan, spot)), mimetype="image/jpeg")

    @routes.get("/api/results.<format>")
    def results(format: str) -> Response:
        if format not in EXPORTS:
            abort(404)
        event, top = folder.event(), params.number("top") or None
        return download(
            workers.run(lambda: event.export(format, top)),
            f"{'games' if format in ('sgf', 'zip') else 'standings'}.{format}",
        )

    return routes


def _require_confirmation(reason: str) -> None:
    raise PreconditionRequired(f'{reason}: score the sheets first, or send "confirm": true to close it anyway.')


def _whole(state: State) -> dict[str, Any]:
    settings = state.settings
    board = board_of(settings.board)
    marks = [
        *(cell_marks(settings.board, settings.counters) if board.cells else ()),
        *(LINK_MARKS if board.links else ()),
    ]
    return {
        **summary(state),
        "pie": settings.pie,
        "hex": settings.board.game == "hex",
        "can_pair": state.can_pair,
        "is_new": state.is_new,
        "begun": state.begun,
        "closed_rounds": sorted(state.closed_rounds),
        "offers": state.offers,
        "marks": list(dict.fromkeys(choice["mark"] for choice in marks)),
        "example": next(iter(board.cell or board.link)),
        "games": [
            game._asdict() | {"place": game.place, "winner": game.winner, "holders": game.holders}
            for game in state.games
        ],
        **{part: list(map(vars, getattr(state, part))) for part in ("byes", "absent", "history")},
        **{part: list(map(asdict, getattr(state, part))) for part in ("review", "optional")},
    }
