import re
from contextlib import closing

import pytest
from friend_clients import Friend, play_on
from page_steps import (
    A_WHOLE_HAND,
    DECK,
    NOTE_SOUNDS,
    PHONE,
    PLAY_BY_ITSELF,
    Held,
    cards,
    change_setting,
    deal_to_friends,
    fits_the_screen,
    open_table,
    overlap,
    phase,
    press,
    sit,
)
from playwright.sync_api import expect
from table_fixtures import MATCHES, TABLES, nginx_with, serving

from briscola_env.app.web.friends.invitation import Reach

MARKUP = "<b id=x>Dino</b>"
HOLDING_PROXY = """server {
    listen 127.0.0.1:PORT;
    location /games/briscola/ {
        proxy_pass ADDRESS/;
        proxy_set_header Host $http_host;
        proxy_ignore_headers X-Accel-Buffering;
        postpone_output 64k;
    }
}"""


@pytest.fixture
def pair(visit):
    """Anna, the host, and Bruno, against each other with the cards dealt. Anna leads."""

    def seat_them(**server):
        anna = visit(**server)
        bruno = sit(visit(DECK, link=open_table(anna, "Anna", "One on one", "Standard")), "Bruno", 1)
        deal_to_friends(anna)
        assert (phase(anna), phase(bruno)) == ("your_turn", "friend_turn")
        return anna, bruno

    return seat_them


def points(page):
    return [int(text) for text in page.locator(".tally b").all_inner_texts()]


@pytest.mark.slow
def test_four_friends_join_by_the_link_play_a_match_and_meet_for_a_rematch(visit, problems):
    anna = visit()
    link = open_table(anna, "Anna", "Single hand")
    expect(anna.locator(".invitation")).to_contain_text("The server listens only to this machine.")
    bruno, carla, dino = visit(link=link), visit(link=link, locale="it-IT", **PHONE), visit(link=link)
    dino.locator("#name").press_sequentially(MARKUP[:5])
    sit(bruno, "Bruno", 1)
    expect(bruno.get_by_role("status")).to_have_text("Waiting for the host to deal.")
    expect(dino.locator(".sides")).to_contain_text("Bruno")
    dino.keyboard.type(MARKUP[5:])  # another's arrival has left the field and its focus alone
    carla.locator("#name").fill("美咲")
    carla.keyboard.press("Enter")
    expect(anna.locator(".sides ul").first).to_contain_text("美咲")
    assert fits_the_screen(carla)
    dino.get_by_role("button", name="Sit here").and_(dino.locator("#sit-3")).dblclick()
    expect(anna.locator(".next-step")).to_contain_text("Everyone is here.")
    deal_to_friends(anna)

    everyone = [anna, bruno, carla, dino]
    assert len({card for page in everyone for card in cards(page, ".hand")}) == 12
    expect(bruno.locator(".plate b")).to_contain_text(["美咲", MARKUP, "Anna", "You"])
    expect(bruno.locator("#x, #hint, #undo, #cardsLeft")).to_have_count(0)
    late = visit(link=link)
    expect(late.locator(".message")).to_contain_text("seats nobody now")
    assert ["404" in problems.pop() for _ in range(2)] == [True, True]
    for page in everyone:
        page.evaluate(PLAY_BY_ITSELF)
    for page in everyone:
        expect(page.locator(".match")).to_have_attribute("data-phase", "match_over", timeout=A_WHOLE_HAND)
    assert points(anna) == points(carla) == points(bruno)[::-1] == points(dino)[::-1]
    assert sum(points(anna)) == 120

    press(bruno, "Play again")
    press(anna, "Join the rematch")
    expect(bruno.locator(".place b")).to_have_text(["Bruno", "Free seat", "Free seat", "Anna"])
    assert bruno.locator("#link").input_value() != link
    press(bruno, "Deal")
    phase(anna)
    rematch = anna.url
    anna.goto(link)
    for page in (anna, dino):
        press(page, "Join the rematch")
    expect(anna).to_have_url(rematch)
    expect(anna.locator(".bottom .card")).to_have_count(3)
    expect(dino.locator(".result")).to_contain_text("The rematch was dealt without you.")
    press(dino, "Play again")
    press(dino, "Close the table")
    dino.get_by_role("dialog").get_by_role("button", name="Close the table").click()
    expect(dino.locator(".lobby")).to_be_visible()
    carla.locator("#next").click()
    expect(carla.locator(".result")).to_contain_text("Il tavolo della rivincita è stato chiuso.")
    press(carla, "Gioca ancora")
    expect(carla.locator(".invitation")).to_be_visible()
    problems[:] = [problem for problem in problems if "404" not in problem]


def test_two_partners_play_the_computer_and_the_next_hand_waits_for_both(visit):
    anna = visit()
    anna.locator("#company-friends").check()
    for default in ("Two on two", "Expert"):
        expect(anna.get_by_label(default)).to_be_checked()
    carla = sit(visit(link=open_table(anna, "Anna", "Standard", "Cards left")), "Carla", 2)
    deal_to_friends(anna)
    press(carla, "Cards left")
    expect(carla.locator("dialog .card")).to_have_count(40)
    anna.locator(".bottom .card").first.click()
    expect(carla.locator("dialog .played")).to_have_count(2)
    press(carla, "Close")
    for page in (anna, carla):
        page.evaluate(PLAY_BY_ITSELF)
    expect(anna.locator(".result")).to_be_visible(timeout=A_WHOLE_HAND)
    press(anna, "Next hand")
    expect(anna.locator(".awaited")).to_contain_text("Carla")
    carla.locator(".result").get_by_role("link", name="Review").click()
    expect(carla.locator(".review .hand [data-card]")).to_have_count(12)
    expect(anna.locator(".absences")).to_contain_text("is reviewing a hand")
    carla.go_back()
    press(carla, "Next hand")
    expect(anna.locator(".match-facts")).to_contain_text("Hand 2")


def test_a_card_out_of_turn_and_a_seat_just_taken_get_words(visit, problems):
    anna = visit()
    link = open_table(anna, "Anna", "One on one")
    slow = visit(link=link)
    held = Held(slow)
    slow.route(
        "**/tables/*",
        lambda route: held.append(route) if route.request.method == "POST" else route.continue_(),
    )
    slow.locator("#name").fill("Carla")
    press(slow, "Sit here")
    bruno = sit(visit(DECK, link=link), "Bruno", 1)
    held[0].continue_()
    expect(slow.get_by_role("alert")).to_have_text("Someone has just taken that seat.")
    expect(slow.get_by_role("status")).to_have_text("Every seat is taken.")
    assert "409" in problems.pop()
    slow.close()

    deal_to_friends(anna)
    phase(bruno)
    bruno.keyboard.press("1")
    expect(bruno.get_by_role("alert")).to_have_text("It is not your turn yet.")
    anna.get_by_role("button", name="ace of cups").dblclick()
    expect(bruno.get_by_role("status")).to_have_text("Your turn")
    assert (cards(bruno, ".trick"), cards(bruno, ".bottom")) == (["AH"], ["4D", "5D", "KH"])


def test_a_move_whose_answer_is_slow_does_not_swallow_the_next(pair):
    anna, bruno = pair()
    held = Held(anna)
    anna.route("**/tables/*", lambda route: held.append(route.fetch()), times=1)
    press(anna, "ace of cups")
    press(bruno, "Re of cups")
    expect(anna.locator(".score .points")).to_have_text(["15", "0"])
    press(anna, "two of swords")
    expect(bruno.locator(".trick .card")).to_have_attribute("data-card", "2S")
    assert held[0].ok


def test_the_table_waits_for_someone_who_drops_out_until_the_computer_plays_for_them(pair):
    anna, bruno = pair()
    link = bruno.url
    bruno.goto("about:blank")
    press(anna, "ace of cups")
    expect(anna.locator(".absences")).to_contain_text("is away. The table waits.")
    press(anna, "Let the computer play")
    expect(anna.locator(".score .points")).to_have_text(["11", "0"])
    expect(anna.locator(".top .plate small")).to_have_text("Standard")
    bruno.goto(link)
    assert cards(bruno, ".bottom") == ["5D", "KH", "6C"]
    expect(bruno.locator(".missed")).to_contain_text(
        "While you were away the computer made one move for you."
    )
    expect(anna.locator(".top .plate small, .missed")).to_have_count(0)
    press(anna, "two of swords")
    expect(bruno.get_by_role("status")).to_have_text("Your turn")


def test_a_hand_that_the_computer_played_is_in_the_list_but_not_in_the_record(visit, address):
    bruno = visit(locale="it-IT", **PHONE)
    with closing(Friend(address, "Anna")) as anna:
        link = f"{address}/#/table/{anna.open_table(best_of=1)}"
        bruno.goto(link)
        sit(bruno, "Bruno", 2).goto("about:blank")
        anna.do("deal")
        anna.until(lambda state: state["phase"] != "waiting" and state["seats"][2]["away"])
        anna.do("hand_over", seat=2)
        play_on([anna])
    bruno.goto(link)
    expect(bruno.locator(".missed")).to_contain_text("Mentre eri via il computer ha fatto 10 mosse")
    bruno.locator(".result").get_by_role("link", name="Analisi").click()
    expect(bruno.locator(".balance")).to_contain_text("Il computer ha fatto 10 delle tue mosse.")
    expect(bruno.locator(".moments, .graph")).to_have_count(0)
    bruno.goto(f"{address}/#/matches")
    expect(bruno.locator(".history")).to_contain_text("Il computer ha giocato per te nella mano 1.")
    expect(bruno.locator(".record")).to_have_count(0)


def test_after_a_restart_both_pages_come_back_by_themselves(pair, tmp_path, roster, shuffler, problems):
    with serving(tmp_path, roster, shuffler) as address:
        anna, bruno = pair(link=address)
        press(anna, "ace of cups")
        expect(bruno.get_by_role("status")).to_have_text("Your turn")
    expect(anna.locator("#stalled")).to_have_text("Waiting for the server…")
    with serving(tmp_path, roster, shuffler, int(address.rpartition(":")[2])):
        expect(anna.locator("#stalled")).to_be_empty()
        press(bruno, "Re of cups")
        expect(anna.locator(".score .points")).to_have_text(["15", "0"])
        anna.close()
        bruno.close()
    problems[:] = [problem for problem in problems if "net::ERR_" not in problem]


def test_on_a_phone_deal_is_in_sight_and_a_long_name_leaves_the_face_up_card_clear(visit, address):
    anna = visit(locale="it-IT", **PHONE)
    table = open_table(anna, "Anna", "Normale").rpartition("/")[2]
    with closing(Friend(address, "W" * 24)) as partner:
        partner.join(table, 2)
        anna.locator(".seating h2").evaluate("heading => heading.scrollIntoView({ block: 'center' })")
        expect(anna.locator("#deal.primary")).to_be_in_viewport(ratio=1)
        deal_to_friends(anna)
        phase(anna)
        assert fits_the_screen(anna)
        assert not overlap(anna.locator(".top .plate"), anna.locator(".face-up"))


def test_the_waiting_room_says_who_is_away_or_gone_and_a_guest_deals_for_a_host_who_is_away(visit, address):
    bruno = visit()
    with closing(Friend(address, "Anna")) as anna:
        bruno.goto(f"{address}/#/table/{anna.open_table(num_players=2)}")
        sit(bruno, "Bruno", 1)
        anna.do("unseat", seat=1)
        expect(bruno.get_by_role("status")).to_have_text("Your seat has been freed.")
        sit(bruno, "Bruno", 1)
        anna.hang_up()
        expect(bruno.get_by_role("status")).to_have_text("\u2068Anna\u2069 is away.")
        press(bruno, "Deal")
        bruno.get_by_role("dialog").get_by_role("button", name="Deal").click()
        phase(bruno)
        anna.leave()
    expect(bruno.locator(".absences")).to_have_text(re.compile(r"^.Anna. has left for good"))


def test_a_closed_link_and_a_mistyped_one_each_say_so(visit, address, problems):
    page = visit()
    with closing(Friend(address, "Anna")) as anna, closing(Friend(address, "Carla")) as carla:
        link = f"{address}/#/table/{anna.open_table()}"
        carla.join(anna.table, 2)
        page.goto(link)
        sit(page, "Bruno", 1)
        carla.leave()
        expect(page.get_by_role("alert")).to_have_text("\u2068Carla\u2069 is no longer at the table.")
        anna.leave()
    expect(page.locator(".message")).to_contain_text("This table was closed")
    page.goto(link[:-1])
    expect(page.locator(".message")).to_contain_text("There is no table at this link")
    problems[:] = [problem for problem in problems if "404" not in problem]  # a page that polls gets two


def test_a_taken_name_is_forgotten_on_sitting_and_deleting_an_undealt_table_says_what_it_does(
    visit, problems
):
    anna = visit()
    bruno = visit(link=open_table(anna, "Anna"))
    bruno.locator("#name").fill("anna")
    bruno.locator("#sit-1").click()
    expect(bruno.get_by_role("alert")).to_contain_text("has that name already")
    assert "409" in problems.pop()
    assert sit(bruno, "Bruno", 1).locator("#notice").text_content() == ""
    for page, warning in ((bruno, "Your seat is freed."), (anna, "It closes for everyone")):
        page.locator("#matches").click()
        press(page, "Delete")
        expect(page.get_by_role("dialog")).to_contain_text(warning)


def test_the_turn_is_noticed_from_another_tab_which_says_so_once_the_table_is_left(pair, address, problems):
    anna, bruno = pair()
    icon = bruno.locator("link[rel=icon]")
    bruno.evaluate(NOTE_SOUNDS)
    change_setting(bruno, re.compile("Sounds"))
    bruno.wait_for_function("() => speaker.state === 'running'")
    bruno.evaluate("() => { Object.defineProperty(document, 'hidden', { value: true }) }")
    expect(icon).to_have_attribute("href", re.compile("icon.svg"))
    press(anna, "ace of cups")
    expect(bruno.get_by_role("status")).to_have_text("Your turn")
    assert (bruno.title(), bruno.evaluate("sounds")) == ("Your turn · Briscola", ["tone", "tone"])
    expect(icon).to_have_attribute("href", re.compile("^data:"))
    change_setting(bruno, "Italiano")
    expect(bruno).to_have_title("Tocca a te · Briscola")
    bruno.request.delete(f"{address}{MATCHES}/{bruno.url.rpartition('/')[2]}")
    expect(bruno.locator(".message")).to_contain_text("Hai lasciato questo tavolo.")
    expect(bruno).to_have_title("Briscola")
    problems[:] = [problem for problem in problems if "404" not in problem]


def test_a_press_on_next_hand_counts_though_a_friend_presses_meanwhile(visit, address):
    page = visit()
    table = open_table(page, "Anna", "Chiamata, for five", "Standard").rpartition("/")[2]
    with closing(Friend(address, "Bruno")) as bruno:
        bruno.join(table, 1)
        deal_to_friends(page)
        page.locator("#pass").click()
        bruno.do(
            "play", revision=bruno.until(lambda state: state["phase"] == "your_turn")["revision"], move="pass"
        )
        page.locator("#next").hover()
        page.mouse.down()
        bruno.do("continue", revision=bruno.until(lambda state: state["count"])["revision"])
        page.wait_for_timeout(300)  # for the news to reach the page
        page.mouse.up()
        expect(page.locator(".result")).to_have_count(0)


def test_after_the_restart_that_it_asks_for_the_waiting_room_has_the_new_link(
    visit, tmp_path, roster, shuffler, problems
):
    with serving(tmp_path, roster, shuffler, reach=Reach(port=7)) as address:
        anna = visit(link=address)
        link = open_table(anna, "Anna")
        expect(anna.locator("code")).to_have_text("briscola serve --host 0.0.0.0 --port 7")
    shared = "http://table.example:8000"
    with serving(tmp_path, roster, shuffler, int(address.rpartition(":")[2]), reach=Reach(shared)):
        expect(anna.locator("#link")).to_have_value(link.replace(address, shared))
        anna.close()
    problems[:] = [problem for problem in problems if "net::ERR_" not in problem]


def test_friends_play_under_a_path_of_a_proxy_that_holds_streams_back(visit, address, tmp_path):
    with nginx_with(HOLDING_PROXY.replace("ADDRESS", address), tmp_path) as port:
        folder = f"http://127.0.0.1:{port}/games/briscola"
        anna = visit(link=f"{folder}/#/")
        link = open_table(anna, "Anna", "One on one")
        assert link.startswith(f"{folder}/#/table/")
        with anna.expect_response("**/presence"):
            bruno = sit(visit(DECK, link=link), "Bruno", 1)
        deal_to_friends(anna)
        press(anna, "ace of cups")
        expect(bruno.get_by_role("status")).to_have_text("Your turn")
        for page in (anna, bruno):
            expect(page.locator("#stalled, .absences")).to_have_text(["", ""])
            page.close()


@pytest.mark.slow
def test_with_seven_tables_open_in_tabs_the_first_still_plays(visit, address):
    first = visit()
    with closing(Friend(address, "Bruno")) as bruno:
        table = open_table(first, "Anna", "One on one").rpartition("/")[2]
        for _ in range(6):
            other = first.request.post(address + TABLES, data={"name": "Anna"}).json()["id"]
            tab = first.context.new_page()
            with tab.expect_response("**/events"):
                tab.goto(f"{address}/#/table/{other}")
        bruno.join(table, 1)
        expect(first.locator(".next-step")).to_contain_text("Everyone is here.")
        deal_to_friends(first)
        assert phase(first) == "your_turn"


def test_a_host_who_deals_alone_is_asked_and_then_has_hints(visit):
    anna = visit()
    open_table(anna, "Anna", "Standard")
    press(anna, "Deal")
    anna.get_by_role("dialog").get_by_role("button", name="Deal").click()
    expect(anna.locator("#hint")).to_be_visible()
