"""A bot's advice to a player, as lines of text."""

import random
from collections.abc import Sequence
from typing import Any

from tabletop_rules.core.protocols import Chance, Game
from tabletop_rules.players.basic import Bot, as_seen_by, name_of, take_turn
from tabletop_rules.players.quixo import reason_for
from tabletop_rules.players.ranking import Advice, ChanceAdvisor, percentage
from tabletop_rules.quixo import Quixo

_MAX_OPTIONS = 12
_SHORT_LIST_LENGTH = 3


def hint(
    bot: Bot,
    game: Game[Any, Any],
    state: Any,
    seat: int,
    rng: random.Random,
    moves: Sequence[tuple[int | Chance, Any]] = (),
) -> list[str]:
    """Return the lines of a hint: a heading that names the bot, then its advice for `seat`.

    `moves` is the game's history. It is used only in the `BotError` raised if `bot.choose` fails.
    """
    heading = f"Hint from {name_of(bot)}:"
    if options := _options(bot, game, as_seen_by(game, state, seat, rng), seat):
        return [
            heading,
            *(options if len(options) <= _MAX_OPTIONS else options[:_SHORT_LIST_LENGTH]),
        ]
    action, _ = take_turn(bot, game, state, seat, rng, moves)
    why = reason_for(game, state, action) if isinstance(game, Quixo) else ""
    return [heading, f"Try {action}: {why}." if why else f"Try {action}."]


def _options(bot: Bot, game: Game[Any, Any], state: Any, seat: int) -> list[str]:
    """Return the rated actions as lines, best first, or `[]` if `bot` cannot rate actions."""
    if isinstance(bot, ChanceAdvisor):
        ranked = _shortened(bot.rank(game, state, seat))
        return [_line(place, each) + _chance_lost(each) for place, each in enumerate(ranked, 1)]
    if rank := getattr(bot, "rank", None):
        # Each `Advice.cost` is left out, since this bot's unit for costs is not known.
        return [_line(place, each) for place, each in enumerate(rank(game, state, seat), 1)]
    if costs := getattr(bot, "costs", None):
        return [
            f"{action}: costs {cost:.2f} points" if cost else f"{action}: best"
            for action, cost in costs(state).items()
        ]
    return []


def _shortened(ranked: Sequence[Advice]) -> Sequence[Advice]:
    """Shorten a long ranking to its best few actions, skipping those that repeat a reason."""
    if len(ranked) <= _MAX_OPTIONS:
        return ranked
    by_reason: dict[object, Advice] = {}
    for place, each in enumerate(ranked):
        by_reason.setdefault(each.reason or place, each)
    return list(by_reason.values())[:_SHORT_LIST_LENGTH]


def _line(place: int, advice: Advice) -> str:
    return f"{place}. {advice.action}" + (f": {advice.reason}" if advice.reason else "")


def _chance_lost(advice: Advice) -> str:
    return f" (costs {percentage(advice.cost)} of a win)" if advice.cost else ""
