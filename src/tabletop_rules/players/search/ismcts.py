"""Information-set Monte Carlo tree search, for games in which a seat does not see everything.

Every simulation plays a new redeal. Each seat has a tree of its own, whose nodes are what it has
seen, so no seat's choice in the search depends on a card that is hidden from it.
"""

import random
from typing import Any

import attrs

from tabletop_rules.core.generic import actions_for, apply_for, random_action
from tabletop_rules.core.play import playout
from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.core.turns import Actor
from tabletop_rules.core.views import json_line, news, sight
from tabletop_rules.players.basic import Budget
from tabletop_rules.players.search.payoffs import Payoffs

_DEALS_FOR_A_SURE_WIN = 100


@attrs.define
class _Branch:
    """An action at a node, with the seat's next nodes by what it has seen on the way to them."""

    action: Any = None
    nodes: "dict[tuple[str, ...], _InfoSetNode]" = attrs.Factory(dict)
    visits: int = 0
    total: float = 0.0


@attrs.define
class _InfoSetNode:
    """A decision of one seat, in all the deals that the seat cannot tell apart."""

    untried: list[Any]
    branches: list[_Branch] = attrs.Factory(list)


@attrs.define
class _Walk:
    """Where one seat is in its tree: its last branch, and the events that it has seen since."""

    branch: _Branch
    events: list[str] = attrs.Factory(list)


class RedealSearch:
    """The search for one decision. It reads the given state only through `redeal`."""

    def __init__(self, game: Any, state: Any, seat: int, rng: random.Random, max_moves: int):
        self._game, self._state, self._seat, self._rng = game, state, seat, rng
        self._max_moves = max_moves
        self._payoffs = Payoffs(game.players)
        self._trees = [_Branch() for _ in range(game.players)]
        self._root = self._new_node(self._redeal(), seat)

    def best_action(self, budget: Budget) -> Any:
        """Return an action that wins at once in every redeal tried, or else the most visited."""
        if self._game.players > 1 and (wins := self._sure_wins()):
            return wins[0]
        self._simulate()
        while budget.spend(1):
            self._simulate()
        return max(self._root.branches, key=lambda branch: (branch.visits, branch.total)).action

    def _redeal(self) -> Any:
        return self._game.redeal(self._state, self._seat, self._rng)

    def _sure_wins(self) -> list[Any]:
        actions = self._root.untried
        for _ in range(_DEALS_FOR_A_SURE_WIN):
            state = self._redeal()
            actions = [action for action in actions if self._wins(state, action)]
            if not actions:
                break
        return actions

    def _wins(self, state: Any, action: Any) -> bool:
        outcome = self._game.outcome(apply_for(self._game, state, self._seat, action))
        return outcome is not None and self._seat in outcome.winners

    def _simulate(self) -> None:
        """Play one redeal, add at most one branch to each seat's tree, and credit the result."""
        game, state = self._game, self._redeal()
        walks = {seat: _Walk(tree) for seat, tree in enumerate(self._trees)}
        made: list[tuple[int, _Branch]] = []
        actor: Actor | None = self._seat
        moves = 0
        while walks and actor is not None and moves < self._max_moves:
            if actor is CHANCE or actor not in walks:
                action = random_action(actions_for(game, state, actor), self._rng)
            else:
                walk = walks.pop(actor)
                branch = self._select(self._node_at(walk, state, actor) if made else self._root)
                made.append((actor, branch))
                action = branch.action
                if branch.visits:  # After a new branch, the seat plays on at random.
                    walks[actor] = _Walk(branch)
            for seat, walk in walks.items():
                walk.events += news(game, state, actor, action, seat)
            state = apply_for(game, state, actor, action)
            actor, moves = game.to_act(state), moves + 1
        if moves < self._max_moves:
            state = playout(game, self._rng, state=state, max_moves=self._max_moves - moves)
        rewards = self._payoffs.rewards(game.outcome(state))
        for seat, branch in made:
            branch.visits += 1
            branch.total += rewards[seat]

    def _node_at(self, walk: _Walk, state: Any, seat: int) -> _InfoSetNode:
        seen = (*walk.events, json_line(sight(self._game, state, seat)))
        if seen not in walk.branch.nodes:
            walk.branch.nodes[seen] = self._new_node(state, seat)
        return walk.branch.nodes[seen]

    def _new_node(self, state: Any, seat: int) -> _InfoSetNode:
        actions = list(actions_for(self._game, state, seat))
        self._rng.shuffle(actions)
        return _InfoSetNode(actions)

    def _select(self, node: _InfoSetNode) -> _Branch:
        if node.untried:
            node.branches.append(_Branch(node.untried.pop()))
            return node.branches[-1]
        visits = sum(branch.visits for branch in node.branches)
        return self._payoffs.most_promising(node.branches, visits)
