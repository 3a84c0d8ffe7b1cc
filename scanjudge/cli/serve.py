"""`scanjudge serve`."""

import contextlib
import io
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scanjudge.errors import ScanjudgeError, UsageError

if TYPE_CHECKING:
    from scanjudge.web.access import Gate


@click.command()
@click.argument("folder", required=False, type=click.Path(path_type=Path))
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The port. [default: 8000, or the next free]")
@click.option("--lan", is_flag=True, help="Let phones on this network in, by a QR code. Traffic is not encrypted.")
@click.option("--public-url", metavar="URL", help="Serve under this address, through an HTTPS proxy on this computer.")
@click.option("--open", is_flag=True, help="Let anyone judge and print with no key, within lower limits.")
@click.option("--new-links", is_flag=True, help="Replace the event's links, which otherwise outlast a restart.")
def serve(
    folder: Path | None, port: int | None, lan: bool, public_url: str | None, open: bool, new_links: bool
) -> None:
    """Judge and print from a browser or a phone.

    With FOLDER the page also runs the tournament that is kept there, or makes one there.
    """
    from scanjudge.web import addresses
    from scanjudge.web.access import Gate
    from scanjudge.web.links import Links
    from scanjudge.web.server import Server, tune_for_strangers

    public = None if public_url is None else addresses.PublicUrl.of(public_url)
    if public and lan:
        raise UsageError("With --public-url every device comes through the proxy: leave out --lan.")
    if new_links and not (folder or lan or public):
        raise UsageError("There are no links to replace: name the event's folder, or leave out --new-links.")
    if folder is not None:
        _check(folder)
    hosts = addresses.lan_addresses() if lan else []
    links = Links.kept_in(None if new_links else folder)
    if public and port is None:  # the proxy would not follow to another
        port = addresses.USUAL_PORTS[0]
    listener = addresses.listen(port, lan, links.port if lan else None)
    names = [*hosts, *addresses.own_names()] if lan else []
    gate = Gate(listener.getsockname()[1], names, folder, links, public, open)
    server = Server(listener, gate, folder)
    if lan and links.port not in (None, gate.port):
        click.echo(f"The port was {links.port} last time, so players must scan the code again.", err=True)
    if open:
        tune_for_strangers()
    with contextlib.suppress(KeyboardInterrupt):
        if gate.invites:
            _invite(gate, hosts[1:], folder is not None)
        else:
            click.echo(f"Open {gate.link('organiser', '/organise' if folder else '/')} in a browser.")
            click.echo("Only this computer can reach it: add --lan to let phones in.", err=True)
        click.echo("Press Ctrl-C to stop.", err=True)
        server.run()


def _check(folder: Path) -> None:
    """Fail now, in the terminal, if the folder can hold no tournament or holds one that cannot be opened."""
    from scanjudge.common.words import printable
    from scanjudge.tournament import Tournament

    try:
        if folder.exists() and not folder.is_dir():
            raise UsageError(
                f"{printable(str(folder))} is a file: give a tournament's folder, or a name for a new one."
            )
    except OSError as error:
        raise ScanjudgeError(f"Cannot open {printable(str(folder))} ({error.strerror}): give another folder.") from None
    if Tournament.exists(folder):
        Tournament(folder)


def _invite(gate: Gate, other_addresses: list[str], has_folder: bool) -> None:
    with contextlib.suppress(UnicodeEncodeError):  # an old terminal gets the links alone
        click.echo(_qr_code(gate.link("player")))
    click.echo(f"Players scan the code, or open {gate.link('player')}")
    if has_folder:
        click.echo(f"The organiser opens {gate.link('organiser', '/organise')}")
        click.echo("Keep the organiser's link to yourself: it can overrule results.", err=True)
    if gate.open:
        click.echo(f"Anyone can judge and print at {gate.link('guest')}")
    if gate.public:
        click.echo(f"Point the proxy at 127.0.0.1:{gate.port}")
    if other_addresses:
        click.echo(f"If phones cannot connect, try {' or '.join(other_addresses)} in place of {gate.lan[0]}.", err=True)
    until = "you give --new-links" if has_folder else "the server stops"
    click.echo(
        "Traffic on the network is not encrypted. " * (not gate.secure) + f"The links work until {until}.", err=True
    )


def _qr_code(link: str) -> str:
    """Its own colours keep the code dark on light, whatever the terminal's are."""
    import segno

    text = io.StringIO()
    segno.make_qr(link).terminal(text, compact=True)
    return "\n".join(click.style(line, fg="bright_white", bg="black") for line in text.getvalue().splitlines())
