"""What the database holds, as plain data. Everything else about an event is derived from these."""

import gc
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from scanjudge.games.board import BoardSpec
from scanjudge.judging.reading import Reading
from scanjudge.judging.stored import reading_to_json, spec_from_json, spec_to_json
from scanjudge.tournament.model import Paper, Settings


@contextmanager
def suspend_gc() -> Iterator[None]:
    """For building a large event's data, which has no cycles: each collection would only rescan live objects."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Seat(NamedTuple):
    """The place of one game, whose sheet carries its `number`. It need have no players yet."""

    number: int
    round: int
    table: int
    paper: Paper = ""


class Fixture(NamedTuple):
    """A seat with players in it, by their ids. Only decisions after number `since` can have been about them.

    One that is `added` was made by that very decision, and goes if it is undone.
    """

    number: int
    round: int
    table: int
    x: int
    o: int
    since: int = 0
    added: bool = False


class Capture(NamedTuple):
    """When a board was seen, in `seconds` by a `clock`: that of one video, named by its digest, or the server's."""

    clock: str
    seconds: float


class Flags(NamedTuple):
    """The fields of a reading that every game needs, so that the standings need not parse whole readings."""

    ticked: Sequence[str] = ()
    unclear_boxes: Sequence[str] = ()
    no_swap_box: bool | None = None
    numbers: Mapping[str, Sequence[int]] | None = None


@dataclass(frozen=True)
class Scanned:
    """One of the `boards` of a page, as it was read. `digest`, `page` and `board` identify it.

    `reading` and `verdict` are JSON, and empty if nothing was read. A "sheet" is the printed sheet of `game`. A "stray"
    has a board, but counts only once it is assigned. An "unreadable" board is kept only if its page has others.
    `flags` are extracted from `reading` when the row is loaded.
    """

    digest: str
    page: int
    source: str
    kind: Literal["sheet", "stray", "other-event", "no-board", "unreadable"]
    message: str = ""
    game: int | None = None
    reading: str = ""
    verdict: str = ""
    id: int = 0
    board: int = 1
    boards: int = 1
    flags: Flags = field(default=Flags(), compare=False, kw_only=True)

    @cached_property
    def seen(self) -> dict[str, Any]:
        """The reading's JSON, whose marks leave out the empty cells."""
        seen: dict[str, Any] = json.loads(self.reading)
        return seen

    def is_captured_after(self, other: Scanned) -> bool:
        """False where that is unknown, as for any photo."""
        mine, theirs = self.seen.get("capture"), other.seen.get("capture")
        return bool(mine and theirs and mine[0] == theirs[0] and mine[1] > theirs[1])

    @cached_property
    def spec(self) -> BoardSpec:
        return spec_from_json(self.seen["sheet"]["board"] if self.seen["sheet"] else self.seen["board"])


def packed(reading: Reading, capture: Capture | None = None) -> str:
    return json.dumps(reading_to_json(reading) | ({"capture": capture} if capture else {}), separators=(",", ":"))


def settings_to_json(settings: Settings) -> dict[str, Any]:
    return (
        {
            "name": settings.name,
            "board": spec_to_json(settings.board),
            "paper": settings.paper,
            "counters": settings.counters,
            "system": settings.system,
            "single": settings.single,
            "pie": settings.pie,
        }
        | ({"per_page": settings.per_page} if settings.per_page > 1 else {})
        | ({"rounds": settings.rounds} if settings.rounds else {})
    )


def settings_from_json(data: Mapping[str, Any]) -> Settings:
    return Settings(
        name=data["name"],
        board=spec_from_json(data["board"]),
        paper=data["paper"],
        counters=data["counters"],
        system=data["system"],
        single=data["single"],
        pie=data["pie"],
        per_page=data.get("per_page", 1),
        rounds=data.get("rounds"),
    )


@dataclass(frozen=True)
class Entry:
    """A line of the history: a ruling, with its particulars in `data`, or a plain record of something done.

    `latest` is the last scan that had come in by then.
    """

    id: int
    time: str
    kind: str
    text: str
    data: Mapping[str, Any]
    undone: bool = False
    latest: int = 0

    @property
    def is_return(self) -> bool:
        """Whether it brings back a player who was absent or had withdrawn."""
        return self.kind == "join" and "reopened" in self.data


@dataclass(frozen=True)
class Records:
    """`roster` holds the players' names by id, the order of seeding. `byes` are (round, player), as they were paired.

    `pairings` run from the oldest, and may put several pairs in one seat. Once `printed`, they are never made afresh.
    """

    settings: Settings
    roster: Mapping[int, str]
    seats: Mapping[int, Seat]
    pairings: tuple[Fixture, ...]
    byes: tuple[tuple[int, int], ...]
    scans: Mapping[int, Scanned]
    entries: tuple[Entry, ...]
    printed: bool
    ratings: Mapping[int, int]

    def in_force(self, *kinds: str) -> list[Entry]:
        """The entries of these kinds that are not undone, oldest first."""
        return sorted((entry for kind in kinds for entry in self._in_force_by_kind.get(kind, ())), key=attrgetter("id"))

    @cached_property
    def _in_force_by_kind(self) -> dict[str, list[Entry]]:
        by_kind: dict[str, list[Entry]] = {}
        for entry in self.entries:
            if not entry.undone:
                by_kind.setdefault(entry.kind, []).append(entry)
        return by_kind

    @cached_property
    def standing(self) -> list[Fixture]:
        """The pairings that are not undone."""
        undone = {entry.id for entry in self.entries if entry.undone}
        return [f for f in self.pairings if not (f.added and f.since in undone)]

    @cached_property
    def fixtures(self) -> dict[int, Fixture]:
        """Who is in each seat now, by round and number."""
        latest = {f.number: f for f in self.standing}
        return {f.number: f for f in sorted(latest.values(), key=attrgetter("round", "number"))}

    @cached_property
    def ids(self) -> dict[str, int]:
        return {name: player for player, name in self.names.items()}

    @cached_property
    def names(self) -> dict[int, str]:
        return {**self.roster, **{entry.data["player"]: entry.data["name"] for entry in self.in_force("rename")}}

    @cached_property
    def withdrawn(self) -> frozenset[int]:
        return self.find_withdrawn(self.last_entry)

    def find_withdrawn(self, entry_id: int) -> frozenset[int]:
        """Return the players who were withdrawn as of the entry `entry_id`."""
        latest = {e.data["player"]: e.kind for e in self.in_force("withdraw", "join") if e.id <= entry_id}
        return frozenset(player for player, kind in latest.items() if kind == "withdraw")

    @cached_property
    def closings(self) -> dict[int, Entry]:
        """By round, the first entry in force that closed it."""
        return {entry.data["round"]: entry for entry in reversed(self.in_force("close"))}

    @cached_property
    def active(self) -> list[int]:
        return [player for player in self.roster if player not in self.withdrawn]

    def absent(self, round: int) -> frozenset[int]:
        """Who misses a round, and has not arrived after all."""
        return self.absent_by_round.get(round, frozenset())

    @cached_property
    def absent_by_round(self) -> dict[int, frozenset[int]]:
        absent: dict[int, frozenset[int]] = {}
        for entry in self.in_force("absent", "join", "match"):
            for round in several(entry, "round"):
                away, players = absent.get(round, frozenset()), several(entry, "player")
                absent[round] = away.union(players) if entry.kind == "absent" else away.difference(players)
        return absent

    @property
    def last_game(self) -> int:
        """The highest number ever given. Those of a round that was taken back may be on paper, and are not reused."""
        return max([0, *self.seats, *(n for entry in self.in_force("undo") for n in entry.data.get("games", ()))])

    @property
    def last_entry(self) -> int:
        return self.entries[-1].id if self.entries else 0

    @cached_property
    def rounds(self) -> int:
        """How many are paired."""
        return max((fixture.round for fixture in self.standing), default=0)


def several(entry: Entry, what: Literal["game", "player", "round"]) -> list[int]:
    """An entry names one under `what`, or a list under its plural."""
    return [entry.data[what]] if what in entry.data else list(entry.data.get(f"{what}s", ()))
