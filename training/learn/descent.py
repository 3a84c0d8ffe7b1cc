"""Gradient descent by PyTorch, and the saving of what it has learnt."""

import re
import warnings
from collections.abc import Callable

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from scanjudge.files.picture import Array
from scanjudge.vision.networks import MODELS
from training.learn.networks import Convolutions

type Shapes = dict[str, tuple[int, ...]]
RAREST = 0.25  # the share of the epochs in which even the easiest example is seen
MUON_RATE, ADAM_RATE, DECAY, MOMENTUM = 0.004, 0.004, 0.04, 0.9
HALVES = bool(torch.cpu.get_capabilities().get("avx512_bf16"))  # where 16-bit arithmetic is the faster


def seeded(seed: int = 0) -> Generator:
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    return np.random.default_rng(seed)


def descend(
    network: nn.Module, losses: Callable[[Array], Tensor], examples: int, size: int, epochs: float, rng: Generator
) -> None:
    """`losses` gives one for each example of a batch. Easy examples are seen less often, and then count for more.

    The inner layers' steps are made orthogonal (Jordan's Muon), which learns far more in a given time than Adam alone.
    """
    inner = [
        w for name, w in network.named_parameters() if w.ndim > 1 and not {"head", "shapes"} & {*re.split("[._]", name)}
    ]
    adam = torch.optim.AdamW([w for w in network.parameters() if all(w is not v for v in inner)], fused=True)
    speeds = [torch.zeros_like(weights) for weights in inner]
    steps, last, queue, recent = int(epochs * examples / size), np.ones(examples), np.zeros(0, int), []
    for step in range(steps):
        if len(queue) < size:
            chance = (last / last.mean()).clip(RAREST, 1)
            queue = rng.permutation(np.flatnonzero(rng.random(examples) < chance))
        batch, queue = np.sort(queue[:size]), queue[size:]
        with torch.autocast("cpu", torch.bfloat16, enabled=HALVES):
            lost = losses(batch).float()
        last[batch] = lost.detach().numpy()
        loss = (lost * torch.from_numpy(chance.mean() / chance[batch]).float()).mean()
        network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 3, foreach=True)
        pace = min((step + 1) / (0.02 * steps), 1, 1.25 * (1 - step / steps))
        adam.param_groups[0]["lr"] = ADAM_RATE * pace
        adam.step()
        with torch.no_grad():
            for weights, speed in zip(inner, speeds, strict=True):
                way = _orthogonal(weights.grad.lerp(speed.lerp_(weights.grad, 1 - MOMENTUM), MOMENTUM))
                weights.mul_(1 - MUON_RATE * pace * DECAY).sub_(way, alpha=MUON_RATE * pace)
        recent.append(loss.item())
        if (step + 1) % 500 == 0:
            print(
                f"{type(network).__name__}, step {step + 1} of {steps}: loss {np.mean(recent[-500:]):.4f}", flush=True
            )
    network.eval()


def _orthogonal(gradient: Tensor) -> Tensor:
    """Nearly so, by Newton-Schulz steps, and as large as a step of Adam's."""
    matrix = gradient.reshape(len(gradient), -1)
    matrix = (matrix / (matrix.norm() + 1e-9)).to(torch.bfloat16 if HALVES else torch.float32)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = torch.addmm(
            matrix, torch.addmm(square, square, square, beta=-4.775, alpha=2.0315), matrix, beta=3.4445
        )
    return matrix.reshape(gradient.shape) * 0.2 * max(matrix.shape) ** 0.5


def save(network: nn.Module, name: str, inputs: Shapes, free: Shapes | None = None) -> None:
    """`free` has the axes of each input that may have any length: by default its first."""
    for part in network.modules():
        if isinstance(part, Convolutions):
            part.fold()
    axes = {key: {axis: f"n{axis}" for axis in (free[key] if free else (0,))} for key in inputs}
    with warnings.catch_warnings(action="ignore"):
        example, path = tuple(torch.zeros(shape) for shape in inputs.values()), MODELS / f"{name}.onnx"
        torch.onnx.export(network, example, path, dynamo=False, input_names=list(inputs), dynamic_axes=axes)
