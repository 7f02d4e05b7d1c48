"""A game in progress."""

import hashlib
import threading
from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Generic, TypeVar, final, overload

import attrs

from tabletop_rules._support import json as _json
from tabletop_rules._support.text import isolated, printable, seat_names
from tabletop_rules._support.validation import seed_from, true_or_false, whole_number
from tabletop_rules._support.wording import brief, counted
from tabletop_rules.core import generic
from tabletop_rules.core.events import Event, fill_names
from tabletop_rules.core.generic import has_secrets
from tabletop_rules.core.protocols import (
    CHANCE,
    Chance,
    Game,
    Outcome,
    Storable,
    SvgDrawable,
    TextDrawable,
    ViewDrawable,
)
from tabletop_rules.core.registry import canonical_name, game_from
from tabletop_rules.core.turns import (
    Actor,
    as_actor,
    game_over_error,
    out_of_turn_error,
    with_names,
)
from tabletop_rules.core.views import (
    checked_viewer,
    events_of,
    game_over_event,
    outcome_data,
    view_of,
)
from tabletop_rules.errors import IllegalActionError, OptionError, RecordError
from tabletop_rules.hosting import endings, pictures, tickets
from tabletop_rules.hosting.history import (
    History,
    Moment,
    Step,
    first_moment,
    initial_hashes,
    step_to,
)
from tabletop_rules.hosting.record import (
    Record,
    game_and_start,
    read_outcome,
    replay,
    require_room_for_moves,
    rules_version,
)
from tabletop_rules.hosting.undo import Undo, plan_fair_undo, plan_undo

S = TypeVar("S")
A = TypeVar("A")


def _roll_index(seed: int, number: int, count: int) -> int:
    """Return an index in `range(count)` for the table's `number`-th roll.

    It uses a hash because `random` may give different results in another Python version.
    """
    digest = hashlib.blake2b(f"{seed:x}:{number:x}".encode()).digest()
    return int.from_bytes(digest) % count


@final
class Table(Generic[S, A]):
    """A game in progress, for servers, chat bots and score pads. Safe to share between threads.

    A *viewer* is a seat, or `None` for a spectator. The results of `poll`, `view`, `events`,
    `render_svg` and `render_text` are safe to send to that viewer, as is a seat's `ticket`.

    The *host* is the program that owns the table. Only the host should see `state`, `record`,
    `seed`, `actions(CHANCE)` and the result of `play`: in a `Concealed` game they reveal secrets.

    Args:
        game: A game's name, or a game object. Only a table made from a name has a `record`.
        options: The game's options, if `game` is a name.
        seed: The random seed for the rolls. `None` picks an unpredictable seed.
        manual_dice: Whether you enter each roll, with `play(CHANCE, ...)`.
        start: The state to start from, or its `dump_state` data.
        meta: Your own JSON data for the record. Pictures and sentences take names from
            `meta["names"]`, if that is a list with a string for each seat.

    Raises:
        OptionError: An argument is of the wrong type or out of range. See also `load`.
        InvalidStateError: `start` is not a state of this game.
        RecordError: `options` or `meta` is not JSON data, or they are larger than 15 MB, so the
            game could not be saved.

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
        loaded: Any = game_from(game, options)
        state = loaded.initial_state() if start is None else start
        stored = None
        if start is not None and isinstance(loaded, Storable):
            # States are hashable, so a list or a dict must be `dump_state` output.
            stored = start if isinstance(start, Mapping | list) else loaded.dump_state(start)
            state = loaded.load_state(stored)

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
            self._header = Record(game=name, options=options, start=stored, rules=rules)
        self._set_up(loaded, state, seed, manual_dice)
        self.meta = meta
        self._make_due_rolls()

    def _set_up(self, game: Game[S, A], start: S, seed: int | None, manual_dice: bool) -> None:
        self._seed = seed_from(seed)
        self._manual_dice = true_or_false("manual_dice", manual_dice)
        self._game = game
        if isinstance(self._header, Record):
            hashes = initial_hashes(
                game, self._header.game, [self._header.options, self._header.start]
            )
        else:
            # A repr can differ between processes. That does no harm here, since a table that
            # was given a game object cannot be saved and resumed.
            hashes = initial_hashes(game, type(game).__name__, [repr(game), repr(start)])
        self._history = History(game, first_moment(game, start, hashes))
        self._lock = threading.RLock()

    @staticmethod
    def resume(
        record: Record, *, seed: int | None = None, manual_dice: bool | None = None
    ) -> "Table[Any, Any]":
        """Recreate a table from a record. The recorded moves can still be undone.

        Tickets and cursors from the original table are valid at the new table.

        Args:
            record: The saved game.
            seed: Pass the original table's `seed` to get the rolls that it would have made. The
                record does not store the seed.
            manual_dice: Whether you enter further rolls yourself. With `None`, you do if
                `record.manual_dice` is true or the record stops just before a roll.

        Raises:
            RecordError: The record cannot be replayed.
            OptionError: `seed` or `manual_dice` is of the wrong type.
        """
        if not isinstance(record, Record):
            raise RecordError(f"{brief(record)} is not a Record; see Record.open and from_json.")
        game, start = game_and_start(record)
        table: Table[Any, Any] = object.__new__(Table)
        table._header = Record(
            game=record.game, options=record.options, start=record.start, rules=rules_version(game)
        )
        table._meta = _json.plain_copy("meta", record.meta)
        table._set_up(game, start, seed, record.manual_dice if manual_dice is None else manual_dice)
        history = table._history
        for actor, action, state in replay(record, game, start):
            history.steps.append(step_to(game, history.now, actor, action, state))
        history.ending = record.ending
        # Record formats 1 and 2 do not store `manual_dice`. Infer it: a table with automatic dice
        # never stops before a roll.
        if manual_dice is None and CHANCE in history.now.asked_at:
            table._manual_dice = True
        if record.ending is None:
            table._make_due_rolls()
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
    def manual_dice(self) -> bool:
        """Whether you enter each roll, with `play(CHANCE, ...)`."""
        return self._manual_dice

    @property
    def lock(self) -> AbstractContextManager[object]:
        """The table's reentrant lock. Use `with table.lock:` to make several calls atomic.

        Each method acquires the lock itself, so a single call does not need it.

        Examples:
            >>> from tabletop_rules import Table
            >>> table = Table("quixo")
            >>> with table.lock:
            ...     table.meta |= {"visits": table.meta.get("visits", 0) + 1}
        """
        return self._lock

    @property
    def meta(self) -> Any:
        """A copy of your own JSON data for the record. Assign to it to change it.

        `None` is stored as `{}`. To change one key, see the example of `lock`.

        Raises:
            RecordError: The new value is not JSON data, or is larger than 15 MB. `meta` is then
                unchanged.
        """
        with self._lock:
            return _json.plain_copy("meta", self._meta)

    @meta.setter
    def meta(self, meta: Any) -> None:
        copy = {} if meta is None else _json.plain_copy("meta", meta)
        with self._lock:
            self._require_room(copy)
            self._meta: Any = copy

    def _require_room(self, meta: Any, ending: Outcome | None = None) -> None:
        """Raise `RecordError` if a record with this data would leave too little room for moves."""
        header = self._header if isinstance(self._header, Record) else Record(game="unnamed")
        ending = ending or self._history.ending
        require_room_for_moves(attrs.evolve(header, meta=meta, outcome=ending, ending=ending))

    @property
    def state(self) -> S:
        """The current state. `resign` and `end` do not change it; they change only `outcome`."""
        with self._lock:
            return self._history.now.state

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, by its rules or by the host, or `None` while it goes on."""
        with self._lock:
            return self._history.ending or self._game.outcome(self.state)

    @property
    def waiting_for(self) -> tuple[int | Chance, ...]:
        """The seats that may play now; `(CHANCE,)` before a manual roll; `()` at the end."""
        with self._lock:
            return () if self._history.ending else tuple(self._history.now.asked_at)

    @property
    def record(self) -> Record:
        """A `Record` of the game so far.

        Raises:
            RecordError: The table was made from a game object, which has no name.
        """
        if isinstance(self._header, str):
            raise RecordError(self._header)
        with self._lock:
            history, outcome, meta = self._history.copy(), self.outcome, self._meta
        moves = [(step.actor, str(step.action)) for step in history.steps]
        return attrs.evolve(
            self._header,
            moves=moves,
            outcome=outcome,
            meta=meta,
            ending=history.ending,
            manual_dice=self._manual_dice,
        )

    def actions(self, seat: int | Chance) -> Sequence[A]:
        """Return a seat's legal actions. Empty if the seat may not act now.

        Raises:
            OptionError: `seat` is not a whole number or `CHANCE`.
        """
        if as_actor(seat) is None:
            raise OptionError(f"seat must be a whole number or CHANCE, not {brief(seat)}.")
        with self._lock:
            return () if self._history.ending else generic.actions_for(self._game, self.state, seat)

    def plays(self, seat: int | Chance) -> int:
        """Return how many times a seat has played, or for `CHANCE` how many rolls there were.

        Raises:
            OptionError: There is no such seat.
        """
        actor = self._actor(seat)
        with self._lock:
            return self._history.now.plays.get(actor, 0)

    def view(self, viewer: int | None = None) -> dict[str, Any]:
        """Return what `viewer` (a seat, or `None` for a spectator) sees now, as JSON data.

        Every view has the keys `viewer`, `waiting_for`, `actions` (the viewer's legal actions, as
        strings), `prompt`, `scores` and `outcome`. `prompt` says in a sentence or two what the
        viewer is asked, or is empty. A `Viewable` game adds the data needed to draw it.

        The table adds three keys. `ticket` is for `play`, and is `None` for a spectator. `cursor`
        is for the `since` argument of `events`. `can_undo` says whether `undo(viewer)` would work
        for that seat. The view is a consistent snapshot, even while other threads play.

        Raises:
            OptionError: There is no such seat.

        Examples:
            >>> from tabletop_rules import Table
            >>> table = Table("quixo")
            >>> seen = table.view(0)
            >>> _ = table.play(0, "a1-e1", ticket=seen["ticket"])
            >>> [event.kind for event in table.events(0, since=seen["cursor"])]
            ['moved']
        """
        viewer = checked_viewer(self._game, viewer)
        with self._lock:
            view, names = self._view(viewer), seat_names(self._names, self._game.players)
            if isinstance(view["prompt"], str):  # A game may use this key for data of its own.
                view["prompt"] = isolated(printable(fill_names(view["prompt"], names)))
            return view | {
                "ticket": None if viewer is None else self.ticket(viewer),
                "cursor": tickets.cursor_for(self._history, viewer),
                "can_undo": viewer is not None and self.can_undo(viewer),
            }

    def events(self, viewer: int | None = None, since: str | None = None) -> tuple[Event, ...]:
        """Return the events so far, in order, revealing only what `viewer` may know.

        A resumed table returns the same events. A game that is not `Eventful` has a `played` event
        for each move. Once the rules or the host have ended the game, the last is `game-over`.

        To follow a game as it is played, use `poll`.

        Args:
            viewer: A seat, or `None` for a spectator.
            since: The `cursor` from an earlier view for this viewer. Return only later events.

        Raises:
            IllegalActionError: `since` is from another game, or an undo has removed a move before
                it (code `stale`). Call again without `since`.
            OptionError: There is no such seat, or `since` is not text.
        """
        viewer = checked_viewer(self._game, viewer)
        tickets.require_text("since", since)
        with self._lock:
            history = self._history
            if since == tickets.cursor_for(history, viewer):
                return ()
            index = 0 if since is None else tickets.moves_before_cursor(history, viewer, since)
            steps, ending = history.steps[index:], history.ending
        return self._events_of(steps, ending, viewer)

    def poll(self, viewer: int | None = None, since: str | None = None) -> dict[str, Any]:
        """Return the view and the new events as JSON data, in one consistent snapshot.

        Pass each result's `cursor` as `since` in the next call, and no event is lost or repeated.

        Args:
            viewer: A seat, or `None` for a spectator.
            since: The `cursor` from this viewer's previous `poll`, or `None` to get all events.

        Returns:
            The dict from `view`, with two more keys. `events` lists each event's `as_dict()`, with
            its sentence added as `text`. `restarted` is true if `since` was stale, as after an
            undo. `events` then holds the whole game, so discard the events that you got earlier.

        Raises:
            OptionError: There is no such seat, or `since` is not text.

        Examples:
            >>> from tabletop_rules import Table
            >>> table = Table("quixo")
            >>> _ = table.play(0, "a1-e1")
            >>> news = table.poll(1)
            >>> [event["kind"] for event in news["events"]]
            ['moved']
            >>> table.poll(1, since=news["cursor"])["events"]
            []
        """
        with self._lock:
            view, names = self.view(viewer), self._names
            try:
                events, restarted = self.events(viewer, since), False
            except IllegalActionError as error:
                if error.code != "stale":
                    raise
                events, restarted = self.events(viewer), True
        written = [event.as_dict() | {"text": event.text(names)} for event in events]
        return view | {"events": written, "restarted": restarted}

    def render_svg(self, viewer: int | None = None) -> str:
        """Draw what a seat or a spectator sees as an SVG document, with the last move marked.

        Each of the viewer's legal actions is an element whose `data-action` is the text to `play`.
        If an action takes several clicks, each click before the last is on a `data-step` element.
        On such a click, show the groups whose `data-after` equals that `data-step`, and hide the
        other `data-after` groups. Names come from `meta["names"]`.

        For a game that is not `ViewDrawable`, the picture is the game's own SVG or text, above a
        button for each action. If that game is `Concealed`, the view's entries replace its drawing.

        Raises:
            OptionError: There is no such seat.
        """
        viewer = checked_viewer(self._game, viewer)
        with self._lock:
            scene = self._scene(viewer)
            steps, ending = self._history.last_move(), self._history.ending
        return pictures.as_svg(scene, self._events_of(steps, ending, viewer))

    def render_text(self, viewer: int | None = None) -> str:
        """Draw what a seat or a spectator sees as plain text, with the names in `meta["names"]`.

        For a game that is not `ViewDrawable`, this is the game's own text for the state. If that
        game is `Concealed`, it is a list of the view's entries instead.

        Raises:
            OptionError: There is no such seat.
        """
        return pictures.as_text(self._scene(checked_viewer(self._game, viewer)))

    def ticket(self, seat: int | Chance) -> str:
        """Return a string that identifies a seat's pending decision, for `play` to check.

        A ticket becomes stale when its seat plays, or when an undo changes the decision. It remains
        valid while other seats respond to the same roll, after `resume`, and when an undo restores
        the same decision. A seat that may not act now gets a ticket that matches no decision.

        A ticket reveals nothing that is hidden from its seat. It is not a password: your server
        must still authenticate the player.

        Raises:
            OptionError: There is no such seat.
        """
        actor = self._actor(seat)
        with self._lock:
            return tickets.ticket_for(self._history, actor)

    def play(
        self,
        seat: int | Chance,
        action: A | str,
        *,
        ticket: str | None = None,
    ) -> tuple[tuple[int | Chance, A], ...]:
        """Play an action, then make any rolls that are due. On an error, nothing changes.

        Args:
            seat: Who plays: a seat, or `CHANCE` to enter a roll.
            action: An action, or its text.
            ticket: The `ticket(seat)` that the client saw. It rejects a duplicate request, or one
                outdated by an undo. It is checked before the action's text and the turn order.

        Returns:
            The `(actor, action)` pairs that were added: the play, then the rolls.

        Raises:
            NotationError: The text is not an action.
            IllegalActionError: The action is illegal, the game is over (`game-over`), or `ticket`
                is out of date (`stale`).
            OptionError: `ticket` is not text.
            PluginError: A variant's rule or judge returned an invalid result.
        """
        tickets.require_text("ticket", ticket)
        actor = as_actor(seat)
        with self._lock:
            now = self._history.now
            if actor is None:
                raise out_of_turn_error(seat, self.waiting_for)
            if ticket is not None:
                tickets.check_ticket(self._history, actor, ticket)
            if self._history.ending:
                raise game_over_error()
            try:
                if isinstance(action, str):
                    chosen = generic.parse_action(self._game, now.state, actor, action)
                else:
                    chosen = action
                state = generic.apply_for(self._game, now.state, actor, chosen)
            except IllegalActionError as error:
                if error.code == "not-your-turn" and self._names:  # Games do not know the names.
                    raise with_names(error, self._names) from None
                raise
            play = step_to(self._game, now, actor, chosen, state)
            steps = [play, *self._rolls_after(play.after)]
            self._history.steps += steps
        return tuple((step.actor, step.action) for step in steps)

    @overload
    def undo(self, seat: None = None) -> tuple[int | Chance, A] | Any: ...
    @overload
    def undo(
        self, seat: int | Chance, across: Collection[int] = (), trusted: bool = False
    ) -> tuple[int | Chance, A]: ...
    def undo(
        self, seat: int | Chance | None = None, across: Collection[int] = (), trusted: bool = False
    ) -> tuple[Any, Any]:
        """Take back a play.

        A seat may undo only a play that revealed nothing to it. So `undo(seat)` raises an error
        once a chance move has followed the play, or the game is over. In a `Concealed` game it also
        raises unless the game is `Retractable` and its `shows_nothing` is true for the play.

        Args:
            seat: The seat whose last play to undo. Other seats' simultaneous plays are kept.
                `CHANCE` undoes a manual roll. `None` is for the host: it undoes the last play by
                anyone, with the rolls after it. After `resign` or `end`, `None` undoes only that.
            across: Other seats, such as bots, whose later plays are undone too. The undo fails if
                any of those plays may have revealed a secret to `seat`.
            trusted: Allow the undo even after a roll, a revealed secret or the game's final move,
                as among friends. Undone rolls come up the same again.

        Returns:
            The `(actor, action)` that was taken back, or `(None, outcome)` if the call undid
            `resign` or `end`.

        Raises:
            IllegalActionError: There is no play that may be taken back (`nothing-to-undo`).
            OptionError: There is no such seat, or `across` is given without `seat`.
        """
        with self._lock:
            undo = self._plan_undo(seat, across, trusted)
            if isinstance(undo, Outcome):
                # A game that was ended before a manual roll may have resumed with automatic dice.
                self._make_due_rolls()
                self._history.ending = None
                return None, undo
            undo.carry_out()
            return undo.play.actor, undo.play.action

    def can_undo(
        self, seat: int | Chance | None = None, across: Collection[int] = (), trusted: bool = False
    ) -> bool:
        """Return whether `undo` would work now with the same arguments.

        Raises:
            OptionError: There is no such seat, or `across` is given without `seat`.

        Examples:
            >>> from tabletop_rules import Table
            >>> table = Table("quixo")
            >>> _ = table.play(0, "a1-e1"), table.play(1, "a5-e5")
            >>> table.can_undo(0), table.can_undo(0, across=[1])
            (False, True)
        """
        with self._lock:
            try:
                self._plan_undo(seat, across, trusted)
            except IllegalActionError:
                return False
            return True

    def _plan_undo(
        self, seat: int | Chance | None, across: Collection[int], trusted: bool
    ) -> Undo[S, A] | Outcome:
        """Return the planned `Undo`, or the host's `Outcome` if `undo` would only remove that."""
        actor = None if seat is None else self._actor(seat)
        if not isinstance(across, Collection) or (across and actor is None):
            raise OptionError(f"across takes seats, and needs a seat too; it is {brief(across)}.")
        others, trusted = set(map(self._actor, across)), true_or_false("trusted", trusted)
        if actor is None and self._history.ending is not None:
            return self._history.ending
        if isinstance(actor, int) and not trusted:
            return plan_fair_undo(self._history, actor, others, manual_dice=self._manual_dice)
        return plan_undo(self._history, actor, others, manual_dice=self._manual_dice)

    def resign(self, seat: int) -> Outcome:
        """Resign for a seat and its team, whether or not it is their turn. See also `end`.

        Returns:
            An `Outcome` with the reason `"resigned"`, in which the other side wins regardless of
            the scores. Its `scores` are those in the spectator's view, which may be `None`.

        Raises:
            UnsupportedError: The game does not have exactly two sides, as in three-player Qwixx.
            IllegalActionError: The game is over (`game-over`).
            OptionError: There is no such seat.
        """
        seat = whole_number("seat", seat, 0, self._game.players - 1)
        with self._lock:
            if self.outcome is not None:
                raise game_over_error()
            return self.end(endings.resignation(self._game, self.state, seat))

    def can_resign(self, seat: int) -> bool:
        """Return whether `resign(seat)` would work now.

        Raises:
            OptionError: There is no such seat.
        """
        whole_number("seat", seat, 0, self._game.players - 1)
        return self.outcome is None and len(generic.traits_of(self._game).teams) == 2

    def end(self, outcome: Outcome) -> Outcome:
        """End the game early with `outcome`, for example after a time-out or an agreed draw.

        Afterwards `waiting_for` is empty, `play` raises a `game-over` error, and the last event is
        `game-over`. The record stores the outcome as its `ending`. `undo()` reopens the game.

        Returns:
            The outcome.

        Raises:
            IllegalActionError: The game is over (`game-over`).
            OptionError: `outcome` is not an `Outcome`, has a `sentence`, names a winner that is not
                a seat, or has scores but not one per seat.
            RecordError: `outcome` is too large to be saved.

        Examples:
            >>> from tabletop_rules import Outcome, Table
            >>> table = Table("quixo")
            >>> _ = table.end(Outcome(winners=[], reason="agreed"))
            >>> table.waiting_for, table.events()[-1].text()
            ((), 'Game over: agreed. It is a draw.')
        """
        ending = _checked_ending(outcome, self._game.players)
        with self._lock:
            if self.outcome is not None:
                raise game_over_error()
            self._require_room(self._meta, ending)
            self._history.ending = ending
        return ending

    @property
    def _names(self) -> list[str] | None:
        return names_in(self._meta, self._game)

    def _actor(self, seat: int | Chance) -> Actor:
        return CHANCE if seat is CHANCE else whole_number("seat", seat, 0, self._game.players - 1)

    def _rolls_after(self, moment: Moment[S]) -> list[Step[S, A]]:
        game, steps = self._game, []
        while not self._manual_dice and game.to_act(moment.state) is CHANCE:
            rolls = game.actions(moment.state)
            number = moment.plays.get(CHANCE, 0)
            roll = rolls[_roll_index(self._seed, number, generic.count_of(rolls))]
            steps.append(step_to(game, moment, CHANCE, roll, game.apply(moment.state, roll)))
            moment = steps[-1].after
        return steps

    def _make_due_rolls(self) -> None:
        self._history.steps += self._rolls_after(self._history.now)

    def _view(self, viewer: int | None) -> dict[str, Any]:
        if (ending := self._history.ending) is not None:
            return endings.ended_view(self._game, self.state, viewer, ending)
        return {"viewer": viewer} | view_of(self._game, self.state, viewer)

    def _events_of(
        self, steps: list[Step[S, A]], ending: Outcome | None, viewer: int | None
    ) -> tuple[Event, ...]:
        events: list[Event] = []
        for step in steps:
            events += events_of(self._game, step.before.state, step.actor, step.action, viewer)
        if ending is not None:
            events.append(game_over_event(ending))
        return tuple(events)

    def _scene(self, viewer: int | None) -> pictures.Scene:
        with self._lock:
            return pictures.Scene(
                game=self._game,
                state=self.state,
                view=self._view(viewer),
                names=self._names,
                ended_by_host=self._history.ending is not None,
            )

    def _can_draw_raw_state(self) -> bool:
        """Return whether drawing the raw state would show the right outcome and no secrets."""
        return self._history.ending is None and not has_secrets(self._game)

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            return vars(self) | {"_lock": None, "_history": self._history.copy()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock())

    def __repr__(self) -> str:
        return f"<Table of {self._game!r} after {counted(len(self._history.steps), 'move')}>"

    def __str__(self) -> str:
        with self._lock:
            if self._can_draw_raw_state() and isinstance(self._game, TextDrawable):
                return generic.render_text(self._game, self.state, self._names)
            return self.render_text()

    def _repr_svg_(self) -> str | None:
        game: Any = self._game
        with self._lock:
            if isinstance(game, SvgDrawable) and self._can_draw_raw_state():
                return str(game.render_svg(self.state, names=self._names))
            has_pictures = isinstance(game, SvgDrawable | ViewDrawable)
            return self.render_svg() if has_pictures else None


def history_of(table: Table[S, A]) -> History[S, A]:
    """Return a copy of the table's `History`, which can be read without holding the lock."""
    with table._lock:  # noqa: SLF001 (this module's own class)
        return table._history.copy()  # noqa: SLF001


def _checked_ending(outcome: object, players: int) -> Outcome:
    """Validate `outcome` by converting it to JSON and back, so that a record can store it."""
    if not isinstance(outcome, Outcome):
        raise OptionError(f"outcome must be an Outcome, not {brief(outcome)}.")
    if outcome.sentence:
        raise OptionError("A record cannot keep an ending's sentence; say it in the reason.")
    try:
        ending = read_outcome(outcome_data(outcome))
    except RecordError as error:
        raise OptionError(str(error)) from None
    if problem := endings.why_ending_is_invalid(ending, players):
        raise OptionError(problem)
    return ending


def names_in(meta: object, game: Game[Any, Any]) -> list[str] | None:
    """Return `meta["names"]` if it is a list with a string for each seat, and otherwise `None`."""
    names = meta.get("names") if isinstance(meta, dict) else None
    fits = isinstance(names, list) and [type(name) for name in names] == [str] * game.players
    return names if fits else None
