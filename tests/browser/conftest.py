"""Chromium, the manual and the how-to's server. Collection does not need Playwright."""

import functools
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.browser import manual
from tests.browser.hosting import Server, Visitor
from tests.helpers import ROOT

BROWSERS = ("chromium", "google-chrome")


@pytest.fixture(scope="session")
def launch():
    """Start Chromium, with any options of Playwright's."""
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    assert path, f"The browser tests need one of {BROWSERS} on PATH."
    with sync_playwright() as playwright:
        start = playwright.chromium.launch
        yield functools.partial(start, executable_path=path, args=["--disable-quic"])


@pytest.fixture(scope="session")
def browser(launch):
    return launch()


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """The folder in which the manual is built, as `manual/`."""
    folder = tmp_path_factory.mktemp("site")
    manual.build(folder)
    return folder


@pytest.fixture(scope="session")
def site(site_folder):
    """The address of the manual."""
    with manual.served(site_folder) as address:
        yield address


@pytest.fixture(scope="session")
def full_site(site_folder, tmp_path_factory):
    """The address of a manual whose playground runs."""
    folder = tmp_path_factory.mktemp("with-pyodide")
    shutil.copytree(site_folder / "manual", folder / "manual")
    subprocess.run([sys.executable, ROOT / "tools/playground.py", folder / "manual"], check=True)
    with manual.served(folder) as address:
        yield address


@pytest.fixture(scope="session")
def node_modules(tmp_path_factory):
    """The packages of `package.json`, installed."""
    folder = tmp_path_factory.mktemp("npm")
    shutil.copy(Path(__file__).with_name("package.json"), folder)
    subprocess.run(["npm", "install", "--ignore-scripts", "--no-audit"], cwd=folder, check=True)
    return folder / "node_modules"


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path / "games.db")
    server.start()
    yield server
    server.stop()


@pytest.fixture
def new_page(browser):
    """Open pages that share nothing, as on separate machines. A script's error fails the test."""
    pages, errors = [], []

    def new_page(**options):
        page = browser.new_page(**options)
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: errors.append(error))
        pages.append(page)
        return page

    yield new_page
    for page in pages:
        page.close()
    assert errors == []


@pytest.fixture
def visit(new_page):
    return lambda link, **options: Visitor(new_page(**options), link)
