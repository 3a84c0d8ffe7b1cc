"""A claimed chain of Hex that jumps: does each bridge or edge template hold, and do two of them need one cell?"""

import itertools
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from scanjudge.common.words import named
from scanjudge.games import board_of
from scanjudge.games.board import Board, Mark, Player, opponent
from scanjudge.games.catalog.hex import ACROSS, GAME
from scanjudge.games.claims import claimant
from scanjudge.games.graph import reach
from scanjudge.games.rules import Claim, Observed
from scanjudge.judging.result import Result
from scanjudge.solving.prove import Decision, LinkFinder
from scanjudge.solving.solution import Gap, LinkedClaim, Plan

MOST_NAMED = 10  # cells of an area that a sentence lists
MOST_TRIES = 50  # choices of areas for the links so far, with which the next link is tried
type Area = tuple[str, ...]
type Ends = tuple[str, str]


def linked_claims(
    result: Result, position: tuple[int, str, Mapping[str, tuple[Mark, ...]]], effort: float
) -> tuple[Claim, ...]:
    @cache
    def finder(player: Player) -> LinkFinder:
        return LinkFinder(*position, player, effort)

    return tuple(_linked(result, claim, finder) for claim in result.claims)


def _linked(result: Result, claim: Claim, finder: Callable[[Player], LinkFinder]) -> Claim:
    assert result.spec and result.solution
    board, observed = board_of(result.spec), Observed(result.cells, result.doubts)
    ids = [id for id in dict.fromkeys(claim.ids) if id not in board.fixed]
    if not ids:
        return claim
    player = claimant(observed, ids)
    if wrong := next((id for id in ids if player not in observed.possible(id)), None):
        holds = "empty" if result.cells[wrong] == "empty" else f"{opponent(player)}'s cell"
        return Claim(False, f"{wrong} is {holds}, so it is no part of a chain for {player}.", claim.ids, (wrong,))
    if unsure := tuple(id for id in ids if id in result.doubts):
        return Claim(None, f"The picture does not settle {named(unsure)}.", claim.ids, unsure)

    lines = (ACROSS if result.x_sides == "columns" else GAME).side_lines(board, player)
    gaps = _decide_gaps(finder(player), _jumps(board, ids, lines))
    sentences, flaws = list[str](), list[str]()
    for gap in gaps:
        span = _span(board, gap.ends, lines)
        taken = [id for id in span if observed.possible(id) == (opponent(player),)]
        sentences.append(_describe_gap(gap, _route(gap.ends, lines), span, taken, opponent(player)))
        if not gap.holds:
            flaws += gap.decisive or taken or [id for id in gap.ends if id in board.cell]

    areas = [gap.area for gap in gaps]
    shared = tuple(id for id, count in Counter(itertools.chain(*areas)).items() if count > 1)
    is_stopped = opponent(player) in (result.solution.x_first, result.solution.o_first)
    is_broken = any(gap.holds is False for gap in gaps)
    valid = False if is_broken or is_stopped else None if flaws or shared else True
    if valid is None and shared:  # other areas, or one strategy for all the links, may avoid the overlap
        valid, area, decisive = finder(player).decide_connection([*ids, *lines], 0.5)
        if unsure := tuple(id for id in decisive if id not in flaws):
            flaws += unsure
            sentences.append(f"The picture does not settle {named(unsure)}.")
        if valid:
            areas, shared, flaws = [area], (), []
            sentences.append(f"Their areas overlap, but {player} can keep them all, by {named(area, MOST_NAMED)}.")
    elif valid and sum(map(bool, areas)) > 1:
        sentences.append("No two of them need the same cell.")
    if shared:
        first, second, *_ = (gap for gap in gaps if shared[0] in gap.area)
        both = f"the links {_route(first.ends, lines)} and {_route(second.ends, lines)} both"
        cells = named([id for id in first.area if id in second.area])
        if valid is False and not flaws:
            sentences.append(f"But {both} need {cells}.")
        else:
            sentences.append(f"As found, {both} use {cells}.")
    if is_stopped and flaws and not is_broken:
        sentences.append(f"{opponent(player)} wins by moving next.")
    if not valid and result.solution.winner == player:
        sentences.append(f"{player} wins anyway.")
    plan = Plan.of(player, None, (), areas) if any(areas) else None
    return LinkedClaim(valid, " ".join(sentences), claim.ids, (*shared, *flaws), tuple(gaps), shared, plan)


def _decide_gaps(finder: LinkFinder, jumps: Sequence[Ends]) -> list[Gap]:
    """Use the links of H-search where it has any. The exact search shares its work limit among the other `jumps`."""
    choices = {ends: finder.areas(*ends) for ends in jumps}
    decisions = dict.fromkeys(jumps, Decision(True))
    unproved = [ends for ends in jumps if not choices[ends]]
    for ends in unproved:
        decisions[ends] = finder.decide_connection(ends, 0.5 / len(unproved))
        choices[ends] = [decisions[ends].area]
    areas = dict(zip(jumps, _apart([choices[ends] for ends in jumps]), strict=True))
    return [Gap(ends, decision.holds, areas[ends], decision.decisive) for ends, decision in decisions.items()]


def _describe_gap(gap: Gap, route: str, span: Area, taken: Sequence[str], other: Player) -> str:
    """`span` has the two cells of the gap if it is a bridge, and `taken` those of them that `other` holds."""
    subject = f"The {'bridge' if span and gap.area in ((), span) else 'link'} {route}"
    obstacle = f"{other} has {' and '.join(taken)}"
    if gap.decisive:
        return f"{subject} may hold: look at {named(gap.decisive, MOST_NAMED)}."
    if gap.holds is None and taken:
        return f"{obstacle}, and another link {route} was neither proved nor ruled out."
    if gap.holds is None:
        return f"A link {route} was neither proved nor ruled out."
    if not gap.holds:
        return f"{subject} is broken: {obstacle if taken else f'{other} can cut it by moving next'}."
    if not gap.area:
        return f"Marks that were not named lead {route}."
    return f"{subject} holds, by {' or '.join(gap.area) if len(gap.area) == 2 else named(gap.area, MOST_NAMED)}."


def _jumps(board: Board, ids: Sequence[str], lines: Mapping[str, set[str]]) -> list[Ends]:
    """The gaps that a claim must mean, in whatever order it was given, from the first side to the second.

    Its pieces are joined by the shortest jumps, with a cell's grace for those that were named in turn, and each side
    to the cell that is nearest.
    """
    piece = {id: frozenset(reach(board.neighbors, [id], set(ids))) for id in ids}
    nearest: dict[frozenset[frozenset[str]], Ends] = {}
    for a, b in sorted(itertools.combinations(ids, 2), key=lambda pair: _distance(*pair)):
        if piece[a] != piece[b]:
            nearest.setdefault(frozenset((piece[a], piece[b])), (a, b))
    in_turn = {frozenset((piece[a], piece[b])) for a, b in itertools.pairwise(ids)}
    jumps = []
    for pieces in sorted(nearest, key=lambda two: (_distance(*nearest[two]) - (two in in_turn), two not in in_turn)):
        a, b = nearest[pieces]
        if piece[a] != piece[b]:
            jumps.append((a, b))
            piece |= dict.fromkeys(whole := piece[a] | piece[b], whole)
    jumps.sort(key=lambda ends: ids.index(ends[0]))
    first, last = (
        [(min(ids, key=lambda id: min(_distance(id, other) for other in line)), side)] if line.isdisjoint(ids) else []
        for side, line in lines.items()
    )
    return [*first, *jumps, *last]


def _apart(choices: Sequence[Sequence[Area]]) -> tuple[Area, ...]:
    """An area for each link, with as few cells in common as can be found."""
    best: list[tuple[Area, ...]] = [()]
    for areas in choices:
        longer = [(*chosen, area) for chosen in best for area in areas]
        best = sorted(longer, key=lambda chosen: sum(map(len, chosen)) - len(set().union(*chosen)))[:MOST_TRIES]
    return best[0]


def _span(board: Board, ends: Ends, lines: Mapping[str, set[str]]) -> Area:
    """The two cells of a bridge, if that is the shape of the gap."""
    beyond = lines.get(ends[1]) or board.neighbors[ends[1]]
    cells = tuple(id for id in board.cell if id in beyond and id in board.neighbors[ends[0]])
    return cells if len(cells) == 2 else ()


def _route(ends: Ends, lines: Mapping[str, set[str]]) -> str:
    return f"from {ends[0]} to {f'the {ends[1]} side' if ends[1] in lines else ends[1]}"


def _distance(one: str, other: str) -> int:
    rows, columns = (int(a) - int(b) for a, b in zip(one.split(","), other.split(","), strict=True))
    return max(abs(rows), abs(columns), abs(rows + columns))
