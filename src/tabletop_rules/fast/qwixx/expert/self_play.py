"""Games of an expert against itself, and the chances that TD(λ) takes from them."""

from typing import Any

import numpy as np

from tabletop_rules.fast.qwixx.expert.lookahead import SPARE, expert_move, share_of_win
from tabletop_rules.fast.qwixx.expert.network import INPUTS, chance, read_inputs
from tabletop_rules.fast.qwixx.kernel import copy_state, random_move, roll, shared_step
from tabletop_rules.fast.qwixx.tables import OVER, ROLL, STATE, Struct
from tabletop_rules.fast.runtime.compiled import (
    STEP,
    U64,
    Array,
    below,
    first_counter,
    kernel,
    pasted,
    scramble,
)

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
