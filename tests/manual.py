"""Finds a game's part of the manual."""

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
