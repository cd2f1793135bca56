# ruff: noqa: RUF001 (the page writes a true minus)
"""Whole matches of Chiamata in the page, and partners who show their cards."""

import pytest
from page_steps import (
    A_WHOLE_HAND,
    NARROWEST,
    PHONE,
    PLAY_BY_ITSELF,
    cards,
    deal,
    deal_to_friends,
    finish_hand,
    open_table,
    overlap,
    phase,
    press,
    sit,
)
from playwright.sync_api import expect
from table_fixtures import deck_of_five, plain_roster, seeded_deck, serving

from briscola_env.agents.registry import level_path

CHIAMATA = "Chiamata, for five"
# The seat after the dealer holds the ace and the two of swords, and the third the king.
DECK = deck_of_five("AS 2S", "", "KS")


def test_alone_through_a_thrown_in_hand_a_lone_call_the_review_and_the_list(visit):
    page = visit(seeded_deck(1), DECK, dealer=3, **PHONE)
    deal(page, CHIAMATA, "Single hand")
    expect(page.locator('[data-seat="4"] .bids-made')).to_have_text("Pass")
    page.keyboard.press("1")
    page.locator("#pass").tap()
    expect(page.locator(".result h2")).to_have_text("Everyone passes")
    press(page, "Next hand")
    expect(page.locator("#bid-A")).to_be_visible()
    expect(page.locator(".auction .primary")).to_have_count(0)
    assert (phase(page), page.locator(".match-facts").inner_text()) == ("your_turn", "Hand 1/1")

    page.keyboard.press("b")
    expect(page.locator(".bottom .bids-made")).to_have_text("Ace")
    phase(page)
    press(page, "Undo")
    phase(page)
    press(page, "Hint")
    expect(page.get_by_role("status")).to_contain_text(
        "Expert would bid the ace, and expects +1.5 game points."
    )
    expect(page.locator(".auction .primary")).to_have_id("bid-A")
    page.locator("#targets").tap()
    page.get_by_role("dialog").get_by_role("button", name="81 −0.5").tap()
    expect(page.locator("#call-S")).to_contain_text("Alone")
    phase(page)
    page.locator("#call-S").tap()
    expect(page.locator(".contract div > *")).to_have_text(["Called card", "Briscola: ", "Target 81 ×3"])
    expect(page.locator(".trump").get_by_role("img", name="swords")).to_be_visible()
    expect(page.locator(".bottom .role.secret")).to_have_text("Alone")
    finish_hand(page)
    expect(page.locator(".called")).to_have_text("Called card: two of swords. Briscola: swords.")
    expect(page.locator(".shares")).to_have_text("A lone caller −4, the others +1; ×3 for a target of 81.")
    expect(page.locator(".result h2")).to_have_text("East, North-east, North-west, and West share the match")
    page.locator("#sheet").tap()
    expect(page.locator("dialog tbody td")).to_have_text(["−12", "+3", "+3", "+3", "+3"])
    page.keyboard.press("Escape")

    page.locator(".result a[href*=review]").tap()
    expect(page.locator(".review .hand [data-card]")).to_have_count(40)
    expect(page.locator(".mistakes .swap").first).to_have_text("Bid the 2 at 81")
    page.locator(".mistakes button").first.tap()
    expect(page.locator(".comment")).to_contain_text("You bid the 2 at 81. Expert would bid the ace: +1.5")
    page.get_by_label("Thrown in").check()
    expect(page.locator(".review h2")).to_have_text("Thrown in")
    page.locator("#matches").tap()
    expect(page.locator(".history li.lost .hand-link")).to_have_text(["Thrown in0", "Hand 1 · Lost−12"])


@pytest.mark.slow
def test_friends_keep_the_secret_through_a_dropped_friend_and_a_restart(
    visit, tmp_path, roster, shuffler, problems
):
    with serving(tmp_path, roster, shuffler) as address:
        anna = visit(link=address)
        link = open_table(anna, "Anna", CHIAMATA, "Single hand", "Standard")
        bruno, carla = (
            sit(visit(DECK, link=link), name, seat) for seat, name in ((1, "Bruno"), (2, "Carla"))
        )
        expect(anna.locator(".place")).to_have_count(5)
        deal_to_friends(anna)
        anna.locator("#bid-K").click()
        expect(bruno.locator('[data-seat="4"] .bids-made')).to_have_text("Re")
        expect(bruno.locator("#bid-K")).to_be_disabled()
        for page in (bruno, carla):
            page.locator("#pass").click()
        anna.locator("#call-S").click()
        expect(carla.locator(".role")).to_have_text(["Caller", "Partner"])
        for page in (anna, bruno):
            expect(page.locator(".role")).to_have_text(["Caller"])
        for page, seat in ((anna, 3), (bruno, 2), (carla, 1)):
            expect(page.locator(f'[data-seat="{seat}"] .plate b')).to_have_text("Bot 1")
        bruno.close()
    with serving(tmp_path, roster, shuffler, int(address.rpartition(":")[2])):
        anna.locator("#hand-over-1").click()
        for page in (anna, carla):
            page.evaluate(PLAY_BY_ITSELF)
        expect(anna.locator(".sides-count tbody").first.locator("th")).to_contain_text(
            ["You", "Carla"], timeout=A_WHOLE_HAND
        )
        expect(carla.locator(".sides-count tbody").first.locator("th")).to_contain_text(["Anna", "You"])
        expect(carla.locator(".sides-count tbody").last.locator("th")).to_contain_text(["Bot 1", "Bot 2"])
        carla.close()
        anna.locator(".result a[href*=review]").click()
        expect(anna.locator(".guesses .holder")).to_contain_text("Carla")
        expect(anna.locator(".guesses tbody td").first).to_have_text("70")
        bruno = bruno.context.new_page()
        with bruno.expect_response("**/reviews/1") as review:
            bruno.goto(anna.url)
        bruno.get_by_role("slider").fill(str(review.value.json()["stood_in"][0]))
        expect(bruno.locator(".comment b")).to_have_text("The computer plays for you.")
        anna.close()
        bruno.close()
    problems[:] = [problem for problem in problems if "net::ERR_" not in problem]


def test_the_lobby_offers_a_hosts_checkpoint_at_its_own_table_alone(visit, tmp_path, shuffler):
    roster = plain_roster(f"pair={level_path('easy', 2)}", f"five={level_path('easy', 5)}")
    with serving(tmp_path, roster, shuffler) as address:
        page = visit(link=address)
        for size, own, other in ((2, "pair", "five"), (5, "five", "pair")):
            page.locator(f"#num_players-{size}").check()
            page.locator(f"#opponent-{own}").check()
            expect(page.locator(f"#opponent-{other}")).to_have_count(0)
        deal(page, "Two on two")
        expect(page.locator(".top .plate")).to_contain_text("Standard")


def test_a_partner_shows_the_last_three_cards(visit):
    page = visit(**NARROWEST)
    deal(page, "Two on two", "Partners show their cards")
    shown = []
    while len(shown) < 16:
        shown.append(len(cards(page, ".seat:not(.bottom)")))
        assert ("Partners now show their cards." in page.get_by_role("status").inner_text()) == (
            len(shown) == 15
        )
        page.keyboard.press("1" if phase(page) == "your_turn" else "Enter")
    assert (shown[:14], shown[14] in (2, 3), shown[15]) == ([0] * 14, True, 2)
    assert cards(page, ".seat:not(.bottom)") == cards(page, ".seat.top")
    expect(page.get_by_role("log")).to_contain_text("Your partner shows you the")
    first, second = page.locator(".top .card").all()
    assert (first.bounding_box()["width"] >= 44, overlap(first, second)) == (True, False)


def test_a_second_tap_on_a_winning_bid_calls_nothing_and_the_call_is_news_only_once(visit):
    page = visit(DECK, **PHONE)
    deal(page, CHIAMATA)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    box = page.locator("#bid-7").bounding_box()
    finger = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.touchscreen.tap(*finger)
    while not page.locator(".calls").count():
        page.clock.run_for(20)
    page.clock.run_for(500)
    page.touchscreen.tap(*finger)
    page.clock.run_for(500)
    assert (phase(page), page.locator(".calls").count()) == ("your_turn", 1)
    page.clock.resume()
    coins = page.locator(".calls button").first
    under = coins.bounding_box()
    assert 0 < finger[0] - under["x"] < under["width"] and 0 < finger[1] - under["y"] < under["height"]
    coins.click()  # a third tap, so soon in real time, might pass for a double one
    expect(page.get_by_role("status")).to_contain_text("You call the seven of coins.")
    page.reload()
    expect(page.get_by_role("log")).to_contain_text("You hold the")
    page.keyboard.press("1")
    assert phase(page) == "trick_over"
    expect(page.get_by_role("status")).not_to_contain_text("You call")
