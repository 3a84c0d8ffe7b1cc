"""What a tournament is asked and what it answers, as frozen data. Every string may hold users' text: escape it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from scanjudge.errors import UsageError
from scanjudge.games.board import BoardSpec
from scanjudge.sheets.sheet import Sheet

type System = Literal["round-robin", "swiss", "knockout"]
SYSTEMS: tuple[System, ...] = ("round-robin", "swiss", "knockout")
SYSTEM_NAMES = {"round-robin": "round robin", "swiss": "Swiss", "knockout": "knockout"}
EXPORTS = ("csv", "xlsx", "html", "json", "pdf", "sgf", "zip")
type Account = Literal[
    "counted", "repeat", "playing", "review", "set-aside", "other-event", "no-board", "unreadable", "unused",
]  # fmt: skip
type ActionKind = Literal[
    "answer", "resign", "forfeit", "award", "draw", "swap", "assign", "choose", "set-aside",
    "withdraw", "rename", "absent", "stand", "replay",
]  # fmt: skip
type QuestionKind = Literal[
    "cell", "number", "box", "unfinished", "undecided", "conflict", "unassigned", "sides", "ruling", "bracket",
]  # fmt: skip
type Paper = Literal["", "blank", "named"]
"""How a game's sheet has been printed: not yet, with lines for the names, or with the names."""
type SettledBy = Literal["", "board", "resignation", "forfeit", "ruling", "adjudication"]
type Rest = Literal["draw", "cancel"]
RESTS: tuple[Rest, ...] = ("draw", "cancel")


@dataclass(frozen=True)
class Settings:
    """What is fixed when an event is made. Each pairing is a two-game match unless `single`.

    `rounds` is the length of a Swiss, if that is not left to the number of players.
    """

    name: str
    board: BoardSpec
    paper: str = "a4"
    counters: bool = False
    system: System = "round-robin"
    single: bool = False
    pie: bool = False
    per_page: int = 1
    rounds: int | None = None

    def sheet(self, event: int = 0, number: int = 0) -> Sheet:
        return Sheet(self.board, self.paper, self.counters, event, number, self.per_page)

    @property
    def round_by_round(self) -> bool:
        """Whether each round is paired from the results of the last."""
        return self.system != "round-robin"

    @property
    def games_per_pairing(self) -> int:
        return 1 if self.single else 2


class ScheduledGame(NamedTuple):
    """One game. `x` and `o` are the players as printed; if `swapped`, they held the opposite marks.

    `points` are those of `x` and `o`, once it is done. `summary` says how it stands, in a sentence.
    `scan` is the id of the page that shows it best, if there is one. A game is "missing" until it has a result or a
    question, so one that is still being played is missing, and has a scan. `by` is how it was settled, once it is done.

    It has `begun` once it has a ruling, or a sheet with a mark on it. It is `unfinished` if its sheet shows no end, and
    `unplayed` if its players' coming and going settled it. A `decider` follows a knockout's match that is level, and
    an `added` game was paired outside the system. It is `numbered` if its sheet has move numbers.
    """

    number: int
    round: int
    table: int
    x: str
    o: str
    status: Literal["missing", "review", "done", "cancelled"] = "missing"
    summary: str = "No sheet yet."
    points: tuple[float, float] | None = None
    swapped: bool = False
    scan: int | None = None
    warnings: tuple[str, ...] = ()
    unplayed: bool = False
    by: SettledBy = ""
    decider: bool = False
    added: bool = False
    begun: bool = False
    unfinished: bool = False
    paper: Paper = ""
    numbered: bool = False

    @property
    def called_off(self) -> bool:
        """Whether nobody is to sit down to it."""
        return self.unplayed or (self.status == "cancelled" and not self.begun)

    @property
    def holders(self) -> tuple[str, str]:
        """Who held X, and who held O."""
        return (self.o, self.x) if self.swapped else (self.x, self.o)

    @property
    def place(self) -> str:
        return place_of(self.round, self.table, self.number, self.decider)

    @property
    def winner(self) -> str | None:
        if self.points is None or self.points[0] == self.points[1]:
            return None
        return self.x if self.points[0] > self.points[1] else self.o


def place_of(round: int, table: int, number: int, decider: bool = False) -> str:
    return f"Round {round} · Table {table} · {'Decider' if decider else 'Game'} {number}"


@dataclass(frozen=True)
class Bye:
    """A player with no opponent in a round. It scores only in a Swiss."""

    round: int
    player: str


@dataclass(frozen=True)
class Receipt:
    """A board that was handed in, one of the `boards` on its page, and how it is accounted for.

    `scan` is its id in the event, or None for an unreadable page, which is not kept. `source` and `page` say where
    it came from. Pages that are "no-board", "other-event" or "unreadable" have no picture. One that is `overruled`
    shows another result than the organiser recorded. `shows` is how its game ended as the players were told it: by
    the reading and their own answers, without the organiser's.
    """

    scan: int | None
    source: str
    page: int
    account: Account
    message: str
    game: int | None = None
    warnings: tuple[str, ...] = ()
    overruled: bool = False
    scored_before: bool = False
    board: int = 1
    boards: int = 1
    shows: Literal["X", "O", "draw"] | None = None


@dataclass(frozen=True)
class Action:
    """Something that the organiser rules. A player is given by name or, within a game, as "X" or "O".

    answer     `spot`, a cell, link or box of `scan` (or of `game`'s sheet), holds `value`: X, O, empty, neutral,
               drawn, ticked, or a move's number, as in 17 or X17. The spot may also be "both-pass", or "x-sides" with
               rows or columns
    resign     `player` resigned `game`
    forfeit    `player` forfeits `game`; with no player, both do
    award      `player` won `game`
    draw       `game` is a draw
    swap       the players of `game` exchanged marks; with `value` "no", they did not
    assign     `scan` is a sheet of `game`
    choose     `scan` is its game's true sheet, and those that disagree are set aside
    set-aside  `scan` does not count
    withdraw   `player` has left
    absent     `player` misses the rounds in `value`, as in 2 or 1-3; by default the next that they would play in
    rename     `player` is called `value`
    stand      `game` stands, against a later sheet or a correction to the round before it
    replay     `game`, which such a correction has overtaken, does not count

    A result or a swap may be for several `games`, and an absence for several `players`.
    """

    kind: ActionKind
    game: int | None = None
    scan: int | None = None
    player: str = ""
    spot: str = ""
    value: str = ""
    games: tuple[int, ...] = ()
    players: tuple[str, ...] = ()


@dataclass(frozen=True)
class Choice:
    """One answer to a question. `key` is a small letter or a digit, unique in its question, never "u" or "s"."""

    key: str
    label: str
    action: Action


@dataclass(frozen=True)
class Question:
    """A page that waits for a person.

    Show `Tournament.picture(scan, spot)`: a close-up if there is a `spot`, or else the whole overlay. A "conflict"
    lists all the disagreeing pages in `scans`. An "unassigned" page needs an "assign" action with a game's number,
    which `choices` cannot list. `suggestion` is what a player said on handing the sheet in. Only a question about the
    "bracket" may have no `scan`. A `numbered` one may also be answered with any move's number for its `spot`.
    """

    kind: QuestionKind
    text: str
    scan: int | None
    source: str
    page: int
    game: int | None
    choices: tuple[Choice, ...]
    spot: str | None = None
    scans: tuple[int, ...] = ()
    suggestion: str = ""
    numbered: bool = False


@dataclass(frozen=True)
class Decision:
    """A line of the history. `time` is in UTC, as ISO 8601. `undoable` is False once it is undone.

    `answer` means that it answered a question in review. One that has just been made or undone has its `effects` on
    the games, in sentences.
    """

    id: int
    time: str
    text: str
    undoable: bool
    undone: bool = False
    kind: str = ""
    answer: bool = False
    effects: tuple[str, ...] = ()


@dataclass(frozen=True)
class Closing:
    """What closing a round came to. There is no `decision` if nothing was left to do.

    `left` has a sentence for each game that still has no result, and `can_end` says that a `Rest` would end some.
    """

    round: int
    decision: Decision | None
    left: tuple[str, ...]
    can_end: bool


@dataclass(frozen=True)
class Standing:
    """A player's line. `played` counts their games with a result, and `in_review` those that wait for a person.

    `tie_breaks` are by name, in the order that they apply.
    """

    rank: int
    player: str
    played: int
    wins: int
    draws: int
    losses: int
    byes: int
    points: float
    tie_breaks: Mapping[str, float | None]
    withdrawn: bool = False
    in_review: int = 0
    rating: int | None = None
    performance: int | None = None


@dataclass(frozen=True)
class State:
    """The whole event at one moment.

    `rounds` have been paired, of the `planned_rounds`. `review` is the queue of questions, and `history` runs from
    the oldest decision to the newest. A knockout's `bracket` has the players in each round from the top down, and last
    the winner: "" is nobody, and None is not known yet. `scores` has their points in those matches.

    `begun` is the last round that has begun, or else the first, and `closed_rounds` are those that `close` has ended.
    `current` is the round in play. In it the `idle` players have no opponent, and `offers` pairs them up, X first.
    `absent` has who misses which round, and `vacant` the numbers of the seats that a new pairing may take.

    The `optional` questions are about the order of play in games that have their result. They hold nothing up.
    """

    settings: Settings
    rounds: int
    planned_rounds: int
    games: tuple[ScheduledGame, ...]
    byes: tuple[Bye, ...]
    pages: tuple[Receipt, ...]
    review: tuple[Question, ...]
    standings: tuple[Standing, ...]
    history: tuple[Decision, ...]
    bracket: tuple[tuple[str | None, ...], ...] = ()
    scores: tuple[tuple[float | None, ...], ...] = ()
    current: int = 1
    begun: int = 1
    closed_rounds: frozenset[int] = frozenset()
    idle: tuple[str, ...] = ()
    offers: tuple[tuple[str, str], ...] = ()
    absent: tuple[Bye, ...] = ()
    vacant: frozenset[int] = frozenset()
    optional: tuple[Question, ...] = ()

    @cached_property
    def games_by_number(self) -> Mapping[int | None, ScheduledGame]:
        return {game.number: game for game in self.games}

    @cached_property
    def pages_by_scan(self) -> Mapping[int | None, Receipt]:
        return {page.scan: page for page in self.pages}

    @property
    def games_so_far(self) -> list[ScheduledGame]:
        """The games up to the round in play, and any that were begun early."""
        last_round = max(self.begun, self.current)
        return [game for game in self.games if game.round <= last_round or game.begun]

    @property
    def disputes(self) -> tuple[str, ...]:
        """What every table must say while a played match may not stand."""
        asked = (self.games_by_number[question.game] for question in self.review if question.kind == "bracket")
        return tuple(f"A correction has put game {game.number}, in round {game.round}, in question." for game in asked)

    @cached_property
    def missing(self) -> tuple[ScheduledGame, ...]:
        """The games with no sheet yet, or that are still being played."""
        return tuple(game for game in self.games if game.status == "missing")

    @cached_property
    def unsettled(self) -> tuple[ScheduledGame, ...]:
        return tuple(game for game in self.games if game.status in ("missing", "review"))

    def in_round(self, round: int | None) -> tuple[ScheduledGame, ...]:
        """The games of one round or, for None, of all."""
        if round is not None and not 1 <= round <= self.rounds:
            known = f"give 1 to {self.rounds}" if self.rounds > 1 else "only round 1 is paired"
            raise UsageError(f"There is no round {round}: {known}.")
        return tuple(game for game in self.games if round in (None, game.round))

    @property
    def is_new(self) -> bool:
        """Whether no sheet has come in, and no game has been ruled on."""
        sheets = any(page.account not in ("no-board", "other-event", "unused") for page in self.pages)
        return not sheets and not any(game.points and not game.unplayed for game in self.games)

    @property
    def can_pair(self) -> bool:
        """Whether every game so far has a result, and another round can follow."""
        final = self.settings.system == "knockout" and self.rounds >= self.planned_rounds
        return self.settings.round_by_round and not self.unsettled and not final


@dataclass(frozen=True)
class Printout:
    """Sheets to print: a board for each of `games`, whose players are "" on a sheet without names.

    `notes` must reach the user.
    """

    pdf: bytes
    games: tuple[ScheduledGame, ...]
    layout: Mapping[str, Any]
    notes: tuple[str, ...] = ()
