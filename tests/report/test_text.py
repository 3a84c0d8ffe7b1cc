import csv
import io
import re
from collections import Counter

import pytest

import scanjudge
from scanjudge.common.words import printable
from scanjudge.games import NAMES, board_of, game_named
from scanjudge.judging.verdict import rule_on
from scanjudge.report.characters import board_in_characters
from scanjudge.report.spreadsheet import csv_bytes
from scanjudge.report.text import in_full, one_line
from tests.cli.helpers import X_WINS
from tests.report.helpers import hex_result, random_reading


def test_a_won_game():
    assert (
        in_full(scanjudge.judge_position("hex", 3, x="1,2 2,2 3,2", o="2,1 2,3"))
        == """\
X wins: a chain joins top and bottom.

Hex 3 × 3:

   1   2   3
  1  .  [X]  .
    2  O  [X]  O
      3  .  [X]  .

Key: [ ] is the chain
Chain: (1,2) (2,2) (3,2)
Open the position in HexWorld (not the order of play): https://hexworld.org/board/#3c1,b1a2b2c2b3"""
    )


def test_an_open_game_says_what_each_player_lacks():
    text = in_full(hex_result(X_WINS | {"5,3": "empty"}))
    assert re.search(r"X lacks 1, such as: 5,[23]\n", text)
    assert "O lacks" in text


def test_doubts_boxes_and_warnings():
    result = hex_result(X_WINS | {"1,1": "X", "1,2": "X"}, {"5,5": ("empty", "O")}, ("o-resigns",))
    for words in ("the verdict is the same: 5,5", "Ticked: O resigns", "Warning: 7 X and 4 O"):
        assert words in in_full(result)
    assert "--set" not in in_full(result)
    assert re.fullmatch(r"game.jpg: X wins: .* Ticked: O resigns. Warning: .*", one_line(result))


def test_several_doubts_get_one_command_with_the_guesses():
    text = in_full(hex_result(doubts={"2,3": ("X", "O"), "4,3": ("X", "empty")}), command="scanjudge game.jpg")
    assert text.replace('"', "").endswith("\n    scanjudge game.jpg --set 2,3=X --set 4,3=X")


@pytest.mark.parametrize("name", NAMES)
def test_every_mark_of_every_board_is_drawn_once_and_fits_a_terminal(name):
    sizes = game_named(name).sizes
    for size in (sizes[0], None, sizes[-1]):
        result = rule_on(random_reading(name, size, 0.5))
        drawing, _ = board_in_characters(board_of(result.sheet.board), result)
        signs, marks = Counter("".join(drawing)), Counter(result.cells.values())
        assert [signs["X"], signs["O"], signs["."]] == [marks["X"], marks["O"], marks["empty"]]
        assert result.cells or signs["|"] + signs["-"] == len(result.links["X"])
        assert max(map(len, drawing)) <= 100


@pytest.mark.parametrize("name", ["hex", "y", "star", "havannah", "twixt"])
def test_a_row_is_labelled_with_its_own_number(name):
    for row in (2, 9, 10):
        spec = random_reading(name, 11 if name == "hex" else None).sheet.board
        cell = [id for id in board_of(spec).cell if id.startswith(f"{row},")][1]
        drawing, _ = board_in_characters(board_of(spec), scanjudge.judge_position(name, spec.size, x=cell))
        assert next(line for line in drawing if "X" in line).split()[0] == str(row)


def test_no_control_character_reaches_a_terminal():
    assert printable("a\x1b[2J\n\x9b\u202e\udce9 [é] 写真") == r"a\x1b[2J\n\x9b\u202e\xe9 [é] 写真"


def test_csv_keeps_text_as_text_and_numbers_as_numbers():
    data = csv_bytes([["=1+1", " @a", "-b", "\tc", 'Ø, "x"\ny', -1, None]])
    assert data.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(data.decode("utf-8-sig")))) == [
        ["'=1+1", "' @a", "'-b", "'\tc", 'Ø, "x"\ny', "-1", ""]
    ]
