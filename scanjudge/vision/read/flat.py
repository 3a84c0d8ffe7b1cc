"""A diagram in flat colours, as on a screen. Its ground may be any colour, even darker than both players'."""

import itertools
from typing import NamedTuple

import cv2
import numpy as np

from scanjudge.files.picture import Array
from scanjudge.vision.detection import Detection
from scanjudge.vision.read.groups import centers_of, grouped, name_of

SAME, SHADE, DISTINCT = 24, 48, 80  # levels of colour: within a group, among the ground's shades, between the players
EXACT = 3  # levels by which most cells miss their colour, as a mean of the channels, since JPEG smears the weakest
MOST_GROUPS = 8


class Flat(NamedTuple):
    """The rows of the cells that hold each of two named colours, and of those that are empty."""

    players: dict[str, Array]
    empty: list[int]


class _Group(NamedTuple):
    colour: Array
    rows: Array
    filled: bool  # to the cells' corners, which a stone leaves bare

    @property
    def vivid(self) -> bool:
        return bool(np.ptp(self.colour) > 110)

    @property
    def white(self) -> bool:
        return bool(self.colour.min() > 135 and np.ptp(self.colour) < 30)


def flat_colours(found: Detection) -> Flat | None:
    """None unless the cells fall into a few exact colours, of which two can be told to be the players'."""
    body, corners = _colours(found, 0.18, 0.22, 0.27), _colours(found, 0.46)
    centers, groups = centers_of(body, SAME), []
    if len(centers) > MOST_GROUPS:
        return None
    for k, rows in grouped(body, centers, range(len(centers))).items():
        if len(rows) > 2 and np.median(np.abs(body[rows] - centers[k]).mean(axis=1)) > EXACT:
            return None
        groups.append(_Group(centers[k], rows, bool(np.median(np.abs(corners[rows] - centers[k]).max(axis=1)) < SAME)))
    strong = [k for k, group in enumerate(groups) if group.vivid or group.white or group.colour.max() < 60]
    ways = [way for pair in itertools.combinations(strong, 2) if (way := _way(groups, *pair))]
    return ways[0] if len(ways) == 1 else None


def _colours(found: Detection, *radii: float) -> Array:
    """Each cell's usual colour on rings of that many cell widths, which pass towards its corners."""
    board, angles = found.layout.board, np.linspace(0, 2 * np.pi, 6 * len(radii), endpoint=False)
    rings = np.concatenate([radius * board.pitch * np.c_[np.sin(angles), np.cos(angles)] for radius in radii])
    spots = np.array([cell.center for cell in board.cells])[:, None] + rings
    at = found.warp(spots.reshape(-1, 2)).reshape(spots.shape).astype(np.float32)
    return np.asarray(np.median(cv2.remap(found.image, at, None, cv2.INTER_LINEAR), axis=1), float)


def _way(groups: list[_Group], a: int, b: int) -> Flat | None:
    """The board with these two groups as the players, if that is how a game would look."""
    one, other, rest = groups[a], groups[b], [group for k, group in enumerate(groups) if k not in (a, b)]
    if not rest or np.abs(one.colour - other.colour).max() < DISTINCT:
        return None
    ground = rest[0]
    empty = [row for group in rest if np.abs(group.colour - ground.colour).max() < SHADE for row in group.rows]
    odd, (fewer, more) = sum(len(group.rows) for group in rest) - len(empty), sorted((len(one.rows), len(other.rows)))
    in_turn = more - fewer <= 1 + odd + more // 5
    plain = one.vivid and other.vivid and not ground.vivid and (len(empty) > more or in_turn)
    if odd > 2 + (more + fewer) // 6 or not (plain or (in_turn and one.filled == other.filled)):
        return None
    if (ground.vivid or ground.white or ground.colour.max() < 60) and not plain:  # it could be a player's colour too
        between = (
            min(one.colour.mean(), other.colour.mean())
            < ground.colour.mean()
            < max(one.colour.mean(), other.colour.mean())
        )
        if not (len(empty) > more + fewer or (between and not ground.vivid and not one.vivid and not other.vivid)):
            return None
    names = ["white" if group.white else name_of(group.colour / 255) for group in (one, other)]
    return Flat(dict(zip(names, (one.rows, other.rows), strict=True)), empty) if names[0] != names[1] else None
