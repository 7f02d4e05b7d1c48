"""Tools for writing a new game: a base class, mixins, drawable pieces, dice and validators."""

from tabletop_rules._support.text import normalized_text, seat_names
from tabletop_rules._support.validation import (
    action_id,
    fields_of,
    items_of,
    one_of,
    seats_starting_at,
    true_or_false,
    whole_number,
)
from tabletop_rules._support.wording import brief, listing
from tabletop_rules.authoring.dice import Dice, Reroll, Throw, rerolls
from tabletop_rules.authoring.game import BaseGame
from tabletop_rules.authoring.mixins import (
    InAnyOrder,
    WithEncoding,
    WithEvents,
    WithPictures,
    WithSecrets,
    WithView,
)
from tabletop_rules.authoring.storage import WithStorage
from tabletop_rules.authoring.weighted import Weighted
from tabletop_rules.core.turns import foreign_state_error, game_over_error, out_of_turn_error
from tabletop_rules.core.views import basic_view, game_over_event
from tabletop_rules.drawing.pieces import (
    Buttons,
    Cards,
    DiceTray,
    Grid,
    Item,
    Note,
    Piece,
    ScoreTable,
)

__all__ = [
    "BaseGame",
    "Buttons",
    "Cards",
    "Dice",
    "DiceTray",
    "Grid",
    "InAnyOrder",
    "Item",
    "Note",
    "Piece",
    "Reroll",
    "ScoreTable",
    "Throw",
    "Weighted",
    "WithEncoding",
    "WithEvents",
    "WithPictures",
    "WithSecrets",
    "WithStorage",
    "WithView",
    "action_id",
    "basic_view",
    "brief",
    "fields_of",
    "foreign_state_error",
    "game_over_error",
    "game_over_event",
    "items_of",
    "listing",
    "normalized_text",
    "one_of",
    "out_of_turn_error",
    "rerolls",
    "seat_names",
    "seats_starting_at",
    "true_or_false",
    "whole_number",
]
