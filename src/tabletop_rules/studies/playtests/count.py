"""The result of a playtest, and how its statistics are computed from the games played."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal, cast, final

import attrs

from tabletop_rules.core.generic import share_of_win, traits_of
from tabletop_rules.core.protocols import Outcome
from tabletop_rules.studies import statistics
from tabletop_rules.studies.matches.count import Standing, Totals
from tabletop_rules.studies.playtests.play import Observed
from tabletop_rules.studies.playtests.usage import Key, UsageCounter
from tabletop_rules.studies.statistics import Figure


@final
@attrs.frozen(kw_only=True)
class Usage:
    """How often one choice, cell or event came up in a playtest.

    Attributes:
        kind: Whether this is a choice, a cell or an event.
        name: The notation of the choice or cell, or the event's kind.
        offered: The mean number of decisions per game in which it was legal. `None` for an event.
        taken: The mean number of times per game that it was played, or that the event happened.
        rate: Times taken divided by times offered, or `None` if it was never offered.
    """

    kind: Literal["choice", "cell", "event"]
    name: str
    offered: Figure | None
    taken: Figure | None
    rate: Figure | None


@final
@attrs.frozen(kw_only=True)
class Playtest:
    """The result of [`playtest`][tabletop_rules.bots.playtest].

    A statistic is `None`, or missing from `figures`, if there were too few games to compute it.

    Attributes:
        bot: The name of the bot that played every seat. Another bot may give other figures.
        games: The games played, finished or not.
        seed: The seed that was used. Pass it to `playtest` to reproduce this result.
        by_seat: Each seat's results, as in a `MatchResult`.
        endings: The number of games for each `Outcome.reason`. Games in `cut_off` are left out.
        cut_off: The number of games stopped by `max_moves`, or by a position recurring five times.
        figures: Statistics by name. `seat N wins` (with ties split), `ties` and `draws` are
            proportions of the finished games. `unfinished` and `ends by REASON` are proportions of
            all games. `score`, `margin` (first place minus second) and `moves` are means.
        usage: Counts of choices, cells and events. For Qwixx and Quixo, only those of added rules.
        skill: The win rate of `skill_bots[0]` when all its opponents are `skill_bots[1]`.
        skill_bots: The names of the stronger and the weaker bot that measured `skill`.
        baseline: The playtest of the baseline game, by the same bot and without `skill`.
        differences: This game's figure minus the baseline's, by the same names as `figures`.
        score_counts: How often each final score came up.
        move_counts: The number of finished games of each length in moves, rolls included.
    """

    bot: str
    games: int
    seed: int
    by_seat: tuple[Standing, ...] = attrs.field(repr=False)
    endings: Mapping[str, int]
    cut_off: int
    figures: Mapping[str, Figure] = attrs.field(repr=False)
    usage: tuple[Usage, ...] = attrs.field(repr=False)
    skill: Figure | None = attrs.field(default=None, repr=False)
    skill_bots: tuple[str, str] | None = attrs.field(default=None, repr=False)
    baseline: "Playtest | None" = attrs.field(default=None, repr=False)
    differences: Mapping[str, Figure] = attrs.field(factory=dict, repr=False)
    score_counts: Mapping[float, int] = attrs.field(repr=False)
    move_counts: Mapping[int, int] = attrs.field(repr=False)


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
