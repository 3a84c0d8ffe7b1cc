"""A game of Hex for other programs: as SGF, and as a link to HexWorld. X is Black, and joins top and bottom.

With no sure order of play, each holds only the position.
"""

import io
import itertools
import re
from collections.abc import Iterable, Mapping

from scanjudge.games.board import PLAYERS, Player, opponent
from scanjudge.games.notation import in_letters
from scanjudge.judging.result import Result

COLOURS: dict[Player, str] = {"X": "B", "O": "W"}
ENDINGS = {"resignation": "Resign", "forfeit": "Forfeit"}
SWAP_SIDES = "swap-sides"  # as on paper: the players change colours, the board stays, and the same colour is to move
SWAP_PIECES = "swap-pieces"  # the first stone is mirrored and changes colour, and the first player moves again
MOST_NAME = 60  # characters of a title in a file's name
type Node = dict[str, list[str]]


def get_missing_option(result: Result) -> str | None:
    """Return the option without which a record of this board could be a different game, or None."""
    if result.sides == "unknown":
        return "--x-sides rows or --x-sides columns"
    return result.owner_cell and f"--set {result.owner_cell}=X or --set {result.owner_cell}=O"


def sgf_bytes(result: Result, facts: Mapping[str, str] | None = None) -> bytes:
    """One game; several may follow each other in a file. `facts` are properties of its root, such as PB and RE.

    Doubtful cells go in as they most likely are, and the comment names them. There are no stones if it is unknown
    whose sides or marks are whose.
    """
    root = {"FF": "4", "GM": "11", "SZ": str(_size(result)), "CA": "UTF-8"}
    root |= {"RE": result_code(result.outcome.winner, result.outcome.by)} if result.outcome else {}
    notes = [f"Not read for sure: {' '.join(_point(result, id) for id in result.doubtful)}"] if result.doubtful else []
    first, *rest = [{COLOURS[player]: [point]} for player, point in _played(result)] or [_setup(result)]
    if get_missing_option(result):
        first, rest, notes = {}, [], ["The stones are left out: it is not known whose sides or marks are whose"]
    head = {name: [value] for name, value in (root | dict(facts or {})).items() if value}
    nodes = head, {**first, "C": notes and [". ".join(notes)]}, *rest  # one HexGui ignores stones in the root
    return f"({''.join(map(_node, nodes))})\n".encode(errors="replace")


def zipped(games: Iterable[tuple[int, str, bytes]]) -> bytes:
    """A file for each game, named by its number, which keeps the names distinct, and by what is safe of its title."""
    import zipfile

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, title, record in games:
            words = "-".join([f"{number:03}", *re.findall(r"[^\W_]+", title[:MOST_NAME])])
            archive.writestr(f"{words}.sgf", record)
    return file.getvalue()


def result_code(winner: Player | None, by: str) -> str:
    return f"{COLOURS[winner]}+{ENDINGS.get(by, '')}" if winner else "0"


def hexworld_link(result: Result) -> str | None:
    """It takes moves only, Black's first. So the stones of a position alternate in no true order, with passes."""
    if result.game != "hex" or get_missing_option(result):
        return None
    if played := _played(result):
        moves = "".join(point for _, point in played).replace(SWAP_PIECES, ":s")
        moves = moves.replace(SWAP_SIDES, ":S") if played[0][0] == "X" else ":p" + moves.replace(SWAP_SIDES, "")
    else:
        turns = itertools.zip_longest(*(_points(result, player) for player in PLAYERS), fillvalue=":p")
        moves = "".join(itertools.chain(*turns)).removesuffix(":p")
    ending = result.outcome
    resigned = (":rw" if ending.winner == "X" else ":rb") if ending and ending.by == "resignation" else ""
    return f"https://hexworld.org/board/#{_size(result)}{'n' * bool(played)}c1,{moves}{resigned}"


def hexworld_words(result: Result) -> str:
    """What its link leads to."""
    return "Replay the game in HexWorld" if result.moves else "Open the position in HexWorld (not the order of play)"


def _size(result: Result) -> int:
    """The moves of a smaller game are played on a board of its own size, with no printed marks."""
    assert result.spec
    return (result.spec.option("inner") if result.moves else 0) or result.spec.size


def _played(result: Result) -> list[tuple[Player, str]]:
    played = [(move.mark, _point(result, move.cell)) for move in result.moves or ()]
    if result.moves and result.swap == "pieces":
        played[:1] = ("X", in_letters(*result.moves[0].cell.split(",")[::-1])), ("O", SWAP_PIECES)
    elif played and result.swap == "sides":
        played.insert(1, (opponent(played[0][0]), SWAP_SIDES))
    return played


def _setup(result: Result) -> Node:
    black, white = (_points(result, player) for player in PLAYERS)
    return {"AB": black, "AW": white, "PL": ["W" if len(black) > len(white) else "B"]}


def _node(properties: Node) -> str:
    escaped = {name: [re.sub(r"[]\\]", r"\\\g<0>", value) for value in values] for name, values in properties.items()}
    return ";" + "".join(f"{name}[{']['.join(values)}]" for name, values in escaped.items() if values)


def _points(result: Result, player: Player) -> list[str]:
    return [_point(result, id) for id, mark in result.cells.items() if mark == player]


def _point(result: Result, id: str) -> str:
    return in_letters(*id.split(",")[:: -1 if result.sides == "columns" else 1])
