"""Qwixx states as plain text."""

import textwrap
from collections.abc import Iterator, Sequence

from tabletop_rules._support.text import printable
from tabletop_rules._support.wording import counted, listing
from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.core.turns import announce
from tabletop_rules.qwixx.engine import legality, turn
from tabletop_rules.qwixx.engine.context import context
from tabletop_rules.qwixx.model.additions import Counter
from tabletop_rules.qwixx.model.phase import PHASE_OF, Stage
from tabletop_rules.qwixx.model.printed import Cell, Row
from tabletop_rules.qwixx.model.sheet import sheet_of
from tabletop_rules.qwixx.model.sheet_data import SheetData
from tabletop_rules.qwixx.model.state import Position
from tabletop_rules.qwixx.rules.checks import checked_notes
from tabletop_rules.qwixx.rules.contexts import Turn

_WIDTH = 80


def status(position: Position, names: Sequence[str]) -> str:
    """Say what happens next."""
    if position.outcome is not None:
        return announce(position.outcome, names)
    if position.waiting == (CHANCE,):
        kept = legality.rolls(position.rulebook, position).kept
        keeping = f", keeping {listing((die for die, _ in kept), 'and')}" if kept else ""
        return f"{names[position.active]} to roll{' again' if position.dice else ''}{keeping}."
    assert position.dice is not None
    waiting = listing((names[seat] for seat in position.waiting if isinstance(seat, int)), "and")
    white_sum = f", sum {position.dice.white_sum}" if position.stage is Stage.WHITE else ""
    phase = str(PHASE_OF[position.stage]).title()
    return f"{phase} phase{white_sum}: waiting for {waiting}.{_risk(position, names)}"


def _risk(position: Position, names: Sequence[str]) -> str:
    """Say whether the active player is safe from a penalty, once the white sum is answered."""
    active, crossed = position.active, position.active_crossed
    if position.stage is Stage.AFTER_ROLL:
        return ""
    if position.stage is Stage.WHITE:
        if active in position.waiting and not position.sheets[active].pending:
            return ""
        return f" {names[active]} has {'crossed' if crossed else 'passed'}."
    if turn.pass_costs_a_penalty(position.rulebook, position):
        return " A pass costs a penalty."
    return " A pass is free." if crossed else f" {names[active]} has crossed nothing."


def heading(position: Position, seat: int, name: str) -> str:
    """Name a sheet's owner."""
    return f"{name} (active)" if seat == position.active and position.outcome is None else name


def label(row: Row, cell: Cell) -> str:
    """Write a cell: with its color only where the row's name does not give it."""
    uniform = all(each.cross.color == cell.cross.color for each in row.cells)
    return str(cell.cross.number if uniform else cell.cross)


def title(counter: Counter) -> str:
    """Name a counter."""
    return printable(counter.title or counter.name)


def notes(position: Position, seat: int) -> Iterator[str]:
    """Yield the counters that have neither track nor points, the rules' lines, and a question."""
    rules, sheet = position.rulebook.seats[seat], position.sheets[seat]
    for counter, value in zip(rules.printed.counters, sheet.counters, strict=True):
        if not counter.labels and not counter.points:
            yield f"{title(counter)}: {value} of {counter.maximum}"
    for rule in rules.notes:
        yield from map(printable, checked_notes(rule, rule.notes(context(Turn, position, seat))))
    if seat in position.waiting and (asker := legality.asker(rules, sheet)):
        yield printable(asker.question.prompt)


def added_points(sheet: SheetData) -> Iterator[tuple[str, int]]:
    """Yield a label and the points for each line that rules add to the score."""
    printed = sheet.referee.printed
    labels = {
        counter.name: f"{title(counter)}: {value} of {counter.maximum}"
        for counter, value in zip(printed.counters, sheet.counters, strict=True)
    }
    for name, points in sheet_of(sheet).score_lines[len(printed.scored_rows) + 1 :]:
        yield labels.get(name, printable(name)), points


def shared_counters(position: Position) -> Iterator[tuple[Counter, int]]:
    """Yield each counter that all seats share, with its value."""
    return zip(position.rulebook.shared_counters, position.shared, strict=True)


def draw(position: Position, names: Sequence[str], top: Sequence[str] = ()) -> str:
    """Draw every sheet, then the dice and the status. `X` is a cross and `--` a lost cell."""
    lines = [*top]
    same_marks = len({tuple(_marks(sheet, "")) for sheet in position.sheets}) == 1
    for seat, sheet in enumerate(position.sheets):
        points = counted(sheet_of(sheet).score, "point")
        lines.append(f"{heading(position, seat, names[seat])}: {points}")
        lines += [*_rows(sheet), *_tracks(sheet), *(f"  {n}" for n in notes(position, seat))]
        lines += [""] if same_marks else [*_marks(sheet, "  "), ""]
    lines += _marks(position.sheets[0], "") if same_marks else []
    lines += [_track(counter, value) for counter, value in shared_counters(position)]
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
        cells = "".join(_written(sheet, c, labels[c.bit]).rjust(width) for c in row.cells)
        closed = "closed" if row.index in sheet_of(sheet).closed_rows else ""
        lock = "LOCKED" if sheet_of(sheet).is_locked(row.index) else closed
        score = f"{lock:6}{scores[row.index]:4}" if row.lock_cells else ""
        yield f"  {row.name:6}{cells:{longest * width}} {score}"
    boxes = "[X]" * sheet.penalties + "[ ]" * (printed.layout.penalties - sheet.penalties)
    cost = -sheet.penalties * printed.layout.penalty_points
    yield f"{'  penalties ' + boxes:{longest * width + 15}}{cost:4}"
    for name, points in added_points(sheet):
        yield f"  {name:{longest * width + 13}}{points:4}"


def _written(sheet: SheetData, cell: Cell, printed: str) -> str:
    if sheet.crossed & cell.bit:
        return "XX" if sheet.crossed_twice & cell.bit else "X"
    return printed if sheet.open & cell.bit else "--"


def _tracks(sheet: SheetData) -> Iterator[str]:
    for counter, spent in zip(sheet.referee.printed.counters, sheet.counters, strict=True):
        if counter.labels:
            yield f"  {_track(counter, spent)}"


def _track(counter: Counter, spent: int) -> str:
    if not counter.labels:
        return f"{title(counter)}: {spent} of {counter.maximum}"
    return f"{title(counter)}: {printable(' '.join(['--'] * spent + [*counter.labels[spent:]]))}"


def _marks(sheet: SheetData, indent: str) -> list[str]:
    printed = sheet.referee.printed
    cells: dict[str, list[str]] = {}
    for bit, marks in printed.marks.items():
        for mark in marks:
            cells.setdefault(printable(mark), []).append(str(printed.by_bit[bit].cross))
    key = "  ".join(f"{mark}={','.join(marked)}" for mark, marked in cells.items())
    first, rest = f"{indent}Marks: ", indent + " " * 7
    return textwrap.wrap(key, _WIDTH, initial_indent=first, subsequent_indent=rest)
