"""Whether a rhombus of cells is seen to end, or may be part of a larger board whose last row and column are hidden.

Borders come in every style, but a board's opposite sides are alike. Where something lies on it, the lines stop short
or run on, or another colour begins. One pair of sides that is seen to end gives the size, unless something plainly
lies along a third side: then a sheet of white paper may well lie along the next.
"""

import cv2
import numpy as np

from scanjudge.files.picture import Array, Image

# Lengths are in cell widths, from the centre of a cell on a side: outwards, and along the side. Its point is 0.58 out.
OUT, ALONG = np.mgrid[6:40, -26:27] / 40
NEXT_ROW = 0.866
BEYOND = NEXT_ROW * OUT + 0.5 * np.abs(ALONG) - 0.5  # how far a spot is outside the cell
RIM = (BEYOND > 0.12) & (np.abs(ALONG) < 0.5) & (0.86 - 0.6 * np.abs(ALONG) > OUT)  # labels stand further out
NEAR, FAR = (3, 5), (5, 7)  # spots among which a tone is taken, and among which the opposite side must have it
SHIFTS = range(-2, 3)  # spots by which the centres may all be off, outwards
UNLIKE, MOST_UNLIKE = 0.2, 0.12  # as a share of the lines' contrast, and in the logarithm of brightness
COVERED = 4  # times that much, two sides differ by more than a slant or the marks beside them can explain


def is_seen_to_end(image: Image, grid: Array) -> bool:
    """`grid` is as `rhombus_in` gives it."""
    pairs = ((_side(image, rows), _side(image, rows[::-1, ::-1])) for rows in (grid, grid.T))
    differences = [
        min(_difference(np.roll(one, shift, axis=2), np.roll(other, -shift, axis=2)) for shift in SHIFTS)
        for one, other in pairs
        if one is not None and other is not None
    ]
    return bool(differences) and min(differences) < 1 and max(differences) < COVERED


def _side(image: Image, rows: Array) -> Array | None:
    """The middling cell of the first row, free of the light: NEAR and FAR x darkest and lightest x spots x colours.

    None if the frame would hide the lines of a further row.
    """
    along = np.gradient(rows[0])
    cells = []
    for centre, out, right in zip(rows[0], (rows[0] - rows[1] + along / 2) / NEXT_ROW, along, strict=True):
        stub, spots = centre + 0.75 * out, centre + OUT * out + ALONG * right
        if 0 < stub.real < image.shape[1] and 0 < stub.imag < image.shape[0]:
            x, y = spots.real.astype(np.float32), spots.imag.astype(np.float32)
            samples = cv2.remap(image, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
            tones = np.log(cv2.blur(samples.astype(np.float32), (2, 2)) + 30)
            tones -= tones[RIM].mean(axis=0)
            cells.append(
                [[extreme(tones, np.ones(size)) for extreme in (cv2.erode, cv2.dilate)] for size in (NEAR, FAR)]
            )
    return np.asarray(np.median(cells, axis=0)) if 2 * len(cells) > len(rows) else None


def _difference(one: Array, other: Array) -> float:
    """Below 1 if they are alike. A label lies on one flank of a cell's point, so a difference must show on both."""
    offsets: Array = (one - other)[0][:, RIM]  # mypy needs a minute if this is nested in the call
    other = other + np.median(offsets, axis=(0, 1))
    contrast = min(np.ptp(far, axis=0)[np.abs(BEYOND) < 0.05].max(axis=1).mean() for _, far in (one, other))
    excess = np.maximum(_outside(one[0], other[1]), _outside(other[0], one[1]))
    return float(np.minimum(excess, excess[:, ::-1])[RIM].max() / min(UNLIKE * contrast + 0.01, MOST_UNLIKE))


def _outside(tones: Array, allowed: Array) -> Array:
    """By how much, at each spot. More is allowed beside a line, whose strength varies with the focus."""
    (darkest, lightest), (low, high) = tones, allowed
    return np.asarray((np.maximum(low - darkest, lightest - high) - 0.3 * (high - low)).max(axis=2))
