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

    The environment rolls the dice itself. An observation is a dict of `"observation"` and
    `"action_mask"`, and an illegal action raises `IllegalActionError`. `env.game` and
    `env.game_state` are the underlying game and state. `env.reset(options={"start": start})` starts
    from a state, or from its `dump_state` data. `env.state()` concatenates all seats' observations,
    and lies in `env.state_space`.

    In a `Concealed` game, `render` shows only public information. `game_state` and `state()` reveal
    every hand, so do not pass them to the agents' policies.

    Args:
        game: A game's name, or a game object.
        options: The game's options, if `game` is a name.
        max_moves: The number of actions, not counting rolls, after which an episode is truncated.
        reward: The reward at the end of the game: 1, 0 or -1 for `"win"`, or the final score for
            `"score"`. The default is `"score"` for solitaire with scores, and otherwise `"win"`.
        render_mode: `"ansi"` returns text, and `"human"` prints it. `"rgb_array"` returns the
            game's picture as pixels; it needs an `SvgDrawable` game and the `render` extra.
        max_cycles: A limit in PettingZoo's cycles, each of which is one action per agent. The
            episode is truncated at this limit or at `max_moves`, whichever comes first.

    Raises:
        UnsupportedError: The game is not `Encodable`, or has no scores for `reward="score"`.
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

    `env.action_masks()` and `info["action_mask"]` mark the legal actions. `env.game` and
    `env.game_state` are the underlying game and state. `env.reset(options={"start": start})` starts
    from a state, or from its `dump_state` data.

    In a `Concealed` game, `render` shows what your seat sees, and each bot gets a state in which
    the cards hidden from it are redealt. `game_state` reveals every hand, so hide it from an agent.

    Args:
        game: A game's name, or a game object.
        options: The game's options, if `game` is a name.
        max_moves: As for `pettingzoo_env`. The bots' actions count toward the limit.
        reward: As for `pettingzoo_env`.
        render_mode: As for `pettingzoo_env`.
        seat: Your seat.
        opponents: One bot for all other seats, or a list of bots in seat order. The default is
            `RandomBot`. A function of `(game, state, seat, rng)` also works as a bot.
        on_illegal: `"end"` ends the episode with the lowest possible reward, and says why in
            `info["illegal"]`. `"raise"` raises `IllegalActionError` and changes nothing.
            A value outside the action space always raises.

    Raises:
        UnsupportedError: The game is not `Encodable`, or has no scores for `reward="score"`.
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

    It needs the `rl` and `fast` extras. The games run in compiled code if `fast.playouts` supports
    the game and each opponent is a `RandomBot` or a `QwixxBot`. Otherwise they run in the Python
    engine. After `reset`, `env.compiled` and `env.why_not_compiled` tell you which is in use.

    `env.action_masks()` and `info["action_mask"]` mark each game's legal actions.
    `env.game_state(index)` returns a game's state, with every hand. Once a game ends, that is the
    next game's state, but `render` draws the final position as long as the observation shows it.

    `reset` takes one seed for all the games. With `options={"start": start}`, every episode begins
    from that state until the next full reset, and runs in the Python engine.
    `options={"reset_mask": bools}` resets only the marked games.

    Args:
        game: A game's name, or a game object.
        options: The game's options, if `game` is a name.
        num_envs: The number of games that run at once.
        max_moves: As for `gymnasium_env`.
        reward: As for `gymnasium_env`.
        render_mode: As for `gymnasium_env`. `render` returns a tuple, with an item for each game.
        seat: Your seat in every game.
        opponents: As for `gymnasium_env`. The games share the same bots.
        on_illegal: As for `gymnasium_env`. An error names the game's index, and no game changes.
        autoreset_mode: When a finished game restarts. With `"NextStep"`, its last step returns the
            final observation and a mask of ones, and the next step ignores its action and restarts
            it. With `"SameStep"`, it restarts at once, the final observation is in
            `info["final_obs"]`, and `"illegal"` is in `info["final_info"]`. With `"Disabled"`, its
            last step returns the final observation and a mask of zeros, and `step` raises
            `IllegalActionError` until you reset that game.
        threads: The number of threads for compiled code. It does not affect the results.
        max_episode_steps: Truncates an episode after this many of your steps, like Gymnasium's
            `TimeLimit`. `gymnasium.make_vec` passes the limit of a registered id here.

    Raises:
        UnsupportedError: The game is not `Encodable`, or has no scores for `reward="score"`.
        OptionError: An argument is of the wrong type or out of range, or `num_envs` games do not
            fit in memory.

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
    """Return a sequential OpenSpiel game, in which each roll is split into small chance nodes.

    The arguments are as for `pettingzoo_env`. `state.game_state` is the underlying state.
    `new_initial_state(start)` accepts a state, its `dump_state` data, or that data as JSON text.
    Information states are text only: `information_state_tensor` raises `UnsupportedError`.

    A `Concealed` game has imperfect information, and its states have `resample_from_infostate`.
    `game_state` and `history()` reveal every hand, so do not pass them to an agent.

    Raises:
        UnsupportedError: The game is not `Encodable`, or has no scores for `reward="score"`.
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
