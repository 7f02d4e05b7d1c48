"""A game in the playground: its table, who sits where, and who holds the device."""

from typing import Any, Self

from fields import as_typed

from tabletop_rules import Record, Table, bots, describe
from tabletop_rules._support.text import seat_names
from tabletop_rules.advice.hints import hint_lines
from tabletop_rules.core.generic import chance_verb, has_secrets
from tabletop_rules.core.registry import canonical_name
from tabletop_rules.hosting.table import history_of, names_in
from tabletop_rules.hosting.undo import plan_undo
from tabletop_rules.studies.playtests.play import weaker_than

SEATS = "playground"  # The key in a record's meta: "person", "strong" or "easy" for each seat.
HINTS = 3  # More lines would cover the sheet on a phone.
SAW_A_SECRET = "That may have shown you hidden cards. At a real table you could not take it back."
SAW_A_ROLL = "You have seen the next {}, and it will come again. At a real table it would not."


class Sitting:
    """All of this can be made again from `kept`, which the page stores after every move."""

    def __init__(self, table: Table[Any, Any]) -> None:
        self.table = table
        self.holder: int | None = None
        self.game = canonical_name(table.record.game)
        self.summary = describe(self.game).summary
        players, meta = table.game.players, table.meta
        self.names = seat_names(names_in(meta, table.game), players)
        kinds = meta.get(SEATS) if isinstance(meta, dict) else None
        if not isinstance(kinds, list) or len(kinds) != players:
            kinds = [None] * players
        self.kinds = [kind if kind in ("strong", "easy") else "person" for kind in kinds]
        self.people = [seat for seat, kind in enumerate(self.kinds) if kind == "person"]
        self.strongest = bots.strongest(table.game)
        by_kind = {"strong": self.strongest, "easy": weaker_than(self.strongest)}
        self.bots = {seat: by_kind[kind] for seat, kind in enumerate(self.kinds) if kind in by_kind}
        self.has_secrets = has_secrets(table.game)
        self.is_hot_seat = self.has_secrets and len(self.people) > 1

    @classmethod
    def resume(cls, kept: dict[str, Any]) -> Self:
        """Return the sitting that was kept."""
        return cls(Table.resume(Record.from_json(kept["record"]), seed=int(kept["seed"])))

    def look(self) -> dict[str, Any]:
        """Return all that the page shows, and what it is to keep."""
        table, record = self.table, self.table.record
        waiting = [seat for seat in self.people if seat in table.waiting_for]
        wanted = self.holder if self.holder in waiting else next(iter(waiting), self.holder)
        must_pass_on = self.is_hot_seat and wanted != self.holder
        if len(self.people) == 1:
            wanted = self.people[0]
        viewer = self.holder = None if must_pass_on else wanted
        # Bots answer after people, so that no picture changes under a finger.
        thinker = None if waiting else next(iter(table.waiting_for), None)
        last = next((actor for actor, _ in record.moves[::-1] if actor in self.people), None)
        has_played = last is not None
        # Where people pass the device, nobody takes back another's move.
        is_anothers = self.is_hot_seat and last != viewer
        return {
            "summary": self.summary,
            "view": table.view(viewer),
            "picture": table.render_svg(viewer),
            "events": [event.text(self.names) for event in table.events(viewer)],
            "pass_to": wanted if must_pass_on else None,
            "thinker": thinker,
            "can_undo": has_played and not is_anothers,
            "record_tells_secrets": self.has_secrets and table.outcome is None,
            "kept": {
                "game": self.game,
                "typed": as_typed(dict(record.options)),
                "seats": [
                    {"name": name, "kind": kind}
                    for name, kind in zip(self.names, self.kinds, strict=True)
                ],
                "record": record.to_json(),
                "seed": str(table.seed),
                "under_way": has_played and table.outcome is None,
            },
        }

    def undo(self) -> list[str]:
        """Take back the last play of a person, and the bots' after it. Return any remark."""
        table = self.table
        seat = next(actor for actor, _ in table.record.moves[::-1] if actor in self.people)
        undo = plan_undo(history_of(table), seat, self.bots, manual_dice=False)
        saw_a_secret = undo.may_have_shown_a_secret(seat)
        # Against bots alone nobody is cheated, and a roll is one that every player has seen.
        is_harmless = len(self.people) == 1 or not saw_a_secret
        table.undo(seat, across=self.bots, trusted=is_harmless)
        if not self.has_secrets:
            self.holder = seat
        if saw_a_secret:
            return [SAW_A_SECRET]
        return [SAW_A_ROLL.format(chance_verb(table.game))] if undo.removes_a_later_roll else []

    def hint(self) -> list[str]:
        """Ask the strongest bot what it would do in the holder's place."""
        ranked = bots.hint(self.table, self.holder, self.strongest)
        return hint_lines(self.strongest, ranked)[: 1 + HINTS]
