"""Grow honeycombs from likely centres, each predicted by its neighbours. That absorbs tilt, curl and a free hand."""

from collections import deque

import numpy as np

from scanjudge.files.picture import Array
from scanjudge.games.geometry.hexgrid import STEPS

type Place = tuple[int, int]
type Lattice = dict[Place, complex]
"""Each cell's centre in the picture, as x + yj."""
SEED = 0.45  # the least heat of a cell to start from
PLAIN = 0.55  # the least heat of a honeycomb's middling cell
MOST_SEEDS = 150
MISS = 0.3  # how far a centre may be from where it is expected, in steps


def lattices(centres: Array) -> list[Lattice]:
    """The largest in the picture first."""
    points, free = centres[:, 0] + 1j * centres[:, 1], np.ones(len(centres), bool)
    found, tries = [], 0
    for k in np.flatnonzero(centres[:, 2] > SEED).tolist() if len(points) >= 7 else ():
        if free[k] and (tries := tries + 1) <= MOST_SEEDS and (lattice := _seed(points, k, free)):
            before = free.copy()
            lattice = _grown(lattice, points, free)
            found += [lattice] if np.median([centres[k, 2], *centres[before & ~free, 2]]) > PLAIN else []
    return sorted(found, key=lambda lattice: -len(lattice) * pitch_of(lattice) ** 2)


def pitch_of(lattice: Lattice) -> float:
    steps = [
        abs(lattice[r + dr, c + dc] - at)
        for (r, c), at in lattice.items()
        for dr, dc in STEPS
        if (r + dr, c + dc) in lattice
    ]
    return float(np.median(steps))


def _seed(points: Array, k: int, free: Array) -> Lattice | None:
    """A centre and the six nearest to it, if those lie round it as a hexagon's corners do."""
    near = np.argsort(np.abs(points - points[k]))[1:7]
    near = near[np.argsort(np.angle(points[near] - points[k]))]
    steps = points[near] - points[k]
    if (
        not free[near].all()
        or np.abs(np.roll(steps, 1) + np.roll(steps, -1) - steps).max() > 0.4 * np.abs(steps).mean()
    ):
        return None
    free[[k, *near]] = False
    return {(0, 0): complex(points[k]), **dict(zip(STEPS, points[near].tolist(), strict=True))}


def _grown(lattice: Lattice, points: Array, free: Array) -> Lattice:
    waiting = deque(place for place in lattice for place in _around(place))
    while waiting:
        if (place := waiting.popleft()) not in lattice and (guess := _expected(lattice, place)):
            misses = np.where(free, np.abs(points - guess[0]), np.inf)
            if misses[k := misses.argmin()] < MISS * guess[1]:
                lattice[place], free[k] = complex(points[k]), False
                waiting += _around(place)
    return lattice


def _around(place: Place) -> list[Place]:
    return [(place[0] + dr, place[1] + dc) for dr, dc in STEPS]


def _expected(lattice: Lattice, place: Place) -> tuple[complex, float] | None:
    """Where it completes the parallelograms of its neighbours, and how long a step is there."""
    ring, guesses, step = _around(place), [], 0.0
    for a, b in zip(ring, ring[1:] + ring[:1], strict=True):
        opposite = a[0] + b[0] - place[0], a[1] + b[1] - place[1]
        if a in lattice and b in lattice and opposite in lattice:
            guesses.append(lattice[a] + lattice[b] - lattice[opposite])
            step += (abs(lattice[a] - lattice[opposite]) + abs(lattice[b] - lattice[opposite])) / 2
    return (sum(guesses) / len(guesses), step / len(guesses)) if guesses else None
