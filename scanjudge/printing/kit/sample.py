"""A small finished game to show, played at random and judged by the game's own rule."""

import itertools
import random
from collections.abc import Iterator

from scanjudge.errors import UsageError
from scanjudge.games import board_of, board_spec, game_named
from scanjudge.games.board import PLAYERS, Board, BoardSpec, Mark, Position, opponent
from scanjudge.games.families.links import LinkGame
from scanjudge.games.rules import Game, Observed

FEWEST_PLACES = 24  # cells and links: a smaller board shows too little of the game
TRIES = 15  # games, of which one that is fairly short is shown


def sample_game(spec: BoardSpec) -> tuple[Board, Position]:
    """A won game with nothing odd about it, on a small board that has the same options."""
    game, board = game_named(spec.game), _small_board(spec)
    played = (_play(game, board, random.Random(seed)) for seed in range(100 * TRIES))
    sound = (end for end in played if game.outcome(board, end).winner and not game.audit(board, end))
    ends = sorted(itertools.islice(sound, TRIES), key=lambda end: sum(mark != "empty" for mark in end.values()))
    return board, ends[len(ends) // 4]


def _small_board(spec: BoardSpec) -> Board:
    game = game_named(spec.game)
    for size in (size for size in game.sizes if size < spec.size):
        try:
            board = board_of(board_spec(spec.game, size, spec.seed, dict(spec.options)))
        except UsageError:  # the options do not fit this size
            continue
        if len(board.cells or board.links) >= FEWEST_PLACES:
            return board
    return board_of(spec)


def _play(game: Game, board: Board, dice: random.Random) -> Position:
    position = board.blank()
    for _ in _turns(game, board, position, dice):
        if game.outcome(board, position).status != "open":
            break
    return position


def _turns(game: Game, board: Board, position: dict[str, Mark], dice: random.Random) -> Iterator[None]:
    """Make one turn after another, until a player has none."""
    order = sorted(board.cell or board.link, key=lambda _: dice.random())  # of all its methods, only this is stable
    for player in itertools.cycle(PLAYERS):
        free = (id for id in order if position[id] == "empty" and id not in board.fixed)
        if isinstance(game, LinkGame):
            own = game.network(board, player).graph
            held = game.holdings(board, Observed(position))[opponent(player)].possible
            free = (id for id in free if id in own and (id in board.cell or held.isdisjoint(game.crossing(board, id))))
        id = next(free, None)
        if id is None:
            return
        position[id] = player if id in board.cell else "drawn"
        if isinstance(game, LinkGame) and id in board.cell:
            for link in own[id]:
                pegged = all(position[peg] == player for peg in game.pegs(board, link))
                if pegged and held.isdisjoint(game.crossing(board, link)):
                    position[link] = "drawn"
        if "neutral" in game.marks and (spare := next(free, None)):
            position[spare] = "neutral"
        yield
