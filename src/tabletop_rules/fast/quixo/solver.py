"""Solves Quixo on small boards by working backward from every finished position.

The table has one byte per board. The index is the board as a base-3 number, from the viewpoint of
the player to move. A won or lost board stores `2 * depth + is_loss`, where `depth` is the number of
moves to the end. Any other board stores `_UNDECIDED` plus the number of its moves that are not
known to lose.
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
from tabletop_rules.players.quixo import forced_result, reason_for
from tabletop_rules.players.ranking import Advice, joined
from tabletop_rules.quixo import Quixo, QuixoAction, QuixoState
from tabletop_rules.rule_parts.values import Note

_TOOL = "solve_quixo"
_MAX_SIZE = 4
_UNDECIDED = 200
_CHUNK_SIZE = 256  # Opponent bitboards per kernel call. Ctrl-C is handled only between calls.


@kernel
def _decide_finished(
    table: Array, ternary: Array, moves: Array, lines: Lines, first: int, stop: int
) -> None:
    """Mark each board that has a line as won or lost, and store the move count of the others.

    One call covers the boards whose opponent bitboard is in `range(first, stop)`.
    """
    everything = U64(len(ternary) - 1)
    for cubes in range(first, stop):
        theirs = U64(cubes)
        code = 1 if has_line(theirs, lines) else _UNDECIDED + legal_move_count(moves, theirs)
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
    """Update the boards that are one move before a board won or lost in `depth` moves.

    Return the number of boards found at `depth`.
    """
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
                    opponent = pulled_back(move, mine)
                    blank_taken = ternary[mover] + 2 * ternary[opponent]
                    for before in (blank_taken, blank_taken + ternary[move.taken]):
                        left = table[before]
                        if left < _UNDECIDED:
                            continue
                        if code & 1:
                            table[before] = 2 * (depth + 1)
                        else:
                            table[before] = (
                                2 * (depth + 1) + 1 if left == _UNDECIDED + 1 else left - 1
                            )
            if not mine:
                break
            mine = (mine - U64(1)) & free
    return found


def _solve(game: Quixo, table: Array, ternary: Array) -> Iterator[float]:
    moves, lines, parts = (
        moves_of(game),
        lines_of(game),
        list(split_range(0, len(ternary), _CHUNK_SIZE)),
    )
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
    """The exact value of every position of one game. It is also a bot that plays perfectly.

    Create it with `solve_quixo`. Pickling stores only the game; unpickling reloads the values from
    the disk cache.
    """

    name = "perfect"
    """The bot's name in match results."""

    def __init__(self, game: Quixo, table: Array, ternary: Array) -> None:
        self._game, self._table, self._ternary = game, table, ternary
        # Used to validate states. Its move limit is so high that any move count is accepted.
        self._any_limit = Quixo(size=game.size, seating=game.seating, move_limit=sys.maxsize)

    def __repr__(self) -> str:
        return f"<QuixoSolution of {self._game!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _reloaded, (self._game,)

    @property
    def counts(self) -> tuple[int, int, int]:
        """The numbers of boards won, lost and drawn for the player to move, with no move limit."""
        draws = int(np.count_nonzero(self._table >= _UNDECIDED))
        losses = int(np.count_nonzero((self._table < _UNDECIDED) & self._table))
        return len(self._table) - losses - draws, losses, draws

    def value(self, state: QuixoState) -> int:
        """Return 1, 0 or -1 if the seat in `state.turn` wins, draws or loses under perfect play.

        A win or loss that would come after the game's `move_limit` counts as a draw.
        """
        return self._verdict(state)[0]

    def depth(self, state: QuixoState) -> int | None:
        """Return the number of moves until the game is won, or `None` if it is a draw.

        This assumes that the winner plays the fastest win and the loser the slowest loss.
        """
        value, depth = self._verdict(state)
        return depth if value else None

    def choose(
        self, game: Game[Any, Any], state: QuixoState, seat: int, rng: random.Random
    ) -> QuixoAction:
        """Return the move with the fastest win, else a draw, else the slowest loss.

        `rng` breaks ties.

        Raises:
            UnsupportedError: `game` is not the game that was solved.
        """
        quixo = self._require_solved_game(game)
        require_rng(rng)
        require_waited_for(quixo, state, seat)
        merits = {a: self._merit(quixo.apply(state, a)) for a in quixo.actions(state)}
        best = max(merits.values())
        return rng.choice([action for action in merits if merits[action] == best])

    def rank(self, game: Game[Any, Any], state: QuixoState, seat: int) -> list[Advice]:
        """Return an `Advice` for every legal move, best first.

        A move's `cost` is 0.5 if it turns a win into a draw or a draw into a loss, and 1 if it
        turns a win into a loss. A reason such as "wins in 3" counts the moves of both sides,
        including this move.

        Raises:
            UnsupportedError: `game` is not the game that was solved.
            IllegalActionError: The game is not waiting for this seat.
        """
        quixo = self._require_solved_game(game)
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
        """Return 1, 0.5 or 0 if `seat` wins, draws or loses when both sides play perfectly.

        Raises:
            UnsupportedError: `game` is not the game that was solved.
            OptionError: There is no such seat.
        """
        value, _ = self._verdict_under(self._require_solved_game(game).move_limit, state)
        is_to_move = whole_number("seat", seat, 0, 1) == state.turn
        return (1 + (value if is_to_move else -value)) / 2

    def _require_solved_game(self, game: object) -> Quixo:
        quixo = plain_quixo("This solution", game)
        if (quixo.size, quixo.seating) != (self._game.size, self._game.seating):
            raise unsupported("This solution", game, f"it is for {self._game!r}")
        return quixo

    def _merit(self, after: QuixoState) -> tuple[int, int]:
        """Return a sort key for the move that leads to `after`. Higher is better.

        The key ignores `move_limit`, because the best move without a limit is also best with one.
        """
        value, depth = self._look_up(after)
        return -value, value * depth

    def _reason(self, game: Quixo, state: QuixoState, action: QuixoAction) -> str:
        rivals_value, depth = self._verdict_under(game.move_limit, game.apply(state, action))
        if not rivals_value:
            return joined([Note("holds the draw", "holds-draw"), reason_for(game, state, action)])
        return forced_result(rivals_value < 0, depth + 1)

    def _verdict(self, state: QuixoState) -> tuple[int, int]:
        return self._verdict_under(self._game.move_limit, state)

    def _verdict_under(self, limit: int | None, state: QuixoState) -> tuple[int, int]:
        self._any_limit.outcome(state)  # Raises if `state` belongs to a different game.
        value, depth = self._look_up(state)
        return (0, 0) if limit is not None and state.moves + depth > limit else (value, depth)

    def _look_up(self, state: QuixoState) -> tuple[int, int]:
        owned = state.bitboards
        mine, theirs = owned[state.turn], owned[1 - state.turn]
        code = int(self._table[self._ternary[mine] + 2 * self._ternary[theirs]])
        return (0, 0) if code >= _UNDECIDED else (-1 if code & 1 else 1, code >> 1)


def solve_quixo(game: Game[Any, Any] | str, *, progress: bool = True) -> QuixoSolution:
    """Solve two-player Quixo of size 3 or 4, or load the solution from the cache.

    Args:
        game: The game, or its name.
        progress: Whether to show a progress bar, if standard error is a terminal.

    Raises:
        UnsupportedError: The board is too large, the game has extra rules, or it is not
            for two players without a first round of blank cubes.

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
    if quixo.size > _MAX_SIZE:
        why = f"its {3**area:,} boards are too many; the largest size is {_MAX_SIZE}"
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
    """Unpickle a solution. It is cached so that a worker process loads it only once."""
    return solve_quixo(game, progress=False)
