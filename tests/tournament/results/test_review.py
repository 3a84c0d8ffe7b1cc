"""What pages and rulings make of a game. Game 1 is Ada (X) against Dev (O)."""

import itertools
from dataclasses import replace

import pytest

from scanjudge.errors import UsageError
from scanjudge.games import board_spec
from scanjudge.sheets.sheet import Sheet
from scanjudge.tournament import Action
from tests.tournament.helpers import (
    O_WINS,
    UNDER_WAY,
    X_WINS,
    accounts,
    choose,
    game,
    hand_in,
    make,
    position,
    sheet_of,
)


@pytest.fixture
def event(tmp_path):
    return make(tmp_path, pie=True)


@pytest.mark.parametrize(
    ("marks", "ticked", "winner"),
    [
        (X_WINS, [], "Ada"),
        (O_WINS, [], "Dev"),
        (X_WINS, ["swapped"], "Dev"),
        (X_WINS, ["o-resigns"], "Ada"),
        (UNDER_WAY, ["x-resigns"], "Dev"),
        (UNDER_WAY, ["x-resigns", "swapped"], "Ada"),
    ],
)
def test_a_finished_sheet_counts(event, marks, ticked, winner):
    assert hand_in(event, 1, marks, ticked=ticked).account == "counted"
    assert game(event, 1).winner == winner


@pytest.mark.parametrize(
    ("marks", "seen", "kind", "key", "winner"),
    [
        (X_WINS, {"doubts": ["3,3"]}, "cell", "x", "Ada"),
        (UNDER_WAY, {}, "unfinished", "x", "Dev"),
        (UNDER_WAY, {"ticked": ["swapped"]}, "unfinished", "x", "Ada"),
        (UNDER_WAY, {"unclear": ["o-resigns"]}, "box", "y", "Ada"),
        (UNDER_WAY, {"ticked": ["x-resigns", "o-resigns"]}, "undecided", "o", "Dev"),
        (X_WINS, {"unclear": ["swapped"]}, "box", "y", "Dev"),
        (X_WINS, {"ticked": ["x-resigns"]}, "undecided", "x", "Ada"),
        (X_WINS, {"doubts": ["3,3"], "ticked": ["o-resigns"]}, "cell", "o", "Ada"),
    ],
)
def test_a_question_holds_the_game_until_it_is_answered_and_again_after_undo(event, marks, seen, kind, key, winner):
    event.close()
    assert hand_in(event, 1, marks, **seen).account == "review"
    assert [question.kind for question in event.state().review] == [kind]
    assert not any(line.played for line in event.state().standings)
    choose(event, key)
    hand_in(event, 1, marks, **seen)
    assert (game(event, 1).winner, accounts(event), event.state().review) == (winner, ["counted", "repeat"], ())
    event.undo()
    assert (game(event, 1).status, accounts(event)) == ("review", ["review", "repeat"])
    assert [(line.undone, line.undoable) for line in event.state().history[1:]] == [(True, False), (False, False)]


def test_a_doubt_that_cannot_matter_is_not_asked(event):
    assert hand_in(event, 1, X_WINS, doubts=["5,5"]).account == "counted"


def test_a_swap_without_the_pie_rule_is_asked_about(tmp_path):
    event = make(tmp_path)
    assert hand_in(event, 1, X_WINS, ticked=["swapped"]).account == "review"
    choose(event, "n")
    assert game(event, 1).winner == "Ada"


def test_one_slip_in_the_count_warns_but_counts(event):
    page = hand_in(event, 1, position("1,3 2,3 3,3 4,3 5,3", "2,1 2,2 3,4"))
    assert page.account == "counted"
    assert "5 X and 3 O" in game(event, 1).warnings[0] == page.warnings[0]


@pytest.mark.parametrize("extra", ["1,1", "1,1 1,2 1,4 1,5 5,1 5,2 5,4 5,5"])
def test_more_slips_wait_for_a_person(event, extra):
    page = hand_in(event, 1, position(f"1,3 2,3 3,3 4,3 5,3 {extra}", "2,1 2,2 3,4"))
    assert (page.account, game(event, 1).points) == ("review", None)
    choose(event, "x")
    assert game(event, 1).winner == "Ada"


@pytest.mark.parametrize("turn", list(itertools.permutations(range(3))))
def test_the_order_of_scanning_does_not_matter(event, turn):
    photos = [(UNDER_WAY, []), (X_WINS, ["3,3"]), (X_WINS, [])]
    for k in turn:
        hand_in(event, 1, photos[k][0], doubts=photos[k][1])
    assert accounts(event) == ["counted" if k == 2 else "repeat" for k in turn]
    assert game(event, 1).winner == "Ada"


def test_a_resignation_supersedes_the_game_in_progress(event):
    hand_in(event, 1, UNDER_WAY)
    hand_in(event, 1, UNDER_WAY, ticked=["o-resigns"])
    assert accounts(event) == ["repeat", "counted"]


@pytest.mark.parametrize(
    ("first", "marks", "ticked"),
    [
        ({"marks": X_WINS}, O_WINS, []),
        ({"marks": X_WINS}, X_WINS, ["swapped"]),
        ({"marks": X_WINS}, position("1,1 2,1 3,1 4,1 5,1", "1,5 2,5 3,5 4,5"), []),
        ({"marks": X_WINS}, position("3,4", "1,3"), []),
        ({"marks": UNDER_WAY, "ticked": ["x-resigns"]}, X_WINS, []),
    ],
)
def test_sheets_that_disagree_wait_and_the_choice_survives_new_photos_of_both(event, first, marks, ticked):
    hand_in(event, 1, **first)
    winner = game(event, 1).winner
    hand_in(event, 1, marks, ticked=ticked)
    (question,) = event.state().review
    assert (question.kind, question.scans, game(event, 1).points) == ("conflict", (1, 2), None)
    choose(event, "1")
    hand_in(event, 1, marks, ticked=ticked)
    hand_in(event, 1, **first)
    assert (game(event, 1).winner, accounts(event)) == (winner, ["counted", "set-aside", "set-aside", "repeat"])


def test_a_clear_photo_that_contradicts_an_answer_is_asked_about(event):
    hand_in(event, 1, X_WINS, doubts=["3,3"])
    choose(event, "x")
    hand_in(event, 1, X_WINS | {"3,3": "O"})
    assert event.state().review[0].kind == "conflict"


def test_empty_holds_only_until_somebody_plays_there(event):
    hand_in(event, 1, position("1,3 2,3 4,3 5,3", "2,1 2,2 3,4"), doubts=["3,3"])
    choose(event, "e")
    hand_in(event, 1, X_WINS, doubts=["3,3"])
    assert event.state().review[0].spot == "3,3"
    hand_in(event, 1, X_WINS)
    assert game(event, 1).winner == "Ada"


def test_a_corrected_misreading_stays_corrected(event):
    misread = X_WINS | {"3,3": "O"}
    hand_in(event, 1, misread)
    event.decide(Action("answer", 1, spot="c3", value="x"))
    hand_in(event, 1, misread)
    assert (game(event, 1).winner, accounts(event)) == ("Ada", ["counted", "repeat"])


def test_a_ruling_outranks_a_sheet_and_says_so(event):
    hand_in(event, 1, X_WINS)
    event.decide(Action("forfeit", 1, player="ada"))
    assert game(event, 1).winner == "Dev"
    assert "The sheet says otherwise" in game(event, 1).warnings[0]
    event.decide(Action("forfeit", 1))
    assert game(event, 1).points == (0, 0)
    event.undo()
    event.undo()
    assert game(event, 1).winner == "Ada"


@pytest.mark.parametrize(("key", "winner"), [("k", "Dev"), ("c", "Ada")])
def test_a_finished_sheet_against_an_earlier_ruling_is_asked_about_once(event, key, winner):
    event.decide(Action("forfeit", 1, player="ada"))
    assert hand_in(event, 1, UNDER_WAY).account == "counted"
    assert (hand_in(event, 1, X_WINS).account, game(event, 1).points) == ("review", None)
    choose(event, key)
    hand_in(event, 1, X_WINS)
    assert (game(event, 1).winner, event.state().review) == (winner, ())


def test_a_players_correction_is_asked_about_only_if_it_changes_the_result(event):
    scan = hand_in(event, 1, X_WINS).scan
    event.suggest(scan, {"5,5": "O"})
    assert game(event, 1).winner == "Ada"
    event.suggest(scan, {"3,3": "O"})
    assert ([asked.spot for asked in event.state().review], game(event, 1).points) == (["3,3"], None)
    choose(event, "x")
    assert game(event, 1).winner == "Ada"


@pytest.mark.parametrize("doubts", ["", "1,1 1,2 1,4 1,5 2,1 2,2 2,4 2,5 3,1 3,2"])
def test_ten_x_and_no_o_wait_for_a_person(event, doubts):
    page = hand_in(event, 1, position("1,3 2,3 3,3 4,3 5,3 5,1 5,2 5,4 5,5 4,1"), doubts=doubts.split())
    assert (page.account, game(event, 1).points) == ("review", None)


def test_a_swap_can_be_recorded_before_the_sheet_comes(event):
    event.decide(Action("swap", 1))
    hand_in(event, 1, X_WINS)
    assert (game(event, 1).winner, game(event, 1).swapped) == ("Dev", True)


def test_a_sheet_set_aside_comes_back_when_it_is_played_on(event):
    hand_in(event, 1, {})
    hand_in(event, 1, {})
    choose(event, "a")
    assert (game(event, 1).status, accounts(event)) == ("missing", ["set-aside"] * 2)
    assert hand_in(event, 1, X_WINS).account == "counted"


def test_a_better_photo_of_a_page_set_aside_counts(event):
    hand_in(event, 1, X_WINS, doubts=["3,3"])
    choose(event, "a")
    assert hand_in(event, 1, X_WINS).account == "counted"


def test_a_plain_sheet_waits_to_be_assigned(event):
    plain = Sheet(event.settings.board)
    page = hand_in(event, plain, X_WINS)
    assert (page.account, event.state().review[0].kind) == ("review", "unassigned")
    event.decide(Action("assign", 2, page.scan))
    assert game(event, 2).winner == "Dev"
    assert [hand_in(event, plain, marks).account for marks in (X_WINS, O_WINS)] == ["repeat", "review"]


def test_a_sheet_from_the_wrong_table_stays_moved(event):
    event.decide(Action("assign", 3, hand_in(event, 1, X_WINS).scan))
    assert hand_in(event, 1, X_WINS).game == 3
    assert (game(event, 1).status, game(event, 3).status) == ("missing", "done")
    assert hand_in(event, 1, O_WINS).game == 1


def test_another_board_or_an_unknown_number_never_counts_by_itself(event):
    other = replace(sheet_of(event, 1), board=board_spec("hex", 3))
    assert "not the event's" in hand_in(event, other, position("1,1 2,1 3,1", "1,2 1,3")).message
    assert hand_in(event, 99, X_WINS).account == "review"
    assert game(event, 1).status == "missing"
    choose(event, "y")
    assert game(event, 1).winner == "Ada"
    assert "not the event's" in game(event, 1).warnings[0]


def test_another_events_sheet_is_not_kept(event):
    page = hand_in(event, replace(sheet_of(event, 1), event=sheet_of(event, 1).event ^ 1), X_WINS)
    assert page.account == "other-event"
    assert not list(event.folder.glob("evidence/*"))
    with pytest.raises(UsageError, match="another event"):
        event.decide(Action("assign", 1, page.scan))


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (Action("resign", 99, player="X"), "no game 99"),
        (Action("resign", 1, player="Ben"), "'Ada' or 'Dev'"),
        (Action("resign", 1), "No player"),
        (Action("answer", 2, spot="1,1", value="X"), "no sheet yet"),
        (Action("answer", 1, spot="9,9", value="X"), "not on Hex"),
        (Action("answer", 1, spot="swapped", value="O"), "ticked or empty"),
        (Action("choose", scan=7), "no scan 7"),
        (Action("withdraw", player="Cloe"), "'Cleo'"),
        (Action("bribe"), "no ruling"),
    ],
)
def test_a_wrong_ruling_changes_nothing(event, action, words):
    hand_in(event, 1, X_WINS)
    before = event.state()
    with pytest.raises(UsageError, match=words):
        event.decide(action)
    assert event.state() == before
