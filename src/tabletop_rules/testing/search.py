"""Plays seeded games until a law is broken, then shrinks the failing game to a simpler example.

The choices come from `random.Random`, not from Hypothesis. Hypothesis would limit a game's length,
and it mixes constants from every imported module into its choices, so a seed would not be enough
to reproduce a run.
"""

import collections
import contextlib
import itertools
import random
import sys
import unittest
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import attrs
from hypothesis.errors import HypothesisException, StopTest, UnsatisfiedAssumption

from tabletop_rules._support.wording import brief, described
from tabletop_rules.core.protocols import Chance, Game
from tabletop_rules.errors import OptionError
from tabletop_rules.testing.laws.base import BrokenLawError, Law, Subject
from tabletop_rules.testing.steering import walk

S = TypeVar("S")
F = TypeVar("F")


def validate_invariants(invariants: Iterable[F]) -> tuple[F, ...]:
    """Return `invariants` as a tuple. Raise `OptionError` unless it is an iterable of callables."""
    found = tuple(invariants) if isinstance(invariants, Iterable) else None
    if found is None or not all(map(callable, found)):
        raise OptionError(f"invariants must be a list of functions, not {brief(invariants)}.")
    return found


def check_invariant(invariant: Callable[[Any, S], object], game: Game[S, Any], state: S) -> None:
    """Call a user's invariant. Raise `BrokenLawError` if its result is falsy but not `None`."""
    try:
        verdict = invariant(game, state)
    except BaseException as error:
        if is_failure(error):
            error.add_note(f"It comes from the invariant '{name_of(invariant)}'.")
        raise
    if verdict is not None and not verdict:
        raise BrokenLawError(f"{name_of(invariant)} returned {verdict!r}")


def name_of(invariant: object) -> str:
    """Return an invariant's `__name__`, or its `repr` if it has no name."""
    return getattr(invariant, "__name__", repr(invariant))


def is_failure(error: BaseException) -> bool:
    """Return whether `error` is a test failure, not an interrupt, skip or Hypothesis signal.

    `error` can be any `BaseException`, because `pytest.fail` and `sys.exit` count as failures but
    do not raise an `Exception`.
    """
    not_failures = [KeyboardInterrupt, unittest.SkipTest, HypothesisException, StopTest]
    if pytest := sys.modules.get("pytest"):
        not_failures += [pytest.skip.Exception, pytest.xfail.Exception, pytest.exit.Exception]
    return not isinstance(error, tuple(not_failures))


def failure_message(error: BaseException) -> str:
    """Return the message of a `BrokenLawError` or `pytest.fail`, or describe any other error."""
    pytest = sys.modules.get("pytest")
    with_message = (BrokenLawError, pytest.fail.Exception) if pytest else (BrokenLawError,)
    return (isinstance(error, with_message) and str(error)) or described(error)


# The random numbers that reproduce a game. Step 0 lists the numbers drawn before the first state,
# and each later step lists the numbers drawn for one move.
Script = list[list[int]]
# Supplies a script's numbers: `source(step, index in that step, bound)` is in `range(bound)`.
Source = Callable[[int, int, int], int]

_MAX_SHRINK_STATES = 30_000  # Shrinking stops after visiting this many states.
_SHORT_RUN = 8  # Shrinking tries to delete up to this many consecutive moves at every offset.
_TRIES_FOR_EACH_GAME = 10  # An invariant may discard games with `hypothesis.assume`.
MOVES_TO_AN_END = 10_000
_ENDINGS_WANTED = 3
_TRIES_FOR_AN_ENDING = 10
_CHECK_EVERY = (
    100  # Past `max_moves`, the law is checked only on every so many states, and at the end.
)


@attrs.frozen(kw_only=True)
class Failure:
    """A game that broke a law. `in_last_move` is true if applying the last move raised `error`."""

    script: Script
    moves: list[tuple[int | Chance, Any]]
    error: BaseException
    in_last_move: bool

    def is_simpler_than(self, other: "Failure") -> bool:
        """Return whether this failure has fewer moves than `other`. Ties go to the lower script."""
        return (len(self.moves), self.script) < (len(other.moves), other.script)


class Search:
    """Searches for a short game that breaks one law."""

    def __init__(self, game: Any, law: Law) -> None:
        self._subject = Subject(game)
        self._law = law
        self.games_played = self.states_played = 0
        self.endings = collections.Counter[str]()  # The number of games for each `Outcome.reason`.

    def run(self, games: int, max_moves: int, seed: int, *, endless: bool) -> Failure | None:
        """Play `games` games. Return the shortest failure after shrinking it, or `None`.

        Unless the game is `endless`, games go on past `max_moves` until three have ended, and a few
        more games are played if none has.
        """
        if not self._law.needs_play:
            games, max_moves, endless = 1, 0, True
        shortest = None
        for source in itertools.islice(_sources(seed), games * _TRIES_FOR_EACH_GAME):
            wants_endings = not (endless or shortest) and self.endings.total() < _ENDINGS_WANTED
            # The first game always takes the first action, which often goes round in circles.
            finish = wants_endings and self.games_played > 0
            with contextlib.suppress(UnsatisfiedAssumption):
                if failure := self.play(source, max_moves, finish=finish):
                    shortest, max_moves = failure, min(max_moves, len(failure.moves) - 1)
                self.games_played += 1
            lacks_an_end = wants_endings and not self.endings
            if (
                self.games_played >= max(games, _TRIES_FOR_AN_ENDING * lacks_an_end)
                or max_moves < 0
            ):
                break
        if shortest:
            return _Shrinker(self, shortest).shrink()
        if not self.games_played:
            problem = "assume discarded every game"
        elif self._law.needs_an_ending and not self.endings and not endless:
            problem = (
                f"none of {self.games_played} games ended within {MOVES_TO_AN_END:,} moves, so no "
                "law has seen an ending. If random play cannot end this game, pass endless=True"
            )
        else:
            return None
        return Failure(script=[], moves=[], error=BrokenLawError(problem), in_last_move=False)

    def play(self, source: Source, max_moves: int, *, finish: bool = False) -> Failure | None:
        """Play one game, checking the law on each state. Return the first failure, or `None`.

        With `finish`, play goes on past `max_moves`, but only some of the later states are checked.
        """
        game = self._subject.game
        script: Script = [[]]
        moves: list[tuple[int | Chance, Any]] = []
        reached = 0

        def below(bound: int) -> int:
            number = source(len(script) - 1, len(script[-1]), bound)
            script[-1].append(number)
            return number

        def verify(state: Any, number: int) -> None:
            self._subject.rng.seed(number)
            self._law.verify(self._subject, game, state)

        previous = None
        try:
            for state in walk(game, below, moves, max(max_moves, MOVES_TO_AN_END * finish)):
                reached = len(moves)
                self.states_played += 1
                if reached <= max_moves or reached % _CHECK_EVERY == 0:
                    verify(state, reached)
                elif game.to_act(state) is None:
                    verify(previous, reached - 1)  # Laws about a last move start from this state.
                    verify(state, reached)
                previous = state
                script.append([])
            if (outcome := game.outcome(previous)) is not None:
                self.endings[str(getattr(outcome, "reason", outcome))] += 1
        except BaseException as error:
            if not is_failure(error):
                raise
            in_last_move = len(moves) > reached
            return Failure(script=script, moves=moves, error=error, in_last_move=in_last_move)
        return None


def _sources(seed: int) -> Iterator[Source]:
    """Yield a `Source` for each game. The first always returns 0, and the rest are random."""
    rng = random.Random(seed)

    def at_random(step: int, index: int, bound: int) -> int:
        # Bugs are common at a list's first and last items, which uniform sampling rarely picks.
        return rng.choice((0, bound - 1)) if rng.random() < 0.1 else rng.randrange(bound)

    yield _replaying([])
    yield from itertools.repeat(at_random)


def _replaying(script: Script) -> Source:
    """Return a `Source` that replays `script`, clamped to each bound. Missing numbers are 0."""
    return lambda step, index, bound: min(_number_at(script, step, index), bound - 1)


def _number_at(script: Script, step: int, index: int) -> int:
    return script[step][index] if step < len(script) and index < len(script[step]) else 0


class _Shrinker:
    """Simplifies a failure by editing its script. An edit is kept if it gives a simpler failure."""

    def __init__(self, search: Search, failure: Failure) -> None:
        self._search = search
        self._best = failure
        self._limit = search.states_played + _MAX_SHRINK_STATES

    def shrink(self) -> Failure:
        """Return the simplest failure found before `_MAX_SHRINK_STATES` states are visited."""
        before = None
        while before is not self._best:
            before = self._best
            self._drop_moves()
            self._change_numbers()
        return self._best

    @property
    def _has_budget(self) -> bool:
        return self._search.states_played < self._limit

    def _improves(self, script: Script) -> bool:
        if not self._has_budget:
            return False
        try:
            failure = self._search.play(_replaying(script), len(self._best.moves))
        except UnsatisfiedAssumption:
            return False
        if failure is None or not failure.is_simpler_than(self._best):
            return False
        self._best = failure
        return True

    def _drop_moves(self) -> None:
        """Try deleting consecutive moves: long chunks first, then short chunks at every offset."""
        length = max(len(self._best.moves) // 2, _SHORT_RUN)
        while length:
            start = 1
            while start + length <= len(script := self._best.script) and self._has_budget:
                if not self._improves(script[:start] + script[start + length :]):
                    start += length if length > _SHORT_RUN else 1
            length = max(length // 2, _SHORT_RUN) if length > _SHORT_RUN else length - 1

    def _change_numbers(self) -> None:
        step = 0
        while step < len(self._best.script) and self._has_budget:
            for index in range(len(self._best.script[step])):
                self._change_number(step, index)
            step += 1

    def _change_number(self, step: int, index: int) -> None:
        """Minimize one number in the script by binary search.

        The number plus 1 is tried first, because a different action may fail in fewer moves.
        """

        def current() -> int:
            return _number_at(self._best.script, step, index)

        def improves_with(number: int) -> bool:
            script = [list(numbers) for numbers in self._best.script]
            if step >= len(script) or index >= len(script[step]):
                return False
            script[step][index] = number
            return self._improves(script)

        improves_with(current() + 1)
        low = 0
        if current() and not improves_with(0):
            while (middle := (low + current()) // 2) > low:
                if not improves_with(middle):
                    low = middle
