"""Chooses the bots for a playtest, sets up its matches and plays their games."""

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
from tabletop_rules.studies.playtests.usage import Key, UsageCounter

# With their default budgets, these search bots would play only a few dozen games a minute.
_QUIXO_BOT, _MCTS_BOT = QuixoBot(nodes=300), MctsBot(simulations=30)
# Compiling takes up to half a minute, which is worthwhile only for many games.
FEWEST_TO_COMPILE = 200
_SKILL_SHARE = 1 / 2  # The length of the skill match, as a fraction of `games`.


def bot_for(games: Sequence[Game[Any, Any]]) -> Bot:
    """Return the strongest fast bot that can play every one of `games`."""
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
        # Without some random moves, two QuixoBots get stuck in a cycle in nearly every game.
        return _PartlyRandom(_QUIXO_BOT, full_name(_QUIXO_BOT), one_move_in=10)
    return _MCTS_BOT


def full_name(bot: Bot) -> str:
    """Return a bot's name, including the search budget of a `QuixoBot` or an `MctsBot`."""
    if type(bot) is QuixoBot and not bot.seconds:
        return f"QuixoBot(nodes={bot.nodes})"
    if type(bot) is MctsBot and not bot.seconds:
        return f"MctsBot(simulations={bot.simulations})"
    if isinstance(bot, QwixxExpert) and bot != QwixxExpert():
        return "your QwixxExpert"
    return name_of(bot)


def weaker_than(bot: Bot) -> Bot:
    """Return an opponent that plays sensibly, but less well than `bot`."""
    return (
        QwixxBot() if isinstance(bot, QwixxExpert) else _PartlyRandom(bot, "itself", one_move_in=5)
    )


@attrs.frozen
class _PartlyRandom:
    bot: Bot
    bot_name: str
    one_move_in: int

    @property
    def name(self) -> str:
        return f"{self.bot_name} with 1 move in {self.one_move_in} at random"

    def choose(self, game: Any, state: Any, seat: int, rng: random.Random) -> Any:
        if rng.randrange(self.one_move_in):
            return self.bot.choose(game, state, seat, rng)
        return random_action(actions_for(game, state, seat), rng)


@attrs.frozen
class Observed:
    """One game's result, with counts of the options that were offered and taken in it."""

    game: PlayedGame
    offered: Counter[Key] = attrs.Factory(Counter)
    taken: Counter[Key] = attrs.Factory(Counter)


def match_of(game: Game[Any, Any], bots: Sequence[Bot], seed: int, max_moves: int | None) -> Match:
    """Return a match of one bot in every seat, or of a bot for each team."""
    return Match(
        game=game,
        bots=tuple(bots),
        names=tuple(map(name_of, bots)),
        first_seating=first_seating(traits_of(game).teams, len(bots)),
        seed=seed,
        max_moves=max_moves,
        keeps_moves=len(bots) == 1,
    )


def skill_match(game: Game[Any, Any], strong: Bot, seed: int, max_moves: int | None) -> Match:
    """Return a match in which `strong`, as bot 0, plays a weaker bot in every other team."""
    rivals = len(traits_of(game).teams) - 1
    return match_of(game, [strong, *[weaker_than(strong)] * rivals], seed, max_moves)


@attrs.frozen
class Observer:
    """Plays a match's game by its number and counts the options used. It can run in a worker."""

    match: Match
    counter: UsageCounter

    def __call__(self, number: int) -> Observed:
        """Play one game."""
        played = self.match.play(number)
        return Observed(attrs.evolve(played, played=()), *self.counter.count(played.played))


def compiled_player(match: Match) -> Callable[[int], Iterator[PlayedGame]] | None:
    """Return a function that plays N of the match's games in compiled code, or else `None`."""
    if type(match.game) is not Qwixx or match.game.rules:
        return None
    with contextlib.suppress(ImportError, UnsupportedError):
        from tabletop_rules.studies.playtests.compiled import qwixx_player

        return qwixx_player(match)
    return None


def observed_games(match: Match, games: int, executor: Executor | None) -> Iterator[Observed]:
    """Play and yield a match's games, in compiled code if that is possible and worthwhile."""
    if games >= FEWEST_TO_COMPILE and (play := compiled_player(match)):
        yield from map(Observed, play(games))
    else:
        yield from games_in_order(executor, Observer(match, UsageCounter(match.game)), games)


def matches_for(
    game: Game[Any, Any],
    baseline: Game[Any, Any] | None,
    bot: Bot | None,
    seed: int,
    max_moves: int | None,
) -> dict[str, tuple[Match, float]]:
    """Return a playtest's matches by purpose, each with its length as a fraction of `games`."""
    common = bot or bot_for([game] if baseline is None else [game, baseline])
    matches = {"game": (match_of(game, [common], seed, max_moves), 1.0)}
    if baseline is not None:
        # The same seed gives both games the same dice, so that their results can be paired.
        matches["baseline"] = match_of(baseline, [_able(common, baseline)], seed, max_moves), 1.0
    if len(traits_of(game).teams) > 1:
        matches["skill"] = skill_match(game, bot or bot_for([game]), seed, max_moves), _SKILL_SHARE
    return matches


def _able(bot: Bot, baseline: Game[Any, Any]) -> Bot:
    """Return `bot`, or the shipped expert if `bot` is an expert for some other game."""
    if isinstance(bot, QwixxExpert):
        try:
            model_for(bot, baseline)
        except UnsupportedError:
            model_for(QwixxExpert(), baseline)
            return QwixxExpert()
    return bot


def try_first_moves(match: Match) -> None:
    """Raise `BotError` now if a bot cannot play the game, rather than after other matches."""
    attrs.evolve(match, max_moves=2 * match.game.players + 1).play(0)
