import csv
import shlex
from pathlib import Path

import pytest

from scanjudge.files.images import to_jpeg
from scanjudge.games import board_spec
from scanjudge.sheets.sheet import Sheet
from scanjudge.vision import find
from tests.cli.helpers import CHAIN, X_WINS, invoke, judge, photo, pile, rows
from training.pictures.simulate import photograph

FIELDS = "schema source page game size status winner chain cells links doubtful decisive ticked claim warnings error"


def test_a_photo_with_no_flags():
    done = invoke(photo(Path("game.jpg")))
    assert (done.exit_code, done.stderr) == (0, "")
    assert done.stdout.startswith("X wins")
    assert "Chain: (1,3) (2,3) (3,3) (4,3) (5,3)\n" in done.stdout
    assert done.stdout.endswith("Overlay: game.verdict.jpg\n")
    assert Path("game.verdict.jpg").is_file()


def test_json_has_a_line_for_every_page_in_order_and_a_bad_file_stops_nothing():
    Path("empty.jpg").touch()
    Path("cut.jpg").write_bytes(photo(Path("a.jpg")).read_bytes()[:20000])
    done = judge("missing.jpg", "empty.jpg", pile(Path("p.pdf")), "cut.jpg", "./a.jpg", "--json", "--no-overlay")
    assert [(row["source"], row["page"], row["winner"] or row["error"]["code"]) for row in rows(done)] == [
        *(("missing.jpg", 1, "bad-file"), ("empty.jpg", 1, "bad-file")),
        *(("p.pdf", 1, "X"), ("p.pdf", 2, "no-board"), ("p.pdf", 3, "X")),
        *(("cut.jpg", 1, "bad-file"), ("./a.jpg", 1, "X")),
    ]
    assert all(row.keys() >= set(FIELDS.split()) for row in rows(done))
    assert rows(done)[-1]["chain"] == CHAIN
    assert done.exit_code == 1
    assert not list(Path().glob("*.verdict.*"))


def test_several_pages_get_a_line_each():
    done = judge(pile(Path("p.tif")), photo(Path("a.jpg")), "--no-overlay")
    assert [line.split(":")[0] for line in done.stdout.splitlines()] == [
        *(f"p.tif, page {page}" for page in (1, 2, 3)),
        "a.jpg",
    ]
    assert done.stderr == "4 pages: 3 won, 1 unreadable.\n"


def test_a_doubt_is_answered_by_the_command_that_it_suggests():
    done = invoke(photo(Path("game.jpg"), covered=("3,3",)))
    assert done.exit_code == 3
    suggested = [shlex.split(line) for line in done.stdout.splitlines() if "--set" in line]
    assert suggested == [["scanjudge", "game.jpg", "--set", f"3,3={mark}"] for mark in ("X", "O", "empty")]
    for answer, status in (("3,3=X", "won"), ("c3=o", "open"), ("(3, 3) = empty", "open")):
        done = invoke("game.jpg", "--set", answer, "--json")
        assert (done.exit_code, rows(done)[0]["status"], rows(done)[0]["answered"]) == (0, status, ["3,3"])
    assert judge("game.jpg", "missing.jpg").exit_code == 1


def test_a_claim_is_checked_on_one_page_of_a_pile():
    (row,) = rows(invoke(pile(Path("p.pdf")), "--page", 3, "--claim", "1,3 2,3 2,2", "--json"))
    assert (row["page"], row["claim"]["valid"]) == (3, False)
    assert "wins anyway" in row["claim"]["reason"]
    assert [path.name for path in Path().glob("*.jpg")] == ["p.p3.verdict.jpg"]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ("a.jpg b.jpg --claim 1,1", "one page"),
        ("p.pdf --set 1,1=X", "--page"),
        ("p.pdf --board 2", "one page"),
        ("p.pdf --page 4", "1 to 3"),
        ("p.pdf a.jpg --page 1", "one file"),
        ("a.jpg --set 1,1", "2,3=X"),
        ("a.jpg --set 1,1=Z", "not a mark"),
        ("a.jpg --set 1,1=X --set 1,1=O", "both"),
        ("a.jpg --set 9,9=X", "is not on"),
        ("a.jpg --claim 9,9", "is not on"),
        ("a.jpg --overlay o.jpg --no-overlay", "contradict"),
        ("a.jpg --overlay o.txt", ".jpg or .png"),
        ("a.jpg --overlay a.jpg", "an input"),
        ("a.jpg --overlay b.jpg", "would be lost"),
        ("a.jpg b.jpg --overlay p.pdf", "folder"),
        ("--csv a.jpg b.jpg", "would be lost"),
        (". --csv p.pdf", "an input"),
        ("a.jpg --sgf b.jpg", "would be lost"),
        ("a.jpg --sgf same --csv ./same", "two outputs"),
        ("prnt hex --size 5", "scanjudge print"),
        ("hex", "scanjudge print hex"),
        ("judge a.jpg", "just its name"),
        ("help", "--help"),
    ],
)
def test_wrong_usage_gets_one_line_and_changes_no_file(args, words):
    files = {path: path.read_bytes() for path in (photo(Path("a.jpg")), photo(Path("b.jpg")), pile(Path("p.pdf")))}
    done = invoke(*args.split())
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert words in done.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == files


def test_a_file_may_be_named_like_a_command():
    assert invoke(photo(Path("prnt")), "--no-overlay").stdout.startswith("X wins")


def test_a_folder_with_no_pictures_is_no_success():
    done = invoke(".")
    assert (done.exit_code, done.stdout) == (1, "")
    assert "nothing to judge" in done.stderr


def test_csv_has_a_row_a_page_and_names_stay_text():
    done = judge(photo(Path("=1+1 é.jpg")), pile(Path("p.pdf"), 2), "--csv", "results.csv", "--no-overlay")
    with Path("results.csv").open(encoding="utf-8-sig", newline="") as file:
        table = [(row["source"], row["page"], row["winner"], row["error"]) for row in csv.DictReader(file)]
    assert table == [("'=1+1 é.jpg", "1", "X", ""), ("p.pdf", "1", "X", ""), ("p.pdf", "2", "", "no-board")]
    assert done.stdout.count("\n") == 3


def test_verdicts_are_printed_though_the_table_cannot_be_written():
    done = invoke(photo(Path("a.jpg")), "--csv", "nowhere/results.csv")
    assert done.stdout.startswith("X wins")
    assert (done.exit_code, done.stderr.count("\n")) == (1, 1)


def test_sgf_is_for_hex_only():
    done = invoke(photo(Path("a.jpg")), "--sgf", "-")
    assert done.stdout == "(;FF[4]GM[11]SZ[5]CA[UTF-8]RE[B+];AB[c1][c2][c3][c4][c5]AW[a2][b2][d3][e3]PL[W])\n"
    Path("y.jpg").write_bytes(to_jpeg(photograph(Sheet(board_spec("y", 7)), X_WINS)))
    done = invoke("y.jpg", "--sgf", "y.sgf")
    assert (done.exit_code, Path("y.sgf").exists()) == (0, False)
    assert "Y 7" in done.stdout and "only Hex" in done.stderr
    typed = invoke("position", "y", "--sgf", "y.sgf")
    assert (typed.exit_code, Path("y.sgf").exists(), typed.stderr) == (0, False, done.stderr)


@pytest.mark.parametrize("word", ["solve", "claim", "json"])
def test_an_option_typed_as_a_command_is_suggested_and_writes_nothing(word):
    done = invoke(word, photo(Path("a.jpg")))
    assert (done.exit_code, Path("a.verdict.jpg").exists()) == (2, False)
    assert f"scanjudge photo.jpg --{word}" in done.stderr


def test_a_fault_on_one_page_does_not_stop_the_next(monkeypatch):

    readers = iter([lambda *_: 1 / 0, find.find_boards])
    monkeypatch.setattr(find, "find_boards", lambda *given: next(readers)(*given))
    first, second = rows(judge(photo(Path("a.jpg")), photo(Path("b.jpg")), "--json", "--no-overlay"))
    assert (first["error"]["code"], second["winner"]) == ("internal-error", "X")
