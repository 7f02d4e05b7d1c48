"""The adapters' entry points. Each imports its library only when it is called."""

import copy
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

import attrs

from tabletop_rules._support.extras import require
from tabletop_rules._support.validation import whole_number
from tabletop_rules.adapters.common import GYMNASIUM_METADATA, is_plain_data
from tabletop_rules.core.learning import LearningProblem
from tabletop_rules.core.protocols import Game
from tabletop_rules.players.basic import BotLike

if TYPE_CHECKING:
    import pettingzoo
    import pyspiel
    from gymnasium.vector import AutoresetMode

    from tabletop_rules.adapters.interfaces import SeatEnv, SeatEnvs


def pettingzoo_env(
    game: Game[Any, Any] | str,
    options: Mapping[str, Any] | None = None,
    *,
    max_moves: int = 1000,
    reward: Literal["win", "score"] | None = None,
    render_mode: Literal["ansi", "human", "rgb_array"] | None = None,
    max_cycles: int | None = None,
) -> "pettingzoo.AECEnv[str, Any, Any]":
    """Return a PettingZoo AEC environment, with an agent `player_N` for each seat.

    It rolls its own dice. An observation holds `"observation"` and `"action_mask"`, and an illegal
    action raises `IllegalActionError`. `env.game` and `env.game_state` give the game behind it.
    `env.reset(options={"start": start})` starts from a state, or from its stored form.
    `env.state()` is every seat's observation, end to end, in `env.state_space`.

    In a `Concealed` game, `render` shows only what is public. `game_state` and `state()` hold every
    hand, so keep them from the agents' policies.

    Args:
        game: A game's name, or a game object.
        options: The options of a named game.
        max_moves: The seats' actions, without rolls, after which an episode is truncated.
        reward: At the end, `"win"` pays 1, 0 or -1 and `"score"` pays the score. The default is
            `"score"` for one player with scores, and otherwise `"win"`.
        render_mode: `"ansi"` returns text, and `"human"` prints it. `"rgb_array"` returns the
            game's picture as pixels; it needs an `SvgDrawable` game and the `render` extra.
        max_cycles: A limit in PettingZoo's unit, of one action for each agent. The episode is
            truncated at this or at `max_moves`, whichever comes first.

    Raises:
        UnsupportedError: The game is not `Encodable`, or has no scores to reward.
        OptionError: An argument is of the wrong type or out of range.

    Examples:
        >>> from tabletop_rules.adapters import pettingzoo_env
        >>> env = pettingzoo_env("quixo")
        >>> env.reset(seed=1)
        >>> int(env.observe("player_0")["action_mask"].sum())
        44
    """
    require("rl", "pettingzoo", "gymnasium")
    from tabletop_rules.adapters.aec import AecEnv

    problem = LearningProblem.from_arguments(game, options, max_moves, reward)
    if max_cycles is not None:
        moves = whole_number("max_cycles", max_cycles, 1) * problem.game.players
        problem = attrs.evolve(problem, max_moves=min(problem.max_moves, moves))
    return AecEnv(problem, render_mode)


def gymnasium_env(
    game: Game[Any, Any] | str,
    options: Mapping[str, Any] | None = None,
    *,
    max_moves: int = 1000,
    reward: Literal["win", "score"] | None = None,
    render_mode: Literal["ansi", "human", "rgb_array"] | None = None,
    seat: int = 0,
    opponents: BotLike | Sequence[BotLike] | None = None,
    on_illegal: Literal["end", "raise"] = "end",
) -> "SeatEnv | Any":
    """Return a Gymnasium environment in which you play one seat and bots play the others.

    `env.action_masks()` and `info["action_mask"]` give the legal actions. `env.game` and
    `env.game_state` give the game behind it. `env.reset(options={"start": start})` starts from a
    state, or from its stored form.

    In a `Concealed` game, `render` shows what your seat sees, and the bots get redealt states.
    `game_state` is the host's: it holds every hand, so keep it from the agent.

    Args:
        game: A game's name, or a game object.
        options: The options of a named game.
        max_moves: As for `pettingzoo_env`. The bots' actions count.
        reward: As for `pettingzoo_env`.
        render_mode: As for `pettingzoo_env`.
        seat: Your seat.
        opponents: One bot for all other seats, or one for each in seat order. By default,
            `RandomBot`. A function of `(game, state, seat, rng)` is a bot too.
        on_illegal: `"end"` ends the episode with the lowest possible reward, and says why in
            `info["illegal"]`. `"raise"` raises `IllegalActionError` and changes nothing.
            A value outside the action space always raises.

    Raises:
        UnsupportedError: The game is not `Encodable`, or has no scores to reward.
        OptionError: An argument is of the wrong type or out of range.

    Examples:
        >>> from tabletop_rules.adapters import gymnasium_env
        >>> from tabletop_rules.bots import QwixxBot
        >>> env = gymnasium_env("qwixx", {"players": 3}, seat=1, opponents=QwixxBot())
        >>> observation, info = env.reset(seed=1)
        >>> observation.shape, env.action_space
        ((186,), Discrete(45))
    """
    require("rl", "gymnasium")
    from tabletop_rules.adapters.single_seat import SingleSeatEnv

    problem = LearningProblem.from_arguments(game, options, max_moves, reward)
    named = None
    if is_plain_data(game, options):
        named = {"game": game, "options": copy.deepcopy(dict(options or {}))}
    return SingleSeatEnv(problem, seat, opponents, on_illegal, render_mode, named)


# gymnasium.make reads this from an entry point, to offer "ansi_list" and "rgb_array_list".
gymnasium_env.metadata = GYMNASIUM_METADATA  # type: ignore[attr-defined]


def vector_env(
    game: Game[Any, Any] | str,
    options: Mapping[str, Any] | None = None,
    *,
    num_envs: int,
    max_moves: int = 1000,
    reward: Literal["win", "score"] | None = None,
    render_mode: Literal["ansi", "human", "rgb_array"] | None = None,
    seat: int = 0,
    opponents: BotLike | Sequence[BotLike] | None = None,
    on_illegal: Literal["end", "raise"] = "end",
    autoreset_mode: "AutoresetMode | Literal['NextStep', 'SameStep', 'Disabled']" = "NextStep",
    threads: int = 1,
    max_episode_steps: int | None = None,
) -> "SeatEnvs | Any":
    """Return a Gymnasium `VectorEnv` of many `gymnasium_env` games that are stepped in one call.

    It needs the `rl` and `fast` extras. It is compiled if `fast.playouts` takes the game, and
    each opponent is a `RandomBot` or a `QwixxBot`. Otherwise, as against a `QwixxExpert`, it runs
    through the checked engine. After `reset`, `env.compiled` and `env.why_not_compiled` say which.

    `env.action_masks()` and `info["action_mask"]` give each game's legal actions, and
    `env.game_state(index)` gives its state, with every hand. A game that has just ended has
    already been replaced there, but `render` draws its end for as long as the observation shows it.

    `reset` takes one seed for all the games. `options={"start": start}` begins every episode
    there until the next full reset, in the checked engine. `options={"reset_mask": bools}` resets
    only some games.

    Args:
        game: A game's name, or a game object.
        options: The options of a named game.
        num_envs: How many games.
        max_moves: As for `gymnasium_env`.
        reward: As for `gymnasium_env`.
        render_mode: As for `gymnasium_env`. `render` returns a tuple, with an item for each game.
        seat: Your seat in every game.
        opponents: As for `gymnasium_env`. The games share the same bots.
        on_illegal: As for `gymnasium_env`. An error names the game's index, and no game changes.
        autoreset_mode: With `"NextStep"`, the step that ends a game returns its last observation
            and a mask of ones, and the next ignores that game's action and begins anew. With
            `"SameStep"`, it begins anew at once, the last observation is in `info["final_obs"]`,
            and `"illegal"` is in `info["final_info"]`. With `"Disabled"`, it returns its last
            observation and a mask of zeros, and `step` refuses until that game is reset.
        threads: How many threads share compiled work. A seed gives the same games with any number.
        max_episode_steps: Your own steps after which an episode is truncated, as by Gymnasium's
            `TimeLimit`. `gymnasium.make_vec` passes the limit of a registered id here.

    Raises:
        UnsupportedError: The game is not `Encodable`, or has no scores to reward.
        OptionError: An argument is of the wrong type or out of range, or so many games do not fit
            in memory.

    Examples:
        >>> from tabletop_rules.adapters import vector_env
        >>> env = vector_env("qwixx", num_envs=64)
        >>> observations, info = env.reset(seed=1)
        >>> observations.shape, info["action_mask"].shape
        ((64, 139), (64, 45))
    """
    require("rl", "gymnasium")
    require("fast", "numba")
    from tabletop_rules.adapters.vector import SeatVectorEnv

    return SeatVectorEnv(
        LearningProblem.from_arguments(game, options, max_moves, reward),
        num_envs=num_envs,
        seat=seat,
        opponents=opponents,
        on_illegal=on_illegal,
        render_mode=render_mode,
        autoreset_mode=autoreset_mode,
        threads=threads,
        max_episode_steps=max_episode_steps,
    )


def openspiel_game(
    game: Game[Any, Any] | str,
    options: Mapping[str, Any] | None = None,
    *,
    max_moves: int = 1000,
    reward: Literal["win", "score"] | None = None,
) -> "pyspiel.Game":
    """Return a sequential OpenSpiel game, in which a roll is a run of small chance nodes.

    A state's `game_state` is the state behind it. `new_initial_state(start)` starts from a state,
    its stored form, or that as JSON text. The arguments are those of `pettingzoo_env`. An
    information state is text only: `information_state_tensor` raises `UnsupportedError`.

    A `Concealed` game has imperfect information, and its states have `resample_from_infostate`.
    `game_state` and `history()` are the host's: they give away every hand.

    Raises:
        UnsupportedError: The game is not `Encodable`, or has no scores to reward.
        OptionError: An argument is of the wrong type or out of range.

    Examples:
        >>> from tabletop_rules.adapters import openspiel_game
        >>> state = openspiel_game("qwixx").new_initial_state()
        >>> state.is_chance_node(), len(state.chance_outcomes())
        (True, 36)
    """
    require("openspiel", "pyspiel", "numpy")
    from tabletop_rules.adapters.spiel import game_for

    return game_for(LearningProblem.from_arguments(game, options, max_moves, reward), game, options)
