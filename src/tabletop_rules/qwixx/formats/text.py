"""Qwixx states as plain text."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from tabletop_rules._support.text import printable
from tabletop_rules._support.wording import brief, counted, listing
from tabletop_rules.core.turns import announce
from tabletop_rules.errors import PluginError
from tabletop_rules.qwixx.model.dice import Phase
from tabletop_rules.qwixx.model.printed import Cell, Row
from tabletop_rules.qwixx.model.sheet import Sheet
from tabletop_rules.qwixx.model.state import QwixxState
from tabletop_rules.qwixx.rules.checks import one_or_many
from tabletop_rules.qwixx.rules.rule import Turn

_WIDTH = 80


def status(state: QwixxState, names: Sequence[str]) -> str:
    """Say in one sentence what happens next."""
    if state._outcome is not None:
        return announce(state._outcome, names)
    if state.dice is None:
        return f"{names[state.active]} to roll."
    waiting = listing((names[seat] for seat in state._waiting if isinstance(seat, int)), "and")
    white_sum = f", sum {state.dice.white_sum}" if state.phase is Phase.WHITE else ""
    return f"{state.phase.title()} phase{white_sum}: waiting for {waiting}.{_risk(state, names)}"


def _risk(state: QwixxState, names: Sequence[str]) -> str:
    """Say whether the active player is safe from a penalty, once the white sum is answered."""
    if state.phase is Phase.COLOR:
        return " A pass is free." if state.active_crossed else " A pass costs a penalty."
    if state.active in state._waiting:
        return ""
    return f" {names[state.active]} has {'crossed' if state.active_crossed else 'passed'}."


def heading(state: QwixxState, seat: int, name: str) -> str:
    """Name a sheet's owner."""
    return f"{name} (active)" if seat == state.active and state._outcome is None else name


def label(row: Row, cell: Cell) -> str:
    """Write a cell: with its color only where the row's name does not give it."""
    uniform = all(each.cross.color == cell.cross.color for each in row.cells)
    return str(cell.cross.number if uniform else cell.cross)


def notes(turn: Turn) -> Iterator[str]:
    """Yield the counters that have neither track nor points, and the rules' own lines."""
    form = turn.sheet._form
    for counter, value in zip(form.counters, turn.sheet._counters, strict=True):
        if not counter.labels and not counter.points:
            yield printable(f"{counter.name}: {value} of {counter.maximum}")
    for rule in form.rules:
        lines = rule.notes(turn) or ()
        if not isinstance(lines, Iterable):
            name = type(rule).__name__
            raise PluginError(f"The rule {name} must give texts as notes, not {brief(lines)}.")
        yield from (printable(str(line)) for line in one_or_many(lines))


def counter_points(sheet: Sheet) -> Iterator[tuple[str, int]]:
    """Yield a label and the points for each counter that scores."""
    for counter, value in zip(sheet._form.counters, sheet._counters, strict=True):
        if counter.points:
            yield printable(f"{counter.name}: {value} of {counter.maximum}"), counter.points * value


def draw(state: QwixxState, names: Sequence[str], top: Sequence[str] = ()) -> str:
    """Draw every sheet, then the dice and the status. `X` is a cross and `--` a lost cell."""
    lines = [*top]
    for seat, sheet in enumerate(state.sheets):
        lines.append(f"{heading(state, seat, names[seat])}: {counted(sheet.score, 'point')}")
        lines += [*_rows(sheet), *_tracks(sheet), *(f"  {n}" for n in notes(state._turn_of(seat)))]
        lines.append("")
    lines += _marks(state.sheets[0])
    if state.dice:
        lines.append(f"Dice: {state.dice}")
    lines.append(status(state, names))
    return "\n".join(line.rstrip() for line in lines)


def _rows(sheet: Sheet) -> Iterator[str]:
    form = sheet._form
    labels = {cell.bit: label(row, cell) for row in form.rows for cell in row.cells}
    width = max(3, *map(len, labels.values())) + 1
    longest = max(len(row.cells) for row in form.rows)
    scores = sheet.row_scores
    for row in form.drawn_rows:
        cells = "".join(
            (
                "X" if sheet._crossed & c.bit else labels[c.bit] if sheet._open & c.bit else "--"
            ).rjust(width)
            for c in row.cells
        )
        closed = "closed" if row.index in sheet.closed_rows else ""
        lock = "LOCKED" if sheet.is_locked(row.index) else closed
        score = f"{lock:6}{scores[row.index]:4}" if row.lock_bits else ""
        yield f"  {row.name:6}{cells:{longest * width}} {score}"
    boxes = "[X]" * sheet.penalties + "[ ]" * (form.layout.penalties - sheet.penalties)
    cost = -sheet.penalties * form.layout.penalty_points
    yield f"{'  penalties ' + boxes:{longest * width + 15}}{cost:4}"
    for name, points in counter_points(sheet):
        yield f"  {name:{longest * width + 13}}{points:4}"


def _tracks(sheet: Sheet) -> Iterator[str]:
    for counter, spent in zip(sheet._form.counters, sheet._counters, strict=True):
        if counter.labels:
            boxes = ["--"] * spent + list(counter.labels[spent:])
            yield printable(f"  {counter.name}: {' '.join(boxes)}")


def _marks(sheet: Sheet) -> list[str]:
    cells: dict[str, list[str]] = {}
    for bit, marks in sheet._form.marks.items():
        for mark in marks:
            cells.setdefault(printable(mark), []).append(str(sheet._form.by_bit[bit].cross))
    key = "  ".join(f"{mark}={','.join(marked)}" for mark, marked in cells.items())
    return textwrap.wrap(key, _WIDTH, initial_indent="Marks: ", subsequent_indent=" " * 7)
