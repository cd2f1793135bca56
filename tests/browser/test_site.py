"""The table with no server, from a plain file server and under a path, in Chromium."""

import json
import re
import time
from urllib.parse import urlsplit

import pytest
from in_javascript import served
from page_steps import PLAY_BY_ITSELF, change_setting, deal, phase
from playwright.sync_api import expect

from briscola_env.app.site import files
from briscola_env.app.site.folder import write_site
from briscola_env.game.replay import from_record

PATH = "games/briscola"
# The same deals in every run, at the quickest pace. Where storage is denied, the pace stays as it is.
PREPARE = """{
    let state = 1;
    Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
    try { localStorage["briscola-preferences"] ??= '{"pauses": 0.002, "waitForTap": true}'; } catch {}
}"""


@pytest.fixture
def folder(tmp_path):
    write_site(tmp_path / PATH, files.site_files())
    return tmp_path


@pytest.fixture
def profile(browser, problems):
    contexts = []

    def new_profile(**options):
        context = browser.new_context(reduced_motion="reduce", locale="en-GB", **options)
        contexts.append(context)
        context.add_init_script(PREPARE)
        context.on("weberror", lambda error: problems.append(error.error))
        context.on(
            "request", lambda sent: urlsplit(sent.url).hostname == "127.0.0.1" or problems.append(sent.url)
        )
        return context

    yield new_profile
    for context in contexts:
        context.close()


def opened(context, link):
    page = context.new_page()
    page.goto(link)
    return page


def wait_until(page, script):
    """Unlike `wait_for_function`, this waits for the promise that the script gives."""
    for _ in range(1200):
        if page.evaluate(script):
            return
        time.sleep(0.1)
    raise AssertionError(f"never true: {script}")


def wait_until_kept(page):
    wait_until(page, "Boolean(navigator.serviceWorker.controller)")


def play_out(page, until):
    """The first card at every turn, with no call for each. A hand that counts for nobody is dealt again."""
    onward = "#go-on" if until == "hand_over" else "#go-on, [data-phase=hand_over] #next"
    page.evaluate(f"""() => {{
        ({PLAY_BY_ITSELF})();
        const goOn = () => document.querySelector(".match[aria-busy=false] :is({onward})")?.click();
        window.goingOn ??= setInterval(goOn, 5);
    }}""")
    page.locator(f".match[aria-busy=false][data-phase={until}]").wait_for(timeout=240_000)


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the game record").click()
    return [from_record(json.loads(line)) for line in download.value.path().read_text().splitlines()]


def test_the_first_hand_needs_under_1_mb_and_has_its_help_and_its_review(folder, profile):
    context, asked = profile(service_workers="block"), []
    context.on("request", lambda sent: asked.append(urlsplit(sent.url).path))
    with served(folder) as address:
        page = opened(context, f"{address}/{PATH}/index.html#/table/abc")
        deal(page, "Single hand")
        assert any("standard-2p" in path for path in asked)
        assert sum((folder / path[1:]).stat().st_size for path in asked) < 1_000_000

        page.locator("#hint").click()
        expect(page.locator(".status")).to_contain_text("Expert would play")
        assert len(re.findall(r"\d+%", page.locator(".bottom").inner_text())) == 3
        page.locator(".bottom .card").first.click()
        expect(page.locator(".match")).to_have_attribute("data-phase", "trick_over")
        page.reload()
        page.locator("#undo").click()
        expect(page.locator(".bottom .card")).to_have_count(3)
        expect(page.locator(".assisted")).to_be_visible()
        play_out(page, "match_over")
        points = [int(text) for text in page.locator(".tally b").all_inner_texts()]
        assert [list(match.points) for match in downloaded(page)] == [points]

        page.locator(".result a[href*=review]").click()
        page.locator(".graph").wait_for(timeout=120_000)
        expect(page.locator(".mistakes li").first).to_contain_text("%")
        expect(page.locator(".review .hand [data-card]")).to_have_count(6)
        expect(page.get_by_text("Swings")).to_have_count(0)
        page.locator("#guide").click()
        expect(page.get_by_role("dialog")).to_contain_text("Expert plays here without its search")
        page.keyboard.press("Escape")
        page.get_by_role("link", name="Briscola").click()
        page.locator("#deal").wait_for()
        expect(page.get_by_text("friends")).to_have_count(0)


@pytest.mark.slow
def test_after_one_visit_every_table_plays_offline(folder, profile):
    context = profile()
    with served(folder) as address:
        page = opened(context, f"{address}/{PATH}/")
        wait_until_kept(page)
    context.set_offline(True)
    context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.close()
    page = opened(context, f"{address}/{PATH}/index.html?from=home")
    manifest = page.evaluate("fetch(document.querySelector('[rel=manifest]').href).then((got) => got.json())")
    wanted = [icon["src"] for icon in manifest["icons"]]
    wanted += [f"levels/{path.name}" for path in (folder / PATH / "levels").iterdir()]
    fetch_all = "paths => Promise.all(paths.map((path) => fetch(path).then(({ ok }) => ok)))"
    assert page.evaluate(fetch_all, wanted) == [True] * 11

    page.locator("#num_players-4").check()
    page.locator("#opponent-expert").check()
    deal(page, "Single hand", "Partners show their cards")
    play_out(page, "match_over")

    page.goto(f"{address}/{PATH}/")
    deal(page, "Chiamata, for five", "5 hands")
    page.locator("#hint").click()
    expect(page.locator(".status small")).to_have_text(re.compile(r"^Expert would [\w ]+\.$"))
    play_out(page, "match_over")
    assert downloaded(page)[-1].over
    page.locator(".result a[href*=review]").click()
    expect(page.locator(".review .hand [data-card]")).to_have_count(40)
    expect(page.locator(".overview p")).to_have_count(0)

    page.locator("#matches").click()
    expect(page.locator(".history li")).to_have_count(2)
    expect(page.locator(".record figcaption")).to_contain_text("Judged by expert-v", timeout=120_000)


@pytest.mark.slow
def test_a_new_version_waits_for_all_its_files_and_for_each_tabs_hand_to_end(folder, profile, monkeypatch):
    main, sources = "app/web/static/js/main.js", dict(files._sources())
    monkeypatch.setattr(files, "_sources", lambda: sources | {main: sources[main] + b"window.isNew = true;"})
    newer = files.site_files()
    install = """async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        while (registration.installing) await new Promise((resolve) => setTimeout(resolve, 50));
        return Boolean(registration.waiting);
    }"""
    context = profile()
    with served(folder) as address:
        page = opened(context, f"{address}/{PATH}/")
        deal(page, "Best of 3")
        wait_until_kept(page)
        cut_short = next(path for path in newer if path.endswith(main))
        write_site(folder / PATH, newer | {cut_short: newer[cut_short][:100]})
        assert not page.evaluate(install)
        write_site(folder / PATH, newer)
        assert page.evaluate(install)
        page.reload()
        assert (phase(page), page.evaluate("window.isNew")) == ("your_turn", None)

        lobby = opened(context, f"{address}/{PATH}/")
        lobby.wait_for_function("window.isNew", timeout=120_000)
    page.locator("#hint").click()  # its level and its worker now come from the old version's cache
    expect(page.locator(".status")).to_contain_text("Expert would play")
    assert page.evaluate("window.isNew") is None
    play_out(page, "hand_over")
    page.wait_for_function("window.isNew", timeout=120_000)
    page.locator("#next").click()
    expect(page.locator(".match")).to_have_attribute("data-phase", "your_turn")
    expect(page.locator(".score")).to_contain_text("Hand 2")

    assert len(page.evaluate("caches.keys()")) == 2
    for tab in (page, lobby):
        tab.close()
    page = opened(context, f"{address}/{PATH}/#/matches")
    expect(page.locator(".history .hand-link")).to_have_count(1)
    wait_until(page, "caches.keys().then(({ length }) => length === 1)")


def test_in_another_sites_frame_with_no_storage_it_plays_and_says_that_it_cannot_save(folder, profile):
    context = profile()
    context.add_init_script("""{
        const denied = { get() { throw new DOMException("denied", "SecurityError"); } };
        Object.defineProperty(window, "localStorage", denied);
        Object.defineProperty(navigator, "serviceWorker", denied);
    }""")
    with served(folder) as address, served(folder) as portal:
        attributes = 'width=800 height=600 sandbox="allow-scripts allow-same-origin"'
        (folder / "index.html").write_text(
            f'<iframe {attributes} src="{address}/{PATH}/index.html?v=1"></iframe>'
        )
        page = opened(context, portal).frames[1]
        deal(page)
        expect(page.locator("#unsaved")).to_contain_text("This browser cannot save")
        page.locator(".bottom .card").first.click()
        expect(page.locator(".match")).to_have_attribute("data-phase", "trick_over")
        change_setting(page, "Italiano")
        expect(page.locator("#unsaved")).to_contain_text("non può salvare")
        page.locator("#matches").click()
        expect(page.locator(".history li")).to_have_count(1)


def test_a_level_that_cannot_be_fetched_is_asked_for_again(folder, profile):
    context = profile(service_workers="block")
    context.route("**/easy-2p-*", lambda route: route.abort(), times=1)
    with served(folder) as address:
        page = opened(context, f"{address}/{PATH}/")
        page.locator("#opponent-easy").check()
        page.locator("#deal").click()
        expect(page.locator("#notice")).to_contain_text("could not be fetched")
        deal(page)
