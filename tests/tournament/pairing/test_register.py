"""Absences, late arrivals and added games, once the sheets are printed."""

import pytest

from scanjudge.errors import UsageError
from scanjudge.tournament import Action
from tests.printing.pages import texts
from tests.tournament.helpers import UNDER_WAY, X_WINS, game, hand_in, make, run

SIX = list("ABCDEF")


def absent(event, *players):
    return event.decide(Action("absent", players=players))


@pytest.mark.parametrize("ahead", [True, False])
@pytest.mark.parametrize("system", ["round-robin", "swiss"])
def test_an_absence_costs_no_loss_and_those_left_play_each_other_on_a_spare_sheet(tmp_path, system, ahead):
    event = make(tmp_path, SIX, system=system, single=True)
    first, second, third, *_ = event.state().games
    event.sheets(ahead=ahead)
    absent(event, first.o, second.o)
    [offer] = event.state().offers
    assert set(offer) == {first.x, second.x}
    event.match(*offer)
    playing = [each for each in event.state().missing if each.round == 1]
    assert all(each.paper and hand_in(event, each.number, X_WINS).account == "counted" for each in playing)
    assert {line.player: (line.points, line.losses) for line in event.state().standings} == {
        **dict.fromkeys([offer[0], third.x], (1, 0)),
        **dict.fromkeys([offer[1], third.o], (0, 1)),
        **dict.fromkeys([first.o, second.o], (0, 0)),
    }


def test_the_rest_of_a_match_that_has_begun_is_forfeited(tmp_path):
    event = make(tmp_path)
    hand_in(event, 1, X_WINS)
    absent(event, "Ada")
    assert [game(event, number).winner for number in (1, 2)] == ["Ada", "Dev"]


def test_a_late_arrival_plays_the_one_with_the_bye_on_a_sheet_printed_ahead(tmp_path):
    event = make(tmp_path, SIX[:5], system="swiss", single=True)
    event.sheets(ahead=True)
    [bye] = event.state().byes
    assert f"No longer a bye: {bye.player}." in event.join("Late").effects
    added = event.state().games[-1]
    assert ({added.x, added.o}, added.paper, event.state().byes) == ({"Late", bye.player}, "blank", ())


def test_half_the_name_of_one_who_is_away_makes_no_second_player(tmp_path):
    event = make(tmp_path, ["Ada Birch", "Ben Cole", "Cleo Dunn", "Dev Rao"], system="swiss")
    event.seatings()
    absent(event, "ben")
    assert not any("Ben" in page for page in texts(event.pairing_list(1)))
    with pytest.raises(UsageError, match="may be Ben Cole"):
        event.join("Ben")
    assert [event.join(name).text for name in ("ben cole", "Ben")] == ["Ben Cole is back.", "Ben joined."]


def test_a_late_arrival_is_not_the_next_to_rest(tmp_path):
    event = make(tmp_path, system="swiss", single=True)
    event.decide(Action("draw", games=(1, 2)))
    event.join("Late")
    event.pair()
    assert [bye.player == "Late" for bye in event.state().byes] == [False]


def test_any_two_can_be_matched_and_it_can_be_taken_back_until_it_begins(tmp_path):
    event = make(tmp_path, single=True)
    printed = event.sheets().games
    assert "--game 7" in run("match", event.folder, "cleo", "Ada").stdout
    assert (game(event, 7).round, game(event, 7).x) == (1, "Cleo")
    event.undo()
    assert [(g.x, g.o) for g in event.state().games] == [(g.x, g.o) for g in printed]
    added = event.match("Ada", "Cleo")
    hand_in(event, 7, UNDER_WAY)
    with pytest.raises(UsageError, match="has begun"):
        event.undo(added.id)


def test_a_sheet_played_before_its_round_is_paired_goes_to_nobody_unasked(tmp_path):
    event = make(tmp_path, system="swiss", single=True)
    pages = texts(event.sheets(ahead=True).pdf)
    assert "Round 2 · Table 1" in pages[2] and "Ada" not in "".join(pages)
    assert [hand_in(event, *sheet).account for sheet in ((3, X_WINS), (4, {}))] == ["review", "unused"]
    run("draw", event.folder, "1-2")
    event.pair()
    assert [each.number for each in event.state().missing] == [3, 4]
    assert hand_in(event, 4, X_WINS).account == "counted"
