"""Searches on a board's graph."""

import heapq
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

type Graph = Mapping[str, Sequence[str]]


def reach(graph: Graph, starts: Iterable[str], allowed: Container[str]) -> set[str]:
    """The allowed nodes that are joined to an allowed start."""
    stack = [node for node in starts if node in allowed]
    seen = set(stack)
    while stack:
        for other in graph[stack.pop()]:
            if other in allowed and other not in seen:
                seen.add(other)
                stack.append(other)
    return seen


def cheapest_path(
    graph: Graph, starts: Iterable[str], goals: Collection[str], cost: Mapping[str, int]
) -> tuple[str, ...] | None:
    """The path of least total node cost, and of those the shortest. Nodes that have no cost are closed."""
    before: dict[str, str] = {}
    for node, _, _, previous in _search(graph, starts, cost):
        before[node] = previous
        if node in goals:
            return _trace(before, node)[::-1]
    return None


def groups(graph: Graph, nodes: Collection[str]) -> list[set[str]]:
    """The connected parts of `nodes`, in the graph's order."""
    found: list[set[str]] = []
    left = set(nodes)
    for node in graph:
        if node in left:
            found.append(reach(graph, (node,), left))
            left -= found[-1]
    return found


def cheapest_fork(
    graph: Graph, goals: Sequence[Iterable[str]], cost: Mapping[str, int]
) -> list[tuple[str, ...]] | None:
    """The cheapest tree that reaches three goals, and of those the smallest, as a branch from its hub to each."""
    searches = [{node: (total, steps, back) for node, total, steps, back in _search(graph, g, cost)} for g in goals]
    hubs = [node for node in searches[0] if all(node in search for search in searches)]
    if not hubs:
        return None
    hub = min(hubs, key=lambda n: (sum(s[n][0] for s in searches) - 2 * cost[n], sum(s[n][1] for s in searches)))
    return [_trace({node: found[2] for node, found in search.items()}, hub) for search in searches]


def branches(graph: Graph, nodes: Collection[str], tips: Sequence[str]) -> list[tuple[str, ...]]:
    """Paths through the connected `nodes` that tie all `tips` together, each from a tip to the paths before it."""
    cost = dict.fromkeys(nodes, 0)
    tree, paths = {tips[0]}, []
    for tip in tips[1:]:
        if tip not in tree and (path := cheapest_path(graph, (tip,), tree, cost)):
            tree.update(path)
            paths.append(path)
    return paths or [(tips[0],)]


def _search(graph: Graph, starts: Iterable[str], cost: Mapping[str, int]) -> Iterator[tuple[str, int, int, str]]:
    """The nodes within reach, cheapest first, each with its path's cost and length and the node before it."""
    queue = [(cost[node], 1, order, node, "") for order, node in enumerate(starts) if node in cost]
    heapq.heapify(queue)
    seen: set[str] = set()
    while queue:
        total, length, _, node, previous = heapq.heappop(queue)
        if node in seen:
            continue
        seen.add(node)
        yield node, total, length, previous
        for other in graph[node]:
            if other in cost and other not in seen:
                heapq.heappush(queue, (total + cost[other], length + 1, len(seen), other, node))


def _trace(before: Mapping[str, str], node: str) -> tuple[str, ...]:
    """From `node` back to where the search began."""
    path = [node]
    while before[path[-1]]:
        path.append(before[path[-1]])
    return tuple(path)


@dataclass(frozen=True, eq=False)
class EdgeGraph:
    """For games that are won along edges: those that one player may take, and the nodes of two `sides` to be joined."""

    ends: Mapping[str, tuple[str, str]]
    sides: tuple[str, str]
    starts: tuple[str, ...]
    goals: tuple[str, ...]

    @cached_property
    def graph(self) -> dict[str, Sequence[str]]:
        """From each edge to its nodes, and from each node to its edges."""
        edges: dict[str, list[str]] = {}
        for edge, nodes in self.ends.items():
            for node in nodes:
                edges.setdefault(node, []).append(edge)
        return {**edges, **self.ends}

    def joined(self, usable: Callable[[str], bool]) -> bool:
        """Whether usable edges join the sides. It asks about no more edges than it must."""
        stack, seen, goals = list(self.starts), set(self.starts), set(self.goals)
        while stack:
            for edge in self.graph[stack.pop()]:
                for node in self.ends[edge]:
                    if node not in seen and usable(edge):
                        if node in goals:
                            return True
                        seen.add(node)
                        stack.append(node)
        return False

    def cheapest(self, cost: Mapping[str, int]) -> tuple[str, ...] | None:
        """Nodes and edges by turns, from side to side. An edge with no cost is closed, and a node with none is free."""
        free = {node: 0 for node in self.graph if node not in self.ends}
        return cheapest_path(self.graph, self.starts, set(self.goals), free | dict(cost))
