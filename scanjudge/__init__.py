"""A referee for connection games played on paper: print a board, photograph it, get a proven verdict.

>>> import scanjudge
>>> scanjudge.judge_position("hex", 3, x="1,2 2,2 3,2", o="2,1 2,3").winner
'X'
"""

import importlib
from typing import TYPE_CHECKING

from scanjudge.errors import ScanjudgeError, UnreadableError, UsageError

__all__ = [
    "Result",
    "ScanjudgeError",
    "UnreadableError",
    "UsageError",
    "judge",
    "judge_all",
    "judge_position",
    "print_board",
]

if TYPE_CHECKING:
    from scanjudge.api import judge, judge_all, judge_position
    from scanjudge.judging.result import Result
    from scanjudge.printing.boards import print_board
else:

    def __getattr__(name: str) -> object:
        """Load each name's module on first use, so that printing never waits for OpenCV, nor judging for reportlab."""
        if name not in __all__:
            raise AttributeError(f"module 'scanjudge' has no attribute {name!r}")
        module = {"Result": "judging.result", "print_board": "printing.boards"}.get(name, "api")
        return getattr(importlib.import_module(f"scanjudge.{module}"), name)

    def __dir__() -> list[str]:
        return list(__all__)
