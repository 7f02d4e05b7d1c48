"""A reader plays in the manual, with the real wheel in the real Pyodide."""

import random
import shutil
import subprocess
import sys

import pytest

from tabletop_rules import Record, Table
from tests.browser import manual
from tests.helpers import ROOT, SHIPPED

pytestmark = pytest.mark.browser

CHOICES = "[data-part=picture] [role=button]:not([display=none] *)"
ACTIONS = "[data-part=picture] [data-action]:not([display=none] *)"


@pytest.fixture(scope="module")
def full_site(site_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("with-pyodide")
    shutil.copytree(site_folder / "manual", folder / "manual")
    subprocess.run([sys.executable, ROOT / "tools/playground.py", folder / "manual"], check=True)
    with manual.served(folder) as address:
        yield address


class Reader:
    def __init__(self, page, address):
        self.page, self.requests = page, []
        page.set_default_timeout(90_000)
        page.on("request", lambda request: self.requests.append(request.url))
        page.goto(address)
        page.wait_for_selector("#playground form")

    def part(self, name):
        return self.page.locator(f"[data-part={name}]")

    def wait(self):
        self.page.wait_for_selector("#playground[aria-busy=false]")

    def press(self, name):
        self.part(name).click()
        self.wait()

    def start(self, game, options=""):
        self.part("game").select_option(game)
        self.part("options").fill(options)
        self.press("start")

    def events(self):
        return self.part("events").locator("li").all_text_contents()

    def offered(self):
        return self.page.eval_on_selector_all(ACTIONS, "all => all.map(one => one.dataset.action)")

    def click_a_choice(self, rng):
        """Click a whole action if one shows, or else a step. Return whether there was one."""
        find = """([actions, choices, luck]) => {
            let all = document.querySelectorAll(actions);
            if (!all.length) all = document.querySelectorAll(choices);
            const one = all[Math.floor(luck * all.length)];
            one?.scrollIntoView({block: "center"});
            const box = one?.getBoundingClientRect();
            return box && [box.x + box.width / 2, box.y + box.height / 2];
        }"""
        place = self.page.evaluate(find, [ACTIONS, CHOICES, rng.random()])
        if place:
            self.page.mouse.click(*place)
            self.wait()
        return bool(place)

    def record(self):
        with self.page.expect_download() as download:
            self.press("record")
        return Record.open(download.value.path())


@pytest.fixture(scope="module")
def reader(browser, full_site):
    """One page for many tests, since Python takes some seconds to load."""
    page = browser.new_page(viewport={"width": 390, "height": 800})
    yield Reader(page, f"{full_site}play/?seed=1")
    page.close()


@pytest.mark.parametrize("name", SHIPPED)
def test_a_whole_game_is_clicked_through_on_a_phone(reader, name):
    reader.start(name)
    rng = random.Random(1)
    assert any(not reader.click_a_choice(rng) for _ in range(1000))
    assert reader.part("error").text_content() == ""
    record = reader.record()
    table = Table.resume(record)
    assert (record.game, table.outcome is None) == (name, False)
    told = [event.text(record.meta["names"]) for event in table.events(0)]
    assert reader.events() == told[::-1]
    assert reader.part("status").text_content() == told[-1]
    assert reader.page.evaluate("document.documentElement.scrollWidth") <= 390


def test_undo_takes_back_the_readers_choice_and_the_bots_after_it(reader):
    reader.start("qwixx", '{"players": 3}')
    before = reader.events(), reader.offered()
    for _ in range(2):
        reader.page.locator("[data-action=pass]").click()
        reader.wait()
    assert any(text.startswith("Bot 2") for text in reader.events())
    reader.press("undo")
    reader.press("undo")
    assert (reader.events(), reader.offered()) == before


def test_undo_says_when_it_takes_back_a_look_at_a_card(reader):
    for game, is_told in [("qwixx-cards", True), ("qwixx", False)]:
        reader.start(game)
        reader.click_a_choice(random.Random(1))
        reader.press("undo")
        assert ("hidden cards" in reader.part("advice").text_content()) == is_told


def test_a_seed_in_the_address_gives_the_dice_that_it_gives_outside(reader):
    reader.start("qwixx")
    assert reader.record().moves[0] == Table("qwixx", seed=1).record.moves[0]


@pytest.mark.parametrize(("name", "bot"), [("qwixx", "QwixxExpert"), ("quixo", "QuixoBot")])
def test_a_hint_names_its_bot(reader, name, bot):
    reader.start(name)
    reader.press("hint")
    assert reader.part("advice").text_content().startswith(f"Hint from {bot}:\n")


@pytest.mark.parametrize(
    ("options", "why"), [("{players", "are not JSON"), ('{"players": 99}', "from 1 to 8, not 99")]
)
def test_bad_options_are_explained_and_the_game_stays(reader, options, why):
    reader.start("qwixx")
    before = reader.record()
    reader.start("qwixx", options)
    assert why in reader.part("error").text_content()
    assert reader.record() == before


@pytest.mark.parametrize("name", ["qwixx", "quixo"])
def test_the_keyboard_plays_and_stays_in_the_picture(reader, name):
    reader.start(name)
    reader.part("record").focus()
    reader.page.keyboard.press("Tab")
    for _ in range(4):
        assert reader.page.evaluate("choices => document.activeElement.matches(choices)", CHOICES)
        reader.page.keyboard.press("Enter")
        reader.wait()
    assert sum(actor == 0 for actor, _ in reader.record().moves) >= 2


def test_a_games_page_opens_that_game_from_the_sites_own_files(new_page, full_site):
    page = new_page()
    page.goto(f"{full_site}games/qwixx-longo/")
    link = page.get_by_role("link", name="Play it").evaluate("link => link.href")
    page.add_init_script("""addEventListener("DOMContentLoaded", () => setInterval(() => {
        const bar = document.querySelector("#playground progress:not([hidden])");
        if (bar) window.mostProgress = bar.value / bar.max;
    }, 20))""")
    reader = Reader(page, link)
    reader.wait()
    assert reader.record().game == "qwixx-longo"
    assert page.evaluate("mostProgress") > 0.9
    assert [url for url in reader.requests if not url.startswith((full_site, "blob:"))] == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_nothing_big_loads_unasked_and_the_controls_follow_the_theme(new_page, full_site, scheme):
    reader = Reader(new_page(color_scheme=scheme), f"{full_site}play/")
    assert [url for url in reader.requests if "pyodide" in url or "worker.js" in url] == []
    red = "(one, style) => Number(getComputedStyle(one)[style].match(/\\d+/)[0])"
    ink, paper = (reader.part("options").evaluate(red, s) for s in ("color", "backgroundColor"))
    assert (ink - paper if scheme == "dark" else paper - ink) > 120


def test_the_tutorials_rule_is_edited_broken_stopped_and_played_again(new_page, full_site):
    reader = Reader(new_page(), f"{full_site}how-to/variant/?seed=1")
    code = reader.part("code").input_value()

    def start_with(old, new):
        assert old in code
        reader.part("code").fill(code.replace(old, new))
        reader.part("start").click()

    start_with("yield Cross(color, turn.white_sum - 1)", "yield from turn.sheet.open_cells()")
    reader.wait()
    assert len(reader.offered()) == 4 * 6 + 1  # All but the lock cells, and the pass.

    start_with("yield Cross(color, turn.white_sum - 1)", 'raise KeyError("<b>oops</b>")')
    reader.wait()
    error = reader.part("error").text_content()
    assert "KeyError: '<b>oops</b>'" in error
    assert '"<your code>", line' in error

    start_with("import attrs", "import attrs (")
    reader.wait()
    assert "SyntaxError" in reader.part("error").text_content()

    start_with("yield Cross(color, turn.white_sum - 1)", "while True: pass")
    reader.press("stop")
    assert reader.part("error").text_content().startswith("Stopped")

    start_with("", "")
    reader.wait()
    assert reader.record().game == "qwixx-mini-jokers"


def test_the_tutorials_games_are_played_on_their_page(new_page, full_site):
    reader, rng = Reader(new_page(), f"{full_site}how-to/new-game/?seed=1"), random.Random(1)
    for name in ("four-in-a-row", "five-dice"):
        reader.start(name)
        assert any(not reader.click_a_choice(rng) for _ in range(200))
        assert reader.part("error").text_content() == ""
        assert "win" in reader.part("status").text_content()


def test_a_build_without_pyodide_says_what_is_missing(new_page, site_folder, tmp_path):
    without = shutil.ignore_patterns("runtime")  # A contributor may have added it to docs/.
    shutil.copytree(site_folder / "manual", tmp_path / "manual", ignore=without)
    page = new_page()
    with manual.served(tmp_path) as address:
        page.goto(f"{address}play/?game=qwixx", wait_until="networkidle")
        assert "python tools/playground.py site" in page.locator("#playground").inner_text()
