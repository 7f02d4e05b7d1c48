"""The API reference shows classes as they are when they run."""

import attrs
import pytest

from tabletop_rules import qwixx
from tests.helpers import ROOT

pytestmark = pytest.mark.browser

ENTRIES = """all => all.map(entry => ({
    name: entry.querySelector(".doc-heading").id,
    signatures: [...entry.querySelectorAll(":scope > .doc-signature, :scope > .doc-overloads > *")]
        .map(signature => signature.textContent),
    text: entry.querySelector(":scope > .doc-contents > p:not(.doc-class-bases)")?.textContent,
}))"""


@pytest.mark.parametrize("name", sorted(path.stem for path in (ROOT / "docs/api").iterdir()))
def test_each_entry_has_text_and_one_real_signature(new_page, site, name):
    page = new_page()
    page.goto(f"{site}api/{name}/")
    entries = page.eval_on_selector_all(".doc-object", ENTRIES)
    assert len(entries) > 3
    assert [each["name"] for each in entries if not each["text"]] == []
    assert [each["name"] for each in entries if len(each["signatures"]) > 1] == []
    assert [each["name"] for each in entries if "field(" in "".join(each["signatures"])] == []


def entry(page, name):
    return page.locator(f".doc-object:has(> [id='{name}']) > .doc-contents")


def test_a_context_lists_its_inherited_fields(new_page, site):
    page = new_page()
    page.goto(f"{site}api/qwixx/")
    for context in (qwixx.Crossing, qwixx.Refusal, qwixx.Decision, qwixx.Closing):
        fields = entry(page, f"tabletop_rules.qwixx.{context.__name__}").locator("li > b")
        public = {name for name in attrs.fields_dict(context) if not name.startswith("_")}
        assert set(fields.all_inner_texts()) == {*public, "white_sum", "sheets"}


@pytest.mark.parametrize(
    ("page_name", "source", "text", "target"),
    [
        ("qwixx", "qwixx.Crossing", "Turn", "qwixx.Turn"),
        ("qwixx", "qwixx.Qwixx", "Concealed", "Concealed"),
        ("core", "Table.undo", "resign", "Table.resign"),
    ],
)
def test_a_name_in_a_docstring_is_a_link(new_page, site, page_name, source, text, target):
    page = new_page()
    page.goto(f"{site}api/{page_name}/")
    link = entry(page, f"tabletop_rules.{source}").locator(f"a:has(> code:text-is('{text}'))").first
    link.click()
    page.wait_for_selector(f"[id='tabletop_rules.{target}']:target")
