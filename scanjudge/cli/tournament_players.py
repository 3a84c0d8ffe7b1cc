"""The commands for players who come, miss a round or go."""

from pathlib import Path

import click

from scanjudge.cli import tournament_text as text
from scanjudge.cli.tournament_rulings import FOLDER, PLAYER, report, rule
from scanjudge.tournament import Action, Tournament


@click.command(short_help="Take the register.")
@FOLDER
@click.argument("players", metavar="PLAYER...", nargs=-1, required=True)
@click.option("--round", metavar="N", default="", help="One round, or several as in 1-3. By default, the next to play.")
def absent(folder: Path, players: tuple[str, ...], round: str) -> None:
    """Record that each PLAYER misses a round, and stays in. It costs no loss, unless their match has begun."""
    rule(folder, Action("absent", value=round, players=players))


@click.command(short_help="Add a late player.")
@FOLDER
@click.argument("name")
def join(folder: Path, name: str) -> None:
    """Add a player who comes late, or bring back one who was absent or withdrew. Sheets that are printed stay good."""
    event = Tournament(folder)
    before, decision = event.state(), event.join(name)
    report(decision, before, event)
    text.note(*event.name_notes())


@click.command(short_help="Add a game between any two.")
@FOLDER
@click.argument("x", metavar="PLAYER")
@click.argument("o", metavar="PLAYER")
def match(folder: Path, x: str, o: str) -> None:
    """Add a pairing of two players to the current round, with the first as X. It may take a spare sheet."""
    event = Tournament(folder)
    before, decision = event.state(), event.match(x, o)
    report(decision, before, event, f"Decision {decision.id}: ")


@click.command(short_help="Record that a player has left.")
@FOLDER
@PLAYER
def withdraw(folder: Path, player: str) -> None:
    """Record that PLAYER has left. Their results stand, and they forfeit the games that have no sheet."""
    rule(folder, Action("withdraw", player=player))


@click.command(short_help="Correct a player's name.")
@FOLDER
@PLAYER
@click.argument("name")
def rename(folder: Path, player: str, name: str) -> None:
    """Give PLAYER another NAME. Sheets that are printed stay good."""
    rule(folder, Action("rename", player=player, value=name))


@click.command(short_help="Let players' phones solve, or not.")
@FOLDER
@click.argument("switch", type=click.Choice(["on", "off"], case_sensitive=False), required=False)
def solving(folder: Path, switch: str | None) -> None:
    """Say whether players may have a position solved on the event's web page. It is off at first."""
    event = Tournament(folder)
    if switch:
        event.let_phones_solve(switch == "on")
    text.say(f"Players' phones {'may' if event.phones_may_solve() else 'may not'} solve a position.")


PLAYERS = absent, join, match, withdraw, rename, solving
