"""The `replay` command."""

from pathlib import Path
from typing import Annotated, Any, cast

import typer

from tabletop_rules._support.text import printable, seat_names
from tabletop_rules._support.validation import whole_number
from tabletop_rules._support.wording import counted
from tabletop_rules.cli.saving import write_svg
from tabletop_rules.cli.screen import say, say_unwrapped, show, show_picture
from tabletop_rules.core.near_misses import near_miss
from tabletop_rules.core.protocols import CHANCE, SvgDrawable
from tabletop_rules.errors import OptionError, UnsupportedError
from tabletop_rules.hosting import record as records
from tabletop_rules.hosting.table import Table, names_in


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved record.")],
    move: Annotated[
        int | None,
        typer.Option(metavar="N", help="Show the position after N moves; 0 is the start."),
    ] = None,
    svg: Annotated[
        Path | None,
        typer.Option(metavar="OUT", help="Write the position as SVG; - is standard output."),
    ] = None,
    moves: Annotated[
        bool, typer.Option("--moves", help="List the moves, numbered as --move counts them.")
    ] = False,
) -> None:
    """Check every move of a record, and show its result or any position."""
    if moves and str(svg) == "-":
        raise OptionError("--moves and --svg - would both write to standard output; choose one.")
    record = records.Record.open(file)
    total = len(record.moves)
    wanted = total if move is None else whole_number("--move", move, 0, total)
    game, shown = records.game_and_start(record)
    for number, (_, _, state) in enumerate(records.replay(record, game, shown), 1):
        if number == wanted:
            shown = state
    names = names_in(record.meta, game)
    called = seat_names(names, game.players)
    if moves:
        for number, (actor, text) in enumerate(record.moves[:wanted], 1):
            who = "Chance" if actor is CHANCE else called[actor]
            say_unwrapped(f"{number:{len(str(total))}}. {who}: {printable(text)}")
    # An ending by the host, such as a resignation, is not in the state. Only a Table can draw it.
    shows_ending = record.ending is not None and wanted == total
    ended = Table.resume(record) if shows_ending else None
    if svg is None:
        position = "" if wanted == total else f" After move {wanted}:"
        say(f"{record.game}: {counted(total, 'move')}, all legal.{position}\n")
        if ended is None:
            show(game, shown, names)
        else:
            show_picture(ended.render_text())
        return
    if not isinstance(game, SvgDrawable):
        problem = f"{record.game} cannot be drawn as SVG; leave out --svg."
        raise UnsupportedError(problem + near_miss(game, SvgDrawable))
    picture = (
        cast("SvgDrawable[Any]", game).render_svg(shown, names=names)
        if ended is None
        else ended.render_svg()
    )
    write_svg(svg, picture, file)
