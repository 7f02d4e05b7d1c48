"""`QwixxExpert`, the strongest multiplayer Qwixx bot."""

import functools
import os
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, cast, final

import attrs

from tabletop_rules._support.files import write_atomically
from tabletop_rules._support.validation import require_rng, whole_number
from tabletop_rules._support.wording import brief, listing
from tabletop_rules.core.generic import require_game, require_waited_for
from tabletop_rules.core.protocols import Game
from tabletop_rules.errors import OptionError, UnsupportedError
from tabletop_rules.players.qwixx.expert import saved
from tabletop_rules.players.qwixx.expert.lookahead import Lookahead
from tabletop_rules.players.qwixx.expert.network import Estimator, Network
from tabletop_rules.players.qwixx.expert.saved import Model, classic_networks, models_of_variants
from tabletop_rules.players.qwixx.expert.sheets.identity import signatures
from tabletop_rules.players.qwixx.expert.sheets.lookahead import SheetLookahead
from tabletop_rules.players.qwixx.expert.sheets.model import SheetModel, judge_for, kinds_of_seats
from tabletop_rules.players.qwixx.heuristic.appraiser import Appraiser, GameKey
from tabletop_rules.players.qwixx.heuristic.reasons import reason_for
from tabletop_rules.players.qwixx.heuristic.weights import AS_TAUGHT
from tabletop_rules.players.ranking import Advice
from tabletop_rules.qwixx import Qwixx, QwixxAction, QwixxState


@final
@attrs.frozen(repr=False)
class QwixxExpert:
    """Maximizes its chance of winning Qwixx, using a small neural network trained by self-play.

    `QwixxExpert()` supports the classic sheet and every shipped sheet variant, for 2 to 8 players
    and either `ending` option. For another layout or other rules, train an expert
    with [`train_qwixx_expert`][tabletop_rules.fast.train_qwixx_expert].

    Examples:
        >>> from tabletop_rules.bots import QwixxExpert
        >>> from tabletop_rules.qwixx import Qwixx, Roll
        >>> game, expert = Qwixx(), QwixxExpert()
        >>> state = game.apply(game.initial_state(), Roll((1, 1), 2, 6, 3, 3))
        >>> best = expert.rank(game, state, 0)[0]
        >>> print(best.action, best.reason)
        R2 skips nothing; then R3
        >>> round(expert.win_chance(game, state, 0), 1)
        0.6
    """

    # `None` means the shipped networks, which are loaded on first use.
    _networks: tuple[Model, ...] | None = attrs.field(default=None, init=False)

    def __repr__(self) -> str:
        if self._networks is None:
            return "QwixxExpert()"
        return f"<QwixxExpert for {_players_known(self._networks)} on its own layout>"

    def choose(
        self, game: Game[Any, Any], state: QwixxState, seat: int, rng: random.Random
    ) -> QwixxAction:
        """Return the action with the best chance of winning. The result does not depend on `rng`.

        Raises:
            UnsupportedError: The expert was not trained for this game.
            IllegalActionError: The game is not waiting for this seat.
        """
        require_rng(rng)
        lookahead = _lookahead(model_for(self, game), game)
        require_waited_for(game, state, seat)
        return lookahead.best_plan(state, seat).actions[0]

    def rank(self, game: Game[Any, Any], state: QwixxState, seat: int) -> list[Advice]:
        """Return `Advice` for each legal action, best first. Costs are in win probability.

        Raises:
            UnsupportedError: The expert was not trained for this game.
            IllegalActionError: The game is not waiting for this seat.
        """
        lookahead = _lookahead(model_for(self, game), game)
        require_waited_for(game, state, seat)
        plans = lookahead.plans(state, seat)
        appraiser = Appraiser(cast(Qwixx, game), seat, (0,) * game.players, AS_TAUGHT, decides=True)
        return [
            Advice(
                action=plan.actions[0],
                cost=min(max(plans[0].value - plan.value, 0.0), 1.0),
                reason=reason_for(appraiser, state, plan),
            )
            for plan in plans
        ]

    def win_chance(self, game: Game[Any, Any], state: QwixxState, seat: int) -> float:
        """Return `seat`'s win probability in any state, assuming that everyone plays like this bot.

        Tied winners split the win equally, so the probabilities of all seats add up to 1.

        Raises:
            UnsupportedError: The expert was not trained for this game.
            OptionError: The game has no such seat.
            InvalidStateError: `state` does not belong to `game`.
        """
        model = model_for(self, game)
        seat = whole_number("seat", seat, 0, game.players - 1)
        game.outcome(state)  # Raises InvalidStateError for another game's state.
        return _chances(model, GameKey(cast(Qwixx, game)), state)[seat]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the expert's networks to a JSON file, atomically."""
        write_atomically(_path(path), saved.write(networks_of(self)))

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "QwixxExpert":
        """Read an expert that `save` wrote.

        Raises:
            OptionError: The file is not a saved expert, or is damaged.
            OSError: The file cannot be read.
        """
        content = _path(path).read_bytes()
        try:
            return expert_of(saved.read(content))
        except OptionError as error:
            raise OptionError(f"{path} is not a saved QwixxExpert: {error}") from None


def expert_of(networks: Sequence[Model]) -> QwixxExpert:
    """Return an expert with these networks."""
    expert = QwixxExpert()
    object.__setattr__(expert, "_networks", tuple(networks))
    return expert


def networks_of(expert: QwixxExpert) -> tuple[Model, ...]:
    """Return all of an expert's networks."""
    return tuple(_networks(expert))


def _networks(expert: QwixxExpert) -> Iterator[Model]:
    """Yield an expert's networks lazily, so that variants' files are read only if needed."""
    if own := expert._networks:  # noqa: SLF001 (this module's own class)
        yield from own
    else:
        yield from classic_networks()
        yield from models_of_variants()


def model_for(expert: QwixxExpert, game: Game[Any, Any]) -> Model:
    """Return the expert's model for `game`, or raise `UnsupportedError` with the reason."""
    require_game(game)
    if not isinstance(game, Qwixx):
        raise _cannot_play(game, "it is not a single game of Qwixx")
    return _model_for(expert, GameKey(game))


@functools.lru_cache(maxsize=16)
def _model_for(expert: QwixxExpert, key: GameKey) -> Model:
    game = key.game
    if game.players == 1:
        why = "it plays to beat rivals; for solitaire, try fast.solve_qwixx or QwixxBot"
        raise _cannot_play(game, why)
    rules, known = set(signatures(game)), []
    for model in _networks(expert):
        if model.layout != game.layout:
            continue
        if game.players in model.players and _knows_the_rules(model, game):
            return model
        if rules <= set(model.rules if isinstance(model, SheetModel) else [""]):
            known.append(model)
    if any(game.players in model.players for model in known):
        why = "the rules have changed since it was trained; train it again"
        raise _cannot_play(game, why)
    if known:
        raise _cannot_play(game, f"it has learned this layout only for {_players_known(known)}")
    why = f"it has not learned {'these rules' if game.rules else 'this layout'}"
    raise _cannot_play(game, f"{why}; try QwixxBot, or train one with fast.train_qwixx_expert")


def _knows_the_rules(model: Model, game: Qwixx) -> bool:
    if isinstance(model, Network):
        return not any(signatures(game))
    return kinds_of_seats(model, game) is not None


def network_for(expert: QwixxExpert, game: Game[Any, Any]) -> Network:
    """Like `model_for`, but raise `UnsupportedError` for a `SheetModel`, which cannot compile."""
    if not isinstance(model := model_for(expert, game), Network):
        raise UnsupportedError(
            f"This QwixxExpert plays {brief(game)} only in Python; use run_match, or train one "
            "that compiles with fast.train_qwixx_expert."
        )
    return model


def _cannot_play(game: object, why: str) -> UnsupportedError:
    return UnsupportedError(f"QwixxExpert cannot play {brief(game)}: {why}.")


def _players_known(networks: Sequence[Model]) -> str:
    return f"{listing(sorted({size for each in networks for size in each.players}))} players"


def _path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise OptionError(f"path must be a text or a Path, not {brief(path)}.")
    return Path(path)


_estimator = functools.lru_cache(maxsize=8)(Estimator)


def _lookahead(model: Model, game: Any) -> Lookahead | SheetLookahead:
    if isinstance(model, Network):
        return Lookahead(game, _estimator(model))
    return SheetLookahead(game, judge_for(model, game))


@functools.lru_cache(maxsize=8)
def _chances(model: Model, key: GameKey, state: QwixxState) -> list[float]:
    """Return every seat's win probability. Cached, since callers ask for one seat at a time."""
    return _lookahead(model, key.game).chances(state)
