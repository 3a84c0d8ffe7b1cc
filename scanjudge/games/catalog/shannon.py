"""The Shannon switching game. A cell is the box on one wire of a network, and is known by its printed number.

Short (O) joins the terminals from node to node. Cut (X) parts them, which on a flat network is to join the space
above it to the space below, from face to face.
"""

import itertools
import math
from collections.abc import Sequence
from functools import lru_cache

from scanjudge.common.shapes import Disc, Line, Point, Shape, Text, rectangle
from scanjudge.common.words import counted
from scanjudge.errors import UsageError
from scanjudge.games.board import PLAYERS, Board, BoardSpec, Cell, Player, Position, Side, nearest_on, opponent
from scanjudge.games.claims import best_claim, check_edges, claimant, first_flaw, unless_doubtful
from scanjudge.games.geometry import wiring
from scanjudge.games.geometry.wiring import STEP, Node, Wire, Wiring, box_reach, middle
from scanjudge.games.graph import EdgeGraph
from scanjudge.games.rules import Claim, Game, Observed, Option, Outcome, Proof, Route

NETWORKS = {"grid": wiring.grid, "triangles": wiring.triangles, "bricks": wiring.bricks}
BOARD_MM = 168  # about how wide the network prints, from which its dots and numbers get their size
WIRE = 0.7


@lru_cache(maxsize=32)
def _wiring(spec: BoardSpec) -> Wiring:
    if spec.seed is not None and spec.option("network"):
        raise UsageError("A seed draws a network of its own: choose a seed or a network, not both.")
    if spec.size < 3 and (spec.seed is not None or spec.option("network")):
        raise UsageError("Size 2 has only the plain grid: choose size 3 or more for another network.")
    if spec.seed is not None:
        return wiring.seeded(spec.size, spec.seed)
    return list(NETWORKS.values())[spec.option("network")](spec.size)


def _numbered(plan: Wiring) -> dict[Wire, str]:
    """The wires in reading order: a row, the rungs below it, the next row."""
    row = {node: r for r, nodes in enumerate(plan.rows) for node in nodes}
    wires = sorted(plan.wires(), key=lambda wire: (row[wire[0]] + row[wire[1]], middle(wire)))
    return {wire: str(number) for number, wire in enumerate(wires, 1)}


@lru_cache(maxsize=32)
def _networks(spec: BoardSpec) -> dict[Player, EdgeGraph]:
    plan = _wiring(spec)
    ids = _numbered(plan)

    def name(node: Node) -> str:
        return "A" if node[0] == 0 else "B" if node[0] == STEP * spec.size else str(node)

    faces: dict[str, list[str]] = {id: [] for id in ids.values()}
    rims = ("top", itertools.pairwise(plan.rows[0])), ("bottom", itertools.pairwise(plan.rows[-1]))
    for face, wires in (rims[0], *((f"face {k}", wires) for k, wires in enumerate(plan.faces())), rims[1]):
        for wire in wires:
            faces[ids[wire]].append(face)
    return {
        "X": EdgeGraph({id: (a, b) for id, (a, b) in faces.items()}, ("top", "bottom"), ("top",), ("bottom",)),
        "O": EdgeGraph({id: (name(a), name(b)) for (a, b), id in ids.items()}, ("A", "B"), ("A",), ("B",)),
    }


def _places(plan: Wiring, reach: int) -> dict[str, Point]:
    """Every node, the middle of every face and, as "top 3" or "A 1", where a line through a box leaves the board."""
    places: dict[str, Point] = {str(node): node for row in plan.rows for node in row}
    for k, wires in enumerate(plan.faces()):
        xs, ys = zip(*{node for wire in wires for node in wire}, strict=True)
        places[f"face {k}"] = sum(xs) / len(xs), (min(ys) + max(ys)) / 2
    ids = _numbered(plan)
    for row in plan.rows:
        places |= {f"A {ids[row[0], row[1]]}": row[0], f"B {ids[row[-2], row[-1]]}": row[-1]}
    for side, row, way in (("top", plan.rows[0], -1), ("bottom", plan.rows[-1], 1)):
        for wire in itertools.pairwise(row):
            places[f"{side} {ids[wire]}"] = middle(wire)[0], middle(wire)[1] + way * 1.5 * reach
    return places


def _art(plan: Wiring, reach: int, mm: float) -> list[Shape]:
    """The wires, which stop at their boxes, the nodes and the boxes' numbers."""
    ids, size = _numbered(plan), min(3.4 * mm, 0.55 * reach)
    shapes: list[Shape] = [Disc(node, 1.5 * mm) for row in plan.rows for node in row[1:-1]]

    def room(at: Point) -> float:
        boxes = (max(abs(at[0] - x), abs(at[1] - y)) - reach for x, y in map(middle, ids))
        return min(0.69 * size, *boxes, *(math.dist(at, nearest_on(*wire, at)) - 0.15 * size for wire in ids))

    for wire, id in ids.items():
        x, y = middle(wire)
        for end in wire:
            part = (reach + 0.2 * mm) / max(abs(end[0] - x), abs(end[1] - y))
            shapes.append(Line((end, (x + part * (end[0] - x), y + part * (end[1] - y))), WIRE))
        up, out, aside = reach + 0.7 * size, reach + 0.85 * size, 0.7 * reach
        offsets = (0, -up), (-aside, -up), (aside, -up), (out, 0), (-out, 0), (0, up), (-aside, up), (aside, up)
        spots = [(x + dx, y + dy) for dx, dy in offsets]
        shapes.append(Text(max(spots, key=room), id, size, grey=0.2))
    return shapes


class Shannon(Game):
    name = "shannon"
    title = "Shannon"
    rule = (
        "Take turns to mark a box, X first. X cuts its wire and O secures it. "
        "O wins by joining A to B, X by cutting them apart."
    )
    rules = (
        "X is called Cut, and goes first. O is called Short. Take turns to write your mark in any empty box.",
        "An X cuts the wire that its box sits on. An O secures the wire, so that it can never be cut. "
        "Nothing is rubbed out.",
        "Short wins by joining the bars A and B with a path of secured wires. Wires meet only at dots and bars.",
        "Cut wins when every path from A to B has an X on it.",
        "The game cannot be drawn: when every box is marked, exactly one player has won.",
    )
    sizes = range(2, 8)
    default_size = 4
    options = (Option("network", "The network of wires: triangles favour O and bricks favour X.", 3, tuple(NETWORKS)),)
    seeded = "optional"
    monotone = True

    def build(self, spec: BoardSpec) -> Board:
        plan, reach, short = _wiring(spec), box_reach(spec.size), _networks(spec)["O"]
        cells = []
        for wire, id in _numbered(plan).items():
            (x, y), nodes = middle(wire), short.ends[id]
            neighbors = tuple(other for node in nodes for other in short.graph[node] if other != id)
            sides = tuple(node for node in nodes if node in short.sides)
            cells.append(Cell(id, (x, y), rectangle(x - reach, y - reach, 2 * reach, 2 * reach), neighbors, sides))
        width, top, bottom = STEP * spec.size, -1.6 * reach, plan.rows[-1][0][1] + 1.6 * reach
        return Board(
            spec,
            tuple(cells),
            sides=(Side("A", ((0, bottom), (0, top)), "A"), Side("B", ((width, top), (width, bottom)), "B")),
            art=tuple(_art(plan, reach, width / BOARD_MM)),
            places=_places(plan, reach),
        )

    def caption(self, spec: BoardSpec) -> str:
        if spec.seed is not None:
            return f"{self.title} {spec.size}, seed {spec.seed}"
        network = spec.option("network")
        return f"{self.title} {spec.size}" + (f", {list(NETWORKS)[network]}" if network else "")

    def player_name(self, player: Player) -> str:
        return "Cut (X)" if player == "X" else "Short (O)"

    def outcome(self, board: Board, position: Position) -> Outcome:
        for player, network in _networks(board.spec).items():
            if network.joined({id for id in board.cell if position[id] == player}.__contains__):
                return Outcome("won", player)
        return Outcome("open")

    def _best(self, board: Board, observed: Observed, player: Player) -> tuple[str, ...] | None:
        """The way across, with its nodes or faces, that needs the fewest boxes beyond the player's sure ones."""
        marks = {id: observed.possible(id) for id in board.cell}
        cost = {id: int(held != (player,)) for id, held in marks.items() if held != (opponent(player),)}
        return _networks(board.spec)[player].cheapest(cost)

    def explain(self, board: Board, observed: Observed, outcome: Outcome) -> Proof:
        if winner := outcome.winner:
            path = self._best(board, observed, winner) or ()
            chain = path[1::2]
            via = (f"{path[0]} {chain[0]}", *path[1:-1], f"{path[-1]} {chain[-1]}")
            reason = "secured wires join A and B" if winner == "O" else "every path from A to B is cut"
            return Proof(reason, chain, (Route(winner, chain, via=via),))
        paths = {player: self._best(board, observed, player) or () for player in PLAYERS}
        lacks = {p: tuple(id for id in path[1::2] if observed.possible(id) != (p,)) for p, path in paths.items()}
        counts = (f"{self.player_name(p)} lacks {counted(len(ids), 'box', 'es')}" for p, ids in lacks.items())
        return Proof(", ".join(counts), lacks=lacks)

    def check_claim(self, board: Board, observed: Observed, ids: Sequence[str]) -> Claim:
        return best_claim(lambda player: self._check(board, observed, ids, player), claimant(observed, ids))

    def _check(self, board: Board, observed: Observed, ids: Sequence[str], player: Player) -> Claim:
        def fault(id: str) -> str:
            holds = "empty" if observed.likeliest[id] == "empty" else f"{opponent(player)}'s"
            return "" if player in observed.possible(id) else f"Box {id} is {holds}, so it does not count for {player}."

        short = _networks(board.spec)["O"]
        if player == "O":
            return check_edges(short, ids, player, fault, observed.doubts)
        if flaw := first_flaw(ids, fault, ids):
            return flaw
        if way := short.cheapest({id: 0 for id in board.cell if id not in ids}):
            return Claim(False, f"That cut leaves a path from A to B: {' '.join(way[1::2])}.", tuple(ids), way[1::2])
        return unless_doubtful(observed.doubts, ids, "X's cut parts A from B.")


GAME = Shannon()
