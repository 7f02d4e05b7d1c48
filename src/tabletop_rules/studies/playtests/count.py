"""Sums the games of a playtest into its figures."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal, cast, final

import attrs

from tabletop_rules.core.generic import share_of_win, traits_of
from tabletop_rules.core.protocols import Outcome
from tabletop_rules.studies import statistics
from tabletop_rules.studies.matches.count import Standing, Totals
from tabletop_rules.studies.playtests.play import Observed
from tabletop_rules.studies.playtests.usage import Key, Usages
from tabletop_rules.studies.statistics import Figure


@final
@attrs.frozen(kw_only=True)
class Usage:
    """How much one of a game's own choices, cells or events comes up.

    Attributes:
        kind: Which of those it is.
        name: Its notation, or the event's kind.
        offered: In how many decisions of a game it is on offer. `None` for an event.
        taken: How often in a game it is played, or happens.
        rate: The share of its offers that are taken. `None` if there was none.
    """

    kind: Literal["choice", "cell", "event"]
    name: str
    offered: Figure | None
    taken: Figure | None
    rate: Figure | None


@final
@attrs.frozen(kw_only=True)
class Playtest:
    """What [`playtest`][tabletop_rules.bots.playtest] found. A figure is `None` if no game gave it.

    Attributes:
        bot: The name of the bot that played every seat. The figures are that bot's.
        games: The games played, finished or not.
        seed: The seed, which gives this result again.
        by_seat: Each seat's results, as in a `MatchResult`.
        endings: How many games ended for each reason. Those that were cut off are not here.
        cut_off: How many were stopped by `max_moves`, or by a position's fifth return.
        figures: By name: `seat 0 wins` and so on, as shares of the finished games with ties split;
            the shares of `ties`, of `draws`, of games `unfinished`, and `ends by` each reason; the
            mean `score`, the `margin` between the first and the second, and the `moves` of a game.
        usage: The game's own choices, cells and events. In Qwixx and Quixo, those that rules add.
        skill: The share of wins that the first of `skill_bots` takes at a table of the second.
        skill_bots: Their names.
        baseline: The playtest of the base game, by the same bot and without `skill`.
        differences: For each of the `figures` in both games, this one's less the base game's.
        score_counts: How often each final score came up.
        move_counts: How often a finished game had each number of moves, rolls included.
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
    """Return whether a game came to its own end."""
    return outcome is not None and not outcome.truncated


def report_on(game: Any, bot: str, seed: int, observed: Sequence[Observed]) -> Playtest:
    """Sum up some games."""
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
    keys = Usages(game).declared().union(*({*each.offered, *each.taken} for each in observed))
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
    # What never came up may still be rare, and the interval of a share allows for that.
    if max(counts) <= 1:
        return statistics.share(counts)
    found = statistics.mean(counts)
    return found and attrs.evolve(found, low=max(found.low, 0))


def compared(ours: Playtest, base: Playtest) -> Playtest:
    """Return a playtest with its base game's. An ending that one of them lacks has a share of 0."""

    def figure(report: Playtest, name: str) -> Figure | None:
        never = statistics.share([0] * report.games) if name.startswith("ends by ") else None
        return report.figures.get(name, never)

    pairs = {
        name: (figure(ours, name), figure(base, name)) for name in {**ours.figures, **base.figures}
    }
    differences = {name: statistics.difference(a, b) for name, (a, b) in pairs.items() if a and b}
    return attrs.evolve(ours, baseline=base, differences=differences)
