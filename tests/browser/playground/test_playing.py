"""A reader plays in the manual, with the real wheel in the real Pyodide."""

import random
import re

import pytest

from tabletop_rules import Table
from tests.browser.axe import axe_faults
from tests.browser.playground.reader import ACTIONS, CHOICES, PHONE, Reader
from tests.helpers import SHIPPED
from tests.manual import part_about

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("name", SHIPPED)
def test_a_whole_game_is_clicked_through_on_a_phone(reader, name):
    reader.start(name)
    aim = reader.text("aim").partition(" Rules")[0]
    assert len(re.findall(r"\.( |$)", aim)) == 2
    assert aim.split()[-1] in part_about(name)[2] + part_about(name.partition("-")[0])[2]
    rules = reader.part("aim").get_by_role("link", name="Rules").get_attribute("href")
    assert f'play/?game={name}"' in reader.page.request.get(rules).text()

    reader.plays_to_the_end(random.Random(1))
    record = reader.record()
    table = Table.resume(record)
    assert (record.game, table.outcome is None) == (name, False)
    told = [event.text(record.meta["names"]) for event in table.events(0)]
    assert reader.events() == told[::-1]
    assert reader.text("status") == told[-1]
    assert reader.page.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_bar_says_what_is_asked_and_is_in_sight(reader):
    reader.start("qwixx", players=5)
    assert reader.text("status").startswith("The white dice make")
    box = reader.part("status").bounding_box()
    assert 0 < box["y"] < 800 - box["height"]


def test_a_move_is_drawn_at_once_and_then_each_bots_in_turn(reader):
    reader.start("quixo-teams")
    reader.page.evaluate("""() => {
        window.seen = [];
        const status = document.querySelector("[data-part=status]");
        const log = document.querySelector("[data-part=events]");
        const note = () => seen.push([log.children.length, status.textContent]);
        new MutationObserver(note).observe(status, {childList: true});
    }""")
    for _ in range(2):
        reader.click_a_choice(random.Random(1))
    seen = reader.page.evaluate("seen")
    assert seen[:3] == [[moves, f"Bot {moves} is thinking…"] for moves in (1, 2, 3)]


def test_the_game_survives_a_stop_while_a_bot_thinks(reader):
    reader.start("quixo")
    reader.page.evaluate("""() => {
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (request) {
            if (request.do !== "think") return post.call(this, request);
            Worker.prototype.postMessage = post;  // This one request gets no answer.
        };
    }""")
    for _ in range(2):
        reader.click_a_choice(random.Random(1), waits=False)
    reader.press("stop")
    assert (len(reader.events()), reader.text("status")) == (1, "Stopped. The game is kept.")
    reader.press("resume")
    assert (len(reader.events()), reader.text("error")) == (2, "")


def test_bots_alone_are_watched_and_stopped(reader):
    reader.opens_form("qwixx")
    reader.page.evaluate("window.pause = 50")
    for choice in reader.part("seats").locator("select").all():
        choice.select_option("easy")
    reader.part("start").click()
    reader.part("events").locator("li").nth(4).wait_for()
    reader.press("stop")
    assert reader.record().outcome is None
    reader.page.evaluate("window.pause = 0")
    reader.press("resume")
    assert reader.record().outcome is not None


def test_undo_takes_back_the_readers_choice_and_the_bots_after_it(reader):
    reader.start("qwixx", players=3)
    before = reader.events(), reader.offered()
    reader.passes()
    reader.passes()
    assert any(text.startswith("Bot 2") for text in reader.events())
    reader.press("undo")
    assert "You have seen the next roll" in reader.text("advice")
    reader.press("undo")
    assert (reader.events(), reader.offered()) == before


def test_undo_says_when_it_takes_back_a_look_at_a_card(reader):
    for game, is_told in [("qwixx-cards", True), ("qwixx", False)]:
        reader.start(game)
        reader.click_a_choice(random.Random(1))
        reader.press("undo")
        assert ("hidden cards" in reader.text("advice")) == is_told


def test_people_share_a_device_without_ceremony_where_nothing_is_hidden(reader):
    reader.start("qwixx", seats=["person", "person"])
    assert reader.text("status").startswith("Player 1: The white dice")
    reader.passes()
    assert reader.text("status").startswith("Player 2: The white dice")
    reader.press("undo")
    assert reader.text("status").startswith("Player 1: ")


def test_the_device_is_passed_on_before_each_hand_is_shown(reader):
    def hands():
        return reader.part("picture").locator("desc").text_content()

    def as_seen_by(seat):
        picture = Table.resume(reader.record()).render_svg(seat)
        return re.search("<desc>(.*)</desc>", picture)[1].replace("&#x27;", "'")

    reader.start("qwixx-cards", seats=["person", "person"])
    for seat, plays in [(0, 2), (1, 1), (0, 1)]:
        assert reader.text("status") == f"Pass the device to Player {seat + 1}."
        assert (hands(), reader.offered()) == (as_seen_by(None), [])
        reader.press("take")
        assert hands() == as_seen_by(seat) != as_seen_by(None)
        for _ in range(plays):
            reader.click_a_choice(random.Random(1))


def test_one_person_cannot_put_back_a_card_behind_anothers_back(reader):
    reader.start("qwixx-cards", seats=["person", "person"])
    reader.press("take")
    reader.click_a_choice(random.Random(1))
    before = reader.events()
    reader.press("undo")
    assert "something hidden" in reader.text("error")
    assert reader.events() == before


def test_no_stray_or_double_tap_shows_a_hand_or_takes_back_a_move(reader):
    def middle(name):
        box = reader.part(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def taps(place):
        reader.page.mouse.click(*place)

    reader.start("qwixx-cards", seats=["person", "person"])
    reader.press("take")
    reader.click_a_choice(random.Random(1))
    undo, hint = middle("undo"), middle("hint")
    reader.page.evaluate("window.pause = 1500")
    reader.click_a_choice(random.Random(1), waits=False)
    reader.part("take").wait_for()
    events, take = reader.events(), middle("take")
    taps(take)  # This comes too soon to be Player 2's.
    reader.wait()
    taps(undo), taps(hint)
    reader.wait()
    assert (reader.text("status"), reader.offered()) == ("Pass the device to Player 2.", [])

    taps(take)
    reader.part("take").wait_for(state="hidden")
    taps(take), taps(undo)
    reader.click_a_choice(random.Random(1))
    taps(take), taps(undo)
    reader.wait()
    assert reader.text("status").startswith("Player 2: ")
    assert len(reader.events()) == len(events)


def test_the_first_hint_after_a_remark_is_given(reader):
    reader.start("qwixx")
    reader.passes(), reader.passes()
    reader.press("undo")
    assert "roll" in reader.text("advice")
    reader.press("hint")
    assert reader.text("advice").startswith("Hint from")
    reader.press("hint")
    assert reader.text("advice") == ""


@pytest.mark.parametrize("size", [PHONE, {"width": 1280, "height": 720}])
def test_a_hint_covers_no_cell_that_can_be_chosen(reader, size):
    reader.page.set_viewport_size(size)
    reader.start("qwixx")
    reader.press("hint")
    is_on_top = """all => all.map(one => {
        const {x, y, width, height} = one.getBoundingClientRect();
        return one.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    })"""
    assert set(reader.page.eval_on_selector_all(ACTIONS, is_on_top)) == {True}


def test_the_swap_is_explained_and_in_sight(reader):
    reader.start("quixo-pie", seats=["easy", "person"])
    assert "you may swap" in reader.text("status")
    swap = reader.page.locator("[data-action=swap]").bounding_box()
    assert 0 < swap["y"] < reader.part("bar").bounding_box()["y"] - swap["height"]


def test_the_key_is_reached_without_a_reload(reader):
    reader.start("qwixx")
    reader.page.evaluate("window.isSamePage = true")
    reader.part("aim").get_by_role("link", name="Key to the picture").click()
    reader.page.wait_for_function(
        "document.getElementById('the-key').getBoundingClientRect().top < 200"
    )
    assert reader.page.evaluate("window.isSamePage")


@pytest.mark.parametrize(("name", "bot"), [("qwixx", "QwixxExpert"), ("quixo", "QuixoBot")])
def test_a_hint_names_its_bot_and_the_board_stays_put(reader, name, bot):
    reader.start(name)
    before = reader.part("picture").bounding_box()
    reader.press("hint")
    assert reader.text("advice").startswith(f"Hint from {bot}:\n")
    assert reader.part("picture").bounding_box() == before


def test_a_finished_game_offers_its_review_with_a_plot(reader):
    reader.start("qwixx")
    assert reader.part("review").is_hidden()
    reader.plays_to_the_end(random.Random(1))
    reader.press("review")
    plot = reader.part("report").locator("svg")
    assert plot.locator("title").text_content() == "Chance of winning: Player, Bot"
    assert plot.bounding_box()["width"] == float(plot.get_attribute("width"))
    assert "Better was" in reader.text("report")


@pytest.mark.parametrize(("name", "players"), [("qwixx", 2), ("qwixx-longo", 3), ("qwixx", 5)])
def test_a_desktop_has_every_sheet_and_the_log_in_sight(reader, name, players):
    reader.page.set_viewport_size({"width": 1280, "height": 720})
    reader.start(name, players=players)
    reader.passes()
    bar = reader.part("bar").bounding_box()["y"]
    shown = reader.part("table").locator("svg, [role=log]").all()
    boxes = [each.bounding_box() for each in shown]
    assert len(boxes) == players + 1
    assert all(0 < box["y"] < box["y"] + box["height"] <= bar + 1 for box in boxes)
    assert boxes[-1]["x"] >= max(box["x"] + box["width"] for box in boxes[:-1])


@pytest.mark.parametrize("name", ["qwixx", "quixo"])
def test_the_keyboard_plays_and_stays_in_the_game(reader, name):
    reader.start(name)
    address = reader.page.url
    reader.part("aim").get_by_role("link").last.focus()
    reader.page.keyboard.press("Tab")
    for _ in range(4):
        assert reader.page.evaluate("choices => document.activeElement.matches(choices)", CHOICES)
        reader.page.keyboard.press("Enter")
        reader.wait()
    reader.page.keyboard.press("p")
    reader.page.evaluate("document.activeElement.blur()")
    reader.page.keyboard.press("n")
    assert sum(actor == 0 for actor, _ in reader.record().moves) >= 2
    assert reader.page.url == address


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_fault_from_the_form_to_the_review(new_page, full_site, node_modules, scheme):
    reader = Reader(new_page(color_scheme=scheme), f"{full_site}play/?seed=1")

    def faults():
        reader.page.mouse.move(0, 0)
        return axe_faults(reader.page, node_modules, "#playground")

    reader.opens_form("qwixx-characters")
    assert faults() == []
    reader.start("qwixx")
    # A screen reader announces only what comes into a region that was already there.
    assert reader.part("advice").evaluate("region => region.checkVisibility()")
    reader.press("hint")
    assert faults() == []
    reader.plays_to_the_end(random.Random(1))
    reader.press("review")
    assert faults() == []
    reader.goes_to(f"{full_site}how-to/variant/")
    assert faults() == []


def test_the_licenses_come_with_what_they_cover(reader):
    link = reader.page.get_by_role("link", name="Mozilla Public License")
    text = reader.page.request.get(link.evaluate("link => link.href")).text()
    for words in ("Mozilla Public License Version 2.0", "PYTHON SOFTWARE FOUNDATION", "== crelt"):
        assert words in text
