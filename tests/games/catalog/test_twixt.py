import itertools
import json
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from scanjudge.errors import UsageError
from scanjudge.games.geometry.pegboard import crossing, holes_of
from tests.games.open_spiel import import_open_spiel
from tests.games.positions import assert_certified, codes, doubted, game_and_board, judged, typed, verdict

PEGS, CHAIN, BLOCK = "1,2 3,3 5,2", "1,2-3,3 3,3-5,2", "3,2 2,4 3,2-2,4"
EITHER = ("drawn", "empty")


def cross(one, other):
    """By solving for the point where the two lines meet."""
    (a, b), (c, d) = ([complex(*end) for end in link.ends] for link in (one, other))
    c, d = (c - a) / (b - a), (d - a) / (b - a)
    if c.imag * d.imag > -1e-9:
        return False
    return 1e-9 < c.real + (d.real - c.real) * c.imag / (c.imag - d.imag) < 1 - 1e-9


def test_the_default_board():
    _, board = game_and_board("twixt")
    assert (len(board.cells), board.outlined) == (140, False)
    assert Counter(player for link in board.links for player in link.players) == {"X": 356, "O": 356}
    assert all(board.cell[holes_of(k.id)[end]].center == k.ends[end] for k in board.links for end in (0, 1))
    assert [board.link[id].players for id in ("1,2-3,3", "2,1-3,3", "2,2-3,4")] == [("X",), ("O",), ("X", "O")]
    assert "1,2-3,1" not in board.link


def test_crossings_agree_with_geometry():
    _, board = game_and_board("twixt", 7)
    for one, other in itertools.product(board.links, repeat=2):
        assert (other.id in crossing(one.id)) == cross(one, other)


def test_the_worked_examples():
    won = judged("twixt", 5, f"{PEGS} {CHAIN}", "3,2 2,4")
    assert (won.winner, won.chain, won.warnings) == ("X", ("1,2", "3,3", "5,2"), ())
    assert won.proof.routes[0].ids == ("1,2", "1,2-3,3", "3,3", "3,3-5,2", "5,2")
    blocked = judged("twixt", 5, f"{PEGS} 5,2-3,3", BLOCK)
    assert (blocked.status, blocked.links) == ("open", {"X": ("3,3-5,2",), "O": ("2,4-3,2",)})


def test_only_drawn_links_count():
    result = judged("twixt", 5, PEGS, "3,2 2,4")
    assert result.lacks["X"] == ("1,2-3,3", "3,3-5,2")
    assert result.verdict == "No winner yet: X lacks 2 links, O lacks 3 pegs and 2 links."


@pytest.mark.parametrize(("size", "games"), [(5, 80), (8, 60), (12, 20), (24, 1)])
def test_agrees_with_open_spiel_after_every_move(size, games):
    import_open_spiel()
    command = [sys.executable, Path(__file__).with_name("open_spiel_twixt.py"), str(size), str(games)]
    (game, board), winners = game_and_board("twixt", size), Counter()
    for turns in json.loads(subprocess.check_output(command)):
        position = board.blank()
        for added, winner in turns:
            position |= added
            outcome = game.outcome(board, position)
            assert outcome.winner == winner
            assert outcome.status in (("open", "won") if turns[-1][1] else ("open", "drawn"))
        assert game.audit(board, position) == []
        winners[outcome.winner] += 1
    assert size > 8 or min(winners["X"], winners["O"], winners[None]) > 0


def test_a_win_across_an_enemy_link_is_not_sure():
    result = judged("twixt", 5, f"{PEGS} {CHAIN}", BLOCK)
    assert (result.status, codes(result)) == ("doubtful", ["crossed-links"])
    assert "1,2-3,3 and 2,4-3,2" in result.verdict
    assert judged("twixt", 5, f"{PEGS} {CHAIN}", BLOCK, answers={"3,2-2,4": "empty"}).winner == "X"


def test_a_crossing_that_the_win_does_not_need_is_only_reported():
    result = judged("twixt", 5, f"{PEGS} {CHAIN} 1,4 1,4-3,3", "2,2 3,4 2,2-3,4 4,5")
    assert result.status == "doubtful"  # O's link crosses both of X's ways to the top
    result = judged("twixt", 5, f"{PEGS} {CHAIN} 1,4 1,4-3,3", "2,3 3,5 2,3-3,5 4,5")
    assert (result.winner, codes(result)) == ("X", ["crossed-links"])


def test_own_links_may_cross_and_do_not_join_there():
    result = judged("twixt", 5, "1,2 3,3 2,4 3,2 5,3 1,2-3,3 2,4-3,2 3,2-5,3", "2,1 3,1 4,1 2,5")
    assert (result.status, result.warnings) == ("open", ())


def test_a_link_between_unlike_pegs_joins_nothing():
    result = judged("twixt", 5, f"1,2 5,2 {CHAIN}", "3,3")
    assert (result.status, codes(result), result.links) == ("open", ["unlike-pegs"], {"X": (), "O": ()})
    assert codes(judged("twixt", 5, "1,2 1,2-3,3")) == ["unlike-pegs"]


def test_a_peg_in_the_opponents_border_row_joins_nothing():
    result = judged("twixt", 7, "1,3 3,2 5,1 4,3 6,4 7,2 1,3-3,2-5,1-4,3-6,4-7,2", "2,7 3,7 4,7 5,7 6,7")
    assert (result.status, codes(result)) == ("open", ["border-peg"])
    assert "X at 5,1" in result.warnings[0].message


def test_drawn_only_when_neither_can_connect():
    game, board = game_and_board("twixt", 5)
    jammed = typed(game, board, "2,2 2,3 2,4", "3,2 3,3 3,4") | dict.fromkeys(["4,2", "4,3", "4,4"], "X")
    assert verdict(board, jammed).status == "open"  # O still has 2,1 3,3 2,5
    jammed["3,3"], jammed["2,3"] = "X", "O"
    assert verdict(board, jammed).lacks["X"] is not None
    jammed |= dict.fromkeys(["1,2", "1,3", "1,4"], "O") | dict.fromkeys(["2,1", "3,1", "4,1"], "X")
    assert verdict(board, jammed).status == "drawn"
    assert verdict(board, jammed, {"1,2": ("O", "empty")}).decisive == ("1,2",)


def test_a_sure_verdict_survives_every_reading():
    (game, board), dice, seen = game_and_board("twixt", 5), random.Random(1), Counter()
    for _ in range(400):
        position = board.blank() | {id: dice.choice(["X", "O", "X", "O", "empty"]) for id in board.cell}
        likely = [k.id for k in board.links if any({position[h] for h in holes_of(k.id)} == {p} for p in k.players)]
        position |= {id: "drawn" for id in likely if dice.random() < 0.8}
        doubts = doubted(board, position, dice.sample([*board.cell, *likely], dice.randint(1, 4)), dice)
        seen[assert_certified(game, board, position, doubts)] += 1
    assert min(seen[status] for status in ("won", "open", "drawn", "doubtful")) > 10


def test_dozens_of_doubts_on_the_full_board():
    game, board = game_and_board("twixt", 24)
    pegs = [f"{r},{2 + k % 2}" for k, r in enumerate(range(1, 24, 2))] + ["24,5"]
    position, dice = typed(game, board, [*pegs, "-".join(pegs)]), random.Random(1)
    far = [id for id in position if min(int(hole.split(",")[1]) for hole in id.split("-")) > 8]
    doubts = doubted(board, position, dice.sample(far, 80), dice)
    assert verdict(board, position, doubts).chain == tuple(pegs)
    assert verdict(board, position, doubts | {"1,2-3,3": EITHER}).decisive == ("1,2-3,3",)
    assert verdict(board, position, doubts, answers={"1,2-3,3": "empty"}).status == "open"


@pytest.mark.parametrize(
    ("claim", "valid", "words"),
    [
        (PEGS, True, "X's chain joins top and bottom"),
        (CHAIN, True, "X's chain joins top and bottom"),
        ("b5-c3-b1", True, "X's chain joins top and bottom"),
        (f"{PEGS} {CHAIN}", True, "X's chain joins top and bottom"),
        ("1,2 5,2", False, "1,2 and 5,2 are not a knight's move apart"),
        ("1,2 3,3 5,4", False, "5,4 is empty"),
        ("1,2 2,4 3,3", False, "2,4 is O's peg"),
        ("1,4 3,3 5,2", False, "The link 1,4-3,3 is not drawn. X wins anyway"),
        ("1,2 3,3", False, "does not reach the bottom side"),
        ("1,2", False, "One peg is not a chain"),
    ],
)
def test_claims(claim, valid, words):
    checked = judged("twixt", 5, f"{PEGS} {CHAIN} 1,4", "3,2 2,4 4,1", claim=claim).claim
    assert checked.valid is valid
    assert words in checked.reason


@pytest.mark.parametrize("doubts", [{"3,3": ("X", "empty")}, {"1,2-3,3": EITHER}, {"2,4-3,2": EITHER}])
def test_a_claim_that_hangs_on_a_doubt_is_left_open(doubts):
    assert judged("twixt", 5, f"{PEGS} {CHAIN}", "3,2 2,4", doubts=doubts, claim=PEGS).claim.valid is None


def test_a_link_must_be_a_knights_move():
    with pytest.raises(UsageError, match="knight's move"):
        judged("twixt", 5, "1,2-2,2")
