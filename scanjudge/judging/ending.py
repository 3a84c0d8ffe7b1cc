"""How a game ended, from its board and its boxes."""

import itertools
from collections.abc import Iterable
from dataclasses import replace

from scanjudge.games.board import Player, opponent
from scanjudge.games.rules import Game, Notice
from scanjudge.judging.result import Ending, Result

RESIGNS: dict[str, Player] = {"x-resigns": "X", "o-resigns": "O"}
BOX_NAMES = {"x-resigns": "X resigns", "o-resigns": "O resigns", "swapped": "Sides swapped"}
CONTRADICTION = "tick-contradicts"


def with_ending(game: Game, result: Result) -> Result:
    """An ending is stated only if it is the same whether the unclear boxes are ticked or not."""
    ticked, unclear = (
        [RESIGNS[box] for box in boxes if box in RESIGNS] for boxes in (result.ticked, result.unclear_boxes)
    )
    cases = itertools.chain(*(itertools.combinations(unclear, count) for count in range(len(unclear) + 1)))
    endings = {_ending(result, [*ticked, *more]) for more in cases}
    ending = endings.pop() if len(endings) == 1 else None
    warnings = [*_contradictions(result, ticked)]
    if result.unclear_boxes:
        boxes = ", ".join(f"“{BOX_NAMES[box]}”" for box in result.unclear_boxes)
        warnings.append(Notice("unclear-tick", f"Perhaps ticked: {boxes}. Look at the sheet."))
    sentence = result.verdict
    if ending and ending.winner and ending.by == "resignation":
        loser = game.player_name(opponent(ending.winner))
        sentence = f"{game.player_name(ending.winner)} wins: {loser.lower() if ' ' in loser else loser} resigned."
    return replace(result, verdict=sentence, outcome=ending, warnings=(*result.warnings, *warnings))


def _ending(result: Result, resigned: list[Player]) -> Ending | None:
    if result.status == "doubtful" or _contradictions(result, resigned):
        return None
    if result.status == "open":
        return Ending(opponent(resigned[0]), "resignation") if resigned else None
    return Ending(result.winner, "board")


def _contradictions(result: Result, resigned: Iterable[Player]) -> list[Notice]:
    match list(resigned):
        case [_, _]:
            return [Notice(CONTRADICTION, "Both players' resignations are ticked: ask them.")]
        case [player] if result.status == "drawn" or result.winner == player:
            board = f"{player} has won" if result.winner else "it is a draw"
            return [Notice(CONTRADICTION, f"“{player} resigns” is ticked, but on the board {board}: ask the players.")]
    return []
