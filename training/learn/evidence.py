"""A shard's scenes as the sheet's step sees them."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from scanjudge.files.picture import Array
from scanjudge.vision.read.fellows import evidence_of
from scanjudge.vision.read.summary import Summary, summarise
from scanjudge.vision.read.views import CellViews
from training.data.labels import Scene
from training.data.shards import load


def summarised(shard: Path) -> tuple[Scene, Summary, CellViews]:
    data = load([shard])
    views = CellViews(data.pop("wide"), data.pop("close"), data["measures"])
    summary = summarise(views)
    evidence = evidence_of(summary, data["measures"], data["page"])
    return data | {"evidence": evidence, "shape": summary.shape}, summary, views


def boards_in(data: Scene) -> Iterator[Array]:
    """The rows of each scene that is of a board."""
    scenes = np.split(np.arange(len(data["first"])), np.flatnonzero(data["first"])[1:])
    return (rows for rows in scenes if not data["box"][rows[0]])
