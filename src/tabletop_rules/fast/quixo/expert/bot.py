"""The strongest Quixo bot: a compiled search that scores positions with a neural network."""

import collections
import functools
import math
import random
from typing import Any, final

import attrs

from tabletop_rules._support.validation import plain_int, require_rng, whole_number
from tabletop_rules.core.generic import require_waited_for
from tabletop_rules.core.protocols import Game
from tabletop_rules.fast.quixo.expert.network import LOGIT, shipped_network, shipped_slope
from tabletop_rules.fast.quixo.expert.search import (
    DECIDED,
    INFINITY,
    MAX_DEPTH,
    UNFINISHED,
    WIN,
    add_drawn,
    begin,
    go_on,
    new_search,
)
from tabletop_rules.fast.quixo.kernel import Board, board_of
from tabletop_rules.fast.runtime.supported import two_sided_quixo
from tabletop_rules.players.basic import Budget, check_seconds
from tabletop_rules.players.quixo import forced_result, reason_for, stopped_line
from tabletop_rules.players.ranking import Advice, joined
from tabletop_rules.quixo import Quixo, QuixoAction, QuixoState
from tabletop_rules.rule_parts.values import Note

_SAFE_DEPTH = 2  # Always searched, whatever the budget. Finds all winning moves and replies.
_NODES_BETWEEN_CHECKS = 5000
_MAX_RANDOM_BONUS = LOGIT // 25  # Worth about one percentage point of win chance.
_MOVES_TO_USE_A_LEAD = 20  # With fewer moves left before the limit, win chances shrink toward 0.5.


@attrs.define(eq=False, kw_only=True)
class Option:
    """A legal action at the root of the search, with its score so far."""

    action: QuixoAction
    after: QuixoState
    board: Board  # `after`, as bitboards.
    repeats: bool  # Whether `board` already occurs in the state's stored history.
    is_final: bool = False  # Whether the action ends the game.
    score: int = 0
    random_bonus: int = 0  # Added when comparing scores, to vary the move chosen on a given board.

    @property
    def moves_to_end(self) -> int | None:
        """The number of moves to a proved win or loss, including this move, or else `None`."""
        return WIN - abs(self.score) if abs(self.score) > DECIDED else None

    def revise(self, score: int) -> None:
        """Store a deeper search's `score`, unless a faster win or loss is already proved."""
        if self.moves_to_end and abs(score) < abs(self.score):
            return
        # Repeating a board heads toward a draw, so it halves an unproved lead.
        self.score = score // 2 if self.repeats and 0 < score <= DECIDED else score


class _OutOfBudgetError(Exception):
    pass


class Analysis:
    """A search of one unfinished state, limited to `nodes` positions if given, else `seconds`."""

    def __init__(
        self, game: Quixo, state: QuixoState, nodes: int | None, seconds: float | None
    ) -> None:
        compile_search()  # Do this first, so that compiling does not use up the time budget.
        network = shipped_network(game.size)
        self._slope = shipped_slope(game.size, game.players)
        if game.move_limit is not None:
            self._slope *= min(game.move_limit - state.moves, _MOVES_TO_USE_A_LEAD)
            self._slope /= _MOVES_TO_USE_A_LEAD
        self._budget = Budget(0, seconds) if nodes is None else Budget(nodes, None)

        self._state, self._search = state, new_search(game, state, network)
        visits = _visits(game, state)
        for board, count in visits.items():
            if count + 1 == game.repetitions:
                add_drawn(self._search, *board)
        self._options = [_option(game, state, action, visits) for action in game.actions(state)]

    def chance(self, score: int) -> float:
        """Convert a search score to a chance of winning. A draw counts as half a win."""
        if abs(score) > DECIDED:
            return float(score > 0)
        return 1 / (1 + math.exp(-self._slope * score))

    def best(self, rng: random.Random | None = None) -> Option:
        """Return the best option found. With `rng`, a nearly equal option may be chosen instead."""
        # Returning to this board gains nothing, so score it as a draw even with no repetition rule.
        add_drawn(self._search, *board_of(self._state))
        options = self._options.copy()
        if rng is not None:
            rng.shuffle(options)
            for option in options:
                option.random_bonus = rng.randrange(_MAX_RANDOM_BONUS)
        options = _one_for_each_board(options)
        try:
            for depth in range(_SAFE_DEPTH, MAX_DEPTH):
                self._bring_best_to_front(options, depth)
                if _is_settled(options[0], depth):
                    break
        except _OutOfBudgetError:
            if (
                options[0].score < -DECIDED
            ):  # A proved loss, with no time left to find a better move.
                return max(options, key=lambda option: option.score)
        return options[0]

    def ranked(self) -> list[Option]:
        """Return every option, best first, all searched to the same depth."""
        for option in self._options:
            # If a move leaves the cubes unchanged, the opponent may do the same and repeat.
            option.repeats |= option.after.bitboards == self._state.bitboards
        options = _one_for_each_board(self._options)
        try:
            for depth in range(_SAFE_DEPTH, MAX_DEPTH):
                unsettled = [option for option in options if not _is_settled(option, depth - 1)]
                scores = [self._score(option, depth, -INFINITY, INFINITY) for option in unsettled]
                for option, score in zip(unsettled, scores, strict=True):
                    option.revise(score)
        except _OutOfBudgetError:
            pass
        by_board = {option.board: option.score for option in options}
        for option in self._options:
            option.score = by_board[option.board]
        return sorted(self._options, key=lambda option: -option.score)

    def _bring_best_to_front(self, options: list[Option], depth: int) -> None:
        """Search `options` to `depth`. The best so far stays first, in case the budget runs out."""
        first, *others = options
        first.revise(self._score(first, depth, -INFINITY, INFINITY))
        for option in others:
            best = options[0]
            to_beat = (
                best.score
                if best.moves_to_end
                else best.score + best.random_bonus - option.random_bonus
            )
            # Try a null window first: proving a move no better is far cheaper than scoring it.
            at_most = self._score(option, depth, to_beat, to_beat + 1)
            if at_most <= to_beat:
                option.score = min(at_most, DECIDED)  # An upper bound is not a proved win.
                continue
            score = self._score(option, depth, to_beat, INFINITY)
            option.revise(score if score > to_beat else min(score, DECIDED))
            if option.score > to_beat:
                options.remove(option)
                options.insert(0, option)

    def _score(self, option: Option, depth: int, alpha: int, beta: int) -> int:
        """Return the option's score, or only a bound on it if it is outside (alpha, beta)."""
        if option.is_final:
            return option.score
        search, board = self._search, option.board
        begin(search, 1, board.mine, board.theirs, board.later, depth - 1, -beta, -alpha)
        while True:
            nodes_before = int(search["nodes"])
            score = go_on(search, _NODES_BETWEEN_CHECKS)
            has_budget = self._budget.spend(int(search["nodes"]) - nodes_before)
            if not has_budget and depth > _SAFE_DEPTH:
                raise _OutOfBudgetError
            if score != UNFINISHED:
                return -score


def _warm_up_calls() -> list[tuple[Any, ...]]:
    """Return a `(kernel, *arguments)` tuple for a trivial call of each kernel in `Analysis`."""
    game = Quixo(size=3)
    state = game.initial_state()
    board, search = board_of(state), new_search(game, state, shipped_network(game.size))
    return [
        (add_drawn, search, *board),
        (begin, search, 0, board.mine, board.theirs, board.later, 1, -INFINITY, INFINITY),
        (go_on, search, 1),
    ]


@functools.cache
def compile_search() -> None:
    """Compile the search kernels, or load them from the disk cache."""
    for kernel, *arguments in _warm_up_calls():
        kernel(*arguments)


def _visits(game: Quixo, state: QuixoState) -> collections.Counter[Board]:
    """Count how often each board occurs in the history stored in `state`, including its own."""
    earlier = game.dump_state(state).get("history", ())
    return collections.Counter(map(board_of, [state, *map(game.load_state, earlier)]))


def _option(
    game: Quixo, state: QuixoState, action: QuixoAction, visits: collections.Counter[Board]
) -> Option:
    after = game.apply(state, action)
    board = board_of(after)
    option = Option(action=action, after=after, board=board, repeats=board in visits)
    if (outcome := game.outcome(after)) is not None:
        option.is_final = True
        if outcome.winners:
            option.score = WIN - 1 if state.turn in outcome.winners else 1 - WIN
    return option


def _one_for_each_board(options: list[Option]) -> list[Option]:
    return list({option.board: option for option in options}.values())


def _is_settled(option: Option, depth: int) -> bool:
    """Return whether `option` is a proved win or loss that no deeper search could shorten."""
    moves = option.moves_to_end
    # Late move reductions can cut a variation to a third of the nominal depth.
    return moves is not None and depth >= 3 * (moves - _SAFE_DEPTH)


# `rank` reports smaller differences in win chance as 0. `choose` may well play such a move, since
# it searches deeper than `rank` and picks at random among nearly equal moves.
_TOO_CLOSE_TO_CALL = 0.03
# The default budget counts positions, not time, so that a seed gives the same game on any machine.
_DEFAULT_NODES = 1_000_000


def searchable(game: Game[Any, Any]) -> Quixo:
    """Return `game` if the search supports it. Otherwise raise `UnsupportedError`."""
    return two_sided_quixo("QuixoExpert", game, allow_repetitions=True)


@final
@attrs.frozen
class QuixoExpert:
    """A Quixo bot for any board size, with two players or two teams, using alpha-beta search.

    With any budget, it always plays an immediate win, and avoids an immediate loss if it can.
    Its methods raise `UnsupportedError` for a game with extra rules, a custom `judge`, or a
    seating other than `XO` and `XOXO`.

    Attributes:
        seconds: The CPU time for each call, used if `nodes` is not given. Results then vary from
            run to run.
        nodes: The approximate number of positions to search in each call. If neither argument is
            given, the bot searches a million positions, which takes about a tenth of a second.

    Raises:
        OptionError: An argument is of the wrong type or out of range.

    Examples:
        >>> from tabletop_rules import fast, load
        >>> game = load("quixo", size=3)
        >>> expert = fast.QuixoExpert(nodes=200_000)
        >>> expert.rank(game, game.initial_state(), 0)[0].reason
        'wins in 7'
    """

    seconds: float | None = None
    nodes: int | None = attrs.field(default=None, kw_only=True, converter=plain_int)

    def __attrs_post_init__(self) -> None:
        check_seconds(self.seconds)
        if self.nodes is not None:
            whole_number("nodes", self.nodes, 1)

    def _analysis(self, game: Quixo, state: QuixoState) -> Analysis:
        nodes = _DEFAULT_NODES if self.seconds is None and self.nodes is None else self.nodes
        return Analysis(game, state, nodes, self.seconds)

    def choose(
        self, game: Game[Any, Any], state: QuixoState, seat: int, rng: random.Random
    ) -> QuixoAction:
        """Return the best move found. `rng` chooses among moves with nearly equal scores."""
        quixo = searchable(game)
        require_rng(rng)
        require_waited_for(quixo, state, seat)
        return self._analysis(quixo, state).best(rng).action

    def rank(self, game: Game[Any, Any], state: QuixoState, seat: int) -> list[Advice]:
        """Return an `Advice` for every legal action, best first.

        An action's `cost` is the chance of winning that it loses against the best action, or 0 if
        that difference is too small for the search to be sure of. A reason such as "wins in 3"
        counts the moves of both sides, including this move.
        """
        quixo = searchable(game)
        require_waited_for(quixo, state, seat)
        analysis = self._analysis(quixo, state)
        options = analysis.ranked()
        best = analysis.chance(options[0].score)
        return [
            Advice(
                action=option.action,
                cost=_cost(best - analysis.chance(option.score), options[0], option),
                reason=_reason(quixo, state, option),
            )
            for option in options
        ]

    def win_chance(self, game: Game[Any, Any], state: QuixoState, seat: int) -> float:
        """Return the chance that `seat` wins, from 0 to 1. A draw counts as half a win.

        It need not be that seat's turn, and the game may be over.
        """
        quixo = searchable(game)
        seat = whole_number("seat", seat, 0, quixo.players - 1)
        if (outcome := quixo.outcome(state)) is not None:
            return float(seat in outcome.winners) if outcome.winners else 0.5
        analysis = self._analysis(quixo, state)
        chance = analysis.chance(analysis.best().score)
        return chance if seat in quixo.seating.team(state.turn) else 1 - chance


def _cost(difference: float, best: Option, option: Option) -> float:
    is_proved = best.moves_to_end or option.moves_to_end
    return difference if is_proved or difference > _TOO_CLOSE_TO_CALL else 0.0


def _reason(game: Quixo, state: QuixoState, option: Option) -> str:
    """Explain an option: by its proved win or loss, or else by its effect on the board."""
    if moves := option.moves_to_end:
        return forced_result(option.score > 0, moves)
    plain = reason_for(game, state, option.action)
    if option.is_final:
        return plain
    # The search found no winning reply, so this move must stop any line that was threatened.
    if line := _threatened_line(game, state):
        return stopped_line(line)
    return joined([Note("repeats a position", "repeats"), plain]) if option.repeats else plain


def _threatened_line(game: Quixo, state: QuixoState) -> tuple[str, ...] | None:
    """Return a line that the next seat could complete to win if this turn were skipped."""
    seat, blank_turns = (state.turn + 1) % game.players, max(state.blank_turns - 1, 0)
    skipped = game.load_state({"board": state.board, "turn": seat, "blank_turns": blank_turns})
    for action in game.actions(skipped):
        after = game.apply(skipped, action)
        if (outcome := game.outcome(after)) is not None and seat in outcome.winners:
            return after.lines[0]
    return None
