"""What is known about an unfinished game, as plain data."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from scanjudge.common.frozen import FrozenDict
from scanjudge.games.board import Player
from scanjudge.games.rules import Claim


@dataclass(frozen=True)
class Plan:
    """A proof as a player would draw it.

    After the `first` move, if one is needed, the `groups` of marks are joined by one cell of each of the `bridges`,
    and by play within each of the `areas`. No two of those share a cell.
    """

    player: Player
    first: str | None
    groups: tuple[str, ...]
    bridges: tuple[tuple[str, ...], ...]
    areas: tuple[tuple[str, ...], ...]

    @classmethod
    def of(cls, player: Player, first: str | None, groups: Iterable[str], areas: Sequence[tuple[str, ...]]) -> Plan:
        bridges, larger = (tuple(area for area in areas if area and (len(area) == 2) == two) for two in (True, False))
        return cls(player, first, tuple(groups), bridges, larger)


@dataclass(frozen=True)
class Solution:
    """Who wins with best play if X, or O, moves next; None where that is not proved. It holds under every reading.

    `finding` says it in words. `play` has a winning move for a player who wins by moving next, and `turn` is whose
    turn it is, if that is known. `really_lost` is about the player who resigned. `lacks` says why something is
    not proved. `certificate` is JSON that has passed the checker, and `plan` draws the chief proof in it.
    `decisive` has the doubtful cells to ask about, if the winner or the turn depends on them.
    """

    finding: str
    x_first: Player | None = None
    o_first: Player | None = None
    play: Mapping[Player, str | None] = field(default_factory=lambda: FrozenDict(X=None, O=None))
    turn: Player | None = None
    really_lost: bool | None = None
    lacks: Literal["effort", "cells", "sides"] | None = None
    plan: Plan | None = None
    certificate: str | None = field(default=None, repr=False)
    decisive: tuple[str, ...] = ()

    @property
    def winner(self) -> Player | None:
        """Who wins whoever moves next."""
        return self.x_first if self.x_first == self.o_first else None

    def to_json(self) -> dict[str, Any]:
        return {
            "x_first": self.x_first,
            "o_first": self.o_first,
            "winner": self.winner,
            "play": dict(self.play),
            "turn": self.turn,
            "really_lost": self.really_lost,
            "finding": self.finding,
            "decisive": list(self.decisive),
        }


@dataclass(frozen=True)
class Gap:
    """A jump in a claimed chain, between two cells or to a side. `holds` is None if neither is proved.

    `decisive` has the doubtful cells that it needs, if it holds only in some readings.
    """

    ends: tuple[str, str]
    holds: bool | None
    area: tuple[str, ...] = ()
    decisive: tuple[str, ...] = ()


@dataclass(frozen=True)
class LinkedClaim(Claim):
    """A claim with its gaps examined. `shared` has the cells that two of the `links` need, and `plan` draws them."""

    links: tuple[Gap, ...] = ()
    shared: tuple[str, ...] = ()
    plan: Plan | None = None

    def to_json(self) -> dict[str, Any]:
        links = [{"ends": list(gap.ends), "holds": gap.holds, "area": list(gap.area)} for gap in self.links]
        return {"links": links, "shared": list(self.shared)}
