"""Several boards in one picture. All the pictures are simulated."""

import csv
import io
from pathlib import Path

import cv2
import numpy as np
import pytest

from scanjudge import UsageError, judge, judge_all
from scanjudge.files.images import from_jpeg, to_jpeg
from tests.cli.helpers import judge as command
from tests.cli.helpers import rows
from tests.tournament.helpers import O_WINS, UNDER_WAY, X_WINS
from tests.vision.helpers import as_bytes, scattered, sheet_of
from training.pictures.simulate import SCALE, played, view
from training.pictures.tables import TABLE, on_a_table, on_one_page

SMALL = sheet_of(per_page=4)


def paper(sheet, marks, **more):
    return played(sheet, marks, np.random.default_rng(0), **more).pixels


def saved(image, name="photo.jpg"):
    Path(name).write_bytes(to_jpeg(np.ascontiguousarray(image), 92))
    return name


@pytest.fixture(scope="module")
def page():
    papers = [
        paper(SMALL, X_WINS),
        paper(SMALL, O_WINS),
        paper(SMALL, X_WINS, covered=["3,3"]),
        paper(SMALL, UNDER_WAY),
    ]
    return on_one_page(SMALL, papers)


@pytest.mark.parametrize("turns", range(4))
def test_a_page_is_numbered_as_it_was_printed(page, turns):
    results = judge_all(saved(np.rot90(view(page, np.random.default_rng(turns), 2400), turns)))
    assert [(r.board, r.status, r.winner) for r in results] == [
        (1, "won", "X"), (2, "won", "O"), (3, "doubtful", None), (4, "open", None)
    ]  # fmt: skip


def test_answers_claims_and_the_table_go_by_board(page):
    photo = saved(view(page, np.random.default_rng(0), 2400))
    done = command(photo, "--csv", "out.csv")
    assert done.exit_code == 3 and "photo.jpg, board 3: Not sure" in done.stdout
    table = csv.DictReader(io.StringIO(Path("out.csv").read_text("utf-8-sig")))
    assert [(row["board"], row["outcome_winner"]) for row in table] == [("1", "X"), ("2", "O"), ("3", ""), ("4", "")]
    assert from_jpeg(Path("photo.verdict.jpg").read_bytes()).shape[1] == 2400
    assert "--board N" in command(photo, "--set", "3,3=X").stderr
    assert "--board 3 --set 3,3=X" in command(photo, "--board", 3).stdout
    [row] = rows(command(photo, "--board", 3, "--set", "3,3=X", "--claim", "1,3 2,3 3,3 4,3 5,3", "--json"))
    assert (row["board"], row["winner"], row["claim"]["valid"]) == (3, "X", True)
    with pytest.raises(UsageError, match="4 boards"):
        judge(photo)


def test_twelve_boards_of_mixed_games_at_any_angle():
    games = [("hex", 5), ("y", 6), ("havannah", 3), ("hex", 7)] * 3
    sheets = [sheet_of(*game, event=1, number=k, per_page=4) for k, game in enumerate(games)]
    marks, rng = [scattered(sheet, sheet.number) for sheet in sheets], np.random.default_rng(3)
    table, _ = on_a_table(list(map(paper, sheets, marks, strict=True)), 4, rng, askew=90)
    results = sorted(judge_all(saved(view(table, rng, 4032, fill=0.98))), key=lambda result: result.sheet.number)
    assert [result.sheet for result in results] == sheets
    for result, truth in zip(results, marks, strict=True):
        assert all(mark == truth[id] for id, mark in result.cells.items() if id not in result.doubtful)
    assert sum(len(result.doubtful) for result in results) <= 6


def test_whole_sheets_give_one_result_unless_all_are_asked_for():
    rng = np.random.default_rng(0)
    table, _ = on_a_table([paper(sheet_of(), X_WINS), paper(sheet_of(), O_WINS)], 2, rng)
    photo = saved(view(table, rng, 3000))
    [alone] = judge_all(photo)
    assert "other-sheet" in [warning.code for warning in alone.warnings]
    both = list(judge_all(photo, all_boards=True))
    assert {result.winner for result in both} == {"X", "O"} and all(
        w.code != "other-sheet" for r in both for w in r.warnings
    )


def test_a_board_that_is_cut_off_or_covered_is_reported_with_its_place(page):
    cut = [result.error for result in judge_all(saved(as_bytes(page[:, :1750])))]
    assert [error and error.code for error in cut] == [None, "cut-off", None, "cut-off"]
    assert "top right" in cut[1].message and "bottom right" in cut[3].message
    covered = page.copy()
    covered[1050:1620, 200:1100] = (0.3, 0.3, 0.7)
    results = list(judge_all(saved(as_bytes(covered))))
    assert [bool(result.error) for result in results] == [False, False, True, False]
    assert "bottom left" in results[2].verdict and "hidden" in results[2].verdict


def test_a_board_that_is_too_small_is_reported(page):
    table = np.full((page.shape[0], page.shape[1] + 700, 3), TABLE, np.float32)
    table[:, : page.shape[1]] = page
    far = cv2.resize(paper(sheet_of("hex", 19), {}), (350, 248), interpolation=cv2.INTER_AREA)
    table[200:448, -600:-250] = far
    assert [result.error.code for result in judge_all(saved(as_bytes(table)), all_boards=True) if result.error] == [
        "too-far"
    ]


def test_a_sheet_that_lies_on_another_lends_it_no_mark():
    under, over = (sheet_of(event=1, number=k) for k in (1, 2))
    bottom, top = paper(under, UNDER_WAY), paper(over, dict.fromkeys(scattered(over), "X"))
    shift = round(4 * 32 * SCALE)  # so that its cells fall just where those beneath are
    table = np.full((bottom.shape[0] + 40, bottom.shape[1] + shift + 40, 3), TABLE, np.float32)
    table[20:-20, 20 : 20 + bottom.shape[1]] = bottom
    table[20:-20, 20 + shift : -20] = top
    results = list(judge_all(saved(as_bytes(table)), all_boards=True))
    assert len(results) == 2 and [result.sheet for result in results if result.winner] == [over]
