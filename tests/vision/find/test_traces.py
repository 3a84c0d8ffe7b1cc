"""A bare page is passed over without the search for a board with no markers. All pictures are simulated."""

import cv2
import numpy as np
import pytest

from scanjudge.vision.find.traces import is_plain
from training.pictures.simulate import view


def on_a_table(page, seed):
    return cv2.cvtColor(view(page, np.random.default_rng(seed), 2000), cv2.COLOR_BGR2GRAY)


@pytest.mark.parametrize("seed", range(3))
def test_a_bare_page_on_a_table_is_plain_until_a_pale_line_is_drawn_on_it(seed):
    page = np.ones((1260, 1782, 3), np.float32)
    assert is_plain(on_a_table(page, seed))
    assert not is_plain(on_a_table(cv2.circle(page, (300, 300), 90, (0.7, 0.7, 0.7), 2), seed))


def test_a_board_may_lie_beside_a_bare_page():
    grey = np.full((1500, 2000), 60, np.uint8)
    grey[100:1400, 500:1900] = grey[500:900, 50:400] = 220
    assert not is_plain(cv2.circle(grey, (200, 700), 90, 30, 2))
