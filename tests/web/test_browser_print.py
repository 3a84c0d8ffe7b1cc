"""The print page, when a choice or the connection goes wrong."""

import pytest

from tests.web.browsing import button, expect


@pytest.fixture
def page(visit, client):
    page = visit(f"{client.url}/print", phone=True)
    expect(page.get_by_role("img", name="The sheet for Hex")).to_be_visible()
    page.get_by_text("More choices").tap()
    return page


def test_an_error_goes_with_the_choice_that_caused_it(page):
    page.get_by_label("Game").first.select_option("poly-join")
    page.get_by_label("Segments").fill("7")
    button(page, "Download the PDF").tap()
    expect(page.get_by_role("alert")).to_contain_text("segments")
    expect(page.locator("#no-preview")).to_contain_text("segments")
    expect(button(page, "Try again")).to_be_hidden()
    page.get_by_label("Segments").fill("12")
    expect(page.get_by_role("img", name="The sheet for Poly Join")).to_be_visible()
    expect(page.get_by_role("alert")).to_be_hidden()
    expect(page.locator("#no-preview")).to_be_empty()


@pytest.mark.parametrize("fail", [lambda route: route.abort(), lambda route: route.fulfill(status=502, body="<p>")])
def test_a_preview_that_failed_is_tried_again(page, fail):
    page.route("**/api/preview.png?*", fail, times=1)
    page.get_by_label("Size").first.select_option("4")
    expect(page.locator("#no-preview")).to_have_text("The server sent no preview: check the connection, and try again.")
    button(page, "Try again").tap()
    expect(page.get_by_role("img", name="The sheet for Hex, size 4")).to_have_js_property("naturalWidth", 1200)
    expect(page.locator("#no-preview")).to_be_empty()


def test_sheets_that_differ_download_under_different_names(page):
    def name():
        with page.expect_download() as download:
            button(page, "Download the PDF").tap()
        return download.value.suggested_filename

    names = [name()]
    page.get_by_label("Game").first.select_option("poly-join")
    page.get_by_label("Size").first.select_option("5")
    for field, value in (("Seed", "1"), ("Seed", "2"), ("Segments", "8")):
        page.get_by_label(field).first.fill(value)
        names.append(name())
    assert names == [
        "hex-5-a4.pdf",
        "poly-join-5-seed1-a4.pdf",
        "poly-join-5-seed2-a4.pdf",
        "poly-join-5-seed2-segments8-a4.pdf",
    ]
