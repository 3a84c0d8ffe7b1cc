"""What every format's decoder provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, BinaryIO, Self

from scanjudge.errors import UnreadableError, UsageError
from scanjudge.files.limits import ENOUGH

if TYPE_CHECKING:
    from scanjudge.files.picture import Image, Picture


class Document(ABC):
    """An open file of one or more pages, for one thread at a time."""

    kind: str
    scales = False
    """True if a page costs less to decode small. Otherwise it is decoded once, and every size is made from that."""

    def __init__(self, file: BinaryIO) -> None:
        self.file = file

    def __len__(self) -> int:
        return 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.file.close()

    def picture(self, page: int) -> Picture:
        """The page, counted from 1. Once the document is closed it still gives the pixels that it has decoded."""
        from scanjudge.files.decoders.pixels import reduced
        from scanjudge.files.picture import Picture

        check_page(page, len(self))
        with reporting_damage(self.kind):
            long_side = self._measure(page - 1)
        kept: Image | None = None

        def decode(wanted: int) -> Image:
            nonlocal kept
            wanted = max(1, min(wanted, long_side))
            if kept is None or (max(kept.shape[:2]) < wanted and not self.file.closed):
                with reporting_damage(self.kind):
                    kept = self._decode(page - 1, wanted if self.scales else max(wanted, ENOUGH))
            return reduced(kept, wanted)

        return Picture(long_side, decode)

    @abstractmethod
    def _measure(self, index: int) -> int:
        """The page's long side in pixels. Raises UnreadableError if the page is past a limit."""

    @abstractmethod
    def _decode(self, index: int, wanted: int) -> Image:
        """The page, with a long side of `wanted` or more if it has that many pixels. It may be grey, in two axes."""


def check_page(page: int, pages: int) -> None:
    if not 1 <= page <= pages:
        choice = "it has only page 1" if pages == 1 else f"choose one from 1 to {pages}"
        raise UsageError(f"The file has no page {page}: {choice}.")


def damaged(kind: str) -> UnreadableError:
    return UnreadableError("bad-file", f"The {kind} is damaged or cut short: copy it again, or take a new picture.")


@contextmanager
def reporting_damage(kind: str) -> Iterator[None]:
    """Decoders raise whatever a damaged file leads them to. This makes one clear error of it."""
    try:
        yield
    except UnreadableError, ImportError:
        raise
    except MemoryError as error:
        raise UnreadableError("too-large", "The picture does not fit in memory: save a smaller copy.") from error
    except Exception as error:
        raise damaged(kind) from error
