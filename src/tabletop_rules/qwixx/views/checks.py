"""Checks a view that another game made, and fills in the keys that it may leave out."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tabletop_rules._support.validation import items_of, one_of, true_or_false, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.errors import OptionError
from tabletop_rules.qwixx.model.actions import COLORS

MOST_SEATS_AT_A_BOARD = 4  # Each needs a look of token, and a column of points.

# A check is given the path to a value and the value, and returns what is to be drawn.
Check = Callable[[str, Any], Any]


class _Optional(NamedTuple):
    check: Check
    default: object = None


_NEEDED = object()  # The default of a key that has none.


def checked_view(view: object) -> tuple[dict[str, Any], int]:
    """Return a view with every key in place, and the number of seats that it speaks of."""
    seats_named = [0]

    def seat(path: str, value: object) -> int:
        seats_named.append(_count(path, value))
        return seats_named[-1]

    whole: dict[str, Any] = _view(seat)("view", view)
    if whole["series"] and whole["scores"] is None:
        raise OptionError("view['series'] needs the totals in view['scores'].")
    for place, sheet in enumerate(whole["sheets"]):
        path = f"view['sheets'][{place}]"
        _check_actions(path, _clickable(sheet), whole["actions"])
        if sheet["seat"] is None:
            _check_board_has_players(path, sheet, whole["players"])
        elif len(sheet["score_lines"]) <= sum(row["points"] is not None for row in sheet["rows"]):
            raise OptionError(
                f"{path}['score_lines'] needs a line for each row, then one for the penalties."
            )
    for group in whole["cards"]:
        _check_actions("view['cards']", group["cards"], whole["actions"])
    if [player["seat"] for player in whole["players"]] != list(range(len(whole["players"]))):
        raise OptionError("view['players'] must list the seats in order, from 0.")
    if len(whole["players"]) > MOST_SEATS_AT_A_BOARD:
        raise OptionError(f"view['players'] holds at most {MOST_SEATS_AT_A_BOARD} seats.")
    return whole, max(max(seats_named) + 1, len(whole["scores"] or ()))


def _clickable(sheet: Mapping[str, Any]) -> list[Any]:
    cards = sheet["hand"]["cards"] if sheet.get("hand") else []
    return [*cards, *(cell for row in sheet["rows"] for cell in row["cells"])]


def _check_actions(path: str, cells_or_cards: list[Any], actions: list[str]) -> None:
    for action in (each["action"] for each in cells_or_cards):
        if action is not None and action not in actions:
            raise OptionError(
                f"{path} has the action {brief(action)}, which view['actions'] lacks."
            )


def _check_board_has_players(path: str, board: Mapping[str, Any], players: list[Any]) -> None:
    owners = list(board["penalties"]["seats"]) if board["penalties"] else []
    for place, row in enumerate(board["rows"]):
        owners += [cell["tokens"]["seat"] for cell in row["cells"] if cell["tokens"]]
        owners += [] if row["lock_token"] is None else [row["lock_token"]]
        if len(row["seat_points"]) not in (0, len(players)):
            raise OptionError(
                f"{path}['rows'][{place}]['seat_points'] needs a number for each of the "
                f"{len(players)} in view['players']."
            )
    if owners and max(owners) >= len(players):
        raise OptionError(f"{path} has a token of seat {max(owners)}, which view['players'] lacks.")


def _view(seat: Check) -> Check:
    def actor(path: str, value: object) -> object:
        return value if value == "chance" else seat(path, value)

    def sheet_or_board(path: str, value: object) -> object:
        is_board = _object(seat=_or_none(seat))(path, value)["seat"] is None
        return (_board if is_board else _sheet)(seat)(path, value)

    scores = _or_none(_list(_number))
    outcome = _object(
        winners=_list(seat),
        scores=scores,
        reason=_text,
        truncated=true_or_false,
        sentence=_Optional(_text, ""),
    )
    die = _object(
        name=_text, color=_among("W", *COLORS), face=_count, rolling=_Optional(true_or_false, False)
    )
    return _object(
        viewer=_or_none(seat),
        waiting_for=_list(actor),
        actions=_list(_text),
        scores=scores,
        outcome=_or_none(outcome),
        sheets=_list(sheet_or_board, may_be_empty=False),
        status=_maybe(_text),
        active=_maybe(seat),
        phase=_maybe(_text),
        dice=_maybe(_list(die)),
        white_sum=_maybe(_count),
        active_crossed=_Optional(true_or_false, False),
        pass_costs_penalty=_Optional(true_or_false, False),
        tracks=_any_number_of(_track()),
        series=_maybe(_object(game=_count, games=_count)),
        players=_any_number_of(_object(seat=seat, score=_number, notes=_any_number_of(_text))),
        cards=_any_number_of(_group()),
    )


def _sheet(seat: Check) -> Check:
    cell = _cell(crosses=_Optional(_count, 0))
    return _with_rows(
        _row(cell, points=_maybe(_number)),
        seat=seat,
        score=_number,
        score_lines=_list(_object(name=_text, points=_number)),
        penalties=_object(taken=_count, boxes=_count),
        hand=_maybe(_group()),
    )


def _board(seat: Check) -> Check:
    cell = _cell(tokens=_maybe(_object(seat=seat, count=_height)), crosses=_unused(0))
    row = _row(
        cell, lock_token=_maybe(seat), seat_points=_any_number_of(_number), points=_unused(None)
    )
    penalties = _object(boxes=_count, seats=_any_number_of(seat))
    return _with_rows(row, seat=_unused(None), penalties=_maybe(penalties))


def _with_rows(row: Check, **keys: Check | _Optional) -> Check:
    return _object(
        rows=_list(row, may_be_empty=False),
        tracks=_any_number_of(_track()),
        notes=_any_number_of(_text),
        question=_maybe(_object(prompt=_text)),
        **keys,
    )


def _row(cell: Check, **keys: Check | _Optional) -> Check:
    return _object(
        row=_count,
        name=_text,
        color=_maybe(_among(*COLORS)),
        status=_Optional(_among("open", "closed", "locked"), "open"),
        cells=_list(cell, may_be_empty=False),
        **keys,
    )


def _cell(**keys: Check | _Optional) -> Check:
    return _object(
        cell=_text,
        label=_text,
        color=_maybe(_among(*COLORS)),
        status=_Optional(_among("open", "crossed", "lost"), "open"),
        locks=_Optional(true_or_false, False),
        marks=_any_number_of(_text),
        action=_maybe(_text),
        **keys,
    )


def _track() -> Check:
    box = _object(label=_text, color=_maybe(_among(*COLORS)), spent=true_or_false)
    return _object(
        name=_text,
        title=_text,
        value=_count,
        maximum=_count,
        points=_maybe(_number),
        boxes=_any_number_of(box),
    )


def _group() -> Check:
    card = _object(number=_count, color=_maybe(_among(*COLORS, "joker")), action=_maybe(_text))
    return _object(title=_text, cards=_list(card))


def _object(**keys: Check | _Optional) -> Check:
    """Keys that are not listed are dropped: a game may say more than is drawn."""
    plans = [
        (key, f"[{key!r}]", *(wanted if isinstance(wanted, _Optional) else (wanted, _NEEDED)))
        for key, wanted in keys.items()
    ]

    def check(path: str, value: object) -> dict[str, Any]:
        if not isinstance(value, (dict, Mapping)):  # A dict is told far sooner than a Mapping.
            raise OptionError(f"{path} must be a JSON object, not {brief(value)}.")
        found = {}
        for key, step, check_of_key, default in plans:
            if (given := value.get(key, default)) is _NEEDED:
                raise OptionError(f"{path} lacks the key {key!r}.")
            found[key] = check_of_key(path + step, given)
        return found

    return check


def _list(item: Check, *, may_be_empty: bool = True) -> Check:
    def check(path: str, value: object) -> list[Any]:
        items = items_of(path, value)
        if not (items or may_be_empty):
            raise OptionError(f"{path} must not be empty.")
        return [item(f"{path}[{place}]", each) for place, each in enumerate(items)]

    return check


def _or_none(check: Check) -> Check:
    return lambda path, value: None if value is None else check(path, value)


def _maybe(check: Check) -> _Optional:
    return _Optional(_or_none(check))


def _any_number_of(item: Check) -> _Optional:
    return _Optional(_list(item), ())


def _unused(stand_in: object) -> _Optional:
    return _Optional(lambda _path, _value: stand_in)


def _among(*choices: str) -> Check:
    return lambda path, value: one_of(path, value, choices)


def _text(path: str, value: object) -> str:
    if not isinstance(value, str):
        raise OptionError(f"{path} must be text, not {brief(value)}.")
    return value


def _number(path: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise OptionError(f"{path} must be a number, not {brief(value)}.")
    return value


def _count(path: str, value: object) -> int:
    return whole_number(path, value, 0)


def _height(path: str, value: object) -> int:
    return whole_number(path, value, 1)
