"""Which number each cell may hold, before any rule of play: what follows from each being written once."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from scanjudge.games.graph import reach
from scanjudge.judging.reading import NO_NUMBER

type Numbers = Mapping[str, tuple[int, ...]]


def holders(numbers: Numbers) -> dict[int, list[str]]:
    """The cells that may hold each number, from the lowest number up."""
    cells = defaultdict(list)
    for id, candidates in numbers.items():
        for number in candidates:
            cells[number].append(id)
    return {number: cells[number] for number in sorted(cells) if number != NO_NUMBER}


def written_once(numbers: Numbers) -> set[int]:
    """The numbers that surely stand in exactly one cell, though it may be unclear in which."""
    return {candidates[0] for group in _closed_groups(numbers) for candidates in group.values()}


def restricted(numbers: Numbers, allowed: Numbers) -> dict[str, tuple[int, ...]]:
    """With only what is `allowed` in some cells, and what that leaves for the cells that they were confused with.

    A group that could then no longer share out its numbers stays as it was.
    """
    after = {**numbers, **allowed}
    for group in _closed_groups(numbers):
        if not allowed.keys().isdisjoint(group):
            after |= _shared_out({id: after[id] for id in group}) or group
    return after


def _closed_groups(numbers: Numbers) -> Iterator[Numbers]:
    """Cells that hold as many numbers as they are, one each, and are in doubt only about which has which.

    A doubt about a number that another cell surely holds is a doubt whether it was written twice, so it closes nothing.
    """
    cells, left = holders(numbers), set(numbers)
    rivals = {id: [other for n in numbers[id] for other in cells.get(n, ())] for id in numbers}
    for id in numbers:
        if rivals[id] == [id] and len(numbers[id]) == 1:  # as nearly all are
            yield {id: numbers[id]}
        elif id in left:
            ids = reach(rivals, [id], left)
            left -= ids
            group = {id: numbers[id] for id in sorted(ids)}
            likeliest, every = {each[0] for each in group.values()}, set().union(*group.values())
            unsure = len(group) == 1 or all(len(each) > 1 for each in group.values())
            if unsure and likeliest == every and len(every) == len(group) and NO_NUMBER not in every:
                yield group


def _shared_out(group: Numbers) -> Numbers | None:
    """The candidates that leave a number for each other cell, with one such assignment first. None if there is none."""
    owner: dict[int, str] = {}

    def place(id: str, tried: set[int]) -> bool:
        for number in sorted(group[id], key=owner.__contains__):
            if number not in tried:
                tried.add(number)
                if number not in owner or place(owner[number], tried):
                    owner[number] = id
                    return True
        return False

    if not all(place(id, set()) for id in group) or owner.keys() != set().union(*group.values()):
        return None
    takes_from = {id: [owner[number] for number in group[id]] for id in group}
    displaced = {id: reach(takes_from, [id], group.keys()) for id in group}
    return {
        id: (own, *(number for number in group[id] if number != own and id in displaced[owner[number]]))
        for own, id in owner.items()
    }
