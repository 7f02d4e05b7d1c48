"""Hypothesis strategies for states and whole games."""

import random
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar, final, overload

import attrs
from hypothesis import strategies as st

from tabletop_rules._support.validation import whole_number
from tabletop_rules.core.protocols import Chance, Game, Outcome
from tabletop_rules.core.registry import game_from
from tabletop_rules.testing.search import check_invariant, is_failure, validate_invariants
from tabletop_rules.testing.steering import Below, moves_as_text, pick, walk

S = TypeVar("S")
A = TypeVar("A")

# Hypothesis limits the data drawn for one example to 8 KiB, and an example may have several games.
_BYTES_FOR_A_GAME = 1800


@final
@attrs.frozen(repr=False)
class Playthrough(Generic[S, A]):
    """A game played from the start.

    Attributes:
        states: The initial state, then the state after each move.
        moves: Each `(actor, action)`. `moves[i]` leads from `states[i]` to `states[i + 1]`.
        outcome: The game's `Outcome`, or `None` if play stopped at `max_moves`.
    """

    states: tuple[S, ...]
    moves: tuple[tuple[int | Chance, A], ...]
    outcome: Outcome | None

    def __repr__(self) -> str:
        return f"Playthrough(moves={moves_as_text(self.moves)}, outcome={self.outcome})"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        # Hypothesis would otherwise print every state.
        printer.text(repr(self))


def numbers_from(draw: st.DrawFn) -> Below:
    """Wrap Hypothesis's `draw` in a function `below(n)` that returns an integer in `range(n)`.

    Hypothesis draws the first integers, so it can shrink them individually. To stay within its
    data limit, later integers come from a `random.Random` whose seed Hypothesis draws.
    """
    bytes_left = _BYTES_FOR_A_GAME
    rng = None

    def below(bound: int) -> int:
        nonlocal bytes_left, rng
        if bytes_left > 0:
            bytes_left -= 2 + bound.bit_length() // 8
            return draw(st.integers(0, bound - 1))
        if rng is None:
            rng = random.Random(draw(st.integers(0, 2**32 - 1)))
        return rng.randrange(bound)

    return below


@overload
def playthroughs(
    game: Game[S, A],
    *,
    max_moves: int = 300,
    invariants: Iterable[Callable[[Any, S], object]] = (),
) -> st.SearchStrategy[Playthrough[S, A]]: ...
@overload
def playthroughs(
    game: str,
    *,
    max_moves: int = 300,
    invariants: Iterable[Callable[[Any, Any], object]] = (),
) -> st.SearchStrategy[Playthrough[Any, Any]]: ...
def playthroughs(
    game: Game[S, A] | str,
    *,
    max_moves: int = 300,
    invariants: Iterable[Callable[[Any, S], object]] = (),
) -> st.SearchStrategy[Playthrough[S, A]]:
    """Return a strategy that generates whole games, each as a `Playthrough`.

    Seats that act simultaneously take their actions in any order. Most Qwixx games are steered
    toward filling rows, so that games often end by locks as well as by penalties.

    A game may be of any length, but Hypothesis can shrink only its first several hundred choices
    individually. Thousands of moves may need `suppress_health_check=[HealthCheck.too_slow]`.

    Args:
        game: Any game, or its name.
        max_moves: The maximum number of moves in each game, since some games never end.
        invariants: Functions of `(game, state)`, called on every state. An invariant fails by
            raising or by returning `False`. The moves so far are added to the error as a note.

    Examples:
        >>> from hypothesis import given
        >>> from tabletop_rules import load
        >>> from tabletop_rules.testing import playthroughs
        >>> @given(playthroughs(load("quixo", size=3)))
        ... def test_nobody_wins_in_four_moves(play):
        ...     assert len(play.moves) > 4
        >>> test_nobody_wins_in_four_moves()
    """
    loaded: Game[S, A] = game_from(game)
    whole_number("max_moves", max_moves, 0)
    checks = validate_invariants(invariants)

    @st.composite
    def playthrough(draw: st.DrawFn) -> Playthrough[S, A]:
        moves: list[tuple[int | Chance, A]] = []
        states = []
        try:
            for state in walk(loaded, numbers_from(draw), moves, max_moves):
                states.append(state)
                for invariant in checks:
                    check_invariant(invariant, loaded, state)
        except BaseException as error:
            if is_failure(error):
                error.add_note(f"moves = {moves_as_text(moves)}")
            raise
        return Playthrough(tuple(states), tuple(moves), loaded.outcome(states[-1]))

    return playthrough()


@overload
def reachable_states(
    game: Game[S, A],
    *,
    max_moves: int = 300,
    invariants: Iterable[Callable[[Any, S], object]] = (),
) -> st.SearchStrategy[S]: ...
@overload
def reachable_states(
    game: str,
    *,
    max_moves: int = 300,
    invariants: Iterable[Callable[[Any, Any], object]] = (),
) -> st.SearchStrategy[Any]: ...
def reachable_states(
    game: Game[S, A] | str,
    *,
    max_moves: int = 300,
    invariants: Iterable[Callable[[Any, S], object]] = (),
) -> st.SearchStrategy[S]:
    """Return a strategy for states at any point in a game. The arguments match `playthroughs`."""
    loaded: Game[S, A] = game_from(game)
    plays = playthroughs(loaded, max_moves=max_moves, invariants=invariants)

    @st.composite
    def state(draw: st.DrawFn) -> S:
        return pick(numbers_from(draw), draw(plays).states)

    return state()
