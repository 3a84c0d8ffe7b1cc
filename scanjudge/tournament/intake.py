"""Taking pages into an event. Each is stored as soon as it is read, and read again only if its picture is lost."""

import hashlib
import json
import os
import secrets
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from scanjudge.errors import UnreadableError
from scanjudge.files.images import to_jpeg
from scanjudge.files.inputs import PageRef
from scanjudge.games import game_named
from scanjudge.games.board import BoardSpec
from scanjudge.games.rules import Notice
from scanjudge.judging.reading import Reading
from scanjudge.judging.result import Result
from scanjudge.judging.stored import reading_from_json, summary_of, summary_to_json
from scanjudge.judging.verdict import rule_on
from scanjudge.pipeline.batch import map_pages
from scanjudge.pipeline.route import DIED, Judged, Shown, Task, boards_found, judge_page, reporting_faults
from scanjudge.pipeline.videos import list_pages, with_sheets
from scanjudge.report.overlay.draw import PX_PER_MM
from scanjudge.sheets.sheet import Sheet
from scanjudge.tournament.model import Receipt
from scanjudge.tournament.pairing.knockout import follow
from scanjudge.tournament.results.state import state_of
from scanjudge.tournament.storage.records import Capture, Records, Scanned, packed
from scanjudge.tournament.storage.store import EVIDENCE, Database, Store
from scanjudge.vision.arrangement import best_turn, place_of

EVIDENCE_QUALITY = 80
CHANGED = "The file changed while it was being read: score it again."
UNREAD = {
    "cut-off": "is cut off",
    "too-far": "is too far away",
    "no-code": "has its code hidden, cut off or blurred",
    "no-grid": "is covered, blurred or bent",
}
type Key = tuple[str, int]
"""A file's digest, and a page of it."""


class _File(NamedTuple):
    """A file's digest, and the `_version` of it that has that digest."""

    digest: str
    version: tuple[int, ...] = ()


@dataclass(frozen=True)
class _Task:
    """A page to read, with all that a worker must know of the event."""

    ref: PageRef
    file: _File
    store: Store
    event: int
    board: BoardSpec
    known: tuple[Scanned, ...]
    capture: Capture | None


def take_in(
    store: Store,
    inputs: Iterable[str | os.PathLike[str]],
    jobs: int | None,
    progress: Callable[[int, int], None] | None,
    note: Callable[[str], None] | None,
    name: str | None = None,
) -> list[Receipt]:
    """How each board is accounted for once all are in, in the order given. `name` stands in for the path."""
    return _take(store, _listed(inputs, name, store, note or (lambda _: None)), jobs, progress)


def take_shown(store: Store, page: Shown, name: str) -> list[Receipt]:
    """It has no file, so it is new by its very digest."""
    return _take(store, [(replace(page, source=name), _File(secrets.token_hex(32)))], 1, None)


def take_reading(store: Store, reading: Reading, picture: bytes, name: str, digest: str) -> Receipt:
    with store.reading() as db:
        event, board = db.event_id(), db.settings().board
    page = _scanned(Scanned(digest, 1, _storable(name), "sheet"), reading, rule_on(reading), event, board)
    if page.reading:
        store.keep_picture(page, picture)
    with store.writing() as db:
        fresh = {(digest, 1)} if db.add_page([_placed(page, db)]) else set()
        follow(db)
        return next(_receipts(db.records(), [(PageRef(name, Path()), _File(digest))], {}, fresh))


def _take(
    store: Store, given: list[tuple[PageRef, _File]], jobs: int | None, progress: Callable[[int, int], None] | None
) -> list[Receipt]:
    with store.reading() as db:
        event, records = db.event_id(), db.records()
    stored: dict[Key, list[Scanned]] = {}
    for page in records.scans.values():
        stored.setdefault((page.digest, page.page), []).append(page)
    listed: list[tuple[PageRef, _File]] = []
    failed: dict[Key, str] = {}
    fresh: set[Key] = set()
    begun: set[Key] = set()
    waiting, done, total = deque[Key](), 0, len(given)

    def tell() -> None:
        if progress:
            progress(done, total)

    def tasks() -> Iterator[_Task]:
        nonlocal done, total
        for whole, of_whole in given:
            for ref in with_sheets([whole], True, jobs, tell):
                file = _of_sheet(of_whole, ref) if isinstance(ref, Shown) else of_whole
                total += whole.video and ref.page < ref.pages
                listed.append((PageRef(ref.source, ref.path, ref.page), file))
                known = tuple(stored.get(key := (file.digest, ref.page), ()))
                kept = known and all(store.has_picture(page) for page in known if page.reading)
                if ref.error:
                    failed[key] = ref.error.message
                if ref.error or kept or key in begun:
                    done += 1
                else:
                    begun.add(key)
                    waiting.append(key)
                    yield _Task(ref, file, store, event, records.settings.board, known, _get_capture(ref, of_whole))

    tell()
    with closing(map_pages(_read, tasks(), jobs, lambda _: DIED, lambda task: isinstance(task.ref, Shown))) as readings:
        for read in readings:
            key = waiting.popleft()
            if isinstance(read, str):
                failed[key] = read
            elif read:
                with store.writing() as db:
                    fresh |= {key} if db.add_page([_placed(board, db) for board in read]) else set()
            done += 1
            tell()
    tell()
    with store.writing() if records.settings.system == "knockout" else store.reading() as db:
        follow(db)
        return list(_receipts(db.records(), listed, failed, fresh))


def _receipts(
    records: Records, listed: list[tuple[PageRef, _File]], failed: dict[Key, str], fresh: set[Key]
) -> Iterator[Receipt]:
    accounts: dict[Key, list[Receipt]] = {}
    for scanned, receipt in zip(records.scans.values(), state_of(records).pages, strict=True):
        accounts.setdefault((scanned.digest, scanned.page), []).append(receipt)
    for ref, file in listed:
        key, source = (file.digest, ref.page), _storable(ref.source)
        if key not in accounts:
            yield Receipt(None, source, ref.page, "unreadable", failed[key])
        for page in accounts.get(key, ()):
            if key not in fresh and page.account == "counted":
                page = replace(page, account="repeat", message=f"Scored before, as scan {page.scan}.", warnings=())
            yield replace(page, source=source, scored_before=key not in fresh)
        fresh.discard(key)


def _listed(
    inputs: Iterable[str | os.PathLike[str]], name: str | None, store: Store, note: Callable[[str], None]
) -> list[tuple[PageRef, _File]]:
    """Every page, with its file."""
    files: dict[Path, _File] = {}
    listed, evidence = [], (store.folder / EVIDENCE).resolve()
    for ref in list_pages(inputs, note):
        if not ref.error and ref.path not in files:
            if ref.path.resolve().parent == evidence:
                note(f"Skipped {ref.source}: it is the event's own copy of a sheet.")
                continue
            try:
                version = _version(ref.path)
                with ref.path.open("rb") as file:
                    files[ref.path] = _File(hashlib.file_digest(file, "sha256").hexdigest(), version)
            except OSError as error:
                ref = replace(ref, error=Notice("bad-file", f"Cannot read the file ({error.strerror}): try again."))
        listed.append((replace(ref, source=name or ref.source), files.get(ref.path, _File(str(ref.path)))))
    return listed


def _of_sheet(video: _File, sheet: Shown) -> _File:
    """A sheet of a video is known by its time, as another release may number the sheets differently."""
    return video._replace(digest=hashlib.sha256(f"{video.digest} {sheet.time}".encode()).hexdigest())


def _version(path: Path) -> tuple[int, ...]:
    """What changes when a file is written to or replaced."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _read(task: _Task) -> list[Scanned] | str:
    """The page's boards, with their pictures already in the folder; or why it cannot be read."""
    page = Scanned(task.file.digest, task.ref.page, _storable(task.ref.source), "sheet")
    boards = judge_page(Task(task.ref, all_boards=True))
    if len(task.known) == 1 < len(boards):  # only its picture is wanted
        boards = _known_among(boards, task.known[0])
    if task.file.version and _version(task.ref.path) != task.file.version:
        return CHANGED
    if len(boards) == 1 and (error := boards[0].result.error):
        return [replace(page, kind="no-board", message=error.message)] if error.code == "no-board" else error.message
    try:
        with reporting_faults():
            return [
                _kept(replace(page, board=number, boards=len(boards)), boards, task)
                for number in range(1, len(boards) + 1)
            ]
    except UnreadableError as failure:
        return failure.message


def _known_among(boards: list[Judged], known: Scanned) -> list[Judged]:
    """Version 1 kept one board of a photo: the largest. None is given if that sheet is not found again."""
    sheet = reading_from_json(known.seen).sheet
    own = [(board, board.seen.detection.axes) for board in boards if board.seen and board.result.sheet == sheet]
    return [board for board, _ in sorted(own, key=lambda each: -abs(np.linalg.det(each[1])))[:1]]


def _kept(page: Scanned, boards: list[Judged], task: _Task) -> Scanned:
    result, seen, lost = boards[page.board - 1]
    if seen is None:
        assert lost
        turn = best_turn(boards_found(boards))
        why = f"The board {UNREAD.get(lost.error.code, 'is not clear')}: take it again, on its own."
        message = f"Not read, at the {place_of(lost, turn)} of the picture. {why}"
        return replace(page, kind="unreadable", message=message)
    page = _scanned(page, seen.reading, result, task.event, task.board, task.capture)
    if page.reading:
        task.store.keep_picture(page, to_jpeg(seen.detection.upright(PX_PER_MM), EVIDENCE_QUALITY))
    return page


def _get_capture(ref: PageRef, file: _File) -> Capture | None:
    """A live camera's page has no time in a video, and is scored as soon as it is seen."""
    if not isinstance(ref, Shown):
        return None
    return Capture("server", time.time()) if ref.time is None else Capture(file.digest, ref.time)


def _scanned(
    page: Scanned, reading: Reading, result: Result, event: int, board: BoardSpec, capture: Capture | None = None
) -> Scanned:
    sheet = reading.sheet or Sheet(reading.spec)
    if sheet.event not in (0, event):
        return replace(page, kind="other-event", message="This sheet is from another event.")
    flaw = _flaw(sheet, board, bool(reading.sides))
    return replace(
        page,
        kind="stray" if flaw else "sheet",
        message=flaw,
        game=sheet.number if sheet.event else None,
        reading=packed(reading, capture),
        verdict=json.dumps(summary_to_json(summary_of(result))),
    )


def _flaw(sheet: Sheet, board: BoardSpec, unmarked: bool) -> str:
    """Why a sheet cannot count as it is, if it cannot."""
    plain = "" if sheet.event else "This is a plain sheet, with no game's number."
    plain = "This board shows no code, so its game is not known." if unmarked else plain
    if sheet.board == board:
        return plain
    theirs, ours = (game_named(spec.game).caption(spec) for spec in (sheet.board, board))
    return f"{plain} Its board ({theirs}) is not the event's{'' if theirs == ours else f' ({ours})'}.".strip()


def _placed(page: Scanned, db: Database) -> Scanned:
    """A sheet that was played on before its seat had players is not the game of whoever gets that seat."""
    if page.game is None or db.is_paired(page.game):
        return page
    if seat := db.seat(page.game):
        message = f"This sheet is for round {seat.round}, table {seat.table}, which had no players when it came in."
        return replace(page, kind="stray", message=message)
    message = f"This sheet says game {page.game}, which is not among the event's pairings."
    return replace(page, kind="stray", game=None, message=message)


def _storable(name: str) -> str:
    """A file's name may hold bytes that are no text."""
    return name.encode(errors="replace").decode()
