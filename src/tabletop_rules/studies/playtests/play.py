"""Who plays in a playtest, and the games that they play."""

import contextlib
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from typing import Any

import attrs

from tabletop_rules._support.executors import games_in_order
from tabletop_rules.core.generic import actions_for, random_action, traits_of
from tabletop_rules.core.protocols import Game
from tabletop_rules.errors import UnsupportedError
from tabletop_rules.players.basic import Bot, bot_from, name_of
from tabletop_rules.players.quixo import QuixoBot
from tabletop_rules.players.qwixx.expert.bot import QwixxExpert, model_for
from tabletop_rules.players.qwixx.heuristic.bot import QwixxBot
from tabletop_rules.players.search import MctsBot
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import Qwixx, Series
from tabletop_rules.studies.matches.play import Match, PlayedGame, first_seating
from tabletop_rules.studies.playtests.usage import Key, Usages

# At their usual budgets the searches would play a few dozen games in a minute.
_QUIXO_BOT, _MCTS_BOT = QuixoBot(nodes=300), MctsBot(simulations=30)
# Compiling takes up to half a minute, and so pays only for many games.
FEWEST_TO_COMPILE = 200


def bot_for(games: Sequence[Game[Any, Any]]) -> Bot:
    """Return the strongest quick bot that plays all of some games."""
    own, *others = (traits_of(game).bot for game in games)
    if own is not None and all(other == own for other in others):
        return bot_from(own)
    with contextlib.suppress(UnsupportedError):
        for game in games:
            model_for(QwixxExpert(), game)
        return QwixxExpert()
    if all(isinstance(game, Qwixx | Series) for game in games):
        return QwixxBot()
    if all(isinstance(game, Quixo) for game in games):
        # Two that never slip go round in circles in nearly every game.
        return _Careless(_QUIXO_BOT, full_name(_QUIXO_BOT), one_slip_in=10)
    return _MCTS_BOT


def full_name(bot: Bot) -> str:
    """Name a bot, with the budget of a search."""
    if type(bot) is QuixoBot and not bot.seconds:
        return f"QuixoBot(nodes={bot.nodes})"
    if type(bot) is MctsBot and not bot.seconds:
        return f"MctsBot(simulations={bot.simulations})"
    return name_of(bot)


def weaker_than(bot: Bot) -> Bot:
    """Return a bot that plays sensibly, but less well."""
    return QwixxBot() if isinstance(bot, QwixxExpert) else _Careless(bot, "itself", one_slip_in=5)


@attrs.frozen
class _Careless:
    bot: Bot
    called: str
    one_slip_in: int

    @property
    def name(self) -> str:
        return f"{self.called} with 1 move in {self.one_slip_in} at random"

    def choose(self, game: Any, state: Any, seat: int, rng: random.Random) -> Any:
        if rng.randrange(self.one_slip_in):
            return self.bot.choose(game, state, seat, rng)
        return random_action(actions_for(game, state, seat), rng)


@attrs.frozen
class Observed:
    """A game without its moves, and what was offered and taken in it."""

    game: PlayedGame
    offered: Counter[Key] = attrs.Factory(Counter)
    taken: Counter[Key] = attrs.Factory(Counter)


def match_of(game: Game[Any, Any], bots: Sequence[Bot], seed: int, max_moves: int) -> Match:
    """Return a match of one bot in every seat, or of a bot for each team."""
    return Match(
        game=game,
        bots=tuple(bots),
        names=tuple(map(name_of, bots)),
        first_seating=first_seating(traits_of(game).teams, len(bots)),
        fixed_seats=False,
        seed=seed,
        max_moves=max_moves,
        cut_off_repetition=True,
        keeps_moves=len(bots) == 1,
    )


@attrs.frozen
class Observer:
    """Plays any game of a match, and counts what happens in it."""

    match: Match
    usages: Usages

    def __call__(self, number: int) -> Observed:
        """Play one game."""
        played = self.match.play(number)
        return Observed(attrs.evolve(played, played=()), *self.usages.count(played.played))


def compiled_player(match: Match) -> Callable[[int], Iterator[PlayedGame]] | None:
    """Return what plays so many games of a match in compiled code, if that can serve."""
    if type(match.game) is not Qwixx or match.game.rules:
        return None
    with contextlib.suppress(ImportError, UnsupportedError):
        from tabletop_rules.studies.playtests.compiled import qwixx_player

        return qwixx_player(match)
    return None


def observed_games(match: Match, games: int, executor: Executor | None) -> Iterator[Observed]:
    """Yield a match's games."""
    if games >= FEWEST_TO_COMPILE and (play := compiled_player(match)):
        yield from map(Observed, play(games))
    else:
        yield from games_in_order(executor, Observer(match, Usages(match.game)), games)


_SKILL_SHARE = 1 / 2


def matches_for(
    game: Game[Any, Any],
    baseline: Game[Any, Any] | None,
    bot: Bot | None,
    seed: int,
    max_moves: int,
) -> dict[str, tuple[Match, float]]:
    """Return each match of a playtest, with its share of the number of games."""
    common = bot or bot_for([game] if baseline is None else [game, baseline])
    # Each has dice of its own, as the intervals of the differences suppose.
    matches = {"game": (match_of(game, [common], 3 * seed, max_moves), 1.0)}
    if baseline is not None:
        matches["baseline"] = match_of(baseline, [common], 3 * seed + 1, max_moves), 1.0
    if rivals := len(traits_of(game).teams) - 1:
        strong = bot or bot_for([game])
        lineup = [strong, *[weaker_than(strong)] * rivals]
        matches["skill"] = match_of(game, lineup, 3 * seed + 2, max_moves), _SKILL_SHARE
    return matches
