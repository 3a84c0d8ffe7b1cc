"""A page with one playing sheet on it, or several."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from scanjudge.common.shapes import moved
from scanjudge.printing.page import Heading, PdfPage, may_swap, playing_page, printed_layout
from scanjudge.printing.tiling import tiling
from scanjudge.sheets.formats import layout_of
from scanjudge.sheets.sheet import Sheet


def page_of(sheets: Sequence[tuple[Sheet, Heading | None]]) -> PdfPage:
    """They share a layout, and are at most as many as it has to a page."""
    tiles, parts = tiling(sheets[0][0]), [playing_page(*each) for each in sheets]
    origins = tiles.origins[: len(parts)]
    shapes = [moved(shape, 1, origin) for part, origin in zip(parts, origins, strict=True) for shape in part.shapes]
    return PdfPage(tiles.size, (*shapes, *tiles.guides()), tiles.zoom, parts[0].ground, origins)


def page_layout(sheet: Sheet, more: Sequence[Mapping[str, Any]] = (), pie: bool | None = None) -> dict[str, Any]:
    """What `--layout` writes for a page. `more` has further fields for each of its boards."""
    places = _places(sheet, may_swap(sheet, pie))
    boards = [{**place, **own} for place, own in zip(places, more or [{}] * sheet.per_page, strict=False)]
    if sheet.per_page == 1:
        return boards[0]
    return {"page_mm": boards[0]["page_mm"], "boards": [{k: v for k, v in b.items() if k != "page_mm"} for b in boards]}


@lru_cache(maxsize=4)
def _places(sheet: Sheet, swap: bool) -> list[dict[str, Any]]:
    tiles = tiling(sheet)
    layout = replace(printed_layout(layout_of(sheet), swap), size=tiles.size, zoom=tiles.zoom)
    return [layout.to_json(origin) for origin in tiles.origins]
