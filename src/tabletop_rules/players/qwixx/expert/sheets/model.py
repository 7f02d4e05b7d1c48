"""A model of sheets, and the chances that it gives, in plain Python.

From one sheet it works out six numbers. `haste` says how soon that sheet may end the game, and all
sheets' together give the time that is left. Three more give the points to come, as a polynomial in
that time. A softmax turns the final scores into chances, as sharply as the sheets' `doubt` allows,
and `edge` adds what the scores do not tell.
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
from tabletop_rules.players.qwixx.heuristic.appraiser import Same
from tabletop_rules.qwixx import Layout, Qwixx, Sheet

HIDDEN = 8
OUTPUTS = 6
HASTE, AT_ONCE, IN_TIME, IN_TIME_SQUARED, DOUBT, EDGE = range(OUTPUTS)
MOST_HASTE = 8.0
_REMEMBERED_SHEETS, _REMEMBERED_PARTS = 2_000, 20_000


@attrs.frozen(repr=False)
class SheetModel:
    """The weights for one layout, some sets of rules and some numbers of players.

    Attributes:
        layout: The game's layout.
        players: The sizes of table that it knows.
        rules: The signature of each set of rules that a seat may have.
        inputs: The names of its inputs. One that it has never seen counts for nothing.
        weights: Little-endian 16-bit floats. For each input, its weight in each output and then
            in each hidden unit; then for each output, the weights of the hidden units.
        behaviors: For each of `rules`, its digest at each size of table. A model from file format
            2 has none, and nor has one that is still being trained.
    """

    layout: Layout
    players: tuple[int, ...]
    rules: tuple[str, ...]
    inputs: tuple[str, ...] = attrs.field(hash=False)
    weights: bytes
    behaviors: tuple[tuple[str, ...], ...] = ()


def kinds_of_seats(model: SheetModel, game: Qwixx) -> list[int] | None:
    """Return each seat's place in `model.rules`, or None if the model does not know some seat."""
    if model.behaviors:
        known = {each: kind for kind, digests in enumerate(model.behaviors) for each in digests}
        seats = _behaviors(Same(game))
    else:
        known = {signature: kind for kind, signature in enumerate(model.rules)}
        seats = signatures(game)
    return [known[seat] for seat in seats] if known.keys() >= set(seats) else None


@functools.lru_cache(maxsize=16)
def _behaviors(same: Same) -> tuple[str, ...]:
    return behaviors(same.game)


def weight_count(inputs: int) -> int:
    """Return how many weights a model with so many inputs has."""
    return inputs * (OUTPUTS + HIDDEN) + OUTPUTS * HIDDEN


class Judge:
    """A model, unpacked for one game."""

    def __init__(self, model: SheetModel, game: Qwixx) -> None:
        numbers = iter(struct.unpack(f"<{len(model.weights) // 2}e", model.weights))
        self._first = {
            name: tuple(itertools.islice(numbers, OUTPUTS + HIDDEN)) for name in model.inputs
        }
        self._last = [tuple(itertools.islice(numbers, HIDDEN)) for _ in range(OUTPUTS)]
        kinds = kinds_of_seats(model, game)
        assert kinds is not None
        blanks = game.initial_state().sheets
        # Seats with the same rules share their parts, though a rule may still score them apart.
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
        """Return what describes a seat's sheet."""
        return self._seats[seat][0]

    def outputs(self, seat: int, sheet: Sheet, wait: int, shared: Mapping[str, int]) -> list[float]:
        """Return a sheet's outputs, with its score added to `AT_ONCE` and its haste as a rate."""
        key = (
            seat,
            wait,
            sheet.bitsets,
            sheet.penalties,
            *sheet.counters.values(),
            *shared.values(),
        )
        if (outputs := self._sheets.get(key)) is None:
            if len(self._sheets) > _REMEMBERED_SHEETS:
                self._sheets.clear()
            outputs = self._sheets[key] = self._work_out(seat, sheet, wait, shared)
        return outputs

    def _work_out(
        self, seat: int, sheet: Sheet, wait: int, shared: Mapping[str, int]
    ) -> list[float]:
        inputs, known = self._seats[seat]
        score, parts = inputs.parts(sheet, wait, shared)
        sums = [known.get(part) or self._learn(inputs, known, part) for part in parts]
        totals = list(map(sum, zip(*sums, strict=False)))
        hidden = [total if total > 0 else 0.0 for total in totals[OUTPUTS:]]
        outputs = [
            sum(map(mul, row, hidden), total)
            for row, total in zip(self._last, totals, strict=False)
        ]
        outputs[HASTE] = math.exp(max(-MOST_HASTE, min(outputs[HASTE], MOST_HASTE)))
        outputs[AT_ONCE] += score / POINTS
        return outputs

    def _learn(self, inputs: SheetInputs, known: dict[Part, Any], part: Part) -> Sequence[float]:
        """Work out what a part adds to each output and hidden unit, and keep that."""
        if len(known) > _REMEMBERED_PARTS:
            known.clear()
        found = [
            (self._first[name], value) for name, value in inputs.of(part) if name in self._first
        ]
        rows, values = zip(*found, strict=True) if found else ([[0.0] * (OUTPUTS + HIDDEN)], [0.0])
        total = known[part] = [sum(map(mul, column, values)) for column in zip(*rows, strict=False)]
        return total


def judge_for(model: SheetModel, game: Qwixx) -> Judge:
    """Return a judge, with all that it has worked out for this game so far."""
    return _judge(model, Same(game))


@functools.lru_cache(maxsize=8)
def _judge(model: SheetModel, same: Same) -> Judge:
    return Judge(model, same.game)


def final_scores(outputs: Sequence[Sequence[float]]) -> tuple[list[float], float]:
    """Return each seat's likely final score in tens of points, and the time that is left."""
    time = 1 / math.sqrt(sum([each[HASTE] for each in outputs]))
    return [o[AT_ONCE] + time * (o[IN_TIME] + time * o[IN_TIME_SQUARED]) for o in outputs], time


def log_odds(outputs: Sequence[Sequence[float]]) -> list[float]:
    """Return numbers whose softmax is each seat's chance of winning."""
    finals, _ = final_scores(outputs)
    doubt = sum([each[DOUBT] for each in outputs]) / len(outputs)
    sharpness = math.exp(-max(-MOST_HASTE, min(doubt, MOST_HASTE)))
    return [sharpness * final + each[EDGE] for final, each in zip(finals, outputs, strict=False)]
