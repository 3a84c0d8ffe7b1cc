"""Hex boards with no markers. All the pictures are simulated."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from benchmarks.games import hex_game
from scanjudge import judge
from scanjudge.files.images import from_jpeg, to_jpeg
from scanjudge.games.board import Cell
from scanjudge.report.sgf import sgf_bytes
from scanjudge.sheets.formats import layout_of
from scanjudge.tournament import Action
from tests.cli.helpers import judge as command
from tests.tournament.helpers import UNDER_WAY, X_WINS, choose, game, make, position
from tests.vision.helpers import as_bytes, scattered, sheet_of
from tests.vision.scenes import SKIN
from training.ink.strokes import turned
from training.page.canvas import Canvas, blurred
from training.page.typesetting import typeset
from training.pictures.simulate import HANDS, played, view
from training.unmarked.styles import BLACK, WHITE, Grid, Style, draw_lines, draw_stone, paint

PLAIN = Style(WHITE, WHITE, BLACK, 0.025, 1.0, (BLACK, WHITE), 0)
BLUE, RED = np.array([0.85, 0.35, 0.1]), np.array([0.1, 0.1, 0.9])


def board(size, style=PLAIN, places=None, angle=0.0, lean=1):
    """An empty page with its grid."""
    pitch, middle = min(28, 150 / size), (size + 1) / 2 * np.array([1.5, 0.866])
    grid = Grid(size, pitch, lambda points: turned((points - middle) * (lean * pitch, pitch), angle) + 140)
    page = Canvas(np.full((1400, 1400, 3), style.page, np.float32), np.zeros(2), 5.0)
    paint(page, [grid.outline(place, style.inset) for place in places or grid.places], style.ground)
    draw_lines(page, grid, style, places or grid.places, np.random.default_rng(0))
    return page, grid


def placed(marks):
    return [(tuple(map(int, id.split(","))), mark) for id, mark in marks.items()]


def written(size, marks, **how):
    (page, grid), rng = board(size, **how), np.random.default_rng(1)
    for place, mark in placed(marks):
        HANDS[mark].put(page, Cell("", tuple(grid.at(*place)), tuple(map(tuple, grid.outline(place)))), mark, rng)
    return page


def photo(page, **how):
    return to_jpeg(view(page.pixels, np.random.default_rng(0), 2000, **how), 90)


def screenshot(page):
    return cv2.imencode(
        ".png", cv2.resize((page.pixels * 255).astype(np.uint8), (700, 700), interpolation=cv2.INTER_AREA)
    )[1].tobytes()


def assert_shows(result, size, marks, most_doubts=0):
    """Under one of the four ways to number a rhombus."""
    assert (result.game, result.size) == ("hex", size)
    sure = {id: mark for id, mark in result.cells.items() if id not in result.doubtful}
    ways = [
        {
            "{},{}".format(*[size + 1 - k if half_turn else k for k in place][::step]): mark
            for place, mark in placed(marks)
        }
        for half_turn in (0, 1)
        for step in (1, -1)
    ]
    assert any(all(way.get(id, "empty") == mark for id, mark in sure.items()) for way in ways)
    assert len(result.doubtful) <= most_doubts


@pytest.mark.parametrize(
    ("size", "how", "shot"),
    [
        (3, {}, {}),
        (5, {"lean": -1}, {"tilt": 48}),
        (7, {"angle": -np.pi / 6}, {"curl": 12}),
        (11, {"angle": 2.0, "style": replace(PLAIN, inset=0.88)}, {}),
        (19, {}, {}),
        (6, {"style": replace(PLAIN, freehand=True)}, {}),
        (9, {"style": replace(PLAIN, width=0.1, line=BLUE)}, {}),
        (9, {"style": replace(PLAIN, width=0.015, line=WHITE * 0.6)}, {}),
    ],
    ids=["3", "steep", "diamond", "doubled", "19", "freehand", "thick", "pale"],
)
def test_any_style_and_turn(size, how, shot):
    marks = hex_game(size, np.random.default_rng(size))
    assert_shows(judge(photo(written(size, marks, **how), **shot)), size, marks, size // 6)


@pytest.mark.parametrize(
    ("ground", "x", "o", "filled"),
    [
        ((0.4, 0.75, 0.9), BLACK, WHITE, False),
        (WHITE, BLACK, WHITE, False),
        ((0.12, 0.1, 0.1), BLUE, RED, False),
        (WHITE * 0.8, BLACK, WHITE, True),
        (WHITE, BLUE, RED, True),
    ],
    ids=["wood", "book", "dark screen", "grey ground", "coloured in"],
)
def test_diagrams(ground, x, o, filled):
    style, marks = (
        replace(PLAIN, ground=np.array(ground), line=WHITE if max(ground) < 0.2 else BLACK),
        hex_game(7, np.random.default_rng(2)),
    )
    page, grid = board(7, style)
    for move, (place, mark) in enumerate(placed(marks), 1):
        colour = x if mark == "X" else o
        if filled:
            paint(page, [grid.outline(place, 0.97)], colour)
        else:
            draw_stone(page, grid.at(*place), 0.4 * grid.pitch, colour, BLACK, 0.5)
            typeset(page, str(move), grid.at(*place), 8, 0, BLACK if colour is WHITE else WHITE)
    assert_shows(judge(screenshot(page)), 7, marks, 1)


@pytest.mark.parametrize("corners", [[], [(0, 0), (0, 6), (6, 0), (6, 6)]], ids=["without corners", "with corners"])
@pytest.mark.parametrize("x_sides", ["rows", "columns"])
def test_a_ring_of_hexagons_is_the_border_and_says_whose_the_sides_are(x_sides, corners):
    page, grid = board(5)
    rows, columns = [(r, c) for r in (0, 6) for c in range(1, 6)], [(r, c) for r in range(1, 6) for c in (0, 6)]
    for places, colour in zip((rows + corners, columns), (BLUE, RED)[:: 1 if x_sides == "rows" else -1], strict=True):
        paint(page, [grid.outline(place) for place in places], colour)
        draw_lines(page, grid, PLAIN, places, np.random.default_rng(0))
    for place, mark in placed(X_WINS):
        draw_stone(page, grid.at(*place), 0.38 * grid.pitch, BLUE if mark == "X" else RED, BLACK, 0)
    result = judge(screenshot(page))
    assert (result.size, result.x_sides, result.winner) == (5, x_sides, "X" if x_sides == "rows" else None)


def test_the_sides_are_never_guessed():
    Path("a.jpg").write_bytes(photo(written(5, X_WINS)))
    done = command("a.jpg")
    assert done.exit_code == 3 and done.stdout.startswith(
        "X has a chain between the two marked sides: X wins if they are X's."
    )
    assert "a.jpg --x-sides rows" in done.stdout
    untold, rows, columns = (judge("a.jpg", x_sides=sides) for sides in (None, "rows", "columns"))
    assert untold.cells == rows.cells == columns.cells
    assert (untold.status, rows.winner, columns.status) == ("doubtful", "X", "open")
    assert judge("a.jpg", claim="1,3 2,3 3,3 4,3 5,3").claim.valid is None
    assert b"AB[a3][b3][c3][d3][e3]" in sgf_bytes(columns)


def test_an_sgf_waits_for_the_sides():
    Path("a.jpg").write_bytes(photo(written(5, UNDER_WAY)))
    done = command("a.jpg", "--sgf", "a.sgf")
    assert (done.exit_code, Path("a.sgf").exists(), "hexworld" in done.stdout) == (3, False, False)
    assert done.stdout.startswith("No winner yet") and "--x-sides rows" in done.stderr
    assert command("a.jpg", "--sgf", "a.sgf", "--x-sides", "columns").exit_code == 0
    assert b"AB[" in Path("a.sgf").read_bytes()


def test_what_holds_either_way_is_stated():
    assert judge(photo(written(5, UNDER_WAY))).status == "open"
    assert judge(photo(written(3, position("1,3 2,2 3,1", "1,1 3,3")))).winner == "X"


@pytest.mark.parametrize(
    "keep",
    [
        lambda r, c: r + c <= 9,
        lambda r, c: 5 <= r + c <= 11 and max(r, c) < 8,
        lambda r, c: r <= 6,
        lambda r, c: (r, c) != (1, 1),
    ],
    ids=["Y", "Havannah", "oblong", "no corner"],
)
def test_a_honeycomb_that_is_no_whole_rhombus_is_refused(keep):
    page, _ = board(8, places=[(r, c) for r in range(1, 9) for c in range(1, 9) if keep(r, c)])
    assert judge(photo(page)).error.code == "not-hex"


def test_floor_tiles_and_a_board_that_runs_off_the_picture_are_refused():
    tiles, _ = board(9, places=[(r, c) for r in range(-9, 19) for c in range(-16, 26)])
    for image in (tiles.pixels, written(9, {}).pixels[:, :1000], written(9, {}).pixels[:950]):
        assert judge(to_jpeg(as_bytes(image))).error.code == "not-hex"


@pytest.mark.parametrize(
    ("size", "colour", "depth", "how"),
    [
        (5, SKIN, 0.55, {}),
        (5, WHITE, 0.9, {"lean": -1}),
        (7, BLUE, 0.7, {"angle": -np.pi / 6}),
        (6, SKIN, 0.9, {"style": replace(PLAIN, freehand=True)}),
        (11, BLACK, 0.6, {"style": replace(PLAIN, inset=0.88)}),
    ],
)
def test_a_board_whose_last_row_and_column_are_hidden_is_no_smaller_board(size, colour, depth, how):
    page, grid = board(size, **how)
    near, far = size - 1 + depth / 0.866, size + 2
    corners = (near, -1), (near, near), (-1, near), (-1, far), (far, far), (far, -1)
    paint(page, [np.array([grid.at(*corner) for corner in corners])], colour)
    assert judge(photo(page)).error.code == "not-hex"


@pytest.mark.parametrize(("colour", "depth"), [(SKIN, 0.55), (BLACK, 0.8)])
def test_nor_is_it_when_white_paper_hides_one_of_them_without_a_trace(colour, depth):
    page, grid = board(6)
    for cover, near, step in ((WHITE, 5 + 0.6 / 0.866, -1), (colour, 5 + depth / 0.866, 1)):
        corners = (near, -1), (near, 8), (8, 8), (8, -1)
        paint(page, [np.array([grid.at(*corner[::step]) for corner in corners])], cover)
    assert judge(photo(page)).error.code == "not-hex"


@pytest.mark.parametrize("hidden", [False, True])
def test_a_board_that_fills_the_frame_is_read_if_two_opposite_sides_show(hidden):
    page, grid = board(5)
    if hidden:
        paint(page, [np.array([grid.at(*corner) for corner in ((-1, 4.7), (7, 4.7), (7, 8), (-1, 8))])], SKIN)
    bottom = round(page.at(grid.at(5.7 - hidden, 1))[1])
    result = judge(to_jpeg(as_bytes(page.pixels[:bottom])))
    assert result.error.code == "not-hex" if hidden else result.size == 5


@pytest.mark.parametrize("slide", [-1, 1])
def test_a_row_that_has_slid_by_a_cell_is_refused(slide):
    page, _ = board(9, places=[(r, c + slide * (r == 4)) for r in range(1, 10) for c in range(1, 10)])
    assert judge(photo(page)).error.code == "not-hex"


def test_a_board_that_lies_on_a_pattern_of_bricks_is_read():
    table = np.full((1700, 2400, 3), 0.7, np.float32)
    for row, column in np.ndindex(22, 11):
        cv2.rectangle(table, (240 * column - 120 * (row % 2), 80 * row, 240, 80), (0.2, 0.2, 0.2), 4)
    table[500:1200, 1100:2200] = written(5, X_WINS).pixels[350:1050, 150:1250]
    assert_shows(judge(to_jpeg(as_bytes(table))), 5, X_WINS)


def without_markers(sheet, marks):
    page = played(sheet, marks, np.random.default_rng(0))
    for outline in (*layout_of(sheet).markers, *layout_of(sheet).codes):
        page.cover(page.mask(np.add(outline, [(-1, -1), (1, -1), (1, 1), (-1, 1)])), WHITE)
    return page


@pytest.mark.parametrize(
    ("sheet", "turns"),
    [
        (sheet_of(), 0),
        (sheet_of("hex", 11), 2),
        (sheet_of("hex", 7, counters=True), 1),
        (sheet_of(per_page=4), 2),
        (sheet_of("hex", 9, paper="letter"), 3),
    ],
    ids=["5", "11", "counters", "small", "letter"],
)
def test_our_own_sheet_keeps_its_ids_and_sides(sheet, turns):
    marks = hex_game(sheet.board.size, np.random.default_rng(0), short=0)
    file = to_jpeg(np.rot90(view(without_markers(sheet, marks).pixels, np.random.default_rng(0), 2000), turns))
    result = judge(file, x_sides="columns")
    assert {id: mark for id, mark in result.cells.items() if mark != "empty"} == marks
    assert result.winner == list(marks.values())[-1]


@pytest.mark.parametrize("per_page", [1, 2])
@pytest.mark.parametrize("game", ["chameleon", "nex", "y", "havannah", "star", "pex"])
def test_another_games_sheet_is_never_judged_as_hex(game, per_page):
    sheet = sheet_of(game, 7 if game in ("chameleon", "nex") else None, per_page=per_page)
    assert judge(photo(without_markers(sheet, scattered(sheet)))).status == "unreadable"


def test_a_blank_back_with_the_board_showing_through_is_no_board():
    front = played(sheet_of(), X_WINS, np.random.default_rng(0))
    front.pixels = 1 - 0.18 * (1 - blurred(front.pixels[:, ::-1].copy(), 3))
    assert judge(to_jpeg(as_bytes(without_markers(sheet_of(), {}).pixels * 0.15 + 0.85))).error.code == "no-board"
    assert judge(photo(front)).error.code == "no-board"


def test_not_even_a_screenshot_of_its_overlay_is_judged():
    judge(photo(written(5, X_WINS)), overlay="proof.jpg")
    copy = cv2.resize(from_jpeg(Path("proof.jpg").read_bytes()), None, fx=0.7, fy=0.7, interpolation=cv2.INTER_AREA)
    assert judge(to_jpeg(copy)).status == "unreadable"


def test_in_a_tournament_it_waits_to_be_assigned(tmp_path):
    event = make(tmp_path)
    [page] = event.score_upload(photo(written(5, X_WINS)), "napkin.jpg")
    assert (page.account, event.state().review[0].kind) == ("review", "unassigned")
    event.decide(Action("assign", 1, page.scan))
    assert event.state().review[0].kind == "sides" and event.picture(page.scan)
    choose(event, "t")
    assert game(event, 1).winner == "Ada"


@pytest.mark.parametrize("edge", [0.48, 0.52])
def test_light_and_shade_on_a_written_board_are_no_players_colours(edge):
    page = written(5, X_WINS)
    across = np.linspace(0, 1, page.pixels.shape[1], dtype=np.float32)
    light = np.select([across < edge - 0.035, across < edge + 0.035], [0.75, 0.45], 0.2)
    page.pixels *= light.astype(np.float32)[:, None]
    result = judge(screenshot(page))
    assert {id for id, mark in result.cells.items() if mark != X_WINS.get(id, "empty")} <= set(result.doubtful)
    assert result.cells
