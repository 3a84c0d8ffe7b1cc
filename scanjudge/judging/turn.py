"""Whose turn it is in an open game of Hex, from the count of marks and the move numbers."""

import math

from scanjudge.games import board_of, game_named
from scanjudge.games.board import PLAYERS, Player, opponent
from scanjudge.judging.result import Result


def infer_turn(result: Result) -> Player | None:
    """Return the next player, or None if the sheet does not determine it.

    X starts by the rules, so O is taken to have started only if the move numbers show it and rule out X.
    """
    assert result.spec
    if result.moves:
        return opponent(result.moves[-1].mark)
    if result.doubts:  # each doubtful cell changes the count of marks
        return None
    lead = game_named("hex").lead(board_of(result.spec), result.cells)
    turn_by_starter: dict[Player, Player] = {}
    if lead in (0, 1):
        turn_by_starter["X"] = "O" if lead else "X"
    if lead in (0, -1):
        turn_by_starter["O"] = "X" if lead else "O"
    if not result.numbers:
        return turn_by_starter.get("X")
    first_marks, last_marks = _find_end_marks(result)
    starters = {
        starter for starter, turn in turn_by_starter.items() if starter in first_marks and opponent(turn) in last_marks
    }
    if "X" in starters and ("O" not in starters or _has_x_parity(result)):
        return turn_by_starter["X"]
    return turn_by_starter["O"] if starters == {"O"} and not _has_x_parity(result) else None


def _find_end_marks(result: Result) -> tuple[set[str], set[str]]:
    """Return the marks that the first move may have, and those that the last may have.

    Only the order of the numbers is used, so a skipped or repeated number is harmless. A mark that may have no number
    can be at either end.
    """
    assert result.spec
    fixed, ranges = board_of(result.spec).fixed, list[tuple[str, float, float]]()
    for id, mark in result.cells.items():
        if mark in PLAYERS and id not in fixed:
            numbers = result.unclear_moves.get(id) or (result.numbers.get(id, 0),)
            ranges.append((mark, min(numbers), max(numbers) if all(numbers) else math.inf))
    first_limit = min((high for _, _, high in ranges), default=0)
    last_limit = max((low for _, low, _ in ranges), default=0)
    return (
        {mark for mark, low, _ in ranges if low <= first_limit},
        {mark for mark, _, high in ranges if high >= last_limit},
    )


def _has_x_parity(result: Result) -> bool:
    """Whether the lowest number has the mark that it would have if X had made move 1."""
    lowest = min(result.numbers.values())
    return any(result.cells[id] == PLAYERS[1 - lowest % 2] for id, number in result.numbers.items() if number == lowest)
