"""A page's pixels, as the reader asks for them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

type Array = NDArray[Any]
type Image = NDArray[np.uint8]
"""Rows x columns x 3, in OpenCV's order: blue, green, red."""


@dataclass(frozen=True)
class Picture:
    """One page, not yet decoded.

    `decode(n)` gives it with a long side of n pixels or more (or `long_side`, its own, if that is less), and no
    larger than is cheap: a JPEG comes at the smallest of its 1/8, 1/4, 1/2 and full scales that will do. It may be
    turned or mirrored in any way. It raises UnreadableError for a damaged page.
    """

    long_side: int
    decode: Callable[[int], Image]

    @classmethod
    def of(cls, image: Image) -> Picture:
        return cls(max(image.shape[:2]), lambda _: image)


@dataclass(frozen=True)
class Frame:
    """What a video or a camera shows at the second `time`."""

    time: float
    picture: Picture


def shrunk(image: Array, factor: float) -> Array:
    """The image averaged down by the whole number that is nearest to 1 / `factor`, which is the quick way."""
    step = min(round(1 / factor), *image.shape[:2])
    if step <= 1:
        return image
    height, width = image.shape[0] // step, image.shape[1] // step
    return cv2.resize(image[: height * step, : width * step], (width, height), interpolation=cv2.INTER_AREA)
