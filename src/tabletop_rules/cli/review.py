"""The `review` command."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from tabletop_rules._support.text import printable, seat_names
from tabletop_rules._support.wording import counted, listing
from tabletop_rules.advice.reviewing import Replayed, best_advisor, review_by
from tabletop_rules.bots import Review, ReviewedChoice
from tabletop_rules.cli.arguments import bot_named
from tabletop_rules.cli.review_chart import chart
from tabletop_rules.cli.saving import require_free_for_svg, write_svg
from tabletop_rules.cli.screen import progress_bar, say
from tabletop_rules.core.generic import traits_of
from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.core.turns import announce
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
            "By default, the first of them that covers the game.",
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
        _report(found, played, names, top)
    if svg is not None:
        teams = traits_of(played.game).teams
        sides = {team: listing((names[seat] for seat in team), "and") for team in teams}
        notes = [_result(found, names), _credit(found)]
        write_svg(svg, chart(found, sides, notes, top), file)


def _result(found: Review, names: Sequence[str]) -> str:
    if found.outcome is None:
        return "The game is unfinished."
    if found.unit == "points" and found.outcome.scores:
        return f"Game over ({printable(found.outcome.reason)}): {found.outcome.scores[0]} points."
    return announce(found.outcome, names)


def _credit(found: Review) -> str:
    if found.advisor == "perfect":
        return "Judged by the perfect solution."
    return f"Estimated by {printable(found.advisor)}."


def _report(found: Review, played: Replayed, names: Sequence[str], top: int) -> None:
    unit = "points of the final score" if found.unit == "points" else "chance of winning"
    say(f"{played.name}: {counted(len(played.moves), 'move')}. {_result(found, names)}")
    say(f"{_credit(found)} Costs are in {unit}.")
    for seat, name in enumerate(names):
        costs = [choice.cost for choice in found.choices if choice.seat == seat]
        say()
        say(f"{name}: {costs.count(0)} of {counted(len(costs), 'choice')} cost nothing.", "bold")
        for choice in found.costliest(seat, top):
            better = f"{choice.best}: {choice.reason}" if choice.reason else choice.best
            cost = _amount(found, choice.cost)
            say(f"  Move {choice.move}{_roll_before(choice, played)}: {choice.action} cost {cost}.")
            say(f"    Better was {better}.")
    # Once the rules have decided the game, the last chances only repeat its result.
    if played.game.outcome(played.states[-1]) is None:
        last = zip(names, found.prospects[-1], strict=True)
        label = "Expected score" if found.unit == "points" else "Chances"
        say()
        say(f"{label} from here: {', '.join(f'{n} {_amount(found, p)}' for n, p in last)}.")


def _amount(found: Review, amount: float) -> str:
    return f"{amount:.2f} points" if found.unit == "points" else percentage(amount)


def _roll_before(choice: ReviewedChoice, played: Replayed) -> str:
    """Name the last move of chance, which helps a player to remember the choice."""
    rolls = [action for actor, action in played.moves[: choice.move] if actor is CHANCE]
    return f", after {rolls[-1]}" if rolls else ""
