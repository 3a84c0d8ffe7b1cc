import csv
import io
import random
import struct
import sys
import zlib
from pathlib import Path

import numpy as np
import PIL.Image
import pillow_heif
import pytest
from reportlab.pdfgen.canvas import Canvas

import scanjudge
from scanjudge.errors import UnreadableError
from scanjudge.files import limits
from scanjudge.files.decoders import open_document

NOT_BOARDS = Path(__file__).parents[3] / "shared/not-boards"
KINDS = ["JPEG", "PNG", "HEIC", "AVIF", "WEBP", "BMP", "GIF", "PPM", "TIFF", "PDF"]
pytestmark = pytest.mark.filterwarnings("ignore:::PIL")


def sample(kind, pages=1):
    image, file = PIL.Image.fromarray(np.random.default_rng(0).integers(0, 255, (64, 96, 3), np.uint8)), io.BytesIO()
    if kind == "HEIC":
        pillow_heif.from_pillow(image).save(file)
    elif kind == "TIFF":
        image.save(file, kind, compression="tiff_lzw", save_all=True, append_images=[image] * (pages - 1))
    else:
        image.save(file, kind)
    return file.getvalue()


def refusal(data):
    with pytest.raises(UnreadableError) as caught, open_document(data) as document:
        document.picture(1).decode(200)
    return caught.value


@pytest.mark.parametrize("kind", KINDS)
def test_a_truncated_file_is_bad(kind, capfd):
    data = sample(kind)
    assert {refusal(data[:length]).code for length in (0, 3, 30, len(data) // 2, len(data) * 9 // 10)} == {"bad-file"}
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("ending", [b"\xff\xd9", bytes(4000)])
def test_a_jpeg_that_lost_its_second_half_is_bad_however_it_ends(ending):
    data = sample("JPEG")
    assert refusal(data[: len(data) // 2] + ending).code == "bad-file"


@pytest.mark.parametrize("kind", KINDS)
def test_damage_gives_pixels_or_a_clean_error_and_no_noise(kind, capfd, monkeypatch):
    monkeypatch.setattr(limits, "MOST_SIDE", 2000)
    data, rng = sample(kind), random.Random(1)
    for _ in range(60):
        spoiled = bytearray(data)
        for _ in range(3):
            spoiled[rng.randrange(-200, rng.choice([200, len(data)]))] = rng.randrange(256)
        try:
            with open_document(bytes(spoiled)) as document:
                image = document.picture(1).decode(200)
        except UnreadableError as error:
            assert error.code in ("bad-file", "too-large")
        else:
            assert (image.dtype, image.shape[2:]) == (np.uint8, (3,))
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("share", [0.68, 0.8, 0.95])
def test_a_truncated_tiff_keeps_its_whole_pages_and_owns_up_to_the_loss(share, tmp_path):
    data = sample("TIFF", 3)
    (tmp_path / "a.tif").write_bytes(data[: int(share * len(data))])
    assert [result.error.code for result in scanjudge.judge_all(tmp_path)] == ["no-board", "no-board", "bad-file"]


def test_a_locked_pdf_says_so():
    file = io.BytesIO()
    canvas = Canvas(file, encrypt="secret")
    canvas.showPage()
    canvas.save()
    assert "password" in refusal(file.getvalue()).message


def test_heic_without_its_library_says_what_to_install(monkeypatch):
    data = sample("HEIC")
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    assert "install pillow-heif" in refusal(data).message


def claiming(kind, width, height):
    """A small file whose header claims that size."""
    data = bytearray(sample(kind))
    if kind == "JPEG":
        struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, height, width)
    elif kind == "PNG":
        struct.pack_into(">II", data, 16, width, height)
        struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
    elif kind == "BMP":
        struct.pack_into("<ii", data, 18, width, height)
    elif kind == "TIFF":
        for tag, old, new in ((256, 96, width), (257, 64, height)):
            data = data.replace(struct.pack("<HHIH", tag, 3, 1, old), struct.pack("<HHIH", tag, 3, 1, new))
    else:
        data = data.replace(b"/Width 96\n/Height 64", b"/Width %d/Height %d" % (width, height))
    return bytes(data)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "BMP", "TIFF", "PDF"])
def test_too_many_pixels_are_refused_from_the_header(kind):
    error = refusal(claiming(kind, 40000, 30000))
    assert error.code == "too-large"
    assert "40,000 by 30,000" in error.message


@pytest.mark.parametrize(("kind", "size"), [("JPEG", (16320, 12240)), ("PNG", (14032, 9921)), ("TIFF", (14032, 9921))])
def test_real_sizes_are_within_the_limits(kind, size):
    with open_document(claiming(kind, *size)) as document:
        assert document.picture(1).long_side == size[0]


def test_a_large_tiff_within_the_limit_gives_no_warning(monkeypatch, recwarn):
    monkeypatch.setattr("PIL.Image.MAX_IMAGE_PIXELS", 96 * 64 - 1)
    with open_document(sample("TIFF")) as document:
        assert document.picture(1).decode(96).shape == (64, 96, 3)
    assert not recwarn.list


def test_too_many_bytes_or_pages(monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 1000)
    monkeypatch.setattr(limits, "MOST_PAGES", 2)
    assert refusal(sample("JPEG")).code == refusal(sample("TIFF", 3)).code == "too-large"
    with open_document(sample("TIFF", 2)) as document:
        assert len(document) == 2


@pytest.mark.skipif(not NOT_BOARDS.is_dir(), reason="the collection of other pictures is not beside the checkout")
def test_real_files_of_every_format_decode_to_their_pages():
    with (NOT_BOARDS / "MANIFEST.csv").open(encoding="utf-8") as file:
        expected = {row["file"]: ["no-board"] * int(row["pages"]) for row in csv.DictReader(file)}
    found = {}
    for result in scanjudge.judge_all(NOT_BOARDS):
        found.setdefault(Path(result.source).name, []).append(result.error.code)
    assert found == expected
