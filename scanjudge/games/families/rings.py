"""Closed loops on a board of hexagons."""

from scanjudge.games.board import Board
from scanjudge.games.graph import cheapest_path, reach


def enclosed(board: Board, cells: set[str]) -> list[str]:
    """The cells that some loop of `cells` goes round, whatever they hold themselves."""
    rim = [cell.id for cell in board.cells if len(cell.neighbors) < 6]
    outside = reach(board.neighbors, rim, board.cell.keys() - cells)
    return [cell.id for cell in board.cells if len(cell.neighbors) == 6 and outside.isdisjoint(cell.neighbors)]


def shortest_ring(board: Board, cells: set[str]) -> tuple[str, ...]:
    """The cells of the shortest loop round any cell, in order, or () if there is none."""
    best: tuple[str, ...] = ()
    for inside in enclosed(board, cells):
        best = min(filter(None, (best, *_loops(board, cells - {inside}, inside))), key=len)
        if len(best) == 6:
            break
    return best


def _loops(board: Board, cells: set[str], inside: str) -> list[tuple[str, ...]]:
    """A loop goes round a cell if it crosses a ray from there an odd number of times.

    So the search runs on two copies of the board, and a step across the ray changes copy. The ray runs to the right,
    just below the cell's row.
    """
    x, y = board.cell[inside].center
    ray = [c.id for c in board.cells if c.id in cells and abs(c.center[1] - y) < 0.1 and c.center[0] > x]
    steps = {(a, b) for a in ray for b in board.neighbors[a] if board.cell[b].center[1] > y + 0.1}
    steps |= {(b, a) for a, b in steps}
    graph = {
        copy + a: [(other if (a, b) in steps else copy) + b for b in board.neighbors[a]]
        for copy, other in (("+", "-"), ("-", "+"))
        for a in cells
    }
    paths = (cheapest_path(graph, ["+" + start], ["-" + start], dict.fromkeys(graph, 0)) for start in ray)
    return [tuple(node[1:] for node in path[:-1]) for path in paths if path]
