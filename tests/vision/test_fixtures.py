import json

import pytest

import scanjudge
from training.pictures.fixtures import FOLDER, GAMES


@pytest.mark.parametrize("name", GAMES)
def test_each_fixture_is_judged_as_its_truth_says(name):
    truth = json.loads((FOLDER / f"{name}.truth.json").read_text())
    result = scanjudge.judge(FOLDER / f"{name}.jpg")
    assert (result.size, result.status, result.winner) == (truth["size"], truth["status"], truth["winner"])
    assert result.doubtful == result.decisive == tuple(truth["covered"].split())
    for mark in "XO":
        sure = {id for id, read in result.cells.items() if read == mark} - set(result.doubtful)
        assert sure == set(truth[mark.lower()].split()) - set(result.doubtful)
    assert result.warnings == ()
