"""A video's pages: the sheets that it shows. How many there are is known only once it has been watched."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from scanjudge.common.words import clock
from scanjudge.errors import UnreadableError, UsageError
from scanjudge.files.decoders import open_document
from scanjudge.files.decoders.document import check_page
from scanjudge.files.inputs import PageRef, pages_of
from scanjudge.games.rules import Notice
from scanjudge.pipeline.pool import cores
from scanjudge.pipeline.route import Shown, read_boards, reporting_faults

if TYPE_CHECKING:
    from scanjudge.pipeline.stay import Stay

MOST_THREADS = 2  # of the decoder: each holds frames of its own
MAX_LIVE_PHOTO_SECONDS = 6  # phones record 2 to 5
NO_SHEET = Notice("no-board", "No sheet rests in view in this video. Lay each one down, whole, for a second.")
type Tick = Callable[[], None]


def list_pages(inputs: Iterable[str | os.PathLike[str]], note: Callable[[str], None]) -> list[PageRef]:
    """Return the pages of the files and folders, without Live Photos' videos. `note` is told of each skipped file."""
    return list(pages_of(inputs, note, _is_live_photo))


def with_sheets(
    refs: Iterable[PageRef], every: bool, jobs: int | None = 1, tick: Tick = lambda: None
) -> Generator[PageRef]:
    """The pages, with each video's sheets in its place. `tick` is called at every frame, and may raise to stop.

    A sheet's `pages` counts only as far as the next one. If a video ends badly, one more page says so.
    """
    for ref in refs:
        if not ref.video or ref.error:
            yield ref
            continue
        with closing(_sheets(ref, every, min(jobs or cores(), MOST_THREADS), tick)) as sheets:
            last = next(sheets, None) or Shown(ref.source, ref.path, error=NO_SHEET)
            for page, sheet in enumerate(sheets, 2):
                yield replace(last, pages=page)
                last = replace(sheet, page=page, pages=page)
            yield last


def sheet_of(ref: PageRef, page: int | None, every: bool, jobs: int | None = 1) -> PageRef:
    """One page of a video, which is watched no further than it takes. Raises UsageError."""
    with closing(with_sheets([ref], every, jobs)) as sheets:
        sheet = next(each for each in sheets if page in (None, each.page) or each.page == each.pages)
    if page is None and sheet.pages > 1:
        raise UsageError("The video shows several sheets: choose one with page=, or use judge_all.")
    if page is not None and (sheet.page > 1 or not sheet.error):
        check_page(page, sheet.page)
    return sheet


def shown(ref: PageRef, stay: Stay) -> Shown:
    error = stay.error and replace(
        stay.error, message=f"The sheet at {clock(stay.time)} was not read. {stay.error.message}"
    )
    boards = tuple(board.seen for board in stay.boards)
    return Shown(ref.source, ref.path, error=error, time=round(stay.time, 2), boards=boards)


def _is_live_photo(video: Path, photo: Path) -> bool:
    """Cameras reuse names, so the video must be short, and have Apple's tag or show no sheet that the photo lacks."""
    from scanjudge.files.decoders.video import read_header
    from scanjudge.pipeline.stay import Board

    header = read_header(video)
    if not 0 < header.duration <= MAX_LIVE_PHOTO_SECONDS:
        return False
    if header.has_live_photo_tag:
        return True
    photo_boards = []
    with suppress(UnreadableError), reporting_faults(), open_document(photo) as document:
        photo_boards = [Board.of(board) for board in read_boards(document.picture(1), True)]
    stays = _stays(PageRef(str(video), video), False, 1, lambda: None, [])
    return all(any(map(board.matches, photo_boards)) for stay in stays for board in stay.boards if board.reading)


def _sheets(ref: PageRef, every: bool, threads: int, tick: Tick) -> Generator[Shown]:
    """A sheet that is nudged, or lost for a moment, stays twice. Those stays are not added up: the better is taken."""
    from scanjudge.pipeline.watch import MOVING

    last, trouble = None, list[Shown]()
    for stay in _stays(ref, every, threads, tick, trouble):
        if last and (stay.repeats(last) or stay.error == last.error == MOVING):
            last = min(last, stay, key=lambda each: each.doubts)
        else:
            yield from [shown(ref, last)] if last else []
            last = stay
    yield from [shown(ref, last)] if last else []
    yield from trouble


def _stays(ref: PageRef, every: bool, threads: int, tick: Tick, trouble: list[Shown]) -> Iterator[Stay]:
    from scanjudge.files.decoders.video import frames_of
    from scanjudge.pipeline.watch import Watcher

    watcher, time = Watcher(every), None
    try:
        with reporting_faults(), closing(frames_of(ref.path if ref.data is None else ref.data, threads)) as frames:
            for frame in frames:
                tick()
                time = round(frame.time, 2)
                yield from watcher.see(frame)
    except UnreadableError as error:
        trouble.append(Shown(ref.source, ref.path, error=Notice(error.code, error.message), time=time))
    yield from watcher.finish()
