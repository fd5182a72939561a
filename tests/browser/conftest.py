from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from app.web.http.tokens import COOKIE
from tests.support.chromium import find_chromium, with_known_fonts
from tests.support.pages import DESKTOP, HOME_NETWORK_HOST, WATCH_TAPS

expect.set_options(timeout=20_000)

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-gpu"]
# The headless shell would round each letter's width to a pixel, which phones do not.
UNHINTED = "--font-render-hinting=none"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with sync_playwright() as playwright:
        names = f"--host-resolver-rules=MAP {HOME_NETWORK_HOST} 127.0.0.1"
        fonts = with_known_fonts(tmp_path_factory.mktemp("fonts"))
        chromium = playwright.chromium.launch(
            executable_path=find_chromium(), args=[*QUIET, UNHINTED, names], env=fonts
        )
        yield chromium
        chromium.close()


@pytest.fixture
def visitor(browser):
    """Opens a page in a browser of its own; with `token`, as the holder of that token.

    Any error in a page's console, or request to another site, fails the test. A test that causes errors on
    purpose names them in `expected`.
    """
    contexts, faults = [], []

    def visit(url, size=DESKTOP, token=None, expected=(), **options):
        options = {"reduced_motion": "reduce", "has_touch": size["width"] < 900, **options}
        context = browser.new_context(viewport=size, **options)
        contexts.append(context)
        context.add_init_script(WATCH_TAPS)
        if token:
            context.add_cookies(
                [{"name": COOKIE, "value": token, "domain": urlsplit(url).hostname, "path": "/"}]
            )

        def note(text):
            if not any(words in text for words in expected):
                faults.append(text)

        context.on("console", lambda message: message.type == "error" and note(message.text))
        context.on("weberror", lambda error: note(str(error.error)))
        context.on(
            "request",
            lambda request: urlsplit(request.url).netloc != urlsplit(url).netloc and note(request.url),
        )
        page = context.new_page()
        page.goto(url)
        if page.locator("#room").count():
            page.wait_for_selector("html[data-live]")
        return page

    yield visit
    seen = list(faults)
    for context in contexts:
        context.close()
    assert not seen
