"""Monte Carlo tree search for any game.

With hidden information it searches information sets. Each simulation starts by redealing the hidden
cards at random. Each seat has its own tree, with nodes keyed by that seat's observations, so no
simulated choice depends on a card that the choosing seat cannot see.
"""

import itertools
import math
import random
from collections.abc import Iterable, Sequence
from typing import Any, Generic, Protocol, TypeVar

import attrs

from tabletop_rules._support.validation import plain_int, require_rng, whole_number
from tabletop_rules.core.generic import (
    actions_for,
    apply_for,
    has_secrets,
    payoff,
    random_action,
    require_waited_for,
    traits_of,
)
from tabletop_rules.core.play import playout
from tabletop_rules.core.protocols import CHANCE, Chance, Game, Outcome
from tabletop_rules.core.turns import Actor
from tabletop_rules.core.views import event_lines, json_line, visible_to
from tabletop_rules.players.basic import Budget, check_seconds

_EXPLORATION = 0.7


class Tried(Protocol):
    """The visit count and total reward of an action that has been tried at least once."""

    visits: int
    total: float


T = TypeVar("T", bound=Tried)


class Payoffs:
    """Converts outcomes to rewards for one search: the share of the win, or a solitaire score."""

    def __init__(self, game: Game[Any, Any]) -> None:
        self._players, self._teams = game.players, traits_of(game).teams
        # Solitaire scores fall outside 0 to 1, so exploration is scaled by the observed range.
        self._low, self._high = 0.0, 1.0

    def rewards(self, outcome: Outcome | None) -> Sequence[float]:
        """Return each seat's reward. An unfinished game (`outcome` is `None`) counts as a draw."""
        if self._players == 1 and outcome is not None and outcome.scores is not None:
            score = outcome.scores[0]
            self._low, self._high = min(self._low, score), max(self._high, score)
            return outcome.scores
        return [payoff(outcome, seat, self._teams) for seat in range(self._players)]

    def is_outright_win(self, outcome: Outcome | None, seat: int) -> bool:
        """Return whether `seat`'s team has won, without sharing the win with another team."""
        return payoff(outcome, seat, self._teams) == 1

    def most_promising(self, tried: Iterable[T], visits: int) -> T:
        """Return the child with the highest upper confidence bound, given the parent's `visits`."""
        exploration = _EXPLORATION * (self._high - self._low) * math.sqrt(math.log(visits))
        return max(tried, key=lambda c: c.total / c.visits + exploration / math.sqrt(c.visits))


_DEALS_FOR_A_SURE_WIN = 100


@attrs.define
class _Branch:
    """An action at a node. `nodes` maps the seat's later observations to its next decision."""

    action: Any = None
    nodes: "dict[tuple[str, ...], _InfoSetNode]" = attrs.Factory(dict)
    visits: int = 0
    total: float = 0.0


@attrs.define
class _InfoSetNode:
    """One seat's decision point, shared by all deals that look the same to that seat."""

    untried: list[Any]
    branches: list[_Branch] = attrs.Factory(list)


@attrs.define
class _Cursor:
    """One seat's position in its tree: its last branch, and the events that it has seen since."""

    branch: _Branch
    events: list[str] = attrs.Factory(list)


class RedealSearch:
    """An information-set search for one decision. It reads `state` only through `game.redeal`."""

    def __init__(self, game: Any, state: Any, seat: int, rng: random.Random, max_moves: int):
        self._game, self._state, self._seat, self._rng = game, state, seat, rng
        self._max_moves = max_moves
        self._payoffs = Payoffs(game)
        self._trees = [_Branch() for _ in range(game.players)]
        self._root = self._new_node(self._redeal(), seat)

    def best_action(self, budget: Budget) -> Any:
        """Return an action that wins at once in all sampled redeals, or else the most visited."""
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
        return self._payoffs.is_outright_win(outcome, self._seat)

    def _simulate(self) -> None:
        """Play out one redeal, add at most one branch per seat, and backpropagate the rewards."""
        game, state = self._game, self._redeal()
        cursors = {seat: _Cursor(tree) for seat, tree in enumerate(self._trees)}
        made: list[tuple[int, _Branch]] = []
        actor: Actor | None = self._seat
        moves = 0
        while cursors and actor is not None and moves < self._max_moves:
            if actor is CHANCE or actor not in cursors:
                action = random_action(actions_for(game, state, actor), self._rng)
            else:
                cursor = cursors.pop(actor)
                branch = self._select(self._node_at(cursor, state, actor) if made else self._root)
                made.append((actor, branch))
                action = branch.action
                if branch.visits:  # After an unvisited branch, the seat plays randomly.
                    cursors[actor] = _Cursor(branch)
            for seat, cursor in cursors.items():
                cursor.events += event_lines(game, state, actor, action, seat)
            state = apply_for(game, state, actor, action)
            actor, moves = game.to_act(state), moves + 1
        if moves < self._max_moves:
            state = playout(game, self._rng, state=state, max_moves=self._max_moves - moves)
        rewards = self._payoffs.rewards(game.outcome(state))
        for seat, branch in made:
            branch.visits += 1
            branch.total += rewards[seat]

    def _node_at(self, cursor: _Cursor, state: Any, seat: int) -> _InfoSetNode:
        seen = (*cursor.events, json_line(visible_to(self._game, state, seat)))
        if seen not in cursor.branch.nodes:
            cursor.branch.nodes[seen] = self._new_node(state, seat)
        return cursor.branch.nodes[seen]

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


S = TypeVar("S")
A = TypeVar("A")


@attrs.frozen(kw_only=True)
class MctsBot:
    """Plays any game, dice and teams included, by Monte Carlo tree search (UCT).

    It maximizes its chance of being a winner or, in solitaire, its score. In a `Concealed` game it
    redeals the hidden cards for each simulation, so it cannot cheat even if given the true state.

    Attributes:
        simulations: The number of random games to play for each decision.
        seconds: CPU time for each decision. Overrides `simulations`, and makes results
            nondeterministic.
        max_moves: A random game that is unfinished after this many actions counts as a draw.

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
        payoffs = Payoffs(game)
        if game.players > 1:
            for action in actions:
                outcome = game.outcome(apply_for(game, state, seat, action))
                if payoffs.is_outright_win(outcome, seat):
                    return action
        search = _Search(game, payoffs, rng, self.max_moves)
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
    total: float = 0.0  # The sum of rewards for the seat whose action led to this node.


class _Search(Generic[S, A]):
    def __init__(
        self, game: Game[S, A], payoffs: Payoffs, rng: random.Random, max_moves: int
    ) -> None:
        self._game, self._payoffs, self._rng, self._max_moves = game, payoffs, rng, max_moves

    def simulate(self, root: _Node[S, A]) -> None:
        """Descend to an unvisited node, play randomly from there, and backpropagate the rewards."""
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
