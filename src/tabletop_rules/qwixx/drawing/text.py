"""Qwixx views as plain text.

On a sheet, `X` is a cross, `XX` two, and `--` a lost cell. On a shared board, `A` under a number
is player A's token, and `Bx3` is three of player B's. Among cards, `[R7]` is red, `[J7]` a joker,
and `[?7]` hides its color.
"""

import string
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from tabletop_rules._support.text import isolated, printable
from tabletop_rules._support.wording import counted
from tabletop_rules.core.events import view_with_names
from tabletop_rules.drawing.components import card_lines, token_letter
from tabletop_rules.qwixx.drawing.wording import (
    View,
    card_groups,
    heading,
    pawn_place,
    points_beside_penalties,
    series_totals,
    status,
)

_WIDTH = 80
_NAME_WIDTH = 8  # The indent and a row's name.
_LOCK_WIDTH = 7
_TOKENS = "ABCD"


def draw(view: View, names: Sequence[str]) -> str:
    """Draw every sheet, the viewer's last, and then the shared tracks, the dice and the status."""
    view = view_with_names(view, names)
    sheets = sorted(view["sheets"], key=lambda sheet: sheet["seat"] == view["viewer"])
    same_marks = len({_key_to_marks(sheet) for sheet in sheets}) == 1
    lines = [series_totals(view, names) or ""]
    lines += card_lines(card_groups(view.get("cards", ())), _WIDTH)
    lines += player_lines(view, names)
    for sheet in sheets:
        if (seat := sheet["seat"]) is None:
            lines += board_lines(sheet, view["players"])
            lines += (line for track in sheet["tracks"] for line in _track(track, indent="  "))
            lines += _remarks(sheet)
        else:
            lines += _sheet(sheet, heading(view, seat, names[seat]))
        if not same_marks:
            lines += _marks(sheet, indent="  ")
    if same_marks:
        lines += _marks(sheets[0], indent="")
    for track in view["tracks"]:
        lines += _pawn_track(track, names) if "pawns" in track else _track(track, indent="")
    if view["dice"]:
        lines.append("Dice: " + " ".join(f"{die['color']}{die['face']}" for die in view["dice"]))
    sentence = status(view, names)
    lines += textwrap.wrap(sentence, _WIDTH) if view.get("status") else [sentence]
    return isolated("\n".join(line.rstrip() for line in lines if line.strip()))


def draw_sheet(sheet: View, name: str) -> str:
    """Draw a score pad: one sheet, without a game."""
    lines = (*_sheet(sheet, name), *_marks(sheet, indent="  "))
    return isolated("\n".join(line.rstrip() for line in lines))


def _sheet(sheet: View, name: str) -> Iterator[str]:
    """Yield a sheet's lines. Their last column adds up to the score."""
    rows = sheet["rows"]
    cell_width = max(3, *(len(cell["label"]) for row in rows for cell in row["cells"])) + 1
    row_width = cell_width * max(len(row["cells"]) for row in rows)
    width = _NAME_WIDTH + row_width + _LOCK_WIDTH
    penalties, *added = sheet["score_lines"][sum(row["points"] is not None for row in rows) :]

    # The penalties share the heading's line, so that three sheets fit a small terminal.
    taken, boxes = sheet["penalties"]["taken"], sheet["penalties"]["boxes"]
    title = f"{name}: {counted(sheet['score'], 'point')}  "
    filled = f"penalties {'[X]' * taken}{'[ ]' * (boxes - taken)}"
    yield f"{title}{filled.rjust(width - len(title))}{penalties['points']:4}"
    for row in rows:
        cells = "".join(_cell(cell).rjust(cell_width) for cell in row["cells"])
        lock = {"locked": "LOCKED", "closed": "closed", "open": ""}[row["status"]]
        points = "" if row["points"] is None else row["points"]
        yield f"  {printable(row['name']):6}{cells:{row_width}} {lock:6}{points:>4}"

    scoring = {track["name"]: track for track in sheet["tracks"] if track["points"] is not None}
    for line in added:
        label = _count(scoring[line["name"]]) if line["name"] in scoring else line["name"]
        yield f"  {printable(label):{width - 2}}{line['points']:4}"
    for track in sheet["tracks"]:
        if track["boxes"] or track["points"] is None:
            yield from _track(track, indent="  ")
    if hand := sheet.get("hand"):
        yield from card_lines(card_groups([hand]), _WIDTH, indent="  ")
    yield from _remarks(sheet)


def _remarks(sheet: View) -> Iterator[str]:
    for note in sheet["notes"]:
        yield from _wrapped(note.split(" "), indent="  ")
    if sheet["question"]:
        yield from _wrapped(sheet["question"]["prompt"].split(" "), indent="  ")


def _wrapped(parts: Sequence[str], indent: str) -> list[str]:
    """Wrap `parts` into lines. Unlike `textwrap`, never break at a space inside a part."""
    first, *others = map(printable, parts)
    lines = [indent + first]
    for part in others:
        if len(lines[-1]) + 1 + len(part) <= _WIDTH:
            lines[-1] += f" {part}"
        else:
            lines.append(f"{indent}  {part}")
    return lines


def _cell(cell: View) -> str:
    if cell["crosses"]:
        return "X" * int(cell["crosses"])
    return printable(cell["label"] or "()") if cell["status"] == "open" else "--"


def _count(track: View) -> str:
    return f"{track['title']}: {track['value']} of {track['maximum']}"


def _track(track: View, indent: str) -> list[str]:
    boxes = [_box(box) for box in track["boxes"]]
    return _wrapped([f"{track['title']}:", *boxes] if boxes else [_count(track)], indent)


def _pawn_track(track: View, names: Sequence[str]) -> list[str]:
    """Write a track's spaces with their points, and after each the letters of its pawns."""
    pawns = {seat: space for seat, space in enumerate(track["pawns"]) if space is not None}
    spaces = []
    for space, box in enumerate(track["boxes"], 1):
        here = "".join(token_letter(seat) for seat in pawns if pawns[seat] == space)
        points = "" if box["points"] is None else f"={box['points']}"
        spaces.append(_box(box) + points + (f"<{here}>" if here else ""))
    key = [f"{token_letter(seat)} = {pawn_place(names[seat], pawns[seat])}." for seat in pawns]
    return [*_wrapped([f"{track['title']}:", *spaces], ""), *_wrapped(key, "  ")]


def _box(box: View) -> str:
    """Return a track box as text, prefixed with its color's letter unless the label has it."""
    label: str = box["label"]
    color = box["color"] or ""
    if box["spent"]:
        return "--"
    if not color or label.rstrip(string.digits) == color:
        return label or "[ ]"
    return f"{color}{label}" if label.isdecimal() or not label else f"{color}:{label}"


def _key_to_marks(sheet: View) -> str:
    marked: dict[str, list[str]] = {}
    for cell in (cell for row in sheet["rows"] for cell in row["cells"]):
        for mark in cell["marks"]:
            marked.setdefault(printable(mark), []).append(cell["cell"])
    return "  ".join(f"{mark}={','.join(cells)}" for mark, cells in sorted(marked.items()))


def _marks(sheet: View, indent: str) -> list[str]:
    first, rest = f"{indent}Marks: ", indent + " " * len("Marks: ")
    return textwrap.wrap(_key_to_marks(sheet), _WIDTH, initial_indent=first, subsequent_indent=rest)


def player_lines(view: View, names: Sequence[str]) -> Iterator[str]:
    """For a game with a shared board, yield each player's token letter, name, score and notes."""
    for player in view.get("players", ()):
        seat = player["seat"]
        facts = ", ".join([counted(player["score"], "point"), *map(printable, player["notes"])])
        yield f"{_TOKENS[seat]} = {heading(view, seat, names[seat])}: {facts}"


def board_lines(board: View, players: Sequence[View]) -> Iterator[str]:
    """Yield a board's lines. Each player's column adds up to their score."""
    rows = board["rows"]
    cells = [cell for row in rows for cell in row["cells"]]
    cell_width = max(3, *(len(show(cell)) for cell in cells for show in (_number, _tokens))) + 1
    row_width = cell_width * max(len(row["cells"]) for row in rows)

    def line(name: str, middle: str, lock: str = "", columns: Iterable[object] = ()) -> str:
        points = "".join(f"{each:>4}" for each in columns)
        return f"  {printable(name):6}{middle:{row_width}} {lock:6}{points}"

    yield line("", "", columns=_TOKENS[: len(players)])
    for row in rows:
        numbers = "".join(_number(cell).rjust(cell_width) for cell in row["cells"])
        lock = "" if row["status"] == "open" else "closed"
        yield line(row["name"], numbers, lock, row["seat_points"])
        tokens = "".join(_tokens(cell).rjust(cell_width) for cell in row["cells"])
        on_lock = "" if row["lock_token"] is None else f"lock {_TOKENS[row['lock_token']]}"
        yield line("", tokens, on_lock)
    if penalties := board["penalties"]:
        taken = "".join(f"[{_TOKENS[seat]}]" for seat in penalties["seats"])
        boxes = f"penalties {taken}{'[ ]' * (penalties['boxes'] - len(penalties['seats']))}"
        yield line("", boxes.rjust(row_width), columns=points_beside_penalties(board, players))


def _number(cell: View) -> str:
    return "--" if cell["status"] == "lost" and not cell["tokens"] else printable(cell["label"])


def _tokens(cell: View) -> str:
    if not (tokens := cell["tokens"]):
        return ""
    return _TOKENS[tokens["seat"]] + (f"x{tokens['count']}" if tokens["count"] > 1 else "")
