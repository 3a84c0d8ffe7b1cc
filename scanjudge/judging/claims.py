"""A player's claim, set against the verdict."""

from collections.abc import Iterable
from dataclasses import replace

from scanjudge.common.words import named
from scanjudge.errors import UsageError
from scanjudge.games.board import Board
from scanjudge.games.notation import parse_cells
from scanjudge.games.rules import Claim, Game, Observed
from scanjudge.judging.result import Result

type Cells = str | Iterable[str]
ASK_FOR_SOLVING = "--solve says whether it holds."


def judge_claim(game: Game, board: Board, observed: Observed, cells: Cells, result: Result) -> Claim:
    from scanjudge.games.catalog.hex import Hex

    ids = parse_cells(game, board, cells)
    if not ids:
        raise UsageError('The claim names no cells: list the chain, as in "1,3 2,3 3,3".')
    claim = game.check_claim(board, observed, ids)
    if claim.valid is False and result.status == "open" and isinstance(game, Hex):
        bridge = game.bridge_in(board, observed, claim)
        return replace(claim, reason=f"{claim.reason} {bridge} {ASK_FOR_SOLVING}") if bridge else claim
    if claim.valid or not result.winner:
        return claim
    winner, chain = game.player_name(result.winner), named(result.chain)
    proof = {id for route in (result.proof.routes if result.proof else ()) for id in route.ids} | {*result.chain}
    if not chain:
        more = f"{winner} wins anyway."
    elif proof.issuperset(ids):
        more = f"It is part of the winning chain: {chain}."
    else:
        more = f"{winner} wins anyway, by {'another' if proof.isdisjoint(ids) else 'this'} chain: {chain}."
    return replace(claim, reason=f"{claim.reason} {more}")
