"""What a simulated cell or link really holds."""

from dataclasses import dataclass, field

import numpy as np

from scanjudge.files.picture import Array
from training.ink.pens import Pen


@dataclass
class Truth:
    """`label` is what the place shows by itself, or None if that is too close to call and is not trained on.

    `sign` names the shape in it, even a rubbed-out one, and `facing` says which way up that is. A `stranger` is no
    player's mark, which only the rest of the sheet may show. `ink` holds points (mm) along the mark. `colour` is its
    hue or its counter's, as BGR, and `build` has the logarithms of its ink's strength, its line's width and its size.
    """

    label: str | None = "empty"
    sign: str = ""
    facing: int | None = 0
    stranger: bool = False
    tags: set[str] = field(default_factory=set)
    ink: Array | None = None
    colour: Array | None = None
    build: Array | None = None
    pen: Pen | None = None

    def drawn(self, ink: Array, pen: Pen, cell: float) -> Truth:
        """Note the ink that a pen has left in a cell of that width."""
        size = max(float(np.ptp(ink, axis=0).max()), 0.1 * cell)
        self.ink, self.pen, self.colour = ink, pen, pen.hue
        self.build = np.log([pen.strength * (1 - min(pen.colour)) + 0.01, min(pen.width, 0.2 * size), size / cell])
        return self


def piece(label: str, colour: Array, size: float = np.nan, stranger: bool = False) -> Truth:
    """A cell that is "filled", or holds a "counter" whose `size` is a share of its width."""
    return Truth(label, label, stranger=stranger, colour=colour, build=np.log([1, 1, size]))


type Truths = dict[str, Truth]
