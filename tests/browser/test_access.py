"""Pictures on a phone, to a screen reader, beside right-to-left names, and on paper."""

import itertools
import math
import random
import re

import pytest

from tabletop_rules import Outcome, Table
from tabletop_rules.cli.app import run
from tests.authoring.games import FiveDice, FourInARow
from tests.helpers import SHIPPED

pytestmark = pytest.mark.browser

GAMES = {name: name for name in SHIPPED} | {"dice": FiveDice(), "four": FourInARow()}
PHONE = """<!doctype html><html lang="en"><title>A game</title>
<style>body {margin: 0} svg {max-width: 100%; height: auto}</style><main><h1>A game</h1>"""
TARGETS = """svg => [...svg.querySelectorAll("[role=button]:not([display=none] *)")].map(each => {
    const {x, y, width, height} = each.getBoundingClientRect();
    const at = [x + width / 2, y + height / 2];
    return {name: each.ariaLabel, at, side: Math.min(width, height)};
})"""


@pytest.fixture(scope="module")
def phone(browser):
    with browser.new_page(viewport={"width": 360, "height": 740}) as page:
        yield page


def pictures(game):
    table, rng = Table(game, seed=1), random.Random(1)
    for number in range(9):
        if not table.waiting_for:
            break
        seat = table.waiting_for[0]
        if number % 4 == 0:
            yield table.render_svg(seat)
        table.play(seat, rng.choice(table.actions(seat)))
    yield table.render_svg()


@pytest.mark.parametrize("name", GAMES)
def test_axe_finds_no_fault_and_every_choice_fits_a_finger(phone, node_modules, name):
    phone.set_content(PHONE + "<div></div></main>")
    phone.add_script_tag(path=node_modules / "axe-core" / "axe.min.js")
    for picture in pictures(GAMES[name]):
        phone.locator("div").evaluate("(div, svg) => div.innerHTML = svg", picture)
        assert [each["id"] for each in phone.evaluate("axe.run()")["violations"]] == []
        crowded = [
            (one["name"], other["name"])
            for one, other in itertools.permutations(phone.locator("svg").evaluate(TARGETS), 2)
            if one["side"] < 24 and math.dist(one["at"], other["at"]) < 24
        ]
        assert crowded == []


def test_a_long_row_has_cells_of_24_pixels(phone):
    phone.set_content(PHONE + Table("qwixx-longo", seed=1).render_svg(0))
    assert min(each["side"] for each in phone.locator("svg").evaluate(TARGETS)) >= 24


def test_a_minus_stays_before_its_number_beside_a_right_to_left_name(phone):
    table = Table("qwixx-challenge", seed=1, meta={"names": ["نور", "Kai"]})
    table.end(Outcome(winners=[1], scores=[-7, 3], reason="agreed"))
    phone.set_content(PHONE + table.render_svg())
    lefts = phone.locator("text", has_text="Totals").evaluate(
        "text => [...'-7'].map(c => text.getExtentOfChar(text.textContent.indexOf(c)).x)"
    )
    assert lefts == sorted(lefts)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("name", ["qwixx", "qwixx-longo", "qwixx-big-points"])
def test_several_blank_sheets_print_whole_on_one_page(new_page, tmp_path, name, paper):
    assert run(["sheet", name, str(tmp_path / "s.html"), "--paper", paper]) == 0
    page = new_page()
    page.goto((tmp_path / "s.html").as_uri())
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1
    assert page.locator("svg").count() >= 4
    assert page.locator("section").evaluate("it => it.scrollHeight <= it.clientHeight")
