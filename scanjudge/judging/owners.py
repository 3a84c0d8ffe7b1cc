"""Whose colour, symbol or numbers are whose, where that is only inferred. One answer settles the whole board."""

from collections.abc import Mapping
from dataclasses import replace

from scanjudge.games.board import PLAYERS, Board, Mark, opponent
from scanjudge.games.rules import Game, Observed
from scanjudge.judging.oddities import OF_TURNS, audit
from scanjudge.judging.order import Told, as_written, narrowed, runs_in
from scanjudge.judging.reading import Kinds, Reading


def is_inference_doubtful(game: Game, board: Board, inferred: Observed, exchanged: Observed) -> bool:
    """Whether a chain between the other player's sides may change the verdict if the owners are `exchanged`.

    Players aim at their own sides, so such a chain is evidence against the owners as `inferred`. But a winning chain
    often touches the other sides as well: there the evidence is a count of marks that fits only the exchanged owners.
    """
    outcome = game.settle(board, inferred)
    if outcome is None:
        return False
    if outcome.winner:
        has_owned_sides = any(side.label in PLAYERS for side in board.sides)
        if not has_owned_sides or _fits_turns(game, board, inferred) or not _fits_turns(game, board, exchanged):
            return False
    other_outcome = game.settle(board, exchanged)
    return other_outcome is None or other_outcome.winner not in (None, outcome.winner)


def _fits_turns(game: Game, board: Board, observed: Observed) -> bool:
    return all(warning.code not in OF_TURNS for warning in audit(game, board, observed))


def resolve_numbers(game: Game, board: Board, reading: Reading, told: Told) -> Reading:
    """Return the narrowed reading, without the presumption that X has the odd numbers if that is doubtful."""
    presumed = narrowed(reading, told)
    if not presumed.numbers or not _is_our_board(reading):
        return presumed
    voters = {id for run in runs_in(as_written(presumed), told) if run.numbers[0] == 1 for id in run.cells}
    others = replace(told, marks={id: mark for id, mark in told.marks.items() if id not in voters})
    inferred, exchanged = (_with(narrowed(replace(reading, first_player=player), others), {}) for player in PLAYERS)
    if inferred != exchanged and is_inference_doubtful(game, board, inferred, exchanged):
        return narrowed(replace(reading, first_player=None), told)
    return presumed


def observed_in(
    game: Game, board: Board, reading: Reading, answered: Mapping[str, Mark]
) -> tuple[Observed, str | None]:
    """The board with a person's answers on it and, if it is still open whose marks are whose, the cell to ask about."""
    kinds = reading.kinds
    if kinds is None:
        return _with(reading, answered), None
    leads = [ids[0] for ids in kinds.cells]
    as_read = {id: mark for mark, ids in zip(PLAYERS, kinds.cells, strict=True) for id in ids}
    swapped = {id: opponent(mark) for id, mark in as_read.items()}
    if kinds.assumed:
        others = {id: mark for id, mark in answered.items() if id not in leads or mark not in PLAYERS}
        inferred, exchanged = (_with(reading, {**marks, **others}) for marks in (as_read, swapped))
        if not (_is_our_board(reading) and is_inference_doubtful(game, board, inferred, exchanged)):
            return _with(reading, answered), None
    for id in leads if kinds.assumed else [*leads, *as_read]:
        if answered.get(id) in PLAYERS:
            return _with(reading, {**(as_read if answered[id] == as_read[id] else swapped), **answered}), None
    unsure, plain = [id for id in as_read if id not in answered], _with(reading, answered)
    lead = next((id for id in (leads if kinds.assumed else unsure) if id in unsure), None)
    doubts = {**plain.doubts, **dict.fromkeys(unsure, PLAYERS)}
    return Observed(plain.likeliest, {id: doubts[id] for id in plain.likeliest if id in doubts}), lead


def question(kinds: Kinds, lead: str) -> str:
    own, other = kinds.names if lead in kinds.cells[0] else kinds.names[::-1]
    if not own:
        why = "A chain joins the other player's sides" if kinds.assumed else "The marks aren't X and O"
        return f"{why}. Whose is the one at {lead}? That settles all of them."
    why = "A chain joins the other colour's sides" if kinds.assumed else f"The colours are {own} and {other}"
    return f"{why}. Is {own}, as at {lead}, X or O? That settles all of them."


def _is_our_board(reading: Reading) -> bool:
    """On any other board, X and O are only names for the marks as read, so nothing is inferred."""
    return reading.sides in (None, "ours")


def _with(reading: Reading, known: Mapping[str, Mark]) -> Observed:
    return Observed({**reading.marks, **known}, {id: marks for id, marks in reading.doubts.items() if id not in known})
