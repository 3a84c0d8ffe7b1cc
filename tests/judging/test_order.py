"""Move numbers settle marks and the order, and never more than they can."""

import random
from dataclasses import replace

import pytest

from scanjudge import UsageError
from scanjudge.games import board_of, game_named
from scanjudge.judging.answers import revised
from scanjudge.judging.asking import query_of
from scanjudge.judging.combining import combined
from scanjudge.judging.order import narrowed
from scanjudge.judging.stored import reading_from_json, reading_to_json
from scanjudge.judging.verdict import rule_on
from scanjudge.report.text import in_full
from tests.judging.numbered import random_game, sheet

GAME = ["1,3", "1,1", "2,3", "2,1", "3,3", "3,1", "4,3", "4,1", "5,3"]  # X wins down the third column


def numbered(numbers=range(1, 10), marks=" " * 9, **changes):
    shown = [number if mark == " " else (mark, number) for number, mark in zip(numbers, marks, strict=True)]
    return sheet(dict(zip(GAME, shown, strict=True)) | changes)


def order(result):
    return result.moves and [move.cell for move in result.moves]


def warned(result):
    return {warning.code: warning.message for warning in result.warnings}


def test_numbers_alone_give_the_winner_and_the_order():
    result = rule_on(numbered())
    assert (result.winner, result.doubtful, result.warnings, order(result)) == ("X", (), (), GAME)
    assert result.to_json()["moves"][1] == {"number": 2, "cell": "1,1", "mark": "O"}


def test_a_plain_sheet_has_no_order_and_one_stray_number_is_no_move():
    plain = dict(zip(GAME, "XOXOXOXOX", strict=True))
    assert narrowed(reading := sheet(plain)) is reading
    result = rule_on(sheet(plain | {"5,5": 1}))
    assert (result.moves, result.doubtful, result.unclear_moves) == (None, ("5,5",), {})


def test_one_players_own_count_does_not_alternate():
    result = rule_on(sheet(dict(zip(GAME, [1, "O", 2, "O", 3, "O", 4, "O", 5], strict=True))))
    assert result.doubtful == tuple(GAME[::2])


def test_two_odd_numbers_that_are_confused_leave_the_winner_sure_and_the_order_to_ask():
    reading = numbered(**{"1,3": (1, 7), "4,3": (7, 1)})
    result = rule_on(reading)
    assert (result.winner, result.moves, result.unclear_moves) == ("X", None, {"1,3": (1, 7), "4,3": (7, 1)})
    assert "1,3 (1 or 7)" in (text := in_full(result, command="judge")) and "judge --set 1,3=1 --set 4,3=7" in text
    assert query_of(result).text == "Which number is in 1,3? Compare it with 4,3."
    assert order(rule_on(reading, answers={"c4": "7"})) == GAME


@pytest.mark.parametrize("answer", ["9", "X", "x9", "9 X"])
def test_one_answer_settles_a_six_and_a_nine(answer):
    reading = numbered(**{"3,1": (9, 6), "5,3": (6, 9)})
    assert rule_on(reading).status == "doubtful"
    assert order(rule_on(narrowed(reading), answers={"5,3": answer})) == GAME


def test_after_a_skip_one_question_settles_the_run():
    reading = narrowed(numbered([1, *range(3, 11)]))
    result = rule_on(reading)
    assert (result.asks, result.decisive, result.unclear_moves) == ("owner", ("1,1",), {"1,1": (3,)})
    assert "Whose is the 3 at 1,1? That settles 3 to 10." in result.verdict
    assert warned(result) == {"number-skipped": "The numbers skip 2 (before the 3 at 1,1)."}
    result = rule_on(reading, answers={"1,1": "O"})
    assert (result.winner, order(result), result.moves[-1].number, result.numbers["5,3"]) == ("X", GAME, 9, 10)
    assert rule_on(reading, answers={"1,1": "X"}).moves is None


def test_a_doubled_number_is_named_and_the_marks_order_it():
    result = rule_on(numbered([1, 2, 3, 4, 4, 5, 6, 7, 8], "XOXOXOXOX"))
    assert (order(result), warned(result)) == (GAME, {"number-doubled": "The numbers repeat 4 at (2,1) (3,3)."})
    assert rule_on(numbered([1, 2, 3, 4, 3, 6, 7, 8, 9], "XOXOXOXOX")).moves is None


def test_a_mark_against_its_run_is_doubtful_until_answered():
    reading = narrowed(numbered(marks="XOXOOOXOX"))
    result = rule_on(reading)
    assert result.doubtful == result.decisive == ("3,3",) and "does not fit its number" in result.reasoning
    assert order(rule_on(reading, answers={"3,3": "X"})) == GAME
    result = rule_on(reading, answers={"3,3": "O"})
    assert (result.status, result.doubtful, result.moves) == ("open", (), None) and "out-of-turn" in warned(result)


def test_who_started():
    assert rule_on(numbered(marks="OX       ")).cells["5,3"] == "O"
    assert rule_on(numbered(marks="O        ")).asks == "owner"
    assert rule_on(narrowed(numbered()), answers={"1,3": "O", "1,1": "X"}).cells["5,3"] == "O"


@pytest.mark.parametrize("index", range(len(GAME)))
def test_correcting_one_mark_asks_before_it_exchanges_the_others(index):
    reading, correction = narrowed(numbered()), {GAME[index]: "OX"[index % 2]}
    result = rule_on(reading, answers=correction)
    assert set(result.doubtful) == set(GAME) - {GAME[index]}
    asked_cell = result.decisive[0] if result.asks == "owner" else query_of(result).cell
    assert asked_cell == GAME[index == 0]
    exchanged = rule_on(reading, answers=correction | {GAME[index == 0]: "OX"[index == 0]})
    assert ([exchanged.cells[id] for id in GAME], exchanged.doubtful) == (list("OXOXOXOXO"), ())


@pytest.mark.parametrize("mark", "XO")
def test_numbers_that_join_the_other_players_sides_take_one_question(mark):
    reading = narrowed(sheet({id: number for number, id in enumerate([*GAME[1:], "1,5", "1,3"], 1)}))
    result = rule_on(reading)
    assert (result.status, result.asks, result.decisive) == ("doubtful", "owner", ("1,1",))
    answered = rule_on(reading, answers={"1,1": mark})
    assert (answered.status, answered.winner) == (("won", "X") if mark == "O" else ("open", None))
    assert (answered.doubtful, len(answered.moves)) == ((), 10)


def test_written_marks_that_join_the_other_players_sides_take_no_question():
    cells = {id: ("OX"[number % 2], number) for number, id in enumerate([*GAME[1:], "1,5", "1,3"], 1)}
    assert rule_on(sheet(cells)).status == "open"


def test_an_unread_first_mark_before_the_number_one_is_no_sure_open_game():
    reading = sheet({GAME[0]: (0, 9)} | {id: number for number, id in enumerate(GAME[1:], 1)})
    assert rule_on(narrowed(reading)).status == "doubtful"


def test_a_corrected_number_changes_the_mark_that_was_taken_from_it():
    result = rule_on(narrowed(numbered()), answers={"4,1": "9", "5,3": "8"})
    assert (result.cells["4,1"], result.cells["5,3"], result.doubtful) == ("X", "O", ())


def test_a_cell_that_may_hold_a_move_leaves_the_order_unsure():
    reading = numbered(**{"5,5": (0, 10)})
    assert (rule_on(reading).winner, rule_on(reading).moves) == ("X", None)
    assert order(rule_on(reading, answers={"5,5": "empty"})) == GAME


@pytest.mark.parametrize(("id", "shown"), [("5,3", "X"), ("5,3", ("X", 0, 9)), ("3,3", "X"), ("1,3", ("X", 7, 0))])
def test_a_lone_mark_with_no_number_is_the_move_that_is_left(id, shown):
    reading = narrowed(numbered(marks="XOXOXOXOX", **{id: shown}))
    assert query_of(result := rule_on(reading)).bare and "X17, unnumbered" in in_full(result)
    for answer in ("unnumbered", "X Unnumbered"):
        result = rule_on(reading, answers={id: answer})
        assert (order(result), result.unclear_moves, result.warnings, id in result.numbers) == (GAME, {}, (), False)


@pytest.mark.parametrize(
    ("numbers", "bare"),
    [
        ([1, 2, 0, 4, 0, 6, 7, 8, 9], ["2,3", "3,3"]),
        ([1, 2, 0, 3, 4, 5, 6, 7, 8], ["2,3"]),
        ([1, 2, 3, 0, 4, 4, 6, 7, 8], ["2,1"]),
    ],
)
def test_otherwise_a_mark_with_no_number_ends_the_questions_with_no_order(numbers, bare):
    result = rule_on(numbered(numbers, "XOXOXOXOX"), answers=dict.fromkeys(bare, "unnumbered"))
    assert (result.winner, result.moves, query_of(result)) == ("X", None, None)
    assert all(id in warned(result)["number-missing"] for id in bare)


def test_no_mark_is_taken_from_numbers_that_may_have_passed_over_a_move():
    result = rule_on(reading := numbered([1, 2, 0, 3, 4, 5, 6, 7, 8], "  X      "), answers={"2,3": "unnumbered"})
    assert result.decisive == ("5,3",) and "not counted" in result.verdict
    result = rule_on(reading, answers={"2,3": "unnumbered", "5,3": "X"})
    assert result.status == "doubtful" and "2,1" in result.doubtful


def test_one_question_shows_that_the_move_with_no_number_was_the_last():
    reading = narrowed(numbered(**{"5,3": ("X", 0, 9)}))
    assert "Whose is the 8 at 4,1? That settles 1 to 8." in rule_on(reading, answers={"5,3": "unnumbered"}).verdict
    result = rule_on(reading, answers={"5,3": "unnumbered", "4,1": "O"})
    assert (result.winner, result.doubtful, order(result)) == ("X", (), GAME)


def test_a_cell_whose_number_was_read_is_not_said_to_hold_something_strange():
    reading = replace(numbered(**{"5,3": (9, 0)}), looks={"5,3": "strange"})
    assert rule_on(reading).reasoning.startswith("With X there, X wins")


def test_no_number_and_a_mark_are_answered_apart():
    assert (
        revised({"1,1": "unnumbered"}, {"1,1": "X"})
        == {"1,1": "X unnumbered"}
        == revised({"1,1": "X7"}, {"1,1": "unnumbered"})
    )
    with pytest.raises(UsageError, match="both"):
        rule_on(numbered(), answers={"1,3": "1", "c1": "unnumbered"})


@pytest.mark.parametrize(("game", "size"), [("chameleon", 5), ("star", 3), ("star-star", 4)])
def test_where_turns_do_not_fix_the_mark_numbers_give_only_the_order(game, size):
    ids = list(board_of(sheet({}, game, size).spec).cell)[:3]
    assert rule_on(sheet({id: n for n, id in enumerate(ids, 1)}, game, size)).doubtful == tuple(ids)
    assert order(rule_on(sheet({id: ("O", n) for n, id in enumerate(ids, 1)}, game, size))) == ids


def test_two_squares_of_octagons_are_one_turn_if_they_share_a_number():
    result = rule_on(sheet({"1,1,a": 1, "1,1,s": 2, "2,2,s": 2, "3,3,a": 3}, "octagons", 3))
    assert [(move.number, move.mark) for move in result.moves] == [(1, "X"), (2, "O"), (2, "O"), (3, "X")]
    assert not result.warnings
    apart = rule_on(sheet({"1,1,a": 1, "1,1,s": 2, "2,2,s": 3, "3,3,a": 4}, "octagons", 3))
    assert apart.doubtful == ("2,2,s", "3,3,a")


def test_nex_has_marks_from_numbers_but_no_order():
    result = rule_on(sheet({"1,1": 1, "1,2": ("neutral", 1), "2,1": 2, "2,2": "neutral"}, "nex"))
    assert (result.cells["2,1"], result.doubtful, result.moves, result.warnings) == ("O", (), None, ())


@pytest.mark.parametrize("answers", [{"1,3": "1000"}, {"1,3": "-3"}, {"1,3": "1", "a3": "Z", "c1": "2"}, {"1,3": "e7"}])
def test_a_bad_number_is_refused(answers):
    with pytest.raises(UsageError):
        rule_on(numbered(), answers=answers)


def test_looks_at_one_sheet_keep_the_surer_number_and_doubt_a_disagreement():
    clear, blurred = narrowed(numbered()), narrowed(numbered(**{"3,1": (9, 6), "5,3": (6, 9)}))
    assert order(rule_on(combined(clear, blurred, ()))) == order(rule_on(combined(blurred, clear, ()))) == GAME
    other = narrowed(numbered([7, 2, 3, 4, 5, 6, 1, 8, 9]))
    assert rule_on(combined(clear, other, ())).unclear_moves == {"1,3": (7, 1), "4,3": (1, 7)}
    covered = sheet({id: n for n, id in enumerate(GAME, 1)} | {"3,3": (0,)}, looks={"3,3": "covered"})
    assert order(rule_on(combined(clear, narrowed(covered), {"3,3"}))) == GAME


def as_numbered(moves, dice):
    """Each move's number, with a skip or a repeat now and then."""
    numbers, number, slips = {}, 0, dice.choice((0, 0, 0.05, 0.2))
    for id in moves:
        number += dice.choice((0, 2, 3)[not number :]) if dice.random() < slips else 1
        numbers[id] = number
    return numbers


def as_read(numbers, marks, free, dice):
    """Some numbers are confused with each other, some with any other, and some cells hold junk."""
    shown, written = {id: [number] for id, number in numbers.items()}, dice.choice((0, 0, 0.3, 1))
    once = [id for id, number in numbers.items() if [*numbers.values()].count(number) == 1]
    confused = dice.sample(once, min(len(once), dice.choice((0, 2, 3, 5))))
    for id, other in zip(confused, confused[1:] + confused[:1], strict=True):
        shown[id].insert(len(confused) % 2, numbers[other])
    for id in dice.sample(list(numbers), dice.choice((0, 0, 1, 2))):
        shown[id].append(dice.randrange(len(numbers) + 3))
    cells = {id: (*[marks[id]] * (dice.random() < written), *dict.fromkeys(each)) for id, each in shown.items()}
    return cells | {id: (0, dice.randrange(1, 30)) for id in free[: dice.random() < 0.2]}


@pytest.mark.parametrize(("name", "size"), [("hex", 4), ("y", 5)])
def test_what_is_stated_is_true_under_any_true_answers_and_answering_ends(name, size):
    dice, game, ordered = random.Random(19), game_named(name), 0
    for _ in range(150):
        moves, board = random_game(name, size, dice), board_of(sheet({}, name, size).spec)
        marks = board.blank() | {id: "XO"[turn % 2] for turn, id in enumerate(moves)}
        numbers, free = as_numbered(moves, dice), [id for id in marks if id not in moves]
        first, second = (narrowed(sheet(as_read(numbers, marks, free, dice), name, size)) for _ in "12")
        reading = combined(first, second, ()) if dice.random() < 0.3 else first
        assert narrowed(reading) == reading == reading_from_json(reading_to_json(reading))
        answers = {}
        for _ in range(4 * len(marks)):
            result = rule_on(reading, answers=answers)
            assert all(marks[id] in result.doubts.get(id, (mark,)) for id, mark in result.cells.items())
            assert all(numbers.get(id, 0) in each for id, each in result.unclear_moves.items() if each)
            assert result.winner in (None, game.outcome(board, marks).winner) and order(result) in (None, moves)
            in_full(result, command="judge")
            if not (asked := result.decisive or tuple(result.unclear_moves)):
                break
            id = dice.choice(asked if dice.random() < 0.8 else moves)
            whole = f"{marks[id]}{numbers.get(id, '')}"
            answers[id] = whole if id in answers else dice.choice((whole, marks[id], str(numbers.get(id, "empty"))))
        assert result.winner and not asked
        assert result.moves or "number-doubled" in warned(result)
        ordered += bool(result.moves)
    assert ordered > 130


def test_marks_with_no_number_never_mislead_whether_they_were_counted_or_not():
    dice, ordered = random.Random(23), 0
    for _ in range(150):
        moves, written = random_game("hex", 4, dice), dice.choice((0, 0, 0.3, 1))
        marks, bare = {id: "XO"[k % 2] for k, id in enumerate(moves)}, dice.sample(moves, dice.choice((1, 1, 2)))
        counted = [id for id in moves if id not in bare] if dice.random() < 0.5 else moves
        cells = {id: (marks[id], n) if dice.random() < written else n for n, id in enumerate(counted, 1)}
        reading = narrowed(sheet(cells | {id: marks[id] for id in bare}, size=4))
        answers = dict.fromkeys(bare, "unnumbered")
        for _ in moves:
            result = rule_on(reading, answers=answers)
            assert all(mark in result.doubts.get(id, result.cells[id]) for id, mark in marks.items())
            assert order(result) in (None, moves)
            answers |= {id: marks[id] for id in (result.decisive or [*result.unclear_moves])[:1]}
        assert result.winner == marks[moves[-1]] and not result.unclear_moves
        ordered += bool(result.moves)
    assert ordered > 40
