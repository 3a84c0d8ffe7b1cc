"""What the pages of one game say together: a result, or the one thing that a person must settle."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from scanjudge.games.board import Player
from scanjudge.judging.answers import NO_PLACES, X_SIDES, about_cells
from scanjudge.judging.asking import Query, between
from scanjudge.judging.ending import BOX_NAMES, RESIGNS
from scanjudge.judging.reading import NO_NUMBER
from scanjudge.tournament.model import QuestionKind
from scanjudge.tournament.results.views import EMPTY, View, order

MOST_TURNS_OFF = 1  # in the count of marks: one is O starting, or a last mark that was never made


class Finding(NamedTuple):
    """What one page shows. With no `problem` the game is over, and `winner` is a mark, or None for a draw.

    A problem has a `query` if a move's number may answer it.
    """

    view: View
    text: str
    problem: QuestionKind | None = None
    spot: str | None = None
    winner: Player | None = None
    swapped: bool = False
    by: Literal["board", "resignation"] = "board"
    query: Query | None = None

    @property
    def outcome(self) -> tuple[object, ...]:
        return self.problem, self.winner, self.swapped


def finding(view: View, pie: bool, swap: bool | None) -> Finding:
    """`swap` is the organiser's word on whether sides were swapped, which makes that box idle."""
    verdict, ticked, query = view.verdict, view.ticked, view.verdict.query
    swapped = "swapped" in ticked if swap is None else swap

    def ask(problem: QuestionKind, text: str, spot: str | None = None) -> Finding:
        return Finding(view, text, problem, spot, swapped=swapped)

    if verdict.asks == "page":
        return ask("undecided", verdict.sentence)
    if verdict.asks == "sides":
        return ask("sides", verdict.sentence)
    if verdict.question:
        return ask("cell", verdict.question, verdict.decisive[0])
    if verdict.decisive:
        spot, *rest = verdict.decisive
        more = f"({len(rest)} more may matter.)" if rest else verdict.reasoning or ""
        return ask("cell", f"What is at {spot}? The result hangs on it. {more}".strip(), spot)._replace(query=query)
    if query and verdict.status == "doubtful":
        return ask("number", f"{query.text} Who won first hangs on the order.", query.cell)._replace(query=query)
    hidden = pie and view.scanned.game and view.scanned.flags.no_swap_box and "swapped" not in view.answers
    for box in (*view.unclear, *["swapped"] * bool(hidden)):
        if not verdict.outcome if box in RESIGNS else swap is None:
            return ask("box", f"Is the box “{BOX_NAMES[box]}” ticked?", box)
    if swapped and swap is None and not pie:
        return ask("box", "“Sides swapped” is ticked, but this event has no pie rule. Did they swap?", "swapped")
    if outcome := verdict.outcome:
        return Finding(view, verdict.sentence, winner=outcome.winner, swapped=swapped, by=outcome.by)
    if verdict.contradiction or verdict.status == "doubtful":
        return ask("undecided", verdict.contradiction or verdict.sentence)
    return ask("unfinished", f"{verdict.sentence} Nobody has resigned.")


def best_finding(findings: Sequence[Finding], swap: bool | None) -> tuple[Finding, list[Finding]]:
    """The page that shows a game best and, if its pages disagree, one of each version that is in the running."""
    if len(findings) == 1:
        return findings[0], []
    distinct: dict[object, Finding] = {}
    for found in findings:
        distinct.setdefault((found.view.scanned.reading, *found.view.answers.items()), found)
    versions = list(distinct.values())
    idle = () if swap is None else ("swapped",)
    when = {(a.view, b.view): order(a.view, b.view, idle) for a, b in itertools.product(versions, repeat=2)}
    finished = [found for found in versions if not found.problem]
    latest = [a for a in versions if not any(when[a.view, b.view] == "earlier" for b in versions)] or versions
    if "different" in when.values() or len({found.outcome for found in finished}) > 1:
        rivals: list[Finding] = []
        for a in (*finished, *(found for found in latest if found.problem)):
            if not any(when[a.view, b.view] == "same" and (a.problem or a.outcome == b.outcome) for b in rivals):
                rivals.append(a)
        if len(rivals) > 1:
            return rivals[0], sorted(rivals, key=lambda found: found.view.id)
    news = [a for a in latest if a.problem and all(when[a.view, b.view] == "later" for b in finished)]
    if news:
        return min(news, key=lambda found: (found.problem == "unfinished", len(found.view.verdict.decisive))), []
    return min(finished, key=lambda found: _flaws(found.view)), []


def _flaws(view: View) -> tuple[int, ...]:
    """Of pages with one result, the best shows the order of play, or is nearest to that."""
    query = view.verdict.query
    return not in_turn(view), not view.verdict.ordered, not view.told.numbers, not query, query.left if query else 0


def in_turn(view: View) -> bool:
    return not view.verdict.lopsided and view.verdict.slips <= MOST_TURNS_OFF


def with_correction(found: Finding, said: Mapping[str, str], pie: bool, swap: bool | None) -> Finding:
    """A player's correction is put to the organiser, one place at a time, if it would change the result.

    On an unfinished game any that contradicts the reading might, for the game may be adjudicated.
    """
    view = found.view
    told = {spot: mark for spot, mark in said.items() if spot not in view.answers}
    told = {spot: mark for spot, mark in told.items() if swap is None or spot != "swapped"}
    after, queries = view.answered(told), _renumbered(view, said)
    marks = {spot: after.possible.get(spot, {word}) for spot, word in told.items()}
    news = [spot for spot in told if view.possible.get(spot, EMPTY) != marks[spot] or spot in queries]
    if not news or found.problem not in (None, "unfinished"):
        return found
    against = [spot for spot in news if view.possible.get(spot, EMPTY).isdisjoint(marks[spot])]
    if not (found.problem and against) and finding(after, pie, swap).outcome == found.outcome:
        return found
    spot = (against or news)[0]
    kind: QuestionKind = "sides" if spot == X_SIDES else "box" if spot in NO_PLACES else "cell"
    what = {"sides": "Which sides are X's?", "box": f"Is “{BOX_NAMES.get(spot, 'Both have passed')}” ticked?"}
    text = f"{what.get(kind, f'What is at {spot}?')} A player's correction may change the result."
    return found._replace(problem=kind, text=text, spot=spot, query=queries.get(spot))


def disputed_number(view: View, photos: Sequence[View], said: Mapping[str, str]) -> Query | None:
    """About the first cell in which a player, or another photo that shows the whole order, has another number."""
    rivals = (other.numbers for other in photos if other is not view and other.verdict.ordered)
    seen = {id: str(each[0]) for numbers in rivals for id, each in numbers.items() if id in view.numbers}
    return next(iter(_renumbered(view, seen | dict(said)).values()), None)


def _renumbered(view: View, said: Mapping[str, str]) -> dict[str, Query]:
    """What to ask about each cell that is said to have another number, unless the organiser has looked at it."""
    told = about_cells(said)
    return {
        id: between(id, (number, *view.numbers.get(id, ())), id in told.marks)
        for id, number in told.numbers.items()
        if id not in view.answers and view.numbers.get(id, (NO_NUMBER,)) != (number,)
    }


def counted_wrongly(found: Finding) -> Finding:
    """A result from marks that are too far from alternate play is for a person to confirm."""
    if found.problem or in_turn(found.view):
        return found
    return found._replace(problem="undecided", text=f"The players did not mark in turn. As read: {found.text}")
