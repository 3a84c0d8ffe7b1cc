"""The one clustering, for signs, crayons, counters and a diagram's colours; and the names of colours."""

import colorsys
from collections.abc import Hashable, Sequence

import numpy as np

from scanjudge.files.picture import Array
from scanjudge.vision.read.doubt import UNLIKE

FIRM = 0.6  # a point is in a group if it is at most this far from it, as a share of its distance to any other
HUES = {"red": 18, "orange": 42, "yellow": 75, "green": 178, "blue": 258, "purple": 300, "pink": 335}  # where each ends
THIN, THIN_RED = 0.7, 32  # below this saturation the paper's tint shows through a red crayon, and turns it this far


def distances(points: Array, others: Array) -> Array:
    return np.asarray(np.linalg.norm(points[:, None] - others, axis=2))


def centers_of(points: Array, reach: float) -> Array:
    """The densest first. Every point is within about `reach` of one of them."""
    near, left, centers = distances(points, points) < reach, np.ones(len(points), bool), []
    while left.any():
        core = near[np.where(left, near[:, left].sum(axis=1), 0).argmax()] & left
        centers.append(np.median(points[core], axis=0))
        left &= ~core & (np.linalg.norm(points - centers[-1], axis=1) >= reach)
    return np.reshape(centers, (-1, points.shape[1]))


def halves(points: Array) -> Array:
    """Which points are in one of two even groups, however tight: k-means, from a cut across their longest axis."""
    centred = points - points.mean(axis=0)
    side = centred @ np.linalg.svd(centred, full_matrices=False)[2][0] > 0
    for _ in range(4 * (0 < side.sum() < len(side))):
        side = distances(points, np.array([points[side].mean(axis=0), points[~side].mean(axis=0)])).argmin(axis=1) == 0
    return np.asarray(side)


def to_fellows(points: Array, group: Array) -> Array:
    """How far each point must reach for company in a `group`: none in a group of three, and two from twelve on."""
    rank = np.digitize(group.sum(), (4, 12))
    return np.asarray(np.sort(distances(points, points[group]), axis=1)[:, rank])


def lone(points: Array, group: Array, steadiest: float, plain: Array | bool = False) -> Array:
    """Which are far more alone than half of the `group` or, if they are `plain` in themselves, than nearly all."""
    apart = to_fellows(points, group)
    half, most = np.quantile(apart[group], (0.5, 0.9)).clip(steadiest)
    return np.asarray(apart > UNLIKE * (half + plain * (most - half)))


def grouped[Name: Hashable](points: Array, centers: Array, names: Sequence[Name]) -> dict[Name, Array]:
    """The rows that belong to each name, largest group first. A point between two names belongs to neither."""
    apart, groups = distances(points, centers), {}
    for name in dict.fromkeys(names):
        own = np.array([each == name for each in names])
        groups[name] = np.flatnonzero(apart[:, own].min(axis=1) <= FIRM * apart[:, ~own].min(axis=1, initial=np.inf))
    return dict(sorted(((name, rows) for name, rows in groups.items() if rows.size), key=lambda item: -item[1].size))


def name_of(colour: Array) -> str:
    """Of BGR from 0 to 1."""
    hue, saturation, value = colorsys.rgb_to_hsv(*colour.clip(0, 1.2)[::-1].tolist())
    if saturation * value < 0.2:
        return "black" if value < 0.45 else "white" if value > 0.68 else "grey"
    if saturation < THIN and 360 * hue < THIN_RED:
        return "red"
    return next((name for name, end in HUES.items() if 360 * hue < end), "red")
