"""A class cup in one lesson. The pictures are simulated, from the real PDF and its layout file."""

import csv
import json
import re
import shlex
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import pypdfium2
import pytest

from benchmarks.games import hex_game, truth_of
from scanjudge.errors import ScanjudgeError, UsageError
from scanjudge.files.images import to_jpeg
from scanjudge.games.board import Cell
from scanjudge.tournament import Action, Tournament
from tests.printing.pages import pictures, texts
from tests.tournament.helpers import O_HAS_IT, O_WINS, OPEN, X_HAS_IT, X_WINS, game, hand_in, make, run, sheet_of
from training.page.canvas import Canvas
from training.pictures.simulate import HANDS, SCALE, photograph, view
from training.pictures.tables import on_a_table

CLASS = [f"Pupil {chr(65 + k // 5)}{chr(97 + k % 5)}" for k in range(28)]
AT_THE_BELL = {2: (X_HAS_IT, 1), 7: (O_HAS_IT, 0), 11: (OPEN, 0.5)}  # by table: its marks, and what X must get


def command(*words, code=0):
    return run(words[0], "cup", *words[1:], code=code).output


def tables(round):
    """Who has X and O at each table, as the wall list says."""
    command("pairings", "--round", round, "-o", "wall.csv")
    rows = csv.DictReader(Path("wall.csv").read_text(encoding="utf-8-sig").splitlines())
    return {int(row["Table"]): (row["X"], row["O"]) for row in rows if row["Table"]}


def play(picture, layout, seated, rng, points):
    page = Canvas.of(picture, np.zeros(2), SCALE)
    for board in (board for board in layout["boards"] if board["table"] in seated):
        marks, x_gets = AT_THE_BELL.get(board["table"]) or (hex_game(5, rng, short=0), None)
        x_gets = float(truth_of(5, marks).winner == "X") if x_gets is None else x_gets
        for player, won in zip(seated[board["table"]], (x_gets, 1 - x_gets), strict=True):
            points[player].append(won)
        for cell in board["cells"]:
            if mark := marks.get(cell["id"]):
                replace(HANDS[mark], wild=0.0).put(
                    page, Cell(cell["id"], tuple(cell["center"]), tuple(map(tuple, cell["polygon"]))), mark, rng
                )
    return page.pixels


def photos(pages, rng):
    """Two pages whole, and the boards of the others cut out and laid on a table."""
    *whole, cut, last = pages
    pieces = [piece for page in (cut, last) for half in np.array_split(page, 2) for piece in np.array_split(half, 2, 1)]
    return [*(view(page, rng, 2400) for page in whole), view(on_a_table(pieces[:6], 3, rng)[0], rng, 3200)]


def test_28_pupils_play_three_rounds_from_one_print():
    Path("class.txt").write_text("\n".join(CLASS))
    format = "--system", "swiss", "--rounds", 3, "--per-page", 4, "--single"
    assert "3 rounds, 42 games and 12 pages" in command("new", "--roster", "class.txt", *format)
    command("print", "--ahead", "-o", "all.pdf", "--layout", "all.json")
    layouts = json.loads(Path("all.json").read_text())["pages"]
    printed = list(zip(pictures(Path("all.pdf").read_bytes(), SCALE), layouts, strict=True))
    assert len(printed) == 12 and {board["players"] for page in layouts for board in page["boards"]} == {None}

    (ill, partner), (away, other), (late, waiting) = (tables(1)[table] for table in (1, 6, 9))
    [offer] = re.findall("tournament match cup (.*)", command("absent", ill, away, "--round", "1-3"))
    command("match", *shlex.split(offer))
    assert {partner, other} in map(set, tables(1).values())
    command("absent", late)
    assert "To be played" in command("join", late) and tables(1)[9] == (late, waiting)

    rng, points = np.random.default_rng(0), defaultdict(list)
    for round in (1, 2, 3):
        seated = tables(round)
        pages = [play(*page, seated, rng, points) for page in printed if page[1]["boards"][0]["round"] == round]
        for k, photo in enumerate(photos(pages, rng)):
            Path(f"{round}-{k}.jpg").write_bytes(to_jpeg(photo, 90))
        scored = command("score", *Path().glob(f"{round}-*.jpg"), "--jobs", 1)
        assert "14 boards: 10 counted, 3 still being played, 1 unused." in scored
        assert "2 games adjudicated and 1 game drawn" in command("close", "--rest", "draw")
        assert round == 3 or "printed already" in command("pair")

    standings = json.loads(command("standings", "--json"))["standings"]
    assert {line["player"]: (line["played"], line["losses"], line["points"]) for line in standings} == {
        p: (0 if p in (ill, away) else 3, points[p].count(0), sum(points[p])) for p in CLASS
    }
    assert [line["points"] for line in standings] == sorted(map(sum, points.values()), reverse=True)
    assert "Every game has a result." in command("standings")


def test_the_plan_comes_before_anything_is_made():
    Path("class.txt").write_text("\n".join(CLASS))
    shown = run("new", "cup", "--roster", "class.txt", "--plan").stdout
    assert "27 rounds, 756 games and 756 pages" in shown and "--system swiss --rounds 3 --per-page 4" in shown
    assert not Path("cup").exists()
    assert "choose a Swiss" in run("new", "cup", "--roster", "class.txt", "--rounds", 3, code=2).stderr
    assert (
        "the most that fits is 2"
        in run("new", "cup", "--roster", "class.txt", "--size", 11, "--per-page", 6, code=2).stderr
    )


@pytest.mark.parametrize("system", ["round-robin", "swiss", "knockout"])
@pytest.mark.parametrize("players", [2, 5, 12])
def test_the_plan_is_what_gets_printed(tmp_path, system, players):
    event = make(tmp_path, CLASS[:players], system=system, per_page=4)
    plan, printouts = Tournament.plan(event.settings, players), []
    for round in range(1, plan.rounds + 1):
        printouts.append(event.sheets(round))
        for each in printouts[-1].games:
            event.decide(Action("award", each.number, player=min(each.x, each.o)))
    assert event.state().planned_rounds == plan.rounds
    assert (sum(len(p.games) for p in printouts), sum(len(texts(p.pdf)) for p in printouts)) == (plan.games, plan.pages)
    for page in (page["boards"] for printout in printouts for page in printout.layout["pages"]):
        assert [board["table"] for board in page[::2]] == [board["table"] for board in page[1::2]]


def test_an_unused_board_is_no_question(tmp_path):
    event = make(tmp_path, per_page=4)
    assert hand_in(event, 1, {}).account == "unused"
    assert (game(event, 1).status, event.state().review) == ("missing", ())
    assert hand_in(event, 1, X_WINS).account == "counted"


@pytest.mark.parametrize("pie", [False, True])
def test_a_sheet_with_no_box_for_a_swap_counts_unless_it_should_have_one(tmp_path, pie):
    event = make(tmp_path, pie=pie)
    assert ("Sides swapped" in texts(event.sheets(1).pdf)[0]) == pie
    photo = to_jpeg(photograph(sheet_of(event, 1), X_WINS, pie=False))
    assert event.score_upload(photo, "a.jpg")[0].account == ("review" if pie else "counted")


def test_a_knockout_is_seeded_gives_byes_and_decides_a_level_match(tmp_path):
    event = make(tmp_path, list("ABCDEF"), system="knockout")
    assert event.state().bracket[0] == ("A", "", "D", "E", "B", "", "C", "F")
    for number, marks in enumerate((X_WINS, X_WINS, O_WINS, X_WINS), 1):
        hand_in(event, number, marks)
    with pytest.raises(ScanjudgeError, match="no result"):
        event.pair()
    [decider] = event.sheets().games
    assert (decider.x, decider.o, decider.decider) == ("D", "E", True)
    assert "(decider, round 1" in run("standings", event.folder).stdout
    overruled = event.decide(Action("award", 2, player="D"))
    assert game(event, decider.number).status == "cancelled"
    event.undo(overruled.id)
    hand_in(event, decider.number, O_WINS)
    assert [(g.x, g.o) for g in event.sheets().games[::2]] == [("A", "E"), ("B", "F")]
    event.decide(Action("withdraw", player="A"))
    for _ in range(2):
        for each in event.state().missing:
            event.decide(Action("award", each.number, player="B"))
        event.sheets()
    state = event.state()
    assert [(line.rank, line.player) for line in state.standings] == [
        (1, "B"),
        (2, "E"),
        (3, "F"),
        (4, "C"),
        (4, "D"),
        (6, "A"),  # who had a bye, and withdrew without playing
    ]
    assert not state.can_pair and "Winner" in texts(event.pairing_list(3))[-1]
    with pytest.raises(UsageError, match="bracket is fixed"):
        event.join("G")
    event.decide(Action("award", 3, player="C"))
    event.decide(Action("award", 4, player="C"))
    assert event.state().bracket[1:] == (("A", "E", "B", "C"), ("E", None), (None,))
    assert [asked.kind for asked in event.state().review] == ["bracket"]


def test_a_player_misses_one_round_and_is_back_for_the_next(tmp_path):
    event = make(tmp_path, CLASS[:7], system="swiss", single=True, rounds=4)
    away, playing = CLASS[0], []
    event.sheets()
    run("absent", event.folder, away, "--round", 2)
    for round in (1, 2, 3):
        playing.append(any(away in (g.x, g.o) for g in event.sheets(round).games))
        if round == 3:
            assert "Cancelled" in run("absent", event.folder, away).stdout
        for each in event.state().missing:
            hand_in(event, each.number, X_WINS)
    [line] = [line for line in event.state().standings if line.player == away]
    assert (playing, line.played, line.byes, line.withdrawn) == ([True, False, True], 1, 0, False)


def test_ratings_seed_the_field_and_give_a_performance():
    Path("club.csv").write_text("name;Rating\nAda;1200\nBen;\nCleo;1.800\nDev;1500,4\nEve;5k\n")
    made = run("new", "cup", "--roster", "club.csv", "--single")
    assert "seeded by rating: Cleo; Dev; Ada; Ben; Eve" in made.stdout and "Eve: 5k" in made.stderr
    event = Tournament("cup")
    for each in event.state().games:
        event.decide(Action("award", each.number, player=min(each.x, each.o)))
    performance = {line.player: line.performance for line in event.state().standings}
    assert performance == {"Ada": 2050, "Ben": None, "Cleo": 1350, "Dev": 1100, "Eve": None}
    assert "Performance" in run("standings", "cup").stdout
    Path("class.txt").write_text("Ada\nBen")
    assert "seeded in the roster's order" in run("new", "other", "--roster", "class.txt").stdout


@pytest.mark.parametrize("rating", ["1.500E+03", "\uff11\uff15\uff10\uff10", "1 500"])
def test_a_rating_is_the_same_however_it_was_saved(rating):
    Path("club.csv").write_text(f"name,rating\nAda,1400\nBen,{rating}\n", encoding="utf-8")
    run("new", "cup", "--roster", "club.csv", "--encoding", "utf-8")
    assert {line.player: line.rating for line in Tournament("cup").state().standings} == {"Ada": 1400, "Ben": 1500}


def test_under_the_pie_rule_it_is_the_opening_that_alternates(tmp_path):
    event = make(tmp_path, system="swiss", single=True, pie=True)
    first, second = event.sheets().games
    hand_in(event, first.number, X_WINS, ticked=["swapped"])
    hand_in(event, second.number, O_WINS, ticked=["swapped"])
    assert {g.x for g in event.sheets().games} == {first.o, second.o}


def test_the_wall_list_is_in_large_type(tmp_path):
    with pypdfium2.PdfDocument(make(tmp_path, CLASS, system="swiss").pairing_list(1)) as document:
        text = document[0].get_textpage()
        _, bottom, _, top = text.get_charbox(text.get_text_range().index("Pupil"))
        assert len(document) == 1 and (top - bottom) * 25.4 / 72 > 6
