"""A game outlasts a reload, Back and a new game, and goes to and from a file."""

import json
import random

import pytest

from tabletop_rules import Table
from tests.browser.playground.reader import Reader
from tests.helpers import ROOT

pytestmark = pytest.mark.browser

NOTE_THE_CACHE = "addEventListener('pageshow', event => window.wasCached = event.persisted)"


@pytest.mark.parametrize("has_page_cache", [False, True])
def test_a_reload_and_back_give_the_same_game(launch, full_site, has_page_cache):
    kept_off = ["--disable-back-forward-cache"] if has_page_cache else []
    with launch(ignore_default_args=kept_off) as browser:
        page = browser.new_page()
        page.add_init_script(NOTE_THE_CACHE)
        reader = Reader(page, f"{full_site}play/")
        reader.start("qwixx-longo", players=3)
        assert page.url.endswith("play/?game=qwixx-longo&players=3")
        reader.passes()
        reader.passes()
        after = reader.events()
        reader.press("undo")
        before = reader.events(), reader.offered()

        reader.reloads()
        assert (reader.events(), reader.offered()) == before
        reader.passes()
        assert reader.events() == after  # The seed is kept too.

        reader.part("aim").get_by_role("link", name="Rules").click()
        page.wait_for_url("**/games/qwixx-longo/")
        # Playwright's own ways to wait do not see a page come back from the cache.
        session = page.context.new_cdp_session(page)

        def evaluated(code):
            return session.send("Runtime.evaluate", {"expression": code})["result"].get("value")

        def events_shown():
            from playwright.sync_api import Error

            code = "document.querySelectorAll('[aria-busy=false] [data-part=events] li').length"
            try:
                return evaluated(code)
            except Error:  # The page is in the middle of going back.
                return 0

        def has_more_events_than(count):
            return any(page.wait_for_timeout(100) or events_shown() > count for _ in range(600))

        evaluated("history.back()")
        assert has_more_events_than(len(after) - 1)
        assert evaluated("wasCached") == has_page_cache
        click = "dispatchEvent(new MouseEvent('click', {bubbles: true}))"
        evaluated(f"document.querySelector('[data-action=pass]').{click}")
        assert has_more_events_than(len(after))


def test_a_second_tab_does_not_lose_the_first_ones_moves(browser, full_site):
    with browser.new_context() as context:
        first = Reader(context.new_page(), f"{full_site}play/?game=qwixx")
        second = Reader(context.new_page(), f"{full_site}play/")
        second.passes()
        first.page.evaluate("dispatchEvent(new Event('focus'))")
        first.wait()
        assert first.events() == second.events()


def test_an_older_tab_never_overwrites_a_newer_game(browser, full_site):
    with browser.new_context() as context:
        first = Reader(context.new_page(), f"{full_site}play/?game=qwixx&seed=1")
        second = Reader(context.new_page(), f"{full_site}play/")
        # A tab catches up when it gets the focus. This one is to miss that.
        second.page.evaluate("addEventListener('focus', e => e.stopImmediatePropagation(), true)")
        for _ in range(3):
            first.passes()
        second.passes()
        assert "another tab" in second.text("advice")
        assert second.events() == first.events()

        second.press("new")
        first.passes()
        second.press("back")
        assert second.events() == first.events()

        second.start("quixo")
        second.press("new")
        first.passes()
        second.page.get_by_role("button", name="Go on with Qwixx").click()
        second.wait()
        newest = first.events()
        assert second.events() == newest
        first.reloads()
        assert first.events() == newest


def test_an_undo_while_a_tab_catches_up_loses_no_move(browser, full_site):
    with browser.new_context() as context:
        first = Reader(context.new_page(), f"{full_site}play/?game=qwixx&seed=1")
        first.passes()
        second = Reader(context.new_page(), f"{full_site}play/")
        second.passes(), second.passes()
        first.page.evaluate("""() => {
            dispatchEvent(new Event("focus"));
            document.querySelector("[data-part=undo]").click();
        }""")
        first.wait()
        assert first.events() == second.events()


def test_a_tab_that_is_loading_does_not_overwrite_moves_made_meanwhile(browser, full_site):
    with browser.new_context() as context:
        first = Reader(context.new_page(), f"{full_site}play/?game=qwixx&seed=1")
        held = []
        context.route("**/*.whl", lambda route: held.append(route))
        page = context.new_page()
        page.goto(f"{full_site}play/")
        while not held:
            page.wait_for_timeout(100)
        first.passes(), first.passes()
        held[0].continue_()
        context.unroute("**/*.whl")
        page.wait_for_selector("#playground[aria-busy=false] [data-part=events] li", timeout=60_000)
        assert page.locator("[data-part=events] li").all_text_contents() == first.events()


def test_a_store_that_fills_up_in_mid_game_rolls_nothing_back(reader):
    reader.start("qwixx")
    reader.page.evaluate("""() => {
        for (let size = 2 ** 22, count = 0; size >= 1; ) {
            try { localStorage.setItem(`filler ${count++}`, "x".repeat(size)) } catch { size /= 2 }
        }
    }""")
    reader.passes(), reader.passes()
    assert "is not saved" in reader.text("advice")
    events = reader.events()
    reader.page.evaluate("dispatchEvent(new Event('focus'))")
    reader.press("new")
    reader.press("back")
    assert reader.events() == events
    reader.page.evaluate("localStorage.removeItem('filler 0')")
    reader.passes()
    assert "is not saved" not in reader.text("advice")


STORED_BY_0_3_0 = json.loads((ROOT / "tests/fixtures/playground-0.3.0.json").read_bytes())


@pytest.mark.parametrize("address", STORED_BY_0_3_0)
def test_the_games_and_code_that_release_0_3_0_stored_open(new_page, full_site, address):
    old, page = STORED_BY_0_3_0[address], new_page()
    page.goto(full_site + address)
    page.evaluate(
        """stored => Object.entries(stored).forEach(([key, value]) => {
            localStorage.setItem(`playground ${location.pathname} ${key}`, JSON.stringify(value));
        })""",
        old["stored"],
    )
    reader = Reader(page, full_site + address)
    assert (reader.text("error"), len(reader.events())) == ("", old["events"])
    offered = page.eval_on_selector_all("[data-action]", "all => all.map(a => a.dataset.action)")
    assert set(offered) == set(old["actions"])
    if code := old["stored"].get("code house-quixo"):
        assert reader.code() == code.replace("QuixoVariant", "Quixo")


def test_a_new_game_asks_before_it_replaces_one_that_is_under_way(reader):
    reader.start("qwixx")
    reader.start("qwixx")
    assert reader.questions == []
    reader.passes()
    before, reader.agrees = reader.record(), False
    reader.start("qwixx", players=3)
    assert reader.questions == ["Give up your unfinished game of Qwixx?"]
    reader.press("back")
    assert reader.record() == before

    reader.start("quixo")
    reader.press("new")
    reader.page.get_by_role("button", name="Go on with Qwixx").click()
    reader.wait()
    assert reader.record() == before


def test_an_address_with_other_options_asks_too(new_page, full_site):
    reader = Reader(new_page(), f"{full_site}play/?game=qwixx")
    reader.passes()
    before, reader.agrees = reader.record(), False
    reader.goes_to(f"{full_site}play/?game=qwixx&players=4")
    assert (len(reader.questions), reader.record()) == (1, before)
    assert reader.page.url.endswith("?game=qwixx")


def test_a_browser_that_keeps_nothing_says_so_and_plays(new_page, full_site):
    page = new_page()
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('It is full.') }")
    reader = Reader(page, f"{full_site}play/?game=qwixx")
    assert "is not saved" in reader.text("advice")
    reader.passes()
    assert "Player passes." in reader.events()


def test_a_record_with_hidden_cards_comes_with_a_warning_until_the_end(reader):
    reader.start("qwixx-cards")
    reader.record()
    assert reader.questions == ["The record shows every hidden card. Download it all the same?"]
    reader.plays_to_the_end(random.Random(1))
    reader.record()
    assert len(reader.questions) == 1


def test_the_downloads_address_outlasts_the_click(reader):
    reader.start("qwixx")
    with reader.page.expect_download() as download:
        reader.press("record")
    text = reader.page.evaluate("url => fetch(url).then(r => r.text())", download.value.url)
    assert '"qwixx"' in text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_from_elsewhere_is_opened_with_people_in_its_seats(reader, encoding):
    table = Table("quixo", {"size": 4}, meta={"names": ["Zoë", "Kai"]})
    table.play(0, "a1-d1")
    reader.opens(table.record.to_json().encode(encoding))
    assert reader.text("status").startswith("Kai: Take a cube")
    assert reader.record() == table.record


def test_a_downloaded_record_is_opened_with_its_bots(reader):
    reader.start("qwixx")
    reader.passes()
    record = reader.record()
    reader.start("quixo")
    reader.opens(record.to_json().encode())
    assert reader.record() == record
    reader.passes()
    assert "Bot" in reader.events()[0]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "is empty"),
        (b"hello", "not JSON"),
        (b'{"format": 1, "game": "go", "moves": []}', "go"),
    ],
)
def test_a_bad_file_is_explained_and_the_game_stays(reader, content, why):
    reader.start("qwixx")
    before = reader.record()
    reader.opens(content)
    assert why in reader.text("error")
    assert reader.record() == before


def test_a_record_may_spell_its_games_name_in_any_way(reader):
    reader.opens(b'{"format": 1, "game": "Qwixx_Longo", "moves": []}')
    assert reader.text("title") == "Qwixx Longo"
