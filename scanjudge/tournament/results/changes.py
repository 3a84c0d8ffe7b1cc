"""What a decision did to the games, in sentences."""

import itertools
from collections.abc import Iterator, Sequence

from scanjudge.common.words import listed
from scanjudge.tournament.model import ScheduledGame, State
from scanjudge.tournament.results.bracket import matches

AFRESH = "Nothing was printed yet, so the players are paired afresh."
MOST_TOLD = 12


def numbered(numbers: Sequence[int], noun: str = "game") -> str:
    """As in "games 3 and 4"."""
    words = [str(number) for number in numbers]
    return f"{noun}{'s' * (len(words) > 1)} {' and '.join(words) if len(words) < 3 else listed(words, 8)}"


def effects(before: State, after: State) -> list[str]:
    old = {game.number: game for game in before.games}
    fresh = [game for game in after.games if game.number not in old or _seats(old[game.number]) != _seats(game)]
    told = [_paired(match, old.get(match[0].number)) for match in matches(fresh)]
    new = {game.number for game in fresh if game.status == "missing"}
    changed = (
        game
        for game in after.games
        if game.number not in new and old.get(game.number) != game and _news(old.get(game.number)) != _news(game)
    )
    for news, games in itertools.groupby(changed, _news):
        told.append(f"{numbered([game.number for game in games]).capitalize()}: {news}")
    if gone := sorted(old.keys() - {game.number for game in after.games}):
        told.append(f"No longer paired: {numbered(gone)}.")
    if len(told) > MOST_TOLD + 1:
        told[MOST_TOLD:] = [f"There are {len(told) - MOST_TOLD} more changes to the games."]
    return [*told, *_without_a_game(before, after)]


def _seats(game: ScheduledGame) -> tuple[str, str]:
    return game.x, game.o


def _news(game: ScheduledGame | None) -> str:
    if game is None:
        return ""
    words = "To be played." if game.status == "missing" and not game.scan else game.summary
    return " ".join(
        ["Waits for review. " * (game.status == "review") + words, *(f"Warning: {w}" for w in game.warnings)]
    )


def _paired(match: Sequence[ScheduledGame], was: ScheduledGame | None) -> str:
    first, what = match[0], numbered([game.number for game in match])
    words = f"Round {first.round}, table {first.table}, {'a decider, ' * first.decider}{what}"
    words += f": {first.x} (X) plays {first.o}"
    if was and first.paper == "named":
        return f"{words}, on the sheet{'s' * (len(match) > 1)} printed for {was.x} and {was.o}."
    return f"{words}{f', in place of {was.x} and {was.o}' if was else ''}."


def _without_a_game(before: State, after: State) -> Iterator[str]:
    if after.settings.system != "round-robin":
        old_byes, new_byes = set(before.byes), set(after.byes)
        if lost := [bye.player for bye in before.byes if bye not in new_byes and bye.round <= after.rounds]:
            yield f"No longer a bye: {listed(lost, MOST_TOLD)}."
        if given := [bye.player for bye in after.byes if bye not in old_byes]:
            yield f"A bye{'' if after.bracket else ', unless they get an opponent'}: {listed(given, MOST_TOLD)}."
    resting = {bye.player for bye in after.byes if bye.round == after.current and after.settings.round_by_round}
    waiting = [name for name in after.idle if name not in before.idle and name not in resting]
    if waiting and after.current == before.current:
        yield f"No opponent in round {after.current}: {listed(waiting, MOST_TOLD)}."
