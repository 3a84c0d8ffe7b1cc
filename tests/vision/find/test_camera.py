"""A known sheet, spoiled in one way at a time. All the pictures are simulated."""

import cv2
import numpy as np
import pytest
from PIL import Image

from scanjudge.errors import UnreadableError
from scanjudge.sheets.formats import layout_of
from tests.vision.helpers import as_bytes, assert_reads, read, scattered, sheet_of
from training.page import conditions
from training.page.canvas import Canvas, ellipse
from training.pictures.simulate import SCALE, played, view

SHEET = sheet_of("hex", 11, event=0xC0FFEE, number=17)
MARKS = scattered(SHEET)
TABLE = (0.25, 0.36, 0.48)


@pytest.fixture(scope="module")
def clean():
    return played(SHEET, MARKS, np.random.default_rng(0)).pixels


@pytest.fixture
def page(clean):
    return Canvas(clean.copy(), np.zeros(2), SCALE)


def shot(pixels, seed=0, long_side=1600, **how):
    return view(pixels, np.random.default_rng(seed), long_side, **how)


def refusal(image):
    with pytest.raises(UnreadableError) as caught:
        read(image)
    return caught.value


def test_all_eight_orientations(clean):
    image = shot(clean)
    for turns in range(4):
        for seen in (image, image[:, ::-1]):
            assert_reads(read(np.rot90(seen, turns)), SHEET, MARKS)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("how", [{"tilt": 50}, {"curl": 14, "tilt": 25}, {"fill": 0.45}], ids=str)
def test_steep_curled_and_far(clean, how, seed):
    assert_reads(read(shot(clean, seed, 2000, **how)), SHEET, MARKS, most_doubts=2)


@pytest.mark.parametrize("long_side", [1000, 8000])
def test_small_and_huge_pictures(clean, long_side):
    image = shot(clean, long_side=min(long_side, 2000))
    assert_reads(read(cv2.resize(image, (long_side, long_side * 3 // 4))), SHEET, MARKS, most_doubts=1)


@pytest.mark.parametrize("edge", range(4))
def test_12_mm_of_an_edge_cut_off_at_600_pixels(clean, edge):
    cut = np.rot90(clean, edge)[round(12 * SCALE) :]
    assert_reads(read(as_bytes(cut, 600)), SHEET, MARKS, most_doubts=2)


@pytest.mark.parametrize("corner", [(0, 0), (297, 0), (0, 210), (297, 210)])
def test_a_thumb_over_a_corner(page, corner):
    page.cover(page.mask(ellipse(np.array(corner), (50, 34))), np.array([0.5, 0.6, 0.85]))
    assert_reads(read(shot(page.pixels)), SHEET, MARKS, most_doubts=2)


def test_both_outer_markers_of_the_codes_lost(page):
    for id in (1, 2):
        page.cover(page.mask(ellipse(np.add(layout_of(SHEET).markers[id][0], 6.3), (8, 8))), np.ones(3))
    assert_reads(read(shot(page.pixels)), SHEET, MARKS)


def test_a_pen_stroke_through_each_code(page):
    for id, along in ((0, 22), (2, 42)):
        page.darken(page.mask(ellipse(np.add(layout_of(SHEET).markers[id][0], (along, 6)), (1.6, 9), 0.4)))
    assert_reads(read(shot(page.pixels)), SHEET, MARKS)


def test_cells_out_of_the_frame_are_doubtful(clean):
    reading = read(as_bytes(clean[:, round(45 * SCALE) :]))
    assert_reads(reading, SHEET, MARKS, most_doubts=5)
    assert "1,1" in reading.doubts
    assert set(reading.unclear_boxes) == {"x-resigns", "o-resigns", "swapped"}


def test_a_print_shrunk_to_70_percent_and_dithered(clean):
    padded = cv2.copyMakeBorder(clean, 270, 270, 380, 380, cv2.BORDER_CONSTANT, value=(1, 1, 1))
    dithered = Image.fromarray(as_bytes(padded, 2339)[..., 1]).convert("1").convert("RGB")
    assert_reads(read(np.asarray(dithered)), SHEET, MARKS, most_doubts=2)


@pytest.mark.parametrize("paper", [(0.6, 0.6, 0.6), (0.45, 0.95, 1.0), (0.85, 0.7, 1.0), (0.95, 0.8, 0.55)])
def test_grey_and_coloured_paper(clean, paper):
    assert_reads(read(shot(clean * np.float32(paper))), SHEET, MARKS, most_doubts=1)


@pytest.mark.parametrize("spoil", [conditions.crease, conditions.buckle, conditions.streak, conditions.ripple])
@pytest.mark.parametrize("seed", range(4))
def test_creases_dents_and_streaks(page, spoil, seed):
    spoil(page, np.random.default_rng(seed))
    assert_reads(read(shot(page.pixels)), SHEET, MARKS, most_doubts=12)


def test_a_shadow_in_dim_light(page):
    page.darken(0.6 * page.mask(ellipse(np.array([150, 130]), (90, 30), 0.8), 1.5))
    assert_reads(read(cv2.blur(shot(0.4 * page.pixels, long_side=2000), (5, 1))), SHEET, MARKS, most_doubts=3)


def test_glare_makes_doubt(page):
    center = np.array(layout_of(SHEET).board.cell["6,6"].center)
    page.cover(page.mask(ellipse(center, (14, 14)), 3), np.full(3, 1.2))
    reading = read(shot(page.pixels))
    assert_reads(reading, SHEET, MARKS, most_doubts=10)
    assert "6,6" in reading.doubts


@pytest.mark.parametrize("place", ["beside", "half in view", "beneath"])
def test_another_sheet_is_never_mixed_in(clean, place):
    twin = sheet_of("hex", 11, event=0xC0FFEE, number=18)
    other = played(twin, scattered(twin, 1), np.random.default_rng(1)).pixels
    height, width = clean.shape[:2]
    table = np.full((height + 200, width + 1400, 3), TABLE, np.float32)
    if place == "beside":
        table[100:982, -1267:-20] = cv2.resize(other, (1247, 882), interpolation=cv2.INTER_AREA)
    elif place == "half in view":
        table[100:-100, -1100:] = other[:, :1100]
    else:
        table[-height:, 260 : 260 + width] = other
    table[20 : 20 + height, 20 : 20 + width] = clean
    reading = read(as_bytes(table))
    assert_reads(reading, SHEET, MARKS)
    assert [warning.code for warning in reading.warnings] == ["other-sheet"]


def test_halves_of_two_sheets_are_refused(clean):
    twin = sheet_of("hex", 11, event=0xC0FFEE, number=18)
    mixed = played(twin, scattered(twin, 1), np.random.default_rng(1)).pixels
    mixed[:, :900] = clean[:, :900]
    assert refusal(as_bytes(mixed)).code == "no-code"


def test_too_far_says_how_wide_the_cells_are():
    page = played(sheet_of("hex", 19), {}, np.random.default_rng(0)).pixels
    error = refusal(as_bytes(page, 400))
    assert error.code == "too-far"
    assert "pixels" in error.message


def test_a_hidden_code_or_board_is_named(page, clean):
    for id in (0, 2):
        page.cover(page.mask(ellipse(np.add(layout_of(SHEET).markers[id][0], (33, 6)), (16, 9))), np.ones(3))
    assert refusal(as_bytes(page.pixels)).code == "no-code"
    page.pixels[:] = clean
    page.cover(page.mask(ellipse(np.array([148, 105]), (110, 58), 0.65)), np.ones(3))
    assert refusal(as_bytes(page.pixels)).code == "no-grid"


@pytest.mark.parametrize("shape", [(1, 1), (3, 5000), (40, 40), (900, 1200)])
def test_noise_holds_no_board(shape):
    assert refusal(np.random.default_rng(0).integers(256, size=(*shape, 3), dtype=np.uint8)).code == "no-board"


@pytest.fixture
def later(monkeypatch):
    """A sheet whose code says version 3."""
    with monkeypatch.context() as patch:
        patch.setattr("scanjudge.sheets.v1.code.VERSION", 3)
        return played(sheet_of("hex", 11, event=2, number=2), {}, np.random.default_rng(0)).pixels


def side_by_side(large, small):
    table = np.full((large.shape[0] + 40, large.shape[1] + 1300, 3), TABLE, np.float32)
    table[20:-20, 20 : 20 + large.shape[1]] = large
    table[100:982, -1267:-20] = cv2.resize(small, (1247, 882), interpolation=cv2.INTER_AREA)
    return as_bytes(table)


def test_a_later_sheet_in_view_does_not_block_the_one_that_fills_the_picture(clean, later):
    reading = read(side_by_side(clean, later))
    assert_reads(reading, SHEET, MARKS)
    assert [warning.code for warning in reading.warnings] == ["other-sheet"]


def test_a_later_sheet_that_fills_the_picture_asks_for_an_upgrade(clean, later):
    for image in (as_bytes(later), side_by_side(later, clean)):
        assert (refusal(image).code, "upgrade" in refusal(image).message) == ("newer-sheet", True)
