"""Use an installed scanjudge from outside its checkout: open every kind of input, write every output, and serve."""

import json
import re
import shutil
import subprocess
import sys
import urllib.request
import zipfile
from pathlib import Path

import av
import openpyxl
import PIL.Image
import pillow_heif

import scanjudge
from scanjudge.files.kinds import Kind, head_of, kind_of
from scanjudge.tournament import EXPORTS

CHECKOUT = Path(sys.argv[1])
COMMAND = str(Path(sys.executable).with_name("scanjudge"))
VIDEO_CODECS = {"mp4": "libx264", "mov": "libx265", "webm": "libvpx-vp9"}
SIGNATURES = {
    "jpg": b"\xff\xd8",
    "png": b"\x89PNG",
    "pdf": b"%PDF",
    "csv": b"\xef\xbb\xbf",
    "sgf": b"(;FF[4]",
    "json": b"{",
    "html": b"<!",
    "zip": b"PK",
    "xlsx": b"PK",
}


def run_command(*arguments: str, expected_code: int = 0) -> str:
    done = subprocess.run([COMMAND, *arguments], capture_output=True, text=True)
    assert done.returncode == expected_code and "Warning:" not in done.stderr, (arguments, done.stdout, done.stderr)
    return done.stdout


def write_inputs(directory: Path) -> None:
    directory.mkdir()
    pillow_heif.register_heif_opener()
    with PIL.Image.open("game.jpg") as original:
        image = original.resize((original.width // 4 * 2, original.height // 4 * 2))
    for extension in "jpg", "png", "heic", "avif", "webp", "bmp", "gif", "ppm", "tiff", "pdf":
        image.save(directory / f"photo.{extension}")
    for extension, codec in VIDEO_CODECS.items():
        with av.open(directory / f"video.{extension}", "w") as video:
            stream = video.add_stream(codec, 5, {"x265-params": "log-level=none"} if extension == "mov" else {})
            stream.cctx.width, stream.cctx.height = image.size
            for frame in *(av.VideoFrame.from_image(image) for _ in range(5)), None:
                video.mux(stream.encode(frame))


def check_judging() -> None:
    shutil.copy(CHECKOUT / "fixtures/scans/hex5-x-wins.jpg", "game.jpg")
    write_inputs(directory := Path("inputs"))
    kinds = [kind_of(head_of(path)) for path in directory.iterdir()]
    assert set(kinds) == set(Kind.__value__.__args__)
    lines = run_command("inputs", "--json", "--csv", "out/table.csv", "--sgf", "out/games.zip", "--overlay", "out")
    assert [json.loads(line)["winner"] for line in lines.splitlines()] == ["X"] * len(kinds)
    run_command("game.jpg", "--overlay", "out/overlay.png", "--sgf", "out/game.sgf")
    for board in ["hex", "--counters", "--kit"], ["twixt"]:
        run_command("print", *board, "-o", "out/board.pdf", "--layout", "out/layout.json")
        assert scanjudge.judge("out/board.pdf", page=1).status == "open"
    run_command("position", "hex", "--certificate", "out/proof.json")
    assert run_command("verify", "out/proof.json").startswith("Proved: X wins by moving next")


def check_tournament() -> None:
    Path("players.csv").write_text("name\nZoë\nBen\n", "cp1252")
    run_command("tournament", "new", "swiss", "--roster", "players.csv", "--system", "swiss")
    workbook = openpyxl.Workbook()
    for name in "name", "Zoë", "Ben":
        workbook.active.append([name])
    workbook.save("players.xlsx")
    run_command("tournament", "new", "cup", "--roster", "players.xlsx")
    run_command("tournament", "print", "cup", "-o", "out/sheets.pdf")
    run_command("tournament", "score", "cup", "out/sheets.pdf", expected_code=3)
    assert len(json.loads(run_command("tournament", "standings", "cup", "--json"))["review"]) == 2
    run_command("tournament", "show", "cup", "1", "-o", "out/scan.jpg")
    for extension in "pdf", "csv":
        run_command("tournament", "pairings", "cup", "-o", f"out/pairings.{extension}")
    for extension in EXPORTS:
        run_command("tournament", "standings", "cup", "-o", f"out/results.{extension}")


def check_outputs() -> None:
    paths = list(Path("out").iterdir())
    assert {path.suffix[1:] for path in paths} == SIGNATURES.keys()
    for path in paths:
        assert path.read_bytes().startswith(SIGNATURES[path.suffix[1:]]), path
    with zipfile.ZipFile("out/games.zip") as archive:
        assert len(archive.namelist()) == len(list(Path("inputs").iterdir()))


def check_server() -> None:
    with subprocess.Popen([COMMAND, "serve"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            link = next(found[0] for line in server.stdout if (found := re.search(r"http://[\w.]+:\d+", line)))
            browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))

            def fetch_path(path: str, body: bytes | None = None) -> bytes:
                with browser.open(link + path, body, timeout=60) as response:
                    return response.read()

            static_paths = re.findall(r'"(/static/[^"]+)"', fetch_path("/").decode())
            assert static_paths and all(map(fetch_path, static_paths))
            assert json.loads(fetch_path("/api/judge", Path("game.jpg").read_bytes()))["result"]["winner"] == "X"
        finally:
            server.terminate()


assert CHECKOUT not in Path(scanjudge.__file__).parents
Path("out").mkdir()
check_judging()
check_tournament()
check_outputs()
check_server()
print(f"On Python {sys.version.split()[0]} the installed package reads every input, writes every output and serves.")
