"""A game in progress."""

import collections
import hashlib
import threading
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar, final, overload

import attrs

from tabletop_rules._support import json as _json
from tabletop_rules._support.validation import as_int, flag, seed_from, whole_number
from tabletop_rules._support.wording import brief, counted
from tabletop_rules.core import generic
from tabletop_rules.core.protocols import CHANCE, Chance, Game, Outcome, Storable, SvgDrawable
from tabletop_rules.core.registry import canonical_name, game_from
from tabletop_rules.core.turns import as_actor, out_of_turn
from tabletop_rules.errors import IllegalActionError, OptionError, RecordError
from tabletop_rules.hosting.record import Record, opening, replay, rules_version

S = TypeVar("S")
A = TypeVar("A")


@attrs.frozen
class _Step(Generic[S, A]):
    actor: int | Chance
    action: A
    state: S


def _roll_index(seed: int, number: int, count: int) -> int:
    """Choose among `count` rolls. A hash, unlike `random`, is the same on every Python version."""
    digest = hashlib.blake2b(f"{seed:x}:{number:x}".encode()).digest()
    return int.from_bytes(digest) % count


@final
class Table(Generic[S, A]):
    """A game in progress, for servers, chat bots and score pads. Safe to share between threads.

    Args:
        game: A game's name, or a game object. Only a table made from a name has a `record`.
        options: The options of a named game.
        seed: Decides every roll. `None` draws an unpredictable one.
        manual_dice: Whether you enter each roll, with `play(CHANCE, ...)`.
        start: The state to start from, or its stored form.
        meta: Your own JSON data for the record. Pictures take names from `meta["names"]`, if
            that is a text for each seat.

    Raises:
        OptionError: An argument is of the wrong type or out of range. See also `load`.
        InvalidStateError: `start` is not a state of this game.
        RecordError: The options or `meta` are not JSON data, so could never be saved.

    Examples:
        >>> from tabletop_rules import CHANCE, Table
        >>> table = Table("qwixx", {"players": 3}, manual_dice=True)
        >>> _ = table.play(CHANCE, "W3 W4 R2 Y5 G1 B6")
        >>> table.play(2, "red 7")
        ((2, Cross(color='R', number=7)),)
        >>> table.waiting_for
        (0, 1)
    """

    @overload
    def __init__(
        self: "Table[Any, Any]",
        game: str,
        options: Mapping[str, Any] | None = None,
        *,
        seed: int | None = None,
        manual_dice: bool = False,
        start: Any = None,
        meta: Any = None,
    ) -> None: ...
    @overload
    def __init__(
        self,
        game: Game[S, A],
        options: None = None,
        *,
        seed: int | None = None,
        manual_dice: bool = False,
        start: S | Mapping[str, Any] | None = None,
        meta: Any = None,
    ) -> None: ...
    def __init__(
        self,
        game: str | Game[S, A],
        options: Mapping[str, Any] | None = None,
        *,
        seed: int | None = None,
        manual_dice: bool = False,
        start: Any = None,
        meta: Any = None,
    ) -> None:
        loaded = game_from(game, options)
        state = loaded.initial_state() if start is None else start
        stored = None
        if start is not None and isinstance(loaded, Storable):
            # A state is hashable, so a list or a dict is a stored one.
            stored = start if isinstance(start, Mapping | list) else loaded.dump_state(start)
            state = loaded.load_state(stored)

        self._meta = _json.plain_copy("meta", meta)
        self._header: Record | str
        if not isinstance(game, str):
            self._header = (
                "A table made from a game object has no name to save under. Give the game one "
                "with tabletop_rules.register(), and make the table from that name."
            )
        elif start is not None and stored is None:
            self._header = f"{game} cannot store states, so a table with a start cannot be saved."
        else:
            name, rules = canonical_name(game), rules_version(loaded)
            self._header = Record(game=name, options=options, start=stored, meta=meta, rules=rules)
        self._set_up(loaded, state, seed, manual_dice)
        self._commit(self._rolls_after(state))

    def _set_up(self, game: Game[S, A], start: S, seed: int | None, manual_dice: bool) -> None:
        self._seed = seed_from(seed)
        self._manual_dice = flag("manual_dice", manual_dice)
        self._game, self._start = game, start
        self._steps: list[_Step[S, A]] = []
        self._plays = collections.Counter[int | Chance | None]()
        self._lock = threading.RLock()

    @staticmethod
    def resume(
        record: Record, *, seed: int | None = None, manual_dice: bool = False
    ) -> "Table[Any, Any]":
        """Return the table that a record was saved from, with its moves there to undo.

        Args:
            record: The saved game.
            seed: The old table's `seed` gives the rolls that it would have made. A record does
                not hold it.
            manual_dice: Whether you enter the further rolls. A record does not hold this either.

        Raises:
            RecordError: The record fails on replay.
            OptionError: `seed` or `manual_dice` is of the wrong type.
        """
        if not isinstance(record, Record):
            raise RecordError(f"{brief(record)} is not a Record; see Record.open and from_json.")
        game, start = opening(record)
        table: Table[Any, Any] = object.__new__(Table)
        table._header = attrs.evolve(record, moves=(), outcome=None, rules=rules_version(game))
        table._meta = table._header.meta
        table._set_up(game, start, seed, manual_dice)
        table._commit([_Step(*step) for step in replay(record, game, start)])
        table._commit(table._rolls_after(table.state))
        return table

    @property
    def game(self) -> Game[S, A]:
        """The rules."""
        return self._game

    @property
    def seed(self) -> int:
        """The seed of the dice. Whoever knows it can foresee every roll."""
        return self._seed

    @property
    def state(self) -> S:
        """The current state."""
        with self._lock:
            return self._steps[-1].state if self._steps else self._start

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or `None` while it goes on."""
        return self._game.outcome(self.state)

    @property
    def waiting_for(self) -> tuple[int | Chance, ...]:
        """The seats that may play now; `(CHANCE,)` before a manual roll; `()` at the end."""
        return generic.waiting_for(self._game, self.state)

    @property
    def record(self) -> Record:
        """The game so far.

        Raises:
            RecordError: The table was made from a game object, which has no name.
        """
        if isinstance(self._header, str):
            raise RecordError(self._header)
        with self._lock:
            steps, outcome = self._steps.copy(), self.outcome
        moves = [(step.actor, str(step.action)) for step in steps]
        return attrs.evolve(self._header, moves=moves, outcome=outcome)

    def actions(self, seat: int | Chance) -> Sequence[A]:
        """Return a seat's legal actions. Empty if it is not waited for.

        Raises:
            OptionError: `seat` is not a whole number or `CHANCE`.
        """
        if as_actor(seat) is None:
            raise OptionError(f"seat must be a whole number or CHANCE, not {brief(seat)}.")
        return generic.actions_for(self._game, self.state, seat)

    def plays(self, seat: int | Chance) -> int:
        """Return how many times a seat has played, or for `CHANCE` how many rolls there were.

        Raises:
            OptionError: There is no such seat.
        """
        if seat is not CHANCE:
            whole_number("seat", seat, 0, self._game.players - 1)
        with self._lock:
            return self._plays[as_actor(seat)]

    def play(
        self, seat: int | Chance, action: A | str, nth: int | None = None
    ) -> tuple[tuple[int | Chance, A], ...]:
        """Play an action, then make any rolls that are due. A refusal changes nothing.

        Args:
            seat: Who plays: a seat, or `CHANCE` to enter a roll.
            action: An action, or its text.
            nth: The `plays(seat)` that the client saw. It guards against a double click.

        Returns:
            The `(actor, action)` pairs that were added: the play, then the rolls.

        Raises:
            NotationError: The text is not an action.
            IllegalActionError: The rules forbid it, or `nth` is out of date (`stale`).
            OptionError: `nth` is not a whole number or `None`.
            PluginError: A variant's rule or judge returned something that it may not.
        """
        if nth is not None and as_int(nth) is None:
            raise OptionError(f"nth must be a whole number or None, not {brief(nth)}.")
        actor = as_actor(seat)
        with self._lock:
            state = self.state
            if actor is None:
                raise out_of_turn(seat, self.waiting_for)
            if nth is not None and nth != self._plays[actor]:
                raise IllegalActionError(
                    "stale",
                    f"This was sent as play {brief(nth)} of that seat, but the table is at play "
                    f"{self._plays[actor]}; look at the table again.",
                )
            if isinstance(action, str):
                chosen = generic.parse_action(self._game, state, actor, action)
            else:
                chosen = action
            after = generic.apply_for(self._game, state, actor, chosen)
            steps = [_Step(actor, chosen, after), *self._rolls_after(after)]
            self._commit(steps)
        return tuple((step.actor, step.action) for step in steps)

    def undo(self) -> tuple[int | Chance, A]:
        """Take back the last play, and the rolls that the table made after it.

        Playing on brings the same rolls again, and the player has seen them, so decide who may
        undo.

        Returns:
            The `(actor, action)` that was taken back.

        Raises:
            IllegalActionError: Nothing has been played (`nothing-to-undo`).
        """
        with self._lock:
            for place in reversed(range(len(self._steps))):
                play = self._steps[place]
                if self._manual_dice or play.actor is not CHANCE:
                    self._plays.subtract(step.actor for step in self._steps[place:])
                    del self._steps[place:]
                    return play.actor, play.action
        raise IllegalActionError("nothing-to-undo", "Nothing has been played that could be undone.")

    def _rolls_after(self, state: S) -> list[_Step[S, A]]:
        steps: list[_Step[S, A]] = []
        while not self._manual_dice and self._game.to_act(state) is CHANCE:
            rolls = self._game.actions(state)
            roll = rolls[_roll_index(self._seed, self._plays[CHANCE] + len(steps), len(rolls))]
            state = self._game.apply(state, roll)
            steps.append(_Step(CHANCE, roll, state))
        return steps

    def _commit(self, steps: list[_Step[S, A]]) -> None:
        self._steps += steps
        self._plays.update(step.actor for step in steps)

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            return vars(self) | {"_lock": None, "_steps": [*self._steps], "_plays": +self._plays}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock())

    def __repr__(self) -> str:
        return f"<Table of {self._game!r} after {counted(len(self._steps), 'move')}>"

    def __str__(self) -> str:
        return generic.render_text(self._game, self.state, names_in(self._meta, self._game))

    def _repr_svg_(self) -> str | None:
        if isinstance(self._game, SvgDrawable):
            return self._game.render_svg(self.state, names=names_in(self._meta, self._game))
        return None


def names_in(meta: object, game: Game[Any, Any]) -> list[str] | None:
    """Return `meta["names"]` if it is a name for each seat. `meta` is free to hold anything."""
    names = meta.get("names") if isinstance(meta, dict) else None
    fits = isinstance(names, list) and [type(name) for name in names] == [str] * game.players
    return names if fits else None
