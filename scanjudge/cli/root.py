"""The frame round every command: which one is meant, and how it ends."""

import codecs
import errno
import importlib
import io
import os
import sys
from collections.abc import Container
from typing import Any

import click

from scanjudge.cli.options import tell
from scanjudge.errors import ExitCode, ScanjudgeError
from scanjudge.games import NAMES
from scanjudge.pipeline.pool import ONE_THREAD, hush_decoders

COMMANDS = {
    "print": ("printing:print_", "Make a board to print, as a PDF."),
    "position": ("position:position", "Judge typed cells, with no picture."),
    "verify": ("solving:verify", "Check the proof that --certificate wrote."),
    "games": ("games:games", "List the games and their sizes."),
    "tournament": ("tournament:tournament", "Run a tournament, from the roster to the standings."),
    "serve": ("serve:serve", "Judge from a phone, or run a tournament, in a web page."),
}
"""Where each is found, and its line of help. A command's module is loaded only when it is run."""
_PLAINER = {"×": "x", "·": "-", "–": "-", "—": "-", "’": "'", "‘": "'", "“": '"', "”": '"', "…": "...", "½": ".5"}


class Root(click.Command):
    """A command that judges its arguments, unless the first of them names another command."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        os.environ.update(ONE_THREAD | os.environ)  # a page's sums are too small to gain from more
        hush_decoders()
        codecs.register_error("scanjudge", _plainer)
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="scanjudge")
        return super().main(*args, **kwargs)

    def make_context(
        self, info_name: str | None, args: list[str], parent: click.Context | None = None, **extra: Any
    ) -> click.Context:
        if args and args[0] in COMMANDS:
            module, name = COMMANDS[args[0]][0].split(":")
            command: click.Command = getattr(importlib.import_module(f"scanjudge.cli.{module}"), name)
            return command.make_context(
                f"{info_name} {args[0]}", args[1:], parent, **{**self.context_settings, **extra}
            )
        if args and (advice := _mistyped(args[0], {name for option in self.params for name in option.opts})):
            raise click.UsageError(f"There is no file or command called {args[0]!r}: {advice}.")
        return super().make_context(info_name, args, parent, **extra)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx) if ctx.command is self else ctx.command.invoke(ctx)
        except ScanjudgeError as error:
            tell(f"Error: {error}")
            ctx.exit(error.exit_code)
        except KeyboardInterrupt:
            tell("Stopped.")
            ctx.exit(ExitCode.INTERRUPTED)
        except OSError as error:
            if error.errno == errno.EPIPE:  # click ends quietly when the reader of a pipe has gone
                raise
            tell(f"Error: {error.strerror or error}: check {error.filename or 'where the output goes'} and try again.")
            ctx.exit(ExitCode.FAILED)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands (each has its own --help)"):
            formatter.write_dl([(name, line) for name, (_, line) in COMMANDS.items()])
        super().format_epilog(ctx, formatter)


def _mistyped(word: str, option_names: Container[str]) -> str | None:
    """What to type instead, if a first argument that is no file looks meant as a command."""
    if not word.replace("-", "").isalpha() or word.startswith("-") or os.path.lexists(word):
        return None
    import difflib

    word = word.lower()
    if word in NAMES:
        return f"try 'scanjudge print {word}'"
    if word in ("judge", "scan", "read"):
        return "to judge a picture give just its name, as in 'scanjudge photo.jpg'"
    if f"--{word}" in option_names:
        return f"it is an option, as in 'scanjudge photo.jpg --{word}'"
    close = difflib.get_close_matches(word, [*COMMANDS, "--help", "--version"], 1, 0.7)
    return f"try 'scanjudge {close[0]}'" if close else None


def _plainer(error: UnicodeError) -> tuple[str, int]:
    """Stand in for the letters that a console's encoding lacks."""
    assert isinstance(error, UnicodeEncodeError)
    letters = error.object[error.start : error.end]
    return "".join(_PLAINER.get(letter) or ascii(letter)[1:-1] for letter in letters), error.end
