"""What to ask the organiser about a page, and the answers to offer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scanjudge.games import board_of, game_named
from scanjudge.games.board import PLAYERS
from scanjudge.games.notation import UNNUMBERED
from scanjudge.judging.answers import PASSED, X_SIDES
from scanjudge.judging.asking import Query
from scanjudge.tournament.model import Action, Choice, Question, QuestionKind, ScheduledGame
from scanjudge.tournament.results.referee import Finding
from scanjudge.tournament.results.views import View

MOST_RIVALS = 9  # a digit for each
NUMBER_KEYS = "fghj"  # a digit would be taken for the number itself


def about_game(game: ScheduledGame, found: Finding) -> Question:
    """The question that a page's problem raises."""
    assert found.problem
    view, query = found.view, found.query
    if found.problem == "number" and query:
        choices = [*_contents(view, query.cell, query), *(() if query.marks else _results(game, found))]
    elif found.problem == "cell" and found.spot:
        choices = _contents(view, found.spot, query)
    elif found.problem == "sides":
        choices = [
            Choice("t", "X joins top and bottom", _answer(view, X_SIDES, "rows")),
            Choice("l", "X joins left and right", _answer(view, X_SIDES, "columns")),
        ]
    elif found.spot == "swapped":
        choices = [
            Choice("y", "They swapped", Action("swap", game.number)),
            Choice("n", "No swap", Action("swap", game.number, value="no")),
        ]
    elif found.spot:
        choices = [
            Choice("y", "Ticked", _answer(view, found.spot, "ticked")),
            Choice("n", "Not ticked", _answer(view, found.spot, "empty")),
        ]
    else:
        choices = [*_results(game, found)]
    asked = _question(found.problem, found.text, view, game.number, [*choices, _aside(view)], found.spot)
    return replace(asked, numbered=bool(query))


def about_order(game: ScheduledGame, view: View, query: Query) -> Question:
    """Of a game that has its result."""
    more = f" ({query.left} cells are unclear.)" * (query.left > 1)
    text = f"{query.text} The game counts already: this is for its order of play.{more}"
    asked = _question("number", text, view, game.number, _contents(view, query.cell, query), query.cell)
    return replace(asked, numbered=True)


def _contents(view: View, spot: str, query: Query | None) -> list[Choice]:
    spec = view.scanned.spec
    marks = ("drawn", "empty") if spot in board_of(spec).link else (*game_named(spec.game).marks[1:], "empty")
    marks = PLAYERS if view.verdict.asks == "owner" else ("empty",) if query and not query.marks else marks
    words = [*zip(NUMBER_KEYS, map(str, query.numbers if query else ()), strict=False)]
    words += [("k", UNNUMBERED)] * bool(query and query.bare) + [(mark[0].lower(), mark) for mark in marks]
    labels = {UNNUMBERED: "No number"}
    return [Choice(key, labels.get(word, word.capitalize()), _answer(view, spot, word)) for key, word in words]


def _results(game: ScheduledGame, found: Finding) -> Iterator[Choice]:
    for mark, name in zip("XO", game.holders, strict=True):
        if found.problem == "unfinished":
            yield Choice(mark.lower(), f"{name} ({mark}) resigned", Action("resign", game.number, None, name))
        else:
            yield Choice(mark.lower(), f"{name} ({mark}) won", Action("award", game.number, None, name))
    yield Choice("d", "A draw", Action("draw", game.number))
    if found.problem == "unfinished" and game_named(found.view.scanned.spec.game).ends_by_passing:
        yield Choice("p", "Both passed", _answer(found.view, PASSED, "ticked"))


def about_ruling(game: ScheduledGame, view: View, text: str) -> Question:
    choices = [
        Choice("k", "Keep the ruling", Action("stand", game.number)),
        Choice("c", "Count the sheet", Action("choose", scan=view.id)),
    ]
    return _question("ruling", text, view, game.number, choices)


def about_bracket(game: ScheduledGame, view: View | None) -> Question:
    choices = (
        Choice("y", "It stands", Action("stand", game.number)),
        Choice("n", "It does not count", Action("replay", game.number)),
    )
    if view is None:
        return Question("bracket", game.summary, None, "", 0, game.number, choices)
    return _question("bracket", game.summary, view, game.number, choices)


def about_rivals(game: ScheduledGame, rivals: Sequence[Finding]) -> Question:
    shown = rivals[:MOST_RIVALS]
    choices = [
        Choice(str(k), f"Scan {found.view.id}: {_gist(found)}", Action("choose", scan=found.view.id))
        for k, found in enumerate(shown, 1)
    ]
    text = f"{len(rivals)} sheets of this game disagree. Which is the true one?"
    ids = tuple(found.view.id for found in shown)
    return _question("conflict", text, shown[-1].view, game.number, choices, scans=ids)


def about_stray(view: View, likely: int | None) -> Question:
    """`likely` is the game whose number the sheet carries, if the event has it."""
    assign = [Choice("y", f"Count it as game {likely}", Action("assign", likely, view.id))] if likely else []
    text = f"{view.scanned.message or 'The pairing of this sheet was taken back.'} Which game is it?"
    return _question("unassigned", text, view, None, [*assign, _aside(view)])


def _gist(found: Finding) -> str:
    words = "no result" if found.problem else f"{found.winner} wins" if found.winner else "a draw"
    return f"{words}, sides swapped" if found.swapped else words


def _answer(view: View, spot: str, mark: str) -> Action:
    return Action("answer", scan=view.id, spot=spot, value=mark)


def _aside(view: View) -> Choice:
    return Choice("a", "Set this sheet aside", Action("set-aside", scan=view.id))


def _question(
    kind: QuestionKind,
    text: str,
    view: View,
    game: int | None,
    choices: Sequence[Choice],
    spot: str | None = None,
    scans: tuple[int, ...] = (),
) -> Question:
    page = view.scanned
    return Question(kind, text, page.id, page.source, page.page, game, tuple(choices), spot, scans or (page.id,))
