"""The parts of a stored state, an observation and a view that exist only in games with rules."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tabletop_rules._support.validation import (
    fields_of,
    items_of,
    one_of,
    seats_starting_at,
    whole_number,
)
from tabletop_rules.errors import InvalidStateError, TabletopError
from tabletop_rules.quixo.effects import EndGame, Memory
from tabletop_rules.quixo.formats import read_board
from tabletop_rules.quixo.rules.contexts import Board
from tabletop_rules.quixo.rules.rulebook import Rulebook, checked_ending
from tabletop_rules.quixo.snapshot import Kept
from tabletop_rules.quixo.state import QuixoState, snapshot_of
from tabletop_rules.rule_parts.counter import Counter, track_view
from tabletop_rules.rule_parts.values import notes_view

STORED_KEYS = ("kept", "ending")


def dump(kept: Kept) -> dict[str, Any]:
    """Return the JSON keys `kept` (counters and memories) and `ending` (an `EndGame`), if any."""
    stored: dict[str, Any] = {}
    for name, declared in kept.slots.declared.items():
        values = [kept.values[places[name]] for places in kept.slots.places]
        written = [list(value.rows) if isinstance(value, Board) else value for value in values]
        stored.setdefault("kept", {})[name] = written[0] if declared.shared else written
    if end := kept.ending:
        stored["ending"] = {"reason": end.reason, "winners": [*end.winners], "cells": [*end.cells]}
    return stored


def load(book: Rulebook, data: Mapping[str, Any]) -> Kept | None:
    """Read the keys that `dump` wrote. If `kept` is missing, use the initial values."""
    slots = book.slots
    values = list(slots.start)
    kept = fields_of("kept", data["kept"], slots.declared) if "kept" in data else {}
    for name, given in kept.items():
        declared, players = slots.declared[name], len(slots.places)
        each = (
            [given] if declared.shared else items_of(name, given, InvalidStateError, count=players)
        )
        for places, value in zip(slots.places, each, strict=False):
            values[places[name]] = _value(book, declared, value)
    return slots.kept(tuple(values), _ending(book, data["ending"]) if "ending" in data else None)


def _value(book: Rulebook, declared: Counter | Memory, value: object) -> object:
    if isinstance(declared, Counter):
        return whole_number(declared.name, value, 0, declared.maximum, InvalidStateError)
    if isinstance(value, str):
        return one_of(declared.name, value, book.tables.grid.names, InvalidStateError)
    try:
        return None if value is None else Board(book.tables, read_board(book.tables, value))
    except InvalidStateError as error:
        raise InvalidStateError(f"{declared.name}: {error}") from None


def _ending(book: Rulebook, data: object) -> EndGame:
    fields = fields_of("ending", data, ["reason", "winners", "cells"])
    try:
        return checked_ending(book.tables, EndGame(**fields))
    except TabletopError as error:
        raise InvalidStateError(f"ending: {error}") from None


def observation(kept: Kept, observer: int, cells: Sequence[str]) -> Iterator[float]:
    """Yield each counter and memory as numbers from 0 to 1, with the observer's values first."""
    seats = seats_starting_at(observer, len(kept.slots.places))
    for name, declared in kept.slots.declared.items():
        for seat in seats[:1] if declared.shared else seats:
            value = kept.values[kept.slots.places[seat][name]]
            if isinstance(declared, Counter):
                yield value / declared.maximum
                continue
            yield float(value is not None)
            if isinstance(
                value, str
            ):  # A cell is shown like a board with only the observer's cube.
                owned = [(seat == observer) << cells.index(value) for seat in range(len(seats))]
            else:
                owned = value.bitboards if value else [0] * len(seats)
            yield from (float(owned[owner] >> n & 1) for owner in seats for n in range(len(cells)))


def extended_view(book: Rulebook, state: QuixoState, view: dict[str, Any]) -> dict[str, Any]:
    """Return `view` with the rules' counters, notes, prompts and highlighted cells added."""
    seats = [
        view["seats"][seat]
        | {"tracks": _tracks(book.slots.own_counters, counters)}
        | notes_view(book.notes(snapshot_of(state), seat))
        for seat, counters in enumerate(state.counters)
    ]
    tracks = _tracks(book.slots.shared_counters, state.shared)
    marks = {} if view["outcome"] else {"marked": book.marks(snapshot_of(state))}
    prompts = [view["prompt"], *book.prompts(snapshot_of(state))] if view["actions"] else []
    added = {"seats": seats, "tracks": tracks, "prompt": " ".join(prompts)}
    return view | added | highlights(state, view["lines"]) | marks


def highlights(state: QuixoState, lines: list[list[str]]) -> dict[str, Any]:
    """Return the `lines` and `marked` keys. After an `EndGame`, its cells replace the lines."""
    if state.ending:
        return {"lines": [], "marked": list(state.ending.cells)}
    return {"lines": lines, "marked": []}


def _tracks(counters: Sequence[Counter], values: Mapping[str, int]) -> list[dict[str, Any]]:
    return [track_view(counter, values[counter.name]) for counter in counters if counter.shown]
