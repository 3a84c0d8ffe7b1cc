"""Files as pages of pixels. A file's content says what it is, and only the decoder that it needs is loaded."""

import io
from pathlib import Path
from typing import BinaryIO

from scanjudge.errors import UnreadableError
from scanjudge.files.decoders.document import Document, reporting_damage
from scanjudge.files.kinds import HEAD, PAGED, VIDEOS, Kind, kind_of, not_a_picture, open_file
from scanjudge.files.limits import check_bytes, check_pages

__all__ = ["Document", "open_document"]


def open_document(source: Path | bytes) -> Document:
    """The pages of a file or of its bytes, to be used in a `with`. Raises UnreadableError."""
    file = open_file(source) if isinstance(source, Path) else io.BytesIO(source)
    try:
        with reporting_damage("file"):
            head = file.read(HEAD)
            kind = kind_of(head)
            if kind is None or kind in VIDEOS:
                raise not_a_picture(head)
            if kind not in PAGED:
                check_bytes(file.seek(0, io.SEEK_END))
            file.seek(0)
        with reporting_damage(kind):
            document = _decoder(kind, file)
    except BaseException:
        file.close()
        raise
    try:
        check_pages(len(document))
    except UnreadableError:
        document.close()
        raise
    return document


def _decoder(kind: Kind, file: BinaryIO) -> Document:
    if kind == "JPEG":
        from scanjudge.files.decoders.jpeg import Jpeg

        return Jpeg(file)
    if kind == "PDF":
        from scanjudge.files.decoders.pdf import Pdf

        return Pdf(file)
    if kind == "TIFF":
        from scanjudge.files.decoders.tiff import Tiff

        return Tiff(file)
    from scanjudge.files.decoders.raster import Heic, Png, Raster

    if kind == "PNG":
        return Png(file)
    return Heic(file) if kind == "HEIC" else Raster(file, kind)
