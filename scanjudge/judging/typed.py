"""A typed position or game, as the reading of a sheet that shows it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from scanjudge.errors import UsageError
from scanjudge.games import board_of, game_named
from scanjudge.games.board import Board, BoardSpec, Mark, Player, opponent
from scanjudge.games.notation import as_typed, parse_cells
from scanjudge.games.rules import Game
from scanjudge.judging.claims import Cells
from scanjudge.judging.reading import Reading

_NO_CELL = re.compile(r"(swap[-_a-z]*|resigns?|pass|= *[xo]\b)", re.IGNORECASE)
_COUNT = re.compile(r"(?<![^\s;])[0-9]+\.")  # in a list that begins "1. c1 2. a2"
_RUN_TOGETHER = re.compile(r"(?<=[0-9])(?=[a-z][0-9])", re.IGNORECASE)  # "a1b2", as HexWorld writes them


def typed_position(spec: BoardSpec, lists: Mapping[Mark, Cells]) -> Reading:
    """`lists` has the cells or links of each mark. Raises UsageError."""
    rules, board = game_named(spec.game), board_of(spec)
    given: dict[str, Mark] = {}
    for mark, cells in lists.items():
        cells = cells if isinstance(cells, str) else list(cells)
        say = as_typed(board, [cells])
        for id in parse_cells(rules, board, cells, mark):
            if mark not in rules.marks and (mark == "neutral" or id in board.cell):
                raise UsageError(f"{rules.title} has no {mark} marks: leave them out.")
            if board.fixed.get(id, mark) != mark:
                raise UsageError(f"{say(id)} is not in play on this board: leave it out.")
            if given.setdefault(id, mark) != mark:
                raise UsageError(f"{say(id)} is given as both {given[id]} and {mark}: keep one of them.")
    marks = board.blank()
    for id, mark in given.items():
        marks[id] = "drawn" if id in board.link else mark
    for id in (id for id in given if id in board.link):
        if rules.link_owner(board, marks, id) not in (given[id], None):
            raise UsageError(f"The link {id} cannot be {given[id]}'s: give it to the other player, or leave it out.")
    return Reading(spec, marks)


def typed_game(spec: BoardSpec, moves: Cells) -> Reading:
    """Cells in order of play, X first, with a swap, "pass" and "resign" where they came, and "c1=O" in Chameleon."""
    game, board = game_named(spec.game), board_of(spec)
    if board.links or not game.marks_stay:
        raise UsageError(f"A turn of {game.title} is more than a cell: give the position, with --x and --o.")
    text = moves if isinstance(moves, str) else ";".join(map(str, moves))
    marks, numbers, say = board.blank(), dict[str, tuple[int, ...]](), as_typed(board, [text])
    chosen = not (game.alternates or game.ends_by_passing)  # a player writes either mark
    mover: Player = "O"
    turn, count, swap, resignation = list[str](), 0, None, None
    for word, written in _steps(game, board, text):
        if resignation:
            raise UsageError(f"{say(word)} comes after resign: put resign last, or leave it out.")
        if word.startswith("resign"):
            resignation = f"{opponent(mover).lower()}-resigns"
        elif word.startswith("swap"):
            swap = _parse_swap(word, game, is_due=count == 1 and mover == "X" and not swap)
            if swap == "pieces":
                mover, turn = "O", [",".join(turn[0].split(",")[::-1])]
                marks, numbers = board.blank() | {turn[0]: mover}, {turn[0]: (count,)}
        elif word == "pass":
            if not game.ends_by_passing:
                raise UsageError(f"Nobody may pass in {game.title}: leave it out, or give the position instead.")
            mover = opponent(mover)
        elif word in board.fixed:
            raise UsageError(f"{say(word)} is not in play on this board: leave it out.")
        elif word in numbers:
            raise UsageError(f"{say(word)} is played at move {numbers[word][0]} and again: give each cell once.")
        else:
            if not (turn and game.is_turn([*turn, word])):
                mover, turn, count = opponent(mover), [], count + 1
            if chosen and not written:
                raise UsageError(f"In {game.title} a move needs its mark: write {say(word)}=X or {say(word)}=O.")
            if not chosen and written not in (None, mover):
                raise UsageError(f"{say(word)} is move {count}, which is {mover}'s: check the order, X first.")
            turn.append(word)
            marks[word], numbers[word] = written or mover, (count,)
    ticked = tuple(filter(None, (resignation, "swapped" if swap == "sides" else None)))
    reading = Reading(spec, marks, ticked=ticked, numbers=numbers)
    return replace(reading, first_player="O", swapped_pieces=True) if swap == "pieces" else reading


def _steps(game: Game, board: Board, text: str) -> Iterator[tuple[str, Player | None]]:
    """Each id or other word, with the mark that is written after it."""
    text = _COUNT.sub(" ", text) if text.lstrip().startswith("1.") else text
    parts = _NO_CELL.split(_RUN_TOGETHER.sub(" ", text))
    for cells, word in zip(parts[::2], [*map(str.lower, parts[1::2]), ""], strict=True):
        ids = parse_cells(game, board, cells)
        if not word.startswith("="):
            yield from ((step, None) for step in (*ids, word) if step)
        elif ids:
            yield from ((id, None) for id in ids[:-1])
            yield ids[-1], "X" if word.endswith("x") else "O"
        else:
            raise UsageError(f"{word!r} follows no cell: write a move with its mark as in 1,3=X.")


def _parse_swap(word: str, game: Game, is_due: bool) -> str:
    """Return what the swap exchanges: "sides" or "pieces"."""
    exchanged = "sides" if word == "swap" else word.removeprefix("swap").lstrip("-_")
    if exchanged not in ("sides", "pieces"):
        raise UsageError(
            f"{word[:40]!r} is not a move: write swap-sides if the first mark stays X, "
            "or swap-pieces if it is mirrored and becomes O."
        )
    if not is_due:
        raise UsageError("A swap comes once, straight after the first move: put it there, or leave it out.")
    if exchanged == "pieces" and game.name != "hex":
        raise UsageError(f"swap-pieces is defined for Hex only, not {game.title}: give the position, with --x and --o.")
    return exchanged
