"""A game's cells hold each of 1 to n once. That settles most of what their digits alone leave open."""

from typing import NamedTuple

import numpy as np

from scanjudge.files.picture import Array

SLIP = 6.0  # what it costs to believe that a number was skipped, or written twice. A cost is a negative logarithm
MARGIN = 5.0  # a reading is ruled out if the best game with it costs so much more than the best of all


class _Game(NamedTuple):
    """`columns` has each row's choice in the `table` of costs.

    Its rows are the cells and then stand-ins, which take the numbers that were skipped. Its columns are the numbers up
    to `moves`, and then places outside the sequence.
    """

    moves: int
    cost: float
    table: Array
    columns: Array


def regrets(costs: Array, outside: Array) -> Array:
    """How much worse than the best game is the best one in which a cell has a number or, in a last column, none.

    `costs[cell, k]` is that of its holding k + 1, and `outside[cell]` that of its being no part of the sequence. As
    many numbers may be skipped as there are more numbers than cells.
    """
    games, cells = _games(costs, outside), len(costs)
    least, found = min(game.cost for game in games), np.full((cells, costs.shape[1] + 1), np.inf)
    for moves, cost, table, columns in games:
        if cost < least + MARGIN:
            forced = _forced(table, columns)[:cells] + cost - least
            found[:, :moves] = np.minimum(found[:, :moves], forced[:, :moves])
            found[:, -1] = np.minimum(found[:, -1], forced[:, moves:].min(axis=1, initial=np.inf))
    return found


def _games(costs: Array, outside: Array) -> list[_Game]:
    """The best of each length that the game may well have."""
    import lap

    (cells, size), games = costs.shape, list[_Game]()
    likely = int((costs.min(axis=1) < outside - 2).sum())
    for moves in range(max(1, likely - (size - cells)), size + 1):
        table = np.zeros((size, size))
        table[:cells, :moves], table[:cells, moves:], table[cells:, :moves] = costs[:, :moves], outside[:, None], SLIP
        cost, columns, _ = lap.lapjv(table)
        games.append(_Game(moves, cost, table, columns))
        if cost > min(game.cost for game in games) + 3 * SLIP:
            break
    return games


def _forced(table: Array, columns: Array) -> Array:
    """What it adds to give a row each column: its holder must take another's, and so on until one takes the row's."""
    taking = (table[:, columns] - table[np.arange(len(table)), columns][:, None]).astype(np.float32, order="C")
    chains = taking + np.float32(1e-4)  # so that rounding makes no circle pay
    np.fill_diagonal(chains, 0)
    for k in range(len(chains)):
        np.minimum(chains, chains[:, k, None] + chains[k], out=chains)
    return np.asarray((taking + chains.T)[:, np.argsort(columns)])
