"""Checks a game against the laws in `testing.laws`, and reports a short failing example."""

import warnings
from collections.abc import Callable, Iterable
from typing import Any, TypeVar, final

import attrs
import hypothesis
from hypothesis import strategies as st

from tabletop_rules._support.extras import require
from tabletop_rules._support.text import printable
from tabletop_rules._support.validation import true_or_false, whole_number
from tabletop_rules._support.wording import brief, counted, listing
from tabletop_rules.authoring import BaseGame
from tabletop_rules.core.generic import actions_for, waiting_for
from tabletop_rules.core.near_misses import near_misses
from tabletop_rules.core.protocols import CHANCE, Encodable, Game
from tabletop_rules.core.registry import game_from
from tabletop_rules.errors import OptionError
from tabletop_rules.testing.laws import LAWS
from tabletop_rules.testing.laws.base import Law
from tabletop_rules.testing.search import (
    Failure,
    Search,
    check_invariant,
    failure_message,
    name_of,
    validate_invariants,
)
from tabletop_rules.testing.steering import moves_as_text

F = TypeVar("F", bound=Callable[..., Any])
_MOST_ACTIONS = 100_000


@final
@attrs.frozen(repr=False)
class Check:
    """A callable that tests a game against one law, which is a property that must always hold.

    `parametrize_with_checks` creates these and passes them to your test.
    """

    _law: Law
    _max_examples: int
    _max_moves: int
    _seed: int
    _endless: bool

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
        if failure := self._search(game):
            raise AssertionError(self._report(game, failure)) from failure.error

    def _search(self, game: Game[Any, Any]) -> Failure | None:
        failure = None

        # The whole search is one Hypothesis example, so that an invariant may call `assume` or
        # `note`, and so that the `random` module is seeded for the search and then restored.
        @hypothesis.seed(self._seed)
        @hypothesis.settings(
            max_examples=1,
            database=None,
            deadline=None,
            phases=[hypothesis.Phase.generate],
            suppress_health_check=list(hypothesis.HealthCheck),
            verbosity=hypothesis.Verbosity.quiet,
        )
        @hypothesis.given(st.none())
        def search(_: None) -> None:
            nonlocal failure
            failure = Search(game, self._law).run(
                self._max_examples, self._max_moves, self._seed, endless=self._endless
            )

        search()
        return failure

    def _report(self, game: object, failure: Failure) -> str:
        problem = failure_message(failure.error)
        law = "listed-actions-apply" if failure.in_last_move else self.name
        return f"{game!r} breaks the law '{law}': {problem}\nmoves = {moves_as_text(failure.moves)}"


def checks_for(
    game: Game[Any, Any],
    invariants: Iterable[Callable[[Any, Any], object]] = (),
    max_examples: int = 20,
    max_moves: int = 300,
    seed: int = 0,
    endless: bool = False,
) -> list[Check]:
    """Return a `Check` for each law that applies to `game`, and for each of `invariants`."""
    laws = [law for law in LAWS if isinstance(game, law.protocol) and law.only_if(game)]
    settings = (
        whole_number("max_examples", max_examples, 1),
        whole_number("max_moves", max_moves, 0),
        whole_number("seed", seed, 0),
        true_or_false("endless", endless),
    )
    return [
        Check(law, *settings) for law in (*laws, *map(_as_law, validate_invariants(invariants)))
    ]


def _as_law(invariant: Callable[[Any, Any], object]) -> Law:
    return Law(
        name_of(invariant), Game, lambda _, game, state: check_invariant(invariant, game, state)
    )


def _warn_of_near_misses(game: object) -> None:
    for sentence in near_misses(game):
        warnings.warn(sentence, stacklevel=3)


def _declared_actions(game: Any) -> Iterable[object]:
    if isinstance(game, Encodable) and game.action_count <= _MOST_ACTIONS:
        return map(game.decode_action, range(game.action_count))
    return game.all_actions if isinstance(game, BaseGame) else ()


def coverage(
    game: Game[Any, Any], games: int, seed: int, endless: bool, max_moves: int = 300
) -> str:
    """Describe the games that each law is checked on: their endings, and any unreached actions."""
    legal: set[str] = set()

    def note_actions(subject: object, game: Any, state: Any) -> None:
        for seat in waiting_for(game, state):
            legal.update(map(str, () if seat is CHANCE else actions_for(game, state, seat)))

    names = list(map(str, _declared_actions(game)))
    search = Search(game, Law("coverage", Game, note_actions if names else lambda *_: None))
    search.run(games, max_moves, seed, endless=endless)
    endings = ", ".join(f"{reason} {count}" for reason, count in search.endings.most_common())
    text = (
        f"Covered {counted(search.games_played, 'game')}, of which {search.endings.total()} ended"
    )
    text += f": {endings}." if endings else "."
    if never := [printable(name) for name in names if name not in legal]:
        more = [f"{len(never) - 8} more"] if never[8:] else []
        text += f"\nNever legal in the states checked: {listing([*never[:8], *more], 'and')}."
    return text


def check_game(
    game: Game[Any, Any] | str,
    *,
    invariants: Iterable[Callable[[Any, Any], object]] = (),
    max_examples: int = 20,
    max_moves: int = 300,
    seed: int = 0,
    endless: bool = False,
) -> None:
    """Play generated games, and check that `game` obeys the laws of the protocols it implements.

    A law is a property that must hold in every state, such as "`apply` is deterministic". If
    `game` implements only part of an optional protocol, a warning names the missing members.
    At the end, a summary of the games that were covered is printed.

    Args:
        game: Any game, or its name.
        invariants: Your own laws, as functions of `(game, state)` that fail by raising, by
            calling `pytest.fail` or by returning `False`.
        max_examples: The number of games to play for each law.
        max_moves: The number of moves for which every state is checked. Three games are played on
            to their end, and their last states are checked too.
        seed: The random seed. The same seed always generates the same games.
        endless: Whether to stop every game at `max_moves`, and to pass without seeing an ending.
            Use it for a game that random play cannot end.

    Raises:
        AssertionError: A law is broken, or the game raised an exception. The message names the
            law, and ends with a shortened list of moves that you can replay with `Table.play`.

    Examples:
        >>> from tabletop_rules.quixo import Quixo
        >>> from tabletop_rules.testing import check_game
        >>> check_game(Quixo(size=3), max_examples=5)
        Covered 5 games, of which 4 ended: line 2, opponent-line 2.
        Never legal in the states checked: pass.
    """
    __tracebackhide__ = True
    loaded = game_from(game)
    _warn_of_near_misses(loaded)
    for check in checks_for(loaded, invariants, max_examples, max_moves, seed, endless):
        check(loaded)
    print(coverage(loaded, max_examples, seed, endless, max_moves))


def parametrize_with_checks(
    games: Iterable[Game[Any, Any] | str],
    *,
    invariants: Iterable[Callable[[Any, Any], object]] = (),
    max_examples: int = 20,
    max_moves: int = 300,
    seed: int = 0,
    endless: bool = False,
) -> Callable[[F], F]:
    """Return a pytest decorator that runs a test once for each `(game, check)` pair.

    `games` is a list of games or their names. The other arguments are the same as in `check_game`.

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
    validated = validate_invariants(invariants)
    cases = []
    for given in games:
        game = game_from(given)
        _warn_of_near_misses(game)
        label = given if isinstance(given, str) else type(game).__name__
        checks = checks_for(game, validated, max_examples, max_moves, seed, endless)
        cases += [pytest.param(game, check, id=f"{label}-{check.name}") for check in checks]
    return pytest.mark.parametrize(("game", "check"), cases)
