"""`scanjudge INPUT...`"""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path

import click

from scanjudge.cli.options import OUTPUT, STDOUT, check_ending, claim_options, keep_apart, progress, tell, write_output
from scanjudge.cli.records import RecordWriter, check_records
from scanjudge.cli.results import Report, exit_code
from scanjudge.cli.root import Root
from scanjudge.cli.solving import solve_options, write_certificate
from scanjudge.errors import ScanjudgeError, UsageError
from scanjudge.files.decoders.document import check_page
from scanjudge.files.inputs import PageRef
from scanjudge.files.output import protect
from scanjudge.judging.answers import PAIRS, add_answer, with_facts
from scanjudge.judging.result import Result
from scanjudge.judging.unfinished import effort_for
from scanjudge.pipeline.pool import keep_freed_memory
from scanjudge.pipeline.route import Task, judge_pages
from scanjudge.pipeline.videos import list_pages, sheet_of, with_sheets
from scanjudge.report.overlay.saving import OverlayFile, overlay_named, overlays_in
from scanjudge.report.spreadsheet import COLUMNS, SOLVED_COLUMNS, csv_bytes, result_row, solution_row

EPILOG = """\b
Examples:
  scanjudge print hex --size 7          a board to play on
  scanjudge game.jpg                    who won, and game.verdict.jpg
  scanjudge game.jpg --set 2,3=X        answer a doubt
  scanjudge game.jpg --solve            who has an unfinished game of Hex
  scanjudge scans --csv results.csv     a whole pile
  scanjudge pile.mp4                    each sheet that a video shows

\b
Exit codes: 0 every board was judged, 1 a board or file was unreadable,
2 wrong usage, 3 a board needs a person's look.
"""


@click.command(
    "scanjudge", cls=Root, epilog=EPILOG, no_args_is_help=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a board.")
@click.option("--overlay", metavar="PATH", help="Where the overlay goes: a .jpg or .png, or a folder.")
@click.option("--no-overlay", is_flag=True, help="Write no overlay.")
@claim_options
@solve_options
@click.option(
    "--set",
    "sets",
    metavar="CELL=MARK",
    multiple=True,
    help="Say what a cell or box holds: 2,3=X, a move's number as 2,3=17, o-resigns=ticked. May be repeated.",
)
@click.option(
    "--page", type=click.IntRange(1), metavar="N", help="Judge only this page of a PDF or TIFF, or sheet of a video."
)
@click.option("--all-boards", is_flag=True, help="Judge every sheet in a picture, and not just the largest.")
@click.option("--board", type=click.IntRange(1), metavar="N", help="Judge only this board of a page.")
@click.option(
    "--x-sides",
    type=click.Choice(PAIRS, case_sensitive=False),
    help="On a board with no markers, the sides that X joins.",
)
@click.option("--csv", type=OUTPUT, metavar="FILE", help="Also write a table, with a row a board.")
@click.option("--sgf", type=OUTPUT, metavar="FILE", help="Also save Hex as SGF: in one .sgf, or a .zip of one each.")
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="How many cores to use. All, by default.")
@click.version_option(package_name="scanjudge", message="scanjudge %(version)s")
def judge(
    inputs: tuple[str, ...],
    as_json: bool,
    overlay: str | None,
    no_overlay: bool,
    claims: tuple[str, ...],
    passed: bool,
    solve: bool,
    effort: float | None,
    certificate: Path | None,
    sets: tuple[str, ...],
    page: int | None,
    all_boards: bool,
    board: int | None,
    x_sides: str | None,
    csv: Path | None,
    sgf: Path | None,
    jobs: int | None,
) -> None:
    """Say who won a connection game, from a picture of the sheet that it was played on.

    An INPUT is a photo or scan, a PDF or TIFF of many pages, a video, or a folder. The sheet itself says which game
    it is; any other board is taken for Hex. The proof is drawn on an overlay beside each picture.
    """
    if overlay is not None and no_overlay:
        raise UsageError("--overlay and --no-overlay contradict each other: keep one of them.")
    if "" in (*inputs, overlay):
        raise UsageError("One of the names is empty: give a file or a folder.")
    answers = with_facts(_answers(sets), x_sides, passed)
    refs = _chosen(list_pages(inputs, tell), page)
    effort = effort_for(solve or bool(certificate), effort)
    outputs = csv, sgf, certificate
    keep_apart([*outputs, Path(overlay) if overlay else None], {ref.path for ref in refs})
    for path in filter(None, outputs):
        protect(path)
    check_ending(csv, "csv")
    check_records(sgf)
    check_ending(certificate, "json")
    keep_freed_memory()
    if jobs == 1:
        os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")

    total = None if page is None and any(ref.video for ref in refs) else len(refs)
    sheets = with_sheets(refs, all_boards, jobs)
    first = sheet_of(refs[0], page, all_boards, jobs) if page and refs[0].video else next(sheets)
    least = total or max(len(refs), first.pages)
    about_one = {"--claim": claims, "--set": sets, "--passed": passed, "--board": board, "--certificate": certificate}
    for flag, given in about_one.items():
        if given and least > 1:
            count = total or "several"
            raise UsageError(f"{flag} is about one page, and there are {count}: give one file, or add --page N.")
    file_for, waiting = None if no_overlay else _overlay_files(least, overlay), deque[Task]()

    def tasks() -> Iterator[Task]:
        for ref in chain([first], () if page else sheets):
            waiting.append(Task(ref, file_for and file_for(ref), answers, claims, all_boards, board, effort))
            yield waiting[-1]

    report = Report(as_json, least, silent=STDOUT in outputs, more_to_do=any(outputs))
    rows: list[Sequence[object]] = [COLUMNS + SOLVED_COLUMNS * bool(effort)]
    records = RecordWriter(sgf) if sgf else None
    with closing(judge_pages(tasks(), jobs)) as pages:
        for results in progress(pages, total):
            task = waiting.popleft()
            if certificate and len(results) > 1:
                raise UsageError(f"--certificate is about one board, and the page shows {len(results)}: add --board N.")
            for result in results:
                report.add(result, task)
                rows += [result_row(result) + solution_row(result) * bool(effort)] if csv else []
                if records:
                    records.add_result(_title(result, task), result)
    report.finish()
    if certificate:
        write_certificate(certificate, result)
    if csv:
        write_output(csv, csv_bytes(rows))
    if records:
        records.write_file()
    sys.exit(exit_code(report.statuses, needs_answer=bool(records and records.incomplete_count)))


def _answers(sets: Iterable[str]) -> dict[str, str]:
    answers: dict[str, str] = {}
    for text in sets:
        cell, sign, mark = (part.strip() for part in text.partition("="))
        if not (cell and sign):
            raise UsageError(f"--set {text} is not an answer: give a cell and its mark, as in --set 2,3=X.")
        add_answer(answers, cell, mark)
    return answers


def _title(result: Result, task: Task) -> str:
    page, board = f" p{result.page}" * (task.ref.pages > 1), f" board {result.board}" * (result.boards > 1)
    return Path(task.ref.source).stem + page + board


def _chosen(refs: list[PageRef], page: int | None) -> list[PageRef]:
    if not refs:
        raise ScanjudgeError("There is nothing to judge: give a photo, a scan, or a folder that holds some.")
    if page is None:
        return refs
    if len(refs) > refs[0].pages:
        raise UsageError("--page is about one file, and there are several: give just that one.")
    if refs[0].error or refs[0].video:
        return refs
    check_page(page, len(refs))
    return [refs[page - 1]]


def _overlay_files(pages: int, overlay: str | None) -> Callable[[PageRef], OverlayFile]:
    if overlay is None:
        return overlays_in()
    path = Path(overlay)
    if pages == 1 and path.suffix and not overlay.endswith(("/", os.sep)) and not path.is_dir():
        file = overlay_named(path)
        return lambda _: file
    if path.is_file():
        raise UsageError(f"--overlay must name a folder here, and {overlay} is a file: choose another name.")
    return overlays_in(path)
