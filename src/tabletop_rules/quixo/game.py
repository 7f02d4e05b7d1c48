"""The rules of Quixo."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final

import attrs

from tabletop_rules._compat.gained import keeps_old_subclasses, ours
from tabletop_rules._support import validation
from tabletop_rules._support.text import seat_names
from tabletop_rules._support.wording import brief, call_repr
from tabletop_rules.core.events import Event
from tabletop_rules.core.generic import apply_for
from tabletop_rules.core.passing import Pass
from tabletop_rules.core.protocols import Chance, Outcome, Traits
from tabletop_rules.core.turns import foreign_state_error
from tabletop_rules.core.views import basic_view, checked_viewer, game_over_event
from tabletop_rules.errors import InvalidStateError, OptionError
from tabletop_rules.quixo import encoding, history, notation, storage, svg, text
from tabletop_rules.quixo.actions import Move, QuixoAction
from tabletop_rules.quixo.ending import Position, by_lines, judge_lines, verdict
from tabletop_rules.quixo.events import action_event
from tabletop_rules.quixo.legality import ONLY_PASS, refusal
from tabletop_rules.quixo.seating import Seating, seating_from
from tabletop_rules.quixo.snapshot import Snapshot
from tabletop_rules.quixo.state import QuixoState, set_snapshot, snapshot_of, state_of
from tabletop_rules.quixo.tables import Tables, tables_of
from tabletop_rules.quixo.view import board_view, lines_of

_TWO_PLAYERS: Final = Seating()
_CUT_OFF: Final = Outcome(winners=(), reason="move-limit", truncated=True)
_REPEATED: Final = Outcome(winners=(), reason="repetition")

_new: Final = object.__new__


@keeps_old_subclasses
@attrs.frozen(kw_only=True, repr=False)
class Quixo:
    """Push cubes across the board to make a line of your symbol.

    It implements `Game`, `Notation`, `Storable`, `TextDrawable`, `SvgDrawable`, `Eventful`,
    `Viewable`, `ViewDrawable` and `Encodable`.

    Attributes:
        size: The side of the board and the length of a line, from 3 to 8.
        first_player: The seat that starts.
        move_limit: The number of moves after which an undecided game is a draw, if any.
        repetitions: The occurrence of one position that makes the game a draw, if any. With 3, it
            is the third time that the same seat is to move on the same board.
        seating: Who plays which symbol: a `Seating`, its symbols such as `"XOZ"`, or a dict of its
            arguments. The attribute is always a `Seating`.
        judge: A function that is given the `Position` after each move, and returns the
            `Outcome` or `None`.

    Raises:
        OptionError: An argument is of the wrong type or out of range.

    Examples:
        >>> from tabletop_rules.quixo import Move, Quixo
        >>> game = Quixo()
        >>> state = game.apply(game.initial_state(), Move("b5", "b1"))
        >>> state.owner("b1"), len(game.actions(state))
        (0, 41)
    """

    size: int = attrs.field(default=5, converter=validation.plain_int)
    first_player: int = attrs.field(default=0, converter=validation.plain_int)
    move_limit: int | None = attrs.field(default=None, converter=validation.plain_int)
    repetitions: int | None = attrs.field(default=None, converter=validation.plain_int, eq=False)
    seating: Seating = attrs.field(default=_TWO_PLAYERS, converter=seating_from)
    judge: Callable[[Position], Outcome | None] = judge_lines
    _draw_at: int | None = attrs.field(init=False)  # `repetitions`, as the rules read it.
    _tables: Tables = attrs.field(init=False, eq=False)
    _seal: object = attrs.field(init=False, eq=False, factory=object)
    _has_house_rules: bool = attrs.field(init=False, eq=False)

    @_draw_at.default
    def _given_repetitions(self) -> int | None:
        repetitions: int | None = ours(Quixo, self, "repetitions")
        return repetitions

    @_tables.default
    def _check_and_prepare(self) -> Tables:
        if not callable(self.judge):
            raise OptionError(f"judge must be a function, not {brief(self.judge)}.")
        validation.whole_number("first_player", self.first_player, 0, self.players - 1)
        if self.move_limit is not None:
            validation.whole_number("move_limit", self.move_limit, 1)
        if self._draw_at is not None:
            validation.whole_number("repetitions", self._draw_at, 2)
        return tables_of(validation.whole_number("size", self.size, 3, 8), self.seating)

    @_has_house_rules.default
    def _look_for_house_rules(self) -> bool:
        counts_moves = self.move_limit is not None or self._draw_at is not None
        return counts_moves or self.judge is not judge_lines

    def __repr__(self) -> str:
        return call_repr(self, always="size")

    @property
    def players(self) -> int:
        """The number of seats."""
        return len(self.seating.symbols)

    @property
    def cells(self) -> tuple[str, ...]:
        """The names of the cells in the order of a bitboard's bits: `a1`, `b1`, and so on."""
        return self._tables.grid.names

    @property
    def line_bitboards(self) -> tuple[int, ...]:
        """The cells of every possible line: the rows, then the columns, then both diagonals."""
        return self._tables.grid.lines

    @property
    def traits(self) -> Traits:
        """The teams. With two equal teams and the published rules, the game is zero-sum."""
        teams = set(self._tables.teams)
        equal_sides = all(2 * len(team) == self.players for team in teams)
        # A subclass may add dice, or decide games in its own way.
        is_plain = type(self) is Quixo
        zero_sum = is_plain and equal_sides and self.judge is judge_lines
        return Traits(teams=teams, chance=not is_plain, zero_sum=zero_sum)

    def initial_state(self) -> QuixoState:
        """Return the blank board, with `first_player` to move."""
        turn = self._tables.turns[self._tables.first_round][self.first_player]
        return state_of(Snapshot(cubes=0, turn=turn, judged_by=self._seal))

    def to_act(self, state: QuixoState, /) -> int | None:
        """Return the seat that is to move, or `None` if the game is over."""
        return state.turn if self.outcome(state) is None else None

    def actions(self, state: QuixoState, /) -> Sequence[QuixoAction]:
        """Return the legal moves: only `PASS` if no cube may be taken, and none after the end."""
        if type(state) is not QuixoState or (now := state._snapshot).judged_by is not self._seal:  # noqa: SLF001
            now = self._own_snapshot(state)
        if now.outcome is not None:
            return ()
        moves: tuple[Move, ...] = ()
        for arc, moves_from_arc in now.turn.arcs:
            moves += moves_from_arc[now.cubes & arc]
        return moves or ONLY_PASS

    def apply(self, state: QuixoState, action: QuixoAction, /) -> QuixoState:
        """Return the state after a move or a pass. The given state does not change.

        Raises:
            IllegalActionError: The action is not legal. The error's `code` says why.
            InvalidStateError: The state is not one that this game could have.
        """
        if type(state) is not QuixoState or (now := state._snapshot).judged_by is not self._seal:  # noqa: SLF001
            now = self._own_snapshot(state)
        cubes, turn, has_line = now.cubes, now.turn, False
        push = turn.pushes.get(action._text) if type(action) is Move else None  # noqa: SLF001
        if push is not None and not cubes & push.barred and now.outcome is None:
            slid = cubes & push.slid
            cubes = cubes & push.kept | push.put
            cubes |= slid << push.up if push.up else slid >> push.down
            # Most lines that cross the move fail a test that looks at all of them at once.
            both_ends = cubes & push.starts & cubes >> push.to_end
            may_cross = both_ends and both_ends & cubes >> push.to_middle
            for line in push.lines if may_cross else push.lines_not_crossing:
                if cubes & line == line:
                    has_line = True
                    break
        elif not (type(action) is Pass and self.actions(state) == ONLY_PASS):
            raise refusal(state_of(now), action)

        # Field by field, which is quicker than the constructor and `state_of`.
        after = _new(Snapshot)
        after.cubes, after.turn, after.moves = cubes, turn.following, 0
        after.history, after.outcome, after.judged_by = None, None, self._seal
        if has_line or self._has_house_rules:
            after = self._counted_and_judged(now, after, has_line)
        following = QuixoState()
        set_snapshot(following, after)
        return following

    def _counted_and_judged(self, before: Snapshot, after: Snapshot, has_line: bool) -> Snapshot:
        """Count a move toward any limit and repetition, and ask for a verdict if one may be due."""
        # Asking the judge is slow, and the standard one has nothing to say without a line.
        may_be_over = has_line or self.judge is not judge_lines
        if self.move_limit is not None:
            after.moves = before.moves + 1
            may_be_over = may_be_over or after.moves == self.move_limit
        if self._draw_at is not None:
            after.history = before.history_after(after.cubes)
            may_be_over = may_be_over or self._is_repeated(after)
        return self._judged(after) if may_be_over else after

    def outcome(self, state: QuixoState, /) -> Outcome | None:
        """Return how the game ended, or `None` while it goes on."""
        if type(state) is not QuixoState or (now := state._snapshot).judged_by is not self._seal:  # noqa: SLF001
            now = self._own_snapshot(state)
        return now.outcome

    def _judged(self, snapshot: Snapshot) -> Snapshot:
        """Return a copy of a snapshot that holds this game's verdict."""
        is_standard = self.judge is judge_lines
        outcome = by_lines(snapshot) if is_standard else verdict(self.judge, state_of(snapshot))
        if outcome is None and self._is_repeated(snapshot):
            outcome = _REPEATED
        if outcome is None and snapshot.moves == self.move_limit:
            outcome = _CUT_OFF
        cubes, turn, moves = snapshot.cubes, snapshot.turn, snapshot.moves
        return Snapshot(cubes, turn, moves, snapshot.history, outcome, judged_by=self._seal)

    def _is_repeated(self, snapshot: Snapshot) -> bool:
        return snapshot.earlier_occurrences() + 1 == self._draw_at

    def _own_snapshot(self, state: QuixoState) -> Snapshot:
        """Return a state's snapshot with this game's outcome. Refuse one that it could not have.

        `actions`, `apply` and `outcome` look at the seal themselves first, to save this call and
        that of `snapshot_of`: together a tenth of a move's time.
        """
        if type(state) is not QuixoState:
            raise foreign_state_error(state)
        snapshot = snapshot_of(state)
        if snapshot.judged_by is self._seal:
            return snapshot
        tables = snapshot.turn.tables
        if (tables.grid.size, tables.seating) != (self.size, self.seating):
            raise foreign_state_error(state)
        if snapshot.moves > (self.move_limit or 0):
            raise InvalidStateError(
                f"The state is at move {snapshot.moves} of a move limit, but this game's "
                f"move_limit is {self.move_limit}."
            )
        history.require_possible(snapshot.history, self._draw_at)
        return self._judged(snapshot)

    def _own_state(self, state: QuixoState) -> QuixoState:
        return state_of(self._own_snapshot(state))

    def parse_action(self, state: QuixoState, text: str, /) -> QuixoAction:
        """Read a move such as `"a1-e1"`, or `"pass"`. It need not be legal.

        Raises:
            NotationError: The text is not a move on this board.
        """
        return notation.parse(self._tables, text)

    def dump_state(self, state: QuixoState, /) -> dict[str, Any]:
        """Return a state as JSON data, which `load_state` reads."""
        return storage.dump(self._own_state(state))

    def load_state(self, data: Any, /) -> QuixoState:
        """Return the state that some JSON data describes.

        Raises:
            InvalidStateError: The data is not a state of this game.
        """
        return self._own_state(state_of(storage.load(self._tables, self.move_limit, data)))

    def events(
        self,
        state: QuixoState,
        actor: int | Chance,
        action: QuixoAction,
        /,
        *,
        viewer: int | None = None,
    ) -> tuple[Event, ...]:
        """Return what an action causes, in order. Nothing is secret, so all viewers get the same.

        Raises:
            IllegalActionError: The action is not legal, or the actor is not to move.

        Examples:
            >>> from tabletop_rules.quixo import Move, Quixo
            >>> game = Quixo()
            >>> [event.text() for event in game.events(game.initial_state(), 0, Move("a1", "e1"))]
            ['Seat 0 takes a1 and pushes it in at e1.']
        """
        checked_viewer(self, viewer)
        # Through the public methods, since a subclass may refuse more, or end the game sooner.
        after = apply_for(self, state, actor, action)
        seat = None if isinstance(actor, Chance) else actor
        event = action_event(self._own_snapshot(state), seat, action)
        if (outcome := self.outcome(after)) is None:
            return (event,)
        lines = lines_of(self._own_snapshot(after), outcome.winners)
        return event, game_over_event(outcome, lines=lines)

    def view(self, state: QuixoState, /, *, viewer: int | None = None) -> dict[str, Any]:
        """Return each cube, and the ends where the viewer may push it in, as JSON data."""
        return board_view(self._own_snapshot(state), basic_view(self, state, viewer))

    def view_as_text(
        self, view: Mapping[str, Any], /, *, names: Sequence[str] | None = None
    ) -> str:
        """Draw a view as plain text."""
        return text.draw(view, seat_names(names, self.players))

    def view_as_svg(
        self,
        view: Mapping[str, Any],
        /,
        *,
        names: Sequence[str] | None = None,
        events: Sequence[Event] = (),
    ) -> str:
        """Draw a view as SVG, with `data-action` on each of its actions, marking the last move."""
        return svg.draw(view, seat_names(names, self.players), events)

    # These name the class, since a subclass may use `view` for something of its own.
    def render_text(self, state: QuixoState, /, *, names: Sequence[str] | None = None) -> str:
        """Draw the board as text, and say who is to move. `names` has one for each seat."""
        return Quixo.view_as_text(self, Quixo.view(self, state), names=names)

    def render_svg(self, state: QuixoState, /, *, names: Sequence[str] | None = None) -> str:
        """Draw the board as an SVG document. `names` has one for each seat."""
        return Quixo.view_as_svg(self, Quixo.view(self, state), names=names)

    @property
    def action_count(self) -> int:
        """The number of action ids: one for each move, and the last for a pass."""
        return len(self._tables.actions)

    @property
    def observation_shape(self) -> tuple[int, ...]:
        """The shape of what `observe` returns, which is flat."""
        return (encoding.observation_length(self._tables, self._draw_at),)

    @property
    def score_range(self) -> None:
        """`None`, because Quixo has no scores."""
        return None

    def encode_action(self, action: QuixoAction, /) -> int:
        """Return an action's id.

        Raises:
            IllegalActionError: The action is never legal in this game.
        """
        return encoding.action_id(self._tables, action)

    def decode_action(self, action_id: int, /) -> QuixoAction:
        """Return the action that has an id.

        Raises:
            IllegalActionError: No action has that id.
        """
        return self._tables.actions[validation.action_id(action_id, self.action_count)]

    def observe(self, state: QuixoState, seat: int, /) -> Sequence[float]:
        """Return a state as numbers from 0 to 1, with this seat's cubes first."""
        return encoding.observe(self._own_snapshot(state), seat, self.move_limit, self._draw_at)


def own_state(game: Quixo, state: QuixoState) -> QuixoState:
    """Return a state with a game's own verdict, for the other modules of this package."""
    return game._own_state(state)  # noqa: SLF001
