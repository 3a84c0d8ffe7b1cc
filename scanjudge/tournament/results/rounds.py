"""Which round is in play, and which is the last to have begun."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from scanjudge.tournament.model import ScheduledGame
from scanjudge.tournament.storage.records import Records


class Progress(NamedTuple):
    """The values of `State.current` and `State.begun`."""

    current: int
    begun: int


def compute_progress(records: Records, games: Sequence[ScheduledGame]) -> Progress:
    if records.settings.system == "round-robin":
        return _compute_round_robin_progress(records, games)
    begun = max((game.round for game in games if game.begun or game.scan), default=1)
    if records.settings.system == "swiss":
        return Progress(records.rounds, begun)
    waiting = (game.round for game in games if game.status == "missing" and not game.added)
    return Progress(min(waiting, default=records.rounds), begun)


def _compute_round_robin_progress(records: Records, games: Sequence[ScheduledGame]) -> Progress:
    """Every round is paired from the start, so any game can be played early. Only a majority of tables is evidence.

    The current round is the first open one, unless a later round has such a majority, of two tables or more.
    It has begun once it has a majority, is closed, or has a sheet newer than the close that settled the round before.
    """
    tables: defaultdict[int, set[int]] = defaultdict(set)
    begun_tables: defaultdict[int, set[int]] = defaultdict(set)
    for game in games:
        if game.status != "cancelled" and not game.unplayed:
            tables[game.round].add(game.table)
            if game.begun:
                begun_tables[game.round].add(game.table)
    majority = {round for round, begun in begun_tables.items() if 2 * len(begun) > len(tables[round])}
    reached = max((round for round in majority if len(begun_tables[round]) > 1), default=1)
    open_rounds = {game.round for game in games if game.status == "missing"} - records.closings.keys()
    candidates = {round for round in open_rounds if round >= reached} or open_rounds - majority
    current = min(candidates, default=records.rounds)
    has_begun = current in majority or current in records.closings or _has_sheet_since_close(records, games, current)
    return Progress(current, max(1, current if has_begun else current - 1))


def _has_sheet_since_close(records: Records, games: Sequence[ScheduledGame], round: int) -> bool:
    closings = [entry for entry in records.in_force("close") if entry.data["round"] == round - 1]
    if not closings or any(game.round == round - 1 and game.status in ("missing", "review") for game in games):
        return False
    return any(game.round == round and game.begun and (game.scan or 0) > closings[-1].latest for game in games)
