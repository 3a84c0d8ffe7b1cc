"""A knockout's bracket, as its results have filled it in, and what that means for each game that was paired."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scanjudge.tournament.model import ScheduledGame
from scanjudge.tournament.storage.records import Records

NOBODY = ""
type Bracket = tuple[tuple[str | None, ...], ...]
type Match = list[ScheduledGame]


def seeded(players: Sequence[str]) -> list[str]:
    """The first round from the top down. The best two can meet only in the final, and the best get the byes."""
    order = [0]
    while len(order) < len(players):
        order = [seed for better in order for seed in (better, 2 * len(order) - 1 - better)]
    return [players[seed] if seed < len(players) else NOBODY for seed in order]


def matches(games: Iterable[ScheduledGame]) -> list[Match]:
    """The games of two players at one table, by round and table."""
    found: defaultdict[object, Match] = defaultdict(list)
    for game in sorted(games, key=lambda game: (game.round, game.table, game.number)):
        found[game.round, game.table, frozenset((game.x, game.o))].append(game)
    return list(found.values())


def points_in(match: Iterable[ScheduledGame], player: str) -> float:
    return sum(game.points[game.o == player] for game in match if game.points)


class Wanted(NamedTuple):
    """A match, or the `decider` of one, that is yet to be paired."""

    round: int
    table: int
    players: tuple[str, str]
    decider: bool = False


class Knockout:
    """Only a winner goes on, unless the organiser has let a match "stand" whose players are no longer the winners.

    A match of other players than the bracket's is overtaken. It is cancelled if it has not begun or the organiser has
    made it void, and otherwise waits. `asked` has a game of each that waits for no earlier one, and `freed` the games
    whose seats others may take.
    """

    def __init__(self, records: Records, games: Sequence[ScheduledGame]) -> None:
        names, self.each = records.names, records.settings.games_per_pairing
        own = [game for game in games if not game.added]
        entered = {name for game in own for name in (game.x, game.o)} | {names[player] for _, player in records.byes}
        columns: list[Sequence[str | None]] = [seeded([name for name in names.values() if name in entered])]
        row = {name: k for k, name in enumerate(columns[0])}
        paired: defaultdict[tuple[int, int], list[Match]] = defaultdict(list)
        for match in matches(own):
            paired[match[0].round, row[match[0].x] >> match[0].round].append(match)
        words = records.in_force("stand", "replay")
        self.void = {number for entry in words for number in entry.data.get("void", ())}
        let_through = ((entry.data["round"], names[p]) for entry in words for p in entry.data.get("through", ()))
        self.through = {(round - 1, row[name] >> (round - 1)): name for round, name in let_through}
        self.last_played = {name: game.round for game in own if game.begun for name in (game.x, game.o)}
        self.withdrawn = {names[player] for player in records.withdrawn}
        self.withdrawn_at_close = {
            (names[player], round)
            for round, closing in records.closings.items()
            for player in records.find_withdrawn(closing.id)
        }
        self.games = {game.number: game for game in games}
        self.asked: list[int] = []
        self.freed: list[int] = []
        self.wanted: list[Wanted] = []
        self.byes: list[tuple[int, str]] = []
        self._scores: dict[tuple[int, str | None], float] = {}
        self._waiting: set[tuple[int, int]] = set()
        while len(last := columns[-1]) > 1:
            round, pairs = len(columns), enumerate(zip(last[::2], last[1::2], strict=True))
            columns.append([self._onward(round, slot, a, b, paired[round, slot]) for slot, (a, b) in pairs])
        self.columns: Bracket = tuple(map(tuple, columns))
        self.scores = tuple(
            tuple(self._scores.get((round, name)) for name in column) for round, column in enumerate(columns, 1)
        )

    def _onward(self, round: int, slot: int, a: str | None, b: str | None, paired: list[Match]) -> str | None:
        """Who goes on from one place in a round."""
        chosen, winner = self.through.get((round, slot)), None
        for match in paired:
            match[self.each :] = [game._replace(decider=True) for game in match[self.each :]]
            if {match[0].x, match[0].o} != {a, b}:
                self._overtaken(match, slot, (a, b))
        live = next((match for match in paired if {match[0].x, match[0].o} == {a, b}), None)
        rivals = (self.games[game.number] for match in paired if match is not live for game in match)
        if live and not any(game.begun for game in live) and any(game.status == "review" for game in rivals):
            self.games |= {game.number: _cancelled(game, "Put off: another match may stand here.") for game in live}
        elif live:
            winner = self._winner(live, chosen)
        elif NOBODY in (a, b):
            winner = b if a == NOBODY else a
            winner = NOBODY if round > 1 and self._gone(winner, round) else winner
            self.byes += [(round, winner)] if winner else []
        elif a and b and not chosen and (round, slot) not in self._waiting:
            self.wanted.append(Wanted(round, slot + 1, (a, b)))
        if (round, slot) in self._waiting:
            self._waiting.add((round + 1, slot // 2))
            return chosen
        return chosen or winner

    def _gone(self, player: str | None, round: int) -> bool:
        has_left = player in self.withdrawn or (player, round) in self.withdrawn_at_close
        return has_left and self.last_played.get(player or "", 0) <= round

    def _winner(self, match: Match, chosen: str | None) -> str | None:
        """A decider counts only while the games before it leave the match level."""
        players, round = (match[0].x, match[0].o), match[0].round
        both_left = all(self._gone(player, round) for player in players)
        winner, level = None, True
        for k, game in enumerate(match):
            if game.decider and not level:
                game = _cancelled(game, "Not needed: the match is not level.")
            elif chosen and game.status == "missing":
                game = _cancelled(game, f"Not needed: {chosen} goes on, as the organiser decided.")
            elif both_left and game.unplayed:
                game = game._replace(points=(0.0, 0.0), summary="Both players withdrew, and both are out.")
            match[k] = self.games[game.number] = game
            if level and k >= self.each - 1:
                winner, level = _outcome(match[: k + 1])
        if any(game.points for game in match):
            self._scores |= {(round, player): points_in(match, player) for player in players}
        if level and not chosen:
            self.wanted.append(Wanted(round, match[0].table, players, True))
        return winner

    def _overtaken(self, match: Match, slot: int, rightful: tuple[str | None, str | None]) -> None:
        first = match[0]
        who = " and ".join(name for name in (first.x, first.o) if name not in rightful)
        why = f"as things stand, {who} did not come through round {first.round - 1}"
        if not any(game.begun for game in match):
            words = f"{'Put off' if None in rightful else 'Cancelled'}: {why}."
            self.games |= {game.number: _cancelled(game, words) for game in match}
            self.freed += [game.number for game in match if None not in rightful]
        elif first.number in self.void:
            self.games |= {game.number: _cancelled(game, f"It does not count: {why}.") for game in match}
        else:
            ask = (first.round, slot) not in self._waiting
            then = "Does their match stand?" if ask else "It waits for an earlier question."
            words = f"{first.x} and {first.o} have played in round {first.round}, but {why}. {then}"
            for game in match:
                waits = game._replace(status="review", points=None, summary=words, by="", unfinished=False)
                self.games[game.number] = waits
            self.asked += [next(game.number for game in match if game.begun)] * ask
            self._waiting.add((first.round, slot))


def _outcome(match: Match) -> tuple[str | None, bool]:
    """Who goes on, if that is known, and whether it is level. It takes two to play a decider."""
    if any(game.status in ("missing", "review") for game in match):
        return None, False
    x, o = (points_in(match, player) for player in (match[0].x, match[0].o))
    if match[-1].points == (0, 0) and (x == o or match[-1].unplayed):
        return NOBODY, False
    return (None, True) if x == o else (match[0].x if x > o else match[0].o, False)


def _cancelled(game: ScheduledGame, why: str) -> ScheduledGame:
    return game._replace(status="cancelled", points=None, summary=why, by="", unplayed=True, unfinished=False)
