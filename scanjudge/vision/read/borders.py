"""Whose sides are whose on somebody else's board, where its borders are in the colours that are being played."""

import numpy as np

from scanjudge.files.picture import Array
from scanjudge.games.board import Board
from scanjudge.judging.reading import Kinds, Sides
from scanjudge.vision.read.planes import Plane

ALIKE = 55  # levels of colour between a border and its player's pieces
SHOWN, NOT_SHOWN = 0.35, 0.1  # the share of the strip beside a side that has a player's colour


def sides_shown(colour: Plane, board: Board, kinds: Kinds | None) -> Sides:
    """White tells nothing, as paper is white too."""
    votes: set[Sides] = set()
    for player, (ids, name) in enumerate(zip(kinds.cells, kinds.names, strict=True) if kinds and kinds.assumed else ()):
        if name not in ("white", "grey"):
            ring = 0.22 * board.pitch * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
            own = np.median(_at(colour, np.array([board.cell[id].center for id in ids])[:, None] + ring), axis=0)
            rows, columns = (
                [(np.abs(_at(colour, _strip(board, side)) - own).max(axis=1) < ALIKE).mean() for side in pair]
                for pair in (("top", "bottom"), ("left", "right"))
            )
            for pair, other, is_rows in ((rows, columns, True), (columns, rows, False)):
                if min(pair) > SHOWN and max(other) < NOT_SHOWN:
                    votes.add("rows" if is_rows == (player == 0) else "columns")
    return votes.pop() if len(votes) == 1 else "unknown"


def _strip(board: Board, side: str) -> Array:
    path = np.array(board.side[side].path)[1:-1]
    along, middles = np.diff(path, axis=0), (path[1:] + path[:-1]) / 2
    outward = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1, keepdims=True)
    return np.asarray(middles[:, None] + outward[:, None] * board.pitch * np.linspace(0.06, 0.24, 5)[:, None])


def _at(plane: Plane, points: Array) -> Array:
    return np.asarray(plane.at(points)[..., :3].reshape(-1, 3), float)
