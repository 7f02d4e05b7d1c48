"""Quixo on small boards, solved by working backward from every finished position.

The table has a byte for each board, seen by the player to move and numbered in base 3. A decided
board holds `2 * depth + is_loss`. Any other holds _OPEN plus its count of moves not known to lose.
"""

import functools
import itertools
import random
import sys
from collections.abc import Iterator
from typing import Any, final

import numpy as np

from tabletop_rules._support.validation import require_rng, whole_number
from tabletop_rules.core.generic import require_waited_for
from tabletop_rules.core.protocols import Game
from tabletop_rules.core.registry import game_from
from tabletop_rules.fast.quixo.kernel import (
    Lines,
    has_line,
    legal_move_count,
    lines_of,
    moves_of,
    pulled_back,
)
from tabletop_rules.fast.runtime import solutions
from tabletop_rules.fast.runtime.compiled import U64, Array, kernel
from tabletop_rules.fast.runtime.supported import plain_quixo, unsupported
from tabletop_rules.fast.runtime.work import split_range
from tabletop_rules.players.quixo import reason_for
from tabletop_rules.players.ranking import Advice
from tabletop_rules.quixo import Quixo, QuixoAction, QuixoState

_TOOL = "solve_quixo"
_LARGEST = 4
_OPEN = 200
_SHARE = 256  # Sets of the rival's cubes for one call: few enough for Ctrl-C to be noticed.


@kernel
def _decide_finished(
    table: Array, ternary: Array, moves: Array, lines: Lines, first: int, stop: int
) -> None:
    """Decide the boards that have a line, and give each of the others its count of moves."""
    everything = U64(len(ternary) - 1)
    for cubes in range(first, stop):
        theirs = U64(cubes)
        code = 1 if has_line(theirs, lines) else _OPEN + legal_move_count(moves, theirs)
        mine = free = everything & ~theirs
        while True:
            table[ternary[mine] + 2 * ternary[theirs]] = 0 if has_line(mine, lines) else code
            if not mine:
                break
            mine = (mine - U64(1)) & free


@kernel
def _step_back(
    table: Array, ternary: Array, moves: Array, depth: int, first: int, stop: int
) -> int:
    """Decide the boards that are one move before those of a depth. Return how many those were."""
    everything = U64(len(ternary) - 1)
    found = 0
    for cubes in range(first, stop):
        theirs = U64(cubes)
        mine = free = everything & ~theirs
        while True:
            code = table[ternary[mine] + 2 * ternary[theirs]]
            if code >> 1 == depth:
                found += 1
                for index in range(len(moves)):
                    move = moves[index]
                    if not theirs & move.pushed_in:
                        continue
                    mover = pulled_back(move, theirs)
                    waiter = pulled_back(move, mine)
                    blank_taken = ternary[mover] + 2 * ternary[waiter]
                    for before in (blank_taken, blank_taken + ternary[move.taken]):
                        left = table[before]
                        if left < _OPEN:
                            continue
                        if code & 1:
                            table[before] = 2 * (depth + 1)
                        else:
                            table[before] = 2 * (depth + 1) + 1 if left == _OPEN + 1 else left - 1
            if not mine:
                break
            mine = (mine - U64(1)) & free
    return found


def _solve(game: Quixo, table: Array, ternary: Array) -> Iterator[float]:
    moves, lines, parts = moves_of(game), lines_of(game), list(split_range(0, len(ternary), _SHARE))
    for part in parts:
        _decide_finished(table, ternary, moves, lines, *part)
    decided = 0
    for depth in itertools.count():
        found = sum(_step_back(table, ternary, moves, depth, *part) for part in parts)
        if not found:
            return
        decided += found
        yield decided / len(table)


@final
class QuixoSolution:
    """The exact value of every position of one game, and a bot that plays perfectly.

    `solve_quixo` makes it. A pickle holds only the game, and loads from the cache.
    """

    name = "perfect"
    """What match results call it."""

    def __init__(self, game: Quixo, table: Array, ternary: Array) -> None:
        self._game, self._table, self._ternary = game, table, ternary
        # This game accepts the board's states whatever their move count.
        self._any_limit = Quixo(size=game.size, seating=game.seating, move_limit=sys.maxsize)

    def __repr__(self) -> str:
        return f"<QuixoSolution of {self._game!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _reloaded, (self._game,)

    @property
    def counts(self) -> tuple[int, int, int]:
        """How many of all boards are wins, losses and draws for the mover, without a limit."""
        draws = int(np.count_nonzero(self._table >= _OPEN))
        losses = int(np.count_nonzero((self._table < _OPEN) & self._table))
        return len(self._table) - losses - draws, losses, draws

    def value(self, state: QuixoState) -> int:
        """Return 1, 0 or -1: a win, draw or loss for the seat in `state.turn` under best play.

        A result that lies beyond the game's `move_limit` is a draw.
        """
        return self._verdict(state)[0]

    def depth(self, state: QuixoState) -> int | None:
        """Return the moves to the end if the winner hurries and the loser stalls, or `None`."""
        value, depth = self._verdict(state)
        return depth if value else None

    def choose(
        self, game: Game[Any, Any], state: QuixoState, seat: int, rng: random.Random
    ) -> QuixoAction:
        """Return the quickest win, else a draw, else the slowest loss. `rng` breaks ties.

        Raises:
            UnsupportedError: `game` is not the game that was solved.
        """
        quixo = self._solved(game)
        require_rng(rng)
        require_waited_for(quixo, state, seat)
        merits = {a: self._merit(quixo.apply(state, a)) for a in quixo.actions(state)}
        best = max(merits.values())
        return rng.choice([action for action in merits if merits[action] == best])

    def rank(self, game: Game[Any, Any], state: QuixoState, seat: int) -> list[Advice]:
        """Return every move, best first. Each step from a win to a draw to a loss costs 0.5.

        A reason such as "wins in 3" counts the moves of both sides, this one included.

        Raises:
            UnsupportedError: `game` is not the game that was solved.
            IllegalActionError: The game is not waiting for this seat.
        """
        quixo = self._solved(game)
        require_waited_for(quixo, state, seat)
        afters = {action: quixo.apply(state, action) for action in quixo.actions(state)}
        best_first = sorted(afters, key=lambda action: self._merit(afters[action]), reverse=True)
        best = self.win_chance(quixo, afters[best_first[0]], seat)
        return [
            Advice(
                action=action,
                cost=best - self.win_chance(quixo, afters[action], seat),
                reason=self._reason(quixo, state, action),
            )
            for action in best_first
        ]

    def win_chance(self, game: Game[Any, Any], state: QuixoState, seat: int) -> float:
        """Return 1, 0.5 or 0: a win, draw or loss for a seat under best play by both.

        Raises:
            UnsupportedError: `game` is not the game that was solved.
            OptionError: There is no such seat.
        """
        value, _ = self._verdict_under(self._solved(game).move_limit, state)
        is_to_move = whole_number("seat", seat, 0, 1) == state.turn
        return (1 + (value if is_to_move else -value)) / 2

    def _solved(self, game: object) -> Quixo:
        quixo = plain_quixo("This solution", game)
        if (quixo.size, quixo.seating) != (self._game.size, self._game.seating):
            raise unsupported("This solution", game, f"it is for {self._game!r}")
        return quixo

    def _merit(self, after: QuixoState) -> tuple[int, int]:
        """Order the moves that lead to states. What is best without a limit is best under any."""
        value, depth = self._look_up(after)
        return -value, value * depth

    def _reason(self, game: Quixo, state: QuixoState, action: QuixoAction) -> str:
        rivals_value, depth = self._verdict_under(game.move_limit, game.apply(state, action))
        if not rivals_value:
            return f"holds the draw; {reason_for(game, state, action)}"
        return f"{'loses' if rivals_value > 0 else 'wins'} in {depth + 1}"

    def _verdict(self, state: QuixoState) -> tuple[int, int]:
        return self._verdict_under(self._game.move_limit, state)

    def _verdict_under(self, limit: int | None, state: QuixoState) -> tuple[int, int]:
        self._any_limit.outcome(state)  # Refuses a state of another game.
        value, depth = self._look_up(state)
        return (0, 0) if limit is not None and state.moves + depth > limit else (value, depth)

    def _look_up(self, state: QuixoState) -> tuple[int, int]:
        owned = state.bitboards
        mine, theirs = owned[state.turn], owned[1 - state.turn]
        code = int(self._table[self._ternary[mine] + 2 * self._ternary[theirs]])
        return (0, 0) if code >= _OPEN else (-1 if code & 1 else 1, code >> 1)


def solve_quixo(game: Game[Any, Any] | str, *, progress: bool = True) -> QuixoSolution:
    """Solve two-player Quixo of size 3 or 4, or load the solution from the cache.

    Args:
        game: The game, or its name.
        progress: Whether to show a progress bar, if standard error is a terminal.

    Raises:
        UnsupportedError: The game is too large, or has other seats or rules.

    Examples:
        >>> from tabletop_rules import fast, load
        >>> game = load("quixo", size=3)
        >>> solution = fast.solve_quixo(game)
        >>> solution.value(game.initial_state()), solution.depth(game.initial_state())
        (1, 7)
    """
    game = game_from(game)
    quixo = plain_quixo(_TOOL, game)
    area = len(quixo.cells)
    if quixo.players != 2 or quixo.seating.blank_first_round:
        raise unsupported(_TOOL, game, "it solves two players, without a first round of blanks")
    if quixo.size > _LARGEST:
        why = f"its {3**area:,} boards are too many; the largest size is {_LARGEST}"
        raise unsupported(_TOOL, game, why)
    cells = np.arange(area)
    ternary = ((np.arange(1 << area)[:, None] >> cells & 1) @ 3**cells).astype(np.uint32)
    table = np.zeros(3**area, np.uint8)
    name = f"quixo-{quixo.size}x{quixo.size}"
    solve = functools.partial(_solve, quixo, table, ternary)
    solutions.fill(table, name, name, solve, progress)
    return QuixoSolution(quixo, table, ternary)


@functools.lru_cache(maxsize=1)
def _reloaded(game: Quixo) -> QuixoSolution:
    """Load a solution once in each worker process, however often it is sent there."""
    return solve_quixo(game, progress=False)
