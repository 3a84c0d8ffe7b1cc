"""From the roster to the standings, by the commands and the real reader, on simulated pictures."""

import itertools
import json
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest

from scanjudge.files.decoders import open_document
from scanjudge.games import NAMES, board_of, board_spec, game_named
from scanjudge.sheets.sheet import Sheet
from scanjudge.tournament import Tournament
from tests.tournament.helpers import UNDER_WAY, WINS, X_WINS, choose, game, hand_in, make, position, run, sheet_of
from tests.tournament.pile import BLANK, jpeg, scanned, write_pdf
from tests.vision.helpers import read_picture


def printed_sheets(pdf):
    """What each page's code says, as the reader finds it."""
    with open_document(pdf) as document:
        return [read_picture(document.picture(page)).sheet for page in range(1, len(document) + 1)]


def test_a_shuffled_pile_gives_the_standings_of_an_independent_count(tmp_path):
    folder, rng = tmp_path / "cup", random.Random(4)
    (tmp_path / "players.csv").write_bytes("Spring Cup\n\nNr;NAME\n1;Ada\n2;Zoë\n3;Søren\n4;=1+1\n".encode("cp1252"))
    run("new", folder, "--roster", tmp_path / "players.csv", "--pie")
    run("print", folder, "-o", tmp_path / "sheets.pdf", "--layout", tmp_path / "sheets.json")
    seats = [page["players"] for page in json.loads((tmp_path / "sheets.json").read_text())["pages"]]
    sheets = printed_sheets(tmp_path / "sheets.pdf")
    assert len(set(sheets)) == len(seats) == 12

    lost, resigned, swapped, covered, upside_down, repeated = range(6)
    pile, wins, played = [BLANK] * 3, Counter(), Counter()
    for k, (sheet, players) in enumerate(zip(sheets, seats, strict=True)):
        mark = winner = rng.choice("XO")
        if k == lost:
            continue
        if k == covered:
            pile.append(scanned(sheet, X_WINS, k, covered=["3,3"]))
            continue
        if k == resigned:
            picture, winner = scanned(sheet, UNDER_WAY, k, ticked=["x-resigns"]), "O"
        elif k == swapped:
            picture, winner = scanned(sheet, WINS[mark], k, ticked=["swapped"]), {"X": "O", "O": "X"}[mark]
        else:
            picture = scanned(sheet, WINS[mark], k)
        pile += [np.rot90(picture, 2)] if k == upside_down else [picture] * (2 if k == repeated else 1)
        wins[players[winner]] += 1
        played.update(players.values())
    pile.append(scanned(replace(sheets[lost], event=sheets[lost].event ^ 1), X_WINS))
    rng.shuffle(pile)
    write_pdf(tmp_path / "pile.pdf", pile)

    def check(review):
        data = json.loads(run("standings", folder, "--json").stdout)
        assert {row["player"]: (row["wins"], row["played"]) for row in data["standings"]} == {
            name: (wins[name], played[name]) for name in ("Ada", "Zoë", "Søren", "=1+1")
        }
        assert [row["wins"] for row in data["standings"]] == sorted(row["wins"] for row in data["standings"])[::-1]
        assert [row["players"] for row in data["missing"]] == [seats[lost]]
        assert [row["game"] for row in data["review"]] == review

    lines = [
        json.loads(line) for line in run("score", folder, tmp_path / "pile.pdf", "--json", code=3).stdout.splitlines()
    ]
    assert [line["page"] for line in lines] == list(range(1, len(pile) + 1))
    expected = {"counted": 10, "repeat": 1, "review": 1, "other-event": 1, "no-board": 3}
    assert Counter(line["account"] for line in lines) == expected
    check([sheets[covered].number])

    run("answer", folder, sheets[covered].number, "3,3=X")
    wins[seats[covered]["X"]] += 1
    played.update(seats[covered].values())
    (tmp_path / "again.jpg").write_bytes(jpeg(scanned(sheets[covered], X_WINS, 99, covered=["3,3"])))
    assert "13 repeated" in run("score", folder, tmp_path / "pile.pdf", tmp_path / "again.jpg").stderr
    check([])
    assert Tournament(folder).export("html").count(b"<img") == 11


def test_a_bad_file_is_told_and_stops_nothing(tmp_path):
    event = make(tmp_path)
    (tmp_path / "good.jpg").write_bytes(photo := jpeg(scanned(sheet_of(event, 1), X_WINS)))
    (tmp_path / "copy.jpg").write_bytes(photo)
    (tmp_path / "cut.jpg").write_bytes(photo[:300])
    names = [tmp_path / name for name in ("cut.jpg", "gone.jpg", "good.jpg", "copy.jpg", "cup/evidence")]
    (event.folder / "evidence").mkdir()
    lines = run("score", event.folder, *names, "--json", code=1).stdout.splitlines()
    assert [json.loads(line)["account"] for line in lines] == ["unreadable", "unreadable", "counted", "repeat"]
    assert "own copy" in run("score", event.folder, names[-1], code=1).stderr


def decided(spec, rng):
    """A position of random play in which somebody has won. Where each has links of their own, they take turns."""
    rules, board = game_named(spec.game), board_of(spec)
    while True:
        marks, places = board.blank(), [id for id, mark in board.blank().items() if mark == "empty"]
        rng.shuffle(places)
        if not board.cells:
            own = ([id for id in places if board.link[id].players == (player,)] for player in "XO")
            places = [id for turn in zip(*own, strict=True) for id in turn]
        turns = itertools.cycle("XO")
        for id in places:
            marks[id] = "drawn" if id in board.link else next(turns)
            if winner := rules.outcome(board, marks).winner:
                return marks, winner


@pytest.mark.parametrize("name", NAMES)
def test_every_game_prints_counts_and_reports(tmp_path, name):
    rules = game_named(name)
    spec = board_spec(name, min(rules.default_size, 6) if 6 in rules.sizes else None)
    event = make(tmp_path, ["Ada", "Ben"], spec, single=True)
    assert "Ben" in pypdfium2.PdfDocument(event.sheets().pdf)[0].get_textpage().get_text_range()
    marks, winner = decided(spec, random.Random(1))
    assert hand_in(event, 1, marks).account == "counted"
    assert game(event, 1).winner == {"X": "Ada", "O": "Ben"}[winner]
    assert b"<img" in event.export("html")


def test_a_doubtful_link_is_asked_as_a_link(tmp_path):
    event = make(tmp_path, board=board_spec("gale", 3))
    marks, _ = decided(event.settings.board, random.Random(1))
    drawn = [id for id, mark in marks.items() if mark == "drawn"]
    hand_in(event, 1, marks, doubts=drawn)
    while review := event.state().review:
        assert [choice.key for choice in review[0].choices] == ["d", "e", "a"]
        choose(event, "d")
    assert game(event, 1).status == "done"


def test_a_drawn_board_is_half_a_point_each(tmp_path):
    spec, rng = board_spec("havannah", 3), random.Random(0)
    board, event = board_of(spec), make(tmp_path, board=spec)
    while True:
        cells = rng.sample(list(board.cell), len(board.cell))
        marks = position(" ".join(cells[::2]), " ".join(cells[1::2]))
        if game_named("havannah").outcome(board, marks).status == "drawn":
            break
    hand_in(event, 1, marks)
    hand_in(event, 2, marks, ticked=["x-resigns"])
    assert (game(event, 1).points, game(event, 2).status) == ((0.5, 0.5), "review")


def test_an_event_with_counters(tmp_path):
    event = make(tmp_path, ["Ada", "Ben"], counters=True, paper="letter")
    sheet = printed_sheets(event.sheets(games=[2]).pdf)[0]
    assert replace(sheet, event=0) == Sheet(event.settings.board, "letter", True, 0, 2)
    assert event.score_upload(jpeg(scanned(sheet, X_WINS)), "stones.jpg")[0].account == "counted"
    assert game(event, 2).winner == "Ben"
