"""Numbered sheets in an event: what is asked, what waits for it, and what an answer carries to."""

import pytest

from scanjudge.games import board_spec
from scanjudge.judging.order import narrowed
from scanjudge.tournament import Action
from tests.judging.numbered import sheet
from tests.judging.test_replay import BRIDGES
from tests.tournament.helpers import accounts, choose, game, make, run, score, sheet_of

MOVES = ["1,3", "2,1", "2,3", "2,2", "3,3", "3,4", "4,3", "3,5", "5,3"]
CLEAR = {id: number for number, id in enumerate(MOVES, 1)}
MARKED = {id: ("OX"[number % 2], number) for id, number in CLEAR.items()}
ONE_OR_SEVEN = CLEAR | {"1,3": (1, 7), "4,3": (7, 1)}
SWAPPED = CLEAR | {"1,3": 7, "4,3": 1}
SIX_OR_NINE = CLEAR | {"3,4": (6, 9), "5,3": (9, 6)}
IN_ORDER = ";B[c1];W[a2];B[c2];W[b2];B[c3];W[d3];B[c4];W[e3];B[c5])"


@pytest.fixture
def event(tmp_path):
    return make(tmp_path, ["Ada", "Ben"], system="swiss", single=True, rounds=2)


def hand_in(event, cells):
    board = event.settings.board
    return score(event, narrowed(sheet(cells, board.game, board.size, sheet=sheet_of(event, 1))))


def answer(event, spot, value):
    return event.decide(Action("answer", 1, spot=spot, value=value))


def labels(question):
    return [choice.label for choice in question.choices]


def record(event):
    return event.export("sgf").decode()


def test_an_unclear_number_holds_nothing_up_and_its_answer_can_be_undone(event):
    assert hand_in(event, ONE_OR_SEVEN).account == "counted"
    state = event.state()
    [asked] = state.optional
    assert (state.review, state.can_pair, game(event, 1).winner) == ((), True, "Ada")
    assert (asked.spot, labels(asked), asked.numbered) == ("1,3", ["1", "7", "Empty"], True)
    assert "AB[" in record(event) and event.pair() == 2
    assert event.decide(asked.choices[0].action).answer
    assert IN_ORDER in record(event) and not event.state().optional
    event.undo()
    assert event.state().optional == (asked,) and "AB[" in record(event)


def test_the_command_line_lists_optional_questions_last(event):
    hand_in(event, ONE_OR_SEVEN)
    assert "Optional, to settle the order of play in 1 game" in run("standings", event.folder).output
    waiting, optional = run("review", event.folder).output.split("Optional questions")
    assert "Nothing waits" in waiting and all(f"1 1,3={word}\n" in optional for word in ("1", "7", "empty", "N"))
    run("answer", event.folder, 1, "1,3=1")
    assert "Optional" not in run("review", event.folder).output and IN_ORDER in record(event)


def test_a_number_on_which_the_winner_hangs_is_asked_with_the_marks(event):
    assert hand_in(event, SIX_OR_NINE).account == "review"
    [asked] = event.state().review
    assert (asked.spot, labels(asked)) == ("5,3", ["6", "9", "X", "O", "Empty", "Set this sheet aside"])
    choose(event, "g")
    assert game(event, 1).winner == "Ada" and IN_ORDER in record(event)


def test_after_a_slip_one_answer_settles_the_numbers_that_follow(event):
    hand_in(event, {id: number + (number > 4) for id, number in CLEAR.items()})
    [asked] = event.state().review
    assert "Whose is the 6 at 3,3? That settles 6 to 10." in asked.text
    choose(event, "x")
    assert IN_ORDER in record(event) and "skip 5" in game(event, 1).warnings[0]


def test_a_mark_and_a_number_are_answered_apart(event):
    hand_in(event, MARKED | {"3,3": (0,)})
    choose(event, "x")
    [asked] = event.state().optional
    assert (labels(asked), game(event, 1).warnings) == (["5", "No number", "Empty"], ())
    event.decide(asked.choices[0].action)
    assert IN_ORDER in record(event)
    answer(event, "3,3", "empty")
    assert game(event, 1).status != "done"


@pytest.mark.parametrize(("key", "winner"), [("f", "Ada"), ("g", "Ben"), ("o", "Ben")])
def test_an_order_that_decides_the_winner_waits_for_review(tmp_path, key, winner):
    event = make(tmp_path, ["Ada", "Ben"], board_spec("havannah", 3), system="swiss", single=True)
    cells = {id: number for number, id in enumerate(BRIDGES, 1)} | {"1,5": (5, 7), "3,3": (7, 5)}
    assert hand_in(event, cells).account == "review"
    [asked] = event.state().review
    assert (asked.kind, asked.spot, labels(asked)[:2], event.state().can_pair) == ("number", "1,5", ["5", "7"], False)
    choose(event, key)
    assert game(event, 1).winner == winner


@pytest.mark.parametrize("photos", [(ONE_OR_SEVEN, CLEAR), (CLEAR, ONE_OR_SEVEN), (dict.fromkeys(MOVES), CLEAR)])
def test_of_two_photos_the_one_with_the_order_is_the_record(event, photos):
    for cells in photos:
        hand_in(event, {id: shown or "OX"[CLEAR[id] % 2] for id, shown in cells.items()})
    assert sorted(accounts(event)) == ["counted", "repeat"]
    assert IN_ORDER in record(event) and not event.state().optional


@pytest.mark.parametrize("first", [ONE_OR_SEVEN, SIX_OR_NINE, CLEAR | {"5,3": 8}])
@pytest.mark.parametrize("clear", [False, True])
def test_an_answered_number_agrees_with_a_second_photo(event, first, clear):
    hand_in(event, first)
    for spot in ("5,3", "1,3"):
        answer(event, spot, str(CLEAR[spot]))
    hand_in(event, CLEAR if clear else first)
    state = event.state()
    assert (accounts(event), state.review, state.optional) == (["counted", "repeat"], (), ())
    assert IN_ORDER in record(event)


@pytest.mark.parametrize("photos", [(CLEAR, SWAPPED), (SWAPPED, CLEAR)])
def test_two_photos_that_differ_only_in_the_order_are_an_optional_question(event, photos):
    for cells in photos:
        hand_in(event, cells)
    assert (game(event, 1).winner, labels(event.state().optional[0])) == ("Ada", ["1", "7", "Empty"])
    for _ in range(2):
        for asked in event.state().optional:
            answer(event, asked.spot, str(CLEAR[asked.spot]))
    assert IN_ORDER in record(event) and not event.state().optional


def test_a_number_answered_in_mid_game_holds_for_the_finished_sheet(event):
    hand_in(event, {id: ONE_OR_SEVEN[id] for id in MOVES[:7]})
    answer(event, "1,3", "1")
    hand_in(event, ONE_OR_SEVEN)
    assert accounts(event) == ["repeat", "counted"] and IN_ORDER in record(event)


def test_a_clear_photo_against_an_answered_number_is_a_question(event):
    hand_in(event, SIX_OR_NINE)
    answer(event, "5,3", "6")
    hand_in(event, CLEAR)
    assert [asked.kind for asked in event.state().review] == ["conflict"]


@pytest.mark.parametrize(("cells", "said", "offered"), [(ONE_OR_SEVEN, "1", ["1", "7"]), (MARKED, "11", ["1", "11"])])
def test_a_players_number_that_leaves_the_winner_is_an_optional_suggestion(event, cells, said, offered):
    event.suggest(hand_in(event, cells).scan, {"1,3": said})
    [asked] = event.state().optional
    assert (game(event, 1).winner, labels(asked)[:2]) == ("Ada", offered)
    assert asked.suggestion == f"A player says: 1,3 is {said}."
    event.decide(asked.choices[0].action)
    assert IN_ORDER in record(event) and not event.state().optional


def test_a_players_number_that_changes_the_winner_is_put_to_the_organiser(event):
    event.suggest(hand_in(event, CLEAR).scan, {"5,3": "10"})
    [asked] = event.state().review
    assert labels(asked)[:3] == ["9", "10", "Empty"]
    choose(event, "f")
    assert game(event, 1).winner == "Ada"


def test_an_adjudication_outlasts_an_answer_about_the_order(event):
    hand_in(event, {"2,3": (1, 3), "1,1": 2, "4,2": (3, 1), "5,5": 4})
    event.close()
    event.decide(event.state().optional[0].choices[0].action)
    assert game(event, 1).by == "adjudication" and ";B[c2];W[a1];B[b4];W[e5])" in record(event)
    assert event.picture(1)
