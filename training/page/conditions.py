"""What paper, light and lens do to a flat page."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from scanjudge.files.picture import Array, Image
from training.ink.strokes import line, turned
from training.page.canvas import Canvas, blurred, ellipse, log_uniform, noise


def crease(canvas: Canvas, rng: Generator) -> None:
    """Folds, or the many facets and ridges of a crumpled sheet."""
    rows, columns = canvas.shape
    area = rows * columns / canvas.scale**2
    crumpled = rng.random() < 0.45
    count = int(area / log_uniform(rng, 25, 500)) if crumpled else int(rng.integers(1, 6))
    facets, ridges = np.full(canvas.shape, 128, np.uint8), np.full(canvas.shape, 128, np.uint8)
    for _ in range(min(count, 350)):
        start = rng.random(2) * (columns, rows)
        step = turned(np.array([log_uniform(rng, 3, 50) if crumpled else 300, 0]), rng.uniform(0, 6.3)) * canvas.scale
        path = line(start - step / 2, start + step / 2, rng, 0.04 if crumpled else 0.002)[::2].astype(np.int32)
        corner = start + turned(step, 1.57) * rng.uniform(0.1, 0.8)
        cv2.fillPoly(facets, [np.vstack([path, corner]).astype(np.int32)], int(np.clip(rng.normal(128, 50), 0, 255)))
        if rng.random() < 0.6:
            depth, width = rng.uniform(10, 127), max(1, round(rng.uniform(0.1, 0.7) * canvas.scale))
            cv2.polylines(
                ridges, [path + rng.integers(-width, width + 1, 2).astype(np.int32)], False, 128 + 0.6 * depth, width
            )
            cv2.polylines(ridges, [path], False, 128 - depth, width)
    sharp = rng.uniform(0.2, 0.8)
    planes = facets.astype(np.float32) / 128 - 1
    shade = sharp * blurred(planes, log_uniform(rng, 0.1, 0.8) * canvas.scale) + blurred(planes, 2.5 * canvas.scale)
    shade = shade * rng.uniform(0.04, 0.24)
    shade += blurred(ridges.astype(np.float32) / 128 - 1, log_uniform(rng, 0.1, 0.5) * canvas.scale) * rng.uniform(
        0.04, 0.3
    )
    canvas.darken(
        (0.08 - shade + rng.uniform(0, 0.025) * noise(rng, canvas.shape, canvas.scale * log_uniform(rng, 0.5, 3))).clip(
            -0.1, 0.6
        )
    )


def buckle(canvas: Canvas, rng: Generator) -> None:
    """Deep dents and ridges under a low light: shade that starts at a sharp, curved edge and fades away from it."""
    step = max(1.0, canvas.scale / 2, max(canvas.shape) / 230)
    shape = int(canvas.shape[0] / step), int(canvas.shape[1] / step)
    y, x = np.indices(shape, np.float32) * np.float32(step / canvas.scale)
    x, y = (axis + rng.uniform(0, 1.5) * noise(rng, shape, 14 * canvas.scale / step) for axis in (x, y))
    size, shade = log_uniform(rng, 6, 35), np.zeros(shape, np.float32)
    for _ in range(int(np.clip(x.max() * y.max() / size**2 * rng.uniform(0.7, 3), 3, 90))):
        length, angle, (row, column) = (
            size * log_uniform(rng, 0.4, 1.8),
            rng.uniform(0, 6.3),
            rng.integers(shape).tolist(),
        )
        reach = int(2.2 * length * canvas.scale / step)
        near = np.s_[max(row - reach, 0) : row + reach, max(column - reach, 0) : column + reach]
        dx, dy, cos, sin = x[near] - x[row, column], y[near] - y[row, column], math.cos(angle), math.sin(angle)
        along, across = dx * cos + dy * sin, dy * cos - dx * sin
        edge = np.tanh(across / log_uniform(rng, 0.15, 2.5)) + rng.uniform(-0.9, 0.9)
        shade[near] += (
            rng.normal() * edge * np.exp(-((along / length) ** 2) - np.abs(across) / (length * rng.uniform(0.1, 0.55)))
        )
    shade *= log_uniform(rng, 0.04, 0.22) / (shade.std() + 1e-6)
    canvas.darken(cv2.resize(1 - 0.85 * np.exp(shade.clip(-0.9, 0.35)), canvas.shape[::-1]))


def ripple(canvas: Canvas, rng: Generator) -> None:
    """Faint, soft bands along the page, from wavy paper or a ruled pad beneath it. They may run just where links do."""
    across = int(rng.integers(2))
    length = canvas.shape[across]
    bands = noise(rng, (length, 1), canvas.scale * log_uniform(rng, 1, 5)).clip(0) ** 1.5 * rng.uniform(0.01, 0.045)
    patches = (1 + 0.5 * noise(rng, canvas.shape, 25 * canvas.scale)).clip(0)
    canvas.darken((bands.T if across else bands) * patches)


def streak(canvas: Canvas, rng: Generator) -> None:
    """The dead straight lines that dirt on a copier's or a feeder's glass leaves."""
    size = np.array(canvas.shape[::-1]) / canvas.scale
    along = turned(np.array([400.0, 0]), rng.integers(2) * np.pi / 2 + rng.normal(0, 0.015))
    for _ in range(rng.integers(1, 5)):
        at, half = canvas.origin + rng.random(2) * size, turned(along, np.pi / 2) / 800 * log_uniform(rng, 0.05, 0.6)
        mask = canvas.mask(at + np.array([along + half, along - half, -along - half, half - along]))
        canvas.darken((mask * rng.uniform(0.2, 0.9) * (1 + 0.2 * noise(rng, canvas.shape, 5))).clip(0, 1))


def light(canvas: Canvas, rng: Generator, cast: float) -> None:
    """Uneven, coloured light and the shadows of hands. `cast` is how far from white the paper may look."""
    size = np.array(canvas.shape[::-1]) / canvas.scale
    canvas.darken(
        (0.1 + rng.uniform(0, 0.08) * noise(rng, canvas.shape, canvas.scale * log_uniform(rng, 15, 90))).clip(0, 0.5)
    )
    for _ in range(rng.choice(4, p=(0.55, 0.25, 0.1, 0.1))):
        center = canvas.origin + rng.uniform(-0.1, 1.1, 2) * size
        outline = ellipse(center, (log_uniform(rng, 25, 150), log_uniform(rng, 6, 70)), rng.uniform(0, 6.3))
        outline += rng.normal(0, 1.5, outline.shape)
        tint = np.array([rng.uniform(0, 0.15), 0.05, rng.uniform(0, 0.15)])
        canvas.darken(canvas.mask(outline, log_uniform(rng, 0.3, 9)) * rng.uniform(0.1, 0.68), tint)
    for _ in range(rng.integers(1, 5) * (rng.random() < 0.25)):  # the soft bands that fingers and lamp arms cast
        width = log_uniform(rng, 1.5, 8)
        band = ellipse(canvas.origin + rng.random(2) * size, (log_uniform(rng, 10, 200), width), rng.uniform(0, 6.3))
        canvas.darken(canvas.mask(band, width * rng.uniform(0.2, 0.8)) * rng.uniform(-0.25, 0.55))
    canvas.pixels *= (1 - cast * rng.random(3) * rng.random()).astype(np.float32)


def glare(canvas: Canvas, rng: Generator, center: Array, radius: float) -> Array:
    """Wash a patch out. Returns the share of contrast that each pixel lost."""
    outline = ellipse(center, (radius * log_uniform(rng, 1, 4 if radius > 8 else 1.4), radius), rng.uniform(0, 6.3))
    veil = (canvas.mask(outline, radius * rng.uniform(0.1, 0.5)) * rng.uniform(0.4, 1.3)).clip(0, 1)
    canvas.cover(veil, np.full(3, float(canvas.pixels[::4, ::4].max()) * rng.uniform(1, 1.35)))
    return veil


def whiten(image: Image, white: float, black: float) -> Image:
    """A scanner app's filter: what is paler than `white`, as a share of the paper, is lost."""
    paper = cv2.blur(cv2.dilate(image, np.ones((15, 15), np.uint8)), (15, 15)).astype(np.float32) + 1
    return ((image / paper - black) * (255 / (white - black))).clip(0, 255).astype(np.uint8)


def photocopy(pixels: Array, rng: Generator) -> Array:
    """Black and white only: by a threshold with speckle, or by dithering."""
    grey = blurred(pixels.mean(axis=2), rng.uniform(0.3, 0.9))
    grey /= np.percentile(grey[::4, ::4], 80)
    if rng.random() < 0.35:
        white = grey * rng.uniform(0.93, 1.1) > 0.5 + 0.29 * noise(rng, grey.shape).clip(-1.7, 1.7)
    else:
        white = grey + rng.uniform(0.01, 0.07) * noise(rng, grey.shape, rng.uniform(1, 2)) > rng.uniform(0.68, 0.86)
        white &= noise(rng, grey.shape, rng.uniform(1, 3)) < rng.uniform(2.4, 4)
    return cv2.merge([white.astype(np.float32) * 0.9 + 0.05] * 3)


def through_lens(pixels: Array, scale: float, cell: float, rng: Generator) -> tuple[Image, float]:
    """The page as a camera records it, perhaps more coarsely in one direction, and its pixels to the mm."""
    sharp = rng.random() < 0.62
    true = max(14 / cell, log_uniform(rng, 3, 7) if sharp else log_uniform(rng, 1.6, 4.5))
    recorded, across = min(scale, true), true * min(cell, 16)
    squash = np.array([1, 1 if sharp else rng.uniform(0.62, 1)])[:: rng.choice((-1, 1))]
    size = np.maximum(np.array(pixels.shape[1::-1]) * recorded / scale * squash, 8).astype(int)
    image = cv2.resize(blurred(pixels, 0.35 * scale / recorded * (recorded < scale)), tuple(size.tolist()))
    image = blurred(image, min(rng.uniform(0, 1.1 if sharp else 1.5), 0.026 * across) * recorded / true)
    if rng.random() < 0.12:
        shake = np.zeros((11, 11), np.uint8)
        half = turned(np.array([min(4.5, recorded * min(cell, 16) * rng.uniform(0.02, 0.06)), 0]), rng.uniform(0, 3.2))
        cv2.line(
            shake,
            np.rint((5 - half) * 16).astype(int).tolist(),
            np.rint((5 + half) * 16).astype(int).tolist(),
            255,
            shift=4,
        )
        image = cv2.filter2D(image, -1, shake.astype(np.float32) / shake.sum())
    exposure = log_uniform(rng, 0.2, 0.6) if rng.random() < 0.2 else rng.uniform(0.65, 1.15)
    grain = (rng.uniform(1, 8) if exposure < 0.6 else log_uniform(rng, 0.5, 5)) * min(1.0, across / 35)
    rows, columns = image.shape[:2]
    speckle = (
        noise(rng, (rows, 3 * columns)).reshape(image.shape)
        if rng.random() < 0.6
        else 0.7 * noise(rng, (rows, columns))[..., None]
    )
    image = (image + rng.uniform(0, 0.08)) * (255 * exposure) + grain * speckle
    if rng.random() < 0.3:  # phones sharpen
        image += (image - blurred(image, rng.uniform(0.8, 2))) * rng.uniform(0.3, 1.2)
    return as_jpeg(
        image.clip(0, 255).astype(np.uint8), int(rng.uniform(50 if true < 1.3 * scale else 80, 98))
    ), recorded


def as_jpeg(image: Image, quality: int) -> Image:
    return np.asarray(
        cv2.imdecode(cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], cv2.IMREAD_COLOR)
    )
