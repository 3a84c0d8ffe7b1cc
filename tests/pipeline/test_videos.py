"""Simulated videos: which sheets come out of them, and what is read on each."""

import pytest

from scanjudge import judge_all
from scanjudge.files.picture import Frame, Picture
from scanjudge.judging.verdict import rule_on
from scanjudge.pipeline.watch import Watcher
from scanjudge.sheets.sheet import Sheet
from tests.cli.helpers import SHEET, X_WINS, marks
from tests.tournament.helpers import O_WINS
from training.pictures.films import Film, write_video

SMALL, RATE = (640, 480), 15
WITHOUT = {id: mark for id, mark in X_WINS.items() if id != "3,3"}
LAST_MOVE, BLOCKED = WITHOUT | {"3,3": "X"}, WITHOUT | {"3,3": "O"}  # the same strokes, but for 3,3


def film():
    return Film(SMALL, RATE)


def watched(made):
    """Each sheet's verdict or error, with no file between."""
    watcher, stays = Watcher(False), []
    for number, image in enumerate(made.frames):
        stays += watcher.see(Frame(number / RATE, Picture.of(image)))
    return [stay.error or rule_on(stay.boards[0].reading) for stay in stays + watcher.finish()]


@pytest.fixture
def judged(tmp_path):
    return lambda made: list(judge_all(write_video(tmp_path / "pile.mp4", made.frames, RATE)))


def test_a_finger_that_is_always_somewhere_asks_nothing():
    made = film().lay(SHEET, X_WINS).rest(0.4, "2,3").rest(0.5, "x-resigns").rest(0.5, "4,3")
    [result] = watched(made)
    assert (result.winner, marks(result), result.doubtful, result.unclear_boxes) == ("X", X_WINS, (), ())


@pytest.mark.parametrize(
    ("slide", "seed"), [(0.3, 0), (0, 1)], ids=["the same strokes, slid in", "other strokes, after a cut"]
)
def test_a_sheet_lends_nothing_to_the_next_one(judged, slide, seed):
    made = film().lay(SHEET, LAST_MOVE).rest(0.5).lay(SHEET, BLOCKED, seed, slide=slide).rest(0.6, "3,3")
    first, second = judged(made)
    assert (first.winner, second.status) == ("X", "doubtful")
    assert "3,3" in second.decisive


def test_one_changed_mark_is_another_sheet_though_nothing_moved():
    made = film().lay(SHEET, LAST_MOVE).rest(0.5).lay(SHEET, BLOCKED, slide=0).rest(0.6)
    assert [marks(result) for result in watched(made)] == [LAST_MOVE, BLOCKED]


def test_a_sheet_that_gains_marks_gives_its_last_position():
    made = film().lay(SHEET, dict(list(WITHOUT.items())[:4])).rest(0.5)
    made.lay(SHEET, WITHOUT, slide=0).rest(0.4, "3,3").rest(0.4).lay(SHEET, LAST_MOVE, slide=0).rest(0.5)
    assert [marks(result) for result in watched(made)] == [LAST_MOVE]


def test_a_cell_that_was_empty_is_in_doubt_if_play_went_on_while_it_was_hidden():
    made = film().lay(SHEET, WITHOUT).rest(0.5).lay(SHEET, WITHOUT | {"1,1": "O"}, slide=0).rest(0.5, "3,3")
    [result] = watched(made)
    assert (result.status, result.cells["1,1"]) == ("doubtful", "O")


def test_a_nudged_sheet_is_one_and_a_twin_in_other_strokes_is_another(judged):
    made = film().lay(SHEET, X_WINS).rest(0.5).lay(SHEET, X_WINS).rest(0.5).lay(SHEET, X_WINS, 1).rest(0.5)
    assert [(result.page, result.time > 1.6) for result in judged(made)] == [(1, False), (2, True)]


def test_a_sheet_that_only_passes_over_another_is_no_result(judged):
    made = film().lay(SHEET, X_WINS).rest(0.5)
    start = len(made.frames)
    passing = made.lay(SHEET, O_WINS, 1, slide=1).frames[start : start + 11]
    made.frames[start:] = [*passing, *passing[::-1], *made.frames[start - 5 : start]]
    assert [(result.winner, marks(result)) for result in judged(made)] == [("X", X_WINS)]


def test_the_edge_of_the_next_sheet_is_no_board_of_this_one(tmp_path):
    made = Film((854, 480), RATE).lay(SHEET, X_WINS).rest(0.5, "3,3")
    start = len(made.frames)
    made.frames[start:] = [made.lay(SHEET, O_WINS, 1, slide=1).frames[start + 1]] * 4
    results = judge_all(write_video(tmp_path / "pile.mp4", made.frames, RATE), all_boards=True)
    assert [(result.winner, result.boards) for result in results] == [("X", 1)]


def test_a_sheet_that_is_never_read_is_told_with_its_time(judged):
    made = film().rest(0.6).lay(SHEET, X_WINS).rest(0.5).lay(SHEET, O_WINS, blur=12).rest(0.6)
    read, blurred, shaken = judged(made.lay(SHEET, O_WINS, 1, covered=["3,3"]).wave(2.2))
    assert (read.winner, blurred.status, shaken.error.code) == ("X", "unreadable", "moving")
    assert 1.6 < blurred.time < 2.3 < shaken.time
    assert blurred.verdict.startswith(f"The sheet at 0:0{int(blurred.time)} was not read.")


def test_an_empty_desk_says_so(judged):
    [result] = judged(film().rest(0.5))
    assert (result.error.code, result.page) == ("no-board", 1)


def test_a_page_of_several_boards_gives_each(judged):
    small = Sheet(SHEET.board, per_page=4)
    made = Film(rate=RATE).lay_several(small, [X_WINS, O_WINS]).rest(0.5)
    assert [(each.page, each.board, each.winner) for each in judged(made)] == [(1, 1, "X"), (1, 2, "O")]
