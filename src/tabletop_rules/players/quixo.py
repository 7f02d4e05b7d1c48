"""`QuixoBot`, an alpha-beta search, and the short reasons that a hint gives for a move."""

import collections
import functools
import itertools
import math
import random
from collections.abc import Callable, Sequence
from typing import Any

import attrs

from tabletop_rules._support.validation import plain_int, require_rng, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.core.generic import require_waited_for
from tabletop_rules.core.protocols import Game
from tabletop_rules.errors import UnsupportedError
from tabletop_rules.players.basic import Budget, check_seconds
from tabletop_rules.players.ranking import joined
from tabletop_rules.quixo import PASS, Move, Quixo, QuixoAction, QuixoState, judge_lines
from tabletop_rules.quixo.game import rulebook_of
from tabletop_rules.rule_parts.values import Note

_NO_GAIN = Note("moves a cube without gaining one", "no-gain")
_WIN = 10**9
_INFINITY = 2 * _WIN
# This depth is always searched in full, to find immediate wins and the opponent's winning replies.
_SAFE_DEPTH = 2
_MAX_DEPTH = 40
_SCORE_CACHE_SIZE = 1 << 16  # The number of bitboard evaluations that a search caches.


@attrs.frozen(kw_only=True)
class QuixoBot:
    """Plays Quixo by alpha-beta search with a transposition table. Supports teams and added rules.

    However small its budget, it always takes an immediate win. Whenever it can, it avoids a move
    that loses at once or lets the opponent win on the next move.

    Attributes:
        nodes: The approximate number of positions to search for each move.
        seconds: CPU time for each move. Overrides `nodes`, and makes results nondeterministic.

    Raises:
        OptionError: An argument is of the wrong type or out of range.
    """

    nodes: int = attrs.field(default=9000, converter=plain_int)
    seconds: float | None = None

    def __attrs_post_init__(self) -> None:
        whole_number("nodes", self.nodes, 1)
        check_seconds(self.seconds)

    def choose(
        self, game: Game[Any, Any], state: QuixoState, seat: int, rng: random.Random
    ) -> QuixoAction:
        """Return the best move found. `rng` breaks ties.

        Raises:
            UnsupportedError: The game is not Quixo.
        """
        quixo: object = game
        if not isinstance(quixo, Quixo):
            raise UnsupportedError(f"QuixoBot plays only Quixo, not {brief(game)}; try MctsBot.")
        require_rng(rng)
        require_waited_for(game, state, seat)
        actions: list[Any] = list(game.actions(state))
        rng.shuffle(actions)
        return _Search(quixo, seat, Budget(self.nodes, self.seconds)).best(state, actions)


class _OutOfBudgetError(Exception):
    pass


@attrs.define  # Not frozen, because frozen classes are slower to instantiate.
class _Entry:
    depth: int
    lower: int
    upper: int
    best: QuixoAction


def _score_cubes(lines: Sequence[int], cubes: int) -> int:
    """Score one team's bitboard: each line adds 2 to the power of the team's cubes in it."""
    total = 0
    for line in lines:
        total += 1 << (cubes & line).bit_count()
    return total


class _Search:
    """An alpha-beta search for `seat`'s team. All other seats are assumed to play against it."""

    def __init__(self, game: Quixo, seat: int, budget: Budget) -> None:
        self._budget = budget
        self._actions: Callable[[Any], Sequence[Any]] = game.actions
        self._outcome = game.outcome
        self._apply: Callable[[Any, Any], Any] = game.apply
        self._apply_last: Callable[[Any, Any], Any] = game.apply
        self._allows: Callable[[Any, Any], bool] | None = None
        if book := rulebook_of(game):
            # Rule hooks are slow, so check legality lazily: when a move is tried or, at the last
            # ply, only when the move would become the best so far.
            self._actions, self._allows = book.candidates, book.allows
            self._apply, self._apply_last = book.attempt, book.preview
        self._team = game.seating.team(seat)
        self._may_stop = False
        self._table: dict[QuixoState, _Entry] = {}
        self._cutoffs: dict[str, int] = collections.defaultdict(int)
        # For each team: its first and last seat (equal in a team of one), and its score's sign.
        teams = set(map(game.seating.team, range(game.players)))
        self._sides = [(team[0], team[-1], 1 if seat in team else -1) for team in teams]
        # A custom `judge` may not reward lines, so do not score them.
        lines = game.line_bitboards if game.judge is judge_lines else ()
        # Many positions share one team's bitboard, so caching its score pays off.
        self._score_cubes = functools.lru_cache(_SCORE_CACHE_SIZE)(
            functools.partial(_score_cubes, lines)
        )

    def best(self, state: Any, actions: list[QuixoAction]) -> QuixoAction:
        """Return the best action by iterative deepening. Reorders `actions` in place."""
        for depth in itertools.count(1):
            self._may_stop = depth > _SAFE_DEPTH
            best = -_INFINITY
            try:
                for action in actions.copy():
                    value = self._value(self._apply(state, action), depth - 1, best, _INFINITY)
                    if value > best:
                        best = value
                        actions.remove(action)
                        actions.insert(0, action)
            except _OutOfBudgetError:
                break
            if abs(best) >= _WIN or depth == _MAX_DEPTH or len(actions) == 1:
                break
        return actions[0]

    def values(self, state: Any) -> dict[QuixoAction, int]:
        """Return the value of every action, from the deepest search that the budget allows."""
        found: dict[QuixoAction, int] = {}
        # An even depth ends after a reply, so that no value favors the side that moved last.
        for depth in range(_SAFE_DEPTH, _MAX_DEPTH, 2):
            self._may_stop = depth > _SAFE_DEPTH
            try:
                found = {
                    action: self._value(after, depth - 1, -_INFINITY, _INFINITY)
                    for action in self._actions(state)
                    if (after := self._apply(state, action)) is not None
                }
            except _OutOfBudgetError:
                break
        return found

    def even_value(self, state: QuixoState) -> int:
        """Return the value of a position in which every team has the mean score of `state`."""
        cubes, teams = state.bitboards, len(self._sides)
        total = sum(self._score_cubes(cubes[one] | cubes[other]) for one, other, _ in self._sides)
        return (2 - teams) * total // teams

    def _value(self, state: QuixoState, depth: int, alpha: int, beta: int) -> int:
        if (outcome := self._outcome(state)) is not None:
            # Adding the remaining depth favors quick wins and slow losses.
            sign = 1 if self._team[0] in outcome.winners else -1 if outcome.winners else 0
            return sign * (_WIN + depth)
        if depth == 0:
            cubes, worth, total = state.bitboards, self._score_cubes, 0
            for seat, partner, sign in self._sides:
                total += sign * worth(cubes[seat] | cubes[partner])
            return total
        entry = self._table.get(state)
        if entry is not None and entry.depth == depth:
            if entry.lower >= beta or entry.lower == entry.upper:
                return entry.lower
            if entry.upper <= alpha:
                return entry.upper
        return self._expand(state, self._ordered(state, entry), depth, alpha, beta)

    def _ordered(self, state: QuixoState, entry: _Entry | None) -> Sequence[QuixoAction]:
        cutoffs = self._cutoffs
        actions = sorted(self._actions(state), key=lambda action: -cutoffs[str(action)])
        if entry is not None:
            actions.sort(key=lambda action: action is not entry.best)
        return actions

    def _expand(
        self, state: QuixoState, actions: Sequence[QuixoAction], depth: int, alpha: int, beta: int
    ) -> int:
        ours = state.turn in self._team
        best, best_action = -_INFINITY if ours else _INFINITY, actions[0]
        low, high, tried = alpha, beta, 0
        apply, allows = (self._apply, None) if depth > 1 else (self._apply_last, self._allows)
        for action in actions:
            tried += 1
            if (after := apply(state, action)) is None:
                continue
            value = self._value(after, depth - 1, low, high)
            is_better = value > best if ours else value < best
            if is_better and (allows is None or allows(state, action)):
                best, best_action = value, action
                low, high = (max(low, value), high) if ours else (low, min(high, value))
                if low >= high:
                    self._cutoffs[str(action)] += depth * depth
                    break
        lower, upper = best if best > alpha else -_INFINITY, best if best < beta else _INFINITY
        self._table[state] = _Entry(depth, lower, upper, best_action)
        if not self._budget.spend(tried) and self._may_stop:
            raise _OutOfBudgetError
        return best


def action_values(
    bot: QuixoBot, game: Quixo, state: QuixoState, seat: int
) -> dict[QuixoAction, float]:
    """Return the lead of `seat`'s team after each legal action. A forced result is infinite."""
    search = _Search(game, seat, Budget(bot.nodes, bot.seconds))
    even = search.even_value(state)
    return {
        action: value * math.inf if abs(value) >= _WIN else value - even
        for action, value in search.values(state).items()
    }


def forced_result(wins: bool, moves: int) -> Note:
    """Return a reason such as "wins in 3". `moves` counts both sides' moves, this one included."""
    verb = "wins" if wins else "loses"
    return Note(f"{verb} in {moves}", verb, {"moves": moves})


def stopped_line(cells: Sequence[str]) -> Note:
    """Return the reason for a move that keeps the opponent from completing a line."""
    return Note(f"stops a line on {_line_name(cells)}", "stops-line", {"cells": list(cells)})


def reason_for(game: Quixo, state: Any, action: QuixoAction) -> str:
    """Return a short explanation of the current player's legal `action`, or "" if none applies."""
    team = game.seating.team(state.turn)
    after = game.apply(state, action)
    if (outcome := game.outcome(after)) is not None:
        if not outcome.winners:
            return Note("ends the game in a draw", "ends-game", {"result": "draw"})
        return forced_result(state.turn in outcome.winners, 1)
    if after.turn not in team and _can_win(game, after):
        return forced_result(False, 2)
    if not isinstance(action, Move):
        # Only a forced pass has a reason. Rules may also allow voluntary passes and new actions.
        is_forced = action is PASS and list(game.actions(state)) == [PASS]
        return Note("no cube may be taken", "no-cube") if is_forced else ""

    phrases = []
    before, now = _cubes(state, team), _cubes(after, team)
    if game.judge is judge_lines:  # A custom `judge` may not reward lines.
        if stopped := _blocked_line(game, state, after):
            phrases.append(stopped_line(_cells(game, stopped)))
        grown = [
            line
            for line in game.line_bitboards
            if _count_in(line, now) > max(_count_in(line, before), 1)
        ]
        if grown:
            longest = max(grown, key=lambda line: _count_in(line, now))
            count, cells = _count_in(longest, now), _cells(game, longest)
            text = f"makes {count} of {game.size} on {_line_name(cells)}"
            phrases.append(Note(text, "builds-line", {"count": count, "cells": cells}))
    gains = now.bit_count() > before.bit_count()
    if not phrases and game.judge is judge_lines:
        return _quiet_move_reason(game, state, after, action.put, gains=gains)
    return joined(phrases + [Note("gains a cube", "gains-cube")] * gains) or _NO_GAIN


def _quiet_move_reason(game: Quixo, state: Any, after: Any, put: str, *, gains: bool) -> str:
    """Explain a move that neither extends a line of its own nor blocks a nearly complete line."""
    for lacking in range(2, game.size - 1):
        if line := _blocked_line(game, state, after, lacking):
            count, cells = game.size - lacking, _cells(game, line)
            text = f"breaks up {count} on {_line_name(cells)}"
            return Note(text, "breaks-line", {"count": count, "cells": cells})
    if not gains:
        return _NO_GAIN
    through = [cells for line in game.line_bitboards if put in (cells := _cells(game, line))]
    if len(through) > 2:
        return Note(f"takes the corner {put}, which is on three lines", "corner", {"cell": put})
    inward = next(cells for cells in through if put in (cells[0], cells[-1]))
    return Note(f"starts a line on {_line_name(inward)}", "starts-line", {"cells": inward})


def _can_win(game: Quixo, state: Any) -> bool:
    outcomes = (game.outcome(game.apply(state, action)) for action in game.actions(state))
    return any(outcome is not None and state.turn in outcome.winners for outcome in outcomes)


def _blocked_line(game: Quixo, state: Any, after: Any, lacking: int = 1) -> int:
    """Return the bitboard of an opponent's line that the move shortened, or 0 if there is none.

    Only lines that were exactly `lacking` cubes short of complete in `state` are considered.
    """
    teams = {game.seating.team(seat) for seat in range(game.players)}
    for rivals in sorted(teams - {game.seating.team(state.turn)}):
        before, now = _cubes(state, rivals), _cubes(after, rivals)
        for line in game.line_bitboards:
            if _count_in(line, now) < _count_in(line, before) == game.size - lacking:
                return line
    return 0


def _cubes(state: Any, team: tuple[int, ...]) -> int:
    return sum(state.bitboards[seat] for seat in team)


def _count_in(line: int, cubes: int) -> int:
    return (line & cubes).bit_count()


def _cells(game: Quixo, line: int) -> list[str]:
    return [name for cell, name in enumerate(game.cells) if line >> cell & 1]


def _line_name(cells: Sequence[str]) -> str:
    """Return the name of the line through `cells`, such as "file a" or "rank 3"."""
    first, last = cells[0], cells[-1]
    if first[0] == last[0]:
        return f"file {first[0]}"
    return f"rank {first[1]}" if first[1] == last[1] else f"the diagonal from {first} to {last}"
