import json
import shutil
from pathlib import Path

import pymupdf_fonts
import pytest

from scanjudge.errors import UsageError
from scanjudge.tournament import Tournament
from tests.printing.pages import texts
from tests.tournament.helpers import make, run


def test_each_sheet_names_its_game_and_players(tmp_path):
    event = make(tmp_path, ["Łukasz Żak", "Ελένη", "Юлия", "<b>=1+1"])
    run("print", event.folder, "-o", tmp_path / "all.pdf", "--layout", tmp_path / "all.json")
    layouts, games = json.loads((tmp_path / "all.json").read_text())["pages"], event.state().games
    assert len(games) == 12
    for text, layout, game in zip(texts(tmp_path / "all.pdf"), layouts, games, strict=True):
        assert all(words in text for words in ("Cup", f"Round {game.round}", f"Table {game.table}", game.x, game.o))
        assert (layout["players"], len(layout["cells"])) == ({"X": game.x, "O": game.o}, 25)


def test_a_round_or_a_spoiled_sheet_prints_alone(tmp_path):
    event = make(tmp_path)
    everything = texts(event.sheets().pdf)
    assert texts(event.sheets(2).pdf) == everything[4:8]
    run("print", event.folder, "--game", "7,2-3", "-o", tmp_path / "again.pdf")
    assert texts(tmp_path / "again.pdf") == [everything[6], *everything[1:3]]
    for wrong in (["--round", 0], ["--round", 4], ["--game", 13], ["--game", "x"], ["--game", 1, "--round", 1]):
        run("print", event.folder, *wrong, "-o", tmp_path / "no.pdf", code=2)


def test_the_pairing_list(tmp_path):
    event = make(tmp_path, ["Ada", "Ben", "Cleo"])
    assert event.pairing_list(1, "csv").decode("utf-8-sig").splitlines() == [
        'Round,Table,"X, then O","O, then X",Games',
        "1,1,Ben,Cleo,1 and 2",
        "1,,Ada,,sits out",
    ]
    assert [("Ben" in text, f"Round {k}" in text) for k, text in enumerate(texts(event.pairing_list()), 1)] == [
        (True, True)
    ] * 3


def test_other_scripts_need_a_font_which_then_travels_with_the_folder(tmp_path):
    event = make(tmp_path, ["Ada", "דנה כהן", "سارة", "प्रिया"])
    assert "דנה כהן" in event.name_notes()[0]
    for printed in (event.sheets, event.pairing_list):
        with pytest.raises(UsageError, match="lacks letters for"):
            printed()
    font = tmp_path / "figo.ttf"
    font.write_bytes(pymupdf_fonts.myfont("figo"))
    printed = run("print", event.folder, "--font", font, "-o", tmp_path / "sheets.pdf")
    assert "प्रिया print unjoined or misplaced" in printed.stderr and "سارة" not in printed.stderr
    font.unlink()
    moved = Tournament(shutil.move(event.folder, tmp_path / "moved"))
    assert moved.sheets().pdf == (tmp_path / "sheets.pdf").read_bytes()


def test_a_bad_font_is_refused(tmp_path):
    assert "TrueType" in run("print", make(tmp_path).folder, "--font", Path(__file__), code=2).stderr
