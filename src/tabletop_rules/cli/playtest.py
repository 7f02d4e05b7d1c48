"""The `playtest` command."""

import json
import math
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import attrs
import typer

from tabletop_rules import bots
from tabletop_rules._support.cores import cores
from tabletop_rules._support.validation import seed_from
from tabletop_rules.cli.arguments import (
    BOT_HELP,
    MaxMoves,
    Name,
    Options,
    Players,
    Seed,
    Workers,
    bot_named,
    game_options,
)
from tabletop_rules.cli.saving import require_free_for_svg, write_svg
from tabletop_rules.cli.screen import progress_bar, say_or_page
from tabletop_rules.cli.workers import worker_pool
from tabletop_rules.errors import OptionError
from tabletop_rules.studies.matches.play import Match
from tabletop_rules.studies.playtests.baseline import subjects
from tabletop_rules.studies.playtests.play import Observer, compiled_player, matches_for
from tabletop_rules.studies.playtests.report import plots, summary
from tabletop_rules.studies.playtests.usage import UsageCounter

_SECONDS, _TRIAL_SECONDS = 40, 1.0
_FEWEST_GAMES, _MOST_GAMES = 4, 2000
_SEEDED_GAMES = 200
_COMPILED_SECONDS = 0.004  # The time per compiled game of the expert, including its replay.


def playtest(
    name: Name,
    against: Annotated[
        str | None, typer.Option(metavar="BASE", help="A game to compare with, such as qwixx.")
    ] = None,
    option: Options = None,
    players: Players = None,
    against_option: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="An option of BASE, if not shared."),
    ] = None,
    bot: Annotated[
        str | None, typer.Option(metavar="BOT", help=f"The bot for every seat: {BOT_HELP}.")
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            min=1,
            help="Games to play, and again for BASE. Default: a minute's worth; 200 if seeded.",
        ),
    ] = None,
    seed: Seed = None,
    max_moves: MaxMoves = None,
    workers: Workers = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every figure as JSON.")] = False,
    svg: Annotated[Path | None, typer.Option(metavar="OUT", help="Draw a page of plots.")] = None,
) -> None:
    """Let a bot play a game many times, and report how fair it is and how it differs from BASE."""
    options, base_options = game_options(option, players), game_options(against_option, None)
    if base_options and against is None:
        raise OptionError("--against-option needs --against.")
    tested, base = subjects(name, options, against, base_options)
    if svg is not None:
        require_free_for_svg(svg)
    is_seeded = seed is not None  # A seeded run must be reproducible, so it cannot use timing.
    chosen, seed = None if bot is None else bot_named(bot, tested.game), seed_from(seed)
    workers = workers or cores()
    matches = matches_for(
        tested.game, base.game if base else None, chosen, seed, max_moves
    ).values()
    games = games or (_SEEDED_GAMES if is_seeded else _games_in_a_minute(matches, workers))
    total = sum(math.ceil(share * games) for _, share in matches)
    with worker_pool(workers) as pool, progress_bar("Playing", total) as advance:
        found = bots.playtest(
            name,
            options=options,
            bot=chosen,
            games=games,
            seed=seed,
            max_moves=max_moves,
            executor=pool,
            baseline=against,
            baseline_options=base_options,
            on_game=advance,
        )
    if as_json:
        print(json.dumps(attrs.asdict(found, value_serializer=_finite_or_none), indent=2))
    elif str(svg) != "-":
        say_or_page(list(summary(found)))
    if svg is not None:
        write_svg(svg, plots(found))


def _finite_or_none(owner: object, field: object, value: object) -> object:
    """Replace the infinite ends of a missing interval, since JSON has no infinity."""
    return None if isinstance(value, float) and math.isinf(value) else value


def _games_in_a_minute(matches: Iterable[tuple[Match, float]], workers: int) -> int:
    """Time a few games of each match, and return a round game count that takes under a minute."""
    seconds = 0.0
    for match, share in matches:
        if compiled_player(match):
            seconds += share * _COMPILED_SECONDS
            continue
        play, start, played = Observer(match, UsageCounter(match.game)), time.process_time(), 0
        while (spent := time.process_time() - start) < _TRIAL_SECONDS and played < _MOST_GAMES:
            play(played)
            played += 1
        seconds += share * spent / played / min(workers, cores())
    games = max(_FEWEST_GAMES, min(int(_SECONDS / seconds), _MOST_GAMES))
    return int(float(f"{games:.2g}"))
