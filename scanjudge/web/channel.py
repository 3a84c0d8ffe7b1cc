"""waitress takes in a whole body before the application can refuse it. This refuses a request by its head."""

import socket
import time
from collections import Counter
from contextlib import suppress
from typing import Any

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import WSGITask
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge, RequestTimeout
from werkzeug.wrappers import Request

from scanjudge.web.access import Gate
from scanjudge.web.limits import MB, STRANGERS, USUAL
from scanjudge.web.strangers import Strangers

REFUSAL, STRANGER = "scanjudge.refusal", "scanjudge.stranger"
"""In a request's environment: the error to answer with, and the client whose turn the request must wait for."""
MOST_SENDING = 120  # seconds, for a stranger's body
HOLD, MOST_HOLDING = 1, 150  # seconds for which a hasty stranger's request waits, unless so many connections are open


class Channel(HTTPChannel):  # type: ignore[misc]
    """One connection. Once it is `cut`, the rest of a refused body is dropped as it arrives."""

    will_close: bool
    cut = answered = False
    stranger: str | None = None

    def __init__(self, gate: Gate, strangers: Strangers, *arguments: Any, **options: Any) -> None:
        self.gate, self.strangers = gate, strangers
        super().__init__(*arguments, **options)

    def parser_class(self, _: Any) -> _Parser:
        return _Parser(self)

    def task_class(self, _: Any, request: _Parser) -> Any:
        task = WSGITask(self, request)
        task.get_environment().update({REFUSAL: request.refusal, STRANGER: request.stranger})
        return task

    def under_way(self) -> Counter[str]:
        """The strangers' requests on the other connections that are being sent, worked on or answered."""
        return Counter(
            other.stranger
            for other in self.server.active_channels.values()
            if other is not self and other.stranger and (other.request or other.requests or other.total_outbufs_len)
        )

    def received(self, data: bytes) -> bool:
        return self.cut or bool(super().received(data))

    def service(self) -> None:
        if self.requests[0].hasty and len(self.server.active_channels) < MOST_HOLDING:
            time.sleep(HOLD)
        super().service()

    def handle_close(self) -> None:
        """To close on a sender would lose it the answer. So that is ended, and the sender closes or falls idle."""
        if self.cut and self.will_close and self.connected and not self.answered:
            self.answered, self.will_close = True, False
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_WR)
                return
        super().handle_close()


class _Parser(HTTPRequestParser):  # type: ignore[misc]
    body_rcv: Any
    refusal: HTTPException | None = None
    stranger: str | None = None
    hasty = False

    def __init__(self, channel: Channel) -> None:
        super().__init__(channel.adj)
        self._channel, self._limits, self._start = channel, USUAL, time.monotonic()

    def received(self, data: bytes) -> int:
        had_head, used = self.headers_finished, int(super().received(data))
        if self.error or self.empty or not self.headers_finished:
            return used
        try:
            self._check_body() if had_head else self._check_head()
        except HTTPException as refusal:
            self.refusal = refusal.with_traceback(None)
            if self.body_rcv is not None:
                self.close()
                self.body_rcv, self.expect_continue, self.completed, self._channel.cut = None, False, True, True
                self.headers |= {"CONNECTION": "close", "CONTENT_LENGTH": "0"}
                return len(data)
        return used

    def _check_head(self) -> None:
        channel, head = self._channel, {f"HTTP_{name}": value for name, value in self.headers.items()}
        line = {"REQUEST_METHOD": self.command, "PATH_INFO": self.path, "QUERY_STRING": self.query}
        request = Request(head | line | {"REMOTE_ADDR": channel.addr[0]})
        client, channel.stranger = channel.gate.client(request), None
        self._limits = channel.gate.limits(channel.gate.role(request))
        self.hasty = self._limits is STRANGERS and channel.strangers.is_hasty(client)
        channel.gate.admit(request)
        self._check_body()
        if self._limits is STRANGERS and (self.body_rcv is not None or request.path.startswith("/api/")):
            channel.strangers.admit(client, request.path, channel.under_way())
            channel.stranger = self.stranger = client

    def _check_body(self) -> None:
        if max(self.content_length, self.body_bytes_received) > self._limits.upload:
            raise RequestEntityTooLarge(f"The file is more than {self._limits.upload // MB} MB: send a smaller one.")
        if self.stranger and time.monotonic() - self._start > MOST_SENDING:
            raise RequestTimeout("The file took too long to arrive: send a smaller one, or find a better signal.")
