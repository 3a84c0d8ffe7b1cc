"""The order of play in records, links, answers and an event's files."""

import io
import random
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from scanjudge import judge_position
from scanjudge.judging.order import narrowed
from scanjudge.judging.reading import Kinds
from scanjudge.judging.verdict import rule_on
from scanjudge.report.sgf import hexworld_link, sgf_bytes, zipped
from scanjudge.report.text import in_full
from scanjudge.tournament import Action, Tournament
from tests.cli.helpers import invoke, judge, photo
from tests.judging.numbered import random_game, sheet
from tests.report.open_spiel_replay import replayed
from tests.tournament.helpers import O_WINS, hand_in, make, run

GAME = ["1,3", "1,1", "2,3", "2,1", "3,3", "3,1", "4,3", "4,1", "5,3"]


def numbered(moves, size=5, **more):
    return narrowed(sheet({id: number for number, id in enumerate(moves, 1)}, size=size, **more))


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_records_of_numbered_sheets_replay_in_open_spiel():
    dice = random.Random(19)
    for size in (3, 5, 7, 11) * 5:
        moves = random_game("hex", size, dice)
        result = rule_on(numbered(moves, size, ticked=("swapped",) * dice.randrange(2)))
        assert result.winner and replayed(sgf_bytes(result)) == (moves, result.winner)


def test_a_swap_is_written_as_hexgui_and_hexworld_read_it():
    result = judge_position("hex", 3, moves="b1 swap a2 b2")
    assert sgf_bytes(result) == b"(;FF[4]GM[11]SZ[3]CA[UTF-8];B[b1];W[swap-sides];W[a2];B[b2])\n"
    assert hexworld_link(result) == "https://hexworld.org/board/#3nc1,b1:Sa2b2"


def test_records_of_other_boards_and_of_a_game_that_o_started():
    assert replayed(sgf_bytes(judge_position("hex", 5, inner=3, moves="b1 a2 b2 c2 b3")))[1] == "X"
    across = rule_on(numbered([id[::-1] for id in GAME], sides="columns"))
    assert replayed(sgf_bytes(across)) == (GAME, across.winner)
    assert hexworld_link(rule_on(numbered(GAME[:2]), answers={"1,3": "O", "1,1": "X"})).endswith(",:pc1a1")


@pytest.mark.parametrize(
    ("word", "swap", "marks", "nodes", "link"),
    [
        ("swap", "sides", {"1,3": "X", "2,2": "O"}, ";B[c1];W[swap-sides];W[b2]", "c1:Sb2"),
        ("swap-sides", "sides", {"1,3": "X", "2,2": "O"}, ";B[c1];W[swap-sides];W[b2]", "c1:Sb2"),
        ("swap-pieces", "pieces", {"3,1": "O", "2,2": "X"}, ";B[c1];W[swap-pieces];B[b2]", "c1:sb2"),
    ],
)
def test_both_kinds_of_swap_are_played_and_named(word, swap, marks, nodes, link):
    result = judge_position("hex", 3, moves=f"c1 {word} b2")
    assert {id: mark for id, mark in result.cells.items() if mark != "empty"} == marks
    assert (result.to_json()["swap"], result.warnings, result.doubtful) == (swap, (), ())
    assert f"Swap: swap-{swap}." in in_full(result)
    assert sgf_bytes(result).decode().endswith(f"{nodes})\n") and hexworld_link(result).endswith(f",{link}")


def test_swap_pieces_frees_the_first_cell_and_may_be_the_last_move():
    assert judge_position("hex", 3, moves="c1 swap-pieces c1").cells["1,3"] == "X"
    result = judge_position("hex", 3, moves="c1 swap-pieces")
    assert (result.cells["3,1"], result.doubtful, result.warnings) == ("O", (), ())


@pytest.mark.parametrize(
    ("moves", "winner"),
    [("c1 resign", "X"), ("c1 b2 Resign", "O"), ("c1 swap resign", "X"), ("c1 swap-pieces resign", "O")],
)
def test_the_player_to_move_resigns(moves, winner):
    result = judge_position("hex", 3, moves=moves)
    assert (result.status, result.outcome.winner, result.outcome.by) == ("open", winner, "resignation")
    assert f"RE[{'B' if winner == 'X' else 'W'}+Resign]" in sgf_bytes(result).decode()


@pytest.mark.parametrize(
    ("reading", "answers"),
    [
        (sheet({"1,3": "X", "2,1": "O"}, sides="unknown"), {"x-sides": "columns"}),
        (sheet({"1,3": "X", "2,1": "O"}, kinds=Kinds((("1,3",), ("2,1",)), ("", ""), False)), {"1,3": "O"}),
        (sheet({"1,3": ("O", 1), "2,1": 2, "2,2": 3}), {"1,3": "O", "2,1": "X"}),
    ],
    ids=["sides", "initials", "numbers"],
)
def test_no_position_is_exported_while_it_could_be_another_game(reading, answers):
    result = rule_on(reading)
    assert result.status == "open" and hexworld_link(result) is None
    assert b"[c1]" not in sgf_bytes(result) and b"[a3]" not in sgf_bytes(result)
    assert hexworld_link(rule_on(reading, answers=answers))


def test_the_command_prints_the_link_and_says_if_it_is_only_the_position():
    game, position = (invoke("position", "hex", flag, "c1 a1").stdout for flag in ("--moves", "--x"))
    assert "Replay the game in HexWorld: https://hexworld.org/board/#5nc1,c1a1\n" in game
    assert "Open the position in HexWorld (not the order of play): https://" in position


def test_cells_typed_in_letters_are_answered_in_letters():
    text = invoke("position", "hex", "--size", 3, "--moves", "b1 a2 b2 c2 b3", "--claim", "b1 b3").stdout
    assert "Chain: b1 b2 b3\nMoves: b1 a2 b2 c2 b3" in text and "b1 and b3 share no edge" in text
    assert "Chain: (1,2) (2,2) (3,2)" in invoke("position", "hex", "--size", 3, "--x", "1,2 2,2 3,2").stdout
    unclear = replace(rule_on(sheet({"1,3": (1, 3), "1,1": 2, "2,3": (3, 1)})), source="1,3.jpg")
    text = in_full(unclear, command="scanjudge 1,3.jpg", typed=["a1"])
    assert "from 1,3.jpg" in text and "scanjudge 1,3.jpg --set c1=1 --set c2=3" in text


def test_a_zip_has_safe_and_distinct_names():
    titles = ["../../etc/x", "CON", "con", "C:\\a\nb\udc80", "Zoë", "", "x" * 999]
    names = list(members(zipped((number, title, b"") for number, title in enumerate(titles, 1))))
    assert names[:6] == ["001-etc-x.sgf", "002-CON.sgf", "003-con.sgf", "004-C-a-b.sgf", "005-Zoë.sgf", "006.sgf"]
    assert len(names[6]) < 80


def test_a_pile_gives_a_zip_of_one_file_a_game_and_replaces_no_other_zip():
    pile = photo(Path("a/game.jpg")), photo(Path("b/game.jpg")), "--no-overlay", "--sgf"
    assert "HexGui" not in judge(*pile, "pile.zip").stderr
    assert "holds 2 games, and HexGui opens only the first" in judge(*pile, "pile.sgf").stderr
    games = members(Path("pile.zip").read_bytes())
    assert list(games) == ["001-game.sgf", "002-game.sgf"] and b"".join(games.values()) == Path("pile.sgf").read_bytes()
    assert invoke("position", "hex", "--sgf", "pile.zip").exit_code == 0
    with zipfile.ZipFile("photos.zip", "w") as archive:
        archive.write("a/game.jpg")
    assert "would be lost" in judge(*pile, "photos.zip").stderr
    assert list(members(Path("photos.zip").read_bytes())) == ["a/game.jpg"]


@pytest.fixture
def event(tmp_path):
    event, reading = make(tmp_path, ["A/da", "Ben", "Cleo", "Dev"], single=True, pie=True), numbered(GAME)
    hand_in(event, 1, reading.marks, ticked=["swapped"], numbers=reading.numbers, looks=reading.looks)
    hand_in(event, 2, O_WINS)
    return Tournament(event.folder)


def test_an_event_keeps_the_order_with_the_reading(event):
    assert "HexGui opens only the first" in run("standings", event.folder, "-o", "games.sgf").stderr
    run("standings", event.folder, "-o", "games.zip")
    games = members(Path("games.zip").read_bytes())
    assert list(games) == ["001-Dev-v-A-da.sgf", "002-Ben-v-Cleo.sgf"]
    first, second = games.values()
    assert replayed(first) == (GAME, "X") and b"W[swap-sides]" in first and b"AB[" in second
    event.decide(Action("swap", 1, value="no"))
    assert b"swap" not in event.export("sgf")
    page = event.export("html").decode()
    assert [page.count(words) for words in ("Step through", "Replay the game", "not the order of play")] == [1, 1, 1]
