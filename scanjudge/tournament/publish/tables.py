"""The standings and the games as rows, for every export and screen."""

import itertools
from collections import Counter
from datetime import date
from typing import Any, NamedTuple

from scanjudge.common.words import counted
from scanjudge.games import game_named
from scanjudge.tournament.model import SYSTEM_NAMES, State
from scanjudge.tournament.results.bracket import NOBODY, matches
from scanjudge.tournament.results.standings import (
    BUCHHOLZ,
    HEAD_TO_HEAD,
    ROUNDS_WON,
    SONNEBORN_BERGER,
    TIE_BREAKS,
    points_taken,
)

type Cell = str | int | float
PLAIN_NAMES = {
    HEAD_TO_HEAD: "Against each other",
    BUCHHOLZ: "Opponents' points",
    SONNEBORN_BERGER: "Beaten opponents' points",
}
MEANINGS = {
    HEAD_TO_HEAD: "how they did against each other",
    BUCHHOLZ: "the points of all their opponents",
    SONNEBORN_BERGER: "the points of the opponents they beat, once for each win and half for a draw",
}
LAST_STAGES = {1: "Winner", 2: "Final", 4: "Semi-finals", 8: "Quarter-finals"}


def plain(number: float | None) -> Cell:
    """A whole number without its point, and nothing for None."""
    return "" if number is None else int(number) if number == int(number) else number


def standings_table(state: State) -> list[list[Cell]]:
    """The header, then a row for each player."""
    names, rated = TIE_BREAKS[state.settings.system], any(line.rating for line in state.standings)
    rows: list[list[Cell]] = [["Rank", "Player", "Played", "Wins", "Draws", "Losses", "Byes", "Points", *names, "Note"]]
    rows[0] += ["Rating", "Performance"] * rated
    asked = {question.game for question in state.review if question.kind == "bracket"}
    doubted = {name for game in state.games if game.number in asked for name in (game.x, game.o)}
    for s in state.standings:
        numbers = s.played, s.wins, s.draws, s.losses, s.byes, s.points, *(s.tie_breaks[name] for name in names)
        waiting = "in question" if s.player in doubted else f"{s.in_review} in review" * bool(s.in_review)
        notes = ["withdrew" * s.withdrawn, waiting]
        rows.append([s.rank, s.player, *map(plain, numbers), ", ".join(filter(None, notes))])
        rows[-1] += [plain(s.rating), plain(s.performance)] * rated
    return rows


def shown_table(state: State, top: int | None = None) -> list[list[Cell]]:
    """For people: no tie-break that decided nothing, and no column of draws, byes or notes in which nobody has any.

    With `top` it ends at that place, and with everyone who shares it.
    """
    head, *rows = standings_table(state)
    rows = [row for row, line in zip(rows, state.standings, strict=True) if top is None or line.rank <= top]
    idle = set(TIE_BREAKS[state.settings.system]).difference(deciding(state))
    kept = [
        (PLAIN_NAMES.get(str(column[0]), column[0]), *column[1:])
        for column in zip(head, *rows, strict=True)
        if column[0] not in idle and (column[0] not in ("Draws", "Byes", "Note") or any(column[1:]))
    ]
    return [list(row) for row in zip(*kept, strict=True)]


def deciding(state: State) -> list[str]:
    """The tie-breaks that put one player above another."""
    used = {
        next((name for name, value in a.tie_breaks.items() if value != b.tie_breaks[name]), None)
        for a, b in itertools.pairwise(state.standings)
        if a.rank != b.rank and (a.points == b.points or state.bracket)
    }
    return [name for name in TIE_BREAKS[state.settings.system] if name in used]


def explanation(state: State) -> str:
    if state.bracket:
        neighbours = itertools.pairwise(state.standings)
        has_no_show = any(
            a.rank != b.rank and (a.tie_breaks[ROUNDS_WON] or 0) <= (b.tie_breaks[ROUNDS_WON] or 0)
            for a, b in neighbours
        )
        return (
            "Places go by the round that was reached."
            + " Those who went out without playing are placed lower." * has_no_show
        )
    meanings = [MEANINGS[name] for name in deciding(state)]
    return f"Players with equal points are placed by {'; then by '.join(meanings)}." if meanings else ""


def stage_name(state: State, column: int) -> str:
    """What a column of the bracket is called."""
    return LAST_STAGES.get(len(state.bracket[column]), f"Round {column + 1}")


def nobody(column: int) -> str:
    """The word for an empty place in a column of the bracket."""
    return "nobody" if column else "bye"


def bracket_rounds(state: State) -> list[dict[str, Any]]:
    """For a page: each column's `name` and its `matches`. Those hold each place's `player`, `score` and `note`."""
    rounds = []
    for k, (names, scores) in enumerate(zip(state.bracket, state.scores, strict=True)):
        onward = state.bracket[k + 1] if len(names) > 1 else names
        places = [
            {"player": name or "", "score": plain(score), "won": bool(name) and name == onward[row // 2]}
            | {"note": nobody(k) * (name == NOBODY)}
            for row, (name, score) in enumerate(zip(names, scores, strict=True))
        ]
        rounds.append({"name": stage_name(state, k), "matches": [places[n : n + 2] for n in range(0, len(places), 2)]})
    return rounds


def format_of(state: State) -> str:
    settings, board = state.settings, state.settings.board
    system = SYSTEM_NAMES[settings.system]
    facts = [game_named(board.game).caption(board), system[0].upper() + system[1:]]
    return " · ".join([*facts, "single games" if settings.single else "two-game matches", *["pie rule"] * settings.pie])


def today() -> str:
    now = date.today()
    return f"{now.day} {now:%B %Y}"


def progress_of(state: State) -> str:
    """What keeps the standings from being final, if anything. Games in rounds that have not begun are not counted."""
    waiting = Counter(game.status for game in state.unsettled if game.round <= state.begun)
    counts = {"with no result": waiting["missing"], "waiting for review": waiting["review"]}
    if told := [f"{counted(count, 'game')} {words}" for words, count in counts.items() if count]:
        return " ".join([f"Not final: {' and '.join(told)}.", *state.disputes])
    if state.bracket and state.bracket[-1][0] == NOBODY:
        return "Nobody has won: the last players are out."
    unfinished = state.unsettled or state.rounds < state.planned_rounds
    return f"After round {state.begun} of {state.planned_rounds}." if unfinished else ""


class Entry(NamedTuple):
    """A cell of a cross table, and the first game that it stands for."""

    text: str = ""
    game: int | None = None
    title: str = ""


def cross_table(state: State) -> tuple[list[str], list[list[Entry]]]:
    """Its heads, and each player's row. A round robin has a column a player, and the others a column a round."""
    number = {line.player: k for k, line in enumerate(state.standings, 1)}
    by_round = state.settings.round_by_round
    columns = range(1, (state.rounds if by_round else len(number)) + 1)
    cells = {(bye.player, bye.round): Entry("bye") for bye in state.byes if by_round}
    for match in matches(state.games):
        for player, taken in points_taken(match).items():
            [(rival, points)] = taken.items()
            text = f"{plain(points)} v {number[rival]}" if by_round else str(plain(points))
            at = player, match[0].round if by_round else number[rival]
            if earlier := cells.get(at):
                cells[at] = Entry(f"{earlier.text}, {text}", earlier.game, f"{earlier.title}, and {rival}")
            else:
                cells[at] = Entry(text, match[0].number, f"against {rival}")
    heads = [f"Round {k}" if by_round else str(k) for k in columns]
    return heads, [[cells.get((player, k), Entry()) for k in columns] for player in number]


def games_table(state: State) -> list[list[Cell]]:
    rows: list[list[Cell]] = [["Game", "Round", "Table", "Held X", "Held O", "Points for X", "Points for O", "Result"]]
    for game in state.games:
        step = -1 if game.swapped else 1
        points = map(plain, (game.points or (None, None))[::step])
        rows.append([game.number, game.round, game.table, *game.holders, *points, game.summary])
    return rows
