"""What a doubtful cell is said to look like."""

from pathlib import Path

from scanjudge import judge


def test_a_coin_covers_its_cell_and_scribbles_nothing_out():
    result = judge(Path(__file__).parents[3] / "fixtures/scans/hex5-coin.jpg")
    assert result.reasoning.startswith("3,3 seems to be covered.")
