"""Remake the ready PDFs in this folder: python printables/make.py"""

from collections.abc import Iterator
from pathlib import Path

from scanjudge.games import NAMES
from scanjudge.printing.boards import print_board

FOLDER = Path(__file__).parent
type Choice = tuple[str, int | None, str, bool]  # game, size, paper, kit


def choices() -> Iterator[tuple[str, Choice]]:
    """Each file's name, and what it holds."""
    for paper in ("a4", "letter"):
        yield f"hex-5-kit-{paper}.pdf", ("hex", 5, paper, True)
        for size in (7, 9, 11, 14):
            yield f"hex-{size}-{paper}.pdf", ("hex", size, paper, False)
        for game in NAMES[1:]:
            yield f"{game}-{paper}.pdf", (game, None, paper, False)


def make(choice: Choice) -> bytes:
    game, size, paper, kit = choice
    return print_board(game, size, paper=paper, kit=kit)


if __name__ == "__main__":
    for name, choice in choices():
        (FOLDER / name).write_bytes(make(choice))
