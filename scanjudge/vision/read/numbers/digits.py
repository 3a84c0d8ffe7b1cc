"""What each cell's number seems to be, taken alone. One network finds it in the cell, and another reads it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scanjudge.files.picture import Array
from scanjudge.games.board import Cell
from scanjudge.vision.networks import in_batches
from scanjudge.vision.read.doubt import SAME_PEN, SURE
from scanjudge.vision.read.groups import distances
from scanjudge.vision.read.planes import Plane
from scanjudge.vision.read.summary import softmax
from scanjudge.vision.read.views import sample

WHOLE, LINE = (48, 48), (24, 56)  # rows and columns of the view of a cell, and of its number
SPOTS = 6  # along each side of a cell's view. Each says whether the number is there, and all about it
AXES = 6  # the slopes that a line of writing may have, in even steps from level to level again
BESIDE = ("nothing", "X", "O", "other")  # what else is written in the cell: a ring round the number is "other"
STATES = ("upright", "turned", "no number")
PLACES = 3  # units, tens and hundreds
PARTS = (len(STATES), PLACES, 10 * PLACES)  # the scores of state, length and digits, after which come shapes
USUAL = 0.7  # the share of the numbers that are alone, or not, from which the rest are expected to be so
UPRIGHT = 0.995  # the chance from which a number is plainly so
MODESTY, LEAST = 1.15, 0.001  # what a score is divided by, and what is added to every chance


class Spots(NamedTuple):
    """A row for each cell: the chance that it `has` a number, how to `cut` its view, and the chances of BESIDE."""

    has: Array
    center: Array
    step: Array
    slope: Array
    beside: Array


class Digits(NamedTuple):
    """A row for each cell, with the chances of STATES and then, for each way up, those of its length and its digits.

    `shapes` has a unit vector for each way up and each of the PLACES, which is much the same for one hand's one digit.
    """

    states: Array
    lengths: Array
    digits: Array
    shapes: Array

    def chances(self, numbers: Array) -> Array:
        """Cells x two ways up x numbers."""
        lengths = self.lengths[..., np.log10(numbers).astype(int)]
        return np.asarray(self.states[:, :2, None] * lengths * product(self.digits, numbers))


def spans(cells: Sequence[Cell]) -> Array:
    """The mm that the view of each covers. A number is often pushed into a corner, or over the line."""
    widest = [2 * np.abs(np.subtract(cell.polygon, cell.center)).max() for cell in cells]
    return np.asarray(np.minimum(widest, [1.6 * cell.diameter for cell in cells]) * 1.12)


def cut(tone: Plane, centers: Array, steps: Array, slopes: Array, shape: tuple[int, int]) -> Array:
    """Views whose columns are `steps` mm apart, along lines at `slopes` radians."""
    return sample([tone], centers, steps[:, None] * np.c_[np.cos(slopes), np.sin(slopes)], shape, False)[0]


def inked(views: Array) -> Array:
    """N x 1 x rows x columns: 0 on paper, and 1 on the darkest ink near the middle."""
    count, rows, columns = views.shape
    paper = np.sort(views[:, ::3, ::3].reshape(count, -1), kind="stable")
    middle = np.sort(views[:, rows // 5 : -rows // 5, columns // 5 : -columns // 5].reshape(count, -1), kind="stable")
    white = paper[:, paper.shape[1] * 3 // 4].astype(np.float32)
    contrast = np.maximum(white - middle[:, 6], 0.08 * white + 1)
    return np.asarray(((white[:, None, None] - views) / contrast[:, None, None]).clip(-0.3, 1.4)[:, None])


def lines_of(views: Array, steps: Array) -> Array:
    """N x 2: the logarithms of how dark and how wide the line is, in the middle of each number's view."""
    middle = views[:, 2:-2, LINE[1] // 3 : -LINE[1] // 3].astype(np.float32)
    dark, white = np.quantile(middle, (0.04, 0.8), axis=(1, 2)).astype(np.float32)
    ink, peak = (1 - middle / (white[:, None, None] + 1)).clip(0), 1.01 - dark / (white + 1)
    edges = np.hypot(*np.gradient(ink**2, axis=(1, 2))).sum(axis=(1, 2))
    return np.asarray(np.log(np.c_[peak, steps * ((ink**2).sum(axis=(1, 2)) + 0.01) / (edges + 0.01)]))


def hinted(views: Array, alone: Array) -> Array:
    """With a channel that is 1 where the number should be `alone` in its cell, -1 where not, and 0 if either may be."""
    return np.concatenate([views, np.broadcast_to(alone[:, None, None, None], views.shape)], axis=1, dtype=np.float32)


def find_numbers(tone: Plane, cells: Sequence[Cell], signs: Array, hues: Array) -> Spots:
    """A player keeps to one slope, and to one place beside their mark. `signs` has the chances of each kind of mark.

    A 40 may be a 4 beside an o. So a cell that differs from most in having a mark is looked at again, with a hint.
    """
    centers, across, views = _cell_views(tone, cells)
    said, has = _searched(views, 0)
    fellows = signs @ (signs * has[:, None]).T
    usual = np.log(fellows @ softmax(said[:, 0]) / (fellows.sum(axis=1, keepdims=True) + 1e-9) + 0.01)

    def at_best() -> list[Array]:
        best = (said[:, 0] + 2 * usual).argmax(axis=1)
        shift, size, axes, beside = np.split(said[np.arange(len(cells)), 1:, best], np.cumsum([2, 1, AXES]), axis=1)
        return [np.c_[best % SPOTS, best // SPOTS] + shift, size[:, 0], softmax(axes) + 0.05, softmax(beside)]

    alone = at_best()[-1][:, 0]
    most = has @ alone / (has.sum() + 1e-9)
    again = np.flatnonzero((has > 0.1) & (np.abs(alone - (most > 0.5)) > 0.25) & (max(most, 1 - most) > USUAL))
    if again.size:
        said[again] = _searched(views[again], np.sign(most - 0.5))[0]
    at, size, axes, beside = at_best()
    has[again] *= 1 - 0.7 * np.abs(beside[again, 0] - (most > 0.5))  # what is still unusual may be part of a number
    same_pen = (distances(hues, hues) < SAME_PEN) * has
    votes = same_pen @ np.eye(AXES)[axes.argmax(axis=1)] + has @ axes / (has.sum() + 1e-9)
    votes = np.minimum(votes, votes.sum(axis=1, keepdims=True) / 3)  # two players may share the pen
    slope = (axes * votes**3).argmax(axis=1) * np.pi / AXES
    center = centers + ((at + 0.5) / SPOTS - 0.5) * across[:, None]
    return Spots(has, center, np.exp(size.clip(-2, 1)) * across / WHOLE[1], slope, beside)


def without_overspill(spots: Spots, tone: Plane, cells: Sequence[Cell]) -> Spots:
    """A cell that half seems to have a number has none, if none is found without the ends of its neighbours'."""
    has, sure = spots.has.copy(), spots.has > SURE
    for k in np.flatnonzero(~sure & (has > 1 - SURE)).tolist():
        center, across, view = _cell_views(tone, cells[k : k + 1])
        points = center + (np.indices(WHOLE)[::-1].transpose(1, 2, 0) + 0.5 - WHOLE[1] / 2) * across / WHOLE[1]
        off = (points[..., None, :] - spots.center[sure]) @ (1, 1j) / (spots.step * np.exp(1j * spots.slope))[sure]
        theirs = ((np.abs(off.real) < 0.45 * LINE[1]) & (np.abs(off.imag) < 0.45 * LINE[0])).any(axis=2)
        has[k] *= _searched(view * ~theirs, 0)[1][0] > 1 - SURE
    return spots._replace(has=has)


def _cell_views(tone: Plane, cells: Sequence[Cell]) -> tuple[Array, Array, Array]:
    centers, across = np.array([cell.center for cell in cells]), spans(cells)
    return centers, across, inked(cut(tone, centers, across / WHOLE[1], np.zeros(len(cells)), WHOLE))


def _searched(views: Array, alone: float) -> tuple[Array, Array]:
    """All that is said of each spot, and the chance that there is a number at any."""
    said = in_batches("spots", {"views": hinted(views, np.full(len(views), alone))}).reshape(len(views), -1, SPOTS**2)
    return said, 1 - 1 / (1 + np.exp(said[:, 0].clip(max=30)).sum(axis=1))


def read_digits(views: Array) -> Digits:
    """From views that are cut at `Spots`. One that seems upright is not turned: plainly so, if some are upside down."""
    said = np.stack([in_batches("digits", {"views": views})] * 2, axis=1)
    said[:, 1, :2], upright = said[:, 0, 1::-1], softmax(said[:, 0, :2])[:, 0]
    again = np.flatnonzero(upright < (UPRIGHT if np.mean(upright < 0.1) > 0.05 else 0.5))
    if again.size:
        said[again, 1] = in_batches("digits", {"views": views[again, :, ::-1, ::-1]})
    states, lengths, digits, shapes = np.split(said, np.cumsum(PARTS), axis=2)
    digits, shapes = (part.reshape(len(views), 2, PLACES, -1) for part in (digits, shapes))
    shapes = _unit(shapes)
    shapes = _unit(shapes - shapes[:, 0, 0].mean(axis=0))  # what all the page's digits share says nothing
    return Digits(_hedged(states[:, 0] / 2 + states[:, 1, [1, 0, 2]] / 2), _hedged(lengths), _hedged(digits), shapes)


def places_of(numbers: Array) -> Array:
    """Numbers x PLACES: each digit, or -1 where a number has none."""
    quotients: Array = numbers[:, None] // 10 ** np.arange(PLACES)
    digits: Array = np.where(quotients > 0, quotients % 10, -1)
    return digits


def product(digits: Array, numbers: Array) -> Array:
    """Cells x ways x numbers: the product of what `digits` has for those of each number."""
    places = places_of(numbers)
    return np.asarray(np.where(places >= 0, digits[:, :, np.arange(PLACES), places], 1).prod(axis=3))


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9))


def _hedged(scores: Array) -> Array:
    """Probabilities along the last axis, as for a hand that the network has not met."""
    return softmax(scores.reshape(-1, scores.shape[-1]) / MODESTY).reshape(scores.shape) + LEAST
