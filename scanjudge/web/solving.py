"""Solving at the table, and "Try to break it". The browser holds the proof and the moves, and sends both each time."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

from flask import Blueprint, g
from werkzeug.exceptions import Forbidden, RequestEntityTooLarge

from scanjudge.errors import UsageError
from scanjudge.games.board import opponent
from scanjudge.judging.claims import ASK_FOR_SOLVING
from scanjudge.judging.result import Result
from scanjudge.judging.stored import reading_from_json
from scanjudge.judging.unfinished import solved, with_links
from scanjudge.judging.verdict import rule_on
from scanjudge.solving.checker import Refused, check
from scanjudge.solving.exchange import Exchange
from scanjudge.solving.solution import Solution
from scanjudge.web import params
from scanjudge.web.limits import USUAL
from scanjudge.web.workers import Workers

MOST_KEPT = 16  # findings, so that each tap along a claim does not wait for the search again
OFF = "Solving is off for players at this event: ask the organiser."
type MaySolve = Callable[[], bool]
"""Whether the sender of the request in hand may have a game solved."""


def effort_asked(body: Mapping[str, Any], allowed: bool) -> int:
    """0 for no solving."""
    effort = params.field(body, "effort", int, int(params.field(body, "solve", bool, False)))
    if effort and not allowed:
        raise Forbidden(OFF)
    if not 0 <= effort <= USUAL.effort:
        raise UsageError(f"The page allows an effort of up to {USUAL.effort}: for more, use the command's --effort.")
    if effort > g.limits.effort:
        raise RequestEntityTooLarge(f"With no key the effort is at most {g.limits.effort}: ask for the players' link.")
    return effort


def with_solution(result: Result, reading: str, answers: Mapping[str, str], effort: int, allowed: bool) -> Result:
    """`result` comes from that stored reading and those answers."""
    if effort and can_be_solved(result):
        return with_links(replace(result, solution=_solution(reading, tuple(answers.items()), effort)))
    advice = " Press “Who has the game?” to see whether it holds." * allowed
    claims = (replace(claim, reason=claim.reason.replace(f" {ASK_FOR_SOLVING}", advice)) for claim in result.claims)
    return solved(replace(result, claims=tuple(claims)), effort)


def can_be_solved(result: Result) -> bool:
    return result.game == "hex" and result.status == "open"


def solving_fields(result: Result, allowed: bool) -> dict[str, Any]:
    solution = result.solution or Solution("")
    return {
        "solvable": allowed and can_be_solved(result),
        "certificate": solution.certificate,
        "drawn_for": solution.plan and solution.plan.player,
        "more_effort": USUAL.effort if solution.lacks == "effort" and g.limits is USUAL else None,
        "asks": "sides" if solution.lacks == "sides" else result.asks,
    }


def exchange_routes(workers: Workers, may_solve: MaySolve) -> Blueprint:
    routes = Blueprint("exchange", __name__)

    @routes.post("/api/exchange")
    def exchange() -> dict[str, Any]:
        if not may_solve():
            raise Forbidden(OFF)
        body = params.json_body()
        certificate, winner = (params.field(body, name, str) for name in ("certificate", "winner"))
        moves = params.field(body, "moves", list, [])
        if not all(isinstance(move, str) for move in moves):
            raise UsageError('Moves name cells of the board, as in ["3,2", "1,4"].')
        return workers.run(lambda: _played(certificate, winner, moves))

    return routes


@lru_cache(MOST_KEPT)
def _solution(reading: str, answers: tuple[tuple[str, str], ...], effort: int) -> Solution | None:
    return solved(rule_on(reading_from_json(json.loads(reading)), answers=dict(answers)), effort).solution


def _played(certificate: str, winner: str, moves: list[str]) -> dict[str, Any]:
    try:
        proof = next((proof for proof in check(certificate).proofs if proof.winner == winner), None)
    except Refused as flaw:
        raise UsageError(f"The certificate proves nothing: {flaw}. Solve the game again.") from None
    if proof is None:
        raise UsageError("The certificate holds no proof for that winner: name the other player.")
    game = Exchange(proof)
    replies, plan = [game.answer(move) for move in moves], game.plan()
    marks = dict.fromkeys(proof.named(game.own & ~proof.sides), plan.player)
    marks |= dict.fromkeys([*proof.named(proof.theirs), *moves], opponent(plan.player))
    return {"replies": replies, "over": game.over, "marks": marks, "plan": asdict(plan)}
