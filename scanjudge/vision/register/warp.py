"""The map from the printed page (mm) to the picture (pixels): a homography, and the bend of the paper on top."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np

from scanjudge.common.shapes import Area, Point
from scanjudge.files.picture import Array, shrunk

MESH = 5.0  # mm between the points at which the map is worked out; pixels between them are interpolated


def bend_covariance(a: Array, b: Array) -> Array:
    """How alike the paper's bend is at two sets of points, in mm²: a wide curl, plus creases."""
    a, b = a.astype(np.float32), b.astype(np.float32)
    distance = np.sqrt((a[:, :1] - b[:, 0]) ** 2 + (a[:, 1:] - b[:, 1]) ** 2)  # cv2.magnitude varies from call to call
    wide, near = distance * np.float32(-1 / 110), distance * np.float32(-1 / 14)
    return np.asarray(100 * (1 - wide) * np.exp(wide) + 0.35 * (1 - near) * np.exp(near), float)


@dataclass(frozen=True, eq=False)
class Warp:
    """`mesh` holds the picture's (x, y) for the page's points MESH apart, from half a step outside its corner."""

    mesh: Array
    size: Point

    @classmethod
    def through(cls, on_page: Array, in_picture: Array, size: Point, error: Array | float = 0.2) -> Warp | None:
        """The smooth map through N x 2 pairs of points, each good to `error` mm. None if they fix no plane."""
        homography = cv2.findHomography(on_page, in_picture)[0]
        if homography is None:
            return None
        bend = _project(cv2.invert(homography)[1], in_picture) - on_page
        weights = np.linalg.solve(bend_covariance(on_page, on_page) + np.eye(len(bend)) * np.square(error), bend)
        columns, rows = (int(side / (2 * MESH)) + 3 for side in size)
        coarse = _grid(columns, rows, 2 * MESH, -MESH).reshape(-1, 2)
        field = (bend_covariance(coarse, on_page) @ weights).reshape(rows, columns, 2)
        field = cv2.resize(field, None, fx=2, fy=2, interpolation=cv2.INTER_LINEAR)[1:, 1:]
        mesh = _project(homography, _grid(2 * columns - 1, 2 * rows - 1, MESH, -MESH / 2) + field)
        return cls(mesh.astype(np.float32), size)

    def __call__(self, points: Array) -> Array:
        """N x 2 points of the page, in the picture."""
        at = np.clip(points / MESH + 0.5, 0, np.array(self.mesh.shape[1::-1]) - 1.001)
        (x, y), (fx, fy) = at.astype(int).T, (at % 1).T[..., None]
        top = self.mesh[y, x] * (1 - fx) + self.mesh[y, x + 1] * fx
        return np.asarray(top * (1 - fy) + (self.mesh[y + 1, x] * (1 - fx) + self.mesh[y + 1, x + 1] * fx) * fy)

    def axes(self, points: Array) -> Array:
        """N x 2 x 2: at each point, as rows, the steps in the picture for 1 mm to the right and 1 mm down."""
        here, *onward = self((points + np.eye(3, 2, -1)[:, None]).reshape(-1, 2)).reshape(3, -1, 2)
        return np.stack([there - here for there in onward], axis=1)

    def px_per_mm(self, points: Array) -> Array:
        """At each point, the picture's scale in the direction in which it is least."""
        (a, b), (c, d) = self.axes(points).transpose(1, 2, 0)
        return np.asarray(np.abs(np.hypot(a + d, b - c) - np.hypot(a - d, b + c)) / 2)  # the smaller singular value

    def flatten(self, image: Array, px_per_mm: float, area: Area | None = None, alpha: bool = False) -> Array:
        """The page, or an area of it, as if scanned. What is out of the picture is black.

        With `alpha` a colour image comes as BGRA, which OpenCV is twice as quick with.
        """
        left, top, right, bottom = area or (0, 0, *self.size)
        # Sampling every second pixel loses no stroke yet; beyond that the picture is averaged down first.
        step = max(1, min(round(self._finest / px_per_mm / 1.2), *image.shape[:2]))
        used = self.mesh[
            max(0, int(top / MESH)) : int(bottom / MESH) + 3, max(0, int(left / MESH)) : int(right / MESH) + 3
        ]
        last = np.array(image.shape[1::-1], np.float32) - step
        x, y, width, height = cv2.boundingRect(used.reshape(-1, 2).clip(0, last))
        x, y = (max(0, at // step - 2) * step for at in (x, y))
        part = shrunk(image[y : y + height + 5 * step, x : x + width + 5 * step], 1 / step)
        mesh = (self.mesh + np.array([0.5 - x, 0.5 - y], np.float32)) / step - 0.5
        zoom = MESH * px_per_mm
        to_mesh = np.array(
            [[1 / zoom, 0, 0.5 / zoom + 0.5 + left / MESH], [0, 1 / zoom, 0.5 / zoom + 0.5 + top / MESH]]
        )
        size = round((right - left) * px_per_mm), round((bottom - top) * px_per_mm)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        xs, ys = (cv2.warpAffine(np.ascontiguousarray(mesh[..., k]), to_mesh, size, flags=flags) for k in (0, 1))
        return cv2.remap(cv2.cvtColor(part, cv2.COLOR_BGR2BGRA) if alpha else part, xs, ys, cv2.INTER_LINEAR)

    @cached_property
    def _finest(self) -> float:
        """The picture's scale in the middle of the page, in the direction in which it is least."""
        row, column = (side // 2 for side in self.mesh.shape[:2])
        steps = self.mesh[[row, row + 1], [column + 1, column]] - self.mesh[row, column]
        return float(np.linalg.svd(steps, compute_uv=False)[1] / MESH)


@lru_cache(maxsize=16)
def _grid(columns: int, rows: int, step: float, start: float) -> Array:
    return np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), axis=-1) * step + start


def _project(homography: Array, points: Array) -> Array:
    return cv2.perspectiveTransform(points.reshape(1, -1, 2).astype(float), homography).reshape(points.shape)
