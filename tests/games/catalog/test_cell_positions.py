"""Worked positions of the cell games: verdicts, proofs, warnings and claims."""

import pytest

from scanjudge import judge_position
from scanjudge.common.shapes import rectangle
from scanjudge.errors import UsageError
from scanjudge.games import game_named
from scanjudge.games.board import BoardSpec
from scanjudge.games.geometry.tiling import square_border, tiled
from scanjudge.games.geometry.voronoi import outlines
from scanjudge.games.rules import Observed, Outcome
from tests.games.cell_games import played
from tests.games.positions import codes

RING = "2,3 2,4 3,2 3,4 4,2 4,3"
STAR_STAR = "1,0 1,2 2,0 2,1 2,2 2,4 2,5 2,8", "1,1 1,3 1,4 2,3 2,6 2,7 2,9"
COLUMN = "1,2 2,2 3,2"


@pytest.mark.parametrize(
    ("name", "size", "x", "o", "neutral", "sentence"),
    [
        ("chameleon", 3, "1,3 2,2 3,1", "", "", "The first player wins: both pairs of sides are joined"),
        ("chameleon", 3, "1,3 2,2 3,1", "1,1", "", "The second player wins: both pairs of sides are joined"),
        ("chameleon", 3, "", COLUMN, "", "The first player wins: a chain of O joins top and bottom."),
        ("nex", 3, COLUMN, "2,1 2,3", "1,1", "X wins: a chain joins top and bottom."),
        ("y", 4, "1,2 2,1 2,2 3,2", "1,1 1,3 3,1", "", "X wins: one group touches all three sides."),
        ("havannah", 3, RING, "3,3 1,3 1,5 5,1 5,3", "", "X wins: a ring of 6 cells"),
        ("havannah", 3, "1,3 1,4 1,5", "3,3 5,1", "", "X wins: a bridge joins the corners 1,3 and 1,5."),
        ("havannah", 3, "3,3 5,1 5,3 3,1 4,2", "1,4 2,4 2,5 2,3 2,2", "", "O wins: a fork joins the top, upper-right"),
        ("star", 2, "1,3 1,4 2,2 2,4 3,4", "3,2 3,3 4,1 4,2", "", "X wins: 7 of the 13 points, while O has 2."),
        ("join", 3, "1,3 2,3 3,3 4,3 5,3", "2,2 3,2 3,4 4,4", "", "X wins: a chain joins X's two segments."),
        (
            "poly-join",
            3,
            "1,4 1,5 2,5 3,5 4,4 5,3",
            "2,3 2,4 3,3 3,4 4,3",
            "",
            "X wins: X's segments form 3 groups, and O's 6.",
        ),
        (
            "poly-y",
            2,
            "2,0 2,1 2,2 2,3 2,4",
            "0,0 1,0 1,1 1,2",
            "",
            "X wins: 3 of the 5 corners (top, right, bottom-right).",
        ),
        ("star-star", 2, *STAR_STAR, "", "X wins: 6 points to 5 (X has 5 rim cells, plus 1 for corners)."),
        ("octagons", 2, "1,2,a 1,1,s 2,1,b", "1,1,a 2,2,b", "", "X wins: a chain joins top and bottom."),
        ("pex", 2, "1,1,a 1,2,a 2,1,b", "1,2,b 1,3,a", "", "X wins: a chain joins top and bottom."),
    ],
)
def test_worked_positions(name, size, x, o, neutral, sentence):
    result = played(name, size, x, o, neutral)
    assert result.verdict.startswith(sentence)
    assert (result.status, codes(result)) == ("won", [])


def test_hecks_on_five_cells():
    polygons = outlines([(2, 2), (8, 2), (2, 8), (8, 8), (5, 5)], rectangle(0, 0, 10, 10))
    cells = dict(zip("12345", polygons, strict=True))
    game, board = game_named("hecks"), tiled(BoardSpec("hecks", 5), cells, square_border(cells))
    position = board.blank() | {"1": "X", "2": "X", "5": "O"}
    assert game.outcome(board, position) == Outcome("won", "X")
    assert game.explain(board, Observed(position), Outcome("won", "X")).reason == "a chain joins left and right"
    assert game.audit(board, position) == []
    assert not game.check_claim(board, Observed(position), ["1"]).valid
    assert game.check_claim(board, Observed(position), ["1", "2"]).valid
    assert game.outcome(board, position | {"3": "O", "4": "O"}) == Outcome("doubtful")


def test_scores():
    assert played("star", 2, "1,3 1,4 2,2 2,4 3,4", "3,2 3,3 4,1 4,2").score == {"X": 7, "O": 2}
    assert played("poly-join", 3, "1,4 1,5 2,5 3,5 4,4 5,3").score == {"X": 3, "O": 6}
    assert played("poly-y", 2, "2,0 2,1 2,2 2,3 2,4", "2,5 2,6 2,7 2,8").score == {"X": 3, "O": 2}
    result = played("star-star", 2, *STAR_STAR)
    assert (result.score, result.proof.tags["2,8"]) == ({"X": 6, "O": 5}, "O +1")


def test_a_lead_in_a_scoring_game_is_not_yet_a_win():
    result = played("star", 2, "1,3 1,4")
    assert (result.status, result.score, result.chain) == ("open", {"X": 3, "O": 0}, ())
    assert played("star-star", 4, "4,0 4,1 4,2 4,3 4,4 4,5").status == "open"


def test_the_bridge_of_star_star_joins_cells_for_both_players():
    result = played("star-star", 2, "2,0 1,0 1,2 2,4", "2,2 1,1 1,3 2,6")
    assert [route.via[2] for route in result.proof.routes] == ["bridge", "bridge"]


def test_a_ring_may_enclose_its_own_mark():
    assert set(played("havannah", 3, RING + " 3,3").chain) == set(RING.split())


def test_two_wins_on_one_sheet_are_both_reported():
    result = played("havannah", 3, "1,3 1,4 1,5", "5,1 5,2 5,3")
    assert (result.status, result.winner, result.chain, codes(result)) == ("doubtful", None, (), ["both-won"])
    assert [route.player for route in result.proof.routes] == ["X", "O"]


def test_a_full_havannah_board_can_be_drawn():
    x, o = "1,4 2,2 2,4 2,5 3,2 3,4 4,1 4,3 5,1 5,3", "1,3 1,5 2,3 3,1 3,3 3,5 4,2 4,4 5,2"
    assert played("havannah", 3, x, o).status == "drawn"


def test_what_is_lacking():
    assert played("y", 4, "1,2 2,2", "1,1").verdict == "No winner yet: X lacks 2 cells, O lacks 3 cells."
    assert played("nex", 3, "1,2 3,2", "", "2,1 2,2 2,3").lacks["X"] == ("2,2",)  # a neutral cell can still be taken
    assert played("chameleon", 3, "", "1,2 3,2").lacks["X"] == ("2,2",)


def test_chameleon_asks_about_any_cell_when_the_count_decides():
    assert played("chameleon", 3, "1,3 2,2 3,1", doubts={"1,1": ("empty", "O")}).decisive == ("1,1",)
    assert played("chameleon", 3, "1,3 2,2 3,1", "1,1", doubts={"1,1": ("O", "X")}).winner == "O"


def test_chameleon_can_be_sure_with_no_sure_chain():
    result = played("chameleon", 5, "1,3 2,3 3,3 4,3 5,3", "1,4 2,4 4,2 5,2", doubts={"3,3": ("X", "O")})
    assert (result.winner, result.chain, result.proof.tags) == ("X", (), {"3,3": "?"})


@pytest.mark.parametrize(
    ("name", "size", "x", "o", "neutral", "expected"),
    [
        ("nex", 4, "1,1", "2,2", "3,3 4,4", []),
        ("nex", 4, "1,1", "2,2", "3,3", ["mark-count"]),
        ("nex", 4, "1,1", "", "2,2 3,3 4,4", ["mark-count"]),
        ("nex", 3, "1,2 2,1 2,2 3,1", "1,1 3,3 2,3", "1,3", []),  # the last turn took 2,1 and 2,2
        ("nex", 3, COLUMN, "1,1 2,1 2,3", "3,3 1,3", ["late-play"]),
        ("octagons", 3, "1,1,s 2,2,s", "1,1,a", "", []),
        ("octagons", 3, "1,1,a 1,1,b", "1,1,s 2,2,s 2,1,s 1,2,s", "", []),
        ("octagons", 3, "1,1,s", "1,1,a", "", ["mark-count"]),
        ("octagons", 3, "1,1,a 1,1,b", "", "", ["mark-count"]),
        ("octagons", 2, "1,1,s", "", "", []),  # the last square
        ("y", 4, "1,2 2,1 2,2 3,2", "1,1 1,3 3,1 4,1", "", ["late-play"]),
        ("y", 4, "1,2 2,1", "", "", ["mark-count"]),
        ("join", 3, "1,3 2,3 3,3 4,3 5,3", "2,2 3,2 3,4 4,4 5,1", "", []),
        ("poly-join", 3, "1,3 2,3", "", "", ["mark-count"]),
        ("star", 2, "1,3 1,4", "", "", []),
        ("star-star", 2, "", "1,3 1,4", "", []),
        ("chameleon", 4, "1,1 2,1 3,1 4,1", "1,4 2,4 3,4 4,4", "", ["late-play"]),
    ],
)
def test_counts_are_audited_by_each_game_s_own_turns(name, size, x, o, neutral, expected):
    assert codes(played(name, size, x, o, neutral)) == expected


@pytest.mark.parametrize(
    ("name", "size", "x", "claim", "valid", "words"),
    [
        ("y", 4, "1,2 2,1 2,2 3,2", "1,2 2,2 2,1 3,2", True, "joins top, left and right"),
        ("y", 4, "1,2 2,1 2,2 3,2", "1,2 2,2 3,2", False, "does not reach the left side"),
        ("havannah", 3, RING, RING, True, "a ring"),
        ("havannah", 3, RING, "2,3 2,4 3,4", False, "closes no ring"),
        ("havannah", 3, "1,3 1,5", "1,3 1,4 1,5", False, "1,4 is empty"),
        ("chameleon", 3, "2,1 2,2 2,3", "2,1 2,2 2,3", True, "the sides of the second player"),
        ("chameleon", 3, "2,1 2,2", "2,1 2,2", False, "does not reach the right side"),
        ("chameleon", 3, "1,3 2,2 3,1", "1,3 2,2 3,1", True, "hangs on the last move"),
        ("octagons", 2, "1,2,a 2,1,b", "1,2,a 2,1,b", False, "share no edge"),
    ],
)
def test_claims(name, size, x, claim, valid, words):
    checked = played(name, size, x, claim=claim).claim
    assert checked.valid is valid
    assert words in checked.reason


def test_a_claim_through_a_doubtful_cell_is_left_open():
    assert played("havannah", 3, RING, doubts={"2,3": ("X", "empty")}, claim=RING).claim.valid is None


@pytest.mark.parametrize("name", ["poly-y", "star", "star-star", "poly-join"])
def test_a_win_on_points_has_no_claim(name):
    with pytest.raises(UsageError, match="not one chain"):
        played(name, None, claim="3,5")


@pytest.mark.parametrize(
    ("name", "size", "x", "sentence"),
    [
        ("star", 2, "1,3", "No winner yet: X has 1 point and O has 0; it takes 7 to be sure."),
        ("chameleon", 3, "1,2 2,2", "No winner yet: the first player lacks 1 cell, the second player lacks 2 cells."),
        ("poly-y", 2, "2,0", "No winner yet: X is sure of 0 corners and O of 0; it takes 3 to win."),
    ],
)
def test_an_open_game_is_told_in_a_plain_sentence(name, size, x, sentence):
    assert judge_position(name, size, x=x).verdict == sentence
