"""The one family of errors. Every message is a single line that names the cause and the cure."""

from enum import IntEnum


class ExitCode(IntEnum):
    """What the command returns to the shell."""

    OK = 0
    FAILED = 1
    USAGE = 2
    NEEDS_A_LOOK = 3
    INTERRUPTED = 130


class ScanjudgeError(Exception):
    """Something could not be done, for a reason that the user can mend."""

    exit_code = ExitCode.FAILED


class UsageError(ScanjudgeError, ValueError):
    """The request itself is wrong: an unknown game, a size out of range, a cell that is not on the board."""

    exit_code = ExitCode.USAGE


class UnreadableError(ScanjudgeError):
    """A file or page cannot be judged. `code` is the one that a result's `error` field shows."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
