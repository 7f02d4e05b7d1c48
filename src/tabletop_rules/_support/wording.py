"""Helpers for formatting error messages and other English text."""

import difflib
import os
import reprlib
import traceback
from collections.abc import Iterable
from typing import Any

import attrs


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        """Return `repr(x)`, or "a huge number" if `x` has more than 128 bits."""
        # Python refuses to print an integer of thousands of digits.
        return "a huge number" if x.bit_length() > 128 else repr(x)


_BRIEF = _Brief()
_BRIEF.maxstring = _BRIEF.maxother = 60
_BRIEF.maxlevel = 2


def brief(value: object) -> str:
    """Return a short one-line `repr` of any value, for use in an error message."""
    return " ".join(_BRIEF.repr(value).splitlines())


def listing(items: Iterable[object], last: str = "or") -> str:
    """Join items as in a sentence: "a, b or c". `last` is the word before the last item."""
    *most, final = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """Write a number with its noun: "1 cross", "2 crosses"."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def suggestion(word: str, known: Iterable[str]) -> str:
    """Return " Did you mean ...?" with the closest match in `known`, or "" if none is close."""
    known, parts = list(known), sorted(word[:100].split())
    reordered = [each for each in known if parts[1:] and sorted(each.split()) == parts]
    nearest = reordered or difflib.get_close_matches(word[:100], known, n=1, cutoff=0.7)
    return f" Did you mean {nearest[0]!r}?" if nearest else ""


def described(error: BaseException) -> str:
    """Return an exception's type and message, with its innermost frame outside this library."""
    library_dir = os.path.dirname(os.path.dirname(__file__)) + os.sep
    frames = traceback.extract_tb(error.__traceback__)
    outside = [frame for frame in frames if not frame.filename.startswith(library_dir)][-1:]
    place = "".join(f" in {f.name} ({os.path.basename(f.filename)}:{f.lineno})" for f in outside)
    return f"{type(error).__name__}{place}: {error}"


def call_repr(instance: Any, always: str = "") -> str:
    """Return an attrs instance's `repr` as a constructor call, omitting default arguments.

    The field named by `always` is included even if it has its default value.
    """
    arguments = (
        f"{field.name}={getattr(instance, field.name)!r}"
        for field in attrs.fields(type(instance))
        if field.init and (field.name == always or getattr(instance, field.name) != field.default)
    )
    return f"{type(instance).__name__}({', '.join(arguments)})"
