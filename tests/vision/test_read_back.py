"""Whatever is printed reads back as itself, and empty."""

import pytest

from scanjudge.files.decoders import open_document
from scanjudge.games import NAMES, board_spec, game_named
from scanjudge.printing.boards import print_board
from scanjudge.sheets.sheet import PAPERS, Sheet
from tests.vision.helpers import assert_reads, read_picture


def check(game, size=None, seed=None, paper="a4", counters=False, **options):
    with open_document(print_board(game, size, seed=seed, paper=paper, counters=counters, **options)) as document:
        reading = read_picture(document.picture(1))
    assert_reads(reading, Sheet(board_spec(game, size, seed, options), paper, counters), {})
    assert reading.ticked == reading.unclear_boxes == reading.warnings == ()


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("size", range(3, 20))
def test_every_hex_sheet(size, paper):
    check("hex", size, paper=paper)


@pytest.mark.parametrize("game", NAMES[1:])
def test_every_game_at_its_smallest_usual_and_largest(game):
    sizes = game_named(game).sizes
    check(game, sizes[0], paper="a3")
    check(game)
    check(game, sizes[-1], paper="letter")


@pytest.mark.parametrize("game", [name for name in NAMES if name not in ("gale", "twixt")])
def test_every_sheet_for_counters(game):
    check(game, counters=True)


@pytest.mark.parametrize("game", [name for name in NAMES if game_named(name).seeded != "never"])
def test_seeded_boards(game):
    check(game, seed=20261225)


@pytest.mark.parametrize("options", [{"intersections": True}, {"inner": 5}])
def test_hex_variants(options):
    check("hex", 9, **options)
