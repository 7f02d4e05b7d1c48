"""Builds views: Qwixx states as JSON data that a client can draw without knowing the rules."""

from collections.abc import Collection, Sequence
from typing import Any

from tabletop_rules.core.passing import PASS
from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.core.turns import written_actor
from tabletop_rules.core.views import outcome_data
from tabletop_rules.qwixx.engine import legality, turn
from tabletop_rules.qwixx.engine.position import QwixxPosition, context
from tabletop_rules.qwixx.engine.rulebook import Rulebook
from tabletop_rules.qwixx.engine.seat_rules import SeatRules
from tabletop_rules.qwixx.model.actions import COLORS, Roll
from tabletop_rules.qwixx.model.layout import Layout
from tabletop_rules.qwixx.model.phase import PHASE_OF, Stage
from tabletop_rules.qwixx.model.printed import Cell, Row, RowSet, rows_in
from tabletop_rules.qwixx.model.sheet import SheetData, read_only, score_lines
from tabletop_rules.qwixx.prompts import prompt_for
from tabletop_rules.qwixx.rules.contexts import Turn
from tabletop_rules.rule_parts.counter import Counter, is_scored, points_at, track_view
from tabletop_rules.rule_parts.hooks import checked_notes
from tabletop_rules.rule_parts.values import notes_view

View = dict[str, Any]
_COLOR_OF_DIE = {name: letter for letter, name in COLORS.items()}


def table_view(book: Rulebook, position: QwixxPosition, basic: View) -> View:
    """Return `basic`, the keys common to all games, plus Qwixx's dice, tracks and sheets."""
    sheets = [
        sheet_view(book, position, seat, basic["actions"] if seat == basic["viewer"] else ())
        for seat in range(book.players)
    ]
    is_white = position.stage is Stage.WHITE
    pass_costs_penalty = turn.pass_costs_a_penalty(book, position)
    return basic | {
        "scores": [sheet["score"] for sheet in sheets],
        "prompt": prompt_for(book, position, basic["viewer"], pass_costs_penalty),
        "active": position.active,
        "phase": str(PHASE_OF[position.stage]),
        "dice": _dice(book, position),
        "white_sum": position.dice.white_sum if position.dice and is_white else None,
        "active_crossed": position.active_crossed,
        "pass_costs_penalty": pass_costs_penalty,
        "pass_forbidden": position.active in position.waiting
        and PASS not in legality.actions(book, position, position.active),
        "tracks": [
            *_tracks(book.shared_counters, position.shared, book.layout, position.closed_rows),
            *(
                _pawn_track(position, each)
                for each in book.printed.counters
                if each.pawn and each.shown
            ),
        ],
        "sheets": sheets,
        "series": None,
    }


def spectator_view(position: QwixxPosition) -> View:
    """Return a spectator's view of a position, without needing its `Qwixx` object."""
    basic = {
        "viewer": None,
        "waiting_for": list(map(written_actor, position.waiting)),
        "actions": [],
        "outcome": position.outcome and outcome_data(position.outcome),
    }
    return table_view(position.rulebook, position, basic)


def _dice(book: Rulebook, position: QwixxPosition) -> list[View]:
    if position.dice is None:
        return []
    is_reroll = position.waiting == (CHANCE,)
    kept = dict(legality.rolls(book, position).kept) if is_reroll else position.dice.faces
    return [die | {"rolling": die["name"] not in kept} for die in dice_view(position.dice)]


def dice_view(roll: Roll | None) -> list[dict[str, Any]]:
    """Return a view's `dice` entry: a dict for each die of `roll`, or `[]` if `roll` is `None`."""
    faces = {} if roll is None else roll.faces
    return [
        {"name": die, "color": _COLOR_OF_DIE.get(die, "W"), "face": face, "rolling": False}
        for die, face in faces.items()
    ]


def sheet_view(
    book: Rulebook, position: QwixxPosition, seat: int, actions: Collection[str]
) -> View:
    """Return the view of a seat's sheet. Cells whose text is in `actions` are marked playable."""
    rules, sheet = book.seats[seat], position.sheets[seat]
    printed = rules.printed
    lines = score_lines(sheet)
    asker = legality.asker(rules, sheet) if seat in position.waiting else None
    notes = [
        note
        for rule in rules.notes
        for note in checked_notes(rule, rule.notes(context(Turn, position, seat)))
    ]
    is_alone = position.stage is Stage.SCORE_PAD
    on_the_table = [counter.name for counter in printed.counters if counter.pawn and not is_alone]
    return {
        "seat": seat,
        "score": sum(points for _, points in lines),
        "score_lines": [{"name": name, "points": points} for name, points in lines],
        "rows": [
            _row(rules, sheet, row, lines[row.index][1] if row.lock_cells else None, actions)
            for row in printed.drawn_rows
        ],
        "penalties": {"taken": sheet.penalties, "boxes": printed.layout.penalties},
        "tracks": [
            track
            for track in _tracks(
                printed.counters, sheet.counters, printed.layout, sheet.closed_rows
            )
            if track["name"] not in on_the_table
        ],
        **notes_view(notes),
        "question": asker and {"name": asker.question.name, "prompt": asker.question.prompt},
    }


def _row(
    rules: SeatRules, sheet: SheetData, row: Row, points: int | None, actions: Collection[str]
) -> View:
    one_color = len({cell.cross.color for cell in row.cells}) == 1
    is_closed = sheet.closed_rows >> row.index & 1
    return {
        "row": row.index,
        "name": row.name,
        "color": row.cells[-1].cross.color if row.lock_cells else None,
        "status": "locked" if sheet.crossed & row.lock_cells else "closed" if is_closed else "open",
        "points": points,
        "cells": [
            _cell(rules, sheet, cell, one_color, actions) for cell in rules.printed.lines[row.index]
        ],
    }


def _cell(
    rules: SeatRules, sheet: SheetData, cell: Cell, one_color: bool, actions: Collection[str]
) -> View:
    text, color = str(cell.cross), cell.cross.color
    crosses = bool(sheet.crossed & cell.bit) + bool(sheet.crossed_twice & cell.bit)
    # In a row of mixed colors, the label needs the color's letter as well as the number.
    label = str(cell.cross.number) if one_color else text
    return {
        "cell": text,
        "number": cell.cross.number,
        "label": label if cell.row == cell.home_row else "",
        "color": color if color in COLORS else None,
        "status": "crossed" if crosses else "open" if sheet.open & cell.bit else "lost",
        "crosses": crosses,
        "locks": cell.is_lock,
        "marks": list(rules.printed.marks.get(cell.bit, ())),
        "action": text if text in actions else None,
    }


def _tracks(
    counters: Sequence[Counter], values: Sequence[int], layout: Layout, closed_rows: RowSet
) -> list[View]:
    closed = {layout.cells[row][-1].color for row in rows_in(closed_rows)}
    return [
        track_view(counter, value, closed if counter.lost_with_row else ())
        for counter, value in zip(counters, values, strict=True)
        if counter.shown
    ]


def _pawn_track(position: QwixxPosition, counter: Counter) -> View:
    """Return the view of a `pawn` counter: one track that shows every seat's value."""
    pawns = [read_only(sheet).counters.get(counter.name) for sheet in position.sheets]
    track = track_view(counter, max(pawn or 0 for pawn in pawns))
    for space, box in enumerate(track["boxes"], 1):
        box |= {"spent": False, "points": points_at(counter, space) if is_scored(counter) else None}
    return track | {"points": None, "pawns": pawns}
