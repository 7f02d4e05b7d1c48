"""The sentences that every picture shows, made from a view."""

from collections.abc import Sequence

from tabletop_rules._support.text import printable
from tabletop_rules._support.wording import listing
from tabletop_rules.core.endings import announce
from tabletop_rules.core.events import Event
from tabletop_rules.core.protocols import Outcome
from tabletop_rules.drawing.page import View
from tabletop_rules.errors import OptionError


def plain_status(view: View, names: Sequence[str]) -> str:
    """Say who is waited for, or how the game ended."""
    if view["outcome"] is not None:
        return announce(Outcome(**view["outcome"]), names)
    actors = ("chance" if each == "chance" else names[each] for each in view["waiting_for"])
    return f"Waiting for {listing(actors, 'and')}."


def with_names(what: str, sentence: str, names: Sequence[str]) -> str:
    """Put the seats' names in place of `{0}`, `{1}` and so on."""
    try:
        return printable(Event("status", sentence=sentence).text(names)) if sentence else ""
    except OptionError:
        raise OptionError(f"{what} names a seat beyond the {len(names)} there are.") from None
