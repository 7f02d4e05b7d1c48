"""A user's program, checked by mypy --strict. An ignore that is not needed fails the check too."""

import random
from collections.abc import Iterator, Sequence
from typing import Any, assert_type

import gymnasium
import numpy as np
from hypothesis.strategies import SearchStrategy
from numpy.typing import NDArray

from tabletop_rules import (
    CHANCE,
    Chance,
    Encodable,
    Game,
    Notation,
    Outcome,
    Simultaneous,
    Storable,
    SvgDrawable,
    Table,
    TextDrawable,
    load,
    playout,
)
from tabletop_rules.adapters import gymnasium_env, vector_env
from tabletop_rules.authoring import Grid, Item, Piece, WithEncoding, WithPictures, WithStorage
from tabletop_rules.bots import Bot, MctsBot, QuixoBot, QwixxBot, RandomBot, run_match
from tabletop_rules.quixo import Move, Quixo, QuixoAction, QuixoState
from tabletop_rules.qwixx import (
    Cross,
    Qwixx,
    QwixxAction,
    QwixxState,
    Rule,
    Series,
    SeriesState,
    Sheet,
    Turn,
)
from tabletop_rules.testing import reachable_states


class Wild(Rule):
    def offers(self, turn: Turn) -> Iterator[Cross]:
        yield from turn.sheet.open_cells("red")[:1]


class First:
    def choose(self, game: Quixo, state: QuixoState, seat: int, rng: random.Random) -> QuixoAction:
        return game.actions(state)[0]


def concrete_types(rng: random.Random) -> None:
    qwixx, quixo = Qwixx(players=3, rules=[Wild()]), Quixo()
    assert_type(playout(qwixx, rng), QwixxState)
    assert_type(playout(qwixx, rng).sheets[0].cross("R7"), Sheet)
    assert_type(playout(Series(qwixx), rng), SeriesState)
    assert_type(quixo.actions(quixo.initial_state()), Sequence[QuixoAction])
    assert_type(Table(quixo).state, QuixoState)
    assert_type(Table(qwixx).play(CHANCE, "1 2 3 4 5 6")[0], tuple[int | Chance, QwixxAction])
    assert_type(Table("qwixx", {"players": 3}).outcome, Outcome | None)
    assert_type(MctsBot().choose(quixo, quixo.initial_state(), 0, rng), QuixoAction)
    assert_type(reachable_states(qwixx), SearchStrategy[QwixxState])
    assert_type(load("qwixx"), Game[Any, Any])
    bots: list[Bot] = [First(), RandomBot(), MctsBot(), QuixoBot(), QwixxBot()]
    assert_type(run_match(quixo, bots).standings[0].wins, int)


def first(game: Quixo, state: QuixoState, seat: int, rng: random.Random) -> QuixoAction:
    return game.actions(state)[0]


def names_and_functions(rng: random.Random) -> None:
    assert_type(playout("qwixx", rng), Any)
    assert_type(reachable_states("qwixx"), SearchStrategy[Any])
    assert_type(Series("qwixx").game, Qwixx)
    assert_type(run_match("quixo", [first, RandomBot()]).by_seat[0].wins, int)


def protocols(qwixx: Qwixx, series: Series, quixo: Quixo) -> list[object]:
    notation: Notation[QuixoState, QuixoAction] = quixo
    storable: Storable[SeriesState] = series
    simultaneous: Simultaneous[QwixxState, QwixxAction] = qwixx
    text: TextDrawable[QwixxState] = qwixx
    svg: SvgDrawable[QuixoState] = quixo
    encodable: Encodable[QuixoState, QuixoAction] = quixo
    return [notation, storable, simultaneous, text, svg, encodable]


def mistakes(qwixx: Qwixx, quixo: Quixo) -> None:
    qwixx.apply(qwixx.initial_state(), Move("a1", "e1"))  # type: ignore[arg-type]
    quixo.actions(qwixx.initial_state())  # type: ignore[arg-type]
    Table(quixo).play(0, Cross("R", 7))  # type: ignore[arg-type]
    Qwixx(ending="soon")  # type: ignore[arg-type]
    quixo.size = 4  # type: ignore[misc]


def environments() -> None:
    env = gymnasium_env("qwixx")
    assert_type(env.action_masks(), NDArray[np.bool_] | Any)
    env.game.actions(env.game_state)
    env.action_mask()  # type: ignore[union-attr]
    envs = vector_env("qwixx", num_envs=2, autoreset_mode="Disabled", max_episode_steps=9)
    assert_type(envs.why_not_compiled, str | Any | None)
    assert_type(envs.compiled, bool | Any)
    assert_type(envs.autoreset_mode, gymnasium.vector.AutoresetMode | Any)
    envs.game.actions(envs.game_state(int(envs.action_masks().argmax())))


def environments_as_gymnasium_types_them(limit: int | None) -> gymnasium.Env[Any, Any]:
    """What passed when the adapters were declared to return Gymnasium's base classes."""
    env = gymnasium_env("qwixx")
    observation, _ = env.reset()
    observation = observation.tolist()
    if limit:
        env = gymnasium.wrappers.TimeLimit(env, limit)
    several = [gymnasium_env("quixo")]
    several.append(env)
    bases: list[gymnasium.Env[Any, Any]] = several
    envs = vector_env("qwixx", num_envs=len(bases))
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    envs = gymnasium.vector.SyncVectorEnv([lambda: gymnasium_env("quixo")])
    envs.close()
    return gymnasium_env("quixo")


class Countdown(WithStorage[int, str], WithPictures[int, str], WithEncoding[int, str]):
    players = 2
    all_actions = ("one", "two")

    def initial_state(self) -> int:
        return 9

    def whose_turn(self, left: int) -> int:
        return left % 2

    def legal_actions(self, left: int, seat: int) -> Sequence[str]:
        return self.all_actions[:left]

    def next_state(self, left: int, seat: int, action: str) -> int:
        return left - 1 - self.all_actions.index(action)

    def final_outcome(self, left: int) -> Outcome | None:
        return None if left else Outcome(winners=[0], reason="zero")

    def pieces(self, left: int, viewer: int | None) -> Iterator[Piece]:
        yield Grid([[Item(left, "one"), "plain"]])

    def observation(self, left: int, seat: int) -> list[float]:
        return [left / 9]


def a_game_on_the_base_class(rng: random.Random) -> Encodable[int, str]:
    assert_type(playout(Countdown(), rng), int)
    Countdown().apply(9, 1)  # type: ignore[arg-type]
    return Countdown()
