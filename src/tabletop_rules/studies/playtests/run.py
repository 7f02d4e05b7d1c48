"""`playtest`, which validates its arguments, plays the matches and combines their results."""

import math
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any

import attrs

from tabletop_rules._support.executors import require_executor
from tabletop_rules._support.validation import seed_from, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.core.generic import share_of_win, traits_of
from tabletop_rules.core.protocols import Game
from tabletop_rules.core.registry import game_from
from tabletop_rules.errors import OptionError
from tabletop_rules.players.basic import BotLike, bot_from
from tabletop_rules.studies import statistics
from tabletop_rules.studies.playtests.count import is_finished, summarize, with_baseline
from tabletop_rules.studies.playtests.play import Observed, full_name, matches_for, observed_games
from tabletop_rules.studies.playtests.report import Playtest


def playtest(
    game: Game[Any, Any] | str,
    *,
    bot: BotLike | None = None,
    games: int = 1000,
    seed: int | None = None,
    max_moves: int = 2000,
    executor: Executor | None = None,
    baseline: Game[Any, Any] | str | None = None,
    on_game: Callable[[], object] | None = None,
) -> Playtest:
    """Let a bot play a game against itself, and report on fairness, scores and use of rules.

    Args:
        game: Any game, or its name.
        bot: Plays every seat, in `game` and in `baseline`. The default is the first of these that
            can play both: the games' own bot, `QwixxExpert`, `QwixxBot`, or a small search.
        games: The number of games to play, and the same again for the baseline. Half that number
            are also played against a weaker bot, to measure skill.
        seed: The same seed gives the same result, with any executor. `None` picks a random seed.
        max_moves: The number of actions, rolls included, after which a game is cut off.
        executor: Runs the games in parallel. With the `fast` extra, 200 or more games of Qwixx
            without added rules run in compiled code instead, if the bot has a compiled version.
        baseline: A game to compare with, or its name.
        on_game: Called after each game, as for a progress bar.

    Raises:
        BotError: The bot raised an exception or chose an illegal action.
        OptionError: An argument is of the wrong type or out of range.

    Examples:
        >>> from tabletop_rules import bots
        >>> bot = bots.QwixxBot()
        >>> found = bots.playtest("qwixx-double-b", baseline="qwixx", bot=bot, games=12, seed=1)
        >>> found.differences["score"].low > 0
        True
    """
    loaded, base = game_from(game), None if baseline is None else game_from(baseline)
    games, seed = whole_number("games", games, 1), seed_from(seed)
    if on_game is not None and not callable(on_game):
        raise OptionError(f"on_game must be a function or None, not {brief(on_game)}.")
    given = None if bot is None else bot_from(bot)
    matches = matches_for(loaded, base, given, seed, whole_number("max_moves", max_moves, 1))
    common = matches["game"][0].bots[0]
    require_executor(executor, {"The game": loaded, "The baseline": base, "The bot": common})

    def played(purpose: str) -> list[Observed]:
        (match, share), found = matches[purpose], []
        for each in observed_games(match, math.ceil(share * games), executor):
            found.append(each)
            if on_game is not None:
                on_game()
        return found

    report = summarize(loaded, full_name(common), seed, played("game"))
    if "skill" in matches:
        strong, weak, *_ = map(full_name, matches["skill"][0].bots)
        report = attrs.evolve(
            report, skill=_skill(loaded, played("skill")), skill_bots=(strong, weak)
        )
    if base is None:
        return report
    return with_baseline(report, summarize(base, report.bot, seed, played("baseline")))


def _skill(game: Game[Any, Any], observed: list[Observed]) -> statistics.Figure | None:
    """Return bot 0's win rate. A draw or an unfinished game is split evenly among the teams."""
    teams, parts = traits_of(game).teams, []
    for each in observed:
        outcome, seat = each.game.outcome, each.game.seating.index(0)
        is_won = outcome is not None and is_finished(outcome) and outcome.winners
        parts.append(share_of_win(outcome, seat, teams) if outcome and is_won else 1 / len(teams))
    return statistics.share(parts)
