"""Write the JSON Schemas of views, events and refusals from `tabletop_rules.types`.

    python tools/schemas.py [FOLDER]    # It needs pydantic.

The schemas of a record and of a view to be drawn describe input, and are written by hand.
"""

import importlib
import json
import sys
import typing
from pathlib import Path
from typing import Any

import typing_extensions
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

FAMILIES = {
    "": "",
    "qwixx-": "Qwixx",
    "quixo-": "Quixo",
    "qwixx-duel-": "Duel",
    "qwixx-cards-": "Cards",
}


class Untitled(GenerateJsonSchema):
    """Leaves out the titles of fields, of which generators would make a type each."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        """Say no."""
        return False


def schema_of(shape: Any) -> dict[str, Any]:
    """Return the schema of a type."""
    return TypeAdapter(shape).json_schema(schema_generator=Untitled)


def view_schema(view: Any, table_view: Any) -> dict[str, Any]:
    """Return the schema of a game's view, in which a table's keys may stand too."""
    own = schema_of(view)
    own["properties"] |= schema_of(table_view)["properties"]
    own["required"].remove("viewer")  # A stranger's own view need not have it.
    return own


def event_schema(name: str, union: Any) -> dict[str, Any]:
    """Return the schema of an event: a union by `kind`, or else one of a kind that is not known."""
    known = schema_of(union)
    shapes = known.pop("$defs")
    kinds = [shapes[each.__name__]["properties"]["kind"]["const"] for each in union.__args__]
    other = {
        "kind": {"type": "string", "not": {"enum": kinds}},
        "seat": {"type": ["integer", "null"]},
        "data": {"type": "object"},
    }
    shapes[name] = {"title": name, "oneOf": known["anyOf"]}
    shapes["OtherEvent"] = {
        "title": "OtherEvent",
        "type": "object",
        "required": list(other),
        "properties": other,
    }
    either = [{"$ref": f"#/$defs/{each}"} for each in (name, "OtherEvent")]
    return {"title": f"Any{name}", "anyOf": either, "$defs": shapes}


def schemas() -> dict[str, dict[str, Any]]:
    """Return each schema by its name."""
    # Before Python 3.12 pydantic reads only this `TypedDict`, on which the library does not depend.
    typing.TypedDict = typing_extensions.TypedDict
    types = importlib.import_module("tabletop_rules.types")
    found = {"table-view": schema_of(types.TableView), "refusal": schema_of(types.ErrorData)}
    for prefix, family in FAMILIES.items():
        event = f"{family or 'Common'}Event"
        found[f"{prefix}view"] = view_schema(getattr(types, f"{family}View"), types.TableView)
        found[f"{prefix}event"] = event_schema(event, getattr(types, event))
    return found


if __name__ == "__main__":
    usual = Path(__file__).parent.parent / "src/tabletop_rules/schemas"
    folder = Path(sys.argv[1]) if sys.argv[1:] else usual
    for name, schema in schemas().items():
        head = {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "$id": f"urn:tabletop-rules:{name}",
        }
        text = json.dumps(head | schema, indent=1) + "\n"
        (folder / f"{name}.schema.json").write_text(text, encoding="utf-8")
