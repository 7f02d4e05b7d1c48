"""Finds a game's part of the manual, and the error codes that the manual explains."""

import re

from tests.helpers import ROOT


def part_about(name):
    """Return the page of a game, what it says before any game, and the part about this one."""
    link = f"play.md?game={name})"
    texts = {page: page.read_text(encoding="utf-8") for page in (ROOT / "docs/games").glob("*.md")}
    [page] = (page for page, text in texts.items() if link in text)
    if texts[page].count("play.md?game=") == 1:
        return page, "", texts[page]
    opening, *parts = re.split(r"^## ", texts[page], flags=re.MULTILINE)
    return page, opening, next(part for part in parts if link in part)


def error_codes():
    """Return the codes of every class of error that have a heading on the errors page."""
    page = (ROOT / "docs/errors.md").read_text(encoding="utf-8")
    return re.findall(r"^### (.+)$", page, re.MULTILINE)
