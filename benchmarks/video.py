"""What a video costs: time and memory, for a short pile and for one ten times as long.

    python benchmarks/video.py [--sheets 6] [--lines 720] [--hevc]

The videos are simulated: 11 x 11 games of Hex under a fixed camera, each held down by a finger at first. The command
runs on one core, and writes its overlays. The exit code is 1 if an answer is wrong or a target is missed.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import av

import scanjudge
from scanjudge.games import board_of, board_spec
from scanjudge.sheets.sheet import Sheet

sys.path.insert(0, str(Path(__file__).parents[1]))
from training.pictures.films import Film, write_video

SHEET = Sheet(board_spec("hex", 11))
MOST_MB, MOST_GROWTH, MOST_SHARE = 400, 1.05, 0.5
MEASURED = """
import atexit, re, sys, time
from scanjudge.cli import main
peak = lambda: int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1024
atexit.register(lambda: print(time.process_time(), peak(), file=sys.stderr))
main()
"""


def game(seed: int) -> tuple[dict[str, str], str]:
    """A game that was played at random to its first connection, and its winner."""
    cells = list(board_of(SHEET.board).cell)
    random.Random(seed).shuffle(cells)
    for played in range(21, len(cells) + 1):
        if winner := scanjudge.judge_position("hex", 11, x=cells[:played:2], o=cells[1:played:2]).winner:
            break
    return {id: "XO"[turn % 2] for turn, id in enumerate(cells[:played])}, winner


def pile(sheets: int, lines: int) -> tuple[Film, list[str]]:
    film, games = Film((lines * 16 // 9, lines)), [game(seed) for seed in range(sheets)]
    for seed, (marks, _) in enumerate(games):
        film.lay(SHEET, marks, seed).rest(0.4, "6,6").rest(0.9)
    return film, [winner for _, winner in games]


def repeated(path: Path, times: int, seconds: float) -> Path:
    """The video so many times over, with no new encoding."""
    longer = path.with_stem(f"{times}-times")
    with av.open(str(longer), "w") as out:
        for turn in range(times):
            with av.open(str(path)) as source:
                stream = out.streams[0] if turn else out.add_stream_from_template(source.streams.video[0])
                for packet in (each for each in source.demux(video=0) if each.size):
                    later = round(turn * seconds / packet.time_base)
                    packet.pts, packet.dts, packet.stream = packet.pts + later, packet.dts + later, stream
                    out.mux(packet)
    return longer


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--sheets", type=int, default=6, help="in the short video")
    parser.add_argument("--lines", type=int, default=720, help="2160 is 4K, for which speed has no target")
    parser.add_argument("--hevc", action="store_true", help="in 10 bits, in place of H.264")
    options = parser.parse_args()
    film, winners = pile(options.sheets, options.lines)
    seconds, peaks, met = len(film.frames) / film.rate, [], True
    with tempfile.TemporaryDirectory() as scratch:
        codec = ("libx265", "yuv420p10le") if options.hevc else ()
        short = write_video(Path(scratch, "pile.mp4"), film.frames, film.rate, *codec)
        for times in 1, 10:
            command = [sys.executable, "-c", MEASURED, repeated(short, times, seconds), "--json", "--jobs", "1"]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            right = [json.loads(line)["winner"] for line in done.stdout.splitlines()] == winners * times
            spent, peak = map(float, done.stderr.split()[-2:])
            share = spent / seconds / times
            print(
                f"{options.sheets * times} sheets in {seconds * times:.0f} s: {'all' if right else 'NOT all'} right, "
                f"in {share:.2f} of its length (target: {MOST_SHARE}) and {peak:.0f} MB (target: under {MOST_MB})"
            )
            peaks.append(peak)
            met &= right and peak < MOST_MB and (share <= MOST_SHARE or options.lines > 720)
    return int(not met or peaks[1] > MOST_GROWTH * peaks[0])


if __name__ == "__main__":
    sys.exit(main())
