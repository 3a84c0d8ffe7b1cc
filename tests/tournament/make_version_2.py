"""Makes the stored folder, from a simulated picture: python -m tests.tournament.make_version_2"""

import shutil
import tempfile
from pathlib import Path

import cv2
import numpy as np

from scanjudge.games import board_spec
from scanjudge.tournament import Action, Settings, Tournament
from tests.tournament.helpers import O_WINS, X_WINS, sheet_of
from tests.tournament.pile import jpeg
from training.pictures.simulate import played, view
from training.pictures.tables import on_one_page


def main():
    with tempfile.TemporaryDirectory() as scratch:
        settings = Settings("Cup", board_spec("hex", 5), system="knockout", per_page=4)
        ratings = {"Ada": 1500, "Ben": 1400, "Cleo": 1300, "Zoë": 1200}
        event = Tournament.create(Path(scratch, "cup"), list(ratings), settings, ratings=ratings)
        event.sheets()
        rng, sheets = np.random.default_rng(0), [sheet_of(event, number) for number in (1, 2, 3, 4)]
        papers = [played(*game, rng).pixels for game in zip(sheets, (X_WINS, X_WINS, O_WINS, {}), strict=True)]
        event.score_upload(jpeg(view(on_one_page(sheets[0], papers), rng, 2400)), "page.jpg")
        event.decide(Action("award", 4, player="Cleo"))
        for path in event.folder.glob("evidence/*"):  # to keep the repository small
            path.write_bytes(jpeg(cv2.imread(str(path)), 10))
        shutil.copytree(event.folder, Path(__file__).with_name("version-2"))


if __name__ == "__main__":
    main()
