"""Whatever is scanned, ruled and undone, in any order, results stand and printed sheets stay good."""

import itertools
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from unittest import mock

from click.testing import CliRunner
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from scanjudge.cli import main
from scanjudge.errors import ScanjudgeError
from scanjudge.tournament import Action
from tests.tournament.helpers import CENTRE, O_WINS, UNDER_WAY, X_HAS_IT, X_TWO_AHEAD, X_WINS, hand_in, make, position

NAMES = ["Ada", "Ben", "Cleo", "Dev", "Eve", "Fay", "Gus"]
LOPSIDED = position("1,1 2,1 3,1 4,1 5,1 1,5 2,5 3,5", "3,3")
WAYS = st.sampled_from(["ahead", "named", "none"])
SHEETS = [
    (X_WINS, {}),
    (O_WINS, {}),
    ({}, {}),
    (UNDER_WAY, {}),
    (UNDER_WAY, {"ticked": ["x-resigns"]}),
    (X_WINS, {"doubts": ["3,3"]}),
    (LOPSIDED, {}),
    (X_HAS_IT, {}),
    (X_TWO_AHEAD, {}),
    (CENTRE, {}),
]
any_of = st.integers(0, 59)


def pick(things, number):
    return things[number % len(things)]


def outcome(game):
    return game.x, game.o, game.status, game.points


def results(state):
    """A knockout keeps a match that a correction paired and its undoing cancelled."""
    return {game.number: outcome(game) for game in state.games if not (state.bracket and game.status == "cancelled")}


def get_closing_ids(state):
    """Return, by round, the id of the decision that first closed it."""
    return {int(d.text.split()[1]): d.id for d in reversed(state.history) if d.kind == "close" and not d.undone}


class Event(RuleBasedStateMachine):
    @initialize(
        system=st.sampled_from(["round-robin", "swiss"]),
        players=st.integers(3, 4),
        single=st.booleans(),
        way=WAYS,
        pie=st.booleans(),
    )
    def begin(self, system, players, single, way, pie=False):
        self.folder = Path(tempfile.mkdtemp())
        self.event = make(self.folder, NAMES[:players], system=system, single=single, pie=pie)
        self.way, self.sheets, self.ahead = way, {}, {}
        self.event.seatings()
        self.print()
        self.state = self.event.state()

    def print(self):
        with mock.patch("scanjudge.tournament.publish.sheets.write_pdf"), suppress(ScanjudgeError):
            if self.way == "ahead":
                self.ahead |= {game.number: game for game in self.event.sheets(ahead=True).games}
            elif self.way == "named":
                self.event.sheets(self.event.state().rounds)

    def follows(self, game, others):
        """Whether it is one of the others or, in a knockout, on the way through the bracket of one of them."""
        row = {name: k for k, name in enumerate(self.state.bracket[0])} if self.state.bracket else {}
        return game in others or any(
            row[game.x] >> (round := max(game.round, other.round)) == row[other.x] >> round
            for other in others
            if row and not (game.added or other.added)
        )

    def teardown(self):
        if hasattr(self, "folder"):
            shutil.rmtree(self.folder)

    def step(self, work, may_change):
        """No game changes but those that the step is about, and a step that is refused changes nothing."""
        before = self.state
        try:
            made = work()
        except ScanjudgeError:
            assert self.event.state() == before
            return None
        self.state = self.event.state()
        after, touched = {game.number: game for game in self.state.games}, [*filter(may_change, before.games)]
        for game in before.games:
            assert self.follows(game, touched) or outcome(after[game.number]) == outcome(game), game
        return made

    def decide(self, action, may_change):
        """Undoing a ruling at once gives the results from before it."""
        before = results(self.state)
        if self.step(lambda: self.event.decide(action), may_change):
            ruled = results(self.state)
            self.event.undo()
            assert results(self.event.state()) == before
            self.event.decide(action)
            self.state = self.event.state()
            assert results(self.state) == ruled

    @rule(which=any_of, sheet=st.sampled_from(SHEETS))
    def scan(self, which, sheet):
        self.scan_game(pick(self.state.games, which), *sheet)

    def scan_game(self, game, marks, seen):
        page = self.step(lambda: hand_in(self.event, game.number, marks, **seen), lambda g: g.number == game.number)
        self.sheets[page.scan] = game.number, marks, seen
        *_, status, points = outcome(next(each for each in self.state.games if each.number == game.number))
        if "when the round was closed" in game.summary and not game.scan and marks == X_HAS_IT:
            assert status == "review" or page.account == "set-aside"
        elif "A draw when the round was closed" in game.summary and marks and not page.overruled:
            assert (status, points) in (("review", None), (game.status, game.points))
        elif "organiser recorded" in game.summary:
            asked = page.overruled and (marks in (X_WINS, O_WINS, LOPSIDED) or "ticked" in seen)
            assert (status, points) == (
                ("review", None) if asked and status == "review" else (game.status, game.points)
            )
        elif game.unplayed and not marks:
            assert (status, points) == (game.status, game.points)
        elif game.status == "done":
            assert status == "review" or points == game.points

    @precondition(lambda self: self.sheets)
    @rule(which=any_of)
    def scan_again(self, which):
        number, marks, seen = pick(list(self.sheets.values()), which)
        self.step(lambda: hand_in(self.event, number, marks, **seen), lambda _: False)

    @rule(which=any_of)
    def scan_a_rejected_win_with_another_mark(self, which):
        aside = [self.sheets.get(page.scan) for page in self.state.pages if "by the organiser" in page.message]
        live = [self.sheets.get(page.scan) for page in self.state.pages if page.account != "set-aside"]
        if won := [sheet for sheet in aside if sheet and sheet[1:] == (O_WINS, {}) and sheet not in live]:
            number, marks, _ = pick(won, which)
            self.step(lambda: hand_in(self.event, number, marks | {"5,1": "X"}), lambda _: False)

    @rule(which=any_of, kind=st.sampled_from(["award", "resign", "forfeit", "draw", "swap"]))
    def rule_on_a_game(self, which, kind):
        number = pick(self.state.games, which).number
        self.decide(Action(kind, number, player="X"), lambda game: game.number == number)

    @precondition(lambda self: self.state.review)
    @rule(which=any_of, answer=any_of)
    def answer(self, which, answer):
        question = pick(self.state.review, which)
        self.decide(pick(question.choices, answer).action, lambda game: game.number == question.game)

    @precondition(lambda self: self.state.pages)
    @rule(which=any_of)
    def set_aside(self, which):
        page = pick(self.state.pages, which)
        self.decide(Action("set-aside", scan=page.scan), lambda game: game.number == page.game)

    @rule(name=st.sampled_from(NAMES))
    def withdraw(self, name):
        """In a knockout, one who leaves after their opponent has left loses that walkover: both are out."""
        walkovers = [g for g in self.state.games if self.state.bracket and g.unplayed and g.winner == name]
        self.decide(Action("withdraw", player=name), lambda game: self.to_play(name)(game) or game in walkovers)

    def to_play(self, *names):
        return lambda game: {*names} & {game.x, game.o} and (game.status == "missing" or (game.scan and not game.begun))

    @rule(names=st.lists(st.sampled_from(NAMES[:4]), min_size=1, max_size=2))
    def absent(self, names):
        before = {line.player: line.losses for line in self.state.standings}
        begun = any(game.begun for game in self.state.games if {*names} & {game.x, game.o})
        self.decide(Action("absent", players=tuple(names)), self.to_play(*names))
        assert begun or {line.player: line.losses for line in self.state.standings} == before

    @rule(x=st.sampled_from(NAMES[:5]), o=st.sampled_from(NAMES[:5]), offered=st.booleans())
    def match(self, x, o, offered):
        x, o = self.state.offers[0] if offered and self.state.offers else (x, o)
        turned = [g for g in self.state.missing if g.added and not g.scan and {g.x, g.o} == {x, o}]
        if self.step(lambda: self.event.match(x, o), lambda game: game.called_off or game in turned):
            assert (x, o) in [(game.x, game.o) for game in self.state.missing]

    @rule(rest=st.sampled_from([None, "draw", "cancel"]))
    def close(self, rest):
        before, round = results(self.state), self.state.current
        closed = self.step(lambda: self.event.close(round, rest), lambda g: g.round == round and not g.points)
        if closed and closed.decision:
            self.event.undo()
            assert results(self.event.state()) == before
            self.event.close(round, rest)
            self.state = self.event.state()

    @rule(which=any_of, marks=st.sampled_from([X_HAS_IT, X_TWO_AHEAD, CENTRE]))
    def scan_unfinished_and_close(self, which, marks):
        if games := [game for game in self.state.missing if game.round == self.state.current]:
            self.scan_game(game := pick(games, which), marks, {})
            self.step(lambda: self.event.close(game.round), lambda g: g.round == game.round and not g.points)

    @rule(rest=st.sampled_from(["draw", "cancel"]))
    def close_before_a_winning_sheet(self, rest):
        if numbers := [game.number for game in self.state.missing if game.round == self.state.current]:
            self.close(rest)
            self.scan_game(next(game for game in self.state.games if game.number == numbers[0]), X_HAS_IT, {})

    @rule()
    def close_twice_from_the_command_line(self):
        """Unconfirmed, it ends no game of a round with no sheet, and the second time none from the round in play on."""
        rounds_with_sheets = {game.round for game in self.state.games if game.scan}
        for is_repeat in (False, True):
            rounds = {round for round in rounds_with_sheets if not is_repeat or round < self.state.current}
            self.step(
                lambda: CliRunner().invoke(
                    main, ["tournament", "close", str(self.event.folder), "--rest", "draw"], catch_exceptions=False
                ),
                lambda game, rounds=rounds: game.round in rounds and not game.points,
            )

    @rule(name=st.sampled_from(NAMES[:3]), kind=st.sampled_from(["absent", "withdraw"]))
    def leave_and_return_after_the_close(self, name, kind):
        self.absent([name]) if kind == "absent" else self.withdraw(name)
        self.close("draw")
        self.join(name)

    @rule(name=st.sampled_from(NAMES))
    def join(self, name):
        """A closed round keeps its games and its byes, and undoing a return at once restores the results."""
        before = self.state
        closed = get_closing_ids(before)
        withdrawal_id = max((d.id for d in before.history if d.text == f"{name} withdrew." and not d.undone), default=0)

        def was_settled_by_leaving(game):
            is_own = name in (game.x, game.o) and (game.unplayed or game.status == "review")
            if game.round in closed:  # a knockout restores only a walkover that they lost by leaving after the close
                return is_own and before.bracket and game.points == (0, 0) and withdrawal_id > closed[game.round]
            return game.called_off or is_own

        decision = self.step(lambda: self.event.join(name), was_settled_by_leaving)
        assert {bye for bye in before.byes if bye.round in closed} <= {*self.state.byes}
        if decision and "is back" in decision.text:
            for made in reversed(self.state.history[len(before.history) :]):
                self.event.undo(made.id)
            assert results(self.event.state()) == results(before)
            self.event.join(name)
            self.state = self.event.state()

    @rule()
    def pair(self):
        """The games that were still being played become questions."""
        playing = [game for game in self.state.missing if game.unfinished]
        if self.step(lambda: self.event.pair(force=True), lambda game: game in playing):
            assert {game.number for game in playing} <= {question.game for question in self.state.review}
            self.print()
            self.state = self.event.state()

    @rule(which=any_of)
    def undo_a_result(self, which):
        if rulings := [d for d in self.state.history if d.undoable and d.kind in ("award", "resign", "draw")]:
            ruling = pick(rulings, which)
            self.step(lambda: self.event.undo(ruling.id), lambda g: f"Game {g.number}:" in ruling.text)

    @rule()
    def undo_the_latest(self):
        with suppress(ScanjudgeError):
            self.event.undo()
        self.state = self.event.state()

    @invariant()
    def only_a_finished_game_gives_points(self):
        games, each = self.state.games, self.state.settings.games_per_pairing * (not self.state.bracket)
        assert all((game.points is not None) == (game.status == "done") for game in games)
        asked = [game for game in games if game.number in {question.game for question in self.state.review}]
        assert all(game.status == "review" for game in asked)
        assert all(self.follows(game, asked) for game in games if game.status == "review")
        for line in self.state.standings:
            own = [g.points[g.o == line.player] for g in games if g.points and line.player in (g.x, g.o)]
            assert (line.played, line.points) == (len(own), sum(own) + each * line.byes)

    @invariant()
    def marks_out_of_turn_never_count_by_themselves(self):
        for game in self.state.games:
            if game.points and self.sheets.get(game.scan, (0, {}))[1] == LOPSIDED:
                assert "organiser recorded" in game.summary

    @invariant()
    def only_a_reachable_position_with_no_swap_pending_is_adjudicated(self):
        for game in (game for game in self.state.games if game.by == "adjudication"):
            marks = self.sheets[game.scan][1]
            assert marks != X_TWO_AHEAD
            assert marks != CENTRE or game.swapped or not self.state.settings.pie

    @invariant()
    def one_table_never_takes_a_round_robin_past_an_open_round(self):
        state = self.state
        first_open = min({game.round for game in state.missing} - get_closing_ids(state).keys(), default=state.rounds)
        early_tables = {(game.round, game.table) for game in state.games if game.begun and game.round > first_open}
        if state.settings.system == "round-robin" and len(early_tables) < 2:
            assert state.current == first_open and state.begun <= first_open

    @invariant()
    def a_sheet_printed_ahead_keeps_its_place(self):
        for game in (game for game in self.state.games if game.number in self.ahead):
            assert (game.round, game.table) == (self.ahead[game.number].round, self.ahead[game.number].table)
            assert game.paper


class Knockout(Event):
    @initialize(players=st.integers(3, 7), single=st.booleans(), way=WAYS, rounds=st.integers(0, 3))
    def begin(self, players, single, way, rounds):
        super().begin("knockout", players, single, way)
        for _ in range(rounds):
            self.play_a_round()

    @rule()
    def play_a_round(self):
        for game in self.state.missing:
            action = Action("award", game.number, player=min(game.x, game.o))
            self.step(lambda action=action: self.event.decide(action), lambda other, game=game: other == game)
        self.pair()

    @rule(which=any_of, whole=st.booleans())
    def correct(self, which, whole):
        if won := [game for game in self.state.games if game.winner]:
            game = pick(won, which)
            match = [g.number for g in won if (g.round, g.table, g.winner) == (game.round, game.table, game.winner)]
            numbers = tuple(match if whole else [game.number])
            loser = game.o if game.winner == game.x else game.x
            self.decide(Action("award", player=loser, games=numbers), lambda other: other.number in numbers)

    @invariant()
    def nobody_goes_on_without_winning_unless_the_organiser_said_so(self):
        state = self.state
        words = [d.text.partition("stands, with")[2] for d in state.history if d.kind == "stand" and not d.undone]
        live = [game for game in state.games if game.status != "cancelled" and not game.added]
        for round, (column, onward) in enumerate(itertools.pairwise(state.bracket), 1):
            pairs = [{*pair} for pair in zip(column[::2], column[1::2], strict=True)]
            assert all({g.x, g.o} in pairs or g.status == "review" for g in live if g.round == round)
            for pair, name in zip(pairs, onward, strict=True):
                if name and pair != {name, ""} and not any(name in said for said in words):
                    match = [game for game in live if game.round == round and {game.x, game.o} == pair]
                    assert name in pair and all(game.status == "done" for game in match)
                    assert sum(game.points[game.o == name] - game.points[game.x == name] for game in match) > 0

    @invariant()
    def one_who_withdrew_unplayed_ranks_below_all_who_played(self):
        games, standings = self.state.games, self.state.standings
        begun = {name for game in games if game.begun for name in game.holders}
        played = {name for game in games if game.by == "board" and not game.added for name in game.holders}
        unplayed = [s for s in standings if s.withdrawn and s.player not in begun | {self.state.bracket[-1][0]}]
        assert all(line.rank > other.rank for line in unplayed for other in standings if other.player in played)

    @invariant()
    def there_is_always_a_way_on(self):
        assert self.state.bracket[-1][0] is not None or self.state.missing or self.state.review or self.state.can_pair


TestEvent, TestKnockout = Event.TestCase, Knockout.TestCase
TestEvent.settings = TestKnockout.settings = settings(
    max_examples=25, stateful_step_count=25, derandomize=True, database=None, deadline=None,
    suppress_health_check=list(HealthCheck), phases=[Phase.generate],
)  # fmt: skip
