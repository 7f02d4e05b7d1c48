"""Parses an input line on which several players answer by name, as in `Noor G7, Kai pass`."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from tabletop_rules._support.wording import brief, listing, suggestion
from tabletop_rules.errors import NotationError


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _unaccented(text: str) -> str:
    """Remove accents from Latin letters. The length is unchanged, so indices stay valid."""
    bases = (unicodedata.normalize("NFD", character)[0] for character in text)
    return "".join(base if base.isascii() else own for base, own in zip(bases, text, strict=True))


def seats_called(name: str, names: Sequence[str]) -> list[int]:
    """Return the seats with this name. If none matches exactly, ignore case, then accents too."""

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
    """Strip the `rest` command from the end of a line. Return the line and whether it had one."""
    shorter, count = re.subn(
        r"(?:^|[,; ]+)rest(?: p| pass)?$", "", _tidy(line), flags=re.IGNORECASE
    )
    return (shorter, True) if count else (line, False)


def named_answers(
    line: str, names: Sequence[str], prompted: int, is_action: Callable[[str], bool]
) -> tuple[list[tuple[int, str]], list[str]]:
    """Return a line's `(seat, answer)` pairs, and an error message for each unmatched part.

    Both lists are empty if the line names nobody. A comma starts another answer only if a name or a
    seat number follows it, so names and answers may contain commas. A first answer with no name
    belongs to the `prompted` seat.

    Raises:
        NotationError: A name matches two seats, or a seat answers twice.
    """
    parts = _split_at_names(_tidy(line), names)
    answers: list[tuple[int, str]] = []
    complaints: list[str] = []
    for label, text in parts:
        pieces = [text] if is_action(text) else re.split(" ?[,;] ?", text)
        is_alone = len(parts) == len(pieces) == 1
        own: list[str] = []
        for place, piece in enumerate(pieces):
            is_named = bool(label) and place == 0
            if not is_named and (
                complaint := _name_error(piece, names, is_action, is_alone=is_alone)
            ):
                complaints.append(complaint)
            else:
                own.append(piece)
        if label or any(own):
            seat = _seat_of(label, names) if label else prompted
            if seat in dict(answers):
                raise NotationError(f"{names[seat]} answers twice; give one answer a player.")
            answers.append((seat, ", ".join(own)))
    return (answers, complaints) if len(parts) > 1 or complaints else ([], [])


def _split_at_names(line: str, names: Sequence[str]) -> list[tuple[str, str]]:
    """Split a line into `(name or seat number, text)` pairs. The first pair's name is ""."""
    labels = [*filter(None, map(_tidy, names)), *map(str, range(len(names)))]
    longest_first = sorted(map(_unaccented, labels), key=len, reverse=True)
    pattern = rf"(?:^|[,;] ?)({'|'.join(map(re.escape, longest_first))})(?: ?: ?| )"
    parts, label, start = [], "", 0
    for found in re.finditer(pattern, _unaccented(line), flags=re.IGNORECASE):
        parts.append((label, line[start : found.start()].strip(" ,;")))
        label, start = line[found.start(1) : found.end(1)], found.end()
    return [*parts, (label, line[start:].strip(" ,;"))]


def _seat_of(label: str, names: Sequence[str]) -> int:
    seats = seats_called(label, names) or ([int(label)] if label.isdecimal() else [])
    if len(seats) != 1:
        raise NotationError(f"{brief(label)} is not one player; use the seat's number.")
    return seats[0]


def _name_error(
    piece: str, names: Sequence[str], is_action: Callable[[str], bool], *, is_alone: bool
) -> str | None:
    """Return an error message if `piece` has a wrong name or lacks its answer, or else `None`.

    There are two signs of a wrong name: a word that resembles a player's name, and an action after
    other words. A `piece` alone on its line must show both, as it is more likely a mistyped move.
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
    if hint and not re.search("[0-9]", name):  # "Seat 5" resembles every "Seat N" equally.
        return f"{brief(name)} is not a player.{hint}"
    return f"{brief(name)} is not a player; the players are {listing(names, 'and')}."
