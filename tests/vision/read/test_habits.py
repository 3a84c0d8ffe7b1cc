"""How people really play: what must be read, and what must never be guessed. All the pictures are simulated."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks import habits
from benchmarks.accuracy import picture
from benchmarks.games import graded, hex_game
from benchmarks.habits import Play
from scanjudge import judge
from scanjudge.common.shapes import rectangle
from scanjudge.files.images import to_jpeg
from scanjudge.games import board_of
from scanjudge.sheets.formats import layout_of
from scanjudge.tournament import Action
from scanjudge.vision.read import fellows
from scanjudge.vision.read.groups import name_of
from tests.tournament.helpers import X_WINS, game, make
from tests.tournament.helpers import sheet_of as sheet_in
from tests.vision.helpers import assert_reads, read, scattered, sheet_of
from training.ink import glyphs
from training.ink.hands import Hand
from training.ink.pens import Pen, write
from training.ink.strokes import turned
from training.page import conditions
from training.page.canvas import ellipse
from training.pictures.simulate import played, view
from training.play.colouring import Crayon

BLUE, RED, GREEN, ORANGE = (0.8, 0.3, 0.1), (0.15, 0.1, 0.9), (0.2, 0.65, 0.1), (0.05, 0.55, 1.0)


def name(habit):
    return getattr(habit, "__name__", None)


def jpeg(page):
    return to_jpeg(view(page.pixels, np.random.default_rng(0), 1800), 90)


def coloured(sheet, marks, x, o):
    rng = np.random.default_rng(0)
    page, cells = played(sheet, {}, rng), layout_of(sheet).board.cell
    for id, mark in marks.items():
        if mark != "empty":
            Crayon(Pen(1.3, x if mark == "X" else o, 0.75, 0.3)).fill(page, cells[id], rng)
    return page


def initialled(sheet, letters):
    play = Play(sheet, X_WINS, np.random.default_rng(1))
    habits.initials(play, letters)
    return jpeg(play.page)


@pytest.mark.parametrize("size", [5, 11])
@pytest.mark.parametrize("habit", habits.MUST_BE_READ, ids=name)
def test_it_is_read_with_no_question(habit, size):
    file, truth = picture(habit, size, size)
    tally = graded(judge(file), truth)
    assert (tally["right"], tally["misread"]) == (1, 0)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("habit", habits.MAY_BE_ASKED, ids=name)
def test_it_is_never_guessed(habit, seed):
    file, truth = picture(habit, 5, seed)
    tally = graded(judge(file), truth)
    assert tally["right"] + tally["asked"] == 1


@pytest.mark.parametrize("game", ["octagons", "hecks", "join", "y"])
def test_coloured_cells_in_other_games(game):
    sheet = sheet_of(game)
    marks = scattered(sheet)
    page = coloured(sheet, marks, BLUE, RED)
    assert_reads(read(view(page.pixels, np.random.default_rng(0), 2000)), sheet, marks, most_doubts=2)


@pytest.mark.parametrize(("x", "o"), [(GREEN, ORANGE), (RED, BLUE)], ids=["other colours", "the other's sides"])
def test_whose_colour_is_asked_once(x, o):
    file = jpeg(coloured(sheet_of(), X_WINS, x, o))
    asked = judge(file)
    [cell] = asked.decisive
    assert "That settles all of them" in asked.verdict
    answered = judge(file, answers={cell: X_WINS[cell]})
    assert (answered.winner, answered.doubtful) == ("X", ())
    assert {id: mark for id, mark in answered.cells.items() if mark != "empty"} == X_WINS


def test_counters_on_the_others_sides_take_one_question():
    marks = {id: "O" if mark == "X" else "X" for id, mark in X_WINS.items()}
    file = jpeg(played(sheet_of(counters=True), marks, np.random.default_rng(0)))
    [cell] = judge(file).decisive
    assert judge(file, answers={cell: X_WINS[cell]}).winner == "X"
    confirmed = judge(file, answers={cell: marks[cell]})
    assert confirmed.status == "open" and "which are X's sides" in confirmed.verdict


def test_a_pale_red_under_warm_light_is_red():
    assert [name_of(np.array(colour)) for colour in ((0.45, 0.65, 0.92), (0.05, 0.62, 1.0))] == ["red", "orange"]


@pytest.mark.parametrize("letters", ["DS", "KC", "AB"])
def test_one_answer_settles_two_initials(letters):
    file = initialled(sheet_of(), letters)
    asked = judge(file)
    assert "The marks aren't X and O" in asked.verdict and len(asked.decisive) == 1
    assert judge(file, answers={asked.decisive[0]: X_WINS[asked.decisive[0]]}).winner == "X"


def test_whose_initial_is_one_question_in_review(tmp_path):
    event = make(tmp_path)
    event.score_upload(initialled(sheet_in(event, 1), "DS"), "a.jpg")
    [question] = event.state().review
    event.decide(Action("answer", 1, spot=question.spot, value=X_WINS[question.spot]))
    assert game(event, 1).winner == "Ada"


def test_a_filter_that_has_lost_pencil_is_named_once():
    results = [judge(picture(habits.filtered_scan, 11, seed)[0]) for seed in range(3)]
    assert any("turn off its filter" in result.verdict for result in results)
    assert all("lost-pencil" in [warning.code for warning in result.warnings] for result in results)


@pytest.mark.parametrize(("size", "number"), [(11, 1), (5, 14)])
def test_marks_that_a_filter_has_thinned_are_not_taken_for_rubbed_out(size, number):
    file, truth = picture(habits.filtered_scan, size, [2026, number, *b"filtered_scan"])
    assert graded(judge(file), truth)["misread"] == 0


@pytest.mark.parametrize(("dashes", "status"), [(0, "open"), (2.5, "doubtful")], ids=["whole", "in pieces"])
@pytest.mark.parametrize("seed", range(2))
def test_black_marks_in_pieces_on_pure_white_may_have_lost_a_fellow(seed, dashes, status):
    sheet, rng = sheet_of(), np.random.default_rng(seed)
    page, cells = played(sheet, {}, rng), layout_of(sheet).board.cell
    for id, mark in X_WINS.items():
        if id != "3,3":
            Hand(Pen(0.9, (0, 0, 0), 1, 0, 0, dashes=dashes * (mark == "O"))).put(page, cells[id], mark, rng)
    result = judge(to_jpeg(np.uint8(page.pixels > 0.6) * 255, 90))
    assert (result.status, "lost-pencil" in [warning.code for warning in result.warnings]) == (status, bool(dashes))


@pytest.mark.parametrize("seed", range(3))
def test_a_ghost_nearly_as_strong_as_its_players_marks_is_doubted_whatever_the_network_says(seed, monkeypatch):
    sheet, rng, learnt = sheet_of(), np.random.default_rng(seed), fellows.class_chances
    page, cells = played(sheet, {}, rng), layout_of(sheet).board.cell
    for id, mark in X_WINS.items():
        Hand(Pen(0.8, (0.05, 0.05, 0.05), 0.19 if id == "3,3" else 0.24)).put(page, cells[id], mark, rng)

    def dismissive(*evidence):
        chances = learnt(*evidence)
        chances[[*cells].index("3,3")] = np.eye(len(fellows.CLASSES))[fellows.EMPTY]
        return chances

    monkeypatch.setattr(fellows, "class_chances", dismissive)
    assert judge(jpeg(page)).decisive == ("3,3",)


@pytest.mark.parametrize("cell", ["4,1", "3,3", "1,3"])
def test_glare_that_fills_a_large_cell_is_not_clean_paper(cell):
    sheet, rng = sheet_of(), np.random.default_rng(0)
    page = played(sheet, X_WINS, rng)
    page.cover(page.mask(ellipse(np.array(layout_of(sheet).board.cell[cell].center), (19, 19)), 6), np.full(3, 1.4))
    assert cell in judge(jpeg(page)).doubtful


@pytest.mark.parametrize(("veil", "light"), [(0.72, 1), (0.8, 0.85)])
def test_a_mark_under_a_wide_sheen_is_no_ghost(veil, light):
    sheet, rng = sheet_of("hex", 11), np.random.default_rng(0)
    marks = {id: mark for id, mark in hex_game(11, rng).items() if id != "6,6"}
    page, cell = played(sheet, marks, rng), layout_of(sheet).board.cell["6,6"]
    Hand(Pen(0.3, strength=0.25), size=0.45).put(page, cell, "X", rng)
    page.pixels *= light
    page.cover(veil * page.mask(ellipse(np.array(cell.center), (22, 22)), 6), np.full(3, light))
    result = judge(jpeg(page))
    assert result.cells["6,6"] == "X" or "6,6" in result.doubtful


@pytest.mark.parametrize("colour", [(0.97, 0.92, 0.98), (0.97, 0.98, 0.9), (0.86, 0.86, 0.86)], ids=str)
def test_a_pale_eraser_that_just_fills_a_cell_is_not_clean_paper(colour):
    sheet, rng = sheet_of("hex", 11), np.random.default_rng(0)
    page, cell = played(sheet, hex_game(11, rng), rng), layout_of(sheet).board.cell["6,6"]
    page.cover(page.mask(ellipse(np.array(cell.center), (0.48 * cell.diameter,) * 2), 0.2), np.array(colour))
    assert "6,6" in judge(jpeg(page)).doubtful


@pytest.mark.parametrize("turn", [0.2, 0.8, 1.3])
def test_an_eraser_of_the_papers_own_colour_shows_by_the_outline_that_it_hides(turn):
    sheet = sheet_of()
    page, cell = played(sheet, X_WINS, np.random.default_rng(0)), layout_of(sheet).board.cell["3,3"]
    square = turned(np.array(rectangle(-0.42, -0.42, 0.84, 0.84)) * cell.diameter, turn) + cell.center
    page.cover(page.mask(square), np.ones(3))
    assert X_WINS["3,3"] == "X" and judge(jpeg(page)).decisive == ("3,3",)


@pytest.mark.parametrize("seed", [0, 2, 4, 6])
def test_a_mark_half_as_dark_as_its_pencil_may_have_been_rubbed_out(seed):
    sheet, rng = sheet_of(), np.random.default_rng(seed)
    page, cells = played(sheet, {}, rng), layout_of(sheet).board.cell
    for id, mark in X_WINS.items():
        Hand(Pen(0.6, (0.05, 0.05, 0.05), 0.15 if id == "3,3" else 0.3)).put(page, cells[id], mark, rng)
    assert judge(jpeg(page)).decisive == ("3,3",)


@pytest.mark.parametrize(("seed", "left"), [(9, 0.11), (6, 0.13), (7, 0.17)])
def test_a_smeared_mark_need_be_less_pale_to_be_doubted(seed, left):
    sheet, rng = sheet_of(), np.random.default_rng(seed)
    page, cells = played(sheet, {}, rng), layout_of(sheet).board.cell
    pencil = Pen(0.6, (0.05, 0.05, 0.05), 0.22, 0.3)
    for id, mark in X_WINS.items():
        pen = replace(pencil, width=0.9, strength=left, soft=0.3) if id == "3,3" else pencil
        Hand(pen).put(page, cells[id], mark, rng)
    assert "3,3" in judge(jpeg(page)).doubtful


@pytest.mark.parametrize("seed", range(3))
def test_the_x_of_x_wins_is_no_sure_mark(seed):
    sheet, rng, pen = sheet_of(), np.random.default_rng(seed), Pen(0.6, BLUE, 0.9)
    page, cells = played(sheet, X_WINS, rng), layout_of(sheet).board.cell
    Hand(pen, size=0.55).put(page, cells["4,1"], "X", rng)
    middle = np.mean([cells["4,2"].center, cells["4,3"].center], axis=0)
    write(page, [16 * stroke + middle for stroke in glyphs.text("WINS", rng, 0.3, seed)], pen, rng)
    assert "4,1" in judge(jpeg(page)).doubtful


def test_glare_among_red_and_blue_counters_is_no_white_one():
    sheet, rng = sheet_of(counters=True), np.random.default_rng(0)
    page = played(sheet, hex_game(5, rng) | {"4,1": "empty"}, rng)
    page.cover(page.mask(ellipse(np.array(layout_of(sheet).board.cell["4,1"].center), (11, 11)), 1.5), np.full(3, 1.2))
    result = judge(jpeg(page))
    assert result.cells["4,1"] == "empty" or "4,1" in result.doubtful


@pytest.mark.parametrize("seed", range(2))
def test_twixt_in_bold_pen(seed):
    sheet, rng = sheet_of("twixt", 12), np.random.default_rng(seed)
    page, cells = played(sheet, {}, rng), layout_of(sheet).board.cell
    marks = {id: "XO"[k % 2] for k, id in enumerate(board_of(sheet.board).cell) if rng.random() < 0.55}
    for id, mark in marks.items():
        Hand(Pen(1.6, (0.05, 0.05, 0.05), 1.0), size=0.7).put(page, cells[id], mark, rng)
    reading = read(view(page.pixels, rng, 2400))
    assert_reads(reading, sheet, marks, most_doubts=len(marks) // 6)


def test_a_tiny_peg_is_believed_at_the_end_of_a_link():
    sheet, rng = sheet_of("twixt", 24), np.random.default_rng(0)
    pairs = [(f"{r},{c}", f"{r + 2},{c + 1}") for r in range(3, 20, 4) for c in range(3, 20, 4)]
    marks = {f"{a}-{b}": "drawn" for a, b in pairs} | {a: "X" for a, _ in pairs}
    marks |= {f"{r},{c}": "O" for r in range(2, 23, 4) for c in range(2, 23, 4)}
    page, cells = played(sheet, marks, rng), layout_of(sheet).board.cell
    for _, id in pairs:
        Hand(Pen(0.3, BLUE, 0.6), size=0.4).put(page, cells[id], "X", rng)
    result = judge(to_jpeg(view(page.pixels, rng, 2400), 90))
    assert (len(result.links["X"]), result.links["O"]) == (len(pairs), ())
    assert len(result.doubtful) <= 3


def test_a_board_filled_in_with_dark_felt_pen_is_still_found():
    sheet, rng = sheet_of("hex", 11), np.random.default_rng(0)
    marks = scattered(sheet, marks=("X", "O", "X", "O", "empty"))
    page, felt = played(sheet, {}, rng), Crayon(Pen(2.5, (0.1, 0.1, 0.1), 0.95, 0.05), 0.6, 0.95)
    for id, mark in marks.items():
        if mark != "empty":
            pen = felt.pen if mark == "X" else replace(felt.pen, colour=RED)
            replace(felt, pen=pen).fill(page, layout_of(sheet).board.cell[id], rng)
    conditions.light(page, rng, 0.1)
    assert_reads(read(view(page.pixels, rng, 2000)), sheet, marks, most_doubts=len(marks) // 12)
