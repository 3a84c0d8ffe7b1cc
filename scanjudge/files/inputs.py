"""From the names that a user gives to the pages that are judged."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from scanjudge.common.words import printable
from scanjudge.errors import UnreadableError, UsageError
from scanjudge.files.decoders import open_document
from scanjudge.files.decoders.document import check_page
from scanjudge.files.kinds import HEAD, PAGED, VIDEOS, head_of, kind_of, not_a_picture, stamp_of
from scanjudge.games.rules import Notice

_PICTURE_NAME = re.compile(r"\.(jpe?g|png|hei[cf]|avif|webp|bmp|tiff?|pdf|mp4|mov|webm)$", re.IGNORECASE)
_LIVE = ".HEIC", ".heic", ".JPG", ".jpg", ".JPEG", ".jpeg"
_OVERLAY_NAME = re.compile(r"\.verdict\.(jpe?g|png)$", re.IGNORECASE)


@dataclass(frozen=True)
class PageRef:
    """Page `page` of the `pages` in a file that the user called `source`. `error` says why it would not open.

    A file that is in memory has its `data` here, and no `path`. A `video` stands for all the sheets that it shows.
    """

    source: str
    path: Path
    page: int = 1
    pages: int = 1
    error: Notice | None = None
    data: bytes | None = None
    video: bool = False


def pages_of(
    inputs: Iterable[str | os.PathLike[str]],
    note: Callable[[str], None],
    is_live_photo: Callable[[Path, Path], bool] = lambda video, photo: False,
) -> Iterator[PageRef]:
    """Every page of every input, in order. `note` is told of each file that is skipped, in text fit for a terminal.

    A video in a folder is skipped if `is_live_photo(video, photo)` holds for a photo of the same name.
    """
    seen: set[object] = set()
    for source, in_folder in _files(inputs):
        path = Path(source)
        key = identity(path)
        try:
            reason = "it was given before" if key in seen else _reason_to_skip(path, in_folder, is_live_photo)
            pages = 0 if reason else count_pages(path)
            video = pages == 1 and kind_of(head_of(path)) in VIDEOS
            refs = [PageRef(source, path, page, pages, video=video) for page in range(1, pages + 1)]
        except UnreadableError as error:
            refs = [PageRef(source, path, error=Notice(error.code, error.message))]
        if refs:
            seen.add(key)
            yield from refs
        else:
            note(printable(f"Skipped {source}: {reason}."))


def page_in(data: bytes, page: int | None, name: str = "") -> PageRef:
    """A page of a file that is in memory. `name` is only what results call it."""
    if kind_of(data[:HEAD]) in VIDEOS:
        return PageRef(name, Path(), data=data, video=True)
    try:
        with open_document(data) as document:
            pages = len(document)
    except UnreadableError as error:
        return PageRef(name, Path(), page or 1, error=Notice(error.code, error.message))
    return PageRef(name, Path(), one_of(pages, page), pages, data=data)


def one_of(pages: int, page: int | None) -> int:
    """The page that is meant, from 1. Raises UsageError."""
    if page is None and pages > 1:
        raise UsageError(f"The file has {pages} pages: choose one with page=, or use judge_all.")
    check_page(1 if page is None else page, pages)
    return page or 1


def count_pages(path: Path) -> int:
    """Raises UnreadableError."""
    head = head_of(path)
    kind = kind_of(head)
    if kind is None:
        raise not_a_picture(head)
    if kind not in PAGED:
        return 1
    with open_document(path) as document:
        return len(document)


def identity(path: Path) -> object:
    """Equal for two names of one file, through links and on disks that ignore case."""
    try:
        status = path.stat()
    except OSError, ValueError:
        return os.path.normcase(path.absolute())
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.normcase(path.resolve())


def _files(inputs: Iterable[str | os.PathLike[str]]) -> Iterator[tuple[str, bool]]:
    """Each name, and whether it was found in a folder. A folder that cannot be listed stands for itself."""
    for source in (os.fspath(name) for name in inputs):
        try:
            names = os.listdir(source)  # noqa: PTH208 - a Path would tidy the name, which results show as given
        except OSError, ValueError:
            yield source, False
        else:
            yield from ((os.path.join(source, name), True) for name in sorted(names, key=_natural))  # noqa: PTH118


def _natural(name: str) -> tuple[list[str | int], str]:
    """A key that puts scan2 before scan10."""
    return [int(part) if k % 2 else part for k, part in enumerate(re.split("([0-9]+)", name.casefold()))], name


def _reason_to_skip(path: Path, in_folder: bool, is_live_photo: Callable[[Path, Path], bool]) -> str | None:
    if in_folder and path.name.startswith("."):
        return "it is hidden"
    if in_folder and os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises where there is no permission
        return "it is a folder inside a folder, so name it too if you want it judged"
    lost_picture = not in_folder or _PICTURE_NAME.search(path.name)  # only its name can tell what it should have been
    try:
        head = head_of(path)
    except UnreadableError:
        if lost_picture:
            raise
        return "it cannot be opened"
    if stamp_of(head) is not None:
        return "it is an overlay"
    if _OVERLAY_NAME.search(path.name):
        return "it is named as an overlay, so rename it if it is a photo"
    if in_folder and kind_of(head) is None and (head.strip(b"\0") or not lost_picture):
        return "it is not a picture"
    photos = filter(os.path.isfile, map(path.with_suffix, _LIVE)) if in_folder and kind_of(head) in VIDEOS else ()
    if any(is_live_photo(path, photo) for photo in photos):
        return "it is the moving part of a Live Photo, so name it too if you want it judged"
    return None
