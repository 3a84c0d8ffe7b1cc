"""An SGF record of Hex, read by sgfmill and played again in OpenSpiel."""

from sgfmill import sgf_grammar

from tests.games.open_spiel import import_open_spiel


def replayed(record):
    """The cells in order of play, and the winner's mark or None. Fails on a move that is illegal or out of turn."""
    root, *nodes = sgf_grammar.parse_sgf_game(record).sequence
    size, cells = int(root["SZ"][0]), []
    state = import_open_spiel().load_game("hex", {"board_size": size}).new_initial_state()
    for node in nodes:
        assert not state.is_terminal()
        point = node["BW"[state.current_player()]][0].decode()
        if point == "swap-sides":  # the players change places, which is nothing to the board
            assert len(cells) == 1
            continue
        row, column = int(point[1:]), ord(point[0]) - ord("a") + 1
        action = (row - 1) * size + column - 1
        assert action in state.legal_actions()
        state.apply_action(action)
        cells.append(f"{row},{column}")
    return cells, {1: "X", -1: "O", 0: None}[state.returns()[0]]
