"""Real people's pen strokes, from Omniglot (Lake, Salakhutdinov and Tenenbaum, 2015; MIT licence)."""

import gzip
import json
from pathlib import Path

import numpy as np

from training.ink.strokes import Strokes

type Drawings = dict[str, list[Strokes]]
CROSSES = ("Latin/24", "Greek/22", "Early_Aramaic/22")
RINGS = ("Latin/15", "Greek/15", "Early_Aramaic/16")
EITHER = ("Latin/20", "Greek/01", "Greek/03", "Greek/18", "Korean/33", "Balinese/14")
EITHER += tuple(f"Japanese_(katakana)/{number}" for number in (20, 21, 33))
"""These are somebody's x or o as well as a sign of their own, so they teach nothing."""
HELD_OUT = ("Early_Aramaic", "Tagalog")
"""Alphabets that no network sees, to measure it on."""


def load(path: Path) -> Drawings:
    """From gzipped JSON that maps "Alphabet/NN" to drawings, each a list of strokes of [x, y] from -100 to 100."""
    signs = json.loads(gzip.decompress(path.read_bytes()))
    return {
        name: [[np.array([*stroke, stroke[-1]]) / 200 for stroke in drawing] for drawing in drawings]
        for name, drawings in signs.items()
        if name not in EITHER
    }
