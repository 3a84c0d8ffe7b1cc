"""A simulated game in files, and the command as a user runs it."""

import json
import os
import subprocess
import sys
from functools import cache

import PIL.Image
from click.testing import CliRunner

from scanjudge.cli import main
from scanjudge.files.images import to_jpeg
from scanjudge.games import board_spec
from scanjudge.sheets.sheet import Sheet
from training.pictures.simulate import photograph

COMMAND = [sys.executable, "-m", "scanjudge"]
CHAIN = ["1,3", "2,3", "3,3", "4,3", "5,3"]
X_WINS = dict.fromkeys(CHAIN, "X") | dict.fromkeys(["2,1", "2,2", "3,4", "3,5"], "O")
SHEET = Sheet(board_spec("hex", 5))
# On Linux, root ignores permission bits until it gives up CAP_DAC_OVERRIDE. A child that starts with this does.
DROP_CAPABILITIES = """
import ctypes, sys

CAPABILITY_VERSION_3 = 0x20080522
if sys.platform == "linux":
    assert ctypes.CDLL(None).capset((ctypes.c_uint32 * 2)(CAPABILITY_VERSION_3, 0), (ctypes.c_uint32 * 6)()) == 0
"""


@cache
def pixels(**options):
    return photograph(SHEET, X_WINS, seed=0, **options)


def pillow(**options):
    return PIL.Image.fromarray(pixels(**options)[..., ::-1])


def photo(path, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(to_jpeg(pixels(**options)))
    return path


def pile(path, pages=3):
    """A PDF or TIFF in which every second page is a blank back."""
    front = pillow(scanner=True)
    images = [PIL.Image.new("RGB", (400, 300), "white") if k % 2 else front for k in range(pages)]
    images[0].save(path, save_all=True, append_images=images[1:])
    return path


def invoke(*args):
    """The command, in this process."""
    return CliRunner().invoke(main, list(map(str, args)), prog_name="scanjudge", catch_exceptions=False)


def judge(*args):
    return invoke(*args, "--jobs", 1)


def run(*args, **environment):
    """The command, in a process of its own."""
    done = subprocess.run([*COMMAND, *args], capture_output=True, env=os.environ | environment, timeout=120)
    assert b"Traceback" not in done.stderr, done.stderr.decode(errors="replace")
    return done


def rows(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def marks(result):
    return {id: mark for id, mark in result.cells.items() if mark != "empty"}
