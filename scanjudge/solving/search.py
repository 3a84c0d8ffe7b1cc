"""A proof-number search over the cells that a player must play.

Whatever is proved anywhere is kept as a step, with just the cells that it needs, and serves in every position that
has them. The player to move has won if such a step lacks one cell. The other's steps that lack one cell are threats:
only a move that spoils them all is worth a look, and where there is none they make a step of their own.
"""

from collections import OrderedDict
from typing import NamedTuple

from scanjudge.solving.grid import Grid, members
from scanjudge.solving.inferior import cover_of, fill_in
from scanjudge.solving.links import Links
from scanjudge.solving.promise import circuit
from scanjudge.solving.steps import Prover, Step

NEVER = 1e18
MOST_KEPT = 1_500_000  # the size of all the links that are kept. Past it the oldest go, to be found again if needed.


class Win(NamedTuple):
    """`move` is None if the player wins even when moving second."""

    player: int
    move: int | None
    step: Step


class Threat(NamedTuple):
    """`loose` has the links in it that hold already, and so can be defended on their own."""

    key: int
    step: Step
    area: int
    loose: dict[Step, int]


class Node:
    """A position, filled in.

    `moves` are those still worth a look, in the `order` of their promise. `to_win` and `to_lose` guess at the work of
    proving that the mover wins, and loses, and `lead` at how much better the mover stands. `known` counts each
    player's steps that have been tried here.
    """

    def __init__(self, grids: tuple[Grid, Grid], own: list[int], empty: int, mover: int) -> None:
        self.own, self.empty, self.captures, self.reaches = fill_in(grids, own, empty)
        self.mover = mover
        self.children: dict[int, Node] = {}
        self.threats: list[Threat] = []
        self.order: list[int] = []
        self.moves: list[int] = []
        self.known = [0, 0]
        self.lead = self.to_win = self.to_lose = 1.0
        self.best = -1
        self.win: Win | None = None


class Search:
    """Players are 0 and 1. It stops after about `most` work, which is counted and not timed."""

    def __init__(self, grids: tuple[Grid, Grid], marks: tuple[int, int], most: float) -> None:
        self.grids, self.most = grids, most
        own = [cells | grid.sides for grid, cells in zip(grids, marks, strict=True)]
        self.provers = [Prover(grid, cells) for grid, cells in zip(grids, own, strict=True)]
        self.proved: list[list[Step]] = [[], []]
        self._work = self._kept = 0
        self._links: OrderedDict[tuple[int, int, int], Links] = OrderedDict()
        empty = (1 << grids[0].start) - 1 & ~marks[0] & ~marks[1]
        self.roots = [Node(grids, own, empty, mover) for mover in (0, 1)]

    @property
    def work(self) -> int:
        return self._work + sum(prover.work for prover in self.provers)

    def run(self) -> list[Win | None]:
        """Who wins if player 0, and if player 1, moves next."""
        for root in self.roots:
            self._open(root, None)
        while True:
            for root in self.roots:
                self._review(root)
            unsolved = [root for root in self.roots if not root.win]
            if not unsolved or self.work >= self.most:
                return [root.win for root in self.roots]
            self._deepen(min(unsolved, key=lambda root: min(root.to_win, root.to_lose)))

    def _deepen(self, node: Node) -> None:
        """Open the one position that promises most, unless something has changed on the way to it."""
        path = [node]
        while child := node.children.get(node.best):
            path.append(node := child)
            if self._review(node):
                break
        else:
            own = list(node.own)
            own[node.mover] |= 1 << node.best
            child = node.children[node.best] = Node(self.grids, own, node.empty ^ 1 << node.best, 1 - node.mover)
            self._work += 40 * node.empty.bit_count()
            self._open(child, node)
        for node in reversed(path):
            self._review(node)

    def _links_of(self, node: Node, player: int, parent: Node | None) -> Links:
        key = player, node.own[player], node.empty
        if key not in self._links:
            earlier = self._links_of(parent, player, None) if parent else None
            most = self.most / 2 if parent is None else self.most / 8
            links = self._links[key] = Links(self.grids[player], *key[1:], min(most, self.most - self.work), earlier)
            self._work, self._kept = self._work + links.work, self._kept + links.size
            while self._kept > MOST_KEPT and len(self._links) > 4:
                self._kept -= self._links.popitem(last=False)[1].size
        self._links.move_to_end(key)
        return self._links[key]

    def _open(self, node: Node, parent: Node | None) -> None:
        """The mover's links come first: they cost little, as the last move only broke some, and often settle it."""
        self._recall(node)
        both = []
        for player in (node.mover, 1 - node.mover):
            if node.win:
                return
            both.append(links := self._links_of(node, player, parent))
            across, own = links.across, node.own[player]
            ways = [(-1, across.links[area]) for area in sorted(across.links, key=int.bit_count)]
            for key, way in ways or [across.halves[area] for area in sorted(across.halves, key=int.bit_count)]:
                if not node.win:
                    held = own | 1 << key if key >= 0 else own
                    self._consider(node, player, self.provers[player].chain(links.grid.sides, way, held))
        if not node.win:
            (mine, my_shares), (theirs, their_shares) = map(circuit, both)
            self._work += sum(len(row) for links in both for row in links.linked.values()) + 30 * node.empty.bit_count()
            node.lead = mine / theirs
            node.order = sorted(members(node.empty), key=lambda cell: -my_shares[cell] - their_shares[cell])
            self._choose_moves(node)
            self._review(node)

    def _recall(self, node: Node) -> None:
        """Apply what has been proved since the position was last seen."""
        for player in (node.mover, 1 - node.mover):
            proved, barred = self.proved[player], ~(node.own[player] | node.empty)
            fresh, node.known[player] = proved[node.known[player] :], len(proved)
            self._work += len(fresh) // 2
            for step in fresh:
                if not (step.needs | step.area) & barred and not node.win:
                    self._consider(node, player, step)

    def _consider(self, node: Node, player: int, step: Step) -> None:
        empty = node.empty
        lacks = step.needs & empty
        if lacks & lacks - 1:
            return
        if not lacks or player == node.mover:
            self._settle(node, player, step)
            return
        loose = {
            part: part.area & empty
            for part in step.parts
            if part.says["rule"] == "choice"
            and not part.needs & ~node.own[player]
            and not part.area & ~step.area & ~node.own[player]
        }
        node.threats.append(Threat(lacks.bit_length() - 1, step, step.area & empty | lacks, loose))
        self._work += 10

    def _settle(self, node: Node, player: int, step: Step) -> None:
        step = self.provers[player].uncaptured(step, node.captures[player])
        lacks = step.needs & node.empty
        node.win = Win(player, lacks.bit_length() - 1 if lacks else None, step)
        node.to_win, node.to_lose = (0, NEVER) if player == node.mover else (NEVER, 0)
        node.children, node.threats = {}, []
        self.proved[player].append(step)

    def _review(self, node: Node) -> bool:
        """Bring a position up to date, and say whether that changed its moves."""
        if node.win:
            return True
        threats, moves = len(node.threats), node.moves
        self._recall(node)
        if not node.win and (
            len(node.threats) > threats or any((child := node.children.get(move)) and child.win for move in moves)
        ):
            self._choose_moves(node)
        if node.win:
            return True
        node.to_win, node.to_lose = NEVER, 0.0
        for rank, move in enumerate(node.moves, 1):
            if child := node.children.get(move):
                win, lose = child.to_lose, child.to_win
            else:
                win, lose = 4 * rank**3 / node.lead, node.lead / rank**2
            node.to_lose += lose
            if win < node.to_win:
                node.to_win, node.best = win, move
        self._work += 10 + 2 * len(node.moves)
        return node.moves != moves

    def _choose_moves(self, node: Node) -> None:
        """Find the moves that spoil every threat or, if there are none, the proof that the mover has lost."""
        other = 1 - node.mover
        threats, loose, must = self._pressing(node)
        answers = {}
        for cell in members(must if threats else 0):
            answer = cover_of(cell, node.reaches[other], node.empty)
            if answer is not None and not any(area >> answer & 1 for area in loose.values()):
                answers[cell] = answer
                must ^= 1 << cell
        for cell in members(must):
            if cover_of(cell, node.reaches[node.mover], must) is not None:
                must ^= 1 << cell
        node.moves = [cell for cell in node.order if must >> cell & 1]
        if not must:
            replies = [(threat.key, threat.step) for threat in threats]
            step = self.provers[other].choice(self.grids[other].sides, replies, list(loose), answers, node.own[other])
            self._settle(node, other, step)

    def _pressing(self, node: Node) -> tuple[list[Threat], dict[Step, int], int]:
        """A few threats, the loose links that all of them share, and the cells outside those that spoil all of them.

        A move inside a shared link is answered there, and changes nothing. No move that has been refuted is left.
        """
        refuted = sum(1 << move for move, child in node.children.items() if child.win)
        chosen: list[Threat] = []
        common = must = node.empty
        loose: dict[Step, int] = {}

        def after(threat: Threat) -> tuple[int, dict[Step, int]]:
            shared = {part: area for part, area in loose.items() if part in threat.loose} if chosen else threat.loose
            left = common & threat.area
            for area in shared.values():
                left &= ~area
            return left, shared

        while useful := [t for t in node.threats if must and (not chosen or (must & refuted or must) & ~t.area)]:
            self._work += 10 * len(useful)
            threat = min(useful, key=lambda threat: (after(threat)[0].bit_count(), threat.area.bit_count()))
            if chosen and not must & refuted and after(threat)[0].bit_count() >= must.bit_count():
                break
            must, loose = after(threat)
            common &= threat.area
            chosen.append(threat)
        return chosen, loose, must
