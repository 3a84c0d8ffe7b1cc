"""Simulated pictures of several played sheets: a page of small ones, or sheets laid out on a table."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from scanjudge.files.picture import Array
from scanjudge.printing.tiling import tiling
from scanjudge.sheets.sheet import Sheet
from training.pictures.simulate import SCALE

TABLE = (0.25, 0.36, 0.48)


def on_one_page(sheet: Sheet, played: Sequence[Array]) -> Array:
    """Small sheets of that layout, each where it is printed."""
    tiles = tiling(sheet)
    page = np.ones((round(tiles.size[1] * SCALE), round(tiles.size[0] * SCALE), 3), np.float32)
    for pixels, origin in zip(played, tiles.origins, strict=False):
        x, y = (int(at * SCALE) for at in origin)
        page[y : y + pixels.shape[0], x : x + pixels.shape[1]] = pixels
    return page


def on_a_table(papers: Sequence[Array], columns: int, rng: Generator, askew: float = 12) -> tuple[Array, list[Array]]:
    """In rows, either way up and up to `askew` degrees off, so that their margins overlap.

    Also gives their middles, from 0 to 1.
    """
    height, width = (max(paper.shape[axis] for paper in papers) for axis in (0, 1))
    turn = np.radians(askew)
    step = (
        np.array([width + height * np.sin(turn), height + width * np.sin(turn)]).clip(max=np.hypot(width, height))
        * 0.97
    )
    size = (step * (np.array([columns, -(-len(papers) // columns)]) + 0.1)).astype(int)
    table, middles = np.full((size[1], size[0], 3), TABLE, np.float32), []
    for k, paper in enumerate(papers):
        middle, own = step * (k % columns + 0.55, k // columns + 0.55), np.array(paper.shape[1::-1]) / 2
        move = cv2.getRotationMatrix2D(own.tolist(), rng.uniform(-askew, askew) + 180 * rng.integers(2), 1)
        move[:, 2] += middle - own
        cv2.warpAffine(
            paper * np.float32(rng.uniform(0.93, 1)), move, size.tolist(), table, borderMode=cv2.BORDER_TRANSPARENT
        )
        middles.append(middle / size)
    return table, middles
