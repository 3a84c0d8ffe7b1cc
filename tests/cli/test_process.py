"""What only a real process shows: imports, pipes, signals, encodings and terminals."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.helpers import COMMAND, photo, pile, rows, run

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, pipes and terminals")


def started(*args):
    pipe, buffered = subprocess.PIPE, os.environ | {"PYTHONUNBUFFERED": ""}
    return subprocess.Popen([*COMMAND, *args], stdout=pipe, stderr=pipe, env=buffered, start_new_session=True)


def imported(*args):
    lines = run(*args, PYTHONPROFILEIMPORTTIME="1").stderr.decode().splitlines()
    return {line.split("|")[-1].strip() for line in lines}


def test_each_command_loads_only_what_it_needs():
    slow = {
        "PIL",
        "wcwidth",
        "reportlab",
        "pypdfium2",
        "multiprocessing",
        "flask",
        "sqlite3",
        "scanjudge.games.geometry.pegboard",
    }
    modules = imported(photo(Path("a.jpg")))
    assert "cv2" in modules
    assert not modules & slow
    assert not imported("position", "hex") & {"numpy", "reportlab"}


def test_workers_give_what_one_process_gives():
    inputs = pile(Path("p.pdf"), 4), photo(Path("фото [final] 写真.JPG")), "missing", "--json"
    two, one = run(*inputs, "--jobs", "2"), run(*inputs, "--jobs", "1")
    assert [row["winner"] for row in rows(two)] == ["X", None, "X", None, "X", None]
    assert (two.stdout, two.stderr, two.returncode) == (one.stdout, b"", 1)


def test_a_script_that_stops_in_the_middle_of_a_pdf_ends_quietly():
    script = f"import scanjudge; results = scanjudge.judge_all('{pile(Path('p.pdf'))}'); next(results)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_a_console_that_is_not_utf8():
    done = run(photo(Path("фото.jpg")), PYTHONIOENCODING="cp437")
    assert done.returncode == 0
    assert rb"Hex 5 x 5, as read from \u0444" in done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_with_control_codes_that_is_not_utf8():
    names = [pile(Path("p.pdf"), 1).rename(os.fsdecode(b"caf\xe9\x1b[2J\n.pdf")), photo(Path("a.jpg"))]
    done = run(*names, "--csv", "r.csv")
    assert done.stdout.startswith(rb"caf\xe9\x1b[2J\n.pdf: X wins")
    assert Path("r.csv").read_text(encoding="utf-8").count("X wins") == 2


@posix
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_stops_everything_and_keeps_the_results_so_far(jobs):
    with started(pile(Path("p.pdf"), 60), "--json", "--jobs", jobs) as process:
        assert b'"winner": "X"' in process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=60)  # it returns only when every worker has closed the pipe too
    assert (process.returncode, errors) == (130, b"Stopped.\n")
    assert not list(Path().glob(".*"))


@posix
def test_workers_do_not_outlive_a_killed_command():
    with started(pile(Path("p.pdf"), 60), "--jobs", "2", "--no-overlay") as process:
        process.stdout.readline()
        process.kill()
        assert process.communicate(timeout=60)[1] == b""


@posix
@pytest.mark.parametrize("table", [[], ["--csv", "r.csv"]])
def test_a_closed_pipe_is_quiet_and_does_not_cost_the_table(table):
    with started(pile(Path("p.pdf"), 3), "--json", "--no-overlay", *table) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert [path.read_bytes().count(b"\n") for path in Path().glob("*.csv")] == [4] * bool(table)


@posix
def test_a_terminal_shows_progress():
    ours, theirs = os.openpty()
    done = subprocess.run([*COMMAND, "a.jpg", "b.jpg", "--json"], stdout=subprocess.PIPE, stderr=theirs)
    shown = os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert b"0 of 2 pages" in shown
    assert len(rows(done)) == 2
