"""The pages that `--kit` adds. None has markers or a code, so none can be judged as a game."""

from scanjudge.printing.kit.lessons import hex_example, neighbours_figure, practice_pages
from scanjudge.printing.kit.match import match_card
from scanjudge.printing.kit.rules import rules_page, worked_example
from scanjudge.printing.page import PdfPage
from scanjudge.sheets.sheet import Sheet


def kit_pages(sheet: Sheet) -> list[PdfPage]:
    """Every game has its rules and a match card. Hex has lessons too, with the host's key last."""
    if sheet.board.game != "hex":
        return [rules_page(sheet, worked_example), match_card(sheet)]
    questions, key = practice_pages(sheet)  # kept apart, so that no printer puts the key on the questions' back
    return [rules_page(sheet, neighbours_figure), hex_example(sheet), questions, match_card(sheet), key]
