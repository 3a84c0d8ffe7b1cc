import base64
import csv
import io
import json
import re
import shlex
from html import unescape

import openpyxl
import pytest

from scanjudge.files.images import from_jpeg
from scanjudge.games import board_spec
from scanjudge.sheets.sheet import Sheet
from scanjudge.tournament import Action
from tests.tournament.helpers import O_WINS, UNDER_WAY, X_WINS, game, hand_in, make, run

AWKWARD = ["Zoë [red]", "<b>", "=1+1", "-x 'y"]


@pytest.fixture
def event(tmp_path):
    return make(tmp_path, AWKWARD, single=True)


def test_every_format_has_the_same_order_and_keeps_names_as_text(event, tmp_path):
    best_first = AWKWARD[::-1]
    for played in event.state().games:
        hand_in(event, played.number, X_WINS if best_first.index(played.x) < best_first.index(played.o) else O_WINS)
    data = json.loads(run("standings", event.folder, "--json").stdout)
    assert [(row["rank"], row["player"], row["played"], row["wins"]) for row in data["standings"]] == [
        (k + 1, name, 3, 3 - k) for k, name in enumerate(best_first)
    ]
    assert data["missing"] == data["review"] == []
    shown = run("standings", event.folder).stdout
    assert sorted(AWKWARD, key=shown.index) == best_first
    for ending in ("csv", "xlsx", "html"):
        run("standings", event.folder, "-o", tmp_path / f"out.{ending}")

    text = (tmp_path / "out.csv").read_bytes().decode()
    assert text.startswith("\ufeffRank,Player")
    assert [row[1] for row in csv.reader(io.StringIO(text))][1:] == ["'-x 'y", "'=1+1", "<b>", "Zoë [red]"]

    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert [cell.value for cell in book["Standings"]["B"]][1:] == best_first
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)

    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "<b>" not in page
    assert [unescape(name) for name in re.findall('<td class="words">(.*?)</td>', page)] == best_first
    assert [unescape(name) for name in re.findall('<th scope="row" class="words">(.*?)</th>', page)] == best_first
    assert all(address.startswith("data:") for address in re.findall('src="(.*?)"', page))
    assert all(link.startswith(("#", "https://hexworld.org/board/#5c1,")) for link in re.findall('href="(.*?)"', page))
    pictures = re.findall('base64,(.*?)"', page)
    assert len(pictures) == 6
    assert from_jpeg(base64.b64decode(pictures[0])).shape[1] > 700


def test_a_lost_picture_costs_only_that_picture(event):
    hand_in(event, 1, X_WINS)
    next(event.folder.glob("evidence/*")).unlink()
    assert b"picture is missing" in event.export("html")
    assert "is lost" in run("show", event.folder, 1, code=1).stderr


def test_every_command_that_review_suggests_works(event, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    event.close(1)
    hand_in(event, 1, UNDER_WAY)
    hand_in(event, 2, X_WINS, doubts=["3,3"])
    hand_in(event, 3, X_WINS, ticked=["swapped"])
    hand_in(event, 4, X_WINS)
    hand_in(event, 4, O_WINS)
    hand_in(event, 5, X_WINS, ticked=["x-resigns"])
    hand_in(event, Sheet(board_spec("hex", 5)), O_WINS)
    waiting = event.state().review
    commands = re.findall("scanjudge tournament (.*)", run("review", "cup").stdout)
    assert len(commands) > 20
    for words in (shlex.split(command.replace("GAME", "6")) for command in commands):
        run(*words)
        if words[0] != "show":
            assert event.state().review != waiting
            run("undo", "cup")
    assert event.state().review == waiting
    assert len(list(tmp_path.glob("scan-*.jpg"))) == 7
    assert "(undone)" in run("history", "cup").stdout


def test_forfeits_and_changes_of_players_by_command(event):
    run("print", event.folder, "-o", event.folder / "sheets.pdf")
    run("forfeit", event.folder, 1, code=2)
    run("forfeit", event.folder, 1, "--both")
    assert game(event, 1).points == (0, 0)
    assert "--game 7-10" in run("join", event.folder, "Eve").stdout
    run("rename", event.folder, "eve", "Eva")
    assert "Cancelled: Eva withdrew" in run("withdraw", event.folder, "Eva").stdout
    event.decide(Action("draw", 2))
    assert "Draws" in run("standings", event.folder).stdout


def test_no_output_replaces_the_roster_or_the_event(tmp_path):
    roster, folder = tmp_path / "players.csv", tmp_path / "cup"
    roster.write_text("name\nAda\nBen\n")
    run("new", folder, "--roster", roster)
    run("standings", folder, "-o", roster, code=2)
    run("print", folder, "-o", folder / "tournament.sqlite", code=2)
    run("standings", folder, "-o", tmp_path / "out.doc", code=2)
    assert roster.read_text() == "name\nAda\nBen\n"
    assert "Ada" in run("pairings", folder).stdout
