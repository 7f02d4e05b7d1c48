"""The `review` command."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from tabletop_rules._support.text import printable, seat_names
from tabletop_rules._support.wording import counted, listing
from tabletop_rules.advice.reviews.chart import chart
from tabletop_rules.advice.reviews.reviewing import Replayed, best_advisor, review_by
from tabletop_rules.bots import Review, ReviewedChoice
from tabletop_rules.cli.arguments import bot_named
from tabletop_rules.cli.saving import require_free_for_svg, write_svg
from tabletop_rules.cli.screen import progress_bar, say_or_page
from tabletop_rules.core.endings import announce
from tabletop_rules.core.generic import implements, traits_of
from tabletop_rules.core.protocols import CHANCE, Concealed
from tabletop_rules.hosting.record import Record
from tabletop_rules.hosting.table import names_in
from tabletop_rules.players.ranking import percentage


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved record.")],
    top: Annotated[
        int, typer.Option(metavar="N", min=1, help="How many choices to show for each player.")
    ] = 3,
    advisor: Annotated[
        str | None,
        typer.Option(
            metavar="BOT",
            help="Who reviews: perfect, expert, qwixx or your own as module:name. "
            "By default, the first of them that covers the game, or else a search.",
        ),
    ] = None,
    svg: Annotated[
        Path | None,
        typer.Option(metavar="OUT", help="Plot the chances as SVG; - is standard output."),
    ] = None,
) -> None:
    """Show each player's costliest choices in a saved game, with the better ones."""
    record = Record.open(file)
    played = Replayed.of(record)
    if svg is not None:
        require_free_for_svg(svg, file)
    chosen = best_advisor(played) if advisor is None else bot_named(advisor, played.game)
    with progress_bar("Reviewing", len(played.moves)) as advance:
        found = review_by(chosen, played, advance)

    names = seat_names(names_in(record.meta, played.game), played.game.players)
    if str(svg) != "-":
        say_or_page(list(_report(found, played, names, top)))
    if svg is not None:
        teams = traits_of(played.game).teams
        sides = {team: listing((names[seat] for seat in team), "and") for team in teams}
        notes = [_result(found, names), _credit(found)]
        write_svg(svg, chart(found, sides, notes, top), file)


def _result(found: Review, names: Sequence[str]) -> str:
    if found.outcome is None:
        return "The game is unfinished."
    return announce(found.outcome, names)


def _credit(found: Review) -> str:
    if found.advisor == "perfect":
        return "Judged by the perfect solution."
    if found.margin is not None:
        margin = _amount(found, found.margin)
        return f"A rough estimate, from random play: its figures may be off by {margin}."
    return f"Estimated by {printable(found.advisor)}."


def _report(
    found: Review, played: Replayed, names: Sequence[str], top: int
) -> Iterator[tuple[str, str]]:
    """Yield each paragraph with its style."""
    unit = "points of the final score" if found.unit == "points" else "chance of winning"
    yield f"{played.name}: {counted(len(played.moves), 'move')}. {_result(found, names)}", ""
    yield f"{_credit(found)} Costs are in {unit}.", ""
    for seat, name in enumerate(names):
        costs = [choice.cost for choice in found.choices if choice.seat == seat]
        free = "cost nothing" if found.margin is None else "had no clear cost"
        yield f"{name}: {costs.count(0)} of {counted(len(costs), 'choice')} {free}.", "bold"
        for choice in found.costliest(seat, top):
            better = f"{choice.best}: {choice.reason}" if choice.reason else choice.best
            cost = _amount(found, choice.cost)
            yield (
                f"  {_moment(choice, played)}: {choice.action} cost {cost}. Better was {better}.",
                "",
            )
    # Once the rules have decided the game, the last chances only repeat its result.
    if played.game.outcome(played.states[-1]) is None:
        last = zip(names, found.prospects[-1], strict=True)
        label = "Expected score" if found.unit == "points" else "Chances"
        yield f"{label} from here: {', '.join(f'{n} {_amount(found, p)}' for n, p in last)}.", ""


def _amount(found: Review, amount: float) -> str:
    return f"{amount:.2f} points" if found.unit == "points" else percentage(amount)


def _moment(choice: ReviewedChoice, played: Replayed) -> str:
    """Name a choice by its turn, its phase and the last roll, which help to remember it."""
    rolls = [action for actor, action in played.moves[: choice.move] if actor is CHANCE]
    phase = f", {choice.phase} phase" if choice.phase else ""
    roll = f", after {rolls[-1]}" if rolls and not implements(played.game, Concealed) else ""
    return f"Turn {choice.turn}{phase} (move {choice.move}){roll}"
