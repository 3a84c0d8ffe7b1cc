"""Properties of the cell games' rules, on seeded random positions."""

import itertools
import random

import pytest

from scanjudge.games.board import PLAYERS
from scanjudge.games.graph import groups
from scanjudge.games.rules import Observed
from tests.games.cell_games import CELL_GAMES, SMALL, scattered
from tests.games.open_spiel import import_open_spiel
from tests.games.positions import assert_certified, game_and_board, verdict

TOTALS = {
    "star": lambda board: 6 * board.spec.size + 1,
    "star-star": lambda board: 5 * board.spec.size + 1,
    "poly-y": lambda board: 5,
    "poly-join": lambda board: len(board.sides) // 2 + 1,
}


def boards(name):
    game, _ = game_and_board(name)
    seeds = {"never": [None], "optional": [None, 3], "always": [1, 2]}[game.seeded]
    return [game_and_board(name, size, seed) for size in (*game.sizes[:2], game.default_size) for seed in seeds]


@pytest.mark.parametrize("name", [name for name in CELL_GAMES if name != "havannah"])
def test_a_full_board_has_exactly_one_winner(name):
    dice = random.Random(1)
    for game, board in boards(name):
        for _ in range(25):
            position = scattered(game, board, dice, full=True)
            outcome = game.outcome(board, position)
            assert outcome.status == "won" or (outcome.status == "doubtful" and name in ("hecks", "chameleon"))
            if name in TOTALS:
                assert sum(game.explain(board, Observed(position), outcome).score.values()) == TOTALS[name](board)
            if outcome.winner and name != "chameleon":
                without = {id: "empty" if mark == outcome.winner else mark for id, mark in position.items()}
                assert game.outcome(board, without).status == "open"


@pytest.mark.parametrize("name", CELL_GAMES)
def test_sure_verdicts_survive_brute_force(name):
    dice, (game, board) = random.Random(2), game_and_board(name, SMALL[name])
    seen = set()
    for _ in range(100):
        position = scattered(game, board, dice)
        doubts = {}
        for id in dice.sample(list(board.cell), dice.randint(1, 4)):
            others = [mark for mark in game.marks if mark != position[id]]
            doubts[id] = (position[id], *dice.sample(others, dice.randint(1, 2)))
        seen.add(assert_certified(game, board, position, doubts))
    assert seen >= {"won", "open", "doubtful"}


@pytest.mark.parametrize("name", CELL_GAMES)
def test_many_doubts_that_do_not_matter_cost_nothing(name):
    game, board = game_and_board(name)
    doubts = dict.fromkeys(random.Random(5).sample(list(board.cell), 12), game.marks)
    assert Observed(board.blank(), doubts).cases > 729
    assert verdict(board, board.blank(), doubts).status == "open"


@pytest.mark.parametrize(("size", "trials"), [(2, 400), (4, 100), (6, 30)])
def test_no_cell_lowers_its_holder_s_score_in_star_star(size, trials):
    """The verdict on an unfinished game rests on this."""
    dice, (game, board) = random.Random(3), game_and_board("star-star", size)

    def score(position):
        return game.explain(board, Observed(position), game.outcome(board, position)).score["X"]

    for _ in range(trials):
        position = scattered(game, board, dice, full=True)
        id = dice.choice([cell.id for cell in board.cells if cell.sides or dice.random() < 0.3])
        assert score(position | {id: "X"}) >= score(position | {id: "O"})


@pytest.mark.parametrize("name", CELL_GAMES)
def test_proofs_hold(name):
    dice, wins = random.Random(4), 0
    for game, board in boards(name):
        for _ in range(12):
            position = scattered(game, board, dice)
            result = verdict(board, position)
            assert set(result.proof.tags) <= set(board.cell)
            for route in result.proof.routes:
                marks = {position[id] for id in route.ids}
                assert marks == {route.player} or (name == "chameleon" and marks in ({"X"}, {"O"}))
                assert all(b in board.neighbors[a] for a, b in itertools.pairwise(route.ids))
                assert route.start in (None, *board.cell[route.ids[0]].sides)
                assert route.end in (None, *board.cell[route.ids[-1]].sides)
            if result.winner and name != "star-star":  # whose score also rests on the opponent's stars
                wins += 1
                alone = board.blank() | {id: position[id] for id in result.chain}
                assert game.outcome(board, alone).winner in (PLAYERS if name == "chameleon" else (result.winner,))
                if name not in TOTALS:
                    assert len(groups(board.neighbors, result.chain)) == 1
                    assert game.check_claim(board, Observed(position), result.chain).valid
                    spare = [id for id in result.chain if game.outcome(board, alone | {id: "empty"}).winner]
                    assert not spare or name == "chameleon"  # whose chain may also join the other two sides
            for player, ids in (result.lacks or {}).items():
                if ids and name != "chameleon":
                    assert game.outcome(board, position | dict.fromkeys(ids, player)).winner == player
    assert wins or name == "star-star"


@pytest.mark.parametrize(
    ("name", "size"), [("y", 4), ("y", 7), ("y", 13), ("havannah", 3), ("havannah", 4), ("havannah", 8)]
)
def test_agreement_with_open_spiel(name, size):
    pyspiel = import_open_spiel()
    dice, (game, board) = random.Random(size), game_and_board(name, size)
    oracle, width = pyspiel.load_game(name, {"board_size": size}), size if name == "y" else 2 * size - 1
    ends = set()
    for _ in range(200 if size < 5 else 30):
        state, position = oracle.new_initial_state(), board.blank()
        while not state.is_terminal():
            assert game.outcome(board, position).status == "open"
            action = dice.choice(state.legal_actions())
            r, c = divmod(action, width)
            position[f"{r + 1},{c + 1 if name == 'y' else width - c}"] = PLAYERS[state.current_player()]
            state.apply_action(action)
        result = verdict(board, position)
        assert (result.status, result.winner) == {1: ("won", "X"), -1: ("won", "O"), 0: ("drawn", None)}[
            state.returns()[0]
        ]
        assert result.warnings == ()
        ends.add(result.proof.reason.split()[1])
    assert name == "y" or size == 3 or ends >= {"ring", "bridge", "fork"}
