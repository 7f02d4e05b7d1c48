"""The commands that show what is installed: `demo`, `list` and `check`."""

import json
import textwrap
from typing import Annotated

import typer

from tabletop_rules.cli.arguments import Name, Options, Players, Seed, bot_named, game_options
from tabletop_rules.cli.screen import console, print_error, say, show
from tabletop_rules.core import registry
from tabletop_rules.core.descriptions import describe
from tabletop_rules.core.near_misses import near_misses
from tabletop_rules.hosting.table import Table
from tabletop_rules.players.basic import name_of
from tabletop_rules.players.seated import play_bots


def demo(seed: Seed = None) -> None:
    """Watch bots play a game of Qwixx and a game of Quixo."""
    # For Quixo, the `auto` bot would load Numba, which takes longer than playing the whole game.
    for name, players in (("qwixx", ("auto", "auto")), ("quixo", ("quixo", "mcts"))):
        table = Table(name, seed=seed)
        bots = [bot_named(player, table.game) for player in players]
        play_bots(table, dict(enumerate(bots)))
        moves = [text for actor, text in table.record.moves if isinstance(actor, int)]
        say(f"{name.title()}: {len(moves)} choices, ending with {' '.join(moves[-5:])}\n", "bold")
        show(table.game, table.state, [f"{name_of(bot)} {seat}" for seat, bot in enumerate(bots)])
        say()
    say("Your turn: tabletop-rules play qwixx --bot 1=auto")


def list_games() -> None:
    """Show each game, with its options and where it comes from."""
    for name in registry.available():
        try:
            about = describe(name)
            title = f"{name} ({about.distribution})"
            options = [_with_default(*option) for option in about.options.items()]
            lines = [about.summary, f"options: {' '.join(options) or 'none'}"]
        except Exception as error:  # One broken plugin must not hide the other games.
            title, lines = f"{name} (broken)", [str(error)]
        say(title, "bold")
        for line in filter(None, [*lines, registry.takeover_notice(name)]):
            say(
                textwrap.fill(
                    line,
                    console().width,
                    initial_indent="  ",
                    subsequent_indent="    ",
                    break_on_hyphens=False,
                )
            )


def _with_default(option: str, default: object) -> str:
    is_whole_object = isinstance(default, dict) and default  # Such as a layout.
    return f"{option}={'<JSON>' if is_whole_object else json.dumps(default)}"


def check(
    name: Name,
    option: Options = None,
    players: Players = None,
    examples: Annotated[int, typer.Option(min=1, help="Games to play for each check.")] = 20,
    seed: Annotated[int, typer.Option(min=0, help="The random seed for those games.")] = 0,
    endless: Annotated[
        bool, typer.Option("--endless", help="Pass even if no random game reaches its end.")
    ] = False,
) -> None:
    """Play random games to check that a game implements the Game protocol correctly."""
    from tabletop_rules.testing.checks import checks_for, coverage

    game = registry.load(name, **game_options(option, players))
    checks = checks_for(game, max_examples=examples, seed=seed, endless=endless)
    for sentence in near_misses(game):
        say(f"Warning: {sentence}", "yellow")
    for each in checks:
        try:
            each(game)
        except AssertionError as failure:
            say(f"FAILED {each.name}\n{failure}", "red")
            print_error(f"{name} failed the check {each.name}.")
            raise typer.Exit(1) from None
        say(f"ok     {each.name}")
    say(f"{name} keeps all {len(checks)} laws.", "bold")
    say(coverage(game, examples, seed, endless))
