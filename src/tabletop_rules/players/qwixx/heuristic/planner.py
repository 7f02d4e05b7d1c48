"""Searches the rest of a Qwixx turn after each of one seat's legal actions.

Some rules let a player re-roll before the white phase, and searching every roll would be too slow.
Instead, `DiceValues` evaluates each cell once, from the sheet alone, and values a roll by the best
white and color crosses that it allows.
"""

import bisect
import itertools
import math
import random
from collections.abc import Iterator, Sequence
from typing import cast

import attrs

from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.players.qwixx.heuristic.appraiser import Appraiser
from tabletop_rules.players.qwixx.heuristic.outlook import time_left_for
from tabletop_rules.qwixx import (
    PASS,
    ROWS_TO_END,
    Cross,
    Phase,
    QwixxAction,
    QwixxState,
    Roll,
    Sheet,
)

# `DiceValues` ignores crosses that skip more cells than this. The limit is lower for opponents,
# who can pass without a penalty.
_MAX_SKIPPED = 5
_MAX_SKIPPED_BY_RIVALS = 1

_Faces = tuple[int, ...]  # The faces that a die may show, all equally likely.


class DiceValues:
    """Estimates how much the appraiser's seat gains from each possible roll in one turn."""

    def __init__(self, appraiser: Appraiser, state: QwixxState) -> None:
        self._appraiser, self._sheets = appraiser, state.sheets
        self._is_active = state.active == appraiser.seat
        sheet = self._sheets[appraiser.seat]
        self._now = self._value_with(sheet)
        self._gains = {
            cell: self._value_with(after) - self._now
            for cell, after in _crosses(sheet, _MAX_SKIPPED)
        }
        self._by_number: dict[int, list[Cross]] = {}
        for cell in self._gains:
            self._by_number.setdefault(cell.number, []).append(cell)
        self._places = {
            cell: (sheet.row_of(cell), place) for place, cell in enumerate(sheet.cells())
        }
        self._no_cross = 0.0
        if self._is_active and sheet.question is None:
            self._no_cross = self._value_with(sheet.take_penalty()) - self._now
        self._rivals_gains = self._gains_of_rivals()
        self._turns: dict[tuple[int, str, int], float] = {}
        self._dice: dict[tuple[object, ...], list[float]] = {}
        self._means: dict[tuple[object, ...], float] = {}

    def mean(self, first: Roll, last: Roll) -> float:
        """Return the mean gain as each die ranges from its face in `first` to that in `last`."""
        white = [range(a, b + 1) for a, b in zip(first.white, last.white, strict=True)]
        highest = last.colored
        colored = tuple(
            (color, tuple(range(face, highest[color] + 1))) for color, face in first.colored.items()
        )
        gains = [self._mean_with(min(w), max(w), colored) for w in itertools.product(*white)]
        return sum(gains) / len(gains)

    def _mean_with(self, low: int, high: int, colored: tuple[tuple[str, _Faces], ...]) -> float:
        key, white_sum = (low, high, colored), low + high
        if key not in self._means:
            dice = [self._die(low, high, color, faces) for color, faces in colored]
            own = _expected_maximum(dice or [[self._turn(white_sum, "", 0)]])
            self._means[key] = own - self._rivals_gains.get(white_sum, 0.0)
        return self._means[key]

    def _die(self, low: int, high: int, color: str, faces: _Faces) -> list[float]:
        """Return the best gain for each face of a colored die, in rising order."""
        key, white_sum = (low, high, color, faces), low + high
        if key not in self._dice:
            self._dice[key] = sorted(
                max(self._turn(white_sum, color, white + face) for white in (low, high))
                for face in faces
            )
        return self._dice[key]

    def _turn(self, white_sum: int, color: str, number: int) -> float:
        """Return the best gain from a white sum and one color sum."""
        key = (white_sum, color, number)
        if key not in self._turns:
            whites = self._by_number.get(white_sum, [])
            gains = [self._no_cross, *(self._gains[cell] for cell in whites)]
            for cell in self._by_number.get(number, []):
                if self._is_active and cell.color == color:
                    gains += [
                        self._gains[cell],
                        *(self._combined_gain(white, cell) for white in whites),
                    ]
            self._turns[key] = max(gains)
        return self._turns[key]

    def _combined_gain(self, white: Cross, color: Cross) -> float:
        (white_row, white_place), (row, place) = self._places[white], self._places[color]
        if white_row != row:
            return self._gains[white] + self._gains[color]
        if white_place >= place:
            return -math.inf
        # The white cross fills a cell that the color cross would have skipped.
        points_for_gap = self._sheets[self._appraiser.seat].crosses(row) + 2
        return self._gains[color] + max(self._gains[white], points_for_gap)

    def _value_with(self, sheet: Sheet) -> float:
        appraiser = self._appraiser
        sheets = (*self._sheets[: appraiser.seat], sheet, *self._sheets[appraiser.seat + 1 :])
        is_over = len(sheet.closed_rows) >= ROWS_TO_END or sheet.penalties >= sheet.layout.penalties
        return appraiser.value_of(sheets, is_over=is_over)

    def _gains_of_rivals(self) -> dict[int, float]:
        """Map each white sum to the opponents' mean gain from it."""
        appraiser, time_left = self._appraiser, time_left_for(self._sheets)
        means: dict[int, float] = {}
        for seat, sheet in enumerate(self._sheets):
            if seat == appraiser.seat:
                continue
            now, best = appraiser.final_score(seat, sheet, time_left), dict[int, float]()
            for cell, after in _crosses(sheet, _MAX_SKIPPED_BY_RIVALS):
                gain = appraiser.final_score(seat, after, time_left) - now
                best[cell.number] = max(best.get(cell.number, 0.0), gain)
            for number, gain in best.items():
                means[number] = means.get(number, 0.0) + gain / (len(self._sheets) - 1)
        return means


def _crosses(sheet: Sheet, max_skipped: int) -> Iterator[tuple[Cross, Sheet]]:
    """Yield `(cell, new sheet)` for each legal cross that locks or skips at most `max_skipped`."""
    for row in range(len(sheet.row_names)):
        open_cells = sheet.open_cells(row)
        too_far = open_cells[max_skipped + 1 :]
        if row in sheet.open_rows and sheet.can_lock(row):
            too_far = too_far[: -sheet.layout.lock_cells]
        for cell in sheet.cells(row) if open_cells else ():
            if cell not in too_far:
                try:
                    yield cell, sheet.cross(cell)
                except IllegalActionError:
                    continue


def _expected_maximum(ordered: Sequence[Sequence[float]]) -> float:
    """Return the expected maximum of one independent, uniform draw from each sorted list."""
    least = max(die[0] for die in ordered)
    mean = ways_below = 0.0
    for value in sorted({value for die in ordered for value in die if value >= least}):
        ways = math.prod([bisect.bisect_right(die, value) for die in ordered])
        mean += value * (ways - ways_below)
        ways_below = ways
    return mean / ways_below


# Rules can add any number of actions and options to a turn, so the search is limited.
_MAX_ACTIONS = 60  # The maximum search depth.
# A search path's breadth is the product of the branching factors along it. Beyond this limit, only
# the option with the best immediate value is searched.
_MAX_BREADTH = 600
# A re-roll after the white phase has begun is evaluated from a sample of the possible rolls.
_MAX_ROLLS = 12  # The sample size for one option.
_MAX_TOTAL_ROLLS = 120  # The sample size for all options together.


@attrs.frozen
class Plan:
    """A seat's intended actions up to the end of the turn or the next re-roll, and their value."""

    actions: tuple[QwixxAction, ...]
    end: QwixxState  # The state at which the search stopped.
    value: float


def awaits_reroll(appraiser: Appraiser, state: QwixxState) -> bool:
    """Return whether the next step in `state` is a re-roll within the current turn."""
    return state.dice is not None and appraiser.game.to_act(state) is CHANCE


class Planner:
    """Finds the best plan that starts with each option, for the appraiser's seat."""

    def __init__(self, appraiser: Appraiser, state: QwixxState) -> None:
        self._appraiser, self._game, self._seat, self._state = (
            appraiser,
            appraiser.game,
            appraiser.seat,
            state,
        )

    def plans(self, options: Sequence[QwixxAction]) -> list[Plan]:
        """Return a plan for each option, in order."""
        game, seat, state = self._game, self._seat, self._state
        for _ in range(_MAX_ACTIONS):
            if (rival := self._waiting_rival(state)) is None:
                break
            state = self._appraiser.after_rival(state, rival, self._state)
        afters = [game.apply_for(state, seat, option) for option in options]
        if state.phase is Phase.ROLL and any(awaits_reroll(self._appraiser, s) for s in afters):
            rests = self._by_dice(afters)
        else:
            rests = [self._rest(after, len(options), _MAX_ACTIONS) for after in afters]
        return [_starting_with(*each) for each in zip(options, rests, strict=True)]

    def _by_dice(self, states: Sequence[QwixxState]) -> list[Plan]:
        """Evaluate states before the white phase, adding the expected gain from their dice."""
        unasked = min(states, key=lambda s: sum(sheet.question is not None for sheet in s.sheets))
        dice, plans = DiceValues(self._appraiser, unasked), []
        for state in states:
            value = self._appraiser.value(state)
            if awaits_reroll(self._appraiser, state):
                rolls = cast(Sequence[Roll], self._game.actions(state))
                value += dice.mean(rolls[0], rolls[-1])
            elif state.dice is not None:
                value += dice.mean(state.dice, state.dice)
            plans.append(Plan((), state, value))
        return plans

    def _rest(self, state: QwixxState, breadth: int, actions_left: int) -> Plan:
        """Return the best plan for what is left of the turn."""
        game = self._game
        if state.dice is not None and actions_left:
            if game.to_act(state) is CHANCE:
                return self._before_reroll(state, breadth, actions_left - 1)
            rival = self._waiting_rival(state)
            if rival is None:
                return self._best_option(state, breadth, actions_left - 1)
            # An opponent's color phase matters to this seat only if the game may end this turn.
            if state.phase is not Phase.COLOR or self._appraiser.may_end(state):
                return self._rest(
                    self._appraiser.after_rival(state, rival, self._state),
                    breadth,
                    actions_left - 1,
                )
        return Plan((), state, self._appraiser.value(state))

    def _best_option(self, state: QwixxState, breadth: int, actions_left: int) -> Plan:
        game = self._game
        options = self._appraiser.worth_trying(state, game.actions(state))
        steps = [(action, game.apply(state, action)) for action in options]
        if breadth * len(steps) > _MAX_BREADTH and any(after.dice for _, after in steps):
            # A pass's immediate value omits any penalty to come, so search the pass as well as the
            # best option, unless the path is already over the breadth limit.
            best = max(steps, key=lambda step: self._appraiser.value(step[1]))
            is_wide = breadth > _MAX_BREADTH
            steps = [step for step in steps if step is best or (step[0] is PASS and not is_wide)]
        rests = [(a, self._rest(after, breadth * len(steps), actions_left)) for a, after in steps]
        return _starting_with(*max(rests, key=lambda each: each[1].value))

    def _before_reroll(self, state: QwixxState, breadth: int, actions_left: int) -> Plan:
        """Evaluate a re-roll as the mean over all rolls, or over a fixed sample if many exist."""
        rolls = self._game.actions(state)
        count = min(len(rolls), _MAX_ROLLS, max(_MAX_TOTAL_ROLLS // breadth, 1))
        sample = [rolls[index] for index in random.Random(0).sample(range(len(rolls)), count)]
        afters = (self._game.apply(state, roll) for roll in sample)
        total = sum(self._rest(after, breadth * count, actions_left).value for after in afters)
        return Plan((), state, total / count)

    def _waiting_rival(self, state: QwixxState) -> int | None:
        for actor in self._game.waiting_for(state):
            if isinstance(actor, int) and actor != self._seat:
                return actor
        return None


def _starting_with(action: QwixxAction, rest: Plan) -> Plan:
    return Plan((action, *rest.actions), rest.end, rest.value)
