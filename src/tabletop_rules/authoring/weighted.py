"""`Weighted`: chance actions that are not all equally likely."""

import bisect
import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar, final, overload

from tabletop_rules._support.validation import whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.errors import OptionError

A = TypeVar("A")


@final
class Weighted(Sequence[A]):
    """A lazy sequence of chance's actions, in which each is listed as often as its weight.

    Every index is equally likely, so `rng.choice` gives the right odds. Memory use does not depend
    on the weights. Return it from `legal_actions` for `CHANCE`.

    Args:
        weights: Maps each action to a whole number, such as a `collections.Counter` of the cards in
            a deck. An action with a weight of 0 is left out.

    Raises:
        OptionError: `weights` is not a mapping, or a weight is not a whole number of at least 0.

    Examples:
        >>> from tabletop_rules.authoring import Weighted
        >>> list(Weighted({"miss": 3, "hit": 1}))
        ['miss', 'miss', 'miss', 'hit']
    """

    def __init__(self, weights: Mapping[A, int]) -> None:
        if not isinstance(weights, Mapping):
            raise OptionError(f"Weighted takes a dict of actions' weights, not {brief(weights)}.")
        checked = {action: whole_number("A weight", each, 0) for action, each in weights.items()}
        self._weight_of = {action: weight for action, weight in checked.items() if weight}
        self.distinct: Sequence[A] = tuple(self._weight_of)
        """Each action once."""
        self.weights: Sequence[int] = tuple(self._weight_of.values())
        """The weight of each action in `distinct`."""
        self._ends = [0, *itertools.accumulate(self.weights)]

    def __repr__(self) -> str:
        return f"Weighted({self._weight_of})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Weighted):
            return NotImplemented
        return (self.distinct, self.weights) == (other.distinct, other.weights)

    def __hash__(self) -> int:
        return hash(self.distinct)

    def __len__(self) -> int:
        return self._ends[-1]

    @overload
    def __getitem__(self, index: int) -> A: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[A]: ...
    def __getitem__(self, index: int | slice) -> A | Sequence[A]:
        place = range(len(self))[index]
        if isinstance(place, range):
            return [self[each] for each in place]
        return self.distinct[bisect.bisect_right(self._ends, place) - 1]

    def __iter__(self) -> Iterator[A]:
        return itertools.chain.from_iterable(map(itertools.repeat, self.distinct, self.weights))

    def __contains__(self, action: object) -> bool:
        return action in self.distinct

    def count(self, value: Any) -> int:
        """Return an action's weight."""
        return self._weight_of.get(value, 0)
