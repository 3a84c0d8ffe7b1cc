"""The round in play in a round robin, whose games can be played in any order."""

import json

import pytest

from tests.tournament.helpers import OPEN, X_WINS, hand_in, make, run


def make_round_robin(tmp_path, player_count):
    event = make(tmp_path, list("ABCDEF")[:player_count], single=True)
    event.seatings()
    return event


def play_round(event, round, tables=slice(None), marks=X_WINS):
    for game in event.state().in_round(round)[tables]:
        hand_in(event, game.number, marks)


@pytest.mark.parametrize("player_count", [3, 4, 6])
@pytest.mark.parametrize("round", [2, 3])
def test_one_game_played_early_does_not_advance_the_round(tmp_path, player_count, round):
    event = make_round_robin(tmp_path, player_count)
    play_round(event, round, slice(1))
    assert (event.state().current, event.state().begun) == (1, 1)
    assert "round 2," not in run("standings", event.folder).stdout
    assert f"Not final: {player_count // 2} game" in json.loads(event.export("json"))["note"]


def test_a_lost_sheet_holds_the_round_only_until_most_of_the_next_is_in(tmp_path):
    event = make_round_robin(tmp_path, 6)
    play_round(event, 1, slice(1, None))
    play_round(event, 2, slice(1))
    assert event.state().current == 1
    play_round(event, 2, slice(1, 2))
    assert (event.state().current, event.state().begun) == (2, 2)


def test_playing_the_last_round_first_leaves_the_others_to_play(tmp_path):
    event = make_round_robin(tmp_path, 4)
    play_round(event, 3)
    assert event.state().current == 1


@pytest.mark.parametrize("player_count", [4, 6])
@pytest.mark.parametrize("marks", [OPEN, X_WINS])
def test_closing_twice_leaves_a_round_with_one_early_game_open(tmp_path, player_count, marks):
    event = make_round_robin(tmp_path, player_count)
    play_round(event, 1, marks=marks)
    play_round(event, 2, slice(1))
    for _ in range(2):
        run("close", event.folder, "--rest", "draw")
    assert {game.status for game in event.state().in_round(1)} == {"done"}
    assert {game.status for game in event.state().in_round(2)[1:]} == {"missing"}
    play_round(event, 2, slice(1, 2), OPEN)
    assert "Round 2 is closed" in run("close", event.folder, "--rest", "draw").stdout


def test_one_game_played_early_does_not_delay_a_late_player(tmp_path):
    event = make_round_robin(tmp_path, 5)
    play_round(event, 4, slice(1))
    event.join("Late")
    assert [game.round for game in event.state().games if "Late" in game.holders] == [1, 2, 3, 4, 5]


def test_an_early_sheet_between_two_closes_does_not_redirect_the_second(tmp_path):
    event = make_round_robin(tmp_path, 6)
    play_round(event, 1, marks=OPEN)
    event.close()
    play_round(event, 2, slice(1))
    assert [event.close(rest="draw").round for _ in range(2)] == [1, 1]
