"""Simulated pictures of played sheets, as files."""

import cv2
import numpy as np
from PIL import Image

from scanjudge import judge
from training.pictures.simulate import photograph

BLANK = np.full((990, 1400, 3), 250, np.uint8)


def scanned(sheet, marks, seed=0, **extras):
    return photograph(sheet, marks, seed=seed, scanner=True, long_side=1400, **extras)


def write_pdf(path, pictures):
    """As a document feeder would: a JPEG on each page."""
    first, *rest = (Image.fromarray(picture[..., ::-1]) for picture in pictures)
    first.save(path, save_all=True, append_images=rest, resolution=120, quality=85)
    return path


def jpeg(picture, quality=90):
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def legible(sheet, marks):
    """A scan of a won game about which the reader has no question, for tests that are not about the reader."""
    files = (jpeg(scanned(sheet, marks, seed)) for seed in range(10))
    return next(file for file in files if (result := judge(file)).winner and not result.unclear_boxes)
