import itertools
import logging
import random
from collections import Counter

import pytest

from scanjudge.errors import ScanjudgeError, UsageError
from scanjudge.tournament import Action
from tests.tournament.helpers import X_WINS, game, hand_in, make


def people(count):
    return [f"Player {k}" for k in range(1, count + 1)]


def seats(games):
    return [(game.number, game.round, game.table, game.x, game.o) for game in games]


def assert_nobody_is_in_two_places(games):
    tables = {(game.round, game.table, player) for game in games for player in (game.x, game.o)}
    assert max(Counter((round, player) for round, _, player in tables).values()) == 1
    assert set(Counter((round, table) for round, table, _ in tables).values()) == {2}


def finish(event, rng):
    for missing in event.state().missing:
        event.decide(Action("award", missing.number, player=rng.choice("XO")))


@pytest.mark.parametrize("count", [2, 3, 4, 7, 40])
def test_a_round_robin_of_matches(tmp_path, count):
    state = make(tmp_path, people(count)).state()
    assert sorted((game.x, game.o) for game in state.games) == sorted(itertools.permutations(people(count), 2))
    assert state.rounds == count - 1 + count % 2
    assert sorted(bye.player for bye in state.byes) == sorted(people(count)) * (count % 2)
    assert_nobody_is_in_two_places(state.games)


@pytest.mark.parametrize("count", [4, 5, 8, 11])
def test_single_games_balance_who_has_x(tmp_path, count):
    games = make(tmp_path, people(count), single=True).state().games
    assert len({frozenset((game.x, game.o)) for game in games}) == len(games) == count * (count - 1) // 2
    assert all(abs(sum((game.x == p) - (game.o == p) for game in games)) <= 1 for p in people(count))


@pytest.mark.parametrize(("count", "single"), [(5, True), (6, True), (7, False), (12, False), (17, True)])
def test_a_swiss_has_no_rematch_and_fair_byes(tmp_path, count, single):
    event, rng = make(tmp_path, people(count), system="swiss", single=single), random.Random(count)
    for _ in range(event.state().planned_rounds - 1):
        finish(event, rng)
        before = event.state()
        round = event.pair()
        after = event.state()
        rested = {bye.player for bye in before.byes}
        lowest = [line.player for line in before.standings if line.player not in rested][-1:] * (count % 2)
        assert [bye.player for bye in after.byes if bye.round == round] == lowest
        assert len({p for game in after.in_round(round) for p in (game.x, game.o)}) == count - count % 2
        had_x = Counter(game.x for game in before.games)
        assert not single or all(had_x[game.x] <= had_x[game.o] for game in after.in_round(round))
    games = event.state().games
    assert set(Counter(frozenset((game.x, game.o)) for game in games).values()) == {1 if single else 2}
    assert_nobody_is_in_two_places(games)


@pytest.mark.parametrize("single", [True, False])
def test_winners_meet_winners(tmp_path, single):
    event = make(tmp_path, people(8), system="swiss", single=single)
    for first in event.state().games:
        event.decide(Action("award", first.number, player=min(first.x, first.o)))
    points = {line.player: line.points for line in event.state().standings}
    event.pair()
    assert all(points[game.x] == points[game.o] for game in event.state().in_round(2))


@pytest.mark.parametrize("seed", range(4))
def test_a_long_swiss_gives_no_needless_bye_and_a_rematch_only_when_it_must(tmp_path, seed):
    event, rng = make(tmp_path, people(6), system="swiss", single=True, rounds=8), random.Random(seed)
    for _ in range(7):
        finish(event, rng)
        met = {frozenset((game.x, game.o)) for game in event.state().games}
        ways = ({*map(frozenset, zip(row[::2], row[1::2], strict=True))} for row in itertools.permutations(people(6)))
        round = event.pair()
        pairs = {frozenset((game.x, game.o)) for game in event.state().in_round(round)}
        assert len(pairs) == 3 and len(pairs & met) == min(len(way & met) for way in ways)
    assert not event.state().byes


def test_a_large_swiss_is_paired_in_sections(tmp_path):
    event = make(tmp_path, people(101), system="swiss", single=True)
    event.pair(force=True)
    games = event.state().games
    assert len({frozenset((game.x, game.o)) for game in games}) == len(games) == 100
    assert_nobody_is_in_two_places(games)


def test_a_round_waits_for_the_last_one(tmp_path):
    event = make(tmp_path, system="swiss", single=True)
    with pytest.raises(ScanjudgeError, match=r"no result \(1, 2\)"):
        event.sheets(2)
    finish(event, random.Random(0))
    assert {game.round for game in event.sheets().games} == {2}
    assert event.pair(force=True) == 3


def test_a_bye_is_worth_a_won_pairing(tmp_path):
    event = make(tmp_path, people(3), system="swiss")
    assert all(line.points == 0 for line in event.state().standings)
    event.decide(Action("award", 1, player="X"))
    top = event.state().standings[0]
    assert (top.player, top.points, top.played, top.byes) == ("Player 3", 2, 0, 1)


@pytest.mark.parametrize("count", [4, 5])
def test_late_players_meet_everyone_and_printed_sheets_stay_good(tmp_path, count):
    event = make(tmp_path, people(count))
    printed = seats(event.sheets().games)
    for played in event.state().in_round(2)[:3]:  # both tables
        hand_in(event, played.number, X_WINS)
    event.join("Late")
    event.join("Later")
    games = event.state().games
    assert set(printed) < set(seats(games))
    assert sorted((g.x, g.o) for g in games) == sorted(itertools.permutations([*people(count), "Late", "Later"], 2))
    assert min(game.round for game in games if "Late" in game.x) >= 2
    assert_nobody_is_in_two_places(games)


def test_before_any_printing_a_change_of_players_pairs_afresh(tmp_path):
    event = make(tmp_path)
    event.join("Eve")
    event.decide(Action("withdraw", player="ben"))
    assert (event.state().rounds, len(event.state().games)) == (3, 12)
    assert "Ben" not in [line.player for line in event.state().standings]
    event.undo()
    assert (event.state().rounds, len(event.state().games)) == (5, 20)


def test_a_player_who_leaves_keeps_results_and_forfeits_the_rest(tmp_path):
    event = make(tmp_path)
    hand_in(event, 1, X_WINS)
    event.decide(Action("withdraw", player="Ada"))
    ada = next(line for line in event.state().standings if line.player == "Ada")
    assert (ada.wins, ada.losses, ada.withdrawn) == (1, 5, True)
    assert not any("Ada" in (game.x, game.o) for game in (*event.state().missing, *event.sheets(2).games))
    event.join("ada")
    assert len(event.state().missing) == 11


def test_a_player_who_never_came_gives_nobody_points(tmp_path):
    event = make(tmp_path)
    event.sheets(1)
    event.decide(Action("withdraw", player="Ada"))
    assert game(event, 1).status == "cancelled"
    assert not any(line.played for line in event.state().standings)


def test_coming_and_going_in_a_swiss(tmp_path):
    event = make(tmp_path, system="swiss", single=True)
    first = event.sheets().games[0]
    event.decide(Action("withdraw", player=first.x))
    event.join("Eve")
    finish(event, random.Random(0))
    event.pair()
    playing = {player for game in event.state().in_round(2) for player in (game.x, game.o)}
    assert "Eve" in playing and first.x not in playing
    assert "Still forfeited: game 1." in event.join(first.x).text
    assert game(event, 1).winner == first.o


def test_names_stay_distinct(tmp_path):
    event = make(tmp_path)
    for attempt in (lambda: event.join("ADA"), lambda: event.decide(Action("rename", player="Ben", value="Ada"))):
        with pytest.raises(UsageError, match="already a player"):
            attempt()
    renamed = event.decide(Action("rename", player="Ada", value="Ada K"))
    event.join("Ada")
    with pytest.raises(UsageError, match="one name"):
        event.undo(renamed.id)


def test_too_large_a_round_robin_leaves_no_folder(tmp_path):
    with pytest.raises(UsageError, match="play a Swiss"):
        make(tmp_path, people(300))
    assert not list(tmp_path.iterdir())


def test_the_pairing_library_prints_nothing_of_its_own(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(logging.root, "handlers", [])  # as in the command
    monkeypatch.setattr("scanjudge.tournament.pairing.swiss.generate_pairings", warn_and_give_up)
    assert len(make(tmp_path, system="swiss", single=True).state().games) == 2
    assert capsys.readouterr().err == ""


def warn_and_give_up(*_):
    logging.getLogger("caissify_pairings.engines.dutch").warning("Multiple forced byes")
    return []
