"""Reading the entry points of installed distributions, even where some metadata is damaged.

`importlib.metadata` is imported on first need, since it takes longer than all of the core.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import attrs

if TYPE_CHECKING:
    from importlib.metadata import Distribution


@attrs.frozen(kw_only=True)
class EntryPoint:
    """A line `name = target`, and the name of the distribution that declares it."""

    group: str
    name: str
    target: str
    distribution: str

    def load(self) -> Any:
        """Import and return the target."""
        from importlib import metadata

        return metadata.EntryPoint(self.name, self.target, self.group).load()


def entry_points_in(group: str) -> Iterator[EntryPoint]:
    """Yield every installed entry point of a group. None is imported."""
    for distribution in _installed():
        for name, target in _declared_by(distribution, group):
            owner = _declared_name(distribution) or _folder_name(distribution) or target
            yield EntryPoint(group=group, name=name, target=target, distribution=owner)


def normalized(distribution_name: str) -> str:
    """Return a distribution's name in the one spelling by which installers compare it."""
    return re.sub(r"[-_.\s]+", "-", distribution_name.casefold())


def _installed() -> Iterator["Distribution"]:
    """Yield each distribution once. Of two copies, the first on the path is the one imported."""
    from importlib.metadata import distributions

    seen = set()
    for distribution in distributions():
        name = normalized(_folder_name(distribution) or _declared_name(distribution))
        # pip renames a package to "~ackage" while it upgrades, and leaves that if interrupted.
        if not name.startswith("~") and name not in seen:
            seen.add(name)
            yield distribution


def _folder_name(distribution: "Distribution") -> str:
    """Return the name in "name-1.0.dist-info", or "" if there is no such folder."""
    folder = getattr(distribution, "_path", None)  # No public member gives it.
    stem, _, suffix = getattr(folder, "name", "").rpartition(".")
    return stem.partition("-")[0] if suffix in ("dist-info", "egg-info") else ""


def _declared_name(distribution: "Distribution") -> str:
    """Return the name in the metadata, or "" if it has none."""
    try:
        # `distribution.name` would warn of a missing name on some Pythons.
        return distribution.metadata.get("Name") or ""  # type: ignore[attr-defined, unused-ignore]
    except Exception:  # What missing or damaged metadata raises differs between Pythons.
        return ""


def _declared_by(distribution: "Distribution", group: str) -> Iterator[tuple[str, str]]:
    """Yield the name and target of each of a distribution's entry points in one group.

    `importlib.metadata` parses every group of every distribution, and one bad line fails them all.
    """
    try:
        text = distribution.read_text("entry_points.txt") or ""
    except UnicodeDecodeError as error:
        text = error.object.decode(errors="replace")
    except OSError:
        return
    heading = None
    for line in map(str.strip, text.splitlines()):
        name, equals, target = line.partition("=")
        if line.startswith("[") and line.endswith("]"):
            heading = line.strip("[]")
        elif heading == group and equals and not line.startswith("#"):
            yield name.strip(), target.strip()
