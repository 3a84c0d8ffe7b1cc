"""`--solve`, `--certificate` and `scanjudge verify`."""

import csv
import json

import cv2
import pytest

import scanjudge
from scanjudge.files.images import to_jpeg
from scanjudge.report.overlay import signs
from tests.cli.helpers import SHEET, invoke, judge, rows, run
from training.pictures.simulate import photograph

TYPED = "position", "hex", "--x", "2,3 4,2", "--o", "1,1 5,5"
MARKS = {"2,3": "X", "4,2": "X", "1,1": "O", "5,5": "O"}


@pytest.fixture(scope="module")
def picture():
    return to_jpeg(photograph(SHEET, MARKS, seed=0))


@pytest.fixture
def game(picture, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.jpg").write_bytes(picture)
    return tmp_path


def test_a_picture_is_solved_drawn_and_certified(game):
    [plain] = rows(judge("game.jpg", "--json", "--overlay", "plain.png"))
    done = judge("game.jpg", "--certificate", "proof.json", "--json", "--overlay", "solved.png", "--csv", "all.csv")
    [result] = rows(done)
    assert done.exit_code == 0 and result | {"solution": None} == plain
    assert result["solution"] == scanjudge.judge("game.jpg", solve=True).to_json()["solution"]
    assert [each.solution.winner for each in scanjudge.judge_all(["game.jpg"], solve=True)] == ["X"]
    [row] = csv.DictReader((game / "all.csv").read_text("utf-8-sig").splitlines())
    assert (row["winner"], row["solved_winner"]) == ("", "X")
    assert (cv2.imread("plain.png")[:1000] != cv2.imread("solved.png")[:1000]).mean() > 0.01
    assert invoke("verify", "proof.json").stdout.startswith("Proved: X wins whoever moves next.")


def test_text_and_overlay_ask_about_the_cell_that_solving_depends_on(game):
    (game / "game.jpg").write_bytes(to_jpeg(photograph(SHEET, MARKS, seed=0, covered=["4,2"])))
    assert "the verdict is the same" in judge("game.jpg").stdout
    text = judge("game.jpg", "--solve", "--overlay", "solved.png").stdout
    assert "the verdict is the same" not in text and "--solve --set 4,2=X" in text
    band = cv2.imread("solved.png")[:, 1]  # close-ups have a yellow background
    assert (band == signs.YELLOW).all(axis=1).sum() > 100
    assert judge("game.jpg", "--solve", "--set", "4,2=X").stdout.startswith("X wins whoever moves next.")
    assert "the verdict is the same" not in judge("game.jpg", "--effort", "0.000001").stdout


def test_the_text_leads_with_who_has_the_game():
    text = invoke(*TYPED, "--solve").stdout
    assert text.startswith("X wins whoever moves next.") and "(3,2 or 3,3)" in text


def test_a_certificate_is_about_one_board_and_spares_the_photo(game, picture):
    (game / "other.jpg").write_bytes(picture)
    assert "about one page" in judge("game.jpg", "other.jpg", "--certificate", "proof.json").stderr
    assert judge("game.jpg", "--certificate", "other.jpg").exit_code == 2
    assert invoke(*TYPED, "--certificate", "other.jpg").exit_code == 2
    assert (game / "other.jpg").read_bytes() == picture


def test_with_nothing_proved_no_certificate_is_written(tmp_path):
    done = invoke("position", "hex", "--size", 11, "--effort", 0.001, "--certificate", tmp_path / "proof.json")
    assert "raise --effort" in done.stdout and "No certificate was written" in done.stderr
    assert not (tmp_path / "proof.json").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_verify_reads_a_certificate_however_it_was_saved(tmp_path, encoding):
    text = json.dumps(json.loads(invoke(*TYPED, "--certificate", "-").stdout), indent=2)
    (tmp_path / "proof.json").write_text(text, encoding, newline="\r\n")
    assert invoke("verify", tmp_path / "proof.json").exit_code == 0


def test_verify_refuses_in_one_line(tmp_path):
    text = invoke(*TYPED, "--certificate", "-").stdout
    for name, changed in {"cut": text[:-9], "moved": text.replace('"5,5"', '"3,3"'), "large": text * 10**4}.items():
        (tmp_path / name).write_text(changed)
    for name in ("cut", "moved", "large", "missing"):
        done = invoke("verify", tmp_path / name)
        assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (1, "", 1)


def test_neither_a_plain_verdict_nor_verify_loads_the_search(tmp_path):
    invoke(*TYPED, "--certificate", tmp_path / "proof.json")
    for words in (TYPED, ("verify", str(tmp_path / "proof.json"))):
        loaded = run(*words, PYTHONPROFILEIMPORTTIME="1").stderr.decode()
        assert "scanjudge.solving.solution" in loaded and "scanjudge.solving.search" not in loaded
