"""The pictures on a PDF's page. pdfium draws what it can of a damaged one, and says nothing."""

import io
import zlib
from contextlib import closing
from typing import Any

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from scanjudge.errors import UnreadableError
from scanjudge.files.decoders.document import damaged
from scanjudge.files.decoders.jpeg import Jpeg
from scanjudge.files.decoders.jpeg_segments import NO_HEIGHT, START, frame_of
from scanjudge.files.limits import ENOUGH, MOST_JPEG_PIXELS, check_pixels
from scanjudge.files.picture import Picture

PIECE = 2**24  # bytes of a picture that are unpacked at a time
DEPTHS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)  # bits that a pixel may take
SPARE = 258  # bytes after the last row: as many as a line break can unpack to


def prepare_pictures(page: Any) -> bool:
    """Raise if one is damaged or too large. True if one had to be replaced, which lasts while the page is open."""
    replaced = False
    for picture in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]):
        width, height = picture.get_px_size()
        check_pixels(width, height, MOST_JPEG_PIXELS)
        if picture.get_filters()[-1:] in (["DCTDecode"], ["DCT"]):
            replaced |= _prepare_jpeg(picture)
        elif not picture.get_filters(skip_simple=True) and not _has_every_row(picture):
            raise damaged("PDF")
    return replaced


def _prepare_jpeg(picture: Any) -> bool:
    """A whole JPEG that pdfium would leave blank or draw too small is replaced by its pixels."""
    data = bytes(picture.get_data(decode_simple=True))
    data = data[data.index(START) :]
    frame, (width, height) = frame_of(data), picture.get_px_size()
    drawable = not (frame.arithmetic or frame.lossless)
    try:
        whole = _whole(data)
    except UnreadableError:  # a sheet feeder may give the JPEG no height or too much, and the PDF the true one
        if frame.width != width or 0 < frame.height <= height:
            raise
        whole = _whole(data, height)
        drawable &= frame.height in NO_HEIGHT
    if drawable and picture.get_metadata().bits_per_pixel:
        return False
    image = whole.decode(ENOUGH)
    with closing(pypdfium2.PdfBitmap.new_native(image.shape[1], image.shape[0], pdfium.FPDFBitmap_BGR)) as bitmap:
        bitmap.to_numpy()[:] = image
        picture.set_bitmap(bitmap)
    return True


def _whole(data: bytes, height: int | None = None) -> Picture:
    picture = Jpeg(io.BytesIO(data), "PDF", height).picture(1)
    picture.decode(1)
    return picture


def _has_every_row(picture: Any) -> bool:
    """By its checksum if it has one, or else by its length.

    pdfium tells the depth that it draws a picture at, and not that of the data. So part of a picture can be as long
    as the whole of a shallower one, but then pdfium draws the remaining rows in one colour.
    """
    flate = picture.get_filters() == ["FlateDecode"]
    if flate and _has_checksum(picture.get_data()):
        return True
    width, height = picture.get_px_size()
    size = pdfium.FPDFImageObj_GetImageDataDecoded(picture, None, 0)
    drawn = picture.get_metadata().bits_per_pixel
    depths = [depth for depth in DEPTHS if 0 <= size - height * _row_bytes(width, depth) <= SPARE]
    if not flate:  # nothing says that its writer was cut off
        return bool(depths) or size >= height * _row_bytes(width, drawn)
    if not depths or depths[-1] >= drawn:
        return bool(depths)
    with closing(picture.get_bitmap()) as bitmap:
        rest = bitmap.to_numpy()[size // _row_bytes(width, drawn) + 1 :]
        return bool(np.any(rest != rest[:1, :1]))


def _row_bytes(width: int, depth: int) -> int:
    return -(-width * depth // 8)


def _has_checksum(data: Any) -> bool:
    """Some writers leave off a Flate stream's last block or checksum, or leave that blank. Raises if it is wrong."""
    stream = zlib.decompressobj()
    try:
        part = stream.decompress(data, PIECE)
        while part and not stream.eof:
            part = stream.decompress(stream.unconsumed_tail, PIECE)
    except zlib.error as error:
        if "incorrect data check" in str(error) and bytes(data[-4:]).strip(b"\0\r\n "):
            raise
    return stream.eof
