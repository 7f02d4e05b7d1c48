"""Hidden information."""

import random
from abc import abstractmethod

from tabletop_rules._support.validation import whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.authoring.declared import hooks_for
from tabletop_rules.authoring.game import A, BaseGame, S
from tabletop_rules.errors import OptionError


class WithSecrets(BaseGame[S, A]):
    """Adds `Concealed`. Write `redealt`, and show each viewer only what it may see."""

    @abstractmethod
    def redealt(self, state: S, seat: int, rng: random.Random, /) -> S:
        """Draw anew all that a seat cannot know, from `rng` and from what it does know."""

    def redeal(self, state: S, seat: int, rng: random.Random, /) -> S:
        """Return a state that a seat cannot tell from this one.

        Raises:
            OptionError: There is no such seat, or `rng` is not a `random.Random`.
        """
        seat = whole_number("seat", seat, 0, self.players - 1)
        if not hasattr(rng, "shuffle"):
            raise OptionError(f"rng must be a random.Random, not {brief(rng)}.")
        return hooks_for(self, state).redealt(state, seat, rng)
