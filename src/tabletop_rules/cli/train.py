"""The `train` command."""

import collections
from pathlib import Path
from typing import Annotated, Any

import typer

from tabletop_rules._support.cores import cores
from tabletop_rules._support.files import require_absent, write_new
from tabletop_rules._support.wording import brief, counted
from tabletop_rules.cli.arguments import Name, Options, Workers, command_line, game_options
from tabletop_rules.cli.saving import require_writable_folder, save_under_a_free_name
from tabletop_rules.cli.screen import progress_bar, say, say_unwrapped
from tabletop_rules.cli.workers import worker_pool
from tabletop_rules.core.protocols import Game
from tabletop_rules.core.registry import load
from tabletop_rules.errors import OptionError
from tabletop_rules.players.qwixx.expert import saved
from tabletop_rules.players.qwixx.expert.bot import QwixxExpert, networks_of
from tabletop_rules.studies.display import written
from tabletop_rules.studies.playtests.count import skill
from tabletop_rules.studies.playtests.play import observed_games, skill_match

_TEST_GAMES = 840  # A whole number of rounds for any number of players.


def train(
    name: Name,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new .json file for the expert.")],
    option: Options = None,
    players: Annotated[
        list[int] | None,
        typer.Option("--players", "-p", help="A player count to train for; may be repeated."),
    ] = None,
    games: Annotated[
        int | None, typer.Option(min=1, help="Training games; by default a few minutes' worth.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The random seed for training.")] = 0,
    workers: Workers = None,
) -> None:
    """Train an expert for a Qwixx game, and save it. Pass FILE as a bot to other commands."""
    from tabletop_rules import fast

    # Check the file now, so that saving does not fail after minutes of training.
    if file.suffix.lower() != ".json":
        raise OptionError(f"An expert's file must end in .json, not {brief(file.name)}.")
    require_absent(file)
    require_writable_folder(file)
    options = game_options(option, min(players) if players and option else None)
    game, workers = load(name, **options) if options else name, workers or cores()
    latest: collections.deque[tuple[int, QwixxExpert]] = collections.deque(maxlen=1)
    try:
        with worker_pool(workers) as pool:
            expert = fast.train_qwixx_expert(
                game,
                games,
                players=players,
                seed=seed,
                executor=pool,
                on_round=lambda played, so_far: latest.append((played, so_far)),
            )
    except BaseException:
        for played, so_far in latest:
            path = _save(so_far, file.with_stem(f"{file.stem}-unfinished"))
            say(f"Training stopped. Saved what it learned in {counted(played, 'game')} as {path}.")
        raise
    file = _save(expert, file)
    say(f"Saved the expert as {file}. To play it:")
    own = [word for each in option or () for word in ("-o", each)]
    seats = ["-p", str(min(players))] if players and min(players) != 2 else []
    say_unwrapped(command_line(["play", name, *own, *seats, "--bot", f"1={file}"]))
    sized = game_options(option, min(players) if players else None)
    _measure(expert, load(name, **sized), seed, workers)


def _measure(expert: QwixxExpert, game: Game[Any, Any], seed: int, workers: int) -> None:
    """Play the expert against `QwixxBot` in all other seats, and say which is the stronger."""
    match, games = skill_match(game, expert, seed, None), []
    with worker_pool(workers) as pool, progress_bar("Measuring", _TEST_GAMES) as advance:
        for each in observed_games(match, _TEST_GAMES, pool):
            games.append(each.game)
            advance()
    share, even = skill(match, games), 1 / game.players
    say(
        f"In {counted(len(games), 'game')} against QwixxBot it won "
        f"{written(share, as_share=True)}, where an even share is {even:.0%}."
    )
    if share.low > even:
        say("It is stronger than QwixxBot.")
    else:
        verdict = "is weaker" if share.high < even else "may be weaker"
        say(f"It {verdict} than QwixxBot. Train again with more --games.", "yellow")


def _save(expert: QwixxExpert, path: Path) -> Path:
    """Save an expert to a new file at `path`, or to a fallback file. Return the path used."""
    content = saved.write(networks_of(expert))
    try:
        write_new(path, content)
    except OSError as error:
        if (elsewhere := save_under_a_free_name(content, path)) is None:
            raise
        say(f"Cannot save to {path}: {error.strerror}.", "red")
        return elsewhere
    return path
