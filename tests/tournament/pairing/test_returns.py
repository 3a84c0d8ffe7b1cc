"""A player who comes back after a round is closed, and undoing a return."""

import pytest

from scanjudge.errors import UsageError
from scanjudge.tournament import Action
from tests.tournament.helpers import X_WINS, hand_in, make, run


def get_outcomes(event, round=None):
    """Return the results, and the byes of Ada's opponents."""
    state = event.state()
    games = [(game.number, game.status, game.points) for game in state.in_round(round)]
    return games, [bye for bye in state.byes if round in (None, bye.round) and bye.player != "Ada"]


def get_points(event):
    return {line.player: line.points for line in event.state().standings}


def finish_round(event, round):
    for game in event.state().missing:
        if game.round == round:
            hand_in(event, game.number, X_WINS)


@pytest.mark.parametrize("rest", [None, "draw"])
@pytest.mark.parametrize(
    ("system", "action", "round"),
    [
        ("swiss", Action("absent", player="Ada", value="1-2"), 1),
        ("swiss", Action("absent", player="Ada", value="1"), 1),
        ("swiss", Action("withdraw", player="Ada"), 1),
        ("knockout", Action("withdraw", player="Ada"), 1),
        ("round-robin", Action("withdraw", player="Ada"), 1),
        ("round-robin", Action("withdraw", player="Ada"), 2),
        ("round-robin", Action("absent", player="Ada", value="3"), 3),
    ],
)
def test_a_return_leaves_a_closed_round_as_it_is(tmp_path, system, action, round, rest):
    event = make(tmp_path, system=system, single=True)
    event.seatings()
    for earlier in range(1, round):
        finish_round(event, earlier)
    event.decide(action)
    if not rest:
        finish_round(event, round)
    event.close(round, rest)
    before = get_outcomes(event, round), get_points(event)
    assert "Ada is back." in event.join("Ada").text
    assert get_outcomes(event, round) == before[0]
    if system == "round-robin":
        assert all(game.status == "missing" for game in event.state().games if game.round > round)
    else:
        assert get_points(event) == before[1]
    if system == "swiss":
        event.pair()
        assert any("Ada" in game.holders for game in event.state().missing)


def test_a_return_to_a_closed_knockout_round_keeps_the_next_opponents_walkover(tmp_path):
    event = make(tmp_path, system="knockout", single=True)
    event.decide(Action("award", 2, player="Ben"))
    for name in ("Ada", "Dev"):
        event.decide(Action("withdraw", player=name))
    event.close()
    event.join("Dev")
    assert event.state().bracket[1:] == (("", "Ben"), ("Ben",))


def test_a_newcomer_gets_no_game_in_a_closed_round(tmp_path):
    event = make(tmp_path, ["Ada", "Ben", "Cleo"], single=True)
    finish_round(event, 1)
    event.close()
    event.join("Late")
    assert min(game.round for game in event.state().games if "Late" in game.holders) == 2


@pytest.mark.parametrize("system", ["round-robin", "swiss"])
@pytest.mark.parametrize("kind", ["absent", "withdraw"])
def test_a_return_can_be_undone(tmp_path, system, kind):
    event = make(tmp_path, system=system)
    hand_in(event, 1, X_WINS)
    event.decide(Action(kind, player="Ada"))
    before = get_outcomes(event), event.state().standings, event.state().absent
    event.join("Ada")
    assert get_outcomes(event) != before[0]
    assert "is undone: Ada is back." in run("undo", event.folder).stdout
    assert (get_outcomes(event), event.state().standings, event.state().absent) == before


def test_undoing_a_return_removes_the_games_that_it_added(tmp_path):
    event = make(tmp_path, single=True)
    hand_in(event, 1, X_WINS)
    event.decide(Action("withdraw", player="Ada"))
    event.join("Late")
    before = get_outcomes(event), get_points(event)
    back = event.join("Ada")
    assert any({*game.holders} == {"Ada", "Late"} for game in event.state().missing)
    event.undo(back.id)
    assert (get_outcomes(event), get_points(event)) == before


def test_a_return_is_not_undone_under_a_later_pairing(tmp_path):
    event = make(tmp_path, system="swiss", single=True)
    event.seatings()
    event.decide(Action("withdraw", player="Ada"))
    event.close(rest="draw")
    back = event.join("Ada")
    event.pair()
    with pytest.raises(UsageError, match="has made use of that return"):
        event.undo(back.id)
    event.undo()
    assert event.undo().id == back.id


def test_a_return_keeps_the_forfeit_of_a_closed_match_that_was_paired_after_the_withdrawal(tmp_path):
    event = make(tmp_path, ["Ada", "Ben", "Cleo"], system="knockout", single=True)
    event.decide(Action("award", 1, player="Ben"))
    event.decide(Action("withdraw", player="Ada"))
    event.pair()
    event.close()
    assert "Still forfeited: game 2." in event.join("Ada").text
    assert event.state().bracket[-1] == ("Ben",)
