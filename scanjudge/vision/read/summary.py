"""What the networks make of each cell or link by itself."""

from typing import NamedTuple

import numpy as np

from scanjudge.files.picture import Array
from scanjudge.vision.networks import in_batches
from scanjudge.vision.read.views import CellViews

CONTENTS = ("empty", "written", "filled", "counter", "spoiled", "hidden")
SIGNS = ("X", "O", "other")
TAGS = ["X", "O", "ringed", "numbered", "rubbed", "traced", "struck", "through", "over", "words", "astride"]
TAGS += ["broken", "number"]
PARTS = (len(CONTENTS), len(SIGNS), len(TAGS), 3, 3, 24)  # the lengths of a Summary's fields, as the network gives them
LINK_CLASSES = ("empty", "drawn", "spoiled")
PEN_UNITS = np.array([0.2, 0.2, 0.2, 0.35, 0.4, 0.35], np.float32)  # how far one pen's colour and build wander
PLAIN = 0.96  # a view that is less clear than this is looked at again, mirrored


class Summary(NamedTuple):
    """A row for each cell. `content` and `sign` hold the probabilities of CONTENTS and SIGNS, and `tags` log odds.

    `colour` is that of its ink or counter, as BGR from 0 to 1. `build` has the logarithms of the ink's strength, the
    line's width and the mark's size. `shape` is a unit vector, which is much the same for one sign in any pen.
    """

    content: Array
    sign: Array
    tags: Array
    colour: Array
    build: Array
    shape: Array

    @property
    def pen(self) -> Array:
        return np.asarray(np.c_[self.colour, self.build] / PEN_UNITS)

    @property
    def numbered(self) -> Array:
        """Which cells seem to hold a number, if most marks do. Those get no second look, as their digits are read."""
        seem, written = self.tagged("number", 0.1) | self.tagged("numbered", 0.1), self.chance("written") > 0.5
        return np.asarray(seem & ((seem & written).sum() > max(2, written.sum() / 2)))

    def chance(self, content: str) -> Array:
        return self.content[:, CONTENTS.index(content)]

    def tagged(self, tag: str, least: float = 0.5) -> Array:
        return np.asarray(self.tags[:, TAGS.index(tag)] > np.log(least / (1 - least)))

    def rows(self, which: slice | Array) -> Summary:
        return Summary(*(part[which] for part in self))


def summarise(views: CellViews) -> Summary:
    inputs = {"wide": views.wide, "close": views.close}
    rows = in_batches("cells", inputs)
    first = _summary(rows)
    unclear = (first.content.max(axis=1) < PLAIN) & ~first.numbered
    return _summary(_with_mirrors("cells", inputs, rows, unclear, sum(PARTS[:-1])))


def _summary(rows: Array) -> Summary:
    content, sign, tags, colour, build, shape = np.split(rows, np.cumsum(PARTS[:-1]), axis=1)
    return Summary(softmax(content), softmax(sign), tags, colour, build, shape / np.linalg.norm(shape, axis=1)[:, None])


def link_chances(views: Array) -> Array:
    """N x LINK_CLASSES."""
    rows = in_batches("links", {"views": views})
    unclear = softmax(rows).max(axis=1) < PLAIN
    return softmax(_with_mirrors("links", {"views": views}, rows, unclear, len(LINK_CLASSES)))


def softmax(scores: Array) -> Array:
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def mirrored(views: Array, axis: int) -> Array:
    """Folded views, upside down for axis 2 and from right to left for axis 3."""
    order = [k ^ (2 if axis == 2 else 1) for k in range(12)] + [12, 13, 14, 15]
    return np.flip(views[:, order], axis)


def _with_mirrors(name: str, inputs: dict[str, Array], rows: Array, unclear: Array, unturned: int) -> Array:
    """A row's first `unturned` numbers are the same in a mirror, and become their mean where it is `unclear`."""
    again = np.flatnonzero(unclear)
    if again.size:
        turned = {}
        for key, views in inputs.items():
            down = mirrored(views[again], 2)
            turned[key] = np.concatenate([down, mirrored(views[again], 3), mirrored(down, 3)])
        more = in_batches(name, turned).reshape(3, again.size, -1).sum(axis=0)
        rows[again, :unturned] = (rows[again] + more)[:, :unturned] / 4
    return rows
