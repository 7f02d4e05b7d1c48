"""The weights that `QwixxBot` gives to its four strategies."""

import numbers
from collections.abc import Iterator, Mapping

import attrs

from tabletop_rules._support.wording import brief, listing
from tabletop_rules.errors import OptionError

STRATEGIES = ("race_to_lock", "many_crosses", "avoid_gaps", "likely_sums")
_MAX_WEIGHT = 10  # Much larger weights would let score estimates outweigh the bonus for a win.


@attrs.frozen(eq=False, repr=False)
class Weights(Mapping[str, float]):
    """A read-only mapping from each strategy's name to its weight."""

    race_to_lock: float = 1.0
    many_crosses: float = 1.0
    avoid_gaps: float = 1.0
    likely_sums: float = 1.0

    def __getitem__(self, strategy: str) -> float:
        if strategy not in STRATEGIES:
            raise KeyError(strategy)
        return float(getattr(self, strategy))

    def __iter__(self) -> Iterator[str]:
        return iter(STRATEGIES)

    def __len__(self) -> int:
        return len(STRATEGIES)

    def __hash__(self) -> int:
        return hash((self.race_to_lock, self.many_crosses, self.avoid_gaps, self.likely_sums))

    def __repr__(self) -> str:
        return repr(dict(self))

    def changed(self) -> dict[str, float]:
        """Return the weights that are not 1."""
        return {strategy: weight for strategy, weight in self.items() if weight != 1}


AS_TAUGHT = Weights()


def weights_from(given: Mapping[str, float] | None) -> Weights:
    """Validate a user's weights, or raise `OptionError`. Omitted strategies get weight 1."""
    if given is None:
        return AS_TAUGHT
    if not isinstance(given, Mapping):
        raise OptionError(
            f"weights must be a dict such as {{'avoid_gaps': 2}}, not {brief(given)}."
        )
    return Weights(**{strategy: _checked(strategy, weight) for strategy, weight in given.items()})


def _checked(strategy: object, weight: object) -> float:
    if strategy not in STRATEGIES:
        known = listing(map(repr, STRATEGIES), "and")
        raise OptionError(f"{brief(strategy)} is not a strategy; weights takes {known}.")
    if isinstance(weight, numbers.Real) and not isinstance(weight, bool):
        is_in_range = weight <= _MAX_WEIGHT and not weight < 0  # NaN fails the first test.
        if is_in_range:
            return float(weight)
    raise OptionError(
        f"The weight of {strategy} must be a number from 0 to {_MAX_WEIGHT}, not {brief(weight)}."
    )
