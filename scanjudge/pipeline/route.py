"""The one route, under the command, the tournament and the web page alike: picture, detections, readings, results."""

from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from scanjudge.errors import ScanjudgeError, UnreadableError, UsageError
from scanjudge.files.inputs import PageRef
from scanjudge.games.rules import Notice
from scanjudge.judging.answers import X_SIDES
from scanjudge.judging.claims import Cells
from scanjudge.judging.reading import Reading
from scanjudge.judging.result import Result
from scanjudge.judging.unfinished import solved
from scanjudge.judging.verdict import rule_on
from scanjudge.pipeline.batch import map_pages, picture_of
from scanjudge.report.overlay.saving import OverlayFile

if TYPE_CHECKING:
    from scanjudge.files.picture import Image, Picture
    from scanjudge.vision.detection import Detection, Lost

NO_OVERLAY = "overlay-not-written"
DIED = "The process that was reading this page died, perhaps for lack of memory: try the page again, on its own."


@dataclass(frozen=True)
class Task:
    """A page, and all that is asked about it. With `board`, that is about one board of the page alone.

    `effort` is that of solving, and 0 for none.
    """

    ref: PageRef
    overlay: OverlayFile | None = None
    answers: Mapping[str, str] | None = None
    claims: Sequence[Cells] = ()
    all_boards: bool = False
    board: int | None = None
    effort: float = 0


class Seen(NamedTuple):
    """A board, and what was read on it."""

    detection: Detection
    reading: Reading


@dataclass(frozen=True)
class Shown(PageRef):
    """A page that a video or a camera showed, best at the second `time`. Its `boards` have been read already."""

    time: float | None = None
    boards: tuple[Seen | Lost, ...] = ()


class Judged(NamedTuple):
    """`seen` is None if the result is "unreadable". One of several boards is then `lost`."""

    result: Result
    seen: Seen | None = None
    lost: Lost | None = None


def judge_page(task: Task) -> list[Judged]:
    """A result for each board that is found, or one that says why the page is unreadable. Raises UsageError."""
    source, page = task.ref.source or None, task.ref.page
    try:
        with reporting_faults():
            boards = _read(task)
            judged = [_judged(boards[k - 1], task, k, len(boards)) for k in _wanted(task, len(boards))]
    except UnreadableError as error:
        judged = [Judged(Result.unreadable(source, page, error.code, error.message))]
    if isinstance(task.ref, Shown):
        judged = [each._replace(result=replace(each.result, time=task.ref.time)) for each in judged]
    try:
        with reporting_faults():
            if task.overlay and (len(judged) > 1 or judged[0].seen):
                task.overlay.save(overlay_of(judged))
    except ScanjudgeError as error:  # the verdicts still stand
        failure = Notice(NO_OVERLAY, str(error))
        judged[0] = judged[0]._replace(result=replace(judged[0].result, warnings=(*judged[0].result.warnings, failure)))
    return judged


def overlay_of(judged: Sequence[Judged]) -> Image:
    """That of one board is its sheet upright, and that of several the whole picture."""
    from scanjudge.report.overlay.draw import PX_PER_MM, draw_overlay

    result, seen, _ = judged[0]
    if seen and len(judged) == 1:
        return draw_overlay(seen.detection.upright(PX_PER_MM), seen.detection.layout, result)
    from scanjudge.pipeline.overview import overview

    return overview(boards_found(judged), [each.result for each in judged])


def boards_found(judged: Sequence[Judged]) -> list[Detection | Lost]:
    """Where each lies in the picture, whether it was read or not."""
    return [board for each in judged if (board := each.seen.detection if each.seen else each.lost)]


def judge_pages(tasks: Iterable[Task], jobs: int | None) -> Generator[list[Result]]:
    """Each page's results, in order, from `jobs` processes."""
    return map_pages(_results, tasks, jobs, lost=_lost, here=lambda task: isinstance(task.ref, Shown))


@contextmanager
def reporting_faults() -> Iterator[None]:
    """Make a fault of our own into that page's error, so that it does not stop the other pages."""
    try:
        yield
    except ScanjudgeError:
        raise
    except Exception as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
        message = f"scanjudge failed on this page ({cause}): try another picture, and please report the fault."
        raise UnreadableError("internal-error", message) from error


def read_boards(picture: Picture, every: bool) -> list[Seen | Lost]:
    """Raises UnreadableError."""
    from scanjudge.vision.detection import Lost
    from scanjudge.vision.find import find_boards
    from scanjudge.vision.read.board import read_board

    boards = find_boards(picture, every)
    return [found if isinstance(found, Lost) else Seen(found, read_board(found)) for found in boards]


def _read(task: Task) -> Sequence[Seen | Lost]:
    if isinstance(task.ref, Shown) and task.ref.boards:
        return task.ref.boards
    with picture_of(task.ref) as picture:
        return read_boards(picture, task.all_boards)


def _wanted(task: Task, boards: int) -> Sequence[int]:
    if task.board is not None:
        if not 1 <= task.board <= boards:
            cure = "" if task.all_boards else " For separate sheets, add --all-boards."
            raise UsageError(f"There is no board {task.board}: the page shows {boards}.{cure}")
        return [task.board]
    if boards > 1 and (task.claims or set(task.answers or ()) - {X_SIDES}):
        raise UsageError(f"An answer or a claim is about one board, and the page shows {boards}: add --board N.")
    return range(1, boards + 1)


def _judged(board: Seen | Lost, task: Task, number: int, boards: int) -> Judged:
    if isinstance(board, Seen):
        judged = Judged(solved(rule_on(board.reading, answers=task.answers, claims=task.claims), task.effort), board)
    else:
        judged = Judged(Result("unreadable", board.error.message, error=board.error), lost=board)
    source, page = task.ref.source or None, task.ref.page
    return judged._replace(result=replace(judged.result, source=source, page=page, board=number, boards=boards))


def _results(task: Task) -> list[Result]:
    return [judged.result for judged in judge_page(task)]


def _lost(task: Task) -> list[Result]:
    return [Result.unreadable(task.ref.source, task.ref.page, "internal-error", DIED)]
