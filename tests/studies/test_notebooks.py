"""Results as rows for a data frame, and as HTML for a notebook."""

import json
from xml.etree import ElementTree

import attrs
import pytest

from tabletop_rules import CHANCE, Record
from tabletop_rules.bots import playtest, review, run_match
from tests.studies.doubles import Pick, Says
from tests.studies.planted import Planted, never_folds

NAME = "<b>Zoë & co</b>"


def match():
    return run_match(Pick(), [Says((9, 1), NAME), Says((0, 4))], games=4)


def planted():
    bot = attrs.make_class(
        "Bot", [], class_body={"choose": staticmethod(never_folds), "name": NAME}
    )
    return playtest(Planted(7), baseline=Planted(), bot=bot(), games=4, seed=1)


def reviewed():
    moves = [(CHANCE, "W1 W1 R2 Y6 G3 B3"), (0, "pass"), (1, "pass"), (0, "B4")]
    return review(Record(game="qwixx", moves=moves, meta={"names": [NAME, "Kai"]}))


@pytest.mark.parametrize("study", [match, planted, reviewed])
def test_rows_are_flat_and_alike_and_the_html_has_a_plot(study):
    result = study()
    rows = result.rows()
    assert {tuple(row) for row in rows} == {tuple(rows[0])}
    assert {type(cell) for row in rows for cell in row.values()} <= {str, int, float, type(None)}
    assert json.loads(json.dumps(rows, allow_nan=False)) == rows
    page = ElementTree.fromstring(result._repr_html_())
    assert (page[0].tag.endswith("svg"), len(page.findall("table/tr"))) == (True, len(rows) + 1)
    assert NAME in "".join(page.itertext())


def test_rows_hold_the_figures():
    assert match().rows()[0].items() >= {"name": NAME, "wins": 2, "win_rate": 0.5}.items()
    assert reviewed().rows()[-1].items() >= {"name": NAME, "action": "B4", "move": 4}.items()
    found = planted()
    rows = {row["figure"]: row for row in found.rows()}
    assert rows["seat 0 wins"]["difference_low"] == found.differences["seat 0 wins"].low
    assert (rows["choice fold rate"]["value"], rows["score"]["low"]) == (0, None)
