"""An empty board in some style: its ground, its lines, its border and its labels."""

import colorsys
import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from scanjudge.files.picture import Array
from scanjudge.games.geometry.hexgrid import center, hexagon
from training.ink import strokes
from training.ink.pens import Pen, write
from training.page import paper
from training.page.canvas import Canvas, ellipse, log_uniform, noise
from training.page.typesetting import fonts, typeset

type Place = tuple[int, int]
WHITE, BLACK = np.ones(3), np.full(3, 0.04)


def tint(rng: Generator, hue: tuple[float, float], vivid: tuple[float, float], light: tuple[float, float]) -> Array:
    return np.array(colorsys.hsv_to_rgb(rng.uniform(*hue) % 1, rng.uniform(*vivid), rng.uniform(*light))[::-1])


def paint(canvas: Canvas, shapes: Sequence[Array], colour: Array, width: float = 0, closed: bool = True) -> None:
    """Fill polygons or, given a `width` in mm, draw along them."""
    if not len(shapes) or not (part := canvas.part(np.concatenate(shapes), width + 1)):
        return
    mask, pixels = np.zeros(part.shape, np.uint8), width * part.scale
    points = [np.rint(part.at(shape) * 16).astype(np.int32) for shape in shapes]
    if width:
        cv2.polylines(mask, points, closed, 255 * min(1, pixels), max(1, round(pixels - 0.5)), cv2.LINE_AA, 4)
    for polygon in () if width else points:
        cv2.fillPoly(mask, [polygon], 255, cv2.LINE_AA, 4)
    part.cover(mask.astype(np.float32) / 255, colour)


@dataclass(frozen=True)
class Style:
    """`inset` is a drawn hexagon's share of its cell, and `width` that of a line. `players` are X's and O's colours."""

    page: Array
    ground: Array
    line: Array
    width: float
    inset: float
    players: tuple[Array, Array]
    font: int
    freehand: bool = False

    @classmethod
    def any(cls, rng: Generator, on_paper: bool) -> Style:
        kind = rng.random() * (0.36 if on_paper else 1)
        pale = tint(rng, (0, 1), (0, 0.22), (0.82, 1))
        wood, dark = tint(rng, (0.07, 0.16), (0.2, 0.75), (0.62, 1)), tint(rng, (0, 1), (0, 0.6), (0.2, 0.6))
        ground = WHITE if kind < 0.29 else pale if kind < 0.5 else wood if kind < 0.76 else dark
        ground = WHITE * rng.uniform(0.55, 0.9) if 0.76 < kind < 0.93 else ground
        page = [WHITE, ground, wood, dark, pale][0 if on_paper else rng.choice(5, p=(0.5, 0.2, 0.08, 0.12, 0.1))]
        line = [BLACK, ground * rng.uniform(0.3, 0.85), tint(rng, (0, 1), (0.3, 1), (0.3, 0.8)), WHITE]
        odds = (0.55, 0.33, 0.12, 0) if ground.min() > 0.8 else (0.45, 0.25, 0.1, 0.2)
        players = BLACK * rng.uniform(0, 4), WHITE * rng.uniform(0.93, 1)
        if rng.random() < 0.5:
            players = tint(rng, (0.54, 0.68), (0.5, 1), (0.55, 1)), tint(rng, (-0.04, 0.04), (0.5, 1), (0.65, 1))
        if rng.random() < 0.12:  # a screen's purest
            players = tint(rng, (0.62, 0.67), (0.95, 1), (0.9, 1)), tint(rng, (-0.01, 0.01), (0.95, 1), (0.9, 1))
        if rng.random() < 0.12:
            players = players[0], tint(rng, (0.08, 0.45), (0.6, 1), (0.5, 1))
        return cls(
            page,
            ground,
            line[rng.choice(4, p=odds)],
            log_uniform(rng, 0.008, 0.11),
            rng.uniform(0.82, 0.97) if rng.random() < 0.2 else 1.0,
            players,
            int(rng.integers(len(fonts()))),
            kind < 0.29 and on_paper and rng.random() < 0.33,
        )


@dataclass(frozen=True)
class Grid:
    """`to_page` takes points of a board with cells one unit wide to the canvas's mm."""

    size: int
    pitch: float
    to_page: Callable[[Array], Array]

    @property
    def places(self) -> list[Place]:
        return list(itertools.product(range(1, self.size + 1), repeat=2))

    def at(self, r: float, c: float) -> Array:
        return self.to_page(np.array(center(r, c)))

    def outline(self, place: Place, inset: float = 1.0) -> Array:
        return self.at(*place) + inset * (self.to_page(np.array(hexagon(*place))) - self.at(*place))


def draw_board(canvas: Canvas, grid: Grid, style: Style, rng: Generator) -> list[Place]:
    """All but the lines, which go over filled cells. Returns the places of a border that looks like cells."""
    canvas.pixels[:] = style.page
    if style.freehand and rng.random() < 0.35:
        paper.rule(canvas, rng, str(rng.choice(("squared", "ruled", "dotted"))), grid.pitch * rng.uniform(0.2, 0.6))
    ring = _border(canvas, grid, style, rng)
    backing = [style.page, style.line, style.ground * 0.6][rng.choice(3, p=(0.6, 0.2, 0.2))]
    if not style.freehand:
        paint(canvas, [grid.outline(place) for place in grid.places], backing if style.inset < 1 else style.ground)
        pattern, depth = rng.choice(4, p=(0.8, 0.08, 0.06, 0.06)), rng.uniform(0.03, 0.16)
        shades: dict[float, list[Array]] = {}
        for r, c in grid.places:
            out = min(r, c, grid.size + 1 - r, grid.size + 1 - c)
            shade = (0, out % 2, (r - c) % 3 / 2, rng.random() < 0.15)[pattern]
            shades.setdefault(shade, []).append(grid.outline((r, c), style.inset))
        for shade, cells in shades.items():
            paint(canvas, cells, style.ground * (1 - depth * shade))
    if style.ground.min() < 0.7 and rng.random() < 0.4:
        grain = cv2.resize(noise(rng, (canvas.shape[0], canvas.shape[1] // 25 + 2), 3), canvas.shape[::-1])
        canvas.darken(rng.uniform(0.01, 0.06) * grain)
    _labels(canvas, grid, style, rng, bool(ring))
    return ring


def draw_lines(canvas: Canvas, grid: Grid, style: Style, places: Sequence[Place], rng: Generator) -> None:
    if not style.freehand:
        if style.inset == 1 or np.abs(style.page - style.ground).max() < 0.2 or rng.random() < 0.6:
            width = min(style.width, 1 if style.inset == 1 else 0.035) * grid.pitch
            paint(canvas, [grid.outline(place, style.inset) for place in places], style.line, width)
        return
    pen, shake, apart = Pen.any(rng, grid.pitch), rng.uniform(0.01, 0.06) * grid.pitch, rng.random() < 0.25
    pen = replace(pen, width=min(pen.width, 0.07 * grid.pitch), strength=max(pen.strength, 0.3))
    corners: dict[tuple[float, float], Array] = {}
    edges: dict[object, Array] = {}
    for place in places:
        points = hexagon(*place)
        for point in points:
            corners.setdefault(point, grid.to_page(np.array(point)) + rng.normal(0, shake, 2))
        for a, b in itertools.pairwise((*points, points[0])):
            ends = [corners[end] + rng.normal(0, 0.45 * shake, 2) for end in (a, b)]
            edges[(a, b) if apart else frozenset((a, b))] = strokes.line(*ends, rng, 0.04)[::2]
    lines = [line for line in edges.values() if rng.random() > 0.005]
    for start in range(0, len(lines), 9):
        write(canvas, lines[start : start + 9], pen, rng)


def draw_stone(canvas: Canvas, at: Array, radius: float, colour: Array, rim: Array, width: float) -> None:
    paint(canvas, [ellipse(at, (radius, radius))], colour)
    if width:
        paint(canvas, [ellipse(at, (radius, radius))], rim, width)


def _border(canvas: Canvas, grid: Grid, style: Style, rng: Generator) -> list[Place]:
    n, pitch, span = grid.size, grid.pitch, range(1, grid.size + 1)
    kind = rng.choice(
        ("none", "zigzag", "hollow", "frame", "bars", "ring", "stones"), p=(0.2, 0.25, 0.17, 0.16, 0.1, 0.08, 0.04)
    )
    colours = [style.players[k] for k in rng.permutation(2)]
    if kind in ("ring", "stones") and not style.freehand:
        sides = [[(r, c) for r in (0, n + 1) for c in span], [(r, c) for r in span for c in (0, n + 1)]]
        sides[0] += [(0, n + 1), (n + 1, 0)] * (rng.random() < 0.5) + [(0, 0), (n + 1, n + 1)] * (rng.random() < 0.3)
        for side, colour in zip(sides, colours, strict=True):
            if kind == "ring":
                paint(canvas, [grid.outline(place, style.inset) for place in side], colour)
                draw_lines(canvas, grid, style, side, rng)
            for place in side if kind == "stones" else ():
                draw_stone(canvas, grid.at(*place), 0.42 * pitch, colour, BLACK, 0.025 * pitch)
        return sides[0] + sides[1]
    out = rng.uniform(0.7, 1.5)
    low, high = 1 - out, n + out
    corners = [grid.at(low, low), grid.at(low, high), grid.at(high, high), grid.at(high, low)]
    width, gap, filled = pitch * rng.uniform(0.08, 0.45), rng.uniform(0, 0.15), rng.random() < 0.7
    paths = [
        [hexagon(1, c)[k] for c in span for k in (5, 0, 1)],
        [hexagon(r, n)[k] for r in span for k in (0, 1, 2)],
        [hexagon(n, c)[k] for c in span for k in (4, 3, 2)],
        [hexagon(r, 1)[k] for r in span for k in (5, 4, 3)],
    ]
    for k in (1, 3, 0, 2):
        a, b, colour, path = corners[k], corners[(k + 1) % 4], colours[k % 2], grid.to_page(np.array(paths[k]))
        if kind == "frame" and not style.freehand:
            wedge = np.array([a, b, np.mean(corners, axis=0)])
            paint(canvas, [wedge], colour if filled else style.ground)
            paint(canvas, [wedge], style.line, style.width * pitch / 2)
        elif kind == "bars":
            paint(canvas, [np.array([a + gap * (b - a), b + gap * (a - b)])], colour, width / 3, False)
        elif kind == "zigzag" and not style.freehand:
            paint(canvas, [path], colour, width, False)
        elif kind == "hollow" and not style.freehand:
            paint(canvas, [path], BLACK, width + 0.07 * pitch, False)
            if k % 2:
                paint(canvas, [path], WHITE, width, False)
        if rng.random() < 0.3:
            at = (a + b) / 2 + 0.4 * pitch * ((a + b) / 2 - np.mean(corners, axis=0)) / (0.5 * n * pitch)
            draw_stone(canvas, at, pitch * rng.uniform(0.15, 0.3), colour, BLACK, 0.03 * pitch)
    return []


def _labels(canvas: Canvas, grid: Grid, style: Style, rng: Generator, ringed: bool) -> None:
    n, pitch, ink = grid.size, grid.pitch, BLACK if style.page.mean() > 0.5 else WHITE
    out, size = 1 if ringed else rng.uniform(0.85, 1.4), pitch * rng.uniform(0.2, 0.6)
    for edge in (1 - out, n + out):
        if rng.random() < 0.55:
            for k in range(1, n + 1):
                typeset(canvas, chr(64 + k + 32 * (style.font % 2)), grid.at(edge, k), size, style.font, ink)
                typeset(canvas, str(k), grid.at(k, edge), size, style.font, ink)


def draw_coordinates(canvas: Canvas, grid: Grid, style: Style, rng: Generator) -> None:
    """What some boards have in every cell: its name, or a dot."""
    kind, pitch = rng.random(), grid.pitch
    ink = style.ground + ((BLACK if style.ground.mean() > 0.45 else WHITE) - style.ground) * rng.uniform(0.25, 1)
    form = str(rng.choice(("{a}{r}", "{A}{r}", "{r},{c}", "({r},{c})", "({r}, {c})", "{k}")))
    size, first = pitch * log_uniform(rng, 0.11, 0.4), int(rng.choice((0, 0, 0, 7)))
    shift = np.array([0, rng.choice((0, 0, 0, -1, 1)) * max(0, 0.36 * pitch - size / 2)])
    for r, c in grid.places:
        if kind < 0.28 and not style.freehand:
            words = form.format(r=r + first, c=c + first, a=chr(96 + c + first), A=chr(64 + c), k=r * grid.size + c)
            typeset(canvas, words, grid.at(r, c) + shift, size, style.font, ink, 0.78 * pitch)
        elif kind < 0.32 or (kind < 0.42 and r % 3 == c % 3 == 1):
            paint(canvas, [ellipse(grid.at(r, c), (size / 4,) * 2)], ink)
