"""From shards to each network's file. Each starts from its own seed."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from scanjudge.files.picture import Array
from scanjudge.vision.read.summary import CONTENTS, PARTS, mirrored
from scanjudge.vision.read.views import COLOUR
from training.data.labels import UNLABELLED, Scene
from training.data.shards import load
from training.ink.signs import FACINGS, ROUND
from training.learn.descent import descend, save, seeded
from training.learn.networks import CellNetwork, CentreNetwork, LinkNetwork

EPOCHS = {"cells": 13.0, "links": 6.0, "centres": 11.0}
RECOLOURED = 0.4  # the share of batches whose blue, green and red change places, so that no pen's colour is rare
SHARPNESS = 14  # what a cosine between a shape and a sign's is multiplied by
_THEN = np.array([[[(a @ b == c).all() for c in FACINGS].index(True) for b in FACINGS] for a in FACINGS])


def fit_cells(shards: list[Path], effort: float) -> None:
    """A shape is learnt by telling each sign, facing each way, from every other."""
    rng, data, network = seeded(), load(shards), CellNetwork().to(memory_format=torch.channels_last)
    network.shapes = nn.Parameter(0.3 * torch.randn(len(FACINGS) * (data["shapes"].max() + 1), PARTS[-1]))
    rows = np.flatnonzero(data["labels"] != UNLABELLED)

    def losses(chosen: Array) -> Tensor:
        batch, way = {key: values[rows[chosen]] for key, values in data.items()}, int(rng.integers(len(FACINGS)))
        if rng.random() < RECOLOURED:
            _recolour(batch, rng.permutation(3))
        summary = network(*(_faced(batch[key], way) for key in ("wide", "close")))
        content, sign, tags, colour, build, shape = summary.float().split(PARTS, 1)
        labels, ink = torch.from_numpy(batch["labels"]), torch.from_numpy(batch["ink"])
        misses = functional.smooth_l1_loss(
            torch.stack([colour, build], 1), ink.nan_to_num(), reduction="none", beta=0.1
        )
        misses = (misses * ink.isfinite()).sum(2)
        known = np.flatnonzero(batch["shapes"] >= 0)
        facings = np.where(batch["shapes"] < len(ROUND), 0, _THEN[batch["facings"], way])
        which = torch.from_numpy(batch["shapes"] * len(FACINGS) + facings)[known]
        cosines = functional.normalize(shape[known]) @ functional.normalize(network.shapes).T
        unlike = torch.zeros(len(chosen))
        unlike[known] = functional.cross_entropy(SHARPNESS * cosines, which, reduction="none")
        ghost, piece = labels == CONTENTS.index("empty"), (labels == 2) | (labels == 3)
        written = 0.8 * functional.cross_entropy(sign, torch.from_numpy(batch["signs"]), reduction="none")
        written = (written + 0.15 * unlike + torch.where(piece, 1.5, 0.9) * misses[:, 0]) * (1 - 0.6 * ghost)
        tagged = functional.binary_cross_entropy_with_logits(
            tags, torch.from_numpy(batch["tags"]).float(), reduction="none"
        )
        held = functional.cross_entropy(content, labels, reduction="none")
        return held + 0.25 * tagged.sum(1) + written + 0.5 * misses[:, 1]

    descend(network, losses, len(rows), 256, effort * EPOCHS["cells"], rng)
    del network.shapes
    save(network, "cells", dict.fromkeys(("wide", "close"), (1, *data["wide"].shape[1:])))


def fit_links(shards: list[Path], effort: float) -> None:
    rng, data, network = seeded(), load(shards), LinkNetwork().to(memory_format=torch.channels_last)

    def losses(batch: Array) -> Tensor:
        scores = network(_faced(data["views"][batch], int(rng.integers(4))))
        return functional.cross_entropy(scores, torch.from_numpy(data["labels"][batch]), reduction="none")

    descend(network, losses, len(data["labels"]), 256, effort * EPOCHS["links"], rng)
    save(network, "links", {"views": (1, *data["views"].shape[1:])})


def fit_centres(shards: list[Path], effort: float) -> None:
    rng, data, network = (
        seeded(),
        load(shards, ("reliefs", "heats")),
        CentreNetwork().to(memory_format=torch.channels_last),
    )

    def losses(batch: Array) -> Tensor:
        reliefs, heats = torch.from_numpy(data["reliefs"][batch]), torch.from_numpy(data["heats"][batch])[:, None]
        if rng.random() < 0.3:
            reliefs = reliefs[:, [*rng.permutation(3), 3]]
        flips, turn = [axis for axis in (2, 3) if rng.random() < 0.5], rng.random() < 0.5
        reliefs, heats = (part.flip(flips).transpose(2, 3 if turn else 2) for part in (reliefs, heats))
        scores = functional.pixel_shuffle(network(reliefs.contiguous(memory_format=torch.channels_last).float()), 2)
        return functional.binary_cross_entropy_with_logits(scores, heats / 255, reduction="none").mean((1, 2, 3))

    descend(network, losses, len(data["heats"]), 12, effort * EPOCHS["centres"], rng)
    save(network, "centres", {"relief": (1, 4, 128, 128)}, {"relief": (2, 3)})


def _recolour(batch: Scene, order: Array) -> None:
    for key in ("wide", "close"):
        batch[key][:, COLOUR] = batch[key][:, COLOUR][:, order]
    batch["ink"][:, 0] = batch["ink"][:, 0, order]


def _faced(views: Array, way: int) -> Tensor:
    """Turned or mirrored, as by one of FACINGS."""
    for axis in [axis for axis, bit in ((3, 1), (2, 2)) if way & bit]:
        views = mirrored(views, axis)
    if way & 4:
        views = views[:, [0, 2, 1, 3, 4, 6, 5, 7, 8, 10, 9, 11, 12, 13, 14, 15]].transpose(0, 1, 3, 2)
    return torch.from_numpy(views.transpose(0, 2, 3, 1).copy()).permute(0, 3, 1, 2).float()
