"""The options of solving, and `scanjudge verify`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import click

from scanjudge.cli.options import OUTPUT, tell, write_output
from scanjudge.errors import ScanjudgeError
from scanjudge.games import board_of, board_spec
from scanjudge.games.board import Mark
from scanjudge.judging.result import Result
from scanjudge.report.characters import board_in_characters
from scanjudge.report.text import SIDES


def solve_options[Function: Callable[..., Any]](command: Function) -> Function:
    """Adds `solve`, `effort` and `certificate`."""
    solve = click.option("--solve", is_flag=True, help="Hex: say who has an unfinished game, and prove it.")
    effort = click.option("--effort", type=float, metavar="N", help="Solve, with N times the usual search. Up to 100.")
    certificate = click.option("--certificate", type=OUTPUT, metavar="FILE", help="Solve, and save the proof as JSON.")
    return solve(effort(certificate(command)))


def write_certificate(path: Path, result: Result) -> None:
    if result.solution and result.solution.certificate:
        write_output(path, result.solution.certificate.encode())
    else:
        why = "nothing was proved" if result.solution else "only an unfinished game of Hex has one"
        tell(f"No certificate was written: {why}.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False, allow_dash=True))
def verify(file: Path) -> None:
    """Check a certificate, with code that shares nothing with the search, and show what it proves.

    Exit codes: 0 it proves what it claims about the position that it holds, 1 it does not.
    """
    from scanjudge.solving.checker import MOST_BYTES, Refused, check

    with click.open_file(file, "rb") as source:
        text = source.read(MOST_BYTES + 1)
    try:
        checked = check(text)
    except Refused as flaw:
        raise ScanjudgeError(f"{file} proves nothing: {flaw}. Write it again, with --certificate.") from None
    for proof in checked.proofs:
        how = f"by moving next, at {proof.first}" if proof.first else "whoever moves next"
        click.echo(f"Proved: {proof.winner} wins {how}.")
    board = board_of(board_spec("hex", checked.size))
    cells = board.blank() | {id: cast(Mark, held[0]) for id, held in checked.marks.items()}
    unclear = {id: " or ".join(held) for id, held in checked.marks.items() if len(set(held)) > 1}
    drawing, _ = board_in_characters(board, Result("open", "", cells=cells, doubtful=tuple(unclear)))
    click.echo("\n".join(["", f"The position, in which X joins {SIDES[checked.x_sides]}:", "", *drawing]))
    if unclear:
        click.echo("\nIt holds for each of: " + "; ".join(f"{id} is {held}" for id, held in unclear.items()))
