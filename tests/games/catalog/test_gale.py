import random
from collections import Counter

import pytest

from scanjudge.errors import UsageError
from tests.games.positions import assert_certified, codes, doubted, game_and_board, judged, typed, verdict

EITHER = ("drawn", "empty")


def spots(board):
    return list(dict.fromkeys(id[:-2] for id in board.link))


def test_the_default_board_has_41_spots_with_two_links_that_cross_there():
    _, board = game_and_board("gale")
    assert (board.cells, len(spots(board)), len(board.links)) == ((), 41, 82)
    assert board.link["1,1,x"].ends == ((1, 0), (1, 2))
    assert board.link["1,1,o"].ends == ((0, 1), (2, 1))
    assert board.link["2,2,x"].ends == ((1, 2), (3, 2))


def test_the_worked_example():
    result = judged("gale", 2, "1,1 2,2 3,3", "1,3 3,1")
    assert (result.winner, result.chain, result.warnings) == ("X", ("1,1,x", "2,2,x", "3,3,x"), ())
    assert result.links == {"X": ("1,1,x", "2,2,x", "3,3,x"), "O": ("1,3,o", "3,1,o")}


@pytest.mark.parametrize("size", [2, 3, 5, 8])
def test_a_finished_game_has_exactly_one_winner(size):
    (game, board), dice = game_and_board("gale", size), random.Random(size)
    for _ in range(60):
        x = [spot for spot in spots(board) if dice.random() < 0.5]
        o = [spot for spot in spots(board) if spot not in x]
        alone = [game.outcome(board, typed(game, board, **own)).winner for own in ({"x": x}, {"o": o})]
        assert [winner for winner in alone if winner] == [game.outcome(board, typed(game, board, x, o)).winner]


def test_an_open_game_says_what_each_lacks():
    result = judged("gale", 2, "1,1", "3,1")
    assert result.verdict == "No winner yet: X lacks 2 links, O lacks 1 link."
    assert result.lacks["X"] in {("2,2,x", "3,3,x"), ("1,3,x", "3,3,x")}
    assert result.lacks["O"] == ("3,3,o",)


def test_a_win_that_hangs_on_a_spot_taken_twice_is_not_sure():
    result = judged("gale", 2, "1,1 3,1", "3,1")
    assert (result.status, codes(result)) == ("doubtful", ["crossed-links"])
    assert "3,1,x and 3,1,o" in result.verdict
    assert judged("gale", 2, "1,1 3,1", "3,1", answers={"3,1,o": "empty"}).winner == "X"
    assert judged("gale", 2, "1,1 3,1", "3,1", answers={"3,1,x": "empty"}).status == "open"


def test_a_spot_taken_twice_elsewhere_is_only_reported():
    result = judged("gale", 2, "1,1 3,1 1,3", "1,3 2,2")
    assert (result.winner, codes(result)) == ("X", ["crossed-links"])


def test_a_possible_enemy_link_across_the_chain_is_decisive():
    assert judged("gale", 2, "1,1 3,1", "1,3", doubts={"3,1,o": EITHER, "3,3,x": EITHER}).decisive == ("3,1,o",)


def test_a_sure_verdict_survives_every_reading():
    (game, board), dice, seen = game_and_board("gale", 3), random.Random(1), Counter()
    for _ in range(300):
        position = board.blank()
        for spot in spots(board):
            position |= {f"{spot},{p}": "drawn" for p in dice.choices(["x", "o", "", "xo"], [9, 9, 3, 1])[0]}
        doubts = doubted(board, position, dice.sample(list(board.link), dice.randint(1, 5)), dice)
        seen[assert_certified(game, board, position, doubts)] += 1
    assert min(seen[status] for status in ("won", "open", "doubtful")) > 10


def test_many_doubts_away_from_the_chain_cost_nothing():
    game, board = game_and_board("gale")
    doubts = {id: EITHER for id in board.link if id.split(",")[1] != "1"}
    assert verdict(board, typed(game, board, "1,1 3,1 5,1 7,1 9,1"), doubts).winner == "X"


@pytest.mark.parametrize(
    ("x", "o", "expected"), [("1,1 1,3", "", ["mark-count"]), ("1,1 3,1", "1,3 3,3", ["late-play"]), ("1,1", "", [])]
)
def test_audit(x, o, expected):
    assert codes(judged("gale", 2, x, o)) == expected


def test_two_separate_chains_mean_that_play_went_on():
    assert codes(judged("gale", 3, "1,1 3,1 5,1 1,3 3,3 5,3", "1,5 3,5 5,5 2,4 4,4")) == ["late-play"]


@pytest.mark.parametrize(
    ("claim", "valid", "words"),
    [
        ("1,1 3,1 5,1", True, "X's chain joins top and bottom"),
        ("5,1,x 1,1,x 3,1,x", True, "X's chain joins top and bottom"),
        ("1,1 2,2 3,3", False, "2,2,x is not drawn. X wins anyway"),
        ("1,1 5,1", False, "1,1,x and 5,1,x do not meet"),
        ("1,1 3,1", False, "does not reach the bottom side"),
        ("3,3 3,5", False, "O's chain does not reach the left side"),
    ],
)
def test_claims(claim, valid, words):
    checked = judged("gale", 3, "1,1 3,1 5,1", "3,3 3,5", claim=claim).claim
    assert checked.valid is valid
    assert words in checked.reason


def test_a_claim_over_a_doubtful_or_crossed_link_is_left_open():
    assert judged("gale", 2, "1,1 3,1", "3,1", claim="1,1 3,1").claim.valid is None
    assert judged("gale", 2, "1,1", "3,3", doubts={"3,1,x": EITHER}, claim="1,1 3,1").claim.flaw == ("3,1,x",)


def test_an_answer_names_a_spot_and_a_player_or_one_link():
    assert judged("gale", 2, "1,1", answers={"3,1": "X"}).winner == "X"
    assert judged("gale", 2, "1,1", answers={"3,1,x": "drawn"}).winner == "X"
    for answers, words in (({"3,1": "empty"}, "two links"), ({"3,1,x": "O"}, "not O's"), ({"1,2": "X"}, "not a spot")):
        with pytest.raises(UsageError, match=words):
            judged("gale", 2, answers=answers)
