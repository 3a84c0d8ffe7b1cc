"""Numbered sheets as the reader would give them."""

from scanjudge.games import board_of, board_spec, game_named
from scanjudge.judging.reading import Reading


def sheet(cells, game="hex", size=5, **more):
    """`cells` has what each shows: 17 alone, a tuple of numbers that it may be, or a mark and then any such numbers."""
    spec = board_spec(game, size)
    marks, doubts, numbers = board_of(spec).blank(), {}, {}
    for id, shown in cells.items():
        parts = shown if isinstance(shown, tuple) else (shown,)
        written = isinstance(parts[0], str)
        marks[id] = parts[0] if written else "X"
        if not written:
            doubts[id] = (*game_named(game).marks[1:], *["empty"] * (0 in parts))
        if parts[written:]:
            numbers[id] = parts[written:]
    return Reading(spec, marks, doubts, numbers=numbers, **more)


def random_game(name, size, dice, more=0):
    """The cells in order of play, up to the first win and then `more`."""
    spec, game = board_spec(name, size), game_named(name)
    board = board_of(spec)
    position, order = board.blank(), dice.sample(list(board.cell), len(board.cell))
    for turn, id in enumerate(order):
        position[id] = "XO"[turn % 2]
        if game.outcome(board, position).winner:
            return order[: turn + 1 + more]
    return order
