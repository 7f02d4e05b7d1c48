"""Computes a playtest's statistics from the games played."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any, cast

import attrs

from tabletop_rules.core.generic import payoff, share_of_win, traits_of
from tabletop_rules.core.protocols import Outcome
from tabletop_rules.studies.matches.count import RepeatFilter, Totals
from tabletop_rules.studies.matches.play import Match, PlayedGame
from tabletop_rules.studies.playtests.baseline import Subject
from tabletop_rules.studies.playtests.play import Observed, full_name
from tabletop_rules.studies.playtests.report import Playtest, Usage, is_a_share
from tabletop_rules.studies.playtests.usage import Key, UsageCounter
from tabletop_rules.studies.statistics import Figure, Sample


def summarize(subject: Subject, match: Match, observed: Sequence[Observed]) -> Playtest:
    """Compute a playtest's statistics from its games, leaving `skill` and `baseline` unset."""
    games = [each.game for each in observed]
    totals = Totals([f"Seat {seat}" for seat in range(match.game.players)], 1, by_seat=True)
    for game in games:
        totals.add_round([game])
    endings = _endings(games)
    is_new = _are_new([game] for game in games)
    figures = {}
    for name, values in _measurements(match, games, endings).items():
        sample = _sample(values, is_new)
        # A mean of only some games says so in its name, since the missing ones are not typical.
        suffix = "" if None not in values else " if finished" if totals.cut_off else " if scored"
        figures[name + suffix] = sample.proportion() if is_a_share(name) else sample.mean()
    seen = (key for each in observed for key in (*each.offered, *each.taken))
    keys = sorted(UsageCounter(match.game).known_keys().union(seen), key=_in_natural_order)
    finished = [game for game in games if game.is_finished]
    scores = (score for game in finished if game.outcome for score in game.outcome.scores or ())
    return Playtest(
        name=subject.name,
        options=subject.options,
        bot=full_name(match.bots[0]),
        games=len(games),
        seed=match.seed,
        by_seat=totals.standings(),
        endings=endings,
        cut_off=sum(game.outcome is None for game in games),
        figures=figures,
        usage=tuple(_usage(key, observed, is_new) for key in keys),
        score_counts=dict(sorted(Counter(scores).items())),
        move_counts=dict(sorted(Counter(game.moves for game in finished).items())),
    )


def differences(
    match: Match, games: Sequence[PlayedGame], base: Match, base_games: Sequence[PlayedGame]
) -> dict[str, Figure]:
    """Return each figure's change from the baseline, pairing the games that had the same dice."""
    reasons = _endings([*games, *base_games])
    ours, theirs = _measurements(match, games, reasons), _measurements(base, base_games, reasons)
    is_new = _are_new(zip(games, base_games, strict=True))
    found = {}
    for name in ours:
        if name not in theirs or None in ours[name] or None in theirs[name]:
            continue
        pairs = cast("Iterable[tuple[float, float]]", zip(ours[name], theirs[name], strict=True))
        changes = _sample([own - other for own, other in pairs], is_new)
        if is_a_share(name):
            found[name] = changes.proportion(lowest=-1)
        else:
            # A rule that seldom matters leaves most pairs equal. In the others, the two games can
            # differ by as much as any two games do.
            scale = max(_sample(each[name], is_new).deviation() for each in (ours, theirs))
            found[name] = changes.mean(scale=scale)
    return found


def skill(match: Match, games: Sequence[PlayedGame]) -> Figure:
    """Return bot 0's share of the wins. A draw or an unfinished game is split among the teams."""
    teams, size = traits_of(match.game).teams, match.round_size
    sample, repeats = Sample(), RepeatFilter()
    for first in range(0, len(games), size):
        one_round = games[first : first + size]
        won = sum(payoff(game.outcome, game.seating.index(0), teams) for game in one_round)
        is_evidence = len(one_round) == size and repeats.is_new(one_round)
        sample.add(won, len(one_round), is_evidence=is_evidence)
    return sample.proportion()


def _are_new(groups: Iterable[Sequence[PlayedGame]]) -> list[bool]:
    return list(map(RepeatFilter().is_new, groups))


def _sample(values: Iterable[float | None], is_new: Sequence[bool]) -> Sample:
    sample = Sample()
    for value, is_evidence in zip(values, is_new, strict=True):
        if value is not None:
            sample.add(value, is_evidence=is_evidence)
    return sample


def _endings(games: Iterable[PlayedGame]) -> dict[str, int]:
    return dict(Counter(game.outcome.reason for game in games if game.outcome).most_common())


def _measurements(
    match: Match, games: Sequence[PlayedGame], reasons: Collection[str]
) -> dict[str, list[float | None]]:
    """Return each figure's value in each game, or `None` for a game that does not have one."""
    teams = traits_of(match.game).teams
    by_game = [_measure(game, teams, reasons) for game in games]
    columns = {name: [each[name] for each in by_game] for name in by_game[0]}
    return {name: values for name, values in columns.items() if values.count(None) < len(values)}


def _measure(
    game: PlayedGame, teams: Sequence[Sequence[int]], reasons: Collection[str]
) -> Mapping[str, float | None]:
    end = game.outcome if game.is_finished else None
    shares = [share_of_win(end, seat, teams) if end else 0.0 for seat in range(len(game.seating))]
    scores = end.scores if end else None
    ranked = sorted(max(scores[seat] for seat in team) for team in teams) if scores else []
    reason = game.outcome.reason if game.outcome else None
    return {
        **{f"seat {seat} wins": share for seat, share in enumerate(shares)},
        "ties": 0 < max(shares) < 1,
        "tie-breaks": end is not None and _is_won_by_a_tie_break(end),
        "draws": end is not None and not end.winners,
        "unfinished": end is None,
        "score": fmean(scores) if scores else None,
        "margin": ranked[-1] - ranked[-2] if len(ranked) > 1 else None,
        "moves": game.moves if end else None,
        **{f"ends by {each}": each == reason for each in reasons},
    }


def _is_won_by_a_tie_break(outcome: Outcome) -> bool:
    """Return whether a seat lost although its score equals that of every winner."""
    if outcome.scores is None:
        return False
    winning = {outcome.scores[seat] for seat in outcome.winners}
    losing = {score for seat, score in enumerate(outcome.scores) if seat not in outcome.winners}
    return len(winning) == 1 and winning <= losing


def _in_natural_order(key: Key) -> tuple[object, ...]:
    kind, name = key
    stem = name.rstrip("0123456789")
    return kind, stem, len(name), name


def _usage(key: Key, observed: Sequence[Observed], is_new: Sequence[bool]) -> Usage:
    def per_game(counts: Iterable[int]) -> Figure:
        # Even a count that has never varied could be 1 more or less in the next game.
        found = _sample(counts, is_new).mean(scale=1)
        return attrs.evolve(found, low=max(found.low, 0)) if found.interval else found

    rate = Sample()
    for each, is_evidence in zip(observed, is_new, strict=True):
        rate.add(each.taken[key], each.offered[key], is_evidence=is_evidence)
    is_an_option = key[0] in ("choice", "cell")
    return Usage(
        kind=cast("Any", key[0]),
        name=key[1],
        offered=per_game(each.offered[key] for each in observed) if is_an_option else None,
        taken=per_game(each.taken[key] for each in observed),
        rate=rate.proportion() if rate.weight else None,
    )
