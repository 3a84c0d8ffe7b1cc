from scanjudge.games import board_of, board_spec
from scanjudge.judging.reading import Reading
from scanjudge.judging.verdict import rule_on


def warnings(hidden):
    spec = board_spec("hex", 11)
    marks = board_of(spec).blank() | {f"1,{column}": "X" for column in range(1, 10)}
    doubts = {f"5,{column}": ("empty", "X", "O") for column in range(1, hidden + 1)}
    return [warning.code for warning in rule_on(Reading(spec, marks, doubts)).warnings]


def test_the_count_is_odd_only_if_no_reading_of_many_doubts_explains_it():
    assert warnings(7) == ["mark-count"]
    assert warnings(8) == []
