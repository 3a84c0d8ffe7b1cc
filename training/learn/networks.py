"""The networks that find and read a board."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from scanjudge.vision.read.planes import PAPER
from scanjudge.vision.read.summary import LINK_CLASSES, PARTS

type Layer = tuple[int, int, int, int]  # channels, kernel, stride, padding
LEVELS = [40] * 4 + [PAPER] * 4 + [235] * 4 + [PAPER] * 3 + [100]  # of a view's channels, on clean paper
UNITS = [40] * 4 + [40] * 4 + [100] * 4 + [40] * 3 + [80]  # the change in each that counts as 1


class Convolutions(nn.Sequential):
    """They take a view's bytes as they are, and give a flat row."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        super().__init__()
        channels = len(LEVELS)
        for out, kernel, stride, padding in layers:
            self.extend(
                [nn.Conv2d(channels, out, kernel, stride, padding, bias=False), nn.BatchNorm2d(out), nn.ReLU(True)]
            )
            channels = out
        self.register_buffer("level", torch.tensor(LEVELS, dtype=torch.float32).reshape(1, -1, 1, 1))
        self.register_buffer("gain", 1 / torch.tensor(UNITS, dtype=torch.float32).reshape(1, -1, 1, 1))
        self.folded = False

    def forward(self, views: Tensor) -> Tensor:
        return super().forward(views if self.folded else (views - self.level) * self.gain).flatten(1)

    @torch.no_grad()
    def fold(self) -> None:
        """Move the scaling into the first layer, which has no padding, so that the reader need not do it."""
        self[0].weight *= self.gain
        self[1].running_mean += (self[0].weight * self.level).sum((1, 2, 3))
        self.folded = True


def stack(channels: int, *layers: tuple[int | tuple[int, int], ...]) -> nn.Sequential:
    """Each is like a Layer, and may add a dilation."""
    parts: list[nn.Module] = []
    for out, *window in layers:
        parts += [nn.Conv2d(channels, out, *window, bias=False), nn.BatchNorm2d(out), nn.ReLU(True)]
        channels = out
    return nn.Sequential(*parts)


def _dense(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, outputs, bias=False), nn.BatchNorm1d(outputs), nn.ReLU())


class CellNetwork(nn.Module):
    """A cell's two views give its summary."""

    def __init__(self) -> None:
        super().__init__()
        self.wide = Convolutions(((16, 2, 1, 0), (32, 3, 2, 0), (32, 3, 1, 0), (48, 3, 1, 0)))
        self.close = Convolutions(((24, 2, 1, 0), (48, 3, 2, 0), (56, 3, 1, 0), (80, 3, 1, 0)))
        self.surround, self.ink, self.mix = _dense(48 * 9, 64), _dense(80 * 9, 144), _dense(64 + 144, 192)
        self.head = nn.Linear(192, sum(PARTS))

    def forward(self, wide: Tensor, close: Tensor) -> Tensor:
        return self.head(self.mix(torch.cat([self.surround(self.wide(wide)), self.ink(self.close(close))], 1)))


class LinkNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = Convolutions(((16, 2, 1, 0), (32, 3, 2, 0), (32, 3, 1, 1), (48, 3, 2, 0)))
        self.mix, self.head = nn.Sequential(nn.Linear(48 * 2 * 5, 48), nn.ReLU()), nn.Linear(48, len(LINK_CLASSES))

    def forward(self, views: Tensor) -> Tensor:
        return self.head(self.mix(self.body(views)))


class CentreNetwork(nn.Module):
    """A picture's relief gives the scores of its heat, with each square of 2 x 2 folded into four channels."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = stack(4, (16, 4, 2, 1), (32, 3, 2, 1), (32, 3, 1, 1))
        self.coarse = stack(32, (48, 3, 2, 1), (48, 3, 1, 1), (48, 3, 1, 1), (48, 3, 1, 1), (32, 1, 1, 0))
        self.end, self.head = stack(32, (32, 3, 1, 1)), nn.Conv2d(32, 4, 1)

    def forward(self, relief: Tensor) -> Tensor:
        fine = self.fine(relief / 64 - 2)
        return self.head(self.end(fine + nn.functional.interpolate(self.coarse(fine), scale_factor=2)))
