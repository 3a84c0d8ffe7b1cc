"""The tournament behind `serve FOLDER`. Its state is cached until any process writes to the folder."""

import threading
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any

from flask import Response, current_app

from scanjudge.errors import ScanjudgeError
from scanjudge.tournament import State, Tournament
from scanjudge.tournament.storage.monitor import ChangeMonitor

NO_EVENT = "There is no tournament yet: the organiser makes one on the Organise page."
MAX_CACHED_BODIES = 32


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._monitor = ChangeMonitor(path)
        self._state: State | None = None
        self._bodies: dict[Hashable, str] = {}

    def event(self) -> Tournament:
        if not Tournament.exists(self.path):
            raise ScanjudgeError(NO_EVENT)
        return Tournament(self.path)

    def phones_may_solve(self) -> bool:
        return Tournament.exists(self.path) and Tournament(self.path).phones_may_solve()

    def state(self) -> State | None:
        """The event as of now, if there is one. Concurrent requests share one reading of it."""
        with self._lock:
            if self._monitor.has_changed() or self._state is None:
                self._state, self._bodies = None, {}  # so that a read that fails leaves nothing stale
                self._state = self.event().state() if Tournament.exists(self.path) else None
            return self._state

    def require_state(self) -> State:
        if (state := self.state()) is None:
            raise ScanjudgeError(NO_EVENT)
        return state

    def get_cached_json(self, key: Hashable, build: Callable[[State | None], dict[str, Any]]) -> Response:
        """Return `build(state)` as a response. `key` must cover whatever else `build` depends on."""
        with self._lock:
            state = self.state()
            if key not in self._bodies:
                if len(self._bodies) >= MAX_CACHED_BODIES:
                    del self._bodies[next(iter(self._bodies))]
                self._bodies[key] = current_app.json.dumps(build(state), separators=(",", ":")) + "\n"
            return Response(self._bodies[key], mimetype="application/json")
