"""How a saved expert recognizes its game: by the rules' classes and fields, and by their behavior.

A model of file format 2 is matched to a game by these texts.

The digest covers what a few seeded games offer and score. It changes with the rules, wherever the
change lies: in a hook, in a helper or in a constant. It does not change with a comment or a move to
another module.

Saved experts hold these digests. A change to how the games are played here, or to which facts are
noted, needs a new file format.
"""

import hashlib
import json
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import Any, TypeVar

import attrs

from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.errors import TabletopError
from tabletop_rules.qwixx import (
    PASS,
    Cross,
    ForSeats,
    Qwixx,
    QwixxAction,
    QwixxState,
    Roll,
    Rule,
    Sheet,
)


def signatures(game: Qwixx) -> tuple[str, ...]:
    """Return a text for each seat, which is the same in every process if its rules are."""
    return tuple(
        " ".join(map(_written, rules_of(game.rules, seat))) for seat in range(game.players)
    )


def rules_of(rules: Iterable[Rule], seat: int) -> Iterator[Rule]:
    """Yield the rules that apply to a seat, taken out of any `ForSeats`."""
    for rule in rules:
        if not isinstance(rule, ForSeats):
            yield rule
        elif seat in rule.seats:
            yield from rules_of([rule.rule], seat)


def _written(value: Any) -> str:
    """Do what `repr` does, with no address in it and with sets in order."""
    if isinstance(value, Mapping):
        return _written({(key, _written(item)) for key, item in value.items()})
    if isinstance(value, Set):
        return f"{{{', '.join(sorted(map(_written, value)))}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_written, value))}]"
    if hasattr(value, "__qualname__"):
        return _path(value)
    if attrs.has(type(value)) or isinstance(value, Rule) or repr(value) == object.__repr__(value):
        return f"{_path(type(value))}({written_fields(value)})"
    return repr(value)


def written_fields(value: Any) -> str:
    """Write the names and the values of an object's fields."""
    if attrs.has(type(value)):
        fields = {f.name: getattr(value, f.name) for f in attrs.fields(type(value)) if f.eq}
    else:
        fields = getattr(value, "__dict__", {})
    return ", ".join(f"{name}={_written(fields[name])}" for name in sorted(fields))


def _path(named: object) -> str:
    # A worker process knows the main script by another name.
    module = str(getattr(named, "__module__", "")).replace("__mp_main__", "__main__")
    return f"{module}.{getattr(named, '__qualname__', '')}"


T = TypeVar("T")

_MOVES = 2500
# Random play never fills a row. So in each game, in turn, this share of the rolls is made to suit
# a player, and this share of the choices skips few cells.
_SKILLS = (0.95, 0.7, 0.95, 0.4)


def behaviors(game: Qwixx) -> tuple[str, ...]:
    """Return a digest for each seat. The first player and the ending make no difference to it."""
    usual = attrs.evolve(game, first_player=0, ending="finish-turn")
    seats = signatures(game)
    by_signature: dict[str, str] = {}
    for seat, signature in enumerate(seats):
        if signature not in by_signature:
            by_signature[signature] = _behavior(usual, seat)
    return tuple(by_signature[signature] for signature in seats)


def _behavior(game: Qwixx, seat: int) -> str:
    rules = list(rules_of(game.rules, seat))
    # With this seat's rules in every seat, an expert knows them in any company.
    try:
        facts = list(_facts(attrs.evolve(game, rules=rules)))
    except TabletopError:  # These rules work only together with those of the other seats.
        facts = [seat, *_facts(game)]
    # A field may matter too seldom for a few games to show it.
    text = json.dumps([list(map(written_fields, rules)), facts], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _facts(game: Qwixx) -> Iterator[Any]:
    """Yield what the sheets declare, and then what each move of some games offers and scores."""
    state = game.initial_state()
    yield game.score_range
    yield [(track["name"], track["maximum"]) for track in game.view(state)["tracks"]]
    for sheet in state.sheets:
        yield [(c.name, c.maximum, c.points, c.worth, c.scores) for c in sheet.declared_counters]
        yield [(c["cell"], c["marks"]) for row in sheet.view()["rows"] for c in row["cells"]]

    rng, finished = random.Random(0), 0
    for _ in range(_MOVES):
        actor, actions = game.to_act(state), game.actions(state)
        is_skilled = rng.random() < _SKILLS[finished % len(_SKILLS)]
        if actor is None:
            outcome = game.outcome(state)
            yield game.dump_state(state), outcome and (outcome.winners, outcome.scores)
            state, finished = game.initial_state(), finished + 1
        elif actor is CHANCE:
            roll = _suited_roll(state, actions, rng) if is_skilled else _any_of(actions, rng)
            state = game.apply(state, roll)
        else:
            tried = _careful_choices(state.sheets[actor], actions) if is_skilled else actions
            state = game.apply(state, _any_of(tried, rng))
            sheet = state.sheets[actor]
            yield list(map(str, actions)), sheet.score, list(sheet.counters.values())


def _any_of(options: Sequence[T], rng: random.Random) -> T:
    # Of a generator's methods, only `random` gives the same numbers in every version of Python.
    return options[int(rng.random() * len(options))]


def _suited_roll(state: QwixxState, rolls: Sequence[Any], rng: random.Random) -> Any:
    """Return a roll whose white sum is a sheet's next cell in some row, if there is such a roll."""
    roll: Roll = _any_of(rolls, rng)
    sheet = _any_of(state.sheets, rng)
    for cell in sheet.open_cells(_any_of(range(len(sheet.layout.rows)), rng))[:1]:
        suited = attrs.evolve(roll, white=(cell.number // 2, (cell.number + 1) // 2))
        if suited in rolls:
            return suited
    return roll


def _careful_choices(sheet: Sheet, actions: Sequence[QwixxAction]) -> Sequence[QwixxAction]:
    """Return the actions that skip at most one cell, with a pass only if there is no other."""

    def skips_much(action: QwixxAction) -> bool:
        return isinstance(action, Cross) and action in sheet.open_cells(sheet.row_of(action))[2:]

    careful = [action for action in actions if not skips_much(action)]
    return [action for action in careful if action is not PASS] or careful or actions
