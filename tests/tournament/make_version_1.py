"""Makes the stored folder, from simulated scans: python -m tests.tournament.make_version_1"""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

import cv2

from scanjudge.tournament import Action
from tests.tournament.helpers import O_WINS, UNDER_WAY, X_WINS, make, sheet_of
from tests.tournament.pile import BLANK, jpeg, scanned


def main():
    with tempfile.TemporaryDirectory() as scratch:
        event = make(Path(scratch), ["Ada", "Ben", "Zoë"], pie=True)
        event.sheets()
        first = sheet_of(event, 1)
        pictures = [
            scanned(first, O_WINS, ticked=["x-resigns"]),
            scanned(sheet_of(event, 2), X_WINS, covered=["3,3"]),
            scanned(first, X_WINS),
            scanned(replace(first, event=0, number=0), O_WINS),
            scanned(sheet_of(event, 6), UNDER_WAY),
            BLANK,
            scanned(replace(first, event=first.event ^ 1), X_WINS),
        ]
        for k, picture in enumerate(pictures, 1):
            event.score_upload(jpeg(picture), f"scan-{k}.jpg")
        for action in (
            Action("answer", 2, spot="3,3", value="X"),
            Action("choose", scan=1),
            Action("assign", 3, 4),
            Action("swap", 3),
            Action("forfeit", 4, player="Ben"),
            Action("draw", 5),
            Action("rename", player="Ada", value="Ada K"),
            Action("withdraw", player="Ben"),
        ):
            event.decide(action)
        event.undo()
        for path in event.folder.glob("evidence/*"):  # to keep the repository small
            path.write_bytes(jpeg(cv2.imread(str(path)), 10))
        shutil.copytree(event.folder, Path(__file__).with_name("version-1"))


if __name__ == "__main__":
    main()
