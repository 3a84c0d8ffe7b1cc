import doctest
import json
import operator
import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import scanjudge
from scanjudge.pipeline import batch
from tests.cli.helpers import CHAIN, invoke, photo, pile, rows


def test_judge_does_what_the_command_does():
    result = scanjudge.judge(photo(Path("a.jpg")), answers={"1,1": "O"}, claim=CHAIN)
    assert not Path("a.verdict.jpg").exists()
    assert [result.to_json()] == rows(invoke("a.jpg", "--set", "1,1=O", "--claim", " ".join(CHAIN), "--json"))


def test_judge_takes_bytes_and_writes_an_overlay():
    result = scanjudge.judge(photo(Path("a.jpg")).read_bytes(), overlay="proof.jpg")
    assert (result.winner, result.source, result.page) == ("X", None, 1)
    with pytest.raises(scanjudge.UsageError, match="overlay"):
        scanjudge.judge("proof.jpg")


@pytest.mark.parametrize("source", ["missing.jpg", "nul\0.jpg", b"", b"words"])
def test_what_cannot_be_read_is_a_result(source):
    assert scanjudge.judge(source).error.code == "bad-file"


@pytest.mark.parametrize("form", [str, Path.read_bytes])
def test_a_file_of_several_pages_needs_a_page(form):
    source = form(pile(Path("p.pdf")))
    assert scanjudge.judge(source, page=3).winner == "X"
    for page in (None, 0, 4):
        with pytest.raises(scanjudge.UsageError):
            scanjudge.judge(source, page=page)


def test_threads_may_judge_one_pdf_at_once():
    path = pile(Path("p.pdf"), 6)
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda page: scanjudge.judge(path, page=page).winner, range(1, 7))) == ["X", None] * 3


def test_judge_all():
    photo(Path("in/a.jpg"))
    Path("in/notes.txt").write_text("notes")
    notes = []
    assert [result.winner for result in scanjudge.judge_all("in", overlays="out", note=notes.append)] == ["X"]
    assert len(notes) == 1
    assert Path("out/a.verdict.jpg").is_file()


def test_the_examples_run():
    photo(Path("game.jpg"))
    pile(Path("pile.pdf"))
    manual = (Path(__file__).parents[1] / "docs/python.md").read_text(encoding="utf-8")
    text = "\n".join([scanjudge.__doc__, *re.findall(r"```pycon\n(.*?)```", manual, re.DOTALL)])
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "examples", None, 0))
    assert outcome.failed == 0
    assert outcome.attempted > 5


def test_two_spellings_of_one_cell_cannot_get_two_answers():
    data = photo(Path("a.jpg")).read_bytes()
    assert scanjudge.judge(data, answers={"3,3": "X", "c3": "x"}).answered == ("3,3",)
    with pytest.raises(scanjudge.UsageError, match="3,3 is set to both X and O"):
        scanjudge.judge(data, answers={"3,3": "X", "c3": "O"})


def test_no_file_stays_open_after_part_of_it_is_judged():
    scanjudge.judge(pile(Path("p.pdf")), page=1)
    assert not batch._left_open
    results = scanjudge.judge_all("p.pdf")
    next(results)
    assert batch._left_open
    results.close()
    assert not batch._left_open


@pytest.mark.parametrize("form", [bytearray, memoryview])
def test_any_bytes_will_do(form):
    assert scanjudge.judge(form(photo(Path("a.jpg")).read_bytes())).winner == "X"


@pytest.mark.parametrize(("game", "field"), [("hex", "cells"), ("hex", "lacks"), ("gale", "links"), ("star", "score")])
def test_a_result_cannot_be_changed_and_still_goes_into_json_and_pickles(game, field):
    result = pickle.loads(pickle.dumps(scanjudge.judge_position(game)))
    mapping = getattr(result, field)
    for change in (lambda: mapping.update(X=1), lambda: operator.setitem(mapping, "X", 1), mapping.clear):
        with pytest.raises(TypeError, match="cannot be changed"):
            change()
    assert json.loads(json.dumps(mapping)) == result.to_json()[field]
