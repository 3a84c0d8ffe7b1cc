"""A proof never loses a game that it called won."""

import copy
import random

import pytest

from scanjudge import UsageError
from scanjudge.games.families.connect import joins
from scanjudge.solving.checker import check
from scanjudge.solving.exchange import Exchange
from tests.solving.helpers import BRIDGES, OTHER, SIDES, hex_board, open_positions, solve


def proofs_of(size, x, o, effort=1):
    text = solve(size, x, o, effort).solution.certificate
    for proof in check(text).proofs if text else ():
        marks = {"X": set(x), "O": set(o)}
        marks[proof.winner] |= {proof.first} - {None}
        yield proof, marks


def at_random(exchange, rng, marks):
    return rng.choice(exchange.free)


def into_the_proof(exchange, rng, marks):
    plan = exchange.plan()
    return rng.choice([id for area in (*plan.bridges, *plan.areas) for id in area] or exchange.free)


def greedily(exchange, rng, marks):
    """A cell of the winner's shortest way across, or of the doubter's own."""
    lacks = solve(round(len(exchange.proof.names) ** 0.5), marks["X"], marks["O"], None).lacks
    return rng.choice(rng.choice([ids for ids in lacks.values() if ids]))


@pytest.mark.parametrize(
    ("size", "count", "marks"), [(4, 20, range(5)), (5, 20, range(2, 10)), (7, 12, range(12, 22)), (11, 4, [56, 61])]
)
def test_it_beats_random_and_greedy_opponents(size, count, marks):
    rng, board, games = random.Random(size), hex_board(size), 0
    for x, o in open_positions(size, count, marks):
        for proof, start in proofs_of(size, x, o, 0.1):
            winner, loser = proof.winner, OTHER[proof.winner]
            for opponent in (at_random, into_the_proof, into_the_proof, greedily):
                exchange, held = Exchange(proof), copy.deepcopy(start)
                while not exchange.over:
                    held[loser].add(move := opponent(exchange, rng, held))
                    answer = exchange.answer(move)
                    assert answer in board.cell.keys() - held["X"] - held["O"]
                    held[winner].add(answer)
                assert joins(board, held[winner], SIDES[winner])
                games += 1
    assert games >= 3 * count


def test_it_beats_every_line_of_play_on_a_small_board():
    def lines(exchange):
        if exchange.over:
            return 1
        assert exchange.free
        total = 0
        for id in exchange.free:
            onward = copy.copy(exchange)
            onward.parts = list(exchange.parts)
            onward.answer(id)
            total += lines(onward)
        return total

    positions = open_positions(4, 25, range(3, 7))
    assert sum(lines(Exchange(proof)) for x, o in positions for proof, _ in proofs_of(4, x, o)) > 1000


def test_a_bridge_is_answered_in_its_other_cell_and_a_taken_cell_is_refused():
    exchange = Exchange(check(solve(**BRIDGES).solution.certificate).proofs[0])
    assert exchange.answer("3,2") == "3,3"
    for id in ("3,2", "3,3", "1,1", "top", "9,9"):
        with pytest.raises(UsageError, match="is not free"):
            exchange.answer(id)
    assert [exchange.answer("1,4"), exchange.answer("5,1")] == ["1,3", "5,2"]
    with pytest.raises(UsageError, match="The game is over"):
        exchange.answer("2,2")
