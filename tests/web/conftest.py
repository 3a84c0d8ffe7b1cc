import pytest

from tests.web.helpers import client_of, give_up, program, serving

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}


@pytest.fixture(scope="session")
def client():
    with serving() as server:
        yield client_of(server)


@pytest.fixture(scope="session")
def launch():
    """Starts a browser, with more flags."""
    path = program(*BROWSERS)
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        give_up("the browser tests need playwright: pip install playwright")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(executable_path=path, args=[*QUIET, *flags])


@pytest.fixture(scope="session")
def browser(launch):
    with launch() as chromium:
        yield chromium


@pytest.fixture
def visit(browser):
    """Opens an address in a browser of its own. The test fails on a script error, a breach of the content security
    policy, or a request to any other server.
    """
    contexts, faults = [], []

    def open_page(url, phone=False, browser=browser):
        contexts.append(browser.new_context(locale="en-GB", **(PHONE if phone else {})))
        page, own = contexts[-1].new_page(), ("/".join(url.split("/")[:3]), "data:", "blob:")
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def phone(visit, client):
    return visit(client.url, phone=True)
