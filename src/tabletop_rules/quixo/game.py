"""`Quixo`, the game class."""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Final, final

import attrs

from tabletop_rules._support import validation
from tabletop_rules._support.text import normalized_text, seat_names
from tabletop_rules._support.wording import brief, call_repr, suggestion
from tabletop_rules.core.events import Event
from tabletop_rules.core.generic import apply_for, examples
from tabletop_rules.core.options import Option
from tabletop_rules.core.passing import Pass
from tabletop_rules.core.protocols import Chance, Outcome, Traits
from tabletop_rules.core.turns import foreign_state_error
from tabletop_rules.core.views import RendersViews, basic_view, checked_viewer, game_over_event
from tabletop_rules.errors import InvalidStateError, NotationError, OptionError
from tabletop_rules.quixo import formats, pictures
from tabletop_rules.quixo.actions import Move, QuixoAction
from tabletop_rules.quixo.ending import Arbiter, Position, judge_lines
from tabletop_rules.quixo.events import action_event
from tabletop_rules.quixo.legality import ONLY_PASS, illegal_action_error
from tabletop_rules.quixo.rules import formats as rule_formats
from tabletop_rules.quixo.rules.contexts import Setup
from tabletop_rules.quixo.rules.rule import Rule
from tabletop_rules.quixo.rules.rulebook import Rulebook
from tabletop_rules.quixo.seating import Seating, seating_from
from tabletop_rules.quixo.snapshot import Snapshot, require_possible_history
from tabletop_rules.quixo.state import QuixoState, set_snapshot, snapshot_of, state_of
from tabletop_rules.quixo.tables import Tables, tables_of
from tabletop_rules.quixo.view import board_view, lines_of
from tabletop_rules.rule_parts.hooks import check_spelling
from tabletop_rules.rule_parts.values import Choice

_TWO_PLAYERS: Final = Seating()
_new: Final = object.__new__
_SIZE = Option("Board size", "The cubes along a side, and in a line.", minimum=3, maximum=8)
_MOVE_LIMIT = Option("Move limit", "The game is a draw after this many moves.", minimum=1)
_REPETITIONS = Option("Repetitions", "A position that occurs this often is a draw.", minimum=2)
_SEATING = Option("Seating", "How many play, and who are partners.")


def _rules(rules: Sequence[Rule]) -> tuple[Rule, ...]:
    for rule in validation.items_of("rules", rules):
        if not isinstance(rule, Rule):
            raise OptionError(f"Each rule must be an instance of quixo.Rule, not {brief(rule)}.")
        check_spelling(rule, [Rule])
    return tuple(rules)


@final
@attrs.frozen(kw_only=True, repr=False)
class Quixo(RendersViews[QuixoState]):
    """Push cubes across the board to make a line of your symbol.

    It implements `Game`, `Notation`, `Storable`, `TextDrawable`, `SvgDrawable`, `Eventful`,
    `Viewable`, `ViewDrawable` and `Encodable`.

    Attributes:
        size: The number of cells along each side of the board, and in a line. From 3 to 8.
        first_player: The seat that starts.
        move_limit: The number of moves after which an undecided game is a draw, if any. Passes
            and choices count as moves.
        repetitions: If set, the game is a draw when a position occurs this many times. A position
            is the board and the seat to move; the rules' counters and memories are ignored.
        seating: Who plays which symbol: a `Seating`, its symbols such as `"XOZ"`, or a dict of its
            arguments. The attribute is always a `Seating`.
        judge: A function that is given the `Position` after each move, and returns the
            `Outcome` or `None`. A rule's `EndGame` effect takes precedence.
        rules: Custom `Rule` objects, which apply in this order.

    Raises:
        OptionError: An argument is of the wrong type or out of range, or a rule does not fit.

    Examples:
        >>> from tabletop_rules.quixo import Move, Quixo
        >>> game = Quixo()
        >>> state = game.apply(game.initial_state(), Move("b5", "b1"))
        >>> state.owner("b1"), len(game.actions(state))
        (0, 41)
    """

    size: Annotated[int, _SIZE] = attrs.field(default=5, converter=validation.plain_int)
    first_player: int = attrs.field(default=0, converter=validation.plain_int)
    move_limit: Annotated[int | None, _MOVE_LIMIT] = attrs.field(
        default=None, converter=validation.plain_int
    )
    repetitions: Annotated[int | None, _REPETITIONS] = attrs.field(
        default=None, converter=validation.plain_int
    )
    seating: Annotated[Seating, _SEATING] = attrs.field(
        default=_TWO_PLAYERS, converter=seating_from
    )
    judge: Callable[[Position], Outcome | None] = judge_lines
    rules: tuple[Rule, ...] = attrs.field(default=(), converter=_rules, hash=False)
    _tables: Tables = attrs.field(init=False, eq=False)
    _arbiter: Arbiter = attrs.field(init=False, eq=False)
    _rulebook: Rulebook | None = attrs.field(init=False, eq=False)
    # These two could be derived from `_arbiter`. Storing them saves a lookup on every move.
    _stamp: object = attrs.field(init=False, eq=False)
    _has_custom_ending: bool = attrs.field(init=False, eq=False)

    @_tables.default
    def _check_and_prepare(self) -> Tables:
        if not callable(self.judge):
            raise OptionError(f"judge must be a function, not {brief(self.judge)}.")
        validation.whole_number("first_player", self.first_player, 0, self.players - 1)
        if self.move_limit is not None:
            validation.whole_number("move_limit", self.move_limit, 1)
        if self.repetitions is not None:
            validation.whole_number("repetitions", self.repetitions, 2)
        return tables_of(validation.whole_number("size", self.size, 3, 8), self.seating)

    @_arbiter.default
    def _make_arbiter(self) -> Arbiter:
        return Arbiter(self.judge, self.move_limit, self.repetitions)

    @_rulebook.default
    def _make_rulebook(self) -> Rulebook | None:
        setup = Setup(self.size, self.seating, self.players, self.first_player, self.cells)
        return Rulebook(self.rules, setup, self._tables, self._arbiter) if self.rules else None

    @_stamp.default
    def _arbiters_stamp(self) -> object:
        return self._arbiter.stamp

    @_has_custom_ending.default
    def _detect_custom_ending(self) -> bool:
        counts_moves = self.move_limit is not None or self.repetitions is not None
        return counts_moves or self.judge is not judge_lines

    def __init_subclass__(cls) -> None:
        raise TypeError(
            "Quixo cannot be subclassed. Write a quixo.Rule and give it to Quixo(rules=[...]), or "
            "wrap the game in a class of your own."
        )

    def __repr__(self) -> str:
        return call_repr(self, always="size")

    @property
    def players(self) -> int:
        """The number of seats."""
        return len(self.seating.symbols)

    @property
    def cells(self) -> tuple[str, ...]:
        """The cell names `a1`, `b1` and so on. Bit `i` of a bitboard stands for `cells[i]`."""
        return self._tables.grid.names

    @property
    def line_bitboards(self) -> tuple[int, ...]:
        """A bit mask for each possible line: the rows, then the columns, then both diagonals."""
        return self._tables.grid.lines

    @property
    def traits(self) -> Traits:
        """The game's `Traits`. It is zero-sum with two equal-sized teams and the default judge."""
        teams = set(self._tables.teams)
        equal_sides = all(2 * len(team) == self.players for team in teams)
        # A custom judge could let every seat win. A rule cannot: that `EndGame` becomes a draw.
        return Traits(teams=teams, chance=False, zero_sum=equal_sides and self.judge is judge_lines)

    def initial_state(self) -> QuixoState:
        """Return the blank board, with `first_player` to move."""
        turn = self._tables.turns[self._tables.first_round][self.first_player]
        book = self._rulebook
        kept = book.slots.kept(book.slots.start, None) if book else None
        return state_of(Snapshot(cubes=0, turn=turn, kept=kept, judged_by=self._stamp))

    def to_act(self, state: QuixoState, /) -> int | None:
        """Return the seat that is to move, or `None` if the game is over."""
        return state.turn if self.outcome(state) is None else None

    def actions(self, state: QuixoState, /) -> Sequence[QuixoAction]:
        """Return the legal moves, then any choices and `PASS`. A finished game has none.

        A seat that has no move may always pass.
        """
        if type(state) is not QuixoState or (now := state._snapshot).judged_by is not self._stamp:  # noqa: SLF001
            now = self._own_snapshot(state)
        if now.outcome is not None:
            return ()
        if self._rulebook is not None:
            return self._rulebook.actions(now)
        # `plain_moves` is inlined here to save a call.
        moves: tuple[Move, ...] = ()
        for arc, moves_from_arc in now.turn.arcs:
            moves += moves_from_arc[now.cubes & arc]
        return moves or ONLY_PASS

    def bans(self, state: QuixoState, seat: int, /) -> dict[QuixoAction, Rule]:
        """Map each move that a rule's `forbids` takes from `seat` to that rule."""
        if self._rulebook is None or self.to_act(state) != seat:
            return {}
        return self._rulebook.bans(self._own_snapshot(state))

    def apply(self, state: QuixoState, action: QuixoAction, /) -> QuixoState:
        """Return the state after a move, a choice or a pass. The given state does not change.

        Raises:
            IllegalActionError: The action is not legal. The error's `code` says why.
            InvalidStateError: `state` does not belong to this game.
        """
        if type(state) is not QuixoState or (now := state._snapshot).judged_by is not self._stamp:  # noqa: SLF001
            now = self._own_snapshot(state)
        if (book := self._rulebook) is not None and (
            book.watches_moves or type(action) is not Move
        ):
            return book.apply(now, action)
        # `Push.applied_to` and `Push.makes_a_line` are inlined here and tuned for speed.
        cubes, turn, has_line = now.cubes, now.turn, False
        push = turn.pushes.get(action._text) if type(action) is Move else None  # noqa: SLF001
        if push is not None and not cubes & push.barred and now.outcome is None:
            slid = cubes & push.slid
            cubes = cubes & push.kept | push.put
            cubes |= slid << push.up if push.up else slid >> push.down
            # Test three cells of every perpendicular line at once. That usually rules them all out.
            both_ends = cubes & push.starts & cubes >> push.to_end
            may_cross = both_ends and both_ends & cubes >> push.to_middle
            for line in push.lines if may_cross else push.lines_not_crossing:
                if cubes & line == line:
                    has_line = True
                    break
        elif not (type(action) is Pass and self.actions(state) == ONLY_PASS):
            raise illegal_action_error(state_of(now), action)

        # Setting the fields directly is faster than calling `Snapshot(...)` and `state_of`.
        after = _new(Snapshot)
        after.cubes, after.turn, after.moves = cubes, turn.following, 0
        after.history = after.outcome = None
        after.kept, after.judged_by = now.kept, self._stamp
        if has_line or self._has_custom_ending:
            after = self._arbiter.after_action(now, after, has_line)
        following = QuixoState()
        set_snapshot(following, after)
        return following

    def outcome(self, state: QuixoState, /) -> Outcome | None:
        """Return how the game ended, or `None` while it goes on."""
        if type(state) is not QuixoState or (now := state._snapshot).judged_by is not self._stamp:  # noqa: SLF001
            now = self._own_snapshot(state)
        return now.outcome

    def _own_snapshot(self, state: QuixoState) -> Snapshot:
        """Return the state's snapshot, with its outcome decided by this game's options.

        Raises `InvalidStateError` if the state does not belong to this game. `actions`, `apply` and
        `outcome` inline the `judged_by` check, because calling this method and `snapshot_of` would
        take a tenth of a move's time.
        """
        if type(state) is not QuixoState:
            raise foreign_state_error(state)
        snapshot = snapshot_of(state)
        if snapshot.judged_by is self._stamp:
            return snapshot
        tables = snapshot.turn.tables
        if (tables.grid.size, tables.seating) != (self.size, self.seating):
            raise foreign_state_error(state)
        if not self._has_slots_for(snapshot):
            raise foreign_state_error(state)
        if snapshot.moves > (self.move_limit or 0):
            raise InvalidStateError(
                f"The state is at move {snapshot.moves} of a move limit, but this game's "
                f"move_limit is {self.move_limit}."
            )
        require_possible_history(snapshot.history, self.repetitions)
        return self._arbiter.judged(snapshot)

    def _has_slots_for(self, snapshot: Snapshot) -> bool:
        """Return whether a snapshot has exactly the counters and memories of this game's rules."""
        if self._rulebook is None:
            return snapshot.kept is None
        theirs = snapshot.kept.slots.declared.values() if snapshot.kept else ()
        return list(self._rulebook.slots.declared.values()) == list(theirs)

    def parse_action(self, state: QuixoState, text: str, /) -> QuixoAction:
        """Read a move such as `"a1-e1"`, a rule's choice or `"pass"`. It need not be legal.

        Raises:
            NotationError: The text is not a move on this board.
        """
        if self._rulebook is None:
            return formats.parse(self._tables, text)
        choices, words = self._rulebook.choices, normalized_text(text)
        try:
            return choices.get(words) or formats.parse(self._tables, text)
        except NotationError as error:
            on_offer = [each for each in self.actions(state) if isinstance(each, Choice)]
            others = f" Or try {examples(on_offer)}." if on_offer else ""
            message = f"{error}{suggestion(words, choices) or others}"
            raise NotationError(message, code=error.code, details=error.details) from None

    def dump_state(self, state: QuixoState, /) -> dict[str, Any]:
        """Return a state as JSON data, which `load_state` reads."""
        now = self._own_snapshot(state)
        return formats.dump(state_of(now)) | (rule_formats.dump(now.kept) if now.kept else {})

    def load_state(self, data: Any, /) -> QuixoState:
        """Return the state that `data`, a result of `dump_state`, describes.

        Raises:
            InvalidStateError: The data is not a state of this game.
        """
        book = self._rulebook
        loaded = formats.load(
            self._tables, self.move_limit, data, rule_formats.STORED_KEYS if book else ()
        )
        loaded.kept = rule_formats.load(book, data) if book else None
        return state_of(self._own_snapshot(state_of(loaded)))

    def events(
        self,
        state: QuixoState,
        actor: int | Chance,
        action: QuixoAction,
        /,
        *,
        viewer: int | None = None,
    ) -> tuple[Event, ...]:
        """Return the events that `action` causes, in order. They are the same for every viewer.

        Raises:
            IllegalActionError: The action is not legal, or the actor is not to move.

        Examples:
            >>> from tabletop_rules.quixo import Move, Quixo
            >>> game = Quixo()
            >>> [event.text() for event in game.events(game.initial_state(), 0, Move("a1", "e1"))]
            ['Seat 0 takes a1 and pushes it in at e1.']
        """
        checked_viewer(self, viewer)
        after, before = apply_for(self, state, actor, action), self._own_snapshot(state)
        log = [action_event(before, action)]
        if self._rulebook is not None:
            self._rulebook.apply(before, action, log)
        if (outcome := self.outcome(after)) is not None:
            lines = lines_of(snapshot_of(after), outcome.winners)
            more = rule_formats.highlights(after, lines) if self._rulebook else {"lines": lines}
            log.append(game_over_event(outcome, **more))
        return tuple(log)

    def view(self, state: QuixoState, /, *, viewer: int | None = None) -> dict[str, Any]:
        """Return the state as JSON data, listing each cube and the viewer's legal moves with it."""
        view = board_view(self._own_snapshot(state), basic_view(self, state, viewer))
        return rule_formats.extended_view(self._rulebook, state, view) if self._rulebook else view

    def view_as_text(
        self, view: Mapping[str, Any], /, *, names: Sequence[str] | None = None
    ) -> str:
        """Draw a view as plain text."""
        return pictures.draw_text(view, seat_names(names, self.players))

    def view_as_svg(
        self,
        view: Mapping[str, Any],
        /,
        *,
        names: Sequence[str] | None = None,
        events: Sequence[Event] = (),
    ) -> str:
        """Draw a view as SVG, with `data-action` on each legal action and `events` highlighted."""
        return pictures.draw_svg(view, seat_names(names, self.players), events)

    @property
    def action_count(self) -> int:
        """The number of action ids: one for each move, then one for a pass and each choice."""
        return len(self._tables.actions) + len(self._choices)

    @property
    def _choices(self) -> Sequence[Choice]:
        return list(self._rulebook.choices.values()) if self._rulebook else ()

    @property
    def observation_shape(self) -> tuple[int, ...]:
        """The shape of the result of `observe`. It has one dimension."""
        return (len(self.observe(self.initial_state(), 0)),)

    @property
    def score_range(self) -> None:
        """`None`, because Quixo has no scores."""
        return None

    def encode_action(self, action: QuixoAction, /) -> int:
        """Return an action's id.

        Raises:
            IllegalActionError: The action is never legal in this game.
        """
        if type(action) is Choice and action in self._choices:
            return len(self._tables.actions) + self._choices.index(action)
        return formats.action_id(self._tables, action)

    def decode_action(self, action_id: int, /) -> QuixoAction:
        """Return the action whose id is `action_id`.

        Raises:
            IllegalActionError: No action has that id.
        """
        number, plain = validation.action_id(action_id, self.action_count), self._tables.actions
        return plain[number] if number < len(plain) else self._choices[number - len(plain)]

    def observe(self, state: QuixoState, seat: int, /) -> Sequence[float]:
        """Return a state as numbers from 0 to 1, with this seat's cubes first."""
        now = self._own_snapshot(state)
        values = formats.observe(now, seat, self.move_limit, self.repetitions)
        if now.kept:
            values += rule_formats.observation(now.kept, seat, self._tables.grid.names)
        return values


rulebook_of: Final[Callable[[Quixo], Rulebook | None]] = operator.attrgetter("_rulebook")
"""Return a game's `Rulebook`, or `None` without rules. Searches use it to defer legality checks."""
