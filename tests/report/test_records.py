"""Records that can be handed on: SGF, links to HexWorld, and pages for the notice board."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from sgfmill import sgf_grammar

from benchmarks.games import hex_game, truth_of
from scanjudge import judge_position
from scanjudge.games import board_spec
from scanjudge.report.sgf import hexworld_link, sgf_bytes
from scanjudge.tournament import Action
from scanjudge.tournament.publish import evidence
from tests.cli.helpers import judge, photo
from tests.printing.pages import texts
from tests.report.helpers import hex_result
from tests.tournament.helpers import O_WINS, UNDER_WAY, X_WINS, hand_in, make, run

OLYMPIAD = Path(__file__).parents[3] / "shared" / "games" / "hex-olympiad.jsonl"


def games_in(data):
    def plain(node):
        return {name: [sgf_grammar.text_value(value).decode() for value in values] for name, values in node.items()}

    return [list(map(plain, tree.sequence)) for tree in sgf_grammar.parse_sgf_collection(data)]


def there_and_back(result):
    [[root, setup]] = games_in(sgf_bytes(result))
    x, o = ([f"{point[1:]},{ord(point[0]) - 96}" for point in setup.get(name, [])] for name in ("AB", "AW"))
    assert judge_position("hex", int(root["SZ"][0]), x=x, o=o).cells == result.cells
    assert (root["FF"], root["GM"], setup["PL"]) == (["4"], ["11"], ["B" if len(x) <= len(o) else "W"])
    assert root.get("RE") == {"X": ["B+"], "O": ["W+"], None: None}[result.winner]


@pytest.mark.parametrize("size", [3, 11, 19])
def test_a_position_goes_through_another_parser(size):
    there_and_back(judge_position("hex", size))
    for seed in range(4):
        there_and_back(truth_of(size, hex_game(size, np.random.default_rng(seed))))


@pytest.mark.skipif(not OLYMPIAD.exists(), reason="the records of real games are not here")
def test_real_games_go_there_and_back():
    for game in map(json.loads, OLYMPIAD.read_text().splitlines()):
        result = judge_position("hex", game["size"], x=game["x"], o=game["o"])
        assert result.winner == game["winner"]
        there_and_back(result)


def test_doubts_and_resignations_are_recorded():
    [[root, setup]] = games_in(sgf_bytes(hex_result({"1,3": "X"}, {"1,3": ("X", "O")}, ("o-resigns",))))
    assert (root["RE"], setup["C"]) == (["B+Resign"], ["Not read for sure: c1"])


def test_a_pile_gives_one_file():
    judge(photo(Path("a.jpg")), photo(Path("b.jpg"), scanner=True), "--sgf", "pile.sgf")
    assert [root["RE"] for root, _ in games_in(Path("pile.sgf").read_bytes())] == [["B+"]] * 2


def test_a_link_to_hexworld_alternates_and_passes():
    result = hex_result({"1,1": "X", "2,3": "X", "3,3": "X", "2,2": "O"}, ticked=("o-resigns",))
    assert hexworld_link(result) == "https://hexworld.org/board/#5c1,a1b2c2:pc3:rw"


def test_an_events_games_have_their_names_and_results(tmp_path):
    event = make(tmp_path, ["A]da", "B\\en", "Zoë", "Dev"], single=True, pie=True)
    hand_in(event, 1, X_WINS, ticked=["swapped"])
    hand_in(event, 2, UNDER_WAY, ticked=["x-resigns"])
    event.decide(Action("forfeit", 3, player="O"))
    run("standings", event.folder, "-o", "games.sgf")
    roots = [root for root, _ in games_in(Path("games.sgf").read_bytes())]
    assert [[root[name][0] for name in ("PB", "PW", "RE", "EV", "RO")] for root in roots] == [
        ["Dev", "A]da", "B+", "Cup", "1"],
        ["B\\en", "Zoë", "W+Resign", "Cup", "1"],
        ["Dev", "Zoë", "B+Forfeit", "Cup", "2"],
    ]
    other = make(tmp_path / "y", board=board_spec("y"))
    assert "Hex only" in run("standings", other.folder, "-o", "y.sgf", code=2).stderr


def test_a_tournaments_caption_names_the_winner(tmp_path, monkeypatch):
    event, headings, draw = make(tmp_path, pie=True), [], evidence.draw_overlay
    monkeypatch.setattr(evidence, "draw_overlay", lambda *given: headings.append(given[-1]) or draw(*given))
    event.picture(hand_in(event, 1, X_WINS, ticked=["swapped"]).scan)
    event.picture(hand_in(event, 2, UNDER_WAY, ticked=["x-resigns"]).scan)
    assert headings[0].startswith("Dev (X) beat Ada, after a swap.")
    assert headings[1] == "Ada (O) beat Dev. O wins: X resigned."


def test_the_notice_has_the_podium_and_only_the_tie_breaks_that_decided(tmp_path):
    event = make(tmp_path, single=True)
    for game in event.state().games:
        hand_in(event, game.number, X_WINS if game.x < game.o else O_WINS)
    run("standings", event.folder, "-o", "results.pdf")
    [page] = texts(Path("results.pdf").read_bytes())
    assert [page.count(name) for name in ("Ada", "Ben", "Cleo", "Dev")] == [2, 2, 2, 1]
    assert "Against each other" not in page + event.export("html").decode()
    event.decide(Action("award", 1, player="Dev"))
    [page] = texts(event.export("pdf"))
    assert "placed by how they did against each other." in page and "opponents" not in page


def test_a_swiss_cross_table_has_a_column_a_round(tmp_path):
    event = make(tmp_path, list("ABCDEFG"), system="swiss", single=True)
    for round in (1, 2):
        for game in event.sheets(round).games:
            event.decide(Action("award", game.number, player="X"))
    table = re.search('(?s)<table class="cross">.*?</table>', event.export("html").decode())[0]
    assert re.findall('<th scope="col">(.*?)</th>', table) == ["Round 1", "Round 2", "Points"]
    assert (table.count(" v "), table.count(">bye<")) == (12, 2)
