"""Monte Carlo tree search, for any game."""

import itertools
import random
from typing import Generic, TypeVar

import attrs

from tabletop_rules._support.validation import plain_int, require_rng, whole_number
from tabletop_rules.core.generic import (
    actions_for,
    apply_for,
    has_secrets,
    random_action,
    require_waited_for,
)
from tabletop_rules.core.play import playout
from tabletop_rules.core.protocols import CHANCE, Chance, Game, Outcome
from tabletop_rules.players.basic import Budget, check_seconds
from tabletop_rules.players.search.ismcts import RedealSearch
from tabletop_rules.players.search.payoffs import Payoffs

S = TypeVar("S")
A = TypeVar("A")


@attrs.frozen(kw_only=True)
class MctsBot:
    """Plays any game, dice and teams included, by Monte Carlo tree search (UCT).

    It plays to be among the winners, or alone for the highest score. In a `Concealed` game it
    searches over redeals, and so uses only what its seat may know, even if given the true state.

    Attributes:
        simulations: The random games played for each decision.
        seconds: CPU time for each decision, in place of `simulations`. Results then vary.
        max_moves: The actions after which a random game counts as a draw.

    Raises:
        OptionError: An argument is of the wrong type or out of range.
    """

    simulations: int = attrs.field(default=300, converter=plain_int)
    seconds: float | None = None
    max_moves: int = attrs.field(default=1000, converter=plain_int)

    def __attrs_post_init__(self) -> None:
        whole_number("simulations", self.simulations, 1)
        whole_number("max_moves", self.max_moves, 1)
        check_seconds(self.seconds)

    def choose(self, game: Game[S, A], state: S, seat: int, rng: random.Random) -> A:
        """Return the action that the search visited most."""
        require_rng(rng)
        require_waited_for(game, state, seat)
        actions = actions_for(game, state, seat)
        if len(actions) == 1:
            return actions[0]
        budget = Budget(self.simulations, self.seconds)
        if has_secrets(game):
            best: A = RedealSearch(game, state, seat, rng, self.max_moves).best_action(budget)
            return best
        if game.players > 1:
            for action in actions:
                outcome = game.outcome(apply_for(game, state, seat, action))
                if outcome is not None and seat in outcome.winners:
                    return action
        search = _Search(game, rng, self.max_moves)
        root: _Node[S, A] = _Node(state, seat)
        search.simulate(root)
        while budget.spend(1):
            search.simulate(root)
        return max(root.children, key=lambda a: (root.children[a].visits, root.children[a].total))


@attrs.define
class _Node(Generic[S, A]):
    state: S
    actor: int | Chance | None
    untried: list[A] | None = None
    children: "dict[A, _Node[S, A]]" = attrs.Factory(dict)
    visits: int = 0
    total: float = 0.0  # The rewards of the seat whose action led here.


class _Search(Generic[S, A]):
    def __init__(self, game: Game[S, A], rng: random.Random, max_moves: int) -> None:
        self._game, self._rng, self._max_moves = game, rng, max_moves
        self._payoffs = Payoffs(game.players)

    def simulate(self, root: _Node[S, A]) -> None:
        """Walk down to a new node, play on from it, and credit the result along the way."""
        path = [root]
        while path[-1].actor is not None and (path[-1].visits or path[-1] is root):
            path.append(self._descend(path[-1]))
        rewards = self._payoffs.rewards(self._roll_out(path[-1].state))
        root.visits += 1
        for parent, node in itertools.pairwise(path):
            node.visits += 1
            if isinstance(parent.actor, int):
                node.total += rewards[parent.actor]

    def _descend(self, node: _Node[S, A]) -> _Node[S, A]:
        game, actor = self._game, node.actor
        assert actor is not None
        if actor is CHANCE:
            action = random_action(game.actions(node.state), self._rng)
        else:
            if node.untried is None:
                node.untried = list(actions_for(game, node.state, actor))
                self._rng.shuffle(node.untried)
            if not node.untried:
                return self._payoffs.most_promising(node.children.values(), node.visits)
            action = node.untried.pop()
        if action not in node.children:
            state = apply_for(game, node.state, actor, action)
            node.children[action] = _Node(state, game.to_act(state))
        return node.children[action]

    def _roll_out(self, state: S) -> Outcome | None:
        game = self._game
        return game.outcome(playout(game, self._rng, state=state, max_moves=self._max_moves))
