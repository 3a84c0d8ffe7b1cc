"""The live cameras. Each sends one frame, and the next only once that is answered, so none waits in a queue."""

import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from flask import g, request
from werkzeug.exceptions import RequestEntityTooLarge, ServiceUnavailable, TooManyRequests

from scanjudge.errors import UnreadableError, UsageError
from scanjudge.files.decoders import open_document
from scanjudge.files.kinds import kind_of
from scanjudge.files.picture import Frame
from scanjudge.pipeline.live import Camera, Taken
from scanjudge.web import params
from scanjudge.web.limits import MB, Limits
from scanjudge.web.workers import Workers

MOST_FRAME = 4 * MB
IDLE = 10  # seconds without a frame, after which a camera is forgotten


@dataclass
class _Session:
    camera: Camera
    heard: float = 0
    latest: float = -1
    busy: threading.Lock = field(default_factory=threading.Lock)


class Cameras:
    """`every` is whether they take every sheet in view. A camera's last few frames are in memory, and nowhere else."""

    def __init__(self, workers: Workers, every: bool) -> None:
        self._workers, self._every = workers, every
        self._sessions: dict[tuple[Limits, str, int], _Session] = {}
        self._lock = threading.Lock()

    def answer(self, tell: Callable[[Taken], Iterable[dict[str, Any]]]) -> dict[str, Any]:
        """To the request's frame. An empty one stops the camera. `tell` deals with each sheet that is taken."""
        id, milliseconds = params.number("camera"), params.number("time")
        if (request.content_length or 0) > MOST_FRAME:
            raise RequestEntityTooLarge(f"The frame is more than {MOST_FRAME // MB} MB: choose a smaller camera.")
        data = request.stream.read(MOST_FRAME)
        if id is None or milliseconds is None or (data and kind_of(data[:16]) != "JPEG"):
            raise _not_a_frame()
        session = self._session(id)

        def work() -> dict[str, Any]:
            camera, fresh = session.camera, milliseconds > session.latest
            session.latest = max(session.latest, milliseconds)
            taken = camera.stop() if not data else _seen(camera, data, milliseconds / 1000) if fresh else []
            return {
                "taken": [line for each in taken for line in tell(each)],
                "outlines": [outline.round(4).tolist() for outline in camera.outlines()],
                "advice": camera.advice(),
            }

        if not session.busy.acquire(blocking=False):
            raise TooManyRequests("The server is still at the last frame, and has dropped this one.")
        try:
            return self._workers.run(work)
        finally:
            session.heard = time.monotonic() if data else -IDLE
            session.busy.release()
            self.forget_idle()

    def forget_idle(self) -> None:
        with self._lock:
            since = time.monotonic() - IDLE
            self._sessions = {id: one for id, one in self._sessions.items() if one.heard > since or one.busy.locked()}

    def _session(self, id: int) -> _Session:
        """A camera's number means nothing from another client, and strangers take no place from those with keys."""
        key = g.limits, g.client, id
        with self._lock:
            if key not in self._sessions:
                clients = [client for limits, client, _ in self._sessions if limits is g.limits]
                if len(clients) >= g.limits.cameras or clients.count(g.client) >= g.limits.own_cameras:
                    raise ServiceUnavailable("Too many cameras are in use: wait, or take a photo.")
                self._sessions[key] = _Session(Camera(self._every), time.monotonic())
            return self._sessions[key]


def _not_a_frame() -> UsageError:
    return UsageError(
        f"A frame is a JPEG of up to {g.limits.frame:,} pixels, with its camera and time: reload the page."
    )


def _seen(camera: Camera, data: bytes, second: float) -> list[Taken]:
    try:
        picture = open_document(data).picture(1)  # not closed, as it may be decoded later, and holds only memory
        if picture.long_side > g.limits.frame:
            raise _not_a_frame()
        return camera.see(Frame(second, picture))
    except UnreadableError as error:
        raise _not_a_frame() from error
