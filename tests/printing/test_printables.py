import numpy as np
import pytest

from printables.make import FOLDER, choices, make
from tests.printing.pages import pictures, texts

CHOICES = dict(choices())
CURE = "out of date: run python printables/make.py"


def test_the_folder_holds_the_listed_files_and_no_others():
    assert {path.name for path in FOLDER.glob("*.pdf")} == CHOICES.keys(), CURE


@pytest.mark.parametrize("name", CHOICES)
def test_a_ready_pdf_is_what_would_be_printed_today(name):
    """By words and pixels, since another version of a library may write other bytes."""
    stored, fresh = (FOLDER / name).read_bytes(), make(CHOICES[name])
    if stored != fresh:
        assert texts(stored) == texts(fresh), CURE
        for old, new in zip(pictures(stored), pictures(fresh), strict=True):
            assert old.shape == new.shape and np.abs(old.astype(int) - new).max() <= 16, CURE
