import json
import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from table_fixtures import FixedShuffler, plain_roster, serving

DESKTOP = {"width": 900, "height": 620}
# The shell comes first because it opens a profile far sooner.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")
PATIENCE = 90_000  # milliseconds, for a busy machine

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, CHROMIUMS)), playwright.chromium.executable_path)
        if not Path(path).exists():
            stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
            stop("no Chromium: put one on PATH, or run `playwright install chromium`")
        with closing(playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])) as browser:
            yield browser


@pytest.fixture(scope="module")
def shuffler():
    return FixedShuffler()


@pytest.fixture(scope="module")
def roster():
    return plain_roster()


@pytest.fixture(scope="module")
def address(tmp_path_factory, roster, shuffler):
    with serving(tmp_path_factory.mktemp("data"), roster, shuffler) as address:
        yield address


@pytest.fixture
def problems():
    """Console errors and requests to other hosts. A test that provokes one takes it out."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def visit(browser, address, shuffler, problems):
    """Opens the page in a new browser profile, on a server that will deal these decks."""
    contexts = []

    def open_page(*decks, dealer=-1, wait_for_tap=True, pauses=0.02, link=address, **device):
        shuffler.fix(*decks, dealer=dealer)
        origin = link.partition("/#")[0]
        preferences = {
            "name": "briscola-preferences",
            "value": json.dumps({"pauses": pauses, "waitForTap": wait_for_tap, "sounds": False}),
        }
        context = browser.new_context(
            storage_state={"origins": [{"origin": origin, "localStorage": [preferences]}]},
            **{"viewport": DESKTOP, "reduced_motion": "reduce", "locale": "en-GB", **device},
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("console", lambda message: message.type == "error" and problems.append(message.text))
        context.on("weberror", lambda error: problems.append(error.error))
        context.on("request", lambda sent: sent.url.startswith(f"{origin}/") or problems.append(sent.url))
        page = context.new_page()
        page.goto(link)
        return page

    yield open_page
    for context in contexts:
        context.close()
