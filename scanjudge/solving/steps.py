"""What the search has proved, as the steps of a certificate. docs/solving.md has the three rules."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scanjudge.solving.grid import Grid, fewest, members
from scanjudge.solving.inferior import Capture
from scanjudge.solving.links import Fork, Way, forks_in


@dataclass(eq=False, slots=True)
class Step:
    """A player who holds `needs` can join the `ends`, moving second, within `area`.

    `parts` divides the area among the steps that are played side by side. `says` is the step as it is written.
    """

    ends: int
    needs: int
    area: int
    parts: dict[Step, int]
    says: dict[str, Any]


type Reply = tuple[int, Step]


class Prover:
    """Makes the steps of one player, who has `marks` on the sheet. `own`, wherever it is given, may be used freely."""

    def __init__(self, grid: Grid, marks: int) -> None:
        self.grid, self.marks = grid, marks
        self.work = 0

    def chain(self, ends: int, way: Way, own: int) -> Step:
        links = [self._fork(fork) for fork in forks_in(way)]
        needs = ends
        for link in links:
            needs |= link.needs

        def joined(via: int) -> bool:
            self.work += 30
            held = self.marks | needs | via
            reached, fresh, jumps = 0, ends & -ends, [link.ends for link in links]
            while fresh:
                reached |= self.grid.around(fresh, held & ~reached) & held
                fresh = sum({jump & ~reached for jump in jumps if jump & reached})
            return reached & ends == ends

        via = fewest(own & ~self.marks & ~needs, joined)
        says = {"rule": "chain", "ends": self._names(ends), "links": links, "via": self._names(via)}
        return self._step(ends, needs | via, [link.parts for link in links], 0, says)

    def choice(
        self,
        ends: int,
        replies: Sequence[Reply],
        keep: Sequence[Step] = (),
        answers: Mapping[int, int] = {},
        own: int = 0,
    ) -> Step:
        kept = {part for link in keep for part in link.parts}
        needs, area, common = ends, 0, -1
        for key, step in replies:
            used = 1 << key
            for part, cells in step.parts.items():
                used |= 0 if part in kept else cells
            needs, area, common = needs | step.needs & ~(1 << key), area | used, common & used
        for link in keep:
            needs |= link.needs
        for cell, answer in answers.items():
            area, common = area | 1 << answer, common & ~(1 << cell)
        via = 0
        for pair in answers.items():
            via |= self.grid.around(1 << pair[0] | 1 << pair[1], own) & own & ~self.marks
        names = self.grid.names
        says = {
            "rule": "choice",
            "ends": self._names(ends),
            "replies": [[names[key], step] for key, step in replies],
            "keep": list(keep),
            "answers": [[names[cell], names[answer]] for cell, answer in answers.items()],
            "via": self._names(via),
        }
        return self._step(ends, needs | common | via, [link.parts for link in keep], area, says)

    def uncaptured(self, step: Step, captures: Sequence[Capture]) -> Step:
        """The same for the position before these cells were filled in."""
        for capture in reversed(captures):
            if step.needs & (1 << capture.first | 1 << capture.second):
                step = self._pair(step, capture)
        return step

    def _pair(self, step: Step, capture: Capture) -> Step:
        first, second = 1 << capture.first, 1 << capture.second
        pair, around = first | second, self.grid.around

        def alike(via: int) -> bool:
            self.work += 30
            held = (self.marks | step.needs | via) & ~pair
            return not (around(first, held) ^ around(second, held)) & (step.area & ~via & ~pair | step.ends)

        via = fewest(around(pair, capture.own) & capture.own & ~self.marks & ~step.needs, alike)
        says = {"rule": "pair", "cells": self._names(pair), "link": step, "via": self._names(via)}
        parts = {part: cells & ~pair for part, cells in step.parts.items()}
        return self._step(step.ends, (step.needs | via) & ~pair, [parts], pair, says)

    def _fork(self, fork: Fork) -> Step:
        if fork.step is None:
            replies = [(key, self.chain(fork.ends, way, fork.own | 1 << key)) for key, way in fork.halves]
            fork.step = self.choice(fork.ends, replies)
        step: Step = fork.step
        return step

    def _step(self, ends: int, needs: int, given: Iterable[dict[Step, int]], more: int, says: dict[str, Any]) -> Step:
        step = Step(ends, 0, 0, {}, says)
        parts = {step: more}
        for some in given:
            for part, cells in some.items():
                parts[part] = parts.get(part, 0) | cells
        area = 0
        for cells in parts.values():
            needs, area = needs | area & cells, area | cells
        free = ~(needs | self.marks)
        step.needs, step.area = needs & ~self.marks, area & free
        step.parts = {part: cells & free for part, cells in parts.items() if cells & free}
        self.work += 20 + 3 * len(parts)
        return step

    def _names(self, cells: int) -> list[str]:
        return [self.grid.names[cell] for cell in members(cells)]


def written(last: Step) -> list[dict[str, Any]]:
    """A step and all that it rests on, each after those that it names by their place in the list."""
    numbers: dict[Step, int] = {}
    lines: list[dict[str, Any]] = []
    todo = [last]

    def plain(value: Any) -> Any:
        if isinstance(value, Step) and value not in numbers:
            todo.append(value)
        if isinstance(value, list):
            return [plain(item) for item in value]
        return numbers.get(value, value)

    while todo:
        step = todo[-1]
        line = {name: plain(field) for name, field in step.says.items() if field}
        if todo[-1] is step and todo.pop() not in numbers:
            numbers[step] = len(lines)
            lines.append(line)
    return lines
