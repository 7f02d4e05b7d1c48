"""The strongest Quixo bot: a compiled search over a learned evaluation."""

import random
from typing import Any, final

import attrs

from tabletop_rules._support.validation import plain_int, require_rng, whole_number
from tabletop_rules.core.generic import require_waited_for
from tabletop_rules.core.protocols import Game
from tabletop_rules.fast.quixo.expert.analysis import Analysis, Option
from tabletop_rules.fast.runtime.supported import two_sided_quixo
from tabletop_rules.players.basic import check_seconds
from tabletop_rules.players.quixo import line_name, reason_for
from tabletop_rules.players.ranking import Advice
from tabletop_rules.quixo import Quixo, QuixoAction, QuixoState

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
