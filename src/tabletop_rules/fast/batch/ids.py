"""Validates the action ids and reset masks that callers pass to a batch."""

from typing import Any

import numpy as np

from tabletop_rules._support.wording import brief
from tabletop_rules.errors import IllegalActionError, OptionError, PluginError
from tabletop_rules.fast.batch.games import Games
from tabletop_rules.fast.runtime.compiled import Array, kernel


def id_array(action_ids: Any, size: int) -> Array:
    """Return `action_ids` as an array of `size` integers. Their range is not checked."""
    return _per_game_array(action_ids, size, "iu", "action_ids must hold one whole number")


def reset_mask(chosen: Any, size: int) -> Array:
    """Return a copy of `chosen` as an array of `size` bools, or raise `OptionError`."""
    return _per_game_array(chosen, size, "b", "reset_mask must hold one bool").copy()


def _per_game_array(values: Any, size: int, kinds: str, requirement: str) -> Array:
    wanted = f"{requirement} for each of the {size} games"
    if isinstance(values, range) and values[size:]:  # NumPy would expand even a huge range.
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


def flag_illegal_ids(action_ids: Any, masks: Array) -> tuple[Array, Array]:
    """Return an int64 copy of `action_ids`, and a bool array that is true for each illegal id."""
    ids = id_array(action_ids, len(masks)).astype(np.int64)
    illegal = np.empty(len(masks), np.bool_)
    _find_illegal(ids, masks, illegal)
    return ids, illegal


def legal_ids(games: Games, action_ids: Any, masks: Array) -> Array:
    """Return an int64 copy of `action_ids`. Raise `IllegalActionError` if any id is illegal."""
    ids, illegal = flag_illegal_ids(action_ids, masks)
    if illegal.any():
        index = int(illegal.argmax())
        raise illegal_id_error(games, index, int(np.asarray(action_ids)[index]))
    return ids


def illegal_id_error(games: Games, index: int, action_id: int) -> IllegalActionError:
    """Return the error for an illegal id in game `index`, found by trying it with `game.apply`.

    Raises:
        PluginError: `game.apply` accepts the action, although the game does not list it as legal.
    """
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
