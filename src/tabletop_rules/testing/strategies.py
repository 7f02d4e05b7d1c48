"""Hypothesis strategies for states and whole games."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeVar, final

import attrs
from hypothesis import strategies as st

from tabletop_rules._checks import brief, whole_number
from tabletop_rules._generic import actions_for, apply_for, require_game, waiting_for
from tabletop_rules.errors import OptionError
from tabletop_rules.protocol import Chance, Game, Outcome
from tabletop_rules.testing.laws.base import BrokenLawError
from tabletop_rules.testing.players import Below, pick, player_for

S = TypeVar("S")
A = TypeVar("A")
F = TypeVar("F")


@final
@attrs.frozen(repr=False)
class Playthrough(Generic[S, A]):
    """A game played from the start.

    Attributes:
        states: The start, then the state after each move.
        moves: Each `(actor, action)`. `moves[i]` leads from `states[i]` to `states[i + 1]`.
        outcome: How it ended, or `None` if it was stopped at the cap.
    """

    states: tuple[S, ...]
    moves: tuple[tuple[int | Chance, A], ...]
    outcome: Outcome | None

    def __repr__(self) -> str:
        return f"Playthrough(moves={written(self.moves)}, outcome={self.outcome})"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        # Hypothesis would otherwise print every state.
        printer.text(repr(self))


def written(moves: Iterable[tuple[int | Chance, Any]]) -> list[tuple[int | Chance, str]]:
    """Write moves as `Table.play` and `Record` take them."""
    return [(actor, str(action)) for actor, action in moves]


def numbers_from(draw: Callable[[st.SearchStrategy[int]], int]) -> Below:
    """Turn Hypothesis's `draw` into a source of numbers below a bound."""
    return lambda bound: draw(st.integers(0, bound - 1))


def walk(
    game: Game[S, A], below: Below, moves: list[tuple[int | Chance, A]], max_moves: int
) -> Iterator[S]:
    """Yield each state of one game. A move joins `moves` before it is applied."""
    player = player_for(game, below)
    state = game.initial_state()
    yield state
    while len(moves) < max_moves and (waiting := waiting_for(game, state)):
        actor = pick(below, waiting)
        first = actor == waiting[0]
        actions = game.actions(state) if first else actions_for(game, state, actor)
        if not actions:
            return
        action = player(state, actor, actions)
        moves.append((actor, action))
        state = game.apply(state, action) if first else apply_for(game, state, actor, action)
        yield state


def functions_in(invariants: Iterable[F]) -> tuple[F, ...]:
    """Check an `invariants` argument."""
    found = tuple(invariants) if isinstance(invariants, Iterable) else None
    if found is None or not all(map(callable, found)):
        raise OptionError(f"invariants must be a list of functions, not {brief(invariants)}.")
    return found


def uphold(invariant: Callable[[Any, S], object], game: Game[S, A], state: S) -> None:
    """Run an author's invariant, which may assert or return False."""
    verdict = invariant(game, state)
    if verdict is not None and not verdict:
        raise BrokenLawError(f"{name_of(invariant)} returned {verdict!r}")


def name_of(invariant: object) -> str:
    """Name an invariant."""
    return getattr(invariant, "__name__", repr(invariant))


def playthroughs(
    game: Game[S, A],
    *,
    max_moves: int = 300,
    invariants: Iterable[Callable[[Any, S], object]] = (),
) -> st.SearchStrategy[Playthrough[S, A]]:
    """Generate whole games. Seats that are waited for together answer in any order.

    Half of all Qwixx games are steered toward locks, so that both endings are common.

    Args:
        game: Any game.
        max_moves: The cap on a game's actions, since a game need not end.
        invariants: Functions of `(game, state)`, run on every state on the way. One fails by
            raising or by returning `False`, and the moves so far are added to the error.

    Examples:
        >>> from hypothesis import given
        >>> from tabletop_rules import load
        >>> from tabletop_rules.testing import playthroughs
        >>> @given(playthroughs(load("quixo", size=3)))
        ... def test_nobody_wins_in_four_moves(play):
        ...     assert len(play.moves) > 4
        >>> test_nobody_wins_in_four_moves()
    """
    require_game(game)
    whole_number("max_moves", max_moves, 0)
    checks = functions_in(invariants)

    @st.composite
    def playthrough(draw: st.DrawFn) -> Playthrough[S, A]:
        moves: list[tuple[int | Chance, A]] = []
        states = []
        try:
            for state in walk(game, numbers_from(draw), moves, max_moves):
                states.append(state)
                for invariant in checks:
                    uphold(invariant, game, state)
        except Exception as error:
            error.add_note(f"moves = {written(moves)}")
            raise
        return Playthrough(tuple(states), tuple(moves), game.outcome(states[-1]))

    return playthrough()


def reachable_states(
    game: Game[S, A],
    *,
    max_moves: int = 300,
    invariants: Iterable[Callable[[Any, S], object]] = (),
) -> st.SearchStrategy[S]:
    """Generate states from anywhere in a game. The arguments are those of `playthroughs`."""
    plays = playthroughs(game, max_moves=max_moves, invariants=invariants)

    @st.composite
    def state(draw: st.DrawFn) -> S:
        return pick(numbers_from(draw), draw(plays).states)

    return state()
