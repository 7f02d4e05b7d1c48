"""A game, its options and its seats are chosen in a form, or by the address."""

import shutil

import pytest

from tabletop_rules import Table, describe
from tests.browser import manual
from tests.browser.playground.reader import Reader
from tests.helpers import SHIPPED

pytestmark = pytest.mark.browser


def fields(reader):
    kinds = "all => Object.fromEntries(all.map(f => [f.name, f.closest('label').className]))"
    return reader.page.eval_on_selector_all("#playground [name]", kinds)


def test_every_option_has_a_field_that_says_what_it_means(reader):
    for name in SHIPPED:
        reader.opens_form(name)
        assert fields(reader).keys() >= describe(name).options.keys()
        assert all(reader.page.locator("#playground label small").all_text_contents())


def test_numbers_choices_and_flags_need_no_json(reader):
    reader.opens_form("quixo-teams")
    assert set(fields(reader).values()) == {"number", "flag"}
    reader.start("qwixx-cards", players=3, ending="immediate", jokers=True)
    assert reader.record().options == {"players": 3, "ending": "immediate", "jokers": True}


def test_an_option_that_names_a_game_brings_that_games_options(reader):
    reader.start("qwixx-challenge", base="qwixx-longo", lucky_numbers="[[5, 8]]", players=1)
    assert reader.record().options["lucky_numbers"] == [[5, 8]]


@pytest.mark.parametrize(
    "typed", ['["miss-take", null]', "['miss-take', None]", " [\u201cmiss-take\u201d, null] "]
)
def test_json_is_read_as_people_type_it(reader, typed):
    reader.start("qwixx-characters", characters=typed)
    assert reader.record().options == {"characters": ["miss-take", None]}


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"players": 99}, "players must be a whole number from 1 to 8, not 99"),
        ({"players": "three"}, "players must be a whole number"),
        ({"layout": '{"penalties": 3'}, "layout cannot be read"),
        ({"layout": "penalties=3"}, "layout cannot be read"),
    ],
)
def test_bad_options_are_explained_and_the_game_stays(reader, options, why):
    reader.start("qwixx")
    before = reader.record()
    reader.start("qwixx", **options)
    assert reader.text("error").startswith(why)
    reader.press("back")
    assert reader.record() == before


def test_names_stay_text_and_seats_follow_the_options(reader):
    reader.opens_form("quixo")
    reader.fills_in("seating", "XOZ")
    reader.page.get_by_label("Who plays seat 0").select_option("easy")
    reader.page.get_by_label("Who plays seat 1").select_option("strong")
    reader.page.get_by_label("Who plays seat 2").select_option("person")
    reader.page.get_by_label("Name in seat 2").fill("<b>Zoë</b>")
    reader.press("start")
    record = reader.record()
    assert record.meta["names"] == ["Bot 1", "Bot 2", "<b>Zoë</b>"]
    assert [seat for seat, _ in record.moves] == [0, 1]
    assert reader.page.locator("#playground b").count() == 0


def test_a_seed_in_the_address_gives_the_dice_that_it_gives_outside(reader):
    reader.start("qwixx")
    assert reader.record().moves[0] == Table("qwixx", seed=1).record.moves[0]


def test_a_misspelled_address_is_told(new_page, full_site):
    reader = Reader(new_page(), f"{full_site}play/?game=qwix")
    assert reader.text("error").startswith("There is no game named 'qwix'.")
    assert reader.part("game").is_visible()
    reader.goes_to(f"{full_site}play/?game=Qwixx_Cards&jokers=True&playres=3")
    assert "no option 'playres'" in reader.text("advice")
    assert reader.record().options == {"jokers": True}


def test_a_games_page_opens_that_game_from_the_sites_own_files(new_page, full_site):
    page = new_page()
    page.goto(f"{full_site}games/qwixx-longo/")
    link = page.get_by_role("link", name="Play it").evaluate("link => link.href")
    page.add_init_script("""addEventListener("DOMContentLoaded", () => setInterval(() => {
        const bar = document.querySelector("#playground progress:not([hidden])");
        if (bar) window.mostProgress = bar.value / bar.max;
    }, 20))""")
    reader = Reader(page, link)
    assert reader.record().game == "qwixx-longo"
    assert page.evaluate("mostProgress") > 0.9
    assert [url for url in reader.requests if not url.startswith((full_site, "blob:"))] == []


@pytest.mark.parametrize("address", ["play/", "how-to/variant/"])
def test_python_is_not_loaded_unasked(new_page, full_site, address):
    reader = Reader(new_page(), full_site + address)
    assert [url for url in reader.requests if "pyodide" in url or "worker.js" in url] == []


def test_a_build_without_pyodide_says_what_is_missing(new_page, site_folder, tmp_path):
    without = shutil.ignore_patterns("runtime")  # A contributor may have added it to docs/.
    shutil.copytree(site_folder / "manual", tmp_path / "manual", ignore=without)
    page = new_page()
    with manual.served(tmp_path) as address:
        page.goto(f"{address}play/?game=qwixx", wait_until="networkidle")
        assert "python tools/playground.py site" in page.locator("#playground").inner_text()
