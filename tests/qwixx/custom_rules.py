"""Games with a rule that is made up on the spot."""

from tabletop_rules.qwixx import Qwixx, Rule, TurnRule

SEVEN = "3 4 2 5 1 6"


def rule_with(**hooks):
    return type("Custom", (Rule,), {name: staticmethod(hook) for name, hook in hooks.items()})()


def turn_rule(**hooks):
    return type("Custom", (TurnRule,), {name: staticmethod(hook) for name, hook in hooks.items()})()


def solitaire(**hooks):
    return Qwixx(players=1, rules=[turn_rule(**hooks)])
