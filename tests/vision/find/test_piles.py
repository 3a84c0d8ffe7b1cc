"""Sheets that lie on one another. All the pictures are simulated."""

from functools import cache
from pathlib import Path

import numpy as np
import pytest

from scanjudge import judge_all
from scanjudge.files.images import to_jpeg
from tests.tournament.helpers import O_WINS, X_WINS
from tests.vision.helpers import as_bytes, sheet_of
from tests.vision.scenes import pile, with_codes_covered
from training.pictures.simulate import played, view


@cache
def game(number, per_page):
    sheet = sheet_of(event=1, number=number, per_page=per_page)
    return sheet, played(sheet, (X_WINS, O_WINS)[number - 1], np.random.default_rng(0)).pixels


def photo(table):
    image = view(as_bytes(table, 1500) / np.float32(255), np.random.default_rng(0), 1500, fill=0.98)
    Path("pile.jpg").write_bytes(to_jpeg(image))
    return "pile.jpg"


@pytest.mark.parametrize(
    ("per_page", "shift", "angle", "reach"),
    [(1, (0, 27), 0, 1), (1, (3, -29), 2, 1), (1, (-16, 27.7), 0, 1.4), (1, (0, 28), 180, 1), (4, (0, 22), -1, 1)],
)
def test_a_sheet_with_its_codes_covered_never_takes_the_code_of_the_one_beneath(per_page, shift, angle, reach):
    (under, bottom), (over, top) = game(1, per_page), game(2, per_page)
    file = photo(pile((bottom, shift, angle), (with_codes_covered(over, top, reach=reach), (0, 0), 0)))
    for all_boards in (False, True):
        [result] = judge_all(file, all_boards=all_boards)
        assert result.sheet != under and (result.error or result.winner == "O")


@pytest.mark.parametrize(
    ("per_page", "shift", "angle", "covered"),
    [(1, (0, 30), 0, ()), (1, (-32, -6), 4, ()), (1, (2, -28), 0, (0,)), (4, (4, 24), 3, ()), (4, (0, 24), 180, (1,))],
)
def test_the_sheet_beneath_is_no_board_and_no_error(per_page, shift, angle, covered):
    (_, bottom), (over, top) = game(1, per_page), game(2, per_page)
    file = photo(pile((bottom, shift, angle), (with_codes_covered(over, top, covered), (0, 0), 0)))
    [result] = judge_all(file, all_boards=True)
    assert (result.sheet, result.winner, result.boards) == (over, "O", 1)
