"""`map` over all cores.

Each worker process holds one item at a time, so a worker that dies costs that item alone, which the standard
library's pools cannot promise.
"""

import itertools
import os
import signal
import sys
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from scanjudge.errors import ScanjudgeError, UsageError

AHEAD = 8  # answers for each worker that may wait behind a slow one
MOST_WORKERS = 60  # Windows cannot wait on many more
NOT_STARTED = (
    'The worker processes could not start: put the script\'s work under `if __name__ == "__main__":`, or use one job.'
)
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
"""The environment that keeps numpy to one thread, if it is set before numpy loads."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def parallel_map[Item, Answer](
    work: Callable[[Item], Answer],
    items: Iterable[Item],
    jobs: int | None = None,
    lost: Callable[[Item], Answer] | None = None,
) -> Generator[Answer]:
    """`map` in `jobs` processes (by default one a core): in order, lazy, and in bounded memory.

    `work`, the items and the answers must pickle. What `work` raises is raised here, in its turn. If a worker dies,
    `lost` gives the answer for its item; without it that is a ScanjudgeError. One job, or one item, needs no worker.
    """
    if jobs is not None and jobs < 1:
        raise UsageError(f"Cannot run {jobs} jobs: choose 1 or more.")
    jobs, items = min(jobs or cores(), MOST_WORKERS), iter(items)
    first = list(itertools.islice(items, min(jobs, 2)))
    items = itertools.chain(first, items)
    if len(first) < 2:
        yield from map(work, items)
        return
    pool = _Pool(work, lost)
    try:
        yield from pool.map(items, jobs)
    finally:
        pool.close()


def hush_decoders() -> None:
    """Pillow warns of every odd tag in a file, which is nothing that a user can mend."""
    warnings.filterwarnings("ignore", module=r"PIL\.")


def keep_freed_memory() -> None:
    """glibc gives a page's big arrays back to the system, and to get them again is a tenth of the next page's time."""
    if sys.platform == "linux":
        import ctypes

        if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
            mallopt(_M_MMAP_THRESHOLD, 32 << 20)
            mallopt(_M_TRIM_THRESHOLD, 96 << 20)


class _Pool:
    def __init__(self, work: Callable[[Any], Any], lost: Callable[[Any], Any] | None) -> None:
        self.work, self.lost = work, lost
        self.processes: dict[Any, Any] = {}  # by our end of its pipe
        self.busy: dict[Any, tuple[int, Any]] = {}
        self.started: set[Any] = set()
        self.done: dict[int, tuple[bool, Any]] = {}

    def map(self, items: Iterator[Any], jobs: int) -> Iterator[Any]:
        from multiprocessing.connection import wait

        numbered, turn = enumerate(items), 0
        while True:
            room = min(jobs - len(self.busy), AHEAD * jobs - len(self.busy) - len(self.done))
            for number, item in itertools.islice(numbered, room):
                self._hand_out(number, item)
            if turn in self.done:
                worked, answer = self.done.pop(turn)
                if not worked:
                    raise answer
                yield answer
                turn, patience = turn + 1, 0.0
            elif self.busy:
                patience = 0.25  # seconds: an endless wait would keep Ctrl-C out on Windows
            else:
                return
            for pipe in wait(list(self.busy), patience):
                self._collect(pipe)

    def close(self) -> None:
        for pipe in list(self.processes):
            self._dismiss(pipe)

    def _hand_out(self, number: int, item: Any) -> None:
        for pipe in [
            pipe for pipe, process in self.processes.items() if pipe not in self.busy and not process.is_alive()
        ]:
            self._dismiss(pipe)
        pipe = next((pipe for pipe in self.processes if pipe not in self.busy), None) or self._start()
        self.busy[pipe] = number, item
        with suppress(OSError):  # it has just died, as `_collect` will find
            pipe.send(item)

    def _collect(self, pipe: Any) -> None:
        number, item = self.busy[pipe]
        try:
            message = pipe.recv()
            if pipe not in self.started:  # a worker's first word says only that it is there
                self.started.add(pipe)
                return
            self.done[number] = message
        except EOFError, OSError:
            if pipe not in self.started:
                raise UsageError(NOT_STARTED) from None
            self._dismiss(pipe)
            error = ScanjudgeError("A worker process died, perhaps for lack of memory: try again with fewer --jobs.")
            self.done[number] = (True, self.lost(item)) if self.lost else (False, error)
        del self.busy[pipe]

    def _start(self) -> Any:
        import multiprocessing

        fork = _can_fork()
        context: Any = multiprocessing.get_context("fork" if fork else "spawn")
        ours, theirs = context.Pipe()
        inherited = [ours, *self.processes] if fork else []
        process = context.Process(target=_serve, args=(self.work, theirs, inherited), daemon=True)
        with _setting_for_a_worker():
            process.start()
            self.processes[ours] = process
        theirs.close()
        return ours

    def _dismiss(self, pipe: Any) -> None:
        process = self.processes.pop(pipe)
        self.started.discard(pipe)
        pipe.close()
        if pipe in self.busy:
            process.terminate()
        process.join(2)
        process.kill()
        process.join()


def _can_fork() -> bool:
    """Forking is quick, but safe only in a process with no other thread, not even a library's."""
    try:
        return sys.platform == "linux" and len(list(Path("/proc/self/task").iterdir())) == 1
    except OSError:
        return False


@contextmanager
def _setting_for_a_worker() -> Iterator[None]:
    """What a new process inherits: one thread for numpy, and Ctrl-C held back until it can ignore it."""
    added = ONE_THREAD.keys() - os.environ.keys()
    os.environ.update(dict.fromkeys(added, "1"))
    if sys.platform != "win32":
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        for name in added:
            os.environ.pop(name, None)
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _serve(work: Callable[[Any], Any], pipe: Any, inherited: list[Any]) -> None:
    """A worker's life. It ends when the pipe closes, so it never outlives a parent that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(OSError):
        pipe.send(None)
    import cv2

    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that a half-written file is cleared away
    for other in inherited:
        other.close()
    hush_decoders()
    keep_freed_memory()
    cv2.setNumThreads(1)
    with suppress(EOFError, OSError):
        while True:
            item = pipe.recv()
            try:
                answer = True, work(item)
            except Exception as error:
                answer = False, error
            pipe.send(answer)
