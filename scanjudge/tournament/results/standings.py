"""Points, tie-breaks and places. Games are counted, never cells."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from statistics import fmean

from scanjudge.tournament.model import Bye, ScheduledGame, Settings, Standing
from scanjudge.tournament.results.bracket import Bracket

HEAD_TO_HEAD, SONNEBORN_BERGER, BUCHHOLZ = "Head-to-head", "Sonneborn-Berger", "Buchholz"
ROUNDS_WON = "Rounds won"  # which alone decides a knockout's places
TIE_BREAKS = {
    "round-robin": (HEAD_TO_HEAD, SONNEBORN_BERGER),
    "swiss": (BUCHHOLZ, SONNEBORN_BERGER, HEAD_TO_HEAD),
    "knockout": (ROUNDS_WON,),
}


def points_taken(games: Sequence[ScheduledGame]) -> defaultdict[str, dict[str, float]]:
    """What each player took from each opponent with whom they have a result."""
    taken: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for game in games:
        if game.points:
            x, o = game.x, game.o
            taken[x][o] = taken[x].get(o, 0.0) + game.points[0]
            taken[o][x] = taken[o].get(x, 0.0) + game.points[1]
    return taken


def ranked(
    settings: Settings,
    players: Sequence[str],
    games: Sequence[ScheduledGame],
    byes: Sequence[Bye],
    withdrawn: Collection[str],
    bracket: Bracket = (),
) -> tuple[Standing, ...]:
    """The table. Players who share a place stay in the order of seeding. A bye scores once its round has a result."""
    taken = points_taken(games)
    results = Counter(pair for game in games if game.points for pair in zip((game.x, game.o), game.points, strict=True))
    meetings = _count_meetings(games) if BUCHHOLZ in TIE_BREAKS[settings.system] else {}
    begun = {game.round for game in games if game.points}
    rests = Counter(bye.player for bye in byes if bye.round in begun)
    total = {p: float(sum(taken[p].values()) + rests[p] * settings.games_per_pairing) for p in players}

    def measure(name: str, player: str, tied: list[str]) -> float:
        if name == ROUNDS_WON:
            return float(sum(player in column for column in bracket[1:]))
        if name == BUCHHOLZ:
            return float(sum(total[rival] * meetings[player, rival] for rival in taken[player]))
        if name == SONNEBORN_BERGER:
            return float(sum(total[rival] * points for rival, points in taken[player].items()))
        return sum(taken[player][rival] for rival in tied if rival != player)

    breaks: dict[str, dict[str, float | None]] = {player: {} for player in players}
    groups = (
        _split(list(players), _rank_by_progress(bracket, games, withdrawn)) if bracket else _split(list(players), total)
    )
    for name in TIE_BREAKS[settings.system]:
        for tied in groups:
            applies = name != HEAD_TO_HEAD or (
                len(tied) > 1 and all(b in taken[a] for a, b in itertools.combinations(tied, 2))
            )
            for player in tied:
                breaks[player][name] = measure(name, player, tied) if applies else None
        values = {player: breaks[player][name] or 0.0 for player in players}
        groups = [group for tied in groups for group in _split(tied, values)]

    table: list[Standing] = []
    waiting = Counter(player for game in games if game.status == "review" for player in (game.x, game.o))
    for tied in groups:
        rank = len(table) + 1
        for p in tied:
            record = results[p, 1.0], results[p, 0.5], results[p, 0.0]
            table.append(
                Standing(rank, p, sum(record), *record, rests[p], total[p], breaks[p], p in withdrawn, waiting[p])
            )
    return tuple(table)


def _count_meetings(games: Sequence[ScheduledGame]) -> Counter[tuple[str, str]]:
    tables = {(game.round, game.table, min(game.x, game.o), max(game.x, game.o)) for game in games if game.points}
    return Counter(pair for _, _, a, b in tables for pair in ((a, b), (b, a)))


def _rank_by_progress(bracket: Bracket, games: Sequence[ScheduledGame], withdrawn: Collection[str]) -> dict[str, float]:
    """Return a sort value for each player of a knockout, higher for a later round reached.

    One who is out without having played in that round is below those who played in it, and one who is out without
    having played at all is below everyone else.
    """
    contested = (game for game in games if game.begun and (game.scan or game.by != "forfeit") and not game.added)
    last_played = {player: game.round for game in contested for player in (game.x, game.o)}
    reached = {
        player: (round, row) for round, column in enumerate(bracket, 1) for row, player in enumerate(column) if player
    }
    values: defaultdict[str, float] = defaultdict(lambda: -len(bracket))
    for player, (round, row) in reached.items():
        is_out = round < len(bracket) and (player in withdrawn or bracket[round][row // 2] is not None)
        values[player] = round
        if is_out and last_played.get(player, 0) < round:
            values[player] -= 0.5 if player in last_played else len(bracket)
    return values


def with_ratings(
    table: Sequence[Standing], games: Sequence[ScheduledGame], ratings: Mapping[str, int]
) -> tuple[Standing, ...]:
    """A performance is the mean rating of the rated opponents, each plus 400 for a win or minus 400 for a loss."""
    marks: defaultdict[str, list[float]] = defaultdict(list)
    for game in games:
        if game.points and game.by != "forfeit" and game.x in ratings and game.o in ratings:
            for player, rival, points in zip((game.x, game.o), (game.o, game.x), game.points, strict=True):
                marks[player].append(ratings[rival] + 800 * (points - 0.5))
    return tuple(
        replace(
            line,
            rating=ratings.get(line.player),
            performance=round(fmean(own)) if (own := marks[line.player]) else None,
        )
        for line in table
    )


def _split(players: list[str], values: Mapping[str, float]) -> list[list[str]]:
    best_first = sorted(players, key=lambda player: -values[player])
    return [list(tied) for _, tied in itertools.groupby(best_first, values.__getitem__)]
