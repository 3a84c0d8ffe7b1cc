"""Where everything stands on a page. The printer and the reader both take it from here."""

from dataclasses import dataclass
from typing import Any

from scanjudge.common.shapes import Point, Polygon, Shape
from scanjudge.games.board import Board, Cell


@dataclass(frozen=True, eq=False)
class Layout:
    """One page's geometry, in millimetres from its top left corner. It prints enlarged by `zoom`.

    `shapes` are all the print that is the same on every sheet of this layout. `markers` and `codes` are outlines,
    clockwise from the top left; the markers are in the order of their ids.
    """

    size: Point
    zoom: float
    board: Board
    counters: bool
    shapes: tuple[Shape, ...]
    markers: tuple[Polygon, ...] = ()
    codes: tuple[Polygon, ...] = ()
    boxes: tuple[Cell, ...] = ()
    under_counters: frozenset[Shape] = frozenset()  # those of the shapes that play hides
    ours: bool = True  # or else the board is somebody else's, and `shapes` only say where its lines may be

    def to_json(self, origin: Point = (0, 0)) -> dict[str, Any]:
        """What `--layout` writes, in true millimetres. `origin` is where the sheet lies on its page, before zooming."""

        def mm(point: Point) -> list[float]:
            return [round((at + start) * self.zoom, 3) for at, start in zip(point, origin, strict=True)]

        def area(cell: Cell) -> dict[str, Any]:
            return {"id": cell.id, "center": mm(cell.center), "polygon": list(map(mm, cell.polygon))}

        return {
            "page_mm": [round(side * self.zoom, 1) for side in self.size],
            "cells": [area(c) | {"neighbors": list(c.neighbors), "sides": list(c.sides)} for c in self.board.cells],
            "links": [
                {"id": k.id, "ends": list(map(mm, k.ends)), "players": list(k.players)} for k in self.board.links
            ],
            "boxes": list(map(area, self.boxes)),
        }
