"""Readings and rules give a certified verdict: one that holds under every reading of the doubtful cells."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import cast

from scanjudge.common.frozen import FrozenDict
from scanjudge.common.words import named
from scanjudge.games import board_of, game_named
from scanjudge.games.board import PLAYERS, Board, Mark, Player, Position
from scanjudge.games.notation import spelt
from scanjudge.games.rules import MOST_CASES, Game, Observed, Outcome, Proof
from scanjudge.judging import oddities
from scanjudge.judging.answers import NO_PLACES, PASSED, X_SIDES, about_cells, parsed
from scanjudge.judging.claims import Cells, judge_claim
from scanjudge.judging.ending import with_ending
from scanjudge.judging.order import Told, narrowed
from scanjudge.judging.owners import observed_in, question, resolve_numbers
from scanjudge.judging.reading import NOT_X_AND_O, TROUBLES, Reading, Sides
from scanjudge.judging.reasoning import all_alike, reasoning
from scanjudge.judging.record import record_of, run_question
from scanjudge.judging.replay import OF_THE_END, first_win
from scanjudge.judging.result import Asks, Result
from scanjudge.judging.sides import either_way
from scanjudge.sheets.sheet import BOXES

MOST_NAMED = 8  # cells that a sentence lists


def rule_on(reading: Reading, *, answers: Mapping[str, str] | None = None, claims: Sequence[Cells] = ()) -> Result:
    """Judge a reading. `answers` overrule it, as typed: {"2,3": "X"}. Raises UsageError for a cell not on the board."""
    game, told = game_named(reading.spec.game), parsed(reading.spec, answers or {})
    result = _with_answers(reading, told, [claim if isinstance(claim, str) else list(claim) for claim in claims])
    if not result.decisive:
        return result
    seen = narrowed(reading, said := about_cells(told))
    if len(result.decisive) > 1:
        return replace(result, reasoning=all_alike([seen.looks.get(id) for id in result.decisive]))
    [id], look = result.decisive, seen.looks.get(result.decisive[0])
    marks = (*game.marks[1:], "empty") if id in result.cells else ("drawn", "empty")
    number = said.numbers.get(id)
    cases = {m: _with_answers(reading, told | {id: spelt(m, number) if m in PLAYERS else m}) for m in marks}
    what_if: Mapping[str, Mapping[str, str | None]] = FrozenDict(
        {mark: FrozenDict(status=case.status, winner=case.winner) for mark, case in cases.items()}
    )
    likely = PLAYERS if look == "both" and id in result.cells else seen.doubts.get(id, marks)
    look = None if look == "strange" and id in result.numbers else look
    advice = reasoning(game, id, look, {m: cases[m] for m in marks if m in likely}) if result.asks == "cells" else None
    return replace(result, what_if=FrozenDict({id: what_if}), reasoning=advice)


def _with_answers(reading: Reading, told: Mapping[str, str], claims: Sequence[Cells] = ()) -> Result:
    game = game_named(reading.spec.game)
    if told.get(PASSED) == "ticked":
        from scanjudge.games.families.passing import Passed

        game = Passed(game)
    answered = about_cells(told)
    reading = resolve_numbers(game, board_of(reading.spec), reading, answered)
    sides = reading.sides if reading.sheet else cast(Sides | None, told.get(X_SIDES, reading.sides))
    if sides in ("columns", "unknown"):
        from scanjudge.games.catalog.hex import ACROSS

        result = _on_the_board(ACROSS, reading, answered, claims)
        if sides == "unknown":
            result = either_way(_on_the_board(game, reading, answered, claims), result)
    else:
        result = _on_the_board(game, reading, answered, claims)
    ticked = tuple(box for box in BOXES if told.get(box, "ticked" if box in reading.ticked else "") == "ticked")
    unclear = tuple(box for box in reading.unclear_boxes if box not in told)
    places = tuple(id for id in told if id not in NO_PLACES)
    return with_ending(game, replace(result, answered=places, ticked=ticked, unclear_boxes=unclear, sides=sides))


def _on_the_board(game: Game, reading: Reading, answered: Told, claims: Sequence[Cells]) -> Result:
    board = board_of(reading.spec)
    observed, lead = observed_in(game, board, reading, answered.marks)
    record = record_of(reading, answered, observed)
    outcome, then = game.settle(board, observed), observed
    odd = oddities.audit(game.started_by("O") if reading.swapped_pieces else game, board, observed)
    win = first_win(game, board, observed, record.turns)
    by_order = bool(record.turns or record.unclear) and game.hangs_on_order(board, observed)
    if win:
        outcome, then = win.outcome, win.then if by_order or not outcome else observed
        odd = [*(warning for warning in odd if warning.code not in OF_THE_END), *win.warnings]
    proof = game.explain(board, then, outcome) if outcome else None
    decisive = () if outcome else (lead,) if lead else _decisive(game, board, observed)
    warnings = [w for w in reading.warnings if w.code not in TROUBLES or observed.doubts]
    if reading.kinds and not lead:
        warnings = [w for w in warnings if w != NOT_X_AND_O]
    trouble = next((warning for warning in warnings if warning.code in TROUBLES), None)
    asks: Asks | None = None
    whose = None
    if outcome and by_order and not win and record.unclear:
        outcome, odd = None, [warning for warning in odd if warning.code not in OF_THE_END]
        sentence = f"Not sure whose win came first: look at the numbers in {named([*record.unclear], MOST_NAMED)}."
    elif outcome and proof:
        sentence = _sentence(game, outcome, proof)
    elif reading.kinds and lead:
        whose = question(reading.kinds, lead)
        sentence, asks = f"Not sure. {whose}", "owner"
    elif run := record.run_among(decisive):
        whose = run_question(run, reading.numbers)
        sentence, asks, decisive = f"Not sure. {whose}", "owner", run.cells[:1]
    elif trouble:
        sentence, asks = f"Not sure. {trouble.message}", "page"
    else:
        sentence, asks = f"Not sure: look at {named(decisive, MOST_NAMED)}.", "cells"
    result = Result(
        outcome.status if outcome else "doubtful",
        sentence,
        spec=reading.spec,
        sheet=reading.sheet,
        winner=outcome.winner if outcome else None,
        proof=proof,
        cells=FrozenDict({id: observed.likeliest[id] for id in board.cell}),
        links=FrozenDict(_links(game, board, observed.likeliest)) if board.links else None,
        doubtful=tuple(observed.doubts),
        doubts=FrozenDict(observed.doubts),
        decisive=decisive,
        asks=asks,
        question=whose,
        owner_cell=lead or next((run.cells[0] for run in record.open_runs if run.numbers[0] == 1), None),
        swapped_pieces=reading.swapped_pieces,
        warnings=(*warnings, *record.warnings, *odd),
        drawn=tuple(id for id in board.link if observed.likeliest[id] == "drawn"),
        turns_off=oddities.turns_off(game, board, observed),
        moves=record.moves,
        numbers=FrozenDict({id: numbers[0] for id, numbers in reading.numbers.items() if numbers[0]}),
        unclear_moves=FrozenDict(record.unclear),
    )
    return replace(result, claims=tuple(judge_claim(game, board, observed, claim, result) for claim in claims))


def _sentence(game: Game, outcome: Outcome, proof: Proof) -> str:
    if outcome.winner:
        return f"{game.player_name(outcome.winner)} wins: {proof.reason}."
    opening = {"open": "No winner yet", "drawn": "A draw", "doubtful": "The sheet cannot tell who won"}
    return f"{opening[outcome.status]}: {proof.reason}."


def _links(game: Game, board: Board, position: Position) -> dict[Player, tuple[str, ...]]:
    owners = {id: game.link_owner(board, position, id) for id in board.link if position[id] == "drawn"}
    return {player: tuple(id for id, owner in owners.items() if owner == player) for player in PLAYERS}


def _decisive(game: Game, board: Board, observed: Observed) -> tuple[str, ...]:
    """The doubtful cells on which the verdict hangs.

    Where the cases can be listed these are exactly the cells that change the outcome in some case, so answering
    them always settles it. Past that they are a set with none to spare that settles it if they are as they seem.
    """
    ids = tuple(observed.doubts)
    if observed.cases <= MOST_CASES:
        cases = itertools.product(*observed.doubts.values())
        outcomes = {
            case: game.outcome(board, filling) for case, filling in zip(cases, observed.fillings(), strict=True)
        }
        return tuple(
            id
            for k, id in enumerate(ids)
            if any(
                outcome != outcomes[(*case[:k], observed.doubts[id][0], *case[k + 1 :])]
                for case, outcome in outcomes.items()
            )
        )
    spare: dict[str, tuple[Mark, ...]] = {}
    for id in ids:
        trial = {**spare, id: observed.doubts[id]}
        if game.settle(board, Observed(observed.likeliest, trial)):
            spare = trial
    return tuple(id for id in ids if id not in spare)
