"""Hex is also drawn as bricks, or as triangles with the marks on their corners. Neither is read, and both are named."""

import cv2
import numpy as np

from scanjudge.errors import UnreadableError
from scanjudge.files.picture import Array, shrunk
from scanjudge.vision.find.traces import edges_in

FEWEST = 6  # cells of one shape and about one size that make a grid
SMALLEST = 120  # square pixels in a cell
FULL = 0.86  # the share of a triangle or a quadrilateral that a cell of that shape fills
NOT_READ = (
    "This is a grid of {}, and that kind of board is not read. "
    "Play on hexagons, as on a sheet from 'scanjudge print', or type the marks with 'scanjudge position'."
)


def refuse_other_grids(grey: Array) -> None:
    """Raises UnreadableError if the picture shows one."""
    edges = edges_in(cv2.GaussianBlur(shrunk(grey, 1400 / max(grey.shape)), (3, 3), 0))
    outlines = cv2.findContours(1 - edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    cells = [cv2.convexHull(each) for each in outlines if cv2.contourArea(each, oriented=True) < -SMALLEST]
    triangles = _of_one_size([_around(cell, cv2.minEnclosingTriangle(cell)[1], 3) for cell in cells])
    boxes = _of_one_size(
        [_around(cell, cv2.approxPolyDP(cell, 0.04 * cv2.arcLength(cell, True), True), 4) for cell in cells]
    )
    for name, count in (("triangles", _back_to_back(triangles)), ("bricks", _staggered(boxes))):
        if count >= FEWEST:
            raise UnreadableError("not-hex", NOT_READ.format(name))


def _around(cell: Array, polygon: Array, corners: int) -> Array | None:
    """The polygon's corners as x + yj, if it has so many and is the cell's shape."""
    polygon = polygon.reshape(-1, 2)
    less, more = sorted(map(cv2.contourArea, (cell, polygon)))
    return np.asarray(polygon @ (1, 1j)) if len(polygon) == corners and less > FULL * more else None


def _of_one_size(shapes: list[Array | None]) -> Array:
    """Cells x corners: those within a factor of two of the middling area."""
    cells = np.array([shape for shape in shapes if shape is not None])
    if not len(cells):
        return np.zeros((0, 4), complex)
    areas = np.abs((cells.conj() * np.roll(cells, 1, axis=1)).imag.sum(axis=1))
    return np.asarray(cells[np.abs(np.log2(areas / np.median(areas))) < 1][:1000])


def _back_to_back(triangles: Array) -> int:
    """How many have others across two of their sides."""
    beyond = _is_centre(triangles, triangles.mean(axis=1, keepdims=True) - triangles)
    return int((beyond.sum(axis=1) >= 2).sum())


def _staggered(boxes: Array) -> int:
    """How many lie on two others, as a brick does."""
    sides = np.roll(boxes, 1, axis=1) - boxes
    left, right = (_is_centre(boxes, np.roll(sides, 1, axis=1) + half * sides) for half in (-0.5, 0.5))
    return int((left & right).any(axis=1).sum())


def _is_centre(cells: Array, steps: Array) -> Array:
    """Whether each of a cell's steps leads from its centre to another's. The lines between them add to the way."""
    centres = cells.mean(axis=1)
    misses = np.abs((centres[:, None] + 1.15 * steps)[..., None] - centres).min(axis=2, initial=np.inf)
    return np.asarray(misses < 0.3 * np.abs(np.roll(cells, 1, axis=1) - cells).min(axis=1, keepdims=True))
