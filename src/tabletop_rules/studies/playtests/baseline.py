"""Loads a playtest's baseline game, with the options that it shares with the tested game."""

import contextlib
from collections.abc import Mapping
from typing import Any

import attrs

from tabletop_rules.core.options import options_of
from tabletop_rules.core.protocols import Game
from tabletop_rules.core.registry import canonical_name, factory_of, game_from, load
from tabletop_rules.errors import OptionError
from tabletop_rules.quixo import Seating


@attrs.frozen
class Subject:
    """A game under test, with the name and the options that the report shows for it."""

    game: Game[Any, Any]
    name: str
    options: Mapping[str, Any]


def subjects(
    game: Game[Any, Any] | str,
    options: Mapping[str, Any] | None,
    baseline: Game[Any, Any] | str | None,
    baseline_options: Mapping[str, Any] | None,
) -> tuple[Subject, Subject | None]:
    """Load the tested game and its baseline, if there is one."""
    tested = _subject(game, options)
    if baseline is None and baseline_options:
        raise OptionError("The baseline's options were given without a baseline.")
    if baseline is None:
        return tested, None
    base = _subject(baseline, baseline_options)
    if not isinstance(baseline, str):
        return tested, base

    # Sharing everything would sometimes compare a game with itself, as for `quixo` at size 4
    # against `quixo`. The difference between the two is then the point, so fewer are shared.
    defaults = options_of(factory_of(base.name))
    players = {"players": tested.game.players}
    attributes = {option: getattr(tested.game, option, None) for option in defaults}
    everything = {o: v for o, v in attributes.items() if isinstance(v, int | float | str | Seating)}
    offers = [{**everything, **tested.options}, {**players, **tested.options}, players]
    is_same_factory = tested.name == base.name and not base.options
    for offer in offers[2:] if is_same_factory else offers:
        shared = _with_options(base, offer, defaults)
        if shared.game != tested.game:
            break
    inherited = {o: value for o, value in shared.options.items() if o not in base.options}
    return attrs.evolve(tested, options={**inherited, **tested.options}), shared


def _subject(game: Game[Any, Any] | str, options: Mapping[str, Any] | None) -> Subject:
    loaded = game_from(game, options)
    name = canonical_name(game) if isinstance(game, str) else type(game).__name__
    return Subject(loaded, name, dict(options or {}))


def _with_options(base: Subject, offer: Mapping[str, Any], defaults: Mapping[str, Any]) -> Subject:
    """Return `base` with each offered option that it has, accepts and was not given already."""
    for option, default in defaults.items():
        if option not in offer or option in base.options or offer[option] == default:
            continue
        options = {**base.options, option: _as_data(offer[option])}
        # The report shows both games' options, so one that the baseline rejects is not hidden.
        with contextlib.suppress(OptionError):
            base = Subject(load(base.name, **options), base.name, options)
    return base


def _as_data(value: Any) -> Any:
    return attrs.asdict(value) if isinstance(value, Seating) else value
