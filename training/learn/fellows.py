"""The network that sets each cell beside its fellows. It never sees a shape, only how like the others it is."""

import torch
from torch import Tensor, nn

from scanjudge.vision.read.fellows import CLASSES, TRAITS
from scanjudge.vision.read.summary import CONTENTS, SIGNS

WIDTH, HEADS, HEAD, STEPS = 64, 4, 8, 2
STRENGTH, DARKNESS = TRAITS.index("strength"), TRAITS.index("darkness")
PEN, COMPARED = DARKNESS + 1, len(TRAITS)
COMPANY = 8


def compared(evidence: Tensor, shapes: Tensor, near: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """`near` is 1 for neighbours, and -1 for what is no fellow: the cell itself, and any that is left out."""
    cosines, absent = shapes @ shapes.transpose(1, 2) - 1, (-near).relu()
    return evidence, _company(evidence, cosines, 1 - absent), torch.stack([cosines, near.relu(), absent], 1).flatten(2)


def _company(evidence: Tensor, cosines: Tensor, fellow: Tensor) -> Tensor:
    """How many of its player's others there are: in all, and like it in colour, in pen, in shape and in paleness."""
    content, sign = (
        (3 * scores).softmax(2)
        for scores in evidence[..., COMPARED : COMPARED + len(CONTENTS) + len(SIGNS)].split(len(CONTENTS), 2)
    )
    pieces = content[..., 2:4]
    own = torch.cat([sign * (1 - pieces.sum(2, keepdim=True)), pieces], 2)
    player = own @ torch.cat([sign * content[..., 1:2], pieces], 2).transpose(1, 2) * fellow
    colour, pen = (_closeness(evidence[..., :columns]) for columns in (STRENGTH, DARKNESS))
    likenesses = [colour, pen / 3, 20 * cosines, 6 * cosines]
    weights = [player, *(player * likeness.exp() for likeness in likenesses)]
    strength, width, _, darkness = evidence[..., STRENGTH:PEN].split(1, 2)
    for dark in (strength, strength + width, 1.5 * darkness):
        weights.append(player * (3 * (dark - dark.transpose(1, 2)) + 2).sigmoid())
    return (torch.cat([each.sum(2, keepdim=True) for each in weights], 2) + 0.03).log() / 2


def _closeness(points: Tensor) -> Tensor:
    half = points.square().sum(2, keepdim=True) / 2
    return points @ points.transpose(1, 2) - half - half.transpose(1, 2)


class Comparison(nn.Module):
    """Each head picks a cell's fellows by what they are, where they lie, and how like it they are in shape and pen.

    It gives what they are like, how the cell differs from them, and how far it has none.
    """

    def __init__(self) -> None:
        super().__init__()
        self.norm, self.parts = nn.LayerNorm(WIDTH), nn.Linear(WIDTH, HEADS * (3 * HEAD + 1))
        self.head_pen = nn.Parameter(torch.rand(HEADS, 1, PEN) * torch.linspace(0, 1.2, HEADS)[:, None, None])
        self.head_pairs = nn.Parameter(torch.tensor([[2.0, 0], [0.2, 3], [0.2, 0], [0.5, 0]]))
        heard = HEADS * (HEAD + COMPARED + 2)
        self.mix = nn.Sequential(nn.Linear(WIDTH + heard, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH))

    def forward(self, seen: Tensor, traits: Tensor, pairs: Tensor) -> Tensor:
        normed, (sheets, cells, _) = self.norm(seen), seen.shape
        parts = self.parts(normed).reshape(sheets, cells, HEADS, -1).transpose(1, 2)
        asks, shows, values, alone = parts.split((HEAD, HEAD, HEAD, 1), 3)
        pens = traits[..., :PEN] * self.head_pen
        half, ones = pens.square().sum(3, keepdim=True) / 2, torch.ones_like(alone)
        scores = torch.cat([asks / 2, pens, -half, ones], 3) @ torch.cat([shows, pens, ones, -half], 3).transpose(2, 3)
        gains = torch.cat([self.head_pairs * torch.tensor([4.0, 1]), torch.full((HEADS, 1), -1e3)], 1)
        scores = scores + (gains @ pairs).reshape(sheets, HEADS, cells, cells)
        shares = torch.cat([scores, alone], 3).softmax(3)
        alone, traits = shares[..., -1:], traits * ones
        values, usual = (shares[..., :-1] @ torch.cat([values, traits], 3)).split((HEAD, COMPARED), 3)
        heard = torch.cat([values, (traits * (1 - alone) - usual).clamp(-5, 5), alone, (alone + 1e-3).log() / 3], 3)
        return seen + self.mix(torch.cat([normed, heard.transpose(1, 2).flatten(2)], 2))


class SheetNetwork(nn.Module):
    def __init__(self, evidence: int) -> None:
        super().__init__()
        self.start = nn.Sequential(nn.Linear(evidence + COMPANY, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH))
        self.steps = nn.ModuleList(Comparison() for _ in range(STEPS))
        self.norm, self.head = nn.LayerNorm(WIDTH), nn.Linear(WIDTH + evidence, len(CLASSES))

    def forward(self, evidence: Tensor, company: Tensor, pairs: Tensor) -> Tensor:
        seen = self.start(torch.cat([evidence, company], 2))
        for step in self.steps:
            seen = step(seen, evidence[:, None, :, :COMPARED], pairs)
        return self.head(torch.cat([self.norm(seen), evidence], 2))


class Panel(nn.ModuleList):
    """The logarithms of the mean chances of several networks, since one alone has whims."""

    def forward(self, evidence: Tensor, shapes: Tensor, near: Tensor) -> Tensor:
        inputs = compared(evidence, shapes, near)
        return (sum(member(*inputs).softmax(2) for member in self) + 1e-9).log()
