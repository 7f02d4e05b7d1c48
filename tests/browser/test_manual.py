"""The built manual can be searched, copied from, and read on a phone."""

import re

import pytest

from tests.browser import manual
from tests.browser.axe import axe_faults
from tests.helpers import ROOT
from tests.manual import error_codes

pytestmark = pytest.mark.browser

PUBLIC_NAMES = re.findall(r"^tabletop_rules[\w.]+", (ROOT / "tests/api.txt").read_text(), re.M)
PHONE = {"width": 390, "height": 800}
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


@pytest.mark.parametrize("query", ["{}", "error {}"])
def test_every_code_comes_first(home, site, query):
    search(home, "stale")
    home.wait_for_selector(".exact-matches a")
    codes = error_codes()
    found = home.evaluate(SEARCH_ALL, [[query.format(code) for code in codes], RESULTS])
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


@pytest.mark.parametrize(
    ("query", "address"),
    [
        ("'stale'", "errors/#stale"),
        ("\u201cstale\u201d", "errors/#stale"),
        ("too_few_to_lock", "errors/#too-few-to-lock"),
        ("too few to lock", "errors/#too-few-to-lock"),
        ("`Table.play()`", "api/core/#tabletop_rules.Table.play"),
        ("register a variant", "how-to/variant/"),
        ("dice-count", "errors/#dice-count"),
        ("error not-your-turn", "errors/#not-your-turn"),
        ("UnsupportedError: not-two-sides", "errors/#not-two-sides"),
        ("longo", "games/qwixx-longo/"),
        ("Longo", "games/qwixx-longo/"),
        ("LONGO", "api/variants/#tabletop_rules_variants.LONGO"),
        ("qwixx-big-points", "games/qwixx-big-points/"),
        ("lucky 15", "games/qwixx-15/#qwixx-lucky-15"),
    ],
)
def test_a_search_as_people_type_it_finds_the_right_entry_first(home, site, query, address):
    from playwright.sync_api import expect

    search(home, query)
    expect(home.locator(RESULTS).first).to_have_attribute("href", re.compile(re.escape(address)))


def test_a_result_on_the_same_page_is_gone_to_on_a_phone(new_page, site):
    from playwright.sync_api import expect

    page = new_page(viewport=PHONE)
    page.goto(f"{site}errors/")
    page.locator(".md-header__button[for=__search]").click()
    search(page, "gap-too-wide")
    page.wait_for_selector("body[data-md-scrolllock]")
    page.locator(".exact-matches a").first.click()
    expect(page.locator("#gap-too-wide")).to_be_in_viewport()
    expect(page.locator("#__search")).not_to_be_checked()


def test_one_parts_failure_spares_the_others(browser, site):
    with browser.new_page(viewport=PHONE) as page:
        script = page.request.get(f"{site}manual.js").text()
        broken = script.replace(
            "function putExactMatchesFirst() {", "function putExactMatchesFirst() { throw 1;"
        )
        assert broken != script
        page.route(
            "**/manual.js", lambda route: route.fulfill(body=broken, content_type="text/javascript")
        )
        page.goto(site)
        page.wait_for_selector("code[data-copy]", timeout=5000)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_play_it_is_legible(new_page, site, node_modules, scheme):
    page = new_page(color_scheme=scheme)
    page.goto(f"{site}games/qwixx/")
    assert axe_faults(page, node_modules, ".md-button") == []


def problems_on(page):
    if "<BLANKLINE>" in page.locator("article").first.inner_text():
        yield "shows <BLANKLINE>"
    covered = """all => all.filter(button => {
        const line = document.createRange(), box = button.getBoundingClientRect();
        line.selectNodeContents(button.closest("pre").querySelector("code"));
        return box.bottom > line.getClientRects()[0].top + 1;
    }).length"""
    if page.eval_on_selector_all("button[data-md-type=copy]", covered):
        yield "has a copy button over its code"
    broken = """all => all.filter(code =>
        /^\\w{1,24}$/.test(code.textContent) && code.getClientRects().length > 1
    ).map(code => code.textContent)"""
    for word in page.eval_on_selector_all("article :not(pre) > code", broken):
        yield f"breaks the word {word}"
    broken_in_headings = """all => all.flatMap(heading => {
        const texts = document.createTreeWalker(heading, NodeFilter.SHOW_TEXT), found = [];
        while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/\\w+/g)) {
            const range = document.createRange();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            if (range.getClientRects().length > 1) found.push(word[0]);
        }
        return found;
    })"""
    for word in page.eval_on_selector_all("article :is(h1, h2, h3, h4)", broken_in_headings):
        yield f"breaks the word {word} in a heading"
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


def test_every_page_fits_a_phone(new_page, site, site_folder):
    page, problems = new_page(viewport=PHONE), []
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


def test_the_workflows_address_styles_the_404_page_and_fills_the_sitemap(site_folder):
    assert "SITE_URL: ${{" in (ROOT / ".github/workflows/docs.yml").read_text()
    built = site_folder / "manual"
    assert 'href="/manual/assets/stylesheets/' in (built / "404.html").read_text()
    assert f"<loc>{manual.PUBLISHED_AT}play/</loc>" in (built / "sitemap.xml").read_text()
