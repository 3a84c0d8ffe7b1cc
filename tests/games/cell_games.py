"""What the tests of the twelve cell games share."""

import random

from scanjudge.games import NAMES
from tests.games.positions import game_and_board, typed, verdict

CELL_GAMES = [name for name in NAMES if name not in ("hex", "shannon", "gale", "twixt")]
SMALL = dict.fromkeys(CELL_GAMES, 3) | {"y": 5, "star-star": 2, "hecks": 20, "chameleon": 4, "nex": 4, "join": 5}


def played(name, size, x="", o="", neutral="", doubts=None, claim=None, **options):
    game, board = game_and_board(name, size, **options)
    position = typed(game, board, x, o) | dict.fromkeys(neutral.split(), "neutral")
    return verdict(board, position, doubts, claim=claim)


def scattered(game, board, dice: random.Random, full=False):
    """Any marks anywhere, often with one player well ahead."""
    lean = dice.uniform(0.25, 0.75)
    weights = {"X": lean, "O": 1 - lean, "empty": 0 if full else dice.choice((0, 0.1, 0.5))}
    weights["neutral"] = weights["empty"]
    return {id: dice.choices(game.marks, [weights[mark] for mark in game.marks])[0] for id in board.cell}
