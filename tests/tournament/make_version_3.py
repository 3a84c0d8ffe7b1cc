"""Makes the stored folders, whose readings are made up: python -m tests.tournament.make_version_3"""

import shutil
import tempfile
from pathlib import Path

from scanjudge.tournament import Action
from tests.tournament.helpers import OPEN, X_HAS_IT, X_WINS, hand_in, make


def swiss(folder):
    event = make(folder, ["Ada", "Ben", "Cleo", "Dev", "Eve", "Zoë"], system="swiss", single=True, rounds=3, per_page=4)
    event.sheets(ahead=True)
    event.let_phones_solve(True)
    event.decide(Action("absent", players=("Ada", "Ben")))
    event.match(*event.state().offers[0])
    event.join("Ada")
    for game, marks in zip(event.state().missing, (X_HAS_IT, OPEN), strict=True):
        hand_in(event, game.number, marks)
    event.close(rest="draw")
    event.pair()
    first, second, _ = (game.number for game in event.state().missing)
    event.decide(Action("resign", player="X", games=(first, second)))
    hand_in(event, first, X_WINS)
    event.decide(Action("stand", first))
    return event


def knockout(folder):
    event = make(folder, list("ABCDEFGH"), system="knockout", single=True)
    event.decide(Action("award", player="X", games=(1, 2, 3, 4)))
    event.sheets()
    event.decide(Action("award", player="X", games=(5, 6)))
    event.decide(Action("award", player="O", games=(1, 3)))
    event.decide(Action("stand", 5))
    event.decide(Action("replay", 6))
    return event


if __name__ == "__main__":
    for maker in (swiss, knockout):
        with tempfile.TemporaryDirectory() as scratch:
            shutil.copytree(maker(Path(scratch)).folder, Path(__file__).with_name("version-3") / maker.__name__)
