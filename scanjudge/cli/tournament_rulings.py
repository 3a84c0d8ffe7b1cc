"""The commands with which an organiser looks at what waits, rules on it, and takes a ruling back."""

import sys
from datetime import datetime
from pathlib import Path

import click

from scanjudge.cli import tournament_text as text
from scanjudge.cli.options import OUTPUT, check_ending, tell, write_output
from scanjudge.errors import UsageError
from scanjudge.tournament import Action, Decision, State, Tournament
from scanjudge.tournament.model import RESTS, Rest
from scanjudge.tournament.names import numbers_in

FOLDER = click.argument("folder", type=click.Path(path_type=Path, readable=False))
GAME = click.argument("game", type=int)
GAMES = click.argument("games", metavar="GAME...", nargs=-1, required=True)
SCAN = click.argument("scan", type=int)
PLAYER = click.argument("player")


@click.command(short_help="List what waits for you.")
@FOLDER
def review(folder: Path) -> None:
    """List the pages that wait for a person, each with the commands that settle it, and the games with no result."""
    event = Tournament(folder)
    state, findings = event.state(), event.findings(jobs=None)
    for question in state.review:
        text.say(*text.question(question, state, folder, findings.get(question.game or 0, "")), "")
    text.say(*text.missing(state, None, findings) or ["Every game has a sheet or a result."])
    if not state.review:
        text.say("Nothing waits for review.")
    if state.optional:
        text.say("", "Optional questions, which hold nothing up:")
    for question in state.optional:
        text.say("", *text.question(question, state, folder, ""))


@click.command(short_help="Save a scan's picture.")
@FOLDER
@SCAN
@click.argument("cell", required=False)
@click.option("-o", "--output", type=OUTPUT, metavar="FILE", help="By default, scan-N.jpg.")
def show(folder: Path, scan: int, cell: str | None, output: Path | None) -> None:
    """Save the picture of a SCAN with its verdict drawn on, or a close-up of one CELL, link or box."""
    event, output = Tournament(folder), output or Path(f"scan-{scan}.jpg")
    event.guard(output)
    check_ending(output, "jpg")
    write_output(output, event.picture(scan, cell))
    tell(f"Wrote {output}.")


@click.command(short_help="Say what a cell or box holds.")
@FOLDER
@GAME
@click.argument("answer", metavar="CELL=MARK")
def answer(folder: Path, game: int, answer: str) -> None:
    """Say what a cell holds on a GAME's sheet, as in 2,3=X, 2,3=17 or 2,3=empty, or a box: x-resigns=ticked."""
    spot, sign, mark = answer.partition("=")
    if not sign:
        raise UsageError(f"{answer[:40]!r} is not an answer: give a cell and its mark, as in 2,3=X.")
    rule(folder, Action("answer", game, spot=spot, value=mark))


@click.command(short_help="Record a resignation.")
@FOLDER
@GAMES
@PLAYER
def resign(folder: Path, games: tuple[str, ...], player: str) -> None:
    """Record that PLAYER (a name, X or O) resigned each GAME, as in 7 or 7,9 or 13-20."""
    rule(folder, Action("resign", player=player, games=_numbers(games)))


@click.command(short_help="Record a forfeit.")
@FOLDER
@click.argument("words", metavar="GAME... [PLAYER]", nargs=-1, required=True)
@click.option("--both", is_flag=True, help="Neither player scores.")
def forfeit(folder: Path, words: tuple[str, ...], both: bool) -> None:
    """Record that PLAYER (a name, X or O) loses each GAME by forfeit."""
    if not (words[-1][:1].isdigit() if both else len(words) > 1 and words[-1]):
        raise UsageError("Say who forfeits: give one player's name, or --both.")
    rule(folder, Action("forfeit", player="" if both else words[-1], games=_numbers(words if both else words[:-1])))


@click.command(short_help="Record a win that no sheet shows.")
@FOLDER
@GAMES
@PLAYER
def award(folder: Path, games: tuple[str, ...], player: str) -> None:
    """Record that PLAYER (a name, X or O) won each GAME, when its sheet is lost or cannot tell."""
    rule(folder, Action("award", player=player, games=_numbers(games)))


@click.command(short_help="Record a draw.")
@FOLDER
@GAMES
def draw(folder: Path, games: tuple[str, ...]) -> None:
    """Record that each GAME is a draw: half a point each."""
    rule(folder, Action("draw", games=_numbers(games)))


@click.command(short_help="Record a swap of sides.")
@FOLDER
@GAMES
@click.option("--no", is_flag=True, help="They did not, whatever the box shows.")
def swap(folder: Path, games: tuple[str, ...], no: bool) -> None:
    """Record that the players of each GAME swapped sides, so that the one printed as O held X."""
    rule(folder, Action("swap", value="no" if no else "yes", games=_numbers(games)))


@click.command(short_help="Keep a result that is in question.")
@FOLDER
@GAME
def stand(folder: Path, game: int) -> None:
    """Keep the ruling on a GAME against a later sheet, or its match against a correction to the round before."""
    rule(folder, Action("stand", game))


@click.command(short_help="Drop a match that a correction overtook.")
@FOLDER
@GAME
def replay(folder: Path, game: int) -> None:
    """Drop the knockout match of a GAME, after a correction to the round before. The true winners play it."""
    rule(folder, Action("replay", game))


@click.command(short_help="End a round at the bell.")
@FOLDER
@click.option("--round", type=int, metavar="N", help="By default, the one in play.")
@click.option("--rest", type=click.Choice(RESTS, case_sensitive=False), help="End the other games too, sheet or none.")
@click.option("--yes", is_flag=True, help="Do not ask before closing a round that has no sheet.")
def close(folder: Path, round: int | None, rest: Rest | None, yes: bool) -> None:
    """End a round, once its sheets are scored. Each unfinished game of Hex that is proved won goes to its winner.

    The rest are listed. One undo takes it all back.
    """
    event = Tournament(folder)
    before, closed = event.state(), event.close(round, rest, jobs=None, confirm=None if yes else _confirm_close)
    if closed.decision:
        report(closed.decision, before, event, f"Decision {closed.decision.id}: ")
    if closed.left:
        text.say(f"Round {closed.round} has no result for:", *(f"  {line}" for line in closed.left))
    elif not closed.decision:
        text.say(f"Every game of round {closed.round} has a result.")
    state = event.state()
    if closed.can_end:
        text.say(f"To end them: {text.command('close', folder, '--round', closed.round, '--rest', 'draw')} (or cancel)")
    elif closed.left:
        text.say(f"To answer: {text.command('review', folder)}")
    elif state.can_pair and state.rounds < state.planned_rounds:
        text.say(f"Next: {text.command('pair', folder)}")
    elif round is None and state.current > closed.round and any(game.begun for game in state.in_round(state.current)):
        text.say(f"To close round {state.current} too: {text.command('close', folder, '--round', state.current)}")


def _confirm_close(reason: str) -> None:
    """Prompt on a terminal. Raises UsageError if the answer is no, or if stdin is not a terminal."""
    if not (sys.stdin and sys.stdin.isatty() and click.confirm(f"{reason}. Close it anyway?", err=True)):
        raise UsageError(f"{reason}: score the sheets first, or add --yes to close it anyway.")


@click.command(short_help="Give a plain sheet to a game.")
@FOLDER
@SCAN
@GAME
def assign(folder: Path, scan: int, game: int) -> None:
    """Count a SCAN as the sheet of a GAME: a plain sheet, or one that was played at the wrong table."""
    rule(folder, Action("assign", game, scan))


@click.command(short_help="Pick one of the sheets that disagree.")
@FOLDER
@SCAN
def choose(folder: Path, scan: int) -> None:
    """Take a SCAN as its game's true sheet, and set aside those that differ from it."""
    rule(folder, Action("choose", scan=scan))


@click.command("set-aside", short_help="Leave a sheet out of the count.")
@FOLDER
@SCAN
def set_aside(folder: Path, scan: int) -> None:
    """Leave a SCAN out of the count: a spoiled sheet, or one that was never played on."""
    rule(folder, Action("set-aside", scan=scan))


@click.command(short_help="Take a decision back.")
@FOLDER
@click.argument("decision", type=int, required=False)
def undo(folder: Path, decision: int | None) -> None:
    """Take back a DECISION, by its number in the history. By default, the latest that stands."""
    event = Tournament(folder)
    before, undone = event.state(), event.undo(decision)
    report(undone, before, event, f"Decision {undone.id} is undone: ")


@click.command(short_help="List every decision.")
@FOLDER
def history(folder: Path) -> None:
    """List every decision, from the oldest."""
    lines = [
        f"{d.id:>3}  {datetime.fromisoformat(d.time).astimezone():%Y-%m-%d %H:%M}  {d.text}{' (undone)' * d.undone}"
        for d in Tournament(folder).state().history
    ]
    text.say(*lines or ["Nothing has been decided by hand."])


RULINGS = (
    *(close, review, show, answer, resign, forfeit, award, draw),
    *(swap, assign, choose, set_aside, stand, replay, undo, history),
)


def _numbers(words: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(numbers_in(words))


def rule(folder: Path, action: Action) -> None:
    event = Tournament(folder)
    before, decision = event.state(), event.decide(action)
    report(decision, before, event, f"Decision {decision.id}: ")


def report(decision: Decision, before: State, event: Tournament, opening: str = "") -> None:
    text.say(opening + decision.text, *text.effects(decision, before, event.state(), event.folder))
