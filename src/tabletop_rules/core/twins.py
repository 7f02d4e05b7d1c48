"""Makes a subclass's override apply to both of two twin methods, such as apply and apply_for.

`apply` and `apply_for` do one job, and so do `actions` and `actions_for`, and `to_act` and
`waiting_for`. A subclass that overrides one twin is given the other, written in terms of it.
"""

import contextvars
import functools
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from tabletop_rules.core.turns import as_actor, out_of_turn_error

Method = Callable[..., Any]
SeatFirst = Callable[[Any, Any, Any], AbstractContextManager[Any]]

# The overrides that are running, as (game's id, method's name). One may call its own twin.
_running = contextvars.ContextVar[frozenset[tuple[int, str]]]("running", default=frozenset())


def keep_twins_in_step(subclass: type, seat_first: SeatFirst) -> None:
    """Give a subclass the twin of each method that it overrides.

    `with seat_first(game, state, seat)` gives the state with a waiting seat as the one to act.
    """

    def waiting_for(inherited: Method, game: Any, state: Any) -> Any:
        actor, waiting = game.to_act(state), inherited(game, state)
        if actor is None:
            return ()
        return waiting if waiting[:1] == (actor,) else (actor,)

    def actions_for(inherited: Method, game: Any, state: Any, seat: Any) -> Any:
        if as_actor(seat) not in game.waiting_for(state):
            return ()
        with seat_first(game, state, seat) as its_turn:
            return game.actions(its_turn)

    def apply_for(inherited: Method, game: Any, state: Any, seat: Any, action: Any) -> Any:
        if as_actor(seat) not in game.waiting_for(state):
            inherited(game, state, seat, action)  # This has the most exact refusal, if any.
            raise out_of_turn_error(seat, game.waiting_for(state))
        with seat_first(game, state, seat) as its_turn:
            return game.apply(its_turn, action)

    def actions(inherited: Method, game: Any, state: Any) -> Any:
        actor = game.to_act(state)
        return () if actor is None else game.actions_for(state, actor)

    def apply(inherited: Method, game: Any, state: Any, action: Any) -> Any:
        return game.apply_for(state, game.to_act(state), action)

    # Who is waited for bears on what the other two twins must answer.
    moves_turns = _is_newer(subclass, "to_act", "waiting_for")
    if moves_turns:
        _bridge(subclass, "to_act", waiting_for)
    for plain, by_seat in ((actions, actions_for), (apply, apply_for)):
        if _is_newer(subclass, by_seat.__name__, plain.__name__):
            _bridge(subclass, by_seat.__name__, plain)
        elif moves_turns or _is_newer(subclass, plain.__name__, by_seat.__name__):
            _bridge(subclass, plain.__name__, by_seat)


def _is_newer(subclass: type, name: str, twin: str) -> bool:
    """Return whether a method is defined further down the inheritance than its twin."""
    nearest = next(vars(each) for each in subclass.__mro__ if {name, twin} & vars(each).keys())
    return twin not in nearest


def _bridge(subclass: type, overridden: str, twin: Method) -> None:
    override, inherited = getattr(subclass, overridden), getattr(subclass, twin.__name__)

    def marked_override(game: Any, *arguments: Any, **keywords: Any) -> Any:
        token = _running.set(_running.get() | {(id(game), overridden)})
        try:
            return override(game, *arguments, **keywords)
        finally:
            _running.reset(token)

    def bridged_twin(game: Any, *arguments: Any) -> Any:
        if (id(game), overridden) in _running.get():
            return inherited(game, *arguments)
        return twin(inherited, game, *arguments)

    setattr(subclass, overridden, functools.wraps(override)(marked_override))
    setattr(subclass, twin.__name__, functools.wraps(inherited)(bridged_twin))
