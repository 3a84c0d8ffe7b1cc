"""What a person does in the browser."""

import re


def expect(subject):
    """Playwright's own, imported late so that a machine without it can still collect these tests and skip them."""
    from playwright import sync_api

    return sync_api.expect(subject)


def choose(page, button, files):
    with page.expect_file_chooser() as chooser:
        button.click()
    chooser.value.set_files([{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()])
    return chooser.value


def saved(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path().read_bytes()


def spot(page, id):
    return page.get_by_role("group", name="The board as read").get_by_role("button", name=re.compile(f"^{id}:"))


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def ready(page):
    """Wait out the moment after a decision in which the page takes no second one."""
    expect(page.locator("html")).not_to_have_class(re.compile("pausing"))


def press(page, key):
    ready(page)
    page.keyboard.press(key)


def double_tap(page, target):
    """Two taps on one point of the screen, as far apart as a hasty finger's, whatever is there by the second."""
    target.scroll_into_view_if_needed()
    ready(page)
    box = target.bounding_box()
    point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(*point)
    page.wait_for_timeout(120)
    page.touchscreen.tap(*point)
    ready(page)


def photograph(page, data, name="game.jpg"):
    return choose(page, page.get_by_role("button", name=re.compile("Photograph|Take another")), {name: data})


def open_tab(page):
    """Open a second tab of the same browser, on the last stored board."""
    tab = page.context.new_page()
    tab.goto(page.url)
    tab.locator("#resume").tap()
    return tab


def correct(page, id, mark):
    spot(page, id).tap()
    button(page.get_by_role("dialog"), mark).tap()
    expect(page.get_by_role("button", name=f"{id} is {mark}: take this back")).to_be_visible()


def verdict(page):
    return page.get_by_role("heading", level=1)
