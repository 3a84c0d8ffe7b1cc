"""Paper bent far beyond what the markers show may be refused, but its grid never slips by a cell."""

import cv2
import numpy as np
import pytest

from scanjudge.errors import UnreadableError
from scanjudge.sheets.formats import layout_of
from tests.vision.helpers import as_bytes, assert_reads, read, scattered, sheet_of
from training.pictures.simulate import SCALE, played


def pleated(page, layout, rng):
    """With up to three markers gone, and up to three folds that squeeze or stretch the paper by up to 30%."""
    page, (width, height) = page.copy(), layout.size
    for id in rng.choice(8, rng.integers(4), replace=False):
        x, y = (np.array(layout.markers[id][0]) * SCALE).astype(int)
        page[y - 5 : y + 82, x - 5 : x + 82] = 240
    y, x = np.indices((int(height / 2 + 20), int(width / 2 + 20)), np.float32) * 2 - 19
    shift = 0
    for _ in range(rng.integers(1, 4)):
        angle = rng.uniform(0, 6.3)
        across = (x - rng.uniform(0.2, 0.8) * width) * np.cos(angle) + (y - rng.uniform(0.2, 0.8) * height) * np.sin(
            angle
        )
        reach = rng.uniform(25, 90)
        shift += rng.uniform(-0.3, 0.3) * np.maximum(0, reach - np.abs(across))
    angle = rng.uniform(0, 6.3)
    source = np.dstack([x + shift * np.cos(angle), y + shift * np.sin(angle)]).astype(np.float32)
    return cv2.remap(page, cv2.resize(source, None, fx=10, fy=10) * SCALE - 0.5, None, 1, borderValue=(90, 90, 90))


@pytest.mark.parametrize(
    ("game", "size", "seeds"), [("hex", 19, (0, 1, 4, 13, 29, 33)), ("twixt", 24, (0, 1, 2, 3, 6, 14))]
)
def test_a_fine_grid_is_read_in_its_place_or_refused(game, size, seeds):
    sheet = sheet_of(game, size)
    marks = scattered(sheet, marks=("X", "O", *["empty"] * (5 if game == "twixt" else 1)))
    page = cv2.GaussianBlur(as_bytes(played(sheet, marks, np.random.default_rng(0)).pixels), (0, 0), 0.7)
    refused = []
    for seed in seeds:
        try:
            assert_reads(
                read(pleated(page, layout_of(sheet), np.random.default_rng(seed))), sheet, marks, most_doubts=300
            )
        except UnreadableError as error:
            refused.append(error.code)
    assert set(refused) <= {"no-grid", "no-code"}
    assert len(refused) < len(seeds)
