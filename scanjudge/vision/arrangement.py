"""How several boards lie in a picture: which way up it is best seen, and the order in which they are numbered."""

from collections.abc import Sequence

import numpy as np

from scanjudge.files.picture import Array
from scanjudge.vision.detection import Detection, Lost

TURNS = [np.diag([x, y])[::order] for order in (1, -1) for x in (1, -1) for y in (1, -1)]
PLACES = ("top left", "top", "top right", "left", "middle", "right", "bottom left", "bottom", "bottom right")


def best_turn(boards: Sequence[Detection | Lost]) -> Array:
    """The quarter turn, with any mirroring, that leaves them most nearly upright: points @ it are turned points."""
    facing = _facing(boards)
    mirrored = np.linalg.det(boards[0].axes) < 0
    return max(
        (turn for turn in TURNS if (np.linalg.det(turn) < 0) == mirrored), key=lambda turn: np.trace(facing @ turn)
    )


def in_reading_order[Found: Detection | Lost](boards: Sequence[Found]) -> list[Found]:
    """In rows from the top left: of their page, if they all face one way."""
    facing = _facing(boards)
    frame = np.linalg.inv(facing) if abs(np.linalg.det(facing)) > 0.7 else best_turn(boards)
    corners = {board: board.outline @ frame for board in boards}
    left, ordered = sorted(boards, key=lambda board: corners[board][:, 1].mean()), list[Found]()
    while left:
        heights = corners[left[0]][:, 1]
        row = [board for board in left if corners[board][:, 1].mean() <= heights.mean() + np.ptp(heights) / 2]
        ordered += sorted(row, key=lambda board: corners[board][:, 0].mean())
        left = left[len(row) :]
    return ordered


def place_of(board: Detection | Lost, turn: Array) -> str:
    column, row = (
        ((board.outline.mean(axis=0) / board.image.shape[1::-1] - 0.5) @ turn * 3 + 1.5).clip(0, 2).astype(int)
    )
    return PLACES[int(3 * row + column)]


def _facing(boards: Sequence[Detection | Lost]) -> Array:
    return np.asarray(np.mean([board.axes / abs(np.linalg.det(board.axes)) ** 0.5 for board in boards], axis=0))
