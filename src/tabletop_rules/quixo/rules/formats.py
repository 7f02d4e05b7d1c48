"""What the rules keep, as JSON data and as numbers."""

from collections.abc import Iterator, Mapping
from typing import Any

from tabletop_rules._support.validation import fields_of, items_of, seats_starting_at, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.errors import InvalidStateError, TabletopError
from tabletop_rules.quixo.rules.board import Board
from tabletop_rules.quixo.rules.effects import EndGame, Memory
from tabletop_rules.quixo.rules.reactions import checked_ending
from tabletop_rules.quixo.rules.rulebook import Rulebook
from tabletop_rules.quixo.rules.state import VariantState, values_of, variant_state
from tabletop_rules.quixo.storage import read_board
from tabletop_rules.rule_parts.counter import Counter


def dump(book: Rulebook, state: VariantState) -> dict[str, Any]:
    """Write Quixo's keys, each counter and memory under `kept`, and a rule's `ending`."""
    stored, kept = book.quixo.dump_state(state.position), {}
    for name, declared in book.slots.declared.items():
        values = [values_of(state)[places[name]] for places in book.slots.places]
        written = [list(value.rows) if isinstance(value, Board) else value for value in values]
        kept[name] = written[0] if declared.shared else written
    if kept:
        stored["kept"] = kept
    if end := state.ending:
        stored["ending"] = {"reason": end.reason, "winners": [*end.winners], "cells": [*end.cells]}
    return stored


def load(book: Rulebook, data: object) -> VariantState:
    """Read what `dump` wrote. Without `kept`, all is as at the start."""
    if not isinstance(data, Mapping):
        raise InvalidStateError(f"A Quixo state must be a JSON object, not {brief(data)}.")
    plain = {key: value for key, value in data.items() if key not in ("kept", "ending")}
    position, slots = book.quixo.load_state(plain), book.slots
    values = list(slots.start)
    kept = fields_of("kept", data["kept"], slots.declared) if "kept" in data else {}
    for name, given in kept.items():
        declared, players = slots.declared[name], len(slots.places)
        each = (
            [given] if declared.shared else items_of(name, given, InvalidStateError, count=players)
        )
        for places, value in zip(slots.places, each, strict=False):
            values[places[name]] = _value(book, declared, value)
    ending = _ending(book, data["ending"]) if "ending" in data else None
    return variant_state(position, ending, tuple(values), slots)


def _value(book: Rulebook, declared: Counter | Memory, value: object) -> object:
    if isinstance(declared, Counter):
        return whole_number(declared.name, value, 0, declared.maximum, InvalidStateError)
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


def observation(book: Rulebook, state: VariantState, observer: int) -> Iterator[float]:
    """Yield Quixo's values, then those of each counter and memory, from the observer on."""
    yield from book.quixo.observe(state.position, observer)
    seats, area = seats_starting_at(observer, book.quixo.players), book.tables.grid.area
    for name, declared in book.slots.declared.items():
        for seat in seats[:1] if declared.shared else seats:
            value = values_of(state)[book.slots.places[seat][name]]
            if isinstance(declared, Counter):
                yield value / declared.maximum
                continue
            yield value is not None
            owned = value.bitboards if value else [0] * len(seats)
            yield from (owned[owner] >> cell & 1 for owner in seats for cell in range(area))
