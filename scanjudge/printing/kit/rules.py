"""The rules page: how the game goes, how to behave at the table, and a figure."""

from collections.abc import Callable

from scanjudge.games import board_of, game_named
from scanjudge.judging.reading import Reading
from scanjudge.judging.verdict import rule_on
from scanjudge.printing.kit.figure import figure
from scanjudge.printing.kit.handout import Handout
from scanjudge.printing.kit.sample import sample_game
from scanjudge.printing.page import PdfPage, counter_note, may_swap
from scanjudge.sheets.sheet import Sheet

CAPTION = 52.0  # the width of the words beside the figure


def rules_page(sheet: Sheet, illustrate: Callable[[Handout], None]) -> PdfPage:
    game = game_named(sheet.board.game)
    page = Handout(sheet, f"How to play {game.title}")
    page.steps(game.rules_for(sheet.board))
    page.heading("At the table")
    page.points(_table_rules(sheet), size=3.7)
    illustrate(page)
    return page.page(each_copy=True)


def worked_example(page: Handout) -> None:
    board, position = sample_game(page.sheet.board)
    result = rule_on(Reading(board.spec, position))
    page.heading("A finished game")
    page.write(result.verdict, (page.left, page.y), CAPTION)
    area = page.left + CAPTION + 2, page.y - 6, page.right + 3, min(page.bottom + 2, page.y + 125)
    page.shapes += figure(board, position, area, result.proof, counters=page.sheet.counters)


def _table_rules(sheet: Sheet) -> list[str]:
    board, is_hex = board_of(sheet.board), sheet.board.game == "hex"
    if sheet.counters:
        rules = [
            "This board is for counters: where the rules speak of a mark, put a counter squarely in its place. "
            + counter_note(sheet)
        ]
    elif board.links:
        rules = ["Draw each link as one clear line that reaches both its ends. Any pen will do, in any colour."]
    else:
        rules = ["Write lightly, each mark inside its own place. Use X and O even if you have a colour each."]
    if is_hex:
        rules += [
            "To claim a win, point along your chain from one side to the other, a step at a time. "
            "A good claim ends the game at once. After a bad one your move stands and the game goes on.",
            "A player may have up to two advisers. They agree on the move before anyone makes it.",
        ]
    if may_swap(sheet):
        rules.append(
            "If you agree on the pie rule, the second player may answer the first turn by taking over X. "
            "The opener then plays O. Tick “Sides swapped”."
        )
    rules.append("To give up, tick your “resigns” box. For a verdict, photograph the whole sheet.")
    if not sheet.counters:
        rules.append("Take a fresh sheet for each game. Print it at full size, with no header or footer.")
    return rules
