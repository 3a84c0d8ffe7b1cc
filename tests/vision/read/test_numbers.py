"""Sheets with move numbers. All the pictures are simulated."""

import itertools

import numpy as np
import pytest

from benchmarks.games import hex_game, truth_of
from benchmarks.numbered import picture
from scanjudge import judge
from scanjudge.files.images import to_jpeg
from scanjudge.games import board_of
from scanjudge.games.board import Cell
from scanjudge.judging.verdict import rule_on
from scanjudge.report.sgf import sgf_bytes
from scanjudge.sheets.formats import layout_of
from scanjudge.vision.read.numbers.digits import find_numbers
from scanjudge.vision.read.numbers.sequence import MARGIN, SLIP, regrets
from tests.report.open_spiel_replay import replayed
from tests.vision.find.test_unmarked import board, photo, placed
from tests.vision.helpers import as_bytes, read, sheet_of
from training.ink import strokes
from training.ink.hands import Hand
from training.ink.pens import Pen
from training.page.things import lay_coin
from training.pictures.numbered import Custom, write_game
from training.pictures.simulate import played, view

CUSTOMS = {
    "alone": Custom(),
    "across the table": Custom(turned=180),
    "ringed": Custom(ringed=True, one_pen=True),
    "beside marks": Custom(marks=True, turned=180, one_pen=True),
}
X_WINS = ["3,3", "2,4", "2,3", "1,3", "1,4", "4,2", "4,3", "5,2", "5,3"]
LONGER = ["1,1", "5,5", "2,1", "4,5", *X_WINS]


def order(result):
    return result.moves and [move.cell for move in result.moves]


def numbered(ids, custom=CUSTOMS["alone"], sheet=None, plain=None, **how):
    sheet, rng = sheet or sheet_of("hex", 5), np.random.default_rng(1)
    page = played(sheet, plain or {}, rng)
    write_game(page, [layout_of(sheet).board.cell[id] for id in ids], custom, rng, **how)
    return page


def seen(page):
    return read(as_bytes(page.pixels))


@pytest.mark.parametrize(("custom", "size"), list(zip(CUSTOMS, (11, 5, 5, 7), strict=True)))
def test_the_record_replays_to_the_same_winner(custom, size):
    file, marks = picture(size, CUSTOMS[custom], 0, [size, len(custom)], 2000)
    result = judge(file)
    assert (order(result), result.doubtful, result.warnings) == (list(marks), (), ())
    assert replayed(sgf_bytes(result)) == (list(marks), result.winner) == (list(marks), truth_of(size, marks).winner)


@pytest.mark.parametrize(("game", "size", "moves"), [("hex", 11, 115), ("y", 7, 16), ("hecks", None, 14)])
def test_three_digits_and_other_games(game, size, moves):
    sheet = sheet_of(game, size)
    ids = np.random.default_rng(0).permutation(list(board_of(sheet.board).cell)).tolist()[:moves]
    assert seen(numbered(ids, sheet=sheet)).numbers == {id: (k,) for k, id in enumerate(ids, 1)}


def test_one_player_may_sit_at_the_side():
    reading = seen(numbered(LONGER, Custom(turned=90)))
    assert all(number in reading.numbers[id] for number, id in enumerate(LONGER, 1))
    assert rule_on(reading).winner == "X"


def test_two_cells_that_look_like_no_number_are_not_put_in_order_by_a_guess():
    file, marks = picture(5, Custom(turned=90), 0, [5, 2, 0])
    assert order(judge(file)) in (None, list(marks))


def test_the_two_squares_of_a_turn_in_octagons_share_a_number():
    sheet, turns = sheet_of("octagons"), []
    for k in range(1, 7):
        turns += [[f"{k},1,a"], [f"{k},3,s", f"{k},6,s"]] if k % 2 else [[f"{k},2,s", f"{k},5,s"], [f"{k},8,b"]]
    numbers = {id: number for number, turn in enumerate(turns, 1) for id in turn}
    reading = seen(numbered(numbers, Custom(one_pen=True), sheet, numbers=list(numbers.values())))
    assert {move.cell: move.number for move in rule_on(reading).moves} == numbers


def test_a_board_with_no_markers():
    (page, grid), rng = board(5), np.random.default_rng(1)
    marks = hex_game(5, rng)
    cells = [Cell("", tuple(grid.at(*at)), tuple(map(tuple, grid.outline(at)))) for at, _ in placed(marks)]
    write_game(page, cells, Custom(), rng)
    assert order(judge(photo(page))) == list(marks)


def test_written_marks_count_where_the_number_does_not_tell():
    marks = "XXOXOOOXX"
    reading = seen(numbered(X_WINS, Custom(marks=True), sheet_of("chameleon", 5), marks=marks))
    assert [(move.cell, move.mark) for move in rule_on(reading).moves] == list(zip(X_WINS, marks, strict=True))


@pytest.mark.parametrize(("slip", "named"), [(1, "6"), (-1, "5")])
def test_after_a_slip_odd_is_not_taken_for_x(slip, named):
    reading = seen(numbered(LONGER, numbers=[k + slip * (k > 5) for k in range(1, len(LONGER) + 1)]))
    result = rule_on(reading)
    assert result.status == "doubtful" and any(named in warning.message for warning in result.warnings)
    truth, answers = dict(zip(LONGER, itertools.cycle("XO"))), {}
    while (result := rule_on(reading, answers=answers)).decisive:
        answers[result.decisive[0]] = truth[result.decisive[0]]
    assert result.winner == "X" and len(answers) <= 2


@pytest.mark.parametrize("spoiler", ["coin", "scribble"])
def test_a_number_that_cannot_be_seen_is_asked_about_though_only_one_is_missing(spoiler):
    page, cell, rng = numbered(LONGER), layout_of(sheet_of("hex", 5)).board.cell["4,3"], np.random.default_rng(0)
    if spoiler == "coin":
        lay_coin(page, np.array(cell.center), 0.4 * cell.diameter, rng)
    else:
        Hand(Pen(0.8)).put(page, cell, strokes.scribble(rng) + strokes.scribble(rng), rng)
    reading = seen(page)
    assert (rule_on(reading).status, rule_on(reading).moves) == ("doubtful", None)
    assert order(rule_on(reading, answers={"4,3": "11"})) == LONGER


@pytest.mark.parametrize("left", [0.15, 0.3, 0.45])
def test_a_winning_move_that_was_rubbed_out_is_no_sure_move(left):
    before, after = numbered(LONGER[:-1]), numbered(LONGER)
    before.pixels += left * (after.pixels - before.pixels)
    assert rule_on(seen(before)).winner is None


def test_fine_digits_in_a_photo_are_not_a_filters_work():
    result = judge(picture(7, Custom(), 1, [5, 6, 1])[0])
    assert [warning.code for warning in result.warnings] == ["number-skipped"]


def test_a_line_of_play_that_is_pencilled_among_marks_is_no_moves():
    marks = dict(zip(LONGER[:-3], itertools.cycle("XO")))
    reading = seen(numbered(LONGER[-3:], plain=marks))
    assert reading.numbers == {} and rule_on(reading).winner is None


def test_a_photo_too_coarse_for_its_numbers_misleads_nobody():
    marks = hex_game(11, rng := np.random.default_rng(3))
    page = numbered(list(marks), Custom(marks=True), sheet_of("hex", 11))
    result = judge(to_jpeg(view(page.pixels, rng, 800), 70))
    assert order(result) in (None, list(marks))
    assert all(result.cells[id] == mark for id, mark in marks.items() if id not in result.doubtful)


@pytest.mark.parametrize("seed", range(6))
def test_regrets_are_those_of_trying_every_game(seed):
    rng = np.random.default_rng(seed)
    costs, outside, best = rng.uniform(0, 9, (4, 6)), rng.uniform(2, 9, 4), np.full((4, 7), np.inf)
    for columns in itertools.product(range(7), repeat=4):
        used = [k for k in columns if k < 6]
        skipped = max(used, default=0) + 1 - len(used)
        if len(set(used)) == len(used) and skipped <= 2:
            total = np.c_[costs, outside][range(4), columns].sum() + SLIP * skipped
            best[range(4), columns] = np.minimum(best[range(4), columns], total)
    assert regrets(costs, outside).clip(max=MARGIN) == pytest.approx((best - best.min()).clip(max=MARGIN), abs=0.01)


def test_a_nine_whose_loop_passes_for_an_o_beside_a_number_is_no_sure_o(monkeypatch):
    ninth = LONGER[8]

    def misled(tone, cells, signs, hues):
        spots, row = find_numbers(tone, cells, signs, hues), [cell.id for cell in cells].index(ninth)
        spots.has[row], spots.beside[row] = 0.3, (0.01, 0, 0.98, 0.01)
        return spots

    monkeypatch.setattr("scanjudge.vision.read.numbers.sheet.find_numbers", misled)
    reading = seen(numbered(LONGER))
    assert (reading.marks[ninth], reading.doubts) == ("X", {})
