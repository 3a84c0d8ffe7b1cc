"""What a column's header says that it holds. The words only spare a question: where none is known, one is asked."""

import re
from typing import Literal, NamedTuple

from scanjudge.tournament.names import name_key
from scanjudge.tournament.roster.words import ADULT, BARE, FAMILY, GIVEN, HALF, NAME, PLAYER, THING


class Heading(NamedTuple):
    """`rank` orders the headers that are known letter for letter, and is None for the rest."""

    holds: Literal["name", "given", "family", "other", "unknown"]
    rank: int | None = None
    half: bool = False
    of_player: bool = False


def heading_key(cell: str) -> str:
    """A header without its case, punctuation or remark in brackets."""
    key = name_key(cell)
    return re.sub(r"[\W_]", "", re.sub(r"(?<=\w)\s*[(\[].*[)\]]|'s\b", "", key))


def heading(cell: str) -> Heading:
    key, words = heading_key(cell), re.findall(r"[^\W\d_]+", name_key(re.sub("(?<=[a-z])(?=[A-Z])", " ", cell)))
    if any(map(ADULT.match, words)):
        return Heading("other")
    runs = {"".join(words[k : k + n]) for k in range(len(words)) for n in (1, 2, 3)}
    named, of_player = not runs.isdisjoint(NAME), not runs.isdisjoint(PLAYER)
    said = runs if named or len(words) == 1 else runs.difference(BARE)
    given, family = (not said.isdisjoint(part) for part in (GIVEN, FAMILY))
    for holds, known in (("given", GIVEN), ("family", FAMILY), ("name", NAME + PLAYER)):
        if key in known and (holds != "name" or given == family or "".join(words) == key):
            return Heading(holds, known.index(key), key in HALF, of_player)  # type: ignore[arg-type]
    if any(map(THING.fullmatch, words)) and not (of_player and named and "middle" not in words):
        return Heading("other")
    listing = re.search(r"[,&/+]|\b(and|und|et|y|e|en|och|og|i)\b", name_key(cell)) or key in (
        "nomprénom",
        "namevorname",
    )
    if given != family and not (named and listing):
        return Heading("given" if given else "family")
    return Heading("name" if named or given else "unknown", None, False, of_player)


def says_name(cells: list[str]) -> bool:
    return any(key in HALF or ("name" in key and key in NAME + GIVEN + FAMILY) for key in map(heading_key, cells))


def is_ordinal(cell: str) -> bool:
    """Whether a header names one of a Spanish or Portuguese pair of surnames."""
    return bool(re.search(r"[12]|\b(primer|segundo|paterno|materno)", name_key(cell)))
