"""What is odd about a position under every reading of it."""

from collections.abc import Iterator
from dataclasses import replace

from scanjudge.games.board import Board, Position
from scanjudge.games.rules import Game, Notice, Observed

MOST_AUDITS = 81  # readings that are all tried before a warning is given
OF_TURNS = ("mark-count", "late-play")
O_STARTED = "The marks fit a game that O started. If X started, check the board as read."


def audit(game: Game, board: Board, observed: Observed) -> list[Notice]:
    """The warnings about the likeliest position that no other reading explains away."""
    warnings = game.audit(board, observed.likeliest)
    for position in _other_readings(game, board, observed):
        if not warnings:
            break
        codes = {warning.code for warning in game.audit(board, position)}
        warnings = [warning for warning in warnings if warning.code in codes]
    if any(w.code in OF_TURNS for w in warnings) and _fits_if_o_started(game, board, observed.likeliest):
        return [replace(w, message=O_STARTED) if w.code in OF_TURNS else w for w in warnings]
    return warnings


def _fits_if_o_started(game: Game, board: Board, position: Position) -> bool:
    return all(warning.code not in OF_TURNS for warning in game.started_by("O").audit(board, position))


def turns_off(game: Game, board: Board, observed: Observed) -> int:
    least = most = lead = game.lead(board, observed.likeliest)
    for id, marks in () if lead in (0, 1) else observed.doubts.items():
        changes = [game.lead(board, {**observed.likeliest, id: mark}) - lead for mark in marks]
        least, most = least + min(changes), most + max(changes)
    return max(0, least - 1, -most)


def _other_readings(game: Game, board: Board, observed: Observed) -> Iterator[Position]:
    """All of them if they are few; otherwise a walk from O's best to X's, which passes every balance of marks."""
    if observed.cases <= MOST_AUDITS:
        yield from observed.fillings() if observed.doubts else ()
        return
    position, goal = game.favouring(board, observed, "O"), game.favouring(board, observed, "X")
    yield position
    for id in observed.doubts:
        position = {**position, id: goal[id]}
        yield position
