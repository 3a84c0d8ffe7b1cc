import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pymupdf_fonts
import pytest
from fontTools.ttLib import TTFont

from scanjudge.common.shapes import Text
from scanjudge.printing.lettering import lettering
from scanjudge.printing.page import PdfPage
from scanjudge.printing.pdf import write_pdf
from tests.printing.pages import pictures


@pytest.mark.parametrize(
    ("name", "on_paper"),
    [
        ("Ada (7b)", "Ada (7b)"),
        ("אב גד", "דג בא"),
        ("אב 12", "12 בא"),
        ("אב (Bo Ek)", "(Bo Ek) בא"),
        ("אב 25.12.2026", "25.12.2026 בא"),
        ("אב 14:30", "14:30 בא"),
        ("Bo אב", "Bo בא"),
        ("Sara (שרה) 7", "Sara (הרש) 7"),
        ("אב [גד] (Bo)", "(Bo) [דג] בא"),
        ("Ann Lee \U0001fa77", "Ann Lee \U0001fa77"),
    ],
)
def test_right_to_left_names_are_turned(name, on_paper):
    with lettering(None) as letters:
        assert letters.on_paper(name) == on_paper


def test_arabic_letters_are_joined():
    with lettering(pymupdf_fonts.myfont("figo")) as letters:
        assert letters.on_paper("سارة") == "ةر\ufe8e\ufeb3"


def test_a_users_font_with_the_built_in_fonts_name_does_not_replace_it(tmp_path):
    """Each is printed by a new process, in which the user's font is the first to be loaded."""
    script = "import sys, pathlib, tests.printing.test_lettering as test; test.print_with(pathlib.Path(sys.argv[1]))"
    font = TTFont(io.BytesIO(pymupdf_fonts.myfont("figo")))
    font.save(tmp_path / "own.ttf")
    for record in font["name"].names:
        record.string = "NotoSans-Regular" if record.nameID == 6 else record.string
    font.save(tmp_path / "namesake.ttf")
    for name in ("own", "namesake"):
        subprocess.run(
            [sys.executable, "-c", script, tmp_path / f"{name}.ttf"], cwd=Path(__file__).parents[2], check=True
        )
    own, namesake = (pictures((tmp_path / f"{name}.pdf").read_bytes())[0] for name in ("own", "namesake"))
    assert own.min() == 0
    np.testing.assert_array_equal(own, namesake)


def print_with(font):
    page = PdfPage((100, 30), (Text((50, 15), "Ada Ελένη דנה", 8),))
    font.with_suffix(".pdf").write_bytes(write_pdf([page], "Names", font))
