"""Check a chain that a player points to, and name its first flaw."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import replace

from scanjudge.common.words import named
from scanjudge.games.board import PLAYERS, Board, Player, opponent
from scanjudge.games.graph import EdgeGraph, reach
from scanjudge.games.rules import Claim, Observed


def claimant(observed: Observed, ids: Sequence[str]) -> Player:
    """Whose chain it is meant to be: the player with more marks in it, or else with the first."""
    marks = [observed.likeliest[id] for id in ids]
    return max(PLAYERS, key=lambda p: (marks.count(p), -marks.index(p) if p in marks else 0))


def best_claim(check: Callable[[Player], Claim], likely: Player) -> Claim:
    """One chain checked for each player, the `likely` one first: the check that it passes, or else the first."""
    claims = [check(likely), check(opponent(likely))]
    return next((claim for claim in claims if claim.valid is not False), claims[0])


def first_flaw(
    ids: Sequence[str], fault: Callable[[str], str], joined: Container[str], apart: str = ""
) -> Claim | None:
    """The first id that is not `joined` to the first, or that has a fault: a sentence, or "" for none."""
    for step, id in enumerate(ids):
        if id not in joined:
            pair = ids[step - 1], id
            return Claim(False, f"{pair[0]} and {pair[1]} {apart}.", tuple(ids), pair)
        if reason := fault(id):
            return Claim(False, reason, tuple(ids), (id,))
    return None


def unless_doubtful(doubts: Container[str], ids: Sequence[str], reason: str) -> Claim:
    """The answer to a claim with no flaw: it holds, unless it runs through a doubt."""
    if unsure := tuple(id for id in ids if id in doubts):
        return Claim(None, f"The picture does not settle {named(unsure)}; the rest of it holds.", tuple(ids), unsure)
    return Claim(True, reason, tuple(ids))


def check_group(board: Board, observed: Observed, ids: Sequence[str], judge: Callable[[Player], Claim]) -> Claim:
    """Check that the cells, in any order, are one player's and hang together; `judge` says whether they are enough."""
    joined = reach(board.neighbors, ids[:1], set(ids))

    def check(player: Player) -> Claim:
        def fault(id: str) -> str:
            mark = observed.likeliest[id]
            holds = f"{mark}'s cell" if mark == opponent(player) else mark
            return (
                "" if player in observed.possible(id) else f"{id} is {holds}, so it is no part of a chain for {player}."
            )

        return first_flaw(ids, fault, joined, "share no edge") or judge(player)

    return best_claim(check, claimant(observed, ids))


def check_chain(board: Board, observed: Observed, ids: Sequence[str], goals: Mapping[Player, Sequence[str]]) -> Claim:
    """Check a claim to join all of a player's `goals`, which are names of sides."""

    def spanning(player: Player) -> Claim:
        own, others = (
            _spanning(player, ids, {side: board.on_side[side] for side in goals[whose]}, observed.doubts)
            for whose in (player, opponent(player))
        )
        return (
            replace(own, reason=f"{wrong_sides(player, goals)}.")
            if own.valid is False and others.valid is not False
            else own
        )

    return check_group(board, observed, ids, spanning)


def wrong_sides(player: Player, goals: Mapping[Player, Sequence[str]]) -> str:
    own, others = (" and ".join(goals[whose]) for whose in (player, opponent(player)))
    return f"{player} has joined {others}, which are {opponent(player)}'s sides, not {own}"


def check_edges(
    edges: EdgeGraph, ids: Sequence[str], player: Player, fault: Callable[[str], str], doubts: Container[str]
) -> Claim:
    """Check a claim to join two sides along edges, which may come in any order."""
    ends = {id: edges.ends[id] for id in ids if id in edges.ends}
    joined = reach(edges.graph, list(ends)[:1], {*ends, *(node for nodes in ends.values() for node in nodes)})
    touching = {
        side: [id for id, nodes in ends.items() if not set(nodes).isdisjoint(terminals)]
        for side, terminals in zip(edges.sides, (edges.starts, edges.goals), strict=True)
    }
    flaw = first_flaw(ids, fault, ids) or first_flaw(ids, fault, joined, "do not meet")
    return flaw or _spanning(player, ids, touching, doubts)


def nearest_pair(board: Board, ids: Sequence[str], pairs: Iterable[tuple[str, str]]) -> tuple[str, str]:
    """The pair of sides that a claim seems to be about: the one that it reaches more of, above all with its ends."""
    reached = {side for id in ids for side in board.cell[id].sides}
    ends = {*board.cell[ids[0]].sides, *board.cell[ids[-1]].sides}
    return max(pairs, key=lambda pair: (len(reached.intersection(pair)), len(ends.intersection(pair))))


def _spanning(player: Player, ids: Sequence[str], sides: Mapping[str, Sequence[str]], doubts: Container[str]) -> Claim:
    """`sides` gives the ids that touch each side that must be reached."""
    for side, touching in sides.items():
        if set(ids).isdisjoint(touching):
            loose_end = ids[-1] if any(ids[0] in others for others in sides.values()) else ids[0]
            return Claim(False, f"{player}'s chain does not reach the {side} side.", tuple(ids), (loose_end,))
    *firsts, last = sides
    return unless_doubtful(doubts, ids, f"{player}'s chain joins {', '.join(firsts)} and {last}.")
