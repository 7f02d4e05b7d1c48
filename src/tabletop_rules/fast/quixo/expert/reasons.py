"""Why a searched Quixo move is good or bad, in a few words."""

from tabletop_rules.fast.quixo.expert.analysis import Option
from tabletop_rules.players.quixo import reasons as quixo_hints
from tabletop_rules.quixo import Quixo, QuixoState


def reason_for(game: Quixo, state: QuixoState, option: Option) -> str:
    """Return what the search knows of an option, or else what the board shows."""
    if moves := option.moves_to_end:
        return f"{'wins' if option.score > 0 else 'loses'} in {moves}"
    plain = quixo_hints.reason_for(game, state, option.action)
    if option.is_final:
        return plain
    # No reply wins, or the search would have found it. So any threat has been met.
    if line := _threatened_line(game, state):
        return f"stops a line on {quixo_hints.line_name(line)}"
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
