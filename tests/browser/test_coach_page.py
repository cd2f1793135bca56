"""The review, the list of matches and the personal record."""

import re

import pytest
from page_steps import PHONE
from playwright.sync_api import expect
from table_fixtures import MATCHES, deck_from, drawn_deck, play_hand, seeded_deck, table_with

from briscola_env.agents import load

SIDEWAYS = {**PHONE, "viewport": {"width": 640, "height": 360}}


def play(page, hands, actions=(), match=None, **options):
    """Plays so many hands of a match, by default a new one, through the routes, with the lowest card."""
    matches = re.sub(r"/(#.*)?$", MATCHES, page.url)
    match = match or page.request.post(matches, data=options).json()

    def act(action, **more):
        body = {"revision": match["revision"], "action": action, **more}
        return page.request.post(f"{matches}/{match['id']}", data=body).json()["match"]

    for action in actions:
        match = act(action)
    while match["hands_scored"] < hands:
        on_turn = match["phase"] == "your_turn"
        match = act("play", move=match["scene"]["hands"][0][0]) if on_turn else act("continue")
    return match


def go(page, place):
    page.evaluate("place => { location.hash = place }", place)


def deck_that(outcome):
    decks = map(seeded_deck, range(50))
    return next(deck for deck in decks if play_hand(table_with(deck)).match.wins[outcome == "loses"])


def out_of_sight(locator):
    assert locator.count() > 0
    return locator.evaluate_all(
        """all => all.filter(element => {
            const box = element.getBoundingClientRect();
            return box.left < 0 || box.right > innerWidth || box.top < 0 || box.bottom > innerHeight + 1;
        }).map(element => element.outerHTML)"""
    )


def test_a_review_says_why_and_keeps_its_place_when_the_language_changes(visit):
    page = visit(deck_from("AD KH 2C 4H 4C 5H 7S"), **PHONE)
    go(page, f"#/match/{play(page, 1)['id']}/review/1")
    why = "The ace of coins puts 11 points on a trick that the opponent can still take"
    page.locator(".mistakes button", has_text=why).tap()
    expect(page.locator(".status")).to_contain_text(why)
    assert not out_of_sight(page.locator(".status, .felt .card, .stepper"))
    size = "text => text.getScreenCTM().a * parseFloat(getComputedStyle(text).fontSize)"
    labels = page.locator(".graph text").evaluate_all(f"all => all.map({size})")
    assert min(labels) >= 12

    page.get_by_label("Swings").check()
    page.locator(".swings button:not(:has(.by-you))").first.tap()
    expect(page.locator(".status")).to_contain_text("Your chance goes from")
    expect(page.locator(".graph .swing")).to_have_count(page.locator(".swings li").count())
    own = page.locator(".graph .swing.by-you").first
    assert own.get_attribute("x1") == own.get_attribute("x2"), (
        "a mistake is a drop from the best move's chance"
    )
    place = page.get_by_role("slider").input_value()
    page.get_by_role("button", name="Settings").tap()
    page.get_by_label("Italiano").check()
    page.get_by_label("Francesi").check()
    page.keyboard.press("Escape")
    expect(page.locator(".status")).to_contain_text("La tua probabilità di vincere passa da")
    expect(page.get_by_role("slider")).to_have_value(place)
    page.get_by_label(re.compile("Errori")).check()
    expect(page.locator(".mistakes")).to_contain_text("Con l’asso di quadri metti 11 punti")


def test_a_tap_on_the_graph_shows_the_replay_and_the_arrows_step_it_after_any_tap(visit):
    page = visit(**PHONE)
    go(page, f"#/match/{play(page, 2)['id']}/review/1")
    slider = page.get_by_role("slider")
    for label in (re.compile("Swings"), "Hand 2"):
        page.get_by_label(label).tap()
        expect(page).to_have_url(re.compile("2$" if label == "Hand 2" else "1$"))
        expect(page.locator(".graph")).to_be_visible()
        page.keyboard.press("ArrowRight")
        expect(page.get_by_label(label)).to_be_checked()
    page.get_by_role("radio", name="Hand 1").tap()
    expect(slider).to_have_value("1")
    page.locator(".graph").tap()
    expect(slider).not_to_have_value("1")
    assert not out_of_sight(page.locator(".status, .felt .card, .stepper"))


def test_both_ways_back_from_a_review_keep_the_place_in_the_list(visit):
    page = visit(**PHONE)
    play(page, 1, ["hint"], best_of=1)
    for _ in range(12):
        play(page, 0)
    go(page, "#/matches")
    link = page.get_by_role("link", name="Review hand 1")
    for go_back in (page.go_back, page.get_by_role("link", name="Back to your matches").tap):
        link.tap()
        expect(page.locator(".graph")).to_be_visible()
        go_back()
        expect(link).to_be_in_viewport()
        expect(link).to_be_focused()
    go(page, "#/")
    expect(page.locator(".lobby")).to_be_visible()
    go(page, "#/matches")
    expect(page.locator(".history li").first).to_be_in_viewport()


def test_a_four_seat_replay_fits_a_phone_held_sideways(visit):
    page = visit(**SIDEWAYS)
    go(page, f"#/match/{play(page, 1, num_players=4)['id']}/review/1")
    page.locator(".mistakes button").first.tap()
    assert not out_of_sight(page.locator(".felt .card, .plate, .status, .stepper"))


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS])
def test_a_hint_says_why_beside_a_swap_button(visit, device):
    page = visit(deck_from("AD KH 2S 4H 4C 5H 7S"), **device)
    go(page, f"#/match/{play(page, 0, trump_exchange=True)['id']}")
    expect(page.locator(".match[aria-busy=false]")).to_be_visible()
    page.get_by_role("button", name="Hint").tap()
    expect(page.locator(".status")).to_contain_text("The swap turns the two of swords into the seven")
    assert not out_of_sight(page.locator(".status, .offers .button"))
    page.locator(".offers .button").tap()
    expect(page.locator(".bottom [data-card='7S']")).to_be_visible()


def test_the_list_marks_each_hand_and_the_record_counts_the_unassisted(visit, shuffler):
    page = visit(deck_that("wins"), **PHONE)
    play(page, 1, ["hint"], best_of=1)
    shuffler.fix(deck_that("loses"))
    lost = play(page, 1, best_of=1)
    shuffler.fix(drawn_deck())
    drawn = play(page, 2)
    won_second = drawn["wins"][0]
    go(page, "#/matches")
    expect(page.locator(".record tbody th")).to_have_text(["Standard"])
    expect(page.locator(".record td")).to_have_text([f"{won_second}", "1", f"{2 - won_second}", "0–1"])
    expect(page.locator(".record figure[aria-busy=false] rect")).to_have_count(3)
    expect(page.locator(".record figcaption")).to_contain_text("28.5 wins’ worth in your last 3 hands")
    judged = f"Judged by {load('expert').pinned}."
    expect(page.locator(".record figcaption")).to_contain_text(judged)

    page.get_by_role("button", name="Your record").tap()
    expect(page.locator(".record")).to_be_in_viewport(ratio=0.99)

    asked = []
    page.on("request", lambda sent: asked.append(sent.url))
    page.reload()
    expect(page.locator(".record rect")).to_have_count(3)
    expect(page.locator(".record figcaption")).to_contain_text(judged)
    assert not [url for url in asked if "given-away" in url], "the server keeps the figures"
    expect(page.locator(".history li").nth(1).locator(".hand-link.lost")).to_have_attribute(
        "href", f"#/match/{lost['id']}/review/1"
    )
    page.get_by_role("link", name="Review hand 2").click()
    expect(page.get_by_role("radio", name="Hand 2")).to_be_checked()


def test_the_chart_goes_by_when_each_hand_was_played(visit):
    page = visit(deck_that("wins"), deck_that("loses"))
    older = play(page, 0, best_of=1)
    play(page, 1, best_of=1)
    play(page, 1, match=older)
    go(page, "#/matches")
    expect(page.locator(".record figure[aria-busy=false] rect")).to_have_class(["lost", "won"])


@pytest.mark.parametrize("is_told", [True, False])
def test_a_match_deleted_elsewhere_leaves_no_dead_row(visit, problems, is_told):
    def delete(tab):
        tab.get_by_role("button", name="Delete").click()
        tab.get_by_role("dialog").get_by_role("button", name="Delete").click()

    page = visit()
    match = play(page, 0)
    go(page, "#/matches")
    expect(page.locator(".history li")).to_have_count(1)
    if is_told:
        tab = page.context.new_page()
        tab.goto(page.url)
        delete(tab)
    else:
        page.request.delete(re.sub(r"/#.*", f"{MATCHES}/{match['id']}", page.url))
        delete(page)
    expect(page.locator("main")).to_contain_text("no matches yet")
    assert is_told or "404" in problems.pop()


def test_a_damaged_match_and_one_whose_agent_is_gone_offer_no_resume(visit):
    def spoil(route):
        listed = route.fetch().json()
        (match,) = listed["matches"]
        damaged = {"id": "0", "started": match["started"], "damaged": True}
        route.fulfill(json={**listed, "matches": [{**match, "playable": False}, damaged]})

    page = visit(locale="it-IT")
    play(page, 0)
    page.route(f"**{MATCHES}", spoil)
    go(page, "#/matches")
    expect(page.locator(".history li")).to_contain_text(["non c’è più su questo server", "danneggiata"])
    expect(page.locator(".history").get_by_role("link")).to_have_count(0)
    expect(page.get_by_role("button", name="Elimina")).to_have_count(2)


def test_the_italian_guide_names_french_cards_as_the_table_does_and_back_closes_it(visit):
    page = visit(locale="it-IT")
    page.get_by_label("Francesi").check()
    go(page, "#/matches")
    expect(page.locator(".message")).to_be_visible()
    page.get_by_role("button", name="Guida").click()
    expect(page.locator("dialog .card-values")).to_contain_text("donna")
    expect(page.locator("dialog .suit-names li")).to_have_text(["quadri", "cuori", "fiori", "picche"])
    expect(page.locator("dialog figure").nth(1)).to_contain_text("se non è briscola")
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
