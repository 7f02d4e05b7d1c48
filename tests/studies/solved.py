"""Small games solved by brute force, and how a review treats their perfect and their bad moves."""

import collections
import functools
import random

from tabletop_rules import Outcome, Record, authoring, load
from tabletop_rules.bots import review

LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]


class TicTacToe(authoring.BaseGame):
    """A game with draws, which only the generic search can judge."""

    players = 2
    all_actions = range(9)

    def initial_state(self):
        return "." * 9

    def whose_turn(self, board):
        return 1 - board.count(".") % 2

    def legal_actions(self, board, seat):
        return [cell for cell in range(9) if board[cell] == "."]

    def next_state(self, board, seat, cell):
        return f"{board[:cell]}{seat}{board[cell + 1 :]}"

    def final_outcome(self, board):
        marks = {"".join(board[int(cell)] for cell in line) for line in LINES}
        winners = [seat for seat in (0, 1) if str(seat) * 3 in marks]
        return Outcome(winners=winners, reason="end") if winners or "." not in board else None


@functools.cache
def solve(game):
    """Return seat 0's share of the win in every reachable state. Endless play is a draw."""
    start = game.initial_state()
    parents, waiting, values = {start: []}, {}, {}
    for state in (queue := [start]):
        if (outcome := game.outcome(state)) is not None:
            values[state] = float(0 in outcome.winners) if outcome.winners else 0.5
            continue
        children = {game.apply(state, action) for action in game.actions(state)}
        waiting[state] = len(children)
        queue.extend(child for child in children if child not in parents)
        for child in children:
            parents.setdefault(child, []).append(state)
    for state in (decided := [each for each, value in values.items() if value != 0.5]):
        for parent in parents[state]:
            waiting[parent] -= 1
            is_wanted = values[state] == (game.to_act(parent) == 0)
            if parent not in values and (is_wanted or not waiting[parent]):
                values[parent] = values[state]
                decided.append(parent)
    return collections.defaultdict(lambda: 0.5, values)


def verdicts(name, options, games, value_of=None):
    """Review games that mix perfect and random moves. Count moves by `(kind, was it charged)`."""
    game, rng, found = load(name, **options), random.Random(1), collections.Counter()
    value_of = value_of or solve(game).__getitem__
    for _ in range(games):
        state, moves, kinds = game.initial_state(), [], []
        while (seat := game.to_act(state)) is not None and len(moves) < 30:
            own = {a: abs(seat - value_of(game.apply(state, a))) for a in game.actions(state)}
            best = max(own.values())
            perfect = [action for action in own if own[action] == best]
            action = rng.choice(perfect if rng.random() < 0.7 else list(own))
            kinds.append(
                "perfect" if action in perfect else "throws a win" if best == 1 else "other"
            )
            moves.append((seat, str(action)))
            state = game.apply(state, action)
        for choice in review(Record(game=name, options=options, moves=moves)).choices:
            found[kinds[choice.move - 1], choice.cost >= 0.1] += 1
    return found
