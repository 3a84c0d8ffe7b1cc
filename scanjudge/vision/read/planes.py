"""A flattened part of a page, freed of its light and its paper. Training prepares its pages with the same code."""

from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from scanjudge.common.shapes import Point
from scanjudge.files.picture import Array, shrunk
from scanjudge.games.board import Board

PAPER = 200  # the level of clean paper, which leaves room above for glare
MOST_TINT = 0.12  # how far the light's colour may change across a page; more than that is taken for crayon
DEEPEST_SHADE = 0.22  # of the paper's usual brightness; what is darker still is taken for ink


def working_scale(board: Board) -> float:
    """Pixels to the mm at which a page is read."""
    return 3.0 if board.pitch > 9.5 else 4.0


@dataclass(frozen=True, eq=False)
class Paper:
    """How bare paper looks in a picture: its `white`, as BGR, and the share of it that is `clipped` to pure white.

    Whatever is dark and wider than `reach` cells is taken for shade.
    """

    white: Array
    clipped: float
    reach: float = 1.3

    @classmethod
    def of(cls, samples: Array) -> Paper:
        """From N x 3 pixels, most of which show bare paper."""
        light = samples.sum(axis=1, dtype=np.float32) + 3
        usual = np.sort(light)[len(light) * 3 // 4]
        lit = light >= 0.6 * usual
        tint = np.sort((samples[lit] + np.float32(1)) / light[lit, None], axis=0)[int(lit.sum()) // 2]
        return cls(tint * usual, float((samples[lit].min(axis=1) >= 253).mean()))

    @classmethod
    def in_cells(cls, samples: Array) -> Paper:
        """From the pixels at `ground_spots`, on a board whose ground may be of any colour and mostly filled in."""
        palest = samples[np.argsort(samples.min(axis=1), kind="stable")[-max(6, len(samples) // 4) :]]
        return replace(cls.of(palest), reach=2.6)


def ground_spots(board: Board) -> Array:
    """Points towards the corners of every cell, which a stone or a mark is least likely to cover."""
    centers, corners = np.array([cell.center for cell in board.cells]), np.array([cell.polygon for cell in board.cells])
    return np.asarray(0.2 * centers[:, None] + 0.8 * corners).reshape(-1, 2)


@dataclass(frozen=True, eq=False)
class Plane:
    """An image of the page from `origin` (mm) on, at `scale` pixels to the mm."""

    pixels: Array
    origin: Point
    scale: float
    _halves: list[Array] = field(default_factory=list)

    def at(self, points: Array) -> Array:
        """The pixels at rows x columns x 2 points of the page."""
        places = ((points - self.origin) * self.scale - 0.5).astype(np.float32)
        return np.asarray(cv2.remap(self.pixels, places, None, cv2.INTER_LINEAR))

    def halved(self, times: int) -> Array:
        while len(self._halves) < times:
            self._halves.append(shrunk(self.halved(len(self._halves)), 0.5))
        return self._halves[times - 1] if times else self.pixels


@dataclass(frozen=True, eq=False)
class Planes:
    """`colour` (BGRA) and `tone` are PAPER on clean paper. `strokes` is how much darker thin ink is than its ground."""

    colour: Plane
    tone: Plane
    strokes: Plane

    @classmethod
    def of(cls, flat: Array, paper: Paper, origin: Point, board: Board) -> Planes:
        """From BGRA pixels at the board's `working_scale`."""
        scale = working_scale(board)
        colour = cv2.divide(flat, _bare(flat, paper, scale, board.pitch), scale=PAPER)
        tone = tone_of(colour)
        wide = int(max(2.6, 0.12 * board.pitch) * scale) | 1
        around = cv2.morphologyEx(tone, cv2.MORPH_CLOSE, np.ones((wide, wide), np.uint8))
        strokes = cv2.divide(cv2.subtract(around, tone), cv2.max(around, 8), scale=255)
        return cls(*(Plane(pixels, origin, scale) for pixels in (colour, tone, strokes)))


def tone_of(colour: Array) -> Array:
    """Grey from BGRA, in which any pen shows: a yellow or cyan one is dark in one channel only."""
    blue, green, red, _ = cv2.split(colour)
    grey = cv2.cvtColor(colour, cv2.COLOR_BGRA2GRAY)
    return np.asarray(cv2.addWeighted(grey, 0.5, cv2.min(cv2.min(blue, green), red), 0.5, 0))


def _bare(flat: Array, paper: Paper, scale: float, pitch: float) -> Array:
    """The page as it would look with nothing on it."""
    height, width = flat.shape[:2]
    size = width // round(3 * scale) + 1, height // round(3 * scale) + 1
    coarse = shrunk(cv2.resize(flat, (2 * size[0], 2 * size[1])), 0.5)
    wide = int(max(27.0, paper.reach * pitch) / 3) | 1
    local = cv2.morphologyEx(coarse, cv2.MORPH_CLOSE, np.ones((wide, wide), np.uint8))[..., :3] / paper.white
    light = local.max(axis=2, initial=DEEPEST_SHADE)
    bare = cv2.convertScaleAbs(np.maximum(local, (1 - MOST_TINT) * light[..., None]) * paper.white + 0.5)
    return np.asarray(cv2.resize(cv2.cvtColor(cv2.blur(bare, (3, 3)), cv2.COLOR_BGR2BGRA), (width, height)))
