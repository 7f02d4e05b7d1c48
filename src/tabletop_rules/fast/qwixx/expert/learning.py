"""How the network of plain Qwixx learns: games against itself, TD(λ) targets and Adam."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from tabletop_rules.fast.qwixx.expert.lookahead import SPARE, expert_move, share_of_win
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

# People make mistakes that the expert never would, and it has to judge what follows them. So some
# games open with a few careless turns, in which some moves are random. Learning starts after those.
_CARELESS_GAMES = 4  # One in so many.
_MOST_CARELESS_TURNS = 16
_CARELESS_MOVES = 6  # One in so many.


@pasted
def _careless_turns(bits: Any) -> Any:
    if below(bits, _CARELESS_GAMES) != 0:
        return 0
    return 1 + np.int64(below(bits >> U64(32), _MOST_CARELESS_TURNS))


@pasted
def _play(
    tables: Struct,
    state: Struct,
    first: Array,
    head: Struct,
    spare: Struct,
    counter: Any,
    seen: Array,
    chances: Array,
) -> int:
    """Play a game. Note each seat's inputs and chance as each turn starts, and count the turns."""
    careless_turns, turns = _careless_turns(scramble(counter)), 0
    while state.turn.phase != OVER:
        if careless_turns == 0:
            total = 0.0
            for seat in range(tables.players):
                read_inputs(tables, state, np.int64(seat), head, seen[turns, seat])
                chances[turns, seat] = chance(first, head, seen[turns, seat], spare.units)
                total += chances[turns, seat]
            for seat in range(tables.players):
                chances[turns, seat] /= total
            turns += 1
        counter = roll(tables, state, counter)
        while state.turn.phase != ROLL and state.turn.phase != OVER:
            counter += STEP
            if careless_turns and below(scramble(counter) >> U64(32), _CARELESS_MOVES) == 0:
                move = random_move(tables, state, spare.options, counter)
            else:
                move = expert_move(tables, state, first, head, spare)
            shared_step(tables, state, move)
        careless_turns = max(careless_turns - 1, 0)
    return turns


@pasted
def _note_targets(tables: Struct, end: Struct, chances: Array, turns: int, trace: float) -> None:
    """Replace each chance with its target: a mix of the later chances and the result."""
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
    """Play the games that `games` numbers. A game's number picks its tables and its start.

    Write each seat's inputs at the start of each turn into `positions`, with their `targets`, and
    return how many they are. Each game needs room for `most_turns` of each seat. `trace` is λ.
    """
    states, spares, count = np.empty(1, STATE), np.empty(1, SPARE), 0
    spares[0].is_hurried = True
    for game in games:
        tables, state = all_tables[game % len(starts)], states[0]
        copy_state(tables, starts[game % len(starts)], state)
        shape = most_turns(tables), np.int64(tables.players)
        seen, chances = np.empty(shape, INPUTS), np.empty(shape)
        counter = first_counter(seed, game)
        turns = _play(tables, state, first, head, spares[0], counter, seen, chances)
        _note_targets(tables, state, chances, turns, trace)
        for turn in range(turns):
            for seat in range(tables.players):
                positions[count], targets[count] = seen[turn, seat], chances[turn, seat]
                count += 1
    return count


@kernel
def most_turns(tables: Struct) -> Any:
    """Bound a game's length. In every turn the active seat crosses a cell or takes a penalty."""
    return np.int64(tables.players) * (np.int64(tables.pass_id) + tables.penalties)


_BATCH = 512
_PASSES = 3  # How often a position is learned, each time in a random one of its symmetries.
_WARM_UP = 200  # The steps that Adam needs to learn the size of each weight's gradient.


class Learner:
    """Holds a network, which starts at random.

    Attributes:
        first: The weights of the inputs.
        head: The other weights, as a record of `HEAD`.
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
        """Bring the chances of some records of `INPUTS` closer to their targets."""
        for _ in range(_PASSES):
            # Positions of one game are much alike, so a batch must mix many games.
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
    """Return a network's `count` weights in one row, and the same memory as `first` and `head`."""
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
    """Sum the gradients of a batch. Each row of `symmetries` renumbers the inputs."""
    (first, head), (first_sums, head_sums) = network, sums
    spare_inputs, spare_units = np.empty(1, INPUTS), np.empty(1, UNITS)
    for number in batch:
        spare_inputs[0] = positions[number]
        inputs, units, symmetry = spare_inputs[0], spare_units[0], symmetry_of[number]
        for index in range(inputs.count):
            inputs.on[index] = symmetries[symmetry, inputs.on[index]]
        error = F32(targets[number] - chance(first, head, inputs, units))
        add_gradient(head, inputs, units, error, first_sums, head_sums)


@vectorized
def _adam(weights: Array, sums: Array, means: Array, squares: Array, step: Any) -> None:
    """Move each weight by its recent gradients over their usual size, and clear the sums."""
    # The tiny terms keep unused weights' entries from fading into subnormal floats, which are slow.
    for index in range(len(weights)):
        gradient = sums[index]
        mean = F32(0.9) * means[index] + F32(0.1) * gradient + F32(1e-20)
        square = F32(0.999) * squares[index] + F32(0.001) * gradient * gradient + F32(1e-12)
        weights[index] += step * mean / (math.sqrt(square) + F32(1e-3))
        means[index], squares[index], sums[index] = mean, square, 0
