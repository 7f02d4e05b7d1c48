"""`SheetModel`, a small network that evaluates one Qwixx sheet at a time, in pure Python.

The network has six outputs per sheet, which are combined into win probabilities:

- `HASTE` is how quickly the sheet may end the game. The sum over all sheets gives the time left.
- `AT_ONCE`, `IN_TIME` and `IN_TIME_SQUARED` give the sheet's future points. They are the constant,
  linear and quadratic coefficients of a polynomial in the time left.
- `DOUBT`, averaged over the sheets, is the log temperature of a softmax over the final scores.
- `EDGE` is added to the seat's logit, for any advantage that the scores do not show.
"""

import functools
import itertools
import math
import struct
from collections.abc import Mapping, Sequence
from operator import mul
from typing import Any

import attrs

from tabletop_rules.players.qwixx.expert.sheets.identity import behaviors, signatures
from tabletop_rules.players.qwixx.expert.sheets.inputs import POINTS, Part, SheetInputs
from tabletop_rules.players.qwixx.expert.sheets.shortlist import Shortlist
from tabletop_rules.players.qwixx.heuristic.appraiser import GameKey
from tabletop_rules.qwixx import Layout, Qwixx, Sheet

HIDDEN = 8
OUTPUTS = 6
HASTE, AT_ONCE, IN_TIME, IN_TIME_SQUARED, DOUBT, EDGE = range(OUTPUTS)
MOST_HASTE = 8.0
_SHEET_CACHE_SIZE, _PART_CACHE_SIZE = 2_000, 20_000


@attrs.frozen(repr=False)
class SheetModel:
    """The trained weights of a per-sheet network, and the games that they apply to.

    Attributes:
        layout: The layout that the model was trained for.
        players: The player counts that the model was trained for.
        rules: The signature (see `signatures`) of each set of rules that a seat may have.
        inputs: The names of the model's inputs. Inputs with other names are ignored.
        weights: Little-endian 16-bit floats. For each input, its weight in each output and then
            in each hidden unit; then for each output, the weights of the hidden units.
        behaviors: For each entry of `rules`, a digest (see `behaviors`) for each player count.
            Empty during training, and for a model loaded from file format 2.
    """

    layout: Layout
    players: tuple[int, ...]
    rules: tuple[str, ...]
    inputs: tuple[str, ...] = attrs.field(hash=False)
    weights: bytes
    behaviors: tuple[tuple[str, ...], ...] = ()


def kinds_of_seats(model: SheetModel, game: Qwixx) -> list[int] | None:
    """Return each seat's index in `model.rules`, or `None` if any seat's rules are not there."""
    if model.behaviors:
        known = {each: kind for kind, digests in enumerate(model.behaviors) for each in digests}
        seats = _behaviors(GameKey(game))
    else:
        known = {signature: kind for kind, signature in enumerate(model.rules)}
        seats = signatures(game)
    return [known[seat] for seat in seats] if known.keys() >= set(seats) else None


@functools.lru_cache(maxsize=16)
def _behaviors(key: GameKey) -> tuple[str, ...]:
    return behaviors(key.game)


def weight_count(inputs: int) -> int:
    """Return the number of weights in a `SheetModel` with the given number of inputs."""
    return inputs * (OUTPUTS + HIDDEN) + OUTPUTS * HIDDEN


class Judge:
    """Runs a `SheetModel` on the sheets of one game, and caches the results."""

    def __init__(self, model: SheetModel, game: Qwixx) -> None:
        numbers = iter(struct.unpack(f"<{len(model.weights) // 2}e", model.weights))
        self._first = {
            name: tuple(itertools.islice(numbers, OUTPUTS + HIDDEN)) for name in model.inputs
        }
        self._last = [tuple(itertools.islice(numbers, HIDDEN)) for _ in range(OUTPUTS)]
        kinds = kinds_of_seats(model, game)
        assert kinds is not None
        blanks = game.initial_state().sheets
        # Seats with the same rules share a cache of parts. Whole sheets are cached per seat,
        # because a rule may score the same sheet differently for different seats.
        by_kind = {
            kind: (SheetInputs(blanks[kinds.index(kind)], kind, game.players), dict[Part, Any]())
            for kind in set(kinds)
        }
        self._seats = [by_kind[kind] for kind in kinds]
        self.shortlists = [
            Shortlist(blank, has_rules=bool(rules))
            for blank, rules in zip(blanks, signatures(game), strict=True)
        ]
        self._sheets: dict[object, list[float]] = {}

    def inputs(self, seat: int) -> SheetInputs:
        """Return the encoder that turns `seat`'s sheet into model inputs."""
        return self._seats[seat][0]

    def outputs(self, seat: int, sheet: Sheet, wait: int, shared: Mapping[str, int]) -> list[float]:
        """Return a sheet's six outputs. `wait` is the number of turns until `seat` rolls.

        `HASTE` is already exponentiated, and `AT_ONCE` includes the sheet's current score.
        """
        key = (
            seat,
            wait,
            sheet.bitsets,
            sheet.penalties,
            *sheet.counters.values(),
            *shared.values(),
        )
        if (outputs := self._sheets.get(key)) is None:
            if len(self._sheets) > _SHEET_CACHE_SIZE:
                self._sheets.clear()
            outputs = self._sheets[key] = self._compute_outputs(seat, sheet, wait, shared)
        return outputs

    def _compute_outputs(
        self, seat: int, sheet: Sheet, wait: int, shared: Mapping[str, int]
    ) -> list[float]:
        inputs, known = self._seats[seat]
        score, parts = inputs.parts(sheet, wait, shared)
        sums = [known.get(part) or self._compute_part(inputs, known, part) for part in parts]
        totals = list(map(sum, zip(*sums, strict=False)))
        hidden = [total if total > 0 else 0.0 for total in totals[OUTPUTS:]]
        outputs = [
            sum(map(mul, row, hidden), total)
            for row, total in zip(self._last, totals, strict=False)
        ]
        outputs[HASTE] = math.exp(max(-MOST_HASTE, min(outputs[HASTE], MOST_HASTE)))
        outputs[AT_ONCE] += score / POINTS
        return outputs

    def _compute_part(
        self, inputs: SheetInputs, known: dict[Part, Any], part: Part
    ) -> Sequence[float]:
        """Compute a part's contribution to each output and hidden unit, and cache it in `known`."""
        if len(known) > _PART_CACHE_SIZE:
            known.clear()
        found = [
            (self._first[name], value) for name, value in inputs.of(part) if name in self._first
        ]
        rows, values = zip(*found, strict=True) if found else ([[0.0] * (OUTPUTS + HIDDEN)], [0.0])
        total = known[part] = [sum(map(mul, column, values)) for column in zip(*rows, strict=False)]
        return total


def judge_for(model: SheetModel, game: Qwixx) -> Judge:
    """Return the `Judge` for `model` and `game`. It is reused so that its caches stay warm."""
    return _judge(model, GameKey(game))


@functools.lru_cache(maxsize=8)
def _judge(model: SheetModel, key: GameKey) -> Judge:
    return Judge(model, key.game)


def final_scores(outputs: Sequence[Sequence[float]]) -> tuple[list[float], float]:
    """Return each seat's estimated final score in tens of points, and the estimated time left."""
    time = 1 / math.sqrt(sum([each[HASTE] for each in outputs]))
    return [o[AT_ONCE] + time * (o[IN_TIME] + time * o[IN_TIME_SQUARED]) for o in outputs], time


def log_odds(outputs: Sequence[Sequence[float]]) -> list[float]:
    """Return one logit per seat. Their softmax gives the win probabilities."""
    finals, _ = final_scores(outputs)
    doubt = sum([each[DOUBT] for each in outputs]) / len(outputs)
    sharpness = math.exp(-max(-MOST_HASTE, min(doubt, MOST_HASTE)))
    return [sharpness * final + each[EDGE] for final, each in zip(finals, outputs, strict=False)]
