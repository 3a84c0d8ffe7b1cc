"""Check a certificate. This file is all that must be trusted: it imports nothing of the search.

Each step proves a `Link`, by one of three rules, which docs/solving.md explains. A set of places (cells, and the
winner's two sides) is an integer with a bit for each. What a step cannot guarantee it *needs*, and a proof holds if
its last step joins the two sides and needs nothing but the winner's marks and first move.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scanjudge.errors import ScanjudgeError

FORMAT, VERSION = "scanjudge-hex-proof", 1
MOST_BYTES = 2_000_000
MOST_WORK = 3_000_000  # places and parts looked at in one proof, which keeps a refusal quick
SIZES = range(3, 20)
FIELDS = {"format", "version", "size", "x_sides", "x", "o", "unclear", "proofs"}
type Marks = Mapping[str, Sequence[str]]
"""All that each cell may hold. One that is left out is empty."""


class Refused(ScanjudgeError):
    """The certificate does not prove what it claims."""


@dataclass(frozen=True)
class Link:
    """A player who holds `needs` can join the `ends`, moving second, with moves in `parts` alone.

    Each part is the area, by the number of its step, in which a choice or a pair is played. No two overlap.
    `replies` has each key with its step and the area that it uses beyond the `kept` parts. `answers` says what to
    play if a cell is taken.
    """

    ends: int
    needs: int
    parts: dict[int, int]
    replies: tuple[tuple[int, int, int], ...] = ()
    answers: tuple[tuple[int, int], ...] = ()
    kept: frozenset[int] = frozenset()


class Steps:
    """The `links` that the `winner`'s steps prove. X joins top and bottom if `down`. Raises Refused."""

    def __init__(self, size: int, down: bool, marks: Marks, winner: str, steps: list[Any]) -> None:
        self.winner = winner
        cells = [(r, c) for r in range(1, size + 1) for c in range(1, size + 1)]
        down = down == (self.winner == "X")
        self.names = [f"{r},{c}" for r, c in cells] + (["top", "bottom"] if down else ["left", "right"])
        self.bit = {name: 1 << k for k, name in enumerate(self.names)}
        self.near = dict.fromkeys(self.bit.values(), 0)
        for r, c in cells:
            line = r if down else c
            beside = [f"{r},{c + 1}", f"{r + 1},{c}", f"{r + 1},{c - 1}"]
            for name in beside + self.names[-2:-1] * (line == 1) + self.names[-1:] * (line == size):
                if name in self.bit:
                    self.near[self.bit[name]] |= self.bit[f"{r},{c}"]
                    self.near[self.bit[f"{r},{c}"]] |= self.bit[name]
        self.sides = 3 << len(cells)
        # An unclear cell is taken for the worst that it may hold.
        self.own = self.sides | sum(self.bit[id] for id, held in marks.items() if set(held) == {self.winner})
        self.theirs = sum(self.bit[id] for id, held in marks.items() if set(held) - {self.winner, "empty"})
        self.work = 0
        self.links: list[Link] = []
        for number, step in enumerate(steps):
            try:
                self.links.append(self._check(step))
            except Refused as flaw:
                raise Refused(f"in step {number} of {self.winner}'s proof, {flaw}") from None

    def named(self, places: int) -> list[str]:
        return [self.names[place.bit_length() - 1] for place in each(places)]

    def touched(self, places: int, held: int) -> int:
        """The places, and all that they touch, directly or along `held` ones."""
        todo = places
        while todo:
            place = todo & -todo
            new = self.near[place] & ~places
            places, todo = places | new, todo & ~place | new & held
            self.work += 1
        return places

    def _check(self, step: Any) -> Link:
        rules = {"chain": self._chain, "choice": self._choice, "pair": self._pair}
        rule = _field(step, "rule", str)
        _require(rule in rules, "the rule is unknown")
        return rules[rule](step, union(map(self._cell, _field(step, "via", list, []))))

    def _chain(self, step: Any, via: int) -> Link:
        """Marks and links, end to end."""
        ends, links = self._two(_field(step, "ends", list)), [*map(self._earlier, _field(step, "links", list, []))]
        needs, parts = self._side_by_side(links, ends | via, 0)
        held, reached, fresh = self.own | needs, 0, ends & -ends
        while fresh:
            reached |= self.touched(fresh, held & ~reached) & held
            fresh = union(link.ends for link in links if link.ends & reached) & ~reached
            self._spend(len(links))
        _require(reached & ends == ends, "the chain has a gap")
        return Link(ends, needs, parts)

    def _choice(self, step: Any, via: int) -> Link:
        """Whichever cell the opponent takes, a reply does without it, or a kept link or an answer deals with it."""
        ends, keep = self._two(_field(step, "ends", list)), [*map(self._earlier, _field(step, "keep", list, []))]
        kept = frozenset(part for link in keep for part in link.parts)
        needs, area, common, replies = ends | via, 0, -1, []
        for name, number in _pairs(step, "replies"):
            key, link = self._cell(name), self._earlier(number)
            _require(link.ends == ends, "a reply joins other ends")
            uses = key | union(cells for part, cells in link.parts.items() if part not in kept)
            needs, area, common = needs | link.needs & ~key, area | uses, common & uses
            replies.append((key, number, uses))
        _require(bool(replies), "there is no reply")
        answers = tuple((self._cell(taken), self._cell(answer)) for taken, answer in _pairs(step, "answers"))
        common &= ~union(taken for taken, _ in answers)
        needs, parts = self._side_by_side(keep, needs | common, area | union(answer for _, answer in answers))
        link = Link(ends, needs, parts, tuple(replies), answers, kept)
        for taken, answer in answers:
            self._covers(link, answer, taken)
        return link

    def _pair(self, step: Any, via: int) -> Link:
        """Two cells of which either is as good as both."""
        inner, pair = self._earlier(step.get("link")), self._two(_field(step, "cells", list))
        one, other = each(pair)
        without = Link(inner.ends, inner.needs & ~pair, {part: cells & ~pair for part, cells in inner.parts.items()})
        _require(not pair & self.sides, "a side is no cell")
        link = Link(inner.ends, *self._side_by_side([without], via, pair), (), ((one, other), (other, one)))
        self._covers(link, one, other)
        self._covers(link, other, one)
        return link

    def _covers(self, link: Link, answer: int, taken: int) -> None:
        """A chain through `taken` can go through `answer` instead."""
        pair = answer | taken
        held, matter = (self.own | link.needs) & ~pair, (union(link.parts.values()) | link.ends) & ~pair
        alone = self.touched(taken, held) & ~self.touched(answer, held) & matter
        self._spend(len(link.parts))
        _require(answer != taken and not pair & link.ends and not alone, "a cell is no answer to its fellow")

    def _side_by_side(self, links: list[Link], needs: int, area: int) -> tuple[int, dict[int, int]]:
        """The needs and parts of links that are played beside this step's own `area`. A shared cell is needed."""
        parts, used = {len(self.links): area}, 0
        for link in links:
            needs |= link.needs
            for part, cells in link.parts.items():
                parts[part] = parts.get(part, 0) | cells
        for cells in parts.values():
            needs, used = needs | used & cells, used | cells
        free = ~(needs | self.own)
        return needs & ~self.own, {part: cells & free for part, cells in parts.items() if cells & free}

    def _earlier(self, number: Any) -> Link:
        _require(type(number) is int and 0 <= number < len(self.links), "a step is used that does not come before")
        link: Link = self.links[number]
        self._spend(1 + len(link.parts))
        return link

    def _place(self, name: Any) -> int:
        _require(isinstance(name, str) and name in self.bit, "a cell is named that is not on the board")
        _require(not self.bit[name] & self.theirs, f"{name} is used, which is not {self.winner}'s to use")
        return self.bit[name]

    def _cell(self, name: Any) -> int:
        _require(not self._place(name) & self.sides, "a side is no cell")
        return self.bit[name]

    def _two(self, names: list[Any]) -> int:
        _require(len(names) == 2 and names[0] != names[1], "two places must be named")
        return self._place(names[0]) | self._place(names[1])

    def _spend(self, work: int) -> None:
        self.work += work
        _require(self.work <= MOST_WORK, "it grows longer than any that scanjudge writes")


class Proof(Steps):
    """That `winner` wins by playing `first` or, if that is None, whoever moves. Raises Refused."""

    def __init__(self, size: int, down: bool, marks: Marks, proof: Any) -> None:
        winner = _field(proof, "winner", str)
        _require(winner in ("X", "O"), "its winner is neither X nor O")
        _require(proof.keys() <= {"winner", "first", "steps"}, "a proof has a field that is unknown")
        super().__init__(size, down, marks, winner, _field(proof, "steps", list))
        self.first: str | None = proof.get("first")
        first = 0 if self.first is None else self._cell(self.first)
        _require(not first & self.own, f"its first move is in {self.first}, which is not empty")
        _require(bool(self.links) and self.links[-1].ends == self.sides, "its last step does not join the two sides")
        lacks = self.links[-1].needs & ~first
        _require(not lacks, f"it needs {' and '.join(self.named(lacks)[:3])}, which {winner} does not hold")


@dataclass(frozen=True)
class Certificate:
    """A position, as the marks that each cell may hold, and what is proved about it."""

    size: int
    x_sides: str
    marks: dict[str, list[str]]
    proofs: tuple[Proof, ...]


def check(text: str | bytes) -> Certificate:
    """Raises Refused, with a clause that says why."""
    _require(len(text) <= MOST_BYTES, f"it is larger than {MOST_BYTES // 10**6} MB")
    try:
        data = json.loads(text, object_pairs_hook=_object)
    except ValueError, RecursionError:
        raise Refused("it is not JSON, or is cut short") from None
    _require(isinstance(data, dict) and data.get("format") == FORMAT, "it is some other kind of file")
    _require(_field(data, "version", int) == VERSION, "it is of a version that this scanjudge does not know")
    _require(data.keys() <= FIELDS, "it has a field that is unknown")
    size, x_sides = _field(data, "size", int), _field(data, "x_sides", str)
    _require(size in SIZES and x_sides in ("rows", "columns"), "its board is not one of Hex")
    cells = {f"{r + 1},{c + 1}" for r in range(size) for c in range(size)}
    given = [(id, [mark]) for mark in "XO" for id in _field(data, mark.lower(), list)]
    marks: dict[str, list[str]] = {}
    for id, held in [*given, *_field(data, "unclear", dict, {}).items()]:
        _require(isinstance(id, str) and id in cells and id not in marks, "a cell is off the board, or given twice")
        known = isinstance(held, list) and held and all(mark in ("X", "O", "empty") for mark in held)
        _require(bool(known), f"{id} holds neither X, O nor empty")
        marks[id] = held
    proofs = _field(data, "proofs", list)
    _require(1 <= len(proofs) <= 2, "it must hold one proof or two")
    return Certificate(size, x_sides, marks, tuple(Proof(size, x_sides == "rows", marks, proof) for proof in proofs))


def each(places: int) -> Iterator[int]:
    while places:
        yield places & -places
        places &= places - 1


def union(sets: Iterable[int]) -> int:
    whole = 0
    for places in sets:
        whole |= places
    return whole


def _object(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    """A field that is given twice could show a reader one claim and the checker another."""
    _require(len(dict(fields)) == len(fields), "a field is given twice")
    return dict(fields)


def _field(data: Any, name: str, kind: type, default: Any = None) -> Any:
    value = data.get(name, default) if isinstance(data, dict) else None
    _require(type(value) is kind, f'"{name}" is missing or damaged')
    return value


def _pairs(step: Any, name: str) -> list[Any]:
    pairs: list[Any] = _field(step, name, list, [])
    _require(all(isinstance(pair, list) and len(pair) == 2 for pair in pairs), f'"{name}" is damaged')
    return pairs


def _require(holds: bool, flaw: str) -> None:
    if not holds:
        raise Refused(flaw)
