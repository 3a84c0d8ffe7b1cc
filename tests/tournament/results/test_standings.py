from scanjudge.games import board_spec
from scanjudge.tournament import Bye, ScheduledGame, Settings
from scanjudge.tournament.results.standings import ranked


def table(results, system="round-robin", byes=()):
    """`results` are such as "A>B" and "A=B"."""
    points = {">": (1.0, 0.0), "=": (0.5, 0.5)}
    games = [
        ScheduledGame(k, 1, k, x, o, "done", "", points[sign]) for k, (x, sign, o) in enumerate(results.split(), 1)
    ]
    players = sorted({*results} - {*">= "} | {*byes}, reverse=True)
    settings = Settings("Cup", board_spec("hex"), system=system, single=True)
    return ranked(settings, players, games, [Bye(1, player) for player in byes], ())


def test_head_to_head_comes_before_sonneborn_berger():
    lines = table("A>B A>C B>C B>D C>D D>A")
    assert [(line.rank, line.player, line.points) for line in lines] == [
        (1, "A", 2),
        (2, "B", 2),
        (3, "C", 1),
        (4, "D", 1),
    ]
    assert [line.tie_breaks["Sonneborn-Berger"] for line in lines] == [3, 2, 1, 2]


def test_head_to_head_needs_all_to_have_met():
    lines = table("A>B B>D C>E D>F")
    assert {line.tie_breaks["Head-to-head"] for line in lines} == {None}
    assert [(line.rank, line.player) for line in lines[:4]] == [(1, "B"), (1, "A"), (3, "D"), (3, "C")]


def test_a_circle_shares_the_place():
    assert [line.rank for line in table("A>B B>C C>A A>D B>D C>D")] == [1, 1, 1, 4]


def test_a_draw_is_half_a_point_and_no_win():
    top = table("A=B A>C")[0]
    assert (top.player, top.played, top.wins, top.draws, top.points) == ("A", 2, 1, 1, 1.5)


def test_a_swiss_goes_by_buchholz_and_a_bye_adds_nothing_to_it():
    lines = table("A>B C>D A>C B>D", "swiss", "E")
    assert [(line.player, line.points, line.tie_breaks["Buchholz"]) for line in lines] == [
        *(("A", 2, 2), ("C", 1, 2), ("B", 1, 2)),
        *(("E", 1, 0), ("D", 0, 2)),
    ]
