"""Trains the network for Qwixx without extra rules, using self-play, TD(λ) targets and Adam."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from tabletop_rules.fast.qwixx.expert.lookahead import SCRATCH, expert_move, share_of_win
from tabletop_rules.fast.qwixx.expert.network import (
    F32,
    HEAD,
    INPUTS,
    UNITS,
    add_gradient,
    chance,
    read_inputs,
)
from tabletop_rules.fast.qwixx.kernel import copy_state, random_move, roll, shared_step
from tabletop_rules.fast.qwixx.tables import OVER, ROLL, STATE, Struct
from tabletop_rules.fast.runtime.compiled import (
    STEP,
    U64,
    Array,
    aligned_zeros,
    below,
    first_counter,
    kernel,
    pasted,
    scramble,
    vectorized,
)
from tabletop_rules.players.qwixx.expert.network import NARROW, WIDE, Inputs, shapes
from tabletop_rules.qwixx import Layout

# The expert must also evaluate positions that follow human mistakes. So some games start with a
# few "careless" turns, in which some moves are random. Those turns are not used for training.
_CARELESS_GAMES = 4  # One game in this many starts with careless turns.
_MAX_CARELESS_TURNS = 16
_CARELESS_MOVES = 6  # In a careless turn, one move in this many is random.


@pasted
def _careless_turns(bits: Any) -> Any:
    if below(bits, _CARELESS_GAMES) != 0:
        return 0
    return 1 + np.int64(below(bits >> U64(32), _MAX_CARELESS_TURNS))


@pasted
def _play(
    tables: Struct,
    state: Struct,
    first: Array,
    head: Struct,
    scratch: Struct,
    counter: Any,
    seen: Array,
    chances: Array,
) -> int:
    """Play one game, and return the number of turns recorded.

    At the start of each turn after the careless turns, record every seat's network inputs in `seen`
    and its predicted chance of winning in `chances`.
    """
    careless_turns, turns = _careless_turns(scramble(counter)), 0
    while state.turn.phase != OVER:
        if careless_turns == 0:
            total = 0.0
            for seat in range(tables.players):
                read_inputs(tables, state, np.int64(seat), head, seen[turns, seat])
                chances[turns, seat] = chance(first, head, seen[turns, seat], scratch.units)
                total += chances[turns, seat]
            for seat in range(tables.players):
                chances[turns, seat] /= total
            turns += 1
        counter = roll(tables, state, counter)
        while state.turn.phase != ROLL and state.turn.phase != OVER:
            counter += STEP
            if careless_turns and below(scramble(counter) >> U64(32), _CARELESS_MOVES) == 0:
                move = random_move(tables, state, scratch.options, counter)
            else:
                move = expert_move(tables, state, first, head, scratch)
            shared_step(tables, state, move)
        careless_turns = max(careless_turns - 1, 0)
    return turns


@pasted
def _write_targets(tables: Struct, end: Struct, chances: Array, turns: int, trace: float) -> None:
    """Replace each entry of `chances` with its TD(λ) target, where λ is `trace`."""
    for seat in range(tables.players):
        target = share_of_win(tables, end, np.int64(seat))
        for turn in range(turns - 1, -1, -1):
            estimate = chances[turn, seat]
            chances[turn, seat] = target
            target = trace * target + (1 - trace) * estimate


@kernel
def self_play(
    all_tables: Array,
    starts: Array,
    first: Array,
    head: Struct,
    seed: Any,
    games: Array,
    trace: float,
    positions: Array,
    targets: Array,
) -> int:
    """Play one game for each number in `games`, and return the number of positions recorded.

    A game's number selects its random stream and its entry in `all_tables` and `starts`. Each
    seat's network inputs at the start of each turn go into `positions`, and their TD(λ) targets
    into `targets`, where λ is `trace`. Both arrays need `most_turns` entries per seat and game.
    """
    states, scratches, count = np.empty(1, STATE), np.empty(1, SCRATCH), 0
    scratches[0].skips_minor_moves = True
    for game in games:
        tables, state = all_tables[game % len(starts)], states[0]
        copy_state(tables, starts[game % len(starts)], state)
        shape = most_turns(tables), np.int64(tables.players)
        seen, chances = np.empty(shape, INPUTS), np.empty(shape)
        counter = first_counter(seed, game)
        turns = _play(tables, state, first, head, scratches[0], counter, seen, chances)
        _write_targets(tables, state, chances, turns, trace)
        for turn in range(turns):
            for seat in range(tables.players):
                positions[count], targets[count] = seen[turn, seat], chances[turn, seat]
                count += 1
    return count


@kernel
def most_turns(tables: Struct) -> Any:
    """Return an upper bound on a game's turns. Each turn uses up a cell or a penalty box."""
    return np.int64(tables.players) * (np.int64(tables.pass_id) + tables.penalties)


_BATCH = 512
_PASSES = 3  # Training passes over each position, each time with a random row symmetry applied.
_WARM_UP = 200  # The learning rate ramps up over this many steps, while Adam's averages settle.


class Learner:
    """Trains a network, starting from random weights.

    Attributes:
        first: The first layer's weights, with one row per input.
        head: The other weights, as a `HEAD` record.
    """

    def __init__(
        self, layout: Layout, players: Sequence[int], symmetries: Array, rng: np.random.Generator
    ) -> None:
        self._symmetries, self._rng, self._steps = symmetries, rng, 0
        parts = shapes(layout, players)
        count = sum(map(math.prod, parts.values()))
        self._weights, self.first, self.head = _blank_network(parts["first"], count)
        self._sums, self._first_sums, self._head_sums = _blank_network(parts["first"], count)
        self._means, self._squares = np.zeros((2, count), F32)
        row_starts = Inputs(layout).row_starts
        self.head["row_starts"][: len(row_starts)] = row_starts
        self.first[:] = rng.normal(0, 0.03, self.first.shape)
        self.head["lead"] = rng.normal(0, 0.3, WIDE)
        self.head["second"] = rng.normal(0, (2 / WIDE) ** 0.5, (NARROW, WIDE))
        self.head["last"] = rng.normal(0, (1 / NARROW) ** 0.5, NARROW)

    def learn(self, positions: Array, targets: Array, rate: float) -> None:
        """Train on `positions` (`INPUTS` records) and their `targets`, at learning rate `rate`."""
        for _ in range(_PASSES):
            # Shuffle, because positions from the same game are highly correlated.
            order = self._rng.permutation(len(targets))
            symmetries = self._rng.integers(len(self._symmetries), size=len(targets))
            for start in range(0, len(order), _BATCH):
                batch = order[start : start + _BATCH]
                _add_gradients(
                    (self.first, self.head),
                    (self._first_sums, self._head_sums),
                    positions,
                    targets,
                    batch,
                    self._symmetries,
                    symmetries,
                )
                self._steps += 1
                step = F32(rate * min(self._steps / _WARM_UP, 1))
                _adam(self._weights, self._sums, self._means, self._squares, step)


def _blank_network(first_shape: tuple[int, int], count: int) -> tuple[Array, Array, Struct]:
    """Return `count` zero weights as a flat array, and `first` and `head` views of that memory."""
    in_first = math.prod(first_shape)
    memory = aligned_zeros((in_first + HEAD.itemsize // 4,), F32)
    return memory[:count], memory[:in_first].reshape(first_shape), memory[in_first:].view(HEAD)[0]


@kernel
def _add_gradients(
    network: tuple[Array, Struct],
    sums: tuple[Array, Struct],
    positions: Array,
    targets: Array,
    batch: Array,
    symmetries: Array,
    symmetry_of: Array,
) -> None:
    """Add the gradients of the positions whose indexes are in `batch` to `sums`.

    Each row of `symmetries` is a permutation of the inputs. `symmetry_of` selects the row to apply
    to each position.
    """
    (first, head), (first_sums, head_sums) = network, sums
    scratch_inputs, scratch_units = np.empty(1, INPUTS), np.empty(1, UNITS)
    for number in batch:
        scratch_inputs[0] = positions[number]
        inputs, units, symmetry = scratch_inputs[0], scratch_units[0], symmetry_of[number]
        for index in range(inputs.count):
            inputs.on[index] = symmetries[symmetry, inputs.on[index]]
        error = F32(targets[number] - chance(first, head, inputs, units))
        add_gradient(head, inputs, units, error, first_sums, head_sums)


@vectorized
def _adam(weights: Array, sums: Array, means: Array, squares: Array, step: Any) -> None:
    """Take one Adam step using the gradients in `sums`, then reset `sums` to zero."""
    # 1e-20 and 1e-12 stop an unused weight's averages from decaying into slow subnormal floats.
    for index in range(len(weights)):
        gradient = sums[index]
        mean = F32(0.9) * means[index] + F32(0.1) * gradient + F32(1e-20)
        square = F32(0.999) * squares[index] + F32(0.001) * gradient * gradient + F32(1e-12)
        weights[index] += step * mean / (math.sqrt(square) + F32(1e-3))
        means[index], squares[index], sums[index] = mean, square, 0
