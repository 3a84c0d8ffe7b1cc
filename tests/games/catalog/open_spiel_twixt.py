"""Print seeded random games of OpenSpiel's Twixt as JSON: python open_spiel_twixt.py SIZE GAMES

It runs as a process of its own, because OpenSpiel keeps the tensor shape of the first size that it is asked for.
"""

import json
import random
import sys

import numpy as np
import pyspiel


def links_made(state, size):
    """The tensor has a plane for each player and eastward direction, with O's turned to face like X's."""
    planes = np.reshape(state.observation_tensor(0), (12, size, size - 2))
    for first, hole in ((1, lambda i, j: (i + 1, j + 2)), (7, lambda i, j: (j + 2, size - i))):
        for k, (dr, dc) in enumerate(((-2, 1), (-1, 2), (1, 2), (2, 1))):
            for r, c in (hole(i, j) for i, j in np.argwhere(planes[first + k])):
                yield "-".join(f"{row},{column}" for row, column in sorted([(r, c), (r + dr, c + dc)]))


def turns(size, dice):
    """What each turn adds, and the winner after it. The swap, which is a repeat of the first move, is left out."""
    state, links = pyspiel.load_game("twixt", {"board_size": size}).new_initial_state(), set()
    while not state.is_terminal():
        action = dice.choice([action for action in state.legal_actions() if state.history() != [action]])
        peg = {f"{size - action % size},{action // size + 1}": "XO"[state.current_player()]}
        state.apply_action(action)
        new = set(links_made(state, size)) - links
        links |= new
        yield peg | dict.fromkeys(new, "drawn"), {1: "X", -1: "O", 0: None}[state.returns()[0]]


if __name__ == "__main__":
    size, games = map(int, sys.argv[1:])
    print(json.dumps([list(turns(size, random.Random(seed))) for seed in range(games)]))
