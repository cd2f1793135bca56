"""Each language on a phone, upright and sideways."""

import pytest
from page_steps import DECK, PHONE, deal, overlap, phase
from playwright.sync_api import expect
from table_fixtures import MATCHES

UPRIGHT = [(320, 568), (360, 640)]
SIDEWAYS = [(667, 320), (844, 390)]

CUT_TEXTS = """() => {
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const cut = [];
    while (walker.nextNode()) {
        const { parentElement, data } = walker.currentNode;
        if (!data.trim() || parentElement.closest(".for-reader")) continue;
        if (getComputedStyle(parentElement).clipPath !== "none") continue; // for screen readers alone
        const range = new Range();
        range.selectNode(walker.currentNode);
        const text = range.getBoundingClientRect();
        for (let frame = parentElement; frame && text.width; frame = frame.parentElement) {
            const { overflowX, position } = getComputedStyle(frame);
            const box = frame.getBoundingClientRect();
            const confines = overflowX !== "visible" || frame.matches(".button, .panel, .result");
            if (confines && (text.left < box.left - 0.5 || text.right > box.right + 0.5)) cut.push(data);
            if (position === "fixed") break;
        }
    }
    return [...new Set(cut)];
}"""


def faults(page):
    found = []
    for width, height in UPRIGHT + SIDEWAYS:
        page.set_viewport_size({"width": width, "height": height})
        found += [f"{text} is cut at {width}" for text in page.evaluate(CUT_TEXTS)]
        if page.locator(".advises").count():
            covers = page.locator(".status, .offers .button").all()
            for part in (".top-card", ".face-up", ".stock .trump", ".bottom .hand", "#cardsLeft"):
                if any(overlap(cover, page.locator(part)) for cover in covers):
                    found.append(f"the hint covers {part} at {width}")
    return found


def finish_through_the_routes(page, address):
    path = f"{address}{MATCHES}/{page.url.rpartition('/')[2]}"
    match = page.request.get(path).json()
    while not match["count"]:
        is_on_turn = match["phase"] == "your_turn"
        action = {"action": "play", "move": match["scene"]["hands"][0][0]} if is_on_turn else {}
        body = {"revision": match["revision"], "action": "continue", **action}
        match = page.request.post(path, data=body).json()["match"]
    page.reload()


@pytest.mark.parametrize("locale", ["en", "it", "es"])
def test_no_word_is_cut_and_a_hint_covers_no_card(visit, address, shuffler, locale):
    page = visit(DECK, locale=locale, **PHONE)
    page.locator("#exchange").check()
    found = faults(page)
    for seats, dealer in ((2, 1), (4, 1)):
        shuffler.fix(DECK, dealer=dealer)
        page.get_by_role("link", name="Briscola").click()
        page.locator(f"#num_players-{seats}").check()
        deal(page)
        page.locator("#hint").click()
        expect(page.locator(".advises")).to_be_visible()
        found += faults(page)
    finish_through_the_routes(page, address)
    assert phase(page) == "hand_over"
    assert found + faults(page) == []
