"""Pages of shapes as a vector PDF. The same pages always give the same bytes."""

import io
import itertools
import threading
from collections.abc import Iterable
from pathlib import Path

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from scanjudge.common.shapes import Disc, Line, Patch, Polygon, Shape, Text
from scanjudge.printing.fonts import Fonts
from scanjudge.printing.page import PdfPage

HALF_CAPITAL = 0.357  # of the em

_lock = threading.Lock()  # reportlab's fonts keep a place in their file while they are embedded


def write_pdf(pages: Iterable[PdfPage], title: str, font: Path | None = None) -> bytes:
    """Raises UsageError for a letter that neither Noto Sans nor `font` has."""
    file = io.BytesIO()
    with _lock:
        fonts, canvas = Fonts(font), Canvas(file, invariant=1, pageCompression=1)
        canvas.setTitle(title)
        canvas.setAuthor("scanjudge")
        canvas.setCreator("scanjudge")
        forms: dict[int, tuple[str, tuple[Shape, ...]]] = {}  # by the identity of the shapes, which this keeps alive
        for page in pages:
            scale = page.zoom * mm
            if page.ground and id(page.ground) not in forms:
                forms[id(page.ground)] = f"ground{len(forms)}", page.ground
                canvas.beginForm(forms[id(page.ground)][0], 0, 0, *page.size)
                _draw_all(canvas, page.ground, fonts)
                canvas.endForm()
            canvas.setPageSize((page.size[0] * scale, page.size[1] * scale))
            canvas.transform(scale, 0, 0, -scale, 0, page.size[1] * scale)
            for origin in page.origins if page.ground else ():
                canvas.saveState()
                canvas.translate(*origin)
                canvas.doForm(forms[id(page.ground)][0])
                canvas.restoreState()
            _draw_all(canvas, page.shapes, fonts)
            canvas.showPage()
        canvas.save()
    return file.getvalue()


def _draw_all(canvas: Canvas, shapes: Iterable[Shape], fonts: Fonts) -> None:
    canvas.setLineCap(1)
    canvas.setLineJoin(1)
    for (kind, grey), run in itertools.groupby(shapes, lambda shape: (type(shape), shape.grey)):
        canvas.setFillGray(grey)
        canvas.setStrokeGray(grey)
        if kind is Patch:  # as one path, so that no hairline shows between neighbours
            canvas.drawPath(_path(canvas, [shape.points for shape in run if isinstance(shape, Patch)], True), 0, 1, 1)
        else:
            for shape in run:
                _draw(canvas, shape, fonts)


def _path(canvas: Canvas, outlines: list[Polygon], closed: bool) -> PDFPathObject:
    path = canvas.beginPath()
    for points in outlines:
        path.moveTo(round(points[0][0], 3), round(points[0][1], 3))
        for x, y in points[1:]:
            path.lineTo(round(x, 3), round(y, 3))
        if closed:
            path.close()
    return path


def _draw(canvas: Canvas, shape: Shape, fonts: Fonts) -> None:
    if isinstance(shape, Line):
        canvas.setLineWidth(shape.width)
        canvas.drawPath(_path(canvas, [shape.points], shape.closed))
    elif isinstance(shape, Disc):
        canvas.setLineWidth(shape.width)
        canvas.circle(*shape.center, shape.radius, stroke=int(shape.width > 0), fill=int(shape.width == 0))
    elif isinstance(shape, Text) and shape.text:
        width = fonts.width(shape.text, shape.size, shape.bold)
        shrink = shape.room / width if 0 < shape.room < width else 1.0
        size, x = (
            shape.size * shrink,
            shape.at[0] - width * shrink * {"left": 0, "center": 0.5, "right": 1}[shape.align],
        )
        text = canvas.beginText()
        text.setTextTransform(1, 0, 0, -1, x, shape.at[1] + HALF_CAPITAL * size)
        for name, piece in fonts.runs(shape.text, shape.bold):
            text.setFont(name, size)
            text.textOut(piece)
        canvas.drawText(text)
