"""Games that are still being played, and closing a round. Game 1 is Ada (X) against Dev (O)."""

import base64
import os
import re

import pytest

from scanjudge.games import board_spec
from scanjudge.solving.checker import check
from scanjudge.tournament import Action
from scanjudge.tournament.storage.store import Store
from tests.tournament.helpers import (
    CENTRE,
    O_HAS_IT,
    OPEN,
    X_HAS_IT,
    X_TWO_AHEAD,
    X_WINS,
    choose,
    game,
    hand_in,
    make,
    position,
    run,
    start,
)

SIX = ("Ada", "Ben", "Cleo", "Eve", "Fay", "Dev")


@pytest.fixture
def event(tmp_path):
    return make(tmp_path, SIX, single=True, pie=True)


def outcomes(event):
    return [(each.status, each.points) for each in event.state().in_round(1)]


@pytest.mark.parametrize("end", [lambda event: event.close(), lambda event: event.pair(force=True)])
def test_a_half_played_game_is_no_question_until_its_round_is_over(tmp_path, end):
    event = make(tmp_path, system="swiss", single=True)
    assert hand_in(event, 1, OPEN).account == "playing"
    assert (game(event, 1).status, event.state().review) == ("missing", ())
    end(event)
    assert [(asked.kind, asked.game) for asked in event.state().review] == [("unfinished", 1)]


@pytest.mark.parametrize(("rest", "ended"), [("draw", ("done", (0.5, 0.5))), ("cancel", ("cancelled", None))])
def test_the_bell_adjudicates_ends_the_rest_and_is_undone_in_one_step(event, rest, ended):
    hand_in(event, 1, O_HAS_IT)
    hand_in(event, 2, OPEN)
    before = outcomes(event)
    assert "Dev (O) wins whoever moves next." in run("review", event.folder).stdout
    event.close(rest=rest)
    assert (outcomes(event), game(event, 1).by) == ([("done", (0, 1)), ended, ended], "adjudication")
    assert event.close(rest=rest).decision is None and len(event.state().missing) == 12
    event.undo()
    assert (outcomes(event), event.state().review) == (before, ())


def test_the_rest_are_listed_and_the_report_holds_the_proof(event):
    hand_in(event, 1, X_HAS_IT, ticked=["swapped"])
    hand_in(event, 2, OPEN)
    shown = run("close", event.folder).stdout
    assert re.search(r"Game 2 .*Whoever moves next wins.*\n  Game 3 .*No sheet", shown) and "--rest draw" in shown
    assert game(event, 1).winner == "Dev"
    [proof] = re.findall('application/json;base64,(.*?)"', event.export("html").decode())
    assert [(each.winner, each.first) for each in check(base64.b64decode(proof).decode()).proofs] == [("X", None)]


def test_nothing_is_adjudicated_on_a_doubt_or_on_marks_out_of_turn(event):
    hand_in(event, 1, X_HAS_IT, doubts=["3,2", "3,3"])
    hand_in(event, 2, position("2,3 4,2 1,1 5,5 1,5"))
    hand_in(event, 3, X_WINS, doubts=["3,3"])
    event.close()
    assert outcomes(event) == [("review", None)] * 3
    event.close(rest="draw")
    assert game(event, 3).status == "review"


@pytest.mark.parametrize(
    "change",
    [
        lambda event: hand_in(event, 1, X_HAS_IT | position("1,5", "3,2")),
        lambda event: event.decide(Action("answer", 1, spot="2,3", value="empty")),
        lambda event: event.decide(Action("set-aside", scan=1)),
    ],
)
def test_an_adjudication_lapses_with_the_position_that_it_proved(event, change):
    hand_in(event, 1, X_HAS_IT)
    event.close()
    hand_in(event, 1, X_HAS_IT)
    assert game(event, 1).winner == "Ada"
    change(event)
    assert game(event, 1).points is None


def test_a_game_that_is_played_on_to_another_end_is_asked_about(event):
    hand_in(event, 1, X_HAS_IT)
    event.close()
    assert hand_in(event, 1, X_HAS_IT, ticked=["x-resigns"]).account == "review"
    choose(event, "c")
    assert game(event, 1).winner == "Dev"


@pytest.mark.parametrize("rest", ["draw", "cancel"])
def test_a_knockouts_match_that_is_left_level_gets_its_decider(tmp_path, rest):
    event = make(tmp_path, ["Ada", "Dev"], board_spec("y", 5), system="knockout")
    hand_in(event, 1, position("1,1", "2,1"))
    event.close(rest=rest)
    assert [(each.number, each.decider) for each in event.state().unsettled] == [(3, True)]
    event.undo()
    assert [each.number for each in event.state().games] == [1, 2]


@pytest.mark.parametrize(
    ("marks", "doubts", "reason"),
    [
        (X_TWO_AHEAD, [], "did not mark in turn"),
        (X_TWO_AHEAD, ["5,5"], "did not mark in turn"),
        (position("1,1", "3,2 2,4"), [], "did not mark in turn"),
        (CENTRE, [], "may still swap"),
        (CENTRE, ["1,1"], "may still swap"),
    ],
)
def test_an_unreachable_position_or_a_pending_swap_is_not_adjudicated(event, marks, doubts, reason):
    hand_in(event, 1, marks, doubts=doubts)
    assert reason in event.findings()[1] and reason in run("review", event.folder).stdout
    assert reason in event.close().left[0]
    assert (game(event, 1).status, game(event, 1).points) == ("review", None)


def test_one_mark_is_adjudicated_without_the_pie_rule(tmp_path):
    event = make(tmp_path, single=True)
    hand_in(event, 1, CENTRE)
    event.close()
    assert game(event, 1).winner == "Ada"


def test_one_mark_is_adjudicated_only_while_the_swap_stands(event):
    hand_in(event, 1, CENTRE)
    swap = event.decide(Action("swap", 1))
    event.close()
    assert game(event, 1).winner == "Dev"
    event.undo(swap.id)
    assert game(event, 1).status == "review"


@pytest.mark.parametrize("marks", [X_TWO_AHEAD, CENTRE])
def test_a_stored_adjudication_of_such_a_position_becomes_a_question(event, marks):
    won = {"game": 1, "scan": hand_in(event, 1, marks).scan, "mark": "X", "answers": {}}
    with Store(event.folder).writing() as db:
        db.log("close", "Round 1 is closed.", {"round": 1, "games": [1], "rest": None, "ended": [], "won": [won]})
    assert [(asked.kind, asked.game) for asked in event.state().review] == [("unfinished", 1)]
    assert not any(line.points for line in event.state().standings)


@pytest.mark.parametrize("rest", [(), ("--rest", "draw")])
def test_closing_a_round_with_no_sheet_needs_confirmation(event, rest):
    hand_in(event, 4, X_WINS)  # of round 2
    before = event.state()
    [line] = run("close", event.folder, "--round", 1, *rest, code=2).stderr.splitlines()
    assert "round 1" in line and "--yes" in line and event.state() == before
    assert "Round 1 is closed" in run("close", event.folder, *rest, "--yes").stdout


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("reply", "status"), [(b"y\n", "done"), (b"\n", "missing")])
def test_a_terminal_is_prompted_for_that_confirmation(event, reply, status):
    controller, terminal = os.openpty()
    with os.fdopen(controller, "wb", buffering=0) as keyboard, os.fdopen(terminal, "rb") as stdin:
        keyboard.write(reply)
        _, stderr = start("close", event.folder, "--rest", "draw", stdin=stdin).communicate()
    assert "Close it anyway?" in stderr and game(event, 1).status == status


def test_a_second_close_does_not_draw_an_unplayed_decider_unasked(tmp_path):
    event = make(tmp_path, ["Ada", "Dev"], system="knockout", single=True)
    hand_in(event, 1, OPEN)
    run("close", event.folder, "--rest", "draw")
    run("close", event.folder, "--rest", "draw", code=2)
    assert [each.status for each in event.state().games] == ["done", "missing"]


@pytest.mark.parametrize("rest", ["draw", "cancel"])
@pytest.mark.parametrize("earlier", [None, position("2,3", "1,1")])
def test_a_sheet_that_proves_a_win_after_the_close_goes_to_review(event, rest, earlier):
    if earlier:
        hand_in(event, 1, earlier)
    event.close(rest=rest)
    assert hand_in(event, 1, X_HAS_IT).account == "review"
    assert game(event, 1).points is None and event.findings() == {1: "Ada (X) wins whoever moves next."}
    event.close()
    assert (game(event, 1).winner, game(event, 1).by) == ("Ada", "adjudication")


def test_a_later_withdrawal_does_not_hide_such_a_sheet(event):
    event.close(rest="draw")
    event.decide(Action("withdraw", player="Ada"))
    assert hand_in(event, 1, X_HAS_IT).account == "review"


def test_a_sheet_that_may_show_a_win_after_the_close_goes_to_review(event):
    event.close(rest="draw")
    hand_in(event, 1, X_WINS, doubts=["3,3"])
    assert [(asked.game, asked.spot) for asked in event.state().review] == [(1, "3,3")]


@pytest.mark.parametrize("marks", [X_HAS_IT, X_WINS])
def test_so_does_an_earlier_sheet_that_is_assigned_after_the_close(event, marks):
    scan = hand_in(event, event.settings.sheet(), marks).scan
    event.close(rest="draw")
    event.decide(Action("assign", 1, scan))
    assert game(event, 1).status == "review"


def test_a_draw_at_the_close_outlasts_sheets_that_cannot_prove_a_win(event):
    hand_in(event, 1, OPEN)
    event.close(rest="draw")
    for number, marks in ((1, OPEN), (1, position("1,1")), (2, {}), (3, X_TWO_AHEAD)):
        hand_in(event, number, marks)
    assert outcomes(event) == [("done", (0.5, 0.5))] * 3


def test_closing_again_draws_a_late_sheet_that_proves_nothing(event):
    event.close(rest="draw")
    hand_in(event, 1, OPEN)
    event.close(rest="draw")
    assert outcomes(event) == [("done", (0.5, 0.5))] * 3 and not event.state().review
