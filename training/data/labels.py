"""A scene's truths, as the arrays that the networks learn from."""

from collections.abc import Sequence

import numpy as np

from scanjudge.files.picture import Array
from scanjudge.games.board import Cell
from scanjudge.sheets.layout import Layout
from scanjudge.vision.read.fellows import CLASSES, nearness
from scanjudge.vision.read.hidden import pieces
from scanjudge.vision.read.planes import Paper, Planes
from scanjudge.vision.read.summary import CONTENTS, SIGNS, TAGS
from scanjudge.vision.read.views import cell_views
from training.ink.signs import MARKS, Signs
from training.play.truth import Truth, Truths

UNLABELLED = -100
MOST_CELLS = 128  # in a scene
type Scene = dict[str, Array]
"""Arrays with a row for each cell or link."""


def labelled(
    planes: Planes, bare: Paper, wiped: bool, layout: Layout, cells: Sequence[Cell], truths: Truths, signs: Signs
) -> Scene:
    """ "labels" are for the cell network, and "classes" for the sheet's. `wiped` says that a filter took a mark."""
    found, box = [truths[cell.id] for cell in cells], cells[0] in layout.boxes
    unknown = np.full(3, np.nan)
    return cell_views(planes, layout, cells)._asdict() | {
        "labels": numbered([truth.label for truth in found], CONTENTS),
        "signs": numbered([_family(truth) for truth in found], SIGNS),
        "shapes": np.array([-1 if t.facing is None else signs.numbers.get(t.sign, -1) for t in found]),
        "facings": np.array([truth.facing or 0 for truth in found]),
        "tags": np.array([[tag in truth.tags for tag in TAGS] for truth in found]),
        "ink": np.array([[*(unknown if part is None else part for part in (t.colour, t.build))] for t in found], "f4"),
        "classes": numbered([None if box else _class(truth, wiped) for truth in found], CLASSES),
        "box": np.full(len(cells), box),
        "page": np.tile(np.float32([bare.clipped, layout.ours, layout.counters]), (len(cells), 1)),
        "centers": np.array([cell.center for cell in cells], np.float32),
        "pieces": pieces(planes.tone, cells),
        "near": np.pad(nearness(cells), ((0, 0), (0, MOST_CELLS)))[:, :MOST_CELLS].astype(bool),
    }


def numbered(labels: Sequence[str | None], names: Sequence[str]) -> Array:
    return np.array([UNLABELLED if label is None else names.index(label) for label in labels])


def _family(truth: Truth) -> str | None:
    return MARKS.get(truth.sign, "other") if truth.sign and truth.label in ("empty", "written") else None


def _class(truth: Truth, wiped: bool) -> str | None:
    if truth.stranger or truth.label in ("spoiled", "hidden"):
        return "unknown"
    if truth.label == "written":
        return MARKS.get(truth.sign, "sign")
    return "lost" if wiped and (truth.label == "empty" or (not truth.label and "broken" in truth.tags)) else truth.label
