"""What lies on a sheet: counters, and the pens, coins, slips and fingers that hide cells."""

import colorsys
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from scanjudge.common.shapes import rectangle
from scanjudge.files.picture import Array
from training.ink.strokes import turned
from training.page.canvas import Canvas, blurred, ellipse, log_uniform, noise


@dataclass(frozen=True)
class Counters:
    """A set of counters, and how the light falls on them. `shadow` and `lean` are offsets, in radii."""

    colours: dict[str, Array]
    gloss: float
    dome: float
    shadow: Array
    shade: float
    lean: Array
    opacity: float = 1.0
    holes: int = 0

    @classmethod
    def any(cls, rng: Generator) -> Counters:
        def tint(low: float, high: float) -> Array:
            return np.array(
                colorsys.hsv_to_rgb(rng.uniform(low, high) % 1, rng.uniform(0.55, 1), rng.uniform(0.4, 0.95))
            )[::-1]

        black = rng.uniform(0.02, 0.24) + rng.uniform(0, 0.03, 3)
        white = rng.uniform(0.82, 1.12) * np.array([rng.uniform(0.86, 1.02), rng.uniform(0.97, 1), 1])
        stones, mixed = rng.random() < 0.55, rng.random() < 0.15
        colours = {"X": black if stones else tint(0.55, 0.68), "O": white if stones != mixed else tint(-0.04, 0.04)}
        colours["neutral"] = tint(0.24, 0.42)
        if rng.random() < 0.25:  # whatever was in the box
            colours = {mark: tint(0, 1) if rng.random() < 0.7 else colour for mark, colour in colours.items()}
        return cls(
            colours,
            gloss=rng.uniform(0, 0.95) * (rng.random() < 0.75),
            dome=rng.uniform(0, 0.45) * (rng.random() < 0.8),
            shadow=turned(np.array([rng.uniform(0.03, 0.5), 0]), rng.uniform(0, 6.3)),
            shade=rng.uniform(0.03, 0.55),
            lean=turned(np.array([rng.uniform(0, 0.25) * (rng.random() < 0.6), 0]), rng.uniform(0, 6.3)),
            opacity=1.0 if stones or mixed or rng.random() < 0.8 else rng.uniform(0.6, 0.9),
            holes=int(rng.choice((0, 1, 2, 4), p=(0.8, 0.08, 0.06, 0.06))),
        )


def lay_counter(canvas: Canvas, center: Array, radius: float, mark: str, style: Counters, rng: Generator) -> None:
    part = canvas.part(center[None], 2.2 * radius)
    if part is None:
        return
    radii, top = (radius * rng.uniform(0.94, 1.06), radius), center + style.lean * radius
    part.darken(
        style.shade * part.mask(ellipse(center + style.shadow * radius, radii), radius * rng.uniform(0.06, 0.25))
    )
    colour = style.colours[mark] * rng.uniform(0.95, 1.05)
    if style.lean.any():
        part.cover(part.mask(ellipse(center, radii)) * style.opacity, colour * (0.9 - style.dome))
    y, x = (np.indices(part.shape, np.float32) - part.at(top)[::-1, None, None].astype(np.float32)) / (
        radius * part.scale
    )
    away = style.shadow / np.hypot(*style.shadow)
    light = 1 - style.dome * ((x + 0.35 * away[0]) ** 2 + (y + 0.35 * away[1]) ** 2).clip(0, 1.8) ** 1.5 / 2
    face = part.mask(ellipse(top, radii))
    part.cover(face * style.opacity, light[..., None] * colour)
    for k in range(style.holes):
        at = top + turned(np.array([0.25 * radius * (style.holes > 1), 0]), k * 2 * np.pi / style.holes)
        part.darken(0.6 * part.mask(ellipse(at, (0.09 * radius,) * 2)))
    glint = ellipse(top - away * radius * rng.uniform(0.2, 0.55), tuple(radius * rng.uniform(0.08, 0.38, 2)), 1.0)
    part.cover(face * style.gloss * part.mask(glint, radius * rng.uniform(0.02, 0.18)), np.full(3, 1.1))


def lay_coin(canvas: Canvas, center: Array, radius: float, rng: Generator) -> Array:
    """Returns its outline, as do the others."""
    metal = np.array([(0.6, 0.6, 0.62), (0.25, 0.42, 0.62), (0.3, 0.6, 0.72)])[rng.integers(3)] * rng.uniform(0.6, 1.2)
    return _lay(canvas, ellipse(center, (radius, radius)), metal, rng.uniform(0, 0.12), rng.uniform(0, 0.5), rng)


def lay_anything(canvas: Canvas, center: Array, cell: float, rng: Generator) -> Array:
    kind, angle, colour = rng.random(), rng.uniform(0, 6.3), rng.random(3) * rng.uniform(0.1, 1)

    def bar(length: float, width: float) -> Array:
        return turned(np.array(rectangle(-length / 2, -width / 2, length, width)), angle) + center

    if kind < 0.12:
        return lay_coin(canvas, center, cell * log_uniform(rng, 0.3, 1.1), rng)
    if kind < 0.46:
        return lay_pale_thing(canvas, center, cell, rng)
    if kind < 0.66:  # a slip of paper, much like the page
        white = np.array([rng.uniform(0.6, 1) if rng.random() < 0.15 else 1, 1, 1]) * rng.uniform(0.88, 1.05)
        return _lay(
            canvas,
            bar(cell * log_uniform(rng, 0.8, 4), cell * log_uniform(rng, 0.8, 2.2)),
            white,
            0,
            rng.uniform(-0.15, 0.25),
            rng,
        )
    if kind < 0.8:  # a pen
        width = max(rng.uniform(5, 11), cell * rng.uniform(0, 0.6))
        outline = _lay(canvas, bar(rng.uniform(60, 150), width), colour, 0.02, rng.uniform(-0.1, 0.5), rng)
        if rng.random() < 0.6:
            _lay(canvas, bar(60, width * rng.uniform(0.1, 0.4)), (colour + rng.random()) / 1.6, 0.02, 0, rng)
        return outline
    if kind < 0.9:
        return _lay(
            canvas, bar(cell * log_uniform(rng, 0.7, 2.5), cell * log_uniform(rng, 0.6, 1.4)), colour, 0.05, 0.3, rng
        )
    skin = np.array([0.55, 0.68, 0.9]) * rng.uniform(0.35, 1.05)
    return _lay(canvas, ellipse(center, (rng.uniform(18, 40), rng.uniform(7, 13)), angle), skin, 0.03, 0.3, rng)


def lay_pale_thing(canvas: Canvas, center: Array, cell: float, rng: Generator) -> Array:
    """An eraser, a cap or a sweet: as pale as the paper, and seen mostly by its shadow."""
    size = log_uniform(rng, 0.5, 1.05) * cell if rng.random() < 0.65 else rng.uniform(12, 28)
    outline = np.array(rectangle(-0.5, -0.5, 1, 1)) if rng.random() < 0.7 else ellipse(np.zeros(2), (0.55, 0.55))
    outline = turned(outline * (size * rng.uniform(1, 1.6), size), rng.uniform(0, 6.3) * (rng.random() < 0.8)) + center
    if part := canvas.part(outline, 9):
        cast = turned(np.array([log_uniform(rng, 0.5, 4), 0]), rng.uniform(0, 6.3))
        part.darken(rng.uniform(0.12, 0.5) * part.mask(outline + cast, np.hypot(*cast) * rng.uniform(0.2, 0.8)))
        face = 1 + rng.uniform(0, 0.02) * noise(rng, part.shape, 10 * part.scale)
        part.cover(
            part.mask(outline, rng.uniform(0, 0.3)),
            face[..., None] * rng.uniform(0.82, 1.06) * (1 - 0.12 * rng.random(3) ** 3),
        )
    return outline


def _lay(canvas: Canvas, outline: Array, colour: Array, relief: float, shade: float, rng: Generator) -> Array:
    if part := canvas.part(outline, 6):
        if shade > 0:
            part.darken(shade * part.mask(outline + rng.normal(0, 1 + 2 * shade, 2) * shade * 2, 0.3 + 2 * shade))
        mask = part.mask(outline, rng.uniform(0, 0.3))
        rim = 1 - (1 - blurred(mask, rng.uniform(0.3, 1.5) * part.scale)) * rng.uniform(0, 0.8) * (relief > 0)
        part.cover(mask, (rim * (1 + relief * noise(rng, part.shape, log_uniform(rng, 2, 20))))[..., None] * colour)
    return outline
