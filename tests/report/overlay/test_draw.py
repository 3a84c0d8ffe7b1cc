import itertools
from dataclasses import replace

import cv2
import numpy as np
import pytest

from scanjudge.errors import UnreadableError
from scanjudge.files.images import from_jpeg, to_jpeg
from scanjudge.games import NAMES, board_of, board_spec
from scanjudge.judging.verdict import rule_on
from scanjudge.report.overlay import signs
from scanjudge.report.overlay.draw import CLOSE_UP, PX_PER_MM, close_up, draw_overlay
from scanjudge.report.overlay.routes import shared_edge, strokes
from scanjudge.sheets.formats import layout_of
from tests.cli.helpers import SHEET, X_WINS
from tests.report.helpers import hex_result, random_reading

BOARD = layout_of(SHEET).board


def overlay_of(upright, result):
    return draw_overlay(upright, layout_of(result.sheet), result)


def paper(sheet=SHEET, scale=PX_PER_MM):
    width, height = layout_of(sheet).size
    return np.full((round(height * scale), round(width * scale), 3), 250, np.uint8)


def around(image, point, reach):
    x, y, reach = (round(value * PX_PER_MM) for value in (*point, reach))
    return image[y - reach : y + reach + 1, x - reach : x + reach + 1]


def holds(image, colour):
    return bool((np.abs(image.astype(int) - colour).max(axis=2) < 12).any())


def depth(cell, point):
    return cv2.pointPolygonTest(np.array(cell.polygon, np.float32), point, True)


@pytest.mark.parametrize("scale", [3.0, PX_PER_MM])
def test_the_page_stays_in_place_above_the_caption(scale):
    upright = paper(scale=scale)
    upright[20, 30] = 0
    before = upright.copy()
    overlay = overlay_of(upright, hex_result())
    assert np.array_equal(upright, before)
    assert np.array_equal(overlay[:35, :40], upright[:35, :40])
    assert overlay.shape[1] == upright.shape[1]
    assert overlay[len(upright) :].std() > 30


def test_each_number_is_shown_as_read_and_an_unclear_one_in_yellow():
    result = replace(hex_result(), numbers={"1,3": 1, "2,1": 6}, unclear_moves={"2,1": (6, 8)})
    overlay, other = (overlay_of(paper(), each) for each in (result, replace(result, numbers={"1,3": 7, "2,1": 6})))
    sure, unclear = (signs.Spot.of(BOARD, id).towards(0, -0.42) for id in result.numbers)
    assert holds(around(overlay, sure, 3), signs.INK["X"]) and holds(around(overlay, unclear, 3), signs.YELLOW)
    assert (around(overlay, sure, 3) != around(other, sure, 3)).any()


@pytest.mark.parametrize("name", NAMES)
def test_every_games_proof_is_drawn_through_its_chain(name):
    result = rule_on(random_reading(name, share=0.66 if name == "chameleon" else 1))
    board, overlay = layout_of(result.sheet).board, overlay_of(paper(result.sheet), result)
    unproven = overlay_of(paper(result.sheet), replace(result, proof=None))
    assert result.chain
    for id in result.chain:
        spot = signs.Spot.of(board, id)
        proven, plain = (around(image, spot.center, 0.6 * spot.size).astype(int) for image in (overlay, unproven))
        assert (np.abs(proven - plain).max(axis=2) > 90).mean() > 0.05


@pytest.mark.parametrize("name", ["hex", "y", "octagons", "gale", "twixt"])
def test_no_proof_or_claim_hides_a_pen_stroke(name):
    reading = random_reading(name)
    result = rule_on(reading, claims=[rule_on(reading).chain] * 2)
    clean = paper(result.sheet)
    inked = clean.copy()
    inked[1::2] = 150  # pale pencil, everywhere
    shown, bare = (overlay_of(page, result).astype(int).sum(axis=2) for page in (inked, clean))
    for id in result.chain:
        spot = signs.Spot.of(layout_of(result.sheet).board, id)
        ink, ground = (
            around(np.where(np.arange(len(a))[:, None] % 2, a, np.nan), spot.center, 0.4 * spot.size)
            for a in (shown, bare)
        )
        assert np.nanmax(ink / ground) < 0.7 and np.nanmin(ground) > 250


def test_a_doubt_is_shown_enlarged_below_the_page():
    upright = paper()
    around(upright, BOARD.cell["3,3"].center, 2)[:] = (0, 0, 250)
    band = overlay_of(upright, hex_result(X_WINS, {"3,3": ("empty", "X")}))[len(upright) :]
    assert ((band[..., 2] > 200) & (band[..., 1] < 50)).sum() > 1.5 * 21**2


@pytest.mark.parametrize("name", NAMES)
def test_every_game_can_show_doubts_answers_and_close_ups(name):
    reading = random_reading(name, share=0.2)
    first, *_, last = reading.marks
    doubts = {last: ("empty", "drawn" if last in board_of(reading.sheet.board).link else "X")}
    result = rule_on(replace(reading, doubts=doubts, unclear_boxes=("swapped",)), answers={first: "empty"})
    board, upright = layout_of(result.sheet).board, paper(result.sheet)
    overlay = overlay_of(upright, result)
    for id, colour in ((first, signs.PURPLE), (last, signs.BLACK)):
        spot = signs.Spot.of(board, id)
        assert holds(around(overlay, spot.center, 0.7 * spot.size), colour)
        assert holds(close_up(upright, layout_of(result.sheet), id), signs.YELLOW)


@pytest.mark.parametrize("name", ["hex", "octagons", "pex", "poly-y", "hecks"])
def test_a_line_crosses_between_neighbours_on_the_edge_that_they_share(name):
    board = board_of(board_spec(name))
    for a, b in itertools.product(board.cells[:12], board.cells):
        door = shared_edge(a, b)
        assert (door is not None) == (b.id in a.neighbors)
        assert door is None or abs(depth(a, door)) + abs(depth(b, door)) < 1e-3 * a.diameter


def test_a_chain_runs_from_side_to_side():
    (line,) = strokes(BOARD, hex_result().proof.routes[0])
    assert line[0][1] < BOARD.cell["1,3"].center[1] - 0.4 * BOARD.cell["1,3"].diameter
    assert line[-1][1] > BOARD.cell["5,3"].center[1] + 0.4 * BOARD.cell["5,3"].diameter


def test_every_state_of_a_cell_differs_without_colour():
    others = X_WINS | {"3,3": "empty", "3,2": "O", "2,4": "O"}
    states = [
        *(hex_result(others | {"3,3": mark, "5,3": "empty"}) for mark in ("X", "O")),
        hex_result(others),
        hex_result({}, {"3,3": ("empty", "X")}),
        hex_result(others, {"3,3": ("empty", "X")}),
        hex_result(others, answers={"3,3": "O"}),
        hex_result(others, claim="1,3 2,3 3,3"),
        hex_result(),
    ]
    crops = [around(overlay_of(paper(), state), BOARD.cell["3,3"].center, 16) for state in states]
    dark = [cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY) < 150 for crop in crops]
    assert min((a != b).sum() for a, b in itertools.combinations(dark, 2)) > 100


def test_a_long_caption_is_wrapped_and_never_cut():
    short, long = (overlay_of(paper(), replace(hex_result(), verdict="X wins. " * n)) for n in (1, 30))
    assert len(long) > len(short) + 100
    assert long[len(paper()) + 2 : -2, -20:].max() < 80


@pytest.mark.parametrize("id", ["1,1", "x-resigns"])
def test_a_close_up_is_centred_on_its_cell_and_leaves_the_ink_clear(id):
    upright = paper()
    around(upright, signs.Spot.of(BOARD, id, layout_of(SHEET).boxes).center, 1)[:] = 0
    crop = close_up(upright, layout_of(SHEET), id)
    assert crop.shape == (CLOSE_UP, CLOSE_UP, 3)
    assert crop[CLOSE_UP // 2, CLOSE_UP // 2].max() < 10


def test_jpegs_go_there_and_back():
    image = np.full((33, 47, 3), (200, 100, 20), np.uint8)[:, ::-1]
    assert np.allclose(from_jpeg(to_jpeg(image)), image, atol=3)
    with pytest.raises(UnreadableError):
        from_jpeg(to_jpeg(image)[:-20])
