"""Replays a record, and numbers its turns so that a review can say when a choice was made."""

from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from tabletop_rules._support.text import seat_names
from tabletop_rules._support.wording import brief
from tabletop_rules.core.protocols import CHANCE, Chance, Game, Outcome
from tabletop_rules.core.views import view_of
from tabletop_rules.errors import OptionError
from tabletop_rules.hosting.record import Record, game_and_start, replay
from tabletop_rules.hosting.table import names_in


def turns_and_phases(
    game: Any, states: Sequence[Any], actors: Sequence[int | Chance]
) -> Iterator[tuple[int, str | None]]:
    """Yield each move's turn number, from 1, and its phase if the game's view has one.

    A new turn starts when the view's `active` seat changes, or, if the view has no such key, when
    another seat moves. In solitaire it starts at each roll phase, or without phases at each move.
    """
    turn, owner = 0, None
    phase: str | None = None
    for state, actor in zip(states, actors, strict=False):
        view, earlier_phase = view_of(game, state), phase
        phase = view["phase"] if isinstance(view.get("phase"), str) else None
        now = view.get("active", owner if actor is CHANCE else actor)
        starts_again = phase == "roll" != earlier_phase if phase else actor is not CHANCE
        turn += now != owner or (game.players == 1 and starts_again)
        owner = now
        yield max(turn, 1), phase


@attrs.frozen
class Replayed:
    """A record whose moves have been checked. `states[n]` is the state after `n` moves."""

    name: str
    game: Game[Any, Any]
    moves: Sequence[tuple[int | Chance, Any]]
    states: Sequence[Any]
    outcome: Outcome | None
    names: tuple[str, ...]

    @staticmethod
    def of(record: Record) -> "Replayed":
        """Replay a whole record, so that an invalid one raises before the slow analysis."""
        if not isinstance(record, Record):
            raise OptionError(
                f"review takes a Record, such as table.record or Record.open(path), "
                f"not {brief(record)}."
            )
        game, start = game_and_start(record)
        steps = list(replay(record, game, start))
        moves = [(actor, action) for actor, action, _ in steps]
        states = [start, *(state for _, _, state in steps)]
        outcome = record.ending or game.outcome(states[-1])
        names = tuple(seat_names(names_in(record.meta, game), game.players))
        return Replayed(record.game, game, moves, states, outcome, names)
