"""The overlay of a picture that holds several boards."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from scanjudge.common.shapes import Point
from scanjudge.files.picture import Array, Image
from scanjudge.judging.result import Result
from scanjudge.report.overlay.draw import Placed, draw_several
from scanjudge.sheets.layout import Layout
from scanjudge.vision.arrangement import best_turn
from scanjudge.vision.detection import Detection, Lost

LONGEST = 2400  # pixels


def overview(boards: Sequence[Detection | Lost], results: Sequence[Result]) -> Image:
    """The picture as it was taken, but turned so that most of the boards are upright."""
    image, turn = boards[0].image, best_turn(boards)
    factor = min(1.0, LONGEST / max(image.shape))
    turned = cv2.resize(image, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    size = np.array(turned.shape[1::-1]) @ turn
    across, down = np.sign(size).tolist()
    turned = np.ascontiguousarray((turned if turn[0, 0] else turned.swapaxes(0, 1))[::down, ::across])
    scale = factor * float(np.median([abs(np.linalg.det(board.axes)) ** 0.5 for board in boards]))

    def in_mm(points: Array) -> tuple[Point, ...]:
        return tuple((x, y) for x, y in ((factor * points @ turn - size.clip(max=0)) / scale).tolist())

    def layout_in_picture(found: Detection) -> Layout:
        return _mapped(found.layout, cache(lambda point: in_mm(found.warp(np.array([point])))[0]))

    placed = [
        Placed(result, in_mm(board.outline), layout_in_picture(board) if isinstance(board, Detection) else None)
        for board, result in zip(boards, results, strict=True)
    ]
    return draw_several(np.asarray(turned, np.uint8), scale, placed)


def _mapped(layout: Layout, move: Callable[[Point], Point]) -> Layout:
    boxes = (replace(box, center=move(box.center), polygon=tuple(map(move, box.polygon))) for box in layout.boxes)
    codes = (tuple(map(move, code)) for code in layout.codes)
    return replace(layout, board=layout.board.mapped(move), boxes=tuple(boxes), codes=tuple(codes))
