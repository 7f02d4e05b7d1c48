"""Fingerprints a game's rules, so that a saved expert can recognize the game it was trained for.

`signatures` describes the rules by their classes and fields. Models in file format 2 are matched to
a game by these strings.

`behaviors`, used from format 3, hashes the rules' fields and the legal actions and scores of a few
seeded games. This digest changes when the rules behave differently, whether a hook, a helper or a
constant was edited. Editing a comment or moving a rule to another module does not change it.

Saved experts store these digests. Changing how the seeded games are played, or which data is
hashed, therefore needs a new file format.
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
    """Describe each seat's rules as a string. The same rules give the same string in every run."""
    return tuple(
        " ".join(map(_stable_repr, rules_of(game.rules, seat))) for seat in range(game.players)
    )


def rules_of(rules: Iterable[Rule], seat: int) -> Iterator[Rule]:
    """Yield the rules that apply to a seat, unwrapping any `ForSeats`."""
    for rule in rules:
        if not isinstance(rule, ForSeats):
            yield rule
        elif seat in rule.seats:
            yield from rules_of([rule.rule], seat)


def _stable_repr(value: Any) -> str:
    """Like `repr`, but without memory addresses, and with sets and mappings sorted."""
    if isinstance(value, Mapping):
        return _stable_repr({(key, _stable_repr(item)) for key, item in value.items()})
    if isinstance(value, Set):
        return f"{{{', '.join(sorted(map(_stable_repr, value)))}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_stable_repr, value))}]"
    if hasattr(value, "__qualname__"):
        return _qualified_name(value)
    if attrs.has(type(value)) or isinstance(value, Rule) or repr(value) == object.__repr__(value):
        return f"{_qualified_name(type(value))}({_stable_fields(value)})"
    return repr(value)


def _stable_fields(value: Any) -> str:
    """Format an object's fields as `name=value` pairs, sorted by name."""
    if attrs.has(type(value)):
        fields = {f.name: getattr(value, f.name) for f in attrs.fields(type(value)) if f.eq}
    else:
        fields = getattr(value, "__dict__", {})
    return ", ".join(f"{name}={_stable_repr(fields[name])}" for name in sorted(fields))


def _qualified_name(named: object) -> str:
    # In a multiprocessing worker, the main script's module is named `__mp_main__`.
    module = str(getattr(named, "__module__", "")).replace("__mp_main__", "__main__")
    return f"{module}.{getattr(named, '__qualname__', '')}"


T = TypeVar("T")

_MOVES = 2500
# Purely random play never fills a row. Each value is the probability that a roll is fixed to suit
# a player, or that a move avoids skipping many cells. Successive games cycle through the values.
_SKILLS = (0.95, 0.7, 0.95, 0.4)


def behaviors(game: Qwixx) -> tuple[str, ...]:
    """Return a digest of each seat's rules. It does not depend on `first_player` or `ending`."""
    usual = attrs.evolve(game, first_player=0, ending="finish-turn")
    seats = signatures(game)
    by_signature: dict[str, str] = {}
    for seat, signature in enumerate(seats):
        if signature not in by_signature:
            by_signature[signature] = _behavior(usual, seat)
    return tuple(by_signature[signature] for signature in seats)


def _behavior(game: Qwixx, seat: int) -> str:
    rules = list(rules_of(game.rules, seat))
    # Give every seat these rules, so that the digest does not depend on the other seats' rules.
    try:
        facts = list(_facts(attrs.evolve(game, rules=rules)))
    except TabletopError:  # These rules work only together with those of the other seats.
        facts = [seat, *_facts(game)]
    # Hash the fields too, since a field's effect may be too rare to appear in a few games.
    text = json.dumps([list(map(_stable_fields, rules)), facts], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _facts(game: Qwixx) -> Iterator[Any]:
    """Yield the data to hash: the sheets' setup, then actions and scores from seeded games."""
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
            roll = _suited_roll(state, actions, rng) if is_skilled else _stable_choice(actions, rng)
            state = game.apply(state, roll)
        else:
            tried = _careful_choices(state.sheets[actor], actions) if is_skilled else actions
            state = game.apply(state, _stable_choice(tried, rng))
            sheet = state.sheets[actor]
            yield list(map(str, actions)), sheet.score, list(sheet.counters.values())


def _stable_choice(options: Sequence[T], rng: random.Random) -> T:
    # Of a generator's methods, only `random` gives the same numbers in every version of Python.
    return options[int(rng.random() * len(options))]


def _suited_roll(state: QwixxState, rolls: Sequence[Any], rng: random.Random) -> Any:
    """Return a random roll. If possible, its white sum is a random row's next open cell."""
    roll: Roll = _stable_choice(rolls, rng)
    sheet = _stable_choice(state.sheets, rng)
    for cell in sheet.open_cells(_stable_choice(range(len(sheet.layout.rows)), rng))[:1]:
        suited = attrs.evolve(roll, white=(cell.number // 2, (cell.number + 1) // 2))
        if suited in rolls:
            return suited
    return roll


def _careful_choices(sheet: Sheet, actions: Sequence[QwixxAction]) -> Sequence[QwixxAction]:
    """Return the actions that skip at most one cell. Include `PASS` only as a last resort."""

    def skips_much(action: QwixxAction) -> bool:
        return isinstance(action, Cross) and action in sheet.open_cells(sheet.row_of(action))[2:]

    careful = [action for action in actions if not skips_much(action)]
    return [action for action in careful if action is not PASS] or careful or actions
