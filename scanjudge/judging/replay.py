"""A numbered game played again, to find the move that won it."""

from bisect import bisect_left
from dataclasses import dataclass

from scanjudge.games.board import Board, Mark
from scanjudge.games.rules import Game, Notice, Observed, Outcome
from scanjudge.judging.numbers import Numbers

OF_THE_END = ("late-play", "both-won")
"""The warnings that guess at what the order of play shows."""


@dataclass(frozen=True)
class Win:
    """`then` is the board as it stood after the winning turn."""

    outcome: Outcome
    then: Observed
    warnings: tuple[Notice, ...]


def first_win(game: Game, board: Board, observed: Observed, turns: Numbers) -> Win | None:
    """The turn before which the game was surely open, and after which it was surely won, if there is one."""
    if not (turns and game.stops_at_win):
        return None
    last = max(map(max, turns.values()))
    turn = bisect_left(
        range(last), True, key=lambda turn: game.settle(board, _after(turn, observed, turns)) != Outcome("open")
    )
    outcome = game.settle(board, then := _after(turn, observed, turns))
    if not (turn and outcome and outcome.winner):
        return None
    late = Notice("late-play", f"{game.player_name(outcome.winner)} had won with move {turn}, and play went on.")
    return Win(outcome, then, (late,) * (turn < last))


def _after(turn: int, observed: Observed, turns: Numbers) -> Observed:
    to_come: dict[str, Mark] = {id: "empty" for id, each in turns.items() if min(each) > turn}
    either: dict[str, tuple[Mark, ...]] = {
        id: (*observed.possible(id), "empty") for id, each in turns.items() if min(each) <= turn < max(each)
    }
    doubts = {id: marks for id, marks in observed.doubts.items() if id not in to_come}
    return Observed({**observed.likeliest, **to_come}, doubts | either)
