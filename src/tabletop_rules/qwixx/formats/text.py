"""Qwixx states as plain text."""

import textwrap
from collections.abc import Iterator, Sequence

from tabletop_rules._support.text import printable
from tabletop_rules._support.wording import counted, listing
from tabletop_rules.core.turns import announce
from tabletop_rules.qwixx.engine.context import context
from tabletop_rules.qwixx.model.phase import PHASE_OF, Phase
from tabletop_rules.qwixx.model.printed import Cell, Row
from tabletop_rules.qwixx.model.sheet import sheet_of
from tabletop_rules.qwixx.model.sheet_data import SheetData
from tabletop_rules.qwixx.model.state import Position
from tabletop_rules.qwixx.rules.checks import checked_notes
from tabletop_rules.qwixx.rules.contexts import Turn

_WIDTH = 80


def status(position: Position, names: Sequence[str]) -> str:
    """Say in one sentence what happens next."""
    if position.outcome is not None:
        return announce(position.outcome, names)
    if position.dice is None:
        return f"{names[position.active]} to roll."
    waiting = listing((names[seat] for seat in position.waiting if isinstance(seat, int)), "and")
    white_sum = (
        f", sum {position.dice.white_sum}" if PHASE_OF[position.stage] is Phase.WHITE else ""
    )
    phase = str(PHASE_OF[position.stage]).title()
    return f"{phase} phase{white_sum}: waiting for {waiting}.{_risk(position, names)}"


def _risk(position: Position, names: Sequence[str]) -> str:
    """Say whether the active player is safe from a penalty, once the white sum is answered."""
    if PHASE_OF[position.stage] is Phase.COLOR:
        return " A pass is free." if position.active_crossed else " A pass costs a penalty."
    if position.active in position.waiting:
        return ""
    return f" {names[position.active]} has {'crossed' if position.active_crossed else 'passed'}."


def heading(position: Position, seat: int, name: str) -> str:
    """Name a sheet's owner."""
    return f"{name} (active)" if seat == position.active and position.outcome is None else name


def label(row: Row, cell: Cell) -> str:
    """Write a cell: with its color only where the row's name does not give it."""
    uniform = all(each.cross.color == cell.cross.color for each in row.cells)
    return str(cell.cross.number if uniform else cell.cross)


def notes(position: Position, seat: int) -> Iterator[str]:
    """Yield the counters that have neither track nor points, and the rules' own lines."""
    rules = position.rulebook.seats[seat]
    for counter, value in zip(rules.printed.counters, position.sheets[seat].counters, strict=True):
        if not counter.labels and not counter.points:
            yield printable(f"{counter.name}: {value} of {counter.maximum}")
    for rule in rules.notes:
        yield from map(printable, checked_notes(rule, rule.notes(context(Turn, position, seat))))


def counter_points(sheet: SheetData) -> Iterator[tuple[str, int]]:
    """Yield a label and the points for each counter that scores."""
    for counter, value in zip(sheet.referee.printed.counters, sheet.counters, strict=True):
        if counter.points:
            yield printable(f"{counter.name}: {value} of {counter.maximum}"), counter.points * value


def draw(position: Position, names: Sequence[str], top: Sequence[str] = ()) -> str:
    """Draw every sheet, then the dice and the status. `X` is a cross and `--` a lost cell."""
    lines = [*top]
    for seat, sheet in enumerate(position.sheets):
        lines.append(
            f"{heading(position, seat, names[seat])}: {counted(sheet_of(sheet).score, 'point')}"
        )
        lines += [*_rows(sheet), *_tracks(sheet), *(f"  {n}" for n in notes(position, seat))]
        lines.append("")
    lines += _marks(position.sheets[0])
    if position.dice:
        lines.append(f"Dice: {position.dice}")
    lines.append(status(position, names))
    return "\n".join(line.rstrip() for line in lines)


def _rows(sheet: SheetData) -> Iterator[str]:
    printed = sheet.referee.printed
    labels = {cell.bit: label(row, cell) for row in printed.rows for cell in row.cells}
    width = max(3, *map(len, labels.values())) + 1
    longest = max(len(row.cells) for row in printed.rows)
    scores = sheet_of(sheet).row_scores
    for row in printed.drawn_rows:
        cells = "".join(
            ("X" if sheet.crossed & c.bit else labels[c.bit] if sheet.open & c.bit else "--").rjust(
                width
            )
            for c in row.cells
        )
        closed = "closed" if row.index in sheet_of(sheet).closed_rows else ""
        lock = "LOCKED" if sheet_of(sheet).is_locked(row.index) else closed
        score = f"{lock:6}{scores[row.index]:4}" if row.lock_cells else ""
        yield f"  {row.name:6}{cells:{longest * width}} {score}"
    boxes = "[X]" * sheet.penalties + "[ ]" * (printed.layout.penalties - sheet.penalties)
    cost = -sheet.penalties * printed.layout.penalty_points
    yield f"{'  penalties ' + boxes:{longest * width + 15}}{cost:4}"
    for name, points in counter_points(sheet):
        yield f"  {name:{longest * width + 13}}{points:4}"


def _tracks(sheet: SheetData) -> Iterator[str]:
    for counter, spent in zip(sheet.referee.printed.counters, sheet.counters, strict=True):
        if counter.labels:
            boxes = ["--"] * spent + list(counter.labels[spent:])
            yield printable(f"  {counter.name}: {' '.join(boxes)}")


def _marks(sheet: SheetData) -> list[str]:
    cells: dict[str, list[str]] = {}
    for bit, marks in sheet.referee.printed.marks.items():
        for mark in marks:
            cells.setdefault(printable(mark), []).append(
                str(sheet.referee.printed.by_bit[bit].cross)
            )
    key = "  ".join(f"{mark}={','.join(marked)}" for mark, marked in cells.items())
    return textwrap.wrap(key, _WIDTH, initial_indent="Marks: ", subsequent_indent=" " * 7)
