"""Kills, crowds and full disks."""

import errno
import json
import shutil
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from unittest import mock

import pytest

from scanjudge.errors import ScanjudgeError
from scanjudge.pipeline import route
from scanjudge.tournament import Action, Tournament
from scanjudge.tournament.storage.monitor import ChangeMonitor
from tests.tournament.helpers import WINS, X_WINS, accounts, game, hand_in, make, run, sheet_of, start
from tests.tournament.pile import legible

WINNERS = "XOOXXOXO"


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """An event with nothing scored, and a folder with a scan of each game of its first two rounds."""
    home = tmp_path_factory.mktemp("played")
    event, scans = make(home), home / "scans"
    scans.mkdir()
    for number, mark in enumerate(WINNERS, 1):
        (scans / f"{number}.jpg").write_bytes(legible(sheet_of(event, number), WINS[mark]))
    return event.folder, scans


@pytest.fixture
def event(played, tmp_path):
    return Tournament(shutil.copytree(played[0], tmp_path / "cup"))


def assert_complete(event):
    state = event.state()
    assert [game.points for game in state.games if game.scan] == [(1, 0) if m == "X" else (0, 1) for m in WINNERS]
    assert accounts(event) == ["counted"] * len(WINNERS) == ["counted" for _ in event.folder.glob("evidence/*.jpg")]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_killed_score_is_finished_without_reading_again(event, played, jobs):
    with closing(sqlite3.connect(event.folder / "tournament.sqlite", timeout=60, isolation_level=None)) as watch:
        process = start("score", event.folder, played[1], "--jobs", jobs)
        while True:  # while this transaction is open, the next page's write is under way and cannot end
            watch.execute("BEGIN")
            done = watch.execute("SELECT count(*) FROM scans").fetchone()[0]
            if done or process.poll() is not None:
                break
            watch.execute("COMMIT")
            time.sleep(0.002)
        while process.poll() is None and done < len(WINNERS) and not list(event.folder.glob("*-journal")):
            time.sleep(0.002)
        process.kill()
        process.communicate()
    assert 0 < len(accounts(event)) == done < len(WINNERS)
    with mock.patch("scanjudge.pipeline.route._read", wraps=route._read) as reader:
        event.score([played[1]], jobs=1)
    assert reader.call_count == len(WINNERS) - done
    assert_complete(event)


def test_two_scores_at_once_count_each_page_once(event, played):
    processes = [start("score", event.folder, played[1], "--json", "--jobs", 1) for _ in range(2)]
    lines = [json.loads(line) for process in processes for line in process.communicate()[0].splitlines()]
    assert [process.returncode for process in processes] == [0, 0]
    assert sorted(line["game"] for line in lines if line["account"] == "counted") == list(range(1, 9))
    assert len(lines) == 16
    assert_complete(event)


def test_threads_may_upload_and_rule_at_once(event, played):
    def work(path):
        event.decide(Action("swap", int(path.stem), value="no"))
        return event.score_upload(path, "from a phone")[0].source

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, played[1].iterdir())) == {"from a phone"}
    assert_complete(event)
    assert len(event.state().history) == 8


def test_a_disk_that_fills_under_a_picture_loses_nothing(event, played):
    full = mock.patch("os.fsync", side_effect=[None, None, OSError(errno.ENOSPC, "No space left on device")])
    with full, pytest.raises(ScanjudgeError, match="No space left"):
        event.score([played[1]], jobs=1)
    assert len(accounts(event)) == len(list(event.folder.glob("evidence/*"))) == 2
    event.score([played[1]], jobs=1)
    assert_complete(event)


def test_a_disk_that_fills_under_the_database_loses_nothing(event, played):
    connect = sqlite3.connect
    with closing(connect(event.folder / "tournament.sqlite")) as db:
        db.execute("VACUUM")  # so that it has no pages to spare

    def cramped(*args, **options):
        connection = connect(*args, **options)
        connection.execute("PRAGMA max_page_count = 1")  # which means no more than it has
        return connection

    with mock.patch("sqlite3.connect", cramped), pytest.raises(ScanjudgeError, match="disk is full"):
        event.score([played[1]], jobs=1)
    assert 0 < len(accounts(event)) < len(WINNERS)
    event.score([played[1]], jobs=1)
    assert_complete(event)


def test_new_never_overwrites(tmp_path):
    event = make(tmp_path)
    hand_in(event, 1, X_WINS)
    with pytest.raises(ScanjudgeError, match="already holds"):
        make(tmp_path, ["Eve", "Fay"])
    assert game(event, 1).winner == "Ada"


def test_what_is_no_tournament_gets_one_line_and_is_left_alone(tmp_path):
    assert "no tournament" in run("standings", tmp_path / "none", code=1).stderr
    assert not list(tmp_path.iterdir())
    path = make(tmp_path).folder / "tournament.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 4")
    assert "upgrade" in run("standings", path.parent, code=1).stderr
    path.write_bytes(b"my notes " * 100)
    assert "damaged" in run("standings", path.parent, code=1).stderr
    with pytest.raises(ScanjudgeError):
        make(tmp_path)
    assert path.read_bytes() == b"my notes " * 100


def test_sqlite_gets_only_the_path_by_position(tmp_path):
    """Python 3.15 takes nothing else that way."""
    with mock.patch("sqlite3.connect", wraps=sqlite3.connect) as connect:
        make(tmp_path)
    assert {len(call.args) for call in connect.call_args_list} == {1}


def test_the_monitor_detects_a_commit_that_leaves_the_file_status_unchanged(tmp_path):
    event = make(tmp_path)
    monitor, status = ChangeMonitor(event.folder), (event.folder / "tournament.sqlite").stat()
    with mock.patch("pathlib.Path.stat", return_value=status):
        assert [monitor.has_changed(), monitor.has_changed()] == [True, False]
        event.let_phones_solve(True)
        assert [monitor.has_changed(), monitor.has_changed()] == [True, False]
