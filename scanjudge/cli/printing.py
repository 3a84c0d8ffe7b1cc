"""`scanjudge print`"""

import json
from pathlib import Path
from typing import Any

import click

from scanjudge.cli.options import (
    OUTPUT,
    STDOUT,
    board_options,
    check_ending,
    keep_apart,
    sheet_options,
    tell,
    write_output,
)
from scanjudge.common.words import printable
from scanjudge.files.output import protect
from scanjudge.games import board_spec, game_named
from scanjudge.sheets.sheet import Sheet


@click.command("print")
@click.argument("game")
@board_options
@sheet_options
@click.option("--kit", is_flag=True, help="Add pages for the table: the rules and more.")
@click.option("--copies", type=int, default=1, metavar="N", help="How many pages of boards, and worksheets.")
@click.option("-o", "--output", type=OUTPUT, metavar="FILE", help="The PDF. By default it is named like hex-5.pdf.")
@click.option("--layout", type=OUTPUT, metavar="FILE", help="Also write where every cell is printed, as JSON.")
def print_(
    game: str,
    size: int | None,
    seed: int | None,
    paper: str,
    per_page: int,
    counters: bool,
    kit: bool,
    copies: int,
    output: Path | None,
    layout: Path | None,
    **options: Any,
) -> None:
    """Make a board of GAME to print, as a PDF. 'scanjudge games' lists the games."""
    from scanjudge.printing.boards import print_board
    from scanjudge.printing.several import page_layout

    sheet = Sheet(board_spec(game, size, seed, options), paper, counters, per_page=per_page)
    output = output or Path(_file_name(sheet, kit))
    keep_apart([output, layout])
    if layout:
        protect(layout)
    check_ending(output, "pdf")
    check_ending(layout, "json")
    pdf = print_board(
        game, size, seed=seed, paper=paper, counters=counters, kit=kit, copies=copies, per_page=per_page, **options
    )
    write_output(output, pdf)
    if layout:
        write_output(layout, json.dumps(page_layout(sheet)).encode() + b"\n")
    several = f", {per_page} to a page" * (per_page > 1) + f", {copies} copies" * (copies > 1) + ", with its kit" * kit
    done = f"Wrote {output}: {game_named(sheet.board.game).caption(sheet.board)} on {paper.title()} paper{several}."
    if STDOUT in (output, layout) or not all(path.is_file() for path in (output, layout) if path):
        tell(done)
    else:
        click.echo(printable(done))


def _file_name(sheet: Sheet, kit: bool) -> str:
    """Different sheets get different names, so that one never replaces another unasked."""
    spec = sheet.board
    parts = [spec.game, str(spec.size), *([] if spec.seed is None else [f"seed{spec.seed}"])]
    for option in game_named(spec.game).options:
        if value := spec.option(option.name):
            parts.append(
                option.choices[value] if option.choices else f"{option.name}{value if option.bits > 1 else ''}"
            )
    parts += [f"{sheet.per_page}up"] * (sheet.per_page > 1)
    extras = (("counters", sheet.counters), ("kit", kit), (sheet.paper, sheet.paper != "a4"))
    return "-".join([*parts, *(word for word, wanted in extras if wanted)]) + ".pdf"
