"""Smooth lines and type on an image, in a sheet's millimetres."""

import itertools
import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from scanjudge.common.shapes import Point
from scanjudge.files.picture import Image

type Colour = tuple[int, int, int]
"""Blue, green, red."""
WHITE: Colour = 255, 255, 255
BLACK: Colour = 24, 24, 24
REGULAR, BOLD = 400, 700
_SHIFT = 4  # bits of a pixel's fraction
_TYPE = threading.Lock()  # a font face remembers its last size


@cache
def _face() -> cv2.FontFace:
    return cv2.FontFace("sans")


@dataclass(frozen=True)
class Brush:
    """Draws on `image`, which has `scale` pixels to the millimetre."""

    image: Image
    scale: float

    def _fixed(self, points: Sequence[Point]) -> NDArray[np.int32]:
        return np.array(np.rint(np.array(points) * (self.scale * 2**_SHIFT)), np.int32)

    def _pixels(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def line(self, points: Sequence[Point], colour: Colour, width: float, closed: bool = False) -> None:
        cv2.polylines(self.image, [self._fixed(points)], closed, colour, self._pixels(width), cv2.LINE_AA, _SHIFT)

    def dashes(self, points: Sequence[Point], colour: Colour, width: float, closed: bool = False) -> None:
        for (ax, ay), (bx, by) in itertools.pairwise([*points, *points[:closed]]):
            count = max(1, round(math.hypot(bx - ax, by - ay) / (4 * width)))
            for k in range(count):
                parts = (k + 0.33) / count, (k + 0.67) / count
                self.line([(ax + part * (bx - ax), ay + part * (by - ay)) for part in parts], colour, width)

    def fill(self, points: Sequence[Point], colour: Colour) -> None:
        cv2.fillPoly(self.image, [self._fixed(points)], colour, cv2.LINE_8, _SHIFT)

    def disc(self, center: Point, radius: float, colour: Colour, width: float = 0.0) -> None:
        """Filled or, with a `width`, a ring."""
        x, y, reach = (round(value * self.scale * 2**_SHIFT) for value in (*center, radius))
        cv2.circle(self.image, (x, y), reach, colour, self._pixels(width) if width else -1, cv2.LINE_AA, _SHIFT)

    def cross(self, center: Point, reach: float, colour: Colour, width: float) -> None:
        x, y = center
        for way in (reach, -reach):
            self.line([(x - reach, y - way), (x + reach, y + way)], colour, width)

    def width(self, text: str, size: float, weight: int = REGULAR) -> float:
        with _TYPE:
            return float(cv2.getTextSize((0, 0), text, (0, 0), _face(), self._pixels(size), weight)[2]) / self.scale

    def text(self, at: Point, text: str, size: float, colour: Colour, weight: int = REGULAR) -> None:
        """`at` is the left end, half-way up the capitals."""
        origin = round(at[0] * self.scale), round((at[1] + 0.37 * size) * self.scale)
        with _TYPE:
            cv2.putText(self.image, text, origin, colour, _face(), self._pixels(size), weight)

    def pill(self, center: Point, text: str, size: float, ink: Colour, ground: Colour) -> None:
        """Bold type on a rounded ground, with a rim in the colour of the type."""
        (x, y), half = center, self.width(text, size, BOLD) / 2
        reach = max(0.0, half - 0.3 * size)
        for colour, height in ((ink, 1.4 * size), (ground, 1.24 * size)):
            self.line([(x - reach, y), (x + reach, y)], colour, height)
        self.text((x - half, y), text, size, ink, BOLD)

    def wrap(self, text: str, size: float, room: float, weight: int = REGULAR) -> list[str]:
        lines: list[str] = []
        for word in text.split():
            if lines and self.width(f"{lines[-1]} {word}", size, weight) <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines
