"""A board that all share, as plain text. Under a number, `A` is a token and `Bx3` a stack."""

from collections.abc import Iterable, Iterator, Sequence

from tabletop_rules._support.text import printable
from tabletop_rules._support.wording import counted
from tabletop_rules.qwixx.drawing.wording import View, heading, points_beside_penalties

_TOKENS = "ABCD"


def player_lines(view: View, names: Sequence[str]) -> Iterator[str]:
    """Yield a line for each player at a board, with the letter of their tokens."""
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
