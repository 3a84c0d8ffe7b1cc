"""What a format comes to, before anything is made."""

import math
from dataclasses import dataclass, replace

from scanjudge.common.words import counted
from scanjudge.printing.tiling import most_per_page
from scanjudge.tournament.model import Settings
from scanjudge.tournament.results.state import planned_rounds

MOST_GAMES_EACH, MOST_PAGES = 8, 40  # past either, a shorter format is suggested
SHORT_SWISS = 3  # rounds


@dataclass(frozen=True)
class Plan:
    """Without a knockout's deciders. `shorter` is another format, if this one is long."""

    settings: Settings
    rounds: int
    games: int
    pages: int
    shorter: Plan | None = None

    @property
    def words(self) -> str:
        return f"{counted(self.rounds, 'round')}, {counted(self.games, 'game')} and {counted(self.pages, 'page')}"

    @property
    def advice(self) -> str:
        if not self.shorter:
            return ""
        other = self.shorter.settings
        changes = [f"a Swiss of {self.shorter.rounds} rounds"] * (self.shorter.rounds < self.rounds)
        changes += [f"{other.per_page} boards to a page"] * (other.per_page > self.settings.per_page)
        return f"That is long. With {' and '.join(changes)} it is {self.shorter.words}."


def plan_for(settings: Settings, players: int) -> Plan:
    plan = _counted(settings, players)
    other = replace(settings, per_page=max(settings.per_page, min(4, most_per_page(settings.sheet()))))
    many_games = plan.rounds * settings.games_per_pairing > MOST_GAMES_EACH
    if many_games and settings.system != "knockout":
        other = replace(other, system="swiss", rounds=SHORT_SWISS)
    long = (many_games or plan.pages > MOST_PAGES) and other != settings
    return replace(plan, shorter=_counted(other, players)) if long else plan


def _counted(settings: Settings, players: int) -> Plan:
    rounds = planned_rounds(settings, players)
    tables = [players // 2] * rounds
    if settings.system == "knockout":
        tables = [players - 2 ** (rounds - 1), *(2**k for k in range(rounds - 1))]
    games = [count * settings.games_per_pairing for count in tables]
    return Plan(settings, rounds, sum(games), sum(math.ceil(count / settings.per_page) for count in games))
