"""Every sign that a hand may write in a cell, and one writer's way with it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from scanjudge.files.picture import Array
from training.ink import glyphs, letterforms, omniglot, strokes
from training.ink.strokes import Strokes

MARKS = {"X": "X", "curly x": "X", "joined x": "X", "looped x": "X", "O": "O", "written o": "O"}
"""Whose mark each form is."""
ROUND = (*MARKS, "filled", "counter")
"""These are the same whichever way they face."""
NUMBERS = tuple(map(str, range(10, 60)))
INVENTED = tuple(f"invented {k}" for k in range(80))
FACINGS = [np.diag([x, y])[:, ::order] for order in (1, -1) for y in (1, -1) for x in (1, -1)]
"""Points @ one of these are turned or mirrored. Its index has 1 for x mirrored, 2 for y, and 4 for a swap."""
UPRIGHT, UPSIDE_DOWN, SIDEWAYS = 0, 3, 5
_FORMS = {
    "curly x": letterforms.curly_x,
    "joined x": letterforms.joined_x,
    "looped x": letterforms.looped_x,
    "written o": letterforms.written_o,
}


@dataclass(frozen=True)
class Sign:
    """A sign as one writer makes it: each go is one of their `models`, bent by about `wild`."""

    name: str
    models: list[Strokes]
    facing: int
    wild: float

    def go(self, rng: Generator) -> Strokes:
        model = self.models[rng.integers(len(self.models))]
        return [stroke @ FACINGS[self.facing] for stroke in strokes.varied(model, rng, self.wild)]


@dataclass(frozen=True)
class Signs:
    """With `held_out`, the real signs are only those of the alphabets that are kept from training."""

    real: omniglot.Drawings
    held_out: bool = False

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each sign that the cell network learns to tell from all others."""
        return {
            name: k for k, name in enumerate(dict.fromkeys((*ROUND, *glyphs.NAMES, *NUMBERS, *INVENTED, *self.real)))
        }

    def mark(self, player: str, rng: Generator, wild: float, facing: int) -> Sign | None:
        """None for a writer whose crosses or rings are each drawn afresh."""
        kind, forms = rng.random(), [name for name in _FORMS if MARKS[name] == player]
        if kind < 0.5:
            return None
        if kind < 0.6:
            names = self._allowed(omniglot.CROSSES if player == "X" else omniglot.RINGS)
            return Sign(player, self._drawn(names[rng.integers(len(names))], rng), facing, wild)
        return self.sign(player if kind < 0.68 else str(rng.choice(forms)), rng, wild, facing)

    def other(self, rng: Generator, wild: float, facing: int) -> Sign:
        """Anything but an x or an o."""
        families = (glyphs.CAPITALS, glyphs.SMALL, "123456789", glyphs.PUNCTUATION, "?", "".join(glyphs.LOOKALIKES))
        families += (glyphs.DOODLES, INVENTED, self._others)
        odds = (0,) * 8 + (1,) if self.held_out else (0.27, 0.06, 0.1, 0.08, 0.04, 0.1, 0.05, 0.06, 0.24)
        names = list(families[rng.choice(len(families), p=odds)])
        return self.sign(names[rng.integers(len(names))], rng, wild, facing)

    def sign(self, name: str, rng: Generator, wild: float, facing: int, form: int | None = None) -> Sign:
        """`form` stands for a writer, who makes a letter or a digit in the same way each time."""
        if name in self.real:
            return Sign(name, self._drawn(name, rng), facing, wild)
        forms = [int(rng.integers(10**6)) if form is None else form]
        if form is None and rng.random() < 0.15:  # some have two ways with one letter
            forms.append(forms[0] + 1)
        return Sign(name, [_model(name, rng, wild, each) for each in forms * int(rng.integers(1, 4))], facing, wild)

    @cached_property
    def _others(self) -> list[str]:
        return self._allowed([name for name in self.real if name not in omniglot.CROSSES + omniglot.RINGS])

    def _allowed(self, names: list[str] | tuple[str, ...]) -> list[str]:
        return [name for name in names if name.startswith(omniglot.HELD_OUT) == self.held_out]

    def _drawn(self, name: str, rng: Generator) -> list[Strokes]:
        drawings = self.real[name]
        return [drawings[k] for k in rng.integers(len(drawings), size=rng.choice((1, 1, 2, 3)))]


def _model(name: str, rng: Generator, wild: float, form: int) -> Strokes:
    own = np.random.default_rng(form)
    if name in ("X", "O"):
        return (strokes.cross if name == "X" else strokes.ring)(own, wild)
    if name in INVENTED:
        return glyphs.invented(INVENTED.index(name), rng, wild)
    if name in _FORMS:
        return _fitted([stroke @ [[1, 0], [own.normal(-0.08, 0.16), 1]] for stroke in _FORMS[name](own)])
    shape = glyphs.glyph(name, rng, wild, form) if name in glyphs.NAMES else glyphs.text(name, rng, wild, form)
    return _fitted(shape, 1 if name in glyphs.NAMES else len(name) ** 0.35)


def _fitted(shape: Strokes, size: float = 1) -> Strokes:
    points: Array = np.concatenate(shape)
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    return [(stroke - middle) * size / np.ptp(points, axis=0).max() for stroke in shape]
