"""A knockout stays true. Ada meets Dev in games 1 and 2, and Ben meets Cleo in 3 and 4."""

import json

import pytest

from scanjudge.tournament import Action
from tests.printing.pages import texts
from tests.tournament.helpers import X_WINS, choose, game, hand_in, make, run

EIGHT = list("ABCDEFGH")


def award(event, player, *games):
    return event.decide(Action("award", player=player, games=games))


def to_play(event):
    return [(each.number, each.x, each.o) for each in event.state().missing]


@pytest.fixture
def final(tmp_path):
    event = make(tmp_path, system="knockout")
    award(event, "Ada", 1, 2)
    award(event, "Ben", 3, 4)
    event.sheets()
    return event


@pytest.mark.parametrize(("ahead", "number"), [(True, 5), (False, 7)])
def test_a_reversed_match_changes_only_its_own_seat(tmp_path, ahead, number):
    event = make(tmp_path, EIGHT, system="knockout", single=True)
    event.sheets(ahead=ahead)
    award(event, "X", 1, 2, 3, 4)
    event.pair() if ahead else event.sheets()
    award(event, "H", 1)
    assert sorted(to_play(event)) == sorted([(6, "B", "C"), (number, "D", "H")])
    assert [hand_in(event, each, X_WINS).account for each in (6, number)] == ["counted"] * 2
    assert event.state().bracket[2] == ("D", "B")


def test_a_match_that_is_made_level_gets_a_decider_and_the_final_waits(final):
    assert "a decider, game 7" in " ".join(award(final, "Dev", 2).effects)
    assert to_play(final) == [(7, "Ada", "Dev")] and final.seatings(1)[0].games == "1, 2 and 7"
    hand_in(final, 7, X_WINS)
    assert to_play(final) == [(5, "Ada", "Ben"), (6, "Ben", "Ada")]


def test_a_decider_that_is_forfeited_at_once_fills_the_next_match(final):
    final.decide(Action("withdraw", player="Ada"))
    award(final, "Dev", 2)
    assert to_play(final) == [(8, "Ben", "Dev"), (9, "Dev", "Ben")]


@pytest.mark.parametrize("reversed_games", [(1, 2), (2,)])
def test_a_played_match_is_asked_about_and_everything_says_so(final, reversed_games):
    award(final, "Ada", 5, 6)
    award(final, "Dev", *reversed_games)
    assert final.state().bracket[-1] == (None,)
    shown = [run("standings", final.folder).stdout, *texts(final.export("pdf")), texts(final.pairing_list())[-1]]
    shown += [final.export(format).decode() for format in ("csv", "html", "json")]
    assert all("in question" in text for text in shown)
    assert [asked["game"] for asked in json.loads(shown[-1])["review"]] == [5]
    choose(final, "y")
    assert (final.state().bracket[-1], final.state().unsettled) == (("Ada",), ())


def test_a_match_that_does_not_stand_is_played_by_the_true_winner(final):
    award(final, "Ada", 5, 6)
    award(final, "Dev", 1, 2)
    run("replay", final.folder, 5)
    assert (game(final, 5).points, to_play(final)) == (None, [(7, "Ben", "Dev"), (8, "Dev", "Ben")])
    final.undo()
    assert (game(final, 5).status, to_play(final)) == ("review", [])


@pytest.mark.parametrize(
    "actions", [[Action("forfeit", games=(1, 2))], [Action("withdraw", player=name) for name in ("Ada", "Dev")]]
)
def test_two_who_forfeit_or_leave_are_both_out(tmp_path, actions):
    event = make(tmp_path, system="knockout")
    event.sheets()
    for action in actions:
        event.decide(action)
    award(event, "Cleo", 3, 4)
    state = event.state()
    assert (state.bracket[1:], len(state.games), state.can_pair) == ((("", "Cleo"), ("Cleo",)), 4, False)
    assert texts(event.export("pdf"))[0].count("Dev") == 1  # in the table, and not on the podium


def test_the_report_has_the_bracket_with_its_scores(final):
    assert '<p class="won"><bdi>Ada</bdi><i></i><span>2</span></p>' in final.export("html").decode()


def get_ranks(event):
    return {line.player: line.rank for line in event.state().standings}


@pytest.mark.parametrize(
    "actions", [[Action("forfeit", games=(1, 2))], [Action("withdraw", player=name) for name in ("Ada", "Dev")]]
)
def test_two_who_never_played_rank_below_one_who_lost(tmp_path, actions):
    event = make(tmp_path, system="knockout")
    event.seatings()
    for action in actions:
        event.decide(action)
    award(event, "Cleo", 3, 4)
    assert get_ranks(event) == {"Cleo": 1, "Ben": 2, "Ada": 3, "Dev": 3}
    assert "went out without playing" in " ".join(run("standings", event.folder).stdout.split())


def test_two_who_leave_before_a_semi_final_rank_below_its_loser(tmp_path):
    event = make(tmp_path, EIGHT, system="knockout", single=True)
    award(event, "X", 1, 2, 3, 4)
    event.pair()
    for name in "AD":
        event.decide(Action("withdraw", player=name))
    award(event, "B", 6)
    assert get_ranks(event) == {"B": 1, "C": 2, "A": 3, "D": 3} | dict.fromkeys("EFGH", 5)


def test_a_bye_lifts_nobody_who_never_played_above_one_who_did(tmp_path):
    event = make(tmp_path, EIGHT[:3], system="knockout", single=True)
    award(event, "B", 1)
    event.pair()
    event.decide(Action("withdraw", player="A"))
    assert get_ranks(event) == {"B": 1, "C": 2, "A": 3}
