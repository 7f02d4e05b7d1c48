"""The output of the `play` command: positions, announcements of events, and input tips."""

import contextlib
import itertools
import re
from collections.abc import Callable, Sequence
from typing import Any, cast

import attrs

from tabletop_rules._support.text import isolated, seat_names
from tabletop_rules._support.wording import listing
from tabletop_rules.cli.screen import console, say, say_together, show_picture
from tabletop_rules.core.events import Event
from tabletop_rules.core.generic import (
    actions_for,
    chance_verb,
    count_of,
    has_secrets,
    parse_action,
)
from tabletop_rules.core.protocols import CHANCE, Outcome, ViewDrawable
from tabletop_rules.core.views import outcome_data, outcome_sentence
from tabletop_rules.errors import IllegalActionError, NotationError
from tabletop_rules.hosting.pictures import Scene, as_text
from tabletop_rules.hosting.table import Table

_MOST_CHOICES = 12
_LINES_UNDER_A_PICTURE = 4  # Reserved for the events, the choices and the prompt.
_ROUTINE = ("rolled", "crossed", "passed", "moved", "played")


class Display:
    """Draws a table and announces what happens at it.

    Args:
        table: The game.
        names: A name for each seat, if they have names.
        pause: A function that waits until people have read the screen. If given, announcements
            are buffered and printed under the next picture, so that they do not scroll away.
    """

    def __init__(
        self,
        table: Table[Any, Any],
        names: Sequence[str] | None,
        pause: Callable[[], object] | None,
    ) -> None:
        self._table, self._pause = table, pause
        self._given_names, self._names = names, seat_names(names, table.game.players)
        self._held: list[tuple[str, str]] = []
        seats = range(table.game.players)
        # For each seat, and `None` for the public, the cursor of the events that it has been told.
        self._cursors: dict[int | None, str | None] = dict.fromkeys([None, *seats])
        if any(map(table.plays, seats)):
            self.skip_events()

    def skip_events(self) -> None:
        """Mark all events so far as announced, without printing them."""
        self._cursors = {viewer: self._table.view(viewer)["cursor"] for viewer in self._cursors}

    def announce_opening(self) -> None:
        """On starting or resuming, announce events since a player last acted, such as a roll."""
        newest_first = reversed(self._table.events())
        latest = list(itertools.takewhile(lambda event: event.seat is None, newest_first))
        self.skip_events()
        self._announce(latest[::-1])

    def announce_events(self, viewer: int | None = None) -> None:
        """Announce, in order, the events that a seat or the public has not been told yet."""
        events = self._table.events(viewer, since=self._cursors[viewer])
        self._cursors[viewer] = self._table.view(viewer)["cursor"]
        self._announce(events)

    def _announce(self, events: Sequence[Event]) -> None:
        for event in events:
            if event.kind == "game-over":
                continue  # `draw` prints the result with the final position.
            is_routine = event.kind in _ROUTINE and not event.data.get("forced")
            self.tell(event.text(self._names), "" if is_routine else "bold")
            if event.kind == "game-finished":
                self._show_finished_sheets(event.data.get("sheets", ()))

    def _show_finished_sheets(self, sheets: Sequence[Any]) -> None:
        game, view = self._table.game, self._table.view()
        if not (sheets and "sheets" in view and isinstance(game, ViewDrawable)):
            return
        # Draw the sheets as a finished game, minus its dummy result. The event gave the real one.
        over = Outcome(winners=(), reason="finished")
        cleared: dict[str, Any] = {"dice": [], "tracks": [], "series": None}
        finished = view | cleared | {"sheets": sheets, "outcome": outcome_data(over)}
        picture = cast(ViewDrawable, game).view_as_text(finished, names=self._given_names)
        say()
        show_picture(picture.removesuffix(outcome_sentence(over, self._names)).rstrip())
        self.flush()
        if self._pause and self._table.waiting_for:
            self._pause()

    def tell(self, sentence: str, style: str = "") -> None:
        """Print a sentence, or buffer it until the next `flush` if there is a `pause` function."""
        self._held.append((sentence, style))
        if self._pause is None:
            self.flush()

    def flush(self) -> None:
        """Print the buffered announcements as one paragraph."""
        if self._held:
            say_together(self._held)
            self._held = []

    def draw(self, viewer: int | None) -> None:
        """Draw the game as a seat or a spectator sees it, with the result if there is one."""
        table, view = self._table, self._table.view(viewer)
        # `table.render_text` takes the names from `meta`, which lacks them if it is not a dict.
        scene = Scene(
            game=table.game,
            state=table.state,
            view=view,
            names=self._given_names,
            ended_by_host=False,
        )
        picture = _in_seat_order(scene) or as_text(scene)
        say()
        show_picture(picture)
        self.flush()
        if ended := view["outcome"]:
            result = outcome_sentence(Outcome(**ended), self._names)
            if isolated(result) not in picture:
                say(result)


def _in_seat_order(scene: Scene) -> str | None:
    """Draw the sheets in seat order, not the viewer's last. Return `None` if they do not fit."""
    if "sheets" not in scene.view:
        return None
    lines = as_text(attrs.evolve(scene, view=scene.view | {"viewer": None})).splitlines()
    shows_the_same = sorted(lines) == sorted(as_text(scene).splitlines())
    fits = len(lines) + _LINES_UNDER_A_PICTURE <= console().height
    return "\n".join(lines) if shows_the_same and fits else None


def how_to_enter_chance(table: Table[Any, Any]) -> str:
    """Return a tip with an example of typing a roll, as bare digits if the game accepts that."""
    game, verb = table.game, chance_verb(table.game)
    request = (
        "Roll, and type the dice" if verb == "roll" else f"{verb.capitalize()}, and type the result"
    )
    if has_secrets(game):
        # The cards that are left are secret, so the example comes from the full deck.
        first = actions_for(game, game.initial_state(), CHANCE)
        return f"{request} as in: {first[0]}" if first else f"{request}."
    rolls = table.actions(CHANCE)
    example = str(rolls[count_of(rolls) // 3])
    faces = re.findall("[0-9]+", example)
    for short in ("342516"[: len(faces)], "".join(faces)):
        with contextlib.suppress(NotationError, IllegalActionError):
            roll = parse_action(game, table.state, CHANCE, short)
            game.apply(table.state, roll)
            meaning = "" if str(roll) == short else f" for {roll}"
            return f"{request} as in: {short}{meaning}"
    return f"{request} as in: {example}"


def choices_in_brief(choices: Sequence[str]) -> str:
    """Return a line that lists all the choices, or three examples if there are many."""
    if len(choices) <= _MOST_CHOICES:
        return f"Choices: {'  '.join(choices)}"
    examples = listing([choices[0], choices[len(choices) // 2 - 1], choices[-1]])
    return f"{len(choices)} choices, such as {examples}. Type choices for all."
