import io

import numpy as np
import pytest
from PIL import Image

from scanjudge import judge
from scanjudge.common.shapes import Text
from scanjudge.errors import UsageError
from scanjudge.games import NAMES, board_spec, game_named
from scanjudge.printing.boards import MOST_COPIES, preview, print_board
from scanjudge.printing.fonts import Fonts
from scanjudge.printing.kit import kit_pages
from scanjudge.printing.kit.lessons import PRACTICE
from scanjudge.printing.kit.sample import sample_game
from scanjudge.printing.page import playing_page
from scanjudge.printing.pdf import write_pdf
from scanjudge.sheets.formats import layout_of
from scanjudge.sheets.sheet import Sheet
from tests.games.positions import game_and_board
from tests.printing.pages import pictures, texts


def test_copies_come_first_and_the_kit_follows_with_handouts_for_each():
    pdf = print_board(copies=3, kit=True)
    first, second, third, *_ = pictures(pdf, 1)
    assert np.array_equal(first, second) and np.array_equal(first, third)
    titles = [
        *["How to play Hex"] * 3,
        "What a win looks like",
        *["Is this a win?"] * 3,
        *["Match cards"] * 3,
        "Is this a win? The host",
    ]
    assert [text[: len(title)] for text, title in zip(texts(pdf)[3:], titles, strict=True)] == titles


def test_no_page_of_a_kit_is_taken_for_a_games_sheet():
    """Its figures are boards like those in any book."""
    pdf = print_board(kit=True)
    results = [judge(pdf, page=page) for page in range(2, 7)]
    assert all(result.error or result.sides for result in results)
    assert results[3].error.code == "no-board"


@pytest.mark.parametrize("copies", [0, -1, MOST_COPIES + 1])
def test_copies_have_a_limit(copies):
    with pytest.raises(UsageError, match=f"1 to {MOST_COPIES}"):
        print_board(copies=copies)


def test_the_same_request_gives_the_same_bytes():
    assert print_board("shannon", seed=3, kit=True) == print_board("Shannon", 4, seed=3, paper="A4", kit=True)


@pytest.mark.parametrize(("paper", "mm"), [("a4", (210, 297)), ("letter", (216, 279)), ("a3", (297, 420))])
def test_every_page_has_the_papers_size(paper, mm):
    for picture in pictures(print_board(paper=paper, kit=True), 1):
        assert sorted(picture.shape) == pytest.approx(mm, abs=1)


@pytest.mark.parametrize("name", ["hex", "gale"])
def test_a_preview_has_the_width_asked_for(name):
    image = Image.open(io.BytesIO(preview(Sheet(board_spec(name)), 333)))
    assert (image.format, image.width, image.getextrema()) == ("PNG", 333, (0, 255))
    with pytest.raises(UsageError):
        preview(Sheet(board_spec(name)), 100_000)


def test_the_key_is_what_the_rules_say():
    _, example, questions, _, key = texts(print_board(kit=True))[1:]
    assert "(1,3) (2,3) (3,3) (4,3) (5,3)" in example
    results = [lesson.judged(game_and_board("hex")[1]) for lesson in PRACTICE]
    assert [result.winner for result in results] == ["O", None, "X", None, None, "X"]
    assert all(result.verdict in key and result.verdict not in questions and not result.warnings for result in results)
    assert "1,1 and 2,2 share no edge" in key


def test_counters_and_variants_get_their_own_words():
    plain = " ".join(texts(print_board(kit=True)))
    for choice, words in (
        ({"counters": True}, "put a counter"),
        ({"intersections": True}, "any free point"),
        ({"inner": 3}, "printed marks"),
        ({"size": 11}, "pie rule"),
    ):
        assert words in " ".join(texts(print_board(kit=True, **choice)))
        assert words not in plain


@pytest.mark.parametrize("name", NAMES)
def test_every_kit_has_its_rules_and_keeps_to_the_page(name):
    game, sheet = game_named(name), Sheet(board_spec(name), "letter", counters=name not in ("gale", "twixt"))
    pages, fonts = kit_pages(sheet), Fonts()
    words = " ".join(shape.text for shape in pages[0].shapes if isinstance(shape, Text))
    assert all(rule in words for rule in game.rules_for(sheet.board))
    assert len(game.rule) <= 130
    for page in pages:
        assert set(page.shapes).isdisjoint(layout_of(sheet).shapes)
        for text in (shape for shape in page.shapes if isinstance(shape, Text)):
            end = text.at[0] + fonts.width(text.text, text.size, text.bold) * (text.align == "left")
            assert text.at[0] > 10 and end < page.size[0] - 10 and 10 < text.at[1] < page.size[1] - 10


@pytest.mark.parametrize(
    ("name", "choice"),
    [
        ("twixt", {"size": 5}),
        ("gale", {"size": 2}),
        ("shannon", {"network": "triangles"}),
        ("shannon", {"size": 7, "seed": 5}),
        ("poly-join", {"segments": 8, "size": 5}),
    ],
)
def test_the_worked_example_is_a_sound_win_with_the_boards_options(name, choice):
    game, chosen = game_and_board(name, **choice)
    board, position = sample_game(chosen.spec)
    assert board.spec.options == chosen.spec.options
    assert game.outcome(board, position).winner
    assert game.audit(board, position) == []


def test_pages_that_share_a_board_store_it_once():
    sheets = [Sheet(board_spec("hex", 19), event=7, number=number) for number in range(1, 11)]
    one, ten = (write_pdf(map(playing_page, some), "Sheets") for some in (sheets[:1], sheets))
    assert len(ten) < 2 * len(one)
    assert (pictures(one)[0] == pictures(ten)[0]).all()
    assert 0 < (pictures(ten)[0] != pictures(ten)[9]).mean() < 0.02
