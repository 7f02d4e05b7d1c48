"""What `QwixxExpert()` knows: the library's own networks, and those that variants ship."""

import functools
import warnings
from importlib.resources import files

from tabletop_rules._support.wording import described
from tabletop_rules.core.registry import entry_points_in
from tabletop_rules.players.qwixx.expert import network_file
from tabletop_rules.players.qwixx.expert.network_file import Model

SHIPPED_FILE = "networks.json"
_GROUP = "tabletop_rules.qwixx_experts"


@functools.cache
def classic_networks() -> tuple[Model, ...]:
    """Return the networks for the classic sheet."""
    return network_file.read((files(__package__) / SHIPPED_FILE).read_bytes())


@functools.cache
def models_of_variants() -> tuple[Model, ...]:
    """Return the saved experts in each package that an entry point names."""
    models: list[Model] = []
    for distribution, entry in entry_points_in(_GROUP):
        try:
            for file in sorted(files(entry.load()).iterdir(), key=lambda file: file.name):
                models += (
                    network_file.read(file.read_bytes()) if file.name.endswith(".json") else ()
                )
        except Exception as error:  # One broken plugin must not hide the other experts.
            problem = f"The experts of {distribution} cannot be read: {described(error)}"
            warnings.warn(problem, stacklevel=1)
    return tuple(models)
