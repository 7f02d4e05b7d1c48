import pytest

from tests.browser.playground.reader import PHONE, Reader


@pytest.fixture(scope="package")
def shared_reader(browser, full_site):
    page = browser.new_page(viewport=PHONE)
    yield Reader(page, f"{full_site}play/?seed=1")
    page.close()


@pytest.fixture
def reader(shared_reader):
    """One page for many tests, since Python takes some seconds to load."""
    page, errors = shared_reader.page, []
    shared_reader.questions, shared_reader.agrees = [], True
    page.set_viewport_size(PHONE)
    page.evaluate("localStorage.clear(), window.pause = 0, history.replaceState(0, '', '?seed=1')")
    page.on("pageerror", note := lambda error: errors.append(error))
    yield shared_reader
    page.remove_listener("pageerror", note)
    assert errors == []
