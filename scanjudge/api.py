"""Judging, as the command does it."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from pathlib import Path

from scanjudge.errors import UsageError
from scanjudge.files.inputs import PageRef, one_of, page_in
from scanjudge.games import board_spec
from scanjudge.judging.answers import with_facts
from scanjudge.judging.claims import Cells
from scanjudge.judging.result import Result
from scanjudge.judging.typed import typed_game, typed_position
from scanjudge.judging.unfinished import effort_for, solved
from scanjudge.judging.verdict import rule_on
from scanjudge.pipeline.route import Task, judge_pages
from scanjudge.pipeline.videos import list_pages, sheet_of, with_sheets
from scanjudge.report.overlay.saving import overlay_named, overlays_in

type FileName = str | os.PathLike[str]


def judge(
    source: FileName | bytes | bytearray | memoryview,
    *,
    page: int | None = None,
    answers: Mapping[str, str] | None = None,
    claim: Cells | None = None,
    overlay: FileName | None = None,
    claims: Iterable[Cells] = (),
    board: int | None = None,
    all_boards: bool = False,
    x_sides: str | None = None,
    passed: bool = False,
    solve: bool = False,
    effort: float | None = None,
) -> Result:
    """Judge one page of a file, given by its name or its bytes. A file of several pages needs `page`, from 1.

    A video's pages are the sheets that it shows.

    `answers` overrule the reading, as in {"2,3": "X", "3,3": "17"}. `claim` is a chain to check, and `claims` are
    several. A page of several boards needs `board`. `overlay` names a JPEG or PNG to write. `solve` says who has an
    unfinished game of Hex, in `solution`; `effort` does too, and allows so many times the usual search.
    What cannot be read gives a result with the status "unreadable"; a wrong request raises UsageError.
    """
    file = None if overlay is None else overlay_named(Path(overlay))
    ref = page_in(bytes(source), page) if isinstance(source, bytes | bytearray | memoryview) else _page_of(source, page)
    told = with_facts(answers or {}, x_sides, passed)
    ref = sheet_of(ref, page, all_boards) if ref.video else ref
    task = Task(ref, file, told, _claims(claims, claim), all_boards, board, effort_for(solve, effort))
    [[result, *others]] = judge_pages([task], 1)
    if others:
        raise UsageError(f"The page shows {result.boards} boards: choose one with board=, or use judge_all.")
    return result


def judge_all(
    inputs: FileName | Iterable[FileName],
    *,
    overlays: bool | FileName = False,
    jobs: int | None = 1,
    note: Callable[[str], None] = lambda _: None,
    all_boards: bool = False,
    x_sides: str | None = None,
    solve: bool = False,
    effort: float | None = None,
) -> Iterator[Result]:
    """A result for each board on every page of every file and folder, in order, each as soon as it is ready.

    `overlays` is True to write each beside its picture, or a folder for them. `jobs` is the number of processes, or
    None for one a core. `note` is told of each file that is skipped.
    """
    refs = list_pages([inputs] if isinstance(inputs, str | os.PathLike) else inputs, note)
    file_for = None if overlays is False else overlays_in(None if overlays is True else Path(overlays))
    told, effort = with_facts({}, x_sides), effort_for(solve, effort)
    pages = with_sheets(refs, all_boards, jobs)
    tasks = (Task(ref, file_for and file_for(ref), told, (), all_boards, None, effort) for ref in pages)
    return _each_result(tasks, jobs)


def judge_position(
    game: str = "hex",
    size: int | None = None,
    *,
    x: Cells = (),
    o: Cells = (),
    neutral: Cells = (),
    moves: Cells = (),
    claim: Cells | None = None,
    seed: int | None = None,
    claims: Iterable[Cells] = (),
    passed: bool = False,
    solve: bool = False,
    effort: float | None = None,
    **options: int | str | None,
) -> Result:
    """Judge typed cells or links, as in x="1,3 2,3", or a game's `moves` in order of play, X first.

    `options` are the game's own. Raises UsageError.
    """
    spec = board_spec(game, size, seed, options)
    if moves and (x or o or neutral):
        raise UsageError("The moves give the whole position: leave out --x, --o and --neutral.")
    reading = typed_game(spec, moves) if moves else typed_position(spec, {"X": x, "O": o, "neutral": neutral})
    result = rule_on(reading, answers=with_facts({}, passed=passed), claims=_claims(claims, claim))
    return solved(result, effort_for(solve, effort))


def _claims(claims: Iterable[Cells], last: Cells | None) -> list[Cells]:
    return [*([claims] if isinstance(claims, str) else claims), *([] if last is None else [last])]


def _page_of(source: FileName, page: int | None) -> PageRef:
    if os.path.isdir(source):  # noqa: PTH112 - Path.is_dir raises for some names
        raise UsageError(f"{os.fspath(source)} is a folder: use judge_all for it.")
    notes: list[str] = []
    refs = list_pages([source], notes.append)
    if not refs:
        raise UsageError(f"{notes[0]} Give the photo itself.")
    return refs[0] if refs[0].error or refs[0].video else refs[one_of(len(refs), page) - 1]


def _each_result(tasks: Iterable[Task], jobs: int | None) -> Iterator[Result]:
    with closing(judge_pages(tasks, jobs)) as pages:
        for results in pages:
            yield from results
