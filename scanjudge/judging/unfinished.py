"""Who has a game of Hex that nobody has finished. The search is loaded only when it is asked for."""

from dataclasses import replace
from typing import TYPE_CHECKING, cast

from scanjudge.common.frozen import FrozenDict
from scanjudge.common.words import named
from scanjudge.errors import UsageError
from scanjudge.games import board_of, game_named
from scanjudge.games.board import PLAYERS, Mark, Player, opponent
from scanjudge.games.rules import Notice
from scanjudge.judging.result import Result
from scanjudge.judging.turn import infer_turn
from scanjudge.solving.solution import Solution

if TYPE_CHECKING:
    from scanjudge.solving.checker import Certificate, Proof

MOST_EFFORT = 100
NOT_HEX = "solve-not-hex"
NO_SIDES = "Not settled: the board does not show which sides are X's."


def effort_for(solve: bool, effort: float | None) -> float:
    """What a request asks for, or 0 for no solving. To give an effort is to ask for it. Raises UsageError."""
    if effort is not None and not 0 < effort <= MOST_EFFORT:
        raise UsageError(
            f"The effort cannot be {effort}: choose more than 0 and up to {MOST_EFFORT}. It is 1 by default."
        )
    return effort or float(solve)


def solved(result: Result, effort: float = 1) -> Result:
    """The result with its `solution` and the links of its claims, if it is an open game of Hex and `effort` is not 0.

    Status, winner, outcome and verdict stay as they are.
    """
    if not effort:
        return result
    if result.game not in (None, "hex"):
        notice = Notice(NOT_HEX, f"Solving is for Hex, and this is {game_named(result.game or '').title}.")
        return replace(result, warnings=(*result.warnings, notice))
    if result.status != "open":
        return result
    if result.sides == "unknown":
        return replace(result, solution=Solution(NO_SIDES, lacks="sides"))
    from scanjudge.solving.prove import prove

    return with_links(replace(result, solution=_solution(result, *prove(*position_of(result), effort))), effort)


def with_links(result: Result, effort: float = 1) -> Result:
    """A solved result, with the gaps in its claims examined."""
    if not result.claims or not result.solution or result.sides == "unknown":
        return result
    from scanjudge.judging.gaps import linked_claims

    return replace(result, claims=linked_claims(result, position_of(result), effort))


def with_certificate(result: Result, text: str) -> Result:
    """The same from a certificate that was kept, with no search. Raises Refused unless it is about this position."""
    from scanjudge.solving.checker import Refused, check

    checked = check(text)
    size, x_sides, marks = position_of(result)
    held = {id: list(may) for id, may in marks.items() if may != ("empty",)}
    if (checked.size, checked.x_sides, checked.marks) != (size, x_sides, held):
        raise Refused("The proof is about another position: solve this one again.")
    return replace(result, solution=_solution(result, text, checked, False))


def position_of(result: Result) -> tuple[int, str, dict[str, tuple[Mark, ...]]]:
    """The size of the board in play, X's sides, and all that each cell may hold."""
    assert result.spec
    fixed = board_of(result.spec).fixed
    marks = {id: result.doubts.get(id, (mark,)) for id, mark in result.cells.items() if id not in fixed}
    return result.spec.option("inner") or result.spec.size, result.x_sides or "rows", marks


def _solution(result: Result, text: str | None, checked: Certificate | None, finished: bool) -> Solution:
    from scanjudge.solving.exchange import Exchange

    proofs = {cast(Player, proof.winner): proof for proof in (checked.proofs if checked else ())}
    winner = next((player for player, proof in proofs.items() if proof.first is None), None)
    x_first, o_first = (winner or (player if player in proofs else None) for player in PLAYERS)
    turn = infer_turn(result)
    shown = proofs.get(winner or turn or "X") or next(iter(proofs.values()), None)
    solution = Solution(
        "",
        x_first,
        o_first,
        FrozenDict({player: _winning_move(result, proofs.get(player)) for player in PLAYERS}),
        turn,
        lacks=None if x_first and o_first else "cells" if finished else "effort",
        plan=Exchange(shown).plan() if shown else None,
        certificate=text,
    )
    depends_on_turn = not winner and not solution.lacks and not turn and not result.turns_off
    if solution.lacks == "cells" or depends_on_turn:
        solution = replace(solution, decisive=result.doubtful)
    sentences = _findings(solution, result)
    if result.outcome and result.outcome.winner:
        loser, has_it = opponent(result.outcome.winner), winner or (turn and (x_first if turn == "X" else o_first))
        solution = replace(solution, really_lost=has_it != loser if has_it else None)
        how = "a game that was really lost" if solution.really_lost else f"a game that {loser} could have won"
        sentences.append(f"{loser} resigned {how}." if has_it else f"It is not proved that {loser} had to resign.")
    return replace(solution, finding=" ".join(sentences))


def _winning_move(result: Result, proof: Proof | None) -> str | None:
    """Return a surely empty cell: one that ends the game if there is one, or else one that the proof plays."""
    from scanjudge.solving.exchange import find_immediate_win

    if proof is None:
        return None
    if move := find_immediate_win(proof.touched, proof.sides, proof.own, proof.theirs):
        cells = proof.named(move)
    elif proof.first:
        cells = [proof.first]
    else:
        parts = sorted(proof.links[-1].parts.items(), key=lambda part: -part[1].bit_count())
        keys = [key for number, _ in parts for key, _, _ in proof.links[number].replies]
        cells = [id for places in (*keys, *(area for _, area in parts)) for id in proof.named(places)] + proof.names
    return next((id for id in cells if result.cells.get(id) == "empty" and id not in result.doubts), None)


def _findings(solution: Solution, result: Result) -> list[str]:
    if solution.winner:
        return [f"{solution.winner} wins whoever moves next."]
    movers = [mover for mover in (solution.x_first, solution.o_first) if mover]
    at = {mover: f" at {solution.play[mover]}" if solution.play[mover] else "" for mover in movers}
    evidence = "the order of play" if result.numbers else "the count of marks"
    turn = [f"By {evidence} it is {solution.turn}'s turn."] if solution.turn else []
    request = f": look at {named(solution.decisive, 8)}" if solution.decisive else ""
    if len(movers) == 2:
        moves = f": X{at['X']}, or O{at['O']}" if all(at.values()) else ""
        unknown_turn = f"{evidence.capitalize()} does not say whose turn it is{request}."
        return [f"Whoever moves next wins{moves}.", *(turn or [unknown_turn])]
    why = request or " within the effort allowed"
    return [f"Not settled{why}.", *(f"If {p} moves next, {p} wins{at[p]}." for p in movers), *turn * len(movers)]
