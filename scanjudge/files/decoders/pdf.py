"""PDF, rendered to a budget of pixels whatever the size of its paper."""

import io
import logging
import threading
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import pypdfium2
import pypdfium2.raw as pdfium

from scanjudge.errors import UnreadableError
from scanjudge.files.decoders.document import Document
from scanjudge.files.decoders.pdf_pictures import prepare_pictures
from scanjudge.files.limits import ENOUGH

if TYPE_CHECKING:
    from scanjudge.files.picture import Image

PDFIUM = threading.RLock()
"""Held round every use of pdfium, which is not thread-safe even across documents."""
MOST_HELD = 16  # pdfium keeps the data of every page that it has read, so the file is opened anew after this many

logging.getLogger("pypdfium2").addHandler(logging.NullHandler())  # or else it writes of XFA forms to standard error


class Pdf(Document):
    kind = "PDF"
    scales = True

    def __init__(self, file: BinaryIO) -> None:
        super().__init__(file)
        # Given a file object, pdfium reads through calls back into Python, and a Ctrl-C during one is lost.
        self._source = file.read() if isinstance(file, io.BytesIO) else Path(file.name).absolute()
        self._checked: int | None = None  # the page whose pictures are known to be whole, and are drawn as they are
        with PDFIUM:
            self._open()
            self._pages = len(self._pdf)

    def __len__(self) -> int:
        return self._pages

    def close(self) -> None:
        with PDFIUM:
            self._pdf.close()
        super().close()

    def _open(self) -> None:
        try:
            self._pdf: Any = pypdfium2.PdfDocument(self._source)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
                message = "The PDF is locked with a password: open it and save a copy without one."
                raise UnreadableError("bad-file", message) from error
            raise
        if self._pdf.init_forms():  # without which no field is drawn
            pdfium.FPDF_RemoveFormFieldHighlight(self._pdf.formenv)
        self._held = 0

    def _measure(self, index: int) -> int:
        return ENOUGH

    def _decode(self, index: int, wanted: int) -> Image:
        with PDFIUM:
            if self._held == MOST_HELD:
                self._pdf.close()
                self._open()
            self._held += 1
            with closing(self._pdf[index]) as page:
                if index != self._checked and not prepare_pictures(page):
                    self._checked = index
                scale = (wanted - 0.001) / max(page.get_size())  # the bitmap's size is rounded up
                with closing(page.render(scale, force_bitmap_format=pdfium.FPDFBitmap_BGR)) as bitmap:
                    image: Image = bitmap.to_numpy().copy()
        return image
