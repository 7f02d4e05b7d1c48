"""`play_bots`, which lets bots play some of the seats at a `Table`."""

import random
from collections.abc import Mapping
from typing import Any, TypeVar

from tabletop_rules._support.validation import whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.core.protocols import CHANCE, Chance
from tabletop_rules.errors import IllegalActionError, OptionError
from tabletop_rules.hosting.table import Table, history_of
from tabletop_rules.hosting.tickets import ticket_for
from tabletop_rules.players.basic import BotLike, bot_from, independent_rng, take_turn

A = TypeVar("A")


def play_bots(
    table: Table[Any, A], bots: Mapping[int, BotLike], *, max_moves: int = 2000
) -> tuple[tuple[int | Chance, A], ...]:
    """Play the bots' moves until the game ends or waits only for seats that have no bot.

    Bots cannot see hidden cards or predict the dice. Their choices depend on the table's seed, so
    they repeat after an undo or a restart. Other threads may use the table while a bot is choosing.
    If that makes the bot's action stale, the bot chooses again.

    Args:
        table: The table to play at.
        bots: Maps seat numbers to bots. Seats that are left out are not played.
        max_moves: The maximum number of bot moves, since a game between bots may never end.

    Returns:
        The `(actor, action)` pairs that were added, rolls included.

    Raises:
        BotError: A bot raised an exception or chose an illegal action. Earlier moves are kept.
        OptionError: An argument is of the wrong type, or there is no such seat.

    Examples:
        >>> from tabletop_rules import Table, bots
        >>> table = Table("qwixx", {"players": 3}, seed=1)
        >>> _ = bots.play_bots(table, dict.fromkeys([1, 2], bots.strongest(table.game)))
        >>> table.waiting_for
        (0,)
    """
    if not (isinstance(table, Table) and isinstance(bots, Mapping)):
        given = f"{brief(table)} and {brief(bots)}"
        raise OptionError(f"play_bots takes a Table and a dict from seats to bots, not {given}.")
    last = table.game.players - 1
    seated = {whole_number("A bot's seat", n, 0, last): bot_from(bot) for n, bot in bots.items()}
    added: list[tuple[int | Chance, A]] = []
    for _ in range(whole_number("max_moves", max_moves, 1)):
        history = history_of(table)
        now = history.now
        seat = next((each for each in now.asked_at if each in seated), CHANCE)
        if seat is CHANCE or history.ending is not None:
            break
        rng = _rng_for(table, seat, now.plays.get(seat, 0))
        moves = ((step.actor, step.action) for step in history.steps)
        action, _ = take_turn(seated[seat], table.game, now.state, seat, rng, moves)
        try:
            added += table.play(seat, action, ticket=ticket_for(history, seat))
        except IllegalActionError as error:
            if error.code not in ("stale", "game-over"):
                raise
    return tuple(added)


def _rng_for(table: Table[Any, Any], seat: int, plays: int) -> random.Random:
    """Return the generator for `seat`'s next decision, given that it has made `plays` moves.

    The generator is derived from the table's seed, but does not reveal that seed.
    """
    return independent_rng(random.Random(f"{table.seed:x} {seat} {plays}"))
