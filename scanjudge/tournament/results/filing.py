"""Which game each page belongs to, and which pages are set aside.

A ruling on a page also holds for a later photo of the same sheet, which is known by its position.
"""

from collections import defaultdict
from dataclasses import dataclass

from scanjudge.judging.answers import revised
from scanjudge.sheets.sheet import BOXES
from scanjudge.tournament.results.views import View, order, viewed
from scanjudge.tournament.storage.records import Records, Scanned

FEWEST_TO_KNOW = 4  # marks that two pictures must share to be taken for one sheet at different times
MOST_DOUBTS_ALIKE = 3  # with more, a plain sheet could pass for another


@dataclass(frozen=True)
class Filing:
    """`views` has every page with a board, by id. `games` has those that stand for each game, `strays` the rest."""

    views: dict[int, View]
    home: dict[int, int | None]
    games: dict[int, list[View]]
    strays: list[View]
    aside: set[int]
    unused: set[int]


def filed(records: Records) -> Filing:
    pages = [page for page in records.scans.values() if page.reading]
    assigned = {entry.data["scan"]: entry.data["game"] for entry in records.in_force("assign")}
    moved: defaultdict[int | None, list[Scanned]] = defaultdict(list)
    for id in assigned:
        moved[records.scans[id].game].append(records.scans[id])
    home = {page.id: _home(page, assigned, moved.get(page.game, [])) for page in pages}
    home = {id: game if game in records.fixtures else None for id, game in home.items()}

    answers: dict[int, dict[str, str]] = {}
    for entry in records.in_force("answer"):
        scan = entry.data["scan"]
        answers[scan] = revised(answers.get(scan, {}), {entry.data["spot"]: entry.data["mark"]})
    groups: defaultdict[int | None, list[Scanned]] = defaultdict(list)
    for page in pages:
        groups[home[page.id]].append(page)
    views = {view.id: view for group in groups.values() for view in viewed(group, answers)}

    aside: set[int] = set()
    for entry in records.in_force("set-aside", "choose", "assign"):
        chosen = views.get(entry.data.get("scan", 0))
        aside.discard(entry.data.get("scan", 0))
        for id in entry.data.get("aside", ()):
            later = (views[page.id] for page in groups[home[id]] if page.id > entry.latest)
            aside |= {id, *(view.id for view in later if _goes_with(view, views[id], chosen))}

    spare = {page.id for page in pages if page.kind == "stray" and page.game in records.seats}  # printed ahead
    unused = {id for id, view in views.items() if view.bare and (view.small or id in spare)} - aside
    idle = aside | unused
    live = {game: [views[page.id] for page in group if page.id not in idle] for game, group in groups.items()}
    return Filing(views, home, {game: group for game, group in live.items() if game}, live.get(None, []), aside, unused)


def tells_no_more(view: View, other: View) -> bool:
    """Whether a page is another photo of `other`'s sheet, with nothing new on it."""
    if order(view, other) != "same":
        return False
    mine, theirs = ((v.verdict.status, v.verdict.winner, v.ticked, v.unclear) for v in (view, other))
    return mine == theirs or (mine[0] == "doubtful" and theirs[0] in ("won", "drawn"))


def _goes_with(view: View, rejected: View, chosen: View | None) -> bool:
    """Whether a new page is a sheet that was set aside, perhaps with more written on it.

    Only a game that was still under way may go on, and then not in place of a sheet that was `chosen`.
    """
    if tells_no_more(view, rejected):
        return True
    if chosen:
        when = order(view, chosen)
        if when == "same" or (when == "later" and order(rejected, chosen) == "earlier"):
            return False
    return bool(chosen or rejected.over) and _one_sheet(view, rejected)


def _one_sheet(a: View, b: View) -> bool:
    when, shared = order(a, b, BOXES), min(len(a.scanned.seen["marks"]), len(b.scanned.seen["marks"]))
    return when == "same" or (when != "different" and shared >= FEWEST_TO_KNOW)


def looks_like(stray: View, other: View) -> bool:
    """Whether a page with no identity shows the very position of `other`."""
    doubts = len(stray.scanned.seen["doubts"])
    return doubts <= MOST_DOUBTS_ALIKE and bool(stray.scanned.seen["marks"]) and order(stray, other) == "same"


def _home(page: Scanned, assigned: dict[int, int], moved: list[Scanned]) -> int | None:
    """`moved` are the pages with this one's printed number that the organiser gave to some game."""
    if page.id in assigned:
        return assigned[page.id]
    for other in reversed(moved if page.game else []):
        if _one_sheet(View(page), View(other)):
            return assigned[other.id]
    return page.game if page.kind == "sheet" else None
