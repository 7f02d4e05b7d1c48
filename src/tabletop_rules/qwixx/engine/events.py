"""Constructors for Qwixx's events. The engine calls them only if the position has a `log`."""

from tabletop_rules._support.validation import whole_number
from tabletop_rules.core.events import Event
from tabletop_rules.qwixx.model.actions import COLORS, Cross, Roll, cell_facts
from tabletop_rules.qwixx.model.additions import Question
from tabletop_rules.qwixx.model.layout import CLASSIC, Layout
from tabletop_rules.rule_parts.values import Choice


def roll_event(active: int, roll: Roll, *, again: bool = False) -> Event:
    """Return the `rolled` event for the active seat's roll. `again` marks a re-roll."""
    data = {"roll": str(roll), "dice": roll.faces, "active": active, "again": again}
    verb = "rolls again:" if again else "rolls"
    return Event("rolled", None, data, sentence=f"{{{active}}} {verb} {roll}.")


def turn_event(seat: int, die: str, face: int) -> Event:
    """Return the `turned` event: a die is turned to another face."""
    sentence = f"{{seat}} turns the {die} die to {face}."
    return Event("turned", seat, {"die": die, "face": face}, sentence=sentence)


def cross_event(seat: int, cell: Cross, *, forced: bool = False) -> Event:
    """Return the `crossed` event: a seat crosses a cell, by choice or `forced` by a rule."""
    name = _name(cell)
    sentence = f"{{seat}} also gets a cross on {name}." if forced else f"{{seat}} crosses {name}."
    return Event("crossed", seat, cell_facts(cell) | {"forced": forced}, sentence=sentence)


def strike_event(seat: int, cell: Cross) -> Event:
    """Return the `struck` event: a rule strikes a cell out."""
    return Event("struck", seat, cell_facts(cell), sentence=f"{{seat}} loses {_name(cell)}.")


def skip_event(active: int) -> Event:
    """Return the `skipped` event: a rule leaves out the color phase."""
    return Event("skipped", active, {"phase": "color"}, sentence="{seat} has no color phase.")


def pass_event(seat: int) -> Event:
    """Return the `passed` event: a seat passes."""
    return Event("passed", seat, sentence="{seat} passes.")


def lock_event(seat: int, row: int, *, layout: Layout = CLASSIC) -> Event:
    """Return the `locked` event: a seat locks a row, which earns one more cross."""
    sentence = f"{{seat}} locks the {_row_name(row, layout)} row."
    return Event("locked", seat, {"row": row}, sentence=sentence)


def close_event(row: int, *, layout: Layout = CLASSIC) -> Event:
    """Return the `closed` event: a row closes for everyone, and its die leaves play."""
    sentence = f"The {_row_name(row, layout)} row closes, and its die leaves play."
    return Event("closed", None, {"row": row}, sentence=sentence)


def penalty_event(seat: int) -> Event:
    """Return the `penalty` event: a seat takes a penalty."""
    return Event("penalty", seat, sentence="{seat} takes a penalty.")


def choice_event(seat: int, question: Question, choice: Choice) -> Event:
    """Return the `chose` event: a rule's question is answered with one of its choices."""
    data = {"question": question.name, "choice": choice.text}
    return Event("chose", seat, data, sentence=f"{{seat}} chooses: {choice}.")


def _name(cell: Cross) -> str:
    return f"{COLORS[cell.color]} {cell.number}" if cell.color in COLORS else str(cell)


def _row_name(row: int, layout: Layout) -> str:
    return layout.row_names[whole_number("row", row, 0, len(layout.rows) - 1)]
