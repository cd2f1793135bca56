from contextlib import closing

import pytest
from in_javascript import CHECKOUT, served
from playwright.sync_api import sync_playwright
from programs import program


@pytest.fixture(scope="module")
def browser():
    path = program("chromium-headless-shell", "chromium", "chromium-browser")
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])) as browser,
    ):
        yield browser


@pytest.fixture
def page(browser):
    """A page of Chromium, with the checkout's files at its base URL."""
    with served(CHECKOUT) as address, closing(browser.new_page(base_url=address)) as page:
        yield page
