"""Inferred owners of colors and symbols are asked about if a chain joins the other player's sides."""

import pytest

from scanjudge.games import board_spec
from scanjudge.judging.reading import Kinds
from scanjudge.judging.verdict import rule_on
from scanjudge.sheets.sheet import Sheet
from tests.judging.numbered import sheet

COLUMN, DIAGONAL = ("1,3", "2,3", "3,3", "4,3", "5,3"), ("1,5", "2,4", "3,3", "4,2", "5,1")
SCATTERED = "1,1", "2,1", "4,5", "5,5"


def build_reading(x_cells, o_cells, names=("black", "white"), game="hex"):
    marks = dict.fromkeys(x_cells, "X") | dict.fromkeys(o_cells, "O")
    kinds = Kinds((x_cells, o_cells), names, assumed=True)
    return sheet(marks, game, kinds=kinds, sheet=Sheet(board_spec(game, 5), counters=bool(names[0])))


@pytest.mark.parametrize("names", [("black", "white"), ("", "")], ids=["counters", "symbols"])
@pytest.mark.parametrize(("chain", "expected_winner"), [(COLUMN, None), (DIAGONAL, "O")])
def test_one_answer_confirms_or_exchanges_the_owners(names, chain, expected_winner):
    reading = build_reading(SCATTERED, chain, names)
    result = rule_on(reading)
    assert (result.status, result.asks, result.decisive) == ("doubtful", "owner", ("1,1",))
    confirmed, exchanged = (rule_on(reading, answers={"1,1": mark}) for mark in "XO")
    assert (confirmed.winner, confirmed.doubtful, exchanged.winner) == (expected_winner, (), "X")


def test_a_win_that_touches_all_sides_and_fits_the_count_is_sure():
    assert rule_on(build_reading(DIAGONAL, SCATTERED)).winner == "X"


def test_a_game_with_shared_sides_is_not_asked_about():
    assert (
        rule_on(build_reading(("2,1", "2,2", "2,3", "3,1"), ("1,1", "1,2", "1,3", "1,4", "1,5"), game="y")).winner
        == "O"
    )
