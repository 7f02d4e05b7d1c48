"""The values of Qwixx: actions, dice, layouts, sheets and states. No rule is decided here."""
