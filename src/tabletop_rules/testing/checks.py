"""Running the laws on a game, and reporting the shortest way to break one."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, final

import attrs
import hypothesis
from hypothesis import strategies as st

from tabletop_rules._checks import brief, described, whole_number
from tabletop_rules._extras import require
from tabletop_rules.errors import OptionError
from tabletop_rules.protocol import Chance, Game
from tabletop_rules.registry import game_from
from tabletop_rules.testing.laws import LAWS
from tabletop_rules.testing.laws.base import BrokenLawError, Law, Subject
from tabletop_rules.testing.strategies import (
    functions_in,
    name_of,
    numbers_from,
    uphold,
    walk,
    written,
)

F = TypeVar("F", bound=Callable[..., Any])

_SHRINKING_STEPS = 30_000  # Hypothesis alone may go on shrinking for five minutes.


class _ShrunkEnough(BaseException):
    """Stops Hypothesis, which lets a BaseException through."""


@attrs.frozen
class _Failure:
    moves: list[tuple[int | Chance, Any]]
    error: Exception
    in_last_move: bool


@final
@attrs.frozen(repr=False)
class Check:
    """One law, ready to run. `parametrize_with_checks` makes these."""

    _law: Law
    _max_examples: int
    _max_moves: int
    _seed: int

    @property
    def name(self) -> str:
        """The law's name, such as `"apply-is-deterministic"`."""
        return self._law.name

    def __repr__(self) -> str:
        return f"<Check {self.name}>"

    def __call__(self, game: Game[Any, Any]) -> None:
        """Check the law on every state of some generated games.

        Raises:
            AssertionError: The law is broken, or the game raised an exception.
        """
        __tracebackhide__ = True
        if failures := self._search(game):
            shortest = min(reversed(failures), key=lambda failure: len(failure.moves))
            raise AssertionError(self._report(game, shortest)) from shortest.error

    def _search(self, game: Game[Any, Any]) -> list[_Failure]:
        subject = Subject(game)
        failures: list[_Failure] = []
        shrinking_steps = 0

        @hypothesis.seed(self._seed)
        @hypothesis.settings(
            max_examples=self._max_examples,
            database=None,
            deadline=None,
            phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
            report_multiple_bugs=False,
            suppress_health_check=list(hypothesis.HealthCheck),
            verbosity=hypothesis.Verbosity.quiet,
        )
        @hypothesis.given(st.data())
        def play(data: st.DataObject) -> None:
            nonlocal shrinking_steps
            moves: list[tuple[int | Chance, Any]] = []
            reached = 0
            try:
                for state in walk(game, numbers_from(data.draw), moves, self._max_moves):
                    reached = len(moves)
                    shrinking_steps += bool(failures)
                    if shrinking_steps > _SHRINKING_STEPS:
                        raise _ShrunkEnough
                    subject.rng.seed(reached)
                    self._law.verify(subject, game, state)
            except hypothesis.errors.HypothesisException:
                raise
            except Exception as error:
                failures.append(_Failure(moves, error, in_last_move=len(moves) > reached))
                raise

        try:
            play()
        except (Exception, _ShrunkEnough) as error:
            # A game that is not deterministic makes Hypothesis raise errors of its own.
            return failures or [_Failure([], RuntimeError(error), in_last_move=False)]
        return []

    def _report(self, game: object, failure: _Failure) -> str:
        error = failure.error
        problem = str(error) if isinstance(error, BrokenLawError) else described(error)
        law = "listed-actions-apply" if failure.in_last_move else self.name
        return f"{game!r} breaks the law '{law}': {problem}\nmoves = {written(failure.moves)}"


def checks_for(
    game: Game[Any, Any],
    invariants: Iterable[Callable[[Any, Any], object]] = (),
    max_examples: int = 20,
    max_moves: int = 300,
    seed: int = 0,
) -> list[Check]:
    """Return a check for each law that applies to a game, and for each invariant."""
    laws = [law for law in LAWS if isinstance(game, law.protocol)]
    effort = (
        whole_number("max_examples", max_examples, 1),
        whole_number("max_moves", max_moves, 0),
        whole_number("seed", seed, 0),
    )
    return [Check(law, *effort) for law in (*laws, *map(_as_law, functions_in(invariants)))]


def _as_law(invariant: Callable[[Any, Any], object]) -> Law:
    return Law(name_of(invariant), Game, lambda _, game, state: uphold(invariant, game, state))


def check_game(
    game: Game[Any, Any] | str,
    *,
    invariants: Iterable[Callable[[Any, Any], object]] = (),
    max_examples: int = 20,
    max_moves: int = 300,
    seed: int = 0,
) -> None:
    """Check the laws of the protocol, and those of each optional protocol that a game has.

    Args:
        game: Any game, or its name.
        invariants: Your own laws, as functions of `(game, state)` that fail by raising or by
            returning `False`.
        max_examples: The number of games to play for each law.
        max_moves: The cap on a game's actions, since a game need not end.
        seed: Decides which games are played.

    Raises:
        AssertionError: A law is broken, or the game raised an exception. The message names the
            law, and ends with a shrunk list of moves that `Table.play` takes.

    Examples:
        >>> from tabletop_rules.quixo import Quixo
        >>> from tabletop_rules.testing import check_game
        >>> check_game(Quixo(size=3))
    """
    __tracebackhide__ = True
    loaded = game_from(game)
    for check in checks_for(loaded, invariants, max_examples, max_moves, seed):
        check(loaded)


def parametrize_with_checks(
    games: Iterable[Game[Any, Any] | str],
    *,
    invariants: Iterable[Callable[[Any, Any], object]] = (),
    max_examples: int = 20,
    max_moves: int = 300,
    seed: int = 0,
) -> Callable[[F], F]:
    """Make a pytest test of each check on each game. The arguments are those of `check_game`.

    Examples:
        >>> from tabletop_rules.testing import parametrize_with_checks
        >>> @parametrize_with_checks(["qwixx", "quixo"])
        ... def test_laws(game, check):
        ...     check(game)
    """
    require("testing", "pytest")
    import pytest

    if isinstance(games, str) or not isinstance(games, Iterable):
        raise OptionError(f"games must be a list of games or names, not {brief(games)}.")
    own = functions_in(invariants)
    cases = []
    for given in games:
        game = game_from(given)
        label = given if isinstance(given, str) else type(game).__name__
        checks = checks_for(game, own, max_examples, max_moves, seed)
        cases += [pytest.param(game, check, id=f"{label}-{check.name}") for check in checks]
    return pytest.mark.parametrize(("game", "check"), cases)
