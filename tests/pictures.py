"""The pictures in the docs, drawn from the fixtures. Run this module to draw them again."""

from tabletop_rules import Record, load
from tests.helpers import ROOT

FOLDER = ROOT / "docs" / "pictures"


def drawn():
    """Yield each picture's path and SVG: Qwixx shortly before the end, and Quixo at the end."""
    for path in sorted((ROOT / "tests" / "fixtures").glob("*.record.json")):
        record = Record.open(path)
        state = list(record.states())[-1 if record.game.startswith("quixo") else -3]
        svg = load(record.game, **record.options).render_svg(state, names=record.meta["names"])
        yield FOLDER / f"{record.game}.svg", svg


if __name__ == "__main__":
    for path, svg in drawn():
        path.write_text(svg, encoding="utf-8")
