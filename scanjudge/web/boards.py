"""The print page, and the choice of board that it shares with a new tournament."""

from functools import cache
from typing import Any

from flask import Blueprint, Response, render_template, request

from scanjudge.games import MOST_SEED, NAMES, board_of, board_spec, game_named
from scanjudge.games.rules import Option
from scanjudge.printing.boards import MOST_COPIES, preview, print_board
from scanjudge.sheets.sheet import Sheet
from scanjudge.web import params
from scanjudge.web.outputs import download
from scanjudge.web.workers import Workers

PREVIEW_WIDTH = 1200


def print_routes(workers: Workers) -> Blueprint:
    routes = Blueprint("print", __name__)

    @routes.get("/print")
    def page() -> str:
        return render_template("print.html", most_copies=MOST_COPIES)

    @routes.get("/api/games")
    def games() -> dict[str, Any]:
        return {"games": workers.run(_catalogue), "most_seed": MOST_SEED}

    @routes.get("/api/preview.png")
    def picture() -> Response:
        sheet = chosen_sheet()
        return Response(workers.run(lambda: preview(sheet, PREVIEW_WIDTH)), mimetype="image/png")

    @routes.get("/api/board.pdf")
    def pdf() -> Response:
        sheet, kit, copies = chosen_sheet(), params.flag("kit"), params.number("copies")
        spec = sheet.board
        options: dict[str, Any] = {"seed": spec.seed, "paper": sheet.paper, "counters": sheet.counters, "kit": kit}
        options |= {"copies": 1 if copies is None else copies, "per_page": sheet.per_page, **dict(spec.options)}
        data = workers.run(lambda: print_board(spec.game, spec.size, **options))
        return download(data, _file_name(sheet, kit))

    return routes


def _file_name(sheet: Sheet, kit: bool) -> str:
    """Two sheets that differ never share one."""
    spec = sheet.board
    parts = [
        f"{spec.game}-{spec.size}",
        f"seed{spec.seed}" * (spec.seed is not None),
        *(f"{name}{value}" for name, value in spec.options),
        "counters" * sheet.counters,
        f"{sheet.per_page}up" * (sheet.per_page > 1),
        "kit" * kit,
        sheet.paper,
    ]
    return "-".join(filter(None, parts)) + ".pdf"


def chosen_sheet() -> Sheet:
    """The sheet that the query names, in the command line's words."""
    game = game_named(request.args.get("game", "hex")[:40])
    options = {option.name: _value(option) for option in game.options}
    spec = board_spec(game.name, params.number("size"), params.number("seed"), options)
    paper, per_page = request.args.get("paper", "a4")[:40], params.number("per_page")
    return Sheet(spec, paper, params.flag("counters"), per_page=1 if per_page is None else per_page)


def _value(option: Option) -> int | str | None:
    if option.choices:
        return request.args.get(option.name)
    return int(params.flag(option.name)) if option.bits == 1 else params.number(option.name)


@cache
def _catalogue() -> list[dict[str, Any]]:
    return [
        {
            "name": game.name,
            "title": game.title,
            "rule": game.rule,
            "sizes": list(game.sizes),
            "default_size": game.default_size,
            "seeded": game.seeded,
            "counters": not board_of(board_spec(game.name, game.sizes[0])).links,
            "options": [vars(option) for option in game.options],
        }
        for game in map(game_named, NAMES)
    ]
