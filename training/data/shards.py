"""Labelled scenes in seeded shards, which are kept on disk between runs."""

from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from scanjudge.games import NAMES, board_of, board_spec, game_named
from scanjudge.pipeline.pool import keep_freed_memory
from scanjudge.sheets.sheet import Sheet
from training.data.labels import Scene
from training.data.numbers import number_scene
from training.data.scenes import cell_scene, link_scene
from training.ink import digits, omniglot
from training.ink.signs import Signs
from training.unmarked.scenes import unmarked_scene

SHARD = 10_000  # cells or links, and the rest of the last scene
HELD_OUT = 1000  # the first seed of the shards that nothing learns from
OTHER_CELL_GAMES = ("y", "poly-y", "star", "star-star", "havannah", "octagons", "pex", "hecks", "hecks", "poly-join")


def start_worker() -> None:
    cv2.setNumThreads(1)
    keep_freed_memory()


@cache
def sheets_for(kind: str) -> list[Sheet]:
    """The sheets that scenes are cut from. One that is listed twice is used twice as often."""
    twixt = [board_spec("twixt", n) for n in (8, 12, 12, 16, 24, 24)]
    if kind == "links":
        return [Sheet(spec) for spec in [*(board_spec("gale", n) for n in (3, 4, *[5] * 6, 7, 7, 10)), *twixt]]
    others = [board_spec(name) for name in OTHER_CELL_GAMES]
    others += [
        board_spec("octagons", 5),
        board_spec("pex", 4),
        board_spec("hecks", 110, 7),
        board_spec("star-star", 10),
    ]
    others += [board_spec("hex", n, options={"intersections": 1}) for n in (6, 13)]
    others += [board_spec("shannon"), board_spec("shannon", 6, 3)]
    hexes = [board_spec("hex", n) for n in (3, 4, *[5] * 16, 6, 7, 7, 7, 9, 9, *[11] * 13, 13, 14, 19, 19)]
    counted = [board_spec("hex", n) for n in (3, 5, 5, 5, 5, 7, 7, 7, 11, 11, 11, 14)] + others
    extremes = [board_spec(name, game_named(name).sizes[end]) for name in NAMES for end in (0, -1)]
    rare = [spec for spec in (*extremes, board_spec("hex", 9, options={"inner": 5})) if board_of(spec).cells]
    small = [Sheet(board_spec("hex", n), per_page=per) for n, per in ((5, 2), (5, 4), (5, 4), (5, 6), (7, 4), (9, 2))]
    if kind == "numbers":
        return [*map(Sheet, hexes + hexes[-20:] + others), *small]
    inked = [*map(Sheet, hexes + others + twixt[1:5]), *small]
    return [*inked * 3, *map(Sheet, rare), *(Sheet(spec, counters=True) for spec in counted)]


@cache
def signs_in(strokes: Path, held_out: bool = False) -> Signs:
    return Signs(omniglot.load(strokes), held_out)


digits_in = cache(digits.load)


def make_shard(kind: str, seed: int, folder: Path, strokes: Path, mnist: Path) -> Path:
    """Of "cells", "links", "numbers" or "unmarked" boards; or "unseen" cells, whose real signs are all held out."""
    path = folder / f"{kind}-{seed}.npz"
    if not path.exists():
        rng, signs = np.random.default_rng([seed, *kind.encode()]), signs_in(strokes, kind == "unseen")
        real = digits_in(mnist, "train" if seed < HELD_OUT else "t10k") if kind == "numbers" else []
        scenes: list[Scene] = []
        while sum(len(scene["labels"]) for scene in scenes) < SHARD:
            if scene := _scene(kind, signs, real, rng):
                scenes.append(scene | {"first": np.arange(len(scene["labels"])) == 0})
        folder.mkdir(parents=True, exist_ok=True)
        np.savez(path.with_suffix(".part.npz"), **{key: np.concatenate([s[key] for s in scenes]) for key in scenes[0]})
        path.with_suffix(".part.npz").replace(path)
    return path


def _scene(kind: str, signs: Signs, real: digits.Real, rng: Generator) -> Scene | None:
    if kind == "unmarked":
        return unmarked_scene(signs, rng)
    sheets = sheets_for(kind)
    sheet = sheets[rng.integers(len(sheets))]
    if kind == "numbers":
        return number_scene(sheet, signs, real, rng)
    return (link_scene if kind == "links" else cell_scene)(sheet, signs, rng)


def load(paths: Sequence[Path], keys: Collection[str] = ()) -> Scene:
    """All their scenes in turn: just these `keys`, or all but the crops. "first" is true where one begins."""
    shards = [np.load(path) for path in paths]
    keys = keys or [key for key in shards[0] if key not in ("reliefs", "heats")]
    return {key: np.concatenate([shard[key] for shard in shards]) for key in keys}
