"""Where the cells of a honeycomb are, by a small network. Training prepares its pictures with the same code."""

import cv2
import numpy as np

from scanjudge.files.picture import Array
from scanjudge.vision.networks import run

STRIDE = 2  # pixels of the picture to one of its heat
FAINTEST, MOST = 0.22, 3000  # the lowest peak that may be a cell, and the most that are kept
PITCHES = 13.0, 36.0  # the widths of cell, in pixels, that the network knows


def relief(image: Array) -> Array:
    """4 x rows x columns bytes, free of the light: each colour against its surround, and the thin dark lines."""
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    around = cv2.blur(image, (25, 25))
    light = cv2.add(cv2.cvtColor(around, cv2.COLOR_BGR2GRAY), 24)
    colours = [
        cv2.add(cv2.divide(cv2.subtract(own, mean, dtype=cv2.CV_16S), light, scale=150, dtype=cv2.CV_16S), 128)
        for own, mean in zip(cv2.split(image), cv2.split(around), strict=True)
    ]
    closed = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    lines = np.sqrt(cv2.divide(cv2.subtract(closed, grey), cv2.max(closed, 24), scale=255**2, dtype=cv2.CV_32F))
    return np.asarray(np.stack([*colours, lines]).clip(0, 255).astype(np.uint8))


def heat_of(image: Array) -> Array:
    """How like a cell's centre each place is, from 0 to 1. Heat at (x, y) is of the pixel at STRIDE * (x, y) + 0.5."""
    rows, columns = image.shape[:2]
    padded = cv2.copyMakeBorder(image, 0, -rows % 8, 0, -columns % 8, cv2.BORDER_REPLICATE)
    folded = run("centres", {"relief": relief(padded)[None].astype(np.float32)})[0]
    scores = folded.reshape(2, 2, *folded.shape[1:]).transpose(2, 0, 3, 1).reshape(2 * folded.shape[1], -1)
    return np.asarray(1 / (1 + np.exp(-scores[: rows // STRIDE, : columns // STRIDE].clip(-20, 20))))


def centres_in(image: Array) -> Array:
    """N x 3: the x and y in pixels of each peak of the heat, and its height. The highest are first."""
    heat = heat_of(image)
    ys, xs = np.nonzero((heat >= cv2.dilate(heat, np.ones((5, 5), np.uint8))) & (heat > FAINTEST))
    down, across = np.indices((5, 5)).reshape(2, -1)
    weights = np.pad(heat, 2)[ys[:, None] + down, xs[:, None] + across] ** 3
    x, y = (
        STRIDE * (at + weights @ (steps - 2) / weights.sum(axis=1)) + 0.5 for at, steps in ((xs, across), (ys, down))
    )
    return np.asarray(np.c_[x, y, heat[ys, xs]][np.argsort(-heat[ys, xs], kind="stable")[:MOST]])
