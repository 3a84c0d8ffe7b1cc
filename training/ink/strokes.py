"""The paths that a hand draws. Each mark is a list of N x 2 polylines, about one unit across and centred on 0.

`wild` runs from 0, a careful hand, to 1, a hurried one.
"""

import math

import numpy as np
from numpy.random import Generator

from scanjudge.files.picture import Array

type Strokes = list[Array]


def turned(points: Array, angle: float) -> Array:
    cos, sin = math.cos(angle), math.sin(angle)
    return points @ np.array([[cos, sin], [-sin, cos]])


def rounded(points: Array, times: int = 2) -> Array:
    """The polyline with its corners cut."""
    for _ in range(times):
        cuts = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], axis=1)
        points = np.concatenate([points[:1], cuts.reshape(-1, 2), points[-1:]])
    return points


def line(a: Array, b: Array, rng: Generator, bow: float, hooks: float = 0.0) -> Array:
    """From a to b, bowed and wavering by about `bow` of its length, with a chance of a hook at each end."""
    t = np.linspace(0, 1, 11)[:, None]
    normal = np.array([a[1] - b[1], b[0] - a[0]])
    waves = np.sin(np.pi * t * (1, 2, 3)) @ (rng.normal(0, bow, 3) * (1, 0.4, 0.2))
    points = a + t * (b - a) + waves[:, None] * normal
    for _ in range(2):
        if rng.random() < hooks:
            flick = turned(points[-1] - points[-2], rng.choice((-1, 1)) * rng.uniform(0.9, 2.8)) * rng.uniform(0.6, 2.6)
            points = np.vstack([points, points[-1] + flick])
        points = points[::-1]
    return points


def cross(rng: Generator, wild: float) -> Strokes:
    ends = np.array([(-0.5, -0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, 0.5)])
    ends *= np.exp(rng.normal(0, 0.06 + 0.3 * wild, (4, 1))).clip(0.3, 1.8)
    if rng.random() < 0.12 * wild:  # one stroke crosses the other near its end, like a dagger
        ends[2:] += ends[0] * rng.uniform(0.35, 0.7)
        ends -= (ends.max(axis=0) + ends.min(axis=0)) / 2
    ends[:2] = turned(ends[:2], float(np.clip(rng.normal(0, 0.05 + 0.2 * wild), -0.4, 0.4)))
    ends[2:] *= rng.uniform(1 - 0.3 * wild, 1 + 0.3 * wild)
    bow, hooks, kind = 0.015 + 0.06 * wild, 0.3 * wild, rng.random()
    first, second = line(ends[0], ends[1], rng, bow, hooks), line(ends[2], ends[3], rng, bow, hooks)
    strokes = [first, second]
    if kind < 0.13 * wild:  # the pen stays down, and turns sharply
        strokes = [np.vstack([first, second])]
    elif kind < 0.28 * wild:  # or in a loop, like a fish
        side = (ends[1] + ends[2]) / 2 * rng.uniform(1.0, 1.7)
        strokes = [rounded(np.array([ends[0], ends[0] * 0.2, ends[1], side, ends[2], ends[3] * 0.2, ends[3]]))]
    elif kind < 0.38 * wild:  # or it trails part of the way
        strokes = [np.vstack([first, first[-1] + (second[0] - first[-1]) * rng.uniform(0.2, 0.7)]), second]
    elif kind < 0.43 * wild:  # two arcs back to back
        waist = np.array([rng.uniform(0.14, 0.26), 0])
        strokes = [rounded(np.array([ends[0], waist, ends[3]]), 3), rounded(np.array([ends[2], -waist, ends[1]]), 3)]
    angle = rng.uniform(0, math.pi) if rng.random() < 0.2 + 0.3 * wild else rng.normal(0, 0.06 + 0.16 * wild)
    return _squeezed(strokes, rng, 0.05 + 0.22 * wild, angle + rng.integers(4) * math.pi / 2)


def ring(rng: Generator, wild: float) -> Strokes:
    kind, drift = rng.random(), rng.normal(0, 0.03 + 0.13 * wild)
    turns = rng.uniform(0.97, 1.08 + 0.25 * wild)
    if kind < 0.28 * wild:
        turns = rng.uniform(0.74, 0.97)
    elif kind < 0.42 * wild:
        turns, drift = rng.uniform(1.3, 2.6), rng.uniform(-0.32, 0.32)
    t = np.linspace(0, turns, int(24 * turns))
    angle = 2 * np.pi * t
    radius = 0.5 * (1 + np.clip(drift, -0.33, 0.33) * (t - turns / 2))
    for wave, size in ((2, 0.06), (3, 0.06), (4, 0.025), (6, 0.012)):
        radius *= 1 + rng.normal(0, size * (0.25 + wild)) * np.cos(wave * angle + rng.uniform(0, 6.3))
    points = radius[:, None] * np.c_[np.cos(angle), np.sin(angle)] + t[:, None] * rng.normal(0, 0.07 * wild, 2)
    points -= points.mean(axis=0)
    for _ in range(2):
        if rng.random() < 0.3 * wild:  # a tail, outwards or in, or an end that runs straight on
            cut = int(rng.integers(1, 4)) if turns > 0.95 else 1
            tail = turned(points[-cut] - points[-cut - 1], rng.normal(0, 0.6)) * rng.uniform(0.8, cut + 2.2)
            points = np.vstack([points[: len(points) - cut + 1], points[-cut] + tail])
        points = points[::-1]
    if rng.random() < 0.08 * wild:  # one flat side, like a D
        points[:, 0] = np.maximum(points[:, 0], -rng.uniform(0.15, 0.35))
    return _squeezed([points * (1, rng.choice((-1, 1)))], rng, 0.08 + 0.34 * wild, rng.uniform(0, 6.3))


def tick(rng: Generator, wild: float) -> Strokes:
    foot = np.array([-0.15, 0.4])
    short, long = (
        foot + turned(np.array([-0.3, -0.35]), rng.normal(0, 0.25)) * rng.uniform(0.7, 1.4),
        np.array([0.5, -0.5]),
    )
    points = np.vstack([line(short, foot, rng, 0.05), line(foot, long * rng.uniform(0.7, 1.7), rng, 0.05)])
    return _squeezed([rounded(points[::3]) if rng.random() < 0.4 else points], rng, 0.15 * wild, rng.normal(0, 0.2))


def filled_dot(rng: Generator, pen: float) -> Strokes:
    """A disc filled in by a pen that is `pen` units wide, round and round or to and fro."""
    laps = int(np.clip(rng.uniform(0.45, 0.8) / pen, 2, 24))
    if rng.random() < 0.5:
        t = np.linspace(0, 1, 14 * laps)
        filling = 0.5 * t[:, None] * np.c_[np.cos(2 * np.pi * laps * t), np.sin(2 * np.pi * laps * t)]
    else:
        x = np.linspace(-0.48, 0.48, 3 * laps)
        filling = np.c_[x, np.sqrt(0.25 - x**2) * (-1) ** np.arange(len(x))]
    filling += rng.normal(0, 0.012, filling.shape)
    return _squeezed([filling, *ring(rng, 0.05)], rng, 0.1, rng.uniform(0, 6.3))


def scribble(rng: Generator) -> Strokes:
    """What strikes a mark out."""
    count, kind = int(rng.integers(6, 22)), rng.random()
    x = np.linspace(-0.5, 0.5, count)
    if kind < 0.5:
        points = np.c_[x, 0.5 * (-1) ** np.arange(count)] + rng.normal(0, 0.08, (count, 2))
    elif kind < 0.8:
        points = rng.uniform(-0.55, 0.55, (count + 3, 2))
    else:
        t = np.linspace(0, 1, 8 * count)
        points = np.c_[0.22 * np.cos(t * count * 4) + 0.7 * t - 0.35, 0.45 * np.sin(t * count * 4)]
    points = turned(rounded(points, 1) * 1.2 if rng.random() < 0.4 else points, rng.uniform(0, 6.3))
    return [points, *(scribble(rng) if rng.random() < 0.25 else [])]


def gone_over(strokes: Strokes, rng: Generator, times: int) -> Strokes:
    """The same mark, drawn again on top of itself."""
    slip = rng.uniform(0.015, 0.06)
    again = [
        turned(s, rng.normal(0, 1.6 * slip)) * rng.normal(1, slip) + rng.normal(0, slip, 2) for s in strokes * times
    ]
    return strokes + [stroke for stroke in again if rng.random() < 0.85]


def varied(strokes: Strokes, rng: Generator, wild: float) -> Strokes:
    """Another go at the same shape: bent, leaning, and with each stroke a little out of place."""
    waves, phases, bend = rng.normal(0, 3.5, (2, 2)), rng.uniform(0, 6.3, 2), 0.015 + 0.05 * wild
    bent = [s + bend * np.sin(s @ waves + phases) + rng.normal(0, 0.03 * wild, 2) for s in strokes]
    shape = np.eye(2) + rng.normal(0, 0.03 + 0.08 * wild, (2, 2))
    return [turned(stroke @ shape, angle) for angle in [rng.normal(0, 0.04 + 0.1 * wild)] for stroke in bent]


def _squeezed(strokes: Strokes, rng: Generator, amount: float, angle: float) -> Strokes:
    stretch = math.exp(float(np.clip(rng.normal(0, amount), -0.8, 0.8)) / 2)
    shape = np.array([[stretch, 0], [float(np.clip(rng.normal(0, 0.8 * amount), -0.45, 0.45)), 1 / stretch]])
    strokes = [turned(stroke @ shape, angle) for stroke in strokes]
    extent = float(np.ptp(np.concatenate(strokes), axis=0).max())
    return [stroke / max(extent, 1.0) ** 0.8 for stroke in strokes]
