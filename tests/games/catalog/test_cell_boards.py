"""The geometry of the cell games' boards, checked against Shapely."""

import json
import math
from collections import Counter
from pathlib import Path

import pytest
from shapely import LineString, Point, Polygon, STRtree, maximum_inscribed_circle, union_all

from scanjudge.errors import UsageError
from scanjudge.games import NAMES, board_of, board_spec, game_named, sizes_in_words
from scanjudge.sheets.formats import decode, layout_of
from scanjudge.sheets.sheet import Sheet
from tests.games.cell_games import CELL_GAMES
from tests.sheets.test_code import word_of

STORED = json.loads((Path(__file__).parent / "seeded_layouts.json").read_text())
NEIGHBOURS = {
    "chameleon": {2: 2, 3: 2, 4: 36, 6: 81},
    "nex": {2: 2, 3: 2, 4: 36, 6: 81},
    "y": {2: 3, 4: 33, 6: 55},
    "havannah": {3: 6, 4: 36, 6: 127},
    "star": {3: 6, 4: 27, 6: 75},
    "join": {3: 6, 4: 30, 6: 91},
    "poly-join": {3: 6, 4: 30, 6: 91},
    "poly-y": {3: 5, 4: 25, 5: 1, 6: 75},
    "star-star": {3: 5, 4: 25, 6: 70, 7: 5},
    "octagons": {2: 4, 3: 12, 4: 49, 5: 28, 7: 84},
    "pex": {1: 1, 2: 1, 3: 22, 4: 19, 5: 35, 6: 6, 7: 42},
}
BOARDS = [
    *((n, size, None, None) for n in CELL_GAMES for size in (*game_named(n).sizes[:2], game_named(n).sizes[-1])),
    *(("hecks", 64, seed, None) for seed in (0, 2, 3, 2**32 - 2)),
    *(("join", size, size, None) for size in (3, 5, 7, 9)),
    *(("poly-join", *rest) for rest in ((3, 1, 12), (5, 2, 24), (5, None, 8), (7, 3, 12), (9, None, 48))),
]


@pytest.mark.parametrize("name", NEIGHBOURS)
def test_neighbour_counts_at_the_default_size(name):
    assert Counter(len(cell.neighbors) for cell in board_of(board_spec(name)).cells) == NEIGHBOURS[name]


@pytest.mark.parametrize(("name", "size", "seed", "segments"), BOARDS)
def test_the_graph_is_what_a_player_sees(name, size, seed, segments):
    sheet = Sheet(board_spec(name, size, seed, {"segments": segments}), "letter")
    assert decode(word_of(sheet)) == sheet
    board = layout_of(sheet).board
    shapes = [Polygon(cell.polygon) for cell in board.cells]
    assert union_all([s.buffer(-1e-4) for s in shapes]).area == pytest.approx(sum(s.area for s in shapes), rel=1e-3)
    tree, bands = STRtree(shapes), {side.name: LineString(side.path) for side in board.sides}
    for cell, shape in zip(board.cells, shapes, strict=True):
        halo = shape.buffer(1e-4)
        others = [k for k in tree.query(halo, "intersects") if board.cells[k] is not cell]
        shared = {board.cells[k].id: shapes[k].exterior.intersection(halo).length for k in others}
        bridged = {f"1,{i}" for i in range(5)} - {cell.id} if name == "star-star" and cell.id[:2] == "1," else set()
        assert sorted(cell.neighbors) == sorted(shared.keys() | bridged)
        assert min(shared.values()) > 2
        if bands:
            along = {side: band.intersection(halo).length for side, band in bands.items() if band.intersects(halo)}
            assert sorted(cell.sides) == sorted(side for side, length in along.items() if length > 1)
        assert shape.contains(Point(cell.center))
        assert cell.diameter > max(6.9, 1.96 * maximum_inscribed_circle(shape, 0.05).length)
        assert cell.id == "".join(cell.id.lower().split())


@pytest.mark.parametrize("n", range(2, 10))
def test_pentagon_cells_touch_by_the_formula(n):
    pairs = {frozenset(("0,0", f"1,{i}")) for i in range(5)}
    for k in range(1, n + 1):
        for i in range(5 * k):
            outer = [i + i // k + step for step in (0, 1, -1)[: 2 + (i % k == 0)]] if k < n else []
            others = [f"{k},{(i + 1) % (5 * k)}", *(f"{k + 1},{j % (5 * k + 5)}" for j in outer)]
            pairs |= {frozenset((f"{k},{i}", other)) for other in others}
    board = board_of(board_spec("poly-y", n))
    assert {frozenset((cell.id, other)) for cell in board.cells for other in cell.neighbors} == pairs
    assert set(board.on_side["upper-right"]) == {f"{n},{i}" for i in range(n + 1)}


def test_lengths_of_sides():
    def lengths(name):
        return {side: len(ids) for side, ids in board_of(board_spec(name)).on_side.items()}

    assert lengths("pex") == {"top": 14, "bottom": 13, "left": 13, "right": 14}
    assert set(lengths("octagons").values()) == {12}
    assert list(lengths("havannah").values()) == [6] * 6
    assert list(lengths("poly-join").values()) == [4] * 12
    assert Counter(lengths("star").values()) == {1: 6, 2: 33}


def test_segments_run_clockwise_from_the_top_left_corner():
    board = board_of(board_spec("join", 3))
    assert set(board.on_side["top"]) == {"1,3", "1,4", "1,5", "2,5"}
    assert set(board.on_side["right"]) == {"2,5", "3,5", "4,4", "5,3"}


def test_segments_that_do_not_fit_are_refused_with_those_that_do():
    with pytest.raises(UsageError, match="cannot have 8 segments: choose 12 or 36"):
        board_spec("poly-join", 7, None, {"segments": 8})
    with pytest.raises(UsageError, match="with a seed cannot have 36 segments: choose 12,"):
        board_spec("poly-join", 7, 1, {"segments": 36})


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: "{game}-{size}-{seed}".format(**stored))
def test_a_seed_always_gives_the_same_board(stored):
    """Sheets on paper carry only the seed: if this fails, mend the code and leave the stored layouts alone."""
    board = board_of(board_spec(stored["game"], stored["size"], stored["seed"], stored["options"]))
    assert list(board.cell) == list(stored["cells"])
    for cell in board.cells:
        x, y, neighbors, sides = stored["cells"][cell.id]
        assert math.dist(cell.center, (x, y)) < 1e-3
        assert (" ".join(cell.neighbors), " ".join(cell.sides)) == (neighbors, sides)


def test_seeds_give_different_boards():
    assert len({str(board_of(board_spec("hecks", 30, seed)).neighbors) for seed in range(10)}) == 10


@pytest.mark.parametrize("name", NAMES)
def test_the_docs_show_every_game_with_its_sizes(name):
    docs, game = Path(__file__).parents[3] / "docs", game_named(name)
    text = (docs / "games.md").read_text(encoding="utf-8")
    assert f"| [`{name}`](#{name}) | {sizes_in_words(game)} ({game.default_size}) |" in text
    assert f"(images/boards/{name}.png)" in text
    assert (docs / "images" / "boards" / f"{name}.png").is_file()
    assert len(game.rule) <= 130
