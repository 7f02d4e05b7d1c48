import copy
import pickle

import pytest

import tabletop_rules
from tabletop_rules import BotError, IllegalActionError, TabletopError, errors
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import Qwixx, Series
from tests.helpers import message

CLASSES = [
    value
    for value in vars(errors).values()
    if isinstance(value, type) and issubclass(value, TabletopError)
]
ARGUMENTS = {
    IllegalActionError: ("not-rolled", "The dice do not give red 7."),
    BotError: ("It broke.", "mine", [(0, "a1-a5")]),
}


def facts(error):
    return type(error), error.args, str(error), vars(error)


@pytest.mark.parametrize("kind", CLASSES)
@pytest.mark.parametrize(
    "again",
    [lambda error: type(error)(error), copy.copy, lambda error: pickle.loads(pickle.dumps(error))],
    ids=["its class", "copy", "pickle"],
)
def test_an_error_made_again_is_the_same(kind, again):
    error = kind(*ARGUMENTS.get(kind, ["It is wrong."]))
    error.add_note("In game 3.")
    assert facts(again(error)) == facts(error)


def test_an_illegal_action_needs_both_its_code_and_its_message():
    assert IllegalActionError(code="mine", message="No.").args == ("mine", "No.")
    with pytest.raises(TypeError, match="message"):
        IllegalActionError("mine")


@pytest.mark.parametrize(
    "name", [name for name in tabletop_rules.__all__ if name.endswith("Error")]
)
def test_errors_survive_pickling(name):
    kind = getattr(tabletop_rules, name)
    arguments = {"IllegalActionError": ("code", "Why."), "BotError": ("Why.", "bot", [(0, "R7")])}
    error = kind(*arguments.get(name, ["Why."]))
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), vars(copy)) == (kind, "Why.", vars(error))
    assert isinstance(error, tabletop_rules.TabletopError)
    values = ["IllegalAction", "Notation", "InvalidState", "Record", "Option"]
    assert isinstance(error, ValueError) == (name.removesuffix("Error") in values)


@pytest.mark.parametrize("final", [Qwixx, Quixo, Series])
def test_subclassing_a_shipped_game_says_what_to_do_instead(final):
    said = message(TypeError, type, "Mine", (final,), {})
    assert said.startswith(f"{final.__name__} cannot be subclassed.")
    assert "class of your own" in said
