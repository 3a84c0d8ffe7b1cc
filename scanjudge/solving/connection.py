"""An exact search for whether a player, moving second, can connect given cells and sides.

H-search finds only some links, so finding none proves nothing. This search tries every relevant move of both players,
and so can also prove that a link fails. A connection may pass through either of the player's own sides.
"""

from collections.abc import Iterator
from typing import NamedTuple

from scanjudge.solving.grid import Grid, members

NODE_WORK = 60
CELL_WORK = 4  # for each cell that the breadth-first search of a node reaches


class Connection(NamedTuple):
    """`area` has the empty cells that the winning strategy uses: the player's if it `holds`, else the opponent's."""

    holds: bool
    area: int


class _WorkLimitExceeded(Exception):
    pass


def solve_connection(grid: Grid, terminals: int, own: int, empty: int, work_limit: float) -> Connection | None:
    """Decide whether all `terminals` get connected. `own` includes them and both sides. None past `work_limit`."""
    solved: dict[tuple[int, int, bool], Connection] = {}
    work = 0

    def search(own: int, empty: int, player_moves: bool) -> Connection:
        """A refutation of one move also refutes every move outside its area, so only those inside it are tried."""
        nonlocal work
        if known := solved.get(key := (own, empty, player_moves)):
            return known
        layers, reached = _find_layers(grid, terminals, own, empty)
        work += NODE_WORK + CELL_WORK * reached.bit_count()
        if work > work_limit:
            raise _WorkLimitExceeded
        if terminals & ~reached or not layers:
            return Connection(not terminals & ~reached, 0)
        candidates, area = empty, 0
        for move in _order_moves(grid, terminals, own, empty, layers):
            if move & candidates:
                child = search(own | move * player_moves, empty ^ move, not player_moves)
                if child.holds == player_moves:
                    return solved.setdefault(key, Connection(player_moves, child.area | move))
                candidates, area = candidates & child.area, area | child.area
                if not candidates:
                    break
        return solved.setdefault(key, Connection(not player_moves, area))

    try:
        return search(own, empty, False)
    except _WorkLimitExceeded:
        return None


def _find_layers(grid: Grid, terminals: int, own: int, empty: int) -> tuple[list[int], int]:
    """Return the empty cells by distance from the first terminal, up to the farthest one, and all cells reached."""
    reached, visited, layers = grid.around(terminals & -terminals, own), 0, list[int]()
    while terminals & ~reached and (layer := reached & empty & ~visited):
        layers.append(layer)
        visited |= layer
        reached |= grid.around(layer, own & ~reached)
    return layers, reached


def _order_moves(grid: Grid, terminals: int, own: int, empty: int, layers: list[int]) -> Iterator[int]:
    """Yield the bit of every empty cell, beginning with the bottlenecks of the shortest paths."""
    paths, cells = [], 0
    for layer in reversed(layers):
        cells = layer & grid.around(cells or terminals & terminals - 1, own)
        paths.append(cells)
    for cells in (*sorted(paths, key=int.bit_count), grid.around(sum(paths), own), empty):
        yield from (1 << cell for cell in members(cells & empty))
        empty &= ~cells
