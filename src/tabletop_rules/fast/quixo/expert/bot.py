"""The strongest Quixo bot: a compiled search over a learned evaluation."""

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
from tabletop_rules.players.quixo import line_name, reason_for
from tabletop_rules.players.ranking import Advice
from tabletop_rules.quixo import Quixo, QuixoAction, QuixoState

_SAFE_DEPTH = 2  # Sees every win in one, and every reply that would be one.
_NODES_BETWEEN_CHECKS = 5000
_LARGEST_WHIM = LOGIT // 25  # About one game in a hundred.
_MOVES_TO_USE_A_LEAD = 20  # With fewer left before the move limit, a lead fades toward a draw.


@attrs.define(eq=False, kw_only=True)
class Option:
    """A legal action, and what the search has found out about it."""

    action: QuixoAction
    after: QuixoState
    board: Board  # Of `after`.
    repeats: bool  # Whether that board has stood before, as far as the state remembers.
    is_final: bool = False  # Whether it ends the game.
    score: int = 0
    whim: int = 0  # A small random bonus, so that the same board does not always get the same move.

    @property
    def moves_to_end(self) -> int | None:
        """The moves, this one included, within which one side can force a win, if it can."""
        return WIN - abs(self.score) if abs(self.score) > DECIDED else None

    def revise(self, score: int) -> None:
        """Take the score of a deeper search, unless it falls short of what is already proved."""
        if self.moves_to_end and abs(score) < abs(self.score):
            return
        # To keep a lead by repeating a board is a step toward a draw.
        self.score = score // 2 if self.repeats and 0 < score <= DECIDED else score


class _OutOfBudgetError(Exception):
    pass


class Analysis:
    """One search of an unfinished state. `nodes`, if given, is its budget in place of `seconds`."""

    def __init__(
        self, game: Quixo, state: QuixoState, nodes: int | None, seconds: float | None
    ) -> None:
        compile_search()  # Before the clock starts.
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
        """Return the chance of winning that a score stands for, with a draw as half."""
        if abs(score) > DECIDED:
            return float(score > 0)
        return 1 / (1 + math.exp(-self._slope * score))

    def best(self, rng: random.Random | None = None) -> Option:
        """Return the best option found. With `rng`, it may be one that is nearly as good."""
        # Coming back to this board gains nothing, so it counts as a draw in any game.
        add_drawn(self._search, *board_of(self._state))
        options = self._options.copy()
        if rng is not None:
            rng.shuffle(options)
            for option in options:
                option.whim = rng.randrange(_LARGEST_WHIM)
        options = _one_for_each_board(options)
        try:
            for depth in range(_SAFE_DEPTH, MAX_DEPTH):
                self._bring_best_to_front(options, depth)
                if _is_settled(options[0], depth):
                    break
        except _OutOfBudgetError:
            if options[0].score < -DECIDED:  # There was no time to find what is better.
                return max(options, key=lambda option: option.score)
        return options[0]

    def ranked(self) -> list[Option]:
        """Return every option, best first, all searched to the same depth."""
        for option in self._options:
            # A move that changes nothing invites the same in reply.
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
        """Search to one depth. If the budget runs out, the best so far is at the front."""
        first, *others = options
        first.revise(self._score(first, depth, -INFINITY, INFINITY))
        for option in others:
            best = options[0]
            bar = best.score if best.moves_to_end else best.score + best.whim - option.whim
            # To show that a move is no better takes far less work than to find its score.
            at_most = self._score(option, depth, bar, bar + 1)
            if at_most <= bar:
                option.score = min(at_most, DECIDED)  # An upper bound proves no win.
                continue
            score = self._score(option, depth, bar, INFINITY)
            option.revise(score if score > bar else min(score, DECIDED))
            if option.score > bar:
                options.remove(option)
                options.insert(0, option)

    def _score(self, option: Option, depth: int, alpha: int, beta: int) -> int:
        """Return an option's score, or a bound on it if it lies outside a window."""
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


def _first_calls() -> list[tuple[Any, ...]]:
    """Return each kernel that an analysis calls, with arguments that give it next to no work."""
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
    """Compile the search, or load it from disk."""
    for kernel, *arguments in _first_calls():
        kernel(*arguments)


def _visits(game: Quixo, state: QuixoState) -> collections.Counter[Board]:
    """Count how often each board has stood, this one included, as far as the state remembers."""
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
    """Return whether the end is proved, and a deeper search could not find a quicker one."""
    moves = option.moves_to_end
    # The search may reduce a line of play to a third of its depth.
    return moves is not None and depth >= 3 * (moves - _SAFE_DEPTH)


# `choose` searches deeper than `rank` can, and picks at random among moves that are about as good.
_TOO_CLOSE_TO_CALL = 0.03
# A fixed amount of work, and not the clock, so that a seed decides a game on any machine.
_USUAL_NODES = 1_000_000


def searchable(game: Game[Any, Any]) -> Quixo:
    """Return a game that the search knows, or raise an UnsupportedError that says why not."""
    return two_sided_quixo("QuixoExpert", game, allow_repetitions=True)


@final
@attrs.frozen
class QuixoExpert:
    """Plays Quixo of any size, alone or in teams of two, by compiled alpha-beta search.

    Whatever its budget, it never misses a win in one, and never makes an avoidable loss in one.
    Its methods raise `UnsupportedError` for a game with rules, with a judge of its own, or with a
    seating other than `XO` and `XOXO`.

    Attributes:
        seconds: CPU time for each call, in place of the usual number of `nodes`. Results then vary.
        nodes: About how many positions it looks at for each call. If neither is given, it is a
            million, which take about a tenth of a second.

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
        nodes = _USUAL_NODES if self.seconds is None and self.nodes is None else self.nodes
        return Analysis(game, state, nodes, self.seconds)

    def choose(
        self, game: Game[Any, Any], state: QuixoState, seat: int, rng: random.Random
    ) -> QuixoAction:
        """Return the best move found. `rng` decides between moves that are about as good."""
        quixo = searchable(game)
        require_rng(rng)
        require_waited_for(quixo, state, seat)
        return self._analysis(quixo, state).best(rng).action

    def rank(self, game: Game[Any, Any], state: QuixoState, seat: int) -> list[Advice]:
        """Return every legal action, best first, with the chance of winning that it gives up.

        A reason such as "wins in 3" counts the moves of both sides, this one included. A
        difference that is too small for the search to be sure of costs 0.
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
        """Return a seat's chance of winning, from 0 to 1, with a draw as half.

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
    """Return what the search knows of an option, or else what the board shows."""
    if moves := option.moves_to_end:
        return f"{'wins' if option.score > 0 else 'loses'} in {moves}"
    plain = reason_for(game, state, option.action)
    if option.is_final:
        return plain
    # No reply wins, or the search would have found it. So any threat has been met.
    if line := _threatened_line(game, state):
        return f"stops a line on {line_name(line)}"
    return f"repeats a position; {plain}" if option.repeats else plain


def _threatened_line(game: Quixo, state: QuixoState) -> tuple[str, ...] | None:
    """Return a line with which the next seat would win, if the seat to move did nothing."""
    seat, blank_turns = (state.turn + 1) % game.players, max(state.blank_turns - 1, 0)
    skipped = game.load_state({"board": state.board, "turn": seat, "blank_turns": blank_turns})
    for action in game.actions(skipped):
        after = game.apply(skipped, action)
        if (outcome := game.outcome(after)) is not None and seat in outcome.winners:
            return after.lines[0]
    return None
