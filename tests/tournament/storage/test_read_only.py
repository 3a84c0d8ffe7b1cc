"""Every command that only reads works on a read-only folder."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.helpers import DROP_CAPABILITIES
from tests.tournament.helpers import make

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="drops a Linux capability")

RUN_COMMANDS = """
import json, sys

from click.testing import CliRunner
from scanjudge.cli import main

for name, *arguments in map(str.split, sys.argv[2:]):
    result = CliRunner().invoke(main, ["tournament", name, sys.argv[1], *arguments], catch_exceptions=False)
    print(json.dumps([result.exit_code, result.output]))
"""
COMMANDS = ["pairings", "pairings -o list.csv", "pairings -o list.pdf", "standings", "review", "history", "solving"]
COMMANDS_WITH_SCANS = ["show 1", "standings -o report.html", "standings -o games.zip"]


@pytest.mark.parametrize(
    ("stored", "file_mode"), [(None, 0o444), (None, 0o644), ("version-1", 0o444), ("version-3/swiss", 0o444)]
)
def test_commands_that_only_read_need_no_write_access(tmp_path, stored, file_mode):
    folder = shutil.copytree(Path(__file__).parents[1] / stored, tmp_path / "cup") if stored else make(tmp_path).folder
    commands, database = COMMANDS + COMMANDS_WITH_SCANS * bool(stored), folder / "tournament.sqlite"
    before = database.read_bytes()
    database.chmod(file_mode)
    folder.chmod(0o555)
    try:
        child = [sys.executable, "-c", DROP_CAPABILITIES + RUN_COMMANDS, folder, *commands, "solving on"]
        output = subprocess.run(child, stdout=subprocess.PIPE, check=True, cwd=tmp_path).stdout
    finally:
        folder.chmod(0o755)
    *reads, (write_code, write_output) = map(json.loads, output.splitlines())
    assert write_code == 1 and "writable folder" in write_output
    assert [code for code, _ in reads] == [0] * len(commands), reads
    assert "Ben" in reads[0][1] and "Ben" in (tmp_path / "list.csv").read_text(encoding="utf-8")
    assert database.read_bytes() == before
