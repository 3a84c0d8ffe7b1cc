import pytest

from scanjudge.games.families.connect import joins
from scanjudge.solving.checker import check
from tests.cli.helpers import run
from tests.solving.helpers import SIDES, brute_force, hex_board, open_positions, solve


@pytest.mark.parametrize(("size", "count", "marks"), [(3, 150, range(7)), (4, 80, range(6, 12))])
def test_it_agrees_with_brute_force(size, count, marks):
    for x, o in open_positions(size, count, marks):
        solution = solve(size, x, o).solution
        assert (solution.x_first, solution.o_first) == (brute_force(size, x, o, "X"), brute_force(size, x, o, "O"))
        assert (solution.play["X"] is not None) == (solution.x_first == "X")
        assert (solution.play["O"] is not None) == (solution.o_first == "O")
        if solution.play["X"]:
            assert brute_force(size, x | {solution.play["X"]}, o, "O") == "X"
        if solution.play["O"]:
            assert brute_force(size, x, o | {solution.play["O"]}, "X") == "O"


@pytest.mark.parametrize(("size", "marks"), [(4, range(6, 13)), (5, range(12, 20))])
def test_a_move_that_ends_the_game_is_preferred(size, marks):
    board, checked_count = hex_board(size), 0
    for x, o in open_positions(size, 150, marks):
        solution = solve(size, x, o).solution
        for proof in check(solution.certificate).proofs:
            own, sides = {"X": x, "O": o}[proof.winner], SIDES[proof.winner]
            if final_moves := {id for id in board.cell.keys() - x - o if joins(board, own | {id}, sides)}:
                assert solution.play[proof.winner] in final_moves and proof.first in {None, *final_moves}
                checked_count += 1
    assert checked_count > 50


def test_it_gives_the_same_proof_on_every_run_and_in_every_process():
    x, o = "4,4 2,5 6,2", "3,4 5,4 4,2"
    here = solve(7, x, o).solution.certificate
    words = "position", "hex", "--size", "7", "--x", x, "--o", o, "--certificate", "-"
    assert here and {run(*words, PYTHONHASHSEED=seed).stdout.decode() for seed in "12"} == {here}


def test_more_effort_settles_what_less_does_not():
    little, enough = (solve(5, "2,2", "3,4", effort).solution for effort in (1e-4, 1))
    assert (little.x_first, little.o_first, little.certificate) == (None, None, None)
    assert little.finding == "Not settled within the effort allowed."
    assert enough.x_first and enough.o_first


@pytest.mark.parametrize("size", range(3, 20, 2))
def test_a_ladder_of_bridges_wins_on_every_size(size):
    x = [f"{row},{size - row // 2}" for row in range(2, size, 2)]
    solution = solve(size, x).solution
    assert solution.winner == "X"
    assert (set(solution.plan.groups), len(solution.plan.bridges), solution.plan.areas) == (set(x), len(x) + 1, ())
