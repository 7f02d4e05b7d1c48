"""The running totals of a match, which are kept round by round."""

from collections.abc import Sequence
from statistics import fmean

from tabletop_rules.studies.matches.play import PlayedGame
from tabletop_rules.studies.matches.report import Standing
from tabletop_rules.studies.statistics import Sample


class RepeatFilter:
    """Recognizes games that add no evidence, since they only copy earlier games."""

    def __init__(self) -> None:
        self._seen: set[tuple[str | None, ...]] = set()

    def is_new(self, games: Sequence[PlayedGame]) -> bool:
        """Record a group of games. Return whether it used a random number, or is no copy."""
        fingerprints = tuple(game.fingerprint for game in games)
        if None in fingerprints:
            return True
        is_new = fingerprints not in self._seen
        self._seen.add(fingerprints)
        return is_new


class Totals:
    """Running totals for each bot, or with `by_seat` for each seat.

    The games of a round share their dice, so only whole rounds are independent observations.
    """

    def __init__(self, names: Sequence[str], round_size: int, *, by_seat: bool) -> None:
        self.draws = self.cut_off = 0
        self._names, self._round_size, self._by_seat = names, round_size, by_seat
        self._wins = [Sample() for _ in names]
        self._scores = [Sample() for _ in names]
        self._repeats = RepeatFilter()

    def add_round(self, games: Sequence[PlayedGame]) -> None:
        """Add the games of one round. The last round of a match may be incomplete."""
        is_evidence = len(games) == self._round_size and self._repeats.is_new(games)
        finished = [(g.seating, g.outcome) for g in games if g.outcome and g.is_finished]
        self.cut_off += len(games) - len(finished)
        self.draws += sum(not outcome.winners for _, outcome in finished)
        for row in range(len(self._names)):
            wins, scores = 0, []
            for seating, outcome in finished:
                seats = [row] if self._by_seat else [s for s, b in enumerate(seating) if b == row]
                wins += any(seat in outcome.winners for seat in seats)
                if outcome.scores is not None:
                    scores.append(fmean(outcome.scores[seat] for seat in seats))
            self._wins[row].add(wins, len(games), is_evidence=is_evidence)
            self._scores[row].add(sum(scores), len(scores), is_evidence=is_evidence)

    def standings(self) -> tuple[Standing, ...]:
        """Return the standings so far."""
        return tuple(map(self._standing, self._names, self._wins, self._scores))

    def _standing(self, name: str, wins: Sample, scores: Sample) -> Standing:
        rate = wins.proportion()
        # Games that were cut off are the longest, so the others' mean would not be the true one.
        score = scores.mean() if scores.weight and not self.cut_off else None
        return Standing(
            name=name,
            wins=int(wins.total),
            draws=self.draws,
            losses=int(wins.weight - wins.total) - self.draws - self.cut_off,
            win_rate=rate.value,
            win_interval=(rate.low, rate.high),
            mean_score=None if score is None else score.value,
            score_interval=None if score is None else score.interval,
        )
