"""How the sheet's network learns from what the cell network says of scenes that it has not met."""

from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from scanjudge.files.picture import Array
from scanjudge.vision.read.fellows import CLASSES, EMPTY, UNKNOWN
from scanjudge.vision.read.summary import CONTENTS, PARTS, TAGS
from training.data.labels import UNLABELLED, Scene
from training.learn.descent import descend, save, seeded
from training.learn.evidence import boards_in, summarised
from training.learn.fellows import Panel, SheetNetwork, compared

EPOCHS, MEMBERS = 7.0, 4
BATCH = 1200  # cells
WEIGHTS = {"lone": 2, "ghost": 1.7, "spoiled": 0.6}  # for what is rare and costly, or commoner here than in life
OTHER_PEN = 0.5  # a mark whose colour is so far from that of all its player's others is a stranger
WEAK, WEAKER, FEW = 0.3, 0.65, 0.05  # a WEAK mark may be a ghost, if it is so much WEAKER than all but FEW of those
JITTER = 0.35  # the most by which a sheet's evidence is blurred, since the cell network is less exact with real ink


def fit_sheet(shards: list[Path], effort: float) -> None:
    parts = [data for data, _, _ in map(summarised, shards)]
    data = {key: np.concatenate([part[key] for part in parts]) for key in parts[0]}
    panel = Panel([_member(data, seeded(seed), effort) for seed in range(MEMBERS)])
    shapes = {"evidence": (1, 9, data["evidence"].shape[1]), "shapes": (1, 9, PARTS[-1]), "near": (1, 9, 9)}
    save(panel, "sheet", shapes, {"evidence": (1,), "shapes": (1,), "near": (1, 2)})


def _member(data: Scene, rng: Generator, effort: float) -> SheetNetwork:
    """A batch has scenes of much the same size. Half of them come with some of their cells left out."""
    scenes = sorted((rows for rows in boards_in(data) if len(rows) > 2), key=len)
    starts, sizes = np.array([(rows[0], len(rows)) for rows in scenes]).T
    batches = np.split(np.arange(len(scenes)), np.flatnonzero(np.diff(np.cumsum(sizes) // BATCH)) + 1)
    network = SheetNetwork(data["evidence"].shape[1])

    def losses(chosen: Array) -> Tensor:
        own = batches[chosen[0]]
        own = (own + rng.integers(-200, 200, len(own))).clip(0, len(scenes) - 1)[:, None]
        places = np.arange(sizes[own].max())
        batch = {key: values[starts[own] + np.minimum(places, sizes[own] - 1)] for key, values in data.items()}
        kept = (places < sizes[own]) & (rng.random(batch["first"].shape) < rng.uniform(0.3, 1.8, own.shape))
        near = np.where(kept[:, None] & (places[:, None] != places), batch["near"][..., : len(places)], -1)
        inputs = _blurred(batch["evidence"], rng), batch["shape"], near
        with torch.autocast("cpu", enabled=False):
            scores = network(*compared(*(torch.from_numpy(part.astype(np.float32)) for part in inputs)))
        return -(scores.log_softmax(2) * torch.from_numpy(_targets(batch, kept))).sum()[None] / BATCH

    descend(network, losses, len(batches), 1, effort * EPOCHS, rng)
    return network


def _blurred(evidence: Array, rng: Generator) -> Array:
    """And with each scene's blue, green and red in any order, so that no pen's colour is rare."""
    evidence[..., :3] = evidence[..., rng.permutation(3)]
    return evidence + rng.uniform(0, JITTER, (len(evidence), 1, 1)) * rng.standard_normal(evidence.shape, np.float32)


def _targets(batch: Scene, kept: Array) -> Array:
    """Each cell's weight for each class. A true mark is only to be sure if it is like its player's `kept` others."""
    classes, (colours, builds) = np.where(kept, batch["classes"], UNLABELLED), np.moveaxis(batch["ink"], 2, 0)
    marks = np.isin(classes, [CLASSES.index(mark) for mark in "XO"])
    fellows = (classes[:, None] == classes[..., None]) & marks[:, None]
    count, strength = fellows.sum(axis=2) - 1, np.exp(builds[..., 0])
    other_pen = (torch.cdist(*[torch.from_numpy(colours)] * 2) > OTHER_PEN).numpy()
    lone = (count > 2) & ((fellows & other_pen).sum(axis=2) == count)
    darker = (fellows & (strength[..., None] < WEAKER * strength[:, None])).sum(axis=2)
    pale = (count > 1) & (strength < WEAK) & (darker >= (1 - FEW) * count)
    targets = np.eye(len(CLASSES), dtype=np.float32)[np.where(lone, UNKNOWN, classes).clip(0)]
    targets[pale] = (targets[pale] + np.eye(len(CLASSES))[EMPTY]) / 2
    # Nothing tells an earlier game from a change of pen, unless some of its marks have been written over.
    earlier = (classes == UNKNOWN) & np.isin(batch["signs"], (0, 1))
    shown = (batch["tags"][..., TAGS.index("over")] & kept).sum(axis=1, keepdims=True) > 2
    unfair = (classes == UNLABELLED) | (earlier & ~shown & (earlier.sum(axis=1, keepdims=True) > 1))
    ghost, spoiled = (classes == EMPTY) & (strength > 0), batch["labels"] == CONTENTS.index("spoiled")
    weights = np.select([unfair, lone | earlier, ghost, spoiled], [0, *WEIGHTS.values()], 1)
    return targets * weights[..., None].astype(np.float32)
