"""Playing one game from a source of numbers."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from tabletop_rules.core.generic import actions_for, apply_for, count_of, waiting_for
from tabletop_rules.core.protocols import Chance, Game
from tabletop_rules.testing.steering import Below, pick, player_for

S = TypeVar("S")
A = TypeVar("A")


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
        if not count_of(actions):
            return
        action = player(state, actor, actions)
        moves.append((actor, action))
        state = game.apply(state, action) if first else apply_for(game, state, actor, action)
        yield state


def written(moves: Iterable[tuple[int | Chance, Any]]) -> list[tuple[int | Chance, str]]:
    """Write moves as `Table.play` and `Record` take them."""
    return [(actor, str(action)) for actor, action in moves]
