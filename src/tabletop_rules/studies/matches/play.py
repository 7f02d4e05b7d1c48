"""Plays the games of a match: who sits where, and when a game is cut off."""

import collections
import hashlib
import random
from collections.abc import Callable, Hashable, Sequence
from typing import Any, final

import attrs

from tabletop_rules._support.wording import counted
from tabletop_rules.core.generic import actions_for, apply_for, count_of
from tabletop_rules.core.protocols import CHANCE, Chance, Game, Outcome
from tabletop_rules.errors import OptionError
from tabletop_rules.hosting.record import Record
from tabletop_rules.players.basic import Bot, take_turn

MOVES_TO_CUT_OFF = 100_000
"""The length at which a game is taken to be endless, if no `max_moves` is given."""

_RETURNS_TO_ONE_POSITION = 5
_RETURNS_WHEN_STUCK = 1000


class RepetitionWatch:
    """Counts how often a game returns to earlier positions. Use a new instance for each game.

    Deterministic bots could repeat a cycle forever. A roll may break the cycle, so every roll
    resets the counts.

    Args:
        start: The position before the first move, which counts as already visited.
    """

    def __init__(self, start: Hashable = None) -> None:
        self._visits = collections.Counter[Hashable]()
        self._returns = 0
        if start is not None:
            self._visit(start)

    @property
    def is_stuck(self) -> bool:
        """Whether 1,000 moves since the last roll have led to a position that was seen before."""
        return self._returns >= _RETURNS_WHEN_STUCK

    def returned_too_often(self, actor: int | Chance, state_after: Hashable) -> bool:
        """Record a move, and return whether `state_after` has recurred five times since a roll.

        Call this after every move, rolls included. A position's first visit is not a recurrence.
        """
        if actor is CHANCE:
            self._visits.clear()
            self._returns = 0
        return self._visit(state_after) >= _RETURNS_TO_ONE_POSITION

    def _visit(self, state: Hashable) -> int:
        """Count a visit to `state`, and return the number of earlier visits."""
        try:
            earlier = self._visits[state]
        except TypeError:  # States should be hashable, but we can play on without this check.
            return 0
        self._visits[state] = earlier + 1
        self._returns += earlier > 0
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
        fingerprint: A hash of the seating and the moves, if neither chance nor a bot drew a random
            number in the game. Otherwise `None`. Games that have the same one are copies.
    """

    seating: tuple[int, ...]
    outcome: Outcome | None
    moves: int
    played: tuple[tuple[int | Chance, Any], ...] = attrs.field(default=(), eq=False, repr=False)
    record: Record | None = attrs.field(default=None, eq=False, repr=False)
    fingerprint: str | None = attrs.field(default=None, eq=False, repr=False)

    @property
    def is_finished(self) -> bool:
        """Whether the game was played to its end, and not cut off by any move limit."""
        return self.outcome is not None and not self.outcome.truncated


@attrs.frozen(kw_only=True)
class Match:
    """The settings of a match. Each game depends only on these and its number, in any process."""

    game: Game[Any, Any]
    bots: tuple[Bot, ...]
    names: tuple[str, ...]
    first_seating: tuple[int, ...]
    seed: int
    max_moves: int | None
    fixed_seats: bool = False
    cut_off_repetition: bool = False
    opening_moves: int = 0
    keeps_moves: bool = False
    blank_record: Record | None = None  # A record with no moves, if records are wanted.
    on_record: Callable[[int, Record], object] | None = None

    @property
    def round_size(self) -> int:
        """The number of consecutive games that share their dice and their opening.

        In a round each bot sits in each place equally often. For up to three bots, a round has
        every possible seating.
        """
        return 1 if self.fixed_seats else 6 if len(self.bots) == 3 else len(self.bots)

    def seating(self, number: int) -> tuple[int, ...]:
        """Return the index of the bot in each seat for game `number`."""
        if self.fixed_seats:
            return self.first_seating
        bots = len(self.bots)
        order = _order_around_the_table(bots, number // bots)
        return tuple(order[(place + number) % bots] for place in self.first_seating)

    def dice(self, number: int) -> random.Random:
        """Return the generator of game `number`'s rolls and opening, which its round shares."""
        return random.Random(f"{self.seed:x} {number // self.round_size} 0")

    def play(self, number: int) -> PlayedGame:
        """Play one game, until it ends or is cut off."""
        game, bot_at, dice = self.game, self.seating(number), self.dice(number)
        # Each seat has its own generator, so a bot cannot affect the rolls.
        seeds = [f"{self.seed:x} {number} {seat + 1}" for seat in range(game.players)]
        rngs = list(map(random.Random, seeds))
        moves: list[tuple[int | Chance, Any]] = []
        state, random_moves_left = game.initial_state(), self.opening_moves
        watch, limit = RepetitionWatch(state), self.max_moves or MOVES_TO_CUT_OFF
        while len(moves) < limit and (actor := game.to_act(state)) is not None:
            if actor is CHANCE or random_moves_left:
                actions = actions_for(game, state, actor)
                action = actions[shared_index(dice, count_of(actions))]
                state = apply_for(game, state, actor, action)
                random_moves_left -= actor is not CHANCE
            else:
                bot, name = self.bots[bot_at[actor]], self.names[bot_at[actor]]
                action, state = take_turn(bot, game, state, actor, rngs[actor], moves, name)
            moves.append((actor, action))
            if watch.returned_too_often(actor, state) and self.cut_off_repetition:
                break
            if watch.is_stuck and self.max_moves is None:
                break
        # A generator that was never used still gives the first number of its seed.
        is_random = dice.random() != self.dice(number).random() or any(
            rng.random() != random.Random(seed).random()
            for rng, seed in zip(rngs, seeds, strict=True)
        )
        played = PlayedGame(
            seating=bot_at,
            outcome=game.outcome(state),
            moves=len(moves),
            fingerprint=None if is_random else _fingerprint(bot_at, moves),
        )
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


def shared_index(dice: random.Random, count: int) -> int:
    """Draw an index below `count`, in a way that keeps games with the same generator in step.

    Unlike `randrange`, this uses the same number of random bits for any `count`. The index is also
    the same fraction of any `count`, so the first dice agree in games that roll different numbers.
    """
    return dice.getrandbits(128) * count >> 128


def _fingerprint(seating: Sequence[int], moves: Sequence[tuple[int | Chance, Any]]) -> str:
    written = repr((seating, [(actor, str(action)) for actor, action in moves]))
    return hashlib.blake2b(written.encode(), digest_size=16).hexdigest()


def _order_around_the_table(bots: int, number: int) -> list[int]:
    """Return the `number`th circular order of the bots. The first is the order given.

    In any `2 * (bots - 1)` consecutive orders, each bot follows each other bot exactly twice. This
    is Walecki's construction: one bot stays put, and the others stand on a ring that a zigzag path
    visits. Each path is used in both directions, and is then turned by one step.
    """
    ring = bots - 1
    zigzag = [(step + 1) // 2 * (1 if step % 2 else -1) % ring for step in range(ring)]
    turned = [1 + zigzag.index((place + number // 2) % ring) for place in zigzag]
    return [0, *(reversed(turned) if number % 2 else turned)]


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
