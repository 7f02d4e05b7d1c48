"""Games of a model against itself, as arrays. This is the part that an executor shares out."""

import random
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.errors import UnsupportedError
from tabletop_rules.fast.runtime.compiled import Array
from tabletop_rules.players.qwixx.expert.sheets.inputs import POINTS, Part
from tabletop_rules.players.qwixx.expert.sheets.lookahead import SheetLookahead, shares_of_the_win
from tabletop_rules.players.qwixx.expert.sheets.model import SheetModel, judge_for
from tabletop_rules.qwixx import Qwixx, QwixxState

# People make mistakes that the expert never would, and it has to judge what follows them. So some
# games open with a few careless turns, in which some moves are random. Learning starts after those.
_CARELESS_GAMES = 1 / 4
_MOST_CARELESS_TURNS = 12
_CARELESS_MOVES = 1 / 6
_MOST_ACTIONS = 20_000


class Games(NamedTuple):
    """Some games at one size of table. The arrays go by turn, and then by seat."""

    names: list[str]  # Of the inputs.
    inputs: Array
    scores: Array  # In tens of points.
    turns_left: Array  # 0 in a game's last turn.
    final_scores: Array
    shares: Array  # Of the win.


def self_play(model: SheetModel, game: Qwixx, seeds: Sequence[str]) -> Games:
    """Play a game from each seed."""
    judge = judge_for(model, game)
    columns: dict[str, int] = {}
    known: dict[tuple[int, Part], tuple[list[int], list[float]]] = {}
    lines: list[int] = []
    places: list[int] = []
    values: list[float] = []
    scores: list[float] = []
    rest: list[tuple[Any, ...]] = []
    for seed in seeds:
        *turns, end = _turns(game, SheetLookahead(game, judge), random.Random(seed))
        result = [sheet.score / POINTS for sheet in end.sheets], shares_of_the_win(game, end)
        for number, state in enumerate(turns, 1):
            rest.append((len(turns) - number, *result))
            for seat, sheet in enumerate(state.sheets):
                inputs = judge.inputs(seat)
                score, parts = inputs.parts(
                    sheet, (seat - state.active) % game.players, state.shared
                )
                for part in parts:
                    if (key := (id(inputs), part)) not in known:
                        named = list(inputs.of(part))
                        own = [columns.setdefault(name, len(columns)) for name, _ in named]
                        known[key] = own, [value for _, value in named]
                    lines += [len(scores)] * len(known[key][0])
                    places += known[key][0]
                    values += known[key][1]
                scores.append(score / POINTS)
    shape = (len(rest), game.players)
    flat = np.array(lines, np.int64) * len(columns) + np.array(places, np.int64)
    table = np.bincount(flat, values, len(scores) * len(columns)).astype(np.float16)
    turns_left, finals, shares = ([each[field] for each in rest] for field in range(3))
    return Games(
        list(columns),
        table.reshape(*shape, len(columns)),
        np.array(scores, np.float32).reshape(shape),
        np.array(turns_left, np.int64),
        np.array(finals, np.float32).reshape(shape),
        np.array(shares, np.float32).reshape(shape),
    )


def _turns(game: Qwixx, lookahead: SheetLookahead, rng: random.Random) -> list[QwixxState]:
    """Play one game. Return the state before each turn that is to be learned, and the last."""
    careless = rng.randint(1, _MOST_CARELESS_TURNS) if rng.random() < _CARELESS_GAMES else 0
    state, turns = game.initial_state(), list[QwixxState]()
    for _ in range(_MOST_ACTIONS):
        if (actor := game.to_act(state)) is None:
            return [*(turns[careless:] or turns[-1:]), state]
        if state.dice is None:
            turns.append(state)
        if actor is CHANCE or (len(turns) <= careless and rng.random() < _CARELESS_MOVES):
            action = rng.choice(game.actions(state))
        else:
            action = lookahead.best_plan(state, actor).actions[0]
        state = game.apply(state, action)
    raise UnsupportedError(
        f"A game went on for {_MOST_ACTIONS:,} actions, so it cannot be learned."
    )
