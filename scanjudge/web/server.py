"""The application under waitress, with the limits that apply before a request reaches it."""

import ctypes
import logging
import platform
import socket
import sys
from functools import partial
from pathlib import Path
from typing import Any

from waitress import create_server, wasyncore

from scanjudge.web.access import Gate
from scanjudge.web.app import create_app
from scanjudge.web.channel import Channel
from scanjudge.web.limits import MB
from scanjudge.web.strangers import AT_WORK, Strangers
from scanjudge.web.workers import MOST_WAITING, Workers

IN_MEMORY = MB  # a larger upload waits in a temporary file, which is gone once the request is answered
MOST_CONNECTIONS = 200
IDLE_SECONDS = 20  # short, as each phone of a class holds several connections open
SPARE_THREADS = 8  # pages and standings are served while the queue of pictures is full
_M_MMAP_THRESHOLD = -3


def tune_for_strangers() -> None:
    """Set the whole process to share and to stay small, for a quarter more time on each photo.

    Reading a photo waits for Python's lock hundreds of times, for 5 ms each if another thread solves or prints. And
    glibc would keep, for each thread, the memory of the largest picture that it has seen.
    """
    sys.setswitchinterval(0.0001)
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 2 * MB)


class Server:
    """Serves on a listening socket. `folder` holds a tournament, or will."""

    def __init__(self, listener: socket.socket, gate: Gate, folder: Path | None) -> None:
        self.gate = gate
        self.workers = Workers(AT_WORK + 1) if gate.open else Workers()
        strangers = Strangers()
        self._sockets: dict[int, Any] = {}
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._waitress = create_server(
            create_app(self.gate, self.workers, strangers, folder),
            map=self._sockets,
            sockets=[listener],
            ident="scanjudge",
            threads=MOST_CONNECTIONS if gate.open else MOST_WAITING + SPARE_THREADS,
            connection_limit=MOST_CONNECTIONS,
            channel_timeout=IDLE_SECONDS,
            cleanup_interval=2,
            max_request_body_size=sys.maxsize,  # the channel has the limits, and the words for them
            clear_untrusted_proxy_headers=False,  # the gate knows which to believe
            max_request_header_size=2**16,
            inbuf_overflow=IN_MEMORY,
            outbuf_overflow=IN_MEMORY,
            recv_bytes=2**18,
            log_socket_errors=False,
        )
        self._waitress.channel_class = partial(Channel, gate, strangers)

    def run(self) -> None:
        """Serve until KeyboardInterrupt. The pages being read are finished, and the rest are turned away."""
        try:
            wasyncore.loop(timeout=1, map=self._sockets)
        finally:
            self.workers.close()
            self._waitress.task_dispatcher.shutdown()
            wasyncore.close_all(self._sockets)
