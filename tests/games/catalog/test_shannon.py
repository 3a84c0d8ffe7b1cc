import functools
import hashlib
import itertools
import json
import random
from collections import Counter

import pytest

from scanjudge.errors import UsageError
from scanjudge.games.geometry.wiring import seeded
from scanjudge.sheets.formats import layout_of
from scanjudge.sheets.sheet import Sheet
from tests.games.positions import assert_certified, codes, doubted, game_and_board, judged, verdict

BOARDS = [
    {"size": 2},
    *({"size": size, "network": network} for size in (3, 4, 7) for network in ("grid", "triangles", "bricks")),
    *({"size": size, "seed": seed} for size in range(3, 8) for seed in (0, 1, 2**32 - 2)),
]
PINNED = "38bc7466ea039510b0143deca9e329608b9cb361f1a0781f62a020ba756ace3b"
FIRST_SEED = (
    (
        ((0, 0), (90, 4), (210, 4), (302, -6), (400, 0)),
        ((0, 112), (107, 103), (201, 111), (305, 109), (400, 112)),
        ((0, 224), (100, 230), (190, 233), (299, 216), (400, 224)),
        ((0, 336), (90, 340), (209, 338), (296, 342), (400, 336)),
    ),
    ((1, 2, 2), (1, 3, 3), (2, 1, 1), (1, 1, 1), (2, 3, 3), (2, 2, 2), (0, 3, 3), (0, 1, 1), (0, 2, 2)),
)


def joined(board, boxes):
    """Whether these boxes run from A to B, by the layout's own neighbours and sides."""
    found = {id for id in boxes if "A" in board.cell[id].sides}
    while more := {other for id in found for other in board.neighbors[id] if other in boxes} - found:
        found |= more
    return any("B" in board.cell[id].sides for id in found)


def best_play(board, first):
    @functools.cache
    def winner(x, o, mover):
        if joined(board, o):
            return "O"
        if not joined(board, board.cell.keys() - x):
            return "X"
        free = board.cell.keys() - x - o
        after = (winner(x | {id}, o, "O") if mover == "X" else winner(x, o | {id}, "X") for id in sorted(free))
        return mover if mover in after else "XO".replace(mover, "")

    return winner(frozenset(), frozenset(), first)


def test_the_default_board_has_25_roomy_boxes():
    _, board = game_and_board("shannon")
    assert (list(board.cell), board.links) == ([str(k) for k in range(1, 26)], ())
    assert (len(board.on_side["A"]), len(board.on_side["B"])) == (4, 4)
    assert layout_of(Sheet(board.spec)).board.cells[0].diameter >= 15


def test_the_worked_example():
    """On size 2 the boxes 1 to 5 are Ap, pB, pq, Aq and qB."""
    result = judged("shannon", 2, "1 3 5", "4 2")
    assert (result.verdict, result.chain) == ("Cut (X) wins: every path from A to B is cut.", ("1", "3", "5"))
    result = judged("shannon", 2, "1 5", "4 3 2")
    assert (result.winner, result.chain) == ("O", ("4", "3", "2"))
    assert result.proof.routes[0].via == ("A 4", "4", "(100, 112)", "3", "(100, 0)", "2", "B 2")


@pytest.mark.parametrize("choice", BOARDS, ids=str)
def test_a_finished_game_has_exactly_one_winner_with_a_true_proof(choice):
    (_, board), dice = game_and_board("shannon", **choice), random.Random(1)
    for _ in range(25):
        position = {id: dice.choice("XO") for id in board.cell}
        result = verdict(board, position)
        chain = set(result.chain)
        assert result.winner == ("O" if joined(board, {id for id in position if position[id] == "O"}) else "X")
        assert {position[id] for id in chain} == {result.winner}
        assert joined(board, chain) if result.winner == "O" else not joined(board, board.cell.keys() - chain)
        assert set(result.proof.routes[0].via) <= {*board.cell, *board.places}
        assert verdict(board, position, claim=result.chain).claim.valid


@pytest.mark.parametrize("choice", BOARDS, ids=str)
def test_boxes_stand_apart(choice):
    _, board = game_and_board("shannon", **choice)
    for a, b in itertools.combinations(board.cells, 2):
        assert max(abs(a.center[0] - b.center[0]), abs(a.center[1] - b.center[1])) >= 1.25 * a.diameter
        assert (a.id in b.neighbors) == (b.id in a.neighbors)


@pytest.mark.parametrize(
    ("choice", "winners"),
    [
        ({}, "XO"),
        *(({"seed": seed}, "XO") for seed in range(4)),
        ({"network": "triangles"}, "OO"),
        ({"network": "bricks"}, "XX"),
    ],
    ids=str,
)
def test_who_wins_with_best_play(choice, winners):
    _, board = game_and_board("shannon", 3, **choice)
    assert best_play(board, "X") + best_play(board, "O") == winners


def test_seeded_networks_never_change():
    assert (seeded(4, 1).rows, seeded(4, 1).rungs) == FIRST_SEED
    boards = [game_and_board("shannon", **choice)[1] for choice in BOARDS]
    cells = [[(cell.id, cell.polygon, sorted(cell.neighbors), cell.sides) for cell in board.cells] for board in boards]
    assert hashlib.sha256(json.dumps(cells).encode()).hexdigest() == PINNED


def test_seeds_differ():
    assert len({seeded(4, seed) for seed in range(20)}) == 20


def test_a_sure_verdict_survives_every_filling():
    dice, seen = random.Random(1), Counter()
    for _ in range(200):
        game, board = game_and_board("shannon", 3, dice.choice([None, 1, 2]))
        position = {id: dice.choice(["X", "O", "empty"]) for id in board.cell}
        doubts = doubted(board, position, dice.sample(list(board.cell), dice.randint(1, 4)), dice)
        seen[assert_certified(game, board, position, doubts)] += 1
    assert min(seen[status] for status in ("won", "open", "doubtful")) > 10


def test_an_open_game_says_what_each_lacks():
    result = judged("shannon", 2, "1", "4")
    assert result.verdict == "No winner yet: Cut (X) lacks 2 boxes, Short (O) lacks 1 box."
    assert result.lacks["X"] in {("3", "5"), ("2", "5")}
    assert result.lacks["O"] == ("5",)


def test_play_may_go_on_but_counts_are_audited():
    assert codes(judged("shannon", 2, "1 4 2", "3 5")) == []
    assert codes(judged("shannon", 2, "1 4")) == ["mark-count"]


@pytest.mark.parametrize(
    ("x", "o", "claim", "words"),
    [
        ("1 3", "4", "1 3", "That cut leaves a path from A to B: 4 5."),
        ("1 3", "4", "1 3 5", "Box 5 is empty"),
        ("1 3", "4 2", "4 2", "4 and 2 do not meet"),
        ("1 3", "4 2", "4 3 2", "Box 3 is X's"),
        ("1 5", "4 3", "4 3", "does not reach the B side"),
    ],
)
def test_flawed_claims(x, o, claim, words):
    checked = judged("shannon", 2, x, o, claim=claim).claim
    assert checked.valid is False
    assert words in checked.reason


@pytest.mark.parametrize("claim", ["1 4", "4 5"])
def test_a_claim_through_a_doubtful_box_is_left_open(claim):
    assert judged("shannon", 2, "1", "5", doubts={"4": ("empty", "X", "O")}, claim=claim).claim.valid is None


@pytest.mark.parametrize(
    "choice",
    [{"seed": 1, "network": "bricks"}, {"size": 2, "seed": 1}, {"size": 2, "network": "bricks"}, {"network": "web"}],
)
def test_networks_that_do_not_exist(choice):
    with pytest.raises(UsageError):
        game_and_board("shannon", **choice)
