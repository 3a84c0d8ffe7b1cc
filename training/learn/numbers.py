"""The two networks that read move numbers, and how they learn."""

from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from scanjudge.files.picture import Array
from scanjudge.vision.read.numbers.digits import (
    AXES,
    BESIDE,
    LINE,
    PARTS,
    PLACES,
    SPOTS,
    STATES,
    WHOLE,
    hinted,
    inked,
    places_of,
)
from training.data.numbers import FINER, KEPT, NO_NUMBER, NOTHING
from training.data.shards import load
from training.learn.descent import descend, save, seeded
from training.learn.networks import stack

EPOCHS = {"spots": 7.0, "digits": 10.0}


class SpotNetwork(nn.Module):
    """A cell's view gives, for each spot, the score that the number is there, its place, size and slope, and BESIDE."""

    def __init__(self) -> None:
        super().__init__()
        self.body = stack(2, (16, 4, 2, 1), (32, 3, 2, 1), (32, 3, 1, 1), (48, 3, 2, 1))
        self.around = stack(48, (48, 3, 1, 1), (48, 3, 1, 2, 2), (48, 3, 1, 1))
        self.mix, self.head = stack(48, (96, 1, 1, 0)), nn.Conv2d(96, 4 + AXES + len(BESIDE), 1)

    def forward(self, views: Tensor) -> Tensor:
        seen = self.body(views)
        return self.head(self.mix(seen + self.around(seen)))


class DigitNetwork(nn.Module):
    """Every column reads the digit that it is in, and each of the PLACES attends to some columns."""

    def __init__(self) -> None:
        super().__init__()
        self.body = stack(
            1, (24, 4, 2, 1), (32, 3, 1, 1), (64, 3, 2, 1), (64, 3, 1, 1), (128, (LINE[0] // 4, 3), 1, (0, 1))
        )
        self.along = stack(128, *((96, (1, 3), 1, (0, step), (1, step)) for step in (1, 2, 4)), (128, 1, 1, 0))
        self.head = nn.Conv2d(128, 1 + PLACES + len(STATES) + PLACES + 10, 1)

    def forward(self, views: Tensor) -> Tensor:
        columns = self.body(views)
        said = self.head(columns + self.along(columns)).flatten(2).float()
        attention = said[:, : 1 + PLACES].softmax(2)
        heard = attention @ said[:, 1 + PLACES :].transpose(1, 2)
        shapes = attention[:, 1:] @ columns.flatten(2).transpose(1, 2).float()
        return torch.cat([heard[:, 0, :-10], heard[:, 1:, -10:].flatten(1), shapes.flatten(1)], 1)


def fit_spots(shards: list[Path], effort: float) -> None:
    rng, data = seeded(), load(shards, ("cells", "spots", "beside", "has"))
    network = SpotNetwork().to(memory_format=torch.channels_last)

    def losses(batch: Array) -> Tensor:
        views, (x, y, size, slope), has = data["cells"][batch], data["spots"][batch].T, _tensor(data["has"][batch])
        for _ in range(rng.choice((0, 2, 1, 3), p=(0.42, 0.42, 0.08, 0.08))):
            views, x, y, slope = np.rot90(views, -1, (1, 2)), -y, x, slope + np.pi / 2
        alone = np.where(data["beside"][batch] == 0, 1, -1) * rng.choice((0, 1, -1), len(batch), p=(0.57, 0.42, 0.01))
        said = network(_tensor(hinted(inked(views), alone))).float().flatten(2)
        columns, rows = (np.arange(SPOTS**2) % SPOTS, np.arange(SPOTS**2) // SPOTS)
        shift = _tensor(np.stack([(at[:, None] + 0.5) * SPOTS - 0.5 - k for at, k in ((x, columns), (y, rows))], 1))
        near = (-shift.square().sum(1) / 0.4).softmax(1)
        scores = functional.pad(said[:, 0], (0, 1)).log_softmax(1)
        missed = torch.where(has > 0, -(near * scores[:, :-1]).sum(1), -scores[:, -1])
        _, off, step, axes, beside = said.split((1, 2, 1, AXES, len(BESIDE)), 1)
        level = _tensor(np.cos(2 * (slope[:, None] - np.arange(AXES) * np.pi / AXES)) * 8).softmax(1)
        each = 2 * (off - shift).abs().sum(1) + 3 * (step[:, 0] - _tensor(size)[:, None]).abs()
        each = each - (level[..., None] * axes.log_softmax(1)).sum(1)
        which = torch.from_numpy(data["beside"][batch])[:, None].expand(-1, SPOTS**2)
        return missed + has * (near * (each + functional.cross_entropy(beside, which, reduction="none"))).sum(1)

    descend(network, losses, len(data["has"]), 256, effort * EPOCHS["spots"], rng)
    save(network, "spots", {"views": (1, 2, *WHOLE)})


def fit_digits(shards: list[Path], effort: float) -> None:
    rng, data = seeded(), load(shards, ("lines", "labels"))
    network, rows = DigitNetwork().to(memory_format=torch.channels_last), np.flatnonzero(data["labels"] != NOTHING)

    def losses(batch: Array) -> Tensor:
        numbers, turned = data["labels"][rows[batch]], rng.random(len(batch)) < 0.2
        with torch.autocast("cpu", enabled=False):
            views = recut(data["lines"][rows[batch]], turned, rng)
        state, length, digits, _ = network(_tensor(inked(views))).float().tensor_split(np.cumsum(PARTS).tolist(), 1)
        states, places = np.where(numbers == NO_NUMBER, 2, turned), places_of(numbers)
        has, truth = places >= 0, torch.from_numpy(places.clip(0))
        each = functional.cross_entropy(digits.reshape(-1, PLACES, 10).transpose(1, 2), truth, reduction="none")
        long = functional.cross_entropy(length, torch.from_numpy(has[:, 1:].sum(1)), reduction="none")
        read = ((each * _tensor(has)).sum(1) + long) * _tensor(states == 0)
        return read + 0.6 * functional.cross_entropy(state, torch.from_numpy(states), reduction="none")

    descend(network, losses, len(rows), 256, effort * EPOCHS["digits"], rng)
    save(network, "digits", {"views": (1, 1, *LINE)})


def recut(kept: Array, turned: Array, rng: Generator, loose: float = 1) -> Array:
    """Views as the reader would cut them, a little off; and bent, so that no number is seen twice."""
    count = len(kept)
    spin, zoom = rng.normal(0, 0.11 * loose, count) + np.pi * turned, np.exp(rng.normal(0, 0.09 * loose, count))
    axes = (
        np.stack([np.cos(spin), np.sin(spin), -np.sin(spin), np.cos(spin)], 1).reshape(-1, 2, 2) * zoom[:, None, None]
    )
    axes += rng.normal(0, loose, axes.shape) * [[0.06, 0], [0.1, 0.04]]
    y, x = np.indices((4, 8)) / np.reshape((3, 7), (2, 1, 1)) - 0.5
    mesh = np.stack([x * (LINE[1] - 1), y * (LINE[0] - 1)], 2)[None] @ axes[:, None]
    mesh += rng.normal(0, loose, (count, 1, 1, 2)) * (1.8, 1.2) + rng.normal(0, 0.8 * loose, mesh.shape)
    mesh = _tensor((mesh * 2 * FINER / KEPT[::-1]).transpose(0, 3, 1, 2))
    grid = functional.interpolate(mesh, LINE, mode="bilinear", align_corners=True).permute(0, 2, 3, 1)
    views = functional.grid_sample(_tensor(kept)[:, None], grid, padding_mode="border", align_corners=False)
    return views[:, 0].round().byte().numpy()


def _tensor(values: Array) -> Tensor:
    return torch.from_numpy(np.array(values, np.float32))
