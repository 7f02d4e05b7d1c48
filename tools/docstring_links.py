"""A Griffe extension that turns each public name in a docstring's backticks into a link."""

import importlib
import re
from collections.abc import Iterator
from typing import Any

import griffe

PARTS = ["", ".qwixx", ".quixo", ".authoring", ".testing", ".bots", ".fast", ".adapters"]
PACKAGES = [*(f"tabletop_rules{part}" for part in PARTS), "tabletop_rules_variants"]
PUBLIC = [
    f"{package}.{name}" for package in PACKAGES for name in importlib.import_module(package).__all__
]
# A name in backticks, perhaps dotted or called, that is not yet the text of a link.
NAME = re.compile(r"(?<![\[`])`([A-Za-z][\w.]*)(\(\))?`(?![\]`])")


class DocstringLinks(griffe.Extension):
    """Docstrings stay plain for those who read them in an editor, and link in the manual."""

    def on_package(self, *, pkg: griffe.Module, **_: Any) -> None:
        """Add links to the docstrings of a package's public classes, functions and members."""
        seen = set()
        for path in PUBLIC:
            package, _dot, within = path.partition(".")
            if package == pkg.name:
                for each, owner in _with_members(pkg[within]):
                    if each.docstring and id(each.docstring) not in seen:
                        seen.add(id(each.docstring))
                        _link(each, path, owner)


def _with_members(public: Any) -> Iterator[tuple[Any, Any]]:
    """Yield an object and its members, each with the class whose members it may name."""
    owner = public if public.is_class else None
    yield public, owner
    if owner is not None:
        yield from ((member, owner) for member in public.members.values())


def _link(documented: Any, path: str, owner: Any) -> None:
    arguments = {each.name for each in documented.parameters} if documented.is_function else set()

    def linked(match: re.Match[str]) -> str:
        name = match[1]
        is_own = name in arguments or name == documented.name
        target = None if is_own else _target(name, path, owner)
        if target is None:
            return match[0]
        # An optional link stays plain text if its target has no entry, as a field has none.
        return f'<autoref identifier="{target}" optional>{match[0]}</autoref>'

    text, heading, examples = documented.docstring.value.partition("Examples:\n")
    documented.docstring.value = NAME.sub(linked, text) + heading + examples


def _target(name: str, path: str, owner: Any) -> str | None:
    """Return the full name of what a docstring under some public path means by a name."""
    if owner is not None and name in owner.members:
        return f"{path}.{name}"
    first, _dot, rest = name.partition(".")
    if first.islower() and first.isalpha() and not rest and owner is not None:
        return None  # In a class, a plain word such as `load` is more often a field or a key.
    whole = [each for each in PUBLIC if f".{each}".endswith(f".{name}")]
    members = [f"{each}.{rest}" for each in PUBLIC if rest and each.endswith(f".{first}")]
    found = whole or members
    # Qwixx and Quixo share some names, such as PASS.
    nearby = [each for each in found if each.startswith(path.rpartition(".")[0] + ".")]
    return next(iter(nearby or found), None)
