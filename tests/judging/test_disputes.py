"""The whole dispute: how the game ended, the reasoning on a doubt, and both sides' claims."""

import csv
import io
import itertools
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scanjudge import UsageError, judge, judge_position
from scanjudge.files.images import to_jpeg
from scanjudge.games import board_of, board_spec, game_named
from scanjudge.judging.reading import Reading
from scanjudge.judging.verdict import rule_on
from scanjudge.report.text import in_full
from scanjudge.sheets.formats import layout_of
from tests.cli.helpers import SHEET, invoke, rows
from tests.cli.helpers import judge as command
from tests.report.helpers import hex_result
from tests.tournament.helpers import UNDER_WAY, X_WINS, choose, game, hand_in, make, position
from training.pictures.simulate import HANDS, photograph, played, view


def codes(result):
    return [warning.code for warning in result.warnings]


@pytest.mark.parametrize(
    ("marks", "ticked", "unclear", "outcome", "warned"),
    [
        (X_WINS, [], [], {"winner": "X", "by": "board"}, []),
        (X_WINS, ["o-resigns"], [], {"winner": "X", "by": "board"}, []),
        (X_WINS, [], ["o-resigns"], {"winner": "X", "by": "board"}, ["unclear-tick"]),
        (X_WINS, [], ["x-resigns"], None, ["unclear-tick"]),
        (X_WINS, ["x-resigns"], [], None, ["tick-contradicts"]),
        (UNDER_WAY, [], [], None, []),
        (UNDER_WAY, ["x-resigns", "swapped"], [], {"winner": "O", "by": "resignation"}, []),
        (UNDER_WAY, [], ["o-resigns"], None, ["unclear-tick"]),
        (UNDER_WAY, ["x-resigns", "o-resigns"], [], None, ["tick-contradicts"]),
    ],
)
def test_the_outcome_takes_in_the_boxes_and_the_status_does_not(marks, ticked, unclear, outcome, warned):
    result = rule_on(Reading(SHEET.board, board_of(SHEET.board).blank() | marks, {}, tuple(ticked), tuple(unclear)))
    assert (result.to_json()["outcome"], codes(result), result.status) == (outcome, warned, hex_result(marks).status)


def test_a_resignation_leads_everywhere():
    for name, ticked in (("a.jpg", ["o-resigns"]), ("b.jpg", [])):
        Path(name).write_bytes(to_jpeg(photograph(SHEET, UNDER_WAY, ticked=ticked)))
    alone = command("a.jpg").stdout
    assert alone.startswith("X wins: O resigned.") and "lacks" not in alone
    assert "1 resigned, 1 with no winner yet" in command("a.jpg", "b.jpg", "--csv", "out.csv").stderr
    table = list(csv.reader(io.StringIO(Path("out.csv").read_text("utf-8-sig"))))
    assert [row[-2:] for row in table] == [["outcome_winner", "outcome_by"], ["X", "resignation"], ["", ""]]
    assert command("b.jpg", "--set", "x-resigns=ticked").stdout.startswith("O wins: X resigned.")


def test_both_players_pass(tmp_path):
    cells = {"x": "1,4 1,5", "o": "6,1"}
    assert "--passed" in in_full(judge_position("star", 3, **cells))
    result = judge_position("star", 3, passed=True, **cells)
    assert (result.outcome.winner, result.score["X"] > result.score["O"]) == ("X", True)
    assert judge_position("star", 3, passed=True).status == "drawn"
    with pytest.raises(UsageError, match="does not end by passing"):
        judge_position("hex", passed=True)
    event = make(tmp_path, board=board_spec("star", 3))
    hand_in(event, 1, position(**cells))
    event.close()
    choose(event, "p")
    assert game(event, 1).winner == "Ada"


def test_after_passes_a_star_owns_the_rim_that_it_shuts_in():
    result = judge_position("star-star", 2, x="2,1 1,1 1,2 2,4", o="2,6 1,3 1,4 2,8", passed=True)
    assert dict(result.score) == {"X": 4, "O": 3}


@settings(max_examples=40, derandomize=True, database=None, deadline=None)
@given(st.sampled_from(["star", "star-star"]), st.randoms(use_true_random=False))
def test_passing_on_a_full_board_changes_no_score(name, rng):
    marks = {id: rng.choice("XO") for id in board_of(board_spec(name, 4)).cell}
    plain, passed = (
        rule_on(Reading(board_spec(name, 4), marks), answers={"both-pass": word}) for word in ("no", "yes")
    )
    assert (plain.winner, plain.score) == (passed.winner, passed.score)


def test_both_marks_in_a_cell_get_the_reasoning():
    rng = np.random.default_rng(0)
    page = played(SHEET, position("1,3 2,3 3,3 4,3 5,3", "3,1 3,2 3,4 3,5"), rng)
    HANDS["O"].put(page, layout_of(SHEET).board.cell["3,3"], "O", rng)
    result = judge(to_jpeg(view(page.pixels, rng, 1600)))
    assert result.status == "doubtful"
    assert (
        result.reasoning == "3,3 seems to hold both marks. With X there, X wins; with O, O wins. Only X fits the count."
    )


def test_a_covered_cell_is_called_that():
    assert judge(to_jpeg(photograph(SHEET, X_WINS, covered=["3,3"]))).reasoning.startswith("3,3 seems to be covered.")


SMALL = {"hex": 3, "chameleon": 3, "nex": 3, "y": 4, "havannah": 3, "star": 2, "gale": 2}


@settings(max_examples=120, derandomize=True, database=None, deadline=None)
@given(st.sampled_from(list(SMALL)), st.randoms(use_true_random=False))
def test_each_what_if_is_the_verdict_after_that_answer(name, rng):
    spec = board_spec(name, SMALL[name])
    board = board_of(spec)
    allowed = game_named(name).marks if board.cells else ("empty", "drawn")
    marks = {id: rng.choice(allowed) for id in board.blank()}
    other = rng.choice(list(marks))
    for id in marks:
        reading = Reading(spec, marks, {id: allowed} | ({other: allowed} if rng.random() < 0.3 else {}))
        result = rule_on(reading)
        assert tuple(result.what_if or ()) == (result.decisive if len(result.decisive) == 1 else ())
        for cell, cases in (result.to_json()["what_if"] or {}).items():
            after = {mark: rule_on(reading, answers={cell: mark}) for mark in allowed}
            assert cases == {mark: {"status": case.status, "winner": case.winner} for mark, case in after.items()}


def test_both_sides_are_heard():
    board = "position", "hex", "--size", 3, "--x", "1,2 2,2 3,2", "--o", "2,1 2,3"
    claims = "--claim", "2,1 2,3", "--claim", "1,2 2,2 3,2"
    [row] = rows(invoke(*board, *claims, "--json"))
    assert [claim["valid"] for claim in row["claims"]] == [False, True] and row["claim"] == row["claims"][1]
    assert "by another chain: (1,2) (2,2) (3,2)" in row["claims"][0]["reason"]
    assert "Claim 1 fails" in invoke(*board, *claims).stdout


def test_the_chain_being_tapped_is_not_called_another():
    reason = hex_result(claim="1,3 2,3").claim.reason
    assert "part of the winning chain" in reason and "another" not in reason


def test_a_chain_between_the_other_players_sides_is_named():
    result = judge_position("hex", 3, x="2,1 2,2 2,3", o="1,1 3,3", claim="2,1 2,2 2,3")
    words = "X has joined left and right, which are O's sides, not top and bottom."
    assert (result.status, result.verdict.endswith(words), result.claim.reason) == ("open", True, words)


@pytest.mark.parametrize(("x", "o"), [("1,1 1,2", "2,1 2,2 2,3"), ("1,2 2,2 3,2", "2,1 2,3 1,1")])
def test_o_may_have_started(x, o):
    [warning] = judge_position("hex", 3, x=x, o=o).warnings
    assert "O started" in warning.message
    assert "O started" not in judge_position("hex", 3, x="1,1", o="2,1 2,2 2,3").warnings[0].message


def test_chameleon_with_two_chains_that_no_move_made_at_once():
    result = judge_position("chameleon", 3, x="1,1 2,1 3,1 1,2 1,3", o="3,3")
    assert (result.status, result.winner, codes(result)) == ("doubtful", None, ["both-won"])


def test_star_star_gives_one_score():
    result = judge_position("star-star", 2, x="1,1 1,2 1,3 2,1 2,2 2,3 2,4 2,5 2,6", o="2,8 2,9")
    assert result.winner and f"{result.score['X']} points to {result.score['O']} " in result.verdict


def test_twixt_warns_when_a_win_needs_its_own_links_to_cross():
    def warned(pegs):
        pegs = pegs.split()
        links = [f"{a}-{b}" for a, b in itertools.pairwise(pegs)]
        result = judge_position("twixt", 7, x=" ".join([*pegs, *links]))
        assert result.winner == "X"
        return "own-links-cross" in codes(result)

    assert warned("1,2 3,3 2,5 4,4 2,3 4,2 6,3 7,5")
    assert not warned("1,3 3,4 5,3 7,4")
