"""A mark is sure when it looks like its player's other marks, and a stranger never is. All pictures are simulated."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks import habits
from benchmarks.games import hex_game, truth_of
from benchmarks.habits import Play
from scanjudge import judge
from scanjudge.games.board import opponent
from scanjudge.sheets.formats import layout_of
from tests.tournament.helpers import X_WINS
from tests.vision.find.test_unmarked import PLAIN, assert_shows, board, placed
from tests.vision.helpers import sheet_of
from tests.vision.read.test_habits import BLUE, jpeg
from training.ink import glyphs, letterforms, strokes
from training.ink.pens import Pen, write
from training.page.canvas import ellipse
from training.page.things import lay_counter
from training.page.typesetting import typeset
from training.pictures.simulate import COUNTERS, played
from training.unmarked.styles import BLACK, paint


def one_short(seed, size=5):
    """A game that stops a move before its win."""
    rng = np.random.default_rng(seed)
    return Play(sheet_of(size=size), hex_game(size, rng, short=1), rng)


@pytest.mark.parametrize("form", [letterforms.curly_x, letterforms.joined_x, letterforms.looped_x])
@pytest.mark.parametrize("way", [1, -1], ids=["upright", "from across the table"])
def test_a_players_own_x_needs_no_question(form, way):
    play = one_short(1)
    own = [way * stroke for stroke in form(play.rng)]
    result = judge(jpeg(play.write(lambda mark: strokes.varied(own, play.rng, 0.3) if mark == "X" else mark)))
    assert (result.status, result.cells) == ("open", truth_of(5, play.marks).cells)


def draw_round_d(stem):
    bowl = strokes.rounded(np.array([(-0.2, 0.5), (0.4, 0.5), (0.35, -0.1), (-0.2 - stem, -0.5 - stem / 2)]), 2)
    return [np.vstack([[(-0.15, -0.45), (-0.25, 0.3)], bowl])]


@pytest.mark.parametrize(("size", "seed"), [(5, 2), (5, 4), pytest.param(7, 4, id="a chain between all four sides")])
def test_initials_that_resemble_the_other_players_mark_take_one_question(size, seed):
    marks = hex_game(size, np.random.default_rng(seed), short=0)
    play, letter = Play(sheet_of(size=size), marks, np.random.default_rng(seed)), draw_round_d(0.4)
    photo = jpeg(play.write(lambda mark: strokes.varied(letter, play.rng, 0.3) if mark == "X" else "X"))
    result = judge(photo)
    assert (result.status, result.asks) == ("doubtful", "owner")
    [cell] = result.decisive
    assert judge(photo, answers={cell: marks[cell]}).winner == truth_of(size, marks).winner


@pytest.mark.parametrize("stem", [0.1, 0.4])
def test_an_o_that_is_always_half_a_d_needs_no_question_against_plain_xs(stem):
    play = one_short(8)  # in which no chain joins the other player's sides
    own = draw_round_d(stem)
    result = judge(jpeg(play.write(lambda mark: strokes.varied(own, play.rng, 0.3) if mark == "O" else mark)))
    assert (result.status, result.cells, result.doubtful) == ("open", truth_of(5, play.marks).cells, ())


@pytest.mark.parametrize(("seed", "sign"), list(enumerate("??!KDQ69Y&")))
def test_a_lone_sign_is_no_sure_mark(seed, sign, request):
    if sign == "D":
        request.applymarker(pytest.mark.xfail(reason="a round D passes among untidy Os in its own pen", strict=True))
    play = one_short(seed)
    gap = play.gap()
    play.gap = lambda: gap
    habits.stray_sign(play, sign)
    result = judge(jpeg(play.page))
    assert result.status == "doubtful" and gap.id in result.decisive


@pytest.mark.parametrize("seed", range(3))
def test_an_o_a_third_the_size_of_the_others_may_be_a_note(seed):
    play = one_short(seed)
    gap, ring = play.gap(), [0.35 * line for line in strokes.ring(play.rng, 0.1)]
    play.hands["O"].put(play.write(), gap, ring, play.rng)
    assert gap.id in judge(jpeg(play.page)).doubtful


@pytest.mark.parametrize("seed", range(6))
def test_the_x_of_a_boast_is_no_sure_mark_though_the_rest_lies_on_marks(seed):
    play = one_short(seed, 11)
    page, start = play.write(size=0.45), min(play.cells("empty"), key=lambda cell: cell.center)
    letters = [0.95 * start.diameter * stroke for stroke in glyphs.text("X WON", play.rng, 0.2)]
    shift = start.center - np.vstack(letters[:2]).mean(axis=0)
    write(page, [stroke + shift for stroke in letters], play.hands["X"].pen, play.rng)
    assert start.id in judge(jpeg(page)).doubtful


@pytest.mark.parametrize("seed", range(3))
def test_a_ring_in_a_third_pen_is_no_sure_o(seed):
    play = one_short(seed)
    habits.ring_in_a_third_pen(play)
    result = judge(jpeg(play.page))
    assert {id for id, mark in result.cells.items() if mark != "empty" and id not in result.doubtful} == {*play.marks}


@pytest.mark.parametrize("seed", range(3))
def test_a_mark_astride_two_cells_puts_both_in_doubt(seed):
    play = one_short(seed)
    cells = habits.mark_on_a_line(play)
    assert {cell.id for cell in cells} <= set(judge(jpeg(play.page)).doubtful)


@pytest.mark.parametrize("seed", range(3))
def test_an_earlier_game_in_pencil_gives_no_sure_mark(seed):
    play = one_short(seed)
    habits.earlier_game(play)
    result, truth = judge(jpeg(play.page)), truth_of(5, play.marks)
    assert {id for id, mark in result.cells.items() if mark != truth.cells[id]} <= set(result.doubtful)


@pytest.mark.parametrize(("seed", "size"), [(0, 5), (1, 5), (2, 5), (0, 11)])
def test_move_numbers_are_not_two_signs(seed, size):
    play = one_short(seed, size)
    habits.numbers_for_marks(play)
    result = judge(jpeg(play.page))
    assert "settles all" not in result.verdict
    if result.asks == "owner":
        assert truth_of(size, {id: opponent(mark) for id, mark in play.marks.items()}).winner
        [cell] = result.decisive
        result = judge(jpeg(play.page), answers={cell: play.marks[cell]})
    assert result.numbers == {id: number for number, id in enumerate(play.marks, 1)}
    assert {id: result.cells[id] for id in play.marks if id not in result.doubtful} == play.marks


@pytest.mark.parametrize("grey", [0.55, 0.68])
def test_a_silver_coin_is_no_white_counter(grey):
    sheet, rng = sheet_of(counters=True), np.random.default_rng(0)
    page, cells = played(sheet, {}, rng), layout_of(sheet).board.cell
    colours = {"X": np.full(3, 0.1), "O": np.full(3, 0.97), "coin": np.full(3, grey)}
    for id, mark in (X_WINS | {"4,1": "coin"}).items():
        lay_counter(page, np.array(cells[id].center), 11, mark, replace(COUNTERS, colours=colours, dome=0.1), rng)
    assert judge(jpeg(page)).doubtful == ("4,1",)


@pytest.mark.parametrize("how", ["ringed", "ringed with its words", "ticked before", "ticked below"])
def test_a_box_that_is_chosen_from_outside_is_not_passed_over(how):
    sheet, rng = sheet_of(), np.random.default_rng(0)
    page, box = played(sheet, X_WINS, rng), np.array(layout_of(sheet).boxes[-1].center)
    lines = {
        "ringed": [ellipse(box, (6, 6))],
        "ringed with its words": [ellipse(np.add(box, (14, 0)), (21, 6))],
        "ticked before": [6 * stroke + box - (7, 0) for stroke in strokes.tick(rng, 0.2)],
        "ticked below": [6 * stroke + box + (1, 6.5) for stroke in strokes.tick(rng, 0.2)],
    }
    write(page, lines[how], Pen(0.5, BLUE), rng)
    result = judge(jpeg(page))
    assert "swapped" in result.ticked or "unclear-tick" in [warning.code for warning in result.warnings]


@pytest.mark.parametrize("toner", [0.35, 0.5])
def test_pale_print_makes_no_box_unclear(toner):
    play = Play(sheet_of(), X_WINS, np.random.default_rng(0))
    play.page.pixels = 1 - (1 - play.page.pixels) * toner
    result = judge(jpeg(play.write()))
    assert (result.winner, result.ticked, result.warnings) == ("X", (), ())


def shaded_boxes(pie, ticked=()):
    page = played(sheet_of(), X_WINS, np.random.default_rng(0), ticked, pie=pie)
    x, y = np.multiply(layout_of(sheet_of()).boxes[-1].center, page.scale)
    down, right = np.indices(page.pixels.shape[:2])
    page.pixels *= 1 - 0.35 * np.exp(-np.square(np.hypot(right - x, (down - y) / 2) / (9 * page.scale)))[..., None]
    return judge(jpeg(page))


def test_shade_is_not_taken_for_a_box_that_was_never_printed():
    assert shaded_boxes(pie=False).warnings == ()


def test_a_ticked_box_is_still_found_in_shade():
    assert shaded_boxes(pie=True, ticked=["swapped"]).ticked == ("swapped",)


def small_png(page, side):
    pixels = cv2.resize((page.pixels * 255).astype(np.uint8), (side, side), interpolation=cv2.INTER_AREA)
    return cv2.imencode(".png", pixels)[1].tobytes()


@pytest.mark.parametrize("side", [200, 260, 400])
def test_bright_red_is_told_from_bright_blue_in_a_small_diagram(side):
    (page, grid), marks = board(7), hex_game(7, np.random.default_rng(2))
    for place, mark in placed(marks):
        paint(page, [ellipse(grid.at(*place), (0.36 * grid.pitch,) * 2)], np.eye(3)[0 if mark == "X" else 2])
    assert_shows(judge(small_png(page, side)), 7, marks)


def test_a_diagram_is_read_by_its_colours_though_a_white_line_has_bled_into_one():
    (page, grid), marks = board(7), hex_game(7, np.random.default_rng(2))
    for k, (place, mark) in enumerate(placed(marks)):
        colour = np.array([1, 0.5, 0.02 * (k % 5)] if mark == "X" else [0, 0, 1])
        paint(page, [ellipse(grid.at(*place), (0.45 * grid.pitch,) * 2)], colour)
        if mark == "X":
            paint(page, [ellipse(grid.at(*place), (0.6 * grid.pitch, 0.09 * grid.pitch))], np.ones(3))
    assert_shows(judge(small_png(page, 260)), 7, marks)


@pytest.mark.parametrize("grey", [0.0, 0.6, 0.8])
def test_printed_coordinates_on_an_empty_diagram_are_no_lost_pencil(grey):
    page, grid = board(7, PLAIN)
    for row, column in grid.places:
        typeset(page, f"{chr(96 + column)}{row}", grid.at(row, column), 5, 0, BLACK + grey)
    result = judge(small_png(page, 900))
    assert result.status == "open"
    assert "lost-pencil" not in [warning.code for warning in result.warnings]
