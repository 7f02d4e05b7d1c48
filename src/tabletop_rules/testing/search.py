"""Playing seeded games until one breaks a law, and shrinking that game.

Hypothesis chooses nothing here. It limits the length of a game, and it mixes the constants of
every imported module into its choices, so a seed would not decide them.
"""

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


def functions_in(invariants: Iterable[F]) -> tuple[F, ...]:
    """Check an `invariants` argument."""
    found = tuple(invariants) if isinstance(invariants, Iterable) else None
    if found is None or not all(map(callable, found)):
        raise OptionError(f"invariants must be a list of functions, not {brief(invariants)}.")
    return found


def uphold(invariant: Callable[[Any, S], object], game: Game[S, Any], state: S) -> None:
    """Run an author's invariant, which may assert or return False."""
    try:
        verdict = invariant(game, state)
    except BaseException as error:
        if is_failure(error):
            error.add_note(f"It comes from the invariant '{name_of(invariant)}'.")
        raise
    if verdict is not None and not verdict:
        raise BrokenLawError(f"{name_of(invariant)} returned {verdict!r}")


def name_of(invariant: object) -> str:
    """Name an invariant."""
    return getattr(invariant, "__name__", repr(invariant))


def is_failure(error: BaseException) -> bool:
    """Tell a failure from an interrupt, a skip or a signal to Hypothesis.

    `pytest.fail` and `sys.exit` raise failures that are not an `Exception`.
    """
    passed_on = [KeyboardInterrupt, unittest.SkipTest, HypothesisException, StopTest]
    if pytest := sys.modules.get("pytest"):
        passed_on += [pytest.skip.Exception, pytest.xfail.Exception, pytest.exit.Exception]
    return not isinstance(error, tuple(passed_on))


def problem_in(error: BaseException) -> str:
    """Say what went wrong: the words of a law or of `pytest.fail`, or else what was raised."""
    pytest = sys.modules.get("pytest")
    worded = (BrokenLawError, pytest.fail.Exception) if pytest else (BrokenLawError,)
    return (isinstance(error, worded) and str(error)) or described(error)


# The numbers drawn before the first state, then those drawn for each move.
Script = list[list[int]]
# Gives a number below a bound, from (its step in the script, its place in that step, the bound).
Source = Callable[[int, int, int], int]

_SHRINKING_STATES = 30_000  # Shrinking stops once it has played through so many.
_SHORT_RUN = 8  # Runs of up to so many moves are dropped from every place in a game.
_TRIES_FOR_EACH_GAME = 10  # An invariant may discard games with `hypothesis.assume`.


@attrs.frozen(kw_only=True)
class Failure:
    """A game that broke a law. `in_last_move` says that applying its last move raised."""

    script: Script
    moves: list[tuple[int | Chance, Any]]
    error: BaseException
    in_last_move: bool

    def is_simpler_than(self, other: "Failure") -> bool:
        """Return whether a failure is simpler: fewer moves, or as many with earlier choices."""
        return (len(self.moves), self.script) < (len(other.moves), other.script)


class Search:
    """The search for a short game that breaks one law."""

    def __init__(self, game: Any, law: Law) -> None:
        self._subject = Subject(game)
        self._law = law
        self.states_played = 0

    def run(self, games: int, max_moves: int, seed: int) -> Failure | None:
        """Play so many games, and return the shortest failure, shrunk."""
        shortest = None
        played = 0
        for source in itertools.islice(_sources(seed), games * _TRIES_FOR_EACH_GAME):
            with contextlib.suppress(UnsatisfiedAssumption):
                if failure := self.play(source, max_moves):
                    shortest, max_moves = failure, len(failure.moves) - 1
                played += 1
            if played == games or max_moves < 0:
                break
        if shortest:
            return _Shrinker(self, shortest).shrink()
        if played:
            return None
        error = BrokenLawError("assume discarded every game")
        return Failure(script=[], moves=[], error=error, in_last_move=False)

    def play(self, source: Source, max_moves: int) -> Failure | None:
        """Check the law on each state of one game."""
        game = self._subject.game
        script: Script = [[]]
        moves: list[tuple[int | Chance, Any]] = []
        reached = 0

        def below(bound: int) -> int:
            number = source(len(script) - 1, len(script[-1]), bound)
            script[-1].append(number)
            return number

        try:
            for state in walk(game, below, moves, max_moves):
                reached = len(moves)
                self.states_played += 1
                self._subject.rng.seed(reached)
                self._law.verify(self._subject, game, state)
                script.append([])
        except BaseException as error:
            if not is_failure(error):
                raise
            in_last_move = len(moves) > reached
            return Failure(script=script, moves=moves, error=error, in_last_move=in_last_move)
        return None


def _sources(seed: int) -> Iterator[Source]:
    """Yield the source of each game: first the simplest game of all, then random ones."""
    rng = random.Random(seed)

    def at_random(step: int, place: int, bound: int) -> int:
        # Faults gather at the ends of a list, which an even draw from a long one would miss.
        return rng.choice((0, bound - 1)) if rng.random() < 0.1 else rng.randrange(bound)

    yield _following([])
    yield from itertools.repeat(at_random)


def _following(script: Script) -> Source:
    """Return a source that keeps to a script as far as it can, and otherwise gives 0."""
    return lambda step, place, bound: min(_number_at(script, step, place), bound - 1)


def _number_at(script: Script, step: int, place: int) -> int:
    return script[step][place] if step < len(script) and place < len(script[step]) else 0


class _Shrinker:
    """Edits the script of a failure, and keeps each edit that fails in a simpler way."""

    def __init__(self, search: Search, failure: Failure) -> None:
        self._search = search
        self._best = failure
        self._limit = search.states_played + _SHRINKING_STATES

    def shrink(self) -> Failure:
        """Return the simplest failure that is found within the limit."""
        before = None
        while before is not self._best:
            before = self._best
            self._drop_moves()
            self._change_numbers()
        return self._best

    @property
    def _may_go_on(self) -> bool:
        return self._search.states_played < self._limit

    def _improves(self, script: Script) -> bool:
        if not self._may_go_on:
            return False
        try:
            failure = self._search.play(_following(script), len(self._best.moves))
        except UnsatisfiedAssumption:
            return False
        if failure is None or not failure.is_simpler_than(self._best):
            return False
        self._best = failure
        return True

    def _drop_moves(self) -> None:
        """Drop long runs of moves, then every run that is as short as a turn or a round."""
        length = max(len(self._best.moves) // 2, _SHORT_RUN)
        while length:
            start = 1
            while start + length <= len(script := self._best.script) and self._may_go_on:
                if not self._improves(script[:start] + script[start + length :]):
                    start += length if length > _SHORT_RUN else 1
            length = max(length // 2, _SHORT_RUN) if length > _SHORT_RUN else length - 1

    def _change_numbers(self) -> None:
        step = 0
        while step < len(self._best.script) and self._may_go_on:
            for place in range(len(self._best.script[step])):
                self._change_number(step, place)
            step += 1

    def _change_number(self, step: int, place: int) -> None:
        """Try the next choice, which may be a short cut, then search for the lowest that fails."""

        def current() -> int:
            return _number_at(self._best.script, step, place)

        def improves_with(number: int) -> bool:
            script = [list(numbers) for numbers in self._best.script]
            if step >= len(script) or place >= len(script[step]):
                return False
            script[step][place] = number
            return self._improves(script)

        improves_with(current() + 1)
        low = 0
        if current() and not improves_with(0):
            while (middle := (low + current()) // 2) > low:
                if not improves_with(middle):
                    low = middle
