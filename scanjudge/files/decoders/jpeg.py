"""JPEG, the path that nearly every photo takes. Only its first frame is a page.

simplejpeg decodes straight into an array at a reduced scale, and tells of damage by an exception. OpenCV is slower
here, and writes of damage to standard error. Pillow takes the unusual files that simplejpeg turns down.

libjpeg tells only of the first thing that is odd in a file, so a harmless complaint is no proof that the rest is
whole. Such a file is tidied and decoded again. If a complaint remains, as of spare bytes after the coded data, the
picture is whole only if its pixels stay the same with filler after that data.
"""

import io
import re
from contextlib import suppress
from typing import BinaryIO

import numpy as np
import simplejpeg

from scanjudge.errors import UnreadableError
from scanjudge.files.decoders.document import Document, damaged
from scanjudge.files.decoders.jpeg_segments import NO_HEIGHT, frame_of, height_after_scan, joined, padded, tidied
from scanjudge.files.decoders.pixels import from_pillow
from scanjudge.files.limits import MOST_JPEG_PIXELS, MOST_PIXELS, check_pixels
from scanjudge.files.picture import Image

LEAST_COMPARED = 1600  # pixels along two decodings that are compared: at the smallest scale lost detail does not show
_PIXELS_LOST = re.compile("premature end|bad huffman|bad arithmetic|instead of RST", re.IGNORECASE)


class Jpeg(Document):
    scales = True

    def __init__(self, file: BinaryIO, kind: str = "JPEG", height: int | None = None) -> None:
        """`kind` is that of the file that holds the JPEG, and `height` overrules the JPEG's own."""
        super().__init__(file)
        self.kind = kind
        self._data = file.read()
        self._stated = frame = frame_of(self._data)
        if frame.bits != 8:
            message = f"The picture is a {frame.bits}-bit JPEG, which is not read: save it as an 8-bit JPEG or a PNG."
            raise UnreadableError("bad-file", message)
        height = height or (height_after_scan(self._data) if frame.height in NO_HEIGHT else frame.height)
        if not height:
            message = "The JPEG does not give its height, as from some sheet feeders: scan to a PDF, PNG or TIFF."
            raise UnreadableError("bad-file", message)
        check_pixels(frame.width, height, MOST_PIXELS if frame.lossless else MOST_JPEG_PIXELS)
        self._frame = frame._replace(height=height)

    def _measure(self, index: int) -> int:
        return max(self._frame.width, self._frame.height)

    def _decode(self, index: int, wanted: int) -> Image:
        if self._frame == self._stated:
            with suppress(ValueError, KeyError):
                return self._strictly(self._data, wanted)
        segments = tidied(self._data, self._frame)
        try:
            return self._strictly(joined(segments), wanted)
        except (ValueError, KeyError) as error:
            if _PIXELS_LOST.search(str(error)):
                raise damaged(self.kind) from error
        wanted = max(wanted, LEAST_COMPARED)
        image = self._leniently(joined(segments), wanted)
        if self._frame.arithmetic:  # whose decoder reads past the end of sound data too
            return image
        if not np.array_equal(image, self._leniently(joined(map(padded, segments)), wanted)):
            raise damaged(self.kind)
        return image

    def _factor(self, wanted: int) -> int:
        if self._frame.lossless:  # libjpeg ignores the scale, and writes past the end of the smaller array
            return 1
        return next((k for k in (8, 4, 2) if -(-self._measure(0) // k) >= wanted), 1)

    def _strictly(self, data: bytes, wanted: int) -> Image:
        factor = self._factor(wanted)
        width, height = -(-self._frame.width // factor), -(-self._frame.height // factor)
        image: Image = simplejpeg.decode_jpeg(data, "BGR", min_width=width, min_height=height)
        return image

    def _leniently(self, data: bytes, wanted: int) -> Image:
        from scanjudge.files.decoders.raster import open_with_pillow

        picture, factor = open_with_pillow(io.BytesIO(data), "JPEG"), self._factor(wanted)
        picture.draft(None, (max(1, self._frame.width // factor), max(1, self._frame.height // factor)))
        return from_pillow(picture, wanted)
