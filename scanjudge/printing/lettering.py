"""Names as a PDF can print them. It sets letters one by one from left to right, which does not suit every script."""

import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from bidi import get_display
from bidi.mirror import MIRRORED

from scanjudge.common.words import listed
from scanjudge.errors import ScanjudgeError, UsageError
from scanjudge.printing.fonts import MOST_FONT_BYTES, Fonts

_ARABIC = re.compile("[\u0620-\u064a\u066e-\u06d3\u0750-\u077f]")
_SHAPED = re.compile("[\u0700-\u074f\u0780-\u0dff\u0f00-\u109f\u1780-\u18af]")
"""Other scripts whose letters join or change places: Syriac, the Indic ones, Tibetan, Burmese, Khmer, Mongolian."""
_TAG = "\U000e01ee\U000e01ef"
"""Two marks that cling to a bracket. Reordering mirrors nothing: where they come out reversed, the bracket must be."""
_FORMS_THAT_FONTS_HAVE = {"use_unshaped_instead_of_isolated": True, "ARABIC LIGATURE ALLAH": False}


class Lettering:
    """The built-in font, and the event's own at `path` if it has one."""

    def __init__(self, path: Path | None) -> None:
        self.path, self._fonts = path, Fonts(path)

    def on_paper(self, text: str) -> str:
        """The letters in the order in which they stand on paper."""
        tagged = "".join(letter + _TAG * (letter in MIRRORED) for letter in self._joined(text) or text)
        return re.sub(f"{_TAG}|{_TAG[::-1]}(.)", lambda tag: MIRRORED.get(tag[1], ""), str(get_display(tagged)))

    def lacking(self, names: Iterable[str]) -> str | None:
        """What to tell the user if some names have a letter that no font has."""
        if lacking := [name for name in dict.fromkeys(names) if not self._has(self.on_paper(name))]:
            return (
                f"The font lacks letters for {listed(lacking, 5)}: "
                "add a TrueType font that has them (--font, or Add a font on the web page), "
                "or rename them in Latin, Greek or Cyrillic."
            )
        return None

    def notes(self, names: Iterable[str]) -> tuple[str, ...]:
        """A warning, if some names cannot be set as their script requires."""
        if odd := [name for name in dict.fromkeys(names) if _SHAPED.search(name) or self._joined(name) is None]:
            return (f"The letters of {listed(odd, 5)} print unjoined or misplaced: check the sheets, or rename them.",)
        return ()

    def _joined(self, text: str) -> str | None:
        """With Arabic letters in their joined forms; None if the font has no such forms."""
        if not _ARABIC.search(text):
            return text
        from arabic_reshaper import ArabicReshaper

        joined: str = ArabicReshaper(_FORMS_THAT_FONTS_HAVE).reshape(text)
        return joined if self._has(joined) else None

    def _has(self, text: str) -> bool:
        try:
            self._fonts.runs(text)
        except UsageError:
            return False
        return True


@contextmanager
def lettering(font: bytes | None) -> Iterator[Lettering]:
    """Raises UsageError for a font that cannot be used."""
    if font is None:
        yield Lettering(None)
        return
    if len(font) > MOST_FONT_BYTES:
        raise UsageError(f"The font is over {MOST_FONT_BYTES // 10**6} MB: give a smaller one.")
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "font.ttf")
        path.write_bytes(font)
        try:
            letters = Lettering(path)
        except ScanjudgeError as error:
            raise UsageError("That font cannot be used: give a TrueType (.ttf) file, not an .otf or .woff.") from error
        yield letters


def check_font(font: bytes) -> None:
    with lettering(font):
        pass
