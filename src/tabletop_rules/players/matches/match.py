"""Matches between bots."""

import contextlib
import random
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

import attrs

from tabletop_rules._support.validation import items_of, seed_from, true_or_false, whole_number
from tabletop_rules._support.wording import brief, counted
from tabletop_rules.core.generic import random_action, traits_of
from tabletop_rules.core.protocols import CHANCE, Chance, Game
from tabletop_rules.core.registry import canonical_name, game_from
from tabletop_rules.errors import OptionError
from tabletop_rules.hosting.record import Record, rules_version
from tabletop_rules.players.basic import Bot, BotLike, bot_from, name_of, take_turn
from tabletop_rules.players.matches.repetition import RepetitionWatch
from tabletop_rules.players.matches.results import MatchResult, PlayedGame, Totals
from tabletop_rules.players.matches.sharing import games_in_order, require_executor


@attrs.frozen(kw_only=True)
class Match:
    """All that decides a match's games, any of which can be played anywhere."""

    game: Game[Any, Any]
    bots: tuple[Bot, ...]
    names: tuple[str, ...]
    first_seating: tuple[int, ...]
    fixed_seats: bool
    seed: int
    max_moves: int
    cut_off_repetition: bool
    keeps_moves: bool = False
    blank_record: Record | None = None  # The game's name and options, if records are wanted.
    on_record: Callable[[int, Record], object] | None = None

    def seating(self, number: int) -> tuple[int, ...]:
        """Return which bot has each seat in one game."""
        if self.fixed_seats:
            return self.first_seating
        return tuple((bot + number) % len(self.bots) for bot in self.first_seating)

    def play(self, number: int) -> PlayedGame:
        """Play one game, until it ends or is cut off."""
        game, bot_at = self.game, self.seating(number)
        # A stream for each actor: nothing that a bot draws can move the dice.
        dice, *rngs = (
            random.Random(f"{self.seed:x} {number} {n}") for n in range(1 + game.players)
        )
        moves: list[tuple[int | Chance, Any]] = []
        state = game.initial_state()
        watch = RepetitionWatch(state) if self.cut_off_repetition else None
        while len(moves) < self.max_moves and (actor := game.to_act(state)) is not None:
            if actor is CHANCE:
                action = random_action(game.actions(state), dice)
                state = game.apply(state, action)
            else:
                bot, name = self.bots[bot_at[actor]], self.names[bot_at[actor]]
                action, state = take_turn(bot, game, state, actor, rngs[actor], moves, name)
            moves.append((actor, action))
            if watch is not None and watch.returned_too_often(actor, state):
                break
        played = PlayedGame(seating=bot_at, outcome=game.outcome(state), moves=len(moves))
        record = self._record_of(played, moves)
        if record is not None and self.on_record is not None:
            self.on_record(number, record)
        return (
            attrs.evolve(played, played=tuple(moves), record=record) if self.keeps_moves else played
        )

    def _record_of(
        self, played: PlayedGame, moves: Sequence[tuple[int | Chance, Any]]
    ) -> Record | None:
        return self.blank_record and attrs.evolve(
            self.blank_record,
            moves=[(actor, str(action)) for actor, action in moves],
            outcome=played.outcome,
            meta={"names": [self.names[bot] for bot in played.seating]},
        )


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
    max_moves: int = 2000,
    executor: Executor | None = None,
    on_game: Callable[[], object] | None = None,
    cut_off_repetition: bool = False,
    fixed_seats: bool = False,
    keep_games: bool = False,
    keep_records: bool = False,
    options: Mapping[str, Any] | None = None,
    on_record: Callable[[int, Record], object] | None = None,
) -> MatchResult:
    """Play bots against each other, and report the results by bot, by seat and by game.

    Args:
        game: Any game, or its name.
        bots: One for each seat, or one for each team. A shorter list is repeated, and then
            partners always get the same bot. A function of `(game, state, seat, rng)` is a bot too.
        games: How many games to play.
        seed: Decides the result, with any executor, if the bots keep no state and draw only
            from their `rng`. `None` draws one.
        max_moves: The actions, rolls included, after which a game is cut off.
        executor: Shares out the games. For other processes, the game and bots must pickle.
        on_game: Called after each game is counted, as for a progress bar.
        cut_off_repetition: Whether to cut a game off at the fifth return of a position with no
            chance in between.
        fixed_seats: Whether the bots stay where they first sit. Otherwise each moves on by one
            seat, or team, after every game.
        keep_games: Whether to fill the result's `by_game`. Only then does memory grow with `games`.
        keep_records: Does what `keep_games` does, and keeps each game's moves too.
        options: The options of a named game.
        on_record: Called with each game's number, from 0, and its record, as soon as that game is
            over. Save the record there, and an interrupt loses no finished game. It runs in the
            worker that played the game, and needs a named game.

    Raises:
        BotError: A bot raised an exception or chose an illegal action.
        OptionError: An argument is of the wrong type or out of range, the bots cannot share
            the seats, or the game or a bot cannot be pickled for a process pool.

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
        max_moves=whole_number("max_moves", max_moves, 1),
        cut_off_repetition=true_or_false("cut_off_repetition", cut_off_repetition),
        keeps_moves=true_or_false("keep_records", keep_records),
        blank_record=blank_record,
        on_record=on_record,
    )
    named_bots = dict(zip(match.names, entered, strict=True))
    require_executor(executor, {"The game": loaded, **named_bots, "on_record": on_record})

    by_bot, by_seat = Totals(len(entered)), Totals(loaded.players)
    by_game = []
    # Closing cancels the games that are still queued if `on_game` raises.
    with contextlib.closing(games_in_order(executor, match.play, games)) as played_games:
        for played in played_games:
            by_bot.add(played.outcome, played.seating)
            by_seat.add(played.outcome, range(loaded.players))
            if keep_games or keep_records:
                by_game.append(played)
            if on_game is not None:
                on_game()
    return MatchResult(
        games=games,
        draws=by_bot.draws,
        cut_off=by_bot.cut_off,
        seed=match.seed,
        standings=by_bot.standings(match.names),
        by_seat=by_seat.standings(_seat_names(match)),
        by_game=tuple(by_game),
    )


def first_seating(teams: Sequence[Sequence[int]], bots: int) -> tuple[int, ...]:
    """Return the bot in each seat for a match's first game. Bots count from 0.

    Fewer bots than seats are dealt round the table, or else round the teams. Either way partners
    get the same bot, since two bots in one team would both be credited with its wins.
    """
    team_of = {seat: number for number, team in enumerate(teams) for seat in team}
    seats = range(len(team_of))
    if bots == len(seats):
        return tuple(seats)
    if bots and len(seats) % bots == 0:
        round_the_table = tuple(seat % bots for seat in seats)
        if all(len({round_the_table[seat] for seat in team}) == 1 for team in teams):
            return round_the_table
    if bots and len(teams) % bots == 0:
        return tuple(team_of[seat] % bots for seat in seats)
    places = counted(len(seats), "seat")
    if len(teams) < len(seats):
        places += f" in {counted(len(teams), 'team')}"
    raise OptionError(f"This game has {places}, which {bots} bots cannot share evenly.")
