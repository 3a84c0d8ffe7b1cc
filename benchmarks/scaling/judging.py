"""The scenario for everything outside a tournament: pictures, typed positions, solving and printing."""

import math
from pathlib import Path

import PIL.Image

import scanjudge
from benchmarks.games import hex_game
from benchmarks.scaling.recorder import Recorder
from scanjudge.files.images import to_jpeg
from scanjudge.games import NAMES, board_of, board_spec, game_named
from scanjudge.games.board import Board
from scanjudge.sheets.sheet import Sheet
from training.pictures.films import Film, write_video
from training.pictures.simulate import photograph

USUAL_BOARD_SIZE = 5


def time_judging(recorder: Recorder, usual_size: int, factor: int) -> None:
    with recorder.run_server():
        for path in "/", "/print", "/static/base.css", "/api/games":
            recorder.time_request(path)
        recorder.time_command("games")
        _time_batches(recorder, usual_size * factor)
        _time_video(recorder, math.ceil(usual_size / 10) * factor)
        _time_board(recorder, min(19, round(USUAL_BOARD_SIZE * math.sqrt(factor))))
        _time_solving(recorder, usual_size / 30 * factor)
    _time_other_games(recorder, factor)


def _time_batches(recorder: Recorder, page_count: int) -> None:
    recorder.job_size, recorder.label = page_count, "by pages"
    sheet, directory = Sheet(board_spec("hex", USUAL_BOARD_SIZE)), recorder.directory / "photos"
    directory.mkdir()
    paths = [directory / f"{index}.jpg" for index in range(page_count)]
    for path in paths:
        marks = hex_game(USUAL_BOARD_SIZE, recorder.rng)
        path.write_bytes(to_jpeg(photograph(sheet, marks, seed=int(recorder.rng.integers(2**31)), scanner=True)))
    first_page, *other_pages = map(PIL.Image.open, paths)
    first_page.save(recorder.directory / "scans.pdf", save_all=True, append_images=other_pages, resolution=137)
    recorder.time_call("judge_all()", "", lambda: list(scanjudge.judge_all(directory)))
    recorder.time_command("", directory, "--csv", "table.csv", "--sgf", "games.zip", detail="a folder")
    recorder.time_command("", "scans.pdf", "--json", "--no-overlay", detail="a PDF")
    recorder.time_command("print", "hex", "--kit", "--copies", page_count, "-o", "kit.pdf")
    recorder.time_call("print_board()", "", lambda: scanjudge.print_board(copies=page_count))
    recorder.time_request(f"/api/board.pdf?kit=1&copies={page_count}")
    recorder.time_request("/api/games.zip", {"games": [{"title": "Game", "sgf": "(;GM[11])"}] * page_count})


def _time_video(recorder: Recorder, sheet_count: int) -> None:
    recorder.job_size, recorder.label = sheet_count, "by sheets of a video"
    film, sheet = Film((960, 540), 15), Sheet(board_spec("hex", USUAL_BOARD_SIZE))
    for seed in range(sheet_count):
        film.lay(sheet, hex_game(USUAL_BOARD_SIZE, recorder.rng), seed).rest(1)
    path = write_video(recorder.directory / "pile.mp4", film.frames, film.rate)
    recorder.time_command("", path)
    recorder.time_request("/api/judge", path.read_bytes())
    frames = [to_jpeg(frame) for frame in film.frames]
    for index, frame in enumerate(frames):
        recorder.time_request(f"/api/camera/judge?camera=1&time={1000 * index // film.rate}", frame, "the last frame")


def _time_board(recorder: Recorder, size: int) -> None:
    recorder.job_size, recorder.label = size**2, "by cells"
    marks, path = hex_game(size, recorder.rng, short=0), Path(recorder.directory, "board.jpg")
    path.write_bytes(to_jpeg(photograph(Sheet(board_spec("hex", size)), marks, long_side=4000)))
    chain = scanjudge.judge_position("hex", size, moves=list(marks)).chain
    recorder.time_call("judge()", "", lambda: scanjudge.judge(path, claim=chain))
    recorder.time_command("", path, "--claim", " ".join(chain))
    recorder.time_call("judge_position()", "", lambda: scanjudge.judge_position("hex", size, moves=list(marks)))
    recorder.time_command("position", "hex", "--size", size, "--moves", " ".join(marks), "--sgf", "game.sgf")
    recorder.time_command("print", "hex", "--size", size, "-o", "board.pdf")
    recorder.time_request(f"/api/preview.png?size={size}")
    evidence = recorder.time_request("/api/judge", path.read_bytes())["evidence"]
    recorder.time_request("/api/rule", {"evidence": evidence, "answers": {chain[0]: "empty"}, "claim": chain})


def _time_solving(recorder: Recorder, effort: float) -> None:
    """One mark on 11 x 11 is never proved, so the search uses all of the effort."""
    recorder.job_size, recorder.label = math.ceil(30 * effort), "by effort"
    recorder.time_command("position", "hex", "--size", 11, "--x", "2,2", "--effort", effort, detail="solving")
    recorder.job_size, recorder.label = 1, ""
    certificate = scanjudge.judge_position("hex", 5, x="3,3", solve=True).solution.certificate
    (recorder.directory / "proof.json").write_text(certificate)
    recorder.time_command("verify", "proof.json")
    recorder.time_request("/api/exchange", {"certificate": certificate, "winner": "X", "moves": ["2,3"]})


def _time_other_games(recorder: Recorder, factor: int) -> None:
    """Half of the cells are marked, on the game's default board or on its largest."""
    recorder.label = "by cells"
    for name in NAMES:
        size = max(game_named(name).sizes) if factor > 1 else None
        board = recorder.time_call(
            "print_board()", name, lambda name=name, size=size: _print_board(recorder, name, size)
        )
        cells = recorder.rng.permutation([id for id in board.cell if id not in board.fixed]).tolist()
        choices = {"game": name, "size": size} | ({} if board.links else {"x": cells[::4], "o": cells[1::4]})
        recorder.time_call("judge_position()", name, lambda choices=choices: scanjudge.judge_position(**choices))


def _print_board(recorder: Recorder, name: str, size: int | None) -> Board:
    """Building the board is part of the time, and only then is the job's size known."""
    scanjudge.print_board(name, size, paper="a3")
    board = board_of(board_spec(name, size))
    recorder.job_size = len(board.cells) + len(board.links)
    return board
