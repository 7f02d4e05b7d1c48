"""Reading a line on which players answer by name, as in `Noor G7, Kai pass`."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from tabletop_rules._support.wording import brief, listing, suggestion
from tabletop_rules.errors import NotationError


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _unaccented(text: str) -> str:
    """Take the accents off Latin letters, and keep each character in its place."""
    bases = (unicodedata.normalize("NFD", character)[0] for character in text)
    return "".join(base if base.isascii() else own for base, own in zip(bases, text, strict=True))


def seats_called(name: str, names: Sequence[str]) -> list[int]:
    """Return the seats with this name. Case and accents matter only where they tell two apart."""

    def matching(fold: Callable[[str], str]) -> list[int]:
        return [seat for seat, each in enumerate(names) if fold(_tidy(each)) == fold(_tidy(name))]

    return matching(str) or matching(str.casefold) or matching(lambda t: _unaccented(t).casefold())


def named_command(line: str, names: Sequence[str]) -> tuple[int, str] | None:
    """Return the seat and the word of a line such as `Kai undo` or `Kai hint`."""
    if found := re.fullmatch(r"(.+?)[ :,]+(undo|hint)", _tidy(line), flags=re.IGNORECASE):
        numbered = [seat for seat in range(len(names)) if str(seat) == found[1]]
        if len(seats := seats_called(found[1], names) or numbered) == 1:
            return seats[0], found[2].lower()
    return None


def without_rest(line: str) -> tuple[str, bool]:
    """Take the word `rest` off the end of a line, and return whether it was there."""
    shorter, count = re.subn(
        r"(?:^|[,; ]+)rest(?: p| pass)?$", "", _tidy(line), flags=re.IGNORECASE
    )
    return (shorter, True) if count else (line, False)


def named_answers(
    line: str, names: Sequence[str], prompted: int, is_action: Callable[[str], bool]
) -> tuple[list[tuple[int, str]], list[str]]:
    """Return each seat on a line with its answer, and a complaint for each part that has no seat.

    Both are empty if the line names nobody. A comma starts another answer only if a name or a
    seat's number follows it, so names and answers may hold commas. A first answer with no name is
    the prompted seat's.

    Raises:
        NotationError: A name is that of two seats, or a seat answers twice.
    """
    parts = _split_at_names(_tidy(line), names)
    answers: list[tuple[int, str]] = []
    complaints: list[str] = []
    for calling, text in parts:
        pieces = [text] if is_action(text) else re.split(" ?[,;] ?", text)
        is_alone = len(parts) == len(pieces) == 1
        own: list[str] = []
        for place, piece in enumerate(pieces):
            is_named = bool(calling) and place == 0
            if not is_named and (complaint := _stray(piece, names, is_action, is_alone=is_alone)):
                complaints.append(complaint)
            else:
                own.append(piece)
        if calling or any(own):
            seat = _seat_of(calling, names) if calling else prompted
            if seat in dict(answers):
                raise NotationError(f"{names[seat]} answers twice; give one answer a player.")
            answers.append((seat, ", ".join(own)))
    return (answers, complaints) if len(parts) > 1 or complaints else ([], [])


def _split_at_names(line: str, names: Sequence[str]) -> list[tuple[str, str]]:
    """Return each name or number with the text after it. What comes before the first has ""."""
    callings = [*filter(None, map(_tidy, names)), *map(str, range(len(names)))]
    longest_first = sorted(map(_unaccented, callings), key=len, reverse=True)
    pattern = rf"(?:^|[,;] ?)({'|'.join(map(re.escape, longest_first))})(?: ?: ?| )"
    parts, calling, start = [], "", 0
    for found in re.finditer(pattern, _unaccented(line), flags=re.IGNORECASE):
        parts.append((calling, line[start : found.start()].strip(" ,;")))
        calling, start = line[found.start(1) : found.end(1)], found.end()
    return [*parts, (calling, line[start:].strip(" ,;"))]


def _seat_of(calling: str, names: Sequence[str]) -> int:
    seats = seats_called(calling, names) or ([int(calling)] if calling.isdecimal() else [])
    if len(seats) != 1:
        raise NotationError(f"{brief(calling)} is not one player; use the seat's number.")
    return seats[0]


def _stray(
    piece: str, names: Sequence[str], is_action: Callable[[str], bool], *, is_alone: bool
) -> str | None:
    """Complain of text that seems meant for a player of its own, or else return None.

    The signs are a word like a player's name, and an action after other words. Text that is alone
    on its line needs both, since it is more likely a mistyped move.
    """
    if is_action(piece):
        return None
    if seats := seats_called(piece, names):
        return f"{names[seats[0]]}: The answer is missing."
    gaps = list(re.finditer("[ :]+", piece))
    before_action = next((gap for gap in gaps if is_action(piece[gap.end() :])), None)
    name = piece[: (before_action or gaps[0]).start()] if gaps else piece
    hint = suggestion(name, names) or suggestion(name.title(), names)
    if not ((before_action and hint) if is_alone else (before_action or (gaps and hint))):
        return None
    if hint and not re.search("[0-9]", name):  # "Seat 5" is as like one seat as another.
        return f"{brief(name)} is not a player.{hint}"
    return f"{brief(name)} is not a player; the players are {listing(names, 'and')}."
