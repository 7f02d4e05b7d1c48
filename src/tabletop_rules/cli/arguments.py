"""Arguments that several commands share: game options and bots."""

import inspect
import json
import os
import pkgutil
import shlex
import shutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from tabletop_rules._support.wording import brief, listing
from tabletop_rules.advice.strongest import expert_for, strongest
from tabletop_rules.bots import Bot, MctsBot, QuixoBot, QwixxBot, QwixxExpert, RandomBot
from tabletop_rules.core.protocols import Game
from tabletop_rules.errors import OptionError
from tabletop_rules.players.basic import bot_from, can_call_with
from tabletop_rules.players.qwixx.expert.bot import model_for
from tabletop_rules.qwixx import Qwixx, Series

_PROGRAM = "tabletop-rules"

Name = Annotated[str, typer.Argument(metavar="NAME", help="A game from `tabletop-rules list`.")]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="KEY=VALUE", help="A game option; may be repeated."),
]
Players = Annotated[int | None, typer.Option("--players", "-p", help="Short for -o players=N.")]
Seed = Annotated[int | None, typer.Option(help="The random seed for the dice and the bots.")]
MaxMoves = Annotated[
    int | None,
    typer.Option(min=1, help="Cut a game off after this many moves; by default, only if endless."),
]
Workers = Annotated[
    int | None, typer.Option(min=1, help="Worker processes; by default one per core.")
]

_WORDS = {"true": True, "false": False, "none": None}


def game_options(options: list[str] | None, players: int | None) -> dict[str, Any]:
    """Parse `KEY=VALUE` arguments. Each value is read as JSON if possible, or else as a string."""
    found: dict[str, Any] = {} if players is None else {"players": players}
    for option in options or ():
        key, equals, value = option.partition("=")
        key = key.strip().replace("-", "_")
        if not equals or not key:
            raise OptionError(f"An option is KEY=VALUE, as in players=3, not {brief(option)}.")
        if key in found:
            raise OptionError(f"The option {brief(key)} is given twice.")
        try:
            found[key] = json.loads(value)
        except (ValueError, RecursionError):
            found[key] = _WORDS.get(value.lower(), value)
    return found


def _perfect(game: Game[Any, Any]) -> Bot:
    from tabletop_rules import fast

    return fast.solve_qwixx(game) if isinstance(game, Qwixx | Series) else fast.solve_quixo(game)


BOTS: dict[str, Callable[[Game[Any, Any]], Bot]] = {
    "auto": strongest,
    "expert": expert_for,
    "qwixx": lambda game: QwixxBot(),
    "quixo": lambda game: QuixoBot(),
    "mcts": lambda game: MctsBot(),
    "random": lambda game: RandomBot(),
    "perfect": _perfect,
}
BOT_HELP = listing([*BOTS, "a saved expert as FILE.json", "your own as module:name"])


def bot_named(name: str, game: Game[Any, Any]) -> Bot:
    """Return the bot for a built-in name, a saved expert's file, or a `module:name` to import."""
    if name.lower() in BOTS:
        return BOTS[name.lower()](game)
    if name.lower().endswith(".json") and (":" not in name or os.path.exists(name)):
        model_for(expert := QwixxExpert.load(name), game)  # Raises if not trained for this game.
        return expert
    if ":" not in name:
        raise OptionError(f"There is no bot named {brief(name)}; use {BOT_HELP}.")
    # A console script, unlike `python -m`, does not look in the current folder.
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        found = pkgutil.resolve_name(name)
        bot = found() if _is_bot_factory(found) else found
    except Exception as error:
        problem = f"{type(error).__name__}: {error}"
        raise OptionError(f"The bot {brief(name)} cannot be loaded: {problem}") from error
    return bot_from(bot)


def _is_bot_factory(found: object) -> bool:
    """Return whether `found` is a bot factory: a class, or a function that needs no arguments."""
    if isinstance(found, type):
        return True
    if isinstance(found, Bot) or not can_call_with(found):
        return False
    # A decorator's `*args` wrapper accepts any call, so check the wrapped function's signature.
    inside = inspect.unwrap(cast(Callable[..., object], found))
    return can_call_with(inside) or not can_call_with(inside, "game", "state", "seat", "rng")


def command_line(arguments: Sequence[str]) -> str:
    """Return a shell command that runs this program with some arguments."""
    # Name the program the way it was started, since it may not be on PATH.
    started = Path(sys.argv[0])
    if started == Path(__file__).with_name("__main__.py"):
        return shlex.join([sys.executable, "-m", "tabletop_rules.cli", *arguments])
    needs_path = started.stem == _PROGRAM and shutil.which(_PROGRAM) != sys.argv[0]
    return shlex.join([sys.argv[0] if needs_path else _PROGRAM, *arguments])
