"""Claims, and the doubtful cells on which a verdict hangs."""

import itertools
import random

import pytest

from scanjudge.errors import UsageError
from tests.games.positions import doubted, game_and_board, judged, verdict

X, O = "1,3 2,3 3,3 4,3 5,3", "2,1 2,2 3,4 3,5"  # noqa: E741
ANY = ("X", "O", "empty")


@pytest.mark.parametrize("claim", [X, "5,3 4,3 3,3 2,3 1,3", "c3 c1 c5 c2 c4", "(1,3)-(2,3)-(3,3)-(4,3)-(5,3)"])
def test_a_good_claim_holds_however_it_is_typed(claim):
    checked = judged("hex", 5, X, O, claim=claim).claim
    assert (checked.valid, checked.reason) == (True, "X's chain joins top and bottom.")


@pytest.mark.parametrize(
    ("claim", "words", "flaw"),
    [
        ("1,3 2,3 3,3 4,3 5,3", "4,3 is empty", ("4,3",)),
        ("1,3 2,3 3,3 3,4 4,4 5,3", "3,4 is O's cell", ("3,4",)),
        ("1,3 2,3 3,3 4,4 5,3", "3,3 and 4,4 share no edge", ("3,3", "4,4")),
        ("1,3 2,3 3,3", "does not reach the bottom side", ("3,3",)),
        ("4,4 5,3", "does not reach the top side", ("4,4",)),
        ("2,1 2,2", "O's chain does not reach the right side", ("2,2",)),
        ("1,3 1,4 2,4 3,4", "1,4 is empty", ("1,4",)),
    ],
)
def test_the_first_flaw_is_named(claim, words, flaw):
    checked = judged("hex", 5, "1,3 2,3 3,3 4,4 5,3", O, claim=claim).claim
    assert (checked.valid, checked.flaw) == (False, flaw)
    assert words in checked.reason
    assert "anyway" not in checked.reason


def test_a_bad_claim_is_told_of_the_chain_that_wins():
    checked = judged("hex", 5, X, O, claim="1,3 2,3 3,2 4,2 5,2").claim
    assert checked.valid is False
    assert checked.reason.endswith("X wins anyway, by this chain: (1,3) (2,3) (3,3) (4,3) (5,3).")


@pytest.mark.parametrize("x", [X, X.replace("3,3", "")])
def test_a_claim_through_a_doubtful_cell_is_left_open_until_it_is_answered(x):
    asked = {"doubts": {"3,3": ANY}, "claim": X}
    checked = judged("hex", 5, x, O, **asked).claim
    assert (checked.valid, checked.flaw) == (None, ("3,3",))
    assert judged("hex", 5, x, O, **asked, answers={"c3": "x"}).claim.valid is True
    assert judged("hex", 5, x, O, **asked, answers={"3,3": "empty"}).claim.valid is False


def test_a_sure_flaw_outranks_a_doubt():
    assert judged("hex", 5, "1,3 2,3 3,3 5,3", O, doubts={"2,3": ANY}, claim=X).claim.valid is False


@pytest.mark.parametrize("claim", ["", " ; ", "6,1"])
def test_a_claim_needs_cells_of_the_board(claim):
    with pytest.raises(UsageError):
        judged("hex", 5, X, O, claim=claim)


def test_only_the_doubts_that_matter_are_decisive():
    result = judged("hex", 5, X, O, doubts={"4,3": ANY, "1,1": ANY})
    assert (result.status, result.doubtful, result.decisive) == ("doubtful", ("4,3", "1,1"), ("4,3",))
    assert judged("hex", 5, X, O, doubts={"1,1": ANY}).status == "won"


def games_in_doubt(size, count, games):
    dice, (_, board) = random.Random(size), game_and_board("hex", size)
    for _ in range(games):
        position = {id: dice.choice("XO") for id in board.cell}
        doubts = doubted(board, position, dice.sample(list(board.cell), count), dice)
        if decisive := verdict(board, position, doubts).decisive:
            yield board, position, doubts, decisive


def test_any_answers_to_the_decisive_cells_settle_a_few_doubts():
    cases = list(games_in_doubt(4, 4, 60))
    assert len(cases) > 10
    for board, position, doubts, decisive in cases:
        for marks in itertools.product(*(doubts[id] for id in decisive)):
            assert (
                verdict(board, position, doubts, answers=dict(zip(decisive, marks, strict=True))).status != "doubtful"
            )


def test_confirming_the_decisive_cells_settles_many_doubts_and_none_is_spare():
    cases = list(games_in_doubt(7, 14, 25))
    assert len(cases) > 10
    for board, position, doubts, decisive in cases:
        answers = {id: position[id] for id in decisive}
        assert verdict(board, position, doubts, answers=answers).status == "won"
        del answers[decisive[0]]
        assert verdict(board, position, doubts, answers=answers).status == "doubtful"
