import os
import shutil
import subprocess
import sys
from pathlib import Path

import PIL.Image
import pytest

import scanjudge
from scanjudge.files.inputs import pages_of
from scanjudge.report.overlay.saving import overlays_in
from tests.cli.helpers import DROP_CAPABILITIES, invoke, judge, photo, pile, pillow, rows


def overlays():
    return sorted(path.as_posix() for path in Path().rglob("*.verdict.*"))


def test_two_inputs_never_share_an_overlay_in_one_run_or_two():
    pillow().save("game.bmp")
    judge(photo(Path("game.jpg")), pile(Path("pile.pdf")))
    judge("game.bmp", photo(Path("pile.p1.jpg")))
    names = [f"{stem}.verdict.jpg" for stem in ("game.bmp", "game", "pile.p1.jpg", "pile.p1", "pile.p3")]
    assert overlays() == names
    done = judge(".", "--json")
    assert (len(rows(done)), done.stderr.count("it is an overlay"), overlays()) == (6, 5, names)


def test_namesakes_get_their_own_overlays_in_one_folder():
    refs = pages_of([photo(Path(name)) for name in ("a/g.jpg", "b/g.jpg", "c/G.JPG")], print)
    names = [place.path.name for place in map(overlays_in(Path("out")), refs)]
    assert names == ["g.verdict.jpg", "g.jpg.verdict.jpg", "G.JPG.2.verdict.jpg"]


@pytest.mark.parametrize("folder", ["out/new", "out/v1.0/"])
def test_overlay_may_name_a_new_folder(folder):
    assert invoke(photo(Path("a.jpg")), "--overlay", folder).exit_code == 0
    assert overlays() == [(Path(folder) / "a.verdict.jpg").as_posix()]


def test_a_photo_that_has_an_overlays_name_is_kept():
    kept = photo(Path("game.verdict.jpg")).read_bytes()
    invoke(photo(Path("game.jpg")))
    assert Path("game.verdict.jpg").read_bytes() == kept
    assert overlays() == ["game.jpg.verdict.jpg", "game.verdict.jpg"]


@pytest.mark.parametrize(("name", "kind"), [("proof.jpg", "JPEG"), ("proof.PNG", "PNG")])
def test_an_overlay_is_never_read_back_under_any_name(name, kind):
    for _ in range(2):
        assert invoke(photo(Path("game.jpg")), "--overlay", name).exit_code == 0
    shutil.copy(name, "renamed")
    done = invoke("renamed", "game.jpg", "--json", "--no-overlay")
    assert [row["source"] for row in rows(done)] == ["game.jpg"]
    assert done.stderr == "Skipped renamed: it is an overlay.\n"
    with PIL.Image.open(name) as overlay:
        assert overlay.format == kind
        PIL.Image.frombytes("RGB", overlay.size, overlay.tobytes()).save("screenshot.bmp")
    assert scanjudge.judge("screenshot.bmp").status == "unreadable"


def test_verdicts_are_printed_though_no_overlay_can_be_written():
    Path("file").touch()
    done = judge(photo(Path("a.jpg")), photo(Path("b.jpg")), "--overlay", "file/folder", "--json")
    assert [(row["winner"], row["warnings"][-1]["code"]) for row in rows(done)] == [("X", "overlay-not-written")] * 2
    assert (done.exit_code, done.stderr.count("Cannot write")) == (0, 1)


@pytest.mark.skipif(os.name == "nt", reason="Windows ignores a folder's permission bits")
def test_a_read_only_folder():
    photo(Path("card/a.jpg"))
    Path("card").chmod(0o500)
    try:
        script = DROP_CAPABILITIES + "from scanjudge.cli import main; main(['card'])"
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    finally:
        Path("card").chmod(0o700)
    assert done.stdout.startswith("X wins")
    assert "Overlay:" not in done.stdout
    assert "--overlay" in done.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows limits the length of the whole path")
def test_the_longest_file_name_gets_an_overlay():
    assert invoke(photo(Path("g" * 251 + ".jpg"))).stderr == ""
    assert len(overlays()) == 1
