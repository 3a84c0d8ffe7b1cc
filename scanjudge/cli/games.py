"""`scanjudge games`"""

import shutil
import textwrap

import click

from scanjudge.games import NAMES, game_named, sizes_in_words


@click.command()
def games() -> None:
    """List the games, with their sizes, their own options and their rules."""
    width = min(max(shutil.get_terminal_size().columns, 40), 120) - 1
    indent = " " * (max(map(len, NAMES)) + 2)
    for game in map(game_named, NAMES):
        options = [*(["--seed"] if game.seeded != "never" else []), *(f"--{option.name}" for option in game.options)]
        sizes = f"{game.title}, sizes {sizes_in_words(game)} (default {game.default_size})"
        click.echo(click.style(game.name.ljust(len(indent)), bold=True) + "; ".join([sizes, *options]))
        click.echo(textwrap.fill(game.rule, width, initial_indent=indent, subsequent_indent=indent))
