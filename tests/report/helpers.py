import random
from dataclasses import replace

from scanjudge.games import board_of, board_spec, game_named
from scanjudge.judging.reading import Reading
from scanjudge.judging.verdict import rule_on
from scanjudge.sheets.sheet import Sheet
from tests.cli.helpers import SHEET, X_WINS


def hex_result(marks=X_WINS, doubts=None, ticked=(), claim=None, **asked):
    reading = Reading(SHEET.board, board_of(SHEET.board).blank() | marks, doubts or {}, ticked, sheet=SHEET)
    return replace(rule_on(reading, claims=[claim] if claim else [], **asked), source="game.jpg", page=1)


def random_reading(name, size=None, share=1.0):
    """Marks in that share of the cells, at random, and X's links wherever X may have them."""
    spec, rng = board_spec(name, size), random.Random(2)
    board = board_of(spec)
    marks = board.blank() | {id: rng.choice("XXXO") for id in board.cell if rng.random() < share}
    for id in board.link:
        pegs = game_named(name).pegs(board, id)
        if "X" in board.link[id].players and all(marks[peg] == "X" for peg in pegs) and rng.random() < share:
            marks[id] = "drawn"
    return Reading(spec, marks, sheet=Sheet(spec))
