"""Reads and writes experts' models as JSON. Reading a file never executes code from it."""

import base64
import functools
import json
import math
import struct
import warnings
from collections.abc import Sequence
from importlib.resources import files
from typing import TypeAlias

import attrs

from tabletop_rules._support.validation import fields_of, items_of, whole_number
from tabletop_rules._support.wording import brief, described
from tabletop_rules.core.registry import entry_points_in
from tabletop_rules.errors import OptionError
from tabletop_rules.players.qwixx.expert.network import MOST_SEATS, Network, shapes
from tabletop_rules.players.qwixx.expert.sheets.model import SheetModel, weight_count
from tabletop_rules.qwixx import Layout

# Changing a model's inputs or weight shapes needs a new format, and older formats must still load.
# Format 2 added `SheetModel`, and format 3 added `SheetModel.behaviors`.
_FORMATS = (1, 2, 3)
_LAYOUT_KEYS = [field.name for field in attrs.fields(Layout) if field.init]

Model: TypeAlias = Network | SheetModel


def write(models: Sequence[Model]) -> bytes:
    """Serialize `models` as JSON, in the oldest file format that can represent them."""
    entries = [
        attrs.asdict(model, recurse=False, filter=lambda field, value: value != field.default)
        | {
            "layout": {key: getattr(model.layout, key) for key in _LAYOUT_KEYS},
            "weights": base64.b64encode(model.weights).decode(),
        }
        for model in models
    ]
    version = max(3 if "behaviors" in each else 2 if "rules" in each else 1 for each in entries)
    return json.dumps({"format": version, "networks": entries}, indent=1).encode() + b"\n"


def read(content: bytes) -> tuple[Model, ...]:
    """Parse the output of `write` and return its models.

    Raises:
        OptionError: `content` is malformed or has an unknown format.
    """
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        raise OptionError("it is not JSON.") from None
    if isinstance(data, dict) and data.get("format", 1) not in _FORMATS:
        raise OptionError(
            f"its format is {brief(data['format'])}, and this release reads formats 1 to 3."
        )
    fields = fields_of("it", data, ["format", "networks"], error=OptionError)
    entries = items_of("networks", fields["networks"])
    if not entries:
        raise OptionError("it has no network.")
    return tuple(map(_network, entries))


def table_sizes(players: object) -> tuple[int, ...]:
    """Validate a list of player counts, and return them sorted and without duplicates."""
    given = items_of("players", players)
    if not given:
        raise OptionError("players is empty; give at least one size of table, such as [2].")
    return tuple(sorted({whole_number("each of players", n, 2, MOST_SEATS) for n in given}))


def _network(entry: object) -> Model:
    of_sheets = ["rules", "inputs"] if isinstance(entry, dict) and "rules" in entry else []
    keys = ["layout", "players", *of_sheets, "weights"]
    optional = ["behaviors"] if of_sheets else []
    fields = fields_of("a network", entry, keys, optional, error=OptionError)
    texts = [items_of(key, fields[key]) for key in of_sheets]
    behaviors = [
        items_of("behaviors", each) for each in items_of("behaviors", fields.get("behaviors", ()))
    ]
    if not all(isinstance(text, str) for each in (*texts, *behaviors) for text in each):
        raise OptionError("a network's rules, inputs and behaviors must be lists of texts.")
    if "behaviors" in fields and len(behaviors) != len(texts[0]):
        raise OptionError("a network needs one list of behaviors for each of its rules.")
    layout = Layout(**fields_of("layout", fields["layout"], _LAYOUT_KEYS, error=OptionError))
    players = table_sizes(fields["players"])
    try:
        weights = base64.b64decode(fields["weights"], validate=True)
    except (TypeError, ValueError):
        raise OptionError("a network's weights are not base64 text.") from None
    sizes = map(math.prod, shapes(layout, players).values())
    count = weight_count(len(fields["inputs"])) if of_sheets else sum(sizes)
    if len(weights) != 2 * count:
        raise OptionError(f"a network has {len(weights) // 2:,} weights, but needs {count:,}.")
    if not all(map(math.isfinite, struct.unpack(f"<{count}e", weights))):
        raise OptionError("a network has a weight that is not a finite number.")
    if of_sheets:
        return SheetModel(layout, players, texts[0], texts[1], weights, tuple(behaviors))
    return Network(layout, players, weights)


SHIPPED_FILE = "networks.json"
_GROUP = "tabletop_rules.qwixx_experts"


@functools.cache
def classic_networks() -> tuple[Model, ...]:
    """Return the networks for the classic sheet."""
    return read((files(__package__) / SHIPPED_FILE).read_bytes())


@functools.cache
def models_of_variants() -> tuple[Model, ...]:
    """Load the models from the JSON files of every package in the `_GROUP` entry point group."""
    models: list[Model] = []
    for distribution, entry in entry_points_in(_GROUP):
        try:
            for file in sorted(files(entry.load()).iterdir(), key=lambda file: file.name):
                models += read(file.read_bytes()) if file.name.endswith(".json") else ()
        except Exception as error:  # One broken plugin must not hide the other experts.
            problem = f"The experts of {distribution} cannot be read: {described(error)}"
            warnings.warn(problem, stacklevel=1)
    return tuple(models)
