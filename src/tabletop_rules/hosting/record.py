"""`Record`, a saved game: its name, options and moves."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, cast, final

import attrs

from tabletop_rules._support import json as _json
from tabletop_rules._support.files import write_atomically
from tabletop_rules._support.validation import (
    as_int,
    fields_of,
    items_of,
    true_or_false,
    whole_number,
)
from tabletop_rules._support.wording import brief, counted
from tabletop_rules.core.generic import apply_for, parse_action
from tabletop_rules.core.near_misses import near_miss
from tabletop_rules.core.protocols import CHANCE, Chance, Game, Outcome, Storable
from tabletop_rules.core.registry import load, takeover_notice
from tabletop_rules.errors import OptionError, RecordError, TabletopError
from tabletop_rules.hosting.endings import why_ending_is_invalid

_ROOM_FOR_MOVES = 2**20  # In bytes. Enough for about 40,000 moves.
_FORMAT_1_KEYS = ("rules", "options", "start", "outcome", "meta")
# The optional keys of each format version. Every version requires "format", "game" and "moves".
_OPTIONAL_KEYS = {
    1: _FORMAT_1_KEYS,
    2: (*_FORMAT_1_KEYS, "ending"),
    3: (*_FORMAT_1_KEYS, "ending", "manual_dice"),
}
_NEWEST_FORMAT = max(_OPTIONAL_KEYS)


def rules_version(game: object) -> int:
    """Return the version of a game's rules."""
    return getattr(game, "rules_version", 1)


def _moves(moves: Sequence[tuple[int | Chance, str]]) -> tuple[tuple[int | Chance, str], ...]:
    numbered = enumerate(items_of("moves", moves, RecordError), 1)
    return tuple(_move(number, move) for number, move in numbered)


def _move(number: int, move: object) -> tuple[int | Chance, str]:
    if isinstance(move, (list, tuple)) and len(move) == 2 and isinstance(move[1], str):
        actor, text = move
        if actor is CHANCE or actor == CHANCE.value:
            return CHANCE, text
        if (seat := as_int(_json.int_if_whole(actor))) is not None and 0 <= seat < 2**31:
            return seat, text
    raise RecordError(
        f'Move {number} must be a seat or "chance" and then a text, as in [0, "R7"], '
        f"not {brief(move)}."
    )


def _options(options: Mapping[str, Any] | None) -> dict[str, Any]:
    data = _json.plain_copy("options", options)
    if not isinstance(data, dict | None):
        raise RecordError(f"options must be a JSON object, not {brief(data)}.")
    return data or {}


def _start(start: Any) -> Any:
    return _json.plain_copy("start", start)


def _meta(meta: Any) -> Any:
    data = _json.plain_copy("meta", meta)
    return {} if data is None else data


def read_outcome(data: object) -> Outcome:
    """Parse JSON data as an `Outcome`. Raise `RecordError` if it is malformed."""
    fields = fields_of("outcome", data, ["winners", "reason"], ["scores", "truncated"], RecordError)
    data = _json.plain_copy("outcome", data)
    listed = items_of("The outcome's winners", fields["winners"], RecordError)
    winners = map(_json.int_if_whole, listed)
    scores = fields.get("scores")
    if scores is not None:
        scores = items_of("The outcome's scores", scores, RecordError)
        if not all(type(score) in (int, float) for score in scores):
            raise RecordError(f"The outcome's scores must be numbers, not {brief(scores)}.")
    if not isinstance(fields["reason"], str):
        raise RecordError(f"The outcome's reason must be text, not {brief(fields['reason'])}.")
    return Outcome(
        winners=[whole_number("A winner", seat, 0, None, RecordError) for seat in winners],
        scores=scores,
        reason=fields["reason"],
        truncated=true_or_false(
            "The outcome's truncated", fields.get("truncated", False), RecordError
        ),
    )


def _stored_outcome(outcome: Outcome) -> dict[str, Any]:
    return attrs.asdict(outcome, filter=attrs.filters.exclude(attrs.fields(Outcome).sentence))


def _ending(data: object, moves: int) -> Outcome:
    fields = fields_of("ending", data, ["after", "outcome"], [], RecordError)
    written = _json.int_if_whole(fields["after"])
    after = whole_number("The ending's after", written, 0, None, RecordError)
    if after != moves:
        raise RecordError(
            f"The record's ending came after move {brief(after)}, but it has "
            f"{counted(moves, 'move')}."
        )
    return read_outcome(fields["outcome"])


def _path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise RecordError(f"A record's path is text or a Path, not {brief(path)}.")
    return Path(path)


@final
@attrs.frozen(kw_only=True)
class Record:
    """A saved game, finished or not. Get one from `Table.record`.

    Creating or loading a record validates only its structure. `states` checks that its moves are
    legal.

    Attributes:
        game: The game's name.
        options: The game's options, as the caller gave them.
        moves: Each action as `(actor, text)`. The actor is a seat or `CHANCE`.
        start: The starting state as `dump_state` data, or `None` for the game's initial state.
        outcome: How the game ended, or `None` if that is not recorded.
        meta: Your own JSON data. Pictures take the players' names from `meta["names"]`.
        rules: The game's `rules_version` when the record was made.
        ending: The outcome given by `Table.resign` or `Table.end`, or `None` if the host did not
            end the game. `Table.record` sets `outcome` to the same value.
        manual_dice: Whether the players rolled physical dice and entered each roll by hand.

    Raises:
        RecordError: A field has the wrong shape.

    Examples:
        >>> from tabletop_rules import Record
        >>> record = Record.from_json('{"format": 1, "game": "quixo", "moves": [[0, "A1 E1"]]}')
        >>> [state.board[-1] for state in record.states()]
        ['.....', '....X']
    """

    game: str
    options: dict[str, Any] = attrs.field(default=None, converter=_options, hash=False)
    moves: tuple[tuple[int | Chance, str], ...] = attrs.field(default=(), converter=_moves)
    start: Any = attrs.field(default=None, converter=_start, hash=False)
    outcome: Outcome | None = None
    meta: Any = attrs.field(default=None, converter=_meta, hash=False)
    rules: int = 1
    ending: Outcome | None = None
    manual_dice: bool = False

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.game, str) or not self.game:
            raise RecordError(f"game must be a name such as 'qwixx', not {brief(self.game)}.")
        for name, value in (("outcome", self.outcome), ("ending", self.ending)):
            if not isinstance(value, Outcome | None):
                raise RecordError(f"{name} must be an Outcome or None, not {brief(value)}.")
        whole_number("rules", self.rules, 0, 2**31, RecordError)
        true_or_false("manual_dice", self.manual_dice, RecordError)

    def to_json(self) -> str:
        """Return the record as JSON, with one move per line.

        The `format` is the oldest version that can represent the record.

        Raises:
            RecordError: The JSON would exceed the 16 MB that `from_json` accepts.
        """
        text = _as_json(self)
        _json.check_size(len(text.encode()))
        return text

    @staticmethod
    def from_json(text_or_bytes: str | bytes) -> "Record":
        """Read a record from text, or from bytes in UTF-8 or UTF-16. No plugin is loaded.

        Raises:
            RecordError: The input is malformed, too large, or in a newer format.
        """
        data = _json.read(text_or_bytes)
        version = 1
        if isinstance(data, dict) and "format" in data:
            version = whole_number(
                "format", _json.int_if_whole(data["format"]), 1, None, RecordError
            )
            if version > _NEWEST_FORMAT:
                raise RecordError(
                    f"The record has format {brief(version)}, and this release reads only "
                    f"formats up to {_NEWEST_FORMAT}; upgrade tabletop-rules."
                )
        required = ("format", "game", "moves")
        fields = dict(fields_of("The record", data, required, _OPTIONAL_KEYS[version], RecordError))
        del fields["format"]
        if fields.get("outcome") is not None:
            fields["outcome"] = read_outcome(fields["outcome"])
        if fields.get("ending") is not None:
            moves = items_of("moves", fields["moves"], RecordError)
            fields["ending"] = _ending(fields["ending"], len(moves))
        fields["rules"] = _json.int_if_whole(fields.get("rules", 1))
        return Record(**fields)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the record to a file in UTF-8. If that fails, an existing file is left unchanged.

        A replaced file keeps its owner and mode.

        Raises:
            RecordError: The file would exceed the 16 MB that `open` accepts.
            OSError: The file cannot be written, for example because it is read-only
                (`PermissionError`).
        """
        write_atomically(_path(path), self.to_json().encode())

    @staticmethod
    def open(path: str | os.PathLike[str]) -> "Record":
        """Read a record from a file, as `from_json` does.

        Raises:
            RecordError: The file is malformed, too large, or in a newer format.
            OSError: The file cannot be opened.
        """
        with _path(path).open("rb") as file:
            return Record.from_json(file.read(_json.MAX_BYTES + 1))

    def states(self) -> Iterator[Any]:
        """Replay the game, checking each move. Yield the start, then the state after each move.

        States do not reflect `ending`, so if the host ended the game the last state is unfinished.

        Raises:
            RecordError: The game, its options or `start` cannot be loaded, a move is invalid, or
                `ending` or `outcome` does not match the replayed game.
        """
        game, start = game_and_start(self)
        yield start
        for _, _, state in replay(self, game, start):
            yield state


def _as_json(record: Record) -> str:
    rows = ",\n".join(
        f"    {_json.write([actor.value if actor is CHANCE else actor, text])}"
        for actor, text in record.moves
    )
    outcome = record.outcome and _stored_outcome(record.outcome)
    ending = record.ending and {
        "after": len(record.moves),
        "outcome": _stored_outcome(record.ending),
    }

    def line(key: str, value: object) -> str:
        # Validate again: the record is frozen, but its dicts may have been mutated.
        return f'  "{key}": {_json.write(_json.plain_copy(key, value))}'

    lines = [
        line("format", 3 if record.manual_dice else 2 if ending else 1),
        line("game", record.game),
        line("rules", record.rules),
        line("options", record.options),
        *([line("manual_dice", True)] if record.manual_dice else []),
        line("start", record.start),
        f'  "moves": [\n{rows}\n  ]' if rows else line("moves", []),
        *([line("ending", ending)] if ending else []),
        line("outcome", outcome),
        line("meta", record.meta),
    ]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def require_room_for_moves(record: Record) -> None:
    """Raise `RecordError` if `record`, which has no moves, leaves too little room to add them."""
    if len(_as_json(record).encode()) > _json.MAX_BYTES - _ROOM_FOR_MOVES:
        raise RecordError(
            "The game could not be saved: its meta, options, start and ending are together larger "
            "than the limit of 15 MB."
        )


def game_and_start(record: Record) -> tuple[Game[Any, Any], Any]:
    """Return a record's game, and the state that it starts from."""
    try:
        game = _game_of(record)
    except TabletopError as error:
        raise _record_error(record, f"The record's game cannot be loaded. {error}") from error
    if record.start is None:
        return game, game.initial_state()
    if not isinstance(game, Storable):
        problem = f"The record has a start, but {record.game} cannot load stored states."
        raise _record_error(record, problem + near_miss(game, Storable))
    try:
        return game, cast("Storable[Any]", game).load_state(record.start)
    except TabletopError as error:
        raise _replay_error(
            record, game, f"The record's start cannot be loaded. {error}"
        ) from error


def _game_of(record: Record) -> Game[Any, Any]:
    try:
        return load(record.game, **record.options)
    except OptionError as error:
        if not error.options_for_records:
            raise
        return load(record.game, **record.options | error.options_for_records)


def replay(
    record: Record, game: Game[Any, Any], state: Any
) -> Iterator[tuple[int | Chance, Any, Any]]:
    """Yield each move's actor, action and resulting state, and then check the outcome."""
    for number, (actor, text) in enumerate(record.moves, 1):
        try:
            action = parse_action(game, state, actor, text)
            state = apply_for(game, state, actor, action)
        except TabletopError as error:
            who = "chance" if actor is CHANCE else f"seat {actor}"
            problem = f"Move {number} ({brief(text)} by {who}) fails. {error}"
            raise _replay_error(record, game, problem) from error
        yield actor, action, state
    if mismatch := _outcome_mismatch(record, game.outcome(state), game.players):
        raise _replay_error(record, game, mismatch)


def _outcome_mismatch(record: Record, reached: Outcome | None, players: int) -> str | None:
    """Return an error message if the record's outcome or ending conflicts with its replay."""
    if record.ending is None:
        if record.outcome in (None, reached):
            return None
        found = "an unfinished game" if reached is None else _described(reached)
        return f"The record's outcome is {_described(record.outcome)}, but its moves give {found}."
    if reached is not None:
        return f"The record has a host's ending, but its moves already give {_described(reached)}."
    if record.outcome is not None and record.outcome != record.ending:
        return (
            f"The record's outcome is {_described(record.outcome)}, but its ending is "
            f"{_described(record.ending)}."
        )
    if problem := why_ending_is_invalid(record.ending, players):
        return f"The record's ending does not fit its game. {problem}"
    return None


def _described(outcome: Outcome) -> str:
    return brief(_stored_outcome(outcome))


def _replay_error(record: Record, game: object, problem: str) -> RecordError:
    if record.rules != rules_version(game):
        problem += (
            f" The record was made with version {record.rules} of the rules, and this is version "
            f"{rules_version(game)}."
        )
    return _record_error(record, problem)


def _record_error(record: Record, problem: str) -> RecordError:
    """Return a `RecordError`, with a notice if another game has replaced the record's variant."""
    notice = takeover_notice(record.game)
    return RecordError(f"{problem} {notice}" if notice else problem)
