"""Who gets in: the names that the server answers to, the links' keys, and what other sites may not do."""

import hmac
import ipaddress
from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from flask import g
from werkzeug.exceptions import BadRequest, Forbidden
from werkzeug.wrappers import Request, Response

from scanjudge.web.addresses import PublicUrl
from scanjudge.web.limits import STRANGERS, USUAL, Limits
from scanjudge.web.links import Links, new_token

type Role = Literal["guest", "player", "organiser"]
LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
        "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "strict-origin",  # a page's address may hold a key, which a proxy would log with each file
    "X-Content-Type-Options": "nosniff",
}


class Gate:
    """Admits requests. An event always needs one of two keys, the `links`, which are kept in its `folder`.

    `lan` holds this computer's addresses and names on the network, the likeliest first, and `public` is its address
    behind a proxy. With either, judging and printing need a key too, unless the server is `open` to strangers.
    """

    def __init__(
        self,
        port: int,
        lan: Iterable[str] = (),
        folder: Path | None = None,
        links: Links | None = None,
        public: PublicUrl | None = None,
        open: bool = False,
    ) -> None:
        self.port, self.public, self.open, self._folder = port, public, open, folder
        self.lan = tuple(name.lower() for name in lan)
        self.invites = bool(self.lan or public)
        """Whether other devices can reach the server."""
        self.secure = bool(public and public.scheme == "https")
        self._origins = {host: f"http://{host}" for name in (*LOOPBACK, *self.lan) for host in (name, f"{name}:{port}")}
        if public:
            self._origins |= dict.fromkeys((public.name, f"{public.name}:{public.port}"), public.origin)
        links = links or Links.kept_in(folder)
        self._use(replace(links, port=port) if self.lan else links)
        # Browsers share cookies between the ports of one host. The prefix bars a neighbouring site from setting it.
        self._cookie = f"{'__Host-' * self.secure}scanjudge-{public.port if public else port}"

    def replace_players_link(self) -> None:
        self._use(replace(self._links, player=new_token()))

    def _use(self, links: Links) -> None:
        if self._folder:
            links.keep_in(self._folder)
        self._links = links

    def link(self, role: Role, path: str = "/") -> str:
        """The address to open, with the role's key if that gives it anything.

        The organiser's is never on the network's plain http, where its key could be overheard and where browsers
        block downloads.
        """
        host = self.lan[0] if self.lan and role != "organiser" else LOOPBACK[0]
        address = (self.public.origin if self.public else f"http://{host}:{self.port}") + path
        keyed = role != "guest" and (self.invites or self._folder)
        return urlsplit(address)._replace(query=f"token={getattr(self._links, role)}").geturl() if keyed else address

    def admit(self, request: Request) -> Role:
        """The sender's role, from the request's head alone. Raises the HTTP error that refuses it."""
        origin = self._origins.get(request.headers.get("Host", "").lower())
        if origin is None:
            raise BadRequest("This server does not answer to that name: open the link that scanjudge serve printed.")
        if _from_another_site(request, {origin, self.public.origin if self.public else origin}):
            raise Forbidden("Another site sent this request, so it was refused: use scanjudge's own page.")
        role = self.role(request)
        if role == "guest" and self.invites and (not self.open or "token" in request.args):
            raise Forbidden("This link is incomplete or out of date: scan the QR code that the organiser shows.")
        return role

    def role(self, request: Request) -> Role:
        try:
            bearer = request.authorization.token if request.authorization else None
            return self._role(request.args.get("token"), bearer, request.cookies.get(self._cookie)) or "guest"
        except ValueError:
            raise BadRequest("The request's key is garbled: open the link that scanjudge serve printed.") from None

    def limits(self, role: Role) -> Limits:
        return STRANGERS if self.open and role == "guest" else USUAL

    def client(self, request: Request) -> str:
        """Whose request it is, for sharing out the server: an IPv4 address, or an IPv6 network.

        A proxy adds the address that it saw to the end of X-Forwarded-For. All else is the sender's own word.
        """
        forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip() if self.public else ""
        try:
            address = ipaddress.ip_address(forwarded)
        except ValueError:
            return request.remote_addr or ""
        if isinstance(address, ipaddress.IPv4Address):
            return str(address)
        return str(address.ipv4_mapped or address.packed[:8].hex())

    def remember(self, request: Request, response: Response) -> None:
        """Keep a link's key in a cookie, so that the browser gets the other pages too, unless it has a better one.

        A player's outlasts the browser, for the page on a home screen. The organiser's does not.
        """
        token = request.args.get("token", "")
        if (role := self._role(token)) and role == self._role(token, request.cookies.get(self._cookie)):
            age = timedelta(days=365) if self.secure and role == "player" else None
            response.set_cookie(self._cookie, token, age, secure=self.secure, httponly=True, samesite="Lax")

    def _role(self, *tokens: str | None) -> Role | None:
        """The highest that any of them gives."""
        given = [token.encode(errors="replace") for token in tokens if token]
        roles: tuple[Role, ...] = ("organiser", "player")
        own = {role: getattr(self._links, role).encode() for role in roles}
        return next((role for role in roles if any(hmac.compare_digest(own[role], token) for token in given)), None)


def organiser_only() -> None:
    if g.role != "organiser":
        raise Forbidden("Only the organiser can do this: ask them, or open the organiser's link.")


def _from_another_site(request: Request, own: set[str]) -> bool:
    """Another site may link to a page, and no more. Browsers name the origin of every write; scripts name none."""
    if request.method in ("GET", "HEAD") and not request.path.startswith("/api/"):
        return False
    origin, fetch_site = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site", "none")
    return (origin is not None and origin.lower() not in own) or fetch_site not in ("same-origin", "none")
