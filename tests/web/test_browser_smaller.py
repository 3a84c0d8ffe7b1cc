"""A photo is sent at the size that the reader needs, and whole only if that is not enough."""

import io
from functools import cache

import cv2
import numpy as np
import PIL.Image
import pytest

from scanjudge.files.images import from_jpeg
from scanjudge.web import table
from tests.web.browsing import correct, expect, photograph, verdict
from tests.web.helpers import won_photo

TURNED = 0x0112


@cache
def large(*covered, margin=0):
    """Twelve megapixels, stored on its side as a phone does."""
    image = cv2.copyMakeBorder(from_jpeg(won_photo(*covered)), *[margin] * 4, cv2.BORDER_REPLICATE)
    image = cv2.resize(image, None, fx=(scale := 4000 / max(image.shape)), fy=scale)
    exif, file = PIL.Image.Exif(), io.BytesIO()
    exif[TURNED] = 6
    PIL.Image.fromarray(np.rot90(image[..., ::-1])).save(file, "JPEG", quality=97, exif=exif)
    return file.getvalue()


@pytest.fixture
def received(monkeypatch):
    """The files that reach the server."""
    files, page_in = [], table.page_in
    monkeypatch.setattr(table, "page_in", lambda data, *more: files.append(data) or page_in(data, *more))
    return files


def test_a_clear_photo_goes_small_and_upright_also_after_a_restart(phone, received):
    photograph(phone, large())
    expect(verdict(phone)).to_contain_text("X wins")
    [sent] = received
    assert len(sent) < len(large()) / 2
    assert from_jpeg(sent).shape[:2] == tuple(side * 2880 // 1600 for side in from_jpeg(won_photo()).shape[:2])
    phone.reload()
    phone.route("**/api/rule", lambda route: route.fulfill(status=410, body="{}"), times=1)
    correct(phone, "1,1", "O")
    assert received == [sent, sent]


def test_a_far_sheet_goes_whole(phone, received):
    photograph(phone, large(margin=500))
    expect(verdict(phone)).to_contain_text("X wins")
    assert received[1:] == [large(margin=500)]


def test_a_doubt_goes_whole_unless_the_server_takes_no_such_size(phone, received):
    def limited(route):
        sent.append(route.request.url)
        route.fulfill(status=413) if len(sent) == 2 else route.continue_()

    sent = []
    phone.route("**/api/judge?*", limited)
    photograph(phone, large("3,3"))
    expect(phone.get_by_role("region", name="What is in 3,3?")).to_be_visible()
    assert len(sent) == 3 and received[0] == received[1]


def test_what_the_browser_cannot_draw_goes_as_it_is(phone, received):
    file = b"\0\0\0\x18ftypheic" + bytes(2**20)
    photograph(phone, file, "photo.heic")
    expect(verdict(phone)).to_have_text("No verdict from this one")
    assert received == [file]
