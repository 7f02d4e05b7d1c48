"""The how-to's server as a process, and a person in front of its page."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

from tabletop_rules import Record, Table
from tests.helpers import ROOT

NAMES = ["<b>Zoë</b>", "Kai"]


class Server:
    def __init__(self, database):
        self.database, self.port = database, 0

    def start(self):
        script = ROOT / "docs/examples/server.py"
        command = [sys.executable, script, f"--port={self.port}", f"--database={self.database}"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().strip().rstrip("/")
        assert self.url, "The server did not start."
        self.port = urlsplit(self.url).port

    def stop(self):
        """Stop it as a crash would, with no chance to save."""
        self.process.kill()
        self.process.communicate()

    def ask(self, path, body=None, link="#"):
        data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {link.split('#')[1]}"}
        try:
            response = build_opener(ProxyHandler({})).open(Request(self.url + path, data, headers))
        except HTTPError as error:
            response = error
        with response:
            return response.status, json.load(response)

    def create(self, game, names=NAMES, **options):
        """Start a game whose dice are the same in every run, and return its links."""
        status, links = self.ask("/create", {"game": game, "options": options, "names": names})
        assert status == 200, links
        table = Table(game, options, seed=7, meta={"names": names})
        self.sql("UPDATE games SET seed = ?, record = ?", table.seed, table.record.to_json())
        return [self.url + link["url"] for link in links]

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.database)) as db, db:
            return db.execute(query, values).fetchone()

    def table(self):
        seed, record = self.sql("SELECT seed, record FROM games")
        return Table.resume(Record.from_json(record), seed=int(seed))


class Visitor:
    def __init__(self, page, link):
        self.page = page
        page.goto(link)
        page.wait_for_selector("#picture svg")

    def sees(self, selector, text):
        from playwright.sync_api import expect

        expect(self.page.locator(selector)).to_have_text(text, timeout=20_000)

    def catches_up(self, table, seat):
        """Wait until the feed holds exactly this viewer's events."""
        texts = [event.text(table.meta["names"]) for event in table.events(seat)]
        self.sees("#events li", texts[::-1])

    def offered(self):
        elements = self.page.locator("[data-action]")
        return set(elements.evaluate_all("all => all.map(one => one.dataset.action)"))

    def choice(self, kind, name):
        return self.page.locator(f"[data-{kind}={json.dumps(name)}]:not([display=none] *)").first

    def sending(self):
        return self.page.expect_response("**/act")

    def plays(self, action):
        """Click an action, after the step that shows it if it is hidden."""
        element = self.page.locator(f"[data-action={json.dumps(action)}]").first
        if step := element.evaluate("one => one.closest('[data-after]')?.dataset.after"):
            self.choice("step", step).click()
        with self.sending() as sent:
            self.choice("action", action).click()
        return sent.value.json()

    def presses(self, button):
        self.page.once("dialog", lambda dialog: dialog.accept())
        with self.sending():
            self.page.click(button)
