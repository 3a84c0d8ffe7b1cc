"""A sheet as the browser needs it: where a finger can tap, and what a person may say is there."""

from collections import defaultdict
from typing import Any

from scanjudge.common.shapes import Disc, Point, Text
from scanjudge.games import game_named
from scanjudge.games.board import BoardSpec, Link
from scanjudge.games.rules import Game
from scanjudge.judging.ending import BOX_NAMES
from scanjudge.sheets.layout import Layout

BORDER = 3.5  # mm
LINK_MARKS = [{"mark": "drawn", "label": "Drawn", "key": "d"}, {"mark": "empty", "label": "Not drawn", "key": "e"}]
COUNTER_COLOURS = {"X": "black or blue", "O": "white or red", "neutral": "green"}


def geometry(layout: Layout, no_swap_box: bool = False) -> dict[str, Any]:
    """Lengths are the layout's. A spot is one target for a finger: a cell with the links that end in it or, on a
    board with no cells, the links that cross at one point.
    """
    board, game = layout.board, game_named(layout.board.spec.game)
    links_at: dict[Point, list[str]] = defaultdict(list)
    for link in board.links:
        for point in link.ends if board.cells else (_middle(link),):
            links_at[_rounded(point)].append(link.id)
    cells = [cell for cell in board.cells if cell.id not in board.fixed]
    spots = [{"at": _rounded(c.center), "cell": c.id, "links": links_at.get(_rounded(c.center), [])} for c in cells]
    return {
        "caption": game.caption(board.spec),
        "page": layout.size,
        "frame": _frame(layout),
        "codes": [list(map(_rounded, code)) for code in layout.codes],
        "spots": spots or [{"at": at, "cell": None, "links": ids} for at, ids in links_at.items()],
        "cells": {c.id: {"at": _rounded(c.center), "outline": list(map(_rounded, c.polygon))} for c in board.cells},
        "links": {k.id: {"ends": list(map(_rounded, k.ends)), "players": k.players} for k in board.links},
        "boxes": {box.id: BOX_NAMES[box.id] for box in layout.boxes if not (no_swap_box and box.id == "swapped")},
        "marks": cell_marks(board.spec, layout.counters),
        "link_marks": LINK_MARKS,
        "claims": type(game).check_claim is not Game.check_claim,
        "passing": game.ends_by_passing,
    }


def cell_marks(spec: BoardSpec, counters: bool) -> list[dict[str, str]]:
    """The buttons for a cell, each with the key that presses it."""
    marks = sorted(game_named(spec.game).marks, key=lambda mark: mark == "empty")
    notes = COUNTER_COLOURS if counters else {}
    return [{"mark": m, "label": m.capitalize(), "key": m[0].lower(), "note": notes.get(m, "")} for m in marks]


def _frame(layout: Layout) -> tuple[float, ...]:
    """Left, top, width and height of what is worth showing: the board with its badges, and the markers round it."""
    if not layout.ours:
        return 0, 0, *layout.size
    points: list[Point] = []
    boxes = {box.polygon for box in layout.boxes}
    for shape in layout.shapes:
        if isinstance(shape, Disc):
            points += [(shape.center[0] + step, shape.center[1] + step) for step in (-shape.radius, shape.radius)]
        elif isinstance(shape, Text):
            points.append(shape.at)
        elif shape.points not in boxes:
            points += shape.points
    xs, ys = zip(*points, strict=True)
    left, top = min(xs) - BORDER, min(ys) - BORDER
    return *_rounded((left, top)), *_rounded((max(xs) + BORDER - left, max(ys) + BORDER - top))


def _middle(link: Link) -> Point:
    (ax, ay), (bx, by) = link.ends
    return (ax + bx) / 2, (ay + by) / 2


def _rounded(point: Point) -> Point:
    """To a hundredth, and nudged so that one point, however it was worked out, rounds one way."""
    return round(point[0] + 1e-7, 2), round(point[1] + 1e-7, 2)
