"""The built manual can be searched, copied from, and read on a phone."""

import ast
import doctest
import re
import subprocess
import sys

import pytest

from tests.browser import manual
from tests.error_codes import documented_codes
from tests.helpers import ROOT

pytestmark = pytest.mark.browser

PUBLIC_NAMES = re.findall(r"^tabletop_rules[\w.]+", (ROOT / "tests/api.txt").read_text(), re.M)
RESULTS = ".md-search-result__item > a"
# Type each query, and note the first three results. Exact matches come within the same moment.
SEARCH_ALL = """async ([queries, results]) => {
    const box = document.querySelector("[data-md-component=search-query]"), found = [];
    for (const query of queries) {
        box.value = query;
        box.dispatchEvent(new Event("input"));
        await null;
        found.push([...document.querySelectorAll(results)].slice(0, 3).map(link => link.href));
    }
    return found;
}"""


def search(page, query):
    box = page.locator("[data-md-component=search-query]")
    box.fill("")
    box.press_sequentially(query)
    page.wait_for_selector(RESULTS)


@pytest.fixture
def home(new_page, site):
    page = new_page()
    page.goto(site)
    return page


def test_every_code_comes_first(home, site):
    search(home, "stale")
    home.wait_for_selector(".exact-matches a")
    codes = documented_codes()
    found = home.evaluate(SEARCH_ALL, [codes, RESULTS])
    for code, links in zip(codes, found, strict=True):
        assert links[0] == f"{site}errors/#{code}"


def test_every_public_name_comes_in_the_first_three(home, site_folder):
    """A member without an entry, such as a field, leads to its class."""
    pages = "".join(path.read_text() for path in (site_folder / "manual/api").rglob("*.html"))
    anchors = set(re.findall(r'<h\d id="([\w.]+)"', pages))
    wanted = {}
    for name in PUBLIC_NAMES:
        entry = name if name in anchors else name.rpartition(".")[0]
        assert entry in anchors
        assert entry == name or entry.rpartition(".")[2][0].isupper(), f"{name} has no entry"
        parts = name.split(".")
        wanted |= {(".".join(parts[first:]), entry): None for first in range(len(parts) - 1)}
    search(home, "Table")
    home.wait_for_selector(".exact-matches a")
    found = home.evaluate(SEARCH_ALL, [[query for query, _ in wanted], RESULTS])
    missed = [
        query
        for (query, entry), links in zip(wanted, found, strict=True)
        if not any(link.endswith(f"#{entry}") for link in links)
    ]
    assert missed == []


@pytest.mark.parametrize(
    ("query", "address"),
    [
        ("Table.play", "api/core/#tabletop_rules.Table.play"),
        ("Rule.offers", "api/qwixx/#tabletop_rules.qwixx.Rule.offers"),
        ("too-few-to-lock", "errors/#too-few-to-lock"),
    ],
)
def test_enter_opens_the_exact_match(home, site, query, address):
    search(home, query)
    home.wait_for_selector(".exact-matches a")
    home.keyboard.press("Enter")
    home.wait_for_url(site + address)
    assert home.locator(":target").count() == 1


def test_a_link_to_a_search_shows_the_exact_match(home, site):
    home.goto(f"{site}?q=Table.play")
    assert home.locator(".exact-matches h2").text_content() == "tabletop_rules.Table.play"


def test_entry_point_finds_the_tutorial(home):
    search(home, "entry point")
    home.wait_for_selector(".md-search-result__item mark:text-is('point')")
    links = home.eval_on_selector_all(RESULTS, "all => all.map(link => link.href)")
    assert any("how-to/variant/" in link for link in links[:3])


def test_methods_are_in_the_contents(new_page, site):
    page = new_page()
    page.goto(f"{site}api/core/")
    assert page.locator(".md-sidebar--secondary a[href='#tabletop_rules.Table.play']").is_visible()


def test_what_the_home_pages_buttons_copy_runs(browser, site):
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    page, program = context.new_page(), []
    page.goto(site)
    for block in page.locator(".highlight", has_text="tabletop_rules").all():
        block.locator("button[data-md-type=copy]").click()
        program.append(page.evaluate("navigator.clipboard.readText()"))
    context.close()
    done = subprocess.run(
        [sys.executable], input="\n".join(program), capture_output=True, text=True
    )
    assert done.stderr == ""
    assert "Red 9 was not rolled" in done.stdout


def statements(code):
    """Return what some code does, without the `try` round a statement that is meant to fail."""
    body = ast.parse(code).body
    return [ast.dump(each.body[0] if isinstance(each, ast.Try) else each) for each in body]


def problems_on(page):
    if "<BLANKLINE>" in page.locator("article").first.inner_text():
        yield "shows <BLANKLINE>"
    sessions = "all => all.map(code => [code.textContent, code.dataset.copy])"
    for shown, copied in page.eval_on_selector_all("pre > code", sessions):
        if re.search("^>>> ", shown, re.MULTILINE):
            typed = "".join(each.source for each in doctest.DocTestParser().get_examples(shown))
            if copied is None or statements(copied) != statements(typed):
                yield f"copies {copied!r}"
    if page.evaluate("document.documentElement.scrollWidth") > 390:
        yield "scrolls sideways"
    too_wide = """all => all.filter(table =>
        table.getBoundingClientRect().left + table.scrollWidth > 390
    ).map(table => table.innerText)"""
    for text in page.eval_on_selector_all("article table", too_wide):
        yield f"overflows with the table {text[:40]!r}"
    smallest_text = """all => Promise.all(all.map(async (image) => {
        const sizes = (await (await fetch(image.src)).text()).matchAll(/font-size="([\\d.]+)"/g);
        const least = Math.min(...[...sizes].map(match => Number(match[1])));
        return [image.src, least * image.width / image.naturalWidth];
    }))"""
    for picture, pixels in page.eval_on_selector_all("article img", smallest_text):
        if not pixels >= 8:
            yield f"has text of {pixels:.1f} px in {picture}"


def test_every_page_fits_a_phone_and_copies_only_code(new_page, site, site_folder):
    page, problems = new_page(viewport={"width": 390, "height": 800}), []
    addresses = manual.pages(site_folder)
    for address in addresses:
        page.goto(f"{site}{address}/")
        problems += [f"{address} {problem}" for problem in problems_on(page)]
    assert len(addresses) > 40
    assert problems == []


def test_the_address_is_a_marked_placeholder_until_one_setting_fills_it_in(home, site, tmp_path):
    if not home.locator("a.md-source").count():
        assert home.locator("code mark").first.text_content() == "REPOSITORY_URL"
        assert home.locator(".admonition.placeholder").is_visible()

    config = tmp_path / "mkdocs.yml"
    config.write_text(
        f"INHERIT: {ROOT / 'mkdocs.yml'}\ndocs_dir: {ROOT / 'docs'}\nplugins: [search]\n"
        f"repo_url: {site}clone.git\n"
    )
    manual.build(tmp_path, "--config-file", config)
    with manual.served(tmp_path) as address:
        home.goto(address)
        text = home.locator("article").first.inner_text()
    assert f"git clone {site}clone.git tabletop-rules" in text
    assert "REPOSITORY_URL" not in text
    assert "placeholder" not in text
