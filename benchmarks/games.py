"""Random games of Hex, and a table of how they were judged."""

from collections import Counter
from collections.abc import Iterable, Sequence

from numpy.random import Generator

import scanjudge
from scanjudge.games import board_of, board_spec

COLUMNS = ("sheets", "right", "asked", "refused", "wrong", "cells", "doubted", "misread")


def hex_game(size: int, rng: Generator, short: float = 0.3) -> dict[str, str]:
    """The marks in the order of play. A share of the games stop one move `short` of the win, as in a dispute."""
    cells = rng.permutation(list(board_of(board_spec("hex", size)).cell)).tolist()
    low, high = 1, len(cells)
    while low < high:
        moves = (low + high) // 2
        won = scanjudge.judge_position("hex", size, x=cells[:moves:2], o=cells[1:moves:2]).winner
        low, high = (low, moves) if won else (moves + 1, high)
    return {id: "XO"[move % 2] for move, id in enumerate(cells[: low - (rng.random() < short)])}


def truth_of(size: int, marks: dict[str, str]) -> scanjudge.Result:
    x, o = ([id for id in marks if marks[id] == player] for player in "XO")
    return scanjudge.judge_position("hex", size, x=x, o=o)


def graded(result: scanjudge.Result, truth: scanjudge.Result) -> Counter[str]:
    if result.error:
        return Counter(sheets=1, refused=1)
    same = (result.size, result.status, result.winner) == (truth.size, truth.status, truth.winner)
    misread = sum(mark != truth.cells.get(id) and id not in result.doubtful for id, mark in result.cells.items())
    tally = Counter(sheets=1, cells=len(result.cells), doubted=len(result.doubtful), misread=misread)
    return tally + Counter(["asked" if result.status == "doubtful" else "right" if same else "wrong"])


def print_table(title: str, rows: Iterable[tuple[str, Counter[str]]], columns: Sequence[str] = COLUMNS) -> Counter[str]:
    """As Markdown, each row as it comes. Returns their sum, which is the last row."""

    def line(name: str, tally: Counter[str]) -> None:
        print(f"| {name} | {' | '.join(f'{tally[column]:,}' for column in columns)} |", flush=True)

    print(f"\n| {title} | {' | '.join(map(str.title, columns))} |\n|---|{'--:|' * len(columns)}")
    total = Counter[str]()
    for name, tally in rows:
        line(name, tally)
        total += tally
    line("**All**", total)
    return total
