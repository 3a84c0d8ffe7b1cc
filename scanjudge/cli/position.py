"""`scanjudge position`"""

import sys
from pathlib import Path
from typing import Any

import click

from scanjudge.api import judge_position
from scanjudge.cli.options import OUTPUT, STDOUT, board_options, check_ending, claim_options, keep_apart
from scanjudge.cli.records import RecordWriter, check_records
from scanjudge.cli.results import exit_code, json_line
from scanjudge.cli.solving import solve_options, write_certificate
from scanjudge.report.text import in_full


@click.command()
@click.argument("game")
@board_options
@click.option("--x", metavar="CELLS", multiple=True, help="X's cells or links, with spaces between them.")
@click.option("--o", metavar="CELLS", multiple=True, help="O's cells or links.")
@click.option("--neutral", metavar="CELLS", multiple=True, help="The neutral cells, in Nex.")
@click.option("--moves", metavar="CELLS", multiple=True, help='A game in order of play, X first: "c3 swap b2 d2".')
@claim_options
@solve_options
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
@click.option("--sgf", type=OUTPUT, metavar="FILE", help="Also save a game or position of Hex as SGF.")
def position(game: str, as_json: bool, sgf: Path | None, solve: bool, certificate: Path | None, **choices: Any) -> None:
    """Judge a typed position or game of GAME, by the same rules as a picture.

    \b
    Examples:
      scanjudge position hex --size 3 --x "1,2 2,2 3,2" --o "2,1 2,3"
      scanjudge position hex --size 3 --moves "b1 a2 b2 c2 b3"
    """
    keep_apart([sgf, certificate])
    check_ending(certificate, "json")
    check_records(sgf)
    typed = [choices[name] for name in ("x", "o", "neutral", "moves", "claims")]
    result = judge_position(game, solve=solve or bool(certificate), **choices)
    if sgf:
        records = RecordWriter(sgf)
        records.add_result(game, result)
        records.write_file()
    if certificate:
        write_certificate(certificate, result)
    if STDOUT not in (sgf, certificate):
        click.echo(json_line(result) if as_json else in_full(result, typed=typed))
    sys.exit(exit_code([result.status]))
