"""Whatever is done to a certificate, it never proves what is false."""

import json
import random
from pathlib import Path

import pytest

from scanjudge.solving.checker import MOST_BYTES, Refused, check
from tests.solving.helpers import BRIDGES, OTHER, brute_force, hex_board, open_positions, solve


def lists_in(value):
    if isinstance(value, list):
        yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from lists_in(item)


def without_a_step(data, rng):
    """The later steps are renumbered, so that the loss does not give itself away."""
    steps = rng.choice(data["proofs"])["steps"]
    gone = rng.randrange(len(steps) or 1)
    del steps[gone : gone + 1]
    for step in steps:
        for name in {"links", "keep"} & step.keys():
            step[name] = [number - (number > gone) for number in step[name] if number != gone]
        if "replies" in step:
            step["replies"] = [[key, number - (number > gone)] for key, number in step["replies"] if number != gone]
        if "link" in step:
            step["link"] -= step["link"] >= gone


def with_another_cell(data, rng):
    places = [(items, k) for items in lists_in(data) for k, item in enumerate(items) if isinstance(item, str)]
    items, k = rng.choice(places)
    items[k] = rng.choice(list(hex_board(data["size"]).cell))


def with_another_position(data, rng):
    id = rng.choice(list(hex_board(data["size"]).cell))
    for mark in "xo":
        data[mark] = [other for other in data[mark] if other != id]
    rng.choice([data["x"], data["o"], []]).append(id)


def with_a_bolder_claim(data, rng):
    proof = rng.choice(data["proofs"])
    proof["first"] = rng.choice([None, rng.choice(list(hex_board(data["size"]).cell))])


def is_true(checked):
    x, o = (frozenset(id for id, held in checked.marks.items() if held == [mark]) for mark in "XO")
    for proof in checked.proofs:
        first = {proof.first} - {None}
        after = (x | first, o) if proof.winner == "X" else (x, o | first)
        if brute_force(checked.size, *after, OTHER[proof.winner]) != proof.winner:
            return False
    return True


@pytest.mark.parametrize(("size", "marks"), [(3, range(5)), (4, range(6, 10))])
def test_an_altered_certificate_never_proves_a_false_claim(size, marks):
    rng, passed, refused = random.Random(size), 0, 0
    changes = without_a_step, with_another_cell, with_another_position, with_a_bolder_claim
    for x, o in open_positions(size, 30, marks):
        text = solve(size, x, o).solution.certificate
        for _ in range(80):
            data = json.loads(text)
            for change in rng.choices(changes, k=rng.randint(1, 3)):
                change(data, rng)
            try:
                checked = check(json.dumps(data))
            except Refused:
                refused += 1
            else:
                passed += 1
                assert is_true(checked), data
    assert refused > passed > 50


def certificate(steps, **position):
    head = {"format": "scanjudge-hex-proof", "version": 1, "size": 3, "x_sides": "rows", "x": [], "o": []}
    return json.dumps(head | position | {"proofs": [{"winner": "X", "first": None, "steps": steps}]})


def bridge(ends, cells, number):
    """Three steps, of which the first has that number."""
    chains = [{"rule": "chain", "ends": ends, "via": [cell]} for cell in cells]
    return [*chains, {"rule": "choice", "ends": ends, "replies": [[cells[0], number], [cells[1], number + 1]]}]


def test_two_bridges_that_need_one_cell_are_no_proof():
    steps = [*bridge(["top", "2,2"], ["1,2", "1,3"], 0), *bridge(["2,2", "bottom"], ["3,1", "3,2"], 3)]
    assert check(certificate([*steps, {"rule": "chain", "ends": ["top", "bottom"], "links": [2, 5]}], x=["2,2"]))
    steps = [*bridge(["1,2", "2,3"], ["1,3", "2,2"], 0), *bridge(["2,3", "3,1"], ["2,2", "3,2"], 3)]
    with pytest.raises(Refused, match="it needs 2,2, which X does not hold"):
        last = {"rule": "chain", "ends": ["top", "bottom"], "links": [2, 5]}
        check(certificate([*steps, last], x=["1,2", "2,3", "3,1"]))


def test_an_unclear_cell_counts_for_the_worst_that_it_may_hold():
    data = json.loads(solve(**BRIDGES).solution.certificate)
    assert check(json.dumps(data | {"unclear": {"3,2": ["X", "empty"]}}))
    for changed in ({"unclear": {"3,2": ["X", "O"]}}, {"x": ["2,3"], "unclear": {"4,2": ["X", "empty"]}}):
        with pytest.raises(Refused):
            check(json.dumps(data | changed))


def test_any_value_in_any_field_is_refused_or_harmless():
    text = solve(4, "2,2", "2,3").solution.certificate

    def slots(value):
        keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
        for key in list(keys)[:9]:
            yield value, key
            yield from slots(value[key])

    data, refused = json.loads(text), 0
    for holder, key in list(slots(data)):
        kept = holder[key]
        for holder[key] in (None, True, -1, 10**30, 1.5, "", "top", [], [[]], [[[], []]], {}, {"1,1": 1}):
            try:
                assert check(json.dumps(data)).proofs[0].winner == "X"
            except Refused:
                refused += 1
        holder[key] = kept
    assert refused > 500


@pytest.mark.parametrize(
    ("text", "flaw"),
    [
        (b"", "not JSON"),
        (b"\xff\xd8\xff\xe0", "not JSON"),
        (b"[" * 10**5, "not JSON"),
        (b"[]", "some other kind of file"),
        (b" " * (MOST_BYTES + 1), "larger than 2 MB"),
        (certificate([], version=2), "a version that this scanjudge does not know"),
        (certificate([], size=10**6), "not one of Hex"),
        (certificate([], winner="O"), "a field that is unknown"),
        (certificate([]).replace('"o"', '"x"'), "given twice"),
        (certificate([{"rule": "pair", "link": 0}]), "does not come before"),
        (certificate([{"rule": "chain", "ends": ["top", "bottom"]}]), "in step 0 of X's proof, the chain has a gap"),
    ],
    ids=range(11),
)
def test_a_refusal_says_why(text, flaw):
    with pytest.raises(Refused, match=flaw):
        check(text)


def test_a_certificate_that_would_take_long_to_check_is_refused(monkeypatch):
    monkeypatch.setattr("scanjudge.solving.checker.MOST_WORK", 1000)
    with pytest.raises(Refused, match="longer than any"):
        check(certificate([{"rule": "chain", "ends": ["top", "1,1"]}] * 1000))


def test_the_certificate_in_the_manual_holds():
    manual = (Path(__file__).parents[2] / "docs/solving.md").read_text("utf-8")
    [proof] = check(manual.split("```json")[1].split("```")[0]).proofs
    assert (proof.winner, proof.first) == ("X", None)
