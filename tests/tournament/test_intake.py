"""Photos of several sheets, and what is stored of a verdict."""

import json

import numpy as np

from scanjudge import judge_position
from scanjudge.files.images import to_jpeg
from scanjudge.judging.stored import summary_from_json, summary_of, summary_to_json
from tests.tournament.helpers import O_WINS, X_WINS, make, sheet_of
from training.pictures.simulate import played, view
from training.pictures.tables import on_a_table


def two_sheets(event):
    rng = np.random.default_rng(1)
    papers = [played(sheet_of(event, k), marks, rng).pixels for k, marks in ((1, X_WINS), (2, O_WINS))]
    return view(on_a_table(papers, 1, rng, 0)[0], rng, 2000)


def test_the_organiser_is_told_where_an_unread_board_lies(tmp_path):
    event = make(tmp_path)
    image = two_sheets(event)
    pages = event.score_upload(to_jpeg(image[: len(image) * 2 // 3]), "cut.jpg")
    [lost] = [page for page in pages if page.account == "unreadable"]
    assert lost.message.endswith("of the picture. The board is cut off: take it again, on its own.")


def test_a_stored_verdict_keeps_its_keys():
    summary = summary_of(judge_position("hex", 3, x=["1,1", "2,1", "3,1"], o=["1,2", "2,2"]))
    stored = json.loads(json.dumps(summary_to_json(summary)))
    assert " ".join(stored) == (
        "rules slips lopsided status winner sentence decisive warnings asks question outcome reasoning contradiction "
        "ordered query"
    )
    assert stored["outcome"] == {"winner": "X", "by": "board"} and summary_from_json(stored) == summary
