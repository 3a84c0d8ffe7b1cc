"""Verdicts at the table. The server keeps no photo: the browser holds each board's evidence."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from flask import Blueprint, Response, render_template, request

from scanjudge.errors import UsageError
from scanjudge.files.images import from_jpeg, stamped_overlay, to_jpeg
from scanjudge.files.inputs import PageRef, page_in
from scanjudge.files.picture import Image
from scanjudge.games.rules import Claim
from scanjudge.judging.asking import query_of
from scanjudge.judging.result import Result
from scanjudge.judging.stored import reading_to_json
from scanjudge.judging.verdict import rule_on
from scanjudge.pipeline.live import Taken
from scanjudge.pipeline.route import Judged, Seen, Task, boards_found, judge_page, overlay_of
from scanjudge.pipeline.videos import sheet_of, with_sheets
from scanjudge.report.overlay.draw import PX_PER_MM, draw_overlay
from scanjudge.report.sgf import get_missing_option, hexworld_link, hexworld_words, sgf_bytes, zipped
from scanjudge.report.text import boxes_in_words
from scanjudge.sheets.formats import layout_for
from scanjudge.sheets.layout import Layout
from scanjudge.web import framing, params
from scanjudge.web.cameras import Cameras
from scanjudge.web.evidence import NOT_CELLS, Evidence, answers_in, in_base64, is_word, sealing_key
from scanjudge.web.geometry import geometry
from scanjudge.web.outputs import download
from scanjudge.web.solving import MaySolve, effort_asked, solving_fields, with_solution
from scanjudge.web.workers import Workers

MOST_CLAIMED, MOST_CLAIMS = 2000, 8
MOST_SHEETS = 100  # in a video
MOST_RECORDS = 999
NEWS = {"doubtful": "doubt", "unreadable": "failure"}
UNMADE = Claim(None, "No chain is tapped.")


@dataclass(frozen=True)
class _Asker:
    """What a worker must know of a request. One that takes a page's boards `together` draws its own overview."""

    key: bytes
    may_solve: bool
    together: bool

    def answers(self, ref: PageRef, judged: Sequence[Judged], first: int = 1) -> Iterator[dict[str, Any]]:
        """For each board of a page, from the `first`."""
        if first > len(judged):
            raise UsageError(f"There is no board {first}: the page shows {len(judged)}.")
        found = boards_found(judged)
        for index, (result, seen, _) in enumerate(judged[first - 1 :], first - 1):
            page: dict[str, Any] = {"pages": ref.pages, "boards": len(judged), "result": result.to_json()}
            if found:
                page["middle"] = framing.middle_of(found[index])
            if len(judged) > 1 and index == 0 and self.together:
                page |= {"whole": framing.whole_picture(found), "aimed_at": framing.aimed_at(found) + 1}
            elif len(judged) > 1 and index == 0:
                page["overview"] = in_base64(stamped_overlay(overlay_of(judged)))
            yield page | self._board(result, seen) if seen else page

    def _board(self, result: Result, seen: Seen) -> dict[str, Any]:
        upright, layout = seen.detection.upright(PX_PER_MM), seen.detection.layout
        evidence = Evidence(json.dumps(reading_to_json(seen.reading)), in_base64(to_jpeg(upright)))
        return {
            **_ruling(upright, layout, result, self.may_solve),
            "board": geometry(layout, seen.reading.no_swap_box),
            "game": result.sheet.number if result.sheet and result.sheet.event else None,
            "evidence": evidence.sealed(self.key),
            "ticket": evidence.ticket,
        }


def table_routes(workers: Workers, may_solve: MaySolve) -> Blueprint:
    routes = Blueprint("table", __name__)

    def asking() -> _Asker:
        return _Asker(sealing_key(), may_solve(), params.flag("together"))

    @routes.get("/")
    def page() -> str:
        return render_template("table.html")

    @routes.post("/api/judge")
    def judge() -> dict[str, Any]:
        name, number, body = params.label("photo"), params.number("page") or 1, request.stream
        every, board, reduced = params.flag("all_boards"), params.number("board") or 1, params.flag("reduced")
        asker = asking()

        def work() -> dict[str, Any]:
            ref = page_in(body.read(), number, name)
            if ref.video and number == board == 1:
                first, *following = (
                    each
                    for sheet in _sheets(ref, every, workers)
                    for each in asker.answers(sheet, judge_page(Task(sheet, all_boards=every)))
                )
                return first | {"pages": [first, *following][-1]["pages"], "following": following}
            ref = sheet_of(ref, number, every) if ref.video else ref
            judged = judge_page(Task(ref, all_boards=every))
            if reduced and not framing.is_enough(judged):
                return {"wants_whole": True}
            answers = asker.answers(ref, judged, board)
            return next(answers) | ({"following": list(answers)} if asker.together else {})

        return workers.run(work)

    cameras = Cameras(workers, every=False)
    routes.before_app_request(cameras.forget_idle)

    @routes.post("/api/camera/judge")
    def camera() -> dict[str, Any]:
        asker = asking()

        def tell(taken: Taken) -> Iterator[dict[str, Any]]:
            """With the best frame, which stands in for a photo if it must be read again."""
            if taken.page.error:
                yield {"kind": "failure", "words": f"Not read. {taken.page.error.message}"}
                return
            first = taken.page.boards[0]
            frame = {"frame": in_base64(to_jpeg((first.detection if isinstance(first, Seen) else first).image, 92))}
            for answer in asker.answers(taken.page, judge_page(Task(taken.page))):
                result = answer["result"]
                kind = NEWS.get(result["status"], "repeat" if taken.again else "counted")
                yield answer | frame | {"kind": kind, "words": "Again. " * taken.again + result["verdict"]}
                frame = {}

        return cameras.answer(tell)

    @routes.post("/api/rule")
    def rule() -> dict[str, Any]:
        body = params.json_body()
        evidence, answers, claims = Evidence.in_request(body), answers_in(body), _claims_in(body)
        effort = effort_asked(body, allowed := may_solve())

        def work() -> dict[str, Any]:
            reading = evidence.read()
            result = rule_on(reading, answers=answers, claims=[claim for claim in claims if claim])
            result = with_solution(result, evidence.reading, answers, effort, allowed)
            layout = layout_for(reading.spec, reading.sheet)
            return _ruling(from_jpeg(evidence.jpeg()), layout, result, allowed, claims)

        return workers.run(work)

    @routes.post("/api/games.zip")
    def records() -> Response:
        games = params.field(params.json_body(), "games", list)
        if not 0 < len(games) <= MOST_RECORDS or not all(isinstance(game, dict) for game in games):
            raise UsageError(f"A zip holds 1 to {MOST_RECORDS} games, each with its title and its sgf.")
        named = [(params.field(game, "title", str, ""), params.field(game, "sgf", str).encode()) for game in games]
        return download(zipped((number, *game) for number, game in enumerate(named, 1)), "games.zip")

    return routes


def _claims_in(body: dict[str, Any]) -> list[list[str]]:
    claims = [*params.field(body, "claims", list, []), *filter(None, [params.field(body, "claim", list, [])])]
    ids = [id for each in claims for id in (each if isinstance(each, list) else [None])]
    if len(ids) > MOST_CLAIMED or len(claims) > MOST_CLAIMS or not all(map(is_word, ids)):
        raise UsageError(NOT_CELLS)
    while claims and not claims[-1]:
        claims.pop()
    return claims


def _sheets(video: PageRef, every: bool, workers: Workers) -> Iterator[PageRef]:
    """All are answered at once, so that the video is sent and watched only once."""
    for sheet in with_sheets([video], every, tick=workers.check_open):
        if sheet.page > MOST_SHEETS:
            raise UsageError(
                f"The video shows more than {MOST_SHEETS} sheets: split it, or judge it with scanjudge FILE."
            )
        yield sheet


def _ruling(
    upright: Image, layout: Layout, result: Result, may_solve: bool, claims: Sequence[list[str]] = ()
) -> dict[str, Any]:
    """An empty one of the `claims` keeps its place, so that the others keep their numbers and colours."""
    made = iter(result.claims)
    checked = tuple(next(made) if ids else UNMADE for ids in claims)
    overlay = draw_overlay(upright, layout, replace(result, claims=checked))
    return {
        "result": result.to_json(),
        "ticked": boxes_in_words(result.ticked),
        "unclear_boxes": result.unclear_boxes,
        "sides": "rows" if result.sides == "ours" else result.x_sides,
        "hexworld": hexworld_link(result),
        "hexworld_words": hexworld_words(result),
        "sgf": sgf_bytes(result).decode() if result.game == "hex" and not get_missing_option(result) else None,
        "sides_unknown": result.sides == "unknown",
        "query": (query := query_of(replace(result, decisive=result.cells_to_check))) and asdict(query),
        "drawn": result.drawn,
        **solving_fields(result, may_solve),
        "warnings": [warning.message for warning in result.further_warnings],
        "checked": [{"valid": claim.valid, "reason": claim.reason, "flaw": claim.flaw} for claim in checked],
        "overlay": in_base64(stamped_overlay(overlay)),
        "overlay_size": (overlay.shape[1] / PX_PER_MM, overlay.shape[0] / PX_PER_MM),
    }
