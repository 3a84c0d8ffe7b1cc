"""A simulated game reads the same however it was saved."""

import io
import os
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps
import pillow_heif
import pytest
from PIL.TiffImagePlugin import TiffImageFile

import scanjudge
from scanjudge.files.decoders import open_document
from tests.cli.helpers import X_WINS, marks, pile, pillow, pixels


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def oriented(orientation):
    image, exif = pillow(), PIL.Image.Exif()
    image.getexif()[0x0112] = {6: 8, 8: 6}.get(orientation, orientation)
    exif[0x0112] = orientation
    return saved(PIL.ImageOps.exif_transpose(image), "JPEG", exif=exif)


def heic():
    file = io.BytesIO()
    pillow_heif.from_pillow(pillow(scanner=True)).save(file, quality=60, enc_params={"preset": "ultrafast"})
    return file.getvalue()


def ink_in_alpha():
    image = PIL.Image.new("RGBA", pillow(scanner=True).size, "black")
    image.putalpha(PIL.ImageOps.invert(pillow(scanner=True).convert("L")))
    return image


def deep(factor):
    return pixels(scanner=True).astype(np.uint16) * factor


FILES = {
    **{f"exif {k}": lambda k=k: oriented(k) for k in range(1, 9)},
    "progressive jpeg": lambda: saved(pillow(), "JPEG", progressive=True),
    "grey jpeg": lambda: saved(pillow().convert("L"), "JPEG"),
    "cmyk jpeg": lambda: saved(pillow().convert("CMYK"), "JPEG"),
    "jpeg with a second frame": lambda: saved(pillow(), "MPO", save_all=True, append_images=[pillow().reduce(8)]),
    "jpeg with a film after it": lambda: saved(pillow(), "JPEG") + b"\0\0\0\x18ftypmp42" + bytes(999),
    "jpeg with no end marker": lambda: saved(pillow(), "JPEG")[:-2],
    "jpeg with spare bytes": lambda: saved(pillow(), "JPEG")[:-2] + b"spare" * 9 + b"\xff\xd9",
    "heic": heic,
    "avif": lambda: saved(pillow(scanner=True), "AVIF", speed=10),
    "webp": lambda: saved(pillow(), "WEBP", method=0),
    "bmp": lambda: saved(pillow(), "BMP"),
    "pnm": lambda: saved(pillow(), "PPM"),
    "gif": lambda: saved(pillow(scanner=True).convert("L"), "GIF"),
    "16-bit grey png": lambda: cv2.imencode(".png", deep(257)[..., 1])[1].tobytes(),
    "16-bit colour png": lambda: cv2.imencode(".png", deep(257))[1].tobytes(),
    "12 bits in a 16-bit tiff": lambda: saved(PIL.Image.fromarray(deep(16)[..., 1]), "TIFF"),
    "alpha png": lambda: saved(ink_in_alpha(), "PNG", compress_level=1),
    "palette png": lambda: saved(pillow(scanner=True).quantize(64, 2), "PNG", compress_level=1),
    "dithered tiff": lambda: saved(pillow(scanner=True, long_side=3508).convert("1"), "TIFF", compression="group4"),
    "turned tiff": lambda: saved(pillow().rotate(90, expand=True), "TIFF", tiffinfo={274: 6}),
    "pdf after a mail header": lambda: b"Content-Type: application/pdf\r\n\r\n" + saved(pillow(), "PDF"),
}


@pytest.mark.parametrize("name", FILES)
def test_the_game_is_read_whatever_the_file_is_called(name, tmp_path, capfd):
    path = tmp_path / "game.PDF"
    path.write_bytes(FILES[name]())
    capfd.readouterr()
    (result,) = scanjudge.judge_all(path)
    assert (result.winner, marks(result)) == ("X", X_WINS)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("name", ["pile.pdf", "pile.tif"])
def test_many_pages(name, tmp_path):
    results = scanjudge.judge_all(pile(tmp_path / name))
    assert [(result.page, marks(result)) for result in results] == [(1, X_WINS), (2, {}), (3, X_WINS)]


def test_a_tiffs_overviews_are_not_pages():
    images = [PIL.Image.new("L", (side, side)) for side in (64, 32, 60, 30)]
    for overview in images[1::2]:
        overview.encoderinfo = {"tiffinfo": {254: 1}}
    with open_document(saved(images[0], "TIFF", save_all=True, append_images=images[1:])) as document:
        assert [document.picture(page + 1).decode(99).shape[0] for page in range(len(document))] == [64, 60]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "PDF"])
def test_pixels_are_blue_green_red(kind):
    with open_document(saved(PIL.Image.new("RGB", (64, 48), (200, 100, 20)), kind)) as document:
        assert np.allclose(document.picture(1).decode(64)[20, 20], (20, 100, 200), atol=3)


@pytest.mark.parametrize(
    ("kind", "sizes"), [("JPEG", [2050, 4100, 2050]), ("BMP", [2050, 4100, 2050]), ("PDF", [1800, 4000, 2000])]
)
def test_a_large_page_comes_no_larger_than_is_needed(kind, sizes):
    with open_document(saved(PIL.Image.new("L", (8200, 400), 90), kind)) as document:
        picture = document.picture(1)
        assert [picture.decode(wanted).shape[1] for wanted in (1800, 4000, 1800)] == sizes
    assert picture.decode(9000).shape[1:] == (sizes[1], 3)


@pytest.mark.parametrize("side", [1000, 4000])
def test_a_dither_becomes_grey(side):
    with open_document(saved(PIL.Image.new("L", (side, 64), 128).convert("1"), "PNG")) as document:
        image = document.picture(1).decode(1800)
    assert abs(image.mean() - 128) < 4
    assert image.std() < 20


def test_a_long_pdf_gives_each_of_its_pages():
    pages = [PIL.Image.new("L", (16, 16), 5 * k) for k in range(40)]
    with open_document(saved(pages[0], "PDF", save_all=True, append_images=pages[1:])) as document:
        assert [round(document.picture(k + 1).decode(16).mean() / 5) for k in range(40)] == list(range(40))


def test_a_tiff_is_read_with_standard_error_closed():
    script = "import os, scanjudge; os.close(2); print(scanjudge.judge('pile.tiff', page=1).winner)"
    pile(Path("pile.tiff"))
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "X\n"


def test_other_threads_keep_standard_error_while_a_tiff_is_read(monkeypatch, capfd):
    path, load, lines = pile(Path("pile.tiff")), TiffImageFile.load, []
    monkeypatch.setattr(TiffImageFile, "load", lambda tiff: lines.append(os.write(2, b"a log line\n")) or load(tiff))
    assert scanjudge.judge(path, page=1).winner == "X"
    assert capfd.readouterr().err == "a log line\n" * len(lines) != ""
