"""The `play` command: setting a table up or resuming one, and keeping it saved."""

import contextlib
import itertools
import os
import re
import shlex
import signal
import tempfile
from pathlib import Path
from typing import Annotated, Any

import attrs
import typer

from tabletop_rules._checks import brief, whole_number
from tabletop_rules._text import seat_names
from tabletop_rules.cli.arguments import (
    BOT_HELP,
    BOTS,
    Options,
    Players,
    Seed,
    bot_named,
    game_options,
)
from tabletop_rules.cli.keyboard import Keyboard
from tabletop_rules.cli.screen import say
from tabletop_rules.errors import OptionError, RecordError
from tabletop_rules.protocol import Game
from tabletop_rules.record import Record, opening, rules_version
from tabletop_rules.registry import canonical_name, load
from tabletop_rules.table import Table, names_in

_SETTINGS = "tabletop-rules play"  # The key in a record's meta.


def play(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="A game; not needed to resume.")
    ] = None,
    option: Options = None,
    players: Players = None,
    seed: Seed = None,
    real_dice: Annotated[bool, typer.Option("--real-dice", help="Type in your own rolls.")] = False,
    names: Annotated[
        list[str] | None, typer.Option("--name", help="A player's name, once for each seat.")
    ] = None,
    bot: Annotated[
        list[str] | None, typer.Option(metavar="SEAT=BOT", help=f"Seat a bot: {BOT_HELP}.")
    ] = None,
    advisor: Annotated[str, typer.Option(metavar="BOT", help="The bot that gives hints.")] = "auto",
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save here after every move; resume if it exists."),
    ] = None,
) -> None:
    """Play at one keyboard, with other people or against bots."""
    record, game = _open(name, game_options(option, players), save)
    meta = record.meta if isinstance(record.meta, dict) else None
    settings = (meta or {}).get(_SETTINGS)
    settings = settings if isinstance(settings, dict) else {}
    seated = _seated(bot, game.players) if bot else _remembered(settings.get("bots"), game.players)
    real_dice = real_dice or settings.get("real_dice") is True
    if names:
        seat_names(names, game.players)
    if meta is not None:
        settings = {"bots": [f"{s}={each}" for s, each in seated.items()], "real_dice": real_dice}
        record = attrs.evolve(
            record, meta=meta | {_SETTINGS: settings} | ({"names": names} if names else {})
        )

    table = Table.resume(record, seed=seed, manual_dice=real_dice)
    bots = {seat: bot_named(each, game) for seat, each in seated.items()}
    saver = _Saver(table, save, len(table.record.moves))
    keyboard = Keyboard(
        table, names or names_in(meta, game), bots, bot_named(advisor, game), saver.keep
    )
    if save is not None:
        table.record.save(save)
    for stop in filter(None, (signal.SIGTERM, getattr(signal, "SIGHUP", None))):
        signal.signal(stop, signal.default_int_handler)
    try:
        keyboard.run()
    finally:
        saver.leave(seed)


def _open(
    name: str | None, options: dict[str, Any], save: Path | None
) -> tuple[Record, Game[Any, Any]]:
    """Return the saved record, or an empty one of a new game, with its game."""
    if save is None or not save.exists():
        if name is None:
            raise OptionError("Give a game's NAME, or --save with a file that exists.")
        game = load(name, **options)
        return Record(game=canonical_name(name), options=options, rules=rules_version(game)), game
    try:
        record = Record.open(save)
        game, _ = opening(record)
    except RecordError as error:
        raise RecordError(f"{save} exists, but cannot be resumed. {error}") from error
    other_name = name is not None and canonical_name(name) != canonical_name(record.game)
    changed = record.options | options
    if other_name or (changed != record.options and load(record.game, **changed) != game):
        raise OptionError(
            f"{save} holds another game: {record.game} with the options {brief(record.options)}. "
            "Resume it with --save alone, or choose another file."
        )
    return record, game


def _seated(arguments: list[str], players: int) -> dict[int, str]:
    seated: dict[int, str] = {}
    for argument in arguments:
        seat, _, bot = argument.partition("=")
        if not (seat.isdecimal() and len(seat) < 9 and bot):
            raise OptionError(f"--bot takes SEAT=BOT, as in 1=auto, not {brief(argument)}.")
        if whole_number("A bot's seat", int(seat), 0, players - 1) in seated:
            raise OptionError(f"--bot gives seat {seat} twice.")
        seated[int(seat)] = bot
    return seated


def _remembered(stored: object, players: int) -> dict[int, str]:
    seated = _seated(list(map(str, stored)) if isinstance(stored, list) else [], players)
    for seat, bot in seated.items():
        # A file must never decide what is imported.
        if bot.lower() not in BOTS:
            raise OptionError(f"Seat {seat} was played by {brief(bot)}; name it again with --bot.")
    return seated


@attrs.frozen
class _Saver:
    table: Table[Any, Any]
    path: Path | None
    opening_moves: int

    def keep(self) -> bool:
        """Save to the chosen file, if there is one. A failure does not stop the game."""
        if self.path is None:
            return False
        try:
            self.table.record.save(self.path)
        except OSError as error:
            say(f"Cannot save to {self.path}: {error.strerror or error}.", "red")
            return False
        return True

    def leave(self, seed: int | None) -> None:
        """Make sure that a game that was begun is saved somewhere, and say where."""
        table = self.table
        if self.path is None and (
            table.outcome is not None or len(table.record.moves) == self.opening_moves
        ):
            return
        path = self.path if self.keep() else self._rescue()
        if path is None:
            say(f"The game cannot be saved, so here is its record:\n{table.record.to_json()}")
        elif table.outcome is not None:
            say(f"Saved to {path}.")
        else:
            again = "" if seed is None else f" --seed {seed}"
            say(f"Saved. Resume with: tabletop-rules play --save {shlex.quote(str(path))}{again}")

    def _rescue(self) -> Path | None:
        record = self.table.record
        stem = re.sub(r"[^\w-]", "-", record.game)
        for folder in (Path(), Path(tempfile.gettempdir())):
            paths = (folder / f"{stem}-{number}.json" for number in itertools.count(1))
            with contextlib.suppress(OSError):
                path = next(path for path in paths if not os.path.lexists(path))
                record.save(path)
                return path
        return None
