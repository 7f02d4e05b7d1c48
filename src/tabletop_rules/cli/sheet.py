"""The `sheet` command. It writes blank sheets as HTML, which browsers print at exact size."""

import enum
import html
import itertools
import math
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, NamedTuple
from xml.etree import ElementTree

import typer

from tabletop_rules._support.files import write_new
from tabletop_rules._support.text import printable
from tabletop_rules.cli.arguments import Name, Options, Players, game_options
from tabletop_rules.cli.saving import file_stem
from tabletop_rules.cli.screen import say
from tabletop_rules.core.descriptions import describe
from tabletop_rules.core.registry import canonical_name, load
from tabletop_rules.errors import UnsupportedError
from tabletop_rules.qwixx import Qwixx, Series, Sheet, draw_blank_svg


class Paper(enum.StrEnum):
    """A size of paper."""

    A4 = "a4"
    LETTER = "letter"


_MILLIMETERS = {Paper.A4: (210.0, 297.0), Paper.LETTER: (215.9, 279.4)}
_MARGIN = 8  # Most printers cannot reach the edge.
_SMALLEST_SCALE = 0.19  # Millimeters per pixel. A cell is then 6 mm wide, enough for a pen.
_TURN = (
    "After each roll, everyone may cross the sum of the white dice. Then the roller may cross one "
    "white plus one colored die, in that color. A roller who crosses nothing takes a penalty. "
    "A locked row is closed for everyone."
)


class _Grid(NamedTuple):
    sheets: int
    scale: float
    across: int
    paper: tuple[float, float]


def sheet(
    name: Name,
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="A new file, or -; by default NAME.html."),
    ] = None,
    option: Options = None,
    players: Players = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="Paper size.")] = Paper.A4,
) -> None:
    """Write a page of blank score sheets, to open in a browser and print."""
    name = canonical_name(name)
    options = game_options(option, players)
    game = load(name, **options)
    sheets = getattr(game.initial_state(), "sheets", ())
    if not sheets or not all(isinstance(each, Sheet) for each in sheets):
        raise UnsupportedError(f"{name} is not played on score sheets.")
    on_paper = [
        about
        for key, about in describe(name).schema["properties"].items()
        if about.get("x-on-paper") and options.get(key) is None
    ]
    notes = [_TURN] if isinstance(game, Qwixx | Series) else []
    notes += [about["description"] for about in on_paper]
    write_in = [about["title"] for about in on_paper]
    # Seats may have different sheets, for example with different lucky numbers.
    drawn = (draw_blank_svg(each, name, notes=notes, write_in=write_in) for each in sheets)
    pictures = list(dict.fromkeys(drawn))
    page = _document(pictures, name, _MILLIMETERS[paper]).encode("ascii", "xmlcharrefreplace")
    if str(file) == "-":
        sys.stdout.write(page.decode())
        return
    file = file or Path(f"{file_stem(name)}.html")
    write_new(file, page)
    say(f"Wrote {file}. Open it in a browser, and print it.")


def _best_grid(width: float, height: float, paper: tuple[float, float]) -> _Grid:
    """Return the grid that fits the most sheets on the paper, in portrait or landscape."""
    grids = []
    for turned, across, down in itertools.product((paper, paper[::-1]), range(1, 5), range(1, 6)):
        room_x, room_y = (side - 2 * _MARGIN for side in turned)
        scale = min(room_x / across / width, room_y / down / height)
        if scale >= _SMALLEST_SCALE or across == down == 1:
            grids.append(_Grid(across * down, scale, across, (turned[0], turned[1])))
    return max(grids)


def _document(pictures: Sequence[str], title: str, paper: tuple[float, float]) -> str:
    roots = list(map(ElementTree.fromstring, pictures))
    width, height = (max(float(r.attrib[side]) for r in roots) for side in ("width", "height"))
    grid = _best_grid(width, height, paper)
    supply = itertools.cycle(pictures)
    pages = (
        f"<section>{''.join(itertools.islice(supply, grid.sheets))}</section>"
        for _ in range(math.ceil(len(pictures) / grid.sheets))
    )
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>{html.escape(printable(title))}</title>
<style>
  @page {{ size: {grid.paper[0]}mm {grid.paper[1]}mm; margin: 0; }}
  body {{ margin: 0; }}
  section {{
    box-sizing: border-box; width: {grid.paper[0]}mm; height: {grid.paper[1] - 1}mm;
    padding: {_MARGIN - 1}mm; overflow: hidden; break-inside: avoid;
    display: grid; grid-template-columns: repeat({grid.across}, auto); place-content: space-around;
  }}
  svg {{ width: {width * grid.scale:.1f}mm; height: {height * grid.scale:.1f}mm; }}
  svg > rect:first-of-type {{ fill: none; stroke: #bbb; stroke-dasharray: 4; }}
</style>
{"".join(pages)}
</html>
"""
