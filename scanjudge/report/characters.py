"""A board of any geometry, drawn in characters."""

import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass

from scanjudge.common.shapes import Point
from scanjudge.games.board import Board, Mark
from scanjudge.judging.result import Result

MOST_COLUMNS = 100
_SIGNS = {"X": "X", "O": "O", "empty": ".", "neutral": "N"}


@dataclass(frozen=True)
class _Grid:
    """A point's line and column, at so many of each to the board's unit."""

    origin: Point
    columns: float
    lines: float

    def __call__(self, point: Point) -> tuple[int, int]:
        x, y = point[0] - self.origin[0], point[1] - self.origin[1]
        return math.floor(y * self.lines + 0.501), math.floor(x * self.columns + 0.501)

    def parts(self, points: Iterable[Point], room: int) -> bool:
        """Whether every two points on one line are `room` columns apart or more."""
        return all(a[0] != b[0] or b[1] - a[1] >= room for a, b in itertools.pairwise(sorted(map(self, points))))


def mark_of(result: Result, id: str) -> Mark:
    """What a cell or link most likely holds."""
    return result.cells.get(id) or ("drawn" if any(id in ids for ids in (result.links or {}).values()) else "empty")


def board_in_characters(board: Board, result: Result) -> tuple[list[str], list[str]]:
    """The lines of the drawing, and a line of key if it needs one."""
    signs = _cells(board, result) if board.cells else _links(board, result)
    points = list(signs)
    grid = _fit(points, 4 if board.cells else 2)
    if grid((max(x for x, _ in points), 0))[1] > MOST_COLUMNS - 10:
        grid = _fit(points, 2)
    chain = {board.cell[id].center for id in result.chain if id in board.cell} if grid.parts(points, 3) else set()
    paper: dict[tuple[int, int], str] = {}
    for point, sign in signs.items():
        line, column = grid(point)
        paper |= {(line, column - 1): "[", (line, column + 1): "]"} if point in chain else {}
        paper[line, column] = sign
    _add_labels(paper, board, grid, points)
    lines, columns = (range(min(values), max(values) + 1) for values in zip(*paper, strict=True))
    drawing = ["  " + "".join(paper.get((line, column), " ") for column in columns) for line in lines]
    key = [
        *(["[ ] is the chain"] if chain else []),
        *(["? is unclear"] if "?" in signs.values() else []),
        *(["N is neutral"] if "N" in signs.values() else []),
        *([] if board.cells else ["x and o are the players' dots"]),
    ]
    return [line.rstrip() for line in drawing], [f"Key: {', '.join(key)}"] if key else []


def _cells(board: Board, result: Result) -> dict[Point, str]:
    return {c.center: "?" if c.id in result.doubtful else _SIGNS[result.cells[c.id]] for c in board.cells}


def _links(board: Board, result: Result) -> dict[Point, str]:
    """Each player's dots, and a stroke at the middle of each drawn link."""
    signs: dict[Point, str] = {}
    for link in board.links:
        (ax, ay), (bx, by) = link.ends
        signs |= dict.fromkeys(link.ends, link.players[0].lower())
        middle = round((ax + bx) / 2, 6), round((ay + by) / 2, 6)
        if link.id in result.doubtful:
            signs[middle] = "?"
        elif signs.setdefault(middle, " ") == " " and mark_of(result, link.id) == "drawn":
            signs[middle] = "|" if abs(ay - by) > abs(ax - bx) else "-"
    return signs


def _fit(points: list[Point], room: int) -> _Grid:
    """The smallest grid that keeps the points apart: with a line for each row, if they stand in rows."""
    xs, ys = (sorted({round(value, 4) for value in values}) for values in zip(*points, strict=True))
    step = min((b - a for a, b in itertools.pairwise(ys)), default=1.0)
    if (ys[-1] - ys[0]) / step <= 2.5 * math.sqrt(len(points)):
        rows = itertools.pairwise(sorted((round(y, 4), x) for x, y in points))
        gap = min((b[1] - a[1] for a, b in rows if a[0] == b[0]), default=step)
        return _Grid((xs[0], ys[0]), room / gap, 1 / step)
    lines = math.sqrt(len(points)) / (ys[-1] - ys[0])
    while not (grid := _Grid((xs[0], ys[0]), 0.6 * room * lines, lines)).parts(points, min(room, 3)):
        lines *= 1.02
    return grid


def _add_labels(paper: dict[tuple[int, int], str], board: Board, grid: _Grid, points: list[Point]) -> None:
    """Each coordinate goes at the end of the row or column that it names, if there is room for it."""
    places = [grid(point) for point in points]
    for label in board.labels:
        (x, y), (dx, dy) = label.at, label.away
        if abs(dy) < abs(dx):
            line = grid(label.at)[0]
            straight = sum(abs(other.at[0] - x) < 1e-6 for other in board.labels) > 2
            columns = [column for other, column in places if straight or other == line] or [grid(label.at)[1]]
            column = max(columns) + 3 if dx > 0 else min(columns) - 2 - len(label.text)
        else:
            slope = dx / dy
            near = [py for px, py in points if abs(px - x - slope * (py - y)) * grid.columns < 1]
            rows = near if slope and near else [py for _, py in points]
            end = max(rows) + 1 / grid.lines if dy > 0 else min(rows) - 1 / grid.lines
            line, column = grid((x + slope * (end - y), end))
        if not any((line, k) in paper for k in range(column - 1, column + len(label.text) + 1)):
            paper |= {(line, column + k): letter for k, letter in enumerate(label.text)}
