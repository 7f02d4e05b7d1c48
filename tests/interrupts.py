"""Ctrl-C at every moment of a call. A timer would hit other moments on each run."""

import inspect
import itertools
import sys
from pathlib import Path

import tabletop_rules

LIBRARY = Path(tabletop_rules.__file__).parent


class _CtrlC(KeyboardInterrupt):
    """Told apart from the real one, which must still stop the tests."""


def interrupt(call, moment, within):
    """Raise KeyboardInterrupt at one moment of `call()`. Return False if it finished before that.

    The moments are this thread's lines and returns in the files and folders of `within`. These
    are paths from the library's folder, such as "fast", or absolute ones.
    """
    places = tuple(str(LIBRARY / place) for place in within)
    passed = 0

    def on_call(frame, event, argument):
        return on_event if frame.f_code.co_filename.startswith(places) else None

    def on_event(frame, event, argument):
        nonlocal passed
        # A dropped generator returns too, and Python ignores what is raised there.
        returns = event == "return" and not frame.f_code.co_flags & inspect.CO_GENERATOR
        if event == "line" or returns:
            passed += 1
            if passed > moment:
                raise _CtrlC
        return on_event

    previous = sys.gettrace()
    sys.settrace(on_call)
    try:
        call()
    except _CtrlC:
        return True
    finally:
        sys.settrace(previous)
    assert passed <= moment, "The interrupt was swallowed."
    return False


def interrupted(make, act, within=("fast", "adapters")):
    """For each moment of `act(subject)`, yield a new `make()` that was interrupted there."""
    act(make())  # What only a first call does, such as compiling, would shift the moments.
    for moment in itertools.count():
        subject = make()
        if not interrupt(lambda subject=subject: act(subject), moment, within):
            assert moment, f"The call runs no line in {within}."
            return
        yield subject
