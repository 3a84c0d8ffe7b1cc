"""Boards, sheets, readings and verdicts as JSON. Tournaments store these, so a key is never renamed or dropped."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from scanjudge.games import board_of, game_named
from scanjudge.games.board import PLAYERS, BoardSpec, Player, Position
from scanjudge.games.rules import Notice
from scanjudge.judging.asking import Query, query_of
from scanjudge.judging.ending import CONTRADICTION
from scanjudge.judging.reading import TROUBLES, Kinds, Reading
from scanjudge.judging.result import Asks, Ending, Result, Status
from scanjudge.judging.version import rules_version
from scanjudge.sheets.sheet import Sheet

type Json = dict[str, Any]


@dataclass(frozen=True)
class Summary:
    """As much of a verdict as the standings need, so that they need not judge each board each time.

    `slips` is by how many turns the marks miss alternate play, and `contradiction` says how the boxes are at odds.
    It is `ordered` if the order of play is sure.
    """

    status: Status
    winner: Player | None
    sentence: str
    outcome: Ending | None
    asks: Asks | None
    question: str | None
    decisive: tuple[str, ...]
    reasoning: str | None
    warnings: tuple[str, ...]
    contradiction: str | None
    slips: int
    lopsided: bool
    ordered: bool
    query: Query | None


def spec_to_json(spec: BoardSpec) -> Json:
    return {"game": spec.game, "size": spec.size, "seed": spec.seed, "options": [list(pair) for pair in spec.options]}


def spec_from_json(data: Mapping[str, Any]) -> BoardSpec:
    return BoardSpec(data["game"], data["size"], data["seed"], tuple((name, value) for name, value in data["options"]))


def sheet_to_json(sheet: Sheet) -> Json:
    """With no "per_page", it is 1."""
    return {
        "board": spec_to_json(sheet.board),
        "paper": sheet.paper,
        "counters": sheet.counters,
        "event": sheet.event,
        "number": sheet.number,
    } | ({"per_page": sheet.per_page} if sheet.per_page > 1 else {})


def sheet_from_json(data: Mapping[str, Any]) -> Sheet:
    board, per_page = spec_from_json(data["board"]), data.get("per_page", 1)
    return Sheet(board, data["paper"], data["counters"], data["event"], data["number"], per_page)


def reading_to_json(reading: Reading) -> Json:
    """Its marks leave out the empty cells. With no sheet, it has the "board"."""
    optional = {
        "kinds": reading.kinds and _kinds_to_json(reading.kinds),
        "no_swap_box": reading.no_swap_box,
        "looks": dict(reading.looks),
        "sides": reading.sides,
        "numbers": {id: list(numbers) for id, numbers in reading.numbers.items()},
        "board": None if reading.sheet else spec_to_json(reading.spec),
    }
    return {
        "sheet": reading.sheet and sheet_to_json(reading.sheet),
        "marks": {id: mark for id, mark in reading.marks.items() if mark != "empty"},
        "doubts": {id: list(marks) for id, marks in reading.doubts.items()},
        "ticked": list(reading.ticked),
        "unclear_boxes": list(reading.unclear_boxes),
        "warnings": [{"code": warning.code, "message": warning.message} for warning in reading.warnings],
    } | {key: value for key, value in optional.items() if value}


def reading_from_json(data: Mapping[str, Any]) -> Reading:
    sheet = sheet_from_json(data["sheet"]) if data["sheet"] else None
    spec = sheet.board if sheet else spec_from_json(data["board"])
    return Reading(
        spec,
        board_of(spec).blank() | data["marks"],
        {id: tuple(marks) for id, marks in data["doubts"].items()},
        tuple(data["ticked"]),
        tuple(data["unclear_boxes"]),
        tuple(Notice(warning["code"], warning["message"]) for warning in data["warnings"]),
        sheet,
        _kinds_from_json(data["kinds"]) if "kinds" in data else None,
        data.get("no_swap_box", False),
        data.get("looks", {}),
        data.get("sides"),
        {id: tuple(numbers) for id, numbers in data.get("numbers", {}).items()},
    )


def summary_of(result: Result) -> Summary:
    return Summary(
        status=result.status,
        winner=result.winner,
        sentence=result.verdict,
        outcome=result.outcome,
        asks=result.asks,
        question=result.question,
        decisive=result.decisive,
        reasoning=result.reasoning,
        warnings=tuple(warning.message for warning in result.further_warnings),
        contradiction=next((w.message for w in result.warnings if w.code == CONTRADICTION), None),
        slips=result.turns_off,
        lopsided=_lopsided(result),
        ordered=bool(result.moves),
        query=query_of(result),
    )


def summary_to_json(summary: Summary) -> Json:
    return {
        "rules": rules_version(),
        "slips": summary.slips,
        "lopsided": summary.lopsided,
        "status": summary.status,
        "winner": summary.winner,
        "sentence": summary.sentence,
        "decisive": list(summary.decisive),
        "warnings": list(summary.warnings),
        "asks": summary.asks,
        "question": summary.question,
        "outcome": summary.outcome and {"winner": summary.outcome.winner, "by": summary.outcome.by},
        "reasoning": summary.reasoning,
        "contradiction": summary.contradiction,
        "ordered": summary.ordered,
        "query": summary.query and asdict(summary.query),
    }


def summary_from_json(data: Mapping[str, Any]) -> Summary | None:
    """None if other rules gave it."""
    if data.get("rules") != rules_version():
        return None
    return Summary(
        status=data["status"],
        winner=data["winner"],
        sentence=data["sentence"],
        outcome=data["outcome"] and Ending(data["outcome"]["winner"], data["outcome"]["by"]),
        asks=data["asks"],
        question=data["question"],
        decisive=tuple(data["decisive"]),
        reasoning=data["reasoning"],
        warnings=tuple(data["warnings"]),
        contradiction=data["contradiction"],
        slips=data["slips"],
        lopsided=data["lopsided"],
        ordered=data["ordered"],
        query=data["query"] and Query(**data["query"] | {"numbers": tuple(data["query"]["numbers"])}),
    )


def _lopsided(result: Result) -> bool:
    """Whether one player's marks are missing wholesale. Doubtful cells may excuse a slip or two, but not that."""
    assert result.spec
    board = board_of(result.spec)
    links: Position = dict.fromkeys(result.drawn, "drawn")
    position = board.blank() | dict(result.cells) | dict(links)
    lead = game_named(result.spec.game).lead(board, position)
    troubled = any(warning.code in TROUBLES for warning in result.warnings)
    return not -1 <= lead <= 2 and (troubled or len({*result.cells.values()} & {*PLAYERS}) == 1)


def _kinds_to_json(kinds: Kinds) -> Json:
    return {"cells": [list(ids) for ids in kinds.cells], "names": list(kinds.names), "assumed": kinds.assumed}


def _kinds_from_json(data: Mapping[str, Any]) -> Kinds:
    (first, second), (one, other) = data["cells"], data["names"]
    return Kinds((tuple(first), tuple(second)), (one, other), data["assumed"])
