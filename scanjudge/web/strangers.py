"""How an open server shares itself out among those who have no key.

Each client has an allowance of seconds, which work uses up and time restores. It has one request at work at a time,
and strangers together leave a worker free for those who have keys.
"""

import math
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from werkzeug.exceptions import ServiceUnavailable, TooManyRequests

ALLOWANCE = 30  # seconds, which a minute restores
LEAST_COST = 0.02  # seconds
LEAST_COSTS = {"/api/judge": 1, "/api/board.pdf": 1}
MOST_EACH = 6  # requests under way, from the head's arrival until the answer has left
CROWDED, MOST_IN_ALL = 24, 64  # from the first, a client may have only one
AT_WORK = 2
BURST, BURST_SECONDS = 90, 3  # requests of any kind, and the time that restores them


class _Allowances:
    """Each client has `size` to spend, which `seconds` restore. One who has it all again is forgotten."""

    def __init__(self, size: float, seconds: float) -> None:
        self._seconds, self._unit = seconds, seconds / size
        self._whole_at: dict[str, float] = {}
        self._lock = threading.Lock()

    def wait(self, client: str, cost: float) -> float:
        """Seconds until the client can afford that."""
        debt = max(0, self._whole_at.get(client, -math.inf) - time.monotonic())
        return max(0, debt + cost * self._unit - self._seconds)

    def spend(self, client: str, cost: float) -> None:
        with self._lock:
            now = time.monotonic()
            self._whole_at = {each: then for each, then in self._whole_at.items() if then > now}
            self._whole_at[client] = self._whole_at.get(client, now) + cost * self._unit


class Strangers:
    def __init__(self) -> None:
        self._work, self._requests = _Allowances(ALLOWANCE, 60), _Allowances(BURST, BURST_SECONDS)
        self._lock = threading.Lock()
        self._own_turns: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
        self._turns = threading.Semaphore(AT_WORK)

    def is_hasty(self, client: str) -> bool:
        """Count a request. Even refusals and pages use up the processor, if they are asked for without a pause."""
        wait = self._requests.wait(client, 1)
        if wait < 1:
            self._requests.spend(client, 1)
        return wait > 0

    def admit(self, client: str, path: str, under_way: Counter[str]) -> None:
        """Charge the least that the request can cost. Raises 429 or 503, and then it costs nothing."""
        if under_way[client] >= (MOST_EACH if under_way.total() < CROWDED else 1):
            raise TooManyRequests("Too much is under way from your network: try again in a moment.", retry_after=1)
        if under_way.total() >= MOST_IN_ALL:
            raise ServiceUnavailable("The server is busy: try again in a few seconds.", retry_after=2)
        cost = LEAST_COSTS.get(path, LEAST_COST)
        if wait := math.ceil(self._work.wait(client, cost)):
            raise TooManyRequests(
                f"Your network has had its share of this server for now: try again in {wait} s, "
                "or ask its owner for the players' link.",
                retry_after=wait,
            )
        self._work.spend(client, cost)

    @contextmanager
    def turn(self, client: str, path: str) -> Iterator[None]:
        """Wait for the client's turn, and charge what its work takes beyond the least."""
        with self._lock:
            own = self._own_turns.setdefault(client, threading.Semaphore())
        with own, self._turns:
            start = time.monotonic()
            try:
                yield
            finally:
                self._work.spend(client, max(0, time.monotonic() - start - LEAST_COSTS.get(path, LEAST_COST)))
