"""The typefaces of a PDF. A letter that none of them has is an error, never a blank."""

import hashlib
import io
import unicodedata
from functools import cache
from pathlib import Path

import pymupdf_fonts
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from scanjudge.errors import ScanjudgeError, UsageError

MOST_FONT_BYTES = 100_000_000


@cache
def _built_in(bold: bool) -> TTFont:
    name = "notosbo" if bold else "notos"
    font = TTFont(name, io.BytesIO(pymupdf_fonts.myfont(name)))
    pdfmetrics.registerFont(font)
    return font


class Fonts:
    """Noto Sans, which has Latin, Greek and Cyrillic, and a user's TrueType font for whatever it lacks."""

    def __init__(self, extra: Path | None = None) -> None:
        self._extra = [_load(extra)] if extra else []

    def runs(self, text: str, bold: bool = False) -> list[tuple[str, str]]:
        """The text in pieces, each with the name of the font that has its letters."""
        runs: list[tuple[str, str]] = []
        for letter in " ".join(unicodedata.normalize("NFC", text).split()):
            font = next((f for f in (_built_in(bold), *self._extra) if f.face.charToGlyph.get(ord(letter))), None)
            if font is None and unicodedata.category(letter) == "Cf":  # invisible, such as a direction mark
                continue
            if font is None:
                raise UsageError(f"The font has no {letter!r}, for {text!r}: add a TrueType font that has it.")
            if runs and runs[-1][0] == font.fontName:
                runs[-1] = font.fontName, runs[-1][1] + letter
            else:
                runs.append((font.fontName, letter))
        return runs

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return sum(float(pdfmetrics.stringWidth(piece, name, size)) for name, piece in self.runs(text, bold))


def _load(path: Path) -> TTFont:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_FONT_BYTES)
        font = TTFont(hashlib.sha256(data).hexdigest()[:16], io.BytesIO(data))
    except Exception as error:  # the parser raises whatever a damaged table leads it to
        raise ScanjudgeError(f"Cannot use the font {path} ({error}): give a TrueType (.ttf) file.") from error
    font.face.name = f"User-{font.fontName}".encode()  # reportlab takes two fonts with one PostScript name for one
    pdfmetrics.registerFont(font)
    return font
