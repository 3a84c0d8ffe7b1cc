"""A printed page, or a part of one, to draw on."""

from dataclasses import dataclass
from functools import cache, lru_cache

import cv2
import numpy as np
import pypdfium2
from numpy.random import Generator

from scanjudge.files.picture import Array
from scanjudge.printing.page import Heading, playing_page
from scanjudge.printing.pdf import write_pdf
from scanjudge.sheets.sheet import Sheet


@dataclass
class Canvas:
    """`pixels` is BGR, from 0 to 1. Its top left corner is at `origin` on the page, with `scale` pixels to the mm."""

    pixels: Array
    origin: Array
    scale: float

    @classmethod
    def of(cls, grey: Array, origin: Array, scale: float) -> Canvas:
        return cls(cv2.cvtColor(grey.astype(np.float32) / 255, cv2.COLOR_GRAY2BGR), origin, scale)

    @property
    def shape(self) -> tuple[int, int]:
        return self.pixels.shape[0], self.pixels.shape[1]

    def at(self, points: Array) -> Array:
        return (np.asarray(points) - self.origin) * self.scale - 0.5

    def part(self, points: Array, margin: float) -> Canvas | None:
        """A view of the pixels within `margin` mm of the points' bounds, if there are any."""
        low = np.maximum(self.at(points.min(axis=0) - margin), 0).astype(int)
        high = np.minimum(self.at(points.max(axis=0) + margin) + 2, self.shape[::-1]).astype(int)
        if (high - low).min() < 3:
            return None
        return Canvas(self.pixels[low[1] : high[1], low[0] : high[0]], self.origin + low / self.scale, self.scale)

    def mask(self, polygon: Array, soft: float = 0.0) -> Array:
        """1 inside the polygon and 0 outside, blurred by `soft` mm."""
        mask = np.zeros(self.shape, np.uint8)
        cv2.fillPoly(mask, [np.rint(self.at(polygon) * 16).astype(np.int32)], 255, cv2.LINE_AA, 4)
        return blurred(mask.astype(np.float32) / 255, soft * self.scale)

    def darken(self, amount: Array, colour: Array | tuple[float, ...] = (0, 0, 0)) -> None:
        self.pixels *= 1 - cv2.merge([amount * np.float32(1 - part) for part in colour])

    def cover(self, mask: Array, colour: Array) -> None:
        self.pixels += cv2.merge([mask] * 3) * (np.asarray(colour, np.float32) - self.pixels)


@lru_cache(maxsize=256)
def printed(sheet: Sheet, scale: float, pie: bool = True) -> Array:
    """The sheet's real PDF in grey, at `scale` pixels to the layout's mm."""
    page = playing_page(sheet, Heading(pie=pie))
    document = pypdfium2.PdfDocument(write_pdf([page], "sheet"))
    grey = document[0].render(scale=1.5 * scale * 25.4 / 72 / page.zoom, grayscale=True).to_numpy().squeeze().copy()
    document.close()
    return cv2.resize(grey, (round(page.size[0] * scale), round(page.size[1] * scale)), interpolation=cv2.INTER_AREA)


def blurred(image: Array, sigma: float) -> Array:
    if sigma > 4:
        small = cv2.resize(
            image, (max(2, image.shape[1] // 3), max(2, image.shape[0] // 3)), interpolation=cv2.INTER_AREA
        )
        return cv2.resize(blurred(small, sigma / 3), image.shape[1::-1])
    return cv2.GaussianBlur(image, (0, 0), sigma) if sigma > 0.25 else image


def noise(rng: Generator, shape: tuple[int, int], grain: float = 1.0) -> Array:
    """Normal noise whose blots are about `grain` pixels across."""
    rows, columns = (int(side / max(grain, 1)) + 2 for side in shape)
    bank = _noise_bank()
    start = int(rng.integers(bank.size - rows * columns))
    field = bank[start : start + rows * columns].reshape(rows, columns)
    return (
        field[: shape[0], : shape[1]] if grain <= 1 else cv2.resize(field, shape[::-1], interpolation=cv2.INTER_CUBIC)
    )


def log_uniform(rng: Generator, low: float, high: float) -> float:
    """A number between two, evenly by ratio."""
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def ellipse(center: Array, radii: tuple[float, float], angle: float = 0.0) -> Array:
    t = np.linspace(0, 2 * np.pi, 36, endpoint=False)
    x, y = radii[0] * np.cos(t), radii[1] * np.sin(t)
    return np.c_[x * np.cos(angle) - y * np.sin(angle), x * np.sin(angle) + y * np.cos(angle)] + center


@cache
def _noise_bank() -> Array:
    return np.random.default_rng(0).standard_normal(2**24, np.float32)
