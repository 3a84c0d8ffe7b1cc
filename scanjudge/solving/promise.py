"""Which moves look best, from the board as a circuit whose wires are a player's links. It only orders the search."""

import numpy as np

from scanjudge.solving.links import Links

LINK = 0.5  # how well a link conducts, where touching is 1
LEAK = 1e-6


def circuit(links: Links) -> tuple[float, dict[int, float]]:
    """The current from side to side, and the share of it that passes through each place."""
    places = list(links.linked)
    index = {place: k for k, place in enumerate(places)}
    count = len(places)
    flat = [0.0] * (count * count)
    for k, row in enumerate(links.linked.values()):
        base = k * count
        for other, areas in row.items():
            flat[base + index[other]] = 1.0 if 0 in areas else LINK
    wires = np.array(flat).reshape(count, count)
    start, end = index[links.grid.start], index[links.grid.end]
    laws = np.diag(wires.sum(1) + LEAK) - wires
    laws[end, end] += 1e6
    volts = np.linalg.solve(laws, np.eye(1, count, start)[0])
    shares = (wires * np.abs(volts[:, None] - volts)).sum(1) / 2
    return round(1 / float(volts[start]), 4) + 1e-4, dict(zip(places, shares.round(4).tolist(), strict=True))
