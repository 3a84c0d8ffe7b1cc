"""Positions for the tests of Hex and the link games."""

import random

from scanjudge.games import board_of, board_spec, game_named
from scanjudge.games.notation import parse_cells
from scanjudge.games.rules import Observed
from scanjudge.judging.reading import Reading
from scanjudge.judging.verdict import rule_on


def game_and_board(name, size=None, seed=None, **options):
    return game_named(name), board_of(board_spec(name, size, seed, options))


def typed(game, board, x="", o=""):
    position = board.blank()
    for player, cells in (("X", x), ("O", o)):
        position |= {id: "drawn" if id in board.link else player for id in parse_cells(game, board, cells, player)}
    return position


def verdict(board, position, doubts=None, claim=None, answers=None):
    return rule_on(
        Reading(board.spec, position, doubts or {}), answers=answers, claims=[] if claim is None else [claim]
    )


def judged(name, size, x="", o="", doubts=None, claim=None, answers=None, **options):
    game, board = game_and_board(name, size, **options)
    return verdict(board, typed(game, board, x, o), doubts, claim=claim, answers=answers)


def codes(result):
    return [warning.code for warning in result.warnings]


def doubted(board, position, ids, dice: random.Random):
    """Doubts about these ids: each keeps its mark, and may hold one or two others."""
    doubts = {}
    for id in ids:
        others = [
            mark for mark in (("empty", "drawn") if id in board.link else ("empty", "X", "O")) if mark != position[id]
        ]
        doubts[id] = (position[id], *dice.sample(others, dice.randint(1, len(others))))
    return doubts


def assert_certified(game, board, position, doubts):
    """A sure verdict holds in every case, and a doubt is raised only if the cases differ or cannot tell."""
    result = verdict(board, position, doubts)
    outcomes = {game.outcome(board, filling) for filling in Observed(position, doubts).fillings()}
    if len(outcomes) == 1:
        (outcome,) = outcomes
        assert (result.status, result.winner, result.decisive) == (outcome.status, outcome.winner, ())
        assert not set(result.chain) & set(doubts)
    else:
        assert result.status == "doubtful"
        assert result.decisive
    return result.status
