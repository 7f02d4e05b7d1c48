"""Counts how often a game's special choices, cells, events and bans come up."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

from tabletop_rules import quixo, qwixx
from tabletop_rules.core.events import Event
from tabletop_rules.core.generic import actions_for, apply_for, count_of
from tabletop_rules.core.protocols import CHANCE, Chance, Encodable, Eventful
from tabletop_rules.quixo import Move, Quixo
from tabletop_rules.qwixx import PASS, Cross, ForSeats, Phase, Qwixx, Series
from tabletop_rules.rule_parts.hooks import overrides

Key: TypeAlias = tuple[str, str]
"""Identifies a counted item as `(kind, name)`. The kind is one of those of `Usage`."""

BY_A_RULE: Key = ("cell", "given by a rule")
_MOST_OPTIONS = 500
_ROUTINE = ("rolled", "crossed", "passed", "moved", "locked", "closed", "penalty", "chose")
_ENDINGS = ("game-finished", "game-over")


class UsageCounter:
    """Counts a game's choices and events. For Qwixx and Quixo, only those from added rules."""

    def __init__(self, game: Any) -> None:
        self._game, self._is_qwixx = game, isinstance(game, Qwixx | Series)
        self._is_quixo = isinstance(game, Quixo)
        single = game.game if isinstance(game, Series) else game
        self._is_plain = isinstance(single, Qwixx | Quixo) and not single.rules
        self._single, self._bans = single, set(_possible_bans(single))
        sheets = game.initial_state().sheets if self._is_qwixx else ()
        self._special_cells = [
            {cell["cell"] for row in sheet.view()["rows"] for cell in row["cells"] if cell["marks"]}
            | set(map(str, sheet.cells())).difference(" ".join(sheet.layout.rows).split())
            for sheet in sheets
        ]

    def known_keys(self) -> set[Key]:
        """Return the keys that are known in advance, so that unused ones are reported too."""
        game, keys = self._game, {("cell", cell) for cells in self._special_cells for cell in cells}
        if (
            not self._is_plain
            and isinstance(game, Encodable)
            and game.action_count <= _MOST_OPTIONS
        ):
            actions = map(game.decode_action, range(game.action_count))
            keys |= {("choice", str(action)) for action in actions if self._is_a_choice(action)}
        return (keys | self._bans) - {("choice", "pass")}

    def count(self, moves: Iterable[tuple[int | Chance, Any]]) -> tuple[Counter[Key], Counter[Key]]:
        """Replay one game, and return how often each key was offered and how often it was taken."""
        game, offered, taken = self._game, Counter[Key](), Counter[Key]()
        state = game.initial_state()
        for actor, action in () if self._is_plain else moves:
            options = () if actor is CHANCE else actions_for(game, state, actor)
            if actor is not CHANCE and count_of(options) <= _MOST_OPTIONS:
                offered.update({key for each in options for key in self._keys(state, actor, each)})
                taken.update(self._keys(state, actor, action))
            if actor is not CHANCE and self._bans:
                now = state.current if isinstance(game, Series) else state
                taken.update(set(map(_ban_key, self._single.bans(now, actor).values())))
            if isinstance(game, Eventful):
                taken.update(self._events(game.events(state, actor, action, viewer=None)))
            state = apply_for(game, state, actor, action)
        return offered, taken

    def _is_a_choice(self, action: object) -> bool:
        """Return whether `action` counts as a "choice": any but a plain cross, pass or move."""
        if self._is_qwixx:
            return not isinstance(action, Cross) and action is not PASS
        return not (self._is_quixo and isinstance(action, Move))

    def _keys(self, state: Any, seat: int, action: Any) -> list[Key]:
        if self._is_a_choice(action):
            return [("choice", str(action))]
        if not self._is_qwixx or not isinstance(action, Cross):
            return []
        keys = [("cell", str(action))] if str(action) in self._special_cells[seat] else []
        now = state.current if isinstance(self._game, Series) else state
        sheet = now.sheets[seat]
        if (row := sheet.row_of(action)) < len(sheet.layout.rows):
            sums = [now.dice.white_sum] if now.phase is Phase.WHITE else now.dice.sums(action.color)
            if sheet.question or action.number not in sums or action not in sheet.open_cells(row):
                keys.append(BY_A_RULE)
        return keys

    def _events(self, events: Sequence[Event]) -> Iterable[Key]:
        routine = _ROUTINE if self._is_qwixx or self._is_quixo else ()
        for event in events:
            if event.kind == "crossed" and event.data.get("forced"):
                yield "event", "forced cross"
            elif event.kind not in (*routine, *_ENDINGS):
                yield "event", event.kind


def _possible_bans(game: object) -> Iterator[Key]:
    """Yield a key for each of a game's rules that can forbid an action."""
    for rule in game.rules if isinstance(game, Qwixx | Quixo) else ():
        while isinstance(rule, ForSeats):
            rule = rule.rule
        base = qwixx.Rule if isinstance(game, Qwixx) else quixo.Rule
        hooks = (hook for hook in ("forbids", "forbids_pass") if hasattr(base, hook))
        if any(overrides(rule, base, hook) for hook in hooks):
            yield _ban_key(rule)


def _ban_key(rule: object) -> Key:
    return "ban", type(rule).__name__
