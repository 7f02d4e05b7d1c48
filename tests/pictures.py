"""The pictures in the docs, drawn by the library. Run this module to draw them again."""

import doctest
import re

from tabletop_rules import Table
from tests.helpers import ROOT, SHIPPED
from tests.manual import part_about

FOLDER = ROOT / "docs" / "pictures"
OPENING = [
    *("W1 W2 R3 Y5 G6 B6", "R3", "Y3", "R5"),
    *("W5 W6 R2 Y1 G4 B5", "B11", "G11", "B10"),
    *("W2 W4 R3 Y1 G6 B2", "R6", "pass", "G10"),
    *("W1 W3 R6 Y4 G2 B1", "Y4", "pass", "Y5"),
    "W3 W4 R5 Y2 G6 B1",
]


def table_of_example(name):
    """Run the first example on a game's page, so that its picture cannot show anything else."""
    session = re.search(r"^```pycon\n(.*?)^```", part_about(name)[2], re.MULTILINE | re.DOTALL)[1]
    names = {"print": lambda *_, **__: None}
    for example in doctest.DocTestParser().get_examples(session):
        exec(example.source, names)
    return names["table"]


def game_in_progress():
    table = Table("qwixx", manual_dice=True, meta={"names": ["Zoë", "Kai"]})
    for move in OPENING:
        table.play(table.waiting_for[0], move)
    return table


def drawn():
    """Yield each picture's path and SVG."""
    yield FOLDER / "in-progress.svg", game_in_progress().render_svg(0)
    for name in SHIPPED:
        yield FOLDER / f"{name}.svg", table_of_example(name).render_svg()


if __name__ == "__main__":
    for path, svg in drawn():
        path.write_text(svg, encoding="utf-8")
