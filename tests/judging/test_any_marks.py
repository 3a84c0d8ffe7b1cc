"""Every game rules on any marks, with any doubts, answers and claims, and what it states holds under every reading."""

import itertools
import json
import random
from typing import get_args

import pytest

from scanjudge import judge_position
from scanjudge.games import NAMES, board_of, board_spec, game_named
from scanjudge.games.rules import Game, Observed
from scanjudge.judging.oddities import O_STARTED
from scanjudge.judging.reading import LOST_PENCIL, Kinds, Look, Reading
from scanjudge.judging.verdict import rule_on
from scanjudge.report.text import in_full
from scanjudge.sheets.sheet import BOXES

CASES = 100  # for each board
MOST_CHECKED = 10  # readings of one case
LOOKS = get_args(Look.__value__)
BOARDS = [
    *((name, None, {}) for name in NAMES),
    ("hex", 5, {"inner": 3}),
    ("havannah", 4, {}),
    ("join", None, {"seed": 5}),
    ("shannon", 3, {"seed": 5}),
]


def marks_at(game, board, id):
    return ("empty", "drawn") if id in board.link else game.marks


def any_marks(game, board, free, dice):
    """From bare to full, with even counts or far from them."""
    lean, full, linked = dice.choice((0.5, 0.5, dice.random())), dice.choice((1, dice.random())), dice.random()
    weights = {"X": full * lean, "O": full * (1 - lean), "empty": 1 - full, "neutral": 0.1}
    position = board.blank()
    for id in free:
        if id in board.link:
            position[id] = "drawn" if dice.random() < linked else "empty"
        else:
            position[id] = dice.choices(game.marks, [weights[mark] for mark in game.marks])[0]
    return position


def any_game(game, board, free, dice):
    """Turns from either player's start, up to a win or a little past it. One player may begin by ringing a cell."""
    position, players, spare = board.blank(), dice.choice(("XO", "OX")), dice.choice((0, 0, 1, 2))
    ring = dice.choice(board.cells).neighbors if board.cells and dice.random() < 0.5 else ()
    order = [id for id in dice.sample(free, len(free)) if id not in ring]
    for turn, id in zip(itertools.count(dice.randrange(2), 2), (id for id in ring if id in free)):
        order.insert(turn, id)
    for turn, id in enumerate(order):
        position[id] = "drawn" if id in board.link else players[turn % 2]
        spare -= bool(game.outcome(board, position).winner)
        if spare < 0:
            break
    return position


def any_reading(game, board, free, dice):
    position = dice.choice((any_marks, any_game))(game, board, free, dice)
    doubts = {}
    for id in dice.sample(free, min(len(free), dice.choice((0, 0, 1, 1, 2, 3, 3, 12, len(free))))):
        others = [mark for mark in marks_at(game, board, id) if mark != position[id]]
        doubts[id] = (position[id], *dice.sample(others, dice.randint(1, len(others))))
    held = tuple(tuple(id for id in free if position[id] == mark and id not in doubts) for mark in "XO")
    kinds = Kinds(held, dice.choice((("", ""), ("blue", "red"))), dice.random() < 0.5)
    return Reading(
        board.spec,
        position,
        doubts,
        ticked=tuple(box for box in BOXES if dice.random() < 0.1),
        unclear_boxes=tuple(box for box in BOXES if dice.random() < 0.1),
        warnings=(LOST_PENCIL,) * (dice.random() < 0.1),
        kinds=kinds if all(held) and dice.random() < 0.15 else None,
        looks={id: dice.choice(LOOKS) for id in doubts if dice.random() < 0.5},
        sides=dice.choice((None, None, "rows", "columns", "unknown")) if game.name == "hex" else None,
    )


def any_claims(game, board, reading, dice):
    if type(game).check_claim is Game.check_claim:
        return []
    ids = list(reading.marks)
    claims = [dice.choices(ids, k=dice.randint(1, 6))]
    outcome = game.outcome(board, reading.marks)
    if chain := game.explain(board, Observed(reading.marks), outcome).chain:
        claims += [chain, dice.sample(chain, dice.randint(1, len(chain)))]
    return claims


@pytest.mark.parametrize(("name", "size", "options"), BOARDS)
def test_every_game_rules_on_any_marks(name, size, options):
    game, options = game_named(name), dict(options)
    board = board_of(board_spec(name, size or game.sizes[0], options.pop("seed", None), options))
    free = [id for id in board.blank() if id not in board.fixed]
    for seed in range(CASES):
        dice = random.Random(f"{name} {seed}")
        reading = any_reading(game, board, free, dice)
        asked = dice.sample(free, dice.choice((0, 0, 1, 2))) + [id for id in reading.doubts if dice.random() < 0.2]
        answers = {id: dice.choice(marks_at(game, board, id)) for id in asked}
        passed = {"both-pass": "ticked"} if game.ends_by_passing and dice.random() < 0.3 else {}
        claims = any_claims(game, board, reading, dice)

        result = rule_on(reading, answers=answers | passed, claims=claims)

        assert json.dumps(result.to_json()) and in_full(result), seed
        assert len(result.claims) == len(claims), seed
        assert (result.status == "won") == (result.winner is not None), seed
        assert {*result.chain, *result.decisive} <= reading.marks.keys(), seed
        assert not answers.keys() & {*result.decisive}, seed
        assert result.proof or result.decisive, seed
        if result.status != "doubtful" and not reading.kinds:
            for _ in range(min(MOST_CHECKED, Observed(reading.marks, reading.doubts).cases)):
                marks = reading.marks | {id: dice.choice(doubt) for id, doubt in reading.doubts.items()} | answers
                plain = rule_on(Reading(board.spec, marks, sides=reading.sides), answers=passed)
                assert (plain.status, plain.winner) == (result.status, result.winner), seed


def test_a_havannah_ring_with_the_counts_off():
    ring, others = "3,4 3,5 4,3 4,5 5,3 5,4", "1,4 1,6 2,3 4,1 6,1 7,2"
    result = judge_position("havannah", 4, x=ring, o=others)
    assert (result.winner, [warning.message for warning in result.warnings]) == ("X", [O_STARTED])
    [warning] = judge_position("havannah", 4, x=ring, o=f"{others} 7,4").warnings
    assert (warning.code, warning.message == O_STARTED) == ("mark-count", False)


@pytest.mark.parametrize(
    ("name", "marks"),
    [("gale", {"o": "1,1"}), ("nex", {"o": "1,1", "neutral": "2,2"}), ("twixt", {"o": "3,3"}), ("y", {"o": "1,1"})],
)
def test_o_may_have_started_any_game_of_turns(name, marks):
    assert [warning.message for warning in judge_position(name, **marks).warnings] == [O_STARTED]
