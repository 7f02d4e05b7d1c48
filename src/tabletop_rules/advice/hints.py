"""A bot's advice to a player, as lines of text."""

import random
from collections.abc import Sequence
from typing import Any

from tabletop_rules.core.protocols import Chance, Game
from tabletop_rules.players.basic import Bot, as_seen_by, name_of, take_turn
from tabletop_rules.players.quixo import reason_for
from tabletop_rules.players.ranking import Advice, ChanceAdvisor, percentage
from tabletop_rules.quixo import Quixo

_MOST_OPTIONS = 12
_SHOWN_OF_MANY = 3


def hint(
    bot: Bot,
    game: Game[Any, Any],
    state: Any,
    seat: int,
    rng: random.Random,
    moves: Sequence[tuple[int | Chance, Any]] = (),
) -> list[str]:
    """Return a line that says whose hint it is, and then the advice. `moves` go into a BotError."""
    heading = f"Hint from {name_of(bot)}:"
    if options := _options(bot, game, as_seen_by(game, state, seat, rng), seat):
        return [heading, *(options if len(options) <= _MOST_OPTIONS else options[:_SHOWN_OF_MANY])]
    action, _ = take_turn(bot, game, state, seat, rng, moves)
    why = reason_for(game, state, action) if isinstance(game, Quixo) else ""
    return [heading, f"Try {action}: {why}." if why else f"Try {action}."]


def _options(bot: Bot, game: Game[Any, Any], state: Any, seat: int) -> list[str]:
    """Return a line for each option, best first, or nothing if the bot can only choose."""
    if isinstance(bot, ChanceAdvisor):
        ranked = _worth_showing(bot.rank(game, state, seat))
        return [_line(place, each) + _chance_lost(each) for place, each in enumerate(ranked, 1)]
    if rank := getattr(bot, "rank", None):
        # The costs are left out, since their unit is not known.
        return [_line(place, each) for place, each in enumerate(rank(game, state, seat), 1)]
    if costs := getattr(bot, "costs", None):
        return [
            f"{action}: costs {cost:.2f} points" if cost else f"{action}: best"
            for action, cost in costs(state).items()
        ]
    return []


def _worth_showing(ranked: Sequence[Advice]) -> Sequence[Advice]:
    """Of many options, keep the best few whose reasons differ. Several moves may do one thing."""
    if len(ranked) <= _MOST_OPTIONS:
        return ranked
    by_reason: dict[object, Advice] = {}
    for place, each in enumerate(ranked):
        by_reason.setdefault(each.reason or place, each)
    return list(by_reason.values())[:_SHOWN_OF_MANY]


def _line(place: int, advice: Advice) -> str:
    return f"{place}. {advice.action}" + (f": {advice.reason}" if advice.reason else "")


def _chance_lost(advice: Advice) -> str:
    return f" (costs {percentage(advice.cost)} of a win)" if advice.cost else ""
