"""Boards to print."""

import io
from contextlib import closing

from scanjudge.errors import UsageError
from scanjudge.games import board_spec, game_named
from scanjudge.printing.tiling import check_fit
from scanjudge.sheets.sheet import Sheet

MOST_COPIES = 500
MOST_PREVIEW_WIDTH = 4000


def print_board(
    game: str = "hex",
    size: int | None = None,
    *,
    seed: int | None = None,
    paper: str = "a4",
    counters: bool = False,
    kit: bool = False,
    copies: int = 1,
    per_page: int = 1,
    **options: int | str | None,
) -> bytes:
    """A PDF: `copies` pages with `per_page` empty boards on each, and then the kit, with its handouts for each.

    `options` are the game's own, such as `segments=8`. Raises UsageError for a board that does not exist.
    """
    from scanjudge.printing.pdf import write_pdf
    from scanjudge.printing.several import page_of

    if not 1 <= copies <= MOST_COPIES:
        raise UsageError(f"Cannot make {copies} copies: choose 1 to {MOST_COPIES}, and let the printer make more.")
    sheet = Sheet(board_spec(game, size, seed, options), paper.lower(), counters, per_page=per_page)
    check_fit(sheet)
    pages = [page_of([(sheet, None)] * sheet.per_page)]
    if kit:
        from scanjudge.printing.kit import kit_pages

        pages += kit_pages(sheet)
    pdf = write_pdf(pages, game_named(sheet.board.game).caption(sheet.board))
    each_pupils = [k for k, page in enumerate(pages) if k == 0 or page.each_copy]
    return pdf if copies == 1 else _repeated(pdf, each_pupils, copies - 1)


def _repeated(pdf: bytes, pages: list[int], times: int) -> bytes:
    """The repeats share one drawing, so that hundreds take no longer than a few and little more room."""
    import pypdfium2

    from scanjudge.files.decoders.pdf import PDFIUM

    file = io.BytesIO()
    with PDFIUM, pypdfium2.PdfDocument(pdf) as source, pypdfium2.PdfDocument(pdf) as document:
        for page in reversed(pages):
            document.import_pages(source, [page] * times, index=page + 1)
        document.save(file)
    return file.getvalue()


def preview(sheet: Sheet, width: int) -> bytes:
    """A PNG of the playing page, `width` pixels across."""
    import pypdfium2

    from scanjudge.files.decoders.pdf import PDFIUM
    from scanjudge.printing.pdf import write_pdf
    from scanjudge.printing.several import page_of

    if not 1 <= width <= MOST_PREVIEW_WIDTH:
        raise UsageError(f"A preview cannot be {width} pixels wide: choose 1 to {MOST_PREVIEW_WIDTH}.")
    check_fit(sheet)
    pdf, file = write_pdf([page_of([(sheet, None)] * sheet.per_page)], "Preview"), io.BytesIO()
    with PDFIUM, pypdfium2.PdfDocument(pdf) as document, closing(document[0]) as page:
        scale = (width - 0.01) / page.get_width()  # the renderer rounds up
        with closing(page.render(scale=scale, grayscale=True)) as bitmap:
            image = bitmap.to_pil().copy()
    image.save(file, "PNG")
    return file.getvalue()
