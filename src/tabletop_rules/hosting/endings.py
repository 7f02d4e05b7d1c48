"""Outcomes that come from `Table.resign` or `Table.end` instead of from the game's rules."""

from typing import Any

from tabletop_rules._support.wording import brief, counted
from tabletop_rules.core.generic import has_secrets, traits_of
from tabletop_rules.core.protocols import Game, Outcome
from tabletop_rules.core.views import outcome_data, view_of
from tabletop_rules.errors import UnsupportedError


def why_ending_is_invalid(ending: Outcome, players: int) -> str | None:
    """Return an error message if the winners or scores do not fit `players` seats, else `None`."""
    winners, seats = ending.winners, counted(players, "seat")
    if len(set(winners)) != len(winners) or not set(winners) <= set(range(players)):
        return f"The winners {brief(winners)} must be among the game's {seats}, each named once."
    if ending.scores is not None and len(ending.scores) != players:
        return f"The scores {brief(ending.scores)} must be one for each of the game's {seats}."
    return None


def resignation(game: Game[Any, Any], state: Any, seat: int) -> Outcome:
    """Return the outcome when `seat` resigns: the other side wins, with the current scores."""
    sides = traits_of(game).teams
    if len(sides) != 2:
        raise UnsupportedError(
            "Nobody can resign this game: that takes two sides, so that the other one wins, "
            f"and here there {'is' if len(sides) == 1 else 'are'} {len(sides)}.",
            code="not-two-sides",
            details={"sides": len(sides)},
        )
    winners = sides[1] if seat in sides[0] else sides[0]
    return Outcome(winners=winners, scores=view_of(game, state)["scores"], reason="resigned")


def ended_view(
    game: Game[Any, Any], state: Any, viewer: int | None, ending: Outcome
) -> dict[str, Any]:
    """Return the view of a game that the host ended early: it has `ending` and no legal actions."""
    # Prefer the spectator's view, which has no legal actions anywhere in it. In a `Concealed` game
    # the seat needs its own view, to still see private data such as its cards.
    seen = view_of(game, state, viewer if has_secrets(game) else None)
    outcome = outcome_data(ending)
    scores = seen["scores"] if ending.scores is None else list(ending.scores)
    ended = {"viewer": viewer, "waiting_for": [], "scores": scores, "outcome": outcome}
    return dict(_without_actions(seen)) | ended | {"prompt": ""}


def _without_actions(data: Any) -> Any:
    """Copy a view with every `action` and `actions` in it emptied."""
    if isinstance(data, list):
        return [_without_actions(item) for item in data]
    if not isinstance(data, dict):
        return data
    copy = {key: _without_actions(value) for key, value in data.items()}
    if isinstance(copy.get("action"), str):
        copy["action"] = None
    if isinstance(copy.get("actions"), list):
        copy["actions"] = []
    return copy
