"""What solving adds to a result: the finding, under every reading, and the links of a claim."""

import itertools
import random
from collections import Counter
from dataclasses import replace

import pytest

from scanjudge import UsageError, judge_position
from scanjudge.games import board_spec
from scanjudge.judging.reading import Reading
from scanjudge.judging.unfinished import solved, with_certificate
from scanjudge.judging.verdict import rule_on
from scanjudge.solving.checker import Refused
from tests.judging.numbered import sheet
from tests.report.helpers import hex_result
from tests.solving.helpers import BRIDGES, SIDES, brute_force, connects_moving_second, hex_board, open_positions, solve

LADDER = {"2,3": "X", "4,2": "X", "1,1": "O", "5,5": "O"}


def test_it_is_off_unless_asked_for_and_changes_no_verdict():
    plain, asked = judge_position(**BRIDGES), judge_position(**BRIDGES, solve=True)
    assert plain.to_json()["solution"] is None and replace(asked, solution=None) == plain
    assert asked.finding == "X wins whoever moves next."
    assert (asked.solution.x_first, asked.solution.o_first, asked.solution.winner) == ("X", "X", "X")


@pytest.mark.parametrize(
    ("x", "o", "turn"),
    [("", "", "it is X's turn."), ("1,1", "", "it is O's turn."), ("", "1,1", "does not say whose turn it is.")],
)
def test_when_the_mover_wins_it_says_whose_turn_it_is(x, o, turn):
    solution = solve(3, x, o).solution
    assert (solution.x_first, solution.o_first, solution.winner) == ("X", "O", None)
    assert solution.finding.startswith("Whoever moves next wins: X at") and solution.finding.endswith(turn)


@pytest.mark.parametrize(
    ("contents", "expected_turn"),
    [
        ([("O", 1), ("X", 2)], "O"),
        ([("O", 1), ("X", 2), ("O", 3)], "X"),
        ([("O", 1, 3), ("X", 2), ("O", 3, 1), ("X", 4)], "O"),
        ([("O", 1), "X", ("O", 3), ("X", 4)], "O"),
        ([("O", 1), ("X", 2), ("O", 3), "X"], None),  # the X with no number was the first move or the last
        ([("O", 1), "X", "O", "X"], None),
        ([("X", 1), ("X", 2), ("O", 3)], None),
        ([("X", 1), ("O", 2), ("X", 4), ("O", 5, 7)], "X"),
        ([("X", 1), "O", "X", "O"], "X"),
        ([("X", 1), "O", "O"], None),
    ],
)
def test_turn_follows_the_move_numbers(contents, expected_turn):
    cells = dict(zip(["1,1", "5,5", "1,2", "5,4"], contents, strict=False))
    answers = {id: content[0] for id, content in cells.items()}
    assert solved(rule_on(sheet(cells), answers=answers), 1e-4).solution.turn == expected_turn


def test_finding_resignation_and_drawn_proof_follow_a_game_that_o_started():
    result = solved(rule_on(sheet({"1,1": ("O", 1), "3,3": ("X", 2)}, size=3, ticked=("o-resigns",))))
    solution = result.solution
    assert (solution.winner, solution.turn, solution.really_lost, solution.plan.player) == (None, "O", False, "O")
    assert result.finding.endswith("it is O's turn. O resigned a game that O could have won.")


def test_only_an_open_game_of_hex_is_solved():
    assert solve(3, "1,2 2,2 3,2").solution is None
    other = judge_position("y", solve=True)
    assert other.solution is None and other.warnings[-1].message == "Solving is for Hex, and this is Y."


@pytest.mark.parametrize("effort", [0, -1, 101, float("nan"), float("inf")])
def test_an_effort_out_of_range_is_refused(effort):
    with pytest.raises(UsageError, match="The effort cannot be"):
        solve(3, effort=effort)


def test_the_answer_is_exactly_what_holds_under_every_reading():
    rng, board, settled = random.Random(5), hex_board(4), 0
    for x, o in open_positions(4, 60, range(6, 10)):
        marks = board.blank() | dict.fromkeys(x, "X") | dict.fromkeys(o, "O")
        ids = rng.sample(list(marks), rng.randint(1, 2))
        doubts = {id: (marks[id], rng.choice([m for m in ("X", "O", "empty") if m != marks[id]])) for id in ids}
        if not (solution := solved(rule_on(Reading(board.spec, marks, doubts))).solution):
            continue
        readings = [marks | dict(zip(doubts, case, strict=True)) for case in itertools.product(*doubts.values())]
        sets = [[frozenset(id for id in each if each[id] == mark) for mark in "XO"] for each in readings]
        for mover, said in (("X", solution.x_first), ("O", solution.o_first)):
            winners = {brute_force(4, *each, mover) for each in sets}
            assert said == (winners.pop() if len(winners) == 1 else None)
            settled += said is not None
        assert doubts.keys().isdisjoint(solution.play.values())
    assert settled > 40


@pytest.mark.parametrize(
    ("marks", "doubts", "expected_cells"),
    [
        (LADDER, {"4,2": ("X", "O")}, ["4,2"]),
        (LADDER, {"1,1": ("O", "empty")}, []),
        ({"1,1": "X"}, {"1,1": ("X", "empty")}, ["1,1"]),  # the mover wins, and the cell decides the turn
    ],
)
def test_solution_lists_the_doubts_that_it_depends_on(marks, doubts, expected_cells):
    result = solved(hex_result(marks, doubts))
    assert (result.to_json()["solution"]["decisive"], result.decisive) == (expected_cells, ())
    assert all(f"look at {id}." in result.finding for id in expected_cells)


def test_a_link_that_depends_on_a_doubt_names_the_cell():
    claim = solved(hex_result(LADDER, {"3,3": ("empty", "O", "X"), "5,4": ("empty", "O")}, claim="2,3 4,2")).claim
    assert (claim.valid, claim.flaw[0]) == (None, "3,3") and "may hold: look at 3,3" in claim.reason


def test_a_doubt_that_matters_is_named():
    result = solved(hex_result(LADDER, {"4,2": ("X", "O")}))
    assert result.status == "open" and result.finding.startswith("Not settled: look at 4,2.")


@pytest.mark.parametrize(
    ("marks", "box", "lost", "words"),
    [
        (LADDER, "o-resigns", True, "O resigned a game that was really lost."),
        (LADDER, "x-resigns", False, "X resigned a game that X could have won."),
        ({"1,1": "X"}, "o-resigns", False, "O resigned a game that O could have won."),
        ({"1,1": "O"}, "o-resigns", None, "It is not proved that O had to resign."),
    ],
)
def test_a_resignation_stands_and_is_weighed(marks, box, lost, words):
    plain = hex_result(marks, ticked=(box,))
    result = solved(plain)
    assert (result.outcome, result.solution.really_lost) == (plain.outcome, lost) and result.finding.endswith(words)


def test_a_board_with_no_markers_needs_its_sides():
    reading = Reading(board_spec("hex", 5), hex_board(5).blank() | {"3,2": "X", "2,4": "X"}, sides="unknown")
    assert solved(rule_on(reading)).solution.lacks == "sides"
    across = solved(rule_on(reading, answers={"x-sides": "columns"}, claims=["3,2 2,4"]))
    assert across.solution.winner == "X" and across.claim.valid
    assert [gap.ends for gap in across.claim.links] == [("3,2", "left"), ("3,2", "2,4"), ("2,4", "right")]


def test_a_smaller_game_is_solved_on_its_own_board():
    assert solve(**BRIDGES | {"size": 7}, inner=5).solution == solve(**BRIDGES).solution


def test_a_kept_certificate_serves_its_own_position_alone():
    result = solve(**BRIDGES)
    assert with_certificate(judge_position(**BRIDGES), result.solution.certificate) == result
    with pytest.raises(Refused, match="another position"):
        with_certificate(judge_position(**BRIDGES | {"o": "1,1"}), result.solution.certificate)


def test_without_solving_a_bridge_is_named_with_the_flag():
    between, to_a_side = judge_position(**BRIDGES, claims=["2,3 4,2", "2,3"]).claims
    assert between.valid is False
    assert between.reason.endswith("That gap is a bridge, by 3,2 or 3,3. --solve says whether it holds.")
    assert "2,3 has a bridge to it, by 1,3 or 1,4. --solve" in to_a_side.reason
    assert "bridge" not in judge_position(**BRIDGES | {"o": "3,3"}, claim="2,3 4,2").claim.reason


@pytest.mark.parametrize("order", ["2,3 4,2", "4,2 2,3"])
def test_a_chain_of_bridges_holds(order):
    claim = solve(**BRIDGES, claim=order).to_json()["claim"]
    assert claim["valid"] and claim["reason"].endswith("No two of them need the same cell.")
    assert [link["area"] for link in claim["links"]] == [["1,3", "1,4"], ["3,2", "3,3"], ["5,1", "5,2"]]


def test_an_edge_template_holds():
    claim = solve(7, "3,5 4,4 5,3", claim="3,5 4,4 5,3").claim
    assert claim.valid and [(gap.ends[1], len(gap.area)) for gap in claim.links] == [("top", 8), ("bottom", 8)]


def test_a_broken_bridge_is_named():
    claim = solve(5, "2,3 4,2", "3,3 3,1", claim="2,3 4,2").claim
    assert claim.valid is False and "The bridge from 2,3 to 4,2 is broken: O has 3,3." in claim.reason


def test_a_bridge_with_a_taken_cell_holds_by_another_route():
    claim = solve(4, "2,4 4,1 4,2", "1,3 3,2 4,3", claim="3,2 4,3").claim
    assert (claim.valid, claim.shared, [gap.holds for gap in claim.links]) == (True, (), [True] * 3)


def test_a_link_that_exceeds_the_work_limit_is_not_called_broken():
    claim = solve(11, "5,6 7,5", "6,6 1,1", effort=0.01, claim="5,6 7,5").claim
    assert (claim.valid, claim.links[1].holds) == (None, None) and "broken" not in claim.reason


@pytest.mark.parametrize("doubt_count", [0, 1])
def test_links_and_claims_agree_with_brute_force_in_every_reading(doubt_count):
    rng, board, outcomes = random.Random(7), hex_board(4), Counter()
    for x, o in open_positions(4, 120, range(7, 10)):
        marks, player = board.blank() | dict.fromkeys(x, "X") | dict.fromkeys(o, "O"), rng.choice("XO")
        ids = rng.sample(sorted(x if player == "X" else o), rng.randint(2, 3))
        doubts = {id: ("empty", rng.choice("XO")) for id in rng.sample(sorted(marks.keys() - x - o), doubt_count)}
        result = solved(rule_on(Reading(board.spec, marks, doubts), claims=[ids]))
        if not result.solution:
            continue
        readings = [marks | dict(zip(doubts, case, strict=True)) for case in itertools.product(*doubts.values())]
        cell_sets = [[{id for id in each if each[id] == mark} for mark in (player, "empty")] for each in readings]
        for gap in result.claim.links:
            expected = {connects_moving_second(4, player, own, empty, gap.ends) for own, empty in cell_sets}
            assert gap.holds == (expected.pop() if len(expected) == 1 else None)
            if gap.holds:
                assert all(connects_moving_second(4, player, own, {*gap.area}, gap.ends) for own, _ in cell_sets)
            outcomes[gap.holds] += 1
        expected = {connects_moving_second(4, player, *cells, [*ids, *SIDES[player]]) for cells in cell_sets}
        assert {result.claim.valid} == expected or (doubts and result.claim.valid is None)
    assert outcomes[True] > 50 and outcomes[False] > 50


def test_two_bridges_that_need_one_cell_fail():
    claim = solve(3, "1,2 2,3 3,1", "2,1 3,3", claim="1,2 2,3 3,1").claim
    assert (claim.valid, claim.shared) == (False, ("2,2",)) and "both need 2,2" in claim.reason


def test_a_claim_that_holds_is_a_won_game():
    rng, held = random.Random(3), 0
    for x, o in open_positions(4, 80, range(6, 10)):
        claim = solve(4, x, o, claim=rng.sample(sorted(x), rng.randint(1, 3))).claim
        assert not claim.valid or brute_force(4, x, o, "O") == "X"
        held += bool(claim.valid)
    assert held > 5
