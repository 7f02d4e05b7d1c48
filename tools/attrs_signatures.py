"""A Griffe extension that gives attrs classes their signatures in the API reference."""

import importlib
import inspect
import re
from typing import Any

import attrs
import griffe

from tabletop_rules.core import protocols as protocol

PARTS = [
    "",
    ".qwixx",
    ".quixo",
    ".authoring",
    ".testing",
    ".bots",
    ".fast",
    ".adapters",
    "_variants",
]
PACKAGES = [importlib.import_module(f"tabletop_rules{part}") for part in PARTS]
PUBLIC = [getattr(package, name) for package in PACKAGES for name in package.__all__]
MADE_BY_THE_LIBRARY = re.compile(
    "State|Setup|Turn$|Crossing|Refusal|Decision|Closing|Tally|Position|Advice|Standing|Result|Play|Check"
)
# The games' methods are documented once, in the protocols.
PROTOCOL_DOCS = {
    name: inspect.getdoc(member)
    for each in vars(protocol).values()
    if getattr(each, "_is_protocol", False)
    for name, member in vars(each).items()
    if not name.startswith("_")
}


class AttrsSignatures(griffe.Extension):
    """Griffe reads source without running it, so it cannot see the `__init__` that attrs writes."""

    def on_class_members(self, *, cls: griffe.Class, **_: Any) -> None:
        """Give a frozen class the signature that it has when it runs."""
        if not any(decorator.callable_path == "attrs.frozen" for decorator in cls.decorators):
            return
        real = getattr(importlib.import_module(cls.module.path), cls.name, None)
        if real not in PUBLIC:
            return
        fields = {field.name: cls.members.get(field.name) for field in attrs.fields(real)}
        # Not the class's signature, which is that of its `__new__` if it has one.
        _self, *parameters = inspect.signature(real.__init__).parameters.values()
        if "__init__" not in cls.members and not MADE_BY_THE_LIBRARY.search(cls.name):
            own = [_parameter(each, fields[each.name], real) for each in parameters]
            cls.set_member(
                "__init__",
                griffe.Function(
                    "__init__", parameters=griffe.Parameters(griffe.Parameter("self"), *own)
                ),
            )
        for name, member in cls.members.items():
            if member.docstring is None and name in PROTOCOL_DOCS and name not in fields:
                member.docstring = griffe.Docstring(
                    PROTOCOL_DOCS[name], parent=member, parser="google"
                )
        for name, member in fields.items():
            if member is not None and member.docstring is None:
                cls.del_member(name)  # The class's docstring describes it.
                cls.docstring.value = cls.docstring.value.replace(
                    f"    {name}: ", f"    {name} ({member.annotation}): ", 1
                )


def _parameter(real: inspect.Parameter, field: griffe.Attribute, owner: type) -> griffe.Parameter:
    default = None
    if real.default is not real.empty:
        names = vars(inspect.getmodule(owner))
        constant = [n for n, value in names.items() if value is real.default and n[0] != "_"]
        is_plain = isinstance(real.default, int | str | tuple | None)
        default = constant[0] if constant and not is_plain else repr(real.default)
    kind = griffe.ParameterKind[real.kind.name.lower()]
    return griffe.Parameter(real.name, annotation=field.annotation, kind=kind, default=default)
