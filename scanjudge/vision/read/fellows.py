"""The one step for the sheet: a small network sets each cell beside its fellows."""

from collections.abc import Sequence

import numpy as np

from scanjudge.files.picture import Array
from scanjudge.games.board import Cell
from scanjudge.vision.networks import run
from scanjudge.vision.read.doubt import OWN_SAY
from scanjudge.vision.read.summary import PLAIN, Summary, softmax

CLASSES = ("empty", "X", "O", "sign", "filled", "counter", "unknown", "lost")
"""A "sign" is what one player writes in place of X or O. A "lost" cell is bare, but a filter may have wiped it."""
EMPTY, SIGN, FILLED, COUNTER, UNKNOWN, LOST = map(
    CLASSES.index, ("empty", "sign", "filled", "counter", "unknown", "lost")
)
TRAITS = ("blue", "green", "red", "strength", "width", "size", "darkness", "amount", "written", "shaped")
"""The first columns of the evidence, which the network compares from cell to cell. Content and sign come next."""


def class_chances(evidence: Array, cells: Summary, near: Array) -> Array:
    """N x CLASSES. On whether a cell is empty, the cell network keeps some of the say.

    It has none on a sign that is neither X nor O, since only the other cells show whether that is a printed label.
    Where nobody plays in signs, or fills cells in, the chance of that counts against no empty cell.
    """
    inputs = {"evidence": evidence, "shapes": cells.shape, "near": near - np.eye(len(near), dtype=np.float32)}
    scores = run("sheet", {name: values[None] for name, values in inputs.items()})[0]
    chances, label = softmax(scores), cells.chance("written") * cells.sign[:, 2]
    empty = (cells.chance("empty") + label * chances[:, EMPTY])[:, None]
    alone = np.c_[empty, (1 - empty) * softmax(scores[:, 1:-1]), np.zeros(len(empty))]
    chances = (1 - OWN_SAY) * chances + OWN_SAY * alone
    for kind, bare in ((SIGN, [EMPTY]), (FILLED, [EMPTY, LOST])):  # a filter may have wiped signs, but no fill
        if (unplayed := chances[:, kind]).max() <= 0.5:
            freed = chances[:, bare] * (unplayed / (1 - unplayed))[:, None]
            chances[:, [*bare, kind]] += np.c_[freed, -freed.sum(axis=1)]
    return _against_plain_marks(chances)


def _against_plain_marks(chances: Array) -> Array:
    """Whoever plays against plain Xs is O, and the reverse. So an oddness that their marks share is their hand."""
    marks = chances[:, 1:3].T > 0.5
    for player, own, others in zip((1, 2), marks, marks[::-1], strict=True):
        if min(own.sum(), others.sum()) > 2 and np.median(chances[others, 3 - player]) > PLAIN:
            shared = np.minimum(chances[:, SIGN], np.median(chances[own, SIGN])) * own
            chances[:, [player, SIGN]] += np.outer(shared, (1, -1))
    return chances


def evidence_of(cells: Summary, measures: Array, page: Array) -> Array:
    """A row for each cell: all that is known of it and of its `page`, but for its shape."""
    content, sign = (np.log(chances + 1e-4) / 3 for chances in (cells.content, cells.sign))
    plainness = content[:, 1] - content[:, 0], sign[:, :2].max(axis=1) - sign[:, 2]
    columns = [cells.pen, 3 * measures[:, :2], *plainness, content + 1, sign + 1, cells.content, cells.sign]
    columns += [cells.tags.clip(-9, 9) / 3 + 1, 3 * measures[:, 2:], 2 * page]
    return np.column_stack(columns).astype(np.float32)


def nearness(cells: Sequence[Cell]) -> Array:
    """N x N: 1 where two cells are neighbours."""
    number, near = {cell.id: k for k, cell in enumerate(cells)}, np.zeros((len(cells), len(cells)), np.float32)
    for k, cell in enumerate(cells):
        near[k, [number[id] for id in cell.neighbors if id in number]] = 1
    return near
