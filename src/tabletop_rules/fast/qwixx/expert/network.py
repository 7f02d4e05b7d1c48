"""The Qwixx expert's neural network, compiled. It gives the same results as the Python version.

A network is passed as two arguments. `first` is the first layer's weight matrix, with one row per
input. `head` is a `HEAD` record with all the other weights. The two hidden layers are called `wide`
and `narrow`.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from tabletop_rules.fast.qwixx.kernel import score
from tabletop_rules.fast.qwixx.tables import ROLL, ROWS, SEATS, Struct
from tabletop_rules.fast.runtime.compiled import (
    U64,
    Array,
    aligned_zeros,
    kernel,
    pasted,
    vectorized,
)
from tabletop_rules.players.qwixx.expert.network import (
    FIRST_BLOCK,
    FIRST_ENDING,
    FIRST_PENALTIES,
    FIRST_WAIT,
    LARGEST_LEAD,
    LEAD_SCALE,
    LEADER,
    LEVEL_LEAD,
    NARROW,
    OTHERS,
    OWN,
    ROUNDING,
    WIDE,
    Inputs,
    Network,
    shapes,
)
from tabletop_rules.qwixx import Layout, Qwixx

F32: Any = np.float32

HEAD = np.dtype(
    [
        ("second", F32, (NARROW, WIDE)),
        ("second_bias", F32, (NARROW,)),
        ("last", F32, (NARROW,)),
        ("lead", F32, (WIDE,)),
        ("last_bias", F32),
        ("row_starts", np.int32, (ROWS + 1,)),  # Not a weight. Last, to keep weights contiguous.
    ],
    align=True,
)
INPUTS = np.dtype(
    [("on", np.uint16, (2 + SEATS * (3 + ROWS),)), ("count", np.int32), ("lead", F32)], align=True
)
UNITS = np.dtype(
    [
        ("wide", F32, (WIDE,)),
        ("wide_slopes", F32, (WIDE,)),  # The activation function's derivative at each unit.
        ("wide_errors", F32, (WIDE,)),
        ("narrow", F32, (NARROW,)),
        ("narrow_slopes", F32, (NARROW,)),
    ]
)
"""Working memory for the hidden layers' activations, derivatives and errors."""

_STORED = np.dtype("<f2")


class Experts(NamedTuple):
    """Each seat's network, as `first` and `head`. A seat without an expert has zero weights."""

    firsts: Array
    heads: Array  # One HEAD record per seat.


def _blank_head(layout: Layout) -> Struct:
    """Return a record of `HEAD` in which all weights are 0."""
    head, row_starts = aligned_zeros((1,), HEAD)[0], Inputs(layout).row_starts
    head["row_starts"][: len(row_starts)] = row_starts
    return head


def experts_of(game: Qwixx, networks: Mapping[int, Network]) -> Experts:
    """Convert `networks`, a mapping from seat to `Network`, to arrays for compiled code."""
    inputs, units = shapes(game.layout, [game.players])["first"]
    firsts = aligned_zeros((game.players, inputs, units), np.float32)
    heads = np.array([_blank_head(game.layout)] * game.players)
    for seat, network in networks.items():
        weights = np.frombuffer(network.weights, _STORED)
        for name, shape in shapes(network.layout, network.players).items():
            part, weights = np.split(weights, [math.prod(shape)])
            if name == "first":
                firsts[seat] = part.reshape(shape)[:inputs]
            else:
                heads[name][seat] = part.reshape(HEAD[name].shape)
    return Experts(firsts, heads)


def network_of(layout: Layout, players: Sequence[int], first: Array, head: Struct) -> Network:
    """Pack the weights in `first` and `head` into a `Network`."""
    parts = [first if name == "first" else head[name] for name in shapes(layout, players)]
    weights = b"".join(np.asarray(part, _STORED).tobytes() for part in parts)
    return Network(layout, tuple(players), weights)


@kernel
def read_inputs(tables: Struct, state: Struct, seat: Any, head: Struct, inputs: Struct) -> None:
    """Encode `state`, from the viewpoint of `seat`, into the `INPUTS` record `inputs`.

    A state in the color phase is encoded as if that phase were skipped.
    """
    players, own_score = np.int64(tables.players), score(tables, state.sheets[seat])
    leader, least_lead = seat, np.iinfo(np.int64).max
    for step in range(1, players):
        rival = seat + step - (players if seat + step >= players else 0)
        lead = own_score - score(tables, state.sheets[rival])
        if lead < least_lead:
            leader, least_lead = rival, lead
    next_to_roll = np.int64(state.turn.active) + (state.turn.phase != ROLL)
    on, count = inputs.on, 2
    on[0], on[1] = players, FIRST_ENDING + tables.ends_at_once
    for each in range(players):
        block = OWN if each == seat else LEADER if each == leader else OTHERS
        start = FIRST_BLOCK + block * head.row_starts[tables.row_count]
        sheet = state.sheets[each]
        lead = max(-LARGEST_LEAD, min(own_score - score(tables, sheet), LARGEST_LEAD))
        on[count] = start + FIRST_WAIT + each - next_to_roll + (each < next_to_roll) * players
        on[count + 1] = start + LEVEL_LEAD + lead
        on[count + 2] = start + FIRST_PENALTIES + sheet.penalties
        count += 3
        for row in range(tables.row_count):
            column = np.int64(sheet.next_column[row])
            crosses = sheet.crosses[row] * (column < tables.rows[row].length)
            on[count] = start + head.row_starts[row] + (column * (column + 1) >> 1) + crosses
            count += 1
    inputs.count, inputs.lead = count, least_lead * LEAD_SCALE


@pasted
def _output_and_slope(total: Any) -> tuple[Any, Any]:
    root = math.sqrt(total * total + F32(ROUNDING))
    output = (total + root) * F32(0.5)
    return output, output / root


@vectorized
def chance(first: Array, head: Struct, inputs: Struct, units: Struct) -> float:
    """Return the predicted chance of winning, and store the hidden activations in `units`."""
    wide, narrow, lead = units.wide, units.narrow, inputs.lead
    for unit in range(WIDE):
        wide[unit] = lead * head.lead[unit]
    for index in range(inputs.count):
        row = U64(inputs.on[index])
        for unit in range(WIDE):
            wide[unit] += first[row, unit]
    for unit in range(WIDE):
        wide[unit], units.wide_slopes[unit] = _output_and_slope(wide[unit])
    for later in range(NARROW):
        total = head.second_bias[later]
        for unit in range(WIDE):
            total += head.second[later, unit] * wide[unit]
        narrow[later] = total
    log_odds = head.last_bias
    for later in range(NARROW):
        narrow[later], units.narrow_slopes[later] = _output_and_slope(narrow[later])
        log_odds += head.last[later] * narrow[later]
    return 1 / (1 + math.exp(-np.float64(log_odds)))


@vectorized
def add_gradient(
    head: Struct, inputs: Struct, units: Struct, error: Any, first_sums: Array, head_sums: Struct
) -> None:
    """Add one position's negative cross-entropy gradient to `first_sums` and `head_sums`.

    Call it right after `chance`, which fills `units`. `error` is the target minus the predicted
    chance, as a float32.
    """
    wide, errors, lead = units.wide, units.wide_errors, inputs.lead
    for unit in range(WIDE):
        errors[unit] = 0
    head_sums.last_bias += error
    for later in range(NARROW):
        narrow_error = error * head.last[later] * units.narrow_slopes[later]
        head_sums.last[later] += error * units.narrow[later]
        head_sums.second_bias[later] += narrow_error
        for unit in range(WIDE):
            errors[unit] += narrow_error * head.second[later, unit]
        for unit in range(WIDE):
            head_sums.second[later, unit] += narrow_error * wide[unit]
    for unit in range(WIDE):
        errors[unit] *= units.wide_slopes[unit]
        head_sums.lead[unit] += lead * errors[unit]
    for index in range(inputs.count):
        row = U64(inputs.on[index])
        for unit in range(WIDE):
            first_sums[row, unit] += errors[unit]
