"""The main flows in Firefox, through WebDriver: Playwright drives only a build of its own."""

from contextlib import closing

import pytest
from friend_clients import Friend
from page_steps import DECK, PLAY_BY_ITSELF
from programs import program
from selenium import webdriver
from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from table_fixtures import deck_of_five, serving

PATIENCE = 120


class Firefox(webdriver.Firefox):
    def find(self, selector):
        return self.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((element) => element.textContent)"
        return self.execute_script(script, selector)

    def use(self, selector, action):
        # The page may draw itself again between finding an element and using it, or ignore taps for a moment.
        passing = [StaleElementReferenceException, ElementClickInterceptedException]
        wait = WebDriverWait(self, PATIENCE, 0.1, passing)
        return wait.until(lambda _: [action(self.find(selector))])[0]

    def click(self, selector):
        self.use(selector, lambda element: element.click())

    def wait_for_text(self, selector, text):
        WebDriverWait(self, PATIENCE, 0.1).until(lambda _: text in "".join(self.texts(selector)))

    def wait_for_phase(self, phase):
        self.find(f".match[aria-busy=false][data-phase={phase}]")

    def play_by_itself(self):
        self.execute_script(f"({PLAY_BY_ITSELF})()")

    def visit(self, address):
        self.get(f"{address}/static/icon.svg")
        self.execute_script(
            "localStorage['briscola-preferences'] = '{\"pauses\": 0.02, \"waitForTap\": true}'"
        )
        self.get(address)


@pytest.fixture(scope="module")
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    options.set_preference("intl.accept_languages", "en")
    with Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as browser:
        browser.set_window_size(900, 700)
        browser.implicitly_wait(PATIENCE)
        yield browser


def test_a_hand_alone_with_a_hint_an_undo_and_its_review(firefox, address, shuffler):
    shuffler.fix(DECK)
    firefox.visit(address)
    firefox.click("#deal")
    firefox.wait_for_phase("your_turn")
    firefox.click("#hint")
    firefox.wait_for_text(".status", "Expert would play")
    firefox.click("#card-AH")
    firefox.wait_for_phase("trick_over")
    firefox.click("#undo")
    firefox.wait_for_phase("your_turn")
    assert len(firefox.texts(".bottom .card")) == 3
    firefox.click("#settings")
    firefox.click("#waitForTap")
    firefox.refresh()
    firefox.play_by_itself()
    firefox.wait_for_phase("hand_over")
    assert sum(map(int, firefox.texts(".tally b"))) == 120
    firefox.click(".result a[href*=review]")
    assert firefox.use(".review .felt", lambda felt: felt.rect["height"]) > 200
    assert len(firefox.texts(".review .hand [data-card]")) == 6


def test_a_host_plays_a_friend_through_a_reload_and_a_restart(firefox, tmp_path, roster, shuffler):
    shuffler.fix(DECK)
    with serving(tmp_path, roster, shuffler) as address, closing(Friend(address, "Bruno")) as bruno:
        firefox.visit(address)
        firefox.click("#company-friends")
        firefox.use("#name", lambda field: field.send_keys("Anna"))
        for choice in ("#num_players-2", "#best_of-1", "#open"):
            firefox.click(choice)
        bruno.join(firefox.use("#link", lambda field: field.get_property("value")).rpartition("/")[2], 1)
        firefox.wait_for_text(".next-step", "Everyone is here.")
        firefox.click("#deal")
        firefox.wait_for_phase("your_turn")
        firefox.refresh()
        firefox.click("#card-AH")
        bruno.until(lambda state: state["phase"] == "your_turn")
        bruno.do("play", **bruno.lowest_move())
        firefox.wait_for_text(".score .ours .points", "11")
    firefox.wait_for_text("#stalled", "Waiting for the server")
    with serving(tmp_path, roster, shuffler, int(address.rpartition(":")[2])):
        firefox.wait_for_text(".absences", "is away")
        firefox.click("#hand-over-1")
        firefox.play_by_itself()
        firefox.wait_for_phase("match_over")
    assert sum(map(int, firefox.texts(".tally b"))) == 120


def test_a_match_of_chiamata(firefox, address, shuffler):
    shuffler.fix(deck_of_five("AS", "", "KS"))
    firefox.visit(address)
    for choice in ("#num_players-5", "#hands-1", "#deal", "#bid-K", ".match[aria-busy=false] #call-S"):
        firefox.click(choice)
    firefox.find(".contract")
    firefox.click("#settings")
    firefox.click("#waitForTap")
    firefox.refresh()
    firefox.play_by_itself()
    firefox.wait_for_phase("match_over")
    assert firefox.texts(".sides-count .role") == ["Caller", "Partner"]
    firefox.click(".result a[href*=review]")
    firefox.find(".guesses")
    assert len(firefox.texts(".review .hand [data-card]")) == 40
