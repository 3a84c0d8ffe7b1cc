"""The scenarios for a tournament of single games: one by commands, one by routes, and the targets."""

import statistics
from pathlib import Path

from pymupdf_fonts import myfont

import scanjudge
from benchmarks.games import hex_game, truth_of
from benchmarks.scaling.recorder import Recorder
from scanjudge.files.images import to_jpeg
from scanjudge.games import board_spec
from scanjudge.sheets.sheet import Sheet
from scanjudge.tournament import EXPORTS, Action, Settings, Tournament
from scanjudge.tournament.model import System
from scanjudge.tournament.storage.store import Store
from training.pictures.simulate import photograph

BOARD = board_spec("hex", 5)
UNFINISHED = {"2,3": "X", "1,1": "O", "4,2": "X", "5,5": "O"}
MAX_STANDINGS_SECONDS, MAX_POLL_SECONDS = 3, 0.05


def time_event(recorder: Recorder, system: System, usual_size: int, factor: int) -> None:
    """The job is the number of games, which in a round robin is quadratic in the players."""
    names = _list_names(usual_size * factor)
    recorder.label = system
    recorder.job_size = len(names) * (len(names) - 1) // 2 if system == "round-robin" else len(names)
    (recorder.directory / "players.csv").write_text("\n".join(["name", *names]))
    _time_commands(recorder, system)
    with recorder.run_server(recorder.directory / "served"):
        _time_routes(recorder, system, names)


def time_targets(recorder: Recorder, player_count: int) -> None:
    """The standings of a round robin in which every game has a result, and polls of one a third of its size."""
    for count in player_count, max(4, player_count // 3):
        event = Tournament.create(
            recorder.directory / str(count), _list_names(count), Settings("Cup", BOARD, single=True)
        )
        _award_games(recorder, event, [game.number for game in event.state().games])
        recorder.label = f"a round robin of {count}"
        if count == player_count:
            recorder.max_seconds = MAX_STANDINGS_SECONDS
            recorder.time_command("tournament standings", event.folder)
    earlier_timings, seconds = dict(recorder.timings), []
    recorder.max_seconds = MAX_POLL_SECONDS
    with recorder.run_server(event.folder):
        for _ in range(21):
            recorder.time_request("/api/standings", detail="the median of 21 polls")
            name, timing = recorder.timings.popitem()
            seconds.append(timing.seconds)
    recorder.timings = earlier_timings | {name: timing._replace(seconds=statistics.median(seconds))}


def _list_names(count: int) -> list[str]:
    return [f"Player {number:03}" for number in range(1, count + 1)]


def _award_games(recorder: Recorder, event: Tournament, numbers: list[int]) -> None:
    shuffled = recorder.rng.permutation(numbers).tolist()
    for winner, games in zip("XO", (shuffled[::2], shuffled[1::2]), strict=True):
        if games:
            event.decide(Action("award", player=winner, games=tuple(sorted(games))))


def _scan_sheet(recorder: Recorder, event: Tournament, number: int | None, winner: str | None) -> bytes:
    """A scan of the game's sheet, or with no `number` of a plain one. With no `winner` the game is unfinished."""
    with Store(event.folder).reading() as db:
        sheet = event.settings.sheet(db.event_id(), number) if number else Sheet(BOARD)
    while True:  # the scenarios' next steps rely on a scan that raises no question
        marks = hex_game(BOARD.size, recorder.rng, short=0) if winner else UNFINISHED
        if truth_of(BOARD.size, marks).winner == winner:
            scan = to_jpeg(photograph(sheet, marks, seed=int(recorder.rng.integers(2**31)), scanner=True))
            result = scanjudge.judge(scan)
            if result.winner == winner and not (result.doubtful or result.warnings):
                return scan


def _write_first_round(recorder: Recorder, event: Tournament) -> tuple[Path, list[int]]:
    """Scan all of round 1 but its first game, leaving the second unfinished. Later rounds get rulings, bar the last."""
    state, directory = event.state(), recorder.directory / f"{event.folder.name}-scans"
    numbers = [game.number for game in state.games if game.round == 1]
    directory.mkdir()
    for index, number in enumerate(numbers[1:]):
        (directory / f"{number}.jpg").write_bytes(_scan_sheet(recorder, event, number, "X" if index else None))
    _award_games(recorder, event, [game.number for game in state.games if 1 < game.round < state.rounds])
    return directory, numbers


def _time_commands(recorder: Recorder, system: System) -> None:
    def run(name: str, *arguments: object, detail: str = "") -> None:
        recorder.time_command(f"tournament {name}", "cup", *arguments, detail=detail)

    def score_sheet(number: int | None, winner: str) -> int | None:
        return event.score_upload(_scan_sheet(recorder, event, number, winner), "scan.jpg")[0].scan

    run("new", "--roster", "players.csv", "--system", system, "--single")
    event = Tournament(recorder.directory / "cup")
    run("print", "--round", 1, "-o", "sheets.pdf")
    run("pairings", "--round", 1, "-o", "pairings.pdf")
    scans, (unscanned, unfinished, *_) = _write_first_round(recorder, event)
    run("score", scans)
    run("review")
    run("show", 1, "-o", "scan.jpg")
    run("answer", unfinished, "3,3=empty")
    run("close", "--round", 1)
    run("swap", unscanned)
    run("undo")
    run("draw", unscanned)
    run("resign", unscanned, "X")
    run("forfeit", unscanned, "X")
    run("award", unscanned, "O")
    score_sheet(unscanned, "X")
    run("stand", unscanned)
    run("assign", scan := score_sheet(None, "O"), unscanned)
    run("choose", scan)
    run("set-aside", score_sheet(None, "X"))
    run("standings")
    for extension in EXPORTS:
        run("standings", "-o", f"results.{extension}", detail=extension)
    event.decide(Action("award", unscanned, player="O"))
    if system != "round-robin":
        run("pair")
    if system == "knockout":
        state = event.state()
        winner = next(game.winner for game in state.games if game.number == unscanned)
        overtaken = next(game.number for game in state.games if game.round == 2 and winner in game.holders)
        event.decide(Action("award", overtaken, player="X"))
        event.decide(Action("award", unscanned, player="X"))
        run("replay", overtaken)
    else:
        run("absent", "Player 001")
        run("join", "Latecomer")
    run("match", "Player 002", "Player 003")
    run("withdraw", "Player 004")
    run("rename", "Player 002", "Renamed")
    run("solving", "on")
    run("history")


def _time_routes(recorder: Recorder, system: System, names: list[str]) -> None:
    request, settings = recorder.time_request, {"players": names, "system": system, "single": True}
    request("/api/roster", (recorder.directory / "players.csv").read_bytes())
    request("/api/plan", settings)
    request("/api/event", settings)
    request("/api/discard", {})
    request("/api/event", settings)
    event = Tournament(recorder.directory / "served")
    for path in "/organise", "/standings", "/api/invitation.svg", "/api/names", "/api/pairings.pdf?round=1":
        request(path)
    request("/api/font", myfont("notos"))
    request("/api/sheets.pdf?round=1", b"")
    scans, (unscanned, unfinished, *_) = _write_first_round(recorder, event)
    event.score([scans])
    request("/api/sheets", _scan_sheet(recorder, event, unscanned, None), "one sheet")
    frame = _scan_sheet(recorder, event, unscanned, None)
    for milliseconds in 0, 200:
        request(f"/api/camera/score?camera=1&time={milliseconds}", frame, "a frame that is scored")
    judged = request("/api/judge", frame, "in an event")
    request("/api/hand-in", {"evidence": judged["evidence"]})
    request("/api/receipts", {"tickets": [judged["ticket"]]})
    request(f"/api/games/{unfinished}/finding")
    request("/api/scans/1.jpg")
    request("/api/close", {"round": 1})
    request("/api/decide", {"kind": "draw", "game": unscanned})
    request("/api/undo", {})
    for path in "/api/standings", "/api/event", "/api/pages":
        request(path, detail="after a change")
        request(path, detail="unchanged")
    for extension in EXPORTS:
        request(f"/api/results.{extension}")
    if system != "round-robin":
        request("/api/pair", {"force": system == "swiss"})
    request("/api/match", {"x": "Player 002", "o": "Player 003"})
    event.decide(Action("withdraw", player="Player 004"))
    request("/api/join", {"player": "Player 004"})
    request("/api/solving", {"on": True})
    request("/api/links", {})
