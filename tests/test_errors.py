import copy
import pickle

import pytest

from tabletop_rules import BotError, IllegalActionError, TabletopError, errors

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
