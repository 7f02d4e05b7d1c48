"""The rules of Qwixx."""

from collections.abc import Sequence
from typing import Any, Literal

import attrs

from tabletop_rules._support import validation
from tabletop_rules._support.text import seat_names
from tabletop_rules._support.wording import brief, call_repr
from tabletop_rules.core.passing import PASS, Pass
from tabletop_rules.core.protocols import CHANCE, Chance, Outcome
from tabletop_rules.core.turns import as_actor, foreign_state
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.qwixx.engine import turn as flow
from tabletop_rules.qwixx.engine.legality import legal_cells, refusal, sheet_after
from tabletop_rules.qwixx.formats import encoding, notation, storage, svg, text
from tabletop_rules.qwixx.model.actions import Cross, QwixxAction, Roll
from tabletop_rules.qwixx.model.dice import MAX_PLAYERS
from tabletop_rules.qwixx.model.layout import CLASSIC, Layout
from tabletop_rules.qwixx.model.printed import Form, form_of
from tabletop_rules.qwixx.model.sheet import Sheet, filled
from tabletop_rules.qwixx.model.state import QwixxState
from tabletop_rules.qwixx.overrides import keep_twins_in_step
from tabletop_rules.qwixx.rules.checks import as_rules
from tabletop_rules.qwixx.rules.rule import Rule


@attrs.frozen(kw_only=True, repr=False)
class Qwixx:
    """Roll dice and cross off numbers, left to right, in four colored rows.

    It implements `Game` and every optional protocol.

    Attributes:
        players: The number of seats, from 1 (solitaire) to 5.
        first_player: The seat that is active first.
        ending: What follows when the second row closes in a white phase. With `"finish-turn"`
            the color phase and any penalty still follow; with `"immediate"` the game is over.
        layout: What is printed on the sheets.
        rules: Further rules, which apply in this order.

    Raises:
        OptionError: An argument is of the wrong type or out of range, or a rule does not fit.

    Examples:
        >>> from tabletop_rules.qwixx import Cross, Qwixx, Roll
        >>> game = Qwixx(players=3)
        >>> state = game.apply(game.initial_state(), Roll((3, 4), 2, 5, 1, 6))
        >>> state = game.apply_for(state, 2, Cross("R", 7))
        >>> game.waiting_for(state), state.sheets[2].score
        ((0, 1), 1)
    """

    players: int = attrs.field(default=2, converter=validation.plain_int)
    first_player: int = attrs.field(default=0, converter=validation.plain_int)
    ending: Literal["finish-turn", "immediate"] = "finish-turn"
    layout: Layout = CLASSIC
    rules: tuple[Rule, ...] = attrs.field(default=(), converter=as_rules, hash=False)
    _form: Form = attrs.field(init=False, eq=False)
    _blank_sheets: tuple[Sheet, ...] = attrs.field(init=False, eq=False)

    @_form.default
    def _check_and_prepare(self) -> Form:
        players = validation.whole_number("players", self.players, 1, MAX_PLAYERS)
        validation.whole_number("first_player", self.first_player, 0, players - 1)
        validation.one_of("ending", self.ending, ("finish-turn", "immediate"))
        return form_of(self.layout, self.rules, players, self.ending == "immediate")

    @_blank_sheets.default
    def _print_sheets(self) -> tuple[Sheet, ...]:
        counters = tuple(counter.start for counter in self._form.counters)
        return tuple(filled(self._form, seat, 0, 0, counters, 0) for seat in range(self.players))

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        keep_twins_in_step(cls, Qwixx._with_seat_first)

    def __repr__(self) -> str:
        return call_repr(self, always="players")

    def initial_state(self) -> QwixxState:
        return flow.before_roll(self._blank_sheets, self.first_player, 0)

    def to_act(self, state: QwixxState, /) -> int | Chance | None:
        waiting = self.waiting_for(state)
        return waiting[0] if waiting else None

    def waiting_for(self, state: QwixxState, /) -> tuple[int | Chance, ...]:
        return self._require_own(state)._waiting

    def outcome(self, state: QwixxState, /) -> Outcome | None:
        return self._require_own(state)._outcome

    def actions(self, state: QwixxState, /) -> Sequence[QwixxAction]:
        state = self._require_own(state)
        waiting = state._waiting
        return self._actions(state, waiting[0]) if waiting else ()

    def actions_for(self, state: QwixxState, seat: int | Chance, /) -> Sequence[QwixxAction]:
        state, actor = self._require_own(state), as_actor(seat)
        if actor not in state._waiting or actor is None:
            return ()
        return self._actions(state, actor)

    def apply(self, state: QwixxState, action: QwixxAction, /) -> QwixxState:
        state = self._require_own(state)
        if waiting := state._waiting:
            return self._apply(state, waiting[0], action)
        raise refusal(self._form, state, None, action)

    def apply_for(
        self, state: QwixxState, seat: int | Chance, action: QwixxAction, /
    ) -> QwixxState:
        state, actor = self._require_own(state), as_actor(seat)
        if actor not in state._waiting or actor is None:
            raise refusal(self._form, state, seat, action)
        return self._apply(state, actor, action)

    def _actions(self, state: QwixxState, actor: int | Chance) -> Sequence[QwixxAction]:
        form = self._form
        if actor is CHANCE:
            return form.rolls[state._closed]
        return (*form.crosses_in(legal_cells(form, state, actor)), PASS)

    def _apply(self, state: QwixxState, actor: int | Chance, action: QwixxAction) -> QwixxState:
        form = self._form
        if actor is CHANCE:
            if type(action) is Roll and action in form.rolls[state._closed]:
                return flow.after_roll(form, state, action)
            raise refusal(form, state, actor, action)
        sheet = state.sheets[actor]
        if type(action) is not Pass:
            cell = form.by_text.get(action._text) if type(action) is Cross else None
            crossed = None if cell is None else sheet_after(form, state, actor, cell)
            if crossed is None:
                raise refusal(form, state, actor, action)
            sheet = crossed
        if state.phase is flow.WHITE:
            return flow.after_white(form, state, actor, sheet, self.ending == "immediate")
        return flow.after_color(form, state, sheet)

    def _require_own(self, state: QwixxState) -> QwixxState:
        """Return a state as this game's own, which has this game's very rule objects."""
        if type(state) is QwixxState:
            form = state.sheets[0]._form
            if form is self._form:
                return state
            if form == self._form and form.players == self.players:
                return storage.load(self._form, self._form.ends_at_once, storage.dump(state))
        raise foreign_state(state)

    def _with_seat_first(self, state: QwixxState, seat: int | Chance) -> QwixxState:
        state = self._require_own(state)
        return attrs.evolve(state, waiting=tuple(sorted(state._waiting, key=lambda s: s != seat)))

    def parse_action(self, state: QwixxState, text: str, /) -> QwixxAction:
        return notation.parse(self._form, self._require_own(state)._closed, text)

    def dump_state(self, state: QwixxState, /) -> dict[str, Any]:
        return storage.dump(self._require_own(state))

    def load_state(self, data: Any, /) -> QwixxState:
        return storage.load(self._form, self._form.ends_at_once, data)

    def render_text(self, state: QwixxState, /, *, names: Sequence[str] | None = None) -> str:
        return text.draw(self._require_own(state), seat_names(names, self.players))

    def render_svg(self, state: QwixxState, /, *, names: Sequence[str] | None = None) -> str:
        return svg.draw(self._require_own(state), seat_names(names, self.players))

    @property
    def action_count(self) -> int:
        return len(self._form.cells) + 1

    @property
    def observation_shape(self) -> tuple[int, ...]:
        return (encoding.observation_size(self._form),)

    @property
    def score_range(self) -> tuple[int, int]:
        return encoding.score_range(self._form)

    def encode_action(self, action: QwixxAction, /) -> int:
        if type(action) is Pass:
            return len(self._form.cells)
        if type(action) is Cross:
            return (self._form.by_text.get(action._text) or self._form.cell(action)).index
        message = f"Only a Cross or PASS has an id, not {brief(action)}."
        raise IllegalActionError("not-an-action", message)

    def decode_action(self, action_id: int, /) -> QwixxAction:
        cells = self._form.cells
        index = validation.action_id(action_id, len(cells) + 1)
        return cells[index].cross if index < len(cells) else PASS

    def observe(self, state: QwixxState, seat: int, /) -> Sequence[float]:
        return encoding.observe(self._form, self._require_own(state), seat)
