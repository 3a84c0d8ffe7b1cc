"""Many pages: each file is opened once, however many pages it has, and none is left open."""

import atexit
import itertools
import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from scanjudge.errors import UnreadableError
from scanjudge.files.decoders import Document, open_document
from scanjudge.files.inputs import PageRef
from scanjudge.pipeline import pool

if TYPE_CHECKING:
    from scanjudge.files.picture import Picture

_left_open: dict[object, Document] = {}
"""The file whose next page is likely to be asked for. Whoever uses it takes it out first, so threads never share it."""


@contextmanager
def picture_of(ref: PageRef) -> Iterator[Picture]:
    """Raises UnreadableError."""
    if ref.error:
        raise UnreadableError(ref.error.code, ref.error.message)
    with _document(ref) if ref.data is None else open_document(ref.data) as document:
        if ref.page > len(document):
            raise UnreadableError("bad-file", "The file changed while it was being judged: judge it again.")
        yield document.picture(ref.page)


def map_pages[Item, Answer](
    work: Callable[[Item], Answer],
    items: Iterable[Item],
    jobs: int | None = None,
    lost: Callable[[Item], Answer] | None = None,
    here: Callable[[Item], bool] = lambda _: False,
) -> Generator[Answer]:
    """`parallel_map` for work that calls `picture_of`: however it ends, no file stays open.

    Items that are to be done `here` go to no worker.
    """
    try:
        for local, run in itertools.groupby(items, here):
            yield from pool.parallel_map(work, run, 1 if local else jobs, lost)
    finally:
        _close_all()


@contextmanager
def _document(ref: PageRef) -> Iterator[Document]:
    try:
        status = ref.path.stat()
        key: object = os.getpid(), ref.path, status.st_ino, status.st_size, status.st_mtime_ns
    except OSError:
        key = None
    document = _left_open.pop(key, None) or open_document(ref.path)
    try:
        yield document
    finally:
        _close_all()
        if ref.page >= len(document) or _left_open.setdefault(key, document) is not document:
            document.close()
        else:  # registered anew, so that it runs before the exit hook of a decoder that has just been loaded
            atexit.unregister(_close_all)
            atexit.register(_close_all)


def _close_all() -> None:
    for key in list(_left_open):
        if document := _left_open.pop(key, None):
            document.close()
