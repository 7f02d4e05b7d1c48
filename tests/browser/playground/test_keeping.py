"""A game outlasts a reload, Back and a new game, and goes to and from a file."""

import random

import pytest

from tabletop_rules import Table
from tests.browser.playground.reader import Reader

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

        def has_more_events_than(count):
            code = "document.querySelectorAll('[aria-busy=false] [data-part=events] li').length"
            return any(page.wait_for_timeout(100) or evaluated(code) > count for _ in range(600))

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
    assert "a reload will lose the game" in reader.text("advice")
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
