"""The order of play says whose win came first, on a numbered sheet or in a typed game."""

import random

import pytest

from scanjudge import UsageError, judge_position
from scanjudge.games import board_of, board_spec, game_named
from scanjudge.judging.verdict import rule_on
from scanjudge.report.text import in_full
from tests.judging.numbered import random_game, sheet

BRIDGES = ["1,3", "5,1", "1,4", "5,2", "1,5", "5,3"]  # Havannah 3: X joins two corners, and then O does


def codes(result):
    return [warning.code for warning in result.warnings]


def test_in_havannah_the_first_of_two_wins_counts():
    assert judge_position("havannah", 3, x=BRIDGES[::2], o=BRIDGES[1::2]).status == "doubtful"
    result = rule_on(sheet({id: n for n, id in enumerate(BRIDGES, 1)}, "havannah", 3))
    assert (result.winner, result.chain) == ("X", ("1,3", "1,4", "1,5"))
    assert [warning.message for warning in result.warnings] == ["X had won with move 5, and play went on."]


def test_an_unclear_number_is_asked_about_only_if_it_decides():
    cells = dict(zip([*BRIDGES, "3,3"], range(1, 8), strict=True))
    early = rule_on(sheet(cells | {"1,3": (1, 3), "1,4": (3, 1)}, "havannah", 3))
    assert (early.winner, early.moves) == ("X", None)
    late = sheet(cells | {"1,5": (5, 7), "3,3": (7, 5)}, "havannah", 3)
    assert (rule_on(late).status, rule_on(late).winner) == ("doubtful", None)
    assert "judge --set 1,5=5 --set 3,3=7" in in_full(rule_on(late), command="judge")
    assert [rule_on(late, answers={"1,5": number}).winner for number in "57"] == ["X", "O"]


def test_in_chameleon_the_order_overturns_the_count():
    assert judge_position("chameleon", 3, x="1,3 2,2 3,1", o="1,1").winner == "O"
    assert judge_position("chameleon", 3, moves="c1=X b2=X a3=X a1=O").winner == "X"
    unclear = {"1,3": ("X", 1), "2,2": ("X", 2), "3,1": ("X", 3, 4), "1,1": ("O", 4, 3)}
    assert rule_on(sheet(unclear, "chameleon", 3)).status == "doubtful"


@pytest.mark.parametrize(
    ("name", "size"), [("hex", 4), ("y", 5), ("poly-y", 2), ("havannah", 4), ("hecks", 16), ("pex", 3), ("join", 3)]
)
def test_play_after_a_win_changes_no_winner_and_is_named_where_play_should_stop(name, size):
    dice = random.Random(size)
    for more in (0, 1, 2, 30) * 3:
        seed = dice.random()
        short, long = (random_game(name, size, random.Random(seed), each) for each in (0, more))
        stopped, result = (judge_position(name, size, moves=moves) for moves in (short, long))
        assert (result.winner, [move.cell for move in result.moves]) == (stopped.winner, long)
        assert codes(result) == ["late-play"] * (long != short and name != "join") and not stopped.warnings
        assert all(f"with move {len(short)}," in warning.message for warning in result.warnings)


def test_a_winner_of_chameleon_is_true_however_its_numbers_are_confused():
    dice, game, board = random.Random(3), game_named("chameleon"), board_of(board_spec("chameleon", 3))
    stated = 0
    for _ in range(200):
        moves = {id: dice.choice("XXO") for id in dice.sample(list(board.cell), dice.randint(5, 9))}
        boards = (board.blank() | dict(list(moves.items())[:turn]) for turn in range(len(moves) + 1))
        winner = next(filter(None, (game.outcome(board, position).winner for position in boards)), None)
        cells = {id: (mark, number) for number, (id, mark) in enumerate(moves.items(), 1)}
        assert rule_on(sheet(cells, "chameleon", 3)).winner == winner
        a, b = dice.sample(list(cells), 2)
        confused = {id: (moves[id], cells[other][1], cells[id][1]) for id, other in ((a, b), (b, a))}
        result = rule_on(sheet(cells | confused, "chameleon", 3))
        assert result.status == "doubtful" or result.winner == winner
        stated += result.status != "doubtful"
    assert stated > 150


@pytest.mark.parametrize("moves", ["b1 swap a2 b2", "B1, swap-sides, A2, B2", "b1 swap a2b2", "1. b1 swap 2.a2 3. 2,2"])
def test_a_typed_swap_ticks_the_box_and_changes_no_mark(moves):
    result = judge_position("hex", 3, moves=moves)
    assert [(move.cell, move.mark) for move in result.moves] == [("1,2", "X"), ("2,1", "O"), ("2,2", "X")]
    assert result.ticked == ("swapped",)


def test_typed_passes_and_pairs_of_squares():
    assert [move.mark for move in judge_position("star", 2, moves=["1,3", "pass", "2,2", "4,3"]).moves] == [*"XXO"]
    result = judge_position("octagons", 3, moves="1,1,a 1,1,s 2,2,s 3,3,a")
    assert [(move.number, move.mark) for move in result.moves] == [(1, "X"), (2, "O"), (2, "O"), (3, "X")]


@pytest.mark.parametrize(
    ("game", "asked", "says"),
    [
        ("hex", {"moves": "a1 b2 a1"}, "a1 is played at move 1 and again"),
        ("hex", {"moves": "a1 h2"}, "'h2' is not on Hex 5 × 5: give ids from a1 to e5"),
        ("hex", {"moves": "a1", "x": "b2"}, "leave out --x"),
        ("hex", {"moves": "a1 b2 swap"}, "straight after the first"),
        ("hex", {"moves": "a1 swap swap"}, "A swap comes once"),
        ("hex", {"moves": "a1 swap-colours"}, "write swap-sides if the first mark stays X"),
        ("hex", {"moves": "a1 swap-pieces swap"}, "A swap comes once"),
        ("hex", {"moves": "a1 resign b2"}, "b2 comes after resign"),
        ("y", {"moves": "1,1 swap-pieces"}, "Hex only"),
        ("hex", {"moves": "a1 pass"}, "Nobody may pass"),
        ("hex", {"moves": "a1=O"}, "which is X's"),
        ("hex", {"moves": "=O"}, "follows no cell"),
        ("hex", {"moves": "5,1", "inner": 3}, "5,1 is not in play"),
        ("chameleon", {"moves": "a1"}, "write a1=X or a1=O"),
        ("nex", {"moves": "a1"}, "give the position"),
        ("twixt", {"moves": "2,2"}, "give the position"),
    ],
)
def test_a_bad_game_is_refused(game, asked, says):
    with pytest.raises(UsageError, match=says):
        judge_position(game, **asked)
