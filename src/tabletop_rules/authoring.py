"""Checks and refusals for the authors of new games, in the words that the shipped games use."""

from tabletop_rules._support.text import seat_names, typed
from tabletop_rules._support.validation import (
    action_id,
    fields_of,
    flag,
    items_of,
    one_of,
    seats_from,
    whole_number,
)
from tabletop_rules.core.turns import foreign_state, game_over, out_of_turn
from tabletop_rules.core.views import basic_view, game_over_event

__all__ = [
    "action_id",
    "basic_view",
    "fields_of",
    "flag",
    "foreign_state",
    "game_over",
    "game_over_event",
    "items_of",
    "one_of",
    "out_of_turn",
    "seat_names",
    "seats_from",
    "typed",
    "whole_number",
]
