"""Computes a playtest's statistics from the games played."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, cast

import attrs

from tabletop_rules.core.generic import share_of_win, traits_of
from tabletop_rules.core.protocols import Outcome
from tabletop_rules.studies import statistics
from tabletop_rules.studies.matches.count import Totals
from tabletop_rules.studies.playtests.play import Observed
from tabletop_rules.studies.playtests.report import Playtest, Usage
from tabletop_rules.studies.playtests.usage import Key, UsageCounter
from tabletop_rules.studies.statistics import Figure


def is_finished(outcome: Outcome | None) -> bool:
    """Return whether a game was played to its end, and not cut off or truncated."""
    return outcome is not None and not outcome.truncated


def summarize(game: Any, bot: str, seed: int, observed: Sequence[Observed]) -> Playtest:
    """Compute a playtest's statistics from its games, leaving `skill` and `baseline` unset."""
    totals, seats = Totals(game.players), range(game.players)
    for each in observed:
        totals.add(each.game.outcome, seats)
    outcomes = [each.game.outcome for each in observed if each.game.outcome is not None]
    endings = Counter(outcome.reason for outcome in outcomes)
    finished = list(filter(is_finished, outcomes))
    lengths = [each.game.moves for each in observed if is_finished(each.game.outcome)]
    scores = [outcome.scores for outcome in finished if outcome.scores]
    found = _shares(game, finished) | {
        "unfinished": statistics.share([not is_finished(each.game.outcome) for each in observed]),
        "score": statistics.mean([sum(each) / len(each) for each in scores]),
        "margin": statistics.mean(_margins(game, scores)),
        "moves": statistics.mean(lengths),
    }
    for reason, count in endings.most_common():
        found[f"ends by {reason}"] = statistics.share([1] * count + [0] * (len(observed) - count))
    keys = (
        UsageCounter(game).known_keys().union(*({*each.offered, *each.taken} for each in observed))
    )
    return Playtest(
        bot=bot,
        games=len(observed),
        seed=seed,
        by_seat=totals.standings([f"Seat {seat}" for seat in seats]),
        endings=dict(endings.most_common()),
        cut_off=len(observed) - len(outcomes),
        figures={name: figure for name, figure in found.items() if figure is not None},
        usage=tuple(_usage(key, observed) for key in sorted(keys, key=_in_natural_order)),
        score_counts=dict(sorted(Counter(score for each in scores for score in each).items())),
        move_counts=dict(sorted(Counter(lengths).items())),
    )


def _shares(game: Any, finished: Sequence[Outcome]) -> dict[str, Figure | None]:
    teams, seats = traits_of(game).teams, range(game.players)
    parts = [[share_of_win(outcome, seat, teams) for seat in seats] for outcome in finished]
    return {
        f"seat {seat} wins": statistics.share([each[seat] for each in parts]) for seat in seats
    } | {
        "ties": statistics.share([0 < max(each) < 1 for each in parts]),
        "draws": statistics.share([not outcome.winners for outcome in finished]),
    }


def _margins(game: Any, scores: Sequence[Sequence[float]]) -> list[float]:
    teams = traits_of(game).teams
    ranked = (sorted(max(each[seat] for seat in team) for team in teams) for each in scores)
    return [each[-1] - each[-2] for each in ranked if len(each) > 1]


def _in_natural_order(key: Key) -> tuple[object, ...]:
    kind, name = key
    stem = name.rstrip("0123456789")
    return kind, stem, len(name), name


def _usage(key: Key, observed: Sequence[Observed]) -> Usage:
    offered, taken = (
        [each.offered[key] for each in observed],
        [each.taken[key] for each in observed],
    )
    return Usage(
        kind=cast("Any", key[0]),
        name=key[1],
        offered=None if key[0] == "event" else _per_game(offered),
        taken=_per_game(taken),
        rate=statistics.rate(taken, offered),
    )


def _per_game(counts: Sequence[int]) -> Figure | None:
    # For counts that are all 0, `mean` gives an interval of zero width, but `share` does not.
    if max(counts) <= 1:
        return statistics.share(counts)
    found = statistics.mean(counts)
    return found and attrs.evolve(found, low=max(found.low, 0))


def with_baseline(ours: Playtest, base: Playtest) -> Playtest:
    """Return `ours` with `baseline` and `differences` set.

    If games end for some reason in only one playtest, the other's rate for that reason is 0.
    """

    def figure(report: Playtest, name: str) -> Figure | None:
        never = statistics.share([0] * report.games) if name.startswith("ends by ") else None
        return report.figures.get(name, never)

    pairs = {
        name: (figure(ours, name), figure(base, name)) for name in {**ours.figures, **base.figures}
    }
    differences = {name: statistics.difference(a, b) for name, (a, b) in pairs.items() if a and b}
    return attrs.evolve(ours, baseline=base, differences=differences)
