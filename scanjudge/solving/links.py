"""Virtual connections, by Anshelevich's H-search.

A *link* joins two places (groups, sides or empty cells) even if the opponent moves first, and a *half* joins them if
the player moves first, at its *key*. Each needs an *area* of empty cells. Two links end to end, with no cell in
common, make a link if they meet at a group and a half if they meet at an empty cell. Halves that have no one cell in
common make a link. That finds bridges, ladders and edge templates with no table of patterns.
"""

from collections.abc import Iterator
from typing import Any

from scanjudge.solving.grid import Grid, members

# Between two places, so many links and halves are kept, and then only one that avoids a cell that all others need.
MOST_LINKS = 4
MOST_HALVES = 32
MOST_APART = 6  # cells in the area of a link between two empty cells; longer ones are many, and seldom of use

type Way = Fork | tuple[Way, Way] | None
"""How a link is made: of halves, of two links end to end, or by touching."""
type Half = tuple[int, Way]


class Fork:
    """A link that is made of halves. `own` is what the player held when it was found."""

    __slots__ = ("ends", "halves", "own", "step")

    def __init__(self, ends: int, halves: list[Half], own: int) -> None:
        self.ends, self.halves, self.own = ends, halves, own
        self.step: Any = None


def forks_in(way: Way) -> Iterator[Fork]:
    todo = [way]
    while todo:
        if isinstance(way := todo.pop(), tuple):
            todo += way
        elif way:
            yield way


class Between:
    """The links and halves between two places, by their areas. Later positions share it until they change it."""

    __slots__ = ("halves", "in_halves", "in_links", "links", "maker", "used")

    def __init__(self, maker: object, links: dict[int, Way], halves: dict[int, Half]) -> None:
        self.maker, self.links, self.halves = maker, links, halves
        self.used, self.in_links, self.in_halves = 0, -1, -1
        for area in links:
            self.used |= area
            self.in_links &= area
        for area in halves:
            self.used |= area
            self.in_halves &= area


class Links:
    """One player's links in one position, as far as `most` work finds them.

    They grow from those of an `earlier` position, if there is one, and stop at a link between the sides unless
    `all_of_them` are wanted. A group is known by one of its cells, or by its side, which `place` gives.
    `linked` has, for speed, just the links of `between`. `size` is a measure of the memory that it takes.
    """

    def __init__(
        self, grid: Grid, own: int, empty: int, most: float, earlier: Links | None = None, all_of_them: bool = False
    ) -> None:
        self.grid, self.own, self.empty = grid, own, empty
        self.work = self.size = 0
        self._maker = object()
        # Three lists for each size of area, the last two for forks: see `_fork`.
        self._waiting: list[list[tuple[int, int, int, int, Way]]] = [[] for _ in range(3 * empty.bit_count() + 3)]
        self._smallest = 0
        self.between: dict[int, dict[int, Between]]
        self.place = {cell: cell for cell in members(empty)}
        for group, _ in grid.groups(own):
            if group & grid.sides == grid.sides:  # joined already
                self.between = {grid.start: {grid.end: Between(None, {0: None}, {})}}
                return
            known = [cell for cell in members(group) if earlier and cell in earlier.between]
            head = group.bit_length() - 1
            if earlier and not group & grid.sides:
                head = max(known, key=lambda cell: (earlier.own >> cell & 1, len(earlier.between[cell])))
            self.place |= dict.fromkeys(members(group), head)
        self.between = {place: {} for place in self.place.values()}
        self.groups = [place for place in self.between if own >> place & 1]
        self.linked: dict[int, dict[int, dict[int, Way]]] = {place: {} for place in self.between}
        if earlier:
            self._inherit(earlier)
        else:
            for cell in members(empty):
                for other in members(grid.near[cell] & (own | empty)):
                    self._waiting[0].append((cell, self.place[other], 0, -1, None))
        self._close(most, 0 if all_of_them else grid.sides)
        self.size = sum(map(len, self.between.values())) + self.work // 8
        del self._waiting

    @property
    def across(self) -> Between:
        return self.between[self.grid.start].get(self.grid.end) or Between(None, {}, {})

    def _inherit(self, earlier: Links) -> None:
        empty, place, waiting, between, linked = self.empty, self.place, self._waiting, self.between, self.linked
        gained = self.own & earlier.empty
        changed = earlier.empty & ~empty
        lost = changed & ~gained
        for a, row in earlier.between.items():
            if (new_a := place.get(a)) is None:
                continue
            self.work += len(row) // 2
            a_stays = new_a == a and not gained >> a & 1
            for b, old in row.items():
                if b < a or (new_b := place.get(b)) is None or new_b == new_a:
                    continue
                stays = a_stays and new_b == b and not gained >> b & 1
                if stays and not old.used & changed:
                    between[a][b] = between[b][a] = old
                    if old.links:
                        linked[a][b] = linked[b][a] = old.links
                    continue
                links: dict[int, Way] = {}
                halves: dict[int, Half] = {}
                self.work += 4 + len(old.links) + len(old.halves)
                for area, way in old.links.items():
                    if stays and not area & changed:
                        links[area] = way
                    elif not area & lost:
                        area &= empty
                        waiting[3 * area.bit_count()].append((new_a, new_b, area, -1, way))
                for area, half in old.halves.items():
                    if stays and not area & changed:
                        halves[area] = half
                    elif not area & lost:
                        area &= empty
                        key = half[0] if empty >> half[0] & 1 else -1
                        waiting[3 * area.bit_count()].append((new_a, new_b, area, key, half[1]))
                if links or halves:
                    new = between[a][b] = between[b][a] = Between(self._maker, links, halves)
                    if links:
                        linked[a][b] = linked[b][a] = links
                    if not new.in_halves and new.in_links and len(links) < len(old.links):
                        self._fork(a, b, new, min(halves, key=int.bit_count))

    def _close(self, most: float, goal: int) -> None:
        """Take in what is waiting, the smallest areas first, until nothing new follows or the `goal` is linked."""
        waiting, between, linked, maker = self._waiting, self.between, self.linked, self._maker
        self._smallest = 0
        while self._smallest < len(waiting) and self.work < most:
            if not (some := waiting[self._smallest]):
                self._smallest += 1
                continue
            a, b, area, key, way = some.pop()
            self.work += 4
            if (pair := between[a].get(b)) is None:
                pair = between[a][b] = between[b][a] = Between(maker, {}, {})
            for other in pair.links:
                if other & area == other:
                    break
            else:
                peers: dict[int, Any] = pair.links if key < 0 else pair.halves
                self.work += len(peers) >> 2
                beaten = []
                for other in peers:
                    if (both := other & area) == other:
                        break
                    if both == area:
                        beaten.append(other)
                else:
                    room, common = (MOST_LINKS, pair.in_links) if key < 0 else (MOST_HALVES, pair.in_halves)
                    if len(peers) - len(beaten) >= room and common & area == common:
                        continue
                    self.work += 6
                    if pair.maker is not maker:
                        pair = between[a][b] = between[b][a] = Between(maker, dict(pair.links), dict(pair.halves))
                        peers = pair.links if key < 0 else pair.halves
                        if pair.links:
                            linked[a][b] = linked[b][a] = pair.links
                    for other in beaten:
                        del peers[other]
                    pair.used |= area
                    if key >= 0:
                        peers[area] = key, way
                        pair.in_halves &= area
                        if not pair.in_halves:
                            self._fork(a, b, pair, area)
                        continue
                    peers[area] = way
                    pair.in_links &= area
                    linked[a][b] = linked[b][a] = peers
                    if 1 << a | 1 << b == goal:
                        return
                    self._extend(a, b, area, way)
                    self._extend(b, a, area, way)

    def _extend(self, a: int, middle: int, area: int, way: Way) -> None:
        """Go on from a new link between `a` and `middle`, along each link from `middle`."""
        if middle >= self.grid.start:
            return
        empty, waiting, known, onward = self.empty, self._waiting, self.linked[a], self.linked[middle]
        key, barred = -1, area | 1 << a
        if empty >> middle & 1:
            key, area = middle, area | 1 << middle
        most = MOST_APART - (key >= 0) if empty >> a & 1 else len(waiting)
        smallest, work = self._smallest, 4
        for b in onward if area.bit_count() <= most else [group for group in self.groups if group in onward]:
            work += 1
            if barred >> b & 1:
                continue
            links = known.get(b, ())
            for more, rest in onward[b].items():
                work += 1
                if more & barred:
                    continue
                whole = area | more
                size = whole.bit_count()
                if size > most and empty >> b & 1:
                    continue
                for other in links:
                    if other & whole == other:
                        break
                else:
                    waiting[3 * size].append((a, b, whole, key, (way, rest)))
                    if 3 * size < smallest:
                        smallest = 3 * size
        self._smallest = smallest
        self.work += work

    def _fork(self, a: int, b: int, pair: Between, first: int) -> None:
        """Make links of a half and others. Together they all have no cell in common.

        It waits behind the rest of its size, and longest if it ends at an empty cell. The same area then comes first as
        a chain of links between groups, if it can. That is plainer, and the search can defend each link on its own.
        """
        halves = pair.halves
        self.work += 2 * len(halves)
        sets = [[first, other] for other in halves if not first & other]
        if not sets:
            chosen, common, used = [first], first, first
            while common:
                self.work += 2 * len(halves)
                best = min(
                    (other for other in halves if other & common != common),
                    key=lambda other: 2 * (other & common).bit_count() + (other & ~used).bit_count(),
                )
                chosen.append(best)
                common &= best
                used |= best
            sets = [chosen]
        for chosen in sets:
            area = 0
            for other in chosen:
                area |= other
            for other in pair.links:
                if other & area == other:
                    break
            else:
                size = 3 * area.bit_count() + 1 + ((self.empty >> a | self.empty >> b) & 1)
                fork = Fork(1 << a | 1 << b, [halves[other] for other in chosen], self.own)
                self._waiting[size].append((a, b, area, -1, fork))
                self._smallest = min(self._smallest, size)
