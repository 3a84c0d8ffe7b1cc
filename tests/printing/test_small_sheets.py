"""Several boards to a page, and the words that a child needs."""

import json

import pytest

from scanjudge import UsageError, judge_all, print_board
from scanjudge.common.shapes import Text
from scanjudge.games import NAMES, board_spec, game_named
from scanjudge.printing.page import playing_page
from scanjudge.printing.tiling import most_per_page
from scanjudge.sheets.formats import layout_of
from scanjudge.sheets.sheet import Sheet
from tests.cli.helpers import invoke
from tests.printing.pages import pictures, texts


def read_back(tmp_path, game, size, per_page, **more):
    (tmp_path / "page.pdf").write_bytes(print_board(game, size, per_page=per_page, **more))
    results = list(judge_all(tmp_path / "page.pdf"))
    assert [(r.board, r.game, r.size, r.status) for r in results] == [
        (k + 1, game, size, "open") for k in range(per_page)
    ]
    assert not any(r.doubtful or r.warnings or r.ticked for r in results)


@pytest.mark.parametrize("paper", ["a4", "letter", "a3"])
@pytest.mark.parametrize("per_page", [2, 4, 6])
def test_every_board_of_a_page_reads_back(tmp_path, per_page, paper):
    read_back(tmp_path, "hex", 5, per_page, paper=paper)


@pytest.mark.parametrize("game", NAMES)
def test_every_game_at_the_most_that_fit(tmp_path, game):
    size = game_named(game).sizes[1]
    read_back(tmp_path, game, size, most_per_page(Sheet(board_spec(game, size))))


def test_cells_too_small_to_write_in_are_refused():
    with pytest.raises(UsageError, match="too small to write in: the most that fits is 2"):
        print_board("hex", 11, per_page=4)
    with pytest.raises(UsageError, match="choose 1, 2, 4 or 6"):
        print_board(per_page=3)


def test_the_layout_has_each_board_where_it_is_printed(tmp_path):
    invoke("print", "hex", "--per-page", 4, "--copies", 3, "-o", "a.pdf", "--layout", "a.json")
    layout, pages = json.loads((tmp_path / "a.json").read_text()), pictures((tmp_path / "a.pdf").read_bytes(), 8)
    assert (len(pages), layout["page_mm"], len(layout["boards"])) == (3, [297, 210], 4)
    for board in layout["boards"]:
        for area in (*board["cells"], *board["boxes"]):
            for (x, y), dark in ((area["center"], False), *((corner, True) for corner in area["polygon"])):
                assert (pages[0][int(8 * y) - 1 : int(8 * y) + 2, int(8 * x) - 1 : int(8 * x) + 2].min() < 128) == dark


@pytest.mark.parametrize("size", range(3, 20))
def test_a_column_is_numbered_above_and_lettered_below_its_own_cell(size):
    sheet = Sheet(board_spec("hex", size))
    board, words = layout_of(sheet).board, [s for s in playing_page(sheet).ground if isinstance(s, Text)]
    for column in range(1, size + 1):
        for row, name, way in ((1, str(column), -1), (size, chr(96 + column), 1)):
            x, y = board.cell[f"{row},{column}"].center
            [label] = [w for w in words if w.text == name and way * (w.at[1] - y) > board.pitch / 2]
            assert abs(label.at[0] - x) < 0.2 * board.pitch


def test_the_box_for_a_swap_comes_with_its_rule_or_not_at_all():
    [small], [large] = (texts(print_board("hex", size)) for size in (5, 7))
    assert "swapped" not in small and "Pie" not in small
    assert "Sides swapped" in large and "the other player may take over X" in large


def test_each_pupil_gets_a_worksheet_and_the_key_comes_once():
    pages = texts(print_board(kit=True, copies=14))
    assert sum("Tick one box" in page and "Name" in page for page in pages) == 14
    assert [k for k, page in enumerate(pages) if "key" in page] == [len(pages) - 1]
    assert "Tick one box" not in pages[-2]
