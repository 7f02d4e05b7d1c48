"""A review as it is shown to players: in sentences, and as a plot."""

from collections.abc import Iterator, Sequence

from tabletop_rules._support.text import printable
from tabletop_rules._support.wording import counted, listing
from tabletop_rules.advice.reviews.chart import USUAL_WIDTH, chart
from tabletop_rules.advice.reviews.reviewing import Replayed, Review, ReviewedChoice
from tabletop_rules.core.generic import has_secrets, traits_of
from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.core.views import announce
from tabletop_rules.players.ranking import percentage


def report(
    found: Review, played: Replayed, names: Sequence[str], top: int
) -> Iterator[tuple[str, str]]:
    """Yield each paragraph with its style, and so many of each seat's costliest choices."""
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


def plot(
    found: Review, played: Replayed, names: Sequence[str], top: int, width: int = USUAL_WIDTH
) -> str:
    """Return the SVG of how the prospects went, with so many costly choices of each seat."""
    teams = traits_of(played.game).teams
    sides = {team: listing((names[seat] for seat in team), "and") for team in teams}
    credit = [_credit(found)] if width >= USUAL_WIDTH else []  # It would be too small to read.
    return chart(found, sides, [_result(found, names), *credit], top, width)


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


def _amount(found: Review, amount: float) -> str:
    return f"{amount:.2f} points" if found.unit == "points" else percentage(amount)


def _moment(choice: ReviewedChoice, played: Replayed) -> str:
    """Name a choice by its turn, its phase and the last roll, which help to remember it."""
    rolls = [action for actor, action in played.moves[: choice.move] if actor is CHANCE]
    phase = f", {choice.phase} phase" if choice.phase else ""
    roll = f", after {rolls[-1]}" if rolls and not has_secrets(played.game) else ""
    return f"Turn {choice.turn}{phase} (move {choice.move}){roll}"
