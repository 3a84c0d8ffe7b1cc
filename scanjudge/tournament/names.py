"""Players' names, tidied and told apart; and players, games and rounds found from what a person types."""

import difflib
import re
import unicodedata
from collections.abc import Mapping, Sequence

from scanjudge.errors import UsageError

MOST_PLAYERS = 1000
LONGEST_NAME = 80
MOST_NUMBERS = 100_000  # in one list
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and the Indic scripts


def tidy(text: str) -> str:
    """On one line with single spaces, and without invisible or control characters."""
    letters = unicodedata.normalize("NFC", " ".join(re.sub(r"\x1b\[[0-9;]*m", "", text).split()))
    kept = (c for c in letters if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(kept).split()).strip(_JOINERS)


def name_key(name: str) -> str:
    """The same for two names that nobody would tell apart on a sheet."""
    return unicodedata.normalize("NFKC", tidy(name)).casefold().replace("’", "'")


def _whole(text: str, what: str) -> str:
    """Bytes that a terminal sent in another encoding arrive as surrogates, which `tidy` would drop."""
    if re.search("[\ud800-\udfff\ufffd]", text):
        raise UsageError(f"{what} has a letter that cannot be decoded: set the terminal to UTF-8, and type it again.")
    return text


def checked_name(name: str, what: str = "A player's name") -> str:
    name = tidy(_whole(name, what))
    if not name:
        raise UsageError(f"{what} is empty: give one.")
    if len(name) > LONGEST_NAME:
        raise UsageError(f"{what} is too long ({name[:30]!r}...): shorten it to {LONGEST_NAME} letters.")
    return name


def checked_names(names: Sequence[str], rows: Sequence[int] | None = None) -> tuple[str, ...]:
    """The names tidied, if they can make an event. `rows` are where they stand in the roster."""
    if len(names) > MOST_PLAYERS:
        raise UsageError(f"The roster has over {MOST_PLAYERS} players: split the event.")
    places: dict[str, list[int]] = {}
    tidied = []
    for row, name in zip(rows or range(1, len(names) + 1), names, strict=True):
        tidied.append(checked_name(name, f"The name in row {row}"))
        places.setdefault(name_key(name), []).append(row)
    for name in tidied:
        *first, last = places[name_key(name)]
        if first:
            where = f"rows {', '.join(map(str, first))} and {last}" if set(first) != {last} else f"row {last} twice"
            raise UsageError(f"{name!r} is in {where} of the roster: tell them apart, with an initial or a class.")
    if len(tidied) < 2:
        raise UsageError(f"The roster has {'one player' if tidied else 'no players'}: give two or more, one in a row.")
    return tuple(tidied)


def numbers_in(lists: Sequence[str], what: str = "games") -> list[int]:
    """From words such as 7 or 7,9 or 13-20."""
    numbers: list[int] = []
    for word in " ".join(lists).replace(",", " ").split() or lists:
        found = re.fullmatch("([0-9]{1,5})(?:-([0-9]{1,5}))?", word)
        if not found or not 0 <= int(found[2] or found[1]) - int(found[1]) < MOST_NUMBERS - len(numbers):
            raise UsageError(f"{word[:40]!r} names no {what}: give their numbers, as in 7 or 7,9 or 13-20.")
        numbers += range(int(found[1]), int(found[2] or found[1]) + 1)
    return numbers


def called(typed: str, names: Mapping[int, str]) -> list[int]:
    """The player with that name, in any case, or else all who have those words in theirs."""
    wanted, keys = name_key(_whole(typed, "The name")), {player: name_key(name) for player, name in names.items()}
    return [player for player, key in keys.items() if key == wanted] or [
        player for player, key in keys.items() if wanted and f" {wanted} " in f" {key.replace(',', '')} "
    ]


def find_player(typed: str, names: Mapping[int, str], among: str = "in this event") -> int:
    if len(found := called(typed, names)) == 1:
        return found[0]
    keys = {player: name_key(name) for player, name in names.items()}
    near = difflib.get_close_matches(name_key(typed), keys.values())
    likely = found or [player for player, key in keys.items() if key in near or len(keys) == 2]
    cure = "say " + " or ".join(repr(names[player]) for player in likely[:4]) if likely else "check the standings"
    raise UsageError(f"{'More than one' if found else 'No'} player {among} is called {tidy(typed)[:40]!r}: {cure}.")
