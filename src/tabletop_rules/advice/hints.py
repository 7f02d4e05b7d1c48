"""`hint`, which asks a bot for advice at a `Table`, and the same advice as lines of text."""

import random
from collections.abc import Sequence
from typing import Any

from tabletop_rules._support.validation import whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.advice.strongest import strongest
from tabletop_rules.core.generic import require_waited_for
from tabletop_rules.core.turns import game_over_error
from tabletop_rules.errors import OptionError
from tabletop_rules.hosting.table import Table, history_of
from tabletop_rules.players.basic import Bot, BotLike, as_seen_by, bot_from, name_of, take_turn
from tabletop_rules.players.quixo import reason_for
from tabletop_rules.players.ranking import Advice, ChanceAdvisor, percentage
from tabletop_rules.quixo import Quixo

_MAX_OPTIONS = 12
_SHORT_LIST_LENGTH = 3


def hint(table: Table[Any, Any], seat: int, bot: BotLike | None = None) -> list[Advice]:
    """Return advice for a seat's next decision, best first. It is safe to send to that seat.

    The advice depends only on what the seat may know: the bot sees no hidden card and no coming
    roll. Other threads may use the table while the bot is thinking.

    Args:
        table: The game in progress. It is not changed.
        seat: The seat to advise.
        bot: The advisor. By default it is `strongest(table.game)`.

    Returns:
        An `Advice` for each legal action, or only for the best if the bot cannot rank actions.

    Raises:
        IllegalActionError: The game is over, or is not waiting for this seat.
        BotError: The bot's `choose` raised an exception or chose an illegal action.
        OptionError: An argument is of the wrong type, or there is no such seat.

    Examples:
        >>> from tabletop_rules import CHANCE, Table, bots
        >>> table = Table("qwixx", manual_dice=True)
        >>> _ = table.play(CHANCE, "W1 W1 R2 Y6 G3 B3")
        >>> best = bots.hint(table, 1)[0]
        >>> best.reason, best.code, best.facts
        ('skips nothing', 'skips', {'count': 0, 'likely': []})
    """
    if not isinstance(table, Table):
        raise OptionError(f"hint takes a Table, not {brief(table)}.")
    game, history = table.game, history_of(table)
    seat, state = whole_number("seat", seat, 0, game.players - 1), history.now.state
    if history.ending is not None:
        raise game_over_error()
    require_waited_for(game, state, seat)
    advisor = strongest(game) if bot is None else bot_from(bot)
    rng = random.Random(0)  # Not the table's seed, which decides the rolls and the deal.
    if rank := getattr(advisor, "rank", None):
        return list(rank(game, as_seen_by(game, state, seat, rng), seat))
    if costs := getattr(advisor, "costs", None):
        by_action = costs(as_seen_by(game, state, seat, rng))
        return [Advice(action, cost, "") for action, cost in by_action.items()]
    moves = ((step.actor, step.action) for step in history.steps)
    action, _ = take_turn(advisor, game, state, seat, rng, moves)
    return [Advice(action, 0, reason_for(game, state, action) if isinstance(game, Quixo) else "")]


def hint_lines(bot: Bot, ranked: Sequence[Advice]) -> list[str]:
    """Return a heading that names the bot, and a line for each of its best few `Advice`."""
    heading = f"Hint from {name_of(bot)}:"
    shown = _shortened(ranked)
    if hasattr(bot, "rank"):
        lines = [f"{n}. {_with_reason(each)}{_cost(bot, each)}" for n, each in enumerate(shown, 1)]
    elif hasattr(bot, "costs"):
        lines = [
            f"{each.action}: costs {each.cost:.2f} points" if each.cost else f"{each.action}: best"
            for each in shown
        ]
    else:
        lines = [f"Try {_with_reason(ranked[0])}."]
    return [heading, *lines]


def _shortened(ranked: Sequence[Advice]) -> Sequence[Advice]:
    """Shorten a long ranking to its best few actions, skipping those that repeat a reason."""
    if len(ranked) <= _MAX_OPTIONS:
        return ranked
    by_reason: dict[object, Advice] = {}
    for place, each in enumerate(ranked):
        by_reason.setdefault(each.reason or place, each)
    return list(by_reason.values())[:_SHORT_LIST_LENGTH]


def _with_reason(advice: Advice) -> str:
    return f"{advice.action}: {advice.reason}" if advice.reason else str(advice.action)


def _cost(bot: Bot, advice: Advice) -> str:
    """Return the cost as text, or "" if it is zero or this bot's unit for costs is not known."""
    if advice.cost and isinstance(bot, ChanceAdvisor):
        return f" (costs {percentage(advice.cost)} of a win)"
    return ""
