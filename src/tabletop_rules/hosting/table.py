"""A game in progress."""

import hashlib
import threading
from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Generic, TypeVar, final, overload

import attrs

from tabletop_rules._support import json as _json
from tabletop_rules._support.validation import seed_from, true_or_false, whole_number
from tabletop_rules._support.wording import brief, counted
from tabletop_rules.core import generic
from tabletop_rules.core.events import Event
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
from tabletop_rules.hosting.history import History, Moment, Step, first_moment, first_trail, step_to
from tabletop_rules.hosting.record import (
    Record,
    opening,
    read_outcome,
    replay,
    require_room_for_moves,
    rules_version,
)
from tabletop_rules.hosting.undo import Undo, plan_fair_undo, plan_undo

S = TypeVar("S")
A = TypeVar("A")


def _roll_index(seed: int, number: int, count: int) -> int:
    """Choose among `count` rolls. A hash, unlike `random`, is the same on every Python version."""
    digest = hashlib.blake2b(f"{seed:x}:{number:x}".encode()).digest()
    return int.from_bytes(digest) % count


@final
class Table(Generic[S, A]):
    """A game in progress, for servers, chat bots and score pads. Safe to share between threads.

    A *viewer* is a seat, or `None` for a spectator. What `poll`, `view`, `events`, `render_svg`
    and `render_text` return may be sent to that viewer, and so may a seat's `ticket`. The `state`,
    the `record`, the `seed`, `actions(CHANCE)` and the result of `play` are the host's: in a
    `Concealed` game they tell what is hidden.

    Args:
        game: A game's name, or a game object. Only a table made from a name has a `record`.
        options: The options of a named game.
        seed: Decides every roll. `None` draws an unpredictable one.
        manual_dice: Whether you enter each roll, with `play(CHANCE, ...)`.
        start: The state to start from, or its stored form.
        meta: Your own JSON data for the record. Pictures and sentences take names from
            `meta["names"]`, if that is a text for each seat.

    Raises:
        OptionError: An argument is of the wrong type or out of range. See also `load`.
        InvalidStateError: `start` is not a state of this game.
        RecordError: The options or `meta` could never be saved: they are not JSON data, or are
            larger than 15 MB.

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
            # A state is hashable, so a list or a dict is a stored one.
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
            trail = first_trail(game, self._header.game, [self._header.options, self._header.start])
        else:
            # Such a table is never resumed, so this need not be the same in another process.
            trail = first_trail(game, type(game).__name__, [repr(game), repr(start)])
        self._history = History(game, first_moment(game, start, trail))
        self._lock = threading.RLock()

    @staticmethod
    def resume(
        record: Record, *, seed: int | None = None, manual_dice: bool | None = None
    ) -> "Table[Any, Any]":
        """Return the table that a record was saved from, with its moves there to undo.

        The old table's tickets and cursors are good at the new one.

        Args:
            record: The saved game.
            seed: The old table's `seed` gives the rolls that it would have made. A record does
                not hold it.
            manual_dice: Whether you enter the further rolls. `None` follows the record: the dice
                are real if it says so, or if it stops where a roll is due.

        Raises:
            RecordError: The record fails on replay.
            OptionError: `seed` or `manual_dice` is of the wrong type.
        """
        if not isinstance(record, Record):
            raise RecordError(f"{brief(record)} is not a Record; see Record.open and from_json.")
        game, start = opening(record)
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
        # Formats 1 and 2 cannot tell of real dice, but a table that rolls never waits for a roll.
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
        """Makes several calls one step: no other thread uses the table in `with table.lock:`.

        Each method takes this lock itself, so one call alone does not need it.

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
            RecordError: The new value is not JSON data, or is larger than 15 MB. The old one stays.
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
        """The current state. It knows nothing of `resign` and `end`, which `outcome` does."""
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
        """The game so far.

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
        """Return a seat's legal actions. Empty if it is not waited for.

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
        """Return what a seat, or with `None` a spectator, sees now, as JSON data.

        Every game's view has `viewer`, `waiting_for`, `actions` (the viewer's legal ones, as text),
        `scores` and `outcome`, and a `Viewable` game adds what is needed to draw it. The table adds
        `ticket`, to send back with a play (`None` for a spectator), `cursor`, from which `events`
        goes on, and `can_undo`, whether `undo(viewer)` would work for that seat. All of it is of
        one moment, whatever other threads do.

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
            return self._view(viewer) | {
                "ticket": None if viewer is None else self.ticket(viewer),
                "cursor": tickets.cursor_for(self._history, viewer),
                "can_undo": viewer is not None and self.can_undo(viewer),
            }

    def events(self, viewer: int | None = None, since: str | None = None) -> tuple[Event, ...]:
        """Return what has happened, in order, as far as a seat or a spectator may know.

        They are the same after `resume`. A game that is not `Eventful` has a `played` event for
        each move. Once the game is over, by its rules or by the host, the last is `game-over`.

        To follow a game as it is played, use `poll`.

        Args:
            viewer: A seat, or `None` for a spectator.
            since: The `cursor` of one of this viewer's views, for only the events after it.

        Raises:
            IllegalActionError: An undo has removed something before the cursor, or it is not from
                this game (`stale`). Ask again without it.
            OptionError: There is no such seat, or `since` is not text.
        """
        viewer = checked_viewer(self._game, viewer)
        tickets.require_text("since", since)
        with self._lock:
            history = self._history
            if since == tickets.cursor_for(history, viewer):
                return ()
            place = 0 if since is None else tickets.place_of(history, viewer, since)
            steps, ending = history.steps[place:], history.ending
        return self._events_of(steps, ending, viewer)

    def poll(self, viewer: int | None = None, since: str | None = None) -> dict[str, Any]:
        """Return the view and the new events as JSON data, both of one moment.

        Pass each answer's `cursor` to the next call, and no event is lost or repeated.

        Args:
            viewer: A seat, or `None` for a spectator.
            since: The `cursor` of this viewer's last answer, or `None` to get all events.

        Returns:
            The keys of `view`, and two more. `events` has `Event.as_dict` of each event, with its
            sentence added as `text`. `restarted` is true if `since` was stale, as after an undo.
            `events` then starts from the beginning, and replaces the events that you have.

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
        The earlier clicks of a longer choice have a `data-step`: show the groups whose `data-after`
        equals it, and hide the other `data-after` groups. Names come from `meta["names"]`.

        A game that is not `ViewDrawable` gets its own picture or text above a button for each
        action. If it is `Concealed`, the view is listed in their place.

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

        A game that is not `ViewDrawable` gets its own text, or if it is `Concealed` a list of what
        the view holds.

        Raises:
            OptionError: There is no such seat.
        """
        return pictures.as_text(self._scene(checked_viewer(self._game, viewer)))

    def ticket(self, seat: int | Chance) -> str:
        """Return a text that names the decision in front of a seat, for `play` to check.

        It goes stale when that seat plays, or when an undo changes what it was deciding on. It
        stays good while other seats answer the same roll, after `resume`, and when an undo restores
        the same decision. A seat that is not waited for gets one that fits no decision.

        A ticket tells nothing that its seat may not know. It is no password: your server still has
        to check who is playing.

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
        """Play an action, then make any rolls that are due. A refusal changes nothing.

        Args:
            seat: Who plays: a seat, or `CHANCE` to enter a roll.
            action: An action, or its text.
            ticket: The `ticket(seat)` that the client saw. It guards against a double click and an
                undo, and is checked before the action is read and before whose turn it is.

        Returns:
            The `(actor, action)` pairs that were added: the play, then the rolls.

        Raises:
            NotationError: The text is not an action.
            IllegalActionError: The rules forbid it, the game is over (`game-over`), or `ticket`
                is out of date (`stale`).
            OptionError: `ticket` is not text.
            PluginError: A variant's rule or judge returned something that it may not.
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
                if error.code == "not-your-turn" and self._names:  # A game knows only seats.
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

        A seat may take back only a play that showed it nothing. So `undo(seat)` is refused once a
        chance move has followed the play, and once the game is over. In a `Concealed` game it is
        also refused unless the game is `Retractable` and says that the play shows nothing.

        Args:
            seat: Whose last play to take back. Other seats' simultaneous answers stay. `None` is
                the host's undo, which takes back the last play of anyone and the rolls after it,
                or after `resign` or `end` only that ending. `CHANCE` takes back a manual roll.
            across: Seats whose later plays are taken back too, as when they are bots. None of
                those plays may have shown `seat` a secret.
            trusted: Whether to let the seat undo over rolls, secrets and the last move too, as
                among friends. The same rolls then come again.

        Returns:
            The `(actor, action)` that was taken back, or `(None, outcome)` for a host's ending.

        Raises:
            IllegalActionError: There is no play that may be taken back (`nothing-to-undo`).
            OptionError: There is no such seat, or `across` comes without one.
        """
        with self._lock:
            undo = self._plan_undo(seat, across, trusted)
            if isinstance(undo, Outcome):
                # A roll is due if the game ended while it waited for manual dice.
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
            OptionError: There is no such seat, or `across` comes without one.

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
        """Return what `undo` would take back: a play, or the host's ending."""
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
        """Give up for a seat and its team, whether or not it is their turn. See also `end`.

        Returns:
            The outcome: the other side wins, whatever the scores, for the reason `"resigned"`. Its
            scores are those that a spectator sees, or `None` if there are none.

        Raises:
            UnsupportedError: The game does not have two sides, as Qwixx for three does not.
            IllegalActionError: The game is over (`game-over`).
            OptionError: There is no such seat.
        """
        seat = whole_number("seat", seat, 0, self._game.players - 1)
        with self._lock:
            if self.outcome is not None:
                raise game_over_error()
            return self.end(endings.resignation(self._game, self.state, seat))

    def end(self, outcome: Outcome) -> Outcome:
        """End the game as the host decides: a time-out, an agreed draw, a table that broke up.

        Afterwards nobody is waited for, `play` is refused as `game-over`, and the last event is
        `game-over`. The record keeps the outcome as its `ending`, and `undo()` takes it back.

        Returns:
            The outcome.

        Raises:
            IllegalActionError: The game is over (`game-over`).
            OptionError: It is not an `Outcome` whose winners are seats, with a score for each seat
                or no scores.
            RecordError: It is too large to be saved.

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

    def _state_tells_all(self) -> bool:
        """Return whether the game's own picture has the right outcome, and shows no secret."""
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
            if self._state_tells_all() and isinstance(self._game, TextDrawable):
                return generic.render_text(self._game, self.state, self._names)
            return self.render_text()

    def _repr_svg_(self) -> str | None:
        game: Any = self._game
        with self._lock:
            if isinstance(game, SvgDrawable) and self._state_tells_all():
                return str(game.render_svg(self.state, names=self._names))
            has_pictures = isinstance(game, SvgDrawable | ViewDrawable)
            return self.render_svg() if has_pictures else None


def history_of(table: Table[S, A]) -> History[S, A]:
    """Return a copy of all that has happened, to be read without the table's lock."""
    with table._lock:  # noqa: SLF001 (this module's own class)
        return table._history.copy()  # noqa: SLF001


def _checked_ending(outcome: object, players: int) -> Outcome:
    """Return a host's outcome as a record would read it back, so that it can always be saved."""
    if not isinstance(outcome, Outcome):
        raise OptionError(f"outcome must be an Outcome, not {brief(outcome)}.")
    if outcome.sentence:
        raise OptionError("A record cannot keep an ending's sentence; say it in the reason.")
    try:
        ending = read_outcome(outcome_data(outcome))
    except RecordError as error:
        raise OptionError(str(error)) from None
    if problem := endings.misfit(ending, players):
        raise OptionError(problem)
    return ending


def names_in(meta: object, game: Game[Any, Any]) -> list[str] | None:
    """Return `meta["names"]` if it is a name for each seat. `meta` is free to hold anything."""
    names = meta.get("names") if isinstance(meta, dict) else None
    fits = isinstance(names, list) and [type(name) for name in names] == [str] * game.players
    return names if fits else None
