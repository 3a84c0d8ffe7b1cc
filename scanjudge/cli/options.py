"""What the commands share: options, files and the terminal."""

import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from scanjudge.common.words import printable
from scanjudge.errors import UnreadableError, UsageError
from scanjudge.files.inputs import identity
from scanjudge.files.kinds import head_of
from scanjudge.files.output import write_file
from scanjudge.games import NAMES, game_named
from scanjudge.games.rules import Option
from scanjudge.sheets.sheet import PAPERS

OUTPUT = click.Path(path_type=Path, readable=False)
STDOUT = Path("-")
BAR = 24
_FORMATS = "pdf csv json sgf png jpg svg tif tiff xlsx xls ods docx html sqlite zip"
_BEGINNINGS = {"pdf": b"%PDF", "jpg": b"\xff\xd8", "json": b'{"', "sgf": b"(;", "csv": b"\xef\xbb\xbfsource,"}


def board_options[Function: Callable[..., Any]](command: Function) -> Function:
    """Adds `size`, `seed`, and a keyword for each game's own option, which is None or False if it is not given."""
    own: dict[str, tuple[Option, list[str]]] = {}
    for game in map(game_named, NAMES):
        for option in game.options:
            own.setdefault(option.name, (option, []))[1].append(game.name)
    for option, games in reversed(own.values()):
        kind: dict[str, Any] = {"is_flag": True} if option.bits == 1 else {"type": int, "metavar": "N"}
        if option.choices:
            kind = {"type": click.Choice(option.choices, case_sensitive=False)}
        command = click.option(f"--{option.name}", help=f"{', '.join(games)}: {option.help}", **kind)(command)
    command = click.option("--seed", type=int, metavar="N", help="Which irregular board, in games that have them.")(
        command
    )
    return click.option("--size", type=int, metavar="N", help="The board's size: see 'scanjudge games'.")(command)


def sheet_options[Function: Callable[..., Any]](command: Function) -> Function:
    """Adds `paper`, `per_page` and `counters`."""
    counters = click.option("--counters", is_flag=True, help="A board for counters or stones instead of ink.")
    papers = click.Choice(PAPERS, case_sensitive=False)
    paper = click.option("--paper", type=papers, default="a4", help="The size of the paper. A4, by default.")
    per_page = click.option("--per-page", type=int, default=1, metavar="N", help="Boards on a page: 1, 2, 4 or 6.")
    return paper(per_page(counters(command)))


def claim_options[Function: Callable[..., Any]](command: Function) -> Function:
    """Adds `claims` and `passed`."""
    words = 'Check the chain that a player points to: "1,3 2,3 3,3". May be repeated.'
    passed = click.option("--passed", is_flag=True, help="Star and *Star: both players have passed.")
    return click.option("--claim", "claims", metavar="CELLS", multiple=True, help=words)(passed(command))


def write_output(path: str | os.PathLike[str], data: bytes) -> None:
    """Write a file whole or not at all, and never over a picture. The name "-" is standard output."""
    if Path(path) == STDOUT:
        click.echo(data, nl=False)
    else:
        write_file(Path(path), data)


def keep_apart(outputs: Iterable[Path | None], inputs: Iterable[Path] = ()) -> None:
    """Raises UsageError if an output is one of the inputs, or another output."""
    paths = [path for path in outputs if path and path != Path(os.devnull)]
    used = dict.fromkeys(map(identity, inputs) if paths else (), "an input, and would be lost")
    for path in paths:
        if (key := identity(path)) in used:
            raise UsageError(f"{path} is {used[key]}: choose another name for the output.")
        used[key] = "named for two outputs"


def check_ending(path: Path | None, format: str) -> None:
    """Raises UsageError if the name is that of another format, or of a file that holds something else."""
    if path is None or (ending := path.suffix[1:].lower()) == format:
        return
    if ending in _FORMATS.split():
        raise UsageError(f"{path} would hold {format.upper()}, not {ending.upper()}: end its name in .{format}.")
    with contextlib.suppress(UnreadableError):
        if path != STDOUT and (head := head_of(path)) and not head.startswith(_BEGINNINGS[format]):
            raise UsageError(f"{path} holds something else, which would be lost: give a name that ends in .{format}.")


def tell(message: str) -> None:
    """One line on standard error."""
    click.echo(printable(message), err=True)


def progress[Item](items: Iterable[Item], total: int | None) -> Iterator[Item]:
    """The items, with a bar on a terminal while each is awaited. It is wiped before each, so the caller may print."""
    if not sys.stderr.isatty() or total in (0, 1):
        yield from items
        return
    start, shown = time.monotonic(), _show(_bar(0, total, 0.0))
    try:
        for done, item in enumerate(items, 1):
            shown = _show("", shown)
            yield item
            shown = _show(_bar(done, total, time.monotonic() - start))
    finally:
        _show("", shown + len("^C") if shown else 0)


def _bar(done: int, total: int | None, seconds: float) -> str:
    if not total:
        return f"{done} pages"
    left = seconds * (total - done) / done if done and seconds > 2 else 0
    wait = f", {left / 60:.0f} min left" if left > 90 else f", {left:.0f} s left" if left >= 1 else ""
    return f"[{'#' * (BAR * done // total):.<{BAR}}] {done} of {total} pages{wait}"


def _show(line: str, over: int = 0) -> int:
    click.echo(f"\r{' ' * over}\r{line}", nl=False, err=True)
    return len(line)
