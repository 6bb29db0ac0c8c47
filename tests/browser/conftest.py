import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.server import LiveServer

PATIENCE_MS = 15_000


@pytest.fixture(scope="module")
def browser():
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        if not chromium.find(playwright):
            give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
            give_up("No Chromium found. Put one on PATH, or name it in CHROMIUM.")
        # Playwright keeps an event loop running in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        expect.set_options(timeout=PATIENCE_MS)
        yield chromium.launch(playwright)


@pytest.fixture(scope="module")
def running():
    server = LiveServer()
    server.start()
    yield server
    server.stop()


@pytest.fixture
def server(running, transactional_db):
    return running


@pytest.fixture
def new_page(browser, server):
    """Opens a browser of its own, and fails the test on a script error or a breach of the page's policy."""
    contexts, errors = [], []

    def note(message):
        if message.type == "error" and not message.text.startswith(
            ("Failed to load", "htmx: htmx:error: Failed to fetch")
        ):
            errors.append(message.text)

    def open_page(device=chromium.LAPTOP):
        contexts.append(browser.new_context(base_url=server.url, **device))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", note)
        page.on("dialog", lambda asked: (errors.append(f"An unexpected {asked.type} prompt"), asked.accept()))
        page.on("pageerror", lambda error: errors.append(error.stack))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def sit(new_page, server):
    """A signed-in browser for one of the cast: a laptop for a GM, a phone for anyone else."""

    def open_page(seat, name="table", *args):
        page = new_page(chromium.LAPTOP if seat.look().is_gm else chromium.PHONE)
        cookies = seat.client.cookies.values()
        page.context.add_cookies([{"name": c.key, "value": c.value, "url": server.url} for c in cookies])
        page.goto(seat.url(name, *args))
        return page

    return open_page
