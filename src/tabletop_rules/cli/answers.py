"""Reading a line on which players answer by name, as in `Noor G7, Kai pass`."""

import re
import unicodedata
from collections.abc import Sequence

from tabletop_rules._support.wording import brief
from tabletop_rules.errors import NotationError


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def seats_called(name: str, names: Sequence[str]) -> list[int]:
    """Return the seats with this name. Case matters only where it tells two names apart."""
    name, tidy_names = _tidy(name), list(enumerate(map(_tidy, names)))
    exact = [seat for seat, each in tidy_names if each == name]
    return exact or [seat for seat, each in tidy_names if each.casefold() == name.casefold()]


def named_answers(line: str, names: Sequence[str], prompted: int) -> list[tuple[int, str]]:
    """Return each seat on a line with its answer, or nothing if the line names nobody.

    A comma starts another answer only if a name or a seat's number follows it, so names and
    answers may hold commas. A first answer with no name is the prompted seat's.

    Raises:
        NotationError: A name is that of two seats, or a seat answers twice.
    """
    numbers = [str(seat) for seat in range(len(names))]
    callings = sorted(filter(None, [*map(_tidy, names), *numbers]), key=len, reverse=True)
    anyone = "|".join(map(re.escape, callings))
    pattern = rf"(?:^|[,;] ?)({anyone})(?: ?: ?| )"
    unnamed, *parts = re.split(pattern, _tidy(line), flags=re.IGNORECASE)
    if not parts:
        return []
    answers = [(prompted, unnamed.strip())] if unnamed else []
    for calling, answer in zip(parts[::2], parts[1::2], strict=True):
        seats = seats_called(calling, names) or ([int(calling)] if calling in numbers else [])
        if len(seats) != 1:
            raise NotationError(f"{brief(calling)} is not one player; use the seat's number.")
        if seats[0] in dict(answers):
            raise NotationError(f"{names[seats[0]]} answers twice; give one answer a player.")
        answers.append((seats[0], answer.strip(" ,;")))
    return answers
