"""Exact rules for Qwixx, Quixo and their variants, behind one small protocol."""

from tabletop_rules.core.descriptions import Description, describe
from tabletop_rules.core.events import Event
from tabletop_rules.core.generic import actions_for, apply_for
from tabletop_rules.core.options import Option
from tabletop_rules.core.play import perft, playout
from tabletop_rules.core.protocols import (
    CHANCE,
    Chance,
    Concealed,
    Encodable,
    Eventful,
    Game,
    Notation,
    Outcome,
    Retractable,
    Simultaneous,
    Storable,
    SvgDrawable,
    TextDrawable,
    Traits,
    Viewable,
    ViewDrawable,
)
from tabletop_rules.core.registry import available, load, register, unregister
from tabletop_rules.errors import (
    BotError,
    IllegalActionError,
    InvalidStateError,
    NotationError,
    OptionError,
    PluginError,
    RecordError,
    TabletopError,
    UnknownGameError,
    UnsupportedError,
)
from tabletop_rules.hosting.record import Record
from tabletop_rules.hosting.table import Table

__all__ = [
    "CHANCE",
    "BotError",
    "Chance",
    "Concealed",
    "Description",
    "Encodable",
    "Event",
    "Eventful",
    "Game",
    "IllegalActionError",
    "InvalidStateError",
    "Notation",
    "NotationError",
    "Option",
    "OptionError",
    "Outcome",
    "PluginError",
    "Record",
    "RecordError",
    "Retractable",
    "Simultaneous",
    "Storable",
    "SvgDrawable",
    "Table",
    "TabletopError",
    "TextDrawable",
    "Traits",
    "UnknownGameError",
    "UnsupportedError",
    "ViewDrawable",
    "Viewable",
    "actions_for",
    "apply_for",
    "available",
    "describe",
    "load",
    "perft",
    "playout",
    "register",
    "unregister",
]
