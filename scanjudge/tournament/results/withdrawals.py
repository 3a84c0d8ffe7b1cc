"""What a withdrawal or an absence does to a player's games. That is fixed when it is recorded."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from scanjudge.tournament.model import ScheduledGame
from scanjudge.tournament.results.filing import Filing
from scanjudge.tournament.storage.records import Entry, Fixture, Records, several


class Withdrawals:
    """A withdrawal's entry holds whether the player had `played`, and the `games` that stay lost even if they come
    back, unless the entry of their return has them as `reopened`. Only `games` is always there. A return adds to it
    the games of the rounds that are closed.

    An absence cancels the games of its rounds, unless a return has them as `resumed`. It lists as `forfeited` those of
    a match that had begun. With no such list it is from before version 3, when all were forfeited.
    """

    def __init__(self, records: Records, filing: Filing, ruled: set[int]) -> None:
        self.records, self._filing, self._ruled = records, filing, ruled
        self.absences: dict[tuple[int, int], list[Entry]] = {}  # by round and player
        for entry in records.in_force("absent"):
            for key in itertools.product(several(entry, "round"), several(entry, "player")):
                self.absences.setdefault(key, []).append(entry)
        self.spells: defaultdict[int, list[tuple[Entry, Entry | None]]] = defaultdict(list)
        for entry in records.in_force("withdraw", "join"):
            spells = self.spells[entry.data["player"]]
            if entry.kind == "withdraw":
                spells.append((entry, None))
            else:
                spells[:] = [(left, back or entry) for left, back in spells]
        self.resumed = {n: entry.id for entry in records.in_force("join") for n in entry.data.get("resumed", ())}
        self._ever_away = {*self.spells, *(player for _, player in self.absences)}

    @cached_property
    def have_played(self) -> set[int]:
        over = self._ruled | {
            number for number, views in self._filing.games.items() if any(view.over for view in views)
        }
        return {p for f in self.records.fixtures.values() if f.number in over for p in (f.x, f.o)}

    def settling(self, fixture: Fixture) -> Entry | None:
        """The first withdrawal or absence that holds for a game."""
        if fixture.x not in self._ever_away and fixture.o not in self._ever_away:
            return None
        holding = (
            left
            for left, back in (*self.spells[fixture.x], *self.spells[fixture.o])
            if not back
            or (
                left.id > fixture.since
                and fixture.number in left.data["games"]
                and fixture.number not in back.data.get("reopened", ())
            )
        )
        absences = (
            entry
            for player in (fixture.x, fixture.o)
            for entry in self.absences.get((fixture.round, player), ())
            if entry.id > max(fixture.since, self.resumed.get(fixture.number, 0))
        )
        return min((*holding, *absences), key=lambda entry: entry.id, default=None)

    def cancels(self, left: Entry) -> bool:
        """One who leaves a round robin with no result is as if never entered."""
        if self.records.settings.system != "round-robin" or left.kind != "withdraw":
            return False
        return not (left.data["played"] if "played" in left.data else left.data["player"] in self.have_played)

    def excuses(self, left: Entry, number: int) -> bool:
        """Whether it is an absence that costs no loss in that game."""
        return left.kind == "absent" and number not in left.data.get("forfeited", [number])

    def unplayed(self, game: ScheduledGame, left: Entry) -> ScheduledGame:
        away = [name for name in (game.x, game.o) if self.records.ids[name] in several(left, "player")]
        who, game, both = " and ".join(away), game._replace(unplayed=True), len(away) == 2
        why = "withdrew" if left.kind == "withdraw" else f"miss{'' if both else 'es'} this round"
        if self.cancels(left) or self.excuses(left, game.number):
            return game._replace(status="cancelled", summary=f"Cancelled: {who} {why}.")
        points = float(game.x not in away), float(game.o not in away)
        summary = f"{who} {why}, and forfeit{'' if both else 's'}."
        return game._replace(status="done", points=points, summary=summary, by="forfeit")

    def stranded(self) -> Iterator[tuple[int, int]]:
        """The round and the player, wherever an absence has taken somebody's opponent."""
        for f in self.records.standing if self.absences else ():
            if (left := self.settling(f)) and self.excuses(left, f.number):
                yield from ((f.round, player) for player in (f.x, f.o) if player not in several(left, "player"))
