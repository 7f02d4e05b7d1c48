"""`playtest`, which validates its arguments, plays the matches and combines their results."""

import math
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from typing import Any

import attrs

from tabletop_rules._support.executors import require_executor
from tabletop_rules._support.validation import seed_from, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.core.protocols import Game
from tabletop_rules.errors import OptionError
from tabletop_rules.players.basic import BotLike, bot_from
from tabletop_rules.studies.playtests.baseline import subjects
from tabletop_rules.studies.playtests.count import differences, skill, summarize
from tabletop_rules.studies.playtests.play import (
    Observed,
    full_name,
    matches_for,
    observed_games,
    try_first_moves,
)
from tabletop_rules.studies.playtests.report import Playtest


def playtest(
    game: Game[Any, Any] | str,
    *,
    bot: BotLike | None = None,
    games: int = 1000,
    seed: int | None = None,
    max_moves: int | None = None,
    executor: Executor | None = None,
    baseline: Game[Any, Any] | str | None = None,
    on_game: Callable[[], object] | None = None,
    options: Mapping[str, Any] | None = None,
    baseline_options: Mapping[str, Any] | None = None,
) -> Playtest:
    """Let a bot play a game against itself, and report on fairness, scores and use of rules.

    Args:
        game: Any game, or its name.
        bot: Plays every seat, in `game` and in `baseline`. The default is the first of these that
            can play both: the games' own bot, `QwixxExpert`, `QwixxBot`, or a small search.
            An expert that was trained only for `game` leaves `baseline` to the shipped expert.
        games: The number of games to play, and the same again for the baseline. Half that number
            are also played against a weaker bot, to measure skill.
        seed: The same seed gives the same result, with any executor. `None` picks a random seed.
        max_moves: The number of actions, rolls included, after which a game is cut off. By
            default a game is cut off only if it seems endless, as in `run_match`.
        executor: Runs the games in parallel. With the `fast` extra, 200 or more games of Qwixx
            without added rules run in compiled code instead, if the bot has a compiled version.
        baseline: A game to compare with, or its name. It gets the same dice. If given by name, it
            also gets each option that it shares with `game`, unless the games would then be equal.
        on_game: Called after each game, as for a progress bar.
        options: The game's options, if `game` is a name.
        baseline_options: Options for the baseline, which override the shared ones.

    Raises:
        BotError: The bot raised an exception or chose an illegal action.
        OptionError: An argument is of the wrong type or out of range.
        UnsupportedError: `bot` is an expert, and no expert supports the baseline.

    Examples:
        >>> from tabletop_rules import bots
        >>> bot = bots.QwixxBot()
        >>> found = bots.playtest("qwixx-double-b", baseline="qwixx", bot=bot, games=12, seed=1)
        >>> found.differences["score"].low > 0
        True
    """
    tested, base = subjects(game, options, baseline, baseline_options)
    games, seed = whole_number("games", games, 1), seed_from(seed)
    if on_game is not None and not callable(on_game):
        raise OptionError(f"on_game must be a function or None, not {brief(on_game)}.")
    given = None if bot is None else bot_from(bot)
    limit = None if max_moves is None else whole_number("max_moves", max_moves, 1)
    matches = matches_for(tested.game, base.game if base else None, given, seed, limit)
    match = matches["game"][0]
    to_send = {"The game": tested.game, "The baseline": base, "The bot": match.bots[0]}
    require_executor(executor, to_send)
    if base is not None:
        try_first_moves(matches["baseline"][0])

    def played(purpose: str) -> list[Observed]:
        (match, share), found = matches[purpose], []
        for each in observed_games(match, math.ceil(share * games), executor):
            found.append(each)
            if on_game is not None:
                on_game()
        return found

    observed = played("game")
    report = summarize(tested, match, observed)
    if "skill" in matches:
        contest, results = matches["skill"][0], [each.game for each in played("skill")]
        report = attrs.evolve(
            report,
            skill=skill(contest, results),
            skill_bots=(full_name(contest.bots[0]), full_name(contest.bots[1])),
            skill_cut_off=sum(not each.is_finished for each in results),
        )
    if base is None:
        return report
    base_match, base_observed = matches["baseline"][0], played("baseline")
    ours, theirs = ([each.game for each in some] for some in (observed, base_observed))
    return attrs.evolve(
        report,
        baseline=summarize(base, base_match, base_observed),
        differences=differences(match, ours, base_match, theirs),
    )
