"""A view's pieces as plain text. A token is its seat's letter, and a score on offer is `(12)`."""

import textwrap
from collections.abc import Iterator, Sequence

from tabletop_rules._support.text import isolated, printable
from tabletop_rules.drawing.cards import card_lines
from tabletop_rules.drawing.page import View
from tabletop_rules.drawing.pieces.wording import card_group, die_letter, letter_of
from tabletop_rules.drawing.tokens import token_letter
from tabletop_rules.drawing.wording import plain_status, with_names

_WIDTH = 80


def draw_text(view: View, names: Sequence[str]) -> str:
    """Draw every piece, and then who is waited for."""
    lines = [line for piece in view["pieces"] for line in _lines(piece, names)]
    lines.append(plain_status(view, names))
    return isolated("\n".join(printable(line.rstrip()) for line in lines))


def _lines(piece: View, names: Sequence[str]) -> Iterator[str]:
    match piece["kind"]:
        case "grid":
            rows = [row for row in (piece["columns"], *piece["rows"]) if row]
            cells = [list(map(_cell, row)) for row in rows]
            width = max((len(cell) for row in cells for cell in row), default=0)
            yield from (" ".join(cell.rjust(width) for cell in row) for row in cells)
            if any(item["seat"] is not None for row in rows for item in row):
                yield ", ".join(f"{token_letter(seat)} = {name}" for seat, name in enumerate(names))
        case "dice":
            faces = ("?" if face is None else face for face in piece["faces"])
            yield "Dice: " + "  ".join(f"{die_letter(n)}={face}" for n, face in enumerate(faces))
        case "cards":
            yield from card_lines([card_group(piece, names)], _WIDTH)
        case "scores":
            table = [["", *names], *([r["title"], *map(_score, r["items"])] for r in piece["rows"])]
            first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
            for title, *entries in table:
                yield "  ".join([title.ljust(first), *map(str.rjust, entries, widths)])
        case "note":
            yield from textwrap.wrap(with_names("A note", piece["text"], names), _WIDTH)


def _cell(item: View) -> str:
    token = "" if item["seat"] is None else token_letter(item["seat"])
    return f"{token}{letter_of(item['color']).lower()}{item['label']}" or "."


def _score(item: View) -> str:
    return f"({item['label']})" if item["action"] else item["label"] or "."
