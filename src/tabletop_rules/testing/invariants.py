"""An author's own laws, and what counts as failing one."""

import sys
import unittest
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from hypothesis.errors import HypothesisException, StopTest

from tabletop_rules._support.wording import brief, described
from tabletop_rules.core.protocols import Game
from tabletop_rules.errors import OptionError
from tabletop_rules.testing.laws.base import BrokenLawError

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
