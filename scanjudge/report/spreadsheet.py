"""CSV that opens rightly in Excel."""

import csv
import io
import re
from collections.abc import Iterable

from scanjudge.judging.result import Result

COLUMNS = (
    "source", "page", "game", "size", "status", "winner", "verdict", "x_score", "o_score",
    "chain", "doubtful", "decisive", "ticked", "warnings", "error", "board", "outcome_winner", "outcome_by",
)  # fmt: skip
SOLVED_COLUMNS = "solved_winner", "x_first", "o_first", "finding"
_FORMULA = re.compile(r"[\t\r\n]|\s*[-=+@＝＋－＠]")


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """UTF-8 with a byte order mark. Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value for value in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def result_row(result: Result) -> tuple[object, ...]:
    """The values of COLUMNS. Ids stand in brackets, or a spreadsheet could take the cell 2,3 for a number."""
    score = result.score or {}
    return (
        *(result.source, result.page, result.game, result.size, result.status, result.winner, result.verdict),
        *(score.get("X"), score.get("O")),
        *(" ".join(f"[{id}]" for id in ids) for ids in (result.chain, result.doubtful, result.decisive)),
        " ".join(result.ticked),
        " ".join(warning.code for warning in result.warnings),
        result.error and result.error.code,
        result.board,
        *((result.outcome.winner or "draw", result.outcome.by) if result.outcome else (None, None)),
    )


def solution_row(result: Result) -> tuple[object, ...]:
    """The values of SOLVED_COLUMNS."""
    found = result.solution
    return (found.winner, found.x_first, found.o_first, found.finding) if found else (None,) * len(SOLVED_COLUMNS)
