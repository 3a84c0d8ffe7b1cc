"""How boards lie in a photo: which one it was taken of, whether it is sharp enough, and the whole of it."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np

from scanjudge.files.images import stamped_overlay
from scanjudge.files.picture import Array
from scanjudge.pipeline.route import Judged
from scanjudge.vision.arrangement import best_turn
from scanjudge.vision.detection import Detection, Lost
from scanjudge.vision.find.search import AMPLE_CELL
from scanjudge.web.evidence import in_base64

AMPLE_SCALE = 6.0  # pixels to the mm of paper, which handwriting 3 mm high needs
CLEARLY_NEARER = 0.6  # of the next board's way to the middle of the picture
LONGEST = 1600  # pixels of the whole picture
COVER = 240, 240, 240


def is_enough(judged: Sequence[Judged]) -> bool:
    """Whether a larger picture has nothing to add: every board is a sheet of ours, ample in size and sure."""
    for result, seen, _ in judged:
        unsure = result.status == "doubtful" or result.unclear_boxes or result.unclear_moves
        if not (seen and result.sheet) or unsure or seen.reading.warnings:
            return False
        board = seen.detection.layout.board
        if seen.detection.warp.px_per_mm(np.array(board.outline)).min() < max(AMPLE_SCALE, AMPLE_CELL / board.pitch):
            return False
    return True


def middle_of(board: Detection | Lost) -> list[float]:
    """In shares of the picture."""
    return list((board.outline.mean(axis=0) / board.image.shape[1::-1]).round(4).tolist())


def aimed_at(boards: Sequence[Detection | Lost]) -> int:
    """The index of the board that is clearly nearest the middle, or else of the first that shows whole."""
    away = [np.hypot(*board.outline.mean(axis=0) - np.array(board.image.shape[1::-1]) / 2) for board in boards]
    nearest, following = np.argsort(away)[:2]
    if away[nearest] < CLEARLY_NEARER * away[following]:
        return int(nearest)
    hidden = [len(board.unseen) if isinstance(board, Detection) else np.inf for board in boards]
    return int(np.argmin(hidden))


def whole_picture(boards: Sequence[Detection | Lost]) -> dict[str, Any]:
    """Upright, with each board's outline and the places that a chain may pass. The browser draws the verdicts on it.

    The codes are covered, as on an overlay, so that a screenshot of that cannot be judged.
    """
    factor, turn = min(1.0, LONGEST / max(boards[0].image.shape)), best_turn(boards)
    small = cv2.resize(boards[0].image, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    size = np.array(small.shape[1::-1]) @ turn
    shift = -size.clip(max=0)
    image = cv2.warpAffine(small, np.c_[turn.T, shift].astype(float), np.abs(size).tolist())

    def moved(points: Array) -> Array:
        return np.asarray(factor * points @ turn + shift).round().astype(np.int32)

    placed = []
    for board in boards:
        places: dict[str, Any] = {}
        if isinstance(board, Detection):
            for code in board.layout.codes:
                cv2.fillConvexPoly(image, moved(board.warp(np.array(code))), COVER)
            own = board.layout.board
            places = {cell.id: cell.center for cell in own.cells} or {k.id: k.center for k in own.links}
            places = dict(zip(places, moved(board.warp(np.array([*places.values()]))).tolist(), strict=True))
        placed.append({"outline": moved(board.outline).tolist(), "places": places})
    picture = in_base64(stamped_overlay(np.asarray(image, np.uint8)))
    return {"picture": picture, "size": np.abs(size).tolist(), "boards": placed}
