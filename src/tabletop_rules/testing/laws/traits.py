"""Laws that verify what a game declares about itself: its optional protocols and its `Traits`."""

import random
from typing import Any

from tabletop_rules.core.generic import traits_of, waiting_for
from tabletop_rules.core.near_misses import OPTIONAL_PROTOCOLS, calls_that_fail
from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.errors import BotError, OptionError, PluginError
from tabletop_rules.players.basic import bot_from, take_turn
from tabletop_rules.quixo import Quixo
from tabletop_rules.testing.laws.base import BrokenLawError, Subject, require

# A bot may be slow, so after `_FIRST_CHOICES` states it is tested on only one state in `_ONE_IN`.
_FIRST_CHOICES = 30
_ONE_IN = 40


def members_fit_their_protocols(subject: Subject, game: Any, state: Any) -> None:
    """The methods of each optional protocol that a game has accept that protocol's arguments."""
    if problems := subject.cached(_members_that_do_not_fit):
        raise BrokenLawError(problems[0])


def _members_that_do_not_fit(game: Any) -> list[str]:
    return [
        f"its members' names make it {protocol.__name__}, but {call} cannot be called. If you mean "
        "something else by that name, rename it"
        for protocol in OPTIONAL_PROTOCOLS
        if isinstance(game, protocol)
        for call in calls_that_fail(game, protocol)
    ]


def has_traits(game: Any) -> bool:
    """Return whether a game declares traits."""
    return hasattr(game, "traits")


def has_a_bot(game: Any) -> bool:
    """Return whether a game sets `traits.bot`."""
    return getattr(getattr(game, "traits", None), "bot", None) is not None


def traits_are_true(subject: Subject, game: Any, state: Any) -> None:
    """The `teams`, `chance` and `zero_sum` traits match how the game actually plays."""
    try:
        traits = traits_of(game)
    except PluginError as error:
        raise BrokenLawError(str(error)) from None
    require(traits.chance or game.to_act(state) is not CHANCE, "chance is False, but CHANCE acts")
    if (outcome := game.outcome(state)) is None:
        return
    winners = set(outcome.winners)
    is_even = len(winners) in (0, game.players / 2)
    problem = "zero_sum is True, but the winners are {} of {} seats"
    require(is_even or not traits.zero_sum, problem, outcome.winners, game.players)
    # Skip Quixo: its engine declares the teams, but a custom judge may let one teammate win alone.
    for team in () if isinstance(game, Quixo) else traits.teams:
        together = winners.issuperset(team) or winners.isdisjoint(team)
        require(together, "the winners {} split the team {}", outcome.winners, team)


def own_bot_plays(subject: Subject, game: Any, state: Any) -> None:
    """The bot in a game's traits chooses legal actions."""
    seats = [seat for seat in waiting_for(game, state) if seat is not CHANCE]
    asked = subject.cached(_states_asked_about)
    if not seats or (len(asked) >= _FIRST_CHOICES and subject.rng.randrange(_ONE_IN)):
        return
    seat: Any = subject.rng.choice(seats)
    try:
        take_turn(bot_from(game.traits.bot), game, state, seat, random.Random(0), ())
    except (BotError, OptionError) as error:
        raise BrokenLawError(str(error).replace(" after 0 moves", "")) from error
    asked.add(state)


def _states_asked_about(game: Any) -> set[Any]:
    return set()
