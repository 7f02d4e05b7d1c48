"""The `train` command."""

from pathlib import Path
from typing import Annotated, Any

import typer

from tabletop_rules._support.cores import cores
from tabletop_rules._support.wording import brief
from tabletop_rules.cli.arguments import Name, Options, Workers, game_options
from tabletop_rules.cli.screen import say, say_unwrapped
from tabletop_rules.cli.shell import command_line
from tabletop_rules.cli.workers import worker_pool
from tabletop_rules.core.registry import load
from tabletop_rules.errors import OptionError


def train(
    name: Name,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new .json file for the expert.")],
    option: Options = None,
    players: Annotated[
        list[int] | None,
        typer.Option("--players", "-p", help="A size of table to learn; may be repeated."),
    ] = None,
    games: Annotated[
        int | None, typer.Option(min=1, help="How many to learn from; by default a few minutes'.")
    ] = None,
    seed: Annotated[int, typer.Option(help="Gives the same expert again.")] = 0,
    workers: Workers = None,
) -> None:
    """Train an expert for any game of Qwixx, and save it. Its file's name then serves as a bot."""
    from tabletop_rules import fast

    # Nothing that would lose the result may come up after minutes of training.
    if file.suffix.lower() != ".json":
        raise OptionError(f"An expert's file must end in .json, not {brief(file.name)}.")
    file.touch(exist_ok=False)
    file.unlink()
    options = game_options(option, min(players) if players and option else None)
    game, workers = load(name, **options) if options else name, workers or cores()
    given: dict[str, Any] = {} if games is None else {"games": games}
    with worker_pool(workers) as pool:
        expert = fast.train_qwixx_expert(game, **given, players=players, seed=seed, executor=pool)
    expert.save(file)
    say(f"Saved the expert as {file}. To play it:")
    own = [word for each in option or () for word in ("-o", each)]
    seats = ["-p", str(min(players))] if players and min(players) != 2 else []
    say_unwrapped(command_line(["play", name, *own, *seats, "--bot", f"1={file}"]))
