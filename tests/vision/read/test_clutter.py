"""Ink that runs over many cells, and marks that are paler than their fellows. All pictures are simulated."""

import numpy as np
import pytest

from scanjudge import judge
from scanjudge.sheets.formats import layout_of
from tests.vision.helpers import sheet_of
from tests.vision.read.test_habits import BLUE, RED, jpeg
from training.ink import strokes
from training.ink.hands import Hand
from training.ink.pens import Pen, write
from training.pictures.simulate import played

CHAIN = [f"{row},6" for row in range(1, 12)]


def ringed(seed, red_os=()):
    """X has CHAIN in a fine blue pen, but for the cells that hold a red O."""
    sheet, rng = sheet_of(size=11), np.random.default_rng(seed)
    page, cells = played(sheet, {}, rng), layout_of(sheet).board.cell
    for row, id in enumerate(CHAIN, 1):
        Hand(Pen(0.5, RED), size=0.5).put(page, cells[f"{row},{2 + row % 2}"], "O", rng)
        mark, colour = ("O", RED) if id in red_os else ("X", BLUE)
        Hand(Pen(0.3, BLUE, 0.6) if mark == "X" else Pen(0.5, colour), size=0.42).put(page, cells[id], mark, rng)
        ring = [
            0.75 * cells[id].diameter * s + rng.normal(cells[id].center, 0.3, s.shape) for s in strokes.ring(rng, 0.1)
        ]
        write(page, ring, Pen(0.8, RED), rng)
    return judge(jpeg(page))


@pytest.mark.parametrize("seed", range(6))
def test_bold_red_rings_do_not_muddle_a_fine_blue_chain(seed):
    assert ringed(seed).winner == "X"


@pytest.mark.parametrize("seed", range(3))
def test_an_o_in_the_rings_own_pen_still_breaks_the_chain(seed):
    result = ringed(seed, ["5,6"])
    assert result.winner is None
    assert result.cells["5,6"] == "O" or "5,6" in result.doubtful


def chain_down_column_3(seed, pen, size):
    sheet, rng = sheet_of(size=size), np.random.default_rng(seed)
    page, cells = played(sheet, {}, rng), layout_of(sheet).board.cell
    for row in range(1, size + 1):
        Hand(pen, size=0.55).put(page, cells[f"{row},3"], "X", rng)
        if row > 1:
            Hand(Pen(0.7), size=0.55).put(page, cells[f"{row},{4 + row % 2}"], "O", rng)
    return page, cells, rng


@pytest.mark.parametrize("seed", [1, 4])
def test_a_copiers_streak_strikes_nothing_out(seed):
    page, cells, rng = chain_down_column_3(seed, Pen(0.6), 11)
    for id in ("2,3", "6,3", "9,5"):
        x = cells[id].center[0] + 1
        write(page, [np.array([(x, 1), (x + 2, 209)])], Pen(0.5, strength=0.9), rng)
    result = judge(jpeg(page))
    assert (result.winner, result.doubtful) == ("X", ())


@pytest.mark.parametrize("seed", [0, 1, 4])
def test_a_fine_pen_is_no_ghost_of_a_broad_one(seed):
    """A lone mark in another pen may be asked about, but is never dropped."""
    page, cells, rng = chain_down_column_3(seed, Pen(1.2, strength=0.95), 5)
    Hand(Pen(0.3, strength=0.4), size=0.45).put(page, cells["3,2"], "X", rng)
    result = judge(jpeg(page))
    assert result.cells["3,2"] == "X" and set(result.doubtful) <= {"3,2"}


@pytest.mark.parametrize("seed", [0, 3])
def test_the_palest_marks_of_a_light_pencil_are_not_dropped(seed):
    page, cells, rng = chain_down_column_3(seed, Pen(0.6, strength=0.16), 5)
    for id in ("3,2", "1,1"):
        Hand(Pen(0.6, strength=0.06), size=0.45).put(page, cells[id], "X", rng)
    assert {"3,2", "1,1"} <= set(judge(jpeg(page)).doubtful)


@pytest.mark.parametrize("seed", range(6))
def test_fine_lines_through_a_bold_mark_are_no_ghost(seed):
    page, cells, rng = chain_down_column_3(seed, Pen(1.4, strength=0.95), 5)
    for y in (-2.5, 0, 2.5):
        write(page, [np.array([(-9, y), (9, y + 1)]) + cells["3,3"].center], Pen(0.3, strength=0.7), rng)
    assert "3,3" in judge(jpeg(page)).doubtful


@pytest.mark.parametrize("seed", range(4))
def test_a_four_is_no_sure_x_among_neat_ones_in_its_pen(seed):
    page, cells, rng = chain_down_column_3(seed, Pen(0.5), 11)
    four = [np.array([(-0.1, -0.5), (-0.4, 0.15), (0.45, 0.15)]), np.array([(0.15, -0.4), (0.1, 0.5)])]
    Hand(Pen(0.5), size=0.55).put(page, cells["4,8"], four, rng)
    assert "4,8" in judge(jpeg(page)).doubtful
