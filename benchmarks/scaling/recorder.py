"""Timed calls of the command, the server and the Python functions. A call that fails raises AssertionError."""

import json
import math
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks.judging import COMMAND
from benchmarks.web import send, serving


class Timing(NamedTuple):
    """`job_size` counts the units of work, such as pages, cells or games."""

    interface: str
    seconds: float
    job_size: int
    max_seconds: float

    def covers(self, interface: str) -> bool:
        """A route with a parameter is named by its path up to that parameter."""
        is_prefix = interface.endswith(("/", ".")) and interface != "GET /"
        return self.interface.startswith(interface) if is_prefix else self.interface == interface


class Recorder:
    """Collects `timings` by name. `job_size`, `label` and `max_seconds` apply to the calls that follow."""

    def __init__(self, directory: Path, seed: int) -> None:
        self.directory, self.rng, self.timings = directory, np.random.default_rng(seed), dict[str, Timing]()
        self.job_size, self.label, self.max_seconds = 1, "", math.inf
        self._port, self._key = 0, ""

    def time_call[T](self, interface: str, detail: str, action: Callable[[], T]) -> T:
        start = time.perf_counter()
        result = action()
        name = ", ".join(filter(None, (f"`{interface}`", detail, self.label)))
        self.timings[name] = Timing(interface, time.perf_counter() - start, self.job_size, self.max_seconds)
        return result

    def time_command(self, subcommand: str, *arguments: object, detail: str = "") -> str:
        """Return its standard output. It runs in `directory`."""
        command = [*COMMAND, *subcommand.split(), *map(str, arguments)]
        done = self.time_call(
            f"scanjudge {subcommand}".strip(),
            detail,
            lambda: subprocess.run(command, cwd=self.directory, capture_output=True, text=True),
        )
        assert done.returncode in (0, 3), f"{command}: {done.stderr or done.stdout}"
        return done.stdout

    def time_request(self, path: str, body: bytes | dict[str, Any] | None = None, detail: str = "") -> Any:
        """GET, or POST if there is a `body`. Returns the last line of a JSON response, parsed."""
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        interface = f"{'GET' if body is None else 'POST'} {path.partition('?')[0]}"
        status, response = self.time_call(interface, detail, lambda: send(self._port, path, data, key=self._key))
        assert status == 200, f"{path}: {status} {response[:300]!r}"
        return json.loads(response.splitlines()[-1]) if response.startswith(b"{") else None

    @contextmanager
    def run_server(self, event_directory: Path | None = None) -> Iterator[None]:
        """With an event, requests carry the organiser's key."""
        flags = [str(event_directory), "--public-url", "https://hex.example.org"] if event_directory else []
        manager = serving(*flags)
        self._port, _ = self.time_call("scanjudge serve", "until it listens", manager.__enter__)
        try:
            if event_directory:
                self._key = json.loads((event_directory / "links.json").read_bytes())["organiser"]
            yield
        finally:
            manager.__exit__(None, None, None)
