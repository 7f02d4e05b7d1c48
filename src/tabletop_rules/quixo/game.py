"""The rules of Quixo."""

from collections.abc import Callable, Sequence
from typing import Any, Final

import attrs

from tabletop_rules._support import validation
from tabletop_rules._support.text import seat_names
from tabletop_rules._support.wording import brief, call_repr
from tabletop_rules.core.passing import PASS, Pass
from tabletop_rules.core.protocols import Outcome, Traits
from tabletop_rules.core.turns import foreign_state
from tabletop_rules.errors import IllegalActionError, InvalidStateError, OptionError
from tabletop_rules.quixo import notation, storage, svg, text
from tabletop_rules.quixo.actions import Move, QuixoAction
from tabletop_rules.quixo.ending import Position, judge_lines, verdict
from tabletop_rules.quixo.legality import refusal
from tabletop_rules.quixo.seating import Seating
from tabletop_rules.quixo.state import QuixoState
from tabletop_rules.quixo.tables import Tables, tables_of

_TWO_PLAYERS: Final = Seating()
_ONLY_PASS: Final = (PASS,)
_CUT_OFF: Final = Outcome(winners=(), reason="move-limit", truncated=True)
_BITS: Final = tuple(tuple(float(byte >> bit & 1) for bit in range(8)) for byte in range(256))


@attrs.frozen(kw_only=True, repr=False)
class Quixo:
    """Push cubes across the board to make a line of your symbol.

    It implements `Game`, `Notation`, `Storable`, `TextDrawable`, `SvgDrawable` and `Encodable`.

    Attributes:
        size: The side of the board and the length of a line, from 3 to 8.
        first_player: The seat that starts.
        move_limit: The number of moves after which an undecided game is a draw, if any.
        seating: Who plays which symbol.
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
    seating: Seating = _TWO_PLAYERS
    judge: Callable[[Position], Outcome | None] = judge_lines
    _tables: Tables = attrs.field(init=False, eq=False)
    _seal: object = attrs.field(init=False, eq=False, factory=object)

    @_tables.default
    def _check_and_prepare(self) -> Tables:
        if not isinstance(self.seating, Seating):
            raise OptionError(f"seating must be a Seating, not {brief(self.seating)}.")
        if not callable(self.judge):
            raise OptionError(f"judge must be a function, not {brief(self.judge)}.")
        validation.whole_number("first_player", self.first_player, 0, self.players - 1)
        if self.move_limit is not None:
            validation.whole_number("move_limit", self.move_limit, 1)
        return tables_of(validation.whole_number("size", self.size, 3, 8), self.seating)

    def __repr__(self) -> str:
        return call_repr(self, always="size")

    @property
    def players(self) -> int:
        return len(self.seating.symbols)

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
        tables = self._tables
        return QuixoState(
            0, tables.turns[tables.first_round][self.first_player], 0, None, self._seal
        )

    def to_act(self, state: QuixoState, /) -> int | None:
        return state.turn if self.outcome(state) is None else None

    def actions(self, state: QuixoState, /) -> Sequence[QuixoAction]:
        if type(state) is not QuixoState or state._judged_by is not self._seal:
            state = self._require_own(state)
        if state._outcome is not None:
            return ()
        turn = state._turn
        barred = state._cubes >> turn.barred_shift
        moves: tuple[Move, ...] = ()
        for arc, moves_from_arc in turn.arcs:
            moves += moves_from_arc[barred & arc]
        return moves or _ONLY_PASS

    def apply(self, state: QuixoState, action: QuixoAction, /) -> QuixoState:
        tables = self._tables
        if type(state) is not QuixoState or state._judged_by is not self._seal:
            state = self._require_own(state)
        cubes, turn = state._cubes, state._turn
        may_be_decided = self.judge is not judge_lines
        push = turn.pushes.get(action._text) if type(action) is Move else None
        if push is not None and not cubes & push.barred and state._outcome is None:
            cubes = cubes & push.kept | (cubes & push.slid) << push.up >> push.down | push.put
            for line in push.lines:
                if cubes & line == line:
                    may_be_decided = True
                    break
        elif not (type(action) is Pass and self.actions(state) == _ONLY_PASS):
            raise refusal(state, action)
        turn = tables.next_turns[turn.blank_turns][turn.seat]
        moves = 0 if self.move_limit is None else state._moves + 1
        state = QuixoState(cubes, turn, moves, None, self._seal)
        return self._judged(state) if may_be_decided or moves == self.move_limit else state

    def outcome(self, state: QuixoState, /) -> Outcome | None:
        if type(state) is not QuixoState or state._judged_by is not self._seal:
            state = self._require_own(state)
        return state._outcome

    def _judged(self, state: QuixoState) -> QuixoState:
        outcome = verdict(self.judge, state)
        if outcome is None and state._moves == self.move_limit:
            outcome = _CUT_OFF
        return QuixoState(state._cubes, state._turn, state._moves, outcome, self._seal)

    def _require_own(self, state: QuixoState) -> QuixoState:
        """Return a state with this game's verdict, if this game could have it."""
        if type(state) is not QuixoState:
            raise foreign_state(state)
        if state._judged_by is self._seal:
            return state
        tables = state._turn.tables
        if (tables.grid.size, tables.seating) != (self.size, self.seating):
            raise foreign_state(state)
        if state._moves > (self.move_limit or 0):
            raise InvalidStateError(
                f"The state is at move {state._moves} of a move limit, but this game's move_limit "
                f"is {self.move_limit}."
            )
        return self._judged(state)

    def parse_action(self, state: QuixoState, text: str, /) -> QuixoAction:
        return notation.parse(self._tables, text)

    def dump_state(self, state: QuixoState, /) -> dict[str, Any]:
        return storage.dump(self._require_own(state))

    def load_state(self, data: Any, /) -> QuixoState:
        return self._judged(storage.load(self._tables, self.move_limit, data))

    def render_text(self, state: QuixoState, /, *, names: Sequence[str] | None = None) -> str:
        return text.draw(self._require_own(state), seat_names(names, self.players))

    def render_svg(self, state: QuixoState, /, *, names: Sequence[str] | None = None) -> str:
        return svg.draw(self._require_own(state), seat_names(names, self.players))

    @property
    def action_count(self) -> int:
        return len(self._tables.actions)

    @property
    def observation_shape(self) -> tuple[int, ...]:
        return (self.players * (self._tables.grid.area + 1) + 2,)

    @property
    def score_range(self) -> None:
        return None

    def encode_action(self, action: QuixoAction, /) -> int:
        text = action._text if type(action) is Move else "pass" if type(action) is Pass else ""
        action_id = self._tables.action_ids.get(text)
        if action_id is None:
            message = f"{brief(action)} is never legal in this game, so it has no id."
            raise IllegalActionError("not-an-action", message)
        return action_id

    def decode_action(self, action_id: int, /) -> QuixoAction:
        return self._tables.actions[validation.action_id(action_id, self.action_count)]

    def observe(self, state: QuixoState, seat: int, /) -> Sequence[float]:
        tables = self._tables
        area = tables.grid.area
        owned = tables.unpack(self._require_own(state)._cubes)
        seats = validation.seats_from(seat, tables.players)
        values: list[float] = []
        for other in seats:
            plane: tuple[float, ...] = ()
            for byte in owned[other].to_bytes((area + 7) // 8, "little"):
                plane += _BITS[byte]
            values += plane[:area]
        values += [float(other == state.turn) for other in seats]
        values.append(state._turn.blank_turns / tables.players)
        values.append(state._moves / self.move_limit if self.move_limit else 0.0)
        return values
