"""A tournament in words, for a terminal."""

import itertools
import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import click

from scanjudge.cli.options import tell
from scanjudge.common.words import counted, printable
from scanjudge.report.text import WIDTH, quoted
from scanjudge.tournament import Action, Decision, Plan, Question, Receipt, ScheduledGame, Settings, State
from scanjudge.tournament.model import SYSTEM_NAMES
from scanjudge.tournament.publish.pairing_list import Seating, columns
from scanjudge.tournament.publish.tables import explanation, format_of, shown_table
from scanjudge.tournament.results.changes import AFRESH

MOST_MISSING = 12  # games that a summary lists
_ACCOUNTS = {
    "counted": "counted",
    "repeat": "repeated",
    "playing": "still being played",
    "review": "for review",
    "unused": "unused",
    "set-aside": "set aside",
    "other-event": "from another event",
    "no-board": "with no board",
    "unreadable": "unreadable",
}


def say(*lines: str) -> None:
    click.echo("\n".join(map(printable, lines)))


def note(*notes: str) -> None:
    for message in notes:
        tell(f"Note: {message}")


def command(name: str, folder: Path, *words: object) -> str:
    """As it must be typed."""
    place = f"./{folder}" if str(folder).startswith("-") else str(folder)
    return " ".join(["scanjudge tournament", name, *(quoted(str(word)) for word in (place, *words))])


def shortened(lines: list[str], most: int | None) -> list[str]:
    return lines if most is None or len(lines) <= most + 1 else [*lines[:most], f"  and {len(lines) - most} more"]


def plan(planned: Plan, players: int, alone: bool) -> list[str]:
    """`alone` says that nothing will be made."""
    lines = [f"A {SYSTEM_NAMES[planned.settings.system]} of {players} players comes to {planned.words}."]
    if planned.shorter:
        other, where = planned.shorter.settings, "" if alone else ", in a new folder"
        flags = [f"--system swiss --rounds {other.rounds}"] * (planned.shorter.rounds < planned.rounds)
        flags += [f"--per-page {other.per_page}"] * (other.per_page > planned.settings.per_page)
        lines += [planned.advice, f"For that, use {' '.join(flags)}{where}."]
    return lines


def introduction(state: State) -> list[str]:
    seeding = "by rating" if any(line.rating for line in state.standings) else "in the roster's order"
    players = f"{len(state.standings)} players, seeded {seeding}: {'; '.join(line.player for line in state.standings)}"
    return [f"{state.settings.name}: {format_of(state)}.", *textwrap.wrap(players, WIDTH, subsequent_indent="  ")]


def table(rows: Sequence[Sequence[object]], words: Sequence[int]) -> list[str]:
    """In columns: those of `words` to the left, the others to the right."""
    from wcwidth import width

    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]

    def padded(k: int, cell: str) -> str:
        room = " " * (widths[k] - width(cell))
        return cell + room if k in words else room + cell

    return ["  ".join(itertools.starmap(padded, enumerate(row))).rstrip() for row in cells]


def standings(state: State, top: int | None) -> list[str]:
    rounds = f", round {state.rounds} of {state.planned_rounds}" if state.settings.round_by_round else ""
    why = [*textwrap.wrap(explanation(state), WIDTH), *(f"Not final. {words}" for words in state.disputes)]
    return [f"{state.settings.name}{rounds}", "", *table(shown_table(state, top), [1]), "", *why]


def seating(rows: Sequence[Seating], settings: Settings) -> list[str]:
    return table([columns(settings), *((r.round, r.table or "", r.x, r.o, r.games) for r in rows)], [2, 3, 4])


def _game(game: ScheduledGame) -> str:
    x, o = game.holders
    where = f"{'decider, ' * game.decider}round {game.round}, table {game.table}"
    return f"Game {game.number} ({where}; X {x}, O {o}{', after a swap' * game.swapped})"


def missing(state: State, most: int | None, findings: Mapping[int, str] | None = None) -> list[str]:
    """The games with no sheet or an unfinished one. With `most`, rounds that have not begun are only counted."""
    listed = [game for game in (state.games_so_far if most else state.games) if game.status == "missing"]
    playing = {g.number: f": still being played. {(findings or {}).get(g.number, '')}" for g in listed if g.unfinished}
    lines = shortened([f"  {_game(game)}{playing.get(game.number, '')}".rstrip() for game in listed], most)
    if later := len(state.missing) - len(listed):
        lines.append(f"  {'and' if listed else 'all'} {later} in rounds that have not begun")
    what = "result" if any(game.unfinished for game in state.missing) else "sheet"
    return [f"No {what} yet for {counted(len(state.missing), 'game')}:", *lines] if state.missing else []


def outstanding(state: State, folder: Path) -> list[str]:
    """What is still to do."""
    lines = missing(state, MOST_MISSING)
    if state.review:
        lines.append(f"{counted(len(state.review), 'question')} for you: {command('review', folder)}")
    elif len(state.missing) > MOST_MISSING:
        lines.append(f"The whole list: {command('review', folder)}")
    if any(game.unfinished for game in state.missing):
        lines.append(f"When time is up: {command('close', folder)}")
    if any(game.decider and not game.paper for game in state.missing):
        lines.append(f"A level match needs its decider: {command('print', folder, '-o', 'deciders.pdf')}")
    if state.can_pair and state.rounds < state.planned_rounds:
        lines.append(f"Round {state.rounds} is complete. Next: {command('pair', folder)}")
    lines = lines or ["Every game has a result."]
    if state.optional:
        games = counted(len(state.optional), "game")
        lines.append(f"Optional, to settle the order of play in {games}: {command('review', folder)}")
    return lines


def page_lines(pages: Sequence[Receipt]) -> Iterator[str]:
    """A line for each page, but one for all the blank backs of a pile."""
    for source, group in itertools.groupby(pages, lambda page: page.source):
        file = list(group)
        paged = any(page.page > 1 for page in file)
        blank = [str(page.page) for page in file if page.account == "no-board" and paged]
        for page in file:
            if not (blank and page.account == "no-board"):
                game = f"game {page.game}, " if page.game else ""
                scan = f" ({game}scan {page.scan})" if page.game or page.account == "review" else ""
                where = source + f", page {page.page}" * paged + _board(page)
                yield f"{where}: {page.account.replace('-', ' ')}{scan}. {page.message}"
                yield from (f"  Warning: {warning}" for warning in page.warnings)
        if blank:
            yield f"{source}, page{'s' * (len(blank) > 1)} {', '.join(blank)}: no board."


def _board(page: Receipt) -> str:
    return f", board {page.board}" * (page.boards > 1)


def tally(pages: Sequence[Receipt]) -> str:
    counts = Counter[str](page.account for page in pages)
    what = "board" if any(page.boards > 1 for page in pages) else "page"
    return f"{counted(len(pages), what)}: {', '.join(f'{counts[k]} {v}' for k, v in _ACCOUNTS.items() if counts[k])}."


def question(asked: Question, state: State, folder: Path, finding: str) -> list[str]:
    pages, game = state.pages_by_scan, state.games_by_number.get(asked.game)
    told = filter(None, (asked.text, finding, asked.suggestion))
    lines = [_game(game) if game else f"Scan {asked.scan}", *(f"  {words}" for words in told)]
    rows = [
        (
            f"See {pages[id].source}, page {pages[id].page}{_board(pages[id])}:",
            command("show", folder, id, *filter(None, [asked.spot])),
        )
        for id in asked.scans
    ]
    if asked.kind == "unassigned":
        rows.append(("With the game's number for GAME:", command("assign", folder, asked.scan, "GAME")))
    if game and finding.endswith("wins whoever moves next."):
        rows.append(("Adjudicate the round's won games:", command("close", folder, "--round", game.round)))
    rows += [(f"{choice.label}:", _typed(choice.action, asked.game, folder)) for choice in asked.choices]
    if asked.numbered:
        rows.append(("With any other number for N:", command("answer", folder, asked.game, f"{asked.spot}=N")))
    return [*lines, *(f"    {line}" for line in table(rows, [0, 1]))]


def _typed(action: Action, game: int | None, folder: Path) -> str:
    if action.kind == "answer":
        return command("answer", folder, game, f"{action.spot}={action.value}")
    words = [action.scan, action.game, "--no" * (action.value == "no"), "--" * action.player.startswith("-")]
    return command(action.kind, folder, *filter(None, [*words, action.player]))


def effects(decision: Decision, before: State, after: State, folder: Path) -> list[str]:
    """What a decision did to the games, and the commands for what it leaves to do."""
    lines = [f"  {words}" for words in decision.effects]
    if after.offers != before.offers:
        for x, o in after.offers:
            names = ["--"] * any(name.startswith("-") for name in (x, o)) + [x, o]
            lines.append(f"To let {x} play {o}: {command('match', folder, *names)}")
    had = {(game.number, game.x, game.o) for game in before.missing}
    new = [game.number for game in after.missing if not game.paper and (game.number, game.x, game.o) not in had]
    if new and AFRESH not in decision.effects and any(game.paper for game in before.games):
        lines.append(f"Print the new sheets: {command('print', folder, '--game', _spans(new), '-o', 'more.pdf')}")
    if decision.kind == "answer" and {*after.optional} - {*before.optional}:
        lines.append(f"The order of play is not sure yet: {command('review', folder)}")
    if len(after.disputes) > len(before.disputes):
        lines.append(f"Say whether the later match stands: {command('review', folder)}")
    return lines


def _spans(numbers: list[int]) -> str:
    """As in 3,7-10."""
    runs = ([n for _, n in run] for _, run in itertools.groupby(enumerate(sorted(numbers)), lambda at: at[1] - at[0]))
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
