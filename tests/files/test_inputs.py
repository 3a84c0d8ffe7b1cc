import os
from pathlib import Path

import pytest

from scanjudge.files.inputs import pages_of

JPEG = b"\xff\xd8\xff\xe0"


def listed(*inputs):
    notes = []
    return list(pages_of(inputs, notes.append)), notes


def test_a_folder_gives_its_pictures_in_natural_order_and_names_what_it_skips(tmp_path):
    pictures = ["empty.jpg", "no extension", "Scan2.txt", "scan10.JPG", "снимок [1].jpg"]
    others = {
        "._scan10.JPG": b"\0\5\x16\7",
        "a.verdict.jpg": JPEG,
        "BMW.txt": b"BMW is no bitmap, and %PDF-1.4 no document",
        "song.m4a": b"\0\0\0\x10ftypM4A \0\0\0\0",
        "nothing": b"",
        "words.jpg": b"words",
    }
    for name, data in (dict.fromkeys(pictures, JPEG) | {"empty.jpg": b""} | others).items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "inner").mkdir()
    refs, notes = listed(tmp_path)
    assert [ref.source for ref in refs] == [str(tmp_path / name) for name in pictures]
    assert [bool(ref.error) for ref in refs] == [True, False, False, False, False]
    assert [sum(f"{name}:" in note for note in notes) for name in (*others, "inner")] == [1] * len(notes)


def test_a_file_counts_once_and_a_copy_is_another(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.jpg", "copy.jpg"):
        Path(name).write_bytes(JPEG)
    refs, notes = listed("./a.jpg", tmp_path / "a.jpg", ".", "gone.jpg", "gone.jpg")
    assert [ref.source for ref in refs] == ["./a.jpg", f".{os.sep}copy.jpg", "gone.jpg"]
    assert len(notes) == 3


@pytest.mark.parametrize(("name", "data"), [(".hidden.jpg", JPEG), ("notes.txt", b"notes")])
def test_a_file_that_a_folder_skips_gets_a_result_when_it_is_named(name, data, tmp_path):
    (tmp_path / name).write_bytes(data)
    assert [ref.path.name for ref in listed(tmp_path, tmp_path / name)[0]] == [name]


@pytest.mark.skipif(os.name != "posix", reason="needs named pipes and links")
def test_pipes_and_broken_links_keep_nobody_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe.jpg")
    (tmp_path / "loop.jpg").symlink_to("loop.jpg")
    assert [ref.error.code for ref in listed(tmp_path)[0]] == ["bad-file"] * 2
