"""Looking at a PDF, for the tests of printing."""

import numpy as np
import pypdfium2


def texts(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def pictures(pdf, px_per_mm=3.0):
    with pypdfium2.PdfDocument(pdf) as document:
        return [np.array(page.render(scale=px_per_mm * 25.4 / 72, grayscale=True).to_pil()) for page in document]
