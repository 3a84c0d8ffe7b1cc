import random

import pytest

from scanjudge.errors import UsageError
from scanjudge.games import NAMES, board_spec, game_named
from scanjudge.games.notation import MOST_CHARACTERS, parse_answer, parse_cells
from tests.games.positions import game_and_board, verdict

PIECES = [
    *"0123456789", *"112233,,,,   --()[];.abcxosz'\"=\n\t\0", "1,1", "2,3", "1,1,a", "1,2-3,3", "10", "c1",
    "→", "–", "->", "٣", "²", "１", "İ", "\u200b", "\ud800", "💥", "9" * 5000, "\x1b[31m",
]  # fmt: skip


@pytest.mark.parametrize(
    "cells",
    [
        "1,3 2,3",
        " 1,3\t\n2,3 ",
        "1,3, 2,3",
        "1,3;2,3",
        "1,3,2,3",
        "1, 3  2, 3",
        "01,03 2,3.",
        "(1,3)(2,3)",
        "( 1 , 3 ), (2, 3)",
        "[(1, 3), (2, 3)]",
        '["1,3", "2,3"]',
        "“1,3 2,3”",
        "c1 C2",
        "c1,c2",
        "c1-c2",
        "1,3 -> 2,3",
        "(1,3)→(2,3)",
        "１，３　２，３",
        "\ufeff1,3 2,3",
        ["1,3", "c2"],
        [(1, 3), (2, 3)],
    ],
    ids=ascii,
)
def test_ways_to_type_two_cells(cells):
    assert parse_cells(*game_and_board("hex"), cells) == ("1,3", "2,3")


@pytest.mark.parametrize(
    ("name", "cells", "ids"),
    [
        ("twixt", "3,3-1,2", ("1,2-3,3",)),
        ("twixt", "(1,2) – (3,3)", ("1,2-3,3",)),
        ("twixt", "b1-c3-b5", ("1,2-3,3", "3,3-5,2")),
        ("twixt", "1,2-3,3,3,3-5,2", ("1,2-3,3", "3,3-5,2")),
        ("gale", "1,1 (2, 2) c3 1,3,X", ("1,1,x", "2,2,x", "3,3,x", "1,3,x")),
        ("shannon", "1,2, 3 10", ("1", "2", "3", "10")),
        ("octagons", "(1, 2, A),1,1,s", ("1,2,a", "1,1,s")),
        ("poly-y", "0,0 1,0", ("0,0", "1,0")),
    ],
)
def test_other_games_ids(name, cells, ids):
    assert parse_cells(*game_and_board(name), cells, "X") == ids


@pytest.mark.parametrize("cells", ["6,1", "0,1", "f1", "1 3", "1,3,2", "1,3-", "13", "-1,3", "c1-c5", "1,3-5,3"])
def test_what_is_no_cell_is_named(cells):
    ids = "a1 to e5" if cells in ("f1", "c1-c5") else "1,1 to 5,5"
    with pytest.raises(UsageError, match=f"is not on Hex 5 × 5: give ids from {ids}"):
        parse_cells(*game_and_board("hex"), cells, "X")


@pytest.mark.parametrize("name", NAMES)
def test_every_id_reads_as_itself(name):
    game, board = game_and_board(name)
    ids = (*board.cell, *board.link)
    assert parse_cells(game, board, " ".join(ids)) == parse_cells(game, board, ", ".join(ids)) == ids
    assert parse_cells(game, board, repr(list(ids))) == ids


def test_a_list_has_a_limit_above_the_largest_board():
    game, board = game_and_board("twixt", 24)
    assert len(parse_cells(game, board, [*board.cell, *board.link])) > 2500
    with pytest.raises(UsageError, match="over 100,000 characters"):
        parse_cells(game, board, "(" * (MOST_CHARACTERS + 1))


@pytest.mark.parametrize(("word", "mark"), [("x", "X"), (" O ", "O"), ("0", "O"), ("Empty", "empty"), (".", "empty")])
def test_answers(word, mark):
    assert parse_answer(*game_and_board("hex"), "c2", word) == ("2,3", mark)


@pytest.mark.parametrize(
    ("name", "cell", "word", "words"),
    [
        ("hex", "2,3", "maybe", "not a mark"),
        ("hex", "2,3", "neutral", "cannot be neutral"),
        ("hex", "2,3", "drawn", "cannot be drawn"),
        ("hex", "2,3 2,4", "X", "not one cell"),
        ("hex", "", "X", "not one cell"),
        ("twixt", "1,2-3,3", "neutral", "say drawn or empty"),
    ],
)
def test_bad_answers(name, cell, word, words):
    with pytest.raises(UsageError, match=words):
        parse_answer(*game_and_board(name), cell, word)


@pytest.mark.parametrize("name", ["hex", "octagons", "shannon", "gale", "twixt"])
def test_fuzzing_finds_only_clean_errors(name):
    (game, board), dice, read = game_and_board(name), random.Random(name), 0
    for _ in range(1200):
        text = "".join(dice.choices(PIECES, k=dice.randint(0, 7)))
        try:
            ids = parse_cells(game, board, text, dice.choice([None, "X", "O", "empty"]))
            assert set(ids) <= board.blank().keys()
            read += bool(verdict(board, board.blank(), claim=text).claim.reason)
            parse_answer(game, board, text, dice.choice(["X", "empty", "drawn", text]))
        except UsageError as error:
            assert str(error).isprintable()
            assert len(str(error)) < 500
    assert read > 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("chess",), "no game called 'chess'"),
        (("hex", 2), "choose 3 to 19"),
        (("hex", 5.0), "no size 5.0"),
        (("hex", 5, 1), "leave out the seed"),
        (("shannon", 4, -1), "out of range"),
        (("shannon", 4, "1"), "whole number"),
        (("hex", 5, None, {"segments": 8}), "no option --segments"),
    ],
)
def test_boards_that_do_not_exist(arguments, words):
    with pytest.raises(UsageError, match=words):
        board_spec(*arguments)


@pytest.mark.parametrize("name", NAMES)
def test_a_game_may_be_named_as_its_sheet_names_it(name):
    assert board_spec(game_named(name).title).game == name
