"""The `match` command."""

import contextlib
import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from typing import Annotated

import attrs
import typer
from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from tabletop_rules._text import printable
from tabletop_rules.bots import MatchResult, run_match
from tabletop_rules.cli.arguments import (
    BOT_HELP,
    Name,
    Options,
    Players,
    Seed,
    bot_named,
    game_options,
)
from tabletop_rules.cli.screen import console, say
from tabletop_rules.registry import load


def match(
    name: Name,
    bots: Annotated[list[str], typer.Argument(metavar="BOT...", help=f"Each is {BOT_HELP}.")],
    option: Options = None,
    players: Players = None,
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 100,
    seed: Seed = None,
    max_moves: Annotated[int, typer.Option(min=1, help="Cut a game off after so many.")] = 2000,
    workers: Annotated[int, typer.Option(min=1, help="How many processes play.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play bots against each other, rotating their seats."""
    game = load(name, **game_options(option, players))
    entered = [bot_named(bot, game) for bot in bots]
    stderr = Console(stderr=True)
    with contextlib.ExitStack() as stack:
        pool = None
        if workers > 1:
            # Forking is not safe beside the progress bar's thread.
            pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))
            stack.callback(pool.shutdown, cancel_futures=True)
        bar = stack.enter_context(
            Progress(console=stderr, transient=True, disable=not stderr.is_terminal)
        )
        task = bar.add_task("Playing", total=games)
        result = run_match(
            game,
            entered,
            games=games,
            seed=seed,
            max_moves=max_moves,
            executor=pool,
            on_game=lambda: bar.advance(task),
        )
    if as_json:
        print(json.dumps(attrs.asdict(result), indent=2))
    else:
        console().print(_table(result))
        say(f"{result.games} games, {result.cut_off} cut off. Seed {result.seed}.")


def _table(result: MatchResult) -> Table:
    scored = result.standings[0].mean_score is not None
    headers = ["Bot", "Won", "Drawn", "Lost", "Win rate (95%)", *["Mean score (95%)"] * scored]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for header in headers:
        table.add_column(header, justify="left" if header == "Bot" else "right", overflow="fold")
    for each in result.standings:
        cells = [printable(each.name), str(each.wins), str(each.draws), str(each.losses), "-"]
        if each.win_interval:
            low, high = each.win_interval
            cells[-1] = f"{each.win_rate:.1%} ({100 * low:.1f}-{100 * high:.1f})"
        if each.mean_score is not None:
            margin = (
                f" +/- {each.score_interval[1] - each.mean_score:.1f}"
                if each.score_interval
                else ""
            )
            cells.append(f"{each.mean_score:.1f}{margin}")
        table.add_row(*cells)
    return table
