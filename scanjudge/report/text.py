"""A result in words, for a terminal."""

import os
import re
import shlex
import textwrap
from collections.abc import Iterable, Iterator

from scanjudge.common.words import clock, named, printable
from scanjudge.games import board_of, game_named
from scanjudge.games.notation import as_typed
from scanjudge.judging.claims import Cells
from scanjudge.judging.result import Result
from scanjudge.report.advice import advice
from scanjudge.report.characters import board_in_characters
from scanjudge.report.sgf import hexworld_link, hexworld_words
from scanjudge.solving.solution import Solution

WIDTH = 100
SIDES = {"rows": "top and bottom", "columns": "left and right"}
_CURES = {
    "effort": "To search for longer, raise --effort: 10 allows ten times the usual.",
    "sides": "Say which sides are X's, with --x-sides rows or --x-sides columns.",
}
_SWAPS = {
    "sides": "Swap: swap-sides. The players exchanged marks, and {cell} stayed {mark}.",
    "pieces": "Swap: swap-pieces. The players kept their marks, and the first move was mirrored to {cell} as {mark}.",
}
_BOXES = {"x-resigns": "X resigns", "o-resigns": "O resigns", "swapped": "sides swapped"}


def quoted(word: str) -> str:
    """The word as it must be typed at this system's prompt."""
    if os.name == "nt":
        return word if re.fullmatch(r"[\w.\\:=-]+", word) else f'"{word}"'
    return shlex.quote(word)


def boxes_in_words(ids: Iterable[str]) -> str:
    return ", ".join(_BOXES[id] for id in ids)


def claims_in_words(result: Result) -> list[str]:
    ruling = {True: "holds", False: "fails", None: "is not settled"}
    return [
        f"{f'Claim {k}' if len(result.claims) > 1 else 'The claim'} {ruling[claim.valid]}. {claim.reason}"
        for k, claim in enumerate(result.claims, 1)
    ]


def headlines(result: Result) -> list[str]:
    """The verdict and what solving found. A game that is as good as won leads with that."""
    if not result.solution:
        return [result.verdict]
    lines = [result.verdict, result.solution.finding]
    return lines[::-1] if result.solution.winner and not result.outcome else lines


def one_line(result: Result, paged: bool = False) -> str:
    """For one board among many. `paged` says that its file has several pages."""
    notes = [f"Ticked: {boxes_in_words(result.ticked)}."] if result.ticked else []
    notes += ["The order of play is not sure."] * bool(result.unclear_moves and result.status != "doubtful")
    notes += [f"Warning: {warning.message}" for warning in result.further_warnings]
    return printable(" ".join(filter(None, [f"{_name(result, paged)}:", *headlines(result), result.reasoning, *notes])))


def in_full(result: Result, paged: bool = False, command: str = "", typed: Iterable[Cells] = ()) -> str:
    """For a page on its own. `command` is what judged it, to which the answers to its doubts can be added.

    Cells are written as they are in the lists that were `typed`.
    """
    if result.spec is None:
        return one_line(result, paged)
    board, caption = board_of(result.spec), game_named(result.spec.game).caption(result.spec)
    heading = f"{caption}, as read from {_name(result, paged)}:" if result.source else f"{caption}:"
    (drawing, key), say = board_in_characters(board, result), as_typed(board, typed)

    def said(*texts: str) -> list[str]:
        return [line for text in texts for line in _wrapped(say(text))]

    first, *rest = headlines(result)
    reasons = said(*rest, result.reasoning or "", *claims_in_words(result))
    lines = [say(first), *reasons, "", heading, "", *drawing, "", *key, *said(*_facts(result))]
    if advised := advice(result):
        lines += said(advised.sentence)
        lines += [f"    {command} {' '.join(quoted(say(word)) for word in words)}" for words in advised.commands]
    elif (link := hexworld_link(result)) and {*result.cells.values()} != {"empty"}:
        lines += _wrapped(f"{hexworld_words(result)}: {link}")
    return "\n".join(map(printable, lines)).rstrip()


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, WIDTH, subsequent_indent="  ", break_on_hyphens=False, break_long_words=False)


def _name(result: Result, paged: bool) -> str:
    when = "" if result.time is None or result.error else f" at {clock(result.time)}"
    return f"{result.source}" + f", page {result.page}" * paged + when + f", board {result.board}" * (result.boards > 1)


def _facts(result: Result) -> Iterator[str]:
    for player, links in (result.links or {}).items():
        yield f"{player}'s links: {named(links) or 'none'}"
    if result.chain:
        yield f"Chain: {named(result.chain)}"
    if result.moves:
        yield f"Moves: {named([move.cell for move in result.moves])}"
        if result.swap:
            yield _SWAPS[result.swap].format(cell=result.moves[0].cell, mark=result.moves[0].mark)
    if result.score:
        yield "Score: " + ", ".join(f"{player} {points}" for player, points in result.score.items())
    for player, ids in result.hints.items():
        if ids:
            yield f"{player} lacks {len(ids)}, such as: {named(ids)}"
    if result.solution:
        yield from _solving(result.solution)
    if result.answered:
        yield f"Set by you: {named(result.answered)}"
    other_doubts = [id for id in result.doubtful if id not in result.cells_to_check]
    if other_doubts and result.asks in (None, "cells"):
        may_affect_solution = result.solution and not result.solution.winner
        label = "Unclear" if may_affect_solution else "Unclear, but the verdict is the same"
        yield f"{'Also unclear' if result.decisive else label}: {named(other_doubts)}"
    if result.ticked:
        yield f"Ticked: {boxes_in_words(result.ticked)}"
    if result.x_sides:
        yield f"X's sides: {SIDES[result.x_sides]}"
    if result.status == "open" and not result.outcome and result.game and game_named(result.game).ends_by_passing:
        yield "If both players have passed, add --passed."
    for warning in result.further_warnings:
        yield f"Warning: {warning.message}"


def _solving(solution: Solution) -> Iterator[str]:
    if plan := solution.plan:
        after = f"After {plan.first}, " if plan.first else ""
        if plan.bridges:
            yield f"{after}{plan.player} gets one of each pair: " + ", ".join(f"({a} or {b})" for a, b in plan.bridges)
        for area in plan.areas:
            yield f"{after}{plan.player} gets through: {named(area)}"
    if solution.lacks in _CURES:
        yield _CURES[solution.lacks]
