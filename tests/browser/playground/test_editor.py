"""The tutorials' code is edited and played on their pages."""

import random

import pytest

from tests.browser.playground.reader import Reader

pytestmark = pytest.mark.browser

OFFER = "yield Cross(color, turn.white_sum - 1)"


class Author(Reader):
    def __init__(self, page, address):
        super().__init__(page, address)
        self.original = self.code()

    def runs_with(self, old, new, waits=True):
        assert old in self.original
        self.writes(self.original.replace(old, new))
        self.part("start").click()
        if waits:
            self.wait()


@pytest.fixture(scope="module")
def author(browser, full_site):
    with browser.new_page() as page:
        yield Author(page, f"{full_site}how-to/variant/?seed=1")


def test_an_edited_rule_is_played(author):
    author.runs_with(OFFER, "yield from turn.sheet.open_cells()")
    assert len(author.offered()) == 4 * 6 + 1  # All but the lock cells, and the pass.


def test_the_numbers_in_the_code_do_what_they_seem_to(author):
    assert "count: int\n" in author.original
    assert "players" not in author.original
    author.opens_form("qwixx-mini-jokers")
    author.runs_with("jokers=2, **options", "jokers=5, **options")
    assert "jokers: 5 of 5" in author.part("picture").locator("desc").text_content()
    author.page.wait_for_function("document.querySelector('[name=jokers]').value === '5'")
    author.runs_with("Qwixx(layout=MINI", "Qwixx(players=3, layout=MINI")
    assert len(author.record().meta["names"]) == 3


def test_what_is_printed_is_shown(author):
    author.runs_with(OFFER, 'print("<b>sum</b>", turn.white_sum, end="!")')
    assert author.part("printed").is_visible()
    assert author.text("printed").startswith("<b>sum</b> ")
    assert author.text("printed").endswith("!")


def test_an_error_cites_a_line_that_the_editor_numbers(author):
    author.runs_with("import attrs", "import attrs (")
    line = author.original.partition("import attrs")[0].count("\n") + 1
    assert f'"<your code>", line {line}\n' in author.text("error")
    author.page.locator(".cm-content").press("ControlOrMeta+Home")
    assert author.page.locator(".cm-lineNumbers").get_by_text(str(line), exact=True).is_visible()
    author.runs_with(OFFER, 'raise KeyError("<b>oops</b>")')
    assert "KeyError: '<b>oops</b>'" in author.text("error")


def test_a_rule_that_fails_in_a_bots_turn_ends_the_game_with_its_error(author):
    author.runs_with('return {"jokers":', 'return {"jokrs":')
    for _ in range(6):
        if not author.text("error"):
            author.passes()
    error = author.text("error")
    assert "jokrs" in error
    assert author.text("status").startswith("This game cannot go on.")
    author.click_a_choice(random.Random(1))
    assert author.text("error") == error
    author.runs_with("", "")
    assert author.text("error") == ""


def test_an_endless_loop_is_stopped(author):
    author.runs_with(OFFER, "while True: pass", waits=False)
    author.press("stop")
    author.runs_with("", "")
    assert (author.record().game, author.text("error")) == ("qwixx-mini-jokers", "")


def test_edits_and_their_game_outlast_a_reload_and_the_original_comes_back(author):
    author.runs_with(OFFER, "yield from turn.sheet.open_cells()")
    author.click_a_choice(random.Random(1))
    before = author.events(), author.offered()
    author.writes(edited := author.original + "# Not yet run (")
    author.reloads()
    assert (author.code(), (author.events(), author.offered())) == (edited, before)
    author.press("restore")
    author.reloads()
    assert author.code() == author.original
    assert author.part("restore").is_hidden()


@pytest.mark.parametrize(
    ("page", "names"),
    [("new-game", ["four-in-a-row", "five-dice"]), ("quixo-rules", ["house-quixo"])],
)
def test_the_other_tutorials_are_edited_and_played(new_page, full_site, page, names):
    reader = Reader(new_page(), f"{full_site}how-to/{page}/?seed=1")
    for name in names:
        reader.opens_form(name)
        reader.writes(reader.code() + f"\nprint('This is {name}.')")
        reader.press("start")
        assert f"This is {name}." in reader.text("printed")
        reader.plays_to_the_end(random.Random(1))
        assert "win" in reader.text("status")
        assert reader.part("review").is_visible()


def test_each_game_has_its_own_undo_history(new_page, full_site):
    reader = Reader(new_page(), f"{full_site}how-to/new-game/")
    original = reader.code()
    reader.writes(edited := original + "# Mine")
    reader.part("game").select_option("five-dice")
    other = reader.code()
    reader.page.keyboard.press("ControlOrMeta+z")
    assert reader.code() == other
    reader.part("game").select_option("four-in-a-row")
    assert reader.code() == edited
    for _ in range(3):
        reader.page.keyboard.press("ControlOrMeta+z")
    reader.reloads()
    assert reader.code() == original


@pytest.mark.parametrize("hears_of_it", [True, False])
def test_typing_in_an_older_tab_keeps_the_other_tabs_edit(browser, full_site, hears_of_it):
    with browser.new_context() as context:
        if not hears_of_it:  # As when a page is frozen in the background.
            context.add_init_script(
                "addEventListener('storage', e => e.stopImmediatePropagation())"
            )
        first, second = (Reader(context.new_page(), f"{full_site}how-to/variant/") for _ in "12")
        first.page.bring_to_front()
        first.writes(edited := first.code() + "# The first edit.")
        second.page.bring_to_front()
        if hears_of_it:
            second.page.get_by_text("changed in another tab").wait_for()
        second.page.locator(".cm-content").press("ControlOrMeta+End")
        second.page.keyboard.type("!")
        second.reloads()
        assert second.code() == edited + "!" * hears_of_it
