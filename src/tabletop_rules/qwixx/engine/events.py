"""The events of Qwixx. The engine notes them only in a position that keeps a log."""

from tabletop_rules.core.events import Event, literal
from tabletop_rules.qwixx.model.actions import COLORS, Choice, Cross, Roll
from tabletop_rules.qwixx.model.additions import Counter, Question
from tabletop_rules.qwixx.model.printed import Row


def rolled(active: int, dice: Roll, again: bool) -> Event:
    """The dice are rolled."""
    data = {"roll": str(dice), "dice": dice.faces, "active": active, "again": again}
    verb = "rolls again:" if again else "rolls"
    return Event("rolled", None, data, sentence=f"{{{active}}} {verb} {dice}.")


def turned(seat: int, die: str, face: int) -> Event:
    """A die is turned to another face."""
    sentence = f"{{seat}} turns the {die} die to {face}."
    return Event("turned", seat, {"die": die, "face": face}, sentence=sentence)


def crossed(seat: int, cell: Cross, forced: bool) -> Event:
    """A cross is made."""
    name = f"{COLORS[cell.color]} {cell.number}" if cell.color in COLORS else str(cell)
    sentence = f"{{seat}} also gets a cross on {name}." if forced else f"{{seat}} crosses {name}."
    return Event("crossed", seat, {"cell": str(cell), "forced": forced}, sentence=sentence)


def passed(seat: int) -> Event:
    """A seat passes."""
    return Event("passed", seat, sentence="{seat} passes.")


def locked(seat: int, row: Row) -> Event:
    """A seat locks a row, which earns one more cross."""
    return Event("locked", seat, {"row": row.index}, sentence=f"{{seat}} locks the {row.name} row.")


def closed(row: Row) -> Event:
    """A row closes for everyone."""
    sentence = f"The {row.name} row closes, and its die leaves play."
    return Event("closed", None, {"row": row.index}, sentence=sentence)


def penalty(seat: int) -> Event:
    """A seat takes a penalty."""
    return Event("penalty", seat, sentence="{seat} takes a penalty.")


def chose(seat: int, question: Question, choice: Choice) -> Event:
    """A rule's question is answered with one of its choices."""
    data = {"question": question.name, "choice": choice.text}
    return Event("chose", seat, data, sentence=f"{{seat}} chooses: {choice}.")


def counted(seat: int, counter: Counter, value: int) -> Event:
    """A counter changes."""
    title = literal(counter.title or counter.name)
    whose = f"The {title}" if counter.shared else f"{{seat}}'s {title}"
    owner, data = None if counter.shared else seat, {"counter": counter.name, "value": value}
    return Event("counted", owner, data, sentence=f"{whose}: {value} of {counter.maximum}.")
