"""The `review` command."""

from pathlib import Path
from typing import Annotated

import typer

from tabletop_rules.cli.arguments import bot_named
from tabletop_rules.cli.saving import require_free_for_svg, write_svg
from tabletop_rules.cli.screen import progress_bar, say_or_page
from tabletop_rules.hosting.record import Record
from tabletop_rules.studies.reviews.count import best_advisor, review_by
from tabletop_rules.studies.reviews.play import Replayed
from tabletop_rules.studies.reviews.report import plot, report


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved record.")],
    top: Annotated[
        int, typer.Option(metavar="N", min=1, help="How many choices to show for each player.")
    ] = 3,
    advisor: Annotated[
        str | None,
        typer.Option(
            metavar="BOT",
            help="The bot that rates choices: perfect, expert, qwixx, quixo or a module:name. "
            "By default, the first of them that supports the game, or else random playouts.",
        ),
    ] = None,
    svg: Annotated[
        Path | None,
        typer.Option(metavar="OUT", help="Plot the chances as SVG; - is standard output."),
    ] = None,
) -> None:
    """Show each player's costliest choices in a saved game, and what would have been better."""
    played = Replayed.of(Record.open(file))
    if svg is not None:
        require_free_for_svg(svg, file)
    chosen = best_advisor(played) if advisor is None else bot_named(advisor, played.game)
    with progress_bar("Reviewing", len(played.moves)) as advance:
        found = review_by(chosen, played, advance)

    if str(svg) != "-":
        say_or_page(list(report(found, played, top)))
    if svg is not None:
        write_svg(svg, plot(found, top), file)
