"""What is settled never changes by itself. In a round robin of PLAYERS, game 1 is Ada (X) against Dev (O)."""

import json
import sqlite3
from contextlib import closing
from unittest import mock

import numpy as np
import pytest

from scanjudge.errors import UsageError
from scanjudge.pipeline import route
from scanjudge.tournament import Action
from tests.tournament.helpers import O_WINS, UNDER_WAY, X_WINS, choose, game, hand_in, make, run, sheet_of
from tests.tournament.pile import jpeg, legible, scanned


def withdraw(event, player):
    return event.decide(Action("withdraw", player=player))


def points(event):
    return {line.player: line.points for line in event.state().standings}


@pytest.fixture
def event(tmp_path):
    event = make(tmp_path, single=True)
    event.sheets()
    return event


@pytest.fixture
def swiss(tmp_path):
    event = make(tmp_path, system="swiss")
    event.sheets()
    return event


def finish(event):
    for missing in event.state().missing:
        hand_in(event, missing.number, X_WINS)


def test_wins_by_forfeit_outlast_the_winners_own_withdrawal(swiss):
    first = game(swiss, 1)
    withdraw(swiss, first.x)
    finish(swiss)
    swiss.pair()
    finish(swiss)
    before = swiss.state()
    withdraw(swiss, first.o)
    assert game(swiss, 1).winner == game(swiss, 2).winner == first.o
    assert [(s.rank, s.player, s.points) for s in swiss.state().standings] == [
        (s.rank, s.player, s.points) for s in before.standings
    ]


@pytest.mark.parametrize("marks", [{}, UNDER_WAY])
def test_a_no_shows_unused_sheet_gives_nobody_a_point(event, marks):
    withdraw(event, "Ada")
    assert hand_in(event, 1, marks).account == "set-aside"
    assert set(points(event).values()) == {0}
    assert (game(event, 1).status, event.state().review) == ("cancelled", ())


def test_a_late_sheet_against_a_forfeit_waits(event):
    hand_in(event, 3, X_WINS)
    leaver = game(event, 3).x
    other = next(g for g in event.state().missing if leaver in (g.x, g.o))
    withdraw(event, leaver)
    assert hand_in(event, other.number, X_WINS if other.x == leaver else O_WINS).account == "review"


@pytest.mark.parametrize("more", [{"5,5": "O"}, {"5,5": "O", "1,1": "X"}])
def test_a_won_sheet_stays_aside_with_more_marks_on_it(event, more):
    event.decide(Action("set-aside", scan=hand_in(event, 1, X_WINS).scan))
    assert hand_in(event, 1, X_WINS | more).account == "set-aside"
    assert game(event, 1).status == "missing"
    assert hand_in(event, 1, O_WINS).account == "counted"


def test_a_rejected_sheet_does_not_reopen_its_game(event):
    hand_in(event, 1, X_WINS)
    hand_in(event, 1, O_WINS)
    choose(event, "2")
    assert hand_in(event, 1, X_WINS | {"5,5": "O"}).account == "set-aside"
    assert game(event, 1).winner == "Dev"


def test_bringing_a_player_back_reopens_the_round_and_says_so(swiss):
    leaver = game(swiss, 1).x
    withdraw(swiss, leaver)
    assert leaver not in run("pairings", swiss.folder).stdout.replace(f"{leaver} withdrew", "")
    assert swiss.join(leaver).effects == ("Games 1 and 2: To be played.",)
    assert {g.status for g in swiss.state().games} == {"missing"}
    assert leaver in run("pairings", swiss.folder).stdout


def test_a_print_that_fails_pairs_nothing(swiss, tmp_path):
    finish(swiss)
    before = swiss.state()
    run("print", swiss.folder, "-o", tmp_path / "nowhere" / "x.pdf", code=1)
    assert swiss.state() == before


def test_an_output_that_fails_leaves_no_file_and_fixes_no_bracket(tmp_path):
    event = make(tmp_path, system="knockout")
    (tmp_path / "kept.json").write_text("{}")
    run("pairings", event.folder, "-o", "nowhere/x.pdf", code=1)
    for layout in ("new.json", "kept.json"):
        run("print", event.folder, "--ahead", "-o", "nowhere/x.pdf", "--layout", layout, code=1)
    run("print", event.folder, "-o", "x.pdf", "--layout", "nowhere/x.json", code=1)
    assert {path.name: path.read_text() for path in tmp_path.glob("*.*")} == {"kept.json": "{}"}
    event.join("Eve")
    assert "Eve" in event.state().bracket[0]


def test_a_round_can_be_taken_back_until_it_has_a_result(swiss):
    finish(swiss)
    swiss.pair()
    void = swiss.state().in_round(2)[0].number
    swiss.undo()
    assert swiss.state().rounds == 1
    swiss.pair()
    assert hand_in(swiss, void, X_WINS).account == "review"  # its number is not given again
    hand_in(swiss, swiss.state().missing[0].number, X_WINS)
    with pytest.raises(UsageError, match="has begun"):
        swiss.undo(swiss.state().history[-1].id)


def test_a_verdict_from_other_rules_is_worked_out_again(event):
    hand_in(event, 1, X_WINS)
    with closing(sqlite3.connect(event.folder / "tournament.sqlite")) as db, db:
        [(stored,)] = db.execute("SELECT verdict FROM scans")
        db.execute("UPDATE scans SET verdict = ?", [json.dumps(json.loads(stored) | {"winner": "O", "rules": "old"})])
    assert game(event, 1).winner == "Ada"


def test_a_file_that_is_replaced_while_it_is_read_blocks_nothing(event, tmp_path):
    photo, original, read = tmp_path / "photo.jpg", legible(sheet_of(event, 1), X_WINS), route._read
    photo.write_bytes(original)
    other = legible(sheet_of(event, 2), O_WINS)

    def replaced_first(*arguments):
        photo.write_bytes(other)
        return read(*arguments)

    with mock.patch.object(route, "_read", replaced_first):
        [page] = event.score([photo], jobs=1)
    assert page.account == "unreadable" and "changed" in page.message
    photo.write_bytes(original)
    assert [(page.account, page.game) for page in event.score([photo], jobs=1)] == [("counted", 1)]


@pytest.mark.parametrize("lose", [lambda path: path.unlink(), lambda path: path.write_bytes(path.read_bytes()[:999])])
def test_lost_evidence_comes_back_from_the_photo(event, lose):
    photo = legible(sheet_of(event, 1), X_WINS)
    event.score_upload(photo, "a.jpg")
    picture = event.picture(1)
    lose(next(event.folder.glob("evidence/*")))
    assert event.score_upload(photo, "a.jpg")[0].account == "repeat"
    assert event.picture(1) == picture


def test_so_does_that_of_the_one_sheet_that_version_1_took_from_a_photo_of_two(event):
    photo = jpeg(np.vstack([scanned(sheet_of(event, number), X_WINS) for number in (1, 2)]))
    with mock.patch("scanjudge.tournament.intake.Task", lambda ref, all_boards: route.Task(ref)):
        event.score_upload(photo, "a.jpg")
    picture = event.picture(1)
    next(event.folder.glob("evidence/*")).unlink()
    with mock.patch("scanjudge.tournament.intake.judge_page", wraps=route.judge_page) as judged:
        assert len(event.score_upload(photo, "a.jpg")) == 1 and event.picture(1) == picture
    assert judged.call_count == 1


def test_a_zeroed_photo_in_a_folder_is_damaged(event, tmp_path):
    (tmp_path / "pile").mkdir()
    (tmp_path / "pile" / "a.jpg").write_bytes(bytes(5000))
    assert [page.account for page in event.score([tmp_path / "pile"])] == ["unreadable"]


def test_a_name_that_cannot_be_decoded_is_refused(event):
    run("join", event.folder, "Zo\udceb", code=2)
    assert len(event.state().standings) == 4


def test_printing_replaces_no_other_kind_of_file(event, tmp_path):
    (tmp_path / "photos.zip").write_bytes(b"PK\x03\x04 photos")
    run("print", event.folder, "-o", "photos.zip", code=2)
    assert (tmp_path / "photos.zip").read_bytes() == b"PK\x03\x04 photos"


def test_the_standings_show_byes_and_games_in_review(tmp_path):
    event = make(tmp_path, ["Ada", "Ben", "Cleo", "Dev", "Eve"], system="swiss", single=True)
    hand_in(event, 1, X_WINS)
    hand_in(event, 2, X_WINS, doubts=["3,3"])
    shown = run("standings", event.folder).stdout
    assert "Byes" in shown and "review" in shown
    assert sum(line.in_review for line in event.state().standings) == 2
