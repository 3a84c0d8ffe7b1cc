"""What moves between frames, told by following the corners of the print in a small grey copy."""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from scanjudge.files.picture import Array, Picture

SIZE = 640  # the long side of the copy, in pixels
CORNERS, FEWEST = 64, 8
SLOW = 0.2  # lengths of the picture a second: a camera in the hand moves less, and a sheet on its way more
STEADY = 0.75  # the share of its corners that stay put in a picture at rest
OVERLAID = 0.35  # the share of corners that are lost, though the paper there is as bright as it was: a hand is not
ALIKE = 0.7  # the correlation from which a corner has been found again
_PATCH = np.mgrid[-6:7, -6:7].reshape(2, -1).T.astype(np.float32)


class Glimpse:
    """A frame in small. Points are (x, y) in pixels of `grey`."""

    def __init__(self, picture: Picture) -> None:
        grey = cv2.cvtColor(picture.decode(SIZE), cv2.COLOR_BGR2GRAY)
        size = [max(32, round(side * SIZE / max(grey.shape))) for side in grey.shape[::-1]]
        self.grey: Array = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)

    @cached_property
    def even(self) -> Array:
        """With the light and the shadows evened out."""
        return cv2.divide(self.grey, cv2.add(cv2.blur(self.grey, (31, 31)), np.array([20.0])), scale=128)

    @cached_property
    def _cornerness(self) -> Array:
        return cv2.pyrDown(self.even)

    def corners(self, apart: int, within: Sequence[Array] = ()) -> Array:
        """The strongest that are so many pixels `apart`, in all of the picture or `within` some polygons."""
        mask = np.full_like(self._cornerness, not within)
        for polygon in within:
            cv2.fillConvexPoly(mask, (polygon / 2).clip(-1e4, 1e4).astype(np.int32), 1)
        found = cv2.goodFeaturesToTrack(self._cornerness, CORNERS, 0.02, apart / 2, mask=mask)
        return np.zeros((0, 2), np.float32) if found is None else 2 * found.reshape(-1, 2)

    def equals(self, other: Glimpse) -> bool:
        """But for noise. Under a fixed camera this saves following anything, and needs no corners."""
        if other.grey.shape != self.grey.shape:
            return False
        return cv2.countNonZero(cv2.inRange(cv2.absdiff(self.grey, other.grey), (20,), (255,))) < self.grey.size / 1000

    def is_at_rest(self, before: Glimpse, seconds: float) -> bool:
        if self.equals(before):
            return True
        if before.grey.shape != self.grey.shape or len(corners := self.corners(14)) < FEWEST:
            return False
        there, found = _followed(self, before, corners, corners)
        slow = np.linalg.norm(there - corners, axis=1) < SLOW * SIZE * min(seconds, 0.15)
        return bool(np.mean(found & slow) >= STEADY)

    def printed_paper(self) -> Array | None:
        """The corners of a bright oblong with something dark on it, however blurred."""
        bright = cv2.threshold(cv2.blur(self.grey, (5, 5)), 0, 1, cv2.THRESH_OTSU)[1]
        shapes = cv2.findContours(bright, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        if not shapes:
            return None
        box = cv2.minAreaRect(shape := max(shapes, key=cv2.contourArea))
        inside = cv2.erode(cv2.fillPoly(np.zeros_like(bright), [shape], 1), np.ones((9, 9), np.uint8)) > 0
        if not 0.1 < inside.mean() < 0.85 or cv2.contourArea(shape) < 0.8 * box[1][0] * box[1][1]:
            return None
        dark, paper = np.percentile(self.grey[inside], (0.5, 50))
        return cv2.boxPoints(box) if dark < 0.8 * paper else None


class Trail:
    """Follows the print that lies `within` some polygons of one glimpse. What a hand hides is found again after it.

    `homography` takes that glimpse to the latest.
    """

    def __init__(self, start: Glimpse, within: Sequence[Array]) -> None:
        area = sum(cv2.contourArea(polygon.astype(np.float32)) for polygon in within)
        apart = round(0.7 * (min(area, start.grey.size) / CORNERS) ** 0.5)  # or they would crowd in the codes
        self._start, self._corners = start, start.corners(apart, within)
        self.homography: Array = np.eye(3)

    def follow(self, now: Glimpse) -> float:
        """The share of the print that is still in view, and in one piece. It is 0 once other paper lies over much."""
        if now.equals(self._start):
            self.homography = np.eye(3)
            return 1.0
        if len(self._corners) < FEWEST or now.grey.shape != self._start.grey.shape:
            return 0.0
        there, found = _followed(self._start, now, self._corners, self.moved(self._corners))
        if found.sum() < FEWEST:
            return 0.0
        homography, fits = cv2.findHomography(self._corners[found], there[found], cv2.RANSAC, 2.5, maxIters=100)
        if homography is None:
            return 0.0
        self.homography, found[found] = homography, fits.ravel()
        before, after = _paper(self._start, self._corners), _paper(now, self.moved(self._corners))
        as_bright = np.abs(np.log(after / before / np.median((after / before)[found]))) < 0.1
        return 0.0 if np.mean(as_bright & ~found) > OVERLAID else float(found.mean())

    def moved(self, points: Array) -> Array:
        return np.asarray(cv2.perspectiveTransform(points[None].astype(np.float32), self.homography)[0])


def _patches(image: Array, points: Array) -> Array:
    return cv2.remap(image, points[:, None] + _PATCH, None, cv2.INTER_LINEAR).astype(np.float32)


def _paper(glimpse: Glimpse, points: Array) -> Array:
    return np.asarray(_patches(glimpse.grey, points).max(axis=1) + 1)


def _followed(one: Glimpse, other: Glimpse, points: Array, guesses: Array) -> tuple[Array, Array]:
    """Where the points of one are in the other, and which of them were really found."""
    until = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.05
    there, _, _ = cv2.calcOpticalFlowPyrLK(
        one.even, other.even, points, guesses.copy(), None, None, (12, 12), 2, until, cv2.OPTFLOW_USE_INITIAL_FLOW
    )
    a, b = _patches(one.even, points), _patches(other.even, there)
    a, b = a - a.mean(axis=1, keepdims=True), b - b.mean(axis=1, keepdims=True)
    return there, (a * b).sum(axis=1) > ALIKE * np.sqrt((a * a).sum(axis=1) * (b * b).sum(axis=1)) + 1
