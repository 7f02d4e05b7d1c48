"""The OpenSpiel game and state classes. Importing this module registers the game."""

import collections
import functools
import json
import math
import random
import secrets
import weakref
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NoReturn, cast

import attrs
import pyspiel

from tabletop_rules._support.validation import action_id, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.adapters.common import is_plain_data, text_for
from tabletop_rules.adapters.observers import ConcealedObserver, Memory, OpenObserver
from tabletop_rules.authoring import Dice, Weighted
from tabletop_rules.core.generic import count_of, distinct, has_secrets, traits_of
from tabletop_rules.core.learning import LearningProblem
from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.core.registry import canonical_name
from tabletop_rules.core.turns import Actor, game_over_error
from tabletop_rules.errors import InvalidStateError, OptionError, UnsupportedError

_NAME = "python_tabletop_rules"
_SMALL_NODE = 36  # The preferred limit on a chance node's outcomes. Two six-sided dice fit.
_LARGEST_NODE = 1024
_NODES_PER_MOVE = 16
_NODES_PER_DEAL = 1024  # Cards may be dealt one by one before the first move.
# OpenSpiel sums the limits on moves and on chance nodes in a 32-bit int, so each gets half of it.
_MAX_LENGTH = 2**30 - 1
# OpenSpiel's game string can hold only scalars, so the options are hex-encoded JSON. The "x" prefix
# stops OpenSpiel from parsing the hex as a number.
_PARAMETERS = {"game": "qwixx", "options": "x", "max_moves": 1000, "reward": "win"}
# A game passed as an object gets a random name with this prefix, its key in the dict below.
_OBJECT = "object-"
_problems_of_objects: weakref.WeakValueDictionary[str, LearningProblem] = (
    weakref.WeakValueDictionary()
)


def _game_type(players: range, zero_sum: bool, dice: bool, concealed: bool = False) -> Any:
    kind = pyspiel.GameType
    known = kind.Information
    return kind(
        short_name=_NAME,
        long_name="A game of tabletop-rules",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC if dice else kind.ChanceMode.DETERMINISTIC,
        information=known.IMPERFECT_INFORMATION if concealed else known.PERFECT_INFORMATION,
        utility=kind.Utility.ZERO_SUM if zero_sum else kind.Utility.GENERAL_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=players[-1],
        min_num_players=players[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_PARAMETERS,
    )


@functools.lru_cache(maxsize=256)
def _node_sizes(rolls: int) -> tuple[int, ...]:
    """Split a uniform choice among `rolls` into chance nodes whose sizes multiply to `rolls`."""
    if rolls <= _SMALL_NODE:
        return (rolls,)
    order = (*range(_SMALL_NODE, 1, -1), *range(_SMALL_NODE + 1, _LARGEST_NODE + 1))
    size = next((size for size in order if rolls % size == 0), None)
    if size is None:
        raise UnsupportedError(f"A choice among {rolls} rolls cannot be split into small nodes.")
    return (size,) if size == rolls else (size, *_node_sizes(rolls // size))


def _odds(actions: Sequence[Any]) -> tuple[Sequence[Any], list[Sequence[int]]]:
    """Split chance's actions into nodes. Return the actions, and each node's outcomes' weights.

    The outcomes of the nodes are the digits of an index into the actions returned.
    """
    once = distinct(actions)
    if isinstance(actions, Dice) and once is not actions:
        weights = list(collections.Counter(actions.faces).values())
        return once, [
            weights for face in actions.kept or [None] * actions.number if face is None
        ] or [[1]]
    if isinstance(actions, Weighted | list | tuple) and len(once) <= _LARGEST_NODE:
        if isinstance(actions, Weighted):
            return once, [actions.weights]
        if len(once) < len(actions):
            return once, [list(collections.Counter(actions).values())]
    return actions, [[1] * size for size in _node_sizes(count_of(actions))]


def game_for(problem: LearningProblem, game: object, options: Mapping[str, Any] | None) -> Any:
    """Return the OpenSpiel game, with parameters from which OpenSpiel can recreate it."""
    if is_plain_data(game, options):
        name = canonical_name(game)
        encoded = "x" + json.dumps(dict(options or {}), sort_keys=True).encode().hex()
    else:
        name, encoded = _OBJECT + secrets.token_hex(8), "x"
        _problems_of_objects[name] = problem
    max_moves = min(problem.max_moves, _MAX_LENGTH)
    return SpielGame(
        {"game": name, "options": encoded, "max_moves": max_moves, "reward": problem.reward}
    )


def _decoded_options(encoded: str) -> Any:
    try:
        return json.loads(bytes.fromhex(encoded[1:]) or "{}")
    except (ValueError, RecursionError):
        raise OptionError(
            f"options must be 'x' and then JSON in hex, not {brief(encoded)}. openspiel_game() "
            "takes them as a dict."
        ) from None


def _start_from(problem: LearningProblem, start: object) -> Any:
    """Return the state for `start`: a state, its `dump_state` data, or that data as JSON text."""
    if not isinstance(start, str):
        return problem.checked_start(start)
    try:
        stored = json.loads(start)
    except (ValueError, RecursionError):
        raise InvalidStateError(
            f"A start in text is the JSON of dump_state(), not {brief(start)}."
        ) from None
    return problem.load_state(stored)


def _problem_for(parameters: Mapping[str, Any]) -> LearningProblem:
    name = parameters["game"]
    if not name.startswith(_OBJECT):
        options = _decoded_options(parameters["options"])
        return LearningProblem.from_arguments(
            name, options, parameters["max_moves"], parameters["reward"]
        )
    if problem := _problems_of_objects.get(name):
        return problem
    raise UnsupportedError(
        "This OpenSpiel game was made from a game object that this process no longer has. Make it "
        "from a name to load it elsewhere."
    )


def _raise_no_tensor(*arguments: object, **keywords: object) -> NoReturn:
    """Raise `UnsupportedError`. OpenSpiel's default would silently return an empty list."""
    raise UnsupportedError(
        "An information state grows with the game, so it has no tensor. Use "
        "information_state_string, or observation_tensor for what a seat sees now."
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """An `Encodable` game as an OpenSpiel game. `params` holds the game's name and options."""

    information_state_tensor_shape = information_state_tensor_size = _raise_no_tensor

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        parameters = {**_PARAMETERS, **(params or {})}
        self.problem = problem = _problem_for(parameters)
        game = problem.game
        traits = traits_of(game)
        # Scores need not add up to 0, even where wins and losses do.
        zero_sum = traits.zero_sum and problem.reward == "win"
        low, high = problem.reward_range
        info = pyspiel.GameInfo(
            num_distinct_actions=game.action_count,
            max_chance_outcomes=_LARGEST_NODE if traits.chance else 0,
            num_players=game.players,
            min_utility=low,
            max_utility=high,
            utility_sum=0.0 if zero_sum else None,
            max_game_length=min(problem.max_moves, _MAX_LENGTH),
        )
        players = range(game.players, game.players + 1)
        self.concealed = has_secrets(game)
        super().__init__(
            _game_type(players, zero_sum, traits.chance, self.concealed), info, parameters
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return SpielGame, (self.get_parameters(),)

    def new_initial_state(self, start: object = None) -> "SpielState":
        """Return the initial state, or `start`: a state, its `dump_state` data, or JSON text."""
        return SpielState(self, start)

    def max_chance_nodes_in_history(self) -> int:
        """Return a bound on the number of chance nodes in one game."""
        if not self.max_chance_outcomes():
            return 0
        deal = _NODES_PER_DEAL if self.concealed else 0
        return min(deal + _NODES_PER_MOVE * (self.problem.max_moves + 1), _MAX_LENGTH)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        """Return the object through which OpenSpiel reads a state as a tensor or as text."""
        if params:
            raise UnsupportedError(f"The observer takes no parameters, not {params}.")
        observer = ConcealedObserver if self.concealed else OpenObserver
        return observer(self.problem.game, iig_obs_type)


@attrs.frozen
class _Progress:
    """All of a `SpielState`'s data. It is immutable, so OpenSpiel's clones can share it."""

    problem: LearningProblem
    state: Any
    moves: int = 0
    drawn: tuple[int, ...] = ()  # The outcomes so far of the roll in progress.
    memory: Memory | None = None  # Set only in a `Concealed` game.

    def __deepcopy__(self, memo: object) -> "_Progress":
        return self

    def after(self, actor: Actor, action: Any) -> "_Progress":
        """Return the progress after a seat's action or a whole roll."""
        state = self.problem.game.apply(self.state, action)
        memory = self.memory and self.memory.after(actor, action, state)
        return _Progress(self.problem, state, self.moves + (actor is not CHANCE), memory=memory)

    def odds(self) -> tuple[Sequence[Any], list[Sequence[int]]]:
        """Return the `_odds` of the roll in progress."""
        return _odds(self.problem.game.actions(self.state))


class SpielState(pyspiel.State):  # type: ignore[misc]
    """An OpenSpiel state. It may be partway through the chance nodes of a roll."""

    # A custom start state, as text. The action history alone does not identify it.
    _opening = ""

    information_state_tensor = _raise_no_tensor

    def __init__(self, game: SpielGame, start: object = None) -> None:
        super().__init__(game)
        problem = game.problem
        state = problem.game.initial_state() if start is None else _start_from(problem, start)
        self._progress = _Progress(problem, state, memory=Memory(state) if game.concealed else None)
        if start is not None:
            self._opening = f"{self}\n"

    @property
    def game_state(self) -> Any:
        """The underlying game's state, including any hidden cards."""
        return self._progress.state

    @property
    def memory(self) -> Memory | None:
        """The history as each viewer knows it, or `None` if the game is not `Concealed`."""
        return self._progress.memory

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """Return a state with the cards hidden from `player` redealt, seeded by `sampler()`.

        Its `history()` is empty, and the other seats remember only what was public.
        """
        progress = self._progress
        game: Any = progress.problem.game
        seat = whole_number("player", player, 0, game.players - 1)
        if progress.memory is None:
            return cast(SpielState, self.clone())
        state = game.redeal(progress.state, seat, random.Random(sampler()))
        memory = progress.memory.redealt(game, seat, state)
        # A clone would carry the real deal in its history.
        resampled = SpielState(self.get_game())
        resampled._progress = _Progress(progress.problem, state, progress.moves, memory=memory)
        return resampled

    def history_from_start(self) -> str:
        """Return the custom start state, if any, and the actions since, as text."""
        return f"{self._opening}{self.history_str()}"

    def current_player(self) -> int:
        """Return the seat to act, or OpenSpiel's id for chance or for a finished game."""
        progress = self._progress
        actor = progress.problem.game.to_act(progress.state)
        if actor is None or progress.moves >= progress.problem.max_moves:
            return int(pyspiel.PlayerId.TERMINAL)
        return int(pyspiel.PlayerId.CHANCE) if actor is CHANCE else actor

    def is_terminal(self) -> bool:
        """Return whether the game is over or has been cut off."""
        return any(self._progress.problem.ending(self._progress.state, self._progress.moves))

    def returns(self) -> list[float]:
        """Return each seat's reward, which is 0 until the game is over."""
        return self._progress.problem.rewards(self._progress.state)

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self._progress.problem.legal_ids(self._progress.state))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """Return the outcomes of the next part of the roll, each with its probability."""
        weights = self._progress.odds()[1][len(self._progress.drawn)]
        total = sum(weights)
        return [(outcome, weight / total) for outcome, weight in enumerate(weights)]

    def _apply_action(self, action: int) -> None:
        progress = self._progress
        problem, game = progress.problem, progress.problem.game
        if self.is_terminal():
            raise game_over_error()
        if isinstance(actor := game.to_act(progress.state), int):
            self._progress = progress.after(actor, problem.action(action))
            return
        rolls, nodes = progress.odds()
        sizes = list(map(len, nodes))
        drawn = (*progress.drawn, action_id(action, sizes[len(progress.drawn)]))
        if len(drawn) < len(sizes):
            self._progress = _Progress(
                problem, progress.state, progress.moves, drawn, progress.memory
            )
            return
        index = sum(outcome * math.prod(sizes[node:]) for node, outcome in enumerate(drawn, 1))
        self._progress = progress.after(CHANCE, rolls[index])

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"chance {action}"
        return str(self._progress.problem.action(action))

    def __str__(self) -> str:
        progress = self._progress
        text = text_for(progress.problem.game, progress.state, None)
        if progress.drawn and progress.memory is None:
            return f"{text}\nRolling: {list(progress.drawn)}"
        return text


pyspiel.register_game(_game_type(range(1, 101), zero_sum=False, dice=True), SpielGame)
