"""examples/browser, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

WAIT = {"timeout": 30_000}


@pytest.fixture
def table(page):
    """The page at the person's first turn. It has no pauses, and keeps all that it says in `said`."""
    page.add_init_script("{ const wait = setTimeout; window.setTimeout = (then) => wait(then, 0); }")
    page.goto("/examples/browser/")
    expect(page.locator("#status")).to_have_text("Your turn.", **WAIT)
    page.evaluate("""() => {
        window.said = [];
        const keep = (changes) => said.push(...changes.map((change) => change.addedNodes[0]?.data ?? ""));
        new MutationObserver(keep).observe(document.getElementById("status"), { childList: true });
    }""")
    return page


def test_one_key_plays_a_whole_hand_and_each_trick_is_told(table):
    table.locator("#mine button").last.focus()
    for _ in range(20):
        table.wait_for_function("document.activeElement.matches('#mine [aria-disabled=false]')", polling=5)
        table.keyboard.press("Enter")
    expect(table.locator("#status")).to_have_text(re.compile("You win|You lose|A draw"), **WAIT)
    expect(table.locator("#deal")).to_be_focused()

    tricks = re.findall(r"(You|The computer) takes? the trick: (\d+)", " ".join(table.evaluate("said")))
    mine = sum(int(points) for taker, points in tricks if taker == "You")
    assert len(tricks) == 20
    assert table.inner_text("#points") == f"You {mine}, the computer {120 - mine}"
    assert table.inner_text("#status") == (
        "You win." if mine > 60 else "You lose." if mine < 60 else "A draw."
    )


def test_the_hint_names_a_card_and_gives_each_ones_chance(table):
    table.click("#hint")
    cards, hint = table.locator("#mine button").all_inner_texts(), table.inner_text("#status")
    assert re.match(r"Expert would play (..)\.", hint)[1] in cards
    assert re.findall(r"(..) \d+%", hint) == cards


def test_a_level_that_does_not_load_is_named_and_leaves_no_table(table):
    table.route("**/easy-v2-2p.safetensors", lambda route: route.fulfill(body="\n<!doctype html><p>Welcome"))
    table.select_option("#level", "easy")
    table.click("#deal")
    expect(table.locator("#status")).to_contain_text("easy-v2-2p.safetensors: this is a web page", **WAIT)
    expect(table.locator("#table")).to_be_hidden()

    table.select_option("#level", "standard")
    table.click("#deal")
    expect(table.locator("#status")).to_have_text("Your turn.", **WAIT)
