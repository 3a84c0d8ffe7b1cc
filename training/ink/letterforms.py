"""The written letters x and o, in the forms that schools teach. `own` is one writer's, and fixes their habits."""

import numpy as np
from numpy.random import Generator

from training.ink.strokes import Strokes, line, rounded, turned


def curly_x(own: Generator) -> Strokes:
    """Two arcs back to back, as in algebra: apart, touching or overlapping, and sometimes joined in one stroke."""
    gap, bend, curl = own.uniform(-0.1, 0.06), own.uniform(0.28, 0.55), own.uniform(1.1, 2.3)
    arcs = []
    for side in (-1, 1):
        t = np.linspace(-curl * own.uniform(0.75, 1.15), curl * own.uniform(0.75, 1.15), 13)
        x = gap / 2 + bend * own.uniform(0.7, 1.1) * (1 - np.cos(t)) / max(1, 0.8 * (1 - np.cos(curl)))
        arcs.append(np.c_[side * x, 0.5 * np.sin(t) * own.uniform(0.8, 1.1) + own.normal(0, 0.05)])
    left, right = arcs
    kind = own.random()
    if kind < 0.3:  # the pen runs from the foot of one to the head of the other
        return [np.vstack([left, right])]
    if kind < 0.38:
        return [left, right, line(np.array([-0.3, 0]), np.array([0.3, 0]), own, 0.05)]
    return [left, right]


def joined_x(own: Generator) -> Strokes:
    """As in joined-up writing: a wave that comes in over the top and leaves along the line, and a slash."""
    lean = own.uniform(0.1, 0.4)
    into = [(-lean - own.uniform(0.2, 0.55), own.uniform(-0.4, 0.4))] * (own.random() < 0.75)
    out = [(lean + own.uniform(0.2, 0.6), own.uniform(-0.2, 0.45))] * (own.random() < 0.75)
    wave = rounded(np.array([*into, (-lean, -0.55), (0, 0), (lean, 0.55), *out]), int(own.integers(1, 3)))
    reach, foot = own.uniform(0.2, 0.5), own.uniform(0.4, 0.6) if own.random() < 0.8 else own.uniform(0.7, 1)
    slash = line(np.array([reach, -own.uniform(0.35, 0.6)]), np.array([-2 * reach * foot, foot]), own, 0.05, 0.2)
    return [wave, slash + own.normal(0, 0.04, 2)]


def looped_x(own: Generator) -> Strokes:
    """In one stroke: the pen stays down between two ends, on any side, and turns sharply or in a loop."""
    ends = np.array([(-0.5, -0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, 0.5)]) * np.exp(own.normal(0, 0.16, (4, 1)))
    ends[1:3] *= own.uniform(0.6, 1.05)
    side = (ends[1] + ends[2]) / 2 * own.uniform(0.5, 1.6)
    path = np.array([ends[0], ends[0] * 0.2, ends[1], side, ends[2], ends[3] * 0.2, ends[3]])
    return [turned(rounded(path, int(own.integers(3))), own.integers(4) * np.pi / 2)]


def written_o(own: Generator) -> Strokes:
    """Anticlockwise from near the top: left open or run past, with a way in, and a loop or a flick on the way out."""
    start, turns = own.normal(-1.35, 0.45), own.choice((own.uniform(0.8, 1), own.uniform(1, 1.3)))
    t = np.linspace(0, 1, 26)
    radius = 0.5 * (1 + own.normal(0, 0.14) * (t - 0.5))
    path = np.c_[radius * np.cos(start - 2 * np.pi * turns * t), radius * np.sin(start - 2 * np.pi * turns * t)]
    path += (t[:, None] - 0.5) * own.normal(0, 0.08, 2)
    if own.random() < 0.2:
        path = np.vstack(
            [rounded(np.array([(own.uniform(-0.9, -0.55), own.uniform(-0.1, 0.5)), (-0.35, -0.45), path[0]])), path]
        )
    kind, end = own.random(), path[-1]
    away = np.array([own.uniform(0.45, 0.95), own.uniform(-0.6, -0.1)])
    if kind < 0.25:
        dip = end + np.array([own.uniform(-0.4, -0.15), own.uniform(0.05, 0.25)])
        path = np.vstack([path, rounded(np.array([end, dip - (0, 0.15), np.add(dip, (0.1, 0.12)), away]))])
    elif kind < 0.42:
        path = np.vstack([path, rounded(np.array([end, (end + away) / 2 + (0, 0.15), away]))])
    elif kind < 0.55:
        path = np.vstack([path, np.add(end, (own.normal(-0.05, 0.1), own.uniform(0.15, 0.45)))])
    return [path * (own.uniform(0.55, 1.15), 1)]
