"""Finds forced wins, losses and draws in any game, so that they can override an estimate."""

import contextlib
import math
from collections.abc import Sequence
from typing import Any

from tabletop_rules.core.generic import actions_for, apply_for, count_of, payoff, traits_of
from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.players.basic import Budget
from tabletop_rules.players.ranking import Advice, joined
from tabletop_rules.rule_parts.values import Note

_MAX_DEPTH = 40
_MAX_OPTIONS = 500
_CACHE_SIZE = 200_000
# The positions to visit from each position of a game, and again before a large cost is charged.
_FIRST_LOOK, _SECOND_LOOK = 8_000, 100_000
_LARGE_COST = 0.08


class _OutOfBudgetError(Exception):
    pass


class Prover:
    """Proves limits on each team's share of the win, in a game without hidden information.

    A proof never reaches past a chance move. Proofs are cached, so the positions of one game help
    each other.
    """

    def __init__(self, game: Any) -> None:
        self._game, self._teams = game, traits_of(game).teams
        self._searches = [_TeamSearch(game, team, self._teams) for team in self._teams]

    def look(self, state: Any, *, again: bool = False) -> None:
        """Search ever deeper from `state`, until its result is known or the budget is spent."""
        budget = Budget(_SECOND_LOOK if again else _FIRST_LOOK, None)
        with contextlib.suppress(_OutOfBudgetError):
            for depth in range(_MAX_DEPTH):
                results = [search.guarantee(state, depth, budget) for search in self._searches]
                is_decided = sum(share for share, _ in results) >= 1
                if is_decided or all(reach == math.inf for _, reach in results):
                    return

    def prospects(self, state: Any, estimates: Sequence[float]) -> tuple[float, ...]:
        """Return each seat's estimated chance, moved inside the limits that are proven."""
        chances = [self._within_limits(state, seat, each) for seat, each in enumerate(estimates)]
        if chances == list(estimates) or len(self._teams) == 1:
            return tuple(chances)
        total = sum(chances[team[0]] for team in self._teams)
        return tuple(chance / total for chance in chances)

    def rank(
        self, state: Any, seat: int, ranked: Sequence[Advice], chance: float, chosen: Any
    ) -> list[Advice]:
        """Correct an advisor's ranking of a seat's options by what can be proven.

        Args:
            state: The position, which `look` has searched.
            seat: The seat that chooses.
            ranked: The advisor's options, best first.
            chance: The advisor's estimate of the seat's chance with the best option.
            chosen: The option that the seat played.
        """
        after = {each.action: apply_for(self._game, state, seat, each.action) for each in ranked}
        top = max(chance, *(each.cost for each in ranked))

        def chances() -> dict[Any, float]:
            most = self._limits(state, seat)[1]
            return {
                each.action: min(
                    self._within_limits(after[each.action], seat, top - each.cost), most
                )
                for each in ranked
            }

        # The chosen move may win more slowly than the best one, or every move may lose.
        for position in (after[chosen], state):
            if max((found := chances()).values()) - found[chosen] >= _LARGE_COST:
                self.look(position, again=True)
        # Do not recommend a move without checking that it is no forced loss.
        checked = {chosen}
        while (best := max(found := chances(), key=found.__getitem__)) not in checked:
            if found[best] - found[chosen] < _LARGE_COST:
                break
            checked.add(best)
            self.look(after[best])
        corrected = (
            Advice(each.action, found[best] - found[each.action], self._reason(each, after, seat))
            for each in ranked
        )
        return sorted(corrected, key=lambda each: each.cost)

    def _reason(self, advice: Advice, after: dict[Any, Any], seat: int) -> str:
        reason = Note(advice.reason, advice.code, advice.facts)
        if self._limits(after[advice.action], seat)[0] < 1 or "wins" in reason:
            return reason
        return joined([Note("wins by force", "wins", {"moves": None}), reason])

    def _within_limits(self, state: Any, seat: int, chance: float) -> float:
        least, most = self._limits(state, seat)
        return min(max(chance, least), most)

    def _limits(self, state: Any, seat: int) -> tuple[float, float]:
        """Return the least and the most that `seat`'s team can get, as far as is proven so far."""
        proven = {search.team: search.proven(state) for search in self._searches}
        others = sum(share for team, share in proven.items() if seat not in team)
        return sum(proven.values()) - others, 1 - others


class _TeamSearch:
    """Searches for the share of the win that one team can get, whatever the others do."""

    def __init__(self, game: Any, team: tuple[int, ...], teams: Sequence[Sequence[int]]) -> None:
        self.team, self._game, self._teams = team, game, teams
        # For each state: the share proven, the depth searched, and the index of the best action.
        self._known: dict[Any, tuple[float, float, int]] = {}

    def proven(self, state: Any) -> float:
        """Return the share that is proven for `state` so far, without searching."""
        return self.guarantee(state, 0, Budget(1, None))[0]

    def guarantee(self, state: Any, depth: int, budget: Budget) -> tuple[float, float]:
        """Return the share that the team can force within `depth` moves, and the depth searched.

        The depth searched is infinite if no deeper search could prove more.
        """
        game = self._game
        if (actor := game.to_act(state)) is None:
            return payoff(game.outcome(state), self.team[0], self._teams), math.inf
        if actor is CHANCE:
            return 0.0, math.inf
        proven, searched, first = self._known.get(state, (0.0, 0, 0))
        if searched >= depth:
            return proven, searched
        actions = actions_for(game, state, actor)
        if count_of(actions) > _MAX_OPTIONS:
            return 0.0, math.inf

        is_ours = actor in self.team
        best, best_index, reach = 0.0 if is_ours else math.inf, first, math.inf
        for index in (*range(first, len(actions)), *range(first)):
            if not budget.spend(1):
                raise _OutOfBudgetError
            after = apply_for(game, state, actor, actions[index])
            share, below = self.guarantee(after, depth - 1, budget)
            reach = min(reach, below + 1)
            if share > best if is_ours else share < best:
                best, best_index = share, index
            if best == (1 if is_ours else 0):  # No other action can be better for the actor.
                reach = below + 1
                break
        if len(self._known) >= _CACHE_SIZE:
            self._known = {key: entry for key, entry in self._known.items() if entry[0]}
        best = max(best, proven)
        self._known[state] = best, reach, best_index
        return best, reach
