"""The Python batch engine, used when the game or a bot has no compiled version."""

import random
import sys
from collections.abc import Mapping
from typing import Any

import attrs
import numpy as np

from tabletop_rules.core.generic import random_action
from tabletop_rules.core.learning import LearningProblem
from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.core.turns import Actor
from tabletop_rules.errors import UnsupportedError
from tabletop_rules.fast.batch.engine import (
    NO_ACTION,
    OWN_SEAT,
    TERMINATED,
    TRUNCATED,
    Decisions,
    Results,
)
from tabletop_rules.fast.runtime.compiled import Array
from tabletop_rules.players.basic import Bot, independent_rng, take_turn

MAX_RESTARTS = 100  # The limit on retries for a game that ends before its first decision.
_RANDOM_BYTES = sys.getsizeof(random.Random(0))


@attrs.define
class _Slot:
    """One game of the batch."""

    dice: random.Random
    bots_rng: random.Random | None  # Separate from `dice`, so bots cannot predict hidden cards.
    state: Any = None
    final_state: Any = None
    moves: int = 0
    history: list[tuple[Actor, Any]] = attrs.Factory(list)  # Reported if a bot fails.


class CheckedEngine:
    """An `Engine` that plays any `Encodable` game through the game's own methods.

    Attributes:
        rewards: The rewards from each game's latest ending, indexed by game and seat.
    """

    def __init__(self, problem: LearningProblem, bots: Mapping[int, Bot], start: Any) -> None:
        """`bots` maps seats to their bots. Every game begins at the state `start`."""
        self._problem, self._game, self._bots, self._start = problem, problem.game, bots, start
        self.game_bytes = _RANDOM_BYTES * (2 if bots else 1)

    def begin(self, size: int, key: Any) -> None:
        """Create `size` games, and roll in each until a seat is to act."""
        bots = self._bots
        self.rewards = np.zeros((size, self._game.players), np.float32)
        streams = (random.Random(f"{int(key)} {index}") for index in range(size))
        self._slots = [_Slot(dice, independent_rng(dice) if bots else None) for dice in streams]
        for slot in self._slots:
            self._begin(slot)

    def observe(self, first: int, stop: int, decisions: Decisions, observer: int) -> None:
        """Write each game's seat to act, observation and action mask to `decisions`."""
        seats, observations, masks = decisions
        masks[first:stop] = False
        for index in range(first, stop):
            state = self.state(index)
            seats[index] = seat = self._seat_to_act(state)
            viewer = seat if observer == OWN_SEAT else observer
            observations[index] = self._game.observe(state, viewer)
            masks[index, self._problem.legal_ids(state)] = True

    def step(self, first: int, stop: int, ids: Array, results: Results, observer: int) -> None:
        """Play an id in each game, roll any dice, and restart the games that end."""
        ended, winners, scores, final_observations = results
        for index in range(first, stop):
            if ids[index] == NO_ACTION:
                continue
            slot = self._slots[index]
            seat = self._seat_to_act(slot.state)
            action = self._problem.action(ids[index])
            state = self._after_rolls(slot, self._applied(slot, slot.state, seat, action))
            terminated, truncated = self._problem.ending(state, slot.moves + 1)
            if not (terminated or truncated):
                slot.state, slot.moves = state, slot.moves + 1
                continue
            slot.final_state = state
            ended[index] = TERMINATED if terminated else TRUNCATED
            self.rewards[index] = self._problem.rewards(state)
            if (outcome := self._game.outcome(state)) is not None:
                winners[index, list(outcome.winners)] = True
                scores[index] = outcome.scores or 0
            viewer = seat if observer == OWN_SEAT else observer
            final_observations[index] = self._game.observe(state, viewer)
            self._begin(slot)

    def restart(self, first: int, stop: int, chosen: Array) -> None:
        """Restart each game for which `chosen` is true."""
        for index in range(first, stop):
            if chosen[index]:
                self._begin(self._slots[index])

    def ask_bots(self, ids: Array) -> None:
        """In each game where a bot is to act, write the bot's action id to `ids`."""
        for index, slot in enumerate(self._slots):
            seat, rng = self._seat_to_act(slot.state), slot.bots_rng
            if rng is not None and seat in self._bots:
                bot = self._bots[seat]
                action, _ = take_turn(bot, self._game, slot.state, seat, rng, slot.history)
                ids[index] = self._game.encode_action(action)

    def state(self, index: int) -> Any:
        """Return one game's state."""
        return self._slots[index].state

    def final_state(self, index: int) -> Any:
        """Return the final state of the last game that ended at `index`."""
        return self._slots[index].final_state

    def _seat_to_act(self, state: Any) -> Any:
        """Return `game.to_act(state)`, which in a batch is never `CHANCE` or `None`."""
        return self._game.to_act(state)

    def _begin(self, slot: _Slot) -> None:
        for _ in range(MAX_RESTARTS):
            slot.history.clear()
            state = self._after_rolls(slot, self._start)
            if self._game.outcome(state) is None:
                slot.state, slot.moves = state, 0
                return
        raise UnsupportedError("The game ends before any seat gets to act.")

    def _after_rolls(self, slot: _Slot, state: Any) -> Any:
        while self._game.to_act(state) is CHANCE:
            roll = random_action(self._game.actions(state), slot.dice)
            state = self._applied(slot, state, CHANCE, roll)
        return state

    def _applied(self, slot: _Slot, state: Any, actor: Actor, action: Any) -> Any:
        after = self._game.apply(state, action)
        if self._bots:
            slot.history.append((actor, action))
        return after
