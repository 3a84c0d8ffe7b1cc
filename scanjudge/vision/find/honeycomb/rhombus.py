"""Whether a honeycomb is one whole Hex board. A wrong size is the worst fault, so whatever is in doubt is refused."""

import cv2
import numpy as np

from scanjudge.errors import UnreadableError
from scanjudge.files.picture import Array
from scanjudge.games import game_named
from scanjudge.vision.find.honeycomb.lattice import Lattice, pitch_of

MOST_MISSING = 0.06  # of the cells, none of them a corner
UNLIKE = 45  # levels of colour between a border and the cells, or between its two pairs of sides
NOT_WHOLE = (
    "These hexagons are no whole Hex board: that is a rhombus, 3 to 19 cells a side. "
    "If it is one, get all of it in view, flat and clear. Other games need their sheet's black squares."
)


def rhombus_in(lattice: Lattice, image: Array) -> Array:
    """Its n x n centres as x + yj, NaN where one was not found. The first and last are the sharp corners."""
    places, points = np.array(list(lattice)), np.array(list(lattice.values()))
    axes = np.c_[places, -places.sum(axis=1)]
    pair = min((axes[:, [k, k - 1]] for k in range(3)), key=_waste)
    grid = np.full(np.ptp(pair, axis=0) + 1, np.nan, complex)
    grid[tuple((pair - pair.min(axis=0)).T)] = points
    grid = _trimmed(grid, image)
    if len(grid) >= 5 and len(grid) == len(grid.T) and _has_border(grid, image, pitch_of(lattice)):
        grid = grid[1:-1, 1:-1]
    missing = np.isnan(grid)
    if len(grid) != len(grid.T) or len(grid) not in game_named("hex").sizes or missing.mean() > MOST_MISSING:
        raise UnreadableError("not-hex", NOT_WHOLE)
    if missing[:: len(grid) - 1, :: len(grid) - 1].any():
        raise UnreadableError("not-hex", NOT_WHOLE)
    return _upright(grid)


def _waste(pair: Array) -> int:
    return int((np.ptp(pair, axis=0) + 1).prod())


def _trimmed(grid: Array, image: Array) -> Array:
    """Without the outer lines that hold only a stray, such as a stone or a badge beside the board.

    A cell beyond one end of a line whose other end is open is no stray: that line has slid.
    """
    for _ in range(8):
        found = ~np.isnan(grid)
        if min(grid.shape) > 1 and found[0].sum() <= (found.sum(axis=1).max() + 3) // 7:
            if (found[0] & _open_ends(grid, image)).any():
                break
            grid = grid[1:]
        grid = np.rot90(grid)
    return grid


def _open_ends(grid: Array, image: Array) -> Array:
    """Which cells of the last row lack the outer wall that most of them have."""
    across = grid[-1, :, None] + (grid[-1] - grid[-2])[:, None] * np.linspace(0.35, 0.65, 13)
    x, y = (np.nan_to_num(axis).astype(np.float32) for axis in (across.real, across.imag))
    walls = np.ptp(cv2.remap(image, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE), axis=1).max(axis=1)
    return np.asarray(walls < 0.3 * np.median(walls))


def _has_border(grid: Array, image: Array, pitch: float) -> bool:
    """Whether the outer cells are no part of the game: each pair of sides is of one colour, which sets it apart."""
    sides = grid[0, 1:-1], grid[-1, 1:-1], grid[1:-1, 0], grid[1:-1, -1]
    if np.isnan(np.array(sides)).mean() > 0.1:
        return False

    def colours(centres: Array) -> Array:
        ring = centres[~np.isnan(centres)][:, None] + 0.3 * pitch * np.exp(1j * np.arange(12) * np.pi / 6)
        samples = cv2.remap(image, ring.real.astype(np.float32), ring.imag.astype(np.float32), cv2.INTER_LINEAR)
        return np.asarray(np.median(samples, axis=1))

    pairs = [colours(np.concatenate(sides[k : k + 2])) for k in (0, 2)]
    one, other = (np.median(pair, axis=0) for pair in pairs)
    spread = max(
        np.quantile(np.abs(pair - own).max(axis=1), 0.9) for pair, own in zip(pairs, (one, other), strict=True)
    )
    apart = np.abs(one - other).max()
    if np.isnan(grid[:: len(grid) - 1, :: len(grid) - 1]).sum() >= 2:
        apart = max(apart, np.abs(one - np.median(colours(grid[1:-1, 1:-1].ravel()), axis=0)).max())
    return bool(apart > max(UNLIKE, 2 * spread))


def _upright(grid: Array) -> Array:
    """Of the four ways to number it, the one that is not mirrored and starts nearer the picture's top left."""
    across, down = grid[0, -1] - grid[0, 0], grid[-1, 0] - grid[0, 0]
    grid = grid if (down / across).imag > 0 else grid.T
    diagonal = grid[-1, -1] - grid[0, 0]
    return grid if diagonal.real + 0.7 * diagonal.imag > 0 else grid[::-1, ::-1]
