"""The formats that hold one page and are decoded whole. Further frames, tiles and depth maps are not pages."""

import importlib
import io
from typing import BinaryIO

from PIL.ImageFile import ImageFile

from scanjudge.errors import UnreadableError
from scanjudge.files.decoders.document import Document
from scanjudge.files.decoders.pixels import from_pillow
from scanjudge.files.limits import check_pixels
from scanjudge.files.picture import Image


def open_with_pillow(file: BinaryIO, kind: str) -> ImageFile:
    """Read the header with that format's own plugin: `Image.open` would guess again, and apply its own size limit."""
    plugin = {"WebP": "WebP", "PNM": "Ppm"}.get(kind, kind.title())
    picture: ImageFile = getattr(importlib.import_module(f"PIL.{plugin}ImagePlugin"), f"{plugin}ImageFile")(file)
    return picture


class Raster(Document):
    def __init__(self, file: BinaryIO, kind: str) -> None:
        super().__init__(file)
        self.kind = kind
        self._size = self._open().size

    def _open(self) -> ImageFile:
        self.file.seek(0)
        return open_with_pillow(self.file, self.kind)

    def _measure(self, index: int) -> int:
        check_pixels(*self._size)
        return max(self._size)

    def _decode(self, index: int, wanted: int) -> Image:
        return from_pillow(self._open(), wanted)


class Png(Raster):
    def __init__(self, file: BinaryIO) -> None:
        self._data = _without_metadata(file)
        super().__init__(file, "PNG")

    def _open(self) -> ImageFile:
        return open_with_pillow(io.BytesIO(self._data), self.kind)


def _without_metadata(png: BinaryIO) -> bytes:
    """Pillow unpacks a PNG's text and colour profile, and refuses a file in which they are large. Neither is used."""
    kept, size = [png.read(8)], png.seek(0, io.SEEK_END)
    png.seek(8)
    while (name := (head := png.read(8))[4:]).isalpha():
        length = min(int.from_bytes(head[:4]) + 4, size)  # with its checksum
        if name[:1].isupper() or name == b"tRNS":  # a small letter first marks a chunk that a reader may skip
            kept += head, png.read(length)
        else:
            png.seek(length, io.SEEK_CUR)
    return b"".join(kept)


class Heic(Raster):
    def __init__(self, file: BinaryIO) -> None:
        super().__init__(file, "HEIC")

    def _open(self) -> ImageFile:
        try:
            from pillow_heif import HeifImageFile
        except ImportError as error:  # its licence is a reason for a bundle to leave it out
            message = "This copy of scanjudge cannot read HEIC: install pillow-heif, or save the photo as a JPEG."
            raise UnreadableError("bad-file", message) from error
        self.file.seek(0)
        picture: ImageFile = HeifImageFile(self.file)  # type: ignore[no-untyped-call]
        return picture
