"""Typeset words on a canvas."""

import io
from functools import cache, lru_cache
from pathlib import Path

import cv2
import numpy as np
import pymupdf_fonts
import reportlab
from PIL import Image, ImageDraw, ImageFont

from scanjudge.files.picture import Array
from training.page.canvas import Canvas

EM = 48


@cache
def fonts() -> list[ImageFont.FreeTypeFont]:
    """Plain, bold, slanted, fixed and with serifs."""
    files = [io.BytesIO(pymupdf_fonts.myfont(name)) for name in ("notos", "notosbo", "figo", "ubuntu", "spacemo")]
    folder = Path(reportlab.__file__).with_name("fonts")
    files += [io.BytesIO((folder / name).read_bytes()) for name in ("_er_____.pfb", "_ei_____.pfb", "VeraBd.ttf")]
    return [ImageFont.truetype(file, EM) for file in files]


@lru_cache(maxsize=20_000)
def _inked(words: str, font: int) -> Array:
    left, top, right, bottom = map(int, fonts()[font].getbbox(words))
    image = Image.new("L", (right - left + 8, bottom - top + 8))
    ImageDraw.Draw(image).text((4 - left, 4 - top), words, 255, fonts()[font])
    return np.asarray(image, np.float32) / 255


def typeset(canvas: Canvas, words: str, at: Array, size: float, font: int, colour: Array, room: float = 999) -> None:
    """Centred on `at`, `size` mm to the em or as much less as makes it `room` mm long."""
    ink = _inked(words, font)
    factor = min(size / EM, room / ink.shape[1]) * canvas.scale
    width, height = (max(2, round(side * factor)) for side in ink.shape[::-1])
    x, y = np.rint(canvas.at(at) - (width / 2, height / 2)).astype(int)
    if min(x, y) >= 0 and x + width <= canvas.shape[1] and y + height <= canvas.shape[0]:
        part = Canvas(canvas.pixels[y : y + height, x : x + width], at, canvas.scale)
        part.cover(cv2.resize(ink, (width, height), interpolation=cv2.INTER_AREA), colour)
