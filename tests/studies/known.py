"""Studies of small games whose true figures are known exactly.

Each function runs one study, and yields `(name, interval or None, truth)` for its figures.
"""

import collections
import itertools
import statistics

import attrs

from tabletop_rules import CHANCE, Outcome
from tabletop_rules.bots import playtest, run_match
from tests.studies.planted import Planted, never_folds

DICE = {"even": (1, 2, 3, 4, 5, 6), "skewed": (1, 1, 1, 2, 2, 15), "low": (0, 0, 1, 1, 2, 2)}


@attrs.frozen
class HighRoll:
    """Each seat picks one of `DICE`, and then each is rolled. The highest face wins."""

    players: int = 2

    def initial_state(self):
        return ()

    def to_act(self, moves):
        stage, seat = divmod(len(moves), self.players)
        return (seat, CHANCE, None)[stage]

    def actions(self, moves):
        return (tuple(DICE), range(6), ())[len(moves) // self.players]

    def apply(self, moves, action):
        return (*moves, action)

    def outcome(self, moves):
        if self.to_act(moves) is not None:
            return None
        scores = [DICE[die][side] for die, side in zip(moves, moves[self.players :], strict=False)]
        winners = [seat for seat, score in enumerate(scores) if score == max(scores)]
        return Outcome(winners=winners, scores=scores, reason="rolled")


@attrs.frozen
class Picks:
    name: str

    def choose(self, game, state, seat, rng):
        return self.name


@attrs.frozen
class Offers:
    """A die decides how many offers one player gets. A 10 adds the `bonus` to the score."""

    bonus: int = 0
    players = 1

    def initial_state(self):
        return ()

    def to_act(self, moves):
        return CHANCE if not moves else 0 if len(moves) <= moves[0] else None

    def actions(self, moves):
        return {CHANCE: range(1, 11), 0: ("take", "leave"), None: ()}[self.to_act(moves)]

    def apply(self, moves, action):
        return (*moves, action)

    def outcome(self, moves):
        if self.to_act(moves) is not None:
            return None
        return Outcome(winners=[0], scores=[moves[0] + self.bonus * (moves[0] == 10)], reason="end")


def moody(game, moves, seat, rng):
    """Takes every offer after a high roll, so the offers of one game are far from independent."""
    return "take" if moves[0] >= 8 or rng.random() < 0.1 else "leave"


def matches(games, seed):
    for names in (("even", "skewed"), tuple(DICE)):
        result = run_match(HighRoll(len(names)), list(map(Picks, names)), games=games, seed=seed)
        rolls = list(itertools.product(*(DICE[name] for name in names)))
        for bot, standing in enumerate(result.standings):
            wins = statistics.fmean(roll[bot] == max(roll) for roll in rolls)
            label = f"{len(names)} bots, {standing.name} die"
            yield f"Match: win rate | {label}", standing.win_interval, wins
            score = statistics.fmean(DICE[standing.name])
            yield f"Match: mean score | {label}", standing.score_interval, score


def playtests(games, seed):
    found = playtest(Planted(9), baseline=Planted(), bot=never_folds, games=games, seed=seed)
    yield "Playtest: share of games | wins", found.figures["seat 0 wins"].interval, 0.9
    yield "Playtest: share of games | skill", found.skill.interval, 0.5 + 0.5 / 15
    yield "Playtest: mean | score", found.figures["score"].interval, 2.75
    yield "Playtest: paired change | wins", found.differences["seat 0 wins"].interval, 0.4
    found = playtest(Offers(bonus=8), baseline=Offers(), bot=moody, games=games, seed=seed)
    yield "Playtest: paired change | seldom any", found.differences["score"].interval, 0.8
    yield "Playtest: mean | skewed score", found.figures["score"].interval, 6.3
    [take] = [each for each in found.usage if each.name == "take"]
    taken = 0.1 * sum(range(8)) + 8 + 9 + 10
    yield "Playtest: offers taken | rate", take.rate.interval, taken / 55
    yield "Playtest: mean | uses", take.taken.interval, taken / 10


def coverage(study, games, runs):
    """Return, by figure, the share of runs whose interval held the truth, if any gave one.

    A run that gives no interval claims nothing, and so cannot be wrong.
    """
    wrong, given = collections.Counter(), set()
    for seed in range(runs):
        for name, interval, truth in study(games, seed):
            if interval is not None:
                given.add(name)
                wrong[name] += not interval[0] <= truth <= interval[1]
    return {name: 1 - wrong[name] / runs for name in sorted(given)}
