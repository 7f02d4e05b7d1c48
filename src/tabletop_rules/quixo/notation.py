"""Reading Quixo moves as people type them."""

import re

from tabletop_rules._support.text import normalized_text
from tabletop_rules._support.wording import brief
from tabletop_rules.core.passing import PASS
from tabletop_rules.errors import NotationError
from tabletop_rules.quixo.actions import Move, QuixoAction
from tabletop_rules.quixo.tables import Tables

_SEPARATOR = r"(?:[-\u2010-\u2015\u2212]>?|[>,\u2192])"
_MOVE = re.compile(rf"([a-z][0-9]+) ?{_SEPARATOR}? ?([a-z][0-9]+)( ?:? ?partner)?")


def parse(tables: Tables, text: str) -> QuixoAction:
    """Read a move or a pass."""
    words = normalized_text(text)
    if words == "pass":
        return PASS
    last = tables.grid.names[-1]
    match = _MOVE.fullmatch(words)
    if not match:
        raise NotationError(
            f"{brief(text)} is not a Quixo move; write the cell to take and the cell to push it "
            f"in at, as in a1-{last[0]}1.",
            details={"text": text, "examples": [f"a1-{last[0]}1"]},
        )
    take, put, partner = match.groups()
    for cell in (take, put):
        if cell not in tables.grid.cells:
            raise NotationError(
                f"The board has no cell {cell}; it runs from a1 to {last}.",
                code="unknown-cell",
                details={"cell": cell, "last": last},
            )
    if partner and not tables.has_partners:
        raise NotationError(
            f"This game has no partners; write {take}-{put}.",
            code="no-partners",
            details={"examples": [f"{take}-{put}"]},
        )
    return Move(take, put, partner is not None)
