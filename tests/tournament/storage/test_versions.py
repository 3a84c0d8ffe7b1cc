"""Folders of every version open whole, and migrate whole or not at all."""

import io
import json
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from scanjudge.files.images import from_jpeg
from scanjudge.judging.stored import reading_from_json
from scanjudge.tournament import Tournament
from scanjudge.tournament.storage.records import packed, settings_from_json, settings_to_json
from tests.tournament.helpers import X_WINS, accounts, hand_in

STORED = Path(__file__).parents[1] / "version-1"


def test_a_version_1_folder_opens_anywhere_and_carries_on(tmp_path):
    """The folder is made by make_version_1.py, and must never be made again once a release has it."""
    event = Tournament(shutil.copytree(STORED, tmp_path / "somewhere else"))
    state = event.state()
    assert [(line.player, line.played, line.points) for line in state.standings] == [
        ("Ada K", 3, 2.5),
        ("Zoë", 3, 2.5),
        ("Ben", 4, 0),
    ]
    assert accounts(event) == ["counted", "counted", "set-aside", "counted", "playing", "no-board", "other-event"]
    assert from_jpeg(event.picture(1)).shape[1] > 700
    assert "1 game adjudicated" in event.close().decision.text
    assert not event.state().unsettled
    event.undo(1)
    assert event.state().review[0].spot == "3,3"
    assert len(event.sheets().games) == 6


def test_the_stored_version_2_folder_opens_whole(tmp_path):
    event = Tournament(shutil.copytree(STORED.with_name("version-2"), tmp_path / "cup"))
    state = event.state()
    assert [(page.board, page.account) for page in state.pages] == list(enumerate(["counted"] * 3 + ["unused"], 1))
    assert [each.winner for each in state.games] == ["Ada", "Zoë", "Cleo", "Cleo", None] and state.games[4].decider
    assert state.bracket == (("Ada", "Zoë", "Ben", "Cleo"), (None, "Cleo"), (None,))
    assert (state.standings[0].rating, state.standings[0].performance) == (1300, 1800)
    assert from_jpeg(event.picture(3)).shape[1] > 400
    assert hand_in(event, 5, X_WINS).account == "counted" and event.state().bracket[1] == ("Ada", "Cleo")


def test_the_stored_version_3_folders_open_whole(tmp_path):
    stored = shutil.copytree(STORED.with_name("version-3"), tmp_path / "stored")
    swiss, knockout = Tournament(stored / "swiss"), Tournament(stored / "knockout")
    points = {line.player: line.points for line in swiss.state().standings}
    assert points == {"Dev": 2, "Cleo": 1.5, "Zoë": 0.5, "Eve": 0, "Ada": 0, "Ben": 0}
    assert swiss.phones_may_solve() and swiss.export("html").count(b"-proof.json") == 1
    assert hand_in(swiss, 6, X_WINS).account == "counted"
    swiss.pair()
    assert [(each.number, each.paper) for each in swiss.state().missing] == [(n, "blank") for n in (7, 8, 9)]
    assert knockout.state().bracket[1:3] == (("A", "D", "G", "C"), ("A", None))
    assert [(each.number, each.x, each.o) for each in knockout.state().unsettled] == [(7, "C", "G")]


@pytest.mark.parametrize("folder", ["version-1", "version-2", "version-3/swiss"])
def test_a_folder_from_before_move_numbers_gives_its_games_as_positions(tmp_path, folder):
    event = Tournament(shutil.copytree(STORED.parent / folder, tmp_path / "cup"))
    with zipfile.ZipFile(io.BytesIO(event.export("zip"))) as archive:
        games = b"".join(map(archive.read, archive.namelist()))
    assert games == event.export("sgf") and b";AB[" in games and b";B[" not in games


def test_what_version_1_stored_is_written_again_letter_for_letter():
    with closing(sqlite3.connect(f"{(STORED / 'tournament.sqlite').as_uri()}?immutable=1", uri=True)) as db:
        [(settings,)] = db.execute("SELECT settings FROM event")
        readings = [reading for (reading,) in db.execute("SELECT reading FROM scans WHERE reading != ''")]
    assert json.dumps(settings_to_json(settings_from_json(json.loads(settings)))) == settings
    assert [packed(reading_from_json(json.loads(reading))) for reading in readings] == readings != []


def version(folder):
    with closing(sqlite3.connect(folder / "tournament.sqlite")) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


KILLED = """
import os, sqlite3, sys
from scanjudge.tournament import Tournament

event, connect = Tournament(sys.argv[1]), sqlite3.connect

def dying(*args, **options):
    connection = connect(*args, **options)
    connection.execute("PRAGMA cache_size = 0")  # so that the file itself is half written
    connection.set_trace_callback(lambda statement: statement.startswith(sys.argv[2]) and os._exit(9))
    return connection

sqlite3.connect = dying
event.seatings()
"""


@pytest.mark.parametrize(
    ("stored", "deaths"),
    [(1, ["ALTER TABLE boards", "CREATE TABLE seats", "COMMIT"]), (2, ["ALTER TABLE history", "COMMIT"])],
)
def test_a_folder_migrates_whole_or_not_at_all(tmp_path, stored, deaths):
    event = Tournament(shutil.copytree(STORED.with_name(f"version-{stored}"), tmp_path / "cup"))
    before, picture = event.state(), event.picture(1)
    for statement in deaths:
        assert subprocess.run([sys.executable, "-c", KILLED, event.folder, statement]).returncode == 9
        assert (event.state(), version(event.folder)) == (before, stored)
    event.seatings()
    assert (event.state(), event.picture(1), version(event.folder)) == (before, picture, 3)
