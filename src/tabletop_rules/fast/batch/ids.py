"""The checks on the arrays that a batch is given."""

from typing import Any

import numpy as np

from tabletop_rules._support.wording import brief
from tabletop_rules.errors import IllegalActionError, OptionError, PluginError
from tabletop_rules.fast.batch.games import Games
from tabletop_rules.fast.runtime.compiled import Array, kernel


def id_array(action_ids: Any, size: int) -> Array:
    """Return an array of whole numbers, one for each game, without a check of their range."""
    return _one_for_each_game(action_ids, size, "iu", "action_ids must hold one whole number")


def reset_mask(chosen: Any, size: int) -> Array:
    """Return a new array of bools, one for each game."""
    return _one_for_each_game(chosen, size, "b", "reset_mask must hold one bool").copy()


def _one_for_each_game(values: Any, size: int, kinds: str, demand: str) -> Array:
    wanted = f"{demand} for each of the {size} games"
    if isinstance(values, range) and values[size:]:  # NumPy would spell out one of any length.
        raise OptionError(f"{wanted}, not {brief(values)}.")
    try:
        array = np.asarray(values)
    except (TypeError, ValueError, OverflowError, MemoryError):
        raise OptionError(f"{wanted}, not {brief(values)}.") from None
    if array.shape != (size,):
        raise OptionError(f"{wanted}, but its shape is {array.shape}.")
    if array.dtype.kind not in kinds:
        raise OptionError(f"{wanted}, but its dtype is {array.dtype}.")
    return array


@kernel
def _find_illegal(action_ids: Array, masks: Array, illegal: Array) -> None:
    for index in range(len(action_ids)):
        action = action_ids[index]
        illegal[index] = not (0 <= action < masks.shape[1] and masks[index, action])


def checked_ids(action_ids: Any, masks: Array) -> tuple[Array, Array]:
    """Return a copy of the ids in the form that engines take, and which of them are illegal."""
    ids = id_array(action_ids, len(masks)).astype(np.int64)
    illegal = np.empty(len(masks), np.bool_)
    _find_illegal(ids, masks, illegal)
    return ids, illegal


def legal_ids(games: Games, action_ids: Any, masks: Array) -> Array:
    """Return a copy of the ids in the form that engines take, or refuse the first illegal one."""
    ids, illegal = checked_ids(action_ids, masks)
    if illegal.any():
        index = int(illegal.argmax())
        raise refusal(games, index, int(np.asarray(action_ids)[index]))
    return ids


def refusal(games: Games, index: int, action_id: int) -> IllegalActionError:
    """Return the rule that an id breaks in one game, as the checked engine words it."""
    problem = games.problem
    try:
        problem.game.apply(games.state(index), problem.action(action_id))
    except IllegalActionError as error:
        message = f"Game {index} of the batch cannot play id {action_id}: {error}"
        details = {**error.details, "index": index, "action_id": action_id}
        return IllegalActionError(error.code, message, details)
    raise PluginError(
        f"{brief(problem.game)} accepts id {action_id} in game {index} of the batch, but does not "
        "list it among its actions."
    )
