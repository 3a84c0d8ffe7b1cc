"""Results on standard output as they come, and what they mean for the exit code."""

import json
import os
import sys
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, field, replace

import click

from scanjudge.cli.options import tell
from scanjudge.common.words import printable
from scanjudge.errors import ExitCode
from scanjudge.judging.result import Result
from scanjudge.pipeline.route import NO_OVERLAY, Task
from scanjudge.report.text import in_full, one_line, quoted

_TALLY = {
    "won": "won",
    "resigned": "resigned",
    "open": "with no winner yet",
    "drawn": "drawn",
    "doubtful": "to look at",
    "unreadable": "unreadable",
}


@dataclass
class Report:
    """`silent` leaves standard output to a file's data. `more_to_do` carries on when nobody reads it any more.

    There are `pages` at the least, as those of a video are not known ahead.
    """

    as_json: bool
    pages: int
    silent: bool = False
    more_to_do: bool = False
    statuses: Counter[str] = field(default_factory=Counter)
    unwritten: int = 0
    shared: bool = False  # some page has several boards

    def add(self, result: Result, task: Task) -> None:
        self.statuses["resigned" if result.outcome and result.status == "open" else result.status] += 1
        several = result.boards > 1 and task.board is None
        self.shared |= several
        failure = next((warning for warning in result.warnings if warning.code == NO_OVERLAY), None)
        plain = replace(result, warnings=tuple(warning for warning in result.warnings if warning is not failure))
        paged = task.ref.pages > 1
        if self.as_json:
            self._print(json_line(result))
        elif self.pages > 1 or several:
            self._print(one_line(plain, paged))
            if self.pages == 1 and result.board == result.boards and task.overlay and not self.unwritten:
                self._print(printable(f"Overlay: {task.overlay.path}"))
        else:
            self._print(in_full(plain, paged, _command(task), [*task.claims, *(task.answers or ())]))
            if task.overlay and result.spec and not failure:
                self._print(printable(f"Overlay: {task.overlay.path}"))
        if failure:
            if not self.unwritten:
                tell(f"No overlay. {failure.message} Use --overlay FOLDER or --no-overlay.")
            self.unwritten += 1

    def finish(self) -> None:
        if self.unwritten > 1:
            tell(f"{self.unwritten} overlays could not be written.")
        if (boards := self.statuses.total()) > 1 and not self.as_json:
            counts = ", ".join(f"{self.statuses[key]} {words}" for key, words in _TALLY.items() if self.statuses[key])
            what, how = ("board", "Add --board N") if self.shared else ("page", "Judge a page on its own")
            advice = f" {how} to see how to answer its doubts." if self.statuses["doubtful"] else ""
            tell(f"{boards} {what}s: {counts}.{advice}")

    def _print(self, text: str) -> None:
        try:
            if not self.silent:
                click.echo(text)
        except BrokenPipeError:
            if not self.more_to_do:
                raise
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def json_line(result: Result) -> str:
    """In ASCII, so that it is the same in every encoding."""
    return json.dumps(result.to_json())


def exit_code(statuses: Container[str], needs_answer: bool = False) -> int:
    if "unreadable" in statuses:
        return ExitCode.FAILED.value
    return (ExitCode.NEEDS_A_LOOK if needs_answer or "doubtful" in statuses else ExitCode.OK).value


def _command(task: Task) -> str:
    """What judges this page again, with the answers so far."""
    source = task.ref.source
    words = ["scanjudge", f"./{source}" if source.startswith("-") else source]
    words += ["--page", str(task.ref.page)] if task.ref.pages > 1 else []
    words += ["--all-boards"] * task.all_boards + (["--board", str(task.board)] if task.board else [])
    words += ["--solve"] * bool(task.effort) + ["--effort", f"{task.effort:g}"] * (task.effort not in (0, 1))
    words += [word for claim in task.claims for word in ("--claim", str(claim))]
    words += [word for cell, mark in (task.answers or {}).items() for word in ("--set", f"{cell}={mark}")]
    return " ".join(map(quoted, words))
