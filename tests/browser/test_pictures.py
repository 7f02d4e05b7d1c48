"""What only a browser can tell about a picture."""

import pytest

from tabletop_rules import Table
from tests.helpers import SHIPPED

pytestmark = pytest.mark.browser

TEXT_BOXES = """svg => [...svg.querySelectorAll("text:not([display=none] *)")].map(text => {
    const box = text.getBoundingClientRect(), paper = svg.getBoundingClientRect();
    const inside = box.left >= paper.left && box.right <= paper.right
        && box.top >= paper.top && box.bottom <= paper.bottom;
    return {text: text.textContent, left: Math.round(box.left - paper.left), inside};
})"""

COVERED_BUTTONS = """svg => [...svg.querySelectorAll("[role=button]:not([display=none] *)")]
    .filter(button => {
        const {x, y, width, height} = button.getBoundingClientRect();
        return !button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }).map(button => button.ariaLabel)"""


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_page(viewport={"width": 1600, "height": 2400}) as page:
        yield page


def show(page, game, direction="ltr"):
    players = Table(game).game.players
    names = ["<b>Zoë</b>", "نور", "Kai", "Maximiliane Wilhelmina"][:players]
    table = Table(game, seed=7, meta={"names": names})
    picture = table.render_svg(table.waiting_for[0])
    page.set_content(f'<!doctype html><html dir="{direction}"><body>{picture}')
    return page.locator("svg")


@pytest.mark.parametrize("game", SHIPPED)
def test_text_stays_in_its_place_on_a_right_to_left_page(page, game):
    boxes = show(page, game, "rtl").evaluate(TEXT_BOXES)
    assert boxes
    assert [box["text"] for box in boxes if not box["inside"]] == []
    assert boxes == show(page, game, "ltr").evaluate(TEXT_BOXES)


@pytest.mark.parametrize("game", SHIPPED)
def test_nothing_covers_a_button(page, game):
    picture = show(page, game)
    assert picture.get_by_role("button").count() > 0
    assert picture.evaluate(COVERED_BUTTONS) == []
