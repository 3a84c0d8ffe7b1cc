import json
import re
from importlib.metadata import version
from pathlib import Path

import pytest

import scanjudge
from scanjudge.cli.root import COMMANDS
from scanjudge.games import NAMES
from tests.cli.helpers import CHAIN, invoke, photo, pile, rows

DOCS = Path(__file__).parents[2] / "docs"


def test_print_writes_the_pdf_and_its_layout():
    done = invoke("print", "hex", "--size", 7, "--paper", "Letter", "-o", "b.pdf", "--layout", "b.json")
    assert done.exit_code == 0
    assert Path("b.pdf").read_bytes() == scanjudge.print_board("hex", 7, paper="letter")
    layout = json.loads(Path("b.json").read_text())
    assert (layout["page_mm"], len(layout["cells"])) == ([279.4, 215.9], 49)


@pytest.mark.parametrize(
    ("args", "name"),
    [
        ("hex", "hex-5.pdf"),
        ("hex --copies 3 --kit", "hex-5-kit.pdf"),
        ("HEX --size 7 --inner 5 --intersections --paper a3", "hex-7-intersections-inner5-a3.pdf"),
        ("hecks --size 16 --seed 7 --counters", "hecks-16-seed7-counters.pdf"),
        ("shannon --network bricks", "shannon-4-bricks.pdf"),
    ],
)
def test_print_names_the_file_after_the_sheet_and_may_be_repeated(args, name):
    for _ in range(2):
        assert name in invoke("print", *args.split()).stdout
    assert [path.name for path in Path().iterdir()] == [name]


def test_print_to_standard_output():
    assert invoke("print", "hex", "-o", "-").stdout_bytes == scanjudge.print_board()


@pytest.mark.parametrize(
    "args",
    [
        "print chess",
        "print hex --size 2",
        "print hex --seed 3",
        "print y --segments 8",
        "print hex --copies 0",
        "print gale --counters",
        "print hex -o a.jpg",
        "print hex -o p.pdf",
        "print hex --layout a.jpg",
        "print hex -o same --layout same",
        "position hex --x 1,1 --o a1",
        "position hex --x 6,6",
        "position hex --neutral 1,1",
        "position hex --size 5 --inner 3 --o 5,1",
        "position hex --sgf a.jpg",
        "position twixt --size 5 --x 1,2 --x 3,3 --o 1,2-3,3",
    ],
)
def test_wrong_usage_gets_one_line_and_changes_no_file(args):
    files = {path: path.read_bytes() for path in (photo(Path("a.jpg")), pile(Path("p.pdf"), 1))}
    done = invoke(*args.split())
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert {path: path.read_bytes() for path in Path().iterdir()} == files


@pytest.mark.parametrize("target", ["nowhere/b.pdf", "."])
def test_an_output_that_cannot_be_written(target):
    done = invoke("print", "hex", "-o", target)
    assert (done.exit_code, done.stderr.count("\n"), list(Path().iterdir())) == (1, 1, [])


def test_a_full_disk_leaves_the_old_file_whole(monkeypatch):
    def fail(path, data):
        path.touch()
        raise OSError(28, "No space left on device")

    Path("g.sgf").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", fail)
    assert "free some space" in invoke("position", "hex", "--sgf", "g.sgf").stderr
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"g.sgf": "old"}


def test_position_gives_a_result_with_no_source():
    done = invoke("position", "hex", "--x", "c1 (2,3)", "--x", "3,3 4,3 5,3", "--o", "2,1 2,2 3,4 3,5", "--json")
    (row,) = rows(done)
    assert (done.exit_code, row["source"], row["page"], row["winner"], row["chain"]) == (0, None, None, "X", CHAIN)


@pytest.mark.parametrize(
    ("args", "x", "o"),
    [
        ("gale --size 2", "1,1 2,2 3,3", "1,3 3,1"),
        ("twixt --size 5", "1,2 3,3 5,2 1,2-3,3 3,3-5,2", "3,2 2,4"),
        ("nex --size 3 --neutral 1,1", "1,2 2,2 3,2", "2,1 2,3"),
    ],
)
def test_position_takes_links_and_neutral_marks(args, x, o):
    (row,) = rows(invoke("position", *args.split(), "--x", x, "--o", o, "--json"))
    assert (row["winner"], row["warnings"]) == ("X", [])


def test_a_position_that_cannot_tell_who_won_needs_a_look():
    done = invoke("position", "havannah", "--size", 3, "--x", "1,3 1,4 1,5", "--o", "5,1 5,2 5,3")
    assert done.exit_code == 3
    assert "Warning" in done.stdout


def test_games_lists_every_game_with_its_sizes():
    listed = re.findall(r"^(\S+) .*sizes (.*) \(default", invoke("games").stdout, re.MULTILINE)
    assert [name for name, _ in listed] == list(NAMES)
    assert dict(listed)["hex"] == "3 to 19"


def test_version_and_help():
    assert invoke("--version").stdout == f"scanjudge {version('scanjudge')}\n"
    for command in COMMANDS:
        assert f"\n  {command} " in invoke("--help").stdout
        assert invoke(command, "-h").stdout.startswith(f"Usage: scanjudge {command} ")
    assert invoke().exit_code == 2


def test_the_reference_names_every_flag_field_and_public_name():
    commands, python = ((DOCS / name).read_text(encoding="utf-8") for name in ("commands.md", "python.md"))
    helps = "".join(invoke(*command, "--help").stdout for command in ([], ["print"], ["position"]))
    assert [flag for flag in re.findall(r"--[a-z-]+", helps) if flag not in commands] == []
    assert [field for field in scanjudge.judge_position().to_json() if f"`{field}`" not in commands] == []
    assert [name for name in scanjudge.__all__ if f"`{name}" not in python] == []


@pytest.mark.parametrize(
    "command", ["print hex -o", "print hex --layout", "position hex --sgf", "a.jpg --csv", "a.jpg --sgf"]
)
def test_an_output_cannot_take_the_name_of_another_format(command):
    Path("class.xlsx").write_text("names")
    done = invoke(*command.split(), "class.xlsx")
    assert (done.exit_code, Path("class.xlsx").read_text()) == (2, "names")
    assert "not XLSX" in done.stderr
