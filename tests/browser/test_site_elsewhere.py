"""A hand on the site in Firefox and in WebKit, which iPhones have, with the server gone."""

import os
import subprocess
from contextlib import contextmanager

import pytest
from in_javascript import served
from page_steps import PLAY_BY_ITSELF
from programs import program
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from briscola_env.app.site.files import site_files
from briscola_env.app.site.folder import write_site

pytestmark = pytest.mark.slow
PATIENCE = 240


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as browser:
        yield browser


@contextmanager
def webkit():
    """It has no headless mode, so it gets a screen of its own."""
    driver, command = program("WebKitWebDriver"), [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "GDK_BACKEND": "x11",
            }
            with webdriver.WebKitGTK(service=webdriver.WebKitGTKService(driver, env=environment)) as browser:
                yield browser
        finally:
            screen.terminate()


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_hand_with_a_hint_a_reload_and_its_review(start, tmp_path):
    def until(script):
        return WebDriverWait(browser, PATIENCE, 0.2).until(
            lambda _: browser.execute_script(f"return {script}")
        )

    def text_of(selector):
        return until(f"document.querySelector('{selector}')?.textContent")

    def click(selector):
        until(f"[document.querySelector('{selector}')].some((found) => found && !found.click())")

    def reopen():  # WebDriver's own reload would pass the service worker by
        link = browser.current_url
        browser.get("about:blank")
        browser.get(link)

    write_site(tmp_path / "briscola", site_files())
    with start() as browser:
        browser.set_window_size(500, 700)
        with served(tmp_path) as address:
            browser.get(f"{address}/briscola/")
            preferences = '{"pauses": 0.002, "language": "en"}'
            browser.execute_script(f"localStorage['briscola-preferences'] = '{preferences}'")
            until("Boolean(navigator.serviceWorker.controller)")
        reopen()
        for choice in ("#opponent-expert", "#deal", ".match[aria-busy=false] #hint"):
            click(choice)
        assert "Expert would play" in text_of(".status.advises")
        reopen()
        text_of(".assisted")
        browser.execute_script(f"({PLAY_BY_ITSELF})()")
        assert int(text_of(".tally b")) + int(text_of(".tally + .tally b")) == 120
        click(".result a[href*=review]")
        assert "50%" in text_of(".graph")
