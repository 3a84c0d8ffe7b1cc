"""From a played page to the planes that the reader would have of it: spoiled, lit, photographed and registered."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from scanjudge.files.picture import Array
from scanjudge.games.board import Cell, Link
from scanjudge.sheets.layout import Layout
from scanjudge.vision.read.planes import Paper, Planes, ground_spots, working_scale
from training.page import conditions
from training.page.canvas import Canvas, blurred, log_uniform, noise
from training.page.things import lay_anything
from training.play.truth import Truth, Truths

LEAST_STROKE = 9  # of 255: a mark that came out fainter than this cannot be seen, and would only teach guessing
LEGIBLE, WHOLE = 0.45, 0.88  # the share of a mark's ink that must show


class Way(NamedTuple):
    """How a page became a picture. A `filtered` one has lost what was pale, and a `copied` one all its greys."""

    scanned: bool
    filtered: bool
    copied: bool


def any_way(layout: Layout, rng: Generator) -> Way:
    kind = rng.random()
    return Way(kind < 0.22, not layout.counters and 0.09 < kind < 0.25, not layout.counters and 0.09 < kind < 0.135)


def _spots(place: Cell | Link) -> Array:
    """Points spread over the part of a cell or link where its ink would be."""
    if isinstance(place, Link):
        return np.linspace(*np.array(place.ends), 14)[2:-2]
    k = np.arange(30) + 0.5
    return place.center + 0.4 * place.diameter * np.sqrt(k / 30)[:, None] * np.c_[np.cos(2.4 * k), np.sin(2.4 * k)]


def inside(canvas: Canvas, place: Cell | Link) -> bool:
    at = canvas.at(np.array(place.ends if isinstance(place, Link) else place.polygon))
    return bool(at.min() > 5 and (at.max(axis=0) < np.array(canvas.shape[::-1]) - 6).all())


def _under(image: Array, canvas: Canvas, points: Array) -> Array:
    """The values at points of the page, in an image of the canvas at any scale."""
    x, y = ((canvas.at(points) + 0.5) * image.shape[1] / canvas.shape[1]).astype(int).T
    return np.asarray(image[y.clip(0, image.shape[0] - 1), x.clip(0, image.shape[1] - 1)])


def captured(
    canvas: Canvas,
    layout: Layout,
    places: Sequence[Cell | Link],
    truths: Truths,
    rng: Generator,
    pitch: float,
    way: Way,
) -> tuple[Planes, Paper, bool]:
    """Spoil the page and take its picture, and mend `truths` to fit. Also says whether a filter wiped out a mark."""
    spots = canvas.origin + rng.random((600, 2)) * canvas.shape[::-1] / canvas.scale
    spots = spots[np.argsort(-_under(canvas.pixels, canvas, spots).min(axis=1), kind="stable")[:150]]
    for _ in range(rng.integers(4) * way.copied):
        conditions.streak(canvas, rng)
    hidden = _spoil(canvas, places, pitch, rng, way.scanned, layout.counters)
    flat, recorded = _photograph(canvas, layout, pitch, rng, way)
    slipped = rng.random() < 0.008  # a registration that failed
    if slipped:
        slip = rng.choice((-1, 1), 2) * rng.uniform(0.28, 0.4, 2) * pitch * working_scale(layout.board)
        flat = np.roll(flat, np.rint(slip).astype(int), (0, 1))
    bare = (
        Paper.of(_under(flat, canvas, spots))
        if layout.ours
        else Paper.in_cells(_under(flat, canvas, ground_spots(layout.board)))
    )
    planes = Planes.of(cv2.cvtColor(flat, cv2.COLOR_BGR2BGRA), bare, tuple(canvas.origin), layout.board)
    reach = 7 if isinstance(places[0], Link) else 3
    strokes, wiped = cv2.dilate(planes.strokes.pixels, np.ones((reach, reach), np.uint8)), False
    for place in places:
        truth, share = truths[place.id], _under(hidden, canvas, _spots(place)).mean()
        own = 0 if truth.ink is None else _under(hidden, canvas, truth.ink).mean()
        if way.copied and truth.colour is not None:
            truth.colour = np.full(3, 0.1)
        if slipped or share > 0.33 or own > 0.55:
            truths[place.id] = Truth("hidden")
        elif share > 0.1 or own > 0.2:
            truth.label = None
        elif truth.ink is not None and truth.label != "filled":
            seen = np.mean(_under(strokes, canvas, truth.ink) >= LEAST_STROKE)
            if way.filtered and truth.label == "written" and seen < WHOLE:
                truth.tags.add("broken")
                wiped |= seen < LEGIBLE
            if seen < LEGIBLE or np.ptp(truth.ink, axis=0).max() * recorded < 7:
                truths[place.id] = Truth("empty" if truth.label == "empty" else None, tags=truth.tags)
    return planes, bare, wiped


def _spoil(
    canvas: Canvas, places: Sequence[Cell | Link], pitch: float, rng: Generator, scanned: bool, shiny: bool
) -> Array:
    """Crease, cover and light the page. Returns how far each pixel is hidden, from 0 to 1."""

    def somewhere() -> Array:
        return _spots(places[rng.integers(len(places))]).mean(axis=0) + rng.normal(
            0, rng.choice((0.07, 0.5)) * pitch, 2
        )

    hidden = np.zeros(canvas.shape, np.float32)
    if rng.random() < 0.13:
        conditions.crease(canvas, rng)
    if rng.random() < 0.17 and not scanned:
        conditions.buckle(canvas, rng)
    if rng.random() < 0.06:
        conditions.streak(canvas, rng)
    for _ in range(rng.choice(4, p=(0.6, 0.18, 0.12, 0.1))):
        hidden = np.maximum(hidden, canvas.mask(lay_anything(canvas, somewhere(), pitch, rng)))
    if scanned:
        return hidden
    if rng.random() < 0.85:
        conditions.light(canvas, rng, 0.5 if rng.random() < 0.4 else 0.12)
    if rng.random() < (0.4 if shiny else 0.12):
        radius = pitch * rng.uniform(0.25, 0.6) if rng.random() < 0.5 else log_uniform(rng, 6, 25)
        hidden = np.maximum(hidden, ((conditions.glare(canvas, rng, somewhere(), radius) - 0.35) / 0.6).clip(0, 1))
    return hidden


def _photograph(canvas: Canvas, layout: Layout, pitch: float, rng: Generator, way: Way) -> tuple[Array, float]:
    """The canvas as the reader has it after registration, which is never quite exact, and how fine its picture was."""
    pixels, scale = canvas.pixels, working_scale(layout.board)
    if way.copied:
        pixels = conditions.photocopy(pixels, rng)
    if way.scanned:
        level, grain = rng.uniform(225, 262), rng.uniform(0, 3) * (rng.random() < 0.7)
        image = (blurred(pixels, rng.uniform(0, 0.7)) * level + grain * noise(rng, canvas.shape)[..., None]).clip(
            0, 255
        )
        image, recorded = image.astype(np.uint8), canvas.scale
    else:
        image, recorded = conditions.through_lens(pixels, canvas.scale, pitch, rng)
    if way.filtered and (not way.copied or rng.random() < 0.6):
        image = conditions.whiten(image, rng.uniform(0.68, 0.95), rng.uniform(0, 0.4))
    rows, columns = (round(side / canvas.scale * scale) for side in canvas.shape)
    step = np.array([image.shape[0] / rows, image.shape[1] / columns], np.float32)[:, None, None]
    error = min(pitch, 18) * rng.uniform(0.002, 0.03) * scale
    slip = np.array([noise(rng, (rows, columns), rng.uniform(40, 150)) for _ in range(2)]) * np.float32(error)
    y, x = (np.indices((rows, columns), np.float32) + slip + 0.5) * step - 0.5
    return cv2.remap(image, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE), recorded
