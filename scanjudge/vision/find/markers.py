"""Find the sheet's markers in a picture, however it is turned or mirrored."""

from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from scanjudge.files.picture import Array, shrunk
from scanjudge.sheets.v1.code import MARKER, MARKER_PATTERNS, marker_bits

CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * MARKER
"""A marker's corners in mm from its top left one, in the order of `Marker.corners`."""
COUNT = len(MARKER_PATTERNS)
PALEST_MIRRORED = 0.35  # the least contrast of markers in a picture that is itself mirrored

_NEXT, _PREVIOUS = [1, 2, 3, 0], [3, 0, 1, 2]
_TO_AXES = np.array([(-1, 1, 1, -1), (-1, -1, 1, 1)]) / (2 * MARKER)
_ALONG, _ACROSS = np.linspace(0.15, 0.85, 8), np.linspace(-0.1, 0.1, 13)  # where an edge is sampled, in markers
_LINE_FIT = np.linalg.pinv(np.vander(_ALONG, 2))


@dataclass(frozen=True, eq=False)
class Marker:
    """`corners` is 4 x 2, (x, y) in pixels: the printed top left, top right, bottom right and bottom left."""

    id: int
    corners: Array

    @cached_property
    def center(self) -> Array:
        return np.asarray(self.corners.sum(axis=0) / 4)

    @cached_property
    def axes(self) -> Array:
        """2 x 2: as rows, the steps in the picture for 1 mm to the right and 1 mm down the page."""
        return np.asarray(_TO_AXES @ self.corners)

    @cached_property
    def px_per_mm(self) -> float:
        return float(abs(self.area) ** 0.5)

    @cached_property
    def area(self) -> float:
        """Of a square mm, in square pixels; negative in a mirror image."""
        (a, b), (c, d) = self.axes.tolist()
        return float(a * d - b * c)


def find_markers(grey: Array, long_side: int, thorough: bool) -> list[Marker]:
    """Search a copy of about `long_side` pixels. `thorough` tries more thresholds, at three times the cost."""
    small = shrunk(grey, 0.5) if max(grey.shape) > 3.5 * long_side else grey  # halving is ten times quicker
    small = shrunk(small, long_side / max(small.shape))
    if min(small.shape) < 32:
        return []
    if thorough:
        small = cv2.GaussianBlur(small, (0, 0), 0.7)  # against noise and dithering
    quads, ids, _ = cv2.aruco.ArucoDetector(_dictionary(), _parameters(thorough, long_side)).detectMarkers(small)
    scale = grey.shape[1] // small.shape[1]
    if ids is None or not len(ids):
        return []
    corners = _sharpened(grey, (np.concatenate(quads) + 0.5) * scale - 0.5)
    return [
        Marker(id % COUNT, own if id < COUNT else own[[1, 0, 3, 2]])
        for id, own in zip(map(int, np.ravel(ids)), corners, strict=True)
    ]


def on_the_front(grey: Array, markers: list[Marker]) -> list[Marker]:
    """Without those that show through from the back of the paper, which are paler and mirror the rest."""
    if all(marker.area > 0 for marker in markers):
        return markers

    def contrast(marker: Marker) -> float:
        x, y, width, height = cv2.boundingRect(marker.corners.clip(0).astype(np.float32))
        dark, light = np.percentile(grey[y : y + height, x : x + width], (10, 90))
        return float(1 - dark / (light + 1))

    darkest = max(markers, key=contrast)
    if darkest.area < 0 and contrast(darkest) < PALEST_MIRRORED:
        return []
    return [marker for marker in markers if marker.area * darkest.area > 0]


def without_stripes(grey: Array, width: float) -> Array:
    """With white lines filled in that are narrower than `width` of the picture's length: a tired printer's stripes."""
    side = round(width * max(grey.shape)) | 1
    return cv2.morphologyEx(grey, cv2.MORPH_OPEN, np.ones((side, side), np.uint8))


def _sharpened(grey: Array, corners: Array) -> Array:
    """N x 4 corners, where lines fitted to the edges meet. Blur rounds a corner off, but leaves an edge in place."""
    edges = corners[:, _NEXT] - corners
    inward = (edges[:, _NEXT] - edges[:, _PREVIOUS]) / 2
    on_edge = corners[:, :, None] + _ALONG[:, None] * edges[:, :, None]
    points = on_edge[..., None, :] + _ACROSS[:, None] * inward[:, :, None, None]
    spots = points.reshape(len(corners), -1, 2).astype(np.float32)
    samples = cv2.remap(grey, spots, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE).astype(float)
    fall = np.maximum(-np.diff(samples.reshape(points.shape[:-1])), 0) ** 2 + 1e-6
    offset = fall @ (_ACROSS[1:] + _ACROSS[:-1]) / (2 * fall.sum(axis=-1))
    slope, start = (offset @ _LINE_FIT.T).transpose(2, 0, 1)[..., None]
    return np.asarray(corners + start * inward + ((start + slope) * inward)[:, _PREVIOUS])


@cache
def _dictionary() -> cv2.aruco.Dictionary:
    patterns = [np.array(marker_bits(id), np.uint8) for id in range(COUNT)]
    patterns += [np.ascontiguousarray(bits[:, ::-1]) for bits in patterns]
    return cv2.aruco.Dictionary(np.concatenate([cv2.aruco.Dictionary.getByteListFromBits(b) for b in patterns]), 5, 3)


def _parameters(thorough: bool, long_side: int) -> cv2.aruco.DetectorParameters:
    parameters = cv2.aruco.DetectorParameters()
    parameters.adaptiveThreshWinSizeMin, parameters.adaptiveThreshWinSizeMax = (9, 41) if thorough else (17, 17)
    parameters.adaptiveThreshWinSizeStep = 16
    parameters.adaptiveThreshConstant = 4 if thorough else 7
    parameters.minMarkerPerimeterRate = min(0.025 if thorough else 0.05, 50 / long_side)
    parameters.maxMarkerPerimeterRate = 0.6
    parameters.polygonalApproxAccuracyRate = 0.05
    parameters.perspectiveRemoveIgnoredMarginPerCell = 0.25
    parameters.errorCorrectionRate = 1.0
    parameters.minDistanceToBorder = 1
    return parameters
