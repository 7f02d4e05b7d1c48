"""Plays the games of a match: who sits where, and when a game is cut off."""

import collections
import random
from collections.abc import Callable, Hashable, Sequence
from typing import Any, final

import attrs

from tabletop_rules._support.wording import counted
from tabletop_rules.core.generic import random_action
from tabletop_rules.core.protocols import CHANCE, Chance, Game, Outcome
from tabletop_rules.errors import OptionError
from tabletop_rules.hosting.record import Record
from tabletop_rules.players.basic import Bot, take_turn

_RETURNS_TO_CUT_OFF = 5


class RepetitionWatch:
    """Detects a game that is stuck in a cycle of positions. Use a new instance for each game.

    Deterministic bots could repeat a cycle forever. A roll may break the cycle, so every roll
    resets the counts.

    Args:
        start: The position before the first move, which counts as already visited.
    """

    def __init__(self, start: Hashable = None) -> None:
        self._visits = collections.Counter[Hashable]()
        if start is not None:
            self._visit(start)

    def returned_too_often(self, actor: int | Chance, state_after: Hashable) -> bool:
        """Record a move, and return whether `state_after` has recurred five times since a roll.

        Call this after every move, rolls included. A position's first visit is not a recurrence.
        """
        if actor is CHANCE:
            self._visits.clear()
        return self._visit(state_after) >= _RETURNS_TO_CUT_OFF

    def _visit(self, state: Hashable) -> int:
        """Count a visit to `state`, and return the number of earlier visits."""
        try:
            earlier = self._visits[state]
        except TypeError:  # States should be hashable, but we can play on without this check.
            return 0
        self._visits[state] = earlier + 1
        return earlier


@final
@attrs.frozen(kw_only=True)
class PlayedGame:
    """One game of a match.

    Attributes:
        seating: The bot in each seat, as its index in the match's `standings`.
        outcome: How the game ended, or `None` if the match cut it off.
        moves: The number of actions, rolls included, as `max_moves` counts them.
        played: With `keep_records`, each `(actor, action)` in order.
        record: With `keep_records`, the game's record, if the match was given a game's name.
    """

    seating: tuple[int, ...]
    outcome: Outcome | None
    moves: int
    played: tuple[tuple[int | Chance, Any], ...] = attrs.field(default=(), eq=False, repr=False)
    record: Record | None = attrs.field(default=None, eq=False, repr=False)


@attrs.frozen(kw_only=True)
class Match:
    """The settings of a match. Each game depends only on these and its number, in any process."""

    game: Game[Any, Any]
    bots: tuple[Bot, ...]
    names: tuple[str, ...]
    first_seating: tuple[int, ...]
    fixed_seats: bool
    seed: int
    max_moves: int
    cut_off_repetition: bool
    keeps_moves: bool = False
    blank_record: Record | None = None  # A record with no moves, if records are wanted.
    on_record: Callable[[int, Record], object] | None = None

    def seating(self, number: int) -> tuple[int, ...]:
        """Return the index of the bot in each seat for game `number`."""
        if self.fixed_seats:
            return self.first_seating
        return tuple((bot + number) % len(self.bots) for bot in self.first_seating)

    def play(self, number: int) -> PlayedGame:
        """Play one game, until it ends or is cut off."""
        game, bot_at = self.game, self.seating(number)
        # The dice and each seat have their own generator, so a bot cannot affect the rolls.
        dice, *rngs = (
            random.Random(f"{self.seed:x} {number} {n}") for n in range(1 + game.players)
        )
        moves: list[tuple[int | Chance, Any]] = []
        state = game.initial_state()
        watch = RepetitionWatch(state) if self.cut_off_repetition else None
        while len(moves) < self.max_moves and (actor := game.to_act(state)) is not None:
            if actor is CHANCE:
                action = random_action(game.actions(state), dice)
                state = game.apply(state, action)
            else:
                bot, name = self.bots[bot_at[actor]], self.names[bot_at[actor]]
                action, state = take_turn(bot, game, state, actor, rngs[actor], moves, name)
            moves.append((actor, action))
            if watch is not None and watch.returned_too_often(actor, state):
                break
        played = PlayedGame(seating=bot_at, outcome=game.outcome(state), moves=len(moves))
        record = self._record_of(played, moves)
        if record is not None and self.on_record is not None:
            self.on_record(number, record)
        return (
            attrs.evolve(played, played=tuple(moves), record=record) if self.keeps_moves else played
        )

    def _record_of(
        self, played: PlayedGame, moves: Sequence[tuple[int | Chance, Any]]
    ) -> Record | None:
        return self.blank_record and attrs.evolve(
            self.blank_record,
            moves=[(actor, str(action)) for actor, action in moves],
            outcome=played.outcome,
            meta={"names": [self.names[bot] for bot in played.seating]},
        )


def first_seating(teams: Sequence[Sequence[int]], bots: int) -> tuple[int, ...]:
    """Return the index of the bot in each seat for a match's first game.

    With fewer bots than seats, the bots repeat seat by seat, or else team by team. Partners then
    always get the same bot, since two bots in one team would both be credited with its wins.
    """
    team_of = {seat: number for number, team in enumerate(teams) for seat in team}
    seats = range(len(team_of))
    if bots == len(seats):
        return tuple(seats)
    if bots and len(seats) % bots == 0:
        round_the_table = tuple(seat % bots for seat in seats)
        if all(len({round_the_table[seat] for seat in team}) == 1 for team in teams):
            return round_the_table
    if bots and len(teams) % bots == 0:
        return tuple(team_of[seat] % bots for seat in seats)
    places = counted(len(seats), "seat")
    if len(teams) < len(seats):
        places += f" in {counted(len(teams), 'team')}"
    raise OptionError(f"This game has {places}, which {bots} bots cannot share evenly.")
