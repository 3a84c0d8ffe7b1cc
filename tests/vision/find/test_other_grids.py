"""Hex drawn with no hexagons. All the pictures are simulated."""

import numpy as np
import pytest

from scanjudge import judge
from scanjudge.files.images import to_jpeg
from tests.vision.scenes import other_grid
from training.pictures.simulate import view


def error_of(page, tilt=12):
    return judge(to_jpeg(view(page, np.random.default_rng(0), 1400, tilt=tilt))).error


@pytest.mark.parametrize(
    ("kind", "size", "aspect", "tilt"),
    [("bricks", 5, 1, 30), ("bricks", 11, 2, 5), ("triangles", 5, 1, 5), ("triangles", 11, 1, 30)],
)
def test_it_is_told_that_this_kind_of_board_is_not_read(kind, size, aspect, tilt):
    error = error_of(other_grid(kind, size, aspect=aspect), tilt)
    assert error.code == "not-hex" and f"grid of {kind}, and that kind of board is not read" in error.message


def test_a_table_of_squares_is_no_board():
    assert error_of(other_grid("squares", 7)).code == "no-board"
