"""An expert's networks as a JSON file. Reading one runs none of its content."""

import base64
import json
import math
import struct
from collections.abc import Sequence

import attrs

from tabletop_rules._support.validation import fields_of, items_of, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.errors import OptionError
from tabletop_rules.players.qwixx.expert.inputs import MOST_SEATS
from tabletop_rules.players.qwixx.expert.network import Network, shapes
from tabletop_rules.qwixx import Layout

# Any change to the inputs or to the shapes needs a new format, and a reader for this one.
_FORMAT = 1
_LAYOUT_KEYS = [field.name for field in attrs.fields(Layout) if field.init]


def write(networks: Sequence[Network]) -> bytes:
    """Return the content of a file."""
    entries = [
        {
            "layout": {key: getattr(network.layout, key) for key in _LAYOUT_KEYS},
            "players": network.players,
            "weights": base64.b64encode(network.weights).decode(),
        }
        for network in networks
    ]
    return json.dumps({"format": _FORMAT, "networks": entries}, indent=1).encode() + b"\n"


def read(content: bytes) -> tuple[Network, ...]:
    """Return the networks in a file.

    Raises:
        OptionError: The content is not what `write` gives.
    """
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        raise OptionError("it is not JSON.") from None
    if isinstance(data, dict) and data.get("format", _FORMAT) != _FORMAT:
        raise OptionError(
            f"its format is {brief(data['format'])}, and this release reads format {_FORMAT}."
        )
    fields = fields_of("it", data, ["format", "networks"], error=OptionError)
    entries = items_of("networks", fields["networks"])
    if not entries:
        raise OptionError("it has no network.")
    return tuple(map(_network, entries))


def table_sizes(players: object) -> tuple[int, ...]:
    """Return some numbers of players, in order."""
    given = items_of("players", players)
    if not given:
        raise OptionError("players is empty; give at least one size of table, such as [2].")
    return tuple(sorted({whole_number("each of players", n, 2, MOST_SEATS) for n in given}))


def _network(entry: object) -> Network:
    fields = fields_of("a network", entry, ["layout", "players", "weights"], error=OptionError)
    layout = Layout(**fields_of("layout", fields["layout"], _LAYOUT_KEYS, error=OptionError))
    players = table_sizes(fields["players"])
    try:
        weights = base64.b64decode(fields["weights"], validate=True)
    except (TypeError, ValueError):
        raise OptionError("a network's weights are not base64 text.") from None
    count = sum(map(math.prod, shapes(layout, players).values()))
    if len(weights) != 2 * count:
        raise OptionError(f"a network has {len(weights) // 2:,} weights, but needs {count:,}.")
    if not all(map(math.isfinite, struct.unpack(f"<{count}e", weights))):
        raise OptionError("a network has a weight that is not a finite number.")
    return Network(layout, players, weights)
