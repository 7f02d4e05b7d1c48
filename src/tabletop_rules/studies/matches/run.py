"""`run_match`, which validates its arguments, plays the games and totals the results."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

from tabletop_rules._support.executors import games_in_order, require_executor
from tabletop_rules._support.validation import items_of, seed_from, true_or_false, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.core.generic import traits_of
from tabletop_rules.core.protocols import Game
from tabletop_rules.core.registry import canonical_name, game_from
from tabletop_rules.errors import OptionError
from tabletop_rules.hosting.record import Record, rules_version
from tabletop_rules.players.basic import Bot, BotLike, bot_from, name_of
from tabletop_rules.studies.matches.count import Totals
from tabletop_rules.studies.matches.play import Match, first_seating
from tabletop_rules.studies.matches.report import MatchResult


def _seat_names(match: Match) -> list[str]:
    if match.fixed_seats or len(match.bots) == 1:
        seated = enumerate(match.first_seating)
        return [f"{match.names[bot]} in seat {seat}" for seat, bot in seated]
    return [f"Seat {seat}" for seat in range(match.game.players)]


def _names(bots: Sequence[Bot]) -> tuple[str, ...]:
    names = [name_of(bot) for bot in bots]
    return tuple(f"{n} {i}" if names.count(n) > 1 else n for i, n in enumerate(names, 1))


def run_match(
    game: Game[Any, Any] | str,
    bots: Sequence[BotLike],
    *,
    games: int = 100,
    seed: int | None = None,
    max_moves: int | None = None,
    executor: Executor | None = None,
    on_game: Callable[[], object] | None = None,
    cut_off_repetition: bool = False,
    fixed_seats: bool = False,
    keep_games: bool = False,
    keep_records: bool = False,
    options: Mapping[str, Any] | None = None,
    on_record: Callable[[int, Record], object] | None = None,
    opening_moves: int = 0,
) -> MatchResult:
    """Play bots against each other, and report the results by bot, by seat and by game.

    Args:
        game: Any game, or its name.
        bots: A bot for each seat, or for each team. A shorter list is repeated, and partners then
            always get the same bot. A function of `(game, state, seat, rng)` also works as a bot.
        games: How many games to play. They are played in rounds, in which each bot sits in each
            place and all games get the same dice. A round is 6 games for three bots, and otherwise
            one game for each bot. An incomplete last round does not narrow the intervals.
        seed: The same seed gives the same result with any executor, if the bots are stateless and
            take all randomness from their `rng`. `None` picks a random seed.
        max_moves: The number of actions, rolls included, after which a game is cut off. By
            default a game is cut off only if it seems endless: after 100,000 actions, or 1,000
            returns to earlier positions with no roll in between.
        executor: Runs the games in parallel. A process pool needs a picklable game and bots.
        on_game: Called after each game is counted, as for a progress bar.
        cut_off_repetition: Whether to cut a game off when a position recurs for the fifth time
            with no roll in between.
        fixed_seats: Whether each bot keeps its seat. Otherwise the bots change seats, or teams,
            after every game.
        keep_games: Whether to fill the result's `by_game`, whose memory use grows with `games`.
        keep_records: Like `keep_games`, and also stores each game's moves in `by_game`.
        options: The game's options, if `game` is a name.
        on_record: Called with each game's number, from 0, and its `Record`, as soon as that game
            ends. Save the record there, so that an interrupt loses no finished game. The call is
            made in the worker that played the game. `game` must be a name.
        opening_moves: How many of the players' first moves are made at random. The games of a round
            get the same opening, so each is played from every side. Use it for bots that would
            otherwise play the same game again and again.

    Raises:
        BotError: A bot raised an exception or chose an illegal action.
        OptionError: An argument is of the wrong type or out of range, the seats cannot be divided
            evenly among the bots, or the game or a bot cannot be pickled for a process pool.

    Examples:
        >>> from tabletop_rules.bots import QwixxBot, RandomBot, run_match
        >>> result = run_match("qwixx", [QwixxBot(), RandomBot()], games=20, seed=1)
        >>> [(standing.name, standing.wins) for standing in result.standings]
        [('QwixxBot', 20), ('RandomBot', 0)]
    """
    loaded = game_from(game, options)
    entered = tuple(map(bot_from, items_of("bots", bots)))
    for name, function in (("on_game", on_game), ("on_record", on_record)):
        if function is not None and not callable(function):
            raise OptionError(f"{name} must be a function or None, not {brief(function)}.")
    blank_record = None
    if isinstance(game, str) and (keep_records or on_record):
        rules = rules_version(loaded)
        blank_record = Record(game=canonical_name(game), rules=rules, options=options)
    elif on_record:
        raise OptionError("on_record needs the game's name, since a record holds that.")
    games, keep_games = whole_number("games", games, 1), true_or_false("keep_games", keep_games)
    match = Match(
        game=loaded,
        bots=entered,
        names=_names(entered),
        first_seating=first_seating(traits_of(loaded).teams, len(entered)),
        fixed_seats=true_or_false("fixed_seats", fixed_seats),
        seed=seed_from(seed),
        max_moves=None if max_moves is None else whole_number("max_moves", max_moves, 1),
        opening_moves=whole_number("opening_moves", opening_moves, 0),
        cut_off_repetition=true_or_false("cut_off_repetition", cut_off_repetition),
        keeps_moves=true_or_false("keep_records", keep_records),
        blank_record=blank_record,
        on_record=on_record,
    )
    named_bots = dict(zip(match.names, entered, strict=True))
    require_executor(executor, {"The game": loaded, **named_bots, "on_record": on_record})

    by_bot = Totals(match.names, match.round_size, by_seat=False)
    by_seat = Totals(_seat_names(match), match.round_size, by_seat=True)
    by_game, this_round = [], []
    # Closing cancels the games that are still queued if `on_game` raises.
    with contextlib.closing(games_in_order(executor, match.play, games)) as played_games:
        for count, played in enumerate(played_games, 1):
            this_round.append(played)
            if len(this_round) == match.round_size or count == games:
                by_bot.add_round(this_round)
                by_seat.add_round(this_round)
                this_round = []
            if keep_games or keep_records:
                by_game.append(played)
            if on_game is not None:
                on_game()
    return MatchResult(
        games=games,
        draws=by_bot.draws,
        cut_off=by_bot.cut_off,
        seed=match.seed,
        standings=by_bot.standings(),
        by_seat=by_seat.standings(),
        by_game=tuple(by_game),
    )
