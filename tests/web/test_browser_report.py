"""An event's report, opened as a file."""

from scanjudge import judge_position
from tests.tournament.helpers import hand_in, make


def test_the_report_steps_through_a_numbered_game(visit, tmp_path):
    event, game = make(tmp_path), judge_position(moves="c1 a1 c2 a2 c3 a3 c4 a4 c5")
    hand_in(event, 1, dict(game.cells), numbers={id: (number,) for id, number in game.numbers.items()})
    (tmp_path / "report.html").write_bytes(event.export("html"))
    page = visit((tmp_path / "report.html").as_uri())
    page.get_by_text("Step through the game").click()
    stones = page.locator(".replay [data-turn]:visible")
    assert stones.count() == 9
    page.get_by_role("slider").fill("2")
    page.get_by_role("button", name="Next").click()
    assert (stones.all_text_contents(), page.locator("output").text_content()) == (["1", "2", "3"], "Move 3 of 9")
