"""A few threads do all the heavy work, so that memory depends on the cores and not on the crowd."""

import threading
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import Any

from flask import g, has_request_context
from werkzeug.exceptions import ServiceUnavailable

from scanjudge.errors import ScanjudgeError
from scanjudge.pipeline.pool import cores

FEWEST_WORKERS, MOST_WORKERS = 2, 4  # two, so that a long PDF does not hold up the tables
MOST_WAITING = 64  # requests that work or wait to; then a client that has one is told to come back


class Workers:
    """Clients are served in turn, however much each has queued. Work sees its request's context."""

    def __init__(self, fewest: int = FEWEST_WORKERS) -> None:
        self.count = min(MOST_WORKERS, max(fewest, cores()))
        self._closed = False
        self._pool = ThreadPoolExecutor(self.count, "scanjudge-worker")
        self._lock = threading.Lock()
        self._places: Counter[str] = Counter()
        self._queues: dict[str, deque[tuple[Callable[[], Any], Future[Any]]]] = {}  # the next to be served is first

    def submit[T](self, work: Callable[[], T]) -> Future[T]:
        """Queue the work of the request in hand. Raises 503 if the queue is full."""
        self.check_open()
        client, future = g.client if has_request_context() else "", Future[T]()
        with self._lock:
            if self._places.total() >= MOST_WAITING and self._places[client]:
                raise ServiceUnavailable("Too many pictures are waiting: try again in a few seconds.", retry_after=2)
            self._places[client] += 1
            self._queues.setdefault(client, deque()).append((partial(copy_context().run, work), future))
        self._pool.submit(self._do_next)
        return future

    def _do_next(self) -> None:
        with self._lock:
            client = next(iter(self._queues))
            queue = self._queues.pop(client)
            work, future = queue.popleft()
            if queue:
                self._queues[client] = queue
        try:
            self.check_open()
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)
        with self._lock:
            self._places -= Counter([client])

    def run[T](self, work: Callable[[], T]) -> T:
        return self.submit(work).result()

    def check_open(self) -> None:
        """Long work calls this between its steps, so that Ctrl-C does not wait for it."""
        if self._closed:
            raise ScanjudgeError("The server was stopped: start it, and send this again.")

    def close(self) -> None:
        self._closed = True
        self._pool.shutdown(wait=False)
