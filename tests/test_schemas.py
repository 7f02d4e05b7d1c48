"""Real views, events and refusals have just the keys of their schemas, and so of their types."""

import json
import random

import pytest
from jsonschema import Draft202012Validator

from tabletop_rules import NotationError, Table
from tests.effort import slow_except
from tests.helpers import SCHEMAS, SHIPPED


def closed(schema):
    """Forbid the keys and kinds that a schema leaves room for."""
    if isinstance(schema, list):
        return [closed(each) for each in schema if each != {"$ref": "#/$defs/OtherEvent"}]
    if not isinstance(schema, dict):
        return schema
    no_more = {"additionalProperties": False} if "properties" in schema else {}
    return {key: closed(value) for key, value in schema.items()} | no_more


def read(name):
    return json.loads((SCHEMAS / f"{name}.schema.json").read_text(encoding="utf-8"))


def test_each_is_installed_with_an_id_of_its_own():
    names = [file.name.removesuffix(".schema.json") for file in SCHEMAS.iterdir()]
    assert len(names) == 14
    assert [read(name)["$id"] for name in names] == [f"urn:tabletop-rules:{n}" for n in names]


@pytest.mark.parametrize(
    "name", slow_except(SHIPPED, "qwixx-bonus-b", "qwixx-duel", "qwixx-cards", "quixo-pie")
)
def test_a_game_sends_no_key_that_its_types_lack(name):
    family = name if name in ("qwixx-duel", "qwixx-cards") else name.partition("-")[0]
    views, events = (Draft202012Validator(closed(read(f"{family}-{w}"))) for w in ("view", "event"))
    table, rng = Table(name, seed=1), random.Random(1)
    views.validate(table.view(0))
    for _ in range(400):
        if not table.waiting_for:
            break
        table.play(table.waiting_for[0], rng.choice(table.actions(table.waiting_for[0])))
    views.validate(table.view())
    for event in {event.kind: event for event in table.events(0)}.values():
        events.validate(event.as_dict())


def test_tickets_cursors_and_refusals():
    table, views = Table("quixo"), Draft202012Validator(read("table-view"))
    assert (views.is_valid(table.view(0)), views.is_valid(table.game.view(table.state))) == (
        True,
        False,
    )
    with pytest.raises(NotationError) as caught:
        table.play(0, "hello")
    sent = {key: getattr(caught.value, key) for key in ("code", "message", "details")}
    Draft202012Validator(closed(read("refusal"))).validate(sent)
