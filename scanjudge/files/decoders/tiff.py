"""TIFF of any number of pages. Overviews and masks are not pages."""

import ctypes
import itertools
import logging
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import BinaryIO

from PIL import _imaging
from PIL.Image import DecompressionBombWarning
from PIL.TiffImagePlugin import IMAGELENGTH, IMAGEWIDTH, TiffImageFile

from scanjudge.errors import UnreadableError
from scanjudge.files.decoders.document import Document
from scanjudge.files.decoders.pixels import from_pillow
from scanjudge.files.limits import MOST_PAGES, check_pages, check_pixels
from scanjudge.files.picture import Image

logging.getLogger("PIL").addHandler(logging.NullHandler())  # or else Pillow's log of a bad file goes to standard error
NEW_SUBFILE_TYPE, OVERVIEW_OR_MASK = 254, 0b101
OLD_SUBFILE_TYPE, OLD_OVERVIEW = 255, 2


class _TiffFile(TiffImageFile):
    """Applies scanjudge's size limit to each frame in place of Pillow's, which warns about an A4 scan at 1,200 dpi."""

    def _setup(self) -> None:
        check_pixels(self.tag_v2[IMAGEWIDTH], self.tag_v2[IMAGELENGTH])
        with warnings.catch_warnings(action="ignore", category=DecompressionBombWarning):
            super()._setup()


class Tiff(Document):
    kind = "TIFF"

    def __init__(self, file: BinaryIO) -> None:
        super().__init__(file)
        self._tiff = _TiffFile(file)
        self._frames = list(self._pages()) or [0]

    def __len__(self) -> int:
        return len(self._frames)

    def _pages(self) -> Iterator[int]:
        for frame in itertools.count():
            check_pages(min(frame, MOST_PAGES + 1) or 1)
            try:
                self._tiff.seek(frame)
            except EOFError:
                return
            except UnreadableError:  # too large, which is reported when the page is read
                pass
            except Exception:  # the pages so far are good, and this one will be reported when it is read
                yield frame
                return
            tags = self._tiff.tag_v2
            if not tags.get(NEW_SUBFILE_TYPE, 0) & OVERVIEW_OR_MASK and tags.get(OLD_SUBFILE_TYPE) != OLD_OVERVIEW:
                yield frame

    def _turn_to(self, index: int) -> None:
        self._tiff.seek(0)  # after a failed seek Pillow believes that it is at the frame that it could not read
        self._tiff.seek(self._frames[index])

    def _measure(self, index: int) -> int:
        self._turn_to(index)
        return max(self._tiff.size)

    def _decode(self, index: int, wanted: int) -> Image:
        self._turn_to(index)
        _silence_libtiff()
        return from_pillow(self._tiff, wanted)


@cache
def _silence_libtiff() -> None:
    """Pillow raises on a damaged file, and its libtiff also writes of it to standard error unless told not to."""
    with suppress(OSError, AttributeError):  # a build that does not export the function stays talkative
        ctypes.CDLL(_imaging.__file__).TIFFSetErrorHandler(None)
