"""Answers the page's requests, in Pyodide.

A request brings the game that it is about. So none is lost when Python is stopped, and a request
that fails changes nothing.
"""

import functools
import json
import sys
from collections.abc import Callable
from typing import Any

import attrs
import readers_code
from fields import options_from, options_in
from sitting import SEATS, Sitting

from tabletop_rules import (
    IllegalActionError,
    OptionError,
    Record,
    Table,
    TabletopError,
    bots,
    describe,
    load,
)
from tabletop_rules.core.options import default_as_data
from tabletop_rules.studies.reviews.count import best_advisor, review_by
from tabletop_rules.studies.reviews.play import Replayed
from tabletop_rules.studies.reviews.report import plot, report

Answer = dict[str, Any]
Seat = dict[str, str]
COSTLIEST = 3
SEARCH_EFFORT = 0.5  # Python is slower in a browser. The review states its wider margin.
REAL_DICE = "That game was played with real dice. Here the page rolls them. Your file is unchanged."


class Host:
    """Each public method is a request. Those with a `kept` game get it as a `sitting`."""

    def __init__(self, tell_progress: Callable[[float], None]) -> None:
        self._tell_progress = tell_progress
        self._source: dict[str, str] | None = None
        self._latest: tuple[tuple[str, str], Sitting] | None = None  # Spares a replay.
        self._schema = functools.cache(lambda game: describe(game).schema)

    def form(self, game: str, typed: dict[str, str], seats: list[Seat]) -> Answer:
        """Give the schema of a game's options, their values, and the seats that these lead to."""
        schema, values = self._schema(game), {}
        try:
            values = options_from(schema, typed)
            loaded = load(game, **values)
        except TabletopError as error:
            return {"schema": schema, "values": values, "error": readers_code.explained(error)}
        for name in values:
            # The address may have a short form, such as "XOZ" for a seating.
            if attrs.has(type(whole := getattr(loaded, name, None))):
                values[name] = default_as_data(name, whole)
        return {"schema": schema, "values": values, "seats": _seated(seats, loaded.players)}

    def start(
        self, game: str, typed: dict[str, str], seats: list[Seat], seed: str | None
    ) -> Answer:
        """Begin a game."""
        schema = self._schema(game)
        options = options_from(schema, typed)
        table = Table(game, options, seed=int(seed) if seed and seed.isdecimal() else seed)
        seats = _seated(seats, table.game.players)
        names = [seat["name"].strip() or seat["usual"] for seat in seats]
        folded = [name.casefold() for name in names]
        if shared := [name for name in names if folded.count(name.casefold()) > 1]:
            raise OptionError(f"Two players are called {shared[0]}. Give each a name of their own.")
        table.meta = {"names": names, SEATS: [seat["kind"] for seat in seats]}
        unknown = sorted(typed.keys() - options_in(schema, typed).keys())
        remarks = [f"This game has no option '{name}', so that is left out." for name in unknown]
        return self.look(Sitting(table)) | {"advice": remarks}

    def open(self, file: str) -> Answer:
        """Go on with a record, whose bytes come as hex digits."""
        record = Record.from_json(bytes.fromhex(file))
        remarks = [REAL_DICE] if Table.resume(record).manual_dice else []
        return self.look(Sitting(Table.resume(record, manual_dice=False))) | {"advice": remarks}

    def look(self, sitting: Sitting) -> Answer:
        """Show a game as it stands."""
        look = sitting.look()
        self._latest = (look["kept"]["record"], look["kept"]["seed"]), sitting
        look["kept"]["source"] = self._source
        return look

    def hand_to(self, sitting: Sitting, seat: int) -> Answer:
        """Show the game to the one who has taken the device."""
        sitting.holder = seat
        return self.look(sitting)

    def play(self, sitting: Sitting, action: str, ticket: str) -> Answer:
        """Play for the one who holds the device."""
        sitting.table.play(sitting.holder, action, ticket=ticket)
        return self.look(sitting)

    def think(self, sitting: Sitting) -> Answer:
        """Let one bot make one play."""
        bots.play_bots(sitting.table, sitting.bots, max_moves=1)
        return self.look(sitting)

    def undo(self, sitting: Sitting) -> Answer:
        """Take back the last play of a person."""
        remarks = sitting.undo()
        return self.look(sitting) | {"advice": remarks}

    def hint(self, sitting: Sitting) -> Answer:
        """Advise the one who holds the device."""
        return {"advice": sitting.hint()}

    def review(self, sitting: Sitting, width: int) -> Answer:
        """Tell and plot what each choice cost."""
        played = Replayed.of(sitting.table.record)
        shares = (number / len(played.moves) for number in range(len(played.moves)))
        advisor = best_advisor(played, SEARCH_EFFORT)
        found = review_by(advisor, played, lambda: self._tell_progress(next(shares)))
        return {
            "paragraphs": list(report(found, played, COSTLIEST)),
            "plot": plot(found, COSTLIEST, width),
        }

    def __call__(self, request: str) -> str:
        """Answer a request. Both are JSON."""
        try:
            answer = self._answer(**json.loads(request))
        except BaseException as error:  # The reader's code may raise anything, even SystemExit.
            self._latest = None
            is_refusal = isinstance(error, IllegalActionError)
            answer = {"error": readers_code.explained(error), "is_fault": not is_refusal}
        sys.stdout.flush()
        return json.dumps(answer)

    def _answer(
        self,
        do: str,
        source: dict[str, str] | None = None,
        kept: dict[str, Any] | None = None,
        holder: int | None = None,
        **arguments: Any,
    ) -> Answer:
        source = kept["source"] if kept else source
        if source and (source != self._source or do == "start"):
            self._source = self._latest = None
            self._schema.cache_clear()
            readers_code.install(**source)
            self._source = source
        if kept:
            if self._latest is None or self._latest[0] != (kept["record"], kept["seed"]):
                self._latest = (kept["record"], kept["seed"]), Sitting.resume(kept)
            arguments["sitting"] = self._latest[1]
            arguments["sitting"].holder = holder
        return getattr(self, do)(**arguments)


def _seated(seats: list[Seat], players: int) -> list[Seat]:
    """Fill the seats that the form left out with bots, and give each seat a usual name."""
    unchosen = [{"name": "", "kind": "strong" if seat else "person"} for seat in range(players)]
    seats = [*seats, *unchosen[len(seats) :]][:players]
    words = ["Player" if seat["kind"] == "person" else "Bot" for seat in seats]
    usual = [
        f"{word} {words[: place + 1].count(word)}" if words.count(word) > 1 else word
        for place, word in enumerate(words)
    ]
    return [seat | {"usual": name} for seat, name in zip(seats, usual, strict=True)]
