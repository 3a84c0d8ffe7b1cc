"""Advice on the cells that a verdict hangs on. It never makes a verdict sure."""

from collections.abc import Mapping, Sequence

from scanjudge.games.rules import Game
from scanjudge.judging.reading import Look
from scanjudge.judging.result import Result

_SEEMS: dict[Look, str] = {
    "both": "seems to hold both marks",
    "scribbled": "seems to be scribbled out",
    "covered": "seems to be covered",
    "faint": "has a faint mark, which may be rubbed out",
    "strange": "seems to hold neither X nor O",
    "unseen": "is cut off, or too small or bent to read",
    "number": "holds a number and no clear mark",
    "against": "has a mark that does not fit its number",
}
_WITH = {"empty": "nothing", "drawn": "a link", "neutral": "a neutral mark"}


def reasoning(game: Game, id: str, look: Look | None, cases: Mapping[str, Result]) -> str:
    """`cases` has the result with each answer that is worth a word."""
    meanings: dict[str, list[str]] = {}
    for mark, result in cases.items():
        meanings.setdefault(_meaning(game, result), []).append(_WITH.get(mark, mark))
    first, *rest = ((" or ".join(marks), meaning) for meaning, marks in meanings.items())
    sentences = [f"{id} {_SEEMS[look]}."] if look else []
    sentences.append("; ".join([f"With {first[0]} there, {first[1]}", *(f"with {a}, {b}" for a, b in rest)]) + ".")
    fitting = [mark for mark, result in cases.items() if all(w.code != "mark-count" for w in result.warnings)]
    if 0 < len(fitting) < len(cases):
        words = ["leaving it empty" if mark == "empty" else _WITH.get(mark, mark) for mark in fitting]
        sentences.append(f"Only {' or '.join(words)} fits the count.")
    return " ".join(sentences)


def all_alike(looks: Sequence[Look | None]) -> str | None:
    """For several cells, if they have one trouble."""
    return f"Each of them {_SEEMS[looks[0]]}." if len(set(looks)) == 1 and looks[0] else None


def _meaning(game: Game, result: Result) -> str:
    if winner := result.outcome.winner if result.outcome else result.winner:
        name = game.player_name(winner)
        return f"{name.lower() if ' ' in name else name} wins" + " by resignation" * (result.status == "open")
    return {"open": "nobody has won yet", "drawn": "it is a draw"}.get(result.status, "it is still unclear")
