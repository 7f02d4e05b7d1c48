"""The `match` command."""

import functools
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import attrs
import typer
from rich import box
from rich.table import Table

from tabletop_rules._support.files import write_new
from tabletop_rules._support.text import printable
from tabletop_rules.bots import Standing, run_match
from tabletop_rules.cli.arguments import (
    BOT_HELP,
    MaxMoves,
    Name,
    Options,
    Players,
    Seed,
    bot_named,
    game_options,
)
from tabletop_rules.cli.saving import require_writable_folder
from tabletop_rules.cli.screen import console, progress_bar, say
from tabletop_rules.cli.workers import worker_pool
from tabletop_rules.core.generic import traits_of
from tabletop_rules.core.registry import load
from tabletop_rules.errors import OptionError
from tabletop_rules.hosting.record import Record
from tabletop_rules.studies.matches.report import footnote


def match(
    name: Name,
    bots: Annotated[list[str], typer.Argument(metavar="BOT...", help=f"Each is {BOT_HELP}.")],
    option: Options = None,
    players: Players = None,
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 100,
    seed: Seed = None,
    max_moves: MaxMoves = None,
    workers: Annotated[int, typer.Option(min=1, help="The number of worker processes.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    fixed_seats: Annotated[
        bool, typer.Option("--fixed-seats", help="Keep each bot in its first seat.")
    ] = False,
    records: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Save each game in a new or empty folder.")
    ] = None,
    opening_moves: Annotated[
        int, typer.Option(min=0, help="Make this many first moves at random, alike for each side.")
    ] = 0,
    cut_off_repetition: Annotated[
        bool,
        typer.Option("--cut-off-repetition", help="Stop a game at a position's fifth return."),
    ] = False,
) -> None:
    """Play bots against each other, in rounds in which each has every seat and the same dice."""
    options = game_options(option, players)
    game = load(name, **options)
    entered = [bot_named(bot, game) for bot in bots]
    has_opponents = len(traits_of(game).teams) > 1
    if records is not None:
        _prepare_folder(records)
    save = None if records is None else functools.partial(_save, records, len(str(games)))
    with worker_pool(workers) as pool, progress_bar("Playing", games) as advance:
        result = run_match(
            name,
            entered,
            options=options,
            on_record=save,
            games=games,
            seed=seed,
            max_moves=max_moves,
            executor=pool,
            on_game=advance,
            cut_off_repetition=cut_off_repetition,
            opening_moves=opening_moves,
            fixed_seats=fixed_seats,
        )
    if as_json:
        print(json.dumps(attrs.asdict(result), indent=2))
    else:
        # A bot that fills every seat only beats itself, so show the results by seat.
        plays_itself = len(entered) == 1 and has_opponents
        rows = result.by_seat if plays_itself else result.standings
        console().print(_table(rows, has_opponents))
        say(footnote(result))


def _prepare_folder(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    if any(not path.name.startswith(".") for path in folder.iterdir()):
        raise OptionError(f"{folder} is not empty; give --records a new or an empty folder.")
    require_writable_folder(folder / "1.json")


def _save(folder: Path, digits: int, number: int, record: Record) -> None:
    write_new(folder / f"{number + 1:0{digits}}.json", record.to_json().encode())


def _table(standings: Sequence[Standing], has_opponents: bool) -> Table:
    first = standings[0]
    show_scores = first.mean_score is not None
    # A solitaire game that is played for its score is always won, so wins are left out.
    show_wins = has_opponents or not show_scores or first.win_rate != 1
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    headers = ["Bot"]
    if show_wins:
        headers += ["Won", "Drawn", "Lost", "Win rate (95%)"]
    if show_scores:
        headers.append("Mean score (95%)")
    for header in headers:
        table.add_column(header, justify="left" if header == "Bot" else "right", overflow="fold")
    for each in standings:
        cells = [printable(each.name)]
        if show_wins:
            cells += [str(each.wins), str(each.draws), str(each.losses), _win_rate(each)]
        if show_scores:
            cells.append(_mean_score(each))
        table.add_row(*cells)
    return table


def _win_rate(standing: Standing) -> str:
    low, high = standing.win_interval
    return f"{standing.win_rate:.1%} ({100 * low:.1f}-{100 * high:.1f})"


def _mean_score(standing: Standing) -> str:
    if standing.mean_score is None:
        return "-"
    if standing.score_interval is None:
        return f"{standing.mean_score:.1f}"
    low, high = standing.score_interval
    return f"{standing.mean_score:.1f} ({low:.1f} to {high:.1f})"
