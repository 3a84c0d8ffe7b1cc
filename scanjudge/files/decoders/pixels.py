"""Decoded pixels in the form and at the size that the reader wants."""

from typing import TYPE_CHECKING, cast

import cv2
import numpy as np

from scanjudge.files.picture import Image, shrunk

if TYPE_CHECKING:
    import PIL.Image

STRIP = 2_000_000  # pixels converted at a time, so that a huge picture is never held twice


def reduced(image: Image, wanted: int) -> Image:
    """In colour, and averaged down by the largest whole factor that leaves a long side of `wanted`."""
    image = shrunk(image, 1 / max(1, max(image.shape[:2]) // wanted))
    return image if image.ndim == 3 else cast(Image, cv2.cvtColor(image, cv2.COLOR_GRAY2BGR))


def from_pillow(picture: PIL.Image.Image, wanted: int) -> Image:
    """Any mode as 8 bits of grey, or of blue, green and red, on white paper, and reduced as far as `wanted` allows."""
    picture.load()
    width, height = picture.size
    factor = max(1, max(width, height) // wanted)
    rows = factor * max(1, STRIP // (width * factor))
    white = _white(picture)
    strips = []
    for top in range(0, height, rows):
        strip = _plain(picture.crop((0, top, width, min(height, top + rows))), white)
        pixels = np.asarray(strip.reduce(factor) if factor > 1 else strip)
        strips.append(pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR))
    image = np.concatenate(strips)
    if picture.mode == "1" and factor == 1:  # a dither's dots stand for greys
        image = cv2.GaussianBlur(image, (3, 3), 0)
    return cast(Image, image)


def _white(picture: PIL.Image.Image) -> float | None:
    """The brightest value of a grey picture of more than 8 bits, which may use 10, 12 or all of them."""
    if picture.mode[0] not in "IF":
        return None
    return float(np.nanmax(np.asarray(picture.resize((512, 512), 0)))) or 1.0


def _plain(strip: PIL.Image.Image, white: float | None) -> PIL.Image.Image:
    import PIL.Image

    if white is not None:
        return PIL.Image.fromarray(cv2.convertScaleAbs(np.asarray(strip, np.float32), alpha=255 / white))
    if strip.has_transparency_data:
        paper = PIL.Image.new("RGB", strip.size, "white")
        strip = strip.convert("RGBA")
        paper.paste(strip, mask=strip)
        return paper
    return strip if strip.mode in ("L", "RGB") else strip.convert("L" if strip.mode == "1" else "RGB")
