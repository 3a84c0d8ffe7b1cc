"""The next round of a Swiss. The Dutch system proposes it, and the promises are checked here: everyone plays, nobody
meets twice while that can be avoided, and the bye goes to the lowest player who has sat out the fewest rounds."""

import itertools
import logging
import math
from collections import Counter
from collections.abc import Mapping

import networkx
from caissify_pairings import generate_pairings

from scanjudge.errors import ScanjudgeError
from scanjudge.tournament.model import State
from scanjudge.tournament.storage.records import Records

type Pair = tuple[int, int]
type History = Mapping[int, list[str]]
SECTION = 48  # players that are paired at once: the library needs minutes for 200
logging.getLogger("caissify_pairings").addHandler(logging.NullHandler())  # or its failed tries reach the terminal


def next_round(records: Records, state: State) -> tuple[list[Pair], int | None]:
    """The pairs from the top table down, X first, and the player with the bye."""
    ids, away = records.ids, records.withdrawn | records.absent(records.rounds + 1)
    points = {ids[line.player]: line.points for line in state.standings if ids[line.player] not in away}
    if len(points) < 2:
        raise ScanjudgeError("Fewer than two players are left: there is no round to pair.")
    games = [game for game in state.games if game.status != "cancelled" or not game.called_off]
    tables = {(game.round, game.table, min(ids[game.x], ids[game.o]), max(ids[game.x], ids[game.o])) for game in games}
    meetings = Counter((a, b) for _, _, a, b in tables)
    met, last_met = set(meetings), {(a, b): round for round, _, a, b in sorted(tables)}
    sat = Counter(player for _, player in {(round, p) for round, _, a, b in tables for p in (a, b)})
    opened = ((game.x, game.o) if records.settings.pie else game.holders for game in games)
    held = [(ids[x], ids[o]) for x, o in opened]
    had_x = Counter(x for x, _ in held)
    place = {player: k for k, player in enumerate(points)}
    resting: list[int | None] = [*sorted(points, key=lambda p: (-sat[p], -place[p]))] if len(points) % 2 else [None]
    floats = _floats(records, state)
    colours: dict[int, list[str]] = {player: [] for player in records.names}
    for x, o in held if records.settings.single else ():  # a match gives each player both marks
        colours[x].append("white")
        colours[o].append("black")
    for bye in resting:
        playing = {player: score for player, score in points.items() if player != bye}
        pairs = []
        for section in _sections(playing):
            proposed = _dutch(section, met, colours, floats, state)
            pairs += proposed if _complete(proposed, section, met) else _nearest(section, met, {})
        if len(playing) > SECTION and not _complete(pairs, playing, met):
            pairs = _nearest(playing, met, {})
        if _complete(pairs, playing, met):
            break
    else:
        bye = resting[0]
        staleness = {pair: count * len(points) * state.rounds + last_met[pair] for pair, count in meetings.items()}
        pairs = _nearest({player: score for player, score in points.items() if player != bye}, set(), staleness)
    pairs.sort(key=lambda pair: min(place[pair[0]], place[pair[1]]))
    return [(b, a) if had_x[b] < had_x[a] else (a, b) for a, b in pairs], bye


def _complete(pairs: list[Pair], playing: Mapping[int, float], met: set[Pair]) -> bool:
    everyone = sorted(itertools.chain(*pairs)) == sorted(playing)
    return everyone and not any((min(pair), max(pair)) in met for pair in pairs)


def _sections(playing: Mapping[int, float]) -> list[dict[int, float]]:
    """The players from the top down, in even groups of about one size."""
    ranking, count = list(playing.items()), math.ceil(len(playing) / SECTION)
    cuts = [2 * (k * (len(ranking) // 2) // count) for k in range(count + 1)]
    return [dict(ranking[start:end]) for start, end in itertools.pairwise(cuts)]


def _dutch(playing: Mapping[int, float], met: set[Pair], colours: History, floats: History, state: State) -> list[Pair]:
    players = [
        {"id": p, "name": "", "score": score, "rating": 0, "starting_number": p, "bye_count": 0}
        | {"color_hist": colours[p], "float_history": floats[p]}
        for p, score in playing.items()
    ]
    round = state.rounds + 1
    among = {pair for pair in met if pair[0] in playing and pair[1] in playing}
    tables = generate_pairings("dutch", players, among, round, max(round, state.planned_rounds))
    return [(table["white_id"], table["black_id"]) for table in tables if table["black_id"] is not None]


def _floats(records: Records, state: State) -> dict[int, list[str]]:
    """For each round so far, whether a player met someone with more points ("up") or fewer ("down")."""
    floats: dict[int, list[str]] = {player: [] for player in records.names}
    score = dict.fromkeys(records.names, 0.0)
    for round, games in itertools.groupby(state.games, lambda game: game.round):
        before, moves = dict(score), {}
        for game in (game for game in games if game.status != "cancelled"):
            fixture = records.fixtures[game.number]
            for a, b, won in zip((fixture.x, fixture.o), (fixture.o, fixture.x), game.points or (0, 0), strict=True):
                moves[a] = "none" if before[a] == before[b] else "down" if before[a] > before[b] else "up"
                score[a] += won
        for player in (records.ids[bye.player] for bye in state.byes if bye.round == round):
            moves[player] = "down"
            score[player] += records.settings.games_per_pairing
        for player, history in floats.items():
            history.append(moves.get(player, "none"))
    return floats


def _nearest(playing: Mapping[int, float], barred: set[Pair], staleness: Mapping[Pair, int]) -> list[Pair]:
    """As many pairs as there can be; of those the least stale; and of those the ones with the closest scores."""
    graph, most = networkx.Graph(), len(playing) * round(2 * max(playing.values())) ** 2 + 1
    for a, b in itertools.combinations(sorted(playing), 2):
        if (a, b) not in barred:
            graph.add_edge(a, b, weight=staleness.get((a, b), 0) * most + round(2 * (playing[a] - playing[b])) ** 2)
    return sorted((min(pair), max(pair)) for pair in networkx.min_weight_matching(graph))
