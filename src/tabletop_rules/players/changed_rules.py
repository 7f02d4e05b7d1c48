"""Whether a subclass of a game still has the rules that a bot has learned or compiled."""

from tabletop_rules._compat.gained import GAINED


def overridden(game: object, base: type) -> list[str]:
    """Return the names of the members that a game overrides, except those that describe it."""
    own = getattr(game, "__dict__", {})
    return [
        name
        for name, member in vars(base).items()
        if (callable(member) or isinstance(member, property))
        and not name.startswith(("__", "render_"))
        and name not in GAINED.get(base, ())
        and (getattr(type(game), name) is not member or name in own)
    ]
