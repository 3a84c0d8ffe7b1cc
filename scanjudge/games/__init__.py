"""The games: boards as graphs with geometry, and each game's rule and proof."""

import importlib
from collections.abc import Mapping
from functools import lru_cache

from scanjudge.errors import UsageError
from scanjudge.games.board import Board, BoardSpec
from scanjudge.games.rules import Game, Option

NAMES = (
    "hex", "chameleon", "nex", "y", "poly-y", "star", "star-star", "havannah",
    "octagons", "pex", "hecks", "join", "poly-join", "shannon", "gale", "twixt",
)  # fmt: skip
"""A game's place here is its number in the sheet code, so a new one goes last. `catalog` has a module for each."""
MOST_SEED = 2**32 - 2
DEFAULT_SEED = 1
_ALSO_CALLED = {"*star": "star-star", "bridg-it": "gale"}


def game_named(name: str) -> Game:
    """The game, whose module is loaded on first use."""
    if name not in NAMES:
        raise UsageError(f"There is no game called {name!r}: choose one of {', '.join(NAMES)}.")
    game: Game = importlib.import_module(f"{__name__}.catalog.{name.replace('-', '_')}").GAME
    return game


def board_spec(
    name: str, size: int | None = None, seed: int | None = None, options: Mapping[str, int | str | None] | None = None
) -> BoardSpec:
    """Check a choice of board and fill in its defaults. Options that are None, 0 or False count as not given."""
    word = "-".join(name.lower().split())
    game = game_named(_ALSO_CALLED.get(word, word))
    size = game.default_size if size is None else size
    if not isinstance(size, int) or size not in game.sizes:
        raise UsageError(f"{game.title} has no size {size!r}: choose {sizes_in_words(game)}.")
    if seed is not None and game.seeded == "never":
        raise UsageError(f"{game.title} has one board of each size: leave out the seed.")
    if seed is None and game.seeded == "always":
        seed = DEFAULT_SEED
    if seed is not None and not (isinstance(seed, int) and 0 <= seed <= MOST_SEED):
        raise UsageError(f"The seed {seed!r} is out of range: choose a whole number from 0 to {MOST_SEED}.")
    known = {option.name: option for option in game.options}
    given = {key: value for key, value in (options or {}).items() if value}
    if strange := given.keys() - known.keys():
        raise UsageError(f"{game.title} has no option --{min(strange)}: leave it out.")
    numbers = {key: _option_number(known[key], value) for key, value in given.items()}
    spec = BoardSpec(game.name, size, seed, tuple(sorted((key, n) for key, n in numbers.items() if n)))
    board_of(spec)
    return spec


@lru_cache(maxsize=32)
def board_of(spec: BoardSpec) -> Board:
    return game_named(spec.game).build(spec)


def sizes_in_words(game: Game) -> str:
    sizes = list(game.sizes)
    if len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1:
        return f"{sizes[0]} to {sizes[-1]}"
    return ", ".join(map(str, sizes))


def _option_number(option: Option, value: int | str) -> int:
    if isinstance(value, str) and value.lower() in option.choices:
        return option.choices.index(value.lower())
    limit = len(option.choices) or 2**option.bits
    if not isinstance(value, int) or not 0 <= value < limit:
        allowed = "one of " + ", ".join(option.choices) if option.choices else f"a number below {limit}"
        raise UsageError(f"--{option.name} cannot be {value!r}: choose {allowed}.")
    return int(value)
