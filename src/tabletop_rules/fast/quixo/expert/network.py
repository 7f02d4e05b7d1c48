"""A small neural network that scores a Quixo board for the side to move.

The contents of each line (row, column or diagonal) are encoded as a "pattern", a number below 256.
Each (line, pattern) pair selects one row of weights. The selected rows are summed to give the
hidden units, and negative units are set to zero. The score is the sum of the first half of the
units minus the sum of the second half.
"""

import functools
from importlib.resources import files
from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from tabletop_rules.fast.runtime.compiled import U64, Array, pasted
from tabletop_rules.quixo import Quixo

FILE_NAME = "network.npz"
UNITS = 32
PATTERNS = 256
LOGIT = 512  # In the network's training games, score / LOGIT is the log-odds of winning.
HIGHEST_SCORE = 8000

_MAX_LINES = 18
_WORDS = 3  # The number of 64-bit words needed to hold one pattern byte per line.
_LONGEST_EXACT_LINE = 5  # 3**5 patterns fit in a byte.

# The network is a record rather than arrays, because Numba does not reference-count records.
NETWORK = np.dtype(
    [
        ("weights", np.int16, (_MAX_LINES, PATTERNS, UNITS)),
        ("pattern_parts", np.uint64, (2, 8, 256, _WORDS)),  # See `pattern_parts`.
        ("patterns", np.uint64, (_WORDS,)),  # Scratch space for the scored board's patterns.
        ("line_count", np.int64),
        ("byte_count", np.uint64),  # The number of bytes that a bitboard uses.
    ],
    align=True,
)


def cell_digits(game: Quixo) -> Array:
    """Return the amount that a cube adds to a line's pattern, indexed by [side, cell, line].

    On boards up to 5x5, a pattern is the line's cells as a base-3 number. On larger boards it
    encodes only the number of cubes that each side has in the line.
    """
    digits = np.zeros((2, 64, 8 * _WORDS), np.uint8)
    for number, line in enumerate(game.line_bitboards):
        cells = [cell for cell in range(len(game.cells)) if line >> cell & 1]
        for place, cell in enumerate(cells):
            is_exact = game.size <= _LONGEST_EXACT_LINE
            digits[:, cell, number] = (3**place, 2 * 3**place) if is_exact else (1, game.size + 1)
    return digits


def pattern_parts(digits: Array) -> Array:
    """Return the amount that one byte of a bitboard adds to each line's pattern.

    The result is indexed by [side, byte position, byte value, line].
    """
    bits = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(np.uint8)
    parts: Array = bits @ digits.reshape(2, 8, 8, -1)
    return parts


def network_of(game: Quixo, weights: Array) -> Array:
    """Return a one-element `NETWORK` array. `weights` is indexed by [line, pattern, unit]."""
    network = np.zeros(1, NETWORK)
    network["weights"][0, : len(weights)] = weights
    network["pattern_parts"] = pattern_parts(cell_digits(game)).view(np.uint64)
    network["line_count"] = len(game.line_bitboards)
    network["byte_count"] = (len(game.cells) + 7) // 8
    return network


@functools.cache
def shipped_network(size: int) -> Array:
    """Return the library's pretrained network for a board size."""
    return network_of(Quixo(size=size), _shipped(f"weights_{size}"))


@functools.cache
def shipped_slope(size: int, players: int) -> float:
    """Return the factor, fitted to played games, that converts a search score to win log-odds."""
    return float(_shipped(f"slope_{size}_{players}"))


def _shipped(name: str) -> Array:
    with (files(__package__) / FILE_NAME).open("rb") as file, np.load(file) as arrays:
        array: Array = arrays[name]
    return array


def _write_output(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Emit the forward pass as LLVM vector instructions. Numba does not vectorize so few units.

    The NumPy equivalent is:

        units = sum(weights[line, patterns[line]] for line in range(line_count)).clip(min=0)
        return units[: UNITS // 2].sum() - units[UNITS // 2 :].sum()
    """
    int8, int16, int32, int64 = map(ir.IntType, (8, 16, 32, 64))
    row, wide_row = ir.VectorType(int16, UNITS), ir.VectorType(int32, UNITS)
    zeros = row([0] * UNITS)

    def start_of(argument: int, item: Any) -> Any:
        array = context.make_array(signature.args[argument])(context, builder, arguments[argument])
        return builder.bitcast(array.data, item.as_pointer())

    weights, patterns, line_count = start_of(0, row), start_of(1, int8), arguments[2]
    total = cgutils.alloca_once_value(builder, zeros)  # type: ignore[no-untyped-call]
    with cgutils.for_range(builder, line_count) as lines:
        pattern = builder.zext(builder.load(builder.gep(patterns, [lines.index])), int64)
        index = builder.add(builder.mul(lines.index, int64(PATTERNS)), pattern)
        picked = builder.load(builder.gep(weights, [index]), align=2)
        builder.store(builder.add(builder.load(total), picked), total)

    units = builder.load(total)
    units = builder.select(builder.icmp_signed(">", units, zeros), units, zeros)
    signs = wide_row([1] * (UNITS // 2) + [-1] * (UNITS // 2))
    add_up = cgutils.get_or_insert_function(  # type: ignore[no-untyped-call]
        builder.module, ir.FunctionType(int32, [wide_row]), f"llvm.vector.reduce.add.v{UNITS}i32"
    )
    return builder.call(add_up, [builder.mul(builder.sext(units, wide_row), signs)])


def _type_output(typing_context: Any, weights: Any, patterns: Any, line_count: Any) -> Any:
    return types.int32(weights, patterns, types.int64), _write_output


_output: Any = intrinsic(_type_output)


@pasted
def score_of(network: Any, mine: Any, theirs: Any) -> Any:
    """Return the network's score for the side to move, whose cubes are `mine`.

    The board must not contain a complete line.
    """
    parts = network.pattern_parts
    # No pattern overflows its byte, so one 64-bit addition updates eight lines' patterns.
    first = second = third = U64(0)
    for place in range(network.byte_count):
        shift = U64(8) * U64(place)
        my_byte, their_byte = mine >> shift & U64(255), theirs >> shift & U64(255)
        first += parts[0, place, my_byte, 0] + parts[1, place, their_byte, 0]
        second += parts[0, place, my_byte, 1] + parts[1, place, their_byte, 1]
        third += parts[0, place, my_byte, 2] + parts[1, place, their_byte, 2]
    patterns = network.patterns
    patterns[0], patterns[1], patterns[2] = first, second, third
    score = _output(network.weights, patterns, network.line_count)
    return max(-HIGHEST_SCORE, min(HIGHEST_SCORE, score))
