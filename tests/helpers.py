"""Short ways to set up positions, and a game with only the six basic members."""

import contextlib
import pickle
import tomllib
import types
from importlib.resources import files
from pathlib import Path

import attrs
import pytest

from tabletop_rules import (
    CHANCE,
    IllegalActionError,
    InvalidStateError,
    Outcome,
    available,
    load,
    register,
    unregister,
)
from tabletop_rules.qwixx import Qwixx, Series

ROOT = Path(__file__).parent.parent
SCHEMAS = files("tabletop_rules") / "schemas"
GAMES = available()
_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
SHIPPED = ["qwixx", "quixo", *_PROJECT["entry-points"]["tabletop_rules.games"]]
QWIXX_GAMES = [name for name in GAMES if isinstance(load(name), Qwixx | Series)]

QUESTIONS = ["to_act", "actions", "outcome", "dump_state", "render_text", "render_svg"]

RED_5 = "R2 R3 R4 R5 R6"
YELLOW_5 = "Y2 Y3 Y4 Y5 Y6"
GREEN_5 = "G12 G11 G10 G9 G8"
BLUE_5 = "B12 B11 B10 B9 B8"


def qwixx_at(game, *sheets, penalties=(), closed=(), active=0, counters=None):
    """Return the state before a roll, in which each sheet has the given crosses."""
    data = game.dump_state(game.initial_state()) | {"active": active, "closed_rows": [*closed]}
    for stored, crossed in zip(data["sheets"], sheets, strict=False):
        stored["crossed"] = crossed.split()
    for stored, count in zip(data["sheets"], penalties, strict=False):
        stored["penalties"] = count
    if counters:
        data["sheets"][0]["counters"] = counters
    return game.load_state(data)


def quixo_at(game, *rows, turn=0, **more):
    """Return the state with these top rows. The rest are blank."""
    board = [*rows, *["." * game.size] * (game.size - len(rows))]
    return game.load_state({"board": board, "turn": turn, **more})


def play(game, state, *texts):
    for text in texts:
        state = game.apply(state, game.parse_action(state, text))
    return state


def after(game, *texts):
    return play(game, game.initial_state(), *texts)


def choices(game, state):
    return " ".join(map(str, game.actions(state)))


def crossed(sheet):
    return " ".join(map(str, sheet.crossed_cells()))


def refusal(call, *arguments):
    """Return "code: sentence" for a call that must be refused."""
    with pytest.raises(IllegalActionError) as caught:
        call(*arguments)
    return f"{caught.value.code}: {caught.value}"


def message(error, call, *arguments, **keywords):
    with pytest.raises(error) as caught:
        call(*arguments, **keywords)
    return str(caught.value)


def pickled(value):
    return pickle.loads(pickle.dumps(value))


def assert_refused(game, state):
    for question in QUESTIONS:
        with pytest.raises(InvalidStateError):
            getattr(game, question)(state)
    with pytest.raises(InvalidStateError):
        game.observe(state, 0)
    with pytest.raises(InvalidStateError):
        game.apply(state, game.decode_action(0))


@contextlib.contextmanager
def registered(name, factory):
    register(name, factory)
    try:
        yield name
    finally:
        unregister(name)


@attrs.frozen
class Race:
    """Toss a coin for a step, then take one or two more. Reaching the goal wins."""

    goal: int = 9
    players: int = 2

    def initial_state(self):
        return (0, 0, True)

    def to_act(self, state):
        position, seat, tossing = state
        return None if position >= self.goal else CHANCE if tossing else seat

    def actions(self, state):
        actor = self.to_act(state)
        return () if actor is None else ("heads", "tails") if actor is CHANCE else (1, 2)

    def apply(self, state, action):
        if action not in self.actions(state):
            raise IllegalActionError("illegal", f"{action} cannot be played now.")
        position, seat, tossing = state
        if tossing:
            return (min(position + (action == "heads"), self.goal - 1), seat, False)
        return (position + action, (seat + 1) % self.players, True)

    def outcome(self, state):
        if state[0] < self.goal:
            return None
        return Outcome(winners=[(state[1] - 1) % self.players], reason="goal")


def wrapper_of(kind):
    """Return a class that passes every call on to a game of a final class, for a test to alter."""

    def forwarded(name):
        if isinstance(getattr(kind, name), types.FunctionType):
            return lambda self, *a, **k: getattr(self.game, name)(*a, **k)
        return property(lambda self: getattr(self.game, name))

    def wrap(self, **options):
        self.game = kind(**options)

    members = {name: forwarded(name) for name in dir(kind) if not name.startswith("_")}
    return type(f"Wrapped{kind.__name__}", (), members | {"__init__": wrap})
