"""How near the fitted page is to the true one. All the pictures are simulated."""

import numpy as np
import pytest

from scanjudge.files.picture import Picture
from scanjudge.vision.find import find_boards
from tests.vision.helpers import scattered, sheet_of
from training.pictures.simulate import photograph


@pytest.mark.parametrize(("game", "size"), [("hex", 5), ("hex", 11), ("twixt", 12)])
def test_every_cell_of_a_scan_is_placed_to_a_quarter_of_a_millimetre(game, size):
    sheet = sheet_of(game, size)
    scan = photograph(sheet, scattered(sheet, 5), seed=5, scanner=True, long_side=1400)
    [found] = find_boards(Picture.of(scan))
    centers = np.array([cell.center for cell in found.layout.board.cells])
    assert np.abs((found.warp(centers) + 0.5) * found.layout.size[0] / scan.shape[1] - centers).max() < 0.25
