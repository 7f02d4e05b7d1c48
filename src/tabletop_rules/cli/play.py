"""The `play` command: setting a table up, or resuming one."""

import contextlib
import signal
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

import attrs
import typer

from tabletop_rules._support.text import seat_names
from tabletop_rules._support.validation import whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.cli.answers import seats_called
from tabletop_rules.cli.arguments import (
    BOT_HELP,
    BOTS,
    Options,
    Players,
    Seed,
    bot_named,
    command_line,
    game_options,
)
from tabletop_rules.cli.keyboard import Keyboard
from tabletop_rules.cli.saving import SaveFile, Saver, content_of
from tabletop_rules.core.options import options_of
from tabletop_rules.core.protocols import Game
from tabletop_rules.core.registry import canonical_name, factory_of, load
from tabletop_rules.errors import OptionError, RecordError
from tabletop_rules.hosting.record import Record, game_and_start, rules_version
from tabletop_rules.hosting.table import Table, names_in

_SETTINGS = "tabletop-rules play"  # The key of this command's settings in a record's `meta`.
_NO_BOT = "none"
_SECONDS_BETWEEN_BOTS_SAVES = 1.0


def play(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="A game; not needed to resume.")
    ] = None,
    option: Options = None,
    players: Players = None,
    seed: Seed = None,
    real_dice: Annotated[bool, typer.Option("--real-dice", help="Type in your own rolls.")] = False,
    names: Annotated[
        list[str] | None,
        typer.Option("--name", help="A player's name, once for each seat; sets how many play."),
    ] = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SEAT=BOT",
            help=f"Seat a bot, by a seat's number or name: {BOT_HELP}; none frees the seat.",
        ),
    ] = None,
    advisor: Annotated[str, typer.Option(metavar="BOT", help="The bot that gives hints.")] = "auto",
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save here after every move; resume if it exists."),
    ] = None,
) -> None:
    """Play at one keyboard, with other people or against bots."""
    file = None if save is None else SaveFile(save, content_of(save))
    record, game = _open(name, game_options(option, players), names, file)
    meta = record.meta if isinstance(record.meta, dict) else None
    settings = (meta or {}).get(_SETTINGS)
    settings = settings if isinstance(settings, dict) else {}
    called = seat_names(names or names_in(meta, game), game.players)
    seated = _seating(bot or [], settings.get("bots"), called)
    # Records before format 3 have no `manual_dice` field, and store it in these settings.
    real_dice = real_dice or settings.get("real_dice") is True
    if meta is not None:
        settings = {"bots": [f"{s}={each}" for s, each in seated.items()]}
        record = attrs.evolve(
            record, meta=meta | {_SETTINGS: settings} | ({"names": names} if names else {})
        )

    is_resumed = file is not None and file.content is not None
    as_saved = is_resumed and not real_dice
    table = Table.resume(record, seed=seed, manual_dice=None if as_saved else real_dice)
    bots = {seat: bot_named(each, game) for seat, each in seated.items()}
    # Each save writes the whole game, so saving after every move would slow a game of only bots.
    unattended = len(bots) == game.players and not table.manual_dice
    saver = Saver(table, file, _SECONDS_BETWEEN_BOTS_SAVES if unattended else 0)
    hint_bot = None if advisor == "auto" else bot_named(advisor, game)
    keyboard = Keyboard(table, names or names_in(meta, game), bots, hint_bot, saver.autosave)

    # The arguments that are not restored from the file, which the resume command must repeat.
    again = [] if seed is None else ["--seed", str(seed)]
    for seat, each in seated.items():
        if meta is None or each.lower() not in BOTS:
            again += ["--bot", f"{seat}={each}"]
    if advisor != "auto":
        again += ["--advisor", advisor]
    if meta is None:
        again += [word for each in names or () for word in ("--name", each)]

    if file is not None:
        file.write(table.record)
    with _on_stop_signals(lambda *_: None):  # A second Ctrl-C must not stop the last save.
        try:
            with _on_stop_signals(signal.default_int_handler):
                keyboard.run()
        finally:
            saver.leave(lambda path: command_line(["play", "--save", str(path), *again]))


@contextlib.contextmanager
def _on_stop_signals(handler: Callable[..., object]) -> Iterator[None]:
    """Install `handler` for SIGINT, SIGTERM and SIGHUP, except those ignored, as under `nohup`."""
    stops = filter(None, (signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGHUP", None)))
    heeded = [stop for stop in stops if signal.getsignal(stop) is not signal.SIG_IGN]
    before = {stop: signal.signal(stop, handler) for stop in heeded}
    try:
        yield
    finally:
        for stop, earlier_handler in before.items():
            signal.signal(stop, earlier_handler)


def _open(
    name: str | None, options: dict[str, Any], names: list[str] | None, file: SaveFile | None
) -> tuple[Record, Game[Any, Any]]:
    """Return the saved record and its game, or an empty record and a new game."""
    if file is None or file.content is None:
        if name is None:
            raise OptionError("Give a game's NAME, or --save with a file that exists.")
        if names and _names_set_the_players(name, options, len(names)):
            options = options | {"players": len(names)}
        game = load(name, **options)
        return Record(game=canonical_name(name), options=options, rules=rules_version(game)), game
    try:
        record = Record.from_json(file.content)
        game, _ = game_and_start(record)
    except RecordError as error:
        raise RecordError(f"{file.path} exists, but cannot be resumed. {error}") from error
    other_name = name is not None and canonical_name(name) != canonical_name(record.game)
    changed = record.options | options
    if other_name or (changed != record.options and load(record.game, **changed) != game):
        raise OptionError(
            f"{file.path} holds another game: {record.game} with the options "
            f"{brief(record.options)}. Resume it with --save alone, or choose another file."
        )
    return record, game


def _names_set_the_players(name: str, options: dict[str, Any], count: int) -> bool:
    """Return whether to add the option `players=count`, so that each `--name` gets a seat."""
    if "players" in options:
        return False
    with contextlib.suppress(OptionError):  # Other options may be invalid at the default count.
        if load(name, **options).players == count:
            return False
    with contextlib.suppress(OptionError):  # A game may accept `players` through `**options`.
        return load(name, **options, players=count).players == count
    return "players" in options_of(factory_of(name))  # If so, `load` will explain the error.


def _seat(given: str, names: Sequence[str]) -> int:
    """Find a seat by its number, or else by its player's name."""
    if given.isdecimal() and len(given) < 9:
        return whole_number("A bot's seat", int(given), 0, len(names) - 1)
    seats = seats_called(given, names)
    if len(seats) != 1:
        raise OptionError(
            f"--bot takes SEAT=BOT, and {brief(given)} is not one of the players "
            f"{brief(list(names))}; give a name that only one has, or the seat's number."
        )
    return seats[0]


def _parse_bots(arguments: list[str], names: Sequence[str]) -> dict[int, str]:
    seated: dict[int, str] = {}
    for argument in arguments:
        given, _, bot = argument.rpartition("=")
        if not (given and bot):
            raise OptionError(f"--bot takes SEAT=BOT, as in 1=auto, not {brief(argument)}.")
        if (seat := _seat(given, names)) in seated:
            raise OptionError(f"--bot gives seat {seat} twice.")
        seated[seat] = bot
    return seated


def _seating(arguments: list[str], stored: object, names: Sequence[str]) -> dict[int, str]:
    """Return each seat's bot: the one given with --bot, or else the one that the file names."""
    given = _parse_bots(arguments, names)
    remembered = _parse_bots(list(map(str, stored)) if isinstance(stored, list) else [], names)
    for seat, bot in remembered.items():
        # A saved file must not be able to run code, so only built-in bots are restored from it.
        if seat not in given and bot.lower() not in BOTS:
            raise OptionError(
                f"Seat {seat} was played by {brief(bot)}; name it again with --bot, "
                f"or free the seat with --bot {seat}={_NO_BOT}."
            )
    return {seat: bot for seat, bot in (remembered | given).items() if bot.lower() != _NO_BOT}
