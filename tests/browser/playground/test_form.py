"""A game, its options and its seats are chosen in a form, or by the address."""

import re
import shutil

import pytest

from tabletop_rules import Table, describe
from tests.browser import manual
from tests.browser.playground.reader import Reader
from tests.helpers import SHIPPED

pytestmark = pytest.mark.browser


def test_every_option_has_a_field_that_says_what_it_means(reader):
    for name in SHIPPED:
        reader.opens_form(name)
        fields = reader.page.eval_on_selector_all(
            "[data-option]", "all => all.map(f => f.dataset.option)"
        )
        assert set(fields) == describe(name).options.keys()
        assert all(reader.page.locator("[data-option] small").all_text_contents())
        assert not re.search("JSON|_", reader.part("form").inner_text())


def test_numbers_choices_and_flags_are_picked(reader):
    reader.start("qwixx-cards", players=3, ending="immediate", jokers=True, first_player=2)
    expected = {"players": 3, "ending": "immediate", "jokers": True, "first_player": 2}
    assert reader.record().options == expected


def picks(reader, label, value=None):
    control = reader.page.get_by_label(label, exact=True)
    control.click() if value is None else control.select_option(value)
    reader.wait()


def test_an_option_that_names_a_game_brings_that_games_options(reader):
    reader.opens_form("qwixx-challenge")
    reader.fills_in("base", "qwixx-longo")
    assert reader.page.locator("[data-option=layout]").count() == 0
    picks(reader, "Choose: Lucky numbers")
    picks(reader, "Lucky numbers, Player, 2", "8")
    reader.fills_in("players", 1)
    reader.press("start")
    assert reader.record().options["lucky_numbers"] == [[2, 8]]


def test_characters_are_picked_for_each_seat_and_follow_the_players(reader):
    reader.opens_form("qwixx-characters")
    picks(reader, "Choose: Characters")
    picks(reader, "Characters, Player", "miss-take")
    picks(reader, "Characters, Bot", "null")
    reader.fills_in("players", 3)
    reader.press("start")
    assert reader.record().options["characters"] == ["miss-take", None, "magic-mike"]


def test_a_list_gains_and_loses_items(reader):
    reader.opens_form("qwixx-combined")
    picks(reader, "Choose: Variants")
    picks(reader, "Add: Variants")
    picks(reader, "Remove Variants, 1")
    reader.press("start")
    assert reader.record().options == {"variants": ["qwixx-big-points"]}


def test_start_stays_in_place_when_the_players_change(reader):
    reader.opens_form("qwixx")
    place = "button => button.getBoundingClientRect().top + scrollY"
    before = reader.part("start").evaluate(place)
    reader.page.locator("[name=players]").select_option("5")
    reader.press("start")
    assert reader.record().options == {"players": 5}
    reader.opens_form("qwixx")
    assert reader.part("start").evaluate(place) == before


def test_two_seats_cannot_share_a_name(reader):
    reader.opens_form("qwixx")
    for seat, name in enumerate(["Ann", "ann "]):
        reader.page.get_by_label(f"Name in seat {seat}").fill(name)
    reader.press("start")
    assert reader.text("error").startswith("Two players are called Ann.")


def test_the_address_is_read_as_people_type_it(new_page, full_site):
    reader = Reader(
        new_page(), f"{full_site}play/?game=qwixx-characters&characters=['miss-take', None]"
    )
    assert reader.record().options == {"characters": ["miss-take", None]}
    reader.goes_to(f"{full_site}play/?game=quixo&seating=XOZ")
    reader.press("new")
    assert reader.page.locator("[name=symbols]").input_value() == "XOZ"
    reader.goes_to(f"{full_site}play/?game=qwixx&layout=penalties=3")
    assert reader.text("error").startswith("layout cannot be read")


def test_a_failed_download_is_told_plainly(new_page, full_site):
    page = new_page()
    page.context.route("**/*.whl", lambda route: route.abort())
    reader = Reader(page, f"{full_site}play/?game=qwixx")
    assert (
        reader.text("error") == "Python could not be loaded. Check the connection, and try again."
    )


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"move_limit": 0}, "move_limit must be a whole number"),
        ({"move_limit": "three"}, "move_limit must be a whole number"),
    ],
)
def test_bad_options_are_explained_and_the_game_stays(reader, options, why):
    reader.start("quixo")
    before = reader.record()
    reader.start("quixo", **options)
    assert reader.text("error").startswith(why)
    reader.press("back")
    assert reader.record() == before


def test_names_stay_text_and_seats_follow_the_options(reader):
    reader.opens_form("quixo")
    reader.fills_in("symbols", "XOZ")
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
