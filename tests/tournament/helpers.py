"""Small events and played boards. `hand_in` stands in for the reader, so that a test chooses exactly what is seen."""

import itertools
import subprocess
import sys
import uuid
from types import SimpleNamespace
from unittest import mock

import cv2
import numpy as np
from click.testing import CliRunner

from scanjudge.cli import main
from scanjudge.games import board_of, board_spec
from scanjudge.judging.reading import Reading
from scanjudge.pipeline.route import Seen
from scanjudge.sheets.formats import layout_of
from scanjudge.tournament import Settings, Tournament
from scanjudge.tournament.storage.store import Store

PLAYERS = ("Ada", "Ben", "Cleo", "Dev")
_serial = itertools.count()


def position(x="", o=""):
    return dict.fromkeys(x.split(), "X") | dict.fromkeys(o.split(), "O")


X_WINS = position("1,3 2,3 3,3 4,3 5,3", "2,1 2,2 3,4 3,5")
O_WINS = position("1,1 1,2 2,4 4,4 5,5", "3,1 3,2 3,3 3,4 3,5")
UNDER_WAY = position("1,3 2,3 4,3", "2,1 2,2")
X_HAS_IT = position("2,3 4,2", "1,1 5,5")  # a bridge between the two, and one from each to its side
O_HAS_IT = position("1,1 5,5", "3,2 2,4")
X_TWO_AHEAD = position("2,3 4,2 3,3", "1,1")  # won by X, but alternate play cannot reach it
CENTRE = position("3,3")  # won by whoever holds X
OPEN = position("1,1", "5,5")  # whoever takes the centre wins
WINS = {"X": X_WINS, "O": O_WINS}


def make(folder, players=PLAYERS, board=None, **settings):
    return Tournament.create(folder / "cup", players, Settings("Cup", board or board_spec("hex", 5), **settings))


def sheet_of(event, number):
    with Store(event.folder).reading() as db:
        return event.settings.sheet(db.event_id(), number)


def hand_in(event, sheet, marks, *, doubts=(), ticked=(), unclear=(), **more):
    """Score a new file that reads as `marks` on `sheet`, which may be a game's number. Returns its Receipt."""
    sheet = sheet_of(event, sheet) if isinstance(sheet, int) else sheet
    board = board_of(sheet.board)
    open_to = {id: ("empty", "drawn") if id in board.link else ("empty", "X", "O") for id in doubts}
    seen = board.blank() | marks | dict.fromkeys(doubts, "empty")
    return score(event, Reading(sheet.board, seen, open_to, tuple(ticked), tuple(unclear), sheet=sheet, **more))


def score(event, reading):
    width, height = layout_of(reading.sheet).size
    found = SimpleNamespace(
        upright=lambda scale: np.full((round(height * scale), round(width * scale), 3), 255, np.uint8)
    )
    file = cv2.imencode(".png", np.frombuffer(uuid.uuid4().bytes, np.uint8)[None])[1].tobytes()
    with mock.patch("scanjudge.pipeline.route._read", return_value=[Seen(found, reading)]):
        (page,) = event.score_upload(file, f"photo-{next(_serial)}.png")
    return page


def game(event, number):
    return next(game for game in event.state().games if game.number == number)


def accounts(event):
    return [page.account for page in event.state().pages]


def choose(event, key):
    """Answer the first question as a key press would."""
    return event.decide(next(choice.action for choice in event.state().review[0].choices if choice.key == key))


def run(*words, code=0):
    result = CliRunner().invoke(main, ["tournament", *map(str, words)], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def start(*words, **options):
    """The real command, in a process of its own."""
    command = [sys.executable, "-m", "scanjudge", "tournament", *map(str, words)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)
