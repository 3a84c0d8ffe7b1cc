"""A roster that can be read in more than one way."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from scanjudge.common.words import listed
from scanjudge.errors import UsageError
from scanjudge.tournament.names import tidy

MOST_CHOICES = 8


@dataclass(frozen=True)
class Pick:
    """One way to read it: what that `gives`, and the values of the flags for it."""

    gives: str
    column: tuple[str, ...] = ()
    skip_row: tuple[int, ...] = ()
    keep_row: tuple[int, ...] = ()
    sheet: tuple[str, ...] = ()

    @property
    def flags(self) -> str:
        given = {
            "--sheet": self.sheet,
            "--column": self.column,
            "--skip-row": self.skip_row,
            "--keep-row": self.keep_row,
        }
        return " ".join(f"{flag} {shlex.quote(str(value))}" for flag, values in given.items() for value in values)


class RosterQuestion(UsageError):
    def __init__(self, question: str, picks: Sequence[Pick]) -> None:
        self.question, self.picks = question, tuple(picks[:MOST_CHOICES])
        super().__init__(f"{question} Add {'; or '.join(f'{pick.flags} for {pick.gives}' for pick in self.picks)}.")


def some(texts: Sequence[str]) -> str:
    return listed([repr(tidy(text)[:40]) for text in texts], 3)
