"""Monte Carlo tree search for any game. Where there are secrets, it searches information sets.

Every simulation plays a new redeal. Each seat has a tree of its own, whose nodes are what it has
seen, so no seat's choice in the search depends on a card that is hidden from it.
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
    random_action,
    require_waited_for,
)
from tabletop_rules.core.play import playout
from tabletop_rules.core.protocols import CHANCE, Chance, Game, Outcome
from tabletop_rules.core.turns import Actor
from tabletop_rules.core.views import event_lines, json_line, visible_to
from tabletop_rules.players.basic import Budget, check_seconds

_EXPLORATION = 0.7


class Tried(Protocol):
    """An action that a search has tried at least once."""

    visits: int
    total: float


T = TypeVar("T", bound=Tried)


class Payoffs:
    """The rewards of one search: 1 for a win, or in solitaire the score."""

    def __init__(self, players: int) -> None:
        self._players = players
        # Scores span more than 0 to 1, so exploration grows with the span seen so far.
        self._low, self._high = 0.0, 1.0

    def rewards(self, outcome: Outcome | None) -> Sequence[float]:
        """Return each seat's reward. A game that was cut off counts as a draw."""
        if self._players == 1 and outcome is not None and outcome.scores is not None:
            score = outcome.scores[0]
            self._low, self._high = min(self._low, score), max(self._high, score)
            return outcome.scores
        if outcome is None or not outcome.winners:
            return [0.5] * self._players
        return [float(seat in outcome.winners) for seat in range(self._players)]

    def most_promising(self, tried: Iterable[T], visits: int) -> T:
        """Return the action with the highest upper confidence bound. `visits` are their node's."""
        reach = _EXPLORATION * (self._high - self._low) * math.sqrt(math.log(visits))
        return max(tried, key=lambda c: c.total / c.visits + reach / math.sqrt(c.visits))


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
                walk.events += event_lines(game, state, actor, action, seat)
            state = apply_for(game, state, actor, action)
            actor, moves = game.to_act(state), moves + 1
        if moves < self._max_moves:
            state = playout(game, self._rng, state=state, max_moves=self._max_moves - moves)
        rewards = self._payoffs.rewards(game.outcome(state))
        for seat, branch in made:
            branch.visits += 1
            branch.total += rewards[seat]

    def _node_at(self, walk: _Walk, state: Any, seat: int) -> _InfoSetNode:
        seen = (*walk.events, json_line(visible_to(self._game, state, seat)))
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
