"""What a person does on the page, for the browser tests."""

import time

from table_fixtures import MATCHES, deck_from

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
NARROWEST = {**PHONE, "viewport": {"width": 320, "height": 568}}
A_WHOLE_HAND = 600_000  # milliseconds, in several browsers on a busy machine
# The person holds AH 2S 7S, the opponent KH 4D 5D, AS is turned up, and 3C and 6C come next.
DECK = deck_from("AH KH 2S 4D 7S 5D AS 3C 6C")


def deal(page, *options):
    for option in options:
        page.get_by_label(option).check()
    page.locator("#deal").click()
    phase(page)


def phase(page):
    """Waits until the table is at rest."""
    return page.locator(".match[aria-busy=false]").get_attribute("data-phase")


def press(page, name):
    page.get_by_role("button", name=name).click()


def change_setting(page, label):
    page.locator("#settings").click()
    page.get_by_role("dialog").get_by_label(label, exact=True).check()
    page.locator("dialog .dialog-head button").click()
    page.get_by_role("dialog").wait_for(state="detached")


class Held(list):
    """Requests that wait, as on a slow link. Asking for one waits until the page has sent it."""

    def __init__(self, page):
        self._page = page

    def __getitem__(self, index):
        deadline = time.monotonic() + 30
        while len(self) <= index and time.monotonic() < deadline:
            self._page.wait_for_timeout(20)
        return super().__getitem__(index)


def hold(page, pattern, times=1):
    held = Held(page)
    page.route(pattern, lambda route: held.append(route), times=times)
    return held


def cards(page, where):
    phase(page)
    return page.locator(f"{where} [data-card]").evaluate_all("cards => cards.map(card => card.dataset.card)")


def finish_hand(page):
    """Plays the lowest card throughout, by keyboard."""
    for _ in range(41):
        key = {"your_turn": "1", "trick_over": "Enter"}.get(phase(page))
        if key is None:
            return
        page.keyboard.press(key)
    raise AssertionError("the hand does not end")


def fits_the_screen(page):
    return page.evaluate(
        """() => [...document.querySelectorAll("main :is(.card, .button, .plate, .trump)")]
            .map(element => element.getBoundingClientRect())
            .every(box => box.left >= 0 && box.right <= innerWidth)"""
    )


def overlap(first, second):
    one, other = first.bounding_box(), second.bounding_box()
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def open_table(page, name, *options):
    """Gives the link to send."""
    page.locator("#company-friends").check()
    page.locator("#name").fill(name)
    for option in options:
        page.get_by_label(option).check()
    page.locator("#open").click()
    return page.locator("#link").input_value()


def sit(page, name, seat):
    page.locator("#name").fill(name)
    page.locator(f"#sit-{seat}").click()
    page.locator(".place.own").wait_for()
    return page


def deal_to_friends(page):
    """Until the host's page has heard of a friend, Deal is plain, and asks whether to play alone."""
    page.locator("#deal.primary").click()


PLAY_BY_ITSELF = """() => {
    let playedAt;
    const play = () => {
        const { phase, revision } = document.querySelector(".match")?.dataset ?? {};
        if (phase !== "your_turn" || revision === playedAt) return;
        playedAt = revision;
        const first = (selector) => document.querySelector(selector);
        setTimeout(() => (first("#pass") ?? first(".bottom .card")).click());
    };
    new MutationObserver(play).observe(document.body, { subtree: true, attributeFilter: ["data-revision"] });
    play();
}"""
"""Has a page pass or click its lowest card whenever its turn comes, sparing the tests a call."""


NOTE_SOUNDS = """() => {
    window.sounds = [];
    AudioBufferSourceNode.prototype.start = () => sounds.push("rustle");
    Object.assign(OscillatorNode.prototype, { start: () => sounds.push("tone"), stop() {} });
    window.AudioContext = class extends AudioContext {
        constructor() { super(); window.speaker = this; }
    };
}"""
"""Lists what the page would play in `sounds`."""


def finish_through_the_routes(page, address):
    path = f"{address}{MATCHES}/{page.url.rpartition('/')[2]}"
    match = page.request.get(path).json()
    while not match["count"]:
        is_on_turn = match["phase"] == "your_turn"
        action = {"action": "play", "move": match["scene"]["hands"][0][0]} if is_on_turn else {}
        body = {"revision": match["revision"], "action": "continue", **action}
        match = page.request.post(path, data=body).json()["match"]
    page.reload()
