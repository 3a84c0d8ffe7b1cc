import random
from functools import cache

from scanjudge import judge_position
from scanjudge.games import board_of, board_spec
from scanjudge.games.families.connect import joins
from scanjudge.games.graph import reach

SIDES = {"X": ("top", "bottom"), "O": ("left", "right")}
OTHER = {"X": "O", "O": "X"}
BRIDGES = {"size": 5, "x": "2,3 4,2", "o": "1,1 5,5"}
"""X has a bridge to the top, one between the two marks and one to the bottom."""


def solve(size, x=(), o=(), effort=1, **more):
    return judge_position("hex", size, x=x, o=o, effort=effort, **more)


def hex_board(size):
    return board_of(board_spec("hex", size))


def open_positions(size, count, marks, seed=1):
    """Positions of about so many marks, at random, in which nobody has connected."""
    rng, board = random.Random(seed), hex_board(size)
    while count:
        cells = rng.sample(list(board.cell), rng.choice(marks))
        x, o = frozenset(cells[::2]), frozenset(cells[1::2])
        if not joins(board, x, SIDES["X"]) and not joins(board, o, SIDES["O"]):
            count -= 1
            yield x, o


def brute_force(size, x, o, mover):
    """The winner, by trying every move. It knows nothing of Hex but that a full board has one winner."""
    bits = {id: 1 << k for k, id in enumerate(hex_board(size).cell)}
    return "X" if _x_wins(size, sum(map(bits.get, x)), sum(map(bits.get, o)), mover == "X") else "O"


def connects_moving_second(size, player, own, empty, ends):
    """Whether `player` connects all `ends`, which are cells or sides, by minimax over the `empty` cells."""
    board, axis = hex_board(size), "XO".index(player)
    neighbors = {id: set(board.neighbors[id]) for id in board.cell}
    for side, line in zip(SIDES[player], (1, size), strict=True):
        neighbors[side] = {id for id in board.cell if int(id.split(",")[axis]) == line}
        for id in neighbors[side]:
            neighbors[id].add(side)

    @cache
    def is_connected(cells):
        return reach(neighbors, ends[:1], {*cells, *SIDES[player]}) >= set(ends)

    @cache
    def search(own, empty, player_moves):
        if is_connected(own) or not is_connected(own | empty):
            return is_connected(own)
        if player_moves:
            return any(search(own | {id}, empty - {id}, False) for id in empty)
        return all(search(own, empty - {id}, True) for id in empty)

    return search(frozenset(own), frozenset(empty), False)


@cache
def _x_wins(size, x, o, x_moves):
    free = (1 << size * size) - 1 & ~x & ~o
    if _spans(size, x) or not _spans(size, x | free):
        return _spans(size, x)
    for k in range(size * size):
        if free >> k & 1 and _x_wins(size, x | x_moves << k, o | (not x_moves) << k, not x_moves) == x_moves:
            return x_moves
    return not x_moves


@cache
def _spans(size, cells):
    """Whether they join top and bottom."""
    left = sum(1 << row * size for row in range(size))
    reached, before = cells & (1 << size) - 1, 0
    while reached != before:
        before, west, east = reached, reached & ~left, reached & ~(left << size - 1)
        beside = west >> 1 | west << size - 1 | east << 1 | east >> size - 1
        reached |= cells & (reached << size | reached >> size | beside)
    return bool(reached >> size * (size - 1))
