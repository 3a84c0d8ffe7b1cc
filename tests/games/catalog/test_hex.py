"""Hex against an independent engine and real games, its properties, and its variants."""

import itertools
import json
import random
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scanjudge.errors import UsageError
from tests.games.open_spiel import import_open_spiel
from tests.games.positions import assert_certified, codes, doubted, game_and_board, judged, typed, verdict

RECORDS = Path(__file__).parents[4] / "shared" / "games" / "hex-olympiad.jsonl"
SEEDED = settings(derandomize=True, deadline=None, max_examples=80)
STEPS = {(0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1)}


def place(id):
    return tuple(map(int, id.split(",")))


def positions(sizes, marks):
    def of_size(n):
        return st.tuples(st.just(n), st.lists(st.sampled_from(marks), min_size=n * n, max_size=n * n))

    return sizes.flatmap(of_size)


def test_a_straight_chain_wins():
    result = judged("hex", 5, "1,3 2,3 3,3 4,3 5,3", "2,1 2,2 3,4 3,5")
    assert (result.winner, result.chain, result.warnings) == ("X", ("1,3", "2,3", "3,3", "4,3", "5,3"), ())


def test_the_long_diagonal_is_no_chain():
    result = judged("hex", 5, "1,1 2,2 3,3 4,4 5,5", "2,1 3,1 4,1 5,1")
    assert (result.status, result.chain) == ("open", ())
    assert result.verdict == "No winner yet: X lacks 4 cells, O lacks 4 cells."


@pytest.mark.parametrize("size", [3, 5, 8, 11])
def test_agrees_with_open_spiel_after_every_move(size):
    pyspiel = import_open_spiel()
    game, board = game_and_board("hex", size)
    dice = random.Random(size)
    for _ in range(25):
        state, position = pyspiel.load_game("hex", {"board_size": size}).new_initial_state(), board.blank()
        while not state.is_terminal():
            action = dice.choice(state.legal_actions())
            position[f"{action // size + 1},{action % size + 1}"] = "XO"[state.current_player()]
            state.apply_action(action)
            assert game.outcome(board, position).winner == {1: "X", -1: "O", 0: None}[state.returns()[0]]
        assert game.audit(board, position) == []


@pytest.mark.skipif(not RECORDS.exists(), reason="the records of real games are not beside the checkout")
def test_agrees_with_every_recorded_game():
    records = [json.loads(line) for line in RECORDS.read_text(encoding="utf-8").splitlines()]
    assert records
    for record in records:
        result = judged("hex", record["size"], record["x"], record["o"])
        assert (result.winner, result.warnings) == (record["winner"], ()), record["id"]


@SEEDED
@given(positions(st.integers(3, 11), ["X", "O"]))
def test_a_full_board_has_exactly_one_winner(drawn):
    size, marks = drawn
    game, board = game_and_board("hex", size)
    full = dict(zip(board.cell, marks, strict=True))
    alone = [{id: mark if mark == player else "empty" for id, mark in full.items()} for player in "XO"]
    winners = [winner for position in alone if (winner := game.outcome(board, position).winner)]
    assert winners == [game.outcome(board, full).winner]


@SEEDED
@given(positions(st.integers(3, 9), ["X", "O", "X", "O", "empty"]))
def test_a_chain_is_connected_and_spans_its_sides_and_what_is_lacking_would_win(drawn):
    size, marks = drawn
    game, board = game_and_board("hex", size)
    position = dict(zip(board.cell, marks, strict=True))
    result = verdict(board, position)
    if result.winner:
        chain, axis = list(map(place, result.chain)), "XO".index(result.winner)
        assert {position[id] for id in result.chain} == {result.winner}
        assert (chain[0][axis], chain[-1][axis]) == (1, size)
        assert all((b[0] - a[0], b[1] - a[1]) in STEPS for a, b in itertools.pairwise(chain))
    else:
        for player, ids in result.lacks.items():
            assert {position[id] for id in ids} == {"empty"}
            assert game.outcome(board, position | dict.fromkeys(ids, player)).winner == player
            assert game.outcome(board, position | dict.fromkeys(ids[1:], player)).winner is None


def test_the_chain_is_a_shortest_one():
    assert judged("hex", 3, "1,1 1,2 1,3 2,3 3,3 3,2").chain in {("1,3", "2,3", "3,3"), ("1,3", "2,3", "3,2")}


def test_a_sure_verdict_survives_every_filling():
    dice, seen = random.Random(1), Counter()
    for _ in range(300):
        game, board = game_and_board("hex", dice.randint(3, 5))
        position = {id: dice.choice(["X", "O", "X", "O", "empty"]) for id in board.cell}
        doubts = doubted(board, position, dice.sample(list(board.cell), dice.randint(1, 5)), dice)
        seen[assert_certified(game, board, position, doubts)] += 1
    assert min(seen[status] for status in ("won", "open", "doubtful")) > 10


@pytest.mark.parametrize(
    ("x", "o", "expected"),
    [
        ("", "", []),
        ("1,1", "", []),
        ("", "1,1", ["mark-count"]),
        ("1,1 2,2 3,3", "1,2", ["mark-count"]),
        ("1,1 2,1 3,1", "1,2 2,2", []),
        ("1,1 2,1 3,1", "1,2 2,2 3,3", ["late-play"]),
        ("1,1 2,1 3,1 4,1 1,3 2,3 3,3 4,3", "1,2 2,2 3,2 4,2 1,4 2,4 3,4", ["late-play"]),
    ],
)
def test_audit(x, o, expected):
    assert codes(judged("hex", 4 if "4" in x else 3, x, o)) == expected


def test_a_count_that_a_doubt_explains_is_no_warning():
    assert codes(judged("hex", 5, "1,1 1,2", doubts={"5,5": ("empty", "O")})) == []


def test_intersections_are_the_same_game():
    plain, points = (game_and_board("hex", 7, intersections=flag)[1] for flag in (False, True))
    assert (points.cells, points.outlined) == (plain.cells, False)


def test_a_smaller_game_is_judged_as_that_size():
    (game, small), (_, large) = game_and_board("hex", 4), game_and_board("hex", 7, inner=4)
    assert Counter(large.fixed.values()) == {"X": 12, "O": 12, "empty": 9}
    dice = random.Random(2)
    for _ in range(200):
        position = {id: dice.choice(["X", "O", "X", "O", "empty"]) for id in small.cell}
        inner, outer = verdict(small, position), verdict(large, large.blank() | position)
        assert (outer.verdict, outer.warnings) == (inner.verdict, inner.warnings)
    assert game.outcome(large, typed(game, large)).status == "open"


@pytest.mark.parametrize("claim", ["1,2 2,2 3,2", "3,2 2,2 1,2", "1,2 2,2 3,2 4,2 5,2"])
def test_a_claim_in_a_smaller_game_need_only_reach_the_printed_marks(claim):
    assert judged("hex", 5, "1,2 2,2 3,2", "1,1 2,1", claim=claim, inner=3).claim.valid
    assert judged("hex", 5, "1,2 3,2 3,3", "2,1 2,2 2,3", claim="2,1 2,2 2,3", inner=3).claim.valid
    assert judged("hex", 5, "1,2 2,2", "1,1", claim="1,2 2,2", inner=3).claim.valid is False


def test_a_printed_cell_cannot_be_overruled():
    with pytest.raises(UsageError, match="5,5 is not in play"):
        judged("hex", 5, answers={"5,5": "X"}, inner=3)


@pytest.mark.parametrize("inner", [1, 2, 5, 9])
def test_the_smaller_game_must_fit(inner):
    with pytest.raises(UsageError, match="inner board cannot be"):
        game_and_board("hex", 5, inner=inner)
