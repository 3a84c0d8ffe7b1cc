"""A file that is oddly written gives the pixels of a clean one. The same file with pixels lost is refused."""

import base64
import io
import re
import struct
import zlib
from functools import cache

import cv2
import numpy as np
import PIL.Image
import pytest
from reportlab.lib.colors import black, white
from reportlab.pdfgen.canvas import Canvas

import scanjudge
from scanjudge.errors import UnreadableError
from scanjudge.files.decoders import open_document
from tests.cli.helpers import X_WINS, marks, pillow

WIDTH, HEIGHT = 320, 240
END = b"\xff\xd9"


@cache
def saved(kind="JPEG", mode="RGB", **options):
    file = io.BytesIO()
    pillow().resize((WIDTH, HEIGHT)).convert(mode).save(file, kind, **options)
    return file.getvalue()


def decoded(data, wanted=WIDTH):
    with open_document(data) as document:
        return document.picture(1).decode(wanted)


def refusal(data):
    with pytest.raises(UnreadableError) as caught:
        decoded(data)
    assert caught.value.code == "bad-file"
    return caught.value.message


def segment(marker, body):
    return bytes((0xFF, marker)) + (len(body) + 2).to_bytes(2) + body


def patched(data, at, new):
    return data[:at] + new + data[at + len(new) :]


def frame_at(jpeg):
    return re.search(b"\xff[\xc0\xc2]", jpeg).start()


def with_height(jpeg, height):
    return patched(jpeg, frame_at(jpeg) + 5, height.to_bytes(2))


def before_markers(jpeg, pattern, spare):
    start = jpeg.index(b"\xff\xda") + 2
    return jpeg[:start] + re.sub(pattern, lambda found: spare + found[0], jpeg[start:])


def pdf(data, filters="/DCTDecode", colours="/DeviceRGB", bits=8, size=(WIDTH, HEIGHT), more=""):
    picture = f"/Subtype/Image/Width {size[0]}/Height {size[1]}/ColorSpace{colours}/BitsPerComponent {bits}"
    drawing = f"{size[0]} 0 0 {size[1]} 0 0 cm /I Do"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 %d %d]/Resources<</XObject<</I 4 0 R>>>>/Contents 5 0 R>>" % size,
        f"<<{picture}/Filter[{filters}]{more}/Length {len(data)}>>stream\n".encode() + data + b"\nendstream",
        f"<</Length {len(drawing)}>>stream\n{drawing}\nendstream".encode(),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF\n"


CODINGS = {
    "baseline": {},
    "restarts": {"restart_marker_blocks": 5},
    "progressive": {"progressive": True},
    "grey": {"mode": "L", "optimize": True},
}
HARMLESS = {
    "a later jfif": lambda jpeg: patched(jpeg, 11, b"\2"),
    "an unknown colour transform": lambda jpeg: jpeg[:2] + segment(0xEE, b"Adobe\0d\0\0\0\0\7") + jpeg[20:],
    "bytes between headers": lambda jpeg: jpeg[:20] + b"\0\0spare" + jpeg[20:],
    "a broken profile": lambda jpeg: jpeg[:20] + segment(0xE2, b"ICC_PROFILE\0\0\0x") + jpeg[20:],
    "no range of coefficients": lambda jpeg: re.sub(rb"(?s)(\xff\xda.{5,9}?)\0\x3f\0", rb"\1\0\0\0", jpeg),
    "bytes after all data": lambda jpeg: before_markers(jpeg, b"\xff[\xd0-\xd7\xc4\xd9]", b"spare" * 4),
    "zeros at the end": lambda jpeg: jpeg[:-2] + bytes(500) + END,
    "no end marker": lambda jpeg: jpeg[:-2],
    "its height last": lambda jpeg: with_height(jpeg, 0)[:-2] + segment(0xDC, HEIGHT.to_bytes(2)) + END,
}


def spoiled(jpeg):
    """Cut off, in each way that a file may then end, and with a stretch gone."""
    for share in (0.59, 0.75, 0.9):  # none is just between two scans, where a progressive JPEG may rightly end
        cut = int(share * len(jpeg))
        yield from (jpeg[:cut] + ending for ending in (b"", END, bytes(100_000), bytes(100_000) + END))
    yield jpeg[: len(jpeg) * 6 // 10] + jpeg[len(jpeg) * 8 // 10 :]


@pytest.mark.parametrize("coding", CODINGS)
@pytest.mark.parametrize("oddity", HARMLESS)
def test_a_harmless_oddity_changes_no_pixel_and_hides_no_damage(oddity, coding, capfd):
    clean = saved(**CODINGS[coding])
    odd = HARMLESS[oddity](clean)
    assert np.array_equal(decoded(odd), decoded(clean))
    assert np.abs(decoded(pdf(odd)).astype(int) - decoded(pdf(clean))).mean() < 0.5
    for jpeg in spoiled(odd):
        assert re.match("The JPEG (is damaged|does not give its height)", refusal(jpeg))
        assert "PDF is damaged" in refusal(pdf(jpeg))
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("lost", [1, 8, 99])
def test_whole_runs_between_restarts_are_missed_after_spare_bytes(lost):
    jpeg = HARMLESS["bytes after all data"](saved(**CODINGS["restarts"]))
    ends = [found.start() for found in re.finditer(b"\xff[\xd0-\xd7\xd9]", jpeg)]
    assert "damaged" in refusal(jpeg[: ends[20]] + jpeg[ends[min(20 + lost, len(ends) - 1)] :])


def test_a_jpeg_of_more_than_8_bits_or_no_height_says_so():
    deep = patched(saved(), frame_at(saved()) + 1, b"\xc1\0\x11\x0c")
    assert refusal(deep) == refusal(pdf(deep))
    assert "12-bit JPEG, which is not read: save it as an 8-bit" in refusal(deep)
    assert "does not give its height" in refusal(with_height(saved(), 65535))


@pytest.mark.parametrize("names", [b"RGB", b"Y"])
def test_a_lossless_jpeg_is_read_at_any_size(names):
    """Every sample is predicted exactly, in one bit, and so is mid-grey."""
    frame = struct.pack(">BHHB", 8, HEIGHT, WIDTH, len(names)) + b"".join(bytes((name, 0x11, 0)) for name in names)
    scan = bytes([len(names)]) + b"".join(bytes((name, 0)) for name in names) + b"\1\0\0"
    head = b"\xff\xd8" + segment(0xC3, frame) + segment(0xC4, b"\0\1" + bytes(16)) + segment(0xDA, scan)
    data = bytes(WIDTH * HEIGHT * len(names) // 8)
    for file in (head + data + END, pdf(head + data + END)):
        assert np.median(decoded(file, 40)) == 128


IN_A_PDF = {
    "height 65535": lambda jpeg: with_height(jpeg, 65535),
    "height 65535 after a comment": lambda jpeg: with_height(jpeg[:20] + segment(0xFE, b"feeder") + jpeg[20:], 65535),
    "height 0": lambda jpeg: with_height(jpeg, 0),
    "the height of the longest paper": lambda jpeg: with_height(jpeg, 4200),
    "a line break first": lambda jpeg: b"\r\n" + jpeg,
    "a line break last": lambda jpeg: jpeg + b"\r\n",
}


@pytest.mark.parametrize("oddity", IN_A_PDF)
def test_a_pdf_with_an_odd_jpeg_is_judged_unless_that_is_damaged(oddity, tmp_path):
    file = io.BytesIO()
    pillow().save(file, "JPEG")
    (tmp_path / "a.pdf").write_bytes(pdf(IN_A_PDF[oddity](file.getvalue()), size=pillow().size))
    assert marks(scanjudge.judge(tmp_path / "a.pdf")) == X_WINS
    with open_document(pdf(IN_A_PDF[oddity](saved()))) as document:
        picture = document.picture(1)
        for wanted in (160, 640):
            assert np.abs(picture.decode(wanted).astype(int) - decoded(pdf(saved()), wanted)).mean() < 0.5
    for jpeg in spoiled(IN_A_PDF[oddity](saved())):
        assert "PDF is damaged" in refusal(pdf(jpeg))


def rows(mode):
    return np.asarray(pillow().resize((WIDTH, HEIGHT)).convert(mode)).reshape(HEIGHT, -1)


LAYOUTS = {
    "colour": lambda: (rows("RGB"), {}),
    "grey": lambda: (rows("L"), {"colours": "/DeviceGray"}),
    "cmyk": lambda: (rows("CMYK"), {"colours": "/DeviceCMYK"}),
    "1 bit": lambda: (np.packbits(rows("1"), axis=1), {"colours": "/DeviceGray", "bits": 1}),
    "4 bits": lambda: (rows("L")[:, ::2] & 0xF0 | rows("L")[:, 1::2] >> 4, {"colours": "/DeviceGray", "bits": 4}),
    "16 bits": lambda: (rows("L").repeat(2, 1), {"colours": "/DeviceGray", "bits": 16}),
    "predicted": lambda: (
        np.pad(rows("RGB"), ((0, 0), (1, 0))),
        {"more": f"/DecodeParms[<</Predictor 15/Colors 3/Columns {WIDTH}>>]"},
    ),
}


def unended(data):
    stream = zlib.compressobj()
    return stream.compress(data) + stream.flush(zlib.Z_SYNC_FLUSH)


ENDINGS = {
    "no checksum": lambda data: zlib.compress(data)[:-4],
    "half a checksum": lambda data: zlib.compress(data)[:-2],
    "a line break for a checksum": lambda data: zlib.compress(data)[:-4] + b"\r\n",
    "zeros for a checksum": lambda data: zlib.compress(data)[:-4] + bytes(4),
    "no last block": unended,
    "no last block, and a line break": lambda data: unended(data) + b"\r\n",
    "no last block, and a checksum": lambda data: unended(data) + zlib.adler32(data).to_bytes(4),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_flate_picture_needs_every_row_and_no_more(layout):
    pixels, options = LAYOUTS[layout]()
    clean = zlib.compress(pixels.tobytes())
    expected = decoded(pdf(clean, "/FlateDecode", **options))
    for ending, write in ENDINGS.items():
        whole = write(pixels.tobytes())
        assert np.array_equal(decoded(pdf(whole, "/FlateDecode", **options)), expected), ending
        for short in (whole[: len(whole) // 2], write(pixels[: HEIGHT * 9 // 10].tobytes())):
            assert "PDF is damaged" in refusal(pdf(short, "/FlateDecode", **options)), ending
    flipped = patched(clean, len(clean) // 2, bytes([clean[len(clean) // 2] ^ 1]))
    assert "PDF is damaged" in refusal(pdf(flipped, "/FlateDecode", **options))


@pytest.mark.parametrize(("layout", "kept"), [("grey", 120), ("grey", 60), ("colour", 120), ("colour", 80)])
def test_part_of_a_picture_is_not_taken_for_a_shallower_one(layout, kept):
    pixels, options = LAYOUTS[layout]()
    assert "PDF is damaged" in refusal(pdf(unended(pixels[:kept].tobytes()), "/FlateDecode", **options))


@pytest.mark.parametrize("filters", ["", "/ASCII85Decode/FlateDecode"])
def test_a_picture_under_other_filters_needs_every_row(filters):
    data = rows("RGB").tobytes()
    data = base64.a85encode(zlib.compress(data)) + b"~>" if filters else data
    assert np.abs(decoded(pdf(data, filters)).astype(int) - rows("RGB").reshape(HEIGHT, WIDTH, 3)[..., ::-1]).mean() < 2
    assert "PDF is damaged" in refusal(pdf(data[: len(data) * 7 // 10], filters))


@pytest.mark.parametrize("xfa", [False, True])
def test_a_pdfs_form_fields_are_drawn_on_every_page_with_no_tint(xfa, capfd):
    file = io.BytesIO()
    canvas = Canvas(file, (90, 30))
    style = {"fillColor": white, "textColor": black, "borderWidth": 0}
    for _ in range(20):
        canvas.acroForm.textfield(value="X", x=0, y=0, width=30, height=30, fontSize=20, **style)
        canvas.acroForm.checkbox(checked=True, x=30, y=0, size=30, **style)
        canvas.acroForm.checkbox(checked=False, x=60, y=0, size=30, **style)
        canvas.showPage()
    if xfa:
        canvas.acroForm.extras["XFA"] = "(form)"
    canvas.save()
    with open_document(file.getvalue()) as document:
        for page in range(1, 21):
            fields = np.split(document.picture(page).decode(180), 3, axis=1)
            assert [field[10:-10, 10:-10].min() for field in fields] == [0, 0, 255]
    assert capfd.readouterr().err == ""


def chunk(name, body):
    return len(body).to_bytes(4) + name + body + zlib.crc32(name + body).to_bytes(4)


@pytest.mark.parametrize("at", [33, -12], ids=["before the pixels", "after them"])
@pytest.mark.parametrize(
    ("name", "head"), [(b"zTXt", b"Comment\0\0"), (b"iTXt", b"XML:com.adobe.xmp\0\1\0\0\0"), (b"iCCP", b"Printer\0\0")]
)
def test_a_png_is_read_however_large_its_text_or_profile(name, head, at):
    clean = saved("PNG")
    large = clean[:at] + chunk(name, head + zlib.compress(b"a" * 3_000_000)) + clean[at:]
    assert np.array_equal(decoded(large), cv2.imdecode(np.frombuffer(clean, np.uint8), cv2.IMREAD_COLOR))
    assert "damaged" in refusal(large[: len(large) // 2])


def test_a_pngs_clear_colour_is_still_paper():
    file = io.BytesIO()
    PIL.Image.new("P", (8, 8)).save(file, "PNG", transparency=0)
    assert decoded(file.getvalue()).min() == 255
