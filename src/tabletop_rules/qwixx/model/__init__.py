"""Qwixx's data types and notation: actions, dice, layouts, sheets, phases and effects."""
