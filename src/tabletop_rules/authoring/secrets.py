"""Hidden information."""

import random
from abc import abstractmethod
from typing import final

from tabletop_rules._support.validation import whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.authoring.game import A, BaseGame, S
from tabletop_rules.errors import OptionError


class WithSecrets(BaseGame[S, A]):
    """Adds `Concealed` and `Retractable`. Write `redealt`, and show each viewer only its part."""

    @abstractmethod
    def redealt(self, state: S, seat: int, rng: random.Random, /) -> S:
        """Draw anew all that a seat cannot know, from `rng` and from what it does know."""

    def shows_nothing(self, state: S, seat: int, action: A, viewer: int, /) -> bool:
        """Return whether `viewer` learns nothing hidden when `seat` plays a legal action.

        A table lets a seat undo only such plays. By default there are none. Answer from what
        `viewer` knows, and `check_game` will test each play for which you return `True`.
        """
        return False

    @final
    def redeal(self, state: S, seat: int, rng: random.Random, /) -> S:
        """Return a state that a seat cannot tell from this one.

        Raises:
            OptionError: There is no such seat, or `rng` is not a `random.Random`.
        """
        seat = whole_number("seat", seat, 0, self.players - 1)
        if not hasattr(rng, "shuffle"):
            raise OptionError(f"rng must be a random.Random, not {brief(rng)}.")
        self._require_own_state(state)
        return self.redealt(state, seat, rng)
