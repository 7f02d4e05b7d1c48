"""Laws about the events, views and pictures that clients rely on."""

import functools
import json
from collections.abc import Iterator, Sequence
from importlib.resources import files
from textwrap import shorten
from typing import Any
from xml.etree import ElementTree

import jsonschema

from tabletop_rules.core.events import Event
from tabletop_rules.core.generic import actions_for, apply_for, waiting_for
from tabletop_rules.core.views import basic_view
from tabletop_rules.qwixx import Sheet, WithSheetPictures
from tabletop_rules.testing.laws.base import BrokenLawError, Subject, all_or_sample, require


def some_viewer(subject: Subject, game: Any) -> int | None:
    """Return a random seat, or `None` for a spectator."""
    return subject.rng.choice([None, *range(game.players)])


def _some_moves(subject: Subject, game: Any, state: Any) -> Iterator[tuple[Any, Any, Any]]:
    """Yield `(actor, action, next state)` for up to three legal actions of one random actor."""
    if waiting := waiting_for(game, state):
        actor = subject.rng.choice(waiting)
        actions = all_or_sample(actions_for(game, state, actor))
        for action in subject.rng.sample(actions, min(len(actions), 3)):
            yield actor, action, apply_for(game, state, actor, action)


def _require_json(data: object, what: str) -> None:
    try:
        same = json.loads(json.dumps(data, allow_nan=False)) == data
    except (TypeError, ValueError):
        same = False
    require(same, f"{what} is not plain JSON data: {{}}", data)


def events_are_well_formed(subject: Subject, game: Any, state: Any) -> None:
    """Events are `Event`s with valid seats. `game-over` comes last, and only if the game ends."""
    names = [f"Player {seat}" for seat in range(game.players)]
    for actor, action, after in _some_moves(subject, game, state):
        viewer = some_viewer(subject, game)
        events = game.events(state, actor, action, viewer=viewer)
        is_sequence = isinstance(events, Sequence) and all(isinstance(e, Event) for e in events)
        require(is_sequence, "events gave {}, not a sequence of Events", events)
        for event in events:
            require(event.seat in (None, *range(game.players)), "{} is about no seat", event)
            event.text(names)
        ended = basic_view(game, after)["outcome"]
        endings = [place for place, event in enumerate(events) if event.kind == "game-over"]
        expected = [] if ended is None else [len(events) - 1]
        require(endings == expected, "{} gives {}, with the outcome {}", str(action), events, ended)
        if ended is not None:
            told = {key: events[-1].data.get(key) for key in ended}
            require(told == ended, "game-over tells of {}, but the outcome is {}", told, ended)


def events_rebuild_the_sheets(subject: Subject, game: Any, state: Any) -> None:
    """Applying a move's events to each Qwixx sheet reproduces that sheet in the next state."""
    if not _has_sheets(state):
        return
    for actor, action, after in _some_moves(subject, game, state):
        events = game.events(state, actor, action, viewer=None)
        if any(event.kind == "game-finished" for event in events):
            continue  # The next game of a series starts with blank sheets.
        for seat, (sheet, expected) in enumerate(zip(state.sheets, after.sheets, strict=True)):
            told = _entries(sheet, [event for event in events if event.seat in (seat, None)])
            problem = "the events of {} give sheet {} {}, but it has {}"
            require(
                told == _entries(expected), problem, str(action), seat, told, _entries(expected)
            )


def _has_sheets(state: Any) -> bool:
    sheets = getattr(state, "sheets", None)
    return isinstance(sheets, tuple) and all(isinstance(sheet, Sheet) for sheet in sheets)


def _entries(sheet: Sheet, events: Sequence[Event] = ()) -> dict[str, Any]:
    """Return a sheet's crosses, closed rows, penalties and counters after applying `events`."""
    crosses = [str(c) for c in sheet.crossed_cells() for _ in range(sheet.times_crossed(c))]
    closed, penalties = set(sheet.closed_rows), sheet.penalties
    counters = {c.name: sheet.counters[c.name] for c in sheet.declared_counters if c.shown}
    for event in events:
        if event.kind == "crossed":
            crosses.append(event.data["cell"])
        elif event.kind in ("locked", "closed"):
            closed.add(event.data["row"])
        elif event.kind == "penalty":
            penalties += 1
        elif event.kind == "counted" and event.seat is not None:
            counters[event.data["counter"]] = event.data["value"]
    return {"crosses": sorted(crosses), "closed": closed, "penalties": penalties, **counters}


def views_agree(subject: Subject, game: Any, state: Any) -> None:
    """A view is JSON data, and its `actions`, `waiting_for` and `outcome` match the game's."""
    viewer = some_viewer(subject, game)
    view, truth = game.view(state, viewer=viewer), basic_view(game, state, viewer)
    _require_json(view, "the view")
    require(isinstance(view, dict) and "scores" in view, "the view {} has no scores", view)
    finished = ["scores"] if truth["scores"] is not None else []
    for key in ("actions", "waiting_for", "outcome", *finished):
        problem = "the view of {} has the {} {}, not {}"
        require(view.get(key, ...) == truth[key], problem, viewer, key, view.get(key), truth[key])


def draws_sheets(game: Any) -> bool:
    """Return whether a game has its views drawn as Qwixx sheets."""
    return isinstance(game, WithSheetPictures)


def views_fit_the_drawing(subject: Subject, game: Any, state: Any) -> None:
    """A view that is drawn as Qwixx sheets fits the schema `qwixx-drawing`."""
    if subject.rng.randrange(16) and game.outcome(state) is None:  # Validation is slow.
        return
    view = game.view(state, viewer=some_viewer(subject, game))
    if error := jsonschema.exceptions.best_match(_drawing_validator().iter_errors(view)):
        path = "".join(f"[{key!r}]" for key in error.absolute_path)
        raise BrokenLawError(f"view{path} does not fit the schema: {shorten(error.message, 200)}")


@functools.cache
def _drawing_validator() -> Any:
    schema = files("tabletop_rules") / "schemas" / "qwixx-drawing.schema.json"
    return jsonschema.Draft202012Validator(json.loads(schema.read_bytes()))


def pictures_offer_the_actions(subject: Subject, game: Any, state: Any) -> None:
    """The SVG's `data-action` elements match the legal actions, and each has an `aria-label`."""
    if subject.rng.randrange(4):  # Rendering is slow, so skip most states.
        return
    seats = [seat for seat in waiting_for(game, state) if isinstance(seat, int)]
    view = game.view(state, viewer=subject.rng.choice(seats) if seats else None)
    require(game.view_as_text(view, names=None), "view_as_text gave nothing")
    elements = list(ElementTree.fromstring(game.view_as_svg(view, names=None, events=())).iter())
    buttons = [element for element in elements if "data-action" in element.attrib]
    offered, legal = {button.get("data-action") for button in buttons}, set(view["actions"])
    require(offered == legal, "the picture and the actions differ in {}", offered ^ legal)
    for button in buttons:
        require(button.get("aria-label"), "{} has no aria-label", button.get("data-action"))
