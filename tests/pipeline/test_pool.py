import itertools
import multiprocessing
import os
import subprocess
import sys
from pathlib import Path

import pytest

from scanjudge.errors import ScanjudgeError, UsageError
from scanjudge.files.inputs import pages_of
from scanjudge.pipeline import batch, pool
from tests.cli.helpers import pile
from tests.pipeline.chores import describe, square


@pytest.fixture(autouse=True)
def spawned(monkeypatch):
    """As on Windows and macOS. The tests that run the real command on Linux fork."""
    monkeypatch.setattr(pool, "_can_fork", lambda: False)
    yield
    assert not multiprocessing.active_children()


def test_answers_come_in_order_and_an_endless_supply_is_not_drained():
    supply = itertools.count()
    answers = pool.parallel_map(square, supply, 2)
    assert list(itertools.islice(answers, 40)) == [k * k for k in range(40)]
    answers.close()
    assert next(supply) <= 40 + 2 * pool.AHEAD


def test_a_worker_that_dies_costs_only_its_own_item():
    assert list(pool.parallel_map(square, [2, -1, 3, -1, 4], 2, lost=lambda _: "lost")) == [4, "lost", 9, "lost", 16]


@pytest.mark.parametrize(("item", "error"), [(-1, ScanjudgeError), (-2, ValueError)])
def test_a_failure_is_raised_in_its_turn(item, error):
    answers = pool.parallel_map(square, [1, item, 3], 2)
    assert next(answers) == 1
    with pytest.raises(error):
        next(answers)


def test_each_worker_has_one_thread(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    seen = set(pool.parallel_map(describe, range(4), 2))
    assert [threads for _, *threads in seen] == [[1, "1"]] * 2
    assert "OPENBLAS_NUM_THREADS" not in os.environ


@pytest.mark.parametrize(("items", "jobs"), [([0], 2), ([0, 1], 1)])
def test_one_item_or_one_job_needs_no_worker(items, jobs):
    assert {pid for pid, *_ in pool.parallel_map(describe, items, jobs)} == {os.getpid()}


def test_no_items_and_no_jobs():
    assert list(pool.parallel_map(square, [], 2)) == []
    with pytest.raises(UsageError):
        list(pool.parallel_map(square, [1], 0))


def test_a_long_file_is_opened_once_and_closed_after_its_last_page(monkeypatch):
    opened, real = [], batch.open_document
    monkeypatch.setattr(batch, "open_document", lambda path: opened.append(real(path)) or opened[-1])
    for ref in pages_of([pile(Path("pile.pdf"), 5)], print):
        with batch.picture_of(ref) as picture:
            picture.decode(100)
    assert [document.file.closed for document in opened] == [True]


def test_a_script_with_no_main_guard_is_told_so_once():
    pile(Path("pile.pdf"))
    Path("script.py").write_text(
        "import scanjudge, scanjudge.pipeline.pool as pool\n"
        "pool._can_fork = lambda: False\n"
        "print([result.verdict for result in scanjudge.judge_all('pile.pdf', jobs=2)])\n"
    )
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, timeout=60)
    assert done.stdout == ""
    assert done.stderr.splitlines()[-1] == f"scanjudge.errors.UsageError: {pool.NOT_STARTED}"
