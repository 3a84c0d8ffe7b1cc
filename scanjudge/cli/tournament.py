"""`scanjudge tournament`: setting up, printing, scoring and the standings."""

import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from scanjudge.cli import tournament_text as text
from scanjudge.cli.options import OUTPUT, board_options, check_ending, keep_apart, sheet_options, tell, write_output
from scanjudge.cli.records import check_records, save_records
from scanjudge.cli.tournament_players import PLAYERS
from scanjudge.cli.tournament_rulings import FOLDER, RULINGS
from scanjudge.common.words import counted
from scanjudge.errors import ExitCode, ScanjudgeError, UsageError
from scanjudge.files.output import protect, replace_file
from scanjudge.games import board_spec
from scanjudge.tournament import EXPORTS, SYSTEMS, Printout, Settings, Tournament, read_roster
from scanjudge.tournament.model import System
from scanjudge.tournament.names import LONGEST_NAME, numbers_in, tidy

INPUT = click.Path(path_type=Path, readable=False)
ROUND = click.option("--round", type=int, metavar="N", help="Only this round.")
FONT = click.option("--font", type=INPUT, metavar="FILE", help="A .ttf font for names in other scripts. It is kept.")
MOST_INPUT = 100_000_001  # bytes: just past what a roster or a font may have


class _InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_InOrder)
def tournament() -> None:
    """Run a tournament, from the roster to the standings. It lives in a FOLDER, which can be moved or copied."""


@tournament.command(short_help="Make a tournament from a roster.")
@FOLDER
@click.option("--roster", type=INPUT, required=True, metavar="FILE", help="The players: CSV, XLSX or a plain list.")
@click.option("--name", help="The event's name on the sheets. By default, the folder's.")
@click.option("--game", default="hex", show_default=True, help="See 'scanjudge games'.")
@board_options
@sheet_options
@click.option("--system", type=click.Choice(SYSTEMS, case_sensitive=False), default=SYSTEMS[0], show_default=True)
@click.option("--rounds", type=int, metavar="N", help="The rounds of a Swiss. By default, enough to find a winner.")
@click.option("--plan", "only_plan", is_flag=True, help="Say how many rounds, games and pages it comes to, and stop.")
@click.option("--single", is_flag=True, help="One game a pairing, in place of two with X and O exchanged.")
@click.option("--pie", is_flag=True, help="The second player may take over X after the first mark.")
@click.option(
    "--column", metavar="HEADER", multiple=True, help="The names' column, by header or number. Repeat to join."
)
@click.option("--skip-row", type=click.IntRange(1), metavar="N", multiple=True, help="A row that is no player.")
@click.option("--keep-row", type=click.IntRange(1), metavar="N", multiple=True, help="An odd row that is a player.")
@click.option("--sheet", metavar="TITLE", help="The sheet of a workbook that has the players.")
@click.option("--encoding", metavar="NAME", help="The roster's encoding, such as cp1250, if it is guessed wrongly.")
@FONT
def new(
    folder: Path,
    roster: Path,
    name: str | None,
    game: str,
    size: int | None,
    seed: int | None,
    paper: str,
    per_page: int,
    counters: bool,
    system: System,
    rounds: int | None,
    only_plan: bool,
    single: bool,
    pie: bool,
    column: tuple[str, ...],
    skip_row: tuple[int, ...],
    keep_row: tuple[int, ...],
    sheet: str | None,
    encoding: str | None,
    font: Path | None,
    **options: Any,
) -> None:
    """Make a tournament in FOLDER, and pair its players. It never replaces one."""
    board = board_spec(game, size, seed, options)
    players = read_roster(
        _read(roster), column=column, skip_rows=skip_row, keep_rows=keep_row, encoding=encoding, sheet=sheet
    )
    name = name or tidy(folder.resolve().name)[:LONGEST_NAME] or "Tournament"
    settings = Settings(name, board, paper, counters, system, single, pie, per_page, rounds)
    text.say(*text.plan(Tournament.plan(settings, len(players.names)), len(players.names), only_plan))
    if only_plan:
        return
    event = Tournament.create(folder, players.names, settings, _font(font), roster.name, players.ratings)
    text.say(*text.introduction(event.state()))
    text.note(*players.notes, *event.name_notes())
    tell(f"Next: {text.command('print', folder, '-o', 'sheets.pdf')}")
    if settings.round_by_round:
        tell("Add --ahead to print every round at once, with lines for the names.")


@tournament.command("print", short_help="Make the sheets, or reprint some.")
@FOLDER
@ROUND
@click.option("--game", "games", multiple=True, metavar="N", help="Only these games, as in 7 or 7,9 or 13-20.")
@click.option("--ahead", is_flag=True, help="Every round to come, with lines for the names.")
@click.option("-o", "--output", type=OUTPUT, default="sheets.pdf", show_default=True, metavar="FILE")
@click.option("--layout", type=OUTPUT, metavar="FILE", help="Also describe every page, as JSON.")
@FONT
def print_(
    folder: Path,
    round: int | None,
    games: tuple[str, ...],
    ahead: bool,
    output: Path,
    layout: Path | None,
    font: Path | None,
) -> None:
    """Make a PDF with a sheet for each game: every round of a round robin, or else the current round.

    A Swiss or knockout pairs its next round when that is asked for, or when the current one is complete.
    """
    event = _opened(folder, [output, layout], font)
    check_ending(output, "pdf")
    check_ending(layout, "json")

    def save(made: Printout) -> None:
        if layout:
            write_output(layout, json.dumps(made.layout).encode())
        write_output(output, made.pdf)

    with _restoring(layout):
        printout = event.sheets(round, numbers_in(games), save, ahead=ahead, font=_font(font))
    text.note(*printout.notes)
    pages = f" on {counted(len(printout.layout['pages']), 'page')}" * (event.settings.per_page > 1)
    tell(f"Wrote {output}: {counted(len(printout.games), 'sheet')}{pages}. Print on one side of the paper.")
    if ahead:
        tell(f"Who sits where: {text.command('pairings', folder, '--round', event.state().current)}")


@tournament.command(short_help="List who sits where.")
@FOLDER
@ROUND
@click.option(
    "-o", "--output", type=OUTPUT, metavar="FILE", help="Save it as .pdf, with a knockout's bracket, or .csv."
)
@FONT
def pairings(folder: Path, round: int | None, output: Path | None, font: Path | None) -> None:
    """List who plays whom at which table. From then on those pairings are fixed."""
    event = _opened(folder, [output], font)
    if output is None:
        text.say(*text.seating(event.seatings(round, _font(font)), event.settings))
        return
    format = _format(output, ("pdf", "csv"))
    event.pairing_list(round, format, lambda made: write_output(output, made), _font(font))
    text.note(*event.name_notes() if format == "pdf" else ())
    tell(f"Wrote {output}.")


@tournament.command(short_help="Read played sheets.")
@FOLDER
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a board.")
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="How many cores to use. All, by default.")
def score(folder: Path, inputs: tuple[str, ...], as_json: bool, jobs: int | None) -> None:
    """Read photos, folders and scanned PDFs, in any order and as often as you like, and account for every page.

    It exits with 1 if a page was unreadable, or else with 3 if one waits for review.
    """
    event = Tournament(folder)
    with ExitStack() as stack:
        bars: list[Any] = []

        def show(done: int, total: int) -> None:
            if total < 2:
                return
            if not bars:
                hidden = not sys.stderr.isatty()
                bar = click.progressbar(length=total, label="Pages", show_pos=True, file=sys.stderr, hidden=hidden)
                bars.append(stack.enter_context(bar))
            bars[0].length = total
            bars[0].update(done - bars[0].pos)

        pages = event.score(inputs, jobs=jobs, progress=show, note=tell)
    if not pages:
        raise ScanjudgeError("There is nothing to score: give a photo, a scan, or a folder that holds some.")
    if as_json:
        click.echo("\n".join(json.dumps({"schema": 1} | asdict(page)) for page in pages))
    else:
        text.say(*text.page_lines(pages))
    for line in (text.tally(pages), *text.outstanding(event.state(), folder)):
        tell(line)
    accounts = {page.account for page in pages}
    sys.exit(ExitCode.FAILED if "unreadable" in accounts else ExitCode.NEEDS_A_LOOK if "review" in accounts else 0)


@tournament.command(short_help="Show or save the standings.")
@FOLDER
@click.option("--json", "as_json", is_flag=True, help="Print them as JSON, with every game.")
@click.option(
    "-o",
    "--output",
    type=OUTPUT,
    metavar="FILE",
    help="Save them as .pdf, .html, .csv, .xlsx or .json, or the games as .sgf or a .zip of one each.",
)
@click.option("--top", type=click.IntRange(1), metavar="N", help="Only the first N places, on screen or in the PDF.")
def standings(folder: Path, as_json: bool, output: Path | None, top: int | None) -> None:
    """Show the standings, and what is still missing. The .html report has every game's sheet as evidence."""
    event = _opened(folder, [output])
    if top and as_json:
        raise UsageError("The JSON always has every player: leave out --top.")
    if output:
        format = _format(output, EXPORTS)
        are_records = format in ("sgf", "zip")
        check_records(output if are_records else None)
        (save_records if are_records else write_output)(output, event.export(format, top))
        tell(f"Wrote {output}.")
    if as_json:
        click.echo(event.export("json"), nl=False)
    else:
        state = event.state()
        text.say(*text.standings(state, top), *text.outstanding(state, folder))


@tournament.command(short_help="Pair the next round.")
@FOLDER
@click.option("--force", is_flag=True, help="Even though some games have no result.")
def pair(folder: Path, force: bool) -> None:
    """Pair the next round of a Swiss or knockout, once every game so far has a result."""
    event = Tournament(folder)
    round = event.pair(force)
    text.say(*text.seating(event.seatings(round), event.settings))
    if all(game.paper for game in event.state().in_round(round) if not game.called_off):
        tell("Its sheets are printed already.")
    else:
        tell(f"Next: {text.command('print', folder, '--round', round, '-o', f'round-{round}.pdf')}")


for command in (*PLAYERS, *RULINGS):
    tournament.add_command(command)


def _opened(folder: Path, outputs: list[Path | None], font: Path | None = None) -> Tournament:
    """The event, once it is sure that the outputs destroy nothing."""
    event = Tournament(folder)
    keep_apart(outputs, [font] if font else [])
    for path in filter(None, outputs):
        event.guard(path)
        protect(path, b"%PDF-1.4\n")
    return event


@contextmanager
def _restoring(path: Path | None) -> Iterator[None]:
    """Leave the first of two outputs as it was, if the work fails after writing it."""
    real = path and path.resolve()
    earlier = _read(real) if real and real.is_file() else None
    try:
        yield
    except BaseException:
        with suppress(OSError):
            if real and earlier is not None:
                replace_file(real, earlier)
            elif real and real.is_file():
                real.unlink()
        raise


def _format(output: Path, formats: tuple[str, ...]) -> str:
    format = {"htm": "html"}.get(ending := output.suffix[1:].lower(), ending)
    if format not in formats:
        raise UsageError(f"Cannot tell what to write in {output}: end its name in .{' or .'.join(formats)}.")
    return format


def _font(path: Path | None) -> bytes | None:
    return _read(path) if path else None


def _read(path: Path) -> bytes:
    try:
        with click.open_file(path, "rb") as file:
            data: bytes = file.read(MOST_INPUT)
    except OSError as error:
        raise ScanjudgeError(f"Cannot read {path} ({error.strerror}): check the file's name.") from error
    return data
