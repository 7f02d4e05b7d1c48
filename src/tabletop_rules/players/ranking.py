"""`Advice`, and the protocols that reviews and hints use to have a bot rate actions."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, final, runtime_checkable

import attrs

from tabletop_rules.rule_parts.values import Note


@final
@attrs.frozen
class Advice:
    """A bot's rating of one legal action. A bot's `rank` method returns a list of these.

    Attributes:
        action: The action that is rated.
        cost: How much worse this action is than the best action. For an expert bot, it is the
            drop in win probability, from 0 to 1. For `QwixxBot` it is in points, plus 1,000 if the
            action gives up a win or ends the game with a loss.
        reason: A short explanation to show to the player.
        code: A stable name for the first point that `reason` makes, such as `"locks-row"`, from
            which a client can write the reason in another language. Empty if there is none.
        facts: The values that this point mentions, as JSON data. If `reason` makes further points,
            `facts["also"]` lists each as a dict with its own `code` and `facts`.
    """

    action: Any
    cost: float
    reason: str
    code: str = attrs.field(kw_only=True, eq=False, repr=False)
    facts: dict[str, Any] = attrs.field(kw_only=True, eq=False, repr=False)

    @code.default
    def _code_of_reason(self) -> str:
        return self.reason.code if isinstance(self.reason, Note) else ""

    @facts.default
    def _facts_of_reason(self) -> dict[str, Any]:
        return dict(self.reason.facts) if isinstance(self.reason, Note) else {}

    def __attrs_post_init__(self) -> None:
        # The library's bots give a `Note`. Some serializers reject a subclass of `str`.
        if isinstance(self.reason, Note):
            object.__setattr__(self, "reason", str(self.reason))


def joined(reasons: Iterable[str]) -> Note:
    """Join several reasons into one, with the first one's code and the others under `also`."""
    given = [each if isinstance(each, Note) else Note(each) for each in reasons if each]
    points: list[dict[str, Any]] = []
    for each in given:
        facts = dict(each.facts)
        further = facts.pop("also", ())
        points += [{"code": each.code, "facts": facts}, *further]
    first, *also = points or [{"code": "", "facts": {}}]
    return Note("; ".join(given), first["code"], first["facts"] | ({"also": also} if also else {}))


@runtime_checkable
class ChanceAdvisor(Protocol):
    """A bot that rates actions by win probability, such as an expert bot or `QuixoSolution`."""

    def rank(self, game: Any, state: Any, seat: int, /) -> Sequence[Advice]:
        """Return `Advice` for every legal action, best first. Costs are in win probability."""

    def win_chance(self, game: Any, state: Any, seat: int, /) -> float:
        """Return `seat`'s win probability, from 0 to 1. Tied winners split the win equally."""


@runtime_checkable
class ScoreAdvisor(Protocol):
    """A bot that rates solitaire actions by expected final score, such as `QwixxSolution`."""

    def costs(self, state: Any, /) -> dict[Any, float]:
        """Map each legal action to the expected points that it loses, best action first."""

    def expected_score(self, state: Any, /) -> float:
        """Return the expected final score from `state`."""


def percentage(chance: float) -> str:
    """Format a probability as a percentage. Only exactly 0 or 1 is shown as 0% or 100%."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    if chance < 0.001:
        return "<0.1%"
    return ">99.9%" if chance > 0.999 else f"{chance:.1%}"
