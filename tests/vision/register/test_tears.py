"""A damaged picture is no board, and no blank page either. All the pictures are simulated."""

from dataclasses import replace
from unittest import mock

import cv2
import numpy as np
import pytest

from scanjudge import judge
from scanjudge.sheets.formats import layout_of
from tests.tournament.helpers import O_WINS
from tests.tournament.pile import scanned, write_pdf
from tests.vision.helpers import scattered, sheet_of
from tests.vision.scenes import with_a_slid_band
from training.pictures.simulate import photograph

PAGE = scanned(sheet_of(), O_WINS)


def png(image):
    return cv2.imencode(".png", image)[1].tobytes()


@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.parametrize(("row", "slide"), [(496, 152), (400, -144), (592, 304), (432, 80)])
def test_a_slid_half_is_refused(row, slide, turns):
    torn = PAGE.copy()
    torn[row:] = np.roll(torn[row:], slide, axis=1)
    assert judge(png(np.rot90(torn, turns))).error.code in ("no-grid", "no-code")


@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.parametrize(("cell", "cells"), [("9,1", 2), ("8,1", -3), ("3,1", 2), ("10,1", -2)])
def test_a_slide_by_whole_cells_is_refused_though_the_lines_meet(cell, cells, turns):
    sheet = sheet_of(size=11)
    torn, layout = scanned(sheet, {}), layout_of(sheet)
    scale = torn.shape[1] / layout.size[0]
    row = round(layout.board.cell[cell].center[1] * scale)
    torn[row:] = np.roll(torn[row:], round(cells * layout.board.pitch * scale), axis=1)
    assert judge(png(np.rot90(torn, turns))).error.code == "no-grid"


@pytest.mark.parametrize(
    ("size", "first", "last", "cells", "turns"),
    [
        (5, 3, 3, 1, 0),
        (5, 1, 1, -1, 1),
        (5, 4, 5, -1, 2),
        (11, 5.1, 4.9, -1, 0),
        (11, 7, 8, 1, 3),
        (5, 4.2, 3.8, -2.3, 0),
    ],
)
def test_a_slid_band_is_refused_though_the_markers_are_in_place(size, first, last, cells, turns):
    sheet = sheet_of(size=size)
    torn = with_a_slid_band(sheet, scanned(sheet, scattered(sheet)), first, last, cells)
    assert judge(png(np.rot90(torn, turns))).error.code == "no-grid"


def askew(scan, angle):
    move = cv2.getRotationMatrix2D((700, 500), angle, 0.85)
    return cv2.warpAffine(scan, move, scan.shape[1::-1], borderValue=(235, 235, 235))


def test_a_slid_band_is_refused_when_it_takes_a_marker_with_it():
    sheet = sheet_of(size=11)
    torn = with_a_slid_band(sheet, scanned(sheet, scattered(sheet)), 6.5, 7.5, 1)
    assert judge(png(askew(torn, 5))).error.code == "no-grid"


@pytest.mark.parametrize(("cell", "radius", "angle"), [("1,1", 14, -10), ("1,11", 14, 10), ("11,11", 10, -10)])
def test_a_hidden_corner_is_not_found_again_in_the_words_on_the_sheet(cell, radius, angle):
    sheet = sheet_of(size=11)
    scan, layout = scanned(sheet, scattered(sheet)), layout_of(sheet)
    scale = scan.shape[1] / layout.size[0]
    middle = [round(scale * mm) for mm in layout.board.cell[cell].center]
    cv2.circle(scan, middle, round(scale * radius), (235, 235, 235), -1)
    assert cell in judge(png(askew(scan, angle))).doubtful


def test_a_slid_band_of_dots_is_refused():
    sheet = sheet_of("gale")
    torn, layout = scanned(sheet, {}), layout_of(sheet)
    torn[600:750] = np.roll(torn[600:750], round(layout.board.pitch * torn.shape[1] / layout.size[0]), axis=1)
    assert judge(png(torn)).error.code == "no-grid"


@pytest.mark.parametrize("cell", ["3,1", "3,5", "1,3"])
def test_a_coin_on_the_border_is_no_tear(cell):
    assert cell in judge(png(scanned(sheet_of(), O_WINS, covered=[cell]))).doubtful


@pytest.mark.parametrize("lost", [slice(40_000, 40_512), slice(0, 10**9)], ids=["in part", "whole"])
def test_a_damaged_jpeg_is_as_bad_inside_a_pdf(tmp_path, lost):
    pdf = bytearray(write_pdf(tmp_path / "a.pdf", [PAGE]).read_bytes())
    start, end = pdf.index(b"\xff\xd8"), pdf.rindex(b"\xff\xd9") + 2
    jpeg = pdf[start:end]
    jpeg[lost] = bytes(len(jpeg[lost]))
    pdf[start:end] = jpeg
    assert judge(jpeg).error.code == judge(pdf).error.code == "bad-file"


@pytest.mark.parametrize("per_page", [1, 4])
def test_a_sheet_with_no_box_for_a_swap_is_found_whole(per_page):
    sheet = replace(sheet_of(), per_page=per_page)
    with mock.patch("scanjudge.vision.find.fitting.is_torn", return_value=True):
        assert judge(png(photograph(sheet, {}, pie=False))).status == "open"


@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
def test_the_box_for_a_swap_is_read_where_there_is_one(per_page):
    sheet = replace(sheet_of(), per_page=per_page)
    assert judge(png(photograph(sheet, {}, ticked=["swapped"]))).ticked == ("swapped",)


def test_a_part_of_a_sheet_is_no_blank_back():
    assert judge(png(PAGE[250:750, 400:900])).error.code != "no-board"
