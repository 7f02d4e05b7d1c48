"""A Griffe extension that gives classes their real signatures, fields and inherited text."""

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
    "State|Setup|Turn$|Crossing|Offer|Refusal|Decision|Closing|Tally|Position"
    "|Advice|Review|Standing|Result|Play|Check|ReadOnlySheet"
)
ATTRIBUTES = "Attributes:\n"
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

    def on_attribute_instance(self, *, attr: griffe.Attribute, **_: Any) -> None:
        """Show a field's plain type, without the `Option` that describes it to players."""
        attr.annotation = _without_option(attr.annotation)

    def on_function_instance(self, *, func: griffe.Function, **_: Any) -> None:
        """Do the same for a factory's parameters."""
        for parameter in func.parameters:
            parameter.annotation = _without_option(parameter.annotation)

    def on_class_members(self, *, cls: griffe.Class, **_: Any) -> None:
        """Make a public class look as it does when it runs."""
        if not cls.path.startswith("tabletop_rules"):
            return
        real = getattr(importlib.import_module(cls.module.path), cls.name, None)
        if not any(real is each for each in PUBLIC):
            return
        if any(decorator.callable_path == "attrs.frozen" for decorator in cls.decorators):
            fields = {each.name: cls.members.get(each.name) for each in attrs.fields(real)}
            _add_signature(cls, real, fields)
            _describe_fields(cls, fields)
            _add_inherited_fields(cls, real)
        _add_inherited_text(cls, real)


def _without_option(annotation: Any) -> Any:
    is_annotated = (
        isinstance(annotation, griffe.ExprSubscript) and str(annotation.left) == "Annotated"
    )
    return annotation.slice.elements[0] if is_annotated else annotation


def _add_signature(cls: griffe.Class, real: type, fields: dict[str, Any]) -> None:
    if "__init__" in cls.members or MADE_BY_THE_LIBRARY.search(cls.name):
        return
    # Not the class's signature, which is that of its `__new__` if it has one.
    _self, *parameters = inspect.signature(real.__init__).parameters.values()
    own = [_parameter(each, fields[each.name], real) for each in parameters]
    signature = griffe.Parameters(griffe.Parameter("self"), *own)
    cls.set_member("__init__", griffe.Function("__init__", parameters=signature))


def _describe_fields(cls: griffe.Class, fields: dict[str, Any]) -> None:
    """Give a field's type where the class's docstring describes it, and no entry of its own."""
    for name, member in fields.items():
        if member is None:
            continue
        member.value = None  # It is a call of `attrs.field`, or a default that the signature shows.
        if member.docstring is None:
            cls.del_member(name)
            cls.docstring.value = cls.docstring.value.replace(
                f"    {name}: ", f"    {name} ({member.annotation}): ", 1
            )


def _add_inherited_fields(cls: griffe.Class, real: type) -> None:
    """List the fields and properties of a base class in the same module before a class's own."""
    base = cls.module.members.get(real.__base__.__name__)
    if base is None or base.is_alias or not attrs.has(real.__base__):
        return
    fields = base.docstring.value.partition(ATTRIBUTES)[2].partition("\n\n")[0]
    properties = [
        f"    {name} ({member.annotation}): {member.docstring.value}"
        for name, member in base.members.items()
        if "property" in member.labels
    ]
    inherited = "\n".join([fields, *properties])
    cls.docstring.value = cls.docstring.value.replace(ATTRIBUTES, f"{ATTRIBUTES}{inherited}\n", 1)


def _add_inherited_text(cls: griffe.Class, real: type) -> None:
    """Give a hook or a protocol's method the text of the one that it overrides or implements."""
    for name, member in cls.members.items():
        is_method = member.is_function or "property" in member.labels
        if member.docstring is None and is_method and not name.startswith("_"):
            text = inspect.getdoc(getattr(real, name)) or PROTOCOL_DOCS.get(name)
            if text:
                member.docstring = griffe.Docstring(text, parent=member, parser="google")


def _parameter(real: inspect.Parameter, field: griffe.Attribute, owner: type) -> griffe.Parameter:
    default = None
    if real.default is not real.empty:
        names = vars(inspect.getmodule(owner))
        constant = [n for n, value in names.items() if value is real.default and n[0] != "_"]
        is_plain = isinstance(real.default, int | str | tuple | None)
        default = constant[0] if constant and not is_plain else repr(real.default)
    kind = griffe.ParameterKind[real.kind.name.lower()]
    return griffe.Parameter(real.name, annotation=field.annotation, kind=kind, default=default)
